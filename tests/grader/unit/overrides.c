#include "exam/overrides_sheet.h"
#include "support/made_results.h"

#define HEADER "student,question,points,comment\n"

static Overrides *load_bytes(const char *bytes, gssize size, GError **error) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autofree char *path = join_path(scratch->path, "overrides.csv");
    cr_assert(bytes == NULL || write_file(path, bytes, size, NULL));
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH_TEXT (name, TEXTS("Élève One", "twin", "Twin", "=sum", "00123", "Two, Student")) {
        g_ptr_array_add(names, (char *)name);
    }
    Exam *exam = quiz_new("/");
    Overrides *overrides = overrides_load(path, exam, names, error);
    quiz_free(exam);
    return overrides;
}

static void assert_sets(const char *text, const char *student, double points, const char *comment) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Overrides) overrides = load_bytes(text, -1, &error);
    cr_assert_not_null(overrides, "%s in:\n%s", error->message, text);
    const Override *override = overrides_find(overrides, student, "q1");
    cr_assert(override != NULL && override->points == points, "misread:\n%s", text);
    cr_assert_str_eq(override->comment, comment);
    cr_assert_null(overrides_find(overrides, student, "q2"));
}

static void assert_refused(const char *text, const char *message) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Overrides) overrides = load_bytes(text, -1, &error);
    cr_assert_null(overrides, "accepted:\n%s", text);
    assert_contains(error->message, message);
}

Test(overrides, a_missing_or_blank_file_sets_nothing) {
    const char *const texts[] = {NULL, "", "\xEF\xBB\xBF\r\n;;;\r\n", HEADER, "# none yet\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(Overrides) overrides = load_bytes(texts[i], -1, NULL);
        cr_assert(overrides != NULL && overrides_find(overrides, "twin", "q1") == NULL);
    }
    cr_assert_null(overrides_find(NULL, "twin", "q1"));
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
    g_autoptr(Overrides) overrides = load_bytes(wide, (gssize)size, NULL);
    cr_assert_eq(overrides_find(overrides, "twin", "q1")->points, 2.5);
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
    assert_refused(HEADER "twin,q1,,see me", ":2: the points must be a number from 0 to 4");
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
