/* What a trace table earns, in points of 3.5. */
#include "ie2016/sheet_trace.h"

#include "support/support.h"

#include <math.h>

#define START "init|0|0|0|0|\n0|-1|0|0|0|fin:0\n1|-1|1|-1|0|v=1 fin:-1\n"
#define ROW_2 "2|-1|12|-12|0|v=12 fin:-12\n"
#define ROW_3 "3|1|0|-12|-12|fin:-12\n"
#define ROW_4 "4|1|4|-8|-12|v=4 fin:-8\n"
#define DISPLAYS(a, b, c, d, e)                                                                    \
    "init|0|0|0|0|\n0|-1|0|0|0|" a "\n1|-1|1|-1|0|" b "\n2|-1|12|-12|0|" c "\n3|1|0|-12|-12|" d    \
    "\n4|1|4|-8|-12|" e

static TraceMark mark_of(const char *table, bool may_reveal) {
    g_autoptr(AnswerSheet) sheet = answer_sheet_parse(table);
    return mark_trace(sheet, "@12%4", may_reveal);
}

static void expect_points(const char *table, double points) {
    g_auto(TraceMark) mark = mark_of(table, true);
    cr_expect(fabs(3.5 * mark.share - points) < 0.006, "%s\ngot %g", table, 3.5 * mark.share);
    cr_expect_eq(*mark.faults == '\0', points == 3.5, "%s\n%s", table, mark.faults);
    cr_expect_null(mark.doubt, "%s", table);
}

Test(trace_marks, a_right_table_earns_everything_whatever_its_messages) {
    expect_points(START ROW_2 ROW_3 ROW_4, 3.5);
    expect_points(START "2|-1|12 (10*1+2)|-12|0 unchanged|v=12 fin:-12 as a digit\n" ROW_3 ROW_4,
                  3.5);
}

Test(trace_marks, a_wrong_value_costs_once) {
    expect_points(START "2|-1|2|-2|0|v=2 fin:-2\n3|1|0|-2|-2|fin:-2\n4|1|4|2|-2|v=4 fin:2", 3.11);
    expect_points(START ROW_2 ROW_3 "4|1|4|-16|-12|v=4 fin:-16", 3.11);
    expect_points(START ROW_2 "3|1|0|0|-12|fin:0\n" ROW_4, 3.11);
    expect_points(START ROW_2 ROW_3 "4|1|4|-8|-12|v=5 fin:-8", 3.36);
}

Test(trace_marks, a_habit_costs_a_fifth_at_most) {
    expect_points(DISPLAYS("", "v=1", "v=12", "", "v=4"), 2.8);
    expect_points(DISPLAYS("fin:0", "fin:-1", "fin:-12", "fin:-12", "fin:-8"), 3.08);
    expect_points(DISPLAYS("0", "1 -1", "12 -12", "-12", "4 -8"), 3.06);
    expect_points(DISPLAYS("fin:0", "fin:-1 v=1", "fin:-12 v=12", "fin:-12", "fin:-8 v=4"), 3.08);
    expect_points("init|0|0|0|0|\n0|-1|0|0|0|fin:0\n1|-1|1|0|0|v=1 fin:0\n2|-1|12|0|0|v=12 fin:0\n"
                  "3|1|0|0|0|fin:0\n4|1|4|0|0|v=4 fin:0",
                  2.8);
}

Test(trace_marks, what_is_not_traced_earns_nothing) {
    expect_points("", 0);
    expect_points(START, 1.75);
    expect_points("init 7 7 7 7\n0 7 7 7 7\n1 7 7 7 7\n2 7 7 7 7\n3 7 7 7 7\n4 7 7 7 7", 0);
    expect_points("init 0 0 0 0\n0 0 0 0 0\n1 0 0 0 0\n2 0 0 0 0\n3 0 0 0 0\n4 0 0 0 0", 0.583);
}

Test(trace_marks, a_cell_that_cannot_be_read_goes_to_a_person) {
    g_auto(TraceMark) mark = mark_of(START ROW_2 ROW_3 "4||4|-8||v=4 fin:-8", true);
    assert_contains(mark.doubt, "line 6");
    cr_assert(fabs(3.5 * mark.share - 3.22) < 0.006, "%g", 3.5 * mark.share);
}

Test(trace_marks, students_are_told_the_row_and_not_its_values) {
    g_auto(TraceMark) mark = mark_of(START ROW_2 ROW_3 "4|1|4|-16|-12|v=4 fin:-16", false);
    cr_assert_str_eq(
        mark.faults,
        "the row for i = 4 (line 6) is not right: the first wrong cell is in the column x");
}
