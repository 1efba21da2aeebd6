/* Steps 12 and 13, which mark the same function. Each test looks at one aspect of it. */
#include "looking.h"

enum { MAX_PAUSES = 10 };

typedef enum { THREATS, QUEENS, ENDING, OFF_BOARD, ON_THREAT, SCORE } Aspect;

typedef struct {
    Aspect aspect;
    Model model;
    const int *palette;
    GRand *random;
    Turn turn;
    int queen_count;
    int moves_seen; /* The clicks after which the window had fewer free cases. */
    GString *said;
} Game;

/* The cases that each game starts with: the first three end with 8, 5 and 7 queens. From -1 on, the
 * game is left to chance. */
static const int openings[][N + 1] = {{20, 58, 32, 14, 43, 1, 53, 31, -1},
                                      {26, 60, 0, 21, 47, -1},
                                      {17, 59, 4, 34, 15, 54, 40, -1},
                                      {63, -1},
                                      {0, -1}};

static void click_on(Game *game, int x, int y) {
    game->turn = click_at(x, y);
    g_string_append_printf(game->said, "%s\n", new_text());
}

static int free_cases_shown(void) {
    const Model seen = read_window();
    return plain_count(&seen);
}

static void click_in_case(Game *game, int place) {
    const int free_before = game->aspect == SCORE ? free_cases_shown() : 0;
    click_on(game, edge_of(COL(place)) + g_rand_int_range(game->random, 1, ZOOM - 1),
             edge_of(ROW(place)) + g_rand_int_range(game->random, 1, ZOOM - 1));
    game->moves_seen += free_before > 0 && free_cases_shown() < free_before;
}

static void expect_playing(const Game *game) {
    if (game->turn != WAITS_FOR_CLICK) {
        hint("The game goes on until no case is free, however many clicks that takes.");
        fail("play() %s with %d case(s) still free, expected it to wait for a click",
             game->turn == FINISHED ? "returned" : "waits for the keyboard",
             plain_count(&game->model));
    }
}

/* What a bad click must leave alone is whatever was on screen, right or wrong. */
static void expect_ignored(Game *game, int x, int y, const char *where) {
    const Model before = read_window();
    click_on(game, x, y);
    expect_playing(game);
    expect_window(&before, LOOK_AT_BOTH,
                  g_strdup_printf("after a click %s, which should change nothing", where));
}

static void click_off_board(Game *game) {
    const int along = g_rand_int_range(game->random, BORDER + 1, SIDE - BORDER - 1);
    hint("Use what getCase returns: when it is false, the row and column mean nothing.");
    expect_ignored(game, 5, along, "in the left border");
    expect_ignored(game, along, 5, "in the top border");
    expect_ignored(game, SIDE - 5, along, "in the right border");
    expect_ignored(game, along, SIDE - 5, "in the bottom border");
}

static void click_on_threats(Game *game) {
    hint("Ask whether the case is free before you place a queen.");
    for (int place = 0; place < CASES; place++) {
        const bool is_chosen =
            game->model.queens[place] || g_rand_int_range(game->random, 0, 16) == 0;
        if (is_chosen && !is_plain(game->model.colours[place])) {
            expect_ignored(game, edge_of(COL(place)) + ZOOM / 2, edge_of(ROW(place)) + ZOOM / 2,
                           g_strdup_printf("on the painted case at row %d, column %d", ROW(place),
                                           COL(place)));
        }
    }
}

static void look(Game *game, const char *moment) {
    match_arrangement(&game->model);
    if (game->aspect == THREATS) {
        hint("Start from a fresh board, and draw it again after each queen.");
        expect_window(&game->model, LOOK_AT_COLOURS, moment);
    } else if (game->aspect == QUEENS) {
        hint("Drawing the board covers the disks: draw all the queens again after it.");
        expect_window(&game->model, LOOK_AT_QUEENS, moment);
    }
}

/* A good click must be seen to do something, or ignoring every click would pass for care. */
static void place_queen(Game *game, int queen) {
    const Model before = read_window();
    click_in_case(game, queen);
    add_queen(&game->model, queen, game->palette);
    game->queen_count++;
    const char *moment =
        g_strdup_printf("after a queen at row %d, column %d", ROW(queen), COL(queen));
    look(game, moment);
    if (game->aspect != SCORE && game->aspect != ENDING && game->queen_count == 1 &&
        window_shows(&before, LOOK_AT_BOTH)) {
        expect_window(&game->model, LOOK_AT_BOTH, moment);
    }
}

/* The pauses are clicks on a case, so that a game that goes on takes them for moves, and waits. */
static void finish(Game *game) {
    for (int pause = 0; pause < MAX_PAUSES && game->turn != FINISHED; pause++) {
        if (game->turn == WAITS_FOR_INPUT) {
            game->turn = type_text("\n");
        } else {
            click_in_case(game, pause);
        }
    }
}

static Game *play_game(Aspect aspect, int number) {
    Game *game = g_new(Game, 1);
    *game = (Game){aspect, fresh_model(true), read_palette(), g_rand_new_with_seed(number),
                   .said = g_string_new(NULL)};
    open_board_window();
    game->turn = begin_int("play");
    g_string_append_printf(game->said, "%s\n", new_text());
    expect_playing(game);
    look(game, "when play() first waits for a click");
    for (const int *planned = openings[number]; plain_count(&game->model) > 0;) {
        if (aspect == SCORE && game->turn == FINISHED) {
            return game; /* Stopping early is the other step's fault. */
        }
        expect_playing(game);
        if (aspect == OFF_BOARD) {
            click_off_board(game);
        } else if (aspect == ON_THREAT) {
            click_on_threats(game);
        }
        place_queen(game,
                    *planned >= 0 ? *planned++ : random_free_case(&game->model, game->random));
    }
    return game;
}

/* Only the first game runs under Valgrind. An unset score is left for step 13 to mark. */
static void play_games(Aspect aspect, int count) {
    overlook_unset_output();
    for (int number = 0; number < count; number++) {
        Game *game = play_game(aspect, number);
        finish(game);
        if (aspect == ENDING && game->turn != FINISHED) {
            hint("The game ends when no case is free, which may be with fewer than n queens.");
            fail("no case is free after %d queens, but play() keeps waiting for clicks",
                 game->queen_count);
        }
        restart();
        run_natively(1);
    }
}

Test(step12, threats_are_shown,
     .description = "a fresh board is shown, then the threats of each queen") {
    play_games(THREATS, G_N_ELEMENTS(openings));
}

Test(step12, queens_are_shown, .description = "every queen so far is shown as a black disk") {
    run_natively(1);
    play_games(QUEENS, G_N_ELEMENTS(openings));
}

Test(step12, ends_when_no_case_is_free, .description = "the game lasts until no case is free") {
    run_natively(1);
    play_games(ENDING, G_N_ELEMENTS(openings));
}

Test(step12, click_on_a_threat, .description = "a click on a threatened case changes nothing") {
    play_games(ON_THREAT, 2);
}

Test(step12, click_off_the_board, .description = "a click off the board changes nothing") {
    play_games(OFF_BOARD, 2);
}

/* -1 if there is none. */
static int last_score(const char *text) {
    g_autoptr(GRegex) pattern = g_regex_new("score\\s*:\\s*(-?[0-9]+)", G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int score = -1;
    for (g_regex_match(pattern, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        score = (int)g_ascii_strtoll(g_match_info_fetch(match, 1), NULL, 10);
    }
    return score;
}

/* Putting queens in the wrong places is the other step's fault: the score is of those placed. */
static bool is_right_score(const Game *game, int score) {
    return score == game->queen_count || (score > 0 && score == game->moves_seen);
}

/* Brings to its end a game that did not go as it was played. */
static void click_everywhere(Game *game) {
    for (int click = 0; click < 2 * CASES && game->turn == WAITS_FOR_CLICK; click++) {
        click_in_case(game, click % CASES);
    }
}

static void expect_written(const Game *game) {
    const int score = last_score(game->said->str);
    if (!is_right_score(game, score)) {
        fail("after a game of %d queens, expected \"Score: %d\" on the console or in the window, "
             "but %s",
             game->queen_count, game->queen_count,
             score == -1 ? "there is no such text"
                         : g_strdup_printf("the last score is %d", score));
    }
}

static void expect_returned(const Game *game) {
    if (game->turn != FINISHED) {
        fail("play() did not return after a game of %d queens", game->queen_count);
    }
    if (!is_right_score(game, int_of(last_call()))) {
        expect_int(last_call(), game->queen_count);
    }
}

static void check_scores(void (*expect)(const Game *)) {
    overlook_all_but_unset_output();
    for (int number = 0; number < (int)G_N_ELEMENTS(openings); number++) {
        Game *game = play_game(SCORE, number);
        finish(game);
        click_everywhere(game);
        hint("Count the queens that were placed, from 0, and not the clicks.");
        if (game->turn == FINISHED || number == 0) { /* Not ending is the other step's fault. */
            expect(game);
        }
        restart();
        run_natively(1);
    }
}

Test(step13, score_is_written, .description = "the number of queens is written as Score: K") {
    check_scores(expect_written);
}

Test(step13, score_is_returned, .description = "the number of queens is returned") {
    check_scores(expect_returned);
}
