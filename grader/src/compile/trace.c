/* Follows the names that a question's code mentions, through helpers, macros and types. */
#include "base/text.h"
#include "compile/answers.h"
#include "compile/includes.h"
#include "compile/library.h"
#include "compile/standing.h"

typedef struct {
    const Workshop *shop;
    GHashTable *names;   /* All that were reached. */
    GHashTable *visited; /* Items and Losses. */
    GQueue *pending;     /* Step */
    json_t *findings;
} Trace;

typedef struct {
    const char *file;
    GStrv mentions;
} Step;

static void push(Trace *trace, const char *file, GStrv mentions) {
    Step *step = g_new(Step, 1);
    *step = (Step){file, mentions};
    g_queue_push_tail(trace->pending, step);
}

/* Returns whether the file has, or had, a definition of the name. */
static bool visit_in(Trace *trace, const char *file, const char *name) {
    const Copy *copy = find_copy(trace->shop->copies, file);
    bool found = false;
    for (guint i = 0; copy != NULL && i < copy->source->items->len; i++) {
        Item *item = copy->source->items->pdata[i];
        const Name *declared = item_declares(item, name);
        found |= declared != NULL && declared->is_defined;
        if (declared != NULL && g_hash_table_add(trace->visited, item)) {
            push(trace, file, item->mentions);
        }
    }
    FOR_EACH (Loss, loss, trace->shop->losses) {
        const bool matches = g_str_equal(loss->file, file) && list_contains(loss->names, name);
        found |= matches;
        if (matches && g_hash_table_add(trace->visited, loss)) {
            FOR_EACH_JSON (finding, loss->findings) {
                add_finding(trace->findings, json_incref(finding));
            }
            push(trace, file, loss->mentions);
        }
    }
    return found;
}

/* A name means the file's own if it has one; failing that, it may be any other file's. */
static void visit(Trace *trace, const char *file, const char *name) {
    g_hash_table_add(trace->names, (void *)name);
    if (visit_in(trace, file, name) || g_str_equal(name, "main")) {
        return;
    }
    FOR_EACH (const Copy, copy, trace->shop->copies) {
        if (find_unit(trace->shop, copy) != NULL || is_header(copy) ||
            is_included(trace->shop, copy)) {
            visit_in(trace, copy->name, name);
        }
    }
}

static void start_at(Trace *trace, const Question *question, const char *name) {
    const Answer *answer = answer_for(trace->shop, question, name);
    const char *file = answer == NULL ? question->file : answer->file;
    visit(trace, answer != NULL && answer->home != NULL ? answer->home->name : file, name);
}

static void follow(Trace *trace, const Question *question) {
    if (question->kind == KIND_PROGRAM) {
        start_at(trace, question, "main");
    }
    FOR_EACH_TEXT (name, question->defines) {
        start_at(trace, question, name);
    }
    while (!g_queue_is_empty(trace->pending)) {
        g_autofree Step *step = g_queue_pop_head(trace->pending);
        FOR_EACH_TEXT (name, step->mentions) {
            visit(trace, step->file, name);
        }
    }
}

/* With a reference, a wrong definition has been replaced and holds nothing up. */
static bool is_lacking(const Workshop *shop, const Question *owner, const char *name) {
    if (owner->kind == KIND_DEFINITION) {
        return g_ptr_array_find(shop->wrong_definitions, owner, NULL) &&
               !exam_has_reference(shop->exam);
    }
    const Answer *answer = answer_for(shop, NULL, name);
    return answer != NULL && (answer->is_stub || !is_usable(shop, answer));
}

static void add_prerequisites(const Trace *trace, const Question *question, json_t *list) {
    const Exam *exam = trace->shop->exam;
    FOR_EACH (const Question, owner, exam->questions) {
        FOR_EACH_TEXT (name, owner->defines) {
            if (g_hash_table_contains(trace->names, name) &&
                !list_contains(question->defines, name) &&
                exam_question_defining(exam, name) == owner &&
                is_lacking(trace->shop, owner, name)) {
                add_sentence(list, "%s", owner->id);
            }
        }
    }
}

static void trace_question(const Workshop *shop, const Question *question, json_t *entry) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    g_autoptr(GQueue) pending = g_queue_new();
    Trace trace = {shop, names, visited, pending, ensure_list(entry, "findings")};
    follow(&trace, question);
    FOR_EACH_TEXT (name, question->uses) {
        if (g_hash_table_contains(names, name)) {
            add_sentence(ensure_list(entry, "reaches"), "%s", name);
        }
    }
    add_prerequisites(&trace, question, ensure_list(entry, "prerequisites"));
}

void trace_questions(Workshop *shop) {
    FOR_EACH (const Question, question, shop->exam->questions) {
        json_t *entry = entry_of(shop, question);
        if (text_is(entry, "state", "ready") || text_is(entry, "state", "broken")) {
            trace_question(shop, question, entry);
        }
    }
}
