/* A mixed class gets the same grades.csv with one job, with eight, and on a busy machine. */
#include "long/rig.h"

#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STUDENTS = 200, BUSY_LOOPS = 4, BUSY_SECONDS = 1800 };

static pid_t start_busy_loop(void) {
    const pid_t pid = fork();
    require(pid >= 0, "fork");
    if (pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        setsid(); /* Linux shares the processors between sessions first. */
        alarm(BUSY_SECONDS);
        for (;;) {
        }
    }
    return pid;
}

static Cost grade_under_load(const char *class, int cores) {
    pid_t loops[BUSY_LOOPS];
    for (int i = 0; i < BUSY_LOOPS; i++) {
        loops[i] = start_busy_loop();
    }
    const Cost cost = grade(class, "load", cores, 8);
    for (int i = 0; i < BUSY_LOOPS; i++) {
        kill(loops[i], SIGKILL);
        waitpid(loops[i], NULL, 0);
    }
    return cost;
}

static void compare_with_one_job(const char *class, const char *suffix, Cost cost) {
    const char *const exams[] = {"ie2016", "queens", NULL};
    FOR_EACH_TEXT (exam, exams) {
        g_autofree char *first = g_strdup_printf("%s-j1/%s/grades.csv", class, exam);
        g_autofree char *second = g_strdup_printf("%s-%s/%s/grades.csv", class, suffix, exam);
        MEASURE(1, "cmp", first, second);
    }
    printf("%-5s %4.0f s, the same grades\n", suffix, cost.seconds);
}

int main(void) {
    const int cores = (int)g_get_num_processors();
    g_autoptr(Scratch) scratch = scratch_new(NULL);
    require(scratch != NULL, "a temporary folder");
    setvbuf(stdout, NULL, _IOLBF, 0);
    g_autofree char *class =
        make_class(scratch->path, "class", "tests/grader/samples/class/*", STUDENTS);
    printf("Marking a class of %d three times\n", STUDENTS);
    printf("j1    %4.0f s\n", grade(class, "j1", cores, 1).seconds);
    compare_with_one_job(class, "j8", grade(class, "j8", cores, 8));
    compare_with_one_job(class, "load", grade_under_load(class, cores));
    return 0;
}
