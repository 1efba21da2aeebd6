/* The commands that a student calls, through make. */
#include "student/student.h"
#include "base/error.h"
#include "base/list.h"
#include "cli/command.h"
#include "report/terminal.h"
#include "student/compare/compare.h"

static bool read_format(const char *name, OutputFormat *format, GError **error) {
    const char *const *names = TEXTS("screen", "lines", "github");
    for (*format = FORMAT_SCREEN;
         name != NULL && names[*format] != NULL && g_ascii_strcasecmp(name, names[*format]) != 0;) {
        ++*format;
    }
    return names[*format] != NULL ||
           set_error(error, "there is no format \"%s\": choose screen, lines or github", name);
}

static GOptionEntry verbose_option(gboolean *is_verbose) {
    return (GOptionEntry){
        "verbose", 'v', 0, G_OPTION_ARG_NONE, is_verbose, "Show all findings, and raw reports",
        NULL};
}

int command_check(GStrv words) {
    g_auto(WorkRequest) request = {0};
    gboolean is_verbose = FALSE;
    g_autofree char *format = NULL;
    g_autofree char *junit = NULL;
    g_autofree char *code_quality = NULL;
    const GOptionEntry options[] = {
        exam_option(&request),
        question_option(&request),
        verbose_option(&is_verbose),
        text_option("format", 0, &format,
                    "Print findings as file:line: message (lines), or for GitHub Actions (github)",
                    "FORMAT"),
        text_option("junit", 0, &junit, "Also write JUnit XML", "FILE"),
        text_option("code-quality", 0, &code_quality, "Also write GitLab's report on code quality",
                    "FILE"),
        {0},
    };
    g_autoptr(GError) error = NULL;
    g_autoptr(Selection) selection =
        parse_request(words, "Marks your own work: student_template/, or a folder or an archive.",
                      options, &request, &error);
    Exports exports = {FORMAT_SCREEN, junit, code_quality};
    return selection != NULL && read_format(format, &exports.format, &error)
               ? check_works(selection, is_verbose, &exports)
               : report_error(error);
}

int command_watch(GStrv words) {
    g_auto(WorkRequest) request = {0};
    gboolean is_verbose = FALSE;
    const GOptionEntry options[] = {
        exam_option(&request), question_option(&request), verbose_option(&is_verbose), {0}};
    g_autoptr(GError) error = NULL;
    g_autoptr(Selection) selection =
        parse_request(words, "Marks your work each time you save it.", options, &request, &error);
    if (selection == NULL) {
        return report_error(error);
    }
    watch_works(selection, is_verbose);
    return 0;
}

int command_hint(GStrv words) {
    g_auto(WorkRequest) request = {0};
    const GOptionEntry options[] = {exam_option(&request), question_option(&request), {0}};
    g_autoptr(GError) error = NULL;
    g_autoptr(Selection) selection =
        parse_request(words, "Gives one more hint on a question: by default, the next to work on.",
                      options, &request, &error);
    const Work *work = selection != NULL ? single_work(selection, &error) : NULL;
    return work != NULL && give_hint(work, selection->questions, &error) ? 0 : report_error(error);
}

static int run_own_call(GStrv words, const char *summary, bool is_traced) {
    g_auto(WorkRequest) request = {0};
    g_autofree char *call = NULL;
    g_autofree char *input = NULL;
    g_autofree char *arguments = NULL;
    const GOptionEntry options[] = {
        exam_option(&request),
        question_option(&request),
        text_option("call", 0, &call, "A call to one of your functions, written in C", "CALL"),
        text_option("input", 'i', &input,
                    "What to type; for a window, a click's x and y on each line", "FILE"),
        text_option(is_traced ? NULL : "args", 0, &arguments,
                    "What to practise on, with --question", "WORDS"),
        {0},
    };
    g_autoptr(GError) error = NULL;
    g_autoptr(Selection) selection = parse_request(words, summary, options, &request, &error);
    const Work *work = selection != NULL ? work_of_call(selection, call, &error) : NULL;
    expand_tilde(&input);
    if (work != NULL && call != NULL) {
        return try_call(work, call, input, is_traced);
    }
    if (work != NULL && is_traced) {
        return trace_work(work, selection->questions, &error) ? 0 : report_error(error);
    }
    if (work != NULL && selection->questions != NULL) {
        return practise(work, selection->questions->pdata[0], arguments, input);
    }
    if (work != NULL) {
        set_error(&error,
                  "which call? Write it as in C, in single quotes: make try CALL='f(1, 2)'");
    }
    return report_error(error);
}

int command_trace(GStrv words) {
    return run_own_call(
        words, "Shows your variables turn by turn, in a call that fails or in your own.", true);
}

int command_try(GStrv words) {
    return run_own_call(words, "Calls one of your functions, or lets you practise a question.",
                        false);
}

int command_reset(GStrv words) {
    g_auto(WorkRequest) request = {0};
    const GOptionEntry options[] = {exam_option(&request), question_option(&request), {0}};
    g_autoptr(GError) error = NULL;
    g_autoptr(Selection) selection = parse_request(
        words, "Puts a question back as the template has it, and keeps a copy in " KEPT "/.",
        options, &request, &error);
    const Work *work = selection != NULL ? selection->works->pdata[0] : NULL;
    if (work != NULL && selection->questions == NULL) {
        set_error(&error, "which question? Name it, as in: make reset Q=%s",
                  ((const Question *)work->exam->questions->pdata[0])->id);
        return report_error(error);
    }
    return work != NULL && reset_questions(work, selection->questions, &error)
               ? 0
               : report_error(error);
}

int command_run(GStrv words) {
    g_auto(WorkRequest) request = {0};
    g_autofree char *arguments = NULL;
    const GOptionEntry options[] = {
        exam_option(&request),
        program_option(&request),
        {"args", 0, 0, G_OPTION_ARG_FILENAME, (void *)&arguments,
         "Its arguments, quoted as in a shell", "WORDS"},
        {0},
    };
    g_autoptr(GError) error = NULL;
    g_autoptr(Selection) selection =
        parse_request(words,
                      "Builds your own program in its folder's build/, and runs it with no "
                      "sandbox.",
                      options, &request, &error);
    return selection != NULL && require_program(selection, &error)
               ? run_program(selection, arguments)
               : report_error(error);
}

int command_debug(GStrv words) {
    g_auto(WorkRequest) request = {0};
    const GOptionEntry options[] = {exam_option(&request), program_option(&request), {0}};
    g_autoptr(GError) error = NULL;
    g_autoptr(Selection) selection =
        parse_request(words, "Builds your own program in its folder's build/, for the debugger.",
                      options, &request, &error);
    return selection != NULL && require_program(selection, &error) ? build_for_debugger(selection)
                                                                   : report_error(error);
}

int command_compare(GStrv words) {
    g_auto(WorkRequest) request = {0};
    g_autofree char *input = NULL;
    gboolean is_trusted = FALSE;
    const GOptionEntry options[] = {
        exam_option(&request),
        program_option(&request),
        {"input", 'i', 0, G_OPTION_ARG_FILENAME, (void *)&input,
         "What to type; for a window, a click's x and y on each line", "FILE"},
        {"no-sandbox", 0, 0, G_OPTION_ARG_NONE, &is_trusted,
         "Run DIR's code even if the sandbox cannot start", NULL},
        {0},
    };
    g_autoptr(GError) error = NULL;
    g_autoptr(Selection) selection =
        parse_request(words, "Shows where a program and the model solution differ. It never marks.",
                      options, &request, &error);
    if (selection == NULL || !require_program(selection, &error)) {
        return report_error(error);
    }
    expand_tilde(&input);
    const Match match = {selection->works->pdata[0], selection->program, input,
                         is_trusted || request.path == NULL,
                         terminal_width() > 0 ? terminal_width() : SCREEN_COLUMNS};
    g_autofree char *report = compare_programs(&match, &error);
    if (report == NULL) {
        return report_error(error);
    }
    say("%s", report);
    return 0;
}

int command_clean(GStrv words) {
    g_auto(WorkRequest) request = {0};
    const GOptionEntry options[] = {exam_option(&request), {0}};
    g_autoptr(GError) error = NULL;
    g_autoptr(Selection) selection =
        parse_request(words, "Removes what run and compare wrote, and none of your own files.",
                      options, &request, &error);
    if (selection == NULL) {
        return report_error(error);
    }
    clean_works(selection);
    return 0;
}

int command_submit(GStrv words) {
    g_auto(WorkRequest) request = {0};
    const GOptionEntry options[] = {exam_option(&request), {0}};
    g_autoptr(GError) error = NULL;
    g_autoptr(Selection) selection = parse_request(
        words, "Packs the files to hand in as handin-EXAM.tar.gz.", options, &request, &error);
    const Work *work = selection != NULL ? single_work(selection, &error) : NULL;
    return work != NULL && submit_work(work, &error) ? 0 : report_error(error);
}
