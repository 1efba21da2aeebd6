/* examiner gradescope: packs an exam, its handout and the grader's sources as an autograder. On
 * Gradescope, the autograder's scripts (templates/gradescope/) call this command with --mark. */
#include "author/autograder/autograding.h"
#include "base/error.h"
#include "base/list.h"
#include "cli/command.h"
#include "exam/catalog.h"
#include "report/terminal.h"

#include <stdio.h>
#include <unistd.h>

typedef struct {
    char *exam, *exams, *output, *mark, *handout;
} GradescopeOptions;

static void options_clear(GradescopeOptions *options) {
    g_free(options->exam);
    g_free(options->exams);
    g_free(options->output);
    g_free(options->mark);
    g_free(options->handout);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GradescopeOptions, options_clear)

static bool read_options(GStrv words, GradescopeOptions *options, GError **error) {
    const GOptionEntry entries[] = {
        {"exam", 0, 0, G_OPTION_ARG_FILENAME, &options->exam, "The exam to pack", "NAME"},
        {"exams", 0, 0, G_OPTION_ARG_FILENAME, &options->exams,
         "Where your own exams are (default: here)", "DIR"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output,
         "Where to write (default: build/autograder-NAME.zip)", "FILE"},
        {"mark", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &options->mark, NULL, NULL},
        {"handout", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &options->handout, NULL, NULL},
        {0},
    };
    const Syntax syntax = {"", "Packs an exam as a Gradescope autograder.", entries, 0, 0};
    g_auto(GStrv) operands = NULL;
    return parse_command(words, syntax, &operands, error) &&
           (options->mark == NULL || (options->handout != NULL && options->output != NULL) ||
            set_error(error, "--mark needs --handout and --output"));
}

static bool refuse_several(const GPtrArray *exams, GError **error) {
    g_autoptr(GString) names = g_string_new(NULL);
    FOR_EACH (const Exam, exam, exams) {
        g_string_append_printf(names, " %s", exam->name);
    }
    return set_error(error, "name the exam with --exam. The exams are:%s", names->str);
}

/* Results that say "not marked" are written first, and stand if this fails or is killed. */
static bool run(const GradescopeOptions *options, GError **error) {
    if (options->mark != NULL && !write_unmarked(options->output, NULL, error)) {
        return false;
    }
    g_autoptr(GPtrArray) exams = load_exams(options->exams, options->exam, error);
    if (exams == NULL || exams->len > 1) {
        return exams != NULL && refuse_several(exams, error);
    }
    const Exam *exam = exams->pdata[0];
    return options->mark != NULL
               ? autograde(exam, options->handout, options->mark, options->output, error)
               : pack_autograder(exam, options->output, error);
}

int command_gradescope(GStrv words) {
    g_auto(GradescopeOptions) options = {0};
    g_autoptr(GError) error = NULL;
    return read_options(words, &options, &error) && run(&options, &error) ? 0 : report_error(error);
}
