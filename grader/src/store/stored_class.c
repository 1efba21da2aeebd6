#include "store/stored_class.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "exam/catalog.h"
#include "score/decided.h"
#include "store/given.h"
#include "store/student_files.h"

static void keep_outline(ExamResult *result, void *outlines) {
    FOR_EACH (Mark, mark, result->marks) {
        g_ptr_array_set_size(mark->outcomes, 0);
        g_ptr_array_set_size(mark->findings, 0);
    }
    g_ptr_array_set_size(result->findings, 0);
    FOR_EACH (SourceFile, file, result->sources) {
        g_free(file->text);
        file->text = g_strdup("");
    }
    g_ptr_array_add(outlines, result);
}

static void add_question(Exam *exam, const Mark *mark, const Exam *original) {
    const Question *known = original != NULL ? exam_question(original, mark->id) : NULL;
    Question *question = exam_add_question(exam, mark->id);
    question->title = g_strdup(mark->title);
    question->file = g_strdup(mark->file);
    question->points = mark->out_of;
    question->bonus = mark->bonus;
    question->kind = known != NULL ? known->kind : mark->is_quality ? KIND_QUALITY : KIND_CODE;
    g_strfreev(question->defines);
    question->defines = known != NULL ? g_strdupv(known->defines) : split_list(NULL);
    g_strfreev(question->hidden);
    question->hidden = known != NULL ? g_strdupv(known->hidden) : split_list(NULL);
}

/* Where the class was marked from, else the working folder, else beside the results. */
static Exam *find_original(const StoredClass *class, const char *name) {
    g_autoptr(Given) given = given_read(class->folder);
    const bool is_known = given->exams_root != NULL && is_folder(given->exams_root);
    g_autofree char *beside = join_path(class->results_folder, "..");
    g_autoptr(GPtrArray) found = load_exams(is_known ? given->exams_root : NULL, name, NULL);
    found = found != NULL ? found : load_exams(beside, name, NULL);
    return found != NULL ? g_ptr_array_steal_index(found, 0) : NULL;
}

/* The rubric is the one that gave the marks, even if exam.ini has changed since. Where nobody has a
 * mark, exam.ini is all there is. */
static Exam *exam_of_class(StoredClass *class, const char *name) {
    g_autoptr(Exam) original = find_original(class, name);
    class->knows_hidden = original != NULL;
    const ExamResult *marked = class->outlines->pdata[0];
    FOR_EACH (const ExamResult, result, class->outlines) {
        marked = marked->marks->len > 0 ? marked : result;
    }
    if (marked->marks->len == 0 && original != NULL) {
        return g_steal_pointer(&original);
    }
    Exam *exam = exam_new(original != NULL ? original->root : class->folder, name);
    exam->title = g_strdup(marked->exam_title);
    exam->out_of = marked->out_of;
    exam->reveals_hidden = original != NULL && original->reveals_hidden;
    FOR_EACH (const Mark, mark, marked->marks) {
        class->knows_hidden = class->knows_hidden && exam_question(original, mark->id) != NULL;
        add_question(exam, mark, original);
    }
    return exam;
}

static bool is_whole(const StoredClass *class, GError **error) {
    g_autofree char *grades = join_path(class->folder, "grades.csv");
    g_autofree char *list = join_path(class->folder, WRITTEN_LIST);
    if (class->outlines->len == 0 || (!is_file(grades) && !is_file(list))) {
        return set_error(error, "%s holds no finished results: run `examiner grade` first",
                         class->folder);
    }
    g_autoptr(GPtrArray) students = g_ptr_array_new();
    FOR_EACH (const ExamResult, result, class->outlines) {
        g_ptr_array_add(students, result->student);
    }
    g_autoptr(OutputDir) output = open_class_dir(class->folder);
    g_autoptr(GPtrArray) lacking = results_lacking(output, students);
    return lacking->len == 0 ||
           set_error(error, "%s/%s has gone or is damaged: run `examiner grade` again",
                     class->folder, (const char *)lacking->pdata[0]);
}

StoredClass *stored_class_read(const char *results_folder, const char *exam, GError **error) {
    g_autoptr(StoredClass) class = g_new(StoredClass, 1);
    *class = (StoredClass){g_strdup(results_folder), join_path(results_folder, exam),
                           .works = tree_by_name(g_free), .outlines = LIST_OF(result_free)};
    class->stamp = run_stamp(class->folder);
    visit_stored_results(class->folder, keep_outline, class->outlines);
    g_ptr_array_sort(class->outlines, compare_results);
    if (!is_whole(class, error)) {
        return NULL;
    }
    FOR_EACH (const ExamResult, result, class->outlines) {
        g_tree_insert(class->works, g_strdup(result->student), g_strdup(result->work));
    }
    class->is_current = g_new0(bool, class->outlines->len);
    class->exam = exam_of_class(class, exam);
    return g_steal_pointer(&class);
}

void stored_class_free(StoredClass *class) {
    g_free(class->results_folder);
    g_free(class->folder);
    g_free(class->stamp);
    g_clear_pointer(&class->exam, exam_free);
    g_tree_unref(class->works);
    g_ptr_array_unref(class->outlines);
    g_free(class->is_current);
    g_free(class);
}

int stored_class_find(const StoredClass *class, const char *student) {
    const GPtrArray *outlines = class->outlines;
    const ExamResult *wanted = &(ExamResult){.student = (char *)student};
    void **found = (void **)bsearch((const void *)&wanted, (const void *)outlines->pdata,
                                    outlines->len, sizeof(void *), compare_results);
    return found != NULL ? (int)(found - outlines->pdata) : -1;
}

const ExamResult *stored_class_outline(const StoredClass *class, guint student,
                                       const Ledger *ledger) {
    ExamResult *outline = class->outlines->pdata[student];
    if (!class->is_current[student]) {
        apply_decisions(outline, class->exam, ledger);
        class->is_current[student] = true;
    }
    return outline;
}

ExamResult *stored_class_result(const StoredClass *class, const char *student, const Ledger *ledger,
                                GError **error) {
    ExamResult *result = stored_result(class->folder, student, error);
    if (result == NULL) {
        return NULL;
    }
    apply_decisions(result, class->exam, ledger);
    FOR_EACH (Mark, mark, result->marks) {
        mark->may_hide_more &= !class->knows_hidden;
    }
    return result;
}

bool stored_class_hides_all(const StoredClass *class) {
    FOR_EACH (const ExamResult, result, class->outlines) {
        FOR_EACH (const Mark, mark, result->marks) {
            if (mark->may_hide_more && !class->knows_hidden) {
                return true;
            }
        }
    }
    return false;
}
