#include "exam/catalog.h"
#include "exam/statement.h"
#include "support/support.h"

static const char rubric[] = "[exam]\n"
                             "title = Sums\n"
                             "out_of = 1.5\n"
                             "files = sum.c\n"
                             "[program sum]\n"
                             "sources = sum.c\n"
                             "[question q1]\n"
                             "title = sum\n"
                             "points = 2\n"
                             "file = sum.c\n"
                             "defines = sum\n"
                             "group.all = 1: small,\n"
                             "    large\n";

static Exam *load_edited(const char *old, const char *replacement, GError **error) {
    g_autoptr(Scratch) root = new_scratch();
    put_file(root->path, "student_template/sums/sum.c", "");
    put_file(root->path, "reference/sums/sum.c", "int sum(void);");
    put_file(root->path, "subject/sums/exam.ini", rubric);
    edit_file(root->path, "subject/sums/exam.ini", old, replacement);
    return exam_load(root->path, "sums", error);
}

static void assert_refused(const char *old, const char *replacement, const char *message) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Exam) exam = load_edited(old, replacement, &error);
    cr_assert_null(exam, "accepted: %s", replacement);
    assert_contains(error->message, message);
}

Test(exam, settings_are_read_as_people_type_them) {
    const char *const spellings[] = {"points=1.5", "Points : 1,5\r", "  points = 1.5  # was 2",
                                     "points\xC2\xA0= \"1.5\"", NULL};
    FOR_EACH_TEXT (spelling, spellings) {
        g_autoptr(Exam) exam = load_edited("points = 2", spelling, NULL);
        cr_assert_not_null(exam, "refused: %s", spelling);
        cr_assert_eq(exam_question(exam, "Q1")->points, 1.5);
        cr_assert(question_has_test(exam_question(exam, "q1"), "large"));
    }
}

Test(exam, a_mistake_names_its_line) {
    assert_refused("points = 2", "points = two", "exam.ini:9: points must be a number");
    assert_refused("points = 2", "points = -1", "exam.ini:9: points must be a number");
    assert_refused("points = 2", "pionts = 2", "exam.ini:9: there is no setting \"pionts\"");
    assert_refused("points = 2", "points 2", "exam.ini:9: expected `name = value`");
    assert_refused("points = 2", "", "exam.ini:7: this section needs a line `points");
    assert_refused("points = 2", "points = 2\npoints = 1", "exam.ini:10: points is already set");
    assert_refused("1: small", "small", "exam.ini:12: group.all must be a weight");
    assert_refused("[question q1]", "[q1]", "exam.ini:7: a section is");
    assert_refused("defines = sum", "defines = sum\nuses = sum", "exam.ini:12: q1 cannot use sum");
    assert_refused("defines = sum", "defines = sum\nuses = add", "which no question defines");
    assert_refused("defines = sum", "defines = sum\nhidden = huge", "hidden test huge");
    assert_refused("sources = sum.c", "sources = sum.c, b.c", "exam.ini:6: b.c is not among");
}

Test(exam, a_title_keeps_its_punctuation_but_not_a_comment) {
    const char *const spellings[] = {"title = Lab #2 ; sums", "title = Lab #2 ; sums  # checked",
                                     "title = \"Lab #2 ; sums\"\t; checked", NULL};
    FOR_EACH_TEXT (spelling, spellings) {
        g_autoptr(Exam) exam = load_edited("title = Sums", spelling, NULL);
        cr_assert_str_eq(exam->title, "Lab #2 ; sums");
    }
}

Test(exam, settings_that_disagree_are_refused) {

    assert_refused("points = 2", "points = 2\ncompare = exact", "ini:10: compare needs `kind");
    assert_refused("points = 2", "points = 2\ntolerance = 1", "ini:10: tolerance needs `compare");
    assert_refused("sources = sum.c", "sources = ,", "ini:6: this section needs a line `sources");
    assert_refused("sources = sum.c", "sources = sum.c, sum.h", "ini:6: `sources` takes .c files");
    assert_refused("files = sum.c", "files = sum.c sum.c", "ini:4: sum.c is listed twice");
    assert_refused("files = sum.c", "files = sum.c\nflags = -O2", "ini:5: flags takes");
    assert_refused("files = sum.c", "files = sum.c\nflags = -DA='b",
                   "ini:5: write flags as in a shell");
    assert_refused("files = sum.c", "files = sum.c\ncpu_seconds = 0", "ini:5: cpu_seconds goes");
    assert_refused("defines = sum", "defines = sum()", "ini:11: `defines` takes bare C names");
    assert_refused("group.all = 1", "group.all = 0", "ini:7: q1 needs a group of weight above 0");
    assert_refused("group.all", "group.", "ini:12: give this group a name");
}

/* Runs a command in a folder that holds the exam, after which loading must fail. */
static void assert_gap(const char *command, const char *line, const char *cause) {
    g_autoptr(Scratch) root = new_scratch();
    put_file(root->path, "subject/sums/exam.ini", rubric);
    must_run(root,
             "cd $T; mkdir -p {student_template,reference}/sums tests/sums/q1; "
             "echo sum main | tee {student_template,reference}/sums/sum.c; "
             "kind() { echo \"kind = $1\" >>subject/sums/exam.ini; }; %s",
             command);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) exams = load_exams(root->path, NULL, &error);
    cr_assert_null(exams, "accepted after: %s", command);
    assert_contains(error->message, "the exam sums needs fixing");
    assert_contains(error->message, line);
    assert_contains(error->message, cause);
    g_autoptr(GPtrArray) other = load_exams(root->path, "queens", NULL);
    cr_assert_not_null(other);
}

Test(exam, a_gap_in_the_folders_names_the_exam_and_the_file) {
    assert_gap("rm reference/sums/sum.c", "exam.ini:4:", "reference/sums/sum.c");
    assert_gap("rm student_template/sums/sum.c", "exam.ini:4:", "student_template/sums/sum.c");
    assert_gap("echo summ >reference/sums/sum.c", "exam.ini:11:", "the reference has no sum");
    assert_gap("kind definition", "exam.ini:14:", "tests/sums/probes/q1.c");
    assert_gap("mv subject/sums/exam.ini{,.txt}", "subject/sums/exam.ini", "No such file");
}

Test(exam, cases_and_groups_must_agree) {
#define IN_CASES "kind program; cd tests/sums/q1; touch "
    assert_gap(IN_CASES "._small.in", "exam.ini:7:", "q1 has no case");
    assert_gap(IN_CASES "small.{in,out}", "exam.ini:12:", "q1/large.in: write it");
    assert_gap(IN_CASES "small.{in,out} large.in", "exam.ini:7:", "large.out is missing");
    assert_gap(IN_CASES "small.{in,out} large.out", "exam.ini:7:", "large.in is missing");
    assert_gap(IN_CASES "{small,large,x}.{in,out}", "exam.ini:7:", "x.in earns nothing");
    assert_gap(IN_CASES "{small,large}.{in,out}; truncate -s 2M large.out",
               "exam.ini:7:", "large.out is over 1 MB");
}

Test(exam, both_exams_add_up_to_20) {
    const char *const names[] = {"ie2016", "queens", NULL};
    FOR_EACH_TEXT (name, names) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Exam) exam = exam_load(".", name, &error);
        cr_assert_not_null(exam, "%s", error->message);
        cr_assert_eq(exam_points(exam), 20);
    }
}

Test(exam, the_blank_copy_is_the_template) {
    g_autoptr(Scratch) scratch = new_scratch();
    must_run(
        scratch,
        "for blank in tests/*/blank; do exam=$(basename \"$(dirname \"$blank\")\"); "
        "diff -x given -x Makefile -x compile_flags.txt -x build -x .kept -x 'handin-*' \"$blank\" "
        "\"student_template/$exam\" || exit; done");
}

Test(exam, a_written_answer_finds_its_part_of_the_statement) {
    g_autoptr(Exam) exam = exam_load(".", "ie2016", NULL);
    g_autofree char *text = statement_of(exam, exam_question(exam, "ex1.q2"));
    cr_assert(g_str_has_prefix(text, "What does the program do?"), "%s", text);
    cr_assert(g_str_has_suffix(text, "the mark."), "%s", text);
}
