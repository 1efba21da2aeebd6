#include "intake/intake.h"
#include "exam/catalog.h"
#include "intake/platform.h"
#include "intake/walk.h"
#include "support/archives.h"
#include "support/support.h"

#include <locale.h>
#include <unistd.h>

static Scratch *scratch;
static GPtrArray *exams;
static GPtrArray *class;
static GPtrArray *notices;
static Layout layout;

static void set_up(void) {
    scratch = new_scratch();
    exams = load_exams(".", NULL, NULL);
    notices = messages_new();
    cr_assert_not_null(exams);
}

static void tear_down(void) {
    g_clear_pointer(&class, g_ptr_array_unref);
    g_ptr_array_unref(exams);
    g_ptr_array_unref(notices);
    scratch_free(scratch);
}

TestSuite(intake, .init = set_up, .fini = tear_down);

#define ARCHIVE(...) PUT_ARCHIVE(scratch->path, __VA_ARGS__)
#define FILES(folder, ...) put_files(folder, (const char *const[]){__VA_ARGS__, NULL})

static void put_files(const char *folder, const char *const *entries) {
    g_autofree char *path = join_path(scratch->path, folder);
    for (; *entries != NULL; entries += 2) {
        put_file(path, entries[0], entries[1]);
    }
}

static const Submission *student(guint index) {
    return class->pdata[index];
}

/* A class reads "student: file=text ...; ...", with ? after a name for a review, ! for a refusal.
 * A long text is left out. */
static void assert_class(const char *relative, const char *expected) {
    g_autofree char *path = join_path(scratch->path, relative);
    g_autoptr(GError) error = NULL;
    g_clear_pointer(&class, g_ptr_array_unref);
    g_ptr_array_set_size(notices, 0);
    class = intake_class(path, layout, exams, notices, &error);
    cr_assert_not_null(class, "%s", error->message);
    g_autoptr(GString) found = g_string_new(NULL);
    FOR_EACH (const Submission, one, class) {
        g_string_append_printf(found, "%s%s%s%s:", found->len > 0 ? "; " : "", one->student,
                               one->reviews->len > 0 ? "?" : "", one->refusal ? "!" : "");
        FOR_EACH (const SourceFile, file, one->files) {
            g_string_append_printf(found, " %s=%s", file->name,
                                   strlen(file->text) < 20 ? file->text : "");
        }
    }
    cr_assert_str_eq(found->str, expected, "%s gave: %s", relative, found->str);
}

static void assert_review(guint index, const char *part) {
    g_autofree char *reviews = messages_text(student(index)->reviews, "\n");
    assert_contains(reviews, part);
}

/* `listed` is the last argument of the notice: the names of the entries. */
static void assert_notice(MessageId id, const char *listed) {
    FOR_EACH (const Message, notice, notices) {
        if (notice->id == id) {
            cr_assert_str_eq(notice->arguments[g_strv_length(notice->arguments) - 1], listed, "%s",
                             notice->text);
            return;
        }
    }
    cr_assert_fail("no notice lists %s", listed);
}

/* Leaves one exam, whose one file square_root.c may be handed in under any name. */
static void take_any_name(void) {
    Exam *exam = exams->pdata[0];
    g_ptr_array_set_size(exams, 1);
    g_strfreev(exam->files);
    exam->files = g_strsplit("square_root.c", ",", -1);
    exam->any_file_name = true;
}

static void assert_error(const char *relative, const char *part) {
    g_autofree char *path = join_path(scratch->path, relative);
    g_autoptr(GError) error = NULL;
    cr_assert_null(intake_class(path, LAYOUT_BY_RULE, exams, NULL, &error));
    assert_contains(error->message, part);
}

/* It stops, and then reads as `expected` with that flag. */
static void assert_asks(const char *relative, Layout answer, const char *expected) {
    assert_error(relative, "add --class or --student");
    layout = answer;
    assert_class(relative, expected);
    layout = LAYOUT_BY_RULE;
}

Test(intake, a_student_may_be_any_kind_of_archive) {
    ARCHIVE("c/a.zip", "p\\src\\board.c", "1", "__MACOSX/p/._board.c", "x");
    ARCHIVE("c/b.tar.gz", "./board.c", "2", "board.c~", "x", ".git/x.c", "x");
    ARCHIVE("c/c.7z", "board.c", "3", "build/CMakeFiles/CMakeCCompilerId.c", "x");
    ARCHIVE("c/d.rar", "board.c", "4");
    ARCHIVE("c/e.f.ZIP.zip", "inner.7z", "<c/c.7z");
    assert_class("c", "a: board.c=1; b: board.c=2; c: board.c=3; d: board.c=4; e.f: board.c=3");
}

Test(intake, what_lies_beside_the_students_gets_no_row) {
    FILES("c", "a/board.c", "1", "b/board.c", "2", "b.pdf", "x", "z.pdf", "x", ".DS_Store", "x",
          "README.md", "x", "sheet.csv", "x", "list.txt", "x", "results/queens/grades.csv", "x",
          "subject.pdf", "x", "main.c", "x");
    assert_class("c", "a: board.c=1; b: board.c=2; z?:");
    assert_review(2, "z.pdf");
    assert_notice(MSG_STRAYS, "README.md, list.txt, results, sheet.csv, subject.pdf");
    assert_notice(MSG_LOOSE_FILES, "main.c");
    assert_notice(MSG_DUPLICATES, "b.pdf");
}

Test(intake, a_class_may_be_wrapped) {
    ARCHIVE("w/all.zip", "2021/a/board.c", "1", "2021/b/board.c", "2", "2021/c/board.c", "3");
    assert_class("w/all.zip", "a: board.c=1; b: board.c=2; c: board.c=3");
    assert_class("w", "a: board.c=1; b: board.c=2; c: board.c=3");
}

Test(intake, one_student_is_not_a_class) {
    FILES("c/one", "ex1/answers.txt", "1", "ex2/square_root.c", "2", "given/nim.c", "x",
          "docs/x.png", "x");
    assert_class("c/one", "one: answers.txt=1 square_root.c=2");
    assert_class("c", "one: answers.txt=1 square_root.c=2");
    ARCHIVE("two.zip", "mine/board.c", "1");
    assert_class("two.zip", "two: board.c=1");
    FILES("three", "Board.java", "x", "Main.java", "x");
    assert_class("three", "three?:");
    assert_review(0, "Board.java (not written in C)");
}

Test(intake, of_a_whole_project_only_the_students_part_counts) {
    must_run(scratch, "mkdir $T/me && cp -r student_template reference subject $T/me");
    FILES("me", "student_template/queens/board.c", "1", "tests/queens/suite.c", "x");
    assert_class(
        "me", "me: CMakeLists.txt= board.c=1 board.h= constants.h= machine.c= machine.h= main.c=");
    assert_contains(submission_file(student(0), "main.c")->origin, "student_template");
}

Test(intake, moodle_has_three_layouts) {
    ARCHIVE("m.zip", "Student One_1_assignsubmission_file/board.c", "1",
            "Student One_1_assignsubmission_onlinetext/onlinetext.html", "Hello",
            "Student One_22_assignsubmission_file_/board.c", "2",
            "Two_B_3_assignsubmission_file_board.c", "3", "Two_B_3_assignsubmission_file_main.c",
            "4", "Typed_4_assignsubmission_onlinetext_/onlinetext.html",
            " <p>init display</p><p>expression, final x<br>explanation</p>");
    assert_class("m.zip", "Student One (1): board.c=1; Student One (22): board.c=2; "
                          "Two_B: board.c=3 main.c=4; Typed?: answers.txt=");
    cr_assert_str_eq(student(0)->platform_prefix, "Student One_1_assignsubmission_file/");
    cr_assert_str_eq(student(1)->platform_prefix, "Student One_22_assignsubmission_file_/");
    cr_assert_str_eq(student(2)->platform_prefix, "Two_B_3_assignsubmission_file_");
    cr_assert_str_eq(student(1)->participant, "22");
}

Test(intake, on_canvas_the_latest_upload_wins) {
    ARCHIVE("x.tar.gz", "board.c", "3");
    ARCHIVE("c.zip", "one_7_99_board.c", "old", "one_LATE_7_100_board-1.c", "new", "one_7_98_u.h",
            "old", "one_7_101_u-1.h", "new", "two_8_5_x.tar-1.gz", "<x.tar.gz");
    assert_class("c.zip", "one: board.c=new u.h=new; two: board.c=3");
    cr_assert_str_eq(student(0)->participant, "7");
    cr_assert_null(student(0)->platform_prefix);
}

Test(intake, an_archive_beside_its_folder_gets_a_row_only_if_it_differs) {
    FILES("c", "a/board.c", "1", "b/board.c", "2");
    ARCHIVE("c/a.zip", "a/board.c", "1");
    ARCHIVE("c/b.zip", "board.c", "3");
    assert_class("c", "a: board.c=1; b?: board.c=2; b (b.zip)?: board.c=3");
}

Test(intake, accented_names_are_read_in_the_c_locale) {
    ARCHIVE("class.zip", "dos \x82/board.c", "1", "mac e\xCC\x81/board.c", "2");
    assert_class("class.zip", "dos é: board.c=1; mac é: board.c=2");
    FILES("c", "win \xE9/board.c", "3");
    assert_class("c", "win é: board.c=3");
    cr_assert_not_null(setlocale(LC_ALL, "C.UTF-8"));
    ARCHIVE("class.zip", "é/board.c", "1", "学生/board.c", "2");
    setlocale(LC_ALL, "C");
    assert_class("class.zip", "é: board.c=1; 学生: board.c=2");
}

Test(intake, file_names_may_carry_accidents) {
    FILES("c", "a/Board (1).C", "1", "a/machine.c.txt", "2", "a/-o @x.c", "3", "a/graphics.h", "x",
          "b/Answers.md", "1", "b/NimVersion1-2.c", "2", "b/nim_version-2.c", "3", "b/nim.h", "x",
          "c/answers.txt.txt", "1", "c/nim.c", "over(){}", "d/my_answers.txt", "1");
    assert_class("c", "a: _o__x.c=3 board.c=1 machine.c=2; "
                      "b: answers.txt=1 nim_version_1.c=2 nim_version_2.c=3; "
                      "c: answers.txt=1 own_nim.c=over(){}; d?: answers.txt=1");
}

Test(intake, the_likeliest_copy_is_used_and_a_real_choice_is_reviewed) {
    g_autofree char *template = get_file("student_template/queens", "board.c");
    FILES("c", "a/board.c", template, "a/work/board.c", "1", "b/board.c", "1", "b/x/board.c",
          "1\r\n", "c/old/board.c", "x", "c/old/u.c", "x", "c/new/board.c", "1", "d/board.c", "x",
          "d/p/board.c", "1", "d/p/main.c", "2", "e/v9/board.c", "x", "e/v10/board.c", "1");
    assert_class(
        "c", "a: board.c=1; b: board.c=1; c?: board.c=1; d?: board.c=1 main.c=2; e?: board.c=1");
    assert_review(2, "new/board.c was used, not old/board.c");
    assert_notice(MSG_PASSED_OVER, "c/old/board.c, c/old/u.c, d/board.c, e/v9/board.c");
}

Test(intake, the_exam_comes_from_the_files_or_else_from_the_class) {
    FILES("c", "a/answers.txt", "1", "b/answers.txt", "1", "c/main.c", "1", "d/board.c", "1",
          "d/machine.cpp", "x", "e/all.c", "isFree() nFree()");
    must_run(scratch, "cp student_template/ie2016/*.c $T/c/d; mkdir $T/c/f");
    assert_class("c", "a: answers.txt=1; b: answers.txt=1; c: main.c=1; d?: board.c=1; "
                      "e: all.c=isFree() nFree(); f?:");
    assert_review(3, "machine.cpp is not written in C");
    cr_assert_str_eq(student(2)->exam->name, "ie2016");
    cr_assert_str_eq(student(3)->exam->name, "queens");
    cr_assert_str_eq(student(4)->exam->name, "queens");
    must_run(scratch, "rm -r $T/c/[abc]");
    assert_class("c", "d?: board.c=1; e: all.c=isFree() nFree(); f?:");
    cr_assert_str_eq(student(2)->exam->name, "queens");
    assert_review(2, "empty");
}

Test(intake, an_exam_may_take_its_one_file_under_any_name) {
    take_any_name();
    FILES("c", "a.c", "main(){}", "b/x.c", "1", "b/y.c", "main(){;}");
    assert_class("c", "a: square_root.c=main(){}; b: square_root.c=main(){;} x.c=1");
    ARCHIVE("k.zip", "wrap/a/x.c", "1", "wrap/b/y.c", "2");
    assert_class("k.zip", "a: square_root.c=1; b: square_root.c=2");
}

Test(intake, links_pipes_and_climbing_paths_reach_nothing) {
    FILES("", "outside/board.c", "secret");
    g_autofree char *outside = join_path(scratch->path, "outside/board.c");
    g_autofree char *link = g_strconcat("@", outside, NULL);
    ARCHIVE("c/a.tar", "board.c", link, "../../outside/board.h", "1");
    must_run(scratch,
             "cd $T/c; mkdir b; mkfifo b/main.c; ln -s $T/outside b/in; ln -s $T/outside d;"
             "ln -s $T/outside/board.c b");
    ARCHIVE("c/c.tar", outside, "2");
    assert_class("c", "a?: board.h=1; b?:; c: board.c=2; d?:");
    assert_review(1, "link");
    must_run(scratch, "test \"$(cat $T/outside/*)\" = secret");
    ARCHIVE("k.tar", "a/board.c", "1", "b/board.c", "2", "../a/board.c", "x", "b/../a/board.c",
            "x");
    assert_class("k.tar", "a: board.c=1; b?: board.c=2");
}

Test(intake, damage_is_named_and_costs_one_student) {
    put_archive(scratch->path, "locked.zip", "zip:encryption=traditional",
                (const char *const[]){"board.c", "1", NULL});
    g_autofree char *text = get_file("reference/queens", "board.c");
    ARCHIVE("cut.zip", "main.c", "1", "board.c", text);
    must_run(scratch, "truncate -s 500 $T/cut.zip");
    ARCHIVE("k.zip", "a.zip", "<locked.zip", "b.zip", "<cut.zip", "c.7z", "not one", "d/board.c",
            "1");
    assert_class("k.zip", "a!:; b!:; c!:; d: board.c=1");
    assert_contains(student(0)->refusal, "encrypted");
    assert_contains(student(1)->refusal, "corrupt");
    assert_error("cut.zip", "corrupt");
    assert_error("absent", "No such file");
    must_run(scratch, "mkdir $T/empty");
    assert_error("empty", "holds no submission");
}

Test(intake, a_limit_is_named_and_costs_one_student) {
    g_autofree char *huge = g_strnfill(LIMIT_SOURCE_FILE + 1, 'x');
    ARCHIVE("deep.zip", "board.c", "1");
    for (int i = 0; i < LIMIT_NESTING; i++) {
        ARCHIVE("next.zip", "deep.zip", "<deep.zip");
        must_run(scratch, "mv $T/next.zip $T/deep.zip");
    }
    g_autofree const char **many = g_new0(const char *, 2 * LIMIT_ENTRIES + 1);
    for (int i = 0; i < 2 * LIMIT_ENTRIES; i++) {
        many[i] = i % 2 == 0 ? ".git/object" : "";
    }
    put_archive(scratch->path, "many.tar.gz", NULL, many);
    must_run(scratch, "cd $T; truncate -s 2G zeros; tar -cSf big.tar zeros");
    ARCHIVE("k.zip", "a/board.c", huge, "b.zip", "<deep.zip", "c.tar.gz", "<many.tar.gz", "d.tar",
            "<big.tar", "e/board.c", "1", "e/output.txt", huge);
    assert_class("k.zip", "a!:; b!:; c!:; d!:; e: board.c=1");
    assert_contains(student(0)->refusal, "limit of 2 MB");
    assert_contains(student(1)->refusal, "nesting");
    assert_contains(student(2)->refusal, "limit of 20000 files");
    assert_contains(student(3)->refusal, "limit of 1024 MB");
}

Test(intake, a_large_inner_archive_is_read_as_it_is_unpacked) {
    must_run(scratch, "truncate -s 17M $T/program");
    ARCHIVE("a.tar", "build/program", "<program", "board.c", "1");
    ARCHIVE("k.zip", "a.tar", "<a.tar", "b/board.c", "2");
    assert_class("k.zip", "a: board.c=1; b: board.c=2");
}

Test(intake, a_folder_read_as_one_student_is_never_split) {
    FILES("me", "a/board.c", "1", "b/main.c", "2");
    g_autofree char *path = join_path(scratch->path, "me/.");
    g_autoptr(Submission) submission = intake_student(path, exams, NULL);
    cr_assert_str_eq(submission->student, "me");
    cr_assert_eq(submission->files->len, 2);
}

/* ---- A class or one student ---- */

Test(intake, a_plain_class_needs_no_notice) {
    FILES("c", "a/board.c", "1", "b/board.c", "1", ".DS_Store", "x", "__MACOSX/a/._board.c", "x");
    assert_class("c", "a: board.c=1; b: board.c=1");
    cr_assert_eq(notices->len, 0);
}

Test(intake, numbered_folders_are_students) {
    FILES("a", "tp_101/board.c", "1", "tp_102/board.c", "1");
    assert_class("a", "tp_101: board.c=1; tp_102: board.c=1");
    ARCHIVE("b.zip", "w/exam01/answers.txt", "1", "w/exam02/square_root.c", "2");
    assert_asks("b.zip", LAYOUT_CLASS, "exam01: answers.txt=1; exam02: square_root.c=2");
    FILES("c", "code1/board.c", "1", "code2/board.c", "2");
    assert_asks("c", LAYOUT_CLASS, "code1: board.c=1; code2: board.c=2");
    FILES("f", "student1/board.c", "1", "student2/answers.txt", "2");
    assert_class("f", "student1: board.c=1; student2: answers.txt=2");
    FILES("g", "v101/board.c", "1", "v102/board.c", "1");
    assert_class("g", "v101: board.c=1; v102: board.c=1");
    FILES("d", "tp1/board.c", "1", "tp2/Board.java", "2");
    assert_asks("d", LAYOUT_CLASS, "tp1: board.c=1; tp2?:");
    FILES("e", "tp1/board.c", "1", "docs/plan.png", "x");
    assert_class("e", "e: board.c=1");
}

Test(intake, loose_answers_are_students_even_if_one_has_the_templates_name) {
    take_any_name();
    FILES("c", "square_root.c", "main(){1}", "a.c", "main(){2}");
    assert_class("c", "a: square_root.c=main(){2}; square_root: square_root.c=main(){1}");
    assert_notice(MSG_READ_AS_CLASS, "c");
    ARCHIVE("k.zip", "w/a.c", "main(){}", "w/b.c", "main(){}");
    assert_class("k.zip", "a: square_root.c=main(){}; b: square_root.c=main(){}");
    FILES("me", "square_root.c", "main(){}", "u.c", "1");
    assert_asks("me", LAYOUT_STUDENT, "me: square_root.c=main(){} u.c=1");
    FILES("me", "u.h", "2");
    assert_class("me", "me: square_root.c=main(){} u.c=1 u.h=2");
}

Test(intake, the_template_beside_a_class_does_not_merge_it) {
    must_run(scratch, "mkdir $T/c && cp student_template/queens/*.[ch] $T/c");
    FILES("c", "a/board.c", "1", "b/board.c", "2");
    assert_class("c", "a: board.c=1; b: board.c=2");
    must_run(scratch, "cd $T/c; mkdir submissions; mv a b submissions");
    assert_class("c", "a: board.c=1; b: board.c=2");
}

Test(intake, parts_that_each_start_as_the_template_are_one_student) {
    must_run(scratch,
             "mkdir $T/me; for n in 1 2; do cp -r student_template/queens $T/me/ex$n; done");
    FILES("me", "ex1/board.c", "1", "ex2/machine.c", "2");
    assert_class(
        "me", "me: CMakeLists.txt= board.c=1 board.h= constants.h= machine.c=2 machine.h= main.c=");
    assert_notice(MSG_READ_AS_STUDENT, "me");
}

Test(intake, what_may_be_several_people_is_asked_about) {
    FILES("a", "v1/board.c", "1", "v2/board.c", "1");
    assert_asks("a", LAYOUT_STUDENT, "a: board.c=1");
    ARCHIVE("k.zip", "w/a/board.c", "1", "w/b/Board.java", "2");
    assert_asks("k.zip", LAYOUT_CLASS, "a: board.c=1; b?:");
    FILES("b", "one.c", "1", "two.c", "2");
    assert_asks("b", LAYOUT_CLASS, "one: one.c=1; two: two.c=2");
    FILES("c", "monday/a/board.c", "1", "monday/b/board.c", "1", "d/board.c", "2");
    assert_class("c", "d: board.c=2; monday?: board.c=1");
    assert_notice(MSG_DOUBTFUL_ENTRIES, "monday");
}

Test(intake, either_reading_can_be_forced) {
    ARCHIVE("a.zip", "w/ex1/answers.txt", "1", "w/ex2/square_root.c", "2");
    FILES("b", "one.c", "1", "two.c", "2");
    FILES("c", "sqrt/square_root.c", "1", "sheet/answers.txt", "2");
    FILES("d", "me/ex1/answers.txt", "1", "me/ex2/square_root.c", "2");
    layout = LAYOUT_CLASS;
    assert_class("a.zip", "ex1: answers.txt=1; ex2: square_root.c=2");
    assert_class("b", "one: one.c=1; two: two.c=2");
    assert_class("d", "me: answers.txt=1 square_root.c=2");
    layout = LAYOUT_STUDENT;
    assert_class("c", "c: answers.txt=2 square_root.c=1");
    cr_assert_eq(notices->len, 0);
}

Test(intake, several_downloads_may_lie_in_one_folder) {
    ARCHIVE("c/monday.zip", "A_1_assignsubmission_file/board.c", "1");
    ARCHIVE("c/group2.zip", "b/board.c", "2", "c/board.c", "3");
    FILES("c", "late/board.c", "4");
    assert_class("c", "A: board.c=1; b: board.c=2; c: board.c=3; late: board.c=4");
    assert_notice(MSG_INNER_CLASSES, "group2.zip, monday.zip");
}

Test(intake, a_class_beside_its_own_archive_is_marked_once) {
    ARCHIVE("c/all.zip", "a/board.c", "1", "b/board.c", "2");
    FILES("c/all", "a/board.c", "1", "b/board.c", "3");
    assert_class("c", "a: board.c=1; b?: board.c=2; b (all b)?: board.c=3");
    ARCHIVE("m/m.zip", "A_1_assignsubmission_file/board.c", "1");
    FILES("m", "A_1_assignsubmission_file/board.c", "1");
    assert_class("m", "A: board.c=1");
    assert_notice(MSG_DUPLICATES, "m.zip/A_1_assignsubmission_file");
}

Test(intake, names_that_read_the_same_get_a_row_each) {
    const char *expected = "é?: board.c=1; é (other spelling)?: board.c=1";
    FILES("c", "é/board.c", "1", "e\xCC\x81/board.c", "1");
    assert_class("c", expected);
    assert_notice(MSG_NAMESAKES, "é (other spelling)");
    cr_assert_not_null(setlocale(LC_ALL, "C.UTF-8"));
    FOR_EACH_TEXT (name, TEXTS("c.zip", "c.tar", "c.7z")) {
        ARCHIVE(name, "élèves/é/board.c", "1", "élèves/e\xCC\x81/board.c", "1");
        assert_class(name, expected);
    }
    ARCHIVE("d/é.zip", "board.c", "1");
    ARCHIVE("d/e\xCC\x81.zip", "board.c", "1");
    assert_class("d", expected);
}

Test(intake, a_long_list_of_entries_is_one_short_notice) {
    FILES("c", "a/board.c", "1", "b/board.c", "2");
    must_run(scratch, "cd $T/c; touch $(seq -f %%g.log 1000)");
    assert_class("c", "a: board.c=1; b: board.c=2");
    cr_assert_eq(notices->len, 1);
    const Message *notice = notices->pdata[0];
    cr_assert_str_eq(notice->arguments[0], "1000");
    cr_assert_lt(strlen(notice->text), 700);
}

/* ---- Platforms ---- */

#define ATTEMPT(user, day) "Lab_1_" user "_attempt_2024-03-" day "-10-00-00"

Test(intake, on_blackboard_the_last_attempt_counts) {
    ARCHIVE("b.zip", ATTEMPT("a_one", "02") "_board.c", "new", ATTEMPT("a_one", "02") ".txt", "x",
            ATTEMPT("a_one", "01") "_board.c", "old", ATTEMPT("a_one", "01") "_main.c", "old",
            ATTEMPT("b_one", "01") "_answers.txt", "2", ATTEMPT("c", "01") ".txt", "x");
    assert_class("b.zip", "a_one: board.c=new; b_one: answers.txt=2; c?:");
    assert_notice(MSG_EARLIER_ATTEMPTS,
                  ATTEMPT("a_one", "01") "_board.c, " ATTEMPT("a_one", "01") "_main.c");
    assert_notice(MSG_RECEIPTS, ATTEMPT("a_one", "02") ".txt, " ATTEMPT("c", "01") ".txt");
}

Test(intake, canvas_names_may_be_anonymous_or_start_with_a_digit) {
    FILES("c", "3a_7_90_board.c", "1", "anon_X1y2_91_board.c", "2", "anon_X1y2_92_main.c", "3",
          "LATE_anon_12345_93_board.c", "4", "2024_10_15_notes.txt", "x");
    assert_class("c", "3a: board.c=1; anon_12345: board.c=4; anon_X1y2: board.c=2 main.c=3");
    cr_assert_str_eq(student(0)->participant, "7");
    cr_assert_null(student(1)->participant);
}

Test(intake, names_that_only_look_like_canvas_mislead_nobody) {
    FILES("me", "src/board.c", "1", "case_1_1_in.txt", "x", "case_2_1_in.txt", "x");
    assert_class("me", "me: board.c=1");
    ARCHIVE("cs_101_2024_fall.zip", "cs_101_2024_x/a/board.c", "1", "cs_101_2024_x/b/board.c", "2");
    assert_class("cs_101_2024_fall.zip", "a: board.c=1; b: board.c=2");
    FILES("c", "tp_1_101_a/board.c", "1", "tp_1_102_b/board.c", "2");
    assert_class("c", "tp_1_101_a: board.c=1; tp_1_102_b: board.c=2");
    FILES("late", "one_7_98_board.c", "old", "one_7_99_board-1.c", "new");
    assert_class("late", "one: board.c=new");
    take_any_name();
    FILES("d", "lab_3_101_square_root.c", "main(){}", "lab_3_102_square_root.c", "main(){}");
    assert_class("d", "lab_3_101_square_root: square_root.c=main(){}; "
                      "lab_3_102_square_root: square_root.c=main(){}");
}

Test(intake, moodle_groups_and_online_text_get_a_row_and_a_prefix) {
    ARCHIVE("m.zip", "Default group_assignsubmission_file/board.c", "1",
            "Group_1_7_assignsubmission_file/board.c", "2",
            "Typed_8_assignsubmission_onlinetext/onlinetext.html", "Hello",
            "Both_9_assignsubmission_onlinetext/onlinetext.html", "Hello",
            "Both_9_assignsubmission_file/board.c", "3", ". B_2_assignsubmission_file/board.c",
            "4");
    assert_class("m.zip", ". B: board.c=4; Both: board.c=3; Default group: board.c=1; "
                          "Group_1: board.c=2; Typed?:");
    cr_assert_str_eq(student(1)->platform_prefix, "Both_9_assignsubmission_file/");
    cr_assert_null(student(2)->participant);
    cr_assert_str_eq(student(3)->participant, "7");
    cr_assert_str_eq(student(4)->platform_prefix, "Typed_8_assignsubmission_onlinetext/");
}

/* ---- Faulty entries ---- */

Test(intake, a_web_page_is_not_an_archive_at_any_level) {
    const char *page = "<!DOCTYPE html><html><body>Please log in</body></html>";
    FILES("c", "a.zip", page, "b.rar", "", "c/x.tar.gz", page, "e/board.c", "1");
    ARCHIVE("c/d.zip", "x.7z", "<c/a.zip");
    ARCHIVE("k.zip", "a.zip", "<c/a.zip", "b.rar", "", "c/x.tar.gz", "<c/a.zip", "d.zip",
            "<c/d.zip", "e/board.c", "1");
    FOR_EACH_TEXT (name, TEXTS("c", "k.zip")) {
        assert_class(name, "a!:; b!:; c!:; d!:; e: board.c=1");
        for (int i = 0; i < 4; i++) {
            assert_contains(student(i)->refusal, "is not an archive");
        }
    }
    assert_error("c/a.zip", "is not an archive");
}

Test(intake, an_archive_cut_anywhere_costs_one_student) {
    FILES("c", "b/board.c", "2");
    FOR_EACH_TEXT (name, TEXTS("c/a.zip", "c/a.tar.gz", "c/a.7z", "c/a.rar")) {
        ARCHIVE(name, "main.c", "1", "board.c", "1");
        g_autofree char *path = join_path(scratch->path, name);
        /* A cut that falls just between two files of a rar looks like its end. */
        for (int size = 128; size >= 0; size -= 10) {
            cr_assert_eq(truncate(path, size), 0);
            g_autofree char *folder = join_path(scratch->path, "c");
            g_autoptr(GPtrArray) rows = intake_class(folder, layout, exams, NULL, NULL);
            cr_assert(rows != NULL && rows->len == 2, "%s at %d", name, size);
            const Submission *cut = rows->pdata[0];
            cr_assert(cut->refusal != NULL || cut->reviews->len > 0 || cut->files->len == 2,
                      "%s at %d", name, size);
            cr_assert_eq(((const Submission *)rows->pdata[1])->files->len, 1);
        }
        cr_assert_eq(unlink(path), 0);
    }
}

Test(intake, pipes_and_loops_of_links_stop_nobody) {
    FILES("c", "d/board.c", "1");
    must_run(scratch, "cd $T/c; mkfifo a.zip d/x.zip; ln -s b b; ln -s .. d/up; ln -s y.c d/y.c");
    assert_class("c", "a?:; b?:; d: board.c=1");
    assert_error("c/a.zip", "neither");
    assert_error("c/b", "symbolic links");
}

Test(intake, what_cannot_be_opened_is_not_called_corrupt) {
    const char *const *entries = TEXTS("board.c", "some text");
    put_archive(scratch->path, "c/a.zip", "zip:encryption=aes256", entries);
    put_coded_7z(scratch->path, "c/b.7z", CODER_AES);
    put_archive(scratch->path, "c/c.rar", "encrypted", entries);
    put_archive(scratch->path, "c/d.rar", "5 encrypted", entries);
    put_archive(scratch->path, "c/e.rar", "5 hidden", entries);
    put_coded_7z(scratch->path, "c/f.7z", CODER_DEFLATE64);
    ARCHIVE("c/g.zip", "board.c", "1");
    set_zip_method(scratch->path, "c/g.zip", "board.c", METHOD_DEFLATE64);
    assert_class("c", "a!:; b!:; c!:; d!:; e!:; f!:; g!:");
    FOR_EACH (const Submission, one, class) {
        assert_contains(one->refusal, one_index < 5 ? "is encrypted" : "cannot be opened here");
        assert_lacks(one->refusal, "corrupt");
    }
    ARCHIVE("k.zip", "a/board.c", "1", "b/board.c", "2", "c/board.c", "3");
    set_zip_method(scratch->path, "k.zip", "b/", METHOD_DEFLATE64);
    assert_class("k.zip", "a: board.c=1; b!:; c: board.c=3");
}

Test(intake, rar5_is_read) {
    put_archive(scratch->path, "c/a.rar", "5",
                TEXTS("p/board.c", "1", "p/u.h", "", "p/main.c", "2"));
    put_archive(scratch->path, "k.rar", "5", TEXTS("a/board.c", "1", "b/board.c", "2"));
    ARCHIVE("c/b.zip", "inner.rar", "<c/a.rar");
    assert_class("c", "a: board.c=1 main.c=2; b: board.c=1 main.c=2");
    assert_class("k.rar", "a: board.c=1; b: board.c=2");
}

Test(intake, a_file_of_no_known_encoding_is_left_out_and_named) {
    ARCHIVE("x.zip", "board.c", "1");
    FILES("c", "a/board.c", "1", "b/board.c", "2");
    must_run(scratch, "cp $T/x.zip $T/c/a/machine.c");
    assert_class("c", "a?: board.c=1; b: board.c=2");
    cr_assert_eq(student(0)->reviews->len, 1);
    assert_review(0, "machine.c was left out");
    assert_review(0, "encoding");
}

Test(intake, a_canvas_user_may_have_a_number_like_a_date) {
    g_autoptr(PlatformName) user = platform_name_new("twobob_20231234_900217_sum.c", false);
    cr_assert_str_eq(user->participant, "20231234");
    cr_assert_null(platform_name_new("scan_20231203_101500_sum.c", false));
}
