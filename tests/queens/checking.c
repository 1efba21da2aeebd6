#include "checking.h"

enum { MAX_PAUSES = 5, MAX_RIGGED_CALLS = 2000 };

static bool has_words(void) {
    return g_regex_match_simple("\\S", new_text(), 0, 0);
}

void watch_check(Showing *showing, const int *columns, Onlooker *look, const void *data) {
    *showing = (Showing){.drawn_before = drawing_count()};
    Turn turn = begin_bool("check", tab_arg(columns));
    showing->call = show_call(last_call());
    for (bool has_looked = false;;) {
        showing->wrote |= has_words();
        showing->has_returned = turn == FINISHED;
        showing->accepted = turn == FINISHED && last_call().outcome.integer;
        const bool is_over = turn == FINISHED || showing->clicks + showing->keys == MAX_PAUSES;
        const bool is_shown = turn != FINISHED || is_taken_for_a_winner(showing);
        if (look != NULL && !has_looked && is_shown && (has_drawn(showing) || is_over)) {
            has_looked = true;
            look(columns, data);
        }
        if (is_over) {
            return;
        }
        showing->clicks += turn == WAITS_FOR_CLICK;
        showing->keys += turn == WAITS_FOR_INPUT;
        turn = turn == WAITS_FOR_CLICK ? click_at(SIDE / 2 + ZOOM / 2, SIDE / 2 + ZOOM / 2)
                                       : type_text("\n");
    }
}

bool has_drawn(const Showing *showing) {
    return drawing_count() > showing->drawn_before;
}

bool is_taken_for_a_winner(const Showing *showing) {
    return showing->accepted || showing->clicks + showing->keys > 0;
}

const int *solution(int number) {
    static int solutions[SOLUTIONS][N];
    static int count;
    static int rank;
    while (count <= number) {
        permutation_at(rank++, solutions[count]);
        count += is_peaceful(solutions[count]);
    }
    return solutions[number];
}

/* The fixture says whether the call is to forbid, then the row and the column. */
static void hear_rig(const int *call, int size, GArray *reply, void *data) {
    Rig *rig = data;
    rig->ran_away = ++rig->calls > MAX_RIGGED_CALLS;
    if (size != 3 || rig->ran_away) {
        fail("check never leaves its loop over the queens");
    }
    if (call[1] >= 0 && call[1] < N && call[2] >= 0 && call[2] < N) {
        rig->asks_too_late |=
            !call[0] && rig->placed[call[1] * N + call[2]] && !rig->asked[call[1] * N + call[2]];
        (call[0] ? rig->placed : rig->asked)[call[1] * N + call[2]] = true;
    }
    g_array_append_val(reply, (int){rig->answer});
}

void use_rig(Rig *rig) {
    run_natively(1);
    overlook_all_but_unset_output();
    use_fixture("rigged_board");
    listen_to_fixtures(hear_rig, rig);
}
