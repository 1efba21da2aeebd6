/* Marks each small exam of samples/labs/ as a teacher would, and checks what its expected.txt says.
 * docs/developers.md describes the folder and that file. LAB=name in the environment picks some. */
#include "support/support.h"

#include <criterion/parameterized.h>

#define LABS "tests/grader/samples/labs"
#define IN_LAB "E=$PWD/" EXAMINER "; cd $T; $E "

enum { MOST_LABS = 200 };

typedef struct {
    char name[64];
} Lab;

ParameterizedTestParameters(labs, get_their_marks) {
    static Lab labs[MOST_LABS];
    size_t count = 0;
    g_auto(GStrv) names = list_folder(LABS);
    FOR_EACH_TEXT (name, names) {
        g_assert(count < MOST_LABS);
        if (g_getenv("LAB") == NULL || g_str_has_prefix(name, g_getenv("LAB"))) {
            g_strlcpy(labs[count++].name, name, sizeof labs->name);
        }
    }
    return cr_make_param_array(Lab, labs, count);
}

static Run mark_lab(const Scratch *scratch, const char *name) {
    must_run(scratch,
             "cd " LABS "/%s; mkdir -p $T/{subject/lab,reference,student_template,tests}; "
             "cp exam.ini $T/subject/lab; echo 'A lab.' >$T/subject/lab/README.md; "
             "cp -r reference $T/reference/lab && cp -r template $T/student_template/lab && "
             "cp -r tests $T/tests/lab && { cp -r class $T || :; } && mkdir -p $T/class && "
             "cp -r reference $T/class/reference",
             name);
    return shell(scratch, IN_LAB "grade class --class --exam lab");
}

/* `claim` is like "7.5 review". */
static void check_mark(const Scratch *scratch, const char *lab, const char *student,
                       const char *claim) {
    g_autofree char *grades = get_file(scratch->path, "results/lab/grades.csv");
    g_auto(GStrv) words = g_strsplit(claim, " ", 2);
    g_autofree char *row = g_strdup_printf("^\\Q%s,%s\\E,[0-9.]+,%s,", student, words[0], words[1]);
    cr_expect(g_regex_match_simple(row, grades, G_REGEX_MULTILINE, 0), "%s: %s is not %s in\n%s",
              lab, student, claim, grades);
}

static void check_text(const char *lab, const char *text, const char *part, bool is_wanted) {
    cr_expect((strstr(text, part) != NULL) == is_wanted, "%s: '%s' is %s:\n%s", lab, part,
              is_wanted ? "not in" : "in", text);
}

static void check_feedback(const Scratch *scratch, const char *lab, const char *student,
                           const char *part, bool is_wanted) {
    g_autofree char *stem = g_strconcat("results/lab/students/", student, NULL);
    FOR_EACH_TEXT (suffix, is_wanted ? TEXTS(".txt") : TEXTS(".txt", ".html")) {
        g_autofree char *path = g_strconcat(stem, suffix, NULL);
        g_autofree char *feedback = get_file(scratch->path, path);
        check_text(lab, feedback, part, is_wanted);
    }
}

static void check_line(const Scratch *scratch, const char *lab, const Run *run, const char *line) {
    g_auto(GStrv) parts = g_regex_split_simple("^(\\S+) (\\w+) (.+)$", line, 0, 0);
    cr_assert_geq(g_strv_length(parts), 4, "%s: cannot read '%s'", lab, line);
    const char *who = parts[1], *verb = parts[2], *what = parts[3];
    if (g_str_equal(who, "grade")) {
        cr_assert(g_strv_contains(TEXTS("stops", "prints"), verb), "%s: '%s'", lab, line);
        check_text(lab, run->output, what, true);
    } else if (g_str_equal(verb, "gets")) {
        check_mark(scratch, lab, who, what);
    } else if (g_str_equal(verb, "noted")) {
        g_auto(Run) row = shell(scratch, "grep '^%s,' $T/results/lab/grades.csv", who);
        check_text(lab, row.output, what, true);
    } else {
        cr_assert(g_strv_contains(TEXTS("sees", "misses"), verb), "%s: '%s'", lab, line);
        check_feedback(scratch, lab, who, what, g_str_equal(verb, "sees"));
    }
}

ParameterizedTest(const Lab *lab, labs, get_their_marks) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autofree char *folder = join_path(LABS, lab->name);
    g_autofree char *expected = get_file(folder, "expected.txt");
    if (!g_regex_match_simple("^grade needs Valgrind$", expected, G_REGEX_MULTILINE, 0)) {
        hide_valgrind();
    }
    g_auto(Run) run = mark_lab(scratch, lab->name);
    const bool stops = g_regex_match_simple("^grade stops ", expected, G_REGEX_MULTILINE, 0);
    cr_assert_eq(run.status, stops ? 2 : 0, "%s ended with %d:\n%s", lab->name, run.status,
                 run.output);
    g_auto(GStrv) lines = g_strsplit(expected, "\n", -1);
    int claims = 0;
    FOR_EACH_TEXT (line, lines) {
        if (*line != '\0' && *line != '#' && !g_str_equal(line, "grade needs Valgrind")) {
            check_line(scratch, lab->name, &run, line);
            claims++;
        }
    }
    cr_assert_gt(claims, 0, "%s expects nothing", lab->name);
}
