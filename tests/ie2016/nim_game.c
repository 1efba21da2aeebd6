#include "nim_game.h"

#include "nim_table.h"

enum { MOST_MOVES = 200, SLOW_MOVES = 4 };

/* Letter case, spacing and punctuation are free. */
#define GAP "[^[:alnum:]\\n]*"

static const char *const SCANF_ADVICE =
    "If you use scanf, put no space or \\n after the %d: it would wait for one more number.";

/* ---- A person's move ---- */

static void check_heaps_shown(Game *game) {
    const Display *shown = display_of(game, &game->state);
    const Display *other = usual_display(game);
    if (shown != NULL) {
        game->report.followed += !game->plan.has_computer && is_telling(game);
        if (!shown->as_asked) {
            note(game, WORDING, NULL,
                 "expected the heaps on a line that has the word \"heaps\" and ends in their "
                 "values");
        }
    } else if (other != NULL) {
        lose_track(game, MOVES, "A move takes the count from the chosen heap, and from no other.",
                   "the program shows %s, expected %s", show_state(&other->state),
                   show_state(&game->state));
    } else if (game->turn == WAITS_FOR_INPUT) {
        note(game, SHOWING, *game->text == '\0' ? SCANF_ADVICE : NULL,
             "expected the heaps, %s, to be shown before this move", show_state(&game->state));
        if (game->has_erred && habits.shows_each_move) {
            note(game, REFUSALS, NULL, "the good numbers that followed should have left %s",
                 show_state(&game->state));
        }
    }
}

static void check_prompt(Game *game) {
    check_heaps_shown(game);
    if (game->turn != WAITS_FOR_INPUT) {
        lose_track(game, ENDING, "Go on for as long as any heap has a token.",
                   "the program ended with the heaps at %s, expected it to ask for a move",
                   show_state(&game->state));
    }
    if (game->plan.has_computer && !says("player" GAP "1(?!\\d)", game->text)) {
        note(game, WORDING, NULL, "before this move, expected the program to name Player1");
    }
    g_ptr_array_add(game->prompts, (void *)game->text);
    game->mover = game->plan.has_computer ? FIRST_PLAYER : 1 + game->report.moves % 2;
    game->report.moves++;
}

typedef struct {
    int heap;
    int count;
} Move;

static Move random_move(const Game *game) {
    Move move;
    do {
        move.heap = g_rand_int_range(game->random, 0, game->state.count);
    } while (game->state.heaps[move.heap] == 0);
    const int size = game->state.heaps[move.heap];
    const bool empties = game->plan.mistakes & EMPTY_HEAP && game->report.moves == 1;
    const bool is_slow = game->number == 0 && game->report.moves <= SLOW_MOVES;
    move.count = empties ? size : is_slow ? 1 : g_rand_int_range(game->random, 1, size + 1);
    return move;
}

/* Two people leave a large heap for the end, with which they choose the winner. */
static bool suits(const Game *game, Move move) {
    Heaps after = game->state;
    after.heaps[move.heap] -= move.count;
    if (game->plan.has_computer) {
        return (nim_sum(&after) == 0) == (game->plan.skilful && game->number % 2 == 1);
    }
    const int left = tokens_left(&after);
    if (left == after.heaps[move.heap]) {
        return left == (game->mover == 1 + game->number % 2 ? 0 : 1);
    }
    bool has_large_heap = false;
    for (int i = 0; i < after.count; i++) {
        has_large_heap |= after.heaps[i] > 1;
    }
    return has_large_heap;
}

/* Heap 1 is emptied first, so that the heap at each end is also chosen after an empty one. */
static bool tries_ends(const Game *game, Move move) {
    const int end = game->number % 2 == 1 ? 0 : game->state.count - 1;
    return !(game->plan.mistakes & EMPTY_HEAP) || game->report.moves > 2 ||
           move.heap == (game->report.moves == 1 ? game->number != 3 : end);
}

static Move choose_move(const Game *game) {
    Move move = random_move(game);
    for (int tries = 0; tries < 500; tries++) {
        if (suits(game, move) && (tries >= 100 || tries_ends(game, move))) {
            break;
        }
        move = random_move(game);
    }
    return move;
}

static int list_mistakes(const Game *game, unsigned kinds, int heap, int *numbers) {
    const int first = habits.first_heap;
    const int pairs[][2] = {{first + game->state.count, first - 1},
                            {0, -2},
                            {game->state.heaps[heap] + 1, game->state.heaps[heap] + 9}};
    const Mistake kind_of_pair[] = {NO_SUCH_HEAP, TOO_FEW, TOO_MANY};
    int count = 0;
    for (size_t i = 0; i < 3 * G_N_ELEMENTS(pairs); i++) {
        if (kinds & kind_of_pair[i / 3]) {
            numbers[count++] = pairs[i / 3][i % 2] + (i == 2 ? 5 : 0);
        }
    }
    for (int i = 0; kinds & EMPTY_HEAP && i < 2 * game->state.count; i++) {
        if (game->state.heaps[i / 2] == 0) {
            numbers[count++] = first + i / 2;
        }
    }
    return count;
}

static void type_mistake(Game *game, int number, const char *meaning) {
    const Player asked = asked_player(game->prompts->pdata[game->prompts->len - 1], (Names){0});
    type_number(game, number);
    if (game->plan.manner == WHOLE_MOVES && g_str_equal(meaning, "heap") && !game->is_stopped &&
        game->turn == WAITS_FOR_INPUT) {
        type_number(game, 1);
    }
    game->has_erred = true;
    const Player next = asked_player(game->text, (Names){0});
    if (game->turn != WAITS_FOR_INPUT || (asked != NOBODY && next == BOTH_PLAYERS - asked) ||
        (usual_display(game) != NULL && display_of(game, &game->state) == NULL)) {
        lose_track(game, REFUSALS, NULL, "with the heaps at %s, the %s %d was not asked again",
                   show_state(&game->state), meaning, number);
    }
}

/* Each comes first in turn, since a program may check its first answer and its later ones
 * differently. */
static void type_mistakes(Game *game, unsigned kinds, int heap) {
    const bool is_count = kinds & TOO_FEW;
    int numbers[6 + 2 * MAX_HEAPS];
    const int count = list_mistakes(game, kinds & game->plan.mistakes, heap, numbers);
    const int typed = game->plan.manner == ONE_AT_A_TIME ? MIN(count, 1) : count;
    for (int i = 0; i < typed && !game->is_stopped; i++) {
        const int place = (game->report.moves + game->number + i) % count;
        type_mistake(game, numbers[place], is_count ? "count" : "heap");
        if (is_count && game->plan.manner == WHOLE_MOVES && !game->is_stopped) {
            type_number(game, habits.first_heap + heap);
        }
    }
}

/* Some programs do not ask which heap when only one is left. */
static void type_heap(Game *game, int heap) {
    if (game->state.heaps[heap] == tokens_left(&game->state) && *game->text != '\0' &&
        last_words(game->text) == habits.count_question) {
        note(game, WORDING, NULL, "expected both numbers to be read, even for a last heap");
        return;
    }
    type_mistakes(game, NO_SUCH_HEAP | EMPTY_HEAP, heap);
    type_number(game, habits.first_heap + heap);
}

/* Some programs take the only token of a heap without asking. */
static bool has_taken_token(const Game *game, int heap) {
    const Display *shown = usual_display(game);
    return game->state.heaps[heap] == 1 &&
           (has_announced_end(game) || (shown != NULL && shown->state.heaps[heap] == 0));
}

static void take_unasked(Game *game, int heap) {
    note(game, WORDING, NULL, "expected both numbers to be read, even for a last token");
    game->state.heaps[heap] = 0;
}

static void play_person(Game *game) {
    if (tokens_left(&game->state) == 1 && game->report.moves > 0 && has_announced_end(game)) {
        game->mover = BOTH_PLAYERS - game->mover;
        take_unasked(game, random_move(game).heap);
        return;
    }
    check_prompt(game);
    const Move move = choose_move(game);
    game->has_erred = false;
    type_heap(game, move.heap);
    if (!game->is_stopped && has_taken_token(game, move.heap)) {
        take_unasked(game, move.heap);
        return;
    }
    if (game->state.heaps[move.heap] > 1) {
        type_mistakes(game, TOO_FEW | TOO_MANY, move.heap);
    }
    type_number(game, move.count);
    game->state.heaps[move.heap] -= move.count;
}

/* ---- The computer's move, which is read from the heaps that it shows ---- */

static bool follows_strategy(const Heaps *before, const Heaps *after) {
    return is_one_move(before, after) &&
           (nim_sum(before) != 0 ? nim_sum(after) == 0
                                 : tokens_left(after) == tokens_left(before) - 1);
}

/* The usual display is trusted most. Among others, the doubt goes to the student. */
static const Heaps *read_reply(const Game *game) {
    const Heaps *best = NULL;
    int best_rank = 0;
    for (guint i = 0; i < game->displays->len; i++) {
        const Display *display = &g_array_index(game->displays, Display, i);
        const bool is_usual = display->shape == habits.shape;
        const bool is_legal = is_one_move(&game->state, &display->state);
        const int rank =
            same_state(&game->state, &display->state)
                ? is_usual
                : 4 * is_usual + 2 * is_legal + follows_strategy(&game->state, &display->state);
        if (rank > 0 && rank >= best_rank) {
            best = &display->state;
            best_rank = rank;
        }
    }
    return best;
}

static void check_strategy(Game *game, const Heaps *after) {
    const Heaps *before = &game->state;
    const bool can_win = nim_sum(before) != 0;
    if (!follows_strategy(before, after)) {
        note(game, can_win ? WINNING : WAITING,
             can_win ? "Choose a heap that the strategy makes smaller, and mind the difference "
                       "between what stays in it and what is taken."
                     : NULL,
             "from %s, whose Nim sum is %d, the computer left %s; expected it to %s",
             show_state(before), nim_sum(before), show_state(after),
             can_win ? "take from one heap and leave a Nim sum of 0" : "take one token");
    }
}

/* A program that has ended need not show the computer's last move: it took all that was left, or
 * one of two single tokens, after which the person was not asked for the other. */
static const Heaps *read_last_reply(const Game *game) {
    const Display *usual = usual_display(game);
    if (usual != NULL && !same_state(&usual->state, &game->state)) {
        return NULL;
    }
    Heaps *after = g_memdup2(&game->state, sizeof game->state);
    after->heaps[random_move(game).heap] = 0;
    const bool is_last = tokens_left(after) == 0
                             ? has_ended(game)
                             : tokens_left(&game->state) == 2 && has_announced_end(game);
    return is_last ? after : NULL;
}

static void play_computer(Game *game) {
    const Heaps *after = read_last_reply(game);
    after = after != NULL ? after : read_reply(game);
    const Aspect strategy = nim_sum(&game->state) != 0 ? WINNING : WAITING;
    if (after == NULL) {
        game->report.is_lost = game->turn == WAITS_FOR_INPUT;
        lose_track(game, strategy | (game->report.is_lost ? MOVES : ENDING),
                   *game->text == '\0' ? SCANF_ADVICE : NULL,
                   "the move left %s; expected the computer to play, then the new heaps",
                   show_state(&game->state));
        return;
    }
    const bool is_legal = is_one_move(&game->state, after);
    const bool move_was_seen = is_legal || display_of(game, &game->state) != NULL;
    game->report.followed += game->plan.aspects == MOVES ? is_legal
                             : game->plan.aspects & (WINNING | WAITING)
                                 ? game->plan.aspects == strategy
                                 : move_was_seen && is_telling(game);
    check_strategy(game, after);
    if (!move_was_seen && game->has_erred) {
        lose_track(game, REFUSALS, NULL, "the move should have left %s", show_state(&game->state));
    }
    game->is_stopped |= !is_playable(after);
    game->state = *after;
    game->mover = SECOND_PLAYER;
}

/* ---- What is judged once the game has stopped ---- */

static void check_turns(Game *game) {
    for (guint i = 0; i < game->prompts->len; i++) {
        const char *prompt = game->prompts->pdata[i];
        const Player asked = asked_player(prompt, habits.names);
        if (asked == NOBODY && game->plan.aspects & TURNS && game->report.fault == NULL) {
            ask_for_review("nim_two_players.c names no player in words that could be understood");
        }
        if (asked != 1 + i % 2) {
            note(game, TURNS, NULL,
                 "before move %u, expected the program to ask Player%u, and not the other", i + 1,
                 1 + i % 2);
        }
        if (asked != NOBODY && !says("player" GAP "[12](?!\\d)", prompt)) {
            note(game, WORDING, NULL, "expected the players to be called Player1 and Player2");
        }
    }
}

/* With the names the wrong way round, which TURNS charges, either may be meant at the end. */
static bool swaps_names(const Game *game) {
    return !game->plan.has_computer && game->prompts->len > 1 &&
           asked_player(game->prompts->pdata[0], habits.names) == SECOND_PLAYER &&
           asked_player(game->prompts->pdata[1], habits.names) == FIRST_PLAYER;
}

static void check_winner(Game *game) {
    const char *news = new_lines(game->text, game->prompts);
    const Player named = named_winner(news, habits.names);
    const char *name = game->mover == FIRST_PLAYER ? "Player1"
                       : game->plan.has_computer   ? "Computer"
                                                   : "Player2";
    game->report.winner = game->mover;
    if (named == NOBODY && *news != '\0') {
        game->report.unread_ending = last_words(news);
    } else if (named == BOTH_PLAYERS - game->mover && swaps_names(game)) {
        game->report.unread_ending = g_intern_string(news);
    } else if (named != game->mover) {
        note(game, WINNER, NULL,
             "%s took the last token, so expected \"%s wins\" and no other winner", name, name);
    }
    const bool as_asked = game->plan.has_computer
                              ? says("(player" GAP "1|computer)" GAP "wins", game->text)
                              : says("player" GAP "[12]" GAP "wins", game->text);
    if (named != NOBODY && !as_asked) {
        note(game, WORDING, NULL, "expected the winner in the words \"%s wins\"", name);
    }
}

/* A program whose heaps cannot be read shows that it kept count by ending in time. */
static void check_ending(Game *game) {
    if (!has_ended(game)) {
        note(game, ENDING,
             *game->text == '\0' ? SCANF_ADVICE : "Look at the heaps after each move.",
             "the last token was taken, but the program asks for another move");
    } else if (!game->plan.has_computer && game->report.followed == 0) {
        game->report.followed = game->report.moves;
    }
}

Report play_game(Plan plan, unsigned number) {
    Game *game = start_game(plan, number);
    while (!game->is_stopped && tokens_left(&game->state) > 0 && game->report.moves < MOST_MOVES) {
        if (plan.has_computer && game->mover == FIRST_PLAYER) {
            play_computer(game);
        } else {
            game->report.ends_after_one_move |= game->turn == FINISHED && game->report.moves == 1;
            play_person(game);
        }
    }
    game->report.is_over = !game->is_stopped && tokens_left(&game->state) == 0;
    if (number == 0 && plan.aspects & (TURNS | WINNER | WORDING)) {
        habits.names =
            plan.has_computer ? (Names){.has_computer = true} : learn_names(game->prompts);
    }
    if (!plan.has_computer && plan.aspects & (TURNS | WORDING)) {
        check_turns(game);
    }
    if (game->report.is_over) {
        check_ending(game);
    }
    if (game->report.is_over && plan.aspects & (WINNER | WORDING)) {
        check_winner(game);
    }
    return game->report;
}
