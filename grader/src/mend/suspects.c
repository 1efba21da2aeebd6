/* Chooses the code in which a question's slips are looked for. */
#include "mend/slips.h"

#include "base/list.h"
#include "compile/answer.h"
#include "compile/draft.h"

static bool is_templates(const Draft *draft, const Copy *copy, const Item *item) {
    const Copy *template = find_copy(draft->templates, copy->name);
    const Item *blank = template ? source_definition(template->source, item_name(item)) : NULL;
    return blank != NULL && items_equal(copy->source, item, template->source, blank);
}

/* The Sources whose names a copy can use. */
static GPtrArray *sources_seen_by(const Draft *draft, const Copy *copy) {
    GPtrArray *sources = g_ptr_array_new();
    g_ptr_array_add(sources, copy->source);
    FOR_EACH (const Source, source, sources) {
        FOR_EACH (const Token, token, source->tokens) {
            g_autofree char *name = included_name(token);
            const Copy *own = name != NULL ? find_copy(draft->copies, name) : NULL;
            const Copy *header = own != NULL || name == NULL ? own : find_copy(draft->given, name);
            if (header != NULL && !g_ptr_array_find(sources, header->source, NULL)) {
                g_ptr_array_add(sources, header->source);
            }
        }
    }
    return sources;
}

/* Returns NULL if the item cannot be searched. */
static Suspect *add_suspect(GPtrArray *suspects, const Draft *draft, const Copy *copy,
                            const Item *item) {
    if (item->kind != ITEM_FUNCTION || is_set_aside(item) || is_templates(draft, copy, item) ||
        find_unit(draft, copy) == NULL) {
        return NULL;
    }
    g_autoptr(GPtrArray) visible = sources_seen_by(draft, copy);
    Suspect *suspect = suspect_new(copy->name, copy->source, item, visible);
    return suspect != NULL ? list_add(suspects, suspect) : NULL;
}

/* Returns whether it is an attempt. */
static bool add_answer(GPtrArray *suspects, const Draft *draft, const Answer *answer) {
    const Item *item = answer_item(answer, answer->home);
    if (item == NULL || answer->is_stub || !is_usable(draft, answer)) {
        return false;
    }
    const Suspect *suspect = add_suspect(suspects, draft, answer->home, item);
    return suspect == NULL || is_an_attempt(suspect);
}

static CallGraph *graph_of_units(const Draft *draft, const GPtrArray *units) {
    CallGraph *graph = call_graph_new(EDGES_MENTIONED);
    FOR_EACH (const Copy, copy, draft->copies) {
        if (is_header(copy) || g_ptr_array_find((GPtrArray *)units, find_unit(draft, copy), NULL)) {
            call_graph_add(graph, copy->name, copy->source);
        }
    }
    return graph;
}

GPtrArray *find_suspects(const Draft *draft, const Question *question, const GPtrArray *units,
                         bool with_stand_ins) {
    GPtrArray *suspects = LIST_OF(suspect_free);
    g_autoptr(GPtrArray) answers = answers_of(draft, question);
    FOR_EACH (const Answer, answer, answers) {
        if (!add_answer(suspects, draft, answer)) {
            g_ptr_array_set_size(suspects, 0);
            return suspects;
        }
    }
    g_autoptr(GPtrArray) replaced = LIST_OF(g_free);
    FOR_EACH_TEXT (name, question->uses) {
        if (with_stand_ins) {
            names_add(replaced, name);
        }
    }
    g_autoptr(CallGraph) graph = graph_of_units(draft, units);
    g_auto(GraphWalk) own = walk_new(graph, stop_at_answers, draft->exam);
    g_auto(GraphWalk) all = walk_new(graph, stop_at_names, replaced);
    walk_enter_question(&own, draft, question);
    walk_enter_question(&all, draft, question);
    const guint roots = all.reached->len;
    walk_finish(&own);
    walk_finish(&all);
    for (guint i = roots; i < all.reached->len; i++) {
        const Definition *helper = all.reached->pdata[i];
        Suspect *suspect =
            add_suspect(suspects, draft, find_copy(draft->copies, helper->file), helper->item);
        if (suspect != NULL) {
            suspect->is_borrowed = !walk_has_item(&own, helper->item);
        }
    }
    return suspects;
}
