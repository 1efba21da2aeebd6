/* examiner new: the four folders of an exam, from an example in grader/templates/new-exam/ or from
 * an exercise that the teacher already has. */
#include "base/error.h"
#include "base/files.h"
#include "base/home.h"
#include "base/list.h"
#include "commands/command.h"
#include "commands/new/adoption.h"
#include "commands/new/exercise.h"

#include <stdio.h>
#include <sys/stat.h>

#define FOLDERS TEXTS("subject", "reference", "student_template", "tests")

typedef struct {
    const char *name;
    const char *root;
    const char *example;
    const Exercise *exercise; /* If it is not NULL, it takes the place of the example. */
} NewExam;

static bool check_name(const NewExam *exam, GError **error) {
    if (!g_regex_match_simple("^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}\\z", exam->name, G_REGEX_RAW, 0)) {
        return set_error(error,
                         "an exam's name is up to 64 letters, digits, dots, dashes or "
                         "underscores, like lab-1, not \"%s\". Choose its folder with --exams.",
                         exam->name);
    }
    FOR_EACH_TEXT (folder, FOLDERS) {
        g_autofree char *path = join_path(exam->root, folder, exam->name);
        if (lstat(path, &(struct stat){0}) == 0) {
            return set_error(error, "%s already exists, so nothing was made: choose another name",
                             path);
        }
    }
    return true;
}

/* The path of this program, as a Makefile hands it to the shell. */
static char *program_for_make(void) {
    g_autofree char *path = home_path("build/examiner");
    g_autofree char *quoted = g_shell_quote(path);
    GString *word = g_string_new(quoted);
    g_string_replace(word, "$", "$$", 0);
    g_string_replace(word, "#", "\\#", 0);
    return g_string_free(word, FALSE);
}

/* Copies a file or folder, filling in the exam's name and the grader's place. */
static bool fill_in(const NewExam *exam, const char *from, const char *to, GError **error) {
    if (is_file(from)) {
        g_autofree char *program = program_for_make();
        g_autofree char *blank = read_text(from, error);
        g_autoptr(GString) text = g_string_new(blank);
        g_string_replace(text, "@NAME@", exam->name, 0);
        g_string_replace(text, "@EXAMINER@", program, 0);
        return blank != NULL && write_file(to, text->str, text->len, error);
    }
    g_auto(GStrv) names = list_folder(from);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *source = join_path(from, name);
        g_autofree char *target = join_path(to, name);
        if (!fill_in(exam, source, target, error)) {
            return false;
        }
    }
    return true;
}

/* `source` is a path in the templates, and `folder` and `below` say where it goes. */
static bool add(const NewExam *exam, const char *source, const char *folder, const char *below,
                GError **error) {
    g_autofree char *templates = home_path("grader/templates/new-exam");
    g_autofree char *from = join_path(templates, exam->example, source);
    g_autofree char *to = join_path(exam->root, folder, exam->name, below);
    if (!g_file_test(from, G_FILE_TEST_EXISTS)) {
        return set_error(error, "%s is missing: install the grader again", from);
    }
    return fill_in(exam, from, to, error);
}

static bool add_example(const NewExam *exam, GError **error) {
    FOR_EACH_TEXT (folder, FOLDERS) {
        if (!add(exam, folder, folder, NULL, error)) {
            return false;
        }
    }
    return add(exam, "student_template", "tests", "blank", error);
}

static bool add_folders(const NewExam *exam, GError **error) {
    return (exam->exercise != NULL ? write_adopted(exam->exercise, exam->root, exam->name, error)
                                   : add_example(exam, error)) &&
           add(exam, "../Makefile", "student_template", "Makefile", error) &&
           add(exam, "../../student/compile_flags.txt", "student_template", "compile_flags.txt",
               error);
}

/* Makes all of it or none. */
static bool make_exam(const NewExam *exam, GError **error) {
    if (!check_name(exam, error)) {
        return false;
    }
    if (add_folders(exam, error)) {
        return true;
    }
    FOR_EACH_TEXT (folder, FOLDERS) {
        g_autofree char *path = join_path(exam->root, folder, exam->name);
        remove_tree(path);
    }
    return false;
}

static void print_folders(const NewExam *exam) {
    const char *const contents[] = {
        "the statement, and the rubric exam.ini", "your solution", "what students start from",
        exam->exercise != NULL ? "your tests" : "the cases, and two more right solutions"};
    const char *root = g_str_equal(exam->root, ".") ? "" : exam->root;
    printf("Made the exam %s%s:\n", exam->name,
           exam->exercise != NULL ? "" : ", with a working example");
    for (size_t i = 0; i < G_N_ELEMENTS(contents); i++) {
        g_autofree char *path = join_path(root, FOLDERS[i], exam->name, "/");
        printf("  %s: %s\n", path, contents[i]);
    }
    fflush(stdout);
}

static void print_next_steps(const NewExam *exam) {
    g_autofree char *manual = home_path(exam->exercise != NULL ? "grader/docs/from-criterion.md"
                                                               : "grader/docs/new-exam.md");
    g_autofree char *root = g_shell_quote(exam->root);
    const bool is_here = g_str_equal(exam->root, ".");
    printf("Edit them, then run: examiner verify --exam %s%s%s\nThe steps are in %s\n", exam->name,
           is_here ? "" : " --exams ", is_here ? "" : root, manual);
}

/* The exam stays even if its solution falls short, since that is where the teacher mends it. */
static int introduce(const NewExam *exam) {
    print_folders(exam);
    const int status = exam->exercise != NULL ? mark_adopted(exam->root, exam->name) : 0;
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
