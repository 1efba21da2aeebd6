/* The computer may choose among several right moves, so these tests really play. */
#include "nim_checks.h"

Test(ex3_q10, computer_replies, .description = "the person moves, and the computer replies") {
    check_moves(true);
}

Test(ex3_q10, computer_restores_zero_sum,
     .description = "when it can, the computer leaves a Nim sum of 0") {
    check_games((Plan){.has_computer = true, .aspects = WINNING}, 12, 0);
}

Test(ex3_q10, heaps_are_generated,
     .description = "the game is played on heaps from generateArrayInit") {
    check_games((Plan){.has_computer = true, .aspects = DEALING}, 1, 0);
}

Test(ex3_q10, bad_moves_are_asked_again, .description = "a bad heap or count is asked again") {
    check_refusals(true, NO_SUCH_HEAP | EMPTY_HEAP | TOO_FEW | TOO_MANY);
}

Test(ex3_q10, winner_is_announced,
     .description = "the game ends with the last token, and whoever took it is announced") {
    check_winners((Plan){.has_computer = true, .aspects = WINNER | ENDING, .skilful = true});
}

Test(ex3_q10, words_are_the_subjects,
     .description = "the words and conventions are the subject's") {
    check_games((Plan){.has_computer = true, .aspects = WORDING, .skilful = true}, 3, 0);
}

/* This comes last, since a program that has forgotten the case may look for a heap for ever. */
Test(ex3_q10, computer_takes_one_when_losing,
     .description = "from a Nim sum of 0, the computer takes one token") {
    check_games((Plan){.has_computer = true, .aspects = WAITING, .skilful = true}, 6, 0);
}
