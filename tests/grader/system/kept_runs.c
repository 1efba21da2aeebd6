/* What is kept is never stale, and lanes change nothing: after each of a seeded series of edits, to
 * the work or to the tests, the record is that of a run from cold on one core. */
#include "support/support.h"

#include "base/encoding.h"
#include "exam/catalog.h"
#include "marking/marking.h"

enum { EDITS = 48, SEED = 1, CORES = 3 };

/* Each place has two right forms, and then a wrong one. */
enum { HELPER = 3, SCALED = 10, LINES = 11, INNER = 14, APART = 15 };
static const struct {
    const char *mark;
    const char *forms[3];
} PLACES[] = {
    {"@macro", {"2", "(1 + 1)", "3"}},
    {"@type", {"int", "long", "_Bool"}},
    {"@global", {"10", "0xA", "11"}},
    [HELPER] = {"@helper", {"n + n", "n * FACTOR", "n > 4 ? n + n : 0"}},
    {"@pointed", {"-n", "0 - n", "n"}},
    {"@inline", {"n + 1", "1 + n", "n"}},
    {"@unlisted", {"7", "3 + 4", "8"}},
    {"@twice", {"doubled(n)", "doubled(n) + 0", "doubled(n + 1)"}},
    {"@shifted", {"twice(n) + offset", "offset + twice(n)", "offset"}},
    {"@negated", {"table[0](n)", "table[0](next(n) - 1)", "table[0](next(n))"}},
    [SCALED] = {"@scaled", {"n * FACTOR", "FACTOR * n", "n + FACTOR"}},
    [LINES] = {"@lines", {"", "\n\n/* Further down. */\n", "#undef FACTOR\n#define FACTOR 5\n"}},
    {"@comment", {"/* signed */", "/* signed twice */", "/* blank */"}},
    {"@hooked", {"5", "2 + 3", "6"}},
    [INNER] = {"@inner", {"n - 1", "-1 + n", "n - 2"}},
    [APART] = {"@apart", {"n < 9", "9 > n", "n <= 9"}},
};

static const char HEADER[] = "#define FACTOR @macro\ntypedef @type Number;\nstatic inline int "
                             "next(int n) { return @inline; }\n";

/* Only a fixture calls `hooked`, and only the reference's `outer` calls `inner`. */
static const char SOURCE[] =
    "#include \"lab.h\"\n@lines\nint offset = @global;\n@comment\n"
    "static Number doubled(int n) { return @helper; }\n"
    "static int opposite(int n) { return @pointed; }\n"
    "static int (*const table[])(int) = {opposite};\n"
    "int seven(void) { return @unlisted; }\nint twice(int n) { return @twice; }\n"
    "int shifted(int n) { return @shifted; }\nint negated(int n) { return @negated; }\n"
    "int scaled(int n) { return @scaled; }\nint hooked(void) { return @hooked; }\n"
    "int inner(int n) { return @inner; }\nint outer(int n) { return @outer; }\n"
    "int same(int n) { return doubled(n) - n; }\nint relayed(int n) { return 3 * n; }\n";
static const char OTHER[] = "int digit(int n) { return @apart; }\n";
static const char ECHOING[] =
    "#include <stdio.h>\nint main(void) { int n = 0; scanf(\"%d\", &n); printf(\"%d\\n\", n); }\n";

static char *filled_in(const char *form, const int *choices, bool is_reference) {
    GString *text = g_string_new(form);
    for (size_t i = 0; i < G_N_ELEMENTS(PLACES); i++) {
        g_string_replace(text, PLACES[i].mark, PLACES[i].forms[choices[i]], 0);
    }
    g_string_replace(text, "@outer", is_reference ? "inner(n)" : "n - 1", 0);
    return g_string_free(text, FALSE);
}

#define QUESTION(name, more)                                                                       \
    "[question " name "]\ntitle = it\npoints = 1\ndefines = " name "\n" more
#define JUDGED(name, more) QUESTION(name, "file = lab.c\ngroup.all = 1: once\n" more)
#define CALL(name, in, out) "expect_int(call_int(\"" name "\", INT(" #in ")), " #out "); "
#define SUITE(name, body)                                                                          \
    { "tests/lab/" name ".c", "#include \"judge.h\"\nTest(" name ", once) { " body "}\n" }

static const char *const EXAM[][2] = {
    {"subject/lab/exam.ini",
     "[exam]\ntitle = lab\nout_of = 10\nfiles = lab.c, lab.h, other.c, echo.c\nslip_penalty = 0.3\n"
     "[program lab]\nsources = lab.c\n[program other]\nsources = other.c\n" JUDGED("twice", "")
         JUDGED("shifted", "uses = twice\n") JUDGED("negated", "") QUESTION(
             "scaled", "file = lab.c\n") JUDGED("same", "") JUDGED("inner", "") JUDGED("outer", "")
             JUDGED("relayed", "uses = outer\n") QUESTION(
                 "digit",
                 "file = other.c\ngroup.all = 1: once\n") "[program echo]\nsources = "
                                                          "echo.c\n[question echo]\ntitle = "
                                                          "it\npoints = 1\nkind = program\nfile = "
                                                          "echo.c\nfurther_inputs = 4\n"},
    {"tests/lab/echo/one.in", "1\n"},
    {"tests/lab/echo/one.out", "1\n"},
    {"student_template/lab/echo.c", "int main(void) { return 0; }\n"},
    {"subject/lab/README.md", "A lab.\n"},
    SUITE("twice", CALL("twice", 4, 8)),
    SUITE("shifted",
          "int start(void); expect_int(call_int(\"shifted\", INT(start())), 2 * start() + 10); "),
    SUITE("negated", "use_fixture(\"spy\"); expect_int(call_int(\"seven\"), 7); "
                     "expect_int(call_int(\"spy\"), 5); " CALL("negated", 4, -4)),
    SUITE("same", CALL("same", 4, 4) "cr_assert(strstr(answer_text(), \"signed\")); "),
    SUITE("inner", CALL("inner", 4, 3)),
    SUITE("outer", CALL("outer", 4, 3)),
    SUITE("relayed", CALL("outer", 4, 3) CALL("relayed", 4, 12)),
    SUITE("digit", CALL("digit", 8, 1) CALL("digit", 9, 0)),
    {"tests/lab/start.c", "#include \"judge.h\"\nint start(void) { return 4; }\n"},
    {"tests/lab/fixtures/spy.c", "int hooked(void);\nint spy(void) { return hooked(); }\n"},
    {"tests/lab/plain.c", "#include <criterion/criterion.h>\nint scaled(int);\nTest(scaled, once) "
                          "{ cr_assert_eq(scaled(4), 8); }\n"},
    {"student_template/lab/lab.h", "\n"},
    {"student_template/lab/other.c", "int digit(int n) { return n; }\n"},
    {"student_template/lab/lab.c",
     "int twice(int n) { return n; }\nint shifted(int n) { return n; }\nint negated(int n) { "
     "return n; }\n"
     "int scaled(int n) { return n; }\nint inner(int n) { return n; }\nint outer(int n) { return "
     "n; }\n"
     "int same(int n) { return -n; }\nint relayed(int n) { return n; }\n"},
};

static const char *const WORK[][2] = {
    {"lab.h", HEADER}, {"lab.c", SOURCE}, {"other.c", OTHER}, {"echo.c", ECHOING}};

/* Its tests name the folder, so that nothing is kept for it yet. */
static Scratch *new_lab(void) {
    Scratch *scratch = new_scratch();
    const int right[G_N_ELEMENTS(PLACES)] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(EXAM); i++) {
        put_file(scratch->path, EXAM[i][0], EXAM[i][1]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(WORK); i++) {
        g_autofree char *path = join_path("reference/lab", WORK[i][0]);
        g_autofree char *text = filled_in(WORK[i][1], right, true);
        put_file(scratch->path, path, text);
    }
    put_file(scratch->path, "tests/lab/place.txt", scratch->path);
    return scratch;
}

static GPtrArray *read_exam(const char *root, const char *name) {
    g_autoptr(GError) error = NULL;
    GPtrArray *exams = load_exams(root, name, &error);
    cr_assert_not_null(exams, "%s", error->message);
    return exams;
}

static Grader *new_grader(const GPtrArray *exams, GraderOptions options) {
    g_autoptr(GError) error = NULL;
    Grader *grader = grader_new(exams, options, &error);
    cr_assert_not_null(grader, "%s", error->message);
    return grader;
}

static char *record_for(const Grader *grader, const Submission *work) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Record) record = mark_submission(grader, work, NULL, &error);
    cr_assert_not_null(record, "%s", error->message);
    return record_to_json(record);
}

static char *record_of(const Grader *grader, const Exam *exam, const int *choices) {
    g_autoptr(Submission) work = submission_new("work", exam);
    for (size_t i = 0; i < G_N_ELEMENTS(WORK); i++) {
        g_autofree char *text = filled_in(WORK[i][1], choices, false);
        submission_put(work, WORK[i][0], WORK[i][0], text);
    }
    return record_for(grader, work);
}

/* Marks a member of the JSON in kept files, which then shows wherever it is used. */
static void stain(const char *folder, const char *suffix, const char *member) {
    g_autofree char *plain = g_strdup_printf("\"%s\":\"", member);
    g_autofree char *stained = g_strconcat(plain, "old_", NULL);
    g_auto(GStrv) names = list_folder(folder);
    int stains = 0;
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(folder, name);
        g_autofree char *kept = g_str_has_suffix(name, suffix) ? read_checked(path) : NULL;
        g_autoptr(GString) text = g_string_new(kept);
        stains += (int)g_string_replace(text, plain, stained, 0);
        cr_assert(kept == NULL || write_checked(path, text->str, NULL));
    }
    cr_assert_gt(stains, 0);
}

/* Those questions that ran anew, each followed by a space. */
static void assert_fresh(const char *json, const char *ids) {
    g_autoptr(Record) record = record_from_json(json);
    g_autoptr(GString) fresh = g_string_new(NULL);
    FOR_EACH (const QuestionRecord, built, record->questions) {
        const Outcome *first = ((const TestRun *)built->runs->pdata[0])->outcomes->pdata[0];
        if (!g_str_has_prefix(first->suite, "old_")) {
            g_string_append_printf(fresh, "%s ", built->id);
        }
    }
    cr_assert_str_eq(fresh->str, ids);
}

Test(kept_runs, are_those_of_a_run_from_cold) {
    g_autoptr(Scratch) scratch = new_lab();
    g_autoptr(GPtrArray) exams = read_exam(scratch->path, "lab");
    g_autoptr(Grader) warm =
        new_grader(exams, (GraderOptions){.skip_memory = true, .keeps = true, .cores = CORES});
    g_autoptr(Grader) cold = new_grader(exams, (GraderOptions){.skip_memory = true});
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    int choices[G_N_ELEMENTS(PLACES)] = {0};
    g_free(record_of(warm, exams->pdata[0], choices));
    for (int edit = 0; edit < EDITS; edit++) {
        /* Each place in turn is made wrong and mended; then edits pile up. */
        const bool is_in_turn = edit < 2 * (int)G_N_ELEMENTS(PLACES);
        const int place = is_in_turn ? edit / 2 : g_rand_int_range(random, 0, G_N_ELEMENTS(PLACES));
        choices[place] =
            is_in_turn && edit % 2 == 0 ? 2 : g_rand_int_range(random, 0, is_in_turn ? 2 : 3);
        g_autofree char *kept = record_of(warm, exams->pdata[0], choices);
        g_autofree char *fresh = record_of(cold, exams->pdata[0], choices);
        cr_assert_str_eq(kept, fresh, "edit %d, of %s:\n%s\n%s", edit, PLACES[place].mark, kept,
                         fresh);
    }
}

/* Where there is a plain suite, a stand-in keeps what it calls to itself. */
Test(kept_runs, follow_the_calls_of_a_stand_in) {
    g_autoptr(Scratch) scratch = new_lab();
    must_run(scratch, "cd $T; rm tests/lab/plain.c; sed 's/twice/scaled/g' tests/lab/twice.c "
                      ">tests/lab/scaled.c; sed -i 's/^defines = scaled/&\\ngroup.all = 1: once/' "
                      "subject/lab/exam.ini");
    g_autoptr(GPtrArray) exams = read_exam(scratch->path, "lab");
    g_autoptr(Grader) warm = new_grader(exams, (GraderOptions){.skip_memory = true, .keeps = true});
    g_autoptr(Grader) cold = new_grader(exams, (GraderOptions){.skip_memory = true});
    int choices[G_N_ELEMENTS(PLACES)] = {0};
    g_free(record_of(warm, exams->pdata[0], choices));
    choices[INNER] = 2;
    g_autofree char *kept = record_of(warm, exams->pdata[0], choices);
    g_autofree char *fresh = record_of(cold, exams->pdata[0], choices);
    cr_assert_str_eq(kept, fresh);
}

Test(kept_runs, an_edit_costs_only_the_questions_that_reach_it) {
    g_autoptr(Scratch) scratch = new_lab();
    g_autoptr(GPtrArray) exams = read_exam(scratch->path, "lab");
    g_autoptr(Grader) grader =
        new_grader(exams, (GraderOptions){.skip_memory = true, .keeps = true});
    const Exam *exam = exams->pdata[0];
    g_autofree char *folder = join_path(grader_exam(grader, exam)->folder, KEPT_FOLDER);
    int choices[G_N_ELEMENTS(PLACES)] = {[APART] = 2};
    g_free(record_of(grader, exam, choices));
    stain(folder, KEPT_RUNS_FILE, "suite");
    choices[HELPER] = choices[LINES] = 1;
    g_autofree char *edited = record_of(grader, exam, choices);
    assert_fresh(edited, "twice shifted scaled same "); /* The last reads the file's text. */
    stain(folder, ".json", "suite");
    g_autofree char *unchanged = record_of(grader, exam, choices);
    assert_fresh(unchanged, "");
    stain(folder, KEPT_RUNS_FILE, "line_after");
    choices[HELPER] = 0;
    g_autofree char *mended = record_of(grader, exam, choices);
    assert_contains(mended, "old_int digit"); /* The search for its slip was not made again. */
}

static char *class_record(const Scratch *scratch, const char *cache, bool ignores_cache) {
    const int choices[G_N_ELEMENTS(PLACES)] = {[HELPER] = 2, [SCALED] = 2, [APART] = 2};
    g_autoptr(GPtrArray) exams = read_exam(scratch->path, "lab");
    g_autoptr(Grader) grader = new_grader(exams, (GraderOptions){.skip_memory = true,
                                                                 .has_teacher = true,
                                                                 .class_cache = cache,
                                                                 .ignores_cache = ignores_cache});
    return record_of(grader, exams->pdata[0], choices);
}

Test(kept_runs, a_corrected_suite_costs_only_its_own_questions) {
    static const char *const corrections[][2] = {
        {"sed -i 's/INT(9)/INT(10)/' $T/tests/lab/digit.c", "digit "},
        {"sed -i 's/scaled(4), 8/scaled(2), 4/' $T/tests/lab/plain.c", "scaled "},
        {"echo 2 | tee $T/tests/lab/echo/found-1.in >$T/tests/lab/echo/found-1.out", "echo "},
        {"sed -i 's/4/5/' $T/tests/lab/start.c",
         "twice shifted negated scaled same inner outer relayed digit echo "}};
    g_autoptr(Scratch) scratch = new_lab();
    g_autofree char *cache = join_path(scratch->path, "cache");
    g_autofree char *before = class_record(scratch, cache, false);
    for (size_t i = 0; i < G_N_ELEMENTS(corrections); i++) {
        stain(cache, ".runs", "suite");
        must_run(scratch, "%s", corrections[i][0]);
        g_autofree char *kept = class_record(scratch, cache, false);
        g_autofree char *fresh = class_record(scratch, cache, true);
        assert_fresh(kept, corrections[i][1]);
        g_autoptr(GString) washed = g_string_new(kept);
        g_string_replace(washed, ":\"old_", ":\"", 0);
        cr_assert_str_eq(washed->str, fresh, "%s:\n%s\n%s", corrections[i][0], washed->str, fresh);
        cr_assert_str_neq(fresh, before);
    }
}

/* With Valgrind, stand-ins, mixed runs, traces and slips. */
Test(kept_runs, lanes_give_the_record_of_one_core) {
    g_autoptr(GPtrArray) exams = read_exam(NULL, "queens");
    g_autoptr(Submission) work = submission_new("work", exams->pdata[0]);
    g_autofree char *folder = home_path("tests/grader/samples/marked/queens/s05");
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(folder, name);
        g_autofree char *text = read_text(path, NULL);
        submission_put(work, name, name, text);
    }
    g_autoptr(Grader) one = new_grader(exams, (GraderOptions){.has_teacher = true});
    g_autoptr(Grader) several =
        new_grader(exams, (GraderOptions){.has_teacher = true, .cores = CORES});
    g_autofree char *in_turn = record_for(one, work);
    g_autofree char *side_by_side = record_for(several, work);
    assert_contains(in_turn, "\"is_mixed\":true");
    assert_contains(in_turn, "\"slips\":[{");
    cr_assert(g_str_equal(in_turn, side_by_side));
}
