/* Step 17. Whether check gives the right answer is step 16's concern, so a board on which it gives
 * the wrong one is passed over here. */
#include "looking.h"
#include "search.h"

enum { MAX_CLICKS = 5 };

typedef struct {
    const char *call;
    int clicks;
    bool wrote;
    bool drew;
    bool accepted;
} Showing;

typedef struct {
    const int *palette;
    bool may_be_partial; /* check misses threats, which step 16 has paid for. */
} Painting;

/* The queens may be placed in any order, and a case takes the colour of the first to threaten it.
 */
static Model painted_solution(const int *columns, const Painting *painting) {
    const int *palette = painting->palette;
    Model model = fresh_model(true);
    for (int row = 0; row < N; row++) {
        add_queen(&model, row * N + columns[row], palette);
    }
    const Model seen = read_window();
    for (int place = 0; place < CASES; place++) {
        if (painting->may_be_partial && is_plain(seen.colours[place])) {
            model.colours[place] = seen.colours[place];
        }
        for (int row = 0; row < N; row++) {
            if (threatens(row * N + columns[row], place) &&
                seen.colours[place] == palette[columns[row]]) {
                model.colours[place] = seen.colours[place];
            }
        }
    }
    return model;
}

static bool has_words(void) {
    return g_regex_match_simple("\\S", new_text(), 0, 0);
}

/* With a painting, a solution's picture is checked when check first waits, or returns. */
static Showing watch_check(const int *columns, const Painting *painting) {
    const guint64 drawn_before = drawing_count();
    Turn turn = begin_bool("check", tab_arg(columns));
    Showing showing = {show_call(last_call()), .wrote = has_words(),
                       .drew = drawing_count() > drawn_before};
    if (painting != NULL && (turn != FINISHED || last_call().outcome.integer)) {
        const Model expected = painted_solution(columns, painting);
        hint("Draw the painted board first, then the eight disks, then wait for the click.");
        expect_window(&expected, LOOK_AT_BOTH,
                      g_strconcat("when ", showing.call, " shows its board", NULL));
    }
    for (; turn == WAITS_FOR_CLICK && showing.clicks < MAX_CLICKS; showing.clicks++) {
        turn = click_at(SIDE / 2 + ZOOM / 2, SIDE / 2 + ZOOM / 2);
        showing.wrote |= has_words();
    }
    if (turn != FINISHED) {
        fail("%s keeps waiting, expected it to return after one click", showing.call);
    }
    showing.accepted = last_call().outcome.integer;
    return showing;
}

static void expect_pause(Showing showing) {
    if (showing.clicks != 1) {
        fail("%s waited for %d click(s) on a winning board, expected one", showing.call,
             showing.clicks);
    }
    if (!showing.wrote) {
        fail("%s wrote no boast for a winning board, on the console or in the window",
             showing.call);
    }
}

/* In the second board, only the first and the last queens threaten each other. */
static bool misses_threats(void) {
    return watch_check((const int[]){0, 1, 2, 3, 4, 5, 6, 7}, NULL).accepted ||
           watch_check((const int[]){0, 2, 4, 6, 1, 3, 5, 7}, NULL).accepted;
}

/* Goes through the first `limit` solutions in one process, as the search would. */
static void watch_solutions(int limit, bool looks) {
    open_board_window();
    const Painting painting = {looks ? read_palette() : NULL, looks && misses_threats()};
    int accepted = 0;
    for (int rank = 0; rank < PERMUTATIONS && accepted < limit; rank++) {
        int columns[N];
        permutation_at(rank, columns);
        if (is_peaceful(columns)) {
            const Showing showing = watch_check(columns, looks ? &painting : NULL);
            accepted += showing.accepted || showing.clicks > 0;
            if (!looks && (showing.accepted || showing.clicks > 0)) {
                expect_pause(showing);
            }
        }
    }
    if (accepted == 0) {
        fail("check showed none of the %d solutions", SOLUTIONS);
    }
}

Test(step17, solution_is_shown,
     .description = "a winning board is shown painted, with its queens") {
    watch_solutions(2, true);
    restart();
    run_natively(10);
    watch_solutions(SOLUTIONS, true);
}

Test(step17, boasts_and_waits_once,
     .description = "each of the 92 solutions gets a boast and one click") {
    run_natively(10);
    watch_solutions(SOLUTIONS, false);
}

Test(step17, loser_shows_nothing,
     .description = "a losing board draws nothing and takes no click") {
    run_natively(5);
    open_board_window();
    for (int rank = 0; rank < PERMUTATIONS; rank += 199) {
        int columns[N];
        permutation_at(rank, columns);
        const Showing showing =
            is_peaceful(columns) ? (Showing){.accepted = true} : watch_check(columns, NULL);
        if (!showing.accepted && (showing.drew || showing.clicks > 0)) {
            hint("Draw and wait only once all eight queens are known to be safe.");
            fail("%s %s, although that board loses", showing.call,
                 showing.drew ? "drew in the window" : "waited for a click");
        }
    }
}

static void expect_all_solutions_tried(const Calls *calls) {
    for (int rank = 0; rank < PERMUTATIONS; rank++) {
        int columns[N];
        permutation_at(rank, columns);
        if (is_peaceful(columns) && calls->times[rank] != 1) {
            hint("After play, start the search with k = 0 and the columns 0 to n - 1 in u.");
            fail("the program tried the solution %s %d time(s), expected once",
                 show_ints(columns, N), calls->times[rank]);
        }
    }
}

Test(step17, main_plays_then_searches, .description = "main runs play, then the whole search") {
    run_natively(5);
    use_fixture("play_spy");
    const Calls *calls = spy_on_check();
    Turn turn = begin_main();
    for (int pause = 0; turn != FINISHED && pause < 4 * MAX_CLICKS; pause++) {
        turn = turn == WAITS_FOR_CLICK ? click_at(SIDE / 2 + ZOOM / 2, SIDE / 2 + ZOOM / 2)
                                       : type_text("\n");
    }
    if (!calls->played || calls->searched_before_playing) {
        fail("the program %s",
             calls->played ? "started the search before play" : "never called play");
    }
    expect_all_solutions_tried(calls);
}
