/* The commands for the author of an exam. */
#include "author/handout/handout.h"
#include "author/new/new_exam.h"
#include "author/reference.h"
#include "author/verify/verify.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "cli/command.h"
#include "exam/catalog.h"
#include "report/terminal.h"
#include "sandbox/pool.h"

#include <stdio.h>
#include <sys/stat.h>

/* ---- new ---- */

static void print_folders(const NewExam *exam) {
    const char *const contents[] = {"the statement, and the rubric exam.ini", "your solution",
                                    "what students start from",
                                    exam->exercise != NULL ? "your tests" : "the cases"};
    const char *root = g_str_equal(exam->root, ".") ? "" : exam->root;
    printf("Made the exam %s%s:\n", exam->name,
           exam->exercise != NULL ? "" : ", with a working example");
    for (size_t i = 0; i < G_N_ELEMENTS(contents); i++) {
        g_autofree char *path = join_path(root, EXAM_FOLDERS[i], exam->name, "/");
        printf("  %s: %s\n", path, contents[i]);
    }
    fflush(stdout);
}

static void print_next_steps(const NewExam *exam) {
    g_autofree char *manual = home_path("grader/docs/authors.md");
    g_autofree char *root = g_shell_quote(exam->root);
    const bool is_here = g_str_equal(exam->root, ".");
    printf("Edit them, then run: examiner verify --exam %s%s%s\nThe steps are in %s\n", exam->name,
           is_here ? "" : " --exams ", is_here ? "" : root, manual);
}

/* The exam stays even if its solution falls short, since that is where the teacher mends it. */
static int introduce(const NewExam *exam) {
    print_folders(exam);
    const int status = exam->exercise != NULL ? mark_imported(exam->root, exam->name) : 0;
    if (status != 0) {
        puts("\nYour solution must get full marks before anyone is marked against it.");
    }
    if (exam->exercise != NULL) {
        print_open_choices(exam->exercise);
    }
    print_next_steps(exam);
    return status;
}

int command_new(GStrv words) {
    g_autofree char *root = NULL;
    g_autofree char *from = NULL;
    gboolean is_program = FALSE;
    const GOptionEntry entries[] = {
        {"from", 0, 0, G_OPTION_ARG_FILENAME, &from,
         "Start from your own solution and Criterion tests", "DIR"},
        {"program", 0, 0, G_OPTION_ARG_NONE, &is_program,
         "One source file of any name, marked by .in and .out files", NULL},
        {"exams", 0, 0, G_OPTION_ARG_FILENAME, &root, "Where your own exams are (default: here)",
         "DIR"},
        {0},
    };
    const Syntax syntax = {"NAME",
                           "Makes the four folders of an exam, with a working example or from an "
                           "exercise of yours.",
                           entries, 1, 1};
    g_auto(GStrv) operands = NULL;
    g_autoptr(GError) error = NULL;
    if (!parse_command(words, syntax, &operands, &error) ||
        (from != NULL && is_program &&
         !set_error(&error, "choose --from or --program, not both"))) {
        return report_error(error);
    }
    g_autoptr(Exercise) exercise = from != NULL ? exercise_read(from, &error) : NULL;
    const NewExam exam = {operands[0], root != NULL ? root : ".",
                          is_program ? "program" : "functions", exercise};
    return error == NULL && make_exam(&exam, &error) ? introduce(&exam) : report_error(error);
}

/* ---- verify ---- */

static void print_failure(const char *text) {
    g_autofree char *safe = printable(text);
    show_progress(1, 1);
    fputs(safe, stdout);
    fflush(stdout);
}

static int count_tried(const int *counts) {
    int tried = 0;
    for (int ruling = 0; ruling < RULINGS; ruling++) {
        tried += counts[ruling];
    }
    return tried;
}

static void print_tally(const Tally *tally) {
    static const char *const claims[] = {"right answers that get everything",
                                         "templates that get nothing",
                                         "constant answers that get nothing"};
    for (int kind = 0; kind < SAMPLE_MUTANT; kind++) {
        printf("  %s: %d of %d\n", claims[kind], tally->counts[kind][RULING_AS_EXPECTED],
               count_tried(tally->counts[kind]));
    }
    const int *mutants = tally->counts[SAMPLE_MUTANT];
    printf("  mutants: %d that compile (%d marked whole), and %d dropped\n",
           count_tried(mutants) - mutants[RULING_DROPPED], tally->marked_whole,
           mutants[RULING_DROPPED]);
    printf("    %d cost their own question alone\n", mutants[RULING_AS_EXPECTED]);
    printf("    %d cost several of their own, as listed\n", mutants[RULING_COSTS_SEVERAL]);
    printf("    %d survive, as listed\n", mutants[RULING_SURVIVES]);
    printf("    %d do otherwise\n", mutants[RULING_WRONG]);
}

static int count_all(const Tally *tally) {
    int tried = 0;
    for (int kind = 0; kind < SAMPLE_KINDS; kind++) {
        tried += count_tried(tally->counts[kind]);
    }
    return tried;
}

/* Returns the number of failures, or -1. */
static int verify_exams(const GPtrArray *exams, Markers markers, const VerifyOptions *options,
                        GError **error) {
    const bool is_partial = options->sample > 0 || options->matches != NULL;
    int failures = 0;
    int tried = 0;
    FOR_EACH (const Exam, exam, exams) {
        Tally tally = {0};
        printf("Verifying %s...\n", exam->name);
        fflush(stdout);
        if (!verify_exam(exam, markers, options, &tally, error)) {
            return -1;
        }
        printf("%s %s\n", exam->name,
               tally.failures > 0 ? "FAILS"
               : is_partial       ? "holds, on the part that was tried"
                                  : "holds");
        print_tally(&tally);
        failures += tally.failures;
        tried += count_all(&tally);
    }
    if (tried == 0) {
        set_error(
            error,
            "no mutant or answer has that text in its name. Try a file's or a function's name.");
        return -1;
    }
    return failures;
}

/* In a folder of the teacher's own exams, the grader's are left out. */
static void keep_own_exams(GPtrArray *exams) {
    g_autofree char *home = home_path(".");
    g_autoptr(GPtrArray) shipped = g_ptr_array_new();
    FOR_EACH (Exam, exam, exams) {
        if (is_inside(exam->root, home) && is_inside(home, exam->root)) {
            g_ptr_array_add(shipped, exam);
        }
    }
    if (shipped->len < exams->len) {
        FOR_EACH (Exam, exam, shipped) {
            g_ptr_array_remove(exams, exam);
        }
    }
}

static int verify(const char *root, const char *name, const VerifyOptions *options,
                  GError **error) {
    if (options->workers < 1 || options->sample < 0) {
        set_error(error, "-j and --sample each take a number, 1 or more");
        return -1;
    }
    g_autoptr(GPtrArray) exams = load_exams(root, name, error);
    if (exams == NULL) {
        return -1;
    }
    keep_own_exams(exams);
    GraderOptions settings = {.sandbox = SANDBOX_IF_POSSIBLE, .reveal_answers = true};
    g_autoptr(Grader) usual = grader_new(exams, settings, error);
    settings.skip_slips = true;
    g_autoptr(Grader) unmending = usual != NULL ? grader_new(exams, settings, error) : NULL;
    settings.skip_memory = true;
    g_autoptr(Grader) native = unmending != NULL ? grader_new(exams, settings, error) : NULL;
    if (native == NULL) {
        return -1;
    }
    print_warnings(grader_warnings(usual));
    return verify_exams(exams, (Markers){usual, unmending, native}, options, error);
}

int command_verify(GStrv words) {
    g_autofree char *name = NULL;
    g_autofree char *root = NULL;
    VerifyOptions options = {count_cores(), 0, 1, NULL, show_progress, print_failure,
                             print_failure};
    const GOptionEntry entries[] = {
        {"exam", 0, 0, G_OPTION_ARG_FILENAME, &name, "Verify only this exam", "NAME"},
        {"exams", 0, 0, G_OPTION_ARG_FILENAME, &root, "Where your own exams are (default: here)",
         "DIR"},
        {"sample", 0, 0, G_OPTION_ARG_INT, &options.sample,
         "Try only this many mutants and constant answers", "N"},
        {"seed", 0, 0, G_OPTION_ARG_INT, &options.seed, "Draw another sample (default: 1)", "S"},
        {"match", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.matches,
         "Try only what has this text in its name; may be repeated", "TEXT"},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &options.workers,
         "How many to mark at once (default: all cores)", "N"},
        {0},
    };
    const Syntax syntax = {"", "Proves that an exam's tests mark fairly.", entries, 0, 0};
    g_auto(GStrv) operands = NULL;
    g_autoptr(GError) error = NULL;
    const int failures =
        parse_command(words, syntax, &operands, &error) ? verify(root, name, &options, &error) : -1;
    g_strfreev(options.matches);
    return failures < 0 ? report_error(error) : failures > 0 ? EXIT_SHORT : 0;
}

/* ---- handout and reference ---- */

int command_handout(GStrv words) {
    g_auto(WorkRequest) request = {0};
    gboolean with_programs = FALSE;
    const GOptionEntry options[] = {
        exam_option(&request),
        {"programs", 0, 0, G_OPTION_ARG_NONE, &with_programs,
         "Add the model solutions as stripped programs, for compare", NULL},
        {0},
    };
    const Syntax syntax = {"", "Writes build/handout-EXAM.tar.gz for students.", options, 0, 0};
    g_auto(GStrv) operands = NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(Selection) selection =
        parse_command(words, syntax, &operands, &error) ? select_work(&request, &error) : NULL;
    const Work *work = selection != NULL ? single_work(selection, &error) : NULL;
    g_autofree char *output =
        work != NULL ? g_strdup_printf("build/handout-%s.tar.gz", work->exam->name) : NULL;
    const HandoutOptions chosen = {output, .with_programs = with_programs};
    g_autofree char *summary = work != NULL ? write_handout(work->exam, chosen, &error) : NULL;
    if (summary == NULL) {
        return report_error(error);
    }
    say("Wrote %s.\n%s", output, summary);
    return 0;
}

int command_reference(GStrv words) {
    g_auto(WorkRequest) request = {0};
    const GOptionEntry options[] = {exam_option(&request), {0}};
    const Syntax syntax = {"", "Builds the model solutions in build/reference/.", options, 0, 0};
    g_auto(GStrv) operands = NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) exams = parse_command(words, syntax, &operands, &error)
                                     ? load_exams(NULL, request.exam, &error)
                                     : NULL;
    g_autofree char *built = exams != NULL ? build_references(exams, &error) : NULL;
    if (built == NULL) {
        return report_error(error);
    }
    say("%s\n", built);
    return 0;
}
