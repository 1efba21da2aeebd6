/* What similar/ leaves out before it compares. */
#include "compile/draft.h"
#include "csource/lexer.h"
#include "similar/live.h"
#include "support/support.h"

/* What is left of a file whose function `answer` the exam asks for. */
static char *live_text(const char *above, const char *body) {
    g_autofree char *text = g_strdup_printf("%s\nint answer(int n) {\n%s\n}\n", above, body);
    g_autoptr(GPtrArray) copies = LIST_OF(copy_free);
    g_ptr_array_add(copies, copy_new("a.c", text));
    g_autoptr(GHashTable) wanted = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(wanted, (char *)"answer");
    g_autoptr(GPtrArray) passages = live_passages(copies, wanted, false);
    GString *left = g_string_new(NULL);
    FOR_EACH (const Passage, passage, passages) {
        FOR_EACH (const Token, token, passage->tokens) {
            g_string_append(left, token->text);
        }
    }
    return g_string_free(left, FALSE);
}

Test(dead_code, leaves_no_trace_between_statements) {
    static const char above[] =
        "#define DEBUG 0\nenum { TRACE = 0 };\nint calls;\nint unused(int);\n"
        "static void log_it(void) { puts(\"x\"); }\n"
        "int unused(int k) { log_it(); return k ? unused(k - 1) : calls; }";
    const char *const paddings[] = {
        "",
        ";;{}",
        "int a;",
        "int a = 3, *b = &a, c[4] = {1, 2}; (void)a; c[1] = *b;",
        "size_t a = strlen(\"x\"); a += n; --a;",
        "struct point p; p.x = sum;",
        "calls++;",
        "int a = 0; for (int k = 0; k < n; k++) { if (k > 2) a += k; else a--; }",
        "if (0) log_it();",
        "if (false) { return 1; } else { }",
        "if (!1 || (2 < 1 && n)) exit(1);",
        "if (n > 3 && 0) { sum = 0; }",
        "if (1 + 1 == 2 * 3) sum++;",
        "if (DEBUG) log_it();",
        "if (TRACE > 1) log_it();",
        "int verbose = 0; if (verbose) log_it();",
        "while (0) { sum++; }",
        "for (int k = 0; 0; k++) sum++;",
        "do { } while (0);",
        "#if 0\nsum++;\n#endif",
        "#if (0)\nsum++;\n#endif",
        "#if DEBUG\nsum++;\n#endif",
        "#ifdef NEVER\n#if 1\nsum++;\n#endif\nsum++;\n#endif",
        "#if defined(NEVER)\nsum++;\n#endif",
        NULL};
    FOR_EACH_TEXT (padding, paddings) {
        g_autofree char *body = g_strdup_printf("int sum = n;\n%s\nreturn sum; sum++;", padding);
        g_autofree char *left = live_text(above, body);
        cr_expect_str_eq(left, "intanswer(intn)intsum=nreturnsum", "%s\nleft %s", padding, left);
    }
}

Test(dead_code, leaves_no_trace_around_a_statement) {
    FOR_EACH_TEXT (body, TEXTS("if (1) { int a = n; use(a); } else { exit(1); }",
                               "if (0) exit(1); else { int spare, a = n; use(a); }",
                               "do { int a = n, spare = 2; use(a); } while (0);",
                               "#ifdef NEVER\nexit(1);\n#else\nint a = n; use(a);\n#endif")) {
        g_autofree char *left = live_text("", body);
        cr_expect_str_eq(left, "intanswer(intn)inta=nuse(a)", "%s\nleft %s", body, left);
    }
}

Test(dead_code, what_may_matter_is_kept) {
    static const char above[] = "#define CALL(x) helper(x)\n#define ON 1\nint total;\n"
                                "int helper(int k) { return total + k; }";
    const char *const bodies[] = {"total = 41; return CALL(n);",
                                  "int a = 0; scanf(\"%d\", &a); if (a) return 41;",
                                  "int a = 0; if (n) a = 1; if (a) return 41;",
                                  "if (n || 0) return 41;",
                                  "if (0 ? 0 : n) return 41;",
                                  "if (n < 0) n = 0; if (n > 0) return 41;",
                                  "int a = 41, b = a, c[2]; c[0] = b; return c[0];",
                                  "do n--; while (n > 41); return n;",
                                  "switch (n) { case 0: break; default: return 41; }",
                                  "goto end; end: return 41;",
                                  "#ifdef ON\nreturn 41;\n#endif",
                                  "#ifdef __linux__\nreturn 41;\n#endif",
                                  "#ifndef NEVER\nreturn 41;\n#endif",
                                  "if (n) { return 41; ",
                                  NULL};
    FOR_EACH_TEXT (body, bodies) {
        g_autofree char *left = live_text(above, body);
        cr_expect_not_null(strstr(left, "41"), "%s\nleft %s", body, left);
    }
}
