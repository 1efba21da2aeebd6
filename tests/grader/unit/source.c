#include "csource/source.h"
#include "support/support.h"

/* One word an item: its kind's initial, its names, and ! if it is damaged. */
static char *sketch(const char *text) {
    g_autoptr(Source) source = source_parse(text);
    GString *words = g_string_new(NULL);
    FOR_EACH (const Item, item, source->items) {
        g_string_append_c(words, "FD#J"[item->kind]);
        FOR_EACH (const Name, name, item->names) {
            g_string_append_printf(words, ":%s", name->text);
        }
        g_string_append(words, item->damage == DAMAGE_NONE ? " " : "! ");
    }
    return g_strchomp(g_string_free(words, FALSE));
}

static void expect_outline(const char *text, const char *expected) {
    g_autofree char *found = sketch(text);
    cr_expect_str_eq(found, expected, "%s\ngave '%s', expected '%s'", text, found, expected);
}

Test(source, tokens_know_their_place) {
    g_autoptr(Source) source = source_parse("#define A \\\n 1 // one\n  x->y = \"}\\\"\" + 1e-3;");
    cr_assert_eq(source->tokens->len, 9);
    cr_assert_str_eq(source_token(source, 0)->text, "#define A \\\n 1");
    cr_assert_str_eq(source_token(source, 5)->text, "\"}\\\"\"");
    cr_assert_str_eq(source_token(source, 7)->text, "1e-3");
    cr_assert_eq(source_token_at(source, 3, 4), 2);
    cr_assert_eq(source->comments->len, 1);
}

Test(source, declarations_give_their_names) {
    expect_outline("enum { n = 8, z = (1, 2) }; int a[n] = {1, 2}, *b, (*c)(int d);",
                   "D:n:z D:a:b:c");
    expect_outline("typedef struct S { enum { A } e; int m; } T, *P; struct U;", "D:T:P:S:A D:U");
    expect_outline("#define M(x) x\nextern const Color k[n];\nT *f(T t);", "#:M D:k D:f");
    expect_outline("__attribute__((unused)) static int\nx;", "D:x");
}

Test(source, items_are_described) {
    g_autoptr(Source) source = source_parse("\nstatic int *f(T t) {\n  return g(t.m, g);\n}");
    const Item *item = source_definition(source, "f");
    g_autofree char *mentions = g_strjoinv(" ", item->mentions);
    cr_assert(item->is_static && item->returns_pointer && item->line == 2 && item->last_line == 4);
    cr_assert_str_eq(mentions, "T t g");
}

Test(source, legal_oddities_are_whole) {
    expect_outline("int f(void) {\nint g(void) {\nreturn 1;\n}\nreturn g();\n}", "F:f");
    expect_outline("int f(){return 1;}int g(){if(1){}}", "F:f F:g");
    expect_outline("#if 0\nit's { junk\n#if 1\n#endif\n#else\nint f() {}\n#endif", "# # F:f #");
    expect_outline("int f(a, b)\nint a;\nchar *b;\n{\n}\nmain() {}", "F:f F:main");
    expect_outline("static\nBoard\nf(void)\n{\n}\nint *\ng(void) {}", "F:f F:g");
    expect_outline("int (*f(void))[3] {}\nTest(a, b, .c = \"d\") {}", "F:f F:Test");
}

Test(source, damage_stays_in_its_item) {
    expect_outline("int f() {\n  if (1) {\n}\nint x;\nint g() {}", "F:f! D:x F:g");
    expect_outline("int f() {\n  }\n  int y;\n  return 1;\n}\nint g() {}", "F:f! F:g");
    expect_outline("int f() {\n}\nreturn 1;\nint g() {}", "F:f! F:g");
    expect_outline("int f()\n  int y;\n  return 1;\n}\nint g() {}", "F:f! F:g");
    expect_outline("int f(int a {\n}\nint g(int a)) {\n}\nint h(void); {}", "F:f F:g F:h");
    expect_outline("struct S { int a; }\nT *f() {}\nint g(int a)\nint h() {}", "D:S! F:f D:g! F:h");
    expect_outline("typedef struct { int a; } T\nvoid f(T *t);", "D:T! D:f");
    expect_outline("int g(int a;\nint h(void);", "D:g! D:h");
    expect_outline("int g(int a\nint h() {}", "D:g! F:h");
    expect_outline("/* never closed\nsome words\nint f() {}", "D:words! F:f");
}

Test(source, java_is_unwrapped) {
    expect_outline("import a.b;\npublic class X {\n  public static int[] f(int[] t) {\n  }\n"
                   "  int g() throws E {\n  }\n}\n",
                   "J J F:f F:g J");
    expect_outline("class X {\n  int f() {\n    {\n  }\n  int g() {\n  }\n}\n", "J F:f! F:g J");
}

enum { FUNCTION_COUNT = 4 };

static char *random_function(GRand *random, int number, const char *line_end, const char *indent) {
    static const char *const statements[] = {
        "int y = (x + 1) * 2;", "if (x) { x = g(x); } else { x--; }", "puts(\"}{)\"); /* { */",
        "for (int i = 0; i < x; i++) { int t[] = {1, '}'}; }", "do { x++; } while (x < 3);"};
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s f%d(int x)%s{%s", g_rand_boolean(random) ? "static int" : "T *",
                    number, g_rand_boolean(random) ? " " : line_end, line_end);
    for (int count = g_rand_int_range(random, 1, 5); count > 0; count--) {
        const char *statement = statements[g_rand_int_range(random, 0, G_N_ELEMENTS(statements))];
        g_string_append_printf(text, "%s%s%s", indent, statement, line_end);
    }
    return g_string_free(g_string_append(text, "}"), FALSE);
}

/* Drops or doubles one brace, parenthesis or semicolon that comes after the function's name. */
static char *spoil(GRand *random, const char *function) {
    g_autoptr(Source) source = source_parse(function);
    const Token *token = NULL;
    while (token == NULL || !token_among(token, "{ } ( ) ;")) {
        token = source_token(source, g_rand_int_range(random, 4, source->tokens->len));
    }
    return g_strdup_printf("%.*s%s", g_rand_boolean(random) ? token->offset : token->end, function,
                           function + (g_rand_boolean(random) ? token->offset : token->end));
}

Test(source, one_slip_never_moves_another_function) {
    for (guint32 seed = 0; seed < 600; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        const char *line_end = seed % 3 == 0 ? " " : "\n";
        const int victim = g_rand_int_range(random, 0, FUNCTION_COUNT);
        g_autoptr(GPtrArray) functions = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(GString) text = g_string_new(NULL);
        for (int i = 0; i < FUNCTION_COUNT; i++) {
            g_ptr_array_add(functions, random_function(random, i, line_end, seed % 2 ? "\t" : ""));
            g_autofree char *spoilt = spoil(random, functions->pdata[i]);
            g_string_append_printf(text, "%s%s", i == victim ? spoilt : (char *)functions->pdata[i],
                                   line_end);
        }
        g_autoptr(Source) source = source_parse(text->str);
        for (int i = 0; i < FUNCTION_COUNT; i++) {
            const Item *item = source_definition(source, (char[]){'f', '0' + i, '\0'});
            g_autofree char *found = item ? source_slice(source, item->first, item->last) : NULL;
            cr_assert(i == victim || g_strcmp0(found, functions->pdata[i]) == 0,
                      "seed %u, f%d:\n%s", seed, i, text->str);
        }
    }
}
