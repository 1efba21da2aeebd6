/* Decisions and policies through `examiner grade`, and between it and the desk. */
#include "support/desk_class.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

/* Everyone hands in only written answers, for speed: the reference's are worth 5. */
#define SETUP                                                                                      \
    "set -e; R=$PWD; cd \"$T\"\n"                                                                  \
    "student() { to=\"$1/$2_$3_assignsubmission_file\"; mkdir -p \"$to\"\n"                        \
    "  cp \"$R/reference/ie2016/answers.txt\" \"$to\"; }\n"                                        \
    "grade() { \"$R/" EXAMINER "\" grade --exam ie2016 -o . \"$@\"; }\n"

#define GRADES "ie2016/grades.csv"

Test(policies, lateness_and_absence_hold_from_grade_to_the_desk_and_back) {
    g_autoptr(Scratch) scratch = new_scratch();
    put_file(scratch->path, "sheet.csv",
             "Identifier,Full name,Grade,Maximum grade,Last modified (submission)\n"
             "Participant 1,One Early,,20,\"Thursday, 15 January 2026, 5:00 PM\"\n"
             "Participant 2,Two Late,,20,\"Saturday, 17 January 2026, 9:00 AM\"\n"
             "Participant 3,Three Away,,20,-\n");
    put_file(scratch->path, "list.csv", "name\nOne Early\nTwo Late\nThree Away\n");
    put_file(scratch->path, "ie2016/overrides.csv",
             "student,question,points,adjust,comment\n*,deadline,2026-01-15 18:00\n"
             "*,late_per_day,1\nOne Early,total,,-0.5,Unsigned.\n");
    must_run(scratch, SETUP "student class 'One Early' 1; student class 'Two Late' 2\n"
                            "grade class --worksheet sheet.csv --class-list list.csv --similar\n"
                            "rm sheet.csv list.csv; mv class hidden");
    g_autoptr(MarkedClass) class = open_as(scratch, "ie2016", "one");
    expect_written(class, scratch, GRADES,
                   "notes,days_late,late_penalty,adjustment\nOne Early,4.5,20,");
    expect_written(class, scratch, GRADES, "\nThree Away,,20,absent,");
    expect_written(class, scratch, GRADES, ",2,2,0\n");
    DECIDE(class, {DECIDE_EXTENSION, "Two Late", .amount = 1});
    expect_written(class, scratch, "ie2016/worksheet.csv", "Two Late,4,20");
    must_run(scratch, SETUP
             "cp -r ie2016 desk; grade hidden\n"
             "diff -r -x .store -x .written -x index.html ie2016 desk; test ! -e desk/set-aside");
    g_auto(Run) run =
        shell(scratch, SETUP "student late 'One Early' 1; student late 'Three Away' 3\n"
                             "echo '# again' >>late/One*/answers.txt; grade late --add\n"
                             "cut -d, -f1,2,4 " GRADES);
    assert_contains(run.output, "One Early,5,review\nThree Away,5,review\nTwo Late,4,");
    assert_contains(run.output, "WARNING: One Early: The submission: the files have changed since");
    cr_expect(marked_class_is_outdated(class));
    g_autofree char *again = get_file(scratch->path, "ie2016/students/One Early.json");
    assert_contains(again, "It is not known when this was handed in");
}

/* The child says when each change is saved, and is killed while its files are being written. */
static void mark_until_killed(const Scratch *scratch, int told, double points) {
    MarkedClass *class = open_as(scratch, "days", "one");
    DECIDE(class, {DECIDE_POINTS, "overrun", "q2", .amount = points});
    if (write(told, "", 1) == 1) {
        pause();
    }
    _exit(1);
}

Test(policies, a_folder_of_the_first_release_is_marked_by_hand_through_kills) {
    g_autoptr(Scratch) scratch = new_scratch();
    must_run(scratch, "cp -r tests/grader/samples/released/results/days \"$T\"");
    MarkedClass *class = open_as(scratch, "days", "one");
    DECIDE(class, {DECIDE_SEEN, .student = "missing-semicolon"});
    expect_written(class, scratch, "days/grades.csv", "missing-semicolon,8,20,ok,0,8,0,0,\n");
    expect_written(class, scratch, "days/grades-fr.csv", "wrong-century;17,5;20;ok;9,5;8");
    marked_class_close(class);
    for (int round = 1; round <= 8; round++) {
        int ends[2];
        cr_assert_eq(pipe(ends), 0);
        const pid_t child = fork();
        cr_assert_geq(child, 0);
        if (child == 0) {
            mark_until_killed(scratch, ends[1], round);
        }
        close(ends[1]);
        cr_assert_eq(read(ends[0], &(char){0}, 1), 1);
        close(ends[0]);
        g_usleep(4000UL * round);
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
    }
    marked_class_close(open_as(scratch, "days", "two"));
    must_run(scratch, "cd \"$T/days\"; grep -q '^overrun,20,20,ok,12,8,' grades.csv && "
                      "grep -q '20 / 20' students/overrun.txt && [ $(ls set-aside | wc -l) = 1 ]");
}
