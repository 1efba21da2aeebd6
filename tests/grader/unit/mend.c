/* Reading the compiler's messages, and mending from them, with no compiler. */
#include "mend/mend.h"

#include "compile/reading.h"
#include "support/workbench.h"

#define FILE_1 "nim_version_1.c"

static Object *object_of(const char *log) {
    Object *object = object_new();
    read_log(object, log);
    return object;
}

Test(mend, messages_are_classified_whatever_the_version) {
    static const struct {
        const char *line;
        DiagnosticKind kind;
        bool counts;
    } cases[] = {
        {"implicit declaration of function 'f' [-Wimplicit-function-declaration]",
         DIAGNOSTIC_IMPLICIT_CALL, true},
        {"'return' with no value, in function returning non-void [-Wreturn-type]", 0, true},
        {"'return' with no value, in function returning non-void [-Wreturn-mismatch]", 0, true},
        {"format '%d' expects argument of type 'int' [-Wformat=]", DIAGNOSTIC_FORMAT, true},
        {"comparison between pointer and integer", 0, true},
        {"'sum' is used uninitialized [-Wuninitialized]", 0, true},
        {"'*p' is used uninitialized [-Wuninitialized]", 0, false},
        {"pointer 'p' used after 'free' [-Wuse-after-free]", 0, false},
        {"'calloc' sizes specified with 'sizeof' [-Wcalloc-transposed-args]", 0, false},
        {"'optimize_OFF' attribute directive ignored [-Wattributes]", DIAGNOSTIC_SWITCH, true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *log = g_strconcat("a.c:3:5: warning: ", cases[i].line, "\n", NULL);
        g_autoptr(Object) object = object_of(log);
        const Diagnostic *diagnostic = object->diagnostics->pdata[0];
        cr_expect(diagnostic->kind == cases[i].kind && diagnostic->counts == cases[i].counts, "%s",
                  cases[i].line);
    }
}

#define OPEN_ENDING "a.c:4:1: warning: control reaches end of non-void function [-Wreturn-type]\n"

Test(mend, a_missing_return_counts_only_in_a_file_without_errors) {
    g_autoptr(Object) alone = object_of(OPEN_ENDING);
    g_autoptr(Object) broken = object_of(OPEN_ENDING "a.c:3:9: error: 'x' undeclared\n");
    cr_expect(((Diagnostic *)alone->diagnostics->pdata[0])->counts);
    cr_expect_not(((Diagnostic *)broken->diagnostics->pdata[0])->counts);
}

/* Asks a remedy about one file and its log. The draft must not change until the edits are made. */
static void expect_mended(Remedy remedy, const char *text, const char *log, const char *mended) {
    g_autoptr(Workbench) bench = bench_new("ie2016", "student_template");
    submission_put(bench->submission, FILE_1, FILE_1, text);
    g_autoptr(Draft) draft = draft_new(bench->submission, NULL, NULL);
    find_answers(draft);
    Unit *unit = draft_add_unit(draft, find_copy(draft->copies, FILE_1), NULL);
    read_log(unit->object, log);
    g_autoptr(Repair) repair = remedy(draft, unit);
    cr_expect_str_eq(unit->copy->source->text, text);
    draft_apply(draft, repair->edits);
    cr_expect_str_eq(unit->copy->source->text, mended);
}

Test(mend, a_function_with_an_error_is_set_aside_and_no_line_moves) {
    expect_mended(remove_first_error, "int f(void) {\n return x;\n}\nint g;",
                  FILE_1 ":2:9: error: 'x' undeclared (first use in this function)\n",
                  "int f(void) { void fixture_missing(const char *); fixture_missing(\"f\"); }"
                  "\n\n\nint g;");
}

Test(mend, a_declaration_gets_its_semicolon) {
    expect_mended(remove_damage, "int two = 2\nint g;",
                  FILE_1 ":2:1: error: expected ',' or ';' before 'int'\n", "int two = 2;\nint g;");
}

Test(mend, a_call_above_its_function_gets_a_prototype) {
    expect_mended(supply_declarations, "int f(void) { return g(); }\nlong g(void) { return 1; }",
                  FILE_1 ":1:22: warning: implicit declaration of function 'g'\n",
                  "long g(void); int f(void) { return g(); }\nlong g(void) { return 1; }");
}
