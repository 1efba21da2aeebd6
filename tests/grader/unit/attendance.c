#include "exam/catalog.h"
#include "intake/intake.h"
#include "intake/pairing.h"
#include "intake/submitters.h"
#include "platforms/worksheet.h"
#include "support/archives.h"
#include "support/support.h"

static Scratch *scratch;
static GPtrArray *exams;
static GPtrArray *class;
static GPtrArray *notices;

static void set_up(void) {
    scratch = new_scratch();
    exams = load_exams(".", "queens", NULL);
    notices = messages_new();
}

static void tear_down(void) {
    g_clear_pointer(&class, g_ptr_array_unref);
    g_ptr_array_unref(exams);
    g_ptr_array_unref(notices);
    scratch_free(scratch);
}

TestSuite(attendance, .init = set_up, .fini = tear_down);

static bool read_download(const char *name, GError **error) {
    g_autofree char *path = join_path(scratch->path, name);
    g_clear_pointer(&class, g_ptr_array_unref);
    g_ptr_array_set_size(notices, 0);
    class = intake_class(path, LAYOUT_BY_RULE, exams, notices, error);
    return class != NULL && name_submitters(class, path, notices, error);
}

/* Each name is a folder with a board.c, unless it is a file itself. */
#define DOWNLOAD(...) download(TEXTS(__VA_ARGS__))
static void download(const char *const *names) {
    g_autofree char *folder = join_path(scratch->path, "class");
    remove_tree(folder);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(name, g_str_has_suffix(name, ".c") ? "" : "board.c");
        put_file(folder, path, "int work;");
    }
    cr_assert(read_download("class", NULL));
}

/* Twice, since a second roll call must change nothing. */
static void attend(const char *sheet, const char *list) {
    put_file(scratch->path, "sheet.csv", sheet != NULL ? sheet : "");
    put_file(scratch->path, "list.csv", list != NULL ? list : "");
    g_autofree char *sheet_path = join_path(scratch->path, "sheet.csv");
    g_autofree char *list_path = list != NULL ? join_path(scratch->path, "list.csv") : NULL;
    g_autoptr(Worksheet) worksheet = worksheet_load(sheet_path, NULL);
    g_autoptr(GError) error = NULL;
    for (int i = 0; i < 2; i++) {
        cr_assert(take_attendance(class, worksheet, list_path, notices, &error), "%s",
                  error->message);
    }
}

/* A row reads "student=member+member", with ! after an absentee's name and ? for a review. */
static void assert_rows(const char *expected) {
    g_autoptr(GString) found = g_string_new(NULL);
    FOR_EACH (const Submission, row, class) {
        g_string_append_printf(found, "%s%s%s%s", row_index > 0 ? "; " : "", row->student,
                               row->hand_in->is_absent ? "!" : "",
                               row->reviews->len > 0 ? "?" : "");
        FOR_EACH (const Member, member, row->hand_in->members) {
            if (!row->hand_in->is_absent) {
                g_string_append_printf(found, "%c%s", member_index > 0 ? '+' : '=', member->name);
            }
        }
    }
    cr_assert_str_eq(found->str, expected, "found: %s", found->str);
}

static void assert_times(guint index, const char *time, Timing timing, int seconds_late) {
    const HandIn *hand_in = ((const Submission *)class->pdata[index])->hand_in;
    cr_assert(g_strcmp0(hand_in->time, time) == 0, "row %u has the time %s", index, hand_in->time);
    cr_assert_eq(hand_in->timing, timing, "row %u", index);
    cr_assert_eq(hand_in->seconds_late, seconds_late, "row %u", index);
}

Test(attendance, times_are_read_as_each_platform_writes_them) {
    static const char *const times[][2] = {
        {"Monday, 3 May 2021, 12:05 AM", "2021-05-03T00:05:00"},
        {"Monday, May 3, 2021, 12:05\u202FPM", "2021-05-03T12:05:00"},
        {"3 May 2021, 11:59 pm", "2021-05-03T23:59:00"},
        {"mardi  3 août 2021, 23:59", "2021-08-03T23:59:00"},
        {"jeudi 1er juillet 2021 à 9h05", "2021-07-01T09:05:00"},
        {"2021-05-03-10-11-12", "2021-05-03T10:11:12"},
        {"2021-05-03 10:11:12.500000000 -07:00", "2021-05-03T10:11:12-07:00"},
        {"2021-05-03 10:11:12.000000000 Z", "2021-05-03T10:11:12Z"},
        {"03/05/2021 10:00", NULL},
        {"2021-02-30 10:00", NULL},
        {"-", NULL},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(times); i++) {
        g_autofree char *time = read_platform_time(times[i][0]);
        cr_expect(g_strcmp0(time, times[i][1]) == 0, "%s gave %s", times[i][0], time);
    }
}

Test(attendance, a_download_tells_lateness_by_its_names) {
    DOWNLOAD("one_LATE_11_901_board.c", "two_12_902_late_board.c", "LATE_anon_x1_903_board.c");
    assert_times(0, NULL, TIMING_LATE, 0);
    assert_times(1, NULL, TIMING_LATE, 0);
    assert_times(2, NULL, TIMING_ON_TIME, 0);
    DOWNLOAD("Exam_one_attempt_2024-01-02-03-04-05_board.c",
             "Exam_one_attempt_2024-01-03-00-00-00_board.c",
             "Exam_two_attempt_2024-01-01-23-59-59_board.c");
    assert_times(0, "2024-01-03T00:00:00", TIMING_UNTOLD, 0);
    assert_times(1, "2024-01-01T23:59:59", TIMING_UNTOLD, 0);
}

#define MOODLE(name) name "_assignsubmission_file"

Test(attendance, a_worksheet_tells_times_and_extensions) {
    DOWNLOAD(MOODLE("A_1"), MOODLE("B_2"), MOODLE("C_3"));
    attend("Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)\n"
           "Participant 1,A,Submitted for grading - 2 days 3 hours late - Graded,,20,\"Monday, 3 "
           "May 2021, 1:00 PM\"\n"
           "Participant 2,B,\"Submitted for grading - Extension granted until: Friday, 7 May 2021, "
           "11:59 PM\",,20,-\n"
           "Participant 3,C,No submission - Assignment is overdue by: 3 days,,20,-\n"
           "Participant 4,D,No submission,,20,-\n",
           NULL);
    assert_rows("A; B; C");
    assert_times(0, "2021-05-03T13:00:00", TIMING_LATE, 51 * 3600);
    assert_times(1, NULL, TIMING_ON_TIME, 0);
    assert_times(2, NULL, TIMING_UNTOLD, 0);
    cr_assert_str_eq(((Submission *)class->pdata[1])->hand_in->extension, "2021-05-07T23:59:00");
    attend(
        "Identifiant;Nom complet;Statut;Note;Note maximale;Dernière modification (travail remis)\n"
        "Participant1;A;\"Remis pour évaluation - En retard de 5 min 3 s - Prolongation accordée "
        "jusqu'au&nbsp;: "
        "lundi 3 mai 2021, 12:55\";;20;lundi 3 mai 2021, 13:00\n"
        "Participant3;C;Pas de travail remis - Le devoir est en retard de 1 jour;;20;-\n",
        NULL);
    assert_times(0, "2021-05-03T13:00:00", TIMING_LATE, 303);
    assert_times(2, NULL, TIMING_UNTOLD, 0);
    cr_assert_str_eq(((Submission *)class->pdata[0])->hand_in->extension, "2021-05-03T12:55:00");
}

Test(attendance, a_worksheet_names_the_members_and_serves_as_a_class_list) {
    const char *sheet =
        "Identifier,Full name,Group,Grade,Maximum Grade\nParticipant 1,One,Red,,20\n"
        "Participant 2,Two,Red,,20\nParticipant 3,Three,Blue,,20\nParticipant 4,Four,Green,,20\n";
    DOWNLOAD(MOODLE("Red_3"), MOODLE("Blue_1"));
    attend(sheet, NULL);
    assert_rows("Blue=Three; Red=One+Two");
    attend(NULL, sheet);
    assert_rows("Blue=Three; Four!; Red=One+Two");
    attend(sheet, "One\nTwo\nThree\nFive\n");
    assert_rows("Blue=Three; Five!; Red=One+Two");
    DOWNLOAD("onestudent_11_901_board.c", "renamed_12_902_board.c");
    attend(NULL, "Student,ID,Section,A (1),B (2)\n Points Possible,,,1,2\n\"One, Student\",11,A,,\n"
                 "\"Two, Student\",12,A,,\n\"Three, Student\",13,A,,\n\"Student, Test\",14,A,,\n");
    assert_rows("Three, Student!; onestudent=One, Student; renamed=Two, Student");
}

Test(attendance, a_class_list_is_read_as_teachers_keep_it) {
    static const char *const lists[] = {
        "Élève One\nStudent Two\n",
        "Class list 2026\n\n1. Élève One <eo@school.example>\n2. Student  Two\n",
        "Name\nÉlève, One\n\"Student Two\"\n",
        ("L2 Informatique;;\n;;\nN° étudiant;NOM;Prénom\n20240001;One;Élève\n;;\n"
         "20240002;Two;Student\n20240002;Two;Student\n"),
        "Email Address\tFirst Name\tSurname\neo@school.example\tÉlève\tOne\n\tStudent\tTwo\n",
        "Nom, Prénom;Salle\nÉlève One;1\nNom, Prénom;Salle\nStudent Two;2\n",
        "Name,ID\nÉlève One,1\nStudent Two,2\n---,\nTotal,2\n",
        "Student,Name\n20240001,Élève One\n20240002,Student Two\n",
        "20240001;Élève;One\n20240002;Student;Two\n",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_autoptr(GPtrArray) people = read_class_list("list", lists[i], notices, NULL);
        cr_assert(people != NULL && people->len == 2, "%s", lists[i]);
        cr_expect_str_eq(((Person *)people->pdata[0])->name, "Élève One", "%s", lists[i]);
        cr_expect_str_eq(((Person *)people->pdata[1])->name, "Student Two", "%s", lists[i]);
        if (strstr(lists[i], "20240001;") != NULL) {
            cr_expect_str_eq(((Person *)people->pdata[0])->number, "20240001", "%s", lists[i]);
        }
    }
    g_autoptr(GError) error = NULL;
    cr_assert_null(read_class_list("list", "Name,Email\n\n", notices, &error));
    assert_contains(error->message, "names no student");
}

Test(attendance, the_sure_are_matched_and_the_rest_asked_about) {
    DOWNLOAD("alpha_eleve", "sbeta", "20240003_exam", "Studnet Delta", "Same Name", "zzz");
    attend(NULL,
           "Name,Email,ID\nÉlève Alpha,,\nStudent Beta,sbeta@school.example,\nGamma,,20240003.0\n"
           "Student Delta,,\nSame Name,,1\nSame Name,,2\nOmicron,,\n");
    assert_rows(
        "20240003_exam=Gamma; Omicron!; Same Name?; Same Name (1)!?; Same Name (2)!?; "
        "Student Delta!?; Studnet Delta?; alpha_eleve=Élève Alpha; sbeta=Student Beta; zzz?");
}

Test(attendance, an_identical_name_always_matches) {
    DOWNLOAD("Student One_12", "Student Two 2024", "student_3", "tp-1001", "Student Five 2024");
    attend(NULL, "Student One_12\nStudent Two 2024\nstudent_3\ntp-1001\nStudent Five 2024\n");
    assert_rows("Student Five 2024=Student Five; Student One_12=Student One_12; Student Two "
                "2024=Student Two; student_3=student_3; tp-1001=tp-1001");
    attend(NULL, "Name,ID\nStudent One_12,3\nStudent Two "
                 "2024,12\nstudent_3,1001\ntp-1001,2024\nStudent Five 2024,5\n");
    assert_rows("Student Five 2024=Student Five 2024; Student One_12=Student One_12; Student Two "
                "2024=Student Two 2024; student_3=student_3; tp-1001=tp-1001");
}

Test(attendance, a_spare_column_settles_a_doubt) {
    DOWNLOAD("Studnet Delta", "Same Name");
    attend(NULL,
           "Name,Handed in as\nStudent Delta,Studnet Delta\nSame Name,\nSame Name,Same Name\n");
    assert_rows("Same Name=Same Name; Same Name (2)!; Studnet Delta=Student Delta");
}

Test(attendance, a_platforms_number_is_not_a_school_number) {
    DOWNLOAD(MOODLE("Student One_2"), "twostudent_1_901_board.c");
    attend(NULL, "ID,Name\n1,Student One\n2,Student Two\n");
    assert_rows("Student One=Student One; twostudent=Student Two");
}

#define TEAMS                                                                                      \
    "Name,Group\nOne,Red\nTwo,Red\nThree,Blue\nFour,Blue\nFive,Green\nSix,Green\nSeven,Grey\n"

Test(attendance, a_team_shares_its_work_and_a_section_does_not) {
    DOWNLOAD("Two", "blue");
    attend(NULL, TEAMS);
    assert_rows("Five!; Seven!; Six!; Two=Two+One; blue=Three+Four");
    DOWNLOAD("Two", "blue", "Five", "Six");
    attend(NULL, TEAMS);
    assert_rows("Five?=Five; Seven!; Six?=Six; Two=Two+One; blue=Three+Four");
    DOWNLOAD("One", "Two", "Three", "Four", "Five");
    attend(NULL, TEAMS);
    assert_rows("Five=Five; Four=Four; One=One; Seven!; Six!; Three=Three; Two=Two");
    cr_assert(messages_have(notices, MSG_GROUPS_ARE_SECTIONS));
}

#define METADATA                                                                                   \
    "---\nsubmission_1:\n  :submitters:\n  - :name: Student One\n    :sid: '01'\n"                 \
    "  - :name: !binary |-\n      w4lsw6h2ZQ==\n    :sid:\n"                                       \
    "  :created_at: &1 2026-03-01 23:30:00.123000000 -08:00\n"                                     \
    "  :history:\n  - :submitters:\n    - :name: Earlier\n    :created_at: 2020-01-01 00:00:00 "   \
    "Z\n"                                                                                          \
    "submission_2:\n  :submitters:\n  - {':name': Same/Name, ':sid': 2}\n  :created_at: *1\n"      \
    "submission_3:\n  :submitters:\n  - {':name': Same/Name, ':sid': 3}\n"                         \
    "  :created_at: 2026-03-02 07:00:00\n"                                                         \
    "submission_9:\n  :submitters:\n  - :name: Gone\n"

Test(attendance, a_gradescope_export_has_its_students_names) {
    PUT_ARCHIVE(scratch->path, "export.zip", "assignment_7_export/submission_metadata.yml",
                METADATA, "assignment_7_export/submission_1/board.c", "int one;",
                "assignment_7_export/submission_2/src/board.c", "int two;",
                "assignment_7_export/submission_3/board.c", "int three;",
                "assignment_7_export/submission_4/board.c", "int four;",
                "assignment_7_export/submission_4/submission_metadata.yml", "submission_1: {}");
    cr_assert(read_download("export.zip", NULL));
    assert_rows("Same Name (2)=Same/Name; Same Name (3)=Same/Name; Student One + Élève=Student "
                "One+Élève; submission_4?");
    assert_times(0, "2026-03-01T23:30:00-08:00", TIMING_UNTOLD, 0);
    assert_times(1, "2026-03-02T07:00:00Z", TIMING_UNTOLD, 0);
    cr_assert(notices->len == 1 && messages_have(notices, MSG_FOLDER_MISSING));
    attend(NULL, "Name,SID\nOne Renamed,1\nÉlève,\nSame Name,3\nSame Name,2\nAbsent,5\n");
    assert_rows("Absent!; Same Name (2)=Same/Name; Same Name (3)=Same/Name; Student One + "
                "Élève=Student One+Élève; submission_4?");

    attend(
        NULL,
        "Name,SID,Team\nStudent One,1,Red\nÉlève,,Blue\nSame Name,3\nSame Name,2\nOther,5,Red\n");
    cr_assert(messages_have(((Submission *)class->pdata[2])->reviews, MSG_GROUPS_DIFFER));

    PUT_ARCHIVE(scratch->path, "one.zip", "x/submission_metadata.yml", METADATA,
                "x/submission_2/board.c", "int two;");
    cr_assert(read_download("one.zip", NULL));
    assert_rows("Same Name=Same/Name");
}

Test(attendance, damaged_metadata_is_refused_with_its_line) {
    g_autofree char *endless = g_strnfill(1000000, '[');
    FOR_EACH_TEXT (text, TEXTS("submission_1:\n  :submitters: 'cut", endless, "")) {
        put_file(scratch->path, "export/submission_1/board.c", "int one;");
        put_file(scratch->path, "export/submission_metadata.yml", text);
        g_autoptr(GError) error = NULL;
        cr_assert_not(read_download("export", &error));
        assert_contains(error->message, *text != '\0' ? "submission_metadata.yml is damaged at line"
                                                      : "lists no submission");
    }
}
