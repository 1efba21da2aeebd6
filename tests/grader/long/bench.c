/* The benchmark of docs/reference.md. It prints ratios between things measured in this one run.
 */
#include "long/rig.h"
#include "support/json_reading.h"

#include <stdio.h>
#include <unistd.h>

enum { SAMPLE = 6, SMALL_CLASS = 100, LARGE_CLASS = 1000 };

typedef struct {
    double floor;
    double ours;
} Pace;

static void print_ratio(const char *what, double a, double b) {
    printf("%-46s %7.2f s / %6.2f s = %6.2f\n", what, a, b, a / b);
}

static char *compile_text(const char *folder, const char *name, const char *text) {
    char *program = join_path(folder, name);
    g_autofree char *source = g_strconcat(program, ".c", NULL);
    require(write_file(source, text, -1, NULL), source);
    MEASURE(1, "gcc", source, "-o", program, "-Wl,--as-needed", "-lcriterion");
    return program;
}

static double floor_of(const char *submission, const char *exam, const char *empty_program) {
    g_autofree char *given = g_strdup_printf("-Istudent_template/%s/given", exam);
    g_autofree char *object = g_strconcat(empty_program, ".o", NULL);
    g_auto(GStrv) names = list_folder(submission);
    double seconds = MEASURE(1, "valgrind", "-q", empty_program).seconds;
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(submission, name);
        if (g_str_has_suffix(name, ".c") && !g_str_equal(name, "trace.c")) {
            seconds += MEASURE(1, "gcc", "-c", given, path, "-o", object).seconds;
        }
    }
    return seconds;
}

static double mean_floor(const char *class, const char *exam, const char *empty_program) {
    g_auto(GStrv) students = list_folder(class);
    double seconds = 0;
    FOR_EACH_TEXT (student, students) {
        g_autofree char *folder = join_path(class, student);
        seconds += floor_of(folder, exam, empty_program);
    }
    return seconds / g_strv_length(students);
}

static char *right_answers(const char *folder, const char *name, const char *exam, int count) {
    g_autofree char *pattern = g_strdup_printf("{reference/%s,tests/%s/solutions/*}", exam, exam);
    return make_class(folder, name, pattern, count);
}

/* The first run builds the exam's suites. The floor is measured before and after, against drift. */
static Pace pace_of(const char *folder, const char *exam, const char *empty_program) {
    g_autofree char *class = right_answers(folder, exam, exam, SAMPLE);
    g_autofree char *first = join_path(class, "student-0000");
    MEASURE(1, "build/examiner", "check", "--exam", exam, first);
    const double before = mean_floor(class, exam, empty_program);
    const double ours = grade(class, "out", 1, 0).seconds / SAMPLE;
    return (Pace){(before + mean_floor(class, exam, empty_program)) / 2, ours};
}

/* Its tests are empty, which flatters the recipe. */
static double recipe_for(const char *folder, const char *exam) {
    g_autofree char *path =
        g_strdup_printf("%s/%s-out/%s/students/student-0000.json", folder, exam, exam);
    json_auto_t *result = json_load_file(path, 0, NULL);
    require(result != NULL, path);
    g_autoptr(GString) suite = g_string_new("#include <criterion/criterion.h>\n");
    FOR_EACH_JSON (question, json_object_get(result, "questions")) {
        FOR_EACH_JSON (test, json_object_get(question, "cases")) {
            g_string_append_printf(suite, "Test(q%zu, t%zu) {}\n", question_index, test_index);
        }
    }
    g_autofree char *program = compile_text(folder, "recipe", suite->str);
    return MEASURE(1, "valgrind", "-q", "--trace-children=yes", program, "-j1").seconds;
}

static void forget_kept_runs(void) {
    MEASURE(1, "sh", "-c", "rm -rf build/exams/*/kept");
}

/* As a student calls it, on two cores. Its status tells only whether points were lost. */
static Cost make_check(const char *exam, const char *work) {
    return MEASURE(2, "sh", "-c", "make check EXAM=\"$0\" DIR=\"$1\" 2>&1 | grep Total", exam,
                   work);
}

static double after_edit(const char *exam, const char *work, const char *function) {
    const char *const edit = "sed -i -E \"/^[a-z ]+ $1\\(.*\\{$/s/$/ (void)\\\"$1\\\";/\" "
                             "\"$0\"/*.c && grep -q \"(void).$1\" \"$0\"/*.c";
    MEASURE(1, "sh", "-c", edit, work, function);
    return make_check(exam, work).seconds;
}

/* One question reaches the function `alone`, and several reach `shared`. */
static void bench_student(const char *folder, const char *exam, const char *alone,
                          const char *shared, double floor) {
    g_autofree char *name = g_strconcat("saved-", exam, NULL);
    g_autofree char *class = right_answers(folder, name, exam, 1);
    g_autofree char *work = join_path(class, "student-0000");
    g_autofree char *scripts = join_path("tests/grader/samples/marked", exam);
    g_auto(GStrv) students = list_folder(scripts);
    forget_kept_runs();
    print_ratio("  make check, from cold / floor", make_check(exam, work).seconds, floor);
    print_ratio("  nothing changed / floor", make_check(exam, work).seconds, floor);
    print_ratio("  an edit that touches one question / floor", after_edit(exam, work, alone),
                floor);
    print_ratio("  an edit that touches several / floor", after_edit(exam, work, shared), floor);
    double megabytes = 0;
    double seconds = 0;
    FOR_EACH_TEXT (student, students) {
        g_autofree char *script = join_path(scripts, student);
        forget_kept_runs();
        const Cost cost = make_check(exam, script);
        seconds += cost.seconds;
        megabytes = MAX(megabytes, cost.all_megabytes);
    }
    print_ratio("  a realistic script, from cold / floor", seconds / g_strv_length(students),
                floor);
    printf("%-46s %7.0f MB\n", "  its memory", megabytes);
}

/* A right answer, and so many more functions that each lack a semicolon. */
static double with_typos(const char *folder, const char *count) {
    g_autofree char *class = make_class(folder, count, "reference/ie2016", 1);
    g_autofree char *work = join_path(class, "student-0000");
    const char *const append = "printf 'int f%s(int n) {\\n    int k = n\\n    return k;\\n}\\n' "
                               "$(seq $1) >>\"$0\"/square_root.c";
    MEASURE(1, "sh", "-c", append, work, count);
    forget_kept_runs();
    return make_check("ie2016", work).seconds;
}

static double one_question(void) {
    const char *const choices[] = {"Q=ex2", "Q=ex3.q4", "Q=ex3.q8", NULL};
    double seconds = 0;
    FOR_EACH_TEXT (choice, choices) {
        forget_kept_runs();
        seconds += MEASURE(1, "make", "check", "DIR=reference/ie2016", choice).seconds;
    }
    return seconds / (G_N_ELEMENTS(choices) - 1);
}

/* Marks a class into <class>-<suffix>, on a copy of the exam that a command has changed. Unless
 * that `is_timed` too, the copy is compiled and checked beforehand. */
static double on_changed_exam(const char *folder, const char *exam, const char *change,
                              bool is_timed, const char *class, const char *suffix) {
    g_autofree char *script = g_strdup_printf(
        "cp -r --parents {subject,reference,student_template,tests}/%s \"$0\" && cd \"$0\" && %s",
        exam, change);
    g_autofree char *output = g_strconcat(class, "-", suffix, NULL);
    g_autofree char *blank = g_strdup_printf("tests/%s/blank", exam);
    g_autofree char *unused = join_path(folder, "unused");
    MEASURE(1, "bash", "-c", script, folder, exam);
    if (!is_timed) {
        MEASURE(1, "build/examiner", "grade", blank, "--exams", folder, "--exam", exam, "-o",
                unused);
    }
    return MEASURE(1, "build/examiner", "grade", class, "--exams", folder, "-o", output, "-j1")
        .seconds;
}

#define NO_MENDING "sed -i -E '/^(typo|slip)_penalty/d' subject/$1/exam.ini"

/* Its text is new, so that no run of the benchmark finds it compiled. */
#define CORRECTION(suite) "echo \"/* $0 */\" >>tests/$1/" suite

static void bench_mending(const char *folder, const char *exam, int scripts, const char *correction,
                          Pace right) {
    g_autofree char *pattern = g_strdup_printf("tests/grader/samples/marked/%s/*", exam);
    g_autofree char *name = g_strconcat("realistic-", exam, NULL);
    g_autofree char *class = make_class(folder, name, pattern, scripts);
    g_autofree char *label = g_strconcat(exam, ": realistic scripts, mended / not", NULL);
    const Cost mended = grade(class, "out", 1, 0);
    print_ratio(label, mended.seconds,
                on_changed_exam(folder, exam, NO_MENDING, false, class, "plain"));
    print_ratio("  one of them / floor", mended.seconds / scripts, right.floor);
    printf("%-46s %7.0f MB\n", "  memory of one job", mended.all_megabytes);
    print_ratio("  after a corrected suite / first run",
                on_changed_exam(folder, exam, correction, true, class, "out"), mended.seconds);

    g_autofree char *reference = join_path("reference", exam);
    g_autofree char *looping_name = g_strconcat("looping-", exam, NULL);
    g_autofree char *looping = make_class(folder, looping_name, reference, 1);
    MEASURE(1, "sh", "-c", "sed -i -E 's/^[a-z].*\\) \\{$/& for (;;) {}/' \"$0\"/*/*.c", looping);
    print_ratio("  every function loops / right", grade(looping, "out", 1, 0).seconds, right.ours);
}

static void bench_one_core(const char *folder) {
    g_autofree char *empty_program =
        compile_text(folder, "empty", "int main(void) { return 0; }\n");
    const Pace written = pace_of(folder, "ie2016", empty_program);
    print_ratio("ie2016: ours / floor", written.ours, written.floor);
    print_ratio("make check Q=<function> / floor", one_question(), written.floor);
    print_ratio("ie2016: usual recipe / ours", recipe_for(folder, "ie2016"), written.ours);
    bench_student(folder, "ie2016", "squareRoot", "over", written.floor);
    const Pace machine = pace_of(folder, "queens", empty_program);
    print_ratio("queens: ours / floor", machine.ours, machine.floor);
    bench_student(folder, "queens", "search", "isFree", machine.floor);
    bench_mending(folder, "ie2016", 7, CORRECTION("ex3_q7.c"), written);
    bench_mending(folder, "queens", 5, CORRECTION("forbid.c"), machine);
    print_ratio("500 functions with a typo / 50", with_typos(folder, "500"),
                with_typos(folder, "50"));
}

static void bench_classes(const char *folder) {
    g_autofree char *class = right_answers(folder, "both", "{ie2016,queens}", 4 * SAMPLE);
    const double one_core = grade(class, "one", 1, 0).seconds;
    const double two_cores = grade(class, "two", 2, 0).seconds;
    print_ratio("one core / two cores", one_core, two_cores);
    print_ratio("first run / unchanged class", two_cores, grade(class, "two", 2, 0).seconds);
}

static double page_load(const char *class) {
    g_autofree char *page = g_strdup_printf("file://%s-out/ie2016/index.html", class);
    g_autofree char *profile = g_strdup_printf("--user-data-dir=%s-profile", class);
    return MEASURE(2, "chromium", "--headless", "--disable-gpu", "--no-first-run",
                   "--disable-background-networking", "--disable-component-update", profile,
                   "--dump-dom", page, geteuid() == 0 ? "--no-sandbox" : NULL)
        .seconds;
}

/* A short submission keeps this to minutes, and leaves any cost of the class's size in plain view.
 */
static void bench_scale(const char *folder) {
    const char *model = "tests/grader/samples/class/slip-in-trace-table";
    g_autofree char *small = make_class(folder, "small", model, SMALL_CLASS);
    g_autofree char *large = make_class(folder, "large", model, LARGE_CLASS);
    const Cost few = grade(small, "out", 2, 0);
    const Cost many = grade(large, "out", 2, 0);
    print_ratio("1,000 submissions / 100", many.seconds, few.seconds);
    printf("%-46s %7.0f MB, and %.0f MB for 100\n", "the grader's own memory for 1,000",
           many.megabytes, few.megabytes);
    page_load(small); /* Warms the browser up. */
    print_ratio("opening the class page: 1,000 / 100", page_load(large), page_load(small));
}

int main(int argc, char **argv) {
    const bool quick = argc > 1 && g_str_equal(argv[1], "--quick");
    g_autoptr(Scratch) scratch = scratch_new(NULL);
    require(scratch != NULL, "a temporary folder");
    require(g_get_num_processors() >= 2, "the benchmark needs two cores");
    setvbuf(stdout, NULL, _IOLBF, 0);
    bench_one_core(scratch->path);
    bench_classes(scratch->path);
    if (!quick) {
        bench_scale(scratch->path);
    }
    return 0;
}
