#include "store/importer.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "exam/catalog.h"
#include "store/class_report.h"
#include "store/journal.h"
#include "store/student_files.h"

#include <stdio.h>

#define OLD_FOLDER ".given"

typedef struct {
    StoredClass *class;
    OutputDir *output;
    ExamResult *model; /* The first that has marks, or else any. */
    bool is_whole;
} Import;

static void import_clear(Import *import) {
    output_dir_free(import->output);
    g_clear_pointer(&import->model, result_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Import, import_clear)

static bool has_file(const StoredClass *class, const char *name) {
    g_autofree char *path = join_path(class->folder, name);
    return is_file(path);
}

/* ---- The students ---- */

/* Those that are there, and those that were written. */
static GTree *stems_of_results(const Import *import) {
    GTree *stems = tree_by_name(NULL);
    g_autofree char *folder = join_path(import->class->folder, "students");
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        if (g_str_has_suffix(name, ".json")) {
            g_tree_insert(stems, g_strndup(name, strlen(name) - strlen(".json")), NULL);
        }
    }
    FOR_EACH_FILE (node, import->output->earlier) {
        const char *name = strchrnul(g_tree_node_key(node), '/');
        if (g_str_has_suffix(name, ".json")) {
            g_tree_insert(stems, g_strndup(name + 1, strlen(name) - strlen("/.json")), NULL);
        }
    }
    return stems;
}

/* A teacher's own copy of a result lies under another name than the one it was given. */
static bool import_student(Import *import, const char *stem, GError **error) {
    g_autofree char *name = student_file(stem, ".json");
    g_autofree char *feedback = student_file(stem, ".txt");
    g_autofree char *path = join_path(import->class->folder, name);
    g_autofree char *json = NULL;
    g_autoptr(ExamResult) result = is_file(path) && g_file_get_contents(path, &json, NULL, NULL)
                                       ? result_from_json(json)
                                       : NULL;
    const bool is_listed = g_tree_lookup(import->output->earlier, name) != NULL;
    if (result != NULL ? !is_listed && !is_stem_of(stem, result->student)
                       : !is_listed && !has_file(import->class, feedback)) {
        return true;
    }
    if (result == NULL || !is_stem_of(stem, result->student)) {
        g_autoptr(HandIn) unknown = hand_in_new();
        stored_class_enter(import->class, &(StoredStudent){(char *)stem, (char *)stem,
                                                           .hand_in = unknown, .work = (char *)""});
        import->is_whole = false;
        return true;
    }
    StoredStudent *student = stored_class_enter(
        import->class,
        &(StoredStudent){result->student, result->student, result->participant,
                         result->platform_prefix, result->hand_in, .work = result->work});
    if (output_dir_was_edited(import->output, name)) {
        import->is_whole = false;
        return true;
    }
    const bool is_put = stored_class_put(import->class, student, result, error);
    if (import->model == NULL || import->model->marks->len == 0) {
        g_clear_pointer(&import->model, result_free);
        import->model = g_steal_pointer(&result);
    }
    return is_put;
}

/* The first release kept no list of what it wrote, so each of its files may have been edited. */
static bool list_outputs(const Import *import, GError **error) {
    g_autoptr(GPtrArray) names = LIST_OF(g_free);
    FOR_EACH_TEXT (name, TEXTS("grades.csv", "grades-fr.csv", "index.html", "similar.html",
                               "feedback.zip", FILLED_WORKSHEET)) {
        names_add(names, name);
    }
    FOR_EACH (const StoredStudent, student, import->class->students) {
        g_ptr_array_extend_and_steal(names, files_of_student(import->class->folder, student->name));
    }
    FOR_EACH (const char, name, names) {
        output_dir_adopt(import->output, name);
    }
    g_autoptr(GString) unheard = g_string_new(NULL);
    return output_dir_close(import->output, unheard, error);
}

/* ---- The rubric ---- */

/* Where the class was marked from, else the working folder, else beside the results. */
static Exam *find_original(const StoredClass *class, const char *name) {
    g_autofree char *path = join_path(class->folder, STORE_FOLDER, GIVEN_STATE);
    g_autoptr(GKeyFile) state = g_key_file_new();
    g_key_file_load_from_file(state, path, G_KEY_FILE_NONE, NULL);
    g_autofree char *root = g_key_file_get_string(state, "run", "exams_root", NULL);
    g_autofree char *beside = join_path(class->results_folder, "..");
    g_autoptr(GPtrArray) found =
        load_exams(root != NULL && is_folder(root) ? root : NULL, name, NULL);
    found = found != NULL ? found : load_exams(beside, name, NULL);
    return found != NULL ? g_ptr_array_steal_index(found, 0) : NULL;
}

/* exam.ini may have given it another id or another title since. */
static const Question *find_question(const Exam *original, const Mark *mark) {
    const Question *found = exam_question(original, mark->id);
    FOR_EACH (const Question, question, original->questions) {
        if (g_str_equal(question->title, mark->title) &&
            (found == NULL || !g_str_equal(found->title, mark->title))) {
            found = question;
        }
    }
    return found;
}

/* Returns whether the original tells the rest of it. */
static bool add_question(Exam *exam, const Mark *mark, const Exam *original) {
    const Question *known = original != NULL ? find_question(original, mark) : NULL;
    Question *question = exam_add_question(exam, mark->id);
    question->title = g_strdup(mark->title);
    question->file = g_strdup(mark->file);
    question->points = mark->out_of;
    question->bonus = mark->bonus;
    question->kind = known != NULL ? known->kind : mark->is_quality ? KIND_QUALITY : KIND_CODE;
    if (known != NULL) {
        question->defines = g_strdupv(known->defines);
        question->hidden = g_strdupv(known->hidden);
        question->identity = g_strdup(known->identity);
    }
    return known != NULL;
}

/* It is the one that gave the marks, even if exam.ini has changed since. Where nobody has a mark,
 * exam.ini is all there is. */
static void import_rubric(const Import *import, const char *name) {
    StoredClass *class = import->class;
    const ExamResult *model = import->model;
    g_autoptr(Exam) original = find_original(class, name);
    if (original != NULL && (model == NULL || model->marks->len == 0)) {
        stored_class_copy_rubric(class, original);
        return;
    }
    g_autoptr(Exam) exam = exam_new(original != NULL ? original->root : class->folder, name);
    exam->title = g_strdup(model != NULL ? model->exam_title : name);
    exam->reveals_hidden = original != NULL && original->reveals_hidden;
    for (guint i = 0; model != NULL && i < model->marks->len; i++) {
        class->knows_hidden &= add_question(exam, model->marks->pdata[i], original);
    }
    if (model != NULL) {
        exam->out_of = model->out_of;
        exam->deadline = g_strdup(model->deadline);
        exam->late_per_day = model->late_per_day;
        exam->grace_minutes = model->grace_minutes;
    }
    stored_class_copy_rubric(class, exam);
}

/* ---- What was given, and decided ---- */

/* An earlier release may also have marked a class again that had a store. */
static bool move_given(const StoredClass *class, GError **error) {
    g_autofree char *old = join_path(class->folder, OLD_FOLDER);
    g_autofree char *store = join_path(class->folder, STORE_FOLDER);
    if (!is_folder(old)) {
        return true;
    }
    remove_tree(store);
    return rename(old, store) == 0 || set_system_error(error, "cannot move %s", old);
}

/* The first release kept only the filled worksheet, which serves as well. */
static bool adopt_worksheet(const StoredClass *class, Given *given, GError **error) {
    g_autofree char *own = join_path(class->folder, FILLED_WORKSHEET);
    g_autofree char *shared = join_path(class->results_folder, FILLED_WORKSHEET);
    const char *path = is_file(own) ? own : shared;
    g_autoptr(Worksheet) sheet = given->exams[0] == NULL ? open_worksheet(path, NULL, NULL) : NULL;
    if (sheet == NULL) {
        return true;
    }
    g_strfreev(given->exams);
    given->exams = is_file(own) ? g_strdupv((GStrv)TEXTS(class->exam->name))
                                : marked_exams(class->results_folder);
    return given_keep(given, GIVEN_WORKSHEET, path, error);
}

/* Its decisions are tied to this work and this rubric. What is wrong with them is told later. */
static bool import_given(const StoredClass *class, GError **error) {
    g_autoptr(Given) given = given_read(class->folder);
    g_autoptr(GPtrArray) unheard = messages_new();
    GTree *counts = g_tree_ref(given->counts);
    Ledger *ledger = read_decisions(class, class, given, unheard, NULL);
    g_clear_pointer(&ledger, ledger_free);
    g_tree_unref(given->counts);
    given->counts = counts;
    return adopt_worksheet(class, given, error) && given_write(given, error);
}

/* ---- The whole ---- */

static bool import_class(StoredClass *class, const char *exam, GPtrArray *notices, GError **error) {
    g_auto(Import) import = {class, output_dir_open(class->folder), .is_whole = true};
    g_autoptr(GTree) stems = stems_of_results(&import);
    bool is_done = move_given(class, error);
    FOR_EACH_FILE (node, stems) {
        is_done = is_done && import_student(&import, g_tree_node_key(node), error);
    }
    if (!is_done || class->students->len == 0) {
        return is_done;
    }
    import_rubric(&import, exam);
    stored_class_close_list(class, NULL);
    if (!import.output->is_listed && !has_file(class, "grades.csv")) {
        if (notices != NULL) {
            add_message(notices, MSG_CLASS_UNFINISHED, class->folder);
        }
        return true;
    }
    return (import.output->is_listed || list_outputs(&import, error)) &&
           import_given(class, error) && (!import.is_whole || stored_class_save(class, error));
}

bool needs_import(const char *results_folder, const char *exam) {
    g_autofree char *folder = join_path(results_folder, exam);
    g_autofree char *path = stored_class_path(folder);
    g_autofree char *old = join_path(folder, OLD_FOLDER);
    return !is_file(path) || is_folder(old);
}

StoredClass *open_stored_class(const char *results_folder, const char *exam, GPtrArray *notices,
                               GError **error) {
    if (!needs_import(results_folder, exam)) {
        return stored_class_read(results_folder, exam, error);
    }
    g_autoptr(StoredClass) class = stored_class_new(results_folder, exam);
    return import_class(class, exam, notices, error) ? g_steal_pointer(&class) : NULL;
}
