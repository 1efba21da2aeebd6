/* Plain Criterion suites, on the two exams of samples/plain/. */
#include "support/support.h"

#define SAMPLES "tests/grader/samples/plain"
#define IN_SCRATCH "PATH=$PWD/build:$PATH; cd $T; "

static Scratch *copy_samples(void) {
    Scratch *scratch = new_scratch();
    must_run(scratch, "make -s all && cp -r " SAMPLES "/. $T");
    return scratch;
}

static json_t *load_json(const Scratch *scratch, const char *relative) {
    g_autofree char *path = join_path(scratch->path, relative);
    json_t *json = json_load_file(path, 0, NULL);
    cr_assert_not_null(json, "%s", path);
    return json;
}

/* NULL if the test does not count. */
static const json_t *find_case(const json_t *question, const char *suite, const char *name) {
    g_autofree char *full = g_strconcat(suite, "/", name, NULL);
    FOR_EACH_JSON (outcome, json_object_get(question, "cases")) {
        if (text_is(outcome, "name", full) || text_is(outcome, "name", name)) {
            return outcome;
        }
    }
    return NULL;
}

/* A line of Criterion's TAP is `ok - suite::name`, `not ok - ...` or `ok - ... # SKIP`. There is
 * one for each parameter, and the worst of them stands. */
static const char *verdict_of_criterion(const char *tap, const char *suite, const char *name) {
    g_autofree char *failure = g_strdup_printf("\nnot ok - %s::%s ", suite, name);
    g_autofree char *skip = g_strdup_printf("ok - %s::%s .*# SKIP", suite, name);
    return strstr(tap, failure) != NULL            ? "failed"
           : g_regex_match_simple(skip, tap, 0, 0) ? "left out"
                                                   : "passed";
}

/* Returns how many lines it has compared. */
static int compare_verdicts(const char *tap, const json_t *question) {
    g_auto(GStrv) parts = g_regex_split_simple("ok - (\\w+)::(\\w+)", tap, 0, 0);
    int count = 0;
    for (char **part = parts; part[1] != NULL; part += 3, count++) {
        const json_t *outcome = find_case(question, part[1], part[2]);
        const char *said = json_string_value(json_object_get(outcome, "message"));
        const bool is_left_out = outcome == NULL || (said && strstr(said, "skipped itself"));
        const char *ours = is_left_out ? "left out" : get_text(outcome, "status");
        const char *theirs = verdict_of_criterion(tap, part[1], part[2]);
        const bool is_unfair = g_str_equal(part[1], "unfair");
        cr_expect(is_unfair ? g_str_equal(theirs, "passed") && g_str_equal(ours, "failed")
                            : g_str_equal(theirs, ours),
                  "%s/%s: Criterion has %s, and we have %s", part[1], part[2], theirs, ours);
    }
    return count;
}

static const char *const SHOWN[][3] = {
    {"old", "number",
     "old.c:40: cr_assert_eq(twice(21), 43, \"twice is not %s\", \"thrice\") fails\n"
     "  actual: 42\n  expected: 43\n  twice is not thrice"},
    {"old", "comparison", "left: 4\n  right: 5"},
    {"old", "real", "actual: 1.5\n  expected: 1.25"},
    {"old", "string", "actual: \"A\\n\"\n  expected: \"B\""},
    {"old", "array", "actual: {0, 1, 2}\n  expected: {0, 1, 5}"},
    {"new", "number", "actual: 42\n  expected: 43"},
    {"new", "untagged", "actual: 2.5\n  expected: 2"},
    {"new", "array", "at index 1\n  actual: 1\n  expected: 7"},
    {"new", "structure", "actual: (1, 2)\n  expected: (1, 3)"},
    {"many", "one_wrong", "with parameter 2 of 3"},
    {"many", "false_theory", "argument: 7\n  argument: 1.5"},
    {"streams", "other_words", "actual: \"Hello, me\\n\"\n  expected: \"Hello, me\\nBye\\n\""},
    {"slow", "loops", "within its 0.2 seconds"},
    {"unfair", "exits", "exit(0) ended the program"}};

/* The code has a main, which would take the place of Criterion's. It fails tests on purpose, so it
 * cannot serve as the reference. */
Test(plain_suites, give_the_verdicts_of_criterion_and_show_both_values) {
    g_autoptr(Scratch) scratch = copy_samples();
    must_run(scratch, IN_SCRATCH
             "cp -r reference/features src && mkdir tests/src && cp src/tools.h tests/src && "
             "gcc -w -fno-builtin -DWITHOUT_MAIN -Isrc tests/features/*.c src/tools.c -o real "
             "-Wl,--wrap=strdup -lcriterion -lm && { env -i ./real -j1 --tap=real.tap; "
             "sed 's/) {$/) {;/' src/tools.c >student_template/features/tools.c; "
             "rm -r reference/features; examiner grade src --exam features -o out; }");
    g_autofree char *theirs = get_file(scratch->path, "real.tap");
    json_auto_t *ours = load_json(scratch, "out/features/students/src.json");
    const json_t *question = json_array_get(json_object_get(ours, "questions"), 0);
    cr_assert_geq(compare_verdicts(theirs, question), 50);
    for (size_t i = 0; i < G_N_ELEMENTS(SHOWN); i++) {
        assert_contains(get_text(find_case(question, SHOWN[i][0], SHOWN[i][1]), "message"),
                        SHOWN[i][2]);
    }
}

#define OWN_MEMBER "s/Node \\*first;/int count; &/; s/(-1)/(-7)/; /names_new/d; "

/* A student's name, sed scripts for names.h and names.c, the row of grades.csv, and some feedback.
 */
static const char *const CLASS[][5] = {
    {"own-header", OWN_MEMBER "s/int count;/char *room;/",
     "s/return names;/if (names \\&\\& !(names->room = malloc(9))) { free(names); return 0; } &/; "
     "s/free(names);$/free(names->room); &/; $ a int main(void) { return 0; }",
     "16,16,ok,4,4,4,4,", ""},
    {"lacks-free", (OWN_MEMBER "/names_free/d"), "/^void names_free/,$ d", "12,16,review,4,4,4,0,",
     ""},
    {"empty-free", "", "/^void names_free/,$ c void names_free(Names *names) { (void)names; }",
     "12,16,ok,4,4,4,0,", "if the code of names_free does nothing"},
    {"leaks", "s/\\*next/*link/", "s/>next/>link/; /free(gone);/d; s/^    free(names);//",
     "14,16,ok,4,3,4,3,", "memory is not freed"},
    {"trusts-malloc", "", "s/ || copy == NULL//; s/int index = 0;/int index = 1/",
     "12.6,16,ok,2,4,2.6,4,", "when the allocation at names.c:13 returns NULL"},
    {"leaks-on-failure", "",
     "/free(node);/d; s/free(gone->name);/free(gone); &/; /^    free(gone);$/d",
     "12,16,ok,2,2,4,4,", "already freed at names.c:27"},
    {"other-members", "s/Node \\*first;/Node *ends[1];/", "s/>first/>ends[0]/",
     "8,16,review,0,0,4,4,", "does not compile with your header"}};

Test(plain_suites, a_fault_costs_its_own_question) {
    g_autoptr(Scratch) scratch = copy_samples();
    for (size_t i = 0; i < G_N_ELEMENTS(CLASS); i++) {
        must_run(scratch,
                 "cd $T; mkdir -p class; cp -r reference/names class/%s; cd class/%s; "
                 "sed -i '%s' names.h; sed -i '%s' names.c",
                 CLASS[i][0], CLASS[i][0], CLASS[i][1], CLASS[i][2]);
    }
    must_run(scratch, IN_SCRATCH "examiner grade class --exam names -o out");
    g_autofree char *grades = get_file(scratch->path, "out/names/grades.csv");
    for (size_t i = 0; i < G_N_ELEMENTS(CLASS); i++) {
        g_autofree char *row = g_strdup_printf("\n%s,%s", CLASS[i][0], CLASS[i][3]);
        g_autofree char *path = g_strdup_printf("out/names/students/%s.json", CLASS[i][0]);
        g_autofree char *feedback = get_file(scratch->path, path);
        assert_contains(grades, row);
        assert_contains(feedback, CLASS[i][4]);
    }
}

Test(plain_suites, a_handout_finds_leaks_and_keeps_its_secrets) {
    g_autoptr(Scratch) scratch = copy_samples();
    must_run(scratch,
             IN_SCRATCH "examiner handout --exam names && tar xf build/*.tar.gz && "
                        "! grep -r secret handout-names/tests && cp -r reference/names work "
                        "&& sed -i '/free(gone);/d' work/names.c");
    g_auto(Run) run = shell(scratch, IN_SCRATCH "cd handout-names; examiner check --exam names "
                                                "-q drop -v ../work");
    assert_contains(run.output, "3 / 4");
    assert_contains(run.output, "names.c:12 is never freed");
}

Test(plain_suites, what_cannot_work_stops_the_teacher) {
    hide_valgrind();
    static const char *const MISTAKES[][3] = {
        {"tests/names/names_test.c", "s/first->name, \"two/head->name, \"two/",
         "names_test.c:22: the suite does not build against the reference: 'Names' has no member"},
        {"tests/names/names_test.c", "s/names_drop/names_pop/",
         "names_test.c:30: the suite does not build against the reference: nothing defines "
         "names_pop"},
        {"subject/names/exam.ini", "s/found, absent/found/; /^hidden/d",
         "names_test.c:38: no question takes the suite absent"}};
    for (size_t i = 0; i < G_N_ELEMENTS(MISTAKES); i++) {
        g_autoptr(Scratch) scratch = copy_samples();
        g_auto(Run) run =
            shell(scratch, IN_SCRATCH "sed -i '%s' %s; examiner check --exam names reference/names",
                  MISTAKES[i][1], MISTAKES[i][0]);
        cr_assert_eq(run.status, 2, "%s", run.output);
        assert_contains(run.output, MISTAKES[i][2]);
    }
}
