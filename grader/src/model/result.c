#include "model/result.h"

#include "base/list.h"

static void group_share_free(GroupShare *group) {
    g_free(group->name);
    g_free(group);
}

static void mend_free(Mend *mend) {
    g_free(mend->file);
    g_free(mend->before);
    g_free(mend->after);
    g_free(mend->paid_under);
    g_free(mend);
}

Mark *mark_new(void) {
    Mark *mark = g_new(Mark, 1);
    *mark = (Mark){.mends = LIST_OF(mend_free),
                   .stand_ins = LIST_OF(g_free),
                   .prerequisites = LIST_OF(g_free),
                   .notes = remarks_new(),
                   .findings = findings_new(),
                   .groups = LIST_OF(group_share_free),
                   .outcomes = LIST_OF(outcome_free)};
    return mark;
}

void mark_free(Mark *mark) {
    g_free(mark->id);
    g_free(mark->title);
    g_free(mark->file);
    g_ptr_array_unref(mark->mends);
    g_ptr_array_unref(mark->stand_ins);
    g_ptr_array_unref(mark->prerequisites);
    g_ptr_array_unref(mark->notes);
    g_ptr_array_unref(mark->findings);
    g_ptr_array_unref(mark->groups);
    g_ptr_array_unref(mark->outcomes);
    g_free(mark->override_comment);
    g_free(mark);
}

Result *result_new(void) {
    Result *result = g_new(Result, 1);
    *result = (Result){.reasons = remarks_new(),
                       .marks = LIST_OF(mark_free),
                       .findings = findings_new(),
                       .sources = LIST_OF(source_file_free)};
    return result;
}

void result_free(Result *result) {
    g_free(result->exam);
    g_free(result->exam_title);
    g_free(result->student);
    g_free(result->participant);
    g_free(result->platform_prefix);
    g_ptr_array_unref(result->reasons);
    g_ptr_array_unref(result->marks);
    g_ptr_array_unref(result->findings);
    g_ptr_array_unref(result->sources);
    g_free(result);
}

Mark *result_mark(const Result *result, const char *id) {
    FOR_EACH (Mark, mark, result->marks) {
        if (g_strcmp0(mark->id, id) == 0) {
            return mark;
        }
    }
    return NULL;
}
