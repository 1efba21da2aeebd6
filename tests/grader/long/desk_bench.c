/* The desk's rows of the benchmark: what a marker waits for in a class of 1,000, and of 100. */
#include "long/rig.h"
#include "support/desk_client.h"
#include "support/json_reading.h"

#include <glob.h>

enum { SMALL_CLASS = 100, LARGE_CLASS = 1000, TURNS = 81, PAUSE_MICROSECONDS = 50000 };

/* The sample class's stored results, copied under new names. */
static char *copied_class(const char *folder, const char *marked, int count) {
    char *class = g_strdup_printf("%s/class-%d", folder, count);
    g_autofree char *pattern = join_path(marked, "ie2016/students/*.json");
    glob_t models;
    require(glob(pattern, 0, NULL, &models) == 0, pattern);
    for (int i = 0; i < count; i++) {
        json_auto_t *result = json_load_file(models.gl_pathv[i % models.gl_pathc], 0, NULL);
        g_autofree char *name = g_strdup_printf("student-%04d", i);
        g_autofree char *path = g_strdup_printf("%s/ie2016/students/%s.json", class, name);
        json_object_set_new(result, "student", json_string(name));
        g_autofree char *json = json_dumps(result, JSON_INDENT(2));
        require(write_file(path, json, -1, NULL), path);
    }
    globfree(&models);
    g_autofree char *grades = join_path(class, "ie2016/grades.csv");
    require(write_file(grades, "", 0, NULL), grades);
    return class;
}

static char *expect(const RunningDesk *desk, const char *path, const char *form) {
    g_autofree char *whole = g_strconcat("ie2016/", path, NULL);
    char *reply = ask_desk(desk, whole, form);
    require(status_of(reply) == 200, reply);
    return reply;
}

static double milliseconds_since(gint64 start) {
    return (double)(g_get_monotonic_time() - start) / 1000;
}

typedef struct {
    RunningDesk desk;
    char *screen;
    double changes[TURNS], moves[TURNS]; /* In milliseconds. */
} Sitting;

/* The first start writes every student's feedback, which a marked class would already have. */
static Sitting sit_down(const char *folder, const char *marked, int count) {
    g_autofree char *class = copied_class(folder, marked, count);
    const RunningDesk first = start_desk("build/examiner", class, "bench");
    require(stop_desk(&first, SIGTERM) == 0, "the first start");
    Sitting sitting = {.desk = start_desk("build/examiner", class, "bench")};
    g_autofree char *question = expect(&sitting.desk, "question?question=ex3.q7", NULL);
    g_autofree char *start = found_in(question, "href=\"([^\"]*)\" data-key=\"Enter");
    sitting.screen = expect(&sitting.desk, start, NULL);
    return sitting;
}

/* As a page does: a change is sent and its screen drawn again, and then the next answer is. The
 * sheets are being written meanwhile. */
static void take_turn(Sitting *sitting, int turn) {
    g_autofree char *screen = sitting->screen;
    g_autofree char *here = found_in(screen, "data-address=\"[^\"]*/(answer[^\"]*)");
    g_autofree char *next = found_in(screen, "href=\"([^\"]*)\" data-key=\"j");
    g_autofree char *edition = found_in(screen, "data-edition=\"(\\d+)");
    g_autofree char *form = g_strdup_printf("%s&edition=%s&do=save&points=1.25&text=Comment+%d",
                                            strchr(here, '?') + 1, edition, turn % 5);
    gint64 start = g_get_monotonic_time();
    g_free(expect(&sitting->desk, "decide", form));
    g_free(expect(&sitting->desk, here, NULL));
    sitting->changes[turn] = milliseconds_since(start);
    g_usleep(PAUSE_MICROSECONDS);
    start = g_get_monotonic_time();
    sitting->screen = expect(&sitting->desk, next, NULL);
    sitting->moves[turn] = milliseconds_since(start);
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_times(const char *what, double *many, double *few) {
    qsort(many, TURNS, sizeof *many, compare_times);
    qsort(few, TURNS, sizeof *few, compare_times);
    printf("%-46s %6.1f ms / %5.1f ms = %6.2f\n", what, many[TURNS / 2], few[TURNS / 2],
           many[TURNS / 2] / few[TURNS / 2]);
    printf("%-46s %6.1f ms\n", "  the slowest of them, for 1,000", many[TURNS - 1]);
}

static double peak_megabytes(GPid pid) {
    g_autofree char *path = g_strdup_printf("/proc/%d/status", pid);
    g_autofree char *status = read_text(path, NULL);
    require(status != NULL, path);
    return g_ascii_strtod(strstr(status, "VmHWM:") + strlen("VmHWM:"), NULL) / 1024;
}

/* Returns the desk's peak memory, once the sheets have followed. */
static double mark_and_leave(Sitting *sitting) {
    for (int turn = 0; turn < TURNS; turn++) {
        take_turn(sitting, turn);
    }
    const double megabytes = peak_megabytes(sitting->desk.pid);
    require(stop_desk(&sitting->desk, SIGTERM) == 0, "closing the desk");
    g_free(sitting->screen);
    return megabytes;
}

/* It may be given the folder of a sample class that is already marked. */
int main(int argc, char **argv) {
    g_autoptr(Scratch) scratch = scratch_new(NULL);
    require(scratch != NULL, "a temporary folder");
    g_autofree char *marked = argc > 1 ? g_strdup(argv[1]) : join_path(scratch->path, "marked");
    if (argc == 1) {
        MEASURE(2, "build/examiner", "grade", "tests/grader/samples/class", "-o", marked);
    }
    Sitting small = sit_down(scratch->path, marked, SMALL_CLASS);
    const double few = mark_and_leave(&small);
    Sitting large = sit_down(scratch->path, marked, LARGE_CLASS);
    const double many = mark_and_leave(&large);
    print_times("the desk, a change: 1,000 / 100", large.changes, small.changes);
    print_times("the desk, the next answer: 1,000 / 100", large.moves, small.moves);
    printf("%-46s %6.0f MB, and %.0f MB for 100\n", "the desk's memory for 1,000", many, few);
    return 0;
}
