/* `examiner new --from`, and the rules of an exercise on the exam that it makes. */
#include "support/support.h"

#define IN_SCRATCH "PATH=$PWD/build:$PATH; cd $T; "

static void assert_file_has(const Scratch *scratch, const char *relative, const char *part) {
    g_autofree char *text = get_file(scratch->path, relative);
    assert_contains(text, part);
}

/* Macros hide a loop and a call, and #if hides one that is never made. */
#define DISGUISED                                                                                  \
    "#include <string.h>\n#define JOIN(a, b) a##b\n#define EACH(l) for (; l; l = l->next)\n"       \
    "static void wipe(Node *node) {\n#ifdef DEBUG\n    puts(\"wipe\");\n#endif\n"                  \
    "    JOIN(mem, set)(node, 0, sizeof *node);\n}\n"

Test(adoption, the_manual_leads_from_a_folder_to_a_marked_class) {
    g_autoptr(Scratch) scratch = new_scratch();
    must_run(scratch,
             "make -s all && sed -n '/^## From your Criterion/,/^## /p' grader/docs/authors.md | "
             "sed -n '/^```sh$/,/^```$/{/^```/!p}' >$T/page.sh");
    g_auto(Run) run = shell(scratch, IN_SCRATCH "sh -e page.sh");
    cr_assert_eq(run.status, 0, "%s", run.output);
    FOR_EACH_TEXT (part,
                   TEXTS("9 / 9", "Left for you to decide", "\nright,9,9,ok,2,1,2,2,2",
                         "\nuntouched,0,9,", "\nloops,8,9,ok,2,1,1,2,2", "\nnever-frees,8,9,")) {
        assert_contains(run.output, part);
    }
    assert_file_has(scratch, "my-exams/results/list/students/loops.txt", "Rule broken in list.c:");

    g_auto(Run) idle = shell(scratch, "make -C $T/my-exams/student_template/list run ARGS=a");
    assert_contains(idle.output, "list has no main");

    must_run(scratch, "cd $T/my-exams; rm -r class/*; cp -r reference/list class/hides");
    const char *const file = "my-exams/class/hides/list.c";
    edit_file(scratch->path, file, "\n#include <stdlib.h>", DISGUISED "#include <stdlib.h>");
    edit_file(scratch->path, file, "    free(list);", "    wipe(list);\n    free(list);");
    edit_file(scratch->path, file, "while (list != NULL) {\n        Node *rest",
              "EACH(reversed);\n    while (list != NULL) {\n        Node *rest");
    edit_file(scratch->path, "my-exams/subject/list/exam.ini", "[question reverse]",
              "[question reverse]\nrule.no_loops = 0.25\nrule.recursive = 0.5");
    must_run(scratch, IN_SCRATCH "cd my-exams; examiner grade class --exam list -o again");
    assert_file_has(scratch, "my-exams/again/list/grades.csv", "\nhides,7.5,9,ok,2,0.5,2,1,2");
    FOR_EACH_TEXT (part, TEXTS("Rule broken in list.c:9\n", "wipe uses memset", "EACH(reversed);",
                               "The rule broken at list.c:9 was counted under free")) {
        assert_file_has(scratch, "my-exams/again/list/students/hides.txt", part);
    }
}

static Scratch *stack_exercise(void) {
    Scratch *scratch = new_scratch();
    put_file(scratch->path, "old/include/stack.h",
             "#pragma once\ntypedef struct Stack Stack;\ntypedef struct { int low, high; } Span;\n"
             "Stack *stack_new(void);\nvoid stack_push(Stack *, int);\nint stack_pop(Stack *);\n"
             "Span span_of(int (*next)(void), unsigned n);\nvoid stack_dump(void);\n");
    put_file(scratch->path, "old/src/stack.c",
             "#include \"../include/stack.h\"\n#include <stdlib.h>\n#define SECRET 8\n"
             "struct Stack { int n, v[SECRET]; };\n/* A trick. */\nint trick(int n) { return n; }\n"
             "/* An empty one. */\nStack *stack_new(void) { return calloc(1, sizeof(Stack)); }\n"
             "void stack_push(Stack *s, int v) { s->v[s->n++] = trick(v); }\n"
             "int stack_pop(Stack *s) { return s->v[--s->n]; }\nvoid stack_dump(void) {}\n");
    put_file(scratch->path, "old/src/span.c",
             "#include \"stack.h\"\nSpan span_of(int (*next)(void), unsigned n)\n"
             "{\n    return (Span){next(), (int)n};\n}\n");
    put_file(scratch->path, "old/src/main.c", "int main(void) { return 0; }\n");
    put_file(
        scratch->path, "old/check.c",
        "#include <criterion/criterion.h>\n#include \"stack.h\"\nstatic Stack *s;\n"
        "static void setup(void) { s = stack_new(); }\nstatic int one(void) { return 1; }\n"
        "TestSuite(test_pop, .init = setup);\n"
        "Test(test_pop, a) { stack_push(s, 3); cr_assert_eq(stack_pop(s), 3); }\n"
        "Test(basics, a) { cr_assert(stack_new()); cr_assert_eq(span_of(one, 2).high, 2); }\n");
    return scratch;
}

Test(adoption, any_arrangement_becomes_an_exam_whose_stubs_earn_nothing) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = stack_exercise();
    edit_file(scratch->path, "old/check.c", "Test(basics", "Test(idle, a) {}\nTest(basics");
    g_auto(Run) run = shell(scratch, "make -s all; " IN_SCRATCH "examiner new lab --from old");
    cr_assert_eq(run.status, 0, "%s", run.output);
    assert_contains(run.output, "idle calls no function of the solution, so it is worth 0");
    assert_contains(run.output, "so they earn nothing: trick, stack_dump");
    FOR_EACH_TEXT (part,
                   TEXTS("sources = given/main.c, span.c, stack.c", "defines = span_of, stack_new",
                         "defines = stack_pop, stack_push\nuses = span_of, stack_new")) {
        assert_file_has(scratch, "subject/lab/exam.ini", part);
    }
    g_autofree char *stubs = get_file(scratch->path, "student_template/lab/stack.c");
    assert_contains(stubs, "/* An empty one. */\nStack *stack_new(void) {");
    assert_lacks(stubs, "trick");
    assert_lacks(stubs, "SECRET");
    must_run(scratch, "cd $T/student_template/lab; gcc -Wall -Wextra -Werror -c *.c");
    g_auto(Run) blank = shell(scratch, "make -C $T/student_template/lab check");
    assert_contains(blank.output, " 0 / 2");
    assert_lacks(blank.output, "failed");
}

static void assert_refused(const Scratch *scratch, const char *before, const char *cause) {
    g_auto(Run) run =
        shell(scratch,
              IN_SCRATCH "rm -rf try; cp -r old try; %s; examiner new lab --from try; "
                         "test $? = 2 && ! test -e subject/lab",
              before);
    cr_assert_eq(run.status, 0, "%s", run.output);
    assert_contains(run.output, cause);
}

Test(adoption, a_folder_that_is_no_exercise_is_refused) {
    g_autoptr(Scratch) scratch = stack_exercise();
    must_run(scratch, "make -s all");
    assert_refused(scratch, "rm -r try", "try is not a folder");
    assert_refused(scratch, "rm try/check.c", "no file includes Criterion");
    assert_refused(scratch, "rm try/src/s*.c", "try has no solution");

    assert_refused(scratch, "cp try/src/span.c try/b.c", "define span_of");
    assert_refused(scratch, "sed -i 's/stack_/my_/g; s/span_/my_/' try/check.c", "no test calls");
}
