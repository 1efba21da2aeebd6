/* The rows of docs/reference.md that are about plain suites. The exam is the linked list of
 * grader/examples/, with a suite of 60 tests. */
#include "long/rig.h"

enum { TESTS = 60, SAMPLE = 6 };

#define EXAMPLE "grader/examples/list"

/* The example's suite has nine tests, and the helpers that these use. `n` goes from 1 to 9. */
static const char *const MORE_TESTS[][2] = {
    {"push", "cr_assert_not_null(list); cr_assert(eq(int, list->value, 1));"},
    {"free", "list_free(count_to(n));"},
    {"length", "cr_assert_eq(list_length(list), n, \"of %d nodes\", n);"},
    {"reverse", "list = list_reverse(list); cr_assert(eq(int, list->value, n));"},
    {"filter", "list = list_filter(list, is_even); cr_assert_eq(list_length(list), n / 2);"}};

static void write_exercise(const char *exercise, const char *suite_path) {
    require(copy_tree(EXAMPLE, exercise, NULL), exercise);
    g_autofree char *start = read_text(suite_path, NULL);
    g_auto(GStrv) parts = g_strsplit(start, "\nTest(", -1);
    g_autoptr(GString) suite = g_string_new(start);
    for (guint i = g_strv_length(parts) - 1; i < TESTS; i++) {
        const char *const *test = MORE_TESTS[i % G_N_ELEMENTS(MORE_TESTS)];
        g_string_append_printf(suite,
                               "Test(%s, number_%u) {\n    const int n = %u;\n    Node *list = "
                               "count_to(n);\n    %s\n    list_free(list);\n}\n",
                               test[0], i, i % 9 + 1, test[1]);
    }
    require(write_file(suite_path, suite->str, -1, NULL), suite_path);
}

static double measure_floor(const char *empty_program) {
    g_autofree char *object = g_strconcat(empty_program, ".o", NULL);
    double seconds = 0;
    for (int i = 0; i < SAMPLE; i++) {
        seconds += MEASURE(1, "valgrind", "-q", empty_program).seconds +
                   MEASURE(1, "gcc", "-c", (EXAMPLE "/src/list.c"), "-o", object).seconds;
    }
    return seconds / SAMPLE;
}

/* `class` is new to the grader, but its exam is not. */
static Cost grade_on(const char *exams, const char *exam, const char *class) {
    g_autofree char *output = g_strconcat(class, "-out", NULL);
    g_autofree char *warm = g_strconcat(class, "-warm", NULL);
    g_autofree char *first = join_path(class, "student-0000");
    MEASURE(1, "build/examiner", "grade", first, "--exams", exams, "--exam", exam, "-o", warm);
    return MEASURE(1, "build/examiner", "grade", class, "--exams", exams, "--exam", exam, "-o",
                   output, "-j1");
}

static void print_row(const char *what, double a, double b, const char *unit) {
    printf("%-46s %7.2f %s / %6.2f %s = %6.2f\n", what, a, unit, b, unit, a / b);
}

int main(void) {
    g_autoptr(Scratch) scratch = scratch_new(NULL);
    require(scratch != NULL, "a temporary folder");
    g_autofree char *exercise = join_path(scratch->path, "exercise");
    g_autofree char *suite = join_path(exercise, "tests/test_list.c");
    g_autofree char *empty = join_path(scratch->path, "empty");
    g_autofree char *recipe = join_path(scratch->path, "recipe");
    write_exercise(exercise, suite);
    MEASURE(1, "sh", "-c", "echo 'int main(void) { return 0; }' | gcc -xc - -o \"$0\"", empty);
    MEASURE(1, "gcc", "-g", suite, (EXAMPLE "/src/list.c"), "-o", recipe, "-lcriterion");
    MEASURE(1, "build/examiner", "new", "list", "--from", exercise, "--exams", scratch->path);

    g_autofree char *class = make_class(scratch->path, "plain", EXAMPLE "/src", SAMPLE);
    g_autofree char *judged = make_class(scratch->path, "judged", "reference/ie2016", 1);
    const double before = measure_floor(empty);
    const Cost ours = grade_on(scratch->path, "list", class);
    const double each = ours.seconds / SAMPLE;
    print_row("60 plain tests: ours / floor", each, (before + measure_floor(empty)) / 2, "s");
    print_row("  Criterion under Valgrind / ours",
              MEASURE(1, "valgrind", "-q", "--trace-children=yes", recipe, "-j1").seconds, each,
              "s");
    print_row("  memory of one job: plain / judged", ours.all_megabytes,
              grade_on(".", "ie2016", judged).all_megabytes, "MB");
    return 0;
}
