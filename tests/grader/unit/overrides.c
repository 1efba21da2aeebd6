#include "exam/overrides_sheet.h"
#include "support/made_results.h"

#define HEADER "student,question,points,comment\n"

#define WIDE "student,question,points,adjust,comment\n"

static Change *load_noting(const char *bytes, gssize size, GPtrArray *notices, GError **error) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autofree char *path = join_path(scratch->path, "overrides.csv");
    cr_assert(bytes == NULL || write_file(path, bytes, size, NULL));
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH_TEXT (name, TEXTS("Élève One", "twin", "Twin", "=sum", "00123", "Two, Student")) {
        g_ptr_array_add(names, (char *)name);
    }
    Exam *exam = quiz_new("/");
    Change *rows = overrides_load(path, exam, names, notices, error);
    quiz_free(exam);
    return rows;
}

static Change *load_bytes(const char *bytes, gssize size, GError **error) {
    g_autoptr(GPtrArray) notices = messages_new();
    return load_noting(bytes, size, notices, error);
}

static Decision *only_row(const char *text) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Change) rows = load_bytes(text, -1, &error);
    cr_assert_not_null(rows, "%s in:\n%s", error->message, text);
    cr_assert_eq(rows->decisions->len, 1, "%s", text);
    return g_ptr_array_steal_index(rows->decisions, 0);
}

static void assert_sets(const char *text, const char *student, double points, const char *comment) {
    g_autoptr(Decision) row = only_row(text);
    const Decision expected = {DECIDE_POINTS, ON_QUESTION, (char *)student, (char *)"q1",
                               .amount = points};
    cr_assert(same_matter(row, &expected) && decisions_agree(row, &expected), "misread:\n%s", text);
    cr_assert_str_eq(row->text != NULL ? row->text : "", comment);
}

static void assert_decides(const char *text, const char *words) {
    g_autoptr(Decision) row = only_row(text);
    g_autofree char *found = decision_words(row);
    cr_expect_str_eq(found, words);
}

static void assert_refused(const char *text, const char *message) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Change) overrides = load_bytes(text, -1, &error);
    cr_assert_null(overrides, "accepted:\n%s", text);
    assert_contains(error->message, message);
}

Test(overrides, a_missing_or_blank_file_sets_nothing) {
    const char *const texts[] = {NULL, "", "\xEF\xBB\xBF\r\n;;;\r\n", HEADER, "# none yet\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(Change) overrides = load_bytes(texts[i], -1, NULL);
        cr_assert(overrides != NULL && overrides->decisions->len == 0);
    }
}

Test(overrides, every_way_to_save_the_sheet_reads_alike) {
    const char *const *sheets = TEXTS(
        HEADER "Élève One,q1,1.5,well argued",
        HEADER "\"Élève One\",\"q1\",\"1,5\",\"well argued\"\n",
        "\xEF\xBB\xBFStudent;Question;Points;Comment\r\nÉlève One;Q1;1,5;well argued\r\n;;;\r\n",
        "sep=;\nstudent;question;points;comment;;\n\xC9l\xE8ve One;q1;1,50;well argued;;\n",
        "Regrades, January\n\nCOMMENT\tPoints\tStudent\tQuestion\rwell argued\t1.5\télève "
        "one\tq1\r",
        "Étudiant;Question;Note;Commentaire\nE\xCC\x81le\xCC\x80ve\xC2\xA0One;q1;1,5;well argued\n",
        "student, question, points, comment\n# checked\n Élève One , q1 , 1.5 , \"well argued\"\n",
        "Élève One,q1,1.5,well argued\n",
        HEADER "Élève One,q1,1.5,well argued\n" HEADER "Élève One,q1,1.5,well argued\n");
    FOR_EACH_TEXT (sheet, sheets) {
        assert_sets(sheet, "Élève One", 1.5, "well argued");
    }
}

Test(overrides, utf16_is_read) {
    gsize size = 0;
    g_autofree char *wide = g_convert("student\tquestion\tpoints\r\ntwin\tq1\t2,5\r\n", -1,
                                      "UTF-16", "UTF-8", NULL, &size, NULL);
    g_autoptr(Change) overrides = load_bytes(wide, (gssize)size, NULL);
    cr_assert_eq(((const Decision *)overrides->decisions->pdata[0])->amount, 2.5);
}

Test(overrides, names_are_taken_as_a_spreadsheet_shows_them) {
    assert_sets(HEADER "'=sum,q1,4,", "=sum", 4, "");
    assert_sets(HEADER "123,q1,0", "00123", 0, "");
    assert_sets(HEADER "Twin,q1,1", "Twin", 1, "");
    assert_sets(HEADER "\"Two, Student\",q1,1", "Two, Student", 1, "");
}

Test(overrides, comments_keep_their_commas_quotes_and_lines) {
    assert_sets(HEADER "twin,q1,1,right, but late", "twin", 1, "right, but late");
    assert_sets(HEADER "twin,q1,1,\"a \"\"b\"\"\r\nc\"", "twin", 1, "a \"b\"\nc");
    assert_sets(HEADER "twin,q1,1,\"sum\" is right", "twin", 1, "\"sum\" is right");
    assert_sets(HEADER "twin,q1,1,2 rows are right", "twin", 1, "2 rows are right");
}

Test(overrides, a_mistake_names_its_line) {
    assert_refused(HEADER "twin,q1,1,\"a\nb\"\n\nnobody,q1,1",
                   "overrides.csv:5: no student \"nobody\"");
    assert_refused(HEADER "TWIN,q1,1", ":2: \"TWIN\" could be \"twin\" or \"Twin\"");
    assert_refused(HEADER "twin,q9,1", ":2: quiz has no question \"q9\"; it has q1, q2, q3");
    assert_refused(HEADER "twin,q1,4.5", ":2: 4.5 points is out of range");
    assert_refused(HEADER "twin,q1,-1", ":2: -1 points is out of range");
    assert_refused(HEADER "twin,q1,,", ":2: the points must be a number from 0 to 4");
    assert_refused(HEADER "twin,q1,1\ntwin,Q1,2",
                   ":3: q1 of \"twin\" is set differently on line 2");
    assert_refused(HEADER "\x1b[2J,q1,1", "\"\\x1b[2J\"");
    assert_refused("who,what,how much\n", ":1: expected the header");
}

Test(overrides, no_row_is_silently_lost_or_misread) {
    assert_refused(HEADER "twin,q1,1,5", ":2: 1,5 may be one number or two cells");
    assert_refused(HEADER "twin,q1,1,5,good", ":2: 1,5 may be");
    assert_refused(HEADER "twin,q1,1,\"good\nTwin,q1,2,\"fine\"\n", ":2: a quote");
    assert_refused("twin,q9,1\ntwin,q1,1\n", ":1: expected the header");
}

Test(overrides, a_row_can_hold_any_policy) {
    assert_decides(WIDE "twin,q1,,+0.25,", "adjusted q1 by +0.25");
    assert_decides("Student;Question;Adjust\ntwin;Q1;'\u22120,5", "adjusted q1 by -0.5");
    assert_decides(WIDE "twin,Total,,-1,copied", "adjusted the total by -1");
    assert_decides(WIDE "twin, q1, , 1, ", "adjusted q1 by +1");
    assert_decides(HEADER "twin,penalty,0", "set the style penalty to 0");
    assert_decides(HEADER "twin,Late Penalty,1", "set the late penalty to 1");
    assert_decides(WIDE "*,q2,,1,", "adjusted q2 for everyone by +1");
    assert_decides(HEADER "Everyone,q2,Cancel", "cancelled q2 for everyone");
    assert_decides(HEADER "twin,q1,,see me", "commented on q1");
    assert_decides("student,question,comment\ntwin,total,see me", "commented on the submission");
    assert_decides(HEADER "twin,extension,2,ill", "gave an extension of 2 days");
    assert_decides(HEADER "twin,extension,2026-01-20", "gave an extension until 2026-01-20");
    assert_decides("*,deadline,15/01/2026 18:00", "set the deadline to 15/01/2026 18:00");
    assert_decides(HEADER "*,late_per_day,1.5", "set the cost of a day late to 1.5");
}

Test(overrides, a_policy_that_is_unclear_is_refused) {
    assert_refused(WIDE "twin,q1,1,5,", ":2: the row has both points (1) and adjust (5)");
    assert_refused(WIDE "twin,q1,,-0,5", ":2: -0,5 may be one number or two cells");
    assert_refused(WIDE "twin,q1,,5,", ":2: 5 points is out of range: q1 is adjusted by");
    assert_refused(WIDE "twin,q1,1,,\ntwin,q1,,1,", ":3: q1 of \"twin\" is set differently");
    assert_refused(HEADER "twin,q1,cancel",
                   ":2: only a question can be cancelled, and for everyone");
    assert_refused(HEADER "*,deadline,03/04/2026", ":2: \"03/04/2026\" is not a date that can be");
    assert_refused(HEADER "twin,deadline,2026-04-03", ":2: this decision takes no student");
    assert_refused("student,question,points,plus,comment\ntwin,q1,,1,good", ":2: 1 is in neither");
    assert_refused(HEADER "twin,extension,-1", ":2: -1 is out of range");
    assert_refused("student,question,score,comment\ntwin,q1,2,good", ":1: expected the header");
}

Test(overrides, a_sign_under_points_keeps_its_meaning_with_a_warning) {
    assert_sets(HEADER "twin,q1,+0.25", "twin", 0.25, "");
    g_autoptr(GPtrArray) notices = messages_new();
    change_free(load_noting(HEADER "twin,q1,1\ntwin,q2,+0.25", -1, notices, NULL));
    cr_assert_eq(notices->len, 1);
    assert_contains(((const Message *)notices->pdata[0])->text,
                    ":3: +0.25 under points sets the mark to 0.25");
}
