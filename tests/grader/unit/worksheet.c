#include "support/made_results.h"

#define ENGLISH "Identifier,\"Full name\",Grade,\"Maximum Grade\",\"Feedback comments\"\n"

static Worksheet *load(const Scratch *scratch, const char *name, const char *text, GError **error) {
    put_file(scratch->path, name, text);
    g_autofree char *path = join_path(scratch->path, name);
    return worksheet_load(path, scratch->path, error);
}

static json_t *numbered(json_t *result, const char *participant) {
    set_text(result, "participant", participant);
    return result;
}

typedef struct {
    char *sheet; /* With each comment replaced by HTML. */
    char *whole, *summary;
} Filled;

static void filled_clear(Filled *filled) {
    g_free(filled->sheet);
    g_free(filled->whole);
    g_free(filled->summary);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Filled, filled_clear)

/* Takes `results`. */
static Filled fill(const char *text, json_t *results, const char *written) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(GError) error = NULL;
    g_autoptr(Worksheet) worksheet = load(scratch, "from-moodle.csv", text, &error);
    cr_assert_not_null(worksheet, "%s", error->message);
    g_free(write_class(scratch, results, (ReportOptions){.worksheet = worksheet}));
    json_decref(results);
    GString *summary = g_string_new(NULL);
    cr_assert(worksheet_finish(worksheet, summary, NULL));
    g_autofree char *original = get_file(scratch->path, "from-moodle.csv");
    cr_assert_str_eq(original, text);
    char *whole = get_file(scratch->path, written);
    g_autoptr(GRegex) comment = g_regex_new("\"?<p>.*</ul>\"?", G_REGEX_RAW, 0, NULL);
    return (Filled){g_regex_replace_literal(comment, whole, -1, 0, "HTML", 0, NULL), whole,
                    g_string_free(summary, FALSE)};
}

Test(worksheet, only_the_grade_and_the_feedback_change) {
    g_auto(Filled) filled =
        fill("\xEF\xBB\xBFIdentifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Feedback "
             "comments\"\r\n"
             "\"Participant 7\",\"Same Name\",\"Late,\n\xC2\xA0\"\"2\"\" days\",,100.00,\r\n"
             "\"Participant 8\",\"Same Name\",=x,3.00,100.00,\"old\"\r\n"
             "\"Participant 9\",Absent,,5.00,100.00,kept\r\n"
             "\"Participant 10\",Corrupt,,,100.00,",
             json_pack("[oooo]", numbered(quiz_result("Same Name", 4, 6), "8"),
                       numbered(quiz_result("Same Name (2)", 1.25, 0), "7"),
                       numbered(quiz_error("Corrupt", "Unreadable."), "10"),
                       numbered(quiz_result("Absent", 4, 0), "11")),
             "quiz/worksheet.csv");
    cr_assert_str_eq(
        filled.sheet,
        "\xEF\xBB\xBFIdentifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Feedback "
        "comments\"\r\n"
        "\"Participant 7\",\"Same Name\",\"Late,\n\xC2\xA0\"\"2\"\" days\",12.5,100.00,HTML\r\n"
        "\"Participant 8\",\"Same Name\",=x,100,100.00,HTML\r\n"
        "\"Participant 9\",Absent,,5.00,100.00,kept\r\n"
        "\"Participant 10\",Corrupt,,,100.00,");
    assert_contains(filled.summary, "2 of 4 grades");
    assert_contains(filled.summary, "no submission (1):\n    Absent (participant 9)\n");
    assert_contains(filled.summary, "not on the worksheet (1):\n    Absent (participant 11)\n");
    assert_contains(filled.summary, "no mark (1):\n    Corrupt (participant 10)\n");
}

Test(worksheet, french_keeps_its_encoding_and_decimal_comma) {
    json_t *result = quiz_result("one_eleve", 1.25, 0);
    json_object_set_new(question_at(result, 0), "override",
                        json_pack("{ss}", "comment", "é <b>\nok"));
    g_auto(Filled) filled =
        fill("Identifiant;Nom complet;Note;Note maximale;Feedback par commentaires\n"
             "Participant7;\xC9l\xE8ve One;;20\n",
             json_pack("[o]", result), "quiz/worksheet.csv");
    assert_contains(filled.sheet, "\nParticipant7;\xC9l\xE8ve One;2,5;20;HTML\n");
    assert_contains(filled.whole, "<br>&#233; &lt;b&gt; ok");
}

Test(worksheet, a_decimal_comma_is_quoted_between_commas) {
    g_auto(Filled) filled = fill(
        "Identifiant,Note,\"Note maximale\"\nParticipant7,,\"20,00\"\n",
        json_pack("[o]", numbered(quiz_result("Participant", 1.25, 0), "7")), "quiz/worksheet.csv");
    assert_contains(filled.sheet, "\nParticipant7,\"2,5\",\"20,00\"\n");
}

Test(worksheet, an_ambiguous_name_is_not_guessed) {
    const char *sheet = ENGLISH "Participant 1,Same Name,,10,\nParticipant 2,Same Name,,10,\n"
                                "Participant 3,Student One,,10,\n";
    g_auto(Filled) filled =
        fill(sheet,
             json_pack("[ooo]", quiz_result("Same Name", 4, 0), quiz_result("student-one", 4, 0),
                       quiz_result("one_student", 0, 0)),
             "quiz/worksheet.csv");
    cr_assert_str_eq(filled.whole, sheet);
    assert_contains(filled.summary, "fits several people (3)");
}

Test(worksheet, two_exams_share_one_sheet) {
    json_t *other = numbered(quiz_result("B", 4, 6), "2");
    set_text(other, "exam", "other");
    set_number(other, "out_of", 20);
    g_auto(Filled) filled =
        fill(ENGLISH "Participant 1,A,,10,\nParticipant 2,B,,10,\n",
             json_pack("[oo]", numbered(quiz_result("A", 4, 0), "1"), other), "worksheet.csv");
    cr_assert_str_eq(filled.sheet,
                     ENGLISH "Participant 1,A,4,10,HTML\nParticipant 2,B,5,10,HTML\n");
}

static void assert_refused(const char *name, const char *text, const char *message) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(GError) error = NULL;
    g_autoptr(Worksheet) worksheet = load(scratch, name, text, &error);
    cr_assert_null(worksheet);
    assert_contains(error->message, message);
}

Test(worksheet, what_cannot_be_filled_is_refused) {
    assert_refused("a.csv", "student,total\n", "not a Moodle grading worksheet");
    assert_refused("a.csv", "Identifier,Grade,Scale\n", "grade type to points");
    assert_refused("a.csv", ENGLISH "Participant 1,A,,ten,\n", "a.csv:2: the maximum grade");
    assert_refused("a.csv", ENGLISH "Participant 1,\"A,,10,\n", "a.csv:2: a quote");
    assert_refused("quiz/worksheet.csv", ENGLISH, "give yours another name");
}
