/* examiner gradescope and vpl: each packs an exam as an autograder. On the platform, its scripts
 * (templates/gradescope/ and vpl/) call the same command with --mark. */
#include "author/autograder/autograding.h"
#include "base/error.h"
#include "base/list.h"
#include "base/text.h"
#include "cli/command.h"
#include "exam/catalog.h"
#include "report/terminal.h"
#include "report/wording.h"

#include <stdio.h>
#include <unistd.h>

typedef struct {
    char *exam, *exams, *output, *mark, *handout, *least, *most;
} AutograderOptions;

static void options_clear(AutograderOptions *options) {
    g_free(options->exam);
    g_free(options->exams);
    g_free(options->output);
    g_free(options->mark);
    g_free(options->handout);
    g_free(options->least);
    g_free(options->most);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AutograderOptions, options_clear)

static GOptionEntry scripts_option(const char *name, char **target) {
    return (GOptionEntry){name, 0,   G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, (void *)target,
                          NULL, NULL};
}

static bool read_options(GStrv words, const char *summary, AutograderOptions *options,
                         GError **error) {
    const GOptionEntry entries[] = {
        text_option("exam", 0, &options->exam, "The exam to pack", "NAME"),
        text_option("exams", 0, &options->exams, "Where your own exams are (default: here)", "DIR"),
        text_option("output", 'o', &options->output, "Where to write (default: in build/)", "FILE"),
        scripts_option("mark", &options->mark),
        scripts_option("handout", &options->handout),
        scripts_option("least", &options->least),
        scripts_option("most", &options->most),
        {0},
    };
    g_auto(GStrv) operands = NULL;
    return parse_command(words, (Syntax){"", summary, entries, 0, 0}, &operands, error) &&
           (options->mark != NULL || pack_autograder != NULL ||
            set_error(error, "only the teacher's grader packs an autograder"));
}

static Exam *load_one_exam(const AutograderOptions *options, GError **error) {
    g_autoptr(GPtrArray) exams = load_exams(options->exams, options->exam, error);
    if (exams == NULL || exams->len == 1) {
        return exams != NULL ? g_ptr_array_steal_index(exams, 0) : NULL;
    }
    g_autoptr(GString) names = g_string_new(NULL);
    FOR_EACH (const Exam, exam, exams) {
        g_string_append_printf(names, " %s", exam->name);
    }
    set_error(error, "name the exam with --exam. The exams are:%s", names->str);
    return NULL;
}

/* Results that say "not marked" are written first, and stand if this fails or is killed. */
static bool run_for_gradescope(const AutograderOptions *options, GError **error) {
    if (options->mark != NULL && (options->handout == NULL || options->output == NULL)) {
        return set_error(error, "--mark needs --handout and --output");
    }
    g_autoptr(Exam) exam = options->mark == NULL || write_unmarked(options->output, NULL, error)
                               ? load_one_exam(options, error)
                               : NULL;
    return exam != NULL &&
           (options->mark != NULL
                ? autograde(exam, options->handout, options->mark, options->output, error)
                : pack_autograder != NULL && pack_autograder(exam, options->output, error));
}

int command_gradescope(GStrv words) {
    g_auto(AutograderOptions) options = {0};
    g_autoptr(GError) error = NULL;
    return read_options(words, "Packs an exam as a Gradescope autograder.", &options, &error) &&
                   run_for_gradescope(&options, &error)
               ? 0
               : report_error(error);
}

/* An activity that has no grade keeps the exam's scale. */
static VplScale scale_for(const AutograderOptions *options, const Exam *exam) {
    VplScale scale = {0};
    const bool is_given = parse_number(or_empty(options->least), &scale.least) &&
                          parse_number(or_empty(options->most), &scale.most) &&
                          scale.most > scale.least;
    return is_given ? scale : (VplScale){0, exam->out_of};
}

int command_vpl(GStrv words) {
    g_auto(AutograderOptions) options = {0};
    g_autoptr(GError) error = NULL;
    g_autoptr(Exam) exam =
        read_options(words, "Packs an exam's handout for Moodle's Virtual Programming Lab.",
                     &options, &error)
            ? load_one_exam(&options, &error)
            : NULL;
    return exam != NULL &&
                   (options.mark != NULL
                        ? autograde_for_vpl(exam, options.mark, scale_for(&options, exam), &error)
                        : pack_for_vpl(exam, options.output, &error))
               ? 0
               : report_error(error);
}
