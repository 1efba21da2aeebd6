#include "checks/style.h"
#include "exam/catalog.h"
#include "support/support.h"

static void expect_fault_at(int line, const char *text) {
    g_autoptr(Source) source = source_parse(text);
    const int found = check_indentation(source, source_definition(source, "f")).line;
    cr_expect_eq(found, line, "%s\ngave line %d, expected %d", text, found, line);
}

static void expect_fine(const char *text) {
    expect_fault_at(0, text);
}

Test(style, every_brace_style_passes) {
    expect_fine("int f() {\n  if (a) {\n    b();\n  } else {\n    c();\n  }\n  d();\n}");
    expect_fine("int f()\n{\n\tif (a)\n\t{\n\t\tb();\n\t}\n\telse\n\t{\n\t\tc();\n\t}\n}");
    expect_fine("int\nf ()\n{\n  if (a)\n    {\n      while (b)\n\t{\n\t  c ();\n\t}\n    }\n}");
    expect_fine(
        "int f()\n  {\n  if (a)\n    {\n    b();\n    }\n  c();\n    {\n    d();\n    }\n  }");
    expect_fine("int f() {\n if (a) {\n  b();\n  } else {\n  c();\n  }\n }");
    expect_fine("int f()\n{   a();\n    if (b)\n    {   c();\n        d();\n    }\n}");
}

Test(style, tabs_and_spaces_pass_if_one_width_suits_them) {
    expect_fine("int f() {\n\ta();\n    b();\n  \tc();\n}");
    expect_fine("int f() {\n\ta();\n   b();\n}");
    expect_fault_at(4, "int f() {\n\ta();\n    b();\n        c();\n}");
}

Test(style, continuation_lines_and_lists_are_free) {
    expect_fine("int f(int a,\n      int b) {\n  if (a &&\n        b) {\n    g(1,\n2);\n  }\n}");
    expect_fine("int f() {\n  int t[] = {\n1,\n     2};\n  struct {\n  int a;\n  } s;\n  p = (P){\n"
                "1};\n  return a\n? b\n: c;\n}");
    expect_fine("int f() {\n  do\n    a();\n  while (b);\n  do {\n    a();\n  }\n   while (b);\n}");
}

Test(style, labels_stand_at_any_depth) {
    expect_fine("int f() {\n  switch (a) {\n  case 1:\n    b();\n  default:\n    c();\n  }\n}");
    expect_fine(
        "int f() {\n  switch (a) {\n    case 1: b();\n            break;\n    case 10: c();\n"
        "             break;\n    case 2:\n    {\n      d();\n    }\n    break;\n  }\n}");
    expect_fine("int f() {\n  a();\nout:\n  b();\n  again: c();\n  d();\n}");
    expect_fault_at(4, "int f() {\n  switch (a) {\n  case 1:\n  b();\n  }\n}");
}

Test(style, chains_and_one_line_bodies_pass) {
    expect_fine(
        "int f() {\n  if (a)\n    b();\n  else if (c)\n    d();\n  else\n  if (e)\n    g();\n"
        "  else h();\n  for (;;) if (a) {\n    b(); c();\n  }\n  while (a)\n  ;\n}");
    expect_fine("int f() { return 1; }");
}

Test(style, macros_directives_and_comments_are_no_fault) {
    expect_fine("int f() {\n  a();\n#ifdef D\n    b();\n#endif\n#if 0\nc();\n#endif\n  d();\n}");
    expect_fine("int f() {\n  EACH(i) {\n    a();\n  }\n  EACH(i)\n    b();\n  LOG(x)\n  c();\n}");
    expect_fine("int f() {\n    /* one */ a();\n/**/b();\n    /* two\n */ c();\n// d\n    e();\n}");
    expect_fine("int f() {\n  if (a) {\n    b();\n  c();\n}\nint g() {\n}");
}

Test(style, bad_indentation_is_found_at_its_line) {
    expect_fault_at(2, "int f() {\na();\nb();\n}");
    expect_fault_at(2, "int f() {\n   a();\n  b();\n  c();\n}");
    expect_fault_at(3, "int f() {\n  if (a)\n  b();\n}");
    expect_fault_at(3, "int f() {\n  for (;;)\n  for (;;)\n    b();\n}");
    expect_fault_at(4, "int f() {\n  if (a)\n    b();\n    c();\n}");
    expect_fault_at(5, "int f() {\n  if (a) {\n    b();\n  } else {\n  c();\n  }\n}");
    expect_fault_at(4, "int f() {\n  while (a)\n  {\n  b();\n  }\n}");
}

static const StyleCheck *check_of(const Record *record, StyleKind kind) {
    return record->style->pdata[kind];
}

static Record *style_of(const Submission *submission) {
    Record *record = record_new();
    record->whole = true;
    check_style(submission, record);
    return record;
}

static double comments_share(const char *header, const char *code) {
    g_autoptr(Exam) exam = exam_load(".", "queens", NULL);
    g_autoptr(Submission) submission = submission_of_exam(exam, "student_template");
    submission_put(submission, "board.h", "board.h", header);
    submission_put(submission, "board.c", "board.c", code);
    g_autoptr(Record) style = style_of(submission);
    return check_of(style, STYLE_COMMENTS)->share;
}

static void expect_comments(double share, const char *const *comments) {
    FOR_EACH_TEXT (comment, comments) {
        g_autofree char *above = g_strdup_printf("%s\nint nFree() {\n  return 1;\n}", comment);
        g_autofree char *inside = g_strdup_printf("int nFree() {\n%s\n  return 1;\n}", comment);
        cr_expect_eq(comments_share("", above), share, "above: %s", comment);
        cr_expect_eq(comments_share("", inside), share, "inside: %s", comment);
    }
}

Test(style, own_comments_count_in_any_language) {
    expect_comments(1,
                    (const char *[]){"// free cases", "/* Counts the number of free cases */",
                                     "// compte les cases;", "// l'indice d'une case;",
                                     "// 统计空格", "// นับช่องว่าง", "// считает клетки",
                                     "// खाली खाने", "// x = colonne", "// if (a) holds, we stop",
                                     "// 8 directions", "// a = 1; // start again",
                                     "/* Step 9. Returns the number of free cases. Two loops. */",
                                     "// g();\n// too slow", NULL});
}

Test(style, the_template_and_dead_code_earn_nothing) {
    expect_comments(
        0, (const char *[]){
               "", "// count", "// खाली", "/* ---- 1 2 ---- */", "/* TODO: replace this body. */",
               "// replace this body", "// Step 9. Returns the\n// number of free\n// cases.",
               "/* Draws all the cases of b */", "// int count = 0;", "// Board b;", "// draw(b)",
               "// printf(\"the free cases\\n\");", "/* if (a &&\n b > c)\n  return x; */",
               "// for (int i = 0; i < n; i++)", "// #include <stdio.h>", "// (void)b;", NULL});
}

Test(style, a_comment_belongs_to_one_function) {
    const char *code = "int a() {\n} // the first\nint b() {\n}\nint c() {\n}\nint d() {\n}";
    cr_expect_eq(comments_share("", code), 0.5);
    cr_expect_eq(comments_share("/* the third */\nint c();", code), 1);
    cr_expect_eq(comments_share("int a(); // the first\nint c();", code), 0.5);
}

Test(style, the_references_get_full_shares) {
    FOR_EACH_TEXT (name, ((const char *[]){"ie2016", "queens", NULL})) {
        g_autoptr(Exam) exam = exam_load(".", name, NULL);
        g_autoptr(Submission) reference = submission_of_exam(exam, "reference");
        g_autoptr(Record) style = style_of(reference);
        for (StyleKind kind = 0; kind < STYLE_CHECKS; kind++) {
            cr_expect_eq(check_of(style, kind)->share, 1, "%s: %s", name, STYLE_CHECK_NAMES[kind]);
        }
    }
}

Test(style, a_blank_paper_earns_nothing_and_pays_nothing) {
    FOR_EACH_TEXT (name, ((const char *[]){"ie2016", "queens", NULL})) {
        g_autoptr(Exam) exam = exam_load(".", name, NULL);
        g_autoptr(Submission) blank = submission_of_exam(exam, "student_template");
        g_autoptr(Record) style = style_of(blank);
        cr_expect_eq(check_of(style, STYLE_INDENTATION)->share, g_str_equal(name, "ie2016"));
    }
}

Test(style, a_missing_build_file_and_a_warning_are_named) {
    g_autoptr(Exam) exam = exam_load(".", "queens", NULL);
    g_autoptr(Submission) submission = submission_new("Student One", exam);
    g_autoptr(Record) record = record_new();
    record->whole = true;
    findings_take(record->findings,
                  finding_new(FINDING_WARNING, "board.c", 7, MESSAGE(MSG_QUOTED, "unused")));
    check_style(submission, record);
    const StyleCheck *builds = check_of(record, STYLE_BUILDS);
    const StyleCheck *warnings = check_of(record, STYLE_WARNINGS);
    cr_expect_eq(builds->share + warnings->share, 0);
    assert_contains(((const Message *)builds->messages->pdata[0])->text, "CMakeLists.txt");
    cr_expect_eq(((const Finding *)warnings->findings->pdata[0])->line, 7);
}

Test(style, a_whole_function_on_one_line_is_not_indented) {
    expect_fine("int f() { return a; }");
    expect_fine("void f() { *x = 1; *y = 2; }");
    expect_fine("void f() { for (i = 0; i < n; i++) g(i); }");
    expect_fault_at(1, "int f() { int c = 0; for (;;) c++; return c; }");
    expect_fault_at(2, "void f() {\n    for (;;) { for (;;) { g(); }\n    }\n}");
}

Test(style, an_empty_build_file_builds_nothing) {
    g_autoptr(Exam) exam = exam_load(".", "queens", NULL);
    g_autoptr(Submission) submission = submission_of_exam(exam, "reference");
    FOR_EACH_TEXT (text, TEXTS("", " \n# to do\n")) {
        submission_put(submission, "CMakeLists.txt", "CMakeLists.txt", text);
        g_autoptr(Record) style = style_of(submission);
        cr_expect(messages_have(check_of(style, STYLE_BUILDS)->messages, MSG_BUILD_FILE_EMPTY));
    }
}
