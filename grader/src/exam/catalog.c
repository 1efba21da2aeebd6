#include "exam/catalog.h"

#include "base/error.h"
#include "base/files.h"
#include "base/home.h"
#include "base/list.h"

/* Maps each exam's name to its root. The first root to bring a name keeps it. */
static void index_root(GTree *roots, const char *root) {
    g_autofree char *subjects = join_path(root, "subject");
    g_auto(GStrv) names = list_folder(subjects);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *rubric = join_path(subjects, name, "exam.ini");
        g_autofree char *template = join_path(root, "student_template", name);
        const bool is_exam = *name != '.' && (is_file(rubric) || is_folder(template));
        if (is_exam && g_tree_lookup(roots, name) == NULL) {
            g_tree_insert(roots, g_strdup(name), g_strdup(root));
        }
    }
}

GPtrArray *load_exams(const char *root, const char *name, GError **error) {
    g_autoptr(GTree) roots = tree_by_name(g_free);
    index_root(roots, root != NULL ? root : ".");
    if (root != NULL && g_tree_nnodes(roots) == 0) {
        set_error(error, "%s holds no exam: give the folder that has subject/NAME/exam.ini", root);
        return NULL;
    }
    g_autofree char *home = home_path(".");
    index_root(roots, home);

    g_autoptr(GPtrArray) exams = g_ptr_array_new_with_free_func((GDestroyNotify)exam_free);
    g_autoptr(GString) known = g_string_new(NULL);
    for (GTreeNode *node = g_tree_node_first(roots); node != NULL; node = g_tree_node_next(node)) {
        const char *found = g_tree_node_key(node);
        g_string_append_printf(known, " %s", found);
        if (name == NULL || g_str_equal(name, found)) {
            Exam *exam = exam_load(g_tree_node_value(node), found, error);
            if (exam == NULL) {
                g_prefix_error(error, "the exam %s needs fixing%s:\n", found,
                               name == NULL ? " (or name another with --exam)" : "");
                return NULL;
            }
            g_ptr_array_add(exams, exam);
        }
    }
    if (exams->len == 0) {
        set_error(error, "there is no exam \"%s\". The exams are:%s", name ? name : "", known->str);
        return NULL;
    }
    return g_steal_pointer(&exams);
}

const Question *find_question(const GPtrArray *exams, const char *id, const Exam **owner,
                              GError **error) {
    g_autoptr(GString) known = g_string_new(NULL);
    const Question *found = NULL;
    FOR_EACH (const Exam, exam, exams) {
        const Question *match = exam_question(exam, id);
        if (match != NULL && found != NULL) {
            set_error(error, "both %s and %s have a question %s: name the exam too", (*owner)->name,
                      exam->name, id);
            return NULL;
        }
        if (match != NULL) {
            found = match;
            *owner = exam;
        }
        g_string_append_printf(known, "\n  %s:", exam->name);
        FOR_EACH (const Question, question, exam->questions) {
            g_string_append_printf(known, " %s", question->id);
        }
    }
    if (found == NULL) {
        set_error(error, "there is no question \"%s\". Choose one of these:%s", id, known->str);
    }
    return found;
}
