/* Each classic is recognised, and the right code that looks most like it is left alone. */
#include "base/encoding.h"
#include "compile/draft.h"
#include "diagnosis/functions.h"
#include "model/finding.h"
#include "support/support.h"

/* The findings on every function of a text, and on its #defines. */
static GPtrArray *classics_in(const char *text) {
    g_autoptr(GPtrArray) copies = LIST_OF(copy_free);
    g_autoptr(GPtrArray) functions = LIST_OF(function_free);
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    const Copy *copy = list_add(copies, copy_new("a.c", text));
    FOR_EACH (const Item, item, copy->source->items) {
        Tree *tree = tree_parse(copy->source, item);
        if (tree != NULL) {
            LIST_ADD(functions, ParsedFunction, copy->name, tree, false);
        }
    }
    const Evidence evidence = {copies, none, none};
    GPtrArray *findings = find_classics(&evidence, functions);
    find_faulty_defines(&evidence, functions, (char *[]){NULL}, findings);
    return findings;
}

static void expect_none(const char *text, const char *name) {
    g_autoptr(GPtrArray) findings = classics_in(text);
    FOR_EACH (const Finding, finding, findings) {
        cr_expect_fail("%s:%d: %s", name, finding->line, finding->what->text);
    }
}

static const struct {
    MessageId id;
    const char *wrong, *right;
} PAIRS[] = {
    {MSG_CHANGES_COPIES,
     "void s(int a, int b) { int t = a; a = b; b = t; } void f(int *v) { s(v[0], v[1]); }",
     "void s(int *a, int *b) { int t = *a; *a = *b; *b = t; } void f(int *v) { s(v, v + 1); }"},
    {MSG_CHANGES_COPIES,
     "void s(int *a, int *b) { int *t = a; a = b; b = t; } void f(int *v) { s(&v[0], &v[1]); }",
     "void s(int a, int b) { int t = a; a = b; b = t; g(a, b); } void f(int *v) { s(v[0], v[1]); "
     "}"},
    {MSG_CHANGES_COPIES, "void up(int n) { n++; } int f(int a) { up(a); return a; }",
     "void up(int *n) { ++*n; } void on(int n) { g += n; } void f(int a) { up(&a); on(a); }"},
    {MSG_LOST_CHANGE, "void push(int *s, int n, int x) { s[n] = x; n++; }",
     "void f(int *s, int n, int x) { n--; s[n] = x; while (g()) { h(x); x++; } }"},
    {MSG_IDLE_VALUE, "void f(char *s) { toupper(s[0]); }",
     "void round(double *t) { g(t); } void f(double *t) { round(t); }"},
    {MSG_IDLE_VALUE, "void f(int n) { for (int i = 0; i < n; i + 2) g(i++); }",
     "void f(int n) { for (int i = 0; i + n; i += 2) { N * p; g(i); } }"},
    {MSG_IDLE_COMPARISON, "void f(int m) { if (m == 4) m == 6; }",
     "void f(int m) { if (m == 4 or m == 6) g(); }"},
    {MSG_LOST_CHANGE, "void push(N *head) { N *n = g(); n->next = head; head = n; }",
     "void drop(N *head) { free(head); head = NULL; }"},
    {MSG_LOST_CHANGE, "void make(char *s, int n) { g(n); s = malloc(n); }",
     "void make(char **s, int n) { g(n); *s = malloc(n); }"},
    {MSG_LOST_STRING, "void flip(char *s) { char *r = g(s); s = r; }",
     "void flip(char *s) { char *r = g(s); strcpy(s, r); }"},
    {MSG_OVERWRITTEN, "void f(int *t) { t[0] = t[1]; t[1] = t[0]; }",
     "void f(int *t) { int k = t[0]; t[0] = t[1]; t[1] = k; }"},
    {MSG_ONLY_DECLARES, "int main(void) { int n = 1; void g(int n); } void g(int n) { h(n); }",
     "int main(void) { int n = 1; void g(int n); g(n); } void g(int n) { h(n); }"},
    {MSG_ONLY_DECLARES, "int main(void) { int g(); } int g() { return h(); }",
     "int main(void) { int g(); k(); } int k() { return g(); } int g() { return h(); }"},
    {MSG_NO_DIFFERENCE,
     "double f(double u, double v) { while (u - v > 1) { v = g(u); u = v; } return v; }",
     "double f(double u, double v) { while (u - v > 1) { u = v; v = g(u); } return v; }"},
    {MSG_EARLY_RETURN, "int f(int n) { return 0; n++; return n; }",
     "int f(int n) { switch (n) { case 0: return 1; break; case 1: return 2; default: n++; } "
     "return n; }"},
    {MSG_UNDONE_CHOICE, "int f(int p) { if (p == 1) { p = 2; } if (p == 2) p = 1; return p; }",
     "int f(int p) { if (p == 1) p = 2; else if (p == 2) p = 1; if (p == 1) p = 3; return p; }"},
    {MSG_BARE_TRUTH, "bool f(int n) { if (n > 0) { true; } return false; }",
     "bool f(int n) { if (n > 0) { return true; } return false; }"},
    {MSG_DROPS_RESULT, "int f(int n) { if (n > 9) { f(n - 1); } return n; }",
     "int f(int *t, int n) { if (n > 0) { f(t, n - 1); } return t[n]++; }"},
    {MSG_PASSES_OLD_VALUE, "void f(int k) { if (k < 9) { f(k++); } }",
     "void f(int k) { int i = k; if (k < 9) { f(k + 1); g(i++); } }"},
    {MSG_DEFINE_SEMICOLON, "#define n 8;\nint f(void) { return n * 2; }",
     "#define STOP return 1;\nint f(void) { STOP }"},
    {MSG_DEFINE_SEMICOLON, "#define HALF (1.0 / 2) ; // half\ndouble f(void) { return HALF; }",
     "#define BEEP putchar(7);\nvoid f(void) { BEEP }"},
    {MSG_WHOLE_FRACTION, "double f(double x) { return 1/2 * x; }",
     "double f(double x) { return x * 1/2 + 1.0/2 + 4/2; }"},
    {MSG_WHOLE_FRACTION, "double f(double c) { return c * (9 / 5) + 32; }",
     "int f(int c) { return c + 9 / 5; }"},
    {MSG_WHOLE_DIVISION, "double f(int sum, int n) { double m = sum / n; return m; }",
     "double f(int sum, int n) { int mid = n / 2; return (double)sum / mid + n / 1e3; }"},
    {MSG_WHOLE_DIVISION, "void f(int a, int b) { g((float)(a / b)); }",
     "double f(double *t, int n) { return t[n / 2] + (n / 2 > 1); }"},
    {MSG_EARLY_CAST, "double r(void);\nint f(int n) { return (int) r() * n; }",
     "double r(void); long s(void);\nint f(int n) { return (int)(r() * n) + (int)s() * n; }"},
    {MSG_WHOLE_ABS, "int f(double a, double b) { return abs(a - b) > 1; }",
     "int f(int a, int b) { return abs(a - b) > 1; }"},
    {MSG_REAL_IN_INTEGER, "double f(double a) { int u = 0.5 * a; return u; }",
     "double f(double a) { int u = (int)(0.5 * a); return u; }"},
    {MSG_XOR_AS_POWER, "int f(int d, int i) { return d * 2^(3 - i); }",
     "int f(int a, int b) { return a ^ b ^ 1 ^ a >> 2 ^ b % 2 ^ 3; }"},
    {MSG_XOR_AS_POWER, "int power(int x, int n) { return x ^ n; }",
     "int f(int *a, int *b) { return a[2] ^ b[3]; }"},
    {MSG_STRINGS_COMPARED, "int f(const char *s) { return s == \"yes\"; }",
     "int f(const char *s) { return s == NULL || *s == 'y'; }"},
    {MSG_STRINGS_COMPARED, "int f(char *w[], const char *s) { return w[0] == s; }",
     "int f(char *s) { char *end; strtol(s, &end, 10); return end == s; }"},
    {MSG_STRINGS_COMPARED, "int f(Node *p, const char *name) { return p->name != name; }",
     "int f(char *a, char *b) { while (a != b) a++; return *a; }"},
    {MSG_FLUSHES_INPUT, "void f(void) { fflush(stdin); }", "void f(void) { fflush(stdout); }"},
    {MSG_RETURNS_LOCAL, "int *f(void) { int t[4] = {0}; return t; }",
     "int *f(void) { static int t[4]; return t; }\nint *g(int t[]) { return t; }"},
    {MSG_RETURNS_LOCAL, "Node *f(void) { Node n = {0}; return &n; }",
     "int *f(void) { int *t = g(); return &t[1]; }"},
    {MSG_SIZE_OF_POINTER, "int f(int t[]) { return sizeof(t) / sizeof(t[0]); }",
     "int f(void) { int t[3]; return sizeof(t) / sizeof(t[0]); }"},
    {MSG_SIZE_OF_POINTER, "Node *f(void) { Node *p = malloc(sizeof p); return p; }",
     "void f(Node *q) { Node *p = malloc(sizeof *p), **t = malloc(3 * sizeof q); g(p, t); }"},
    {MSG_SIZE_OF_POINTER, "void f(char *s) { fgets(s, sizeof(s), stdin); }",
     "void f(char *s, void *to) { memcpy(to, &s, sizeof s); }"},
    {MSG_MALLOC_CELLS, "int *f(int k) { int *t = (int *)malloc(k); return t; }",
     "int *f(int k) { char *s = malloc(k); int *t = malloc(4 * k); return g(s, t); }"},
    {MSG_MOVES_POINTER, "void f(int n, int *least) { int low = n - 1; least = &low; }",
     "void f(int n, int *least) { int low = n - 1; least = &low; g(least); }"},
    {MSG_NOT_ONE_CHARACTER, "int f(char *s) { return s[0] == '/0'; }",
     "int f(char *s) { return s[0] == '/' || s[0] == '\\0'; }"},
    {MSG_NOT_ONE_CHARACTER, "int f(char *s) { return s[0] == \" \"; }",
     "int f(char **s) { return !strcmp(s[0], \" \"); }"},
    {MSG_MOVES_POINTER, "void f(int x, int *row) { row = (x - 20) / 100; }",
     "void f(int x, int *row) { row = row + x; *row = x; row = 0; }"},
    {MSG_IDLE_COMPARISON, "int f(int x) { x == 0; return x; }", "int f(int x) { return x == 0; }"},
    {MSG_EMPTY_BODY, "int f(int x) { if (x > 0); x++; return x; }",
     "int f(int x) { if (x > 0); else x++; return x; }"},
    {MSG_EMPTY_BODY, "void f(int n) {\n int i;\n for (i = 0; i < n; i++);\n g(i);\n}",
     "int f(char *s) {\n int i;\n for (i = 0; s[i]; i++);\n return i;\n}"},
    {MSG_EMPTY_BODY, "void f(int n) {\n while (n > 0);\n {\n n--;\n }\n}",
     "void f(void) {\n while (getchar() != 10);\n do { g(); } while (h());\n {\n g();\n }\n}"},
    {MSG_PRINTS_RESULT, "int f(int a) { printf(\"%d\", 2 * a); return 0; }",
     "int f(int a) { if (a < 0) { puts(\"no\"); return 1; } return 0; }"},
    {MSG_PRINTS_RESULT, "double f(int a) { printf(\"%f\", a / 2.0); }",
     "void f(int a) { printf(\"%d\", a); }\nint main(void) { puts(\"a\"); return 0; }"},
    {MSG_COMMA_IN_INDEX, "int f(int t[][3], int i) { return t[i, 2]; }",
     "int f(int *t, int i) { return t[g(i, 2)]; }"},
    {MSG_CHAINED_COMPARISON, "int f(int x) { return 0 < x < 9; }",
     "int f(int x, int y) { return (0 < x) < y || x < 9 == y < 9; }"},
    {MSG_BARE_ALTERNATIVE, "int f(char c) { return c == 'a' || 'b'; }",
     "int f(char c, int ok) { return c == 'a' || ok; }"},
    {MSG_ASSIGNS_IN_TEST, "int f(int x) { if (x = 0) g(); return x; }",
     "void f(char *d, char *s) { while (*d++ = *s++) g(); }"},
    {MSG_NEVER_BOTH, "int f(int x, int bMin, int bMax) { return x < bMin && x > bMax; }",
     "int f(int x, int bMin, int bMax) { return x < bMax && x > bMin; }"},
    {MSG_ALWAYS_EITHER, "int f(char c) { return c != 'y' || c != 'n'; }",
     "int f(char c) { return (c != 'y' && c != 'n') || g() != 1 || g() != 2; }"},
    {MSG_SINGLE_TURN,
     "int f(int *t) { for (int i = 0; i < 3; i++) if (t[i]) return 1; else return 0; }",
     "int f(int *t) { for (int i = 0; i < 3; i++) { if (t[i]) continue; return i; } return 3; }"},
    {MSG_FROZEN_LOOP, "void f(int n) { scanf(\"%d\", &n); for (int i = 1; 1 <= n; i++) g(i); }",
     "void f(int n) { int *left = &n; while (n > 0) { g(left); h(); } }"},
    {MSG_FROZEN_LOOP, "int f(int n) { int s = 0; while (n > 0) { s += n; } return s; }",
     "int f(int n) { while (n < 0) { scanf(\"%d\", &n); } while (n > 0) { n /= 2; } return n; }"},
    {MSG_IGNORES_PARAMETER, "int f(int a, int b) { (void)b; return a; }",
     "int f(int a, int b) { (void)b; return a + b; }"},
    {MSG_IGNORES_PARAMETER, "int f(int a, int b) { return a < 1 ? 0 : f(a - 1, 0); }",
     "int f(int a, int b) { return a; }\nint g(int a) { return f(a, a); }"},
    {MSG_PRINTS_RESULT,
     "int f(int a) { printf(\"%d\", a); return 0; }\nint g(void) { return f(1); }",
     "int f(int a) { printf(\"%d\", a); return 0; }\nint main(void) { f(1); }"},
};

Test(classic_mistakes, each_is_told_from_the_right_code_that_resembles_it) {
    for (size_t i = 0; i < G_N_ELEMENTS(PAIRS); i++) {
        g_autoptr(GPtrArray) findings = classics_in(PAIRS[i].wrong);
        cr_expect(findings->len == 1 &&
                      ((const Finding *)findings->pdata[0])->what->id == PAIRS[i].id,
                  "%u found in %s", findings->len, PAIRS[i].wrong);
        expect_none(PAIRS[i].right, PAIRS[i].right);
    }
}

static int read_folder(const char *folder) {
    int files = 0;
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(folder, name);
        if (is_folder(path)) {
            files += read_folder(path);
        } else if (g_str_has_suffix(name, ".c") &&
                   g_regex_match_simple("(^|/)(reference|solutions)/", path, 0, 0)) {
            g_autofree char *text = read_text(path, NULL);
            expect_none(text, path);
            files++;
        }
    }
    return files;
}

Test(classic_mistakes, no_reference_or_solution_has_one) {
    cr_assert_gt(read_folder("reference") + read_folder("tests") + read_folder("grader/templates"),
                 30);
}

/* A tree is also made of code that does not compile. */
Test(classic_mistakes, any_part_of_a_function_can_be_read) {
    for (size_t i = 0; i < G_N_ELEMENTS(PAIRS); i++) {
        const char *text = PAIRS[i].wrong;
        for (size_t cut = 0; text[cut] != '\0'; cut++) {
            g_autofree char *holed = g_strdup_printf("%.*s%s", (int)cut, text, text + cut + 1);
            g_autofree char *ended = g_strdup_printf("%.*s }", (int)cut, text);
            g_autoptr(GPtrArray) findings = classics_in(holed);
            g_ptr_array_extend_and_steal(findings, classics_in(ended));
            FOR_EACH (const Finding, finding, findings) {
                cr_assert_gt(finding->line, 0);
            }
        }
    }
}
