/* examiner cases: lists the cases that grade or verify has proposed, and decides on them. */
#include "model/cases.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/grade.h"
#include "exam/catalog.h"
#include "report/terminal.h"
#include "report/wording.h"
#include "sandbox/pool.h"
#include "store/proposals.h"
#include "store/stored_class.h"
#include "store/student_files.h"

#include <stdio.h>

typedef struct {
    GradeOptions grade;
    GStrv names[CASE_REFUSED + 1]; /* By the standing that they are to have. */
    GPtrArray *exams;
} CasesOptions;

static void options_clear(CasesOptions *options) {
    g_strfreev(options->grade.operands);
    g_free(options->grade.exams);
    g_strfreev(options->names[CASE_ACCEPTED]);
    g_strfreev(options->names[CASE_REFUSED]);
    g_clear_pointer(&options->exams, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CasesOptions, options_clear)

/* A marked class knows where its exam was. */
static char *root_of_class(const char *results_folder) {
    g_auto(GStrv) marked = marked_exams(results_folder);
    FOR_EACH_TEXT (name, marked) {
        g_autoptr(StoredClass) class = stored_class_read(results_folder, name, NULL);
        g_autofree char *home = home_path(".");
        if (class != NULL && is_folder(class->exam->root) &&
            !g_str_equal(class->exam->root, home)) {
            return g_strdup(class->exam->root);
        }
    }
    return NULL;
}

static bool read_options(CasesOptions *options, GStrv words, GError **error) {
    GradeOptions *grade = &options->grade;
    const GOptionEntry entries[] = {
        {"accept", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->names[CASE_ACCEPTED],
         "Make this a case for everyone; may be repeated", "NAME"},
        {"refuse", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->names[CASE_REFUSED],
         "Never propose this case again; may be repeated", "NAME"},
        {"exams", 0, 0, G_OPTION_ARG_FILENAME, &grade->exams,
         "Where your own exams are (default: as for that class, else here)", "DIR"},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &grade->workers,
         "How many to mark at once (default: all cores)", "N"},
        {"no-sandbox", 0, 0, G_OPTION_ARG_NONE, &grade->no_sandbox,
         "Run without a sandbox: only for code you trust", NULL},
        {0},
    };
    const Syntax syntax = {
        "[DIR]",
        "Lists the proposed cases, or decides on some. The class in DIR (default: "
        "results) is then marked again.",
        entries, 0, 1};
    grade->workers = count_cores();
    if (!parse_command(words, syntax, &grade->operands, error)) {
        return false;
    }
    if (grade->operands[0] == NULL) {
        g_strfreev(grade->operands);
        grade->operands = g_strdupv((GStrv)TEXTS("results"));
    } else if (!is_folder(grade->operands[0])) {
        return set_error(error, "%s is not a folder", grade->operands[0]);
    }
    grade->output = grade->operands[0];
    grade->exams = grade->exams != NULL ? grade->exams : root_of_class(grade->output);
    options->exams = load_exams(grade->exams, NULL, error);
    return options->exams != NULL &&
           (grade->workers > 0 || set_error(error, "-j takes a number of jobs, 1 or more"));
}

static GPtrArray *cases_of(const CasesOptions *options, const Exam *exam) {
    g_autofree char *folder = join_path(options->grade.output, exam->name);
    return list_found_cases(exam, folder);
}

static void print_case(const Exam *exam, const FoundCase *found, CaseStanding standing) {
    static const char *const STANDINGS[] = {"proposed", "accepted", "refused"};
    g_autoptr(Case) run = case_load(found->folder, found->name, NULL);
    g_autofree char *typed = run != NULL ? case_as_typed(run) : g_strdup("?");
    g_autofree char *title = proposal_title(&(Proposal){.input = typed});
    printf("%s  %-8s  %s %s  `%s`\n", found->name, STANDINGS[standing], exam->name,
           found->question->id, title);
    gsize size = 0;
    const char *bytes =
        run != NULL && run->output != NULL ? g_bytes_get_data(run->output, &size) : NULL;
    g_autofree char *output = g_strchomp(g_strndup(size > 0 ? bytes : "", size));
    g_autofree char *shown = one_line(output, 70);
    printf("    the reference prints: %s\n", shown);
}

static void list_cases(const CasesOptions *options) {
    guint count = 0;
    FOR_EACH (const Exam, exam, options->exams) {
        g_autoptr(GPtrArray) cases = cases_of(options, exam);
        FOR_EACH (const FoundCase, found, cases) {
            if (found->standing != CASE_REPLACED) {
                print_case(exam, found, found->standing);
                count++;
            }
        }
    }
    if (count == 0) {
        printf("No case has been proposed, by verify or for a class in %s.\n",
               options->grade.output);
    }
}

/* Adds the case's exam to `changed`; or, if that is NULL, only looks for the case. */
static bool decide(const CasesOptions *options, const char *name, CaseStanding standing,
                   GPtrArray *changed, GError **error) {
    FOR_EACH (const Exam, exam, options->exams) {
        g_autoptr(GPtrArray) cases = cases_of(options, exam);
        FOR_EACH (const FoundCase, found, cases) {
            if (!g_str_equal(found->name, name)) {
                continue;
            }
            if (changed != NULL) {
                names_add(changed, exam->name);
                print_case(exam, found, standing);
            }
            return changed == NULL || decide_case(exam, found, standing, error);
        }
    }
    return set_error(
        error,
        "no case called %s was proposed, by verify or for a class in %s. Name the folder "
        "of the results, or give --exams.",
        name, options->grade.output);
}

static bool decide_all(const CasesOptions *options, GPtrArray *changed, GError **error) {
    for (CaseStanding standing = CASE_ACCEPTED; standing <= CASE_REFUSED; standing++) {
        for (GStrv name = options->names[standing]; name != NULL && *name != NULL; name++) {
            if (standing == CASE_REFUSED && options->names[CASE_ACCEPTED] != NULL &&
                list_contains(options->names[CASE_ACCEPTED], *name)) {
                return set_error(error, "accept %s or refuse it, not both", *name);
            }
            if (!decide(options, *name, standing, changed, error)) {
                return false;
            }
        }
    }
    return true;
}

static int mark_again(const CasesOptions *options, char *exam) {
    GradeOptions grade = options->grade;
    grade.again = exam;
    grade.add = TRUE;
    const int status = run_grading(&grade);
    g_free(grade.worksheet);
    g_free(grade.column);
    g_free(grade.class_list);
    return status;
}

int command_cases(GStrv words) {
    g_auto(CasesOptions) options = {0};
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) changed = LIST_OF(g_free);
    if (!read_options(&options, words, &error) || !decide_all(&options, NULL, &error) ||
        !decide_all(&options, changed, &error)) {
        return report_error(error);
    }
    if (changed->len == 0) {
        list_cases(&options);
    }
    g_auto(GStrv) marked = marked_exams(options.grade.output);
    int status = 0;
    FOR_EACH (char, exam, changed) {
        const int own = list_contains(marked, exam) ? mark_again(&options, exam) : 0;
        status = MAX(status, own);
    }
    return status;
}
