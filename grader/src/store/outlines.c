#include "store/outlines.h"

#include "base/list.h"
#include "score/decided.h"

static void cut_to_outline(const ExamResult *result) {
    FOR_EACH (Mark, mark, result->marks) {
        g_ptr_array_set_size(mark->outcomes, 0);
        g_ptr_array_set_size(mark->findings, 0);
    }
    g_ptr_array_set_size(result->findings, 0);
    FOR_EACH (SourceFile, file, result->sources) {
        g_free(file->text);
        file->text = g_strdup("");
    }
}

Outlines *outlines_new(const StoredClass *class, const Ledger *ledger, GError **error) {
    g_autoptr(GPtrArray) results = LIST_OF(result_free);
    FOR_EACH (const StoredStudent, student, class->students) {
        ExamResult *result = stored_class_result(class, student, NULL, error);
        if (result == NULL) {
            return NULL;
        }
        cut_to_outline(list_add(results, result));
    }
    const Outlines outlines = {class, ledger, g_steal_pointer(&results),
                               g_new0(bool, class->students->len)};
    return g_memdup2(&outlines, sizeof outlines);
}

void outlines_free(Outlines *outlines) {
    g_ptr_array_unref(outlines->results);
    g_free(outlines->is_current);
    g_free(outlines);
}

const ExamResult *outline_at(const Outlines *outlines, guint place) {
    ExamResult *outline = outlines->results->pdata[place];
    if (!outlines->is_current[place]) {
        apply_decisions(outline, outlines->class->exam, outlines->ledger);
        outlines->is_current[place] = true;
    }
    return outline;
}

void outlines_follow(const Outlines *outlines, const Change *change) {
    FOR_EACH (const Decision, decision, change->decisions) {
        const StoredStudent *student = decision->student != NULL
                                           ? stored_class_find(outlines->class, decision->student)
                                           : NULL;
        if (student == NULL) {
            memset(outlines->is_current, false, outlines->results->len);
            return;
        }
        outlines->is_current[student->place] = false;
    }
}

bool outlines_hide_all(const Outlines *outlines) {
    FOR_EACH (const ExamResult, result, outlines->results) {
        FOR_EACH (const Mark, mark, result->marks) {
            if (mark->may_hide_more) {
                return true;
            }
        }
    }
    return false;
}
