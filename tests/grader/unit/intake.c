#include "intake/intake.h"
#include "exam/catalog.h"
#include "intake/limits.h"
#include "support/archives.h"
#include "support/support.h"

#include <locale.h>

static Scratch *scratch;
static GPtrArray *exams;
static GPtrArray *class;

static void set_up(void) {
    scratch = new_scratch();
    exams = load_exams(".", NULL, NULL);
    cr_assert_not_null(exams);
}

static void tear_down(void) {
    g_clear_pointer(&class, g_ptr_array_unref);
    g_ptr_array_unref(exams);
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
    class = intake_class(path, LAYOUT_BY_RULE, exams, NULL, &error);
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
    g_autofree char *reviews = remarks_text(student(index)->reviews, "\n");
    assert_contains(reviews, part);
}

static void assert_error(const char *relative, const char *part) {
    g_autofree char *path = join_path(scratch->path, relative);
    g_autoptr(GError) error = NULL;
    cr_assert_null(intake_class(path, LAYOUT_BY_RULE, exams, NULL, &error));
    assert_contains(error->message, part);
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
    ARCHIVE("class.zip", "dos \x82/board.c", "1", "mac e\xCC\x81/board.c", "2", "win \xE9/board.c",
            "3");
    assert_class("class.zip", "dos é: board.c=1; mac é: board.c=2; win é: board.c=3");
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
    Exam *exam = exams->pdata[0];
    g_ptr_array_set_size(exams, 1);
    g_strfreev(exam->files);
    exam->files = g_strsplit("square_root.c", ",", -1);
    exam->any_file_name = true;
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
