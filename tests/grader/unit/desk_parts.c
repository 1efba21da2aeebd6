/* The desk's piles of answers, and its anonymiser over names. */
#include "desk/anonymise.h"
#include "desk/pile.h"
#include "support/made_results.h"

static ExamResult *mended(bool is_slip, const char *before, const char *after) {
    ExamResult *result = quiz_result("Student", 3, 6);
    LIST_ADD(mark_at(result, 0)->mends, Mend, is_slip, g_strdup("sum.c"), 1, g_strdup(before),
             g_strdup(after), .cost = 1);
    return result;
}

static ExamResult *failing(const char *test, const char *message, bool passes_another) {
    ExamResult *result = quiz_result("Student", 1, 6);
    Mark *mark = mark_at(result, 0);
    g_ptr_array_set_size(mark->outcomes, 0);
    add_outcome(mark, test, test, OUTCOME_FAILED)->message = MESSAGE(MSG_QUOTED, message);
    add_outcome(mark, "other", "other", passes_another ? OUTCOME_PASSED : OUTCOME_FAILED);
    return result;
}

/* Takes over both. */
static bool are_alike(ExamResult *a, ExamResult *b) {
    g_autoptr(GPtrArray) both = CLASS_OF(a, b);
    g_autoptr(Pile) first = pile_for(mark_at(both->pdata[0], 0));
    g_autoptr(Pile) second = pile_for(mark_at(both->pdata[1], 0));
    return g_str_equal(first->key, second->key);
}

Test(pile, answers_that_share_a_mend_are_alike_however_they_are_written) {
    cr_assert(are_alike(mended(true, "for (i = 0; i <= n; i++)", "for (i = 0; i < n; i++)"),
                        mended(true, "while(k<=size){", "while(k<size){")));
    cr_assert(are_alike(mended(false, "int a = 1", "int a = 1;"), mended(false, "f(x)", "f(x);")));
    cr_assert_not(are_alike(mended(true, "i <= n", "i < n"), mended(true, "i < n", "i <= n")));
    cr_assert_not(are_alike(mended(true, "t[i]", "t[j]"), mended(true, "t[n]", "t[size]")));
}

Test(pile, answers_that_fail_the_same_tests_are_alike_unless_that_says_nothing) {
    cr_assert(are_alike(failing("zero", "got 1", true), failing("zero", "got 2", true)));
    cr_assert_not(are_alike(failing("zero", "got 1", true), failing("large", "got 1", true)));
    cr_assert(are_alike(failing("zero", "got 1", false), failing("zero", "got 1", false)));
    cr_assert_not(are_alike(failing("zero", "got 1", false), failing("zero", "got 2", false)));
}

Test(pile, a_label_is_true_of_every_answer_in_its_pile) {
    g_autoptr(ExamResult) result =
        mended(false, "System . out.println( \"Oops\");", "puts(\"No\");");
    g_autoptr(Pile) pile = pile_for(mark_at(result, 0));
    cr_assert_str_eq(pile->label,
                     "Typo: System.out.println(\"…\" → puts(\"…\" · Fails “the last value counts”");
}

static void expect_masked(const char *student, const char *code, const char *expected) {
    g_autoptr(ExamResult) classmate = quiz_result("Other Classmate", 0, 0);
    g_autoptr(ExamResult) result = quiz_result(student, 0, 0);
    g_ptr_array_set_size(result->sources, 0);
    add_source(result, "sum.c", code);
    Anonymiser *anonymiser = anonymiser_new();
    anonymiser_learn(anonymiser, classmate);
    anonymiser_learn(anonymiser, result);
    anonymise_result(anonymiser, result);
    anonymiser_free(anonymiser);
    g_autoptr(GString) shown = g_string_new(((SourceFile *)result->sources->pdata[0])->text);
    g_string_replace(shown, MASKED, "#", 0);
    cr_assert_str_eq(shown->str, expected);
}

Test(anonymiser, a_name_is_hidden_however_it_is_spelled) {
    expect_masked("Élève Premier", "/* ELEVE premier; Premier, Eleve; eleve */", "/* #; #; # */");
    expect_masked("Élève Premier", "int eleve_premier, ElevePremier;", "int #, #;");
    expect_masked("Élève Premier", "puts(\"by premier\"); // epremier2", "puts(\"by #\"); // #");
    expect_masked("Élève Premier", "#include \"premier.h\"", "#include \"#.h\"");
    expect_masked("premiereleve", "// Eleve Premier", "// #");
    expect_masked("Один Студент", "// ОДИН", "// #");
}

Test(anonymiser, so_are_classmates_signatures_and_addresses) {
    expect_masked("s01", "// With classmate other.\n// The other way.",
                  "// With #.\n// The # way.");
    expect_masked("s01", "// Thanks, Classmate!", "// Thanks, #!");
    expect_masked("s01", "/* Author: Anyone\n * Nom : X */\n// a.b@example.invalid",
                  "/* Author: #\n * Nom : #*/\n// #");
}

Test(anonymiser, code_that_only_shares_a_word_with_a_name_stays) {
    const char *code = "long n, max = MAX(a, b); puts(\"Name: \"); /* In order. */";
    expect_masked("Max Long", code, code);
}

Test(anonymiser, a_reason_names_nobody_and_keeps_its_own_words) {
    g_autoptr(ExamResult) classmate = quiz_result("May Otherperson", 0, 0);
    g_autoptr(ExamResult) result = quiz_result("Some Surname", 0, 0);
    g_autoptr(Message) listed = MESSAGE(MSG_MAY_BE_LISTED, "Some Surname", "May Otherperson");
    g_autoptr(Message) file = MESSAGE(MSG_NOTHING_TO_MARK, "tp_surname.pdf, otherpersonFinal.doc");
    result_add_item(result, listed, ITEM_OF_INTAKE, NULL);
    result_add_item(result, file, ITEM_OF_INTAKE, NULL);
    Anonymiser *anonymiser = anonymiser_new();
    anonymiser_learn(anonymiser, classmate);
    anonymiser_learn(anonymiser, result);
    anonymise_result(anonymiser, result);
    anonymiser_free(anonymiser);
    g_autoptr(Message) masked = MESSAGE(MSG_MAY_BE_LISTED, MASKED, MASKED);
    cr_assert_str_eq(((ReviewItem *)result->items->pdata[0])->reason->text, masked->text);
    assert_contains(((ReviewItem *)result->items->pdata[1])->reason->text,
                    "tp_" MASKED ".pdf, " MASKED ".doc");
}
