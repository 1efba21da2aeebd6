/* examiner grade. */
#include "cli/grade.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "cli/command.h"
#include "report/terminal.h"
#include "sandbox/pool.h"

#include <stdio.h>

static bool read_options(GradeOptions *options, GStrv words, GError **error) {
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output,
         "Where to write (default: results)", "DIR"},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &options->workers,
         "How many to mark at once (default: all cores)", "N"},
        {"exam", 0, 0, G_OPTION_ARG_FILENAME, &options->exam, "Mark everyone on this exam", "NAME"},
        {"exams", 0, 0, G_OPTION_ARG_FILENAME, &options->exams,
         "Where your own exams are (default: here)", "DIR"},
        {"class", 0, 0, G_OPTION_ARG_NONE, &options->is_class,
         "SUBMISSIONS is a class, whatever it looks like", NULL},
        {"student", 0, 0, G_OPTION_ARG_NONE, &options->is_student,
         "SUBMISSIONS is one student's work", NULL},
        {"add", 0, 0, G_OPTION_ARG_NONE, &options->add,
         "Add these students to the class that is already marked in DIR", NULL},
        {"replace", 0, 0, G_OPTION_ARG_NONE, &options->replace,
         "Set aside the class that is marked in DIR, if this one lacks some of it", NULL},
        {"worksheet", 0, 0, G_OPTION_ARG_FILENAME, &options->worksheet,
         "Fill in a copy of this Moodle worksheet or Canvas gradebook", "FILE"},
        {"column", 0, 0, G_OPTION_ARG_FILENAME, &options->column,
         "The column of the worksheet that takes the grades", "TITLE"},
        {"class-list", 0, 0, G_OPTION_ARG_FILENAME, &options->class_list,
         "Who is in the class, so that absentees get a row", "FILE"},
        {"excel-fr", 0, 0, G_OPTION_ARG_NONE, &options->excel_fr,
         "Also write the grades for a French Excel", NULL},
        {"similar", 0, 0, G_OPTION_ARG_NONE, &options->similar, "Also rank similar submissions",
         NULL},
        {"force", 0, 0, G_OPTION_ARG_NONE, &options->force, "Mark unchanged submissions again",
         NULL},
        {"no-sandbox", 0, 0, G_OPTION_ARG_NONE, &options->no_sandbox,
         "Run without a sandbox: only for code you trust", NULL},
        {0},
    };
    options->workers = count_cores();
    const Syntax syntax = {"SUBMISSIONS",
                           "Marks a class: a folder or an archive, as your platform gives it.",
                           entries, 1, 1};
    if (!parse_command(words, syntax, &options->operands, error)) {
        return false;
    }
    options->output = options->output != NULL ? options->output : g_strdup("results");
    if (is_inside(options->output, options->operands[0])) {
        return set_error(error,
                         "%s lies inside the submissions, which are never written to: choose "
                         "another folder with -o",
                         options->output);
    }
    if (options->add && options->replace) {
        return set_error(error, "choose --add or --replace, not both");
    }
    if (options->is_class && options->is_student) {
        return set_error(error, "choose --class or --student, not both");
    }
    return options->workers > 0 || set_error(error, "-j takes a number of jobs, 1 or more");
}

static void options_clear(GradeOptions *options) {
    g_strfreev(options->operands);
    g_free(options->output);
    g_free(options->exam);
    g_free(options->exams);
    g_free(options->worksheet);
    g_free(options->column);
    g_free(options->class_list);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GradeOptions, options_clear)

static void print_notices(const char *heading, const char *margin, const GPtrArray *notices) {
    FOR_EACH (const Message, notice, notices) {
        g_autofree char *text = printable(notice->text);
        printf("%s%s%s\n", notice_index == 0 ? heading : "", margin, text);
    }
}

static void print_summary(const GradeSummary *summary) {
    g_autofree char *classes = printable(summary->classes->str);
    printf("Ran %d of %d submissions%s. Sandbox: %s.\n%s", summary->marked, summary->handed_in,
           summary->marked < summary->handed_in ? "; the others needed no new run" : "",
           summary->sandbox, classes);
    print_notices("\nAbout the submissions:\n", "  ", summary->notices);
    print_notices("\n", "", summary->on_decisions);
    fflush(stdout);
    print_warnings(summary->warnings);
}

int run_grading(GradeOptions *options) {
    g_autoptr(GError) error = NULL;
    g_auto(GradeSummary) summary = {0};
    if (grade_class(options, &summary, &error)) {
        print_summary(&summary);
        return summary.errors > 0 ? EXIT_SHORT : 0;
    }
    const int status = report_error(error);
    if (summary.sandbox != NULL) {
        fputs("What was marked is kept: run the same command again to go on.\n", stderr);
    }
    return status;
}

int command_grade(GStrv words) {
    g_auto(GradeOptions) options = {0};
    g_autoptr(GError) error = NULL;
    return read_options(&options, words, &error) ? run_grading(&options) : report_error(error);
}
