/* What each kind of answer earns. Several faults share a submission: each must keep to its step. */
#include "support/marking.h"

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
    assert_marks(attempt,
                 "step3=0 step4=0 step6=0.5 step7=0 step9=0 step10=0 step11=0.25 step15=0");
    assert_feedback(attempt, "step4", "the case at row 2, column 5");
    assert_feedback(attempt, "step4", "yours");
    assert_feedback(attempt, "step15", "the index 8");
}

Test(queens, an_index_that_leaves_its_row_is_caught) {
    g_autoptr(Attempt) attempt = attempt_new("queens");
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
    assert_marks(attempt, "step12=1.5 step17=0.75");

    g_autoptr(Attempt) other = attempt_new("queens");
    attempt_edit(other, "main.c", "showScore(count);\n    return count;",
                 "int unset;\n    showScore(unset);\n    return unset;");
    attempt_edit(other, "machine.c", "if (!isFree(&b, row", "if (row < n - 1 && !isFree(&b, row");
    attempt_mark(other, NULL);
    assert_marks(other, "step13=0 step16=0");
}

Test(queens, cases_that_touch_lose_only_the_gap) {
    g_autoptr(Attempt) attempt = attempt_new("queens");
    attempt_edit(attempt, "board.c", "z - 1, z - 1", "z, z");
    attempt_mark(attempt, "step4");
    assert_marks(attempt, "step4=0.8");
}

Test(queens, a_leak_in_a_shared_function_costs_once) {
    g_autoptr(Attempt) attempt = attempt_new("queens");
    attempt_inject(attempt, "main.c", "play", "*(char *)malloc(1) = 0;");
    attempt_inject(attempt, "machine.c", "check", "*(char *)malloc(1) = 0;");
    attempt_mark(attempt, NULL);
    assert_marks(attempt, "step12=1.5 step16=1.125");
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
