#include "support/made_results.h"

#define ENGLISH "Identifier,\"Full name\",Grade,\"Maximum Grade\",\"Feedback comments\"\n"

static Worksheet *load(const Scratch *scratch, const char *name, const char *text,
                       const char *column, GError **error) {
    put_file(scratch->path, name, text);
    g_autofree char *path = join_path(scratch->path, name);
    g_autoptr(Worksheet) worksheet = worksheet_load(path, error);
    return worksheet != NULL && worksheet_choose_column(worksheet, column, error)
               ? g_steal_pointer(&worksheet)
               : NULL;
}

static ExamResult *numbered(ExamResult *result, const char *participant) {
    result->participant = g_strdup(participant);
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
static Filled fill_column(const char *text, const char *column, GPtrArray *results) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(GError) error = NULL;
    g_autoptr(Worksheet) worksheet = load(scratch, "from-moodle.csv", text, column, &error);
    cr_assert_not_null(worksheet, "%s", error->message);
    char *summary = write_class(scratch, results, (ReportOptions){.worksheet = worksheet});
    g_ptr_array_unref(results);
    g_autofree char *original = get_file(scratch->path, "from-moodle.csv");
    cr_assert_str_eq(original, text);
    g_autofree char *written = get_file(scratch->path, "quiz/worksheet.csv");
    const bool has_mark =
        strstr(summary, "Moodle,") != NULL || g_str_has_prefix(text, "\xEF\xBB\xBF");
    cr_assert_eq(g_str_has_prefix(written, "\xEF\xBB\xBF"), has_mark);
    char *whole = g_strdup(written + (has_mark ? 3 : 0));
    g_autoptr(GRegex) comment = g_regex_new("\"?<p>.*</ul>\"?", G_REGEX_RAW, 0, NULL);
    return (Filled){g_regex_replace_literal(comment, whole, -1, 0, "HTML", 0, NULL), whole,
                    summary};
}

static Filled fill(const char *text, GPtrArray *results) {
    return fill_column(text, NULL, results);
}

Test(worksheet, only_the_grade_and_the_feedback_change) {
    g_auto(Filled) filled =
        fill("\xEF\xBB\xBFIdentifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Feedback "
             "comments\"\r\n"
             "\"Participant 7\",\"Same Name\",\"Late,\n\xC2\xA0\"\"2\"\" days\",,100.00,\r\n"
             "\"Participant 8\",\"Same Name\",=x,3.00,100.00,\"old\"\r\n"
             "\"Participant 9\",Absent,,5.00,100.00,kept\r\n"
             "\"Participant 10\",Corrupt,,,100.00,",
             CLASS_OF(numbered(quiz_result("Same Name", 4, 6), "8"),
                      numbered(quiz_result("Same Name (2)", 1.25, 0), "7"),
                      numbered(quiz_error("Corrupt", "Unreadable."), "10"),
                      numbered(quiz_result("Absent", 4, 0), "11")));
    cr_assert_str_eq(
        filled.sheet,
        "Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Feedback comments\"\r\n"
        "\"Participant 7\",\"Same Name\",\"Late,\n\xC2\xA0\"\"2\"\" days\",12.5,100.00,HTML\r\n"
        "\"Participant 8\",\"Same Name\",=x,100,100.00,HTML\r\n"
        "\"Participant 9\",Absent,,5.00,100.00,kept\r\n"
        "\"Participant 10\",Corrupt,,,100.00,");
    assert_contains(filled.summary, "2 of 4 grades");
    assert_contains(filled.summary, "no submission (1):\n    Absent (participant 9)\n");
    assert_contains(filled.summary, "not on the worksheet (1):\n    Absent (participant 11)\n");
    assert_contains(filled.summary, "no mark (1):\n    Corrupt (participant 10)\n");
}

Test(worksheet, french_from_windows_comes_back_as_utf8_with_a_decimal_comma) {
    ExamResult *result = quiz_result("one_eleve", 1.25, 0);
    mark_at(result, 0)->override_comment = g_strdup("é <b>\nok");
    g_auto(Filled) filled =
        fill("Identifiant;Nom complet;Note;Note maximale;Feedback par commentaires\n"
             "Participant7;\xC9l\xE8ve One;;20\n",
             CLASS_OF(result));
    assert_contains(filled.sheet, "\nParticipant7;Élève One;2,5;20;HTML\n");
    assert_contains(filled.whole, "<br>é &lt;b&gt; ok");
}

Test(worksheet, a_decimal_comma_is_quoted_between_commas) {
    g_auto(Filled) filled = fill("Identifiant,Note,\"Note maximale\"\nParticipant7,,\"20,00\"\n",
                                 CLASS_OF(numbered(quiz_result("Participant", 1.25, 0), "7")));
    assert_contains(filled.sheet, "\nParticipant7,\"2,5\",\"20,00\"\n");
}

Test(worksheet, an_ambiguous_name_is_not_guessed) {
    const char *sheet = ENGLISH "Participant 1,Same Name,,10,\nParticipant 2,Same Name,,10,\n"
                                "Participant 3,Student One,,10,\n";
    g_auto(Filled) filled =
        fill(sheet, CLASS_OF(quiz_result("Same Name", 4, 0), quiz_result("student-one", 4, 0),
                             quiz_result("one_student", 0, 0)));
    cr_assert_str_eq(filled.whole, sheet);
    assert_contains(filled.summary, "fits several people (3)");
}

Test(worksheet, each_mark_is_scaled_from_its_own_exam) {
    ExamResult *other = numbered(quiz_result("B", 4, 6), "2");
    other->out_of = 20;
    g_auto(Filled) filled = fill(ENGLISH "Participant 1,A,,10,\nParticipant 2,B,,10,\n",
                                 CLASS_OF(numbered(quiz_result("A", 4, 0), "1"), other));
    cr_assert_str_eq(filled.sheet,
                     ENGLISH "Participant 1,A,4,10,HTML\nParticipant 2,B,5,10,HTML\n");
}

/* As Moodle's download names it. */
static ExamResult *entry(const char *name, const char *number, double points) {
    ExamResult *result = numbered(quiz_result(name, points, 0), number);
    result->platform_prefix = g_strdup_printf("%s_%s_assignsubmission_file/", name, number);
    return result;
}

#define GERMAN                                                                                     \
    "ID,\"Vollständiger Name\",Matrikelnummer,Status,Gruppe,Bewertung,Bestwertung,"               \
    "\"Bewertung kann geändert werden\",\"Zuletzt geändert (Abgabe)\",Texteingabe,"              \
    "\"Zuletzt geändert (Bewertung)\""
#define ROW(number, name, group, grade)                                                            \
    "Teilnehmer/in" number "," name ",10" number ",Abgegeben," group "," grade                     \
    ",\"20,00\",Ja,\"Montag, 3. Mai 2021, 10:00\",,-"

Test(worksheet, any_language_is_read_by_content_and_order) {
    g_auto(Filled) filled =
        fill(GERMAN ",\"Feedback als Kommentar\"\n" ROW("1", "Student One", "A", "") ",\n",
             CLASS_OF(entry("Student One", "1", 1.25)));
    assert_contains(filled.sheet, "\n" ROW("1", "Student One", "A", "\"2,5\"") ",HTML\n");
    g_auto(Filled) blind = fill("識別子;状態;評点;最大評点;最終更新日時 (評定);コメント\n"
                                "参加者1;提出済み;;10.00;-;\n参加者2;提出済み;;10.00;-;\n",
                                CLASS_OF(entry("参加者", "2", 1.5)));
    assert_contains(blind.sheet,
                    "\n参加者1;提出済み;;10.00;-;\n参加者2;提出済み;1.5;10.00;-;HTML\n");
}

Test(worksheet, a_teachers_own_columns_are_not_taken_for_moodles) {
    g_auto(Filled) filled =
        fill("ID;Naam;Lokaal;Jaar;Cijfer;Maximum;Gewijzigd (a);Gewijzigd (b);Reactie;Aanwezig\n"
             "Deelnemer 1;One;;2024;-;10,00;-;-;;-\n",
             CLASS_OF(entry("One", "1", 4)));
    assert_contains(filled.sheet, "\nDeelnemer 1;One;;2024;4;10,00;-;-;HTML;-\n");
}

Test(worksheet, without_a_feedback_column_only_the_grade_changes) {
    g_auto(Filled) filled = fill(GERMAN "\n" ROW("1", "Student One", "A", "") "\n",
                                 CLASS_OF(entry("Student One", "1", 4)));
    cr_assert_str_eq(filled.whole, GERMAN "\n" ROW("1", "Student One", "A", "8") "\n");
    assert_contains(filled.summary, "column \"Bewertung\". No column for comments");
}

#define TEAMS(one, two, three, four)                                                               \
    GERMAN "\n" ROW("1", "Student One", "R&D: team_1", one) "\n" ROW(                              \
        "2", "Student Two", "R&D: team_1",                                                         \
        two) "\n" ROW("3", "Student Three", "Student Three",                                       \
                      three) "\n" ROW("4", "Student Four", "Student Three", four) "\n"

Test(worksheet, a_groups_grade_goes_to_each_member_and_never_by_number) {
    g_auto(Filled) filled = fill(TEAMS("", "", "", ""),
                                 CLASS_OF(entry("Ramp;D team 1", "4", 1),
                                          entry("Student Three", "3", 2), entry("Gone", "2", 3)));
    cr_assert_str_eq(filled.whole, TEAMS("2", "2", "4", "4"));
    assert_contains(filled.summary, "a group's that the sheet lacks (1):\n    Gone");
}

Test(worksheet, a_group_column_may_go_with_an_ordinary_download) {
    g_auto(Filled) filled =
        fill(TEAMS("", "", "", ""), CLASS_OF(entry("Student One", "1", 1), entry("Renamed", "2", 3),
                                             entry("Student Three", "3", 2)));
    cr_assert_str_eq(filled.whole, TEAMS("2", "6", "4", ""));
    assert_contains(filled.summary, "has another name (1):\n    Renamed");
}

Test(worksheet, a_group_download_fills_nothing_without_a_group_column) {
    const char *sheet = ENGLISH "Participant 1,Student 1,,10,\nParticipant 2,Student 2,,10,\n";
    g_auto(Filled) filled =
        fill(sheet, CLASS_OF(entry("Group 1", "1", 4), entry("Group 2", "2", 4)));
    cr_assert_str_eq(filled.whole, sheet);
    assert_contains(filled.summary, "the sheet lacks (2)");
}

/* Participant 1 is in the group whose number is 2, and the other way round. */
static void assert_crossed_groups(const char *first, const char *second) {
    const char *form = "ID,Name,Nummer,Gruppe,Bewertung,Bestwertung\n"
                       "P1,Student Alpha 1,1,%2$s,%3$s,10\nP2,Student Beta 2,2,%1$s,%4$s,10\n";
    g_autofree char *sheet = g_strdup_printf(form, first, second, "", "");
    g_autofree char *expected = g_strdup_printf(form, first, second, "2", "1");
    g_auto(Filled) filled = fill(sheet, CLASS_OF(entry(first, "1", 1), entry(second, "2", 2)));
    cr_assert_str_eq(filled.whole, expected);
}

Test(worksheet, a_groups_name_may_be_part_of_a_students) {
    assert_crossed_groups("A", "B");
    assert_crossed_groups("1", "2");
    assert_crossed_groups("Team_1", "Team_2");
}

Test(worksheet, one_persons_number_with_anothers_name_is_not_filled_in) {
    g_auto(Filled) filled =
        fill(ENGLISH "Participant 1,One,,10,\nParticipant 2,Two,,10,\nParticipant 3,Three,,10,\n",
             CLASS_OF(entry("One", "1", 4), entry("Three", "2", 4)));
    assert_contains(filled.sheet, "One,4,10,HTML\nParticipant 2,Two,,10,\nParticipant 3,Three,,");
    assert_contains(filled.summary, "someone else's");
}

static void assert_refused(const char *name, const char *text, const char *message) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(GError) error = NULL;
    g_autoptr(Worksheet) worksheet = load(scratch, name, text, NULL, &error);
    cr_assert_null(worksheet);
    assert_contains(error->message, message);
}

Test(worksheet, what_cannot_be_filled_is_refused) {
    assert_refused("a.csv", "student,total\n", "not a Moodle grading worksheet");
    assert_refused("a.csv", "Identifier,Grade,Scale\n", "grade type to points");
    assert_refused("a.csv", ENGLISH "Participant 1,A,,ten,\n", "a.csv:2: the maximum grade");
    assert_refused("a.csv", ENGLISH "Participant 1,\"A,,10,\n", "a.csv:2: a quote");
    assert_refused("a.csv", "ID,Name,Bewertung,Skala\nTeilnehmer/in1,A,,gut\n",
                   "grade type to points");
    assert_refused("a.csv", "name,total,out_of\nAlpha,3,20\n", "holds identifiers");
}

Test(worksheet, a_column_that_only_looks_like_the_grade_is_not_filled_in) {
    /* A scale and a year; equal grades with no maximum; a maximum with no grade. */
    assert_refused("a.csv", "ID,Name,Raum,Jahr,Bewertung,Skala\nTeilnehmer/in1,A,,2024,,gut\n",
                   "--column:\n  Raum");
    assert_refused("a.csv",
                   "ID,Name,Gruppe,Bewertung,Bewertung kann geändert werden,Geändert (Abgabe)\n"
                   "Teilnehmer/in1,A,,\"20,00\",Ja,-\n",
                   "cannot tell the grade");
    assert_refused("a.csv", "ID,Name,Gruppe,Bestwertung\nTeilnehmer/in1,A,,\"20,00\"\n",
                   "cannot tell the grade");
    assert_refused("a.csv", "Identifier,Full name,Group,Year,Grade\nParticipant 1,A,,2024,\n",
                   "cannot tell the grade");

    g_auto(Filled) told = fill("ID,Name,Ort,Raum,Bewertung,Bestwertung\nP1,A,,12,,20\n",
                               CLASS_OF(entry("A", "1", 4)));
    assert_contains(told.sheet, "P1,A,,12,8,20\n");
    g_auto(Filled) named =
        fill_column("ID,Nimi,Hinne,Ülempiir\nP1,A,,20\n", "hinne", CLASS_OF(entry("A", "1", 4)));
    assert_contains(named.sheet, "P1,A,8,20\n");
}

#define GRADEBOOK(one, two, three)                                                                 \
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (71),Quiz (72),Exam 2 (73),Current "         \
    "Score\r\n"                                                                                    \
    ",,,,,Manual Posting,,,\r\n"                                                                   \
    "    Points Possible,,,,,10.00,50.00,0.00,(read only)\r\n"                                     \
    "\"One, Élève\",501,20240001,eone,A,3.00," one ",,30\r\n"                                      \
    "\"Two, Student\",502,20240002,stwo@school.example,A,," two ",,\r\n"                           \
    "\"Three, Student\",503,20240003,sthree,A,," three ",,\r\n"                                    \
    "\"Student, Test\",599,,9f8e,A,,,,\r\n"

Test(worksheet, a_gradebook_is_filled_in_the_named_column_alone) {
    g_auto(Filled) filled =
        fill_column(GRADEBOOK("", "7.00", "EX"), "72",
                    CLASS_OF(numbered(quiz_result("oneeleve", 4, 6), "501"),
                             numbered(quiz_result("twostudent", 1.25, 0), "502"),
                             numbered(quiz_result("threestudent", 4, 0), "503")));
    cr_assert_str_eq(filled.whole, GRADEBOOK("50", "6.25", "EX"));
    assert_contains(filled.summary, "Canvas, 2 of 4");
    assert_contains(filled.summary, "column \"Quiz (72)\", out of 50.");
    assert_contains(filled.summary, "is replaced (1):\n    Two, Student");
    assert_contains(filled.summary, "(EX) (1):\n    Three, Student");
    assert_lacks(filled.summary, "another name");
    assert_lacks(filled.summary, "no submission");
}

Test(worksheet, each_member_is_found_by_school_number_address_or_login) {
    ExamResult *pair = quiz_result("A + B", 4, 0);
    hand_in_add_member(pair->hand_in, "A", "20240001", NULL);
    hand_in_add_member(pair->hand_in, "B", NULL, "STwo@school.example");
    g_auto(Filled) filled = fill_column(GRADEBOOK("", "", ""), "quiz (72)",
                                        CLASS_OF(pair, quiz_result("sthree", 1, 0)));
    cr_assert_str_eq(filled.whole, GRADEBOOK("20", "20", "5"));
}

Test(worksheet, a_gradebook_keeps_its_separator_and_decimal_mark) {
    g_auto(Filled) filled = fill("LastName;FirstName;ID;Section;Exam (7);Final Score\n"
                                 "Points possibles;;;;20,00;(lecture seule)\nOne;Student;5;A;;\n",
                                 CLASS_OF(quiz_result("student_one", 1.25, 0)));
    assert_contains(filled.whole, "\nOne;Student;5;A;2,5;\n");
}

Test(worksheet, no_assignment_is_guessed) {
    static const char *const refusals[][2] = {
        {NULL, "--column:\n  Quiz (71)\n  Quiz (72)\n  Exam 2 (73)"},
        {"Quiz", "more than one assignment called Quiz"},
        {"Exam", "no assignment called Exam"},
        {"Current Score", "no assignment called"},
        {"exam 2", "no Points Possible above 0"},
    };
    g_autoptr(Scratch) scratch = new_scratch();
    for (gsize i = 0; i < G_N_ELEMENTS(refusals); i++) {
        g_autoptr(GError) error = NULL;
        cr_assert_null(load(scratch, "a.csv", GRADEBOOK("", "", ""), refusals[i][0], &error));
        assert_contains(error->message, refusals[i][1]);
    }
    assert_refused("a.csv", "Student,ID,Section\nA,1,B\n", "no column for an assignment");
    assert_refused("a.csv", "Student,ID,Section,Exam (1)\nA,1,B,\n", "no Points Possible");
}

Test(worksheet, a_grade_that_is_replaced_is_listed_and_so_is_a_zero) {
    g_auto(Filled) filled = fill(
        ENGLISH
        "Participant 1,One,7.00,10,\nParticipant 2,Two,10.00,10,\nParticipant 3,Three,-,10,\n",
        CLASS_OF(quiz_result("One", 4, 6), quiz_result("Two", 4, 6), quiz_result("Three", 0, 0)));
    assert_contains(filled.summary, "is replaced (1):\n    One (participant 1): 7.00 becomes 10\n");
    assert_contains(filled.summary, "several markers (1):\n    Three (participant 3)\n");
}

#define ONE_COLUMN(title) "Student,ID,Section," title "\nPoints Possible,,,10\n"

Test(worksheet, a_gradebook_spares_the_unassigned_and_knows_a_group_by_its_sender) {
    g_auto(Filled) filled =
        fill(ONE_COLUMN("Lab (7)") "\"One, A\",1,S,N/A\n\"Two, B\",2,S,\n\"Three, C\",3,S,\n",
             CLASS_OF(numbered(quiz_result("teama", 4, 6), "1"),
                      numbered(quiz_result("teamb", 4, 1), "2")));
    assert_contains(filled.sheet, "1,S,N/A\n\"Two, B\",2,S,5\n\"Three, C\",3,S,\n");
    assert_contains(filled.summary, "--class-list");
}

Test(worksheet, a_column_whose_marks_canvas_would_drop_is_refused) {
    static const char *const SHEETS[][2] = {
        {ONE_COLUMN("Lab Final Grade (7)") "\"One, A\",1,S,\n", "one of its own totals"},
        {ONE_COLUMN("Lab (7)") "\"One, A\",1,S,complete\n", "complete or incomplete"}};
    g_autoptr(Scratch) scratch = new_scratch();
    for (size_t i = 0; i < G_N_ELEMENTS(SHEETS); i++) {
        g_autoptr(GError) error = NULL;
        cr_assert_null(load(scratch, "book.csv", SHEETS[i][0], NULL, &error));
        assert_contains(error->message, SHEETS[i][1]);
    }
}
