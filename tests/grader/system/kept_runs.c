/* What `make check` keeps is never stale: after each of a seeded series of edits, it gives the
 * record of a run from cold. */
#include "support/support.h"

#include "exam/catalog.h"
#include "marking/marking.h"

enum { EDITS = 45, SEED = 1 };

/* Each place has two right forms, and then a wrong one. */
static const struct {
    const char *mark;
    const char *forms[3];
} PLACES[] = {
    {"@macro", {"2", "(1 + 1)", "3"}},
    {"@type", {"int", "long", "_Bool"}},
    {"@global", {"10", "0xA", "11"}},
    {"@helper", {"n + n", "n * FACTOR", "n * n + 1"}},
    {"@pointed", {"-n", "0 - n", "n"}},
    {"@inline", {"n + 1", "1 + n", "n"}},
    {"@unlisted", {"7", "3 + 4", "8"}},
    {"@twice", {"doubled(n)", "doubled(n) + 0", "doubled(n + 1)"}},
    {"@shifted", {"twice(n) + offset", "offset + twice(n)", "offset"}},
    {"@negated", {"table[0](n)", "table[0](next(n) - 1)", "table[0](next(n))"}},
    {"@scaled", {"n * FACTOR", "FACTOR * n", "n + FACTOR"}},
    {"@lines", {"", "\n\n/* Further down. */\n", "#undef FACTOR\n#define FACTOR 5\n"}},
};

static const char HEADER[] = "#define FACTOR @macro\ntypedef @type Number;\nstatic inline int "
                             "next(int n) { return @inline; }\n";
static const char SOURCE[] =
    "#include \"lab.h\"\n@lines\nint offset = @global;\nstatic Number doubled(int n) { return "
    "@helper; }\n"
    "static int opposite(int n) { return @pointed; }\nstatic int (*const table[])(int) = "
    "{opposite};\n"
    "int seven(void) { return @unlisted; }\nint twice(int n) { return @twice; }\nint shifted(int "
    "n) { return @shifted; }\n"
    "int negated(int n) { return @negated; }\nint scaled(int n) { return @scaled; }\n";

static char *filled_in(const char *form, const int *choices) {
    GString *text = g_string_new(form);
    for (size_t i = 0; i < G_N_ELEMENTS(PLACES); i++) {
        g_string_replace(text, PLACES[i].mark, PLACES[i].forms[choices[i]], 0);
    }
    return g_string_free(text, FALSE);
}

#define QUESTION(name, more)                                                                       \
    "[question " name "]\ntitle = it\npoints = 1\nfile = lab.c\ndefines = " name "\n" more

static GPtrArray *new_exam(const Scratch *scratch) {
    const int right[G_N_ELEMENTS(PLACES)] = {0};
    g_autofree char *header = filled_in(HEADER, right);
    g_autofree char *source = filled_in(SOURCE, right);
    put_file(scratch->path, "subject/lab/exam.ini",
             "[exam]\ntitle = lab\nout_of = 4\nfiles = lab.c, lab.h\n[program lab]\nsources = "
             "lab.c\n" QUESTION("twice", "group.all = 1: once\n")
                 QUESTION("shifted", "uses = twice\ngroup.all = 1: once\n")
                     QUESTION("negated", "group.all = 1: once\n") QUESTION("scaled", ""));
    put_file(scratch->path, "subject/lab/README.md", "A lab.\n");
    put_file(
        scratch->path, "tests/lab/judged.c",
        "#include \"judge.h\"\nTest(twice, once) { expect_int(call_int(\"twice\", INT(4)), 8); }\n"
        "Test(shifted, once) { expect_int(call_int(\"shifted\", INT(4)), 18); }\n"
        "Test(negated, once) { expect_int(call_int(\"seven\"), 7); "
        "expect_int(call_int(\"negated\", INT(4)), -4); }\n");
    put_file(scratch->path, "tests/lab/plain.c",
             "#include <criterion/criterion.h>\nint scaled(int);\nTest(scaled, once) { "
             "cr_assert_eq(scaled(4), 8); }\n");
    put_file(scratch->path, "reference/lab/lab.h", header);
    put_file(scratch->path, "reference/lab/lab.c", source);
    put_file(scratch->path, "student_template/lab/lab.h", "\n");
    put_file(scratch->path, "student_template/lab/lab.c",
             "int twice(int n) { return n; }\nint shifted(int n) { return n; }\nint negated(int n) "
             "{ return n; }\nint scaled(int n) { return n; }\n");
    g_autoptr(GError) error = NULL;
    GPtrArray *exams = load_exams(scratch->path, "lab", &error);
    cr_assert_not_null(exams, "%s", error->message);
    return exams;
}

static Grader *new_grader(const GPtrArray *exams, bool keeps) {
    g_autoptr(GError) error = NULL;
    Grader *grader = grader_new(
        exams, (GraderOptions){SANDBOX_REQUIRED, .skip_memory = true, .keeps = keeps}, &error);
    cr_assert_not_null(grader, "%s", error->message);
    return grader;
}

static char *record_of(const Grader *grader, const Exam *exam, const int *choices) {
    g_autoptr(Submission) work = submission_new("work", exam);
    g_autofree char *header = filled_in(HEADER, choices);
    g_autofree char *source = filled_in(SOURCE, choices);
    submission_put(work, "lab.h", "lab.h", header);
    submission_put(work, "lab.c", "lab.c", source);
    g_autoptr(GError) error = NULL;
    g_autoptr(Record) record = mark_submission(grader, work, NULL, &error);
    cr_assert_not_null(record, "%s", error->message);
    return record_to_json(record);
}

/* Changes a word in what was kept, which then shows wherever that is used. */
static void stain(const Grader *grader, const Exam *exam, const char *file, const char *word) {
    g_autofree char *path = join_path(grader_exam(grader, exam)->folder, KEPT_FOLDER, file);
    g_autofree char *kept = read_checked(path);
    cr_assert_not_null(kept, "%s", path);
    g_autoptr(GString) text = g_string_new(kept);
    g_autofree char *stained = g_strdup_printf("\"called\":\"%s ", word);
    cr_assert_gt(g_string_replace(text, "\"called\":\"", stained, 1), 0);
    cr_assert(write_checked(path, text->str, NULL));
}

Test(kept_runs, are_those_of_a_run_from_cold) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(GPtrArray) exams = new_exam(scratch);
    g_autoptr(Grader) warm = new_grader(exams, true);
    g_autoptr(Grader) cold = new_grader(exams, false);
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    int choices[G_N_ELEMENTS(PLACES)] = {0};
    for (int edit = 0; edit < EDITS; edit++) {
        /* Each place in turn is made wrong and mended; then edits pile up. */
        const bool is_in_turn = edit < 2 * (int)G_N_ELEMENTS(PLACES);
        const int place = is_in_turn ? edit / 2 : g_rand_int_range(random, 0, G_N_ELEMENTS(PLACES));
        g_free(record_of(warm, exams->pdata[0], choices));
        choices[place] =
            is_in_turn && edit % 2 == 0 ? 2 : g_rand_int_range(random, 0, is_in_turn ? 2 : 3);
        g_autofree char *kept = record_of(warm, exams->pdata[0], choices);
        g_autofree char *fresh = record_of(cold, exams->pdata[0], choices);
        cr_assert_str_eq(kept, fresh, "edit %d, of %s:\n%s\n%s", edit, PLACES[place].mark, kept,
                         fresh);
    }
}

Test(kept_runs, an_edit_costs_only_the_questions_that_reach_it) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(GPtrArray) exams = new_exam(scratch);
    must_run(scratch,
             "echo \"/* $T */\" >>$T/tests/lab/plain.c"); /* So that nothing is kept yet. */
    g_autoptr(Grader) grader = new_grader(exams, true);
    const Exam *exam = exams->pdata[0];
    int choices[G_N_ELEMENTS(PLACES)] = {0};
    g_free(record_of(grader, exam, choices));
    stain(grader, exam, "shifted.run", "old_shifted");
    stain(grader, exam, "negated.run", "old_negated");
    choices[3] = choices[11] = 1; /* The helper of twice, and the lines. */
    g_autofree char *edited = record_of(grader, exam, choices);
    assert_lacks(edited, "old_shifted");
    assert_contains(edited, "old_negated");
    stain(grader, exam, "all.json", "old_whole");
    g_autofree char *unchanged = record_of(grader, exam, choices);
    assert_contains(unchanged, "old_whole");
}
