/* Step 13. It shares play with step 12, which pays for whatever goes wrong in the game itself. So
 * the score is judged on the games that come to an end, and on a rigged one if none does. */
#include "game.h"

typedef enum { PLAIN, WITH_BAD_CLICKS, SECOND_GAME, ROUNDS } RoundKind;

typedef struct {
    RoundKind kind;
    Game *game;
    bool has_ended;
    int returned;
    const char *trouble; /* A crash, a limit or a memory error. */
} Round;

/* A number that the game gave, if it gave one. */
typedef struct {
    bool exists;
    int value;
    bool is_worded; /* It follows "Score:". */
} Score;

/* ---- Playing ---- */

/* Brings to its end a game that did not go as it was played. */
static void click_everywhere(Game *game) {
    for (int click = 0; click < 2 * CASES && game->turn == WAITS_FOR_CLICK; click++) {
        const int place = click % CASES;
        click_on(game, edge_of(COL(place)) + ZOOM / 2, edge_of(ROW(place)) + ZOOM / 2);
    }
}

static Game *play_through(int number, bool with_bad_clicks) {
    open_board_window();
    Game *game = start_game(number);
    while (can_move(game)) {
        move(game);
        if (with_bad_clicks && game->queen_count == 1 && can_move(game)) {
            const int place = threatened_case(game);
            click_on(game, edge_of(COL(place)) + ZOOM / 2, edge_of(ROW(place)) + ZOOM / 2);
        }
        if (with_bad_clicks && game->queen_count == 2 && can_move(game)) {
            click_on(game, BORDER / 2, BORDER / 2);
        }
    }
    finish(game);
    click_everywhere(game);
    return game;
}

static void play_round(void *data) {
    Round *round = data;
    overlook_unset_output();
    if (round->kind == SECOND_GAME && play_through(1, false)->turn != FINISHED) {
        return;
    }
    round->game = play_through(round->kind, round->kind == WITH_BAD_CLICKS);
    round->has_ended = round->game->turn == FINISHED;
    round->returned = last_call().outcome.integer;
}

/* Whether it was enough of a game for its score to mean something. */
static bool can_be_judged(const Round *round) {
    return round->has_ended && (round->game->moves_seen >= 2 || round->game->next < 0);
}

/* ---- Reading the score ---- */

static Score last_match(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    Score score = {0};
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        score = (Score){true, (int)g_ascii_strtoll(g_match_info_fetch(match, 1), NULL, 10), false};
    }
    return score;
}

/* The last "Score: K". In other words, it is a number written since the last move: the right one if
 * it is there. */
static Score written_score(const Round *round) {
    const Game *game = round->game;
    Score score = last_match("score\\s*:\\s*(-?[0-9]+)", game->said->str);
    score.is_worded = score.exists;
    const char *const patterns[] = {g_strdup_printf("(?<![0-9-])(%d)(?![0-9])", game->queen_count),
                                    g_strdup_printf("(?<![0-9-])(%d)(?![0-9])", round->returned),
                                    "(-?[0-9]+)"};
    for (size_t i = 0; i < G_N_ELEMENTS(patterns) && !score.exists; i++) {
        score = last_match(patterns[i], game->said->str + game->last_words);
    }
    return score;
}

static Score returned_score(const Round *round) {
    return (Score){true, round->returned, true};
}

/* An absurd score may be cut short in the window, and whole on the console. */
static bool writes_what_it_returns(const Round *round) {
    const Score written = written_score(round);
    const char *pattern = g_strdup_printf("score\\s*:\\s*(%d)(?![0-9])", round->returned);
    return (written.exists && written.value == round->returned) ||
           last_match(pattern, round->game->said->str + round->game->last_words).exists;
}

/* Putting queens in the wrong places is the other step's fault: the score is of those placed. */
static bool is_right(const Round *round, Score score) {
    const Game *game = round->game;
    return score.exists && score.value > 0 &&
           (score.value == game->queen_count || score.value == game->moves_seen);
}

/* ---- When the game is broken ---- */

static void note_call(const int *values G_GNUC_UNUSED, int count G_GNUC_UNUSED,
                      GArray *reply G_GNUC_UNUSED, void *was_called) {
    *(bool *)was_called = true;
}

/* With a rigged nFree the game is over at once, which shows what play does after it. */
static Round play_rigged(void) {
    static bool counts_free_cases;
    use_fixture("rigged_count");
    listen_to_fixtures(note_call, &counts_free_cases);
    overlook_all_but_unset_output();
    Round round = {.kind = PLAIN};
    play_round(&round);
    if (!counts_free_cases || !round.has_ended) {
        hint("The score comes at the end of a game: finish step 12 first.");
        fail("play() does not play a game to its end, so it gives no score");
    }
    if (!writes_what_it_returns(&round)) {
        fail("once the game is over, play() does not write a score and return the same number");
    }
    ask_for_review("step13: the game is broken, so the score was only seen to be written and "
                   "returned; check that it counts the queens");
    return round;
}

static bool misuses_memory(void) {
    return try_part(play_round, &(Round){.kind = PLAIN}) != NULL;
}

/* One counter often serves for both the score and the list of queens. If it is wrong, then so are
 * the disks or the use of memory, and step 12 has paid. */
static bool is_fault_of_the_game(const Round *round) {
    return writes_what_it_returns(round) &&
           (round->trouble != NULL || round->returned == round->game->disks_seen ||
            misuses_memory());
}

/* ---- Judging ---- */

typedef Score Reading(const Round *round);

static void play_round_natively(void *round) {
    run_natively(1);
    play_round(round);
}

/* Half is kept by a score that follows the game without being right. That game is played again, so
 * that it is the one whose clicks are shown. */
static G_GNUC_NORETURN void fail_score(const Round *rounds, const Round *wrong, Reading *read) {
    const Score score = read(wrong);
    bool varies = false;
    for (const Round *round = rounds; round < rounds + ROUNDS; round++) {
        varies |= can_be_judged(round) && score.exists && read(round).value != score.value;
    }
    try_part(play_round_natively, &(Round){.kind = wrong->kind});
    const char *game =
        g_strdup_printf("%s of %d queens", wrong->kind == SECOND_GAME ? "a second game" : "a game",
                        wrong->game->queen_count);
    if (!score.exists) {
        fail("after %s, expected \"Score: %d\" on the console or in the window, but there is no "
             "such text",
             game, wrong->game->queen_count);
    }
    fail_partly(varies ? 0.5 : 0, "after %s, the score that play() %s is %d", game,
                read == written_score ? "writes" : "returns", score.value);
}

/* Returns a round whose score was accepted. */
static Round judge_scores(Reading *read) {
    Round rounds[ROUNDS] = {0};
    for (RoundKind kind = PLAIN; kind < ROUNDS; kind++) {
        rounds[kind].kind = kind;
        rounds[kind].trouble = try_part(play_round_natively, &rounds[kind]);
        if (rounds[kind].trouble != NULL && !rounds[kind].has_ended) {
            break;
        }
    }
    const Round *accepted = NULL;
    for (const Round *round = rounds; round < rounds + ROUNDS; round++) {
        if (!can_be_judged(round)) {
            continue;
        }
        if (!is_right(round, read(round))) {
            if (!is_fault_of_the_game(round)) {
                fail_score(rounds, round, read);
            }
            ask_for_review("step13: the score is wrong, but so is the game; both were taken for "
                           "one fault, which step12 pays for");
        }
        accepted = accepted != NULL ? accepted : round;
    }
    if (accepted == NULL) {
        run_natively(1);
        return play_rigged();
    }
    return *accepted;
}

Test(step13, score_is_written, .description = "the number of queens is written as Score: K") {
    const Round round = judge_scores(written_score);
    if (!written_score(&round).is_worded) {
        fail_partly(0.8, "the number is right, but expected it after \"Score: \"");
    }
}

static void expect_set_score(void *unused G_GNUC_UNUSED) {
    if (play_through(0, false)->turn == FINISHED) {
        int_of(last_call());
    }
}

/* A score that was never given a value can be right by luck, which only Valgrind sees. */
Test(step13, score_is_returned, .description = "the number of queens is returned") {
    const Round round = judge_scores(returned_score);
    if (can_be_judged(&round) && round.trouble == NULL &&
        try_part(expect_set_score, NULL) != NULL && !misuses_memory()) {
        expect_set_score(NULL);
    }
}
