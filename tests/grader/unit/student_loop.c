/* The parts of the student's commands that need no process. */
#include "exam/catalog.h"
#include "report/terminal.h"
#include "student/erasing.h"
#include "student/questions.h"
#include "support/support.h"

/* The ids that are chosen, or the error. */
static char *choose(const GPtrArray *exams, const char *typed) {
    const Exam *owner = NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) chosen = choose_questions(exams, typed, &owner, &error);
    g_autoptr(GPtrArray) ids = LIST_OF(g_free);
    for (guint i = 0; chosen != NULL && i < chosen->len; i++) {
        names_add(ids, ((const Question *)chosen->pdata[i])->id);
    }
    return chosen != NULL ? names_joined(ids, " ") : g_strdup(error->message);
}

Test(questions, are_chosen_by_any_of_their_names) {
    g_autoptr(GPtrArray) exams = load_exams(".", NULL, NULL);
    const char *const cases[][2] = {
        {"ex1", "ex1.q1 ex1.q2"},
        {"EX1.", "ex1.q1 ex1.q2"},
        {"ex3", "ex3.q1 ex3.q2 ex3.q3 ex3.q4 ex3.q5 ex3.q6 ex3.q7 ex3.q8 ex3.q9 ex3.q10"},
        {"ex3.q1", "ex3.q1"},
        {"step1", "step1"},
        {"Q4", "ex3.q4"},
        {"play", "step12 step13"},
        {"nim_version_2.c", "ex3.q6 ex3.q7 ex3.q8"},
        {"over, ex2,q4", "ex2 ex3.q4"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *ids = choose(exams, cases[i][0]);
        cr_expect_str_eq(ids, cases[i][1], "%s gives %s", cases[i][0], ids);
    }
}

Test(questions, a_mistyped_one_suggests_the_nearest) {
    g_autoptr(GPtrArray) exams = load_exams(".", NULL, NULL);
    const char *const cases[][2] = {
        {"ex3q4", "Did you mean ex3.q4?"},  {"ex3.q44", "Did you mean ex3.q4?"},
        {"setp12", "Did you mean step12?"}, {"summim", "Did you mean ex3.q7?"},
        {"xe3", "Did you mean ex3?"},       {"q1", "Did you mean ex1.q1 or ex3.q1?"},
        {"zzzzzz", "\".\nThe questions"},   {",", "no question"},
        {"ex2,step1", "add EXAM=ie2016"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *message = choose(exams, cases[i][0]);
        assert_contains(message, cases[i][1]);
    }
}

Test(terminal, a_long_text_loses_its_middle) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 1; i <= 50; i++) {
        g_string_append_printf(text, "line %d%s\n", i, i % 7 == 0 ? " of words" : "");
    }
    g_string_append_printf(text, "%0*d\nend\n", 2 * SCREEN_COLUMNS, 0);
    cr_assert_eq(count_rows(text->str), 53);
    for (int rows = 0; rows <= 54; rows++) {
        g_autofree char *fitted = fit_text(text->str, rows);
        cr_assert(count_rows(fitted) <= rows && count_rows(fitted) >= MIN(rows, 53) - 1);
        cr_assert(rows < 3 || (g_str_has_prefix(fitted, "line 1\n") && strstr(fitted, "\nend\n")));
        cr_assert_eq(strstr(fitted, "more lines") != NULL, rows > 0 && rows < 53);
    }
}

static char *erase_f(const char *text) {
    g_autoptr(GPtrArray) names = LIST_OF(g_free);
    g_autoptr(GPtrArray) others = LIST_OF(g_free);
    names_add(names, "f");
    names_add(others, "g");
    return erase_answers(text, "int f(void) { return 0; }\nint g(void) { return 0; }\n", names,
                         others, NULL);
}

#define STUB "int f(void) { return 0; }\n"
#define OTHER "/* Mine. */\nint g(void) {\n    return f() + 1;\n}\n"

Test(erasing, takes_one_answer_and_leaves_the_rest) {
    const char *const cases[][2] = {
        {"int f(void);\nint f(void) {\n    return 7;\n}\n" OTHER, "int f(void);\n" STUB OTHER},
        {"static int h;\nlong f(int a) { return a; }\n" OTHER, "static int h;\n" STUB OTHER},
        {"int f(void) { return 1; }\n" OTHER "int f(void) { return 2; }", STUB OTHER},
        {"int f(void) {\n    if (1) {\n        return 7;\n}\n" OTHER, STUB OTHER},
        {"int f(void) {\n    if (1) {\n        h();\n    }}\n    return 7;\n}\n" OTHER, STUB OTHER},
        {"int f(void) {\n    return 7\n" OTHER, STUB OTHER},
        {OTHER, OTHER "\n" STUB},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *erased = erase_f(cases[i][0]);
        cr_expect_str_eq(erased, cases[i][1], "case %zu gives:\n%s", i, erased);
    }
    cr_expect_null(erase_f("int f = 1, g = 2;\n"));
    cr_expect_null(erase_f("int f(void) {\n    int g(void) { return 1; }\n    return 7;\n}\n"));
}

/* However far the student had got with f, g stays whole, or else nothing is done. */
Test(erasing, never_takes_a_neighbour_of_unfinished_code) {
    const char *whole =
        "int f(void) {\n    for (int i = 0; i < 3; i++) {\n        if (t[i] == '}') {\n"
        "            puts(\"a { b\");\n        }\n    }\n    return 1;\n}";
    int erased_count = 0;
    for (int length = 0; length <= (int)strlen(whole); length++) {
        g_autofree char *text = g_strdup_printf("%.*s\n\n" OTHER, length, whole);
        g_autofree char *erased = erase_f(text);
        cr_expect(erased == NULL || strstr(erased, strchr(OTHER, '\n')), "%s\nbecomes\n%s", text,
                  erased);
        erased_count += erased != NULL;
    }
    cr_expect_gt(erased_count, (int)strlen(whole) / 2);
}

Test(erasing, parts_an_answer_sheet_at_its_headings) {
    g_autoptr(GPtrArray) first = g_ptr_array_new();
    g_autoptr(GPtrArray) second = g_ptr_array_new();
    g_ptr_array_add(first, &(Question){.id = (char *)"a.q1", .file = (char *)"a.txt"});
    g_ptr_array_add(second, &(Question){.id = (char *)"a.q10", .file = (char *)"a.txt"});
    const char *blank = "Name: ?\n# Question 1: x\n?\n# Question 10\n?\n";
    const char *text = "Name: me\n# question 1\nyes\n\nA.Q10)\nno";
    g_autofree char *without_first = erase_written(text, blank, first, second, NULL);
    g_autofree char *without_second = erase_written(text, blank, second, first, NULL);
    cr_expect_str_eq(without_first, "Name: me\n# Question 1: x\n?\nA.Q10)\nno");
    cr_expect_str_eq(without_second, "Name: me\n# question 1\nyes\n\n# Question 10\n?\n");
    cr_expect_null(erase_written("# Question 1\nyes\nno\n", blank, first, second, NULL));
}
