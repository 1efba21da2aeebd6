#include "nim_table.h"

#include "base/list.h"
#include "binary.h"

enum { MOST_PAUSES = 3, MOST_WELCOME_ANSWERS = 4, LARGEST_HEAP = 99, SPARE_CELLS = 40 };

Habits habits;

/* ---- States ---- */

int tokens_left(const Heaps *state) {
    int tokens = 0;
    for (int i = 0; i < state->count; i++) {
        tokens += state->heaps[i];
    }
    return tokens;
}

int nim_sum(const Heaps *state) {
    return odd_columns(state->heaps, state->count);
}

bool same_state(const Heaps *a, const Heaps *b) {
    return a->count == b->count && memcmp(a->heaps, b->heaps, a->count * sizeof(int)) == 0;
}

bool is_playable(const Heaps *state) {
    bool fits = true;
    for (int i = 0; i < state->count; i++) {
        fits &= state->heaps[i] >= 0 && state->heaps[i] <= LARGEST_HEAP;
    }
    return fits;
}

bool is_one_move(const Heaps *before, const Heaps *after) {
    int changed = 0;
    for (int i = 0; i < before->count; i++) {
        changed += after->heaps[i] != before->heaps[i];
    }
    return changed == 1 && is_playable(after) && tokens_left(after) < tokens_left(before);
}

const char *show_state(const Heaps *state) {
    return show_ints(state->heaps, state->count);
}

/* ---- The dialogue ---- */

void note(Game *game, unsigned aspects, const char *advice, const char *format, ...) {
    if (game->plan.aspects & aspects && game->report.fault == NULL) {
        va_list arguments;
        va_start(arguments, format);
        game->report.fault = g_strdup_vprintf(format, arguments);
        va_end(arguments);
        game->report.advice = advice;
        game->is_stopped = true;
    }
}

static bool is_pause(const char *text) {
    return says("\\b(press|hit|appu\\w+ sur)[^\\n]*(enter|return|entr[eé]e|key|touche)[^\\n]*\\s*$",
                text) &&
           !says("(and|then|puis|et) (press|hit|appu)[^\\n]*\\s*$", text);
}

/* Takes in what the program has just said, after `earlier`, and lets it go on from a pause. */
static void hear(Game *game, Turn turn, const char *earlier) {
    game->text = g_strconcat(earlier, new_text(), NULL);
    for (int i = 0; i < MOST_PAUSES && turn == WAITS_FOR_INPUT && is_pause(new_text()); i++) {
        turn = type_text("\n");
        game->text = g_strconcat(game->text, "\n", new_text(), NULL);
    }
    game->turn = turn;
    if (game->maximum == 0 && game->report.moves == 0) {
        game->state = guess_heaps(game->text);
    }
    game->displays = find_displays(game->text, game->state.count);
}

void type_number(Game *game, int number) {
    if (!game->is_stopped && game->turn != WAITS_FOR_INPUT) {
        lose_track(game, MOVES, NULL, "the program ended in the middle of a move");
    }
    if (!game->is_stopped) {
        hear(game, type_line("%d", number), "");
    }
}

const Display *display_of(const Game *game, const Heaps *state) {
    const Display *found = NULL;
    for (guint i = 0; i < game->displays->len; i++) {
        const Display *display = &g_array_index(game->displays, Display, i);
        if (same_state(&display->state, state) && (found == NULL || !found->as_asked)) {
            found = display;
        }
    }
    return found;
}

const Display *usual_display(const Game *game) {
    const Display *found = NULL;
    for (guint i = 0; i < game->displays->len; i++) {
        const Display *display = &g_array_index(game->displays, Display, i);
        found = display->shape == habits.shape ? display : found;
    }
    return found;
}

bool is_telling(const Game *game) {
    return game->plan.mistakes != 0 ? game->has_erred : game->report.moves > 0;
}

bool has_ended(const Game *game) {
    const char *question = last_words(game->text);
    bool asks_for_move = *question == '\0';
    FOR_EACH (const char, prompt, game->prompts) {
        asks_for_move |= game->turn != FINISHED && last_words(prompt) == question;
    }
    return game->turn == FINISHED || !asks_for_move;
}

bool has_announced_end(const Game *game) {
    return game->turn == FINISHED ||
           (speaks_of_winning(game->text) && has_ended(game) &&
            says("(wins|won|gagn[eé]|again|rejouer)\\W*(\\(.*\\)\\W*)?$", game->text));
}

/* ---- Dealing ---- */

static int most_tokens(const Game *game) {
    return game->plan.has_computer ? 15 : 20;
}

/* In the first game heap 1 alone is large, so that the computer leaves heap 0 as it finds it. */
static int deal_heap(const Game *game, int heap, int largest, bool is_redeal) {
    const bool may_give_single_tokens = !game->plan.has_computer || game->plan.skilful;
    if (is_redeal) { /* A program that draws again wants something else. */
        return g_rand_int_range(game->random, 1, largest + 1);
    }
    if (game->number == 0) {
        return heap == 1 ? largest : MIN(1 + (4 + heap) % 7, largest - 1);
    }
    if (game->number == 2 && may_give_single_tokens && game->plan.mistakes == 0) {
        return 1;
    }
    return g_rand_int_range(game->random, game->number == 1 ? 2 : 1, largest + 1);
}

/* Heaps of one token would hide all the rest of the program, so that wish is not granted. */
static Heaps deal(const Game *game, int count, int maximum) {
    const int largest = maximum > 1 ? MIN(maximum, most_tokens(game)) : most_tokens(game);
    Heaps state = {.count = count};
    for (int attempt = 0; attempt < 10 && nim_sum(&state) == 0; attempt++) {
        for (int i = 0; i < count; i++) {
            state.heaps[i] = deal_heap(game, i, largest, game->maximum != 0);
        }
    }
    return state;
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
    const Heaps state = deal(game, request[0], request[1]);
    if (game->report.moves == 0) {
        game->state = state;
        game->maximum = request[1];
    }
    const int spare = game->plan.mistakes != 0 && !game->plan.checks_memory ? SPARE_CELLS : 0;
    g_array_append_vals(reply, state.heaps, state.count);
    g_array_append_val(reply, spare);
}

static void check_dealing(Game *game) {
    if (game->maximum == 0) {
        note(game, DEALING, NULL,
             "the program never called generateArrayInit, which is where the heaps come from");
    } else if (game->state.count < 2 || game->maximum < 2 || game->maximum > most_tokens(game)) {
        note(game, DEALING, NULL,
             "the program called generateArrayInit(%d, %d), expected 2 to %d heaps of up to %d "
             "tokens",
             game->state.count, game->maximum, MAX_HEAPS, most_tokens(game));
    }
}

/* ---- Getting to the first move ---- */

/* `names` counts those that were given so far. */
static const char *answer_to_welcome(const char *key, int *names) {
    const char *question = new_text();
    if (says("\\b(name|nom|pr[eé]nom|pseudo)\\b.*\\s*$", question)) {
        return ++*names == 1 ? "Player1" : "Player2";
    }
    return says("\\by(es)? ?/ ?no?\\b", question)      ? "y"
           : says("\\bo(ui)? ?/ ?n(on)?\\b", question) ? "o"
                                                       : key;
}

static Game *open_game(Plan plan, unsigned number, const char *key) {
    Game *game = g_new(Game, 1);
    *game = (Game){plan, number, g_rand_new_with_seed(number), .prompts = g_ptr_array_new()};
    restart();
    run_natively(plan.checks_memory ? 0 : 1);
    use_fixture("chosen_heaps");
    set_seed(number + 1);
    listen_to_fixtures(supply_heaps, game);
    hear(game, begin_main(), "");
    if (game->turn != WAITS_FOR_INPUT) {
        fail("the program ended without asking for a move");
    }
    int names = 0;
    for (int i = 0; key != NULL && i < MOST_WELCOME_ANSWERS && game->turn == WAITS_FOR_INPUT &&
                    (i == 0 || display_of(game, &game->state) == NULL);
         i++) {
        hear(game, type_line("%s", answer_to_welcome(key, &names)),
             g_strconcat(game->text, "\n", NULL));
    }
    return game;
}

/* The last display of `state`; failing that, of a reply to it if `or_reply`. */
static const Display *evidence_of(const Game *game, const Heaps *state, bool or_reply) {
    const Display *found = NULL;
    for (guint i = 0; i < game->displays->len; i++) {
        const Display *display = &g_array_index(game->displays, Display, i);
        if (or_reply ? is_one_move(state, &display->state) : same_state(state, &display->state)) {
            found = display;
        }
    }
    return found;
}

/* There is a heap 1 however they are numbered: takes from it, and sees which one shrinks. */
static bool learn_from_first_move(Game *game) {
    const int count = MIN(game->state.heaps[0], game->state.heaps[1]) > 2 ? 2 : 1;
    const Game opened = *game;
    g_ptr_array_add(game->prompts, (void *)game->text);
    game->report.moves = 1;
    game->mover = FIRST_PLAYER;
    type_number(game, 1);
    const char *question = last_words(game->text);
    type_number(game, count);
    for (int guess = 0; !game->is_stopped && guess < (game->plan.has_computer ? 4 : 2); guess++) {
        Heaps after = opened.state;
        after.heaps[1 - guess % 2] -= count;
        const Display *seen = evidence_of(game, &after, guess >= 2);
        if (seen != NULL) {
            const Display *reply = game->plan.has_computer ? evidence_of(game, &after, true) : NULL;
            const Display *first = evidence_of(&opened, &opened.state, false);
            const bool is_usual = reply != NULL && reply->shape == first->shape;
            habits =
                (Habits){.are_known = true,
                         .first_heap = guess % 2,
                         .shape = (is_usual ? reply : seen)->shape,
                         .shows_each_move = true,
                         .count_question = question != last_words(opened.text) ? question : NULL};
            game->state = after;
            return true;
        }
    }
    return false;
}

/* Tries each way past a welcome until a move is seen to work. If none is, returns NULL and leaves
 * the subject's conventions as the habits. */
static Game *learn_habits(Plan plan, unsigned number) {
    const char *const keys[] = {NULL, "", "1", "2", "0"};
    size_t key_count = G_N_ELEMENTS(keys);
    for (size_t i = 0; i < key_count; i++) {
        Game *game = open_game(plan, number, keys[i]);
        const Display *shown = display_of(game, &game->state);
        const bool is_dealt = game->maximum != 0;
        if (shown == NULL || game->turn != WAITS_FOR_INPUT) {
            continue;
        }
        if (habits.shape == NULL) {
            habits = (Habits){.key = keys[i], .shape = shown->shape};
        }
        if (game->state.count > 1 && learn_from_first_move(game)) {
            habits.key = keys[i];
            return game;
        }
        if (i == 0 && is_dealt) {
            key_count = 3; /* Only a pause would come after the heaps. */
        }
    }
    habits.are_known = true;
    return NULL;
}

Game *start_game(Plan plan, unsigned number) {
    Game *game = habits.are_known ? NULL : learn_habits(plan, number);
    game = game != NULL ? game : open_game(plan, number, habits.key);
    game->report.is_lost = habits.shape == NULL;
    if (game->state.count == 0) {
        ask_for_review("a game of Nim could not be followed: no heaps were dealt or shown");
        fail("the program neither called generateArrayInit nor showed any heaps");
    }
    check_dealing(game);
    if (habits.first_heap != 0) {
        note(game, WORDING, NULL, "the heaps are numbered from 1, expected them to start at 0");
    }
    return game;
}
