#include "nim_checks.h"

Test(ex3_q5, moves_take_tokens, .description = "each move takes its tokens from its heap") {
    check_moves(false);
}

Test(ex3_q5, players_alternate, .description = "Player1 starts, and the players take turns") {
    check_games((Plan){.aspects = TURNS}, 2, 0);
}

Test(ex3_q5, winner_is_announced, .description = "whoever takes the last token is announced") {
    check_winners((Plan){.aspects = WINNER});
}

Test(ex3_q5, game_ends_in_time, .description = "the game ends with the last token") {
    check_games((Plan){.aspects = ENDING}, 4, 0);
}

Test(ex3_q5, heaps_are_generated,
     .description = "the game is played on heaps from generateArrayInit") {
    check_games((Plan){.aspects = DEALING}, 1, 0);
}

Test(ex3_q5, heaps_are_shown, .description = "the heaps are shown before each move") {
    check_games((Plan){.aspects = SHOWING}, 2, 0);
}

Test(ex3_q5, words_are_the_subjects, .description = "the words and conventions are the subject's") {
    check_games((Plan){.aspects = WORDING}, 3, 0);
}

Test(ex3_q5, bad_count_is_asked_again,
     .description = "a bad count is asked again, for the same heap") {
    check_refusals(false, TOO_FEW | TOO_MANY);
}

Test(ex3_q5, bad_heap_is_asked_again,
     .description = "a heap that is empty or out of range is asked again") {
    check_refusals(false, NO_SUCH_HEAP | EMPTY_HEAP);
}
