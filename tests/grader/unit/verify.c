#include "author/verify/verify.h"
#include "exam/catalog.h"
#include "mend/mutant.h"
#include "support/support.h"

/* The keys of a file's mutants, one a line. With a template, the file is a written answer. */
static char *keys_of(const char *text, const char *template) {
    const SourceFile file = {(char *)"f", NULL, (char *)text};
    g_autoptr(GPtrArray) mutants = mutants_new();
    if (template != NULL) {
        mutate_answers(mutants, &file, template);
    } else {
        mutate_code(mutants, &file);
    }
    GString *keys = g_string_new(NULL);
    FOR_EACH (const Mutant, mutant, mutants) {
        g_string_append_printf(keys, "%s\n", mutant->key);
    }
    return g_string_free(keys, FALSE);
}

Test(verify, each_kind_of_fault_is_made) {
    g_autofree char *keys = keys_of("#define M 0x10\nint g(int *p) {\n  int k = 2 * *p;\n"
                                    "  if (!k && k < 0.5) free(p); else h(k, p[0]);\n"
                                    "  for (;; k++) k = -k;\n}",
                                    NULL);
    FOR_EACH_TEXT (part, ((const char *[]){"M: {0x10 => 0xF}", "{2 => 3}", "2 {* => /} *p",
                                           "{! => }k", "{&& => ||}", "{< => <=}", "{< => >=}",
                                           "{0.5 => (0.5 + 1)}", ") {free(p) => }",
                                           "else {h(k, p[0]) => }", "h({k, p[0] => p[0], k})",
                                           "k{++ => --}", ") {k = -k => }", "{- => }k", NULL})) {
        assert_contains(keys, part);
    }
    assert_lacks(keys, "{int k");
    assert_lacks(keys, "{* => /}p");
}

Test(verify, keys_outlast_layout_and_stay_distinct) {
    g_autofree char *plain = keys_of("void g() { a(b,\n   b); a(b, b); }", NULL);
    g_autofree char *moved = keys_of("\n/* Note. */\nvoid g()\n{\n\ta(b, b);\n\ta(b, b);\n}", NULL);
    cr_assert_str_eq(plain, "f, g: {a(b, b) => }\nf, g: {a(b, b) => } #2\n");
    cr_assert_str_eq(moved, plain);
}

Test(verify, only_the_answers_own_numbers_change) {
    g_autofree char *keys = keys_of("# 1\n3 | -1\nsum of 7: 4-2", "3  | ?\nsum of 7: ?");
    cr_assert_str_eq(keys, "f: 3 | {-1 => 0}\nf: sum of 7: {4 => 5}-2\nf: sum of 7: 4-{2 => 3}\n");
}

static GPtrArray *allowed_survivors_of(const char *text, GError **error) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autofree char *path = join_path(scratch->path, "list");
    put_file(scratch->path, "list", text);
    return read_allowed_survivors(path, error);
}

Test(verify, allowed_survivors_are_read_as_people_save_them) {
    g_autoptr(GPtrArray) survivors =
        allowed_survivors_of("\xEF\xBB\xBF# Note\r\nf: {1 => 2}\r\n\tf:{1=>0} \r\n\r\n"
                             "Free.\r\n[ Costs Several ]\r\nf: {a => }\r\n  Both.",
                             NULL);
    cr_assert_eq(survivors->len, 3);
    cr_assert_eq(find_allowed_survivor(survivors, "f: {1 => 0}")->kind, ALLOWED_SURVIVOR_SURVIVES);
    cr_assert_eq(find_allowed_survivor(survivors, "f: {a => }")->kind,
                 ALLOWED_SURVIVOR_COSTS_SEVERAL);
    cr_assert_null(find_allowed_survivor(survivors, "f: {1 => 2} #2"));
}

static void expect_refused(const char *text, const char *message) {
    g_autoptr(GError) error = NULL;
    cr_assert_null(allowed_survivors_of(text, &error));
    assert_contains(error->message, message);
}

Test(verify, a_bad_list_of_allowed_survivors_names_the_line) {
    expect_refused("\nf: {1 => 2}\n# no reason", "list:2: this mutant has no reason");
    expect_refused("f: {1 => 2}\n[costs several]\nBoth.", "list:1: this mutant has no reason");
    expect_refused("f: {1 => 2}\nf:{1 => 2}\nFree.", "list:2: this mutant is already listed");
    expect_refused("[fine]", "list:1: a heading is");
}

static const Sample *find_sample(const GPtrArray *samples, const char *start) {
    FOR_EACH (const Sample, sample, samples) {
        if (g_str_has_prefix(sample->submission->student, start)) {
            return sample;
        }
    }
    cr_assert_fail("no specimen starts with %s", start);
    return NULL;
}

static void expect_questions(const GPtrArray *questions, const char *expected) {
    g_autoptr(GString) ids = g_string_new(NULL);
    FOR_EACH (const Question, question, questions) {
        g_string_append_printf(ids, "%s ", question->id);
    }
    cr_expect_str_eq(g_strchomp(ids->str), expected, "%s, expected %s", ids->str, expected);
}

Test(verify, a_helper_belongs_to_the_questions_that_reach_it) {
    g_autoptr(Exam) exam = exam_load(".", "queens", NULL);
    g_autoptr(GPtrArray) samples = list_samples(exam, NULL);
    expect_questions(find_sample(samples, "board.c, isFree:")->owners, "step8");
    expect_questions(find_sample(samples, "board.c, isFree:")->exposed, "step8");
    expect_questions(find_sample(samples, "main.c, askQueen:")->owners, "step12 step13");
    expect_questions(find_sample(samples, "main.c, search:")->owners, "step5 step17");
    expect_questions(find_sample(samples, "machine.c, check:")->owners, "step16 step17");
    expect_questions(find_sample(samples, "machine.c, check:")->exposed, "step15 step16 step17");
}

static Ruling ruling_on(const Sample *sample, const char *losers, const AllowedSurvivor *allowed) {
    g_autoptr(ExamResult) outcome = result_new();
    Mark *untouched = list_add(outcome->marks, mark_new());
    untouched->id = g_strdup("step1");
    g_auto(GStrv) ids = g_strsplit(losers, " ", -1);
    FOR_EACH_TEXT (id, ids) {
        Mark *mark = list_add(outcome->marks, mark_new());
        mark->id = g_strdup(id);
        mark->out_of = 1;
    }
    g_autoptr(GString) complaint = g_string_new(NULL);
    return rule_on_sample(sample, outcome, allowed, complaint);
}

Test(verify, a_mutant_must_cost_exactly_one_of_its_owners) {
    g_autoptr(Exam) exam = exam_load(".", "queens", NULL);
    g_autoptr(GPtrArray) samples = list_samples(exam, NULL);
    const Sample *sample = find_sample(samples, "main.c, play:");
    const AllowedSurvivor survives = {.kind = ALLOWED_SURVIVOR_SURVIVES};
    const AllowedSurvivor several = {.kind = ALLOWED_SURVIVOR_COSTS_SEVERAL};
    cr_expect_eq(ruling_on(sample, "step13", NULL), RULING_AS_EXPECTED);
    cr_expect_eq(ruling_on(sample, "", &survives), RULING_SURVIVES);
    cr_expect_eq(ruling_on(sample, "step12 step13", &several), RULING_COSTS_SEVERAL);
    cr_expect_eq(ruling_on(sample, "", NULL), RULING_UNCAUGHT);
    cr_expect_eq(ruling_on(sample, "step3", NULL), RULING_WRONG);
    cr_expect_eq(ruling_on(sample, "step12 step13", NULL), RULING_WRONG);
    cr_expect_eq(ruling_on(sample, "step12 step3", &several), RULING_WRONG);
    cr_expect_eq(ruling_on(sample, "step12", &survives), RULING_WRONG);
    cr_expect_eq(ruling_on(sample, "step12", &several), RULING_WRONG);
}
