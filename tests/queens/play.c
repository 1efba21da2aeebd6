/* Step 12. Each test looks at one aspect of the game, and only the ending's needs it to end. An
 * unset score is left for step 13 to mark. */
#include "game.h"

/* Bad clicks are tried after this many moves at most, long before any game is over. */
enum { EARLY_MOVES = 3 };

static Game *open_game(int number) {
    overlook_unset_output();
    open_board_window();
    return start_game(number);
}

/* Only a test's first game may run under Valgrind. */
static void leave_game(void) {
    restart();
    run_natively(1);
}

static void expect_playing(const Game *game, double share) {
    if (game->turn != WAITS_FOR_CLICK) {
        hint("The game goes on until no case is free, however many clicks that takes.");
        fail_partly(share, "play() %s with %d case(s) still free, expected it to wait for a click",
                    game->turn == FINISHED ? "returned" : "waits for the keyboard",
                    plain_count(&game->model));
    }
}

/* Ignoring every click must not pass for care, nor a single move for a game. */
static void expect_moves(const Game *game) {
    if (game->queen_count > 0 && game->moves_seen == 0) {
        expect_window(&game->model, LOOK_AT_BOTH, game->moment, 0);
    }
    if (game->moves_seen < 2) {
        expect_playing(game, game->moves_seen > 0 ? 0.4 : 0);
    }
}

Test(step12, starts_at_once,
     .description = "a fresh board is shown, and the first click on it is a move") {
    run_natively(1);
    Game *game = open_game(0);
    const Model fresh = fresh_model_like_window();
    expect_window(&fresh, LOOK_AT_BOTH, game->moment, 0);
    expect_playing(game, 0.5);
    while (can_move(game) && game->queen_count < EARLY_MOVES) {
        move(game);
        if (game->pauses > 0) {
            hint("Wait only once for each move, with getMouse. Pauses are for after the game.");
            fail("play() wanted an extra click or key before its move number %d",
                 game->queen_count);
        }
    }
}

/* Plays each game but for its last move, and looks at the window after each. The first click may
 * fall in a corner of its case. */
static void watch_games(void (*look)(const Game *), bool tries_corners) {
    for (int number = 0; number < GAMES; number++) {
        Game *game = open_game(number);
        while (can_move(game) && !is_last_move(game)) {
            const int corner = number % 2 == 0 ? ZOOM - 2 : 1;
            const bool is_seen = tries_corners && number > 0 && game->queen_count == 0
                                     ? move_at(game, corner, corner)
                                     : move(game);
            if (is_seen || game->turn != FINISHED) {
                look(game);
            }
        }
        expect_moves(game);
        leave_game();
    }
}

static void look_at_threats(const Game *game) {
    int painted = 0;
    for (int place = 0; place < CASES; place++) {
        painted += is_painted(game->seen.colours[place]);
    }
    expect_window(&game->model, LOOK_AT_COLOURS, game->moment, painted >= N ? 0.4 : 0);
}

Test(step12, threats_are_shown, .description = "the threats of each queen are shown") {
    watch_games(look_at_threats, true);
}

/* Disks of another colour keep more than disks that are erased or misplaced. */
static void look_at_queens(const Game *game) {
    if (window_shows(&game->model, LOOK_AT_QUEENS)) {
        return;
    }
    bool are_all_marked = true;
    for (int place = 0; place < CASES; place++) {
        are_all_marked &= has_mark(place) == game->model.queens[place];
    }
    hint("Drawing the board covers the disks: draw all the queens again after it, in black.");
    expect_window(&game->model, LOOK_AT_QUEENS, game->moment,
                  are_all_marked                ? 0.6
                  : disk_count(&game->seen) > 0 ? 0.25
                                                : 0);
}

Test(step12, queens_are_shown, .description = "every queen so far is shown as a black disk") {
    run_natively(1);
    watch_games(look_at_queens, false);
}

/* The last move must be shown too, if the ones before it were. */
static void play_to_the_end(Game *game) {
    while (game->next >= 0) {
        expect_playing(game, 0);
        const bool was_right = is_last_move(game) && window_shows(&game->model, LOOK_AT_BOTH);
        move(game);
        if (was_right) {
            expect_window(&game->model, LOOK_AT_BOTH, game->moment, 0.6);
        }
    }
    finish(game);
}

Test(step12, ends_when_no_case_is_free, .description = "the game lasts until no case is free") {
    for (int number = 0; number < GAMES; number++) {
        Game *game = open_game(number);
        play_to_the_end(game);
        if (game->turn != FINISHED) {
            hint("The game ends when no case is free, which may be with fewer than n queens.");
            fail("no case is free after %d queens, but play() keeps waiting for clicks",
                 game->queen_count);
        }
        leave_game();
    }
}

/* Plays the same game that many times in one process, and compares the windows. Whether they are
 * right is the other tests' concern. */
static void play_repeatedly(void *times) {
    Model first[N + 1] = {0};
    for (int round = 0; round < *(const int *)times; round++) {
        Game *game = open_game(0);
        while (can_move(game)) {
            move(game);
            if (round == 0) {
                first[game->queen_count] = game->seen;
            } else if (memcmp(&first[game->queen_count], &game->seen, sizeof game->seen) != 0) {
                fail("%s, the window is not as in the first game", game->moment);
            }
        }
        finish(game);
        if (game->turn != FINISHED) {
            return;
        }
    }
}

Test(step12, starts_afresh, .description = "a second game owes nothing to the first") {
    run_natively(1);
    Game *game = open_game(0);
    while (can_move(game) && game->queen_count < EARLY_MOVES) {
        move(game);
    }
    expect_moves(game);
    const char *trouble = try_part(play_repeatedly, &(int){2});
    if (trouble != NULL && try_part(play_repeatedly, &(int){1}) == NULL) {
        hint("A static or global variable keeps its value from one call to the next.");
        fail("when play() is called a second time: %s", trouble);
    }
}

/* What a bad click must leave alone is whatever was on screen, right or wrong. */
static void expect_ignored(Game *game, int x, int y, const char *where) {
    const Model before = game->seen;
    const char *moment = g_strdup_printf("after a click %s, which should change nothing", where);
    if (click_on(game, x, y) || game->moves_seen > 0) {
        expect_window(&before, LOOK_AT_BOTH, moment, 0);
    }
    expect_playing(game, 0);
}

static void click_on_threats(Game *game) {
    for (int i = 0; i < N / 2 && game->queen_count > 0; i++) {
        const int place = threatened_case(game);
        expect_ignored(
            game, edge_of(COL(place)) + ZOOM / 2, edge_of(ROW(place)) + ZOOM / 2,
            g_strdup_printf("on the painted case at row %d, column %d", ROW(place), COL(place)));
    }
}

static void click_off_board(Game *game) {
    const int along = g_rand_int_range(game->random, BORDER + 1, SIDE - BORDER - 1);
    hint("Use what getCase returns: when it is false, the row and column mean nothing.");
    expect_ignored(game, 5, along, "in the left border");
    expect_ignored(game, along, 5, "in the top border");
    expect_ignored(game, SIDE - 5, along, "in the right border");
    expect_ignored(game, along, SIDE - 5, "in the bottom border");
}

static void try_bad_clicks(void (*click_badly)(Game *)) {
    for (int number = 0; number < 2; number++) {
        Game *game = open_game(number);
        while (can_move(game) && game->queen_count <= EARLY_MOVES) {
            click_badly(game);
            move(game);
        }
        expect_moves(game);
        leave_game();
    }
}

Test(step12, click_on_a_threat, .description = "a click on a threatened case changes nothing") {
    run_natively(1);
    try_bad_clicks(click_on_threats);
}

Test(step12, click_off_the_board, .description = "a click off the board changes nothing") {
    try_bad_clicks(click_off_board);
}
