#include "exam/catalog.h"
#include "support/support.h"

static const char rubric[] = "[exam]\n"
                             "title = Sums\n"
                             "out_of = 2\n"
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
    assert_refused("defines = sum", "defines = sum\nuses = sum", "exam.ini:7: q1 cannot use sum");
    assert_refused("defines = sum", "defines = sum\nuses = add", "which no question defines");
    assert_refused("defines = sum", "defines = sum\nhidden = huge", "hidden test huge");
    assert_refused("sources = sum.c", "sources = sum.c, b.c", "exam.ini:5: b.c is not among");
}

Test(exam, both_exams_add_up_to_20) {
    const char *const names[] = {"ie2016", "queens", NULL};
    FOR_EACH_TEXT (name, names) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Exam) exam = exam_load(".", name, &error);
        cr_assert_not_null(exam, "%s", error->message);
        double total = 0;
        FOR_EACH (const Question, question, exam->questions) {
            total += question->bonus ? 0 : question->points;
        }
        cr_assert_eq(total, 20);
    }
}
