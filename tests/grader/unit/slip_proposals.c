/* The slips that are proposed for a function, and the variants that are written from them. */
#include "mend/slips.h"
#include "support/support.h"

#define HEADER "enum { n = 8, border = 20 };\n"

typedef struct {
    Copy *copy;
    GPtrArray *suspects;
    GPtrArray *slips;
} Proposals;

static void proposals_clear(Proposals *proposals) {
    g_ptr_array_unref(proposals->slips);
    g_ptr_array_unref(proposals->suspects);
    copy_free(proposals->copy);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Proposals, proposals_clear)

static Proposals proposals_down_to(Likelihood rarest, const char *function) {
    g_autofree char *text = g_strconcat(HEADER, function, NULL);
    Copy *copy = copy_new("f.c", text);
    g_autoptr(GPtrArray) visible = g_ptr_array_new();
    g_ptr_array_add(visible, copy->source);
    GPtrArray *suspects = LIST_OF(suspect_free);
    const Item *main_item = source_definition(copy->source, "main");
    list_add(suspects, suspect_new("f.c", copy->source,
                                   main_item ? main_item : copy->source->items->pdata[1], visible));
    return (Proposals){copy, suspects,
                       propose_slips(suspects, "did not print \"Erreur\" nor 42", rarest)};
}

static Proposals proposals_for(const char *function) {
    return proposals_down_to(SLIP_RARE, function);
}

/* The first slip after which the function contains `part`, or NULL. */
static const Slip *slip_giving(const Proposals *proposals, const char *part) {
    FOR_EACH (const Slip, slip, proposals->slips) {
        g_autofree char *text = edits_apply(slip->edits, "f.c", proposals->copy->source->text);
        if (strstr(text, part) != NULL) {
            return slip;
        }
    }
    return NULL;
}

/* Each pair is some statements, and what one slip that is at least this likely makes of them. */
static void assert_proposed(Likelihood likelihood, const char *const *pairs) {
    for (; *pairs != NULL; pairs += 2) {
        g_autofree char *function =
            g_strdup_printf("int f(int a, int b, double x, int *t) { %s }", pairs[0]);
        g_auto(Proposals) proposals = proposals_down_to(likelihood, function);
        const Slip *slip = slip_giving(&proposals, pairs[1]);
        cr_assert_null(strstr(function, pairs[1]));
        cr_expect_not_null(slip, "%s => %s", pairs[0], pairs[1]);
    }
}

// clang-format off
Test(slip_proposals, what_is_suspect_in_any_code_comes_first) {
    assert_proposed(SLIP_GLARING, TEXTS(
        "x = 1 / 2 * x;",                         "1 / 2.0 * x",
        "printf(\"%f is big %d\\n\", x);",        "\"%f is big\\n\"",
        "x = abs(x - 1);",                        "fabs(x - 1)",
        "b = m[a, b + 1];",                       "m[a][b + 1]",
        "int *p = malloc(a + 1);",                "malloc((a + 1) * sizeof(int))",
        "double *p = malloc(a * sizeof(int));",   "a * sizeof(double)",
        "a = (int) g() * b + 1;",                 "(int)(g() * b) + 1",
        "x = (double)(a / b);",                   "(double)a / b",
        "if (a = 0) g();",                        "(a == 0)",
        "t[0] == 1;",                             "t[0] = 1;",
        "while (g()) { if (a) return 1; else return 0; }", "return 1; } return 0;",
        "int u[9], m = u[0]; scanf(\"%d\", &u[a]);", "&u[a]); int m = u[0];",
        "t[a] = t[b]; t[b] = t[a];",              "{ int kept = t[a]; t[a] = t[b]; t[b] = kept; }",
        "a = b + \"0\";",                         "b + '0'",
        "t = &a;",                                "*t = a;",
        "char *s = g(); if (s[a] == \" \") b++;",  "== ' '",
        "if (a != '/0') b++;",                    "'\\0'",
        "if (a == 4 || 6 || 9) g();",             "a == 4 || a == 6 || a == 9",
        "g(sizeof(t) / sizeof(t[0]));",           "g(a)",
        "return(a - 1, b, x, t);",                "return f(a - 1,",
        "t = a;",                                 "*t = a;",
        "int s; s = s + a;",                      "int s = 0;",
        "while (a < b); { a++; }",                "b) { a++",
        "if (0 < a < 9) g();",                    "0 < a && a < 9",
        "if (a == 1 || 2) g();",                  "a == 1 || a == 2",
        "a = b * 2^(3 - a);",                     "b * (1 << (3 - a))",
        "scanf(\"%d %d\", a, b);",                "&a, &b",
        "int r[4]; return r;",                    "int *r = calloc(4, sizeof(int));",
        "while (a) { a--; return b; }",           "a--; } return b;",
        "int s = 0; if (a) { int s = 1; }",       "{ s = 1; }",
        "a = g(); while (a) { g(); }",            "{ a = g(); }",
        "scanf(\"%d %d,&a,&b\");",                "\"%d %d\",&a,&b)",
        "if ('a' > 64 && 'a' < 91) g('a');",      "(a > 64 && a < 91) g('a')",
        "int *p; *p = a;",                        "int p[1];",
        "char c; scanf(\"%s\", &c);",             "\" %c\"",
        "char s[9]; printf(\"%s\", s[a]);",       "\"%c\"",
        "char *s; scanf(\"%s\", s);",             "char s[1000];",
        "printf(\"%d/n\", a);",                   "%d\\n"));
}

Test(slip_proposals, common_slips) {
    assert_proposed(SLIP_COMMON, TEXTS(
        "for (a = 0; 1 <= b; a++) g(a);",         "a <= b",
        "for (a = 0; a < 9; b++) g(a);",          "9; a++)",
        "for (a = b - 1; a < b; a++) g(a);",      "a >= 0; a--",
        "for (a = b; a <= 1; a++) g(a);",         "a >= 1; a--",
        "while ((a = getchar()) != EOF) g(a);",   "!= EOF && a != '\\n')",
        "if (a == EOF || a == '\\n') g();",       "a == '\\n' || a == ' ')",
        "if (b && a == ' ') g();",                "b && (a == ' ' || a == '\\n')",
        "fgets(t); while (t[a] != '\\0') a++;",   "&& t[a] != '\\n'",
        "int u; while (g()) if (a) u = b; h(u);", "int u = 0;",
        "L *p = g()->next; while (p) { a += p->v; }", "p->v; p = p->next; }",
        "if (a > t) t = a;",                      "if (a > *t) *t = a;",
        "t++;",                                   "(*t)++;",
        "b = 0; while (a--) b = t[a];",           "b = t[0];",
        "L *p = g(); while (p->v) p = p->next;",  "(p->next->v)",
        "while (p->v < a && p) g();",             "(p && p->v < a)",
        "return t[a];",                           "return a;",
        "for (a = 0; a < b; a++) t[a] = t[b - a];", "a < b / 2;",
        "puts(g());",                             "printf(\"%s\", g());",
        "if (*t != '\\0') g();",                  "!= '\\n'",
        "while ((a = getchar()) != 10) b++;",     "!= 10 && a != EOF)",
        "while (a < 9 || b) a = getchar();",      "((a < 9 || b) && a != EOF)",
        "for (;;) { a = getchar(); g(a); }",      "if ((a = getchar()) == EOF) break;",
        "while (a) { scanf(\"%d\", &a); }",       "if (scanf(\"%d\", &a) == EOF) break;",
        "while (scanf(\"%d\", &a)) b += a;",      "&a) > 0)",
        "while ((a = g() != 1 && b)) b--;",       "(a = g()) != 1 && b",
        "while (a != 0) { b += a % 10; }",        "a /= 10; }",
        "b = a & 10;",                            "a % 10",
        "char s[9]; scanf(\"%8s\", s);",          "\"%8[^\\n]\"",
        "char c = g(); if (c <= 9) b++;",         "c <= '9'",
        "if (a < b) g();",                        "a <= b",
        "if (a < b && b < 3) g();",               "a < b || b < 3",
        "if (a < b) g();",                        "while (a < b)",
        "if (g()) h();",                          "(!g())",
        "if (!g()) h();",                         "(g())",
        "g(true);",                               "g(false)",
        "while (a) { break; }",                   "continue",
        "a = g() % b;",                           "g() % b + 1;",
        "g(t[a - 1]);",                           "t[a]",
        "for (a = 1; a < b; a++) g();",           "a = 0;",
        "while (x - a > 0.1) g();",               "fabs(x - a) >",
        "x = a + b / 2;",                         "(a + b) / 2",
        "x = a / b;",                             "a / (double)b",
        "a = a - b;",                             "b - a",
        "g(a, b);",                               "g(b, a)",
        "g(m[a][b]);",                            "m[b][a]",
        "t[0] = a; t[1] = b;",                    "t[0] = b; t[1] = a;",
        "if (a) g(); h();",                       "{ g(); h(); }",
        "if (a == 1) a = 2; if (a == 2) a = 1;",  "else if",
        "while (a < b) { g(); }",                 "g(); a++; }",
        "for (;;) if (a) { t[a]--; }",            "t[a]--; break; }",
        "while (t[a] > b) a--;",                  "(a >= 0 && t[a] > b)",
        "while (a < b) { while (t[a]) a++; }",    "(a < b && t[a])",
        "char s[9]; while (g()) s[a++] = 'x';",   "s[a] = '\\0';",
        "printf(\"%d\");",                        "\"%d\", b)",
        "static int s = 0;",                      "{ int s",
        "char r[9], s[9]; if (r != s) g();",      "strcmp(r, s) != 0",
        "char *s = g(); a = sizeof(s);",          "a = strlen(s)",
        "while (t->next) t = t->next;",           "while (t)",
        "while (t != NULL) t = t->next;",         "(t->next != NULL)",
        "scanf(\"%d\", &a); while (a) { g(); }",  "g(); scanf(\"%d\", &a); }",
        "int c = getchar(); while (c) { g(); }",  "g(); c = getchar(); }",
        "while (t) t = strtok(s, \" \");",        "strtok(NULL,",
        "int i, s = 0, j; s += x;",               "int i, j; double s = 0;",
        "int w, s; s = w; g(); scanf(\"%d\", &w);", "&w); s = w;",
        "a = 0; while (g()) a++; while (h()) a++;", "a = 0; while (h())",
        "*t++;",                                  "(*t)++",
        "printf(\"%d\", a);",                     "\"%d \"",
        "scanf(\"%f\", &x);",                     "%lf"));
}

Test(slip_proposals, less_common_slips) {
    assert_proposed(SLIP_RARE, TEXTS(
        "for (a = 0; a < b; a++) g(a);",          "(a = b - 1; a >= 0; a--)",
        "for (int i = b; i > 0; i--) g(i);",      "(int i = 1; i <= b; i++)",
        "while (g()) { a++; if (a) h(); }",       "a++; } if (a) h(); ",
        "int i, v, s; scanf(\"%d\", &v); s += v; g(i, s);",
                 "int i; double v, s; scanf(\"%lf\", &v); s += v;",
        "int c, u[9]; scanf(\"%d%d\", &c, &u[0]);", "int c; double u[9]; scanf(\"%d%lf\",",
        "x = a * 2; while (g()) { a += x; }",     "{ x = a * 2; a += x;",
        "x = a - b; while (x > 0) { a--; }",      "a--; x = a - b; }",
        "while (g()) if (a) putchar('*');",       "'*'); else printf(\" \");",
        "if (a) { if (b) puts(\"yes\"); } else puts(\"no\");", "\"yes\"); else puts(\"no\"); }",
        "char s[9]; g(s); s[a] = s[a] + b;",      "unsigned char s[9]",
        "while (g()) if (h()) a++; else { if (a > b) b = a; a = 0; }", "a = 0; } if (a > b) b = a;",
        "if (a >= b && a >= x) g(); else if (b >= x) h();", "(a <= b && a <= x) g(); else if (b <= x)",
        "return f(a / 10) + a % 10;",             "f(a / 10) * 10 + a % 10",
        "b += a % 10;",                           "b = b * 10 + a % 10",
        "return strcmp(g(), h());",               "return !strcmp(",
        "char *s = g(); return s + 1 == \"c\";",  "strcmp(s + 1, \"c\") == 0",
        "x = sin(x + 1) * cos(x);",               "/ 180) * cos(x * 3.141592653589793 / 180)",
        "x = 3.14 * x * PI;",                     "3.141592653589793 * x * 3.141592653589793",
        "while (g()) { a++; h(a); k(a); }",       "h(a); k(a); a++;",
        "printf(\"sum %d, mean %f\", a, x);",     "(\", mean %f\", x)",
        "printf(\"sum %d, mean %f\\n\", a, x);",  "(\"sum %d\\n\", a)",
        "do { a = getchar(); g(a); } while (a != EOF);", "getchar(); if (a == EOF) break;",
        "int u = 1; g(u);",                       "double u",
        "while (g()) printf(\"%d\\n\", a);",      "\"%d \", a); printf(\"\\n\");",
        "g(t[a]);",                               "t[b]",
        "a = b;",                                 "a += b",
        "a = b * 100;",                           "b * 100 + border",
        "a = b / 100;",                           "(b - border) / 100",
        "if (a < n) g();",                        "a < border",
        "if (t[a] && a >= 0 && a < b) g();",      "a >= 0 && a < b && t[a]",
        "for (int i = 0; i < 4; i++) { g(i); }",  "g(4 - 1 - i)",
        "for (;;) if (t[a] > b) { g(a); }",       "{ b = t[a]; g(a);",
        "for (a = 0; a < n; a++) for (b = 0; b < n; b++) for (int c = 0; c < n; c++) g();",
                                                  "b = a + 1; b < n; b++) for (int c = b + 1;",
        "g(); while (h()) if (a) puts(t); k();",  "g();  k();",
        "free(t); g(t);",                         "g(t); free(t);",
        "printf(\"ereur\");",                     "\"Erreur\"",
        "int s = a + b; return 0;",               "return s;"));
}

Test(slip_proposals, slips_that_need_further_cases) {
    assert_proposed(SLIP_REMOTE, TEXTS(
        "a = b / 360; g(); b %= 360;",            "b / 3600; g(); b %= 3600;",
        "g(); if (a) { h(); k(); }",              "h(); if (a) { k(); }",
        "int s = 0; while (g()) if (a) { h(s); } else s += a;", "h(s); s = 0; }",
        "x = x * a;",                             "x * a / 100;",
        "x = x / a;",                             "x / a * 100;",
        "if (*t == 6) g();",                      "*t == a + 1",
        "t[b] -= 'A';",                           "-= ('a'-'A')",
        "scanf(\"%d %d\", &a, &b);",              "\"%d/%d\"",
        "g(a, b, 1); g(2, 3, a);",                "g(1, a, b); g(a, 2, 3);",
        "if (x * x < a) g();",                    "< a * a",
        "for (;;) { while (g()) putchar(a); }",   "putchar(a); printf(\"\\n\");",
        "for (a = 0; a < 3; a++) { for (b = 0; b < 4; b++) g(a); }",
                                                  "b < 3; b++) { for (a = 0; a < 4; a++) g(a);"));
}

Test(slip_proposals, code_is_borrowed_from_the_same_function) {
    assert_proposed(SLIP_BORROWED, TEXTS(
        "g(b + 1); if (a == 6) g();",             "a == b + 1",
        "g(a - b); g(2 * x);",                    "2 * (a - b)",
        "g(t[a]);",                               "g(a)",
        "if (a < 9) g(); if (b || x) h();",       "a < 9 && (b || x)"));
}

Test(slip_proposals, the_same_slip_twice_is_also_one) {
    assert_proposed(SLIP_COMMON, TEXTS(
        "int u[9], v[9]; g(u, v);",               "u[9] = {0}, v[9] = {0};",
        "int u = 0, v = 0; while (g()) { while (h()) u++; k(u); } while (g()) { while (h()) v++; }",
                 "{ u = 0; while (h()) u++; k(u); } while (g()) { v = 0;",
        "while (a <= 3) a++;\nwhile (b <= a) b++;",  "a < 3) a++;\nwhile (b < a",
        "x = 1/2 * a; x = 1/2 * x;",              "1/2.0 * a; x = 1/2.0 * x",
        "if (a <= n) if (b <= n) g();",           "(a < n) if (b < n)",
        "if (a > 1 && a < 4) g();\nif (b > 5) h();", ">= 1 && a <= 4) g();\nif (b >= 5)",
        "puts(t); g();\nprintf(\"%d\", a); h();",  "{  g();\n h();",
        "if (0<a<9 && 0<b<9) g();",               "0<a && a <9 && 0<b && b <9"));
}
// clang-format on

Test(slip_proposals, no_answer_is_made_up) {
    g_auto(Proposals) proposals = proposals_for(
        "int f(int a, int b) { printf(\"41\"); if (a < b) { g(); } (void)b; return 0; }");
    FOR_EACH_TEXT (part, TEXTS("\"42\"", "return a", "return b", "a < a", "(void)a")) {
        cr_expect_null(slip_giving(&proposals, part), "%s", part);
    }
}

Test(slip_proposals, nothing_is_borrowed_that_acts_or_is_out_of_scope) {
    g_auto(Proposals) proposals = proposals_down_to(
        SLIP_BORROWED, "int f(int a) { { int b = a++; g(b + 2); } h(a * 3); return 7; }");
    cr_expect_not_null(slip_giving(&proposals, "return a * 3"));
    FOR_EACH_TEXT (part, TEXTS("return b + 2", "return a++", "return h(")) {
        cr_expect_null(slip_giving(&proposals, part), "%s", part);
    }
}

Test(slip_proposals, a_member_may_be_one_that_only_another_function_uses) {
    g_auto(Proposals) proposals = proposals_down_to(
        SLIP_REMOTE, "void f(P *p) { p->x = 1; p->x = 2; }\nint g(P p) { return p.y; }");
    cr_expect_not_null(slip_giving(&proposals, "p->y = 2"));
}

Test(slip_proposals, a_number_that_must_be_whole_is_not_read_as_a_real) {
    FOR_EACH_TEXT (use, TEXTS("g(v % 2);", "g(t[v]);", "int w = v + 1; g(t[w]);", "a = v;")) {
        g_autofree char *function =
            g_strdup_printf("void f(int a, int *t) { int i, v; scanf(\"%%d\", &v); %s }", use);
        g_auto(Proposals) proposals = proposals_for(function);
        cr_expect_null(slip_giving(&proposals, "int i; double v;"), "%s", use);
    }
}

Test(slip_proposals, decimals_are_printed_only_where_a_test_has_some) {
    const char *real = "double v; scanf(\"%lf\", &v); printf(\"%f\", v);";
    g_auto(Proposals) proposals =
        proposals_for("void f(void) { int v; scanf(\"%d\", &v); printf(\"%d\", v); }");
    cr_expect_null(slip_giving(&proposals, real));
    g_ptr_array_unref(proposals.slips);
    proposals.slips = propose_slips(proposals.suspects, "expected \"2.5\"", SLIP_RARE);
    cr_expect_not_null(slip_giving(&proposals, real));
}

Test(slip_proposals, both_bounds_of_the_digits_are_quoted_before_one) {
    g_auto(Proposals) proposals = proposals_for("int f(char c) { return c >= 0 && c <= 9; }");
    cr_expect_eq(slip_giving(&proposals, "<= '9'"), slip_giving(&proposals, "'0' && c <= '9'"));
    cr_expect_not_null(slip_giving(&proposals, "<= '9'"));
}

Test(slip_proposals, a_short_statement_may_be_left_out) {
    const char *const cases[][3] = {
        {"void fill(int *u, int k) {}", "int a, t[9]; a = g(); h(t);", "g(); fill(t, a);"},
        {"void fill(int a) {}", "int a, b; b = a = g(); h();", "g(); fill(a);"},
        {"int cube(int k) { return k * k * k; }", "int a = g(), s = 0; s += a;", "s += cube(a)"},
        {"", "int a; long b; g(a); g(b);", "scanf(\"%d %ld\", &a, &b); g(a);"},
        {"", "int a; float t[9]; scanf(\"%d\", &a); g(t[0]);",
         "< a; cell++) scanf(\"%f\", &t[cell])"},
        {"", "char s[9]; g(s[0]);", "scanf(\"%s\", s); g("},
        {"", "int a, b, c; scanf(\"%d %d\", &a, &b); c = a - 97;", "c = a - 97 + b;"},
        {"", "int a = 1, b = 1, c; while (g()) { c = a + b; b = c; }", "a + b; a = b;"},
        {"", "int seen = 0; while (g()) if (h()) break; g(seen);", "{ seen = 1; break; }"},
        {"", "if (g()) puts(\"no\"); h();", "{ puts(\"no\"); return 0; }"},
        {"", "double x = g(); g((int)(x / 3));", "(int)(x / 3 + 0.5)"},
        {"", "int *t = g(); realloc(t, 8);", "t = realloc("},
        {"", "char s[9]; s[0] = g() % 10;", "% 10 + '0';"},
        {"", "char s[9]; int v = 0; v = v * 10 + s[1];", "(s[1] - '0')"},
        {"", "char s[9], last = ' '; while (g()) { h(last, s[1]); }", "last = s[1]; }"},
        {"", "int a = g(), b = g(); while (b) { a--; b--; } g(a * b);", "original = a * b; while"},
        {"", "while (g()) if (h()) printf(\"%d\", g());", "g()); else printf(\" \");"},
        {"", "int a = 9; while (g()) printf(\"%d\", a / 5);", "if (a / 5 != 0) printf"},
        {"", "int a = g(), b = 0; while (a) { a = h(a); if (a > b) b = a; }", "b = a; while"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            g_strdup_printf("%s int main(void) { %s }", cases[i][0], cases[i][1]);
        g_auto(Proposals) proposals = proposals_down_to(SLIP_REMOTE, text);
        cr_expect_not_null(slip_giving(&proposals, cases[i][2]), "%s", cases[i][2]);
    }
    g_auto(Proposals) called = proposals_down_to(
        SLIP_REMOTE, "void one(void) {} void two(void) { one(); } int main(void) { g(); two(); }");
    cr_expect_null(slip_giving(&called, "g(); one();"));
}

Test(slip_proposals, main_may_forget_to_print_what_it_has_worked_out) {
    g_auto(Proposals) silent = proposals_for(
        "int main(void) { int a, s = 0; scanf(\"%d\", &a); s += a; puts(\"Bye\"); return 0; }");
    cr_expect_not_null(slip_giving(&silent, "printf(\"%d\\n\", s); return 0;"));
    cr_expect_null(slip_giving(&silent, "printf(\"%d\\n\", a);"));
    g_auto(Proposals) printing =
        proposals_for("int main(void) { int a = g(), s = 0; s += a; printf(\"%d\", a); }");
    cr_expect_null(slip_giving(&printing, "printf(\"%d\\n\", s);"));
    g_auto(Proposals) sorting = proposals_for(
        "int main(void) { int i, t[9]; for (i = 0; i < n; i++) scanf(\"%d\", &t[i]); sort(t); }");
    cr_expect_not_null(
        slip_giving(&sorting, "(t); for (i = 0; i < n; i++) printf(\"%d \", t[i]);"));
    g_auto(Proposals) returning = proposals_for("int main(void) { int a = g(); if (a) return a; }");
    cr_expect_not_null(slip_giving(&returning, "if (a) { printf(\"%d\\n\", a); return 0; }"));
}

Test(slip_proposals, a_glaring_fault_is_mended_everywhere_before_it_is_in_one_place) {
    g_auto(Proposals) proposals =
        proposals_for("double f(double x, double y) { return abs(x) * abs(y); }");
    cr_expect_eq(slip_giving(&proposals, "fabs(x)"), slip_giving(&proposals, "fabs(x) * fabs(y)"));
    cr_expect_not_null(slip_giving(&proposals, "fabs(x)"));
}

Test(slip_proposals, a_cell_may_lack_its_address_too) {
    g_auto(Proposals) proposals = proposals_for("void f(char *s, int i) { swap(s[0], s[i]); }\n"
                                                "void swap(char *a, char *b) { g(); }");
    cr_expect_not_null(slip_giving(&proposals, "swap(&s[0], &s[i])"));
}

Test(slip_proposals, addresses_that_are_missing_from_a_call_are_one_slip) {
    g_auto(Proposals) proposals =
        proposals_for("int f(int a, int *t) { int b; find(t, a, b, 3); return b; }\n"
                      "void find(int *t, int *low, int *high, int n) { g(); }");
    cr_expect_not_null(slip_giving(&proposals, "find(t, &a, &b, 3)"));
}

Test(slip_proposals, a_change_to_a_copy_is_written_out) {
    g_auto(Proposals) proposals =
        proposals_for("int f(int *t, int a) { add(t[0], a + 1); return 0; }\n"
                      "void add(int sum, int x) { sum = sum + 2*x; }");
    cr_expect_not_null(slip_giving(&proposals, "{ t[0] = t[0] + 2*(a + 1); return"));
}

Test(slip_proposals, a_declaration_is_not_moved_out_of_reach) {
    g_auto(Proposals) proposals = proposals_down_to(
        SLIP_REMOTE, "int f(int a) { if (a) g(); int b = a; h(b); k(); return a; }");
    cr_expect_null(slip_giving(&proposals, "int b = a; }"));
    cr_expect_not_null(slip_giving(&proposals, "int b = a; h(b); }"));
}

Test(slip_proposals, a_flag_that_is_set_again_is_taken_out_and_not_disguised) {
    g_auto(Proposals) proposals =
        proposals_for("int f(int a, int b) { if (a) b = 1; else b = 0; return b; }");
    cr_assert_not_null(slip_giving(&proposals, "b = 1;  return"));
    cr_assert_null(slip_giving(&proposals, "b += 0"));
}

Test(slip_proposals, a_loop_is_not_reversed_for_what_it_leaves_in_its_counter) {
    g_auto(Proposals) proposals =
        proposals_for("int f(int a) { int i; for (i = 0; i < a; i++) g(i); return i; }");
    cr_assert_null(slip_giving(&proposals, "i >= 0; i--"));
}

Test(slip_proposals, a_size_that_is_right_is_no_slip) {
    g_auto(Proposals) proposals = proposals_for(
        "void f(int a) { char **t = malloc(sizeof(char*) * a); t[0] = malloc(sizeof(char)); }");
    FOR_EACH (const Slip, slip, proposals.slips) {
        cr_expect_neq(slip->likelihood, SLIP_GLARING, "%s",
                      ((const Edit *)slip->edits->pdata[0])->line_after);
    }
}

static bool program_only_reads(const char *statements) {
    g_autofree char *text = g_strdup_printf("int main(void) { int n, t[9]; %s }", statements);
    g_autoptr(Source) source = source_parse(text);
    return only_reads(source);
}

Test(slip_proposals, a_program_that_stops_after_its_input_is_not_begun) {
    FOR_EACH_TEXT (body, TEXTS("return 0;", "printf(\"n? \"); scanf(\"%d\", &n);",
                               "for (int i = 0; i < n - 1; i++) scanf(\"%d\", t + i);",
                               "int *p = (int *)malloc(n * sizeof(int)); n = getchar();")) {
        cr_expect(program_only_reads(body), "%s", body);
    }
    FOR_EACH_TEXT (body, TEXTS("n = n % 2;", "n++;", "t[0] = n;", "if (n) puts(\"a\");",
                               "for (int i = 0; i < n; i++) printf(\"*\");", "printf(\"%d\", n);",
                               "return n;", "solve(n);", "/* n = n / 2; */")) {
        cr_expect_not(program_only_reads(body), "%s", body);
    }
}

Test(slip_proposals, a_string_is_not_read_as_a_number) {
    g_auto(Proposals) proposals =
        proposals_for("void f(void) { char s[4]; int a; scanf(\"%s %s\", s, &a); }");
    cr_expect_null(slip_giving(&proposals, "\"%d %s\""));
    cr_expect_not_null(slip_giving(&proposals, "\"%s %d\""));
}

Test(slip_proposals, stopping_early_is_a_requirement_and_no_slip) {
    g_auto(Proposals) proposals = proposals_for(
        "int f(int *t) { int s = 1; for (int i = 0; i < n; i++) if (t[i]) { s = 0; } return s; }");
    cr_assert_null(slip_giving(&proposals, "break"));
}

Test(slip_proposals, stubs_and_constants_are_not_attempts) {
    FOR_EACH_TEXT (
        body, TEXTS("return 0;", "(void)a; return 1;", "return a;", "int s = 2 + 2; return s;")) {
        g_autofree char *function = g_strdup_printf("int f(int a) { %s }", body);
        g_auto(Proposals) proposals = proposals_for(function);
        cr_expect_not(is_an_attempt(proposals.suspects->pdata[0]), "%s", body);
    }
    g_auto(Proposals) proposals = proposals_for("int f(int a) { return a - 1; }");
    cr_assert(is_an_attempt(proposals.suspects->pdata[0]));
}

Test(slip_proposals, an_edit_shows_the_students_line) {
    g_auto(Proposals) proposals = proposals_for("int f(int a) {\n    return a < 3; // small\n}");
    const Edit *edit = slip_giving(&proposals, "a <= 3")->edits->pdata[0];
    cr_assert_eq(edit->kind, EDIT_SLIP);
    cr_assert_eq(edit->line, 3);
    cr_assert_str_eq(edit->line_before, "return a < 3; // small");
    cr_assert_str_eq(edit->line_after, "return a <= 3; // small");
}

Test(slip_proposals, a_variant_repeats_only_what_it_changes) {
    g_auto(Proposals) proposals =
        proposals_for("int f(int a) { int s = 0; while (a < 5) { s += a; a++; } return s; }");
    g_autoptr(GPtrArray) variants = g_ptr_array_new();
    g_ptr_array_add(variants, slip_giving(&proposals, "a <= 5")->edits);
    g_ptr_array_add(variants, NULL);
    g_ptr_array_add(variants, slip_giving(&proposals, "s -= a")->edits);
    g_autofree char *text = write_variants(proposals.copy, proposals.suspects, variants);
    assert_contains(text, "__slip_step(), __variant == 1 ? (a <= 5) : ");
    assert_contains(text, "\"variant 3\"\nif (__variant == 3) { s -= a; } else ");
    assert_lacks(text, "variant 2");
    cr_assert_eq(strstr(text, "a++"), g_strrstr(text, "a++"));
}

Test(slip_proposals, each_says_what_sort_of_mistake_it_mends_without_the_mended_text) {
    const char *const cases[][3] = {
        {"return a <= b;", "a < b", "comparison"},
        {"if (a = b) return 1;", "a == b", "comparing"},
        {"return a > 0 || b > 0;", "0 && b", "joined"},
        {"return g(a);", "g(a - 1)", "slightly off"},
        {"return a * 7;", "a * 8", "slightly off"},
        {"return a / 2;", "2.0", "type"},
        {"return a / 60;", "a / 60 % 60", "step is missing"},
        {"int *t = malloc(a);", "a * sizeof(int)", "memory"},
        {"scanf(\"%d\", a);", "&a", "address"},
        {"int sum; return sum + a;", "sum = 0", "get a value"},
        {"if (a) ; b++;", "(a) b++", "ends earlier"},
        {"while (a < b) { g(a); }", "a++; }", "step is missing"},
        {"if (a) b++;", "while", "how often"},
        {"return g(a - 9);", "9 - a", "order"},
        {"return a + b / 2;", "(a + b)", "operations"},
        {"return a ^ 2;", "(a * a)", "mathematics"},
        {"return true;", "false", "wrong way round"},
        {"printf(\"%d\", a);", "\"%d \"", "format"},
        {"return a + b;", "a - b", "operator"},
        {"return g(a);", "g(b)", "another is meant"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *function = g_strdup_printf("int f(int a, int b) { %s }", cases[i][0]);
        g_auto(Proposals) proposals = proposals_for(function);
        const Slip *slip = slip_giving(&proposals, cases[i][1]);
        cr_assert_not_null(slip, "%s is not proposed", cases[i][1]);
        g_autoptr(Message) hint = MESSAGE(((const Edit *)slip->edits->pdata[0])->hint);
        cr_expect(strstr(hint->text, cases[i][2]) && !strstr(hint->text, cases[i][1]), "%s: %s",
                  cases[i][1], hint->text);
    }
}
