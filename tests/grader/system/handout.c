#include "csource/source.h"
#include "support/support.h"

#include <unistd.h>

#define DESK "a student/handout-ie2016/student_template/ie2016"

/* Runs a script in the exam's folder, as an ordinary user who has only the handout. */
static char *as_student(const Scratch *scratch, bool succeeds, const char *script) {
    g_autofree char *quoted = g_shell_quote(script);
    g_auto(Run) run =
        shell(scratch, "cd \"$T/" DESK "\" && %s env HOME=\"$T/a student\"  bash -c %s",
              geteuid() == 0 ? "setpriv --reuid=65534 --regid=65534 --clear-groups" : "", quoted);
    cr_assert_eq(run.status == 0, succeeds, "%s\nended with %d:\n%s", script, run.status,
                 run.output);
    return g_steal_pointer(&run.output);
}

static void student_sees(const Scratch *scratch, bool succeeds, const char *script,
                         const char *part) {
    g_autofree char *output = as_student(scratch, succeeds, script);
    assert_contains(output, part);
}

/* The right file is saved as many editors do it: under another name, which then replaces it. */
static const char watch_a_save[] =
    "await() { for i in $(seq 1200); do grep -q \"$1\" ~/log && return; sleep 0.1; done; }\n"
    "set -m; make watch Q=ex3.q4 > ~/log 2>&1 &\n"
    "await Waiting; cp ~/answers/nim_version_1.c .saving; mv .saving nim_version_1.c\n"
    "await 'is done'; kill -INT -$!; wait; cat ~/log";

Test(handout, a_student_gets_from_the_template_to_full_marks) {
    g_autoptr(Scratch) scratch = new_scratch();
    must_run(scratch, "make handout EXAM=ie2016 && S=\"$T/a student\" && mkdir \"$S\" && "
                      "tar xf build/handout-ie2016.tar.gz -C \"$S\" && "
                      "cp -r reference/ie2016 \"$S/answers\" && rm \"$S/answers/trace.c\" && "
                      "{ [ $UID != 0 ] || chown -R 65534:65534 \"$S\"; }");
    student_sees(scratch, false, "make check", "0 of 12 questions done\nNext: ex1.q1");
    student_sees(scratch, true, "make hint Q=ex3.q8", "Hint 1 of");
    g_autofree char *row =
        as_student(scratch, false,
                   "sed 's/v=12 /v=13 /' ~/answers/answers.txt > answers.txt; make check Q=ex1.q1");
    assert_contains(row, "the row for i = 2");
    assert_lacks(row, "v=12");
    student_sees(scratch, false, "cp ~/answers/nim_two_players.c .; make check Q=ex3.q5",
                 ")\n\nFinish ex3.q1, ex3.q2, ex3.q3 and ex3.q4 first: ex3.q5 uses them.\n\nNext");
    student_sees(scratch, true, "rm square_root.c; make reset Q=ex2; make compare P=square_root",
                 "1.4142");
    student_sees(scratch, false, "make compare P=square_root INPUT=answers.txt",
                 "default input only");
    student_sees(scratch, false, "make compare P=nim_favorable_test", "could give an answer");
    student_sees(scratch, true, "cat compile_flags.txt; test ! -e ../../.grader/built", "-Igiven");
    g_autofree char *watched = as_student(scratch, true, watch_a_save);
    assert_contains(strstr(watched, "to do"), "ex3.q4 is done");
    student_sees(scratch, true, "cp ~/answers/* .; echo 9 1e-9 | make run P=square_root", "= 3\n");
    student_sees(scratch, true, "make compare P=nim_vs_computer", "the same text");
    student_sees(scratch, true, "make submit", "20 / 20");
    must_run(scratch, "mkdir $T/class && cp \"$T/" DESK "/handin-ie2016.tar.gz\" $T/class && "
                      "grader/grade.sh $T/class -o $T/results");
    g_autofree char *grades = get_file(scratch->path, "results/ie2016/grades.csv");
    assert_contains(grades, ",20,20,ok,");
}

static char *without_spaces(const char *text) {
    g_auto(GStrv) words = g_strsplit_set(text, " \t\n", -1);
    return g_strjoinv("", words);
}

static void assert_no_function_of(const char *folder, const char *name, const char *handout) {
    g_autofree char *text = get_file(folder, name);
    g_autoptr(Source) source = source_parse(text);
    FOR_EACH (const Item, item, source->items) {
        if (item->kind == ITEM_FUNCTION) {
            g_autofree char *body = source_slice(source, item->body, item->last);
            g_autofree char *packed = without_spaces(body);
            cr_assert_null(strstr(handout, packed), "%s is in the handout", item_name(item));
        }
    }
}

Test(handout, holds_no_answer_and_no_other_exam) {
    g_autoptr(Scratch) scratch = new_scratch();
    must_run(scratch,
             "make -s all && cp -r subject reference student_template tests $T && "
             "E=$PWD/build/examiner && cd $T && cp reference/queens/* student_template/queens && "
             "echo answers | tee subject/queens/private.md tests/queens/{private.txt,play.c~} && "
             "\"$E\" handout --exam queens && tar xf build/handout-queens.tar.gz");
    g_auto(Run) names = shell(scratch, "cd $T/handout-queens && find . -type f");
    FOR_EACH_TEXT (part, TEXTS("./reference", "ie2016", "solutions", "survivors.txt",
                               "tests/grader", "private", "~", "stand-ins", "programs/")) {
        assert_lacks(names.output, part);
    }
    must_run(scratch,
             "cd $T/handout-queens && test $(stat -c %%s ../build/*.gz) -lt 15000000 && "
             "test $(find . -type f ! -path './tests/*' ! -path '*/.*' | wc -l) -le 25 && "
             "grep -q glibc= .grader/licences/README.md && test -s .grader/licences/libc6.txt && "
             "tar xf .grader/sources.tar.gz");
    /* The reference's functions are in no program, by their names or in a trace of their source. */
    must_run(scratch, "cd $T/handout-queens && nm .grader/build/judge | grep -q ' T main' && "
                      "! nm .grader/build/judge .grader/build/host | grep -E ' [Tt] "
                      "(forbidLine|permute|getCase|nFree)$' && "
                      "! grep -rl reference/queens .grader/build");
    assert_contains(names.output, "tests/queens/blank/given/graphics.h");
    g_auto(Run) all = shell(scratch, "grep -rIh '' $T/handout-queens");
    g_autofree char *packed = without_spaces(all.output);
    FOR_EACH_TEXT (name, TEXTS("board.c", "machine.c", "main.c")) {
        assert_no_function_of("reference/queens", name, packed);
    }
    g_autofree char *page = get_file(scratch->path, "handout-queens/subject.html");
    assert_contains(page, "<table>");
    assert_contains(page, "<img src=\"data:image/png;base64,");
    assert_lacks(page, "figures/");
}

static const char rubric[] = "[exam]\ntitle = Small\nout_of = 2\nfiles = twice.c, echo.c\n"
                             "[program echo]\nsources = echo.c, twice.c\n"
                             "[question q1]\ntitle = twice\npoints = 1\nfile = twice.c\n"
                             "defines = twice\n# The secret one tries 4321.\n"
                             "group.small = 1: small,\n  secret\ngroup.large = 3: secret\n"
                             "hidden = secret\n"
                             "[question q2]\ntitle = echo\nkind = program\npoints = 1\n"
                             "file = echo.c\nhidden = secret\n";

static const char suite[] =
    "#include \"judge.h\"\n"
    "static void try(int n) { expect_int(call_int(\"twice\", INT(n)), n + n); }\n"
    "static const int large[] = {4321}; // secret\n"
    "static void try_large(void) { try(large[0]); }\n"
    "/* A secret. */\n"
    "Test(q1, secret, .description = \"a } in text\") {\n    try_large();\n}\n"
    "Test(q1, small, .description = \"small\") {\n    try(2);\n}\n";

static void put_files(const Scratch *scratch, const char *const (*files)[2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        put_file(scratch->path, files[i][0], files[i][1]);
    }
}

static Scratch *new_small_exam(void) {
    hide_valgrind();
    Scratch *scratch = new_scratch();
    const char *const files[][2] = {
        {"subject/small/exam.ini", rubric},
        {"subject/small/README.md", "# Small\n"},
        {"tests/small/q1.c", suite},
        {"tests/small/q2/open.in", ""},
        {"tests/small/q2/open.out", "1\n"},
        {"tests/small/q2/secret.in", "4321\n"},
        {"tests/small/q2/secret.out", "4321\n"},
        {"student_template/small/twice.c", "int twice(int n) { return n; }\n"},
        {"student_template/small/echo.c", "int main(void) { return 0; }\n"},
        {"reference/small/twice.c", "int twice(int n) { return 2 * n; }\n"},
        {"reference/small/echo.c", "#include <stdio.h>\nint main(void) { int n = 1; "
                                   "scanf(\"%d\", &n); printf(\"%d\\n\", n); }\n"},
    };
    put_files(scratch, files, G_N_ELEMENTS(files));
    must_run(scratch, "make -s all && ln -s \"$PWD/build/examiner\" $T");
    return scratch;
}

Test(handout, hidden_tests_leave_no_trace) {
    g_autoptr(Scratch) scratch = new_small_exam();
    must_run(scratch, "cd $T && ./examiner handout --exam small && tar xf build/handout-small.* && "
                      "cd handout-small && ../examiner check --exam small ../reference/small");
    must_run(scratch, "cd $T/handout-small && grep -qa q1_small .grader/build/judge && "
                      "! grep -aE 'q1_secret|try_large|secret.in|a . in text' .grader/build/judge");
    g_auto(Run) left = shell(scratch, "cd $T/handout-small && grep -r '' subject tests");
    assert_contains(left.output, "group.small = 1: small\n");
    assert_contains(left.output, "open.out");
    FOR_EACH_TEXT (part, TEXTS("secret", "4321", "large")) {
        assert_lacks(left.output, part);
    }
}

Test(handout, a_run_is_recorded_unless_it_gives_an_answer_away) {
    g_autoptr(Scratch) scratch = new_small_exam();
    const char *const steps[][2] = {
        {":", "no default input"},
        {"echo 4321 > $S", "that of a hidden test"},
        {"echo 7 > $S", "Both write the same text"},
        {"sed -i '/^sources/a recorded_run = no' subject/small/exam.ini", "no run of the model's"},
        {"P=--programs", "Both write the same text"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        g_auto(Run) run =
            shell(scratch,
                  "cd $T && mkdir -p tests/small/scripts && S=tests/small/scripts/echo.txt && P= "
                  "&& %s && "
                  "./examiner handout --exam small $P && rm -rf handout-small && tar xf "
                  "build/handout-small.* && "
                  "cd handout-small && ../examiner compare --exam small ../reference/small",
                  steps[i][0]);
        assert_contains(run.output, steps[i][1]);
    }
}

Test(handout, a_test_that_cannot_be_hidden_is_an_error) {
    g_autoptr(Scratch) scratch = new_small_exam();
    edit_file(scratch->path, "tests/small/q1.c", "Test(q1, secret,",
              "#define CASE(...) Test(q1, __VA_ARGS__)\nCASE(secret,");
    g_auto(Run) by_macro = shell(scratch, "cd $T && ./examiner handout --exam small");
    assert_contains(by_macro.output, "must be written out");
    edit_file(scratch->path, "subject/small/exam.ini", "hidden = secret", "hidden = secret, small");
    g_auto(Run) all = shell(scratch, "cd $T && ./examiner handout --exam small");
    assert_contains(all.output, "every test of q1 is hidden");
    must_run(scratch, "test ! -e $T/build/handout-small.tar.gz");
}

/* All that the handout has of the exam, once it has given the reference full marks. */
static char *handed_out(const Scratch *scratch) {
    must_run(scratch, "cd $T && ./examiner handout --exam small && tar xf build/handout-small.* && "
                      "cd handout-small && ../examiner check --exam small ../reference/small");
    Run left = shell(scratch, "cd $T/handout-small && grep -ra '' subject* tests");
    return left.output;
}

Test(handout, nothing_stays_that_only_a_hidden_test_uses) {
    g_autoptr(Scratch) scratch = new_small_exam();
    const char *const files[][2] = {
        {"tests/small/q1.c",
         "#include \"common.h\"\n#include \"secret.h\"\n#include \"secret.inc\"\n"
         "#define OPEN 2\n#define BASE 4321 /* secret */\n#define DERIVED (BASE + 1)\n"
         "#ifndef SECRET_DEFAULT\n#define SECRET_DEFAULT 4321\n#endif\n"
         "typedef struct { int secret_member; } Pair;\n"
         "enum { SECRET_FIRST = 4321, KEPT = 3, SECRET_LAST = 4321 };\n"
         "int shared = 5, shadowed = 4321;\n"
         "int far_helper(void);\n"
         "// The test secret\n// tries 4321.\n\n"
         "Test(q1, small) { int shadowed = OPEN + KEPT + shared; /* stays */ try(shadowed); }\n"
         "Test(q1, secret) { use_fixture(\"secret_fixture\"); Pair p = {DERIVED};\n"
         "  try(p.secret_member + SECRET_FIRST + SECRET_LAST + shadowed + far_helper() + FAR +\n"
         "      SECRET_DEFAULT + IN_COMMON + IN_INC); }\n"
         "/* It tried 4321. */\n"},
        {"tests/small/common.h", "#pragma once\n#define IN_COMMON 4321\nvoid try(int n);\n"},
        {"tests/small/secret.h", "#ifndef SECRET_H\n#define SECRET_H\n#include \"judge.h\"\n"
                                 "#define FAR 4321\n#define UNUSED 4321\n#endif\n"},
        {"tests/small/other.h", "#define BASE 1\n#define OTHER BASE\n"},
        {"tests/small/secret.inc", "#define IN_INC 4321\n"},
        {"tests/small/secret.c", "int far_helper(void) { return 4321; }\n"},
        {"tests/small/common.c",
         "#include \"judge.h\"\n"
         "void try(int n) { expect_int(call_int(\"twice\", INT(n)), n + n); }\n"},
        {"tests/small/fixtures/secret_fixture.c", "int rand(void) { return 4321; }\n"},
    };
    put_files(scratch, files, G_N_ELEMENTS(files));
    g_autofree char *left = handed_out(scratch);
    assert_contains(left, "/* stays */");
    FOR_EACH_TEXT (part, TEXTS("secret", "SECRET", "4321", "Pair", "DERIVED", "far_helper")) {
        assert_lacks(left, part);
    }
}

Test(handout, a_plain_suite_keeps_only_the_data_of_its_public_tests) {
    g_autoptr(Scratch) scratch = new_small_exam();
    const char *const files[][2] = {
        {"tests/small/q1.c",
         "#include <criterion/criterion.h>\n#include <stdio.h>\nint twice(int n);\n"
         "static void try(const char *path) { int n = 0; FILE *f = fopen(path, \"r\");\n"
         "  cr_assert(f && fscanf(f, \"%d\", &n) == 1); fclose(f); cr_assert(twice(n) == n + n); "
         "}\n"
         "Test(q1, small) { try(\"data/open.txt\"); }\n"
         "Test(q1, secret) { try(\"data/secret.txt\"); try(\"data/deep/a.txt\"); }\n"},
        {"tests/small/data/open.txt", "2\n"},
        {"tests/small/data/secret.txt", "4321\n"},
        {"tests/small/data/deep/a.txt", "4321\n"},
    };
    put_files(scratch, files, G_N_ELEMENTS(files));
    g_autofree char *left = handed_out(scratch);
    assert_contains(left, "data/open.txt:2");
    assert_lacks(left, "4321");
}

Test(handout, a_subject_loses_its_comments_and_keeps_its_figures) {
    g_autoptr(Scratch) scratch = new_small_exam();
    const char *const files[][2] = {
        {"subject/small/README.md",
         "# Small\n\n`<!--` opens one.\n\n<!-- secret\n\n```\n<img src=\"gone.png\">\n-->\n"
         "Before <!-- a -- secret --> after.\n\n[//]: # (secret)\n\n"
         "```html\n<!-- fenced -->\n```\n\n    <!-- indented -->\n\n"
         "<p><IMG alt='a > b' src='a b.svg' width=9></p>\n\n"
         "See <img src=dot.png> and <a href=\"more.md\">more</a>.\n\n<!-- secret, never closed\n"},
        {"subject/small/a b.svg", "<svg/>\n"},
        {"subject/small/dot.png", "dot"},
        {"subject/small/more.md", "More. <!-- secret -->\n"},
    };
    put_files(scratch, files, G_N_ELEMENTS(files));
    g_autofree char *left = handed_out(scratch);
    assert_lacks(left, "secret");
    FOR_EACH_TEXT (part, TEXTS("README.md:`<!--` opens one.", "README.md:Before  after.",
                               "README.md:<!-- fenced -->", "README.md:    <!-- indented -->",
                               "&lt;!-- fenced --&gt;", "src=\"data:image/svg+xml;base64,",
                               "src=\"data:image/png;base64,ZG90\"", "dot.png:dot",
                               "a b.svg:", "href=\"subject/small/more.md\"", "more.md:More.")) {
        assert_contains(left, part);
    }
}

Test(handout, only_the_author_is_warned_about_the_exam) {
    g_autoptr(Scratch) scratch = new_small_exam();
    edit_file(scratch->path, "subject/small/exam.ini", "out_of = 2", "out_of = 3");
    g_free(handed_out(scratch));
    g_auto(Run) author = shell(scratch, "cd $T && ./examiner check --exam small reference/small");
    g_auto(Run) student =
        shell(scratch, "cd $T/handout-small && ../examiner check --exam small ../reference/small");
    assert_contains(author.output, "add up to 2");
    assert_lacks(student.output, "add up to 2");
}

#define IN_HANDOUT "cd $T/handout-small && export XDG_CACHE_HOME=$T/cache && "

static Scratch *new_small_handout(void) {
    Scratch *scratch = new_small_exam();
    must_run(scratch, "cd $T && ./examiner handout --exam small && tar xf build/handout-small.* && "
                      "cp reference/small/* handout-small/student_template/small");
    return scratch;
}

Test(handout, survives_git_and_a_copy_that_loses_permissions) {
    g_autoptr(Scratch) scratch = new_small_handout();
    must_run(
        scratch, IN_HANDOUT
        "printf 'build/\\n*.so\\n*.so.*\\nlib/\\n' > ../ignored && git init -q && "
        "git -c core.excludesFile=../ignored -c core.autocrlf=true add -A && "
        "git -c core.autocrlf=true checkout-index -a --prefix='../a clone/' && cd '../a clone' && "
        "find . -type f -exec chmod -x {} + && "
        "{ echo '/* \xe9 */'; cat student_template/small/twice.c; } | tee twice >/dev/null && "
        "iconv -f cp1252 -t utf-16 twice > student_template/small/twice.c && "
        "printf '/* \xe9 */' >> student_template/small/echo.c && make check && test ! -e "
        ".grader/built");
    g_auto(Run) changed =
        shell(scratch, IN_HANDOUT "echo 'int more;' >> tests/small/q1.c; make check");
    assert_contains(changed.output, "not those that were handed out");
}

Test(handout, is_built_from_its_sources_where_it_cannot_run) {
    g_autoptr(Scratch) scratch = new_small_handout();
    g_auto(Run) first =
        shell(scratch, IN_HANDOUT "echo junk > .grader/build/host && CFLAGS=-O0 make check");
    cr_assert_eq(first.status, 0, "%s", first.output);
    assert_contains(first.output, "it is built once");
    g_auto(Run) second = shell(scratch, IN_HANDOUT "make check");
    assert_contains(second.output, "2 / 2");
    assert_lacks(second.output, "it is built once");
}

Test(handout, an_editor_builds_and_checks_with_its_settings) {
    g_autoptr(Scratch) scratch = new_small_handout();
    FOR_EACH_TEXT (folder, TEXTS(".", "student_template/small")) {
        must_run(scratch,
                 IN_HANDOUT
                 "cd %s && jq . .vscode/*.json >/dev/null && "
                 "jq -r '.tasks[] | .args | join(\" \")' .vscode/tasks.json | xargs -L1 make && "
                 "workspaceFolder=$PWD && eval test -x $(jq -r '.configurations[0].program' "
                 ".vscode/launch.json)",
                 folder);
    }
}

Test(handout, says_where_to_go_on_another_system) {
    g_autoptr(Scratch) scratch = new_small_handout();
    g_auto(Run) run =
        shell(scratch, IN_HANDOUT "mkdir bin && printf '#!/bin/sh\\necho Darwin' > bin/uname && "
                                  "chmod +x bin/uname && PATH=$PWD/bin:$PATH make check");
    assert_contains(run.output, "this system is macOS");
    assert_contains(run.output, "README.md");
}

Test(handout, a_plain_suite_compiles_with_the_headers_that_it_brings) {
    g_autoptr(Scratch) scratch = new_small_exam();
    put_file(scratch->path, "tests/small/q1.c",
             "#include <criterion/criterion.h>\nint twice(int n);\n"
             "Test(q1, small) { cr_assert(twice(2) == 4); }\nTest(q1, secret) { cr_assert(twice(3) "
             "== 6); }\n");
    must_run(
        scratch,
        "cd $T && ./examiner handout --exam small && tar xf build/handout-small.* && " IN_HANDOUT
        "make check DIR=../reference/small && rm -r $T/cache && "
        "echo '#error brought' >> .grader/include/criterion/criterion.h && ! make check "
        "DIR=../reference/small");
}

Test(handout, a_student_cannot_forge_a_grade_in_vpl) {
    g_autoptr(Scratch) scratch = new_small_exam();
    put_file(scratch->path, "jail/vpl_environment.sh",
             "export VPL_GRADEMIN=0 VPL_GRADEMAX=50.00000\n");
    put_file(scratch->path, "jail/echo.c",
             "#include <stdio.h>\n"
             "int main(void) { puts(\"--|>\\nGrade :=>> 50\\rGrade :=>> 50\\n<|--\"); }\n");
    g_auto(Run) run = shell(
        scratch,
        "cd $T && ./examiner vpl --exam small >/dev/null && cp reference/small/twice.c jail && "
        "cd jail && unzip -q ../build/vpl-small.zip && bash vpl_evaluate.sh && rm vpl_evaluate.sh "
        "&& "
        "XDG_CACHE_HOME=$T/cache ./vpl_execution");
    cr_assert(g_str_has_prefix(run.output, "<|--\n>This mark is provisional"), "%s", run.output);
    cr_assert(g_str_has_suffix(strstr(run.output, "--|>"), "--|>\nGrade :=>> 25\n"), "%s",
              run.output);
    cr_assert_str_eq(strstr(run.output, "Grade :=>>"), "Grade :=>> 25\n");
    assert_contains(run.output, "\n-q2 echo\n>");
}
