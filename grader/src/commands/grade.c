/* examiner grade: intake, then marking, then scores and reports. Everything that the teacher typed
 * is checked before any code runs. */
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "commands/command.h"
#include "commands/progress.h"
#include "commands/publish.h"
#include "commands/records.h"
#include "exam/catalog.h"
#include "exam/overrides_sheet.h"
#include "intake/intake.h"
#include "score/score.h"

#include <stdio.h>

typedef struct {
    char *output;
    char *exam;
    char *exams;
    char *worksheet;
    int workers;
    gboolean is_class;
    gboolean is_student;
    gboolean force;
    gboolean no_sandbox;
    gboolean similar;
    gboolean excel_fr;
} Options;

/* The students who took one exam. */
typedef struct {
    const Exam *exam;
    Overrides *overrides;
    ClassReport *report;
} Sitting;

typedef struct {
    Options options;
    GStrv operands;
    GPtrArray *exams;
    GPtrArray *submissions;
    GPtrArray *sittings;
    Worksheet *worksheet;
    Records *records;
    GPtrArray *notices; /* Remark: what the intake left out or merged. */
    const char *sandbox;
    GPtrArray *warnings;
    int marked;
    int errors;
} Grading;

static void sitting_free(void *data) {
    Sitting *sitting = data;
    g_clear_pointer(&sitting->overrides, overrides_free);
    g_clear_pointer(&sitting->report, class_report_free);
    g_free(sitting);
}

static void grading_clear(Grading *grading) {
    g_clear_pointer(&grading->records, records_close);
    g_clear_pointer(&grading->sittings, g_ptr_array_unref);
    g_clear_pointer(&grading->worksheet, worksheet_free);
    g_clear_pointer(&grading->submissions, g_ptr_array_unref);
    g_clear_pointer(&grading->exams, g_ptr_array_unref);
    g_clear_pointer(&grading->notices, g_ptr_array_unref);
    g_clear_pointer(&grading->warnings, g_ptr_array_unref);
    g_strfreev(grading->operands);
    g_free(grading->options.output);
    g_free(grading->options.exam);
    g_free(grading->options.exams);
    g_free(grading->options.worksheet);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grading, grading_clear)

static bool read_options(Grading *grading, GStrv words, GError **error) {
    Options *options = &grading->options;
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
        {"worksheet", 0, 0, G_OPTION_ARG_FILENAME, &options->worksheet,
         "Fill in a copy of this Moodle grading worksheet", "FILE"},
        {"excel-fr", 0, 0, G_OPTION_ARG_NONE, &options->excel_fr,
         "Also write the grades for a French Excel", NULL},
        {"similar", 0, 0, G_OPTION_ARG_NONE, &options->similar, "Also rank similar submissions",
         NULL},
        {"force", 0, 0, G_OPTION_ARG_NONE, &options->force, "Mark unchanged submissions again",
         NULL},
        {"no-sandbox", 0, 0, G_OPTION_ARG_NONE, &options->no_sandbox,
         "Run without bubblewrap: only for code you trust", NULL},
        {0},
    };
    options->workers = (int)g_get_num_processors();
    const Syntax syntax = {"SUBMISSIONS",
                           "Marks a class: a folder or an archive, as your platform gives it.",
                           entries, 1, 1};
    if (!parse_command(words, syntax, &grading->operands, error)) {
        return false;
    }
    options->output = options->output != NULL ? options->output : g_strdup("results");
    if (is_inside(options->output, grading->operands[0])) {
        return set_error(error,
                         "%s lies inside the submissions, which are never written to: choose "
                         "another folder with -o",
                         options->output);
    }
    if (options->is_class && options->is_student) {
        return set_error(error, "choose --class or --student, not both");
    }
    return options->workers > 0 || set_error(error, "-j takes a number of jobs, 1 or more");
}

static bool add_sitting(Grading *grading, const Exam *exam, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH (const Submission, submission, grading->submissions) {
        if (submission->exam == exam) {
            g_ptr_array_add(names, submission->student);
        }
    }
    if (names->len == 0) {
        return true;
    }
    g_autofree char *folder = join_path(grading->options.output, exam->name);
    g_autofree char *overrides = join_path(folder, "overrides.csv");
    if (is_inside(grading->operands[0], folder)) {
        return set_error(
            error, "the submissions lie in %s, where results go: choose another folder with -o",
            folder);
    }
    const ReportOptions options = {grading->worksheet, grading->options.similar,
                                   grading->options.excel_fr};
    Sitting *sitting = g_new0(Sitting, 1);
    g_ptr_array_add(grading->sittings, sitting);
    sitting->exam = exam;
    sitting->overrides = overrides_load(overrides, exam, names, error);
    sitting->report =
        sitting->overrides != NULL ? class_report_new(exam, folder, &options, error) : NULL;
    return sitting->report != NULL;
}

static bool read_class(Grading *grading, GError **error) {
    const Options *options = &grading->options;
    const Layout layout = options->is_class     ? LAYOUT_CLASS
                          : options->is_student ? LAYOUT_STUDENT
                                                : LAYOUT_BY_RULE;
    grading->notices = remarks_new();
    grading->exams = load_exams(options->exams, options->exam, error);
    grading->submissions =
        grading->exams != NULL
            ? intake_class(grading->operands[0], layout, grading->exams, grading->notices, error)
            : NULL;
    if (grading->submissions == NULL) {
        return false;
    }
    if (options->worksheet != NULL) {
        grading->worksheet = worksheet_load(options->worksheet, options->output, error);
        if (grading->worksheet == NULL) {
            return false;
        }
    }
    grading->sittings = g_ptr_array_new_with_free_func(sitting_free);
    FOR_EACH (const Exam, exam, grading->exams) {
        if (!add_sitting(grading, exam, error)) {
            return false;
        }
    }
    return true;
}

static void say_waiting(void) {
    fputs("Another run is writing these results. Waiting for it to end...\n", stderr);
}

static bool mark(Grading *grading, GError **error) {
    const Options *options = &grading->options;
    g_autoptr(GPtrArray) exams = g_ptr_array_new();
    FOR_EACH (const Sitting, sitting, grading->sittings) {
        g_ptr_array_add(exams, (void *)sitting->exam);
    }
    const MarkerOptions setup = {
        options->no_sandbox ? SANDBOX_OFF : SANDBOX_REQUIRED, .reveal_answers = true,
        .secrets = (const char *[]){grading->operands[0], options->output, NULL}};
    g_autoptr(Marker) marker = marker_new(exams, setup, error);
    grading->records = marker != NULL ? records_open(options->output, say_waiting, error) : NULL;
    if (grading->records == NULL) {
        return false;
    }
    grading->sandbox = marker_sandbox(marker);
    grading->warnings = g_ptr_array_ref((GPtrArray *)marker_warnings(marker));
    const ClassOptions pace = {options->workers, options->force, show_progress};
    grading->marked = mark_class(grading->records, marker, grading->submissions, pace, error);
    return grading->marked >= 0;
}

static bool report_sitting(Grading *grading, const Sitting *sitting, GString *summary,
                           GError **error) {
    FOR_EACH (const Submission, submission, grading->submissions) {
        if (submission->exam != sitting->exam) {
            continue;
        }
        g_autoptr(GError) cause = NULL;
        g_autoptr(Record) record = records_get(grading->records, submission, &cause);
        g_autoptr(Result) result =
            record != NULL ? score_submission(submission, record, NULL, sitting->overrides)
                           : score_unmarked(submission, cause->message, sitting->overrides);
        grading->errors += result->status == STATUS_ERROR;
        g_autofree char *json = result_to_json(result);
        json_auto_t *tree = json_loads(json, 0, NULL);
        if (!class_report_add(sitting->report, tree, error)) {
            return false;
        }
    }
    return class_report_finish(sitting->report, summary, error);
}

static bool report(Grading *grading, GError **error) {
    g_autoptr(GString) summary = g_string_new(NULL);
    FOR_EACH (const Sitting, sitting, grading->sittings) {
        if (!report_sitting(grading, sitting, summary, error)) {
            return false;
        }
    }
    if (grading->worksheet != NULL && !worksheet_finish(grading->worksheet, summary, error)) {
        return false;
    }
    printf("Ran %d of %u submissions%s.\n%s", grading->marked, grading->submissions->len,
           grading->marked < (int)grading->submissions->len ? "; the others needed no new run" : "",
           summary->str);
    FOR_EACH (const Remark, notice, grading->notices) {
        g_autofree char *text = printable(notice->text);
        printf("%s\n", text);
    }
    printf("Sandbox: %s.\n", grading->sandbox);
    fflush(stdout);
    print_warnings(grading->warnings);
    return true;
}

int command_grade(GStrv words) {
    g_auto(Grading) grading = {0};
    g_autoptr(GError) error = NULL;
    if (read_options(&grading, words, &error) && read_class(&grading, &error) &&
        mark(&grading, &error) && report(&grading, &error)) {
        return grading.errors > 0 ? EXIT_SHORT : 0;
    }
    const int status = report_error(error);
    if (grading.records != NULL) {
        fputs("What was marked is kept: run the same command again to go on.\n", stderr);
    }
    return status;
}
