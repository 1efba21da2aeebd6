/* What each kind of answer earns. Several faults share a submission: each must keep to its step. */
#include "support/marking.h"

#include "base/list.h"

/* Marks one step of the reference with one edit. */
static void assert_edit_earns(const char *file, const char *old, const char *replacement,
                              const char *step, const char *losses) {
    g_autoptr(Attempt) attempt = attempt_new("queens");
    attempt_edit(attempt, file, old, replacement);
    attempt_mark(attempt, step);
    assert_marks(attempt, losses);
}

Test(queens, wrong_definitions_cost_their_own_steps) {
    g_autoptr(Attempt) attempt = attempt_new("queens");
    attempt_edit(attempt, "constants.h", "n = 8", "n = 10");
    attempt_edit(attempt, "board.h", "Color cases[n][n]", "Color cases[n * n]");
    attempt_edit(attempt, "machine.h", "int v[n]", "int todo");
    attempt_mark(attempt, NULL);
    assert_marks(attempt, "step1=0 step2=0 step14=0");
    assert_feedback(attempt, "step1", "n must be 8");
}

Test(queens, wrong_steps_cost_nothing_to_those_that_use_them) {
    g_autoptr(Attempt) attempt = attempt_new("queens");
    attempt->checks_memory = true;
    attempt_edit(attempt, "board.c", "(row + col) % 2", "col % 2");
    attempt_edit(attempt, "board.c", "border + col * z, border + row * z",
                 "border + row * z, border + col * z");
    attempt_edit(attempt, "board.c", "x < border || ", "x < border - z || ");
    attempt_edit(attempt, "board.c", "*x = border + col * z", "*x = col * z");
    attempt_edit(attempt, "board.c", "int count = 0;", "int count;");
    attempt_edit(attempt, "board.c", "0xEE9BC8,", "");
    attempt_edit(attempt, "board.c", "col >= 0 && col < n", "col >= 0 && col <= n");
    attempt_edit(attempt, "machine.c", "rest.v[i] = u.v[n - k - 1]", "rest.v[i] = u.v[n - k]");
    attempt_mark(attempt, NULL);
    assert_marks(
        attempt,
        "step3=0.5 step4=0.545 step6=0.767 step7=0.25 step9=0 step10=0.25 step11=0.82 step15=1.16");
    assert_feedback(attempt, "step4", "the case at row 2, column 5");
    assert_feedback(attempt, "step4", "yours");
    assert_feedback(attempt, "step15", "the index 8");
}

Test(queens, an_index_that_leaves_its_row_is_caught) {
    g_autoptr(Attempt) attempt = attempt_new("queens");
    attempt->checks_memory = true;
    attempt_rewrite(attempt, "board.c", "nFree",
                    "int k = 0; for (int i = 0; i < n * n; i++) { k += b->cases[0][i] == WHITE || "
                    "b->cases[0][i] == BLACK; } return k;");
    attempt_mark(attempt, "step9");
    assert_marks(attempt, "step9=0");
    g_autofree char *place =
        g_strdup_printf("board.c:%d", line_of(attempt, "board.c", "cases[0][i]"));
    assert_feedback(attempt, "step9", place);
}

Test(queens, a_pointer_that_leaves_a_local_array_is_caught) {
    g_autoptr(Attempt) attempt = attempt_new("queens");
    attempt->checks_memory = true;
    attempt_edit(attempt, "main.c", "int i = 0; i < count", "int i = -1; i < count");
    attempt_mark(attempt, "step12");
    assert_feedback(attempt, "step12", "goes outside a local array");
    assert_feedback(attempt, "step12", "centerCase(queens[i].row");
}

Test(queens, steps_that_share_a_function_pay_for_their_own_faults) {
    g_autoptr(Attempt) attempt = attempt_new("queens");
    attempt_edit(attempt, "main.c", "drawQueens(queens, count);",
                 "drawQueens(queens + count - 1, 1);");
    attempt_edit(attempt, "machine.c", "    click();", "");
    attempt_mark(attempt, NULL);
    assert_marks(attempt, "step12=1.738 step17=0.85");

    g_autoptr(Attempt) other = attempt_new("queens");
    other->checks_memory = true;
    attempt_edit(other, "main.c", "showScore(count);\n    return count;",
                 "int unset;\n    showScore(unset);\n    return unset;");
    attempt_edit(other, "machine.c", "if (!isFree(&b, row", "if (row < n - 1 && !isFree(&b, row");
    attempt_mark(other, NULL);
    assert_marks(other, "step13=0 step16=0.825");
}

Test(queens, cases_that_touch_lose_only_the_gap) {
    g_autoptr(Attempt) attempt = attempt_new("queens");
    attempt_edit(attempt, "board.c", "z - 1, z - 1", "z, z");
    attempt_mark(attempt, "step4");
    assert_marks(attempt, "step4=0.79");
}

Test(queens, a_leak_in_a_shared_function_costs_once) {
    g_autoptr(Attempt) attempt = attempt_new("queens");
    attempt->checks_memory = true;
    attempt_inject(attempt, "main.c", "play", "*(char *)malloc(1) = 0;");
    attempt_inject(attempt, "machine.c", "check", "*(char *)malloc(1) = 0;");
    attempt_mark(attempt, NULL);
    assert_marks(attempt, "step12=1.7 step16=1.275");
}

Test(queens, any_way_of_drawing_the_right_picture_passes) {
    g_autoptr(Attempt) attempt = attempt_new("queens");
    attempt_rewrite(attempt, "board.c", "drawCase",
                    "for (int y = 1; y < z; y++) { fillRect(border + col * z + 1, border + row * z "
                    "+ y, z - 1, 1, b->cases[row][col]); }");
    attempt_edit(attempt, "board.h", "Color cases[n][n];", "int moves;\n    Color cases[n][n];");
    attempt_edit(attempt, "machine.h", "int v[n];", "int size;\n    int v[n];");
    attempt_edit(attempt, "main.c", "z / 3", "2");
    attempt_edit(attempt, "main.c", "    drawString(side - border - z, topLine",
                 "    fillRect(200, 380, 440, 80, WHITE);\n    drawString(360, 425");
    attempt_edit(attempt, "main.c", "return count;", "click();\n    click();\n    return count;");
    attempt_edit(attempt, "machine.c", "z / 3", "z / 2");
    attempt_inject(attempt, "machine.c", "check",
                   "for (int i = 0; i < n; i++) { printf(\"%d \", t.v[i]); }");
    attempt_mark(attempt, NULL);
    assert_marks(attempt, "");
}

Test(queens, conventions_cost_a_tenth) {
    g_autoptr(Attempt) attempt = attempt_new("queens");
    attempt_edit(attempt, "main.c", "    Queen queens[n];", "    click();\n    Queen queens[n];");
    attempt_edit(attempt, "main.c", "\"Score: %d\"", "\"%d reines\"");
    attempt_mark(attempt, NULL);
    assert_marks(attempt, "step12=1.8 step13=0.45");
}

Test(queens, axes_swapped_throughout_cost_once) {
    g_autoptr(Attempt) attempt = attempt_new("queens");
    attempt_edit(attempt, "board.c", "*row = (y - border) / z;\n    *col = (x - border) / z;",
                 "*row = (x - border) / z;\n    *col = (y - border) / z;");
    attempt_mark(attempt, "step6");
    assert_marks(attempt, "step6=0.65");
    attempt_edit(attempt, "board.c", "border + col * z, border + row * z",
                 "border + row * z, border + col * z");
    attempt_mark(attempt, "step6");
    assert_marks(attempt, "");
}

Test(queens, half_of_the_directions_earn_their_part) {
    assert_edit_earns("board.c", "dx != 0 || dy != 0", "dx * dy != 0", "step11", "step11=1.37");
}

Test(queens, what_cannot_be_seen_does_not_count) {
    g_autoptr(Attempt) attempt = attempt_new("queens");
    attempt_edit(attempt, "main.c", "z / 3", "0");
    attempt_edit(attempt, "main.c", "    puts(text);\n    drawString(side - border - z,",
                 "    drawString(side,");
    attempt_mark(attempt, NULL);
    assert_marks(attempt, "step12=1.65 step13=0.25");
}

Test(queens, a_disk_may_be_drawn_where_the_click_fell) {
    g_autoptr(Attempt) attempt = attempt_new("queens");
    attempt_edit(attempt, "main.c", "    int col;\n", "    int col;\n    int x;\n    int y;\n");
    attempt_edit(attempt, "main.c", "return queen;", "queen.x = x; queen.y = y; return queen;");
    attempt_edit(attempt, "main.c", "(x, y, z / 3,", "(queens[i].x, queens[i].y, 10,");
    attempt_mark(attempt, "step12");
    assert_marks(attempt, "");
}

Test(queens, check_may_look_at_the_diagonals_alone) {
    g_autoptr(Attempt) attempt = attempt_new("queens");
    attempt_rewrite(attempt, "machine.c", "check",
                    "for (int i = 0; i < n; i++) { for (int j = 0; j < i; j++) { if (abs(t.v[i] - "
                    "t.v[j]) == i - j) { return false; } } } return true;");
    attempt_mark(attempt, "step16");
    assert_marks(attempt, "");
    attempt_edit(attempt, "machine.c", "abs(", "(");
    attempt_mark(attempt, "step16");
    assert_marks(attempt, "step16=0.825");
}

Test(queens, the_score_counts_this_games_queens_and_not_its_clicks) {
    assert_edit_earns("main.c", "showScore(count);\n    return count;",
                      "static int total; total += count; showScore(total); return total;", "step13",
                      "step13=0.25");
    g_autoptr(Attempt) attempt = attempt_new("queens");
    attempt_edit(attempt, "main.c", "int play(void);", "int play(void); static int clicks;");
    attempt_edit(attempt, "main.c", "getMouse(&x, &y);", "getMouse(&x, &y); clicks++;");
    attempt_edit(attempt, "main.c", "int count = 0;", "int count = clicks = 0;");
    attempt_edit(attempt, "main.c", "return count;", "return clicks;");
    attempt_mark(attempt, "step13");
    assert_marks(attempt, "step13=0.375");
}

Test(queens, a_counter_for_both_score_and_queens_costs_one_step) {
    assert_edit_earns("main.c", "int count = 0;", "static int count = 0;", "step12", "step12=1.9");
    assert_edit_earns("main.c", "int count = 0;", "static int count = 0;", "step13", "");
    assert_edit_earns("main.c", "int count = 0;", "int count = 32767;", "step13", "");
}

Test(queens, a_broken_game_or_verdict_spares_the_next_step) {
    g_autoptr(Attempt) attempt = attempt_new("queens");
    attempt_edit(attempt, "main.c", "nFree(&b) > 0", "nFree(&b) >= 0");
    attempt_edit(attempt, "machine.c", "!isFree(&b, row, t.v[row])", "!isFree(&b, t.v[row], row)");
    attempt_mark(attempt, NULL);
    assert_marks(attempt, "step12=1.4 step16=0.45");
    cr_assert_eq(attempt->marked->status, STATUS_REVIEW);
}

Test(queens, a_broken_game_or_verdict_excuses_no_missing_work) {
    g_autoptr(Attempt) attempt = attempt_new("queens");
    attempt_edit(attempt, "main.c", "nFree(&b) > 0", "nFree(&b) >= 0");
    attempt_edit(attempt, "main.c", "showScore(count);\n    return count;", "return 0;");
    attempt_edit(attempt, "machine.c", "!isFree(&b, row, t.v[row])", "!isFree(&b, t.v[row], row)");
    attempt_edit(attempt, "machine.c", "    showSolution(&b, t);\n", "");
    attempt_mark(attempt, NULL);
    assert_marks(attempt, "step12=1.4 step13=0 step16=0.45 step17=0.25");
}

Test(queens, a_crash_in_the_showing_spares_the_verdict) {
    assert_edit_earns("machine.c", "    click();", "    *(volatile int *)0 = 0;", "step16", "");
}

Test(queens, a_constant_score_earns_nothing) {
    g_autoptr(Attempt) attempt = attempt_new("queens");
    attempt_rewrite(attempt, "main.c", "play", "puts(\"Score: 0\"); return 0;");
    attempt_mark(attempt, "step13");
    assert_marks(attempt, "step13=0");
}
