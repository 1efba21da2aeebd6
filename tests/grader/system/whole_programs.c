/* Cases with arguments, files, stderr and a status: docs/reference.md. */
#include "support/support.h"

#define IN_SCRATCH "PATH=$PWD/build:$PATH; cd $T; "

static void assert_file_has(const Scratch *scratch, const char *relative,
                            const char *const *parts) {
    g_autofree char *text = get_file(scratch->path, relative);
    FOR_EACH_TEXT (part, parts) {
        assert_contains(text, part);
    }
}

Test(whole_programs, the_example_leads_to_a_marked_class_and_a_handout) {
    g_autoptr(Scratch) scratch = new_scratch();
    must_run(scratch, "make -s all && cp grader/examples/keep.sh $T/page.sh");
    g_auto(Run) run = shell(scratch, IN_SCRATCH "sh -e page.sh");
    cr_assert_eq(run.status, 0, "%s", run.output);
    assert_contains(run.output, "keep holds\n");
    assert_file_has(scratch, "my-exams/results/keep/grades.csv",
                    TEXTS("\nright,20,20,ok", "\non-stdout,15,20,ok", "\nslip,14,20,ok"));
    assert_file_has(scratch, "my-exams/results/keep/students/on-stdout.txt",
                    TEXTS("[the file fruit.txt holds]", "> ./program red\n",
                          "printed nothing on stderr, expected a message"));
    g_auto(Run) handout = shell(scratch, IN_SCRATCH "cd my-exams; examiner handout --exam keep && "
                                                    "tar tf build/handout-keep.tar.gz | grep /q1/");
    FOR_EACH_TEXT (part, TEXTS("files/fruit.txt", "none.written/kept.txt", "usage.err")) {
        assert_contains(handout.output, part);
    }
    assert_lacks(handout.output, "q1/all.");
}

/* Each first argument is a question of one case, and a way for a program to behave. It closes
 * no file: what it wrote still counts, and as it is the reference too, that leak costs nothing. */
static const char program[] =
    "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n"
    "#define ON(way) if (strcmp(argv[1], way) == 0)\n"
    "static void save(void) { fputs(\"late\", fopen(\"out/a\", \"w\")); puts(\"bye\"); }\n"
    "int main(int argc, char **argv) {\n"
    "    int a, b;\n"
    "    ON(\"words\") { for (a = 2; argv[a] != NULL; a++) printf(\"<%s>\", argv[a]); }\n"
    "    ON(\"handler\") { atexit(save); return getchar() - '1'; }\n"
    "    ON(\"leaves\") { save(); chdir(\"out\"); exit(259); }\n"
    "    ON(\"fresh\") { return access(\"out/a\", F_OK) == 0; }\n"
    "    ON(\"binary\") { write(creat(\"b\", 0600), \"\\0\\n\\377\", 3); _exit(0); }\n"
    "    ON(\"asks\") { printf(\"\\033[1mFirst of 2: \"); scanf(\"%d\", &a); puts(\"And the "
    "other\");\n"
    "                 scanf(\"%d\", &b); printf(\"\\033[32mSUM\\033[0m: %d.0\\n\", a + b); }\n"
    "    return 0;\n}\n";

Test(whole_programs, all_that_a_case_gives_and_expects_takes_effect) {
    g_autoptr(Scratch) scratch = new_scratch();
    put_file(scratch->path, "reference/lab/a.c", program);
    put_file(scratch->path, "student_template/lab/a.c", "int main(void) { return 0; }");
    put_file(scratch->path, "subject/lab/exam.ini",
             "[exam]\ntitle = t\nout_of = 6\nfiles = a.c\n[program a]\nsources = a.c\n");
    put_file(
        scratch->path, "cases.sh",
        "for way in words handler leaves fresh binary asks; do\n"
        "printf '%s\\n' \"[question $way]\" title=t kind=program points=1 file=a.c "
        ">>subject/lab/exam.ini\n"
        "mkdir -p tests/lab/$way/a.files/out; echo $way >tests/lab/$way/a.args; done\n"
        "echo 'compare = Numeric, ignore_prompts ignore-case, ignore_colors' "
        ">>subject/lab/exam.ini\n"
        "cd tests/lab; mkdir -p {handler,leaves}/a.written/out binary/a.written\n"
        "printf '\\xef\\xbb\\xbf words \"a b\" \"\" *\\r\\n é\\r\\n' >words/a.args\n"
        "echo '<a b><><*><é>' | iconv -f utf-8 -t utf-16 >words/a.out; touch "
        "words/{a.err,notes.txt}\n"
        "seq 9000 >handler/a.in; echo bye >handler/a.out; echo 0 | tee {handler,fresh}/a.status\n"
        "echo late | tee {handler,leaves}/a.written/out/a; echo 3 >leaves/a.status\n"
        "printf '\\0\\n\\377' >binary/a.written/b\n"
        "echo 3 4 >asks/a.in; echo 'Two numbers? Sum: 7' >asks/a.out\n"
        "cd ../..; mkdir class; cp -r reference/lab class/right; cp -r reference/lab class/wrong\n"
        "sed -i 's/\"<%s>\", /\"<%s>%c\\\\t\", /; s/argv.a.);/argv[a], 0);/; s/late/lute/; "
        "s/259/2/\n"
        "s/\\\\n\\\\377/\\\\r\\\\377/; s/a + b/a * b/; s/return access/fputs(\"x\", stderr); "
        "return 1 | access/' class/wrong/a.c\n");
    g_auto(Run) run = shell(scratch, "make -s all; " IN_SCRATCH
                                     "bash -e cases.sh && examiner grade class --exam lab");
    assert_contains(run.output, "words/notes.txt is no part of any case");
    assert_file_has(scratch, "results/lab/grades.csv", TEXTS("\nright,6,6,ok", "\nwrong,0,6,"));
    assert_file_has(scratch, "results/lab/students/wrong.txt",
                    TEXTS("> ./program words 'a b' '' '*' é", "printed \"<a b>\\0\\t<>\\0",
                          "of the file out/a the program wrote \"lute\", expected \"late\"",
                          "exit status 2, expected 3", "exit status 1, expected 0",
                          "the file b has 0x0d, expected 0x0a", "SUM: 12.0"));
}
