#include "author/verify/reach.h"

#include "base/list.h"
#include "base/text.h"
#include "compile/answer.h"
#include "compile/draft.h"
#include "csource/call_graph.h"

struct Reach {
    const Exam *exam;
    GPtrArray *copies;
    CallGraph *graph;
};

Reach *reach_new(const Submission *reference) {
    GPtrArray *copies = copies_of(reference);
    const Reach reach = {reference->exam, copies, graph_of_copies(copies, EDGES_MENTIONED)};
    return g_memdup2(&reach, sizeof reach);
}

void reach_free(Reach *reach) {
    call_graph_free(reach->graph);
    g_ptr_array_unref(reach->copies);
    g_free(reach);
}

static bool defines_any(const Item *item, char *const *names) {
    FOR_EACH (const Name, name, item->names) {
        if (name->is_defined && list_contains(names, name->text)) {
            return true;
        }
    }
    return false;
}

static bool is_built_with(const Question *question, const char *file) {
    return g_strcmp0(question->file, file) == 0 || g_str_has_suffix(file, ".h") ||
           (question->program != NULL && list_contains(question->program->sources, file));
}

bool is_answer_of(const Question *question, const char *file, const Item *item) {
    const bool is_whole_program = question->kind == KIND_PROGRAM && item->kind == ITEM_FUNCTION &&
                                  g_str_equal(item_name(item), "main");
    return is_built_with(question, file) &&
           (is_whole_program || defines_any(item, question->defines));
}

static bool stop_at_stand_ins(GraphWalk *walk, const char *file G_GNUC_UNUSED, const char *name) {
    return !list_contains(((const Question *)walk->data)->uses, name);
}

static bool leads_to(const Reach *reach, const Question *question, const Item *goal,
                     bool only_helpers) {
    g_auto(GraphWalk) walk = only_helpers ? walk_new(reach->graph, stop_at_answers, reach->exam)
                                          : walk_new(reach->graph, stop_at_stand_ins, question);
    FOR_EACH (const Copy, copy, reach->copies) {
        FOR_EACH (const Item, item, copy->source->items) {
            if (is_answer_of(question, copy->name, item)) {
                walk_enter(&walk, copy->name, item_name(item));
            }
        }
    }
    walk_finish(&walk);
    return walk_has_item(&walk, goal);
}

static const Item *item_at_offset(const Copy *copy, int offset) {
    for (guint i = 0; copy != NULL && i < copy->source->items->len; i++) {
        const Item *item = copy->source->items->pdata[i];
        if (offset < source_token(copy->source, item->last)->end) {
            return item;
        }
    }
    return NULL;
}

static GPtrArray *find_questions(const Reach *reach, const char *file, int offset,
                                 bool only_helpers) {
    const Item *item = item_at_offset(find_copy(reach->copies, file), offset);
    GPtrArray *questions = g_ptr_array_new();
    FOR_EACH (Question, question, reach->exam->questions) {
        if (question->kind == KIND_TEXT ? g_str_equal(question->file, file)
                                        : leads_to(reach, question, item, only_helpers)) {
            g_ptr_array_add(questions, question);
        }
    }
    return questions;
}

GPtrArray *find_owners(const Reach *reach, const char *file, int offset) {
    return find_questions(reach, file, offset, true);
}

GPtrArray *find_exposed(const Reach *reach, const char *file, int offset) {
    return find_questions(reach, file, offset, false);
}
