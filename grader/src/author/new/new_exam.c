#include "author/new/new_exam.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"

#include <stdio.h>
#include <sys/stat.h>

static bool check_name(const NewExam *exam, GError **error) {
    if (!g_regex_match_simple("^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}\\z", exam->name, G_REGEX_RAW, 0)) {
        return set_error(error,
                         "an exam's name is up to 64 letters, digits, dots, dashes or "
                         "underscores, like lab-1, not \"%s\". Choose its folder with --exams.",
                         exam->name);
    }
    FOR_EACH_TEXT (folder, EXAM_FOLDERS) {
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
    FOR_EACH_TEXT (folder, EXAM_FOLDERS) {
        if (!add(exam, folder, folder, NULL, error)) {
            return false;
        }
    }
    return add(exam, "student_template", "tests", "blank", error);
}

static bool add_folders(const NewExam *exam, GError **error) {
    return (exam->exercise != NULL ? write_imported(exam->exercise, exam->root, exam->name, error)
                                   : add_example(exam, error)) &&
           add(exam, "../Makefile", "student_template", "Makefile", error) &&
           add(exam, "../../handout/compile_flags.txt", "student_template", "compile_flags.txt",
               error);
}

bool make_exam(const NewExam *exam, GError **error) {
    if (!check_name(exam, error)) {
        return false;
    }
    if (add_folders(exam, error)) {
        return true;
    }
    FOR_EACH_TEXT (folder, EXAM_FOLDERS) {
        g_autofree char *path = join_path(exam->root, folder, exam->name);
        remove_tree(path);
    }
    return false;
}
