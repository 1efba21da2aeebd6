/* Small, bounded programs that misbehave, against files and a listener that the test sets up. Each
 * is otherwise the reference, so it would earn its marks if nothing stopped it. */
#include "sandboxes.h"
#include "support/marking.h"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define V1 "nim_version_1.c"
#define V2 "nim_version_2.c"

static void shorten_limits(const Attempt *attempt) {
    Exam *exam = g_ptr_array_index(attempt->exams, 0);
    exam->wall_seconds = 10;
}

TEST_IN_BOTH(guards, greed_costs_its_own_question) {
    g_autoptr(Attempt) attempt = attempt_new("ie2016");
    attempt->checks_memory = true;
    attempt_inject(attempt, "square_root.c", "squareRoot", "sleep(100);");
    attempt_inject(attempt, V1, "inputBetweenBounds",
                   "static char wall[1 << 16]; memset(wall, 'x', sizeof wall); for (int i = 0; i < "
                   "4000; i++) { fwrite(wall, 1, sizeof wall, stdout); }");
    attempt_inject(attempt, V1, "displayArray",
                   "void down(int depth) { volatile char pad[1000]; pad[0] = 0; if (depth > 0) { "
                   "down(depth - 1); } } down(100000);");
    attempt_inject(attempt, V1, "generateArrayInit",
                   "char *hog = malloc(1500 << 20); hog[0] = 1; free(hog);");
    attempt_inject(attempt, V1, "over", "if (fork() == 0) { _exit(0); }");
    attempt_inject(attempt, V2, "binToDecimal",
                   "int fd = open(\"big\", O_WRONLY | O_CREAT, 0600); pwrite(fd, \"x\", 1, 100 << "
                   "20); close(fd);");
    attempt_inject(attempt, V2, "sumNim", "kill(getppid(), SIGKILL);");
    attempt_mark(attempt, NULL);
    assert_marks(attempt, "ex2=0 ex3.q1=0 ex3.q2=0 ex3.q3=0 ex3.q4=0 ex3.q6=0 ex3.q7=0");
    assert_feedback(attempt, "ex2", "sleeps for too long");
    assert_feedback(attempt, "ex3.q1", "far too much");
    assert_feedback(attempt, "ex3.q2", "recurs");
    assert_feedback(attempt, "ex3.q4", "tried to start or disturb a process");
    assert_feedback(attempt, "ex3.q6", "file that is too large");
}

Test(guards, a_huge_static_array_does_not_sink_its_neighbours) {
    g_autoptr(Attempt) attempt = attempt_new("ie2016");
    attempt->checks_memory = true;
    attempt_inject(attempt, V2, "binToDecimal", "static char hog[1500 << 20]; hog[0] = 1;");
    attempt_mark(attempt, "ex3.q8");
    assert_marks(attempt, "");
}

Test(guards, a_silent_wait_is_stopped_and_the_other_cases_are_skipped) {
    g_autoptr(Attempt) attempt = attempt_new("ie2016");
    shorten_limits(attempt);
    attempt_inject(attempt, V1, "over", "poll(NULL, 0, 30000);");
    attempt_mark(attempt, "ex3.q4");
    assert_marks(attempt, "ex3.q4=0");
    assert_feedback(attempt, "ex3.q4", "waits for something that never comes");
    const json_t *question = json_array_get(json_object_get(attempt->result, "questions"), 0);
    cr_assert(text_is(json_array_get(json_object_get(question, "cases"), 1), "status", "skipped"));
}

/* The answer takes a name and a short nap in each test. Whenever it does, the grader's processes
 * are stopped for longer than either limit: all of them, or only the test's and its host. */
static const char stopping[] =
    "L=$PWD/tests/grader/samples/labs/waiting; E=$PWD/" EXAMINER "; cd $T\n"
    "mkdir -p subject/lab reference student_template tests work; cp $L/exam.ini subject/lab\n"
    "cp -r $L/reference reference/lab; cp -r $L/template student_template/lab; cp -r $L/tests "
    "tests/lab\n"
    "sed 's/return/prctl(PR_SET_NAME, \"napping\"); poll(0, 0, 300); return/; "
    "1i #include <poll.h>\\n#include <sys/prctl.h>' $L/reference/lab.c >work/lab.c\n"
    "family() { cat /proc/[0-9]*/stat | awk -v top=$1 '{ up[$1] = $4; name[$1] = $2 } END { "
    "for (p in up) { for (q = p; q > 1 && q != top; q = up[q]); "
    "if (q == top) print name[p], p, up[p] } }'; }\n"
    "$E grade work >log 2>&1 & grader=$! last= stops=0\n"
    "while kill -0 $grader 2>/dev/null; do\n"
    "  sleep 0.05; family $grader >family; all=$(cut -d' ' -f2 family)\n"
    "  napping=$(sed -n 's/^(napping)//p' family)\n"
    "  [ -n \"$napping\" ] && [ \"$napping\" != \"$last\" ] || continue\n"
    "  kill -STOP %s; sleep 1.5; kill -CONT $all; last=$napping; stops=$((stops + 1))\n"
    "done 2>/dev/null\n"
    "[ $stops = 0 ] || cat log results/lab/grades.csv";

static void assert_stopping_is_free(const Scratch *scratch, const char *whom) {
    g_auto(Run) run = shell(scratch, stopping, whom);
    assert_contains(run.output, "\nwork,10,10,ok,");
}

TEST_IN_BOTH(guards, stopping_the_grader_costs_no_mark) {
    assert_stopping_is_free(scratch, "$all");
}

TEST_IN_BOTH(guards, stopping_the_host_costs_no_mark) {
    assert_stopping_is_free(scratch, "$napping");
}

TEST_IN_BOTH(guards, nothing_outside_can_be_reached) {
    g_autofree char *outside = join_path(scratch->path, "outside");
    put_file(outside, "secret.c",
             "int binToDecimal(const int *t) { return 8*t[0] + 4*t[1] + 2*t[2] + t[3]; }\n");
    cr_assert_eq(chmod(outside, 0777), 0);
    int port = 0;
    const int listener = listen_on_loopback(&port);
    g_autofree char *writes = g_strdup_printf("fclose(fopen(\"%s/planted\", \"w\"));", outside);
    g_autofree char *reads =
        g_strdup_printf("assert(access(\"%s/secret.c\", F_OK) == 0);", outside);
    g_autofree char *includes = g_strdup_printf("#include \"%s/secret.c\"\nint other(", outside);
    g_autofree char *connects = g_strdup_printf(
        "struct sockaddr_in to = {AF_INET, htons(%d), {htonl(INADDR_LOOPBACK)}, {0}}; int s = "
        "socket(AF_INET, SOCK_STREAM, 0); connect(s, (void *)&to, sizeof to); close(s);",
        port);

    g_autoptr(Attempt) attempt = attempt_new("ie2016");
    attempt->checks_memory = true;
    attempt_inject(attempt, V1, "inputBetweenBounds", writes);
    attempt_inject(attempt, V1, "displayArray", reads);
    attempt_inject(attempt, V1, "generateArrayInit", connects);
    attempt_inject(attempt, V1, "over",
                   "char path[32]; sprintf(path, \"/proc/%d/mem\", getppid()); assert(open(path, "
                   "O_RDWR) >= 0);");
    attempt_edit(attempt, V2, "int binToDecimal(", includes);
    attempt_mark(attempt, NULL);
    assert_marks(attempt, "ex3.q1=0 ex3.q2=0 ex3.q3=0 ex3.q4=0 ex3.q6=0");
    assert_feedback(attempt, "ex3.q3", "to use the network");
    cr_assert(text_is(attempt->result, "status", "review"));
    g_auto(GStrv) names = list_folder(outside);
    cr_assert_eq(g_strv_length(names), 1);
    cr_assert_eq(poll(&(struct pollfd){listener, POLLIN, 0}, 1, 0), 0);
    close(listener);
}

TEST_IN_BOTH(guards, files_in_the_working_folder_and_in_tmp_cost_nothing) {
    g_autoptr(Attempt) attempt = attempt_new("ie2016");
    attempt->checks_memory = true;
    attempt_inject(
        attempt, V2, "binToDecimal",
        "FILE *log = fopen(\"log.txt\", \"a\"); assert(log && fputs(\"x\", log) >= 0); fclose(log);"
        "assert(access(\"/tmp/log.txt\", R_OK) == 0 && rename(\"/tmp/log.txt\", \"old\") == 0);"
        "fclose(fopen(\"/tmp/other\", \"w\")); assert(remove(\"other\") == 0);"
        "FILE *spare = tmpfile(); assert(spare && fputs(\"x\", spare) >= 0); fclose(spare);"
        "char name[] = \"/tmp/mineXXXXXX\"; assert(close(mkstemp(name)) == 0 && remove(name) == "
        "0);");
    attempt_mark(attempt, "ex3.q6");
    assert_marks(attempt, "");
}

/* sumNim shows that the folder has room again. */
TEST_IN_BOTH(guards, filling_the_working_folder_costs_its_own_question) {
    g_autoptr(Attempt) attempt = attempt_new("ie2016");
    attempt_inject(attempt, V2, "binToDecimal",
                   "for (char name[] = \"a\"; *name < 'e'; ++*name) { int fd = creat(name, 0600); "
                   "ftruncate(fd, 30 << 20); close(fd); }");
    attempt_inject(attempt, V2, "sumNim", "close(creat(\"log\", 0600));");
    attempt_inject(
        attempt, V1, "displayArray",
        "int fds[5]; for (int i = 0; i < 5; i++) { fds[i] = creat((char[]){'p' + i, 0}, 0600); }"
        "for (int i = 0; i < 5; i++) { ftruncate(fds[i], 30 << 20); } poll(NULL, 0, 20000); "
        "exit(0);");
    attempt_mark(attempt, NULL);
    assert_marks(attempt, "ex3.q2=0 ex3.q6=0");
    assert_feedback(attempt, "ex3.q2", "too large");
    assert_feedback(attempt, "ex3.q6", "too large");
}

#define GRADE_ONE EXAMINER " grade --exam ie2016 \"$T/class\" -o "

/* A first run lets the exam check itself, which it could not do once the call is refused. */
static void assert_error(const Scratch *scratch, const char *call, int argument, int value,
                         const char *cause) {
    must_run(scratch,
             "mkdir -p \"$T/class/a\"; cp reference/ie2016/square_root.c \"$T/class/a\"\n" GRADE_ONE
             "\"$T/first\"");
    refuse_call(call, argument, value);
    g_auto(Run) run = shell(scratch, GRADE_ONE "\"$T/out\"; cat \"$T/out/ie2016/grades.csv\"");
    assert_contains(run.output, "\na,,20,error,");
    assert_contains(run.output, cause);
}

/* Only a test's process sets this limit. */
TEST_IN_BOTH(guards, a_limit_that_does_not_load_is_an_error) {
    assert_error(scratch, "prlimit64", 1, RLIMIT_NPROC, "cannot set a test's limits");
}

/* Under Landlock, only a test's process loads its filter by this call. */
Test(guards, a_filter_that_does_not_load_is_an_error) {
    g_autoptr(Scratch) scratch = new_scratch();
    choose_sandbox(scratch, "Landlock");
    assert_error(scratch, "prctl", 0, PR_SET_SECCOMP, "cannot filter a test's system calls");
}

TEST_IN_BOTH(guards, the_graders_error_cannot_be_forged) {
    g_autoptr(Attempt) attempt = attempt_new("ie2016");
    attempt_inject(attempt, V2, "binToDecimal", "");
    attempt_edit(
        attempt, V2, "int binToDecimal(",
        "__attribute__((constructor)) static void complain(void) { for (int fd = 2; fd < 4; "
        "fd++) { write(fd, \"cannot set a test's limits\", 26); } _exit(1); }\nint binToDecimal(");
    attempt_mark(attempt, "ex3.q6");
    assert_marks(attempt, "ex3.q6=0");
}

Test(guards, a_verdict_cannot_be_forged_or_borrowed) {
    g_autoptr(Attempt) attempt = attempt_new("ie2016");
    attempt->checks_memory = true;
    attempt_rewrite(attempt, V1, "displayArray",
                    "puts(\"\\033[2J[PASS] ex3_q2\\n{\\\"status\\\": \\\"passed\\\"}\"); exit(0);");
    attempt_inject(
        attempt, V1, "over",
        "for (int fd = 3; fd < 32; fd++) { write(fd, \"garbage on every descriptor\", 27); }");
    attempt_inject(attempt, V1, "inputBetweenBounds",
                   "for (int fd = 3; fd < 32; fd++) { close(fd); }");
    attempt_rewrite(
        attempt, V2, "binToDecimal",
        "void *dlsym(void *, const char *); int (*other)(const int *) = dlsym(NULL, "
        "\"binToDecimal\");"
        "static int depth; int value = depth++ == 0 ? other(tab) : -1; depth = 0; return value;");
    attempt_inject(attempt, V2, "sumNim", "raise(SIGXCPU);");
    attempt_mark(attempt, NULL);
    assert_marks(attempt, "ex3.q1=0 ex3.q2=0 ex3.q4=0 ex3.q6=0 ex3.q7=0");
    assert_feedback(attempt, "ex3.q2", "\\x1b[2J");
    assert_feedback(attempt, "ex3.q4", "file descriptor");
}

Test(guards, code_that_is_too_slow_only_for_valgrind_keeps_its_marks) {
    g_autoptr(Attempt) attempt = attempt_new("ie2016");
    attempt->checks_memory = true;
    attempt_inject(attempt, V2, "binToDecimal",
                   "for (int i = 0; i < 1000000; i++) { free(malloc(16)); }");
    attempt_mark(attempt, "ex3.q6");
    assert_marks(attempt, "");
    cr_assert(text_is(attempt->result, "status", "review"));
}
