#include "nim_game.h"

enum { MAX_TOKENS = 20, GAMES = 6 };

typedef enum { HEAPS, FLOW, PLAYERS, WINNER, BAD_HEAPS, BAD_COUNTS } Aspect;

static void check_prompt(const Game *game, Aspect aspect, int player) {
    expect_going_on(game);
    if (aspect == HEAPS || (aspect >= BAD_HEAPS && game->shows_heaps)) {
        expect_heaps_shown(game);
    }
    if (aspect == PLAYERS) {
        expect_player_named(player);
    }
}

/* The number of moves is odd or even as `winner` requires, where the heaps allow it. */
static void choose_move(const Game *game, int player, int winner, int *heap, int *count) {
    *heap = random_heap(game);
    *count = random_count(game, *heap);
    const int left = tokens_left(&game->state);
    if (game->state.heaps[*heap] == left) {
        *count = player == winner ? left : MAX(left - 1, 1);
    }
}

static Game *play_game(Aspect aspect, unsigned seed, Deal deal) {
    Game *game = start_game(seed, deal, MAX_TOKENS);
    int player = 2;
    while (tokens_left(&game->state) > 0) {
        player = 3 - player;
        check_prompt(game, aspect, player);
        int heap;
        int count;
        choose_move(game, player, 1 + seed % 2, &heap, &count);
        if (aspect == BAD_HEAPS) {
            type_bad_heaps(game);
        }
        type_number(game, heap, "the heap");
        if (aspect == BAD_COUNTS) {
            type_bad_counts(game, heap);
        }
        type_count(game, heap, count);
    }
    expect_ended(game);
    if (aspect == WINNER) {
        expect_winner(player == 1 ? "Player1" : "Player2", player == 1 ? "Player2" : "Player1");
    }
    return game;
}

/* Only a test's first game runs under Valgrind. The seeds give each player some of those. */
static void play_games(Aspect aspect) {
    for (unsigned seed = 1; seed <= GAMES; seed++) {
        play_game(aspect, seed + aspect,
                  seed == 2   ? SINGLE_TOKENS
                  : seed == 3 ? FULL_HEAPS
                              : ANY_HEAPS);
        run_natively(1);
    }
}

Test(ex3_q5, heaps_are_shown,
     .description = "each move takes its tokens, and the heaps are shown") {
    play_games(HEAPS);
}

Test(ex3_q5, heaps_are_generated,
     .description = "the game is played on heaps from generateArrayInit") {
    run_natively(1);
    expect_generated(play_game(FLOW, 1, ANY_HEAPS));
}

Test(ex3_q5, players_alternate, .description = "Player1 starts, and the players take turns") {
    run_natively(1);
    play_games(PLAYERS);
}

Test(ex3_q5, winner_is_announced, .description = "whoever takes the last token is announced") {
    play_games(WINNER);
}

Test(ex3_q5, bad_count_is_asked_again,
     .description = "a bad count is asked again, for the same heap") {
    play_games(BAD_COUNTS);
}

Test(ex3_q5, bad_heap_is_asked_again,
     .description = "a heap that is empty or out of range is asked again") {
    play_games(BAD_HEAPS);
}
