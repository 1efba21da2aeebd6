/* Step 17. Whether check gives the right answer is step 16's concern. So the showing is judged on
 * whatever board check takes for a winner, and on a rigged one if it takes none. */
#include "checking.h"
#include "search.h"

enum { LOSER_STRIDE = 199, MAX_PAUSES = 20 };

/* How to make check show a board. */
typedef struct {
    int columns[N];
    bool is_rigged;
    Rig rig;
    Showing showing; /* What that gave. */
    bool drew;
    const int *palette;
    bool is_lenient; /* The verdict is wrong, and may have spoilt the paint or the memory. */
} Way;

/* ---- Finding a way ---- */

static void set_up(Way *way) {
    if (way->is_rigged) {
        way->rig.calls = 0;
        use_rig(&way->rig);
    }
    open_board_window();
}

/* The solutions come first, then some of the other boards. */
static void look_for_winner(void *data) {
    Way *way = data;
    const int boards = way->is_rigged ? 1 : SOLUTIONS + PERMUTATIONS / LOSER_STRIDE;
    run_natively(1);
    set_up(way);
    for (int i = 0; i < boards && !is_taken_for_a_winner(&way->showing); i++) {
        if (i < SOLUTIONS) {
            memcpy(way->columns, solution(i), sizeof way->columns);
        } else {
            permutation_at((i - SOLUTIONS) * LOSER_STRIDE, way->columns);
        }
        watch_check(&way->showing, way->columns, NULL, NULL);
    }
}

static bool leads_to_showing(Way *way) {
    try_part(look_for_winner, way);
    way->drew = has_drawn(&way->showing);
    return is_taken_for_a_winner(&way->showing) || (way->drew && !way->showing.has_returned);
}

/* check is written for step 16 first. Until its file draws or waits, this step is not begun. */
static void note_if_not_begun(void) {
    static const char shows[] = "\\b(draw\\w*|fill[RC]\\w*|click|getMouse|centerCase)\\s*\\(";
    if (!g_regex_match_simple(shows, answer_text(), G_REGEX_RAW, 0)) {
        note_unanswered();
    }
}

/* NULL if the code that shows a board cannot be reached, through no fault of its own. */
static Way *find_way(void) {
    Way *way = g_new0(Way, 1);
    if (leads_to_showing(way)) {
        if (!way->drew && !way->showing.wrote && way->showing.clicks + way->showing.keys == 0) {
            note_if_not_begun();
        }
        return way;
    }
    bool runs_away = false;
    for (int answer = true; answer >= false; answer--) {
        *way = (Way){.is_rigged = true, .rig.answer = answer, .is_lenient = true};
        if (leads_to_showing(way)) {
            return way;
        }
        runs_away |= way->rig.ran_away;
        if (way->rig.calls == 0) {
            break;
        }
    }
    if (runs_away) {
        ask_for_review("step17: check never gets past its loop, which step16 pays for; check that "
                       "it would show a winning board");
        return NULL;
    }
    run_natively(1);
    open_board_window();
    watch_check(&way->showing, solution(0), NULL, NULL); /* A crash here is the better message. */
    note_if_not_begun();
    fail("check showed none of the %d solutions", SOLUTIONS);
}

/* Runs a test's part with all its demands. Only if that goes wrong is the verdict examined. */
static void judge_showing(void (*part)(void *way)) {
    Way *way = find_way();
    if (way == NULL) {
        return;
    }
    if (!way->showing.has_returned) {
        run_natively(1);
    } else if (!way->is_lenient) {
        if (try_part(part, way) == NULL) {
            return;
        }
        way->is_lenient = !verdict_is_sound();
    }
    part(way);
}

/* Goes through the first `limit` solutions in one process, as the search would. */
static void watch_boards(Way *way, int limit, Onlooker *look, void (*expect)(const Showing *)) {
    if (way->is_lenient) {
        run_natively(1);
        overlook_all_but_unset_output();
    }
    set_up(way);
    way->palette = look != NULL ? read_palette() : NULL;
    for (int i = 0; i < (way->is_lenient ? 1 : limit); i++) {
        Showing showing;
        watch_check(&showing, i == 0 ? way->columns : solution(i), look, way);
        if (expect != NULL && is_taken_for_a_winner(&showing)) {
            expect(&showing);
        }
    }
}

/* ---- The picture ---- */

/* The queens may be placed in any order, and a case takes the colour of the first to threaten it.
 */
static Model painted_board(const int *columns, const Way *way) {
    const int *palette = way->palette;
    const Model seen = read_window();
    Model model = fresh_model(true);
    for (int row = 0; row < N; row++) {
        add_queen(&model, row * N + columns[row], palette);
    }
    for (int place = 0; place < CASES; place++) {
        bool is_possible = way->is_lenient && seen.colours[place] != GREY;
        for (int row = 0; row < N; row++) {
            is_possible |= threatens(row * N + columns[row], place) &&
                           seen.colours[place] == palette[columns[row]];
        }
        model.colours[place] = is_possible ? seen.colours[place] : model.colours[place];
    }
    return model;
}

/* The paint and the queens are half each. */
static void look_at_board(const int *columns, const void *way) {
    const Model expected = painted_board(columns, way);
    if (window_shows(&expected, LOOK_AT_BOTH)) {
        return;
    }
    const bool has_one_half =
        window_shows(&expected, LOOK_AT_COLOURS) || window_shows(&expected, LOOK_AT_QUEENS);
    expect_window(&expected, LOOK_AT_BOTH,
                  g_strconcat("when ", show_call(last_call()),
                              " first waits for a click, or else returns", NULL),
                  has_one_half ? 0.5 : 0);
}

static void watch_pictures(void *data) {
    Way *way = data;
    watch_boards(way, 2, look_at_board, NULL);
    restart();
    run_natively(1);
    watch_boards(way, 2 * N, look_at_board, NULL);
}

Test(step17, solution_is_shown,
     .description = "a winning board is shown painted, with its queens") {
    judge_showing(watch_pictures);
}

/* ---- The boast and the click ---- */

static void expect_pause(const Showing *showing) {
    const bool has_one_click = showing->clicks == 1 && showing->keys == 0;
    const bool pauses = showing->clicks + showing->keys > 0 && showing->has_returned;
    const double share = (showing->wrote ? 0.4 : 0) + (has_one_click ? 0.6 : pauses ? 0.3 : 0);
    if (!showing->has_returned) {
        fail_partly(share, "%s keeps waiting, expected it to return after one click",
                    showing->call);
    }
    if (!has_one_click) {
        fail_partly(share, "%s waited for %d click(s)%s on a winning board, expected one click",
                    showing->call, showing->clicks,
                    showing->keys > 0 ? " and for the keyboard" : "");
    }
    if (!showing->wrote) {
        fail_partly(share,
                    "%s wrote no boast for a winning board, on the console or inside the window",
                    showing->call);
    }
}

static void watch_pauses(void *way) {
    run_natively(2);
    watch_boards(way, SOLUTIONS, NULL, expect_pause);
}

Test(step17, boasts_and_waits_once,
     .description = "each of the 92 solutions gets a boast and one click") {
    judge_showing(watch_pauses);
}

/* ---- Losing boards ---- */

static void look_for_noisy_loser(void *complaint) {
    run_natively(1);
    open_board_window();
    for (int rank = 0; rank < PERMUTATIONS; rank += LOSER_STRIDE) {
        int columns[N];
        permutation_at(rank, columns);
        Showing showing;
        watch_check(&showing, columns, NULL, NULL);
        if (!is_peaceful(columns) && !showing.accepted &&
            (has_drawn(&showing) || showing.clicks > 0)) {
            *(const char **)complaint =
                g_strdup_printf("%s %s, although that board loses", showing.call,
                                has_drawn(&showing) ? "drew in the window" : "waited for a click");
            return;
        }
    }
}

Test(step17, loser_shows_nothing,
     .description = "only a winning board is drawn, and a losing one takes no click") {
    const Way *way = find_way();
    if (way != NULL && !way->drew) {
        fail("check draws nothing, even for a winning board");
    }
    const char *complaint = NULL;
    try_part(look_for_noisy_loser, &complaint);
    if (complaint != NULL) {
        hint("Draw and wait only once all eight queens are known to be safe.");
        fail("%s", complaint);
    }
}

/* ---- main ---- */

static void expect_all_solutions_tried(const Calls *calls, double share) {
    expect_only_permutations(calls, share);
    for (int number = 0; number < SOLUTIONS; number++) {
        const int times = calls->times[rank_of(solution(number))];
        if (times != 1) {
            fail_partly(share, "the program tried the solution %s %d time(s), expected once",
                        show_ints(solution(number), N), times);
        }
    }
}

/* Calling play is no more than trying step 12, so it earns nothing without a search. */
Test(step17, main_plays_then_searches, .description = "main runs play, then the whole search") {
    run_natively(2);
    use_fixture("play_spy");
    const Calls *calls = spy_on_check();
    Turn turn = begin_main();
    for (int pause = 0; turn != FINISHED && pause < MAX_PAUSES; pause++) {
        turn = turn == WAITS_FOR_CLICK ? click_at(SIDE / 2 + ZOOM / 2, SIDE / 2 + ZOOM / 2)
                                       : type_text("\n");
    }
    if (calls->total == 0) {
        note_if_not_begun();
    }
    expect_all_solutions_tried(calls, calls->total > 0 ? 0.4 : 0);
    if (!calls->played || calls->searched_before_playing) {
        fail_partly(0.6, "the program %s",
                    calls->played ? "started the search before play" : "never called play");
    }
}
