#include "nim_game.h"

#include "binary.h"

/* Letter case, spacing and punctuation are free. */
#define GAP "[^[:alnum:]\\n]*"

static const char *const scanf_advice =
    "If you use scanf, put no space or \\n after the %d: it would wait for one more number.";

static bool has_said(const char *pattern) {
    return g_regex_match_simple(pattern, new_text(), G_REGEX_CASELESS, 0);
}

static void deal_heaps(Game *game, int largest) {
    Heaps *state = &game->state;
    for (int attempt = 0; attempt < 1000; attempt++) {
        for (int i = 0; i < state->count; i++) {
            state->heaps[i] = game->deal == FULL_HEAPS ? largest
                              : game->deal == SINGLE_TOKENS
                                  ? 1
                                  : g_rand_int_range(game->random, 1, largest + 1);
        }
        if (game->deal != BALANCED_HEAPS || odd_columns(state->heaps, state->count) == 0) {
            return;
        }
    }
}

/* Answers the fixture that stands in for generateArrayInit(k, nbMax). */
static void supply_heaps(const int *request, int size, GArray *reply, void *data) {
    Game *game = data;
    if (size != 2 || request[0] < 1 || request[0] > MAX_HEAPS || request[1] < 1) {
        hint("The number of heaps comes first, then the most tokens that a heap may hold.");
        fail("the program called generateArrayInit%s, expected 2 to %d heaps of at least one token",
             g_strdelimit(g_strdelimit(g_strdup(show_ints(request, size)), "{", '('), "}", ')'),
             MAX_HEAPS);
    }
    game->state.count = request[0];
    game->maximum = request[1];
    deal_heaps(game, MIN(game->maximum, game->limit));
    if (game->generated) { /* A program that draws again wants something else. */
        game->deal = ANY_HEAPS;
    }
    game->generated = true;
    g_array_append_vals(reply, game->state.heaps, game->state.count);
}

/* The numbers that end a line which has the word "heaps": the last `count`, or all if it is 0. */
static bool read_state(const char *line, int count, Heaps *state) {
    static GRegex *ending;
    if (ending == NULL) {
        ending = g_regex_new("heaps.*?(?<![0-9])((?:[0-9]{1,9}(?![0-9])" GAP ")+)$",
                             G_REGEX_CASELESS, 0, NULL);
    }
    g_autoptr(GMatchInfo) match = NULL;
    if (strlen(line) > 1000 || !g_regex_match(ending, line, 0, &match)) {
        return false;
    }
    g_autofree char *numbers = g_match_info_fetch(match, 1);
    g_auto(GStrv) words =
        g_regex_split_simple("[^0-9]+", g_strstrip(g_strcanon(numbers, "0123456789", ' ')), 0, 0);
    const int found = g_strv_length(words);
    *state = (Heaps){.count = count > 0 ? count : MIN(found, MAX_HEAPS)};
    for (int i = 0; i < state->count && found >= state->count; i++) {
        state->heaps[i] = (int)g_ascii_strtoll(words[found - state->count + i], NULL, 10);
    }
    return found >= state->count;
}

GArray *shown_states(int count) {
    GArray *states = g_array_new(FALSE, FALSE, sizeof(Heaps));
    g_auto(GStrv) lines = g_strsplit(new_text(), "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        Heaps state;
        if (read_state(*line, count, &state)) {
            g_array_append_val(states, state);
        }
    }
    return states;
}

/* A program that makes its own heaps loses the points for that, and is played all the same. */
static void adopt_shown_heaps(Game *game) {
    const GArray *states = shown_states(0);
    for (guint i = 0; i < states->len; i++) {
        const Heaps *state = &g_array_index(states, Heaps, i);
        if (state->count > game->state.count && tokens_left(state) > 0 &&
            tokens_left(state) < 1000) {
            game->state = *state;
        }
    }
    if (game->state.count == 0) {
        fail("the program neither called generateArrayInit nor showed any heaps");
    }
}

static bool shows_state(const Heaps *state) {
    const GArray *states = shown_states(state->count);
    for (guint i = 0; i < states->len; i++) {
        if (same_state(&g_array_index(states, Heaps, i), state)) {
            return true;
        }
    }
    return false;
}

Game *start_game(unsigned seed, Deal deal, int limit) {
    Game *game = g_new(Game, 1);
    *game = (Game){.random = g_rand_new_with_seed(seed), .deal = deal, .limit = limit};
    restart();
    use_fixture("chosen_heaps");
    set_seed(seed);
    listen_to_fixtures(supply_heaps, game);
    game->turn = begin_main();
    if (game->turn != WAITS_FOR_INPUT) {
        fail("the program ended without asking for a move");
    }
    if (!game->generated) {
        adopt_shown_heaps(game);
    }
    game->shows_heaps = shows_state(&game->state);
    return game;
}

void expect_generated(const Game *game) {
    if (!game->generated) {
        fail("the program never called generateArrayInit, which is where the heaps come from");
    }
    if (game->state.count < 2 || game->maximum > game->limit) {
        fail("the program called generateArrayInit(%d, %d), expected 2 to %d heaps of at most %d "
             "tokens",
             game->state.count, game->maximum, MAX_HEAPS, game->limit);
    }
}

int tokens_left(const Heaps *state) {
    gint64 tokens = 0;
    for (int i = 0; i < state->count; i++) {
        tokens += state->heaps[i];
    }
    return (int)MIN(tokens, G_MAXINT);
}

int random_heap(const Game *game) {
    int heap;
    do {
        heap = g_rand_int_range(game->random, 0, game->state.count);
    } while (game->state.heaps[heap] == 0);
    return heap;
}

int random_count(const Game *game, int heap) {
    return g_rand_int_range(game->random, 1, game->state.heaps[heap] + 1);
}

void type_number(Game *game, int number, const char *meaning) {
    game->turn = type_line("%d", number);
    if (game->turn != WAITS_FOR_INPUT) {
        fail("the program ended after %d was typed as %s, with the heaps at %s", number, meaning,
             show_state(&game->state));
    }
}

void type_count(Game *game, int heap, int count) {
    game->state.heaps[heap] -= count;
    game->turn = type_line("%d", count);
}

void play_move(Game *game, int heap, int count) {
    type_number(game, heap, "the heap");
    type_count(game, heap, count);
}

/* Each kind comes first in turn, since a program may check its first answer and its later ones
 * differently. */
static void type_shuffled(Game *game, int *mistakes, int count, const char *meaning) {
    for (int left = count; left > 0; left--) {
        const int chosen = g_rand_int_range(game->random, 0, left);
        type_number(game, mistakes[chosen], meaning);
        mistakes[chosen] = mistakes[left - 1];
    }
}

void type_bad_heaps(Game *game) {
    int mistakes[3 + 2 * MAX_HEAPS] = {-1, game->state.count, 99};
    int count = 3;
    for (int heap = 0; heap < game->state.count; heap++) {
        if (game->state.heaps[heap] == 0) {
            mistakes[count++] = heap;
            mistakes[count++] = heap;
        }
    }
    hint("A heap that does not exist, or is empty, is asked again before any count is read.");
    type_shuffled(game, mistakes, count, "a bad heap");
}

void type_bad_counts(Game *game, int heap) {
    int mistakes[] = {0, -2, game->state.heaps[heap] + 1, 99};
    hint("A count below 1, or above what the heap holds, is asked again for the same heap.");
    type_shuffled(game, mistakes, G_N_ELEMENTS(mistakes), "a bad count");
}

bool same_state(const Heaps *a, const Heaps *b) {
    return a->count == b->count && memcmp(a->heaps, b->heaps, a->count * sizeof(int)) == 0;
}

const char *show_state(const Heaps *state) {
    return show_ints(state->heaps, state->count);
}

void expect_heaps_shown(const Game *game) {
    if (!shows_state(&game->state)) {
        if (*new_text() == '\0') {
            hint(scanf_advice);
        }
        fail("before this move, expected a line with the word \"heaps\" that ends in the values %s",
             show_state(&game->state));
    }
}

void expect_player_named(int player) {
    if (!has_said(g_strdup_printf("player" GAP "%d(?![0-9])", player))) {
        hint("Player1 starts, and the turn passes only after a good move.");
        fail("before this move, expected the program to name Player%d", player);
    }
}

void expect_going_on(const Game *game) {
    if (game->turn != WAITS_FOR_INPUT) {
        fail("the program ended with the heaps at %s, expected it to ask for a move",
             show_state(&game->state));
    }
}

/* A program may wait for a key once it has named the winner. */
bool has_ended(const Game *game) {
    return game->turn == FINISHED || has_said("(player" GAP "[0-9]|computer)" GAP "wins");
}

void expect_ended(const Game *game) {
    if (!has_ended(game)) {
        if (*new_text() == '\0') {
            hint(scanf_advice);
        }
        fail("the last token was taken, but the program still waits for input");
    }
}

static bool announces(const char *winner) {
    const int letters = strcspn(winner, "12");
    return has_said(g_strdup_printf("%.*s" GAP "%s" GAP "wins", letters, winner, winner + letters));
}

void expect_winner(const char *winner, const char *loser) {
    if (!announces(winner) || announces(loser)) {
        hint("Whoever takes the last token wins. Has the turn already passed when you print?");
        fail("%s took the last token, so expected \"%s wins\" and no other winner", winner, winner);
    }
}
