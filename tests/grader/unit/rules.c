/* The rules of an exercise: which code breaks them, and which settings are refused. */
#include "checks/rule_check.h"
#include "compile/answer.h"
#include "exam/catalog.h"
#include "support/support.h"

#define STUBS "int f(int n) { return 0; }\nint other(int n) { return 0; }\nint supplied;\n"

static Exam *exam_with(const Scratch *scratch, const char *rules, GError **error) {
    g_autofree char *rubric =
        g_strdup_printf("[exam]\ntitle=t\nout_of=2\nfiles=a.c\n[program a]\nsources=a.c\n"
                        "[question q1]\ntitle=t\npoints=1\nfile=a.c\ndefines=other\ngroup.g=1:t\n"
                        "[question q2]\ntitle=t\npoints=1\nfile=a.c\ndefines=f\ngroup.g=1:t\n%s\n",
                        rules);
    put_file(scratch->path, "subject/lab/exam.ini", rubric);
    put_file(scratch->path, "student_template/lab/a.c", STUBS);
    put_file(scratch->path, "student_template/lab/given/tools.h", "int swap(int);\nint y0(int);\n");
    return exam_load(scratch->path, "lab", error);
}

/* `lines` lists those of the violations in f, and then "?" if the teacher is asked. */
static void expect_violations(const char *rules, const char *code, const char *lines) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(GError) error = NULL;
    g_autoptr(Exam) exam = exam_with(scratch, rules, &error);
    cr_assert_not_null(exam, "%s", error->message);
    g_autoptr(Submission) submission = submission_new("s", exam);
    submission_put(submission, "a.c", "a.c", code);
    g_autoptr(Draft) draft = draft_new(submission, NULL, NULL);
    find_answers(draft);
    g_autofree char *marked = g_strconcat("# 1 \"./a.c\"\n", code, NULL);
    g_autoptr(GPtrArray) expanded = LIST_OF(copy_free);
    g_ptr_array_add(expanded, copy_new("a.c", marked));
    g_autoptr(Record) record = record_new();
    const QuestionRecord *question = record_add_question(record, "q2", ANSWER_READY);
    g_autoptr(GPtrArray) calls = LIST_OF(required_call_free);
    check_rules(draft, expanded, record, calls);
    g_autoptr(GString) found = g_string_new(NULL);
    FOR_EACH (const Finding, violation, question->violations) {
        g_string_append_printf(found, "%d ", violation->line);
    }
    g_string_append(found, record->reviews->len > 0 ? "?" : "");
    cr_expect_str_eq(g_strstrip(found->str), lines, "%s\ngave \"%s\"", code, found->str);
}

Test(rules, a_forbidden_function_is_found_wherever_the_answer_leads) {
    const char *const rule = "rule.forbid = 0.5: strlen, index, other";
    expect_violations(rule, "int f(int n) {\nreturn strlen(\"a\"); }", "2");
    expect_violations(rule, "int h() { return __builtin_strlen(s); }\nint f(int n) { h(); }", "1");
    expect_violations(rule, "int (*t[])() = {\nstrlen};\nint f(int n) { return t[0](); }", "2");
    expect_violations(rule, "int f(int n) { int strlen(char *);\nreturn strlen(s); }", "1 2");
    expect_violations(rule, "int other(int n) { return 1; }\nint f(int n) { other(1); }", "2");
    expect_violations(rule, "int f(int n) { { int index; }\nindex(s, 1); }", "2");
    expect_violations(rule, "int l(char *) asm(\"strlen\");\nint f(int n) { l(s); }", "?");
}

Test(rules, a_name_alone_breaks_no_rule) {
    const char *const rule = "rule.forbid = 0.5: strlen, index, exit";
    FOR_EACH_TEXT (code,
                   TEXTS("int f(int n) { /* strlen(s) */ puts(\"strlen(s)\"); }",
                         "int f(int index) { return index; }",
                         "int f(int n) { size_t a = g(1, 2), *index, strlen; *index = 1; }",
                         "int f(int n) { for (int index = 0; index < n; index++); }",
                         "int f(int n) { struct index x = {.index = 1}; return p->index; }",
                         "int f(int n) { goto exit; exit: return 1; }",
                         "static int strlen(char *s) { return 1; } int f(int n) { strlen(s); }",
                         "int f(int n) { return 1; } int main() { strlen(s); exit(0); }",
                         "int other(int n) { strlen(s); } int f(int n) { other(1); }",
                         "int f(int n) { if (0) { strlen(s); } if (0) exit(1); return 1; }")) {
        expect_violations(rule, code, "");
    }
}

Test(rules, only_the_c_library_is_restricted) {
    const char *const rule = "rule.allow_only = 1: malloc\nrule.must_call = 1: free";
    expect_violations(rule,
                      "int h() {}\nint f(int n) { free(malloc(sizeof(int))); assert(errno); h(); "
                      "swap(other(y0(1))); va_start(a, n); return stdout != NULL; }",
                      "");
    expect_violations(rule, "int f(int n) { free(p);\nprintf(\"\");\nswap(strcmp); }", "2 3");
    expect_violations("rule.allow_only = 1\nrule.forbid = 1: abs", "int f(int n) {\nabs(n); }",
                      "2");
}

Test(rules, a_required_call_must_be_able_to_happen) {
    const char *const rule = "rule.must_call = 0.5: swap";
    expect_violations(rule, "int h() { swap(1); }\nint f(int n) { return h(); }", "");
    expect_violations(rule, "int other(int n) { swap(1); }\nint f(int n) { return other(1); }", "");
    expect_violations(rule, "int f(int n) { fixture_missing(\"f\"); }", "");
    expect_violations(rule, "int h() { swap(1); }\nint f(int n) { return 1; }", "2");
    expect_violations(rule, "int f(int n) { int swap = n; return swap; }", "1");
    expect_violations(rule, "int f(int n) { while (0) swap(1); return n; swap(2); }", "1");
}

Test(rules, recursion_may_go_through_helpers) {
    const char *const rule = "rule.recursive = 0.5";
    FOR_EACH_TEXT (code, TEXTS("int f(int n) { return n == 0 ? 1 : n * f(n - 1); }",
                               "int f(int n) { if (!n) return 1; else return f(n - 1); }",
                               "int f(int n) { switch (n) { case 0: ; return 1; default: f(0); } }",
                               "int go(int n) { go(n - 1); } int f(int n) { return go(n); }",
                               "int other(int n) { f(n); } int f(int n) { other(n); }")) {
        expect_violations(rule, code, "");
    }
    FOR_EACH_TEXT (code, TEXTS("int f(int n) { int f = n; return f; }",
                               "int go(int n) { go(n); } int f(int n) { return n; }",
                               "int other(int n) { other(n); } int f(int n) { other(n); }",
                               "int f(int n) { if (0) f(n); return n; f(n); }",
                               "struct s *p = &p; int f(int n) { return p != 0; }")) {
        expect_violations(rule, code, "1");
    }
    expect_violations("rule.recursive = 1: f", "\nint f(int n) { return n; }", "2");
}

Test(rules, every_way_to_loop_is_one) {
    const char *const rule = "rule.no_loops = 0.5";
    expect_violations(rule, "int f(int n) {\nfor (;;);\ndo {} while (n);\nagain: ;\ngoto again; }",
                      "2 3 5");
    expect_violations(rule, "int h() {\nwhile (1); }\nint f(int n) { h(); }", "2");
    expect_violations(rule, "int f(int n) { do { goto end; } while (0); end: return 1; }", "");
}

Test(rules, constants_and_the_templates_variables_are_no_globals) {
    const char *const rule = "rule.no_globals = 0.5";
    expect_violations(rule, "int a, b;\nstatic int c = 1;\nint f(int n) { return b + c; }", "1 2");
    expect_violations(rule, "const char *at;\nint f(int n) { return *at++; }", "1");
    expect_violations(rule,
                      "const int a = 1; const char *v = \"ae\"; enum { b }; int supplied; int n;\n"
                      "int f(int n) { static int c; return a + *v + b + supplied + n + c; }",
                      "");
}

static void expect_refusal(const char *rules, const char *cause) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(GError) error = NULL;
    cr_assert_null(exam_with(scratch, rules, &error), "%s", rules);
    assert_contains(error->message, "exam.ini:19: ");
    assert_contains(error->message, cause);
}

Test(rules, a_rule_that_could_not_work_is_refused) {
    expect_refusal("rule.loops = 1", "choose from rule.forbid,");
    expect_refusal("rule.forbid = strlen", "like `0.5: strlen, strcpy`");
    expect_refusal("rule.recursive = yes", "a share of the question");
    expect_refusal("rule.no_loops = 2", "from 0 to 1");
    expect_refusal("rule.forbid = 0.5", "name the functions");
    expect_refusal("rule.forbid = 0.5: strlenn", "has a function \"strlenn\"");
    expect_refusal("rule.forbid = 0.5: while", "rule.no_loops");
    expect_refusal("rule.recursive = 0.5: other", "q2 has no other");
    expect_refusal("rule.must_call = 1: abs\nrule.forbid = 1: abs", "which line 20 forbids");
    expect_refusal("rule.no_loops = 1\nkind = text", "code or program");
}
