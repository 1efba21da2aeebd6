#include "game.h"

enum { MAX_PAUSES = 10, MAX_REPEATS = 2, SCATTER = ZOOM / 5 };

/* The cases that each game starts with. From -1 on, they are drawn at random. */
static const int openings[GAMES][N + 1] = {{20, 58, 32, 14, 43, 1, 53, 31, -1},
                                           {26, 60, 0, 21, 47, -1},
                                           {17, 59, 4, 34, 15, 54, 40, -1},
                                           {63, -1},
                                           {0, -1}};

static void choose_next(Game *game) {
    game->next = plain_count(&game->model) == 0 ? -1
                 : *game->planned >= 0          ? *game->planned++
                                                : random_free_case(&game->model, game->random);
}

static void take_turn(Game *game, Turn turn) {
    g_string_append_printf(game->said, "%s\n", new_text());
    for (int pause = 0; pause < MAX_PAUSES && turn == WAITS_FOR_INPUT; pause++) {
        game->pauses++;
        turn = type_text("\n");
        g_string_append_printf(game->said, "%s\n", new_text());
    }
    game->turn = turn;
    game->seen = read_window();
}

Game *start_game(int number) {
    Game *game = g_new(Game, 1);
    *game = (Game){.model = fresh_model(true),
                   .palette = read_palette(),
                   .random = g_rand_new_with_seed(number),
                   .planned = openings[number],
                   .said = g_string_new(NULL),
                   .moment = "when play() first waits for a click"};
    choose_next(game);
    take_turn(game, begin_int("play"));
    return game;
}

static bool shows_a_move(const Model *seen) {
    for (int place = 0; place < CASES; place++) {
        if (seen->queens[place] || is_painted(seen->colours[place])) {
            return true;
        }
    }
    return false;
}

bool click_on(Game *game, int x, int y) {
    const Model before = game->seen;
    const size_t said_before = game->said->len;
    take_turn(game, click_at(x, y));
    if (!shows_a_move(&game->seen) || memcmp(&before, &game->seen, sizeof before) == 0) {
        return false;
    }
    game->moves_seen++;
    game->disks_seen = disk_count(&game->seen);
    game->last_words = said_before;
    return true;
}

bool move_at(Game *game, int x, int y) {
    const int queen = game->next;
    game->last_words = game->said->len;
    bool is_seen = false;
    for (int try = 0; try <= MAX_REPEATS && !is_seen && game->turn == WAITS_FOR_CLICK; try++) {
        is_seen = click_on(game, edge_of(COL(queen)) + x, edge_of(ROW(queen)) + y);
        game->pauses += is_seen ? try:
            0;
    }
    add_queen(&game->model, queen, game->palette);
    match_arrangement(&game->model);
    game->queen_count++;
    game->moment = g_strdup_printf("after a queen at row %d, column %d", ROW(queen), COL(queen));
    choose_next(game);
    return is_seen;
}

bool move(Game *game) {
    const int x = ZOOM / 2 + g_rand_int_range(game->random, -SCATTER, SCATTER);
    const int y = ZOOM / 2 + g_rand_int_range(game->random, -SCATTER, SCATTER);
    return move_at(game, x, y);
}

bool can_move(const Game *game) {
    return game->next >= 0 && game->turn == WAITS_FOR_CLICK;
}

bool is_last_move(const Game *game) {
    Model after = game->model;
    add_queen(&after, game->next, game->palette);
    return plain_count(&after) == 0;
}

int threatened_case(Game *game) {
    const int offset = g_rand_int_range(game->random, 0, CASES);
    int found = -1;
    for (int i = 0; i < CASES; i++) {
        const int place = (offset + i) % CASES;
        if (is_painted(game->seen.colours[place]) && !game->model.queens[place]) {
            return place;
        }
        found = game->model.queens[place] ? place : found;
    }
    return found;
}

/* The pauses are clicks on a case, so that a game that goes on takes them for moves, and waits. */
void finish(Game *game) {
    for (int pause = 0; pause < MAX_PAUSES && game->turn == WAITS_FOR_CLICK; pause++) {
        click_on(game, edge_of(COL(pause)) + ZOOM / 2, edge_of(ROW(pause)) + ZOOM / 2);
    }
}
