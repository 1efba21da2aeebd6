/* The computer may choose among several right moves, so these tests really play: they read its move
 * from the heaps that it shows, and go on from there. */
#include "binary.h"
#include "nim_game.h"

enum { MAX_TOKENS = 15 };

typedef enum { RULES, NAME, WINNER, BAD_MOVES, WINNING, LOSING } Aspect;

static int nim_sum(const Heaps *state) {
    return odd_columns(state->heaps, state->count);
}

static bool is_legal(const Heaps *before, const Heaps *after) {
    int changed = 0;
    for (int i = 0; i < before->count; i++) {
        changed += after->heaps[i] != before->heaps[i];
    }
    return changed == 1 && tokens_left(after) < tokens_left(before);
}

static bool follows_strategy(const Heaps *before, const Heaps *after) {
    return nim_sum(before) != 0 ? nim_sum(after) == 0
                                : tokens_left(after) == tokens_left(before) - 1;
}

/* The last line that is one move away counts, so that other lines about heaps do no harm. */
static Heaps read_computer_move(const Game *game) {
    const Heaps emptied = {.count = game->state.count};
    if (has_ended(game) && is_legal(&game->state, &emptied)) {
        return emptied;
    }
    expect_going_on(game);
    const GArray *states = shown_states(game->state.count);
    const Heaps *best = NULL;
    for (guint i = 0; i < states->len; i++) {
        const Heaps *state = &g_array_index(states, Heaps, i);
        if (is_legal(&game->state, state) &&
            (best == NULL || follows_strategy(&game->state, state) ||
             !follows_strategy(&game->state, best))) {
            best = state;
        }
    }
    if (best == NULL) {
        fail("the move left %s; expected the computer to take tokens from one heap, then a line "
             "with "
             "the word \"heaps\" that ends in the new values",
             show_state(&game->state));
    }
    return *best;
}

static void check_strategy(Aspect aspect, const Heaps *before, const Heaps *after) {
    const bool can_win = nim_sum(before) != 0;
    if (aspect != (can_win ? WINNING : LOSING) || follows_strategy(before, after)) {
        return;
    }
    hint(can_win ? "Choose a heap that the strategy makes smaller, and mind the difference between "
                   "what stays in it and what is taken."
                 : NULL);
    fail("from %s, whose Nim sum is %d, the computer left %s; expected it to %s",
         show_state(before), nim_sum(before), show_state(after),
         can_win ? "leave a Nim sum of 0" : "take one token");
}

/* A skilful human tries random moves until one leaves the computer a Nim sum of 0. */
static void choose_move(const Game *game, bool skilful, int *heap, int *count) {
    for (int attempt = 0; attempt < 2000; attempt++) {
        *heap = random_heap(game);
        *count = random_count(game, *heap);
        Heaps after = game->state;
        after.heaps[*heap] -= *count;
        if (!skilful || nim_sum(&game->state) == 0 || nim_sum(&after) == 0) {
            return;
        }
    }
}

static void play_human(Game *game, Aspect aspect, bool skilful) {
    if (aspect == NAME) {
        expect_player_named(1);
    }
    int heap;
    int count;
    choose_move(game, skilful, &heap, &count);
    if (aspect == BAD_MOVES) {
        type_bad_heaps(game);
    }
    type_number(game, heap, "the heap");
    if (aspect == BAD_MOVES) {
        type_bad_counts(game, heap);
    }
    type_count(game, heap, count);
}

static Game *play_game(Aspect aspect, unsigned seed, Deal deal, bool skilful) {
    Game *game = start_game(seed, deal, MAX_TOKENS);
    if (aspect == RULES) {
        expect_heaps_shown(game);
    }
    bool human_won = false;
    while (tokens_left(&game->state) > 0) {
        play_human(game, aspect, skilful);
        human_won = tokens_left(&game->state) == 0;
        if (!human_won) {
            const Heaps after = read_computer_move(game);
            check_strategy(aspect, &game->state, &after);
            game->state = after;
        }
    }
    expect_ended(game);
    if (aspect == WINNER) {
        expect_winner(human_won ? "Player1" : "Computer", human_won ? "Computer" : "Player1");
    }
    return game;
}

/* The human plays well in the odd games. The first `checked` games run under Valgrind. */
static void play_games(Aspect aspect, unsigned games, unsigned checked) {
    const Deal deals[] = {ANY_HEAPS, BALANCED_HEAPS, FULL_HEAPS, SINGLE_TOKENS};
    for (unsigned seed = 1; seed <= games; seed++) {
        if (seed > checked) {
            run_natively(1);
        }
        const bool skilful = aspect == LOSING || (aspect != WINNING && seed % 2 == 1);
        play_game(aspect, seed, seed <= G_N_ELEMENTS(deals) ? deals[seed - 1] : ANY_HEAPS, skilful);
    }
}

Test(ex3_q10, moves_are_legal, .description = "human and computer take turns, by the rules") {
    play_games(RULES, 6, 2);
}

Test(ex3_q10, heaps_are_generated,
     .description = "the game is played on heaps from generateArrayInit") {
    run_natively(1);
    expect_generated(play_game(RULES, 1, ANY_HEAPS, false));
}

Test(ex3_q10, human_is_named, .description = "the human is Player1") {
    play_games(NAME, 2, 0);
}

Test(ex3_q10, winner_is_announced, .description = "whoever takes the last token is announced") {
    play_games(WINNER, 6, 0);
}

Test(ex3_q10, computer_restores_zero_sum,
     .description = "when it can, the computer leaves a Nim sum of 0") {
    play_games(WINNING, 24, 0);
}

Test(ex3_q10, computer_takes_one_when_losing,
     .description = "from a Nim sum of 0, the computer takes one token") {
    play_games(LOSING, 8, 0);
}

Test(ex3_q10, bad_moves_are_asked_again, .description = "a bad heap or count is asked again") {
    play_games(BAD_MOVES, 6, 1);
}
