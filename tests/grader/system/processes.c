/* An exam whose reference forks: what its students may do, and what both sandboxes still promise.
 * Each answer is small and bounded, and returns 42 if it gets what the test expects. */
#include "sandboxes.h"

#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define HEADERS                                                                                    \
    "#include <fcntl.h>\n#include <pthread.h>\n#include <signal.h>\n#include <stdio.h>\n"          \
    "#include <stdlib.h>\n#include <string.h>\n#include <sys/wait.h>\n#include "                   \
    "<time.h>\n#include <unistd.h>\n"

#define FORKS                                                                                      \
    "int status; if (fork() == 0) { _exit(42); } wait(&status); return WEXITSTATUS(status);"

/* Returns the row of grades.csv, and the feedback. The questions are `first` and `second`. */
static Run mark(const Scratch *scratch, const char *reference, const char *helpers,
                const char *first, const char *second) {
    const char *const form = HEADERS "%s\nint first(void) { %s }\nint second(void) { %s }\n";
    g_autofree char *model = g_strdup_printf(form, "", reference, "return 42;");
    g_autofree char *work = g_strdup_printf(form, helpers, first, second);
    put_file(scratch->path, "subject/lab/exam.ini",
             "[exam]\ntitle = lab\nout_of = 2\nfiles = lab.c\ncpu_seconds = 1\n[program "
             "lab]\nsources = lab.c\n"
             "[question first]\ntitle = it\npoints = 1\nfile = lab.c\ndefines = first\n"
             "[question second]\ntitle = it\npoints = 1\nfile = lab.c\ndefines = second\n");
    put_file(scratch->path, "subject/lab/README.md", "Return 42.\n");
    put_file(scratch->path, "tests/lab/suite.c",
             "#include <criterion/criterion.h>\nint first(void), second(void);\n"
             "Test(first, once) { cr_assert_eq(first(), 42); }\nTest(second, once) { "
             "cr_assert_eq(second(), 42); }\n");
    put_file(scratch->path, "reference/lab/lab.c", model);
    put_file(scratch->path, "student_template/lab/lab.c",
             "int first(void) { return 0; }\nint second(void) { return 0; }\n");
    put_file(scratch->path, "work/lab.c", work);
    return shell(
        scratch,
        "E=$PWD/" EXAMINER
        "; cd $T; $E grade work && cat results/lab/grades.csv results/lab/students/work.txt");
}

TEST_IN_BOTH(processes, threads_pipes_signals_and_commands_work) {
    g_auto(Run) run = mark(
        scratch, FORKS,
        "static volatile sig_atomic_t heard;\nstatic void hear(int number) { heard = number; }\n"
        "static void *add(void *sum) { __atomic_add_fetch((int *)sum, 21, __ATOMIC_SEQ_CST); "
        "return NULL; }",
        "pthread_t a, b; int sum = 0; pthread_create(&a, NULL, add, &sum); pthread_create(&b, "
        "NULL, add, &sum); "
        "pthread_join(a, NULL); pthread_join(b, NULL); system(\"clear\"); system(\"pause\"); "
        "return sum;",
        "int n = 0; signal(SIGUSR1, hear); if (fork() == 0) { kill(getppid(), SIGUSR1); _exit(0); "
        "} wait(NULL); "
        "FILE *from = popen(\"for i in $(seq 99); do : | : | :; done; echo 24 | tr 24 42\", "
        "\"r\"); fscanf(from, \"%d\", &n); "
        "pclose(from); return heard ? n : 0;");
    assert_contains(run.output, "\nwork,2,2,ok,");
}

TEST_IN_BOTH(processes, their_number_is_bounded) {
    hide_valgrind();
    g_auto(Run) run = mark(scratch, FORKS, "",
                           "int count = 0; for (int i = 0; i < 300; i++) { pid_t pid = fork(); if "
                           "(pid == 0) { sleep(20); _exit(0); } count += pid > 0; } "
                           "return count > 200 && count < 260 ? 42 : count;",
                           FORKS);
    assert_contains(run.output, "\nwork,2,2,ok,");
}

TEST_IN_BOTH(processes, they_share_one_limit_on_time) {
    hide_valgrind();
    g_auto(Run) run = mark(scratch, FORKS, "",
                           "for (int i = 0; i < 30; i++) { if (fork() == 0) { while (clock() < "
                           "CLOCKS_PER_SEC / 2) {} _exit(0); } wait(NULL); } return 42;",
                           FORKS);
    assert_contains(run.output, "\nwork,1,2,");
    assert_contains(run.output, "time ran out");
}

TEST_IN_BOTH(processes, they_share_one_limit_on_memory) {
    hide_valgrind();
    g_auto(Run) run = mark(scratch, FORKS, "",
                           "for (int i = 0; i < 6; i++) { if (fork() == 0) { memset(malloc(200 << "
                           "20), 1, 200 << 20); sleep(4); _exit(0); } } "
                           "while (wait(NULL) > 0) {} return 42;",
                           FORKS);
    assert_contains(run.output, "\nwork,1,2,");
}

TEST_IN_BOTH(processes, none_outlives_its_test) {
    hide_valgrind();
    g_auto(Run) run =
        mark(scratch, FORKS,
             "static const char *sign(void) { static char path[999]; sprintf(path, \"%s/alive\", "
             "getenv(\"TMPDIR\")); return path; }",
             "if (fork() == 0) { setsid(); closefrom(0); if (fork() == 0) { for (int i = 0; i < "
             "200; i++) { "
             "close(creat(sign(), 0600)); usleep(20000); } } _exit(0); } "
             "wait(NULL); usleep(300000); return access(sign(), F_OK) == 0 ? 42 : 0;",
             "unlink(sign()); usleep(300000); return access(sign(), F_OK) != 0 ? 42 : 0;");
    assert_contains(run.output, "\nwork,2,2,ok,");
}

TEST_IN_BOTH(processes, they_signal_no_other_and_reach_no_network) {
    hide_valgrind();
    int port = 0;
    const int listener = listen_on_loopback(&port);
    g_autofree char *connects = g_strdup_printf(
        "return system(\"bash -c 'echo >/dev/tcp/127.0.0.1/%d' 2>/dev/null\") != 0 ? 42 : 0;",
        port);
    g_autofree char *signals = g_strdup_printf(
        "return kill(getppid(), 0) != 0 && kill(%d, 0) != 0 && kill(-1, 0) != 0 ? 42 : 0;",
        getpid());
    g_auto(Run) run = mark(scratch, FORKS, "", signals, connects);
    assert_contains(run.output, "\nwork,2,2,ok,");
    cr_assert_eq(poll(&(struct pollfd){listener, POLLIN, 0}, 1, 0), 0);
    close(listener);
}

TEST_IN_BOTH(processes, a_deadlock_is_called_that) {
    hide_valgrind();
    g_auto(Run) run = mark(scratch, FORKS,
                           "static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;\nstatic void "
                           "*take(void *none) { pthread_mutex_lock(&lock); return none; }",
                           "pthread_t other; pthread_mutex_lock(&lock); pthread_create(&other, "
                           "NULL, take, NULL); pthread_join(other, NULL); return 42;",
                           "int ends[2]; char byte; pipe(ends); if (fork() == 0) { read(ends[0], "
                           "&byte, 1); _exit(0); } wait(NULL); return 42;");
    assert_contains(run.output, "\nwork,0,2,");
    assert_lacks(run.output, "loop");
    cr_assert(g_regex_match_simple("(?s)\nfirst.*is a deadlock.*\nsecond.*is a deadlock",
                                   run.output, 0, 0),
              "%s", run.output);
}

Test(processes, a_childs_leak_is_free_and_its_parents_is_not) {
    g_autoptr(Scratch) scratch = new_scratch();
    const char *const exits_holding =
        "int status; char *block = malloc(9); if (fork() == 0) { exit(42); } wait(&status); "
        "free(block); return WEXITSTATUS(status);";
    g_auto(Run) run =
        mark(scratch, exits_holding, "", exits_holding, "return malloc(9) != NULL ? 42 : 0;");
    assert_contains(run.output, "\nwork,1.75,2,ok,1,0.75,");
}

Test(processes, a_cosmetic_command_allows_none) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = new_scratch();
    g_auto(Run) run =
        mark(scratch, "system(\"clear\"); return 42;", "", FORKS, "system(\"pause\"); return 42;");
    assert_contains(run.output, "\nwork,1,2,review,0,1,");
}

Test(processes, the_setting_overrules_what_the_code_shows) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = new_scratch();
    g_auto(Run) shown = mark(scratch, "if (0) { fork(); } return 42;", "", FORKS, "return 42;");
    assert_contains(shown.output, "\nwork,2,2,ok,");
    edit_file(scratch->path, "subject/lab/exam.ini", "[exam]\n", "[exam]\nprocesses = no\n");
    g_auto(Run) set = shell(scratch, "E=$PWD/" EXAMINER
                                     "; cd $T; $E grade work -o again && cat again/lab/grades.csv");
    assert_contains(set.output, "\nwork,1,2,review,0,1,");
}
