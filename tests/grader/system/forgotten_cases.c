/* Cases that the teacher forgot, and mends that wait for the teacher: by the command, at the desk,
 * and in verify. */
#include "model/message.h"
#include "support/desk_client.h"
#include "support/support.h"

#define IN_LAB "E=$PWD/" EXAMINER "; cd $T; $E "
#define GRADE IN_LAB "grade class --class --exam lab"

/* Right, but for equal numbers. */
#define BLIND_TO_TIES                                                                              \
    "    int peak = c;\n    if (a > b && a > c)\n        peak = a;\n"                              \
    "    if (b > a && b > c)\n        peak = b;\n"
#define RIGHT "    int peak = a > b ? a : b;\n    peak = peak > c ? peak : c;\n"

static Scratch *new_lab(const char *name) {
    hide_valgrind();
    Scratch *scratch = new_scratch();
    must_run(scratch,
             "cd tests/grader/samples/labs/%s; mkdir -p $T/{subject/lab,reference,student_template,"
             "tests,class}; cp exam.ini $T/subject/lab; echo 'A lab.' >$T/subject/lab/README.md; "
             "cp -r reference $T/reference/lab; cp -r template $T/student_template/lab; "
             "cp -r tests $T/tests/lab",
             name);
    return scratch;
}

static void add_student(const Scratch *scratch, const char *name, const char *body) {
    g_autofree char *path = g_strdup_printf("class/%s/lab.c", name);
    g_autofree char *text = g_strdup_printf(
        "#include <stdio.h>\n/* %s */\nint main(void) {\n    int a, b, c;\n"
        "    scanf(\"%%d %%d %%d\", &a, &b, &c);\n%s    printf(\"Highest: %%d\\n\", peak);\n}\n",
        name, body);
    put_file(scratch->path, path, text);
}

static Scratch *class_with_ties(void) {
    Scratch *scratch = new_lab("wording");
    add_student(scratch, "ties-1", BLIND_TO_TIES);
    add_student(scratch, "ties-2", BLIND_TO_TIES);
    add_student(scratch, "right-1", RIGHT);
    add_student(scratch, "right-2", RIGHT);
    return scratch;
}

static void expect_rows(const Scratch *scratch, const char *const *rows) {
    g_autofree char *grades = get_file(scratch->path, "results/lab/grades.csv");
    FOR_EACH_TEXT (row, rows) {
        assert_contains(grades, row);
    }
}

static char *first_proposal(const Run *run) {
    char *name = found_in(run->output, "--accept (found-\\w+)");
    cr_assert_not_null(name, "%s", run->output);
    return name;
}

Test(forgotten_cases, one_item_asks_for_the_class_and_a_command_decides) {
    g_autoptr(Scratch) scratch = class_with_ties();
    g_auto(Run) graded = shell(scratch, GRADE);
    assert_contains(graded.output, "2 ok, 2 to review");
    assert_contains(graded.output, "q1: 2 who pass your cases fail on `2 2 1`");
    assert_contains(graded.output, "the reference prints: Highest: 2\n");
    assert_contains(graded.output, "ties-1 prints: Highest: 1\n");
    assert_lacks(graded.output, "review  ties-1");
    expect_rows(scratch, TEXTS("ties-1,20,20,review", "ties-2,20,20,review", "right-1,20,20,ok"));
    g_autofree char *feedback = get_file(scratch->path, "results/lab/students/ties-1.html");
    assert_lacks(feedback, "2 2 1");
    g_autofree char *page = get_file(scratch->path, "results/lab/index.html");
    assert_contains(page, "2 who pass your cases fail on");

    g_autofree char *name = first_proposal(&graded);
    must_run(scratch, "mv $T/class $T/gone; " IN_LAB "cases --accept %s", name);
    expect_rows(scratch, TEXTS("ties-1,16.667,20,ok", "ties-2,16.667,20,ok", "right-1,20,20,ok"));
    must_run(scratch, "test \"$(cat $T/tests/lab/q1/%s.out)\" = 'Highest: 2'", name);

    must_run(scratch, IN_LAB "cases --refuse %s", name);
    expect_rows(scratch, TEXTS("ties-1,20,20,ok", "ties-2,20,20,ok"));
    g_auto(Run) next_year = shell(scratch, "mv $T/gone $T/class; rm -r $T/results; " GRADE);
    assert_contains(next_year.output, "4 ok, 0 to review");
    g_auto(Run) listed = shell(scratch, IN_LAB "cases");
    assert_contains(listed.output, "refused   lab q1  `2 2 1`");
    g_auto(Run) unknown = shell(scratch, IN_LAB "cases --accept found-000000");
    cr_assert_eq(unknown.status, 2);
    assert_contains(unknown.output, "no case called found-000000");
}

Test(forgotten_cases, a_case_that_was_shown_can_be_accepted_once_it_is_no_longer_proposed) {
    g_autoptr(Scratch) scratch = class_with_ties();
    g_auto(Run) graded = shell(scratch, GRADE);
    g_autofree char *name = first_proposal(&graded);
    add_student(scratch, "ties-1", RIGHT);
    add_student(scratch, "ties-2", RIGHT);
    must_run(scratch, GRADE);
    g_auto(Run) listed = shell(scratch, IN_LAB "cases");
    assert_contains(listed.output, "No case has been proposed");
    must_run(scratch, IN_LAB "cases --accept %s", name);
    must_run(scratch, "test \"$(cat $T/tests/lab/q1/%s.out)\" = 'Highest: 2'", name);
}

Test(forgotten_cases, what_most_students_do_otherwise_is_not_proposed) {
    g_autoptr(Scratch) scratch = class_with_ties();
    add_student(scratch, "right-2", BLIND_TO_TIES);
    g_auto(Run) graded = shell(scratch, GRADE);
    assert_contains(graded.output, "4 ok, 0 to review");
}

Test(forgotten_cases, three_are_proposed_at_most_and_the_others_wait) {
    g_autoptr(Scratch) scratch = new_lab("wording");
    const char *const faults[] = {"a == b && b < c", "a == c && c < b", "b == c && c < a",
                                  "a == b && c < b"};
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autofree char *body = g_strdup_printf(RIGHT "    peak += %s;\n", faults[i]);
        add_student(scratch, DIGITS(i), body);
    }
    g_auto(Run) graded =
        shell(scratch, GRADE " | grep -c -e 'who passes your cases' -e 'once the others'");
    cr_assert(g_str_has_suffix(graded.output, "4\n"), "%s", graded.output);
    must_run(scratch, "test $(ls $T/results/lab/proposed/q1/*.in | wc -l) = 3");
}

static void await_text(const RunningDesk *desk, const char *path, const char *part) {
    enum { MOST_TRIES = 1200 };
    for (int i = 0; i < MOST_TRIES; i++) {
        g_autofree char *reply = ask_desk(desk, path, NULL);
        if (strstr(reply, part) != NULL) {
            return;
        }
        g_usleep(G_USEC_PER_SEC / 10);
    }
    cr_assert_fail("the desk never said %s", part);
}

Test(forgotten_cases, the_desk_accepts_one_for_everyone) {
    g_autoptr(Scratch) scratch = class_with_ties();
    must_run(scratch, "sed -i '$ a group.all = 4: c1, c2, c3, c4, c5' $T/subject/lab/exam.ini");
    g_auto(Run) graded = shell(scratch, GRADE);
    g_autofree char *name = first_proposal(&graded);
    g_autofree char *results = g_build_filename(scratch->path, "results", NULL);
    const RunningDesk desk = start_desk(EXAMINER, results, "Marker");
    await_text(&desk, "lab/", "2 who pass your cases fail on");
    g_autofree char *refusal = ask_desk(&desk, "lab/cases", "do=accept&case=--help");
    cr_assert_eq(status_of(refusal), 409);
    g_autofree char *form = g_strconcat("do=accept&case=", name, NULL);
    g_autofree char *reply = ask_desk(&desk, "lab/cases", form);
    cr_assert_eq(status_of(reply), 200, "%s", reply);
    await_text(&desk, "lab/", "<b>17</b>");
    stop_desk(&desk, SIGTERM);
    expect_rows(scratch, TEXTS("ties-1,14,20,ok", "right-1,20,20,ok"));
}

Test(forgotten_cases, a_mend_that_is_offered_counts_once_it_is_accepted) {
    g_autoptr(Scratch) scratch = new_lab("weak-tests");
    must_run(scratch,
             "cp -r tests/grader/samples/labs/weak-tests/class/last-plus-one $T/class; " GRADE);
    g_autofree char *results = g_build_filename(scratch->path, "results", NULL);
    const RunningDesk desk = start_desk(EXAMINER, results, "Marker");
    g_autofree char *screen = ask_desk(&desk, "lab/left", NULL);
    assert_contains(screen, "accepted, it gives 7");
    g_autofree char *key = found_in(screen, "name=\"student\" value=\"(\\w+)\"");
    g_autofree char *form = g_strdup_printf("do=accept&question=weak&edition=99&student=%s", key);
    g_autofree char *reply = ask_desk(&desk, "lab/decide", form);
    cr_assert_eq(status_of(reply), 200, "%s", reply);
    stop_desk(&desk, SIGTERM);
    expect_rows(scratch, TEXTS("last-plus-one,14,20,ok"));
    g_autofree char *feedback = get_file(scratch->path, "results/lab/students/last-plus-one.txt");
    assert_contains(feedback, "Slip in lab.c:5");
    assert_contains(feedback, "Your teacher accepted a mend, for 7.");
}

Test(forgotten_cases, verify_proposes_what_would_catch_a_mutant) {
    g_autoptr(Scratch) scratch = new_lab("mend-evidence");
    g_auto(Run) first = shell(scratch, IN_LAB "verify --exam lab --match 'c {> => >=} 9'");
    cr_assert_eq(first.status, 1, "%s", first.output);
    assert_contains(first.output, " 9` would catch 1 of these mutants");
    g_autofree char *name = first_proposal(&first);
    must_run(scratch, IN_LAB "cases --accept %s && $E verify --exam lab --match 'c {> => >=} 9'",
             name);
}
