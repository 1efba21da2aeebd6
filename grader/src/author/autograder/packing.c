/* Packs an autograder: for Gradescope an exam, its handout and the grader's sources; for VPL the
 * handout alone. */
#include "author/autograder/autograding.h"
#include "author/handout/handout.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/scratch.h"
#include "base/tarball.h"
#include "base/text.h"
#include "platforms/feedback_zip.h"

#include <stdio.h>
#include <unistd.h>

static bool copy_into(const char *from, const char *tree, const char *relative, GError **error) {
    g_autofree char *to = join_path(tree, relative);
    g_autofree char *parent = g_path_get_dirname(to);
    return make_folder(parent, error) && copy_tree(from, to, error);
}

/* The exam lies beside the grader there, as in a checkout. */
static bool pack_examiner(const Exam *exam, const char *folder, GError **error) {
    g_autofree char *tree = join_path(folder, "examiner");
    g_autofree char *tarball = join_path(folder, "examiner.tar.gz");
    bool is_copied = true;
    FOR_EACH_TEXT (part, TEXTS("Makefile", "grader/make", "grader/src", "grader/templates",
                               "grader/packages.txt", "grader/setup.sh")) {
        g_autofree char *from = home_path(part);
        is_copied = is_copied && copy_into(from, tree, part, error);
    }
    FOR_EACH_TEXT (part, TEXTS("subject", "reference", "student_template", "tests")) {
        g_autofree char *from = exam_path(exam, part, NULL);
        g_autofree char *relative = join_path(part, exam->name);
        is_copied = is_copied && copy_into(from, tree, relative, error);
    }
    g_autofree char *built = join_path(tree, "student_template", exam->name, "build");
    remove_tree(built);
    return is_copied && write_tarball(tree, tarball, error);
}

static bool pack_handout(const Exam *exam, const char *folder, bool without_grader,
                         GError **error) {
    g_autofree char *output = join_path(folder, "handout.tar.gz");
    g_autofree char *summary =
        write_handout(exam, (HandoutOptions){output, .without_grader = without_grader}, error);
    printf("%s", summary != NULL && !without_grader ? summary : "");
    return summary != NULL;
}

static bool pack_expectation(const Exam *exam, const char *folder, GError **error) {
    g_autofree char *reference = exam_path(exam, "reference", NULL);
    g_autofree char *path = join_path(folder, "expected.txt");
    g_autoptr(ExamResult) result = autograde_once(exam, reference, error);
    if (result == NULL) {
        return false;
    }
    g_autofree char *line = total_line(result);
    if (result->total < result->out_of) {
        printf("WARNING: the model solution does not earn full marks. %s", line);
    }
    return write_file(path, line, -1, error);
}

static bool add_to_zip(FeedbackZip *zip, const char *folder, const char *name, int mode,
                       GError **error) {
    g_autofree char *path = join_path(folder, name);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    return g_file_get_contents(path, &bytes, &size, error) &&
           feedback_zip_add_file(zip, name, mode, &(GString){.str = bytes, .len = size}, error);
}

/* `scripts` are in one of the folders of templates/, and `files` in `folder`. */
typedef struct {
    const char *templates;
    const char *const *scripts;
    const char *const *files;
} ZipContents;

static bool write_zip(ZipContents contents, const char *folder, const char *output,
                      GError **error) {
    g_autofree char *templates = home_path(contents.templates);
    FeedbackZip *zip = feedback_zip_new();
    bool is_added = true;
    FOR_EACH_TEXT (name, contents.scripts) {
        is_added = is_added && add_to_zip(zip, templates, name, 0755, error);
    }
    FOR_EACH_TEXT (name, contents.files) {
        is_added = is_added && add_to_zip(zip, folder, name, 0600, error);
    }
    const GString *bytes = is_added ? feedback_zip_finish(zip, error) : NULL;
    const bool is_written =
        bytes != NULL && write_file(output, bytes->str, (gssize)bytes->len, error);
    feedback_zip_free(zip);
    return is_written;
}

bool pack_autograder(const Exam *exam, const char *chosen, GError **error) {
    if (!exam->has_reference) {
        return set_error(error,
                         "an autograder is made from the teacher's copy, which has reference/%s",
                         exam->name);
    }
    g_autofree char *usual = g_strdup_printf("build/autograder-%s.zip", exam->name);
    const char *output = chosen != NULL ? chosen : usual;
    const ZipContents contents = {"grader/templates/gradescope",
                                  TEXTS("setup.sh", "run_autograder"),
                                  TEXTS("examiner.tar.gz", "handout.tar.gz", "expected.txt")};
    g_autoptr(Scratch) scratch = scratch_new(error);
    if (scratch == NULL || !pack_expectation(exam, scratch->path, error) ||
        !pack_handout(exam, scratch->path, true, error) ||
        !pack_examiner(exam, scratch->path, error) ||
        !write_zip(contents, scratch->path, output, error)) {
        return false;
    }
    printf("Wrote %s. It holds the model solution: keep it from students.\n"
           "Upload it under Configure Autograder, in a programming assignment of %s points.\n",
           output, format_points(exam->out_of).text);
    return true;
}

bool pack_for_vpl(const Exam *exam, const char *chosen, GError **error) {
    g_autofree char *usual = g_strdup_printf("build/vpl-%s.zip", exam->name);
    const char *output = chosen != NULL ? chosen : usual;
    const ZipContents contents = {"grader/templates/vpl", TEXTS("vpl_evaluate.sh"),
                                  TEXTS("handout.tar.gz")};
    g_autoptr(Scratch) scratch = scratch_new(error);
    if (scratch == NULL || !pack_handout(exam, scratch->path, false, error) ||
        !write_zip(contents, scratch->path, output, error)) {
        return false;
    }
    printf("Wrote %s. It holds no secret, so its marks are provisional.\n"
           "Import it under Execution files, and allow 1 GB of memory and files of 64 MB.\n",
           output);
    return true;
}
