/* Builds of code with typos, where the exam has a typo_penalty. */
#include "csource/source.h"
#include "support/workbench.h"

#define VERSION_1 "nim_version_1.c"
#define VERSION_2 "nim_version_2.c"

static Workbench *bench_with_penalty(const char *exam) {
    Workbench *bench = bench_new(exam, "reference");
    bench_set_typo_penalty(bench, 0.1);
    return bench;
}

/* `expected` has the mended line of each typo, in order, each followed by a line break. */
static void expect_typos(const Workbench *bench, const char *id, const char *expected) {
    g_autoptr(GString) lines = g_string_new(NULL);
    FOR_EACH (const Edit, typo, record_question(bench->record, id)->typos) {
        cr_expect_eq(typo->kind, EDIT_TYPO);
        g_string_append_printf(lines, "%s\n", typo->line_after);
    }
    cr_expect_str_eq(lines->str, expected, "%s has the typos\n%snot\n%s", id, lines->str, expected);
}

static void expect_no_warning(const Workbench *bench) {
    FOR_EACH (const Finding, finding, bench->record->findings) {
        cr_expect_neq(finding->kind, FINDING_WARNING, "%s", finding->what->text);
    }
}

typedef struct {
    const char *written, *mended;
} Kind;

/* Each kind is the body of a helper of its own, and the answer to ex3.q4 mentions them all. */
static void expect_mended(const Kind *kinds, size_t count) {
    g_autoptr(Workbench) bench = bench_with_penalty("ie2016");
    g_autoptr(GString) helpers = g_string_new("typedef struct { int width; } Box;\n");
    g_autoptr(GString) calls = g_string_new("bool over(const int *tab, int n) {");
    for (size_t i = 0; i < count; i++) {
        g_string_append_printf(helpers,
                               "int f%zu(int *t, int n, double real, Box *box) {\n    %s\n"
                               "    return n;\n}\n",
                               i, kinds[i].written);
        g_string_append_printf(calls, " (void)f%zu;", i);
    }
    g_string_append(helpers, calls->str);
    bench_edit(bench, VERSION_1, "bool over(const int *tab, int n) {", helpers->str);
    bench_build(bench, "ex3.q4");
    expect_faults(bench, "");
    expect_standing(bench, false, false);
    g_autoptr(GString) lines = g_string_new("\n");
    FOR_EACH (const Edit, typo, record_question(bench->record, "ex3.q4")->typos) {
        g_string_append_printf(lines, "%s\n", typo->line_after);
    }
    for (size_t i = 0; i < count; i++) {
        g_autofree char *line = g_strdup_printf("\n%s\n", kinds[i].mended);
        cr_expect(strstr(lines->str, line) != NULL, "%s did not become%sbut one of%s",
                  kinds[i].written, line, lines->str);
    }
}

Test(build_typos, punctuation_is_mended) {
    static const Kind kinds[] = {
        {"n = n + 1", "n = n + 1;"},
        {"n = 2\n    *t = 3;", "n = 2;"},
        {"do { n--; } while (n)\n    n++", "do { n--; } while (n);"},
        {"n = 3:", "n = 3;"},
        {"n = abs(n - 1;", "n = abs(n - 1);"},
        {"n = abs(n - 2));", "n = abs(n - 2);"},
        {"if (n) n--; else (n < 0) { n++; }", "if (n) n--; else if (n < 0) { n++; }"},
        {"n = abs(int n);", "n = abs(n);"},
        {"Box *made(int width)\n    n = 5;", "Box *made(int width);"},
        {"memset(t[], int n, unsigned int n);", "memset(t, n, n);"},
        {"n = 2n + sizeof int;", "n = 2 * n + sizeof (int);"},
        {"t[n = 4;", "t[n] = 4;"},
        {"n = n - 4) / 2;", "n = (n - 4) / 2;"},
        {"int g[2][2]; g[0,1] = n;", "int g[2][2]; g[0][1] = n;"},
        {"puts('mixed\");", "puts(\"mixed\");"},
        {"t[n) = 5;", "t[n] = 5;"},
        {"while (abs(n - 6 > 1) n--;", "while (abs(n - 6) > 1) n--;"},
        {"printf(\"%d\" n);", "printf(\"%d\", n);"},
        {"printf(\"%d, %d, n, n);", "printf(\"%d, %d\", n, n);"},
        {"printf(hello you\");", "printf(\"hello you\");"},
        {"puts(“l'un − l’autre”);", "puts(\"l'un − l’autre\");"},
        {"n = n − 7;", "n = n - 7;"},
        {"for (int i = 0, i < n, i++) t[i] = 8;", "for (int i = 0; i < n; i++) t[i] = 8;"},
        {"if n > 9 { n--; }", "if (n > 9) { n--; }"},
        {"if (n > 10) && (n < 20) { n--; }", "if ((n > 10) && (n < 20)) { n--; }"},
        {"if (n % 11 = 0) n--;", "if (n % 11 == 0) n--;"},
        {"if (n > 12); { n--; } else { n++; }", "if (n > 12) { n--; } else { n++; }"},
        {"if (n > 14)\n        n--;\n        n--;\n    }", "if (n > 14) {"},
        {"if (n > 13) {\n        n = 13;\n    n++;", "n = 13; }"},
    };
    expect_mended(kinds, G_N_ELEMENTS(kinds));
}

Test(build_typos, names_and_pointers_are_mended) {
    static const Kind kinds[] = {
        {"int total = 1; n = totla;", "int total = 1; n = total;"},
        {"int cuont; count = n; n = count;", "int count; count = n; n = count;"},
        {"n = N + 2;", "n = n + 2;"},
        {"n = readinteger();", "n = readInteger();"},
        {"pritnf(\"3\");", "printf(\"3\");"},
        {"whlie (n > 4) { n--; }", "while (n > 4) { n--; }"},
        {"if (n > 5) retrun n;", "if (n > 5) return n;"},
        {"Double x = 6; n = x;", "double x = 6; n = x;"},
        {"n = box->widht;", "n = box->width;"},
        {"n = box.width + 7;", "n = box->width + 7;"},
        {"for (i = 0; i < n; i++) t[i] = 8;", "for (int i = 0; i < n; i++) t[i] = 8;"},
        {"half = real / 2; n = half;", "double half = real / 2; n = half;"},
        {"do { int k = n--; } while (k > 9);",
         "int f12(int *t, int n, double real, Box *box) { int k; /* moved here from line 89 */"},
        {"int u = malloc(40); u[0] = 1; free(u);", "int *u = malloc(40); u[0] = 1; free(u);"},
        {"n = t(11);", "n = t[11];"},
        {"n = 12(n + 1);", "n = 12 * (n + 1);"},
        {"const int k = 2; int u[k] = {1, 2}; n = u[1];",
         "const int k = 2; int u[2] = {1, 2}; n = u[1];"},
        {"int u[n] = {0}; n = u[0];", "int u[n] ; memset(u, 0, sizeof u); n = u[0];"},
        {"int n = 13;", "n = 13;"},
    };
    expect_mended(kinds, G_N_ELEMENTS(kinds));
}

Test(build_typos, notation_is_mended) {
    static const Kind kinds[] = {
        {"switch (n) { case \"c\": n++; }", "switch (n) { case 'c': n++; }"},
        {"switch (n) { case n == 2: n++; }", "switch (n) { case 2: n++; }"},
        {"switch (n) { case default: n++; }", "switch (n) { default: n++; }"},
        {"n = box.width[n];", "n = box[n].width;"},
        {"scanf(\"%d\", box[0].&width);", "scanf(\"%d\", &box[0].width);"},
        {"n = abs[n - 1];", "n = abs(n - 1);"},
        {"scanf(%d, &n);", "scanf(\"%d\", &n);"},
        {"char s[9]; fgets(s, sizeof(s));", "char s[9]; fgets(s, sizeof(s), stdin);"},
        {"int u[]; u[0] = n;", "int u[1000]; u[0] = n;"},
        {"n = n x 3;", "n = n * 3;"},
        {"printf(%d\\n\", n);", "printf(\"%d\\n\", n);"},
        {"if (n == \\n) n++;", "if (n == '\\n') n++;"},
        {"double x y; x = y = n;", "double x, y; x = y = n;"},
        {"printf(\"n^2 = %f\", real^2);", "printf(\"n^2 = %f\", pow(real, 2));"},
        {"real = 3 * real^2;", "real = 3 * pow(real, 2);"},
        {"if (n = 1 || n = 2) n++;", "if (n == 1 || n == 2) n++;"},
        {"2 * real + 1 = n;", "n = 2 * real + 1;"},
        {"n + = 2;", "n += 2;"},
        {"string s; scanf(\"%s\", s);", "char s[1000]; scanf(\"%s\", s);"},
        {"char c = 0; if (c == a || c == n) n++;", "char c = 0; if (c == 'a' || c == 'n') n++;"},
        {"int abs = abs(n); n = abs;", "int abs_value = abs(n); n = abs_value;"},
        {"switch (n) { case +: n++; }", "switch (n) { case '+': n++; }"},
        {"scanf(\"%d,\"&n);", "scanf(\"%d\", &n);"},
        {"printf(none\\n);", "printf(\"none\\n\");"},
        {"t = malloc(n, sizeof(int));", "t = calloc(n, sizeof(int));"},
        {"int u[] = malloc(n); t = u;", "int *u = malloc(n); t = u;"},
        {"Box **at = &box; n = *at->width;", "Box **at = &box; n = (*at)->width;"},
        {"box = new Box;", "box = calloc(1, sizeof(Box));"},
        {"delete box;", "free(box);"},
        {"char s[2] = \"a\"; n = s.equals(\"b\");", "char s[2] = \"a\"; n = !strcmp(s, \"b\");"},
        {"if (abs(n) = 0) n++;", "if (abs(n) == 0) n++;"},
        {"Box b; b = {n}; *box = b;", "Box b; b = (Box){n}; *box = b;"},
        {"struct Box b; *box = b;", "Box b; *box = b;"},
        {"Box *a = box, b = box; n = a->width + b->width;",
         "Box *a = box, *b = box; n = a->width + b->width;"},
        {"Box u[2] = {0}; u[n].width = u.width;", "Box u[2] = {0}; u[n].width = u[n].width;"},
    };
    expect_mended(kinds, G_N_ELEMENTS(kinds));
}

Test(build_typos, java_and_python_are_put_into_c) {
    static const Kind kinds[] = {
        {"boolean ok = True; n = ok;", "bool ok = true; n = ok;"},
        {"if (t == null) n = 1;", "if (t == NULL) n = 1;"},
        {"String s = \"ab\"; n = s.length();", "char * s = \"ab\"; n = (int)strlen(s);"},
        {"t[0] = t.length;", "t[0] = n;"},
        {"int[] u = new int[n]; n = u.length;", "int *u = calloc(n, sizeof(int)); n = n;"},
        {"System.out.println(\"n: \" + n + \"% \" + real);", "printf(\"n: %d%% %f\\n\", n, real);"},
        {"printf(real + \" \");", "printf(\"%f \", real);"},
        {"real = Math.abs(real) + Math.abs(n);", "real = fabs(real) + abs(n);"},
        {"if (n > 2 and not t[0]) n--;", "if (n > 2 && ! t[0]) n--;"},
        {"real = double(n) / 2;", "real = (double)(n) / 2;"},
        {"switch (n) { case 4, 6, 9: n++; }", "switch (n) { case 4: case 6: case 9: n++; }"},
        {"if (n > 3) n--; elif (n) n++;", "if (n > 3) n--; else if (n) n++;"},
        {"n = n ** 2;", "n = pow(n, 2);"},
        {"n = real % 60;", "n = (int)real % 60;"},
        {"int u[2]; u = t; n = *u;", "int u[2]; memcpy(u, t, sizeof u); n = *u;"},
        {"char s[9]; if (n) s = \"ab\"; n = *s;", "char s[9]; if (n) strcpy(s, \"ab\"); n = *s;"},
        {"if (n =< 4) n--;", "if (n <= 4) n--;"},
        {"if (n + 1 =! 5) n--;", "if (n + 1 != 5) n--;"},
    };
    expect_mended(kinds, G_N_ELEMENTS(kinds));
}

/* `helper` comes before the answer to ex3.q4, and `use` opens it. */
static void expect_helper_mended(const char *helper, const char *use, const char *mended) {
    g_autoptr(Workbench) bench = bench_with_penalty("ie2016");
    g_autofree char *text =
        g_strdup_printf("%s\nbool over(const int *tab, int n) { %s", helper, use);
    bench_edit(bench, VERSION_1, "bool over(const int *tab, int n) {", text);
    bench_build(bench, "ex3.q4");
    expect_faults(bench, "");
    expect_standing(bench, false, false);
    expect_typos(bench, "ex3.q4", mended);
}

Test(build_typos, rows_get_the_length_of_the_table_that_is_passed) {
    expect_helper_mended("int corner(int t[][]) { return t[0][0]; }",
                         "int grid[2][7] = {0}; n += corner(grid);",
                         "int corner(int t[][7]) { return t[0][0]; }\n");
}

Test(build_typos, a_size_is_defined_before_its_first_use) {
    expect_helper_mended("bool fits(int n) { return n < ROOM; }",
                         "int i, kept[ROOM]; kept[0] = i = fits(n);",
                         "enum { ROOM = 1000 }; bool fits(int n) { return n < ROOM; }\n");
}

Test(build_typos, a_prototype_follows_its_function) {
    expect_helper_mended("int same(float);\nint same(int n) { return n; }", "n = same(n);",
                         "int same(int n);\n");
}

Test(build_typos, a_header_with_a_typo_is_not_copied_for_a_prototype) {
    expect_helper_mended("int sum(int a, b) { return a + b; }", "n = sum(n, 0);",
                         "int sum(int a, int b) { return a + b; }\n");
}

Test(build_typos, a_call_and_its_helper_are_made_to_agree) {
    expect_helper_mended("int first(const int *t, int n) { return t[n - n]; }", "n += first(tab);",
                         "bool over(const int *tab, int n) { n += first(tab, n);\n");
    expect_helper_mended("void half(double x) { return x / 2; }", "double h = half(n); n += h;",
                         "double half(double x) { return x / 2; }\n");
}

Test(build_typos, a_dot_after_a_pointer_is_first_taken_for_an_arrow) {
    expect_helper_mended(
        "struct grid { int t[2][2]; };\nint at(struct grid *g) { return g.t[1][0]; }", "(void)at;",
        "int at(struct grid *g) { return g->t[1][0]; }\n");
}

Test(build_typos, a_member_has_no_initial_value) {
    expect_helper_mended("struct cell {\n    int age = 0;\n};", "struct cell c = {n}; n = c.age;",
                         "int age;\n");
}

Test(build_typos, a_struct_may_point_to_its_own_kind) {
    expect_helper_mended("typedef struct {\n    Cell *next;\n} Cell;", "Cell c; c.next = &c;",
                         "struct Cell *next;\n");
    expect_helper_mended("typedef struct cell {\n    Cell *next;\n} Cell;", "Cell c; c.next = &c;",
                         "struct cell *next;\n");
}

Test(build_typos, a_typo_keeps_its_error_and_loses_its_warnings) {
    g_autoptr(Workbench) bench = bench_with_penalty("ie2016");
    bench_edit(bench, VERSION_2, "int value = 0;", "int value = 0");
    bench_edit(bench, VERSION_2, "int *total = decInBinary", "int *total = decToBinary");
    bench_edit(bench, VERSION_1, "over(const int", "over(int");
    bench_edit(bench, VERSION_2, "int *sumNim(",
               "int bit(int);\nint bitt(int n) { return n; }\nint *sumNim(");
    bench_edit(bench, VERSION_2, "bi[i] != bj[i];", "bit(bi[i]) != bj[i];");
    bench_edit(bench, VERSION_1, "return true;", "return true; /* the end");
    bench_edit(bench, VERSION_1, "void displayArray", "public static void displayarray");
    bench_build(bench, NULL);
    expect_faults(bench, "");
    expect_standing(bench, false, false);
    expect_no_warning(bench);
    expect_in(bench, NULL, "findings", "expected ',' or ';'");
    expect_typos(bench, "ex3.q6", "int value = 0;\n");
    expect_typos(bench, "ex3.q8", "int *total = decInBinary(0);\n");
    expect_typos(bench, "ex3.q4",
                 "return true; /* the end */\nbool over(const int *tab, int n) {\n");
    expect_typos(bench, "ex3.q7", "int bit(int n) { return n; }\n");
    expect_typos(bench, "ex3.q5", "");
    cr_expect_eq(record_question(bench->record, "ex3.q2")->typos->len, 2);
    expect_output(bench, "ex3.q8", false, "printf(\"%d\", favorableState((int[]){1, 5, 9}, 3));",
                  "1");
}

Test(build_typos, a_definition_answers_for_its_own_typo) {
    g_autoptr(Workbench) bench = bench_with_penalty("queens");
    bench_edit(bench, "constants.h", "enum { n = 8, border = 20, z = 100 };",
               "#define n 8;\n#define border = 20\n#define Z 100;");
    bench_edit(bench, "board.h", "cases[n][n];", "cases[n][n;");
    bench_edit(bench, "main.c", "int row;", "int row");
    bench_edit(bench, "main.c", "Queen queen;", "Queen queen");
    bench_build(bench, NULL);
    expect_faults(bench, "");
    expect_standing(bench, false, false);
    expect_no_warning(bench);
    cr_expect_eq(record_question(bench->record, "step1")->typos->len, 4);
    expect_typos(bench, "step2", "Color cases[n][n];\n");
    expect_typos(bench, "step3", "");
    expect_typos(bench, "step12", "int row;\nQueen queen;\n");
    expect_typos(bench, "step5", "");
}

Test(build_typos, a_typo_is_not_blamed_on_a_wrong_definition) {
    g_autoptr(Workbench) bench = bench_with_penalty("queens");
    bench_edit(bench, "constants.h", "z = 100", "z = 90");
    bench_edit(bench, "board.c", "dx, dy);\n            }\n        }", "dx, dy);");
    bench_build(bench, NULL);
    expect_faults(bench, "step1:wrong");
    expect_standing(bench, false, false);
    cr_expect_eq(record_question(bench->record, "step11")->typos->len, 2);
}

Test(build_typos, a_statement_beyond_repair_is_set_aside) {
    g_autoptr(Workbench) bench = bench_with_penalty("ie2016");
    bench_edit(bench, VERSION_2, "int value = 0;", "int value = 0;\n    now add up the bits");
    bench_edit(bench, VERSION_1, "printf(\"\\n\");", "printf(\"%d\", unheardOf);");
    bench_edit(bench, VERSION_1, "return false;\n        }\n    }\n    return true;\n}",
               "return n + (");
    bench_build(bench, NULL);
    expect_faults(bench, "");
    expect_standing(bench, false, true);
    expect_in(bench, NULL, "reviews", "the rest of binToDecimal was kept");
    expect_typos(bench, "ex3.q6", "\n");
    expect_typos(bench, "ex3.q2", "\n");
    cr_expect_eq(record_question(bench->record, "ex3.q4")->typos->len, 1);
    expect_output(bench, "ex3.q6", false, "printf(\"%d\", binToDecimal((int[]){0, 1, 0, 1}));",
                  "5");
}

Test(build_typos, what_cannot_be_mended_is_lost_and_not_charged) {
    g_autoptr(Workbench) bench = bench_with_penalty("ie2016");
    bench_edit(bench, VERSION_2, "int value = 0;",
               "int value = 0\n    a b c;\n    d e f;\n    g h k;\n    l m o p q;\n r s t u v;\n w "
               "x y z 1;");
    bench_edit(bench, VERSION_1, "over(const int *tab, int n) {",
               "over(int *tab, int n) { tab[0]--;");
    bench_build(bench, NULL);
    expect_faults(bench, "ex3.q4:broken ex3.q6:broken");
    expect_typos(bench, "ex3.q4", "");
    expect_typos(bench, "ex3.q6", "");
}

Test(build_typos, a_question_without_the_penalty_is_not_mended) {
    g_autoptr(Workbench) bench = bench_with_penalty("ie2016");
    ((Question *)exam_question(bench->exam, "ex3.q7"))->penalties.typo = PENALTY_OFF;
    bench_edit(bench, VERSION_2, "int value = 0;", "int value = 0");
    bench_edit(bench, VERSION_2, "return sum;", "return sum");
    bench_build(bench, NULL);
    expect_faults(bench, "ex3.q7:broken");
    expect_typos(bench, "ex3.q6", "int value = 0;\n");
}

Test(build_typos, what_is_right_or_free_is_not_charged) {
    g_autoptr(Workbench) bench = bench_with_penalty("ie2016");
    bench_edit(bench, VERSION_1, "#include <stdlib.h>",
               "#define TWO 2;\n#define EACH(i) for (int i = 0; i < n; i++)");
    bench_edit(bench, VERSION_1, "for (int i = 0; i < n; i++) {",
               "int and = TWO; printf(\"    \" + and); and =! n; putw(1, stdout); EACH(i) {");
    bench_edit(bench, VERSION_1, "return true;", "return true");
    bench_build(bench, NULL);
    expect_faults(bench, "");
    expect_typos(bench, "ex3.q2", "");
    expect_typos(bench, "ex3.q3", "");
    expect_typos(bench, "ex3.q4", "return true;\n");
    expect_in(bench, NULL, "findings", "implicit declaration of function 'malloc'");
}

/* ---- The references, damaged at random ---- */

/* Drops a punctuator or swaps two letters of a name, in one function. NULL if the token is neither.
 */
static Edit *damage(const SourceFile *file, const Token *token) {
    if (token_among(token, "; , ( ) [ ] { }")) {
        return edit_new(EDIT_MUTATION, file->name, file->text, token->offset, token->end, " ");
    }
    if (token->kind != TOKEN_NAME || strlen(token->text) < 4 || token->text[1] == token->text[2]) {
        return NULL;
    }
    const char swapped[] = {token->text[2], token->text[1], '\0'};
    return edit_new(EDIT_MUTATION, file->name, file->text, token->offset + 1, token->offset + 3,
                    swapped);
}

static char *edited(char *text, const Edit *edit, const char *file) {
    g_autofree char *before = text;
    g_autoptr(GPtrArray) edits = g_ptr_array_new();
    g_ptr_array_add(edits, (Edit *)edit);
    return edits_apply(edits, file, before);
}

static bool has_same_tokens(const Source *original, const char *text) {
    g_autoptr(Source) source = source_parse(text);
    const Item whole = {.last = (int)original->tokens->len - 1};
    return items_equal(original, &whole, source, &(Item){.last = (int)source->tokens->len - 1});
}

/* Returns whether one token of a question's function, once damaged, is put back as it was. */
static bool is_restored(const char *exam, const char *id, GRand *random) {
    g_autoptr(Workbench) bench = bench_with_penalty(exam);
    const Question *question = exam_question(bench->exam, id);
    const SourceFile *file = submission_file(bench->submission, question->file);
    g_autoptr(Source) original = source_parse(file->text);
    const Item *item = source_definition(original, question->defines[0]);
    Edit *harm = NULL;
    while (harm == NULL) {
        harm = damage(
            file, source_token(original, g_rand_int_range(random, item->first, item->last + 1)));
    }
    g_autofree char *text = edited(g_strdup(file->text), harm, question->file);
    submission_put(bench->submission, question->file, question->file, text);
    bench_build(bench, id);
    FOR_EACH (const Edit, edit, bench->edits) {
        text = edit->kind == EDIT_TYPO ? edited(text, edit, question->file) : text;
    }
    const bool is_same = has_same_tokens(original, text);
    if (!is_same && g_getenv("TYPO_ROUNDS") != NULL) {
        cr_log_warn("%s:%d: %s", harm->file, harm->line, harm->line_after);
        FOR_EACH (const Edit, typo, record_question(bench->record, id)->typos) {
            cr_log_warn("    became %d: %s", typo->line, typo->line_after);
        }
    }
    edit_free(harm);
    return is_same;
}

/* TYPO_ROUNDS=20 takes a larger sample, and lists what is not restored. */
Test(build_typos, most_damage_to_one_token_is_undone) {
    static const char *const questions[][2] = {
        {"ie2016", "ex2"},    {"ie2016", "ex3.q1"}, {"ie2016", "ex3.q3"}, {"ie2016", "ex3.q4"},
        {"ie2016", "ex3.q7"}, {"ie2016", "ex3.q8"}, {"queens", "step3"},  {"queens", "step6"},
        {"queens", "step9"},  {"queens", "step11"}, {"queens", "step15"}, {"queens", "step16"}};
    const char *rounds = g_getenv("TYPO_ROUNDS");
    const guint count =
        G_N_ELEMENTS(questions) * (rounds != NULL ? g_ascii_strtoull(rounds, NULL, 10) : 1);
    g_autoptr(GRand) random = g_rand_new_with_seed(2016);
    guint restored = 0;
    for (guint i = 0; i < count; i++) {
        const char *const *question = questions[i % G_N_ELEMENTS(questions)];
        restored += is_restored(question[0], question[1], random);
    }
    if (rounds != NULL) {
        cr_log_warn("%u of %u were restored", restored, count);
    }
    cr_expect_geq(restored, count * 3 / 4, "only %u of %u were restored", restored, count);
}
