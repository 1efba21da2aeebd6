/* grade.sh as a teacher meets it. Most submissions here answer one small question, for speed. */
#include "sandboxes.h"

/* Defines `student NAME N`, which adds a submission that no other N has, and `grade`. */
#define SETUP                                                                                      \
    "set -e; mkdir -p \"$T/tmp\" \"$T/class\"; export TMPDIR=\"$T/tmp\"\n"                         \
    "student() { mkdir -p \"$T/class/$1\"; cp student_template/ie2016/*.* \"$T/class/$1\"\n"       \
    "  (cat reference/ie2016/square_root.c; echo \"// $2\") >\"$T/class/$1/square_root.c\"; }\n"   \
    "grade() { " EXAMINER " grade \"$T/class\" -o \"$T/out\" \"$@\"; }\n"                          \
    "records() { ls \"$T\"/out/.cache 2>/dev/null | grep -c json || true; }\n"                     \
    "until_true() { for _ in $(seq 2400); do eval \"$1\" && return; sleep 0.05; done; false; }\n"

static void assert_refused(const char *arguments, const char *message) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_auto(Run) run = shell(scratch, SETUP "student a 1; grader/grade.sh %s", arguments);
    cr_assert_eq(run.status, 2, "%s", run.output);
    assert_contains(run.output, message);
}

static void assert_rows(const Scratch *scratch, int count) {
    g_autofree char *grades = get_file(scratch->path, "out/ie2016/grades.csv");
    g_auto(GStrv) parts = g_strsplit(grades, ",3,20,ok,", -1);
    cr_assert_eq(g_strv_length(parts), count + 1, "%s", grades);
}

Test(grade, wrong_use_gets_one_clear_error) {
    assert_refused("", "usage: examiner grade");
    assert_refused("\"$T/nowhere\" -o \"$T/out\"", "nowhere");
    assert_refused("\"$T/class\" -o \"$T/out\" --exam ie2015", "The exams are: ie2016 queens");
    assert_refused("\"$T/class\" -o \"$T/out\" -j0", "-j takes");
    assert_refused("\"$T/class\" -o \"$T/out\" --frobnicate", "--help");
    assert_refused("\"$T/class\" -o \"$T/class/out\"", "never written to");
}

Test(grade, references_score_20_and_templates_0_for_an_ordinary_user) {
    g_autoptr(Scratch) scratch = new_scratch();
    must_run(scratch,
             "set -e; home=\"$T/my exams\"; mkdir -p \"$home/build\" \"$T/my work/the class\"\n"
             "cp -a Makefile grader subject reference student_template tests \"$home\"\n"
             "cp -a build/examiner build/host build/libjudge.a build/objects build/exams "
             "\"$home/build\"\n"
             "cd \"$T/my work\"; for exam in ie2016 queens; do\n"
             "  cp -r \"$home/reference/$exam\" \"the class/$exam done\"\n"
             "  cp -r \"$home/student_template/$exam\" \"the class/$exam blank\"; done\n"
             "as=; if [ \"$(id -u)\" = 0 ]; then chown -R 4242 \"$home\" .\n"
             "  as='setpriv --reuid=4242 --regid=4242 --clear-groups'; fi\n"
             "$as env -u ASAN_OPTIONS \"$home/grader/grade.sh\" 'the class/'");
    g_autofree char *written = get_file(scratch->path, "my work/results/ie2016/grades.csv");
    g_autofree char *machine = get_file(scratch->path, "my work/results/queens/grades.csv");
    assert_contains(written, "ie2016 done,20,20,ok,3.5,1.5,3,1,0.5,1,1,2.5,1,1.5,2.5,1,3.5,3.5,0,");
    assert_contains(written, "ie2016 blank,0,20,ok,");
    assert_contains(machine, "queens done,20,20,ok,");
    assert_contains(machine, "queens blank,0,20,ok,");
}

Test(grade, a_broken_sandbox_stops_the_teacher_but_not_the_student) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = new_scratch();
    put_file(scratch->path, "bin/bwrap",
             "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied'; exit 1\n");
    must_run(scratch, SETUP "student a 1; chmod 755 \"$T/bin/bwrap\"");
    refuse_call("landlock_create_ruleset", -1, 0);
    g_auto(Run) refused = shell(scratch, SETUP "PATH=\"$T/bin:$PATH\" grade");
    cr_assert_eq(refused.status, 2);
    assert_contains(refused.output, "uid map: Permission denied");
    assert_contains(refused.output, "--no-sandbox");
    must_run(scratch, SETUP "PATH=\"$T/bin:$PATH\" grade --no-sandbox");
    assert_rows(scratch, 1);
    must_run(scratch, SETUP "PATH=\"$T/bin:$PATH\" make check DIR=\"$T/class/a\" Q=ex2");
}

Test(grade, without_valgrind_it_says_that_memory_was_not_checked) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = new_scratch();
    g_auto(Run) run = shell(scratch, SETUP "student a 1; grade");
    assert_contains(run.output, "memory was not checked");
    assert_rows(scratch, 1);
    g_autofree char *feedback = get_file(scratch->path, "out/ie2016/students/a.txt");
    assert_contains(feedback, "not checked");
}

Test(grade, a_valgrind_that_cannot_start_stops_the_marking) {
    g_autoptr(Scratch) scratch = new_scratch();
    put_program(scratch, "valgrind", "#!/bin/sh\nexit 1\n");
    g_auto(Run) run = shell(scratch, SETUP "student a 1; grade");
    cr_assert_eq(run.status, 2, "%s", run.output);
    assert_contains(run.output, "valgrind cannot start here");
}

/* This Valgrind passes its trial, and then runs no host. */
Test(grade, a_broken_valgrind_stops_the_run_before_anyone_is_marked) {
    g_autoptr(Scratch) scratch = new_scratch();
    put_file(scratch->path, "bin/valgrind", "#!/bin/sh\nexit 0\n");
    g_auto(Run) run = shell(
        scratch, SETUP "student a 1; chmod 755 \"$T/bin/valgrind\"; PATH=\"$T/bin:$PATH\" grade");
    cr_assert_eq(run.status, 2, "%s", run.output);
    assert_contains(run.output, "cannot run the tests of ie2016 on its reference");
    must_run(scratch, SETUP "test ! -e \"$T/out/ie2016/grades.csv\" && grade");
    assert_rows(scratch, 1);
}

/* The suite starts to crash once the exam has passed its check. */
Test(grade, the_graders_own_fault_is_an_error_and_not_a_zero) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = new_scratch();
    must_run(scratch,
             "PATH=$PWD/build:$PATH; cd $T; examiner new lab --program && "
             "echo '#include \"judge.h\"\n#include <unistd.h>\n"
             "__attribute__((constructor)) static void fall(void) {\n"
             "    if (access(\"'$T/broken'\", F_OK) == 0) abort();\n}' >tests/lab/fall.c && "
             "examiner check --exam lab reference/lab && touch broken");
    const char *const command = "E=$PWD/" EXAMINER "; cd $T; $E grade reference/lab --exam lab";
    g_auto(Run) run = shell(scratch, "%s", command);
    cr_assert_eq(run.status, 1, "%s", run.output);
    must_run(scratch,
             "grep ',,20,error,' $T/results/lab/grades.csv && rm $T/broken && %s && "
             "grep ',20,20,ok,' results/lab/grades.csv",
             command);
}

static void assert_resumes_after(const char *signal) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_auto(Run) run = shell(
        scratch,
        SETUP
        "student a 1; student b 2; student c 3; student d 4\n" EXAMINER
        " grade \"$T/class\" -o \"$T/out\" -j1 &\n"
        "until_true '[ $(records) -ge 1 ] && ls \"$T\"/tmp/*/*/judge-0/plan.json >/dev/null 2>&1'\n"
        "kill -%s $!; wait $! || true\n"
        "until_true '! grep -qs \"$T/[tc][ml]\" /proc/[0-9]*/cmdline'\n"
        "kept=$(records); grade | grep \"Ran $((4 - kept)) of 4\"; [ $kept -lt 4 ]\n"
        "ls -A \"$T/tmp\" | wc -l | grep -x 0",
        signal);
    cr_assert_eq(run.status, 0, "%s", run.output);
    assert_rows(scratch, 4);
}

Test(grade, it_resumes_after_ctrl_c) {
    assert_resumes_after("INT");
}

Test(grade, it_resumes_after_kill_9) {
    assert_resumes_after("KILL");
}

/* The small disk is a tmpfs that only this test sees. */
Test(grade, it_resumes_after_a_full_disk) {
    g_autoptr(Scratch) scratch = new_scratch();
    put_file(scratch->path, "inside.sh",
             SETUP "grade; cp \"$T/out/ie2016/grades.csv\" \"$T/before.csv\"; student b 2\n"
                   "head -c 2M /dev/zero >\"$T/out/filler\" || true\n"
                   "! grade; cmp \"$T/out/ie2016/grades.csv\" \"$T/before.csv\"\n"
                   "rm \"$T/out/filler\"; grade; cat \"$T/out/ie2016/grades.csv\"\n");
    g_auto(Run) run = shell(scratch, SETUP "student a 1; mkdir \"$T/out\"\n"
                                           "[ \"$(id -u)\" = 0 ] && own='unshare -m' || own='bwrap "
                                           "--dev-bind / / --size 1048576 --tmpfs '$T/out\n"
                                           "$own bash -c '[ $(id -u) != 0 ] || mount -t tmpfs -o "
                                           "size=1m small \"$T/out\"; bash \"$T/inside.sh\"'");
    cr_assert_eq(run.status, 0, "%s", run.output);
    assert_contains(run.output, "No space left on device");
    assert_contains(run.output, "\nb,3,20,ok,");
}

Test(grade, points_that_fall_short_of_the_scale_get_a_note) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = new_scratch();
    g_auto(Run) run =
        shell(scratch, SETUP
              "student a 1; mkdir \"$T/exams\"\n"
              "cp -r --parents {subject,reference,student_template,tests}/ie2016 \"$T/exams\"\n"
              "sed -i 's/^points = 3$/points = 2/' \"$T/exams/subject/ie2016/exam.ini\"\n"
              "grade --exams \"$T/exams\"; cat \"$T/out/ie2016/grades.csv\"");
    assert_contains(run.output, "add up to 19");
    assert_contains(run.output, "\na,2,20,ok,");
}

Test(grade, a_private_tmpdir_and_umask_do_no_harm) {
    g_autoptr(Scratch) scratch = new_scratch();
    must_run(scratch, SETUP "umask 077; student a 1; chmod 700 \"$T/tmp\"; grade");
    assert_rows(scratch, 1);
}

Test(grade, two_runs_on_one_folder_take_turns) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_auto(Run) run =
        shell(scratch, SETUP "student a 1; student b 2; grade & grade; wait $!; grade --force");
    cr_assert_eq(run.status, 0, "%s", run.output);
    assert_contains(run.output, "Ran 0 of 2");
    cr_assert_neq(strstr(run.output, "Ran 2 of 2"), g_strrstr(run.output, "Ran 2 of 2"), "%s",
                  run.output);
    assert_rows(scratch, 2);
}
