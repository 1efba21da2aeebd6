#include "nim_checks.h"

enum { REFUSAL_GAMES = 4 };

static void beat_computer(void *data G_GNUC_UNUSED) {
    play_game((Plan){.has_computer = true, .skilful = true}, 1);
}

/* A computer that crashes or is stuck on a Nim sum of 0 pays for it under WAITING alone. */
static bool can_be_beaten(void) {
    static bool is_known;
    static bool can;
    can = is_known ? can : try_part(beat_computer, NULL) == NULL;
    is_known = true;
    return can;
}

static Report play(Plan plan, unsigned number, bool checks_memory) {
    plan.skilful = plan.skilful && (number == 0 || plan.aspects == WAITING || can_be_beaten());
    plan.checks_memory = checks_memory;
    const Report report = play_game(plan, number);
    if (report.is_lost) {
        ask_for_review(plan.has_computer
                           ? "the heaps that nim_vs_computer.c shows could not be read: play it"
                           : "the heaps that nim_two_players.c shows could not be read: play it");
    }
    hint(report.advice);
    return report;
}

static void expect_no_fault(Report report) {
    if (report.fault != NULL) {
        fail("%s", report.fault);
    }
}

void check_games(Plan plan, unsigned games, unsigned checked) {
    int followed = 0;
    for (unsigned number = 0; number < games; number++) {
        const Report report = play(plan, number, number < checked);
        expect_no_fault(report);
        followed += report.followed;
    }
    if (followed == 0 && plan.aspects & (WINNING | WAITING)) {
        fail("no game went far enough to show this move of the computer");
    }
}

void check_moves(bool has_computer) {
    const Plan plan = {has_computer, MOVES, .manner = INSISTENT};
    int followed = 0;
    int longest = 0;
    int moves = 0;
    bool ends_at_once = true;
    for (unsigned number = 0; number < 4; number++) {
        const Report report = play(plan, number, number < (has_computer ? 1 : 2));
        followed += report.followed;
        longest = MAX(longest, report.followed);
        moves = MAX(moves, report.moves);
        ends_at_once &= report.ends_after_one_move;
        if (report.fault != NULL) {
            ask_for_review(has_computer ? "nim_vs_computer.c could not be followed to its end"
                                        : "nim_two_players.c could not be followed to its end");
            fail_partly(followed >= 3 ? 0.5 : 0, "%s", report.fault);
        }
    }
    if (followed == 0) {
        ask_for_review(has_computer ? "no move of the computer could be seen in nim_vs_computer.c"
                                    : "no move could be seen to work in nim_two_players.c");
        fail("%s", moves == 0     ? "the program never asked for a heap and then a count"
                   : has_computer ? "the computer was never seen to take tokens from one heap"
                   : ends_at_once
                       ? "the program ended after one move, with tokens still in the heaps"
                       : "after a move, the heaps were never shown with its tokens taken");
    }
    if (longest < 2 && !has_computer) {
        fail_partly(0.3, "the game never goes beyond its first move");
    }
}

/* An ending in unknown words is believed if it depends on who won, and a person then reads it. */
void check_winners(Plan plan) {
    const char *unread[BOTH_PLAYERS] = {NULL};
    bool was_over = false;
    for (unsigned number = 0; number < 4; number++) {
        const Report report = play(plan, number, plan.has_computer && number == 1);
        expect_no_fault(report);
        was_over |= report.is_over;
        unread[report.winner] = report.unread_ending;
        if (report.unread_ending != NULL && unread[FIRST_PLAYER] == unread[SECOND_PLAYER]) {
            fail("the game ends with the same words whoever wins, expected the winner's name");
        }
    }
    if (!was_over) {
        fail("no game reached its last token, so no winner could be announced");
    }
    if (unread[FIRST_PLAYER] != NULL || unread[SECOND_PLAYER] != NULL) {
        ask_for_review("a game of Nim ends in words that were not understood: check its winner");
    }
}

/* The first fault, with its dialogue still on the screen; or NULL. */
static const char *refusal_fault(Plan plan, unsigned mistakes, Manner manner) {
    plan.mistakes = mistakes;
    plan.manner = manner;
    int followed = 0;
    for (unsigned number = 0; number < REFUSAL_GAMES; number++) {
        const Report report = play(plan, number, false);
        if (report.fault != NULL) {
            return report.fault;
        }
        followed += report.followed;
    }
    return followed > 0 ? NULL : "no move was seen to work after a mistake";
}

static double share_of_refusal(Plan plan, Mistake mistake) {
    return refusal_fault(plan, mistake, INSISTENT) == NULL       ? 1
           : refusal_fault(plan, mistake, WHOLE_MOVES) == NULL   ? 0.75
           : refusal_fault(plan, mistake, ONE_AT_A_TIME) == NULL ? 0.5
                                                                 : 0;
}

static const char *name_of(unsigned mistakes) {
    switch (mistakes) {
    case NO_SUCH_HEAP:
        return "a heap that does not exist";
    case EMPTY_HEAP:
        return "an empty heap";
    case TOO_FEW:
        return "a count below 1";
    case TOO_MANY:
        return "a count above what the heap holds";
    default:
        return "one kind of mistake after another";
    }
}

/* Valgrind comes last, so that a missing check costs its share and is no memory error too. */
void check_refusals(bool has_computer, unsigned mistakes) {
    const Plan plan = {has_computer, REFUSALS, mistakes, INSISTENT, .skilful = false};
    if (refusal_fault(plan, mistakes, INSISTENT) == NULL) {
        if (mistakes & NO_SUCH_HEAP) {
            expect_no_fault(play(plan, 1, true));
        }
        return;
    }
    double earned = 0;
    int kinds = 0;
    unsigned shown = mistakes;
    for (Mistake mistake = TOO_MANY; mistake != 0; mistake >>= 1) {
        const double share = mistakes & mistake ? share_of_refusal(plan, mistake) : 0;
        shown = mistakes & mistake && share < 1 ? mistake : shown;
        kinds += (mistakes & mistake) != 0;
        earned += share;
    }
    const char *fault = refusal_fault(plan, shown, INSISTENT);
    fail_partly(shown == mistakes ? 0.75 : earned / kinds, "the test typed %s, and then: %s",
                name_of(shown), fault);
}
