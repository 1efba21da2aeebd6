#include "mend/slip_suspects.h"

#include "base/list.h"
#include "base/text.h"
#include "compile/answer.h"

typedef struct {
    const Draft *draft;
    const Question *question;
    const GPtrArray *units;
    bool with_stand_ins;
    GHashTable *visited; /* Item */
    GPtrArray *suspects;
} Inquiry;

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
static Suspect *add_suspect(const Inquiry *inquiry, const Copy *copy, const Item *item) {
    if (item->kind != ITEM_FUNCTION || is_set_aside(item) ||
        is_templates(inquiry->draft, copy, item) || find_unit(inquiry->draft, copy) == NULL) {
        return NULL;
    }
    g_autoptr(GPtrArray) visible = sources_seen_by(inquiry->draft, copy);
    Suspect *suspect = suspect_new(copy->name, copy->source, item, visible);
    return suspect != NULL ? list_add(inquiry->suspects, suspect) : NULL;
}

/* A name means the file's own if it has one; failing that, another file's. */
static const Copy *definer_of(const Inquiry *inquiry, const Copy *copy, const char *name) {
    if (source_definition(copy->source, name) != NULL) {
        return copy;
    }
    const Unit *unit = unit_defining(inquiry->units, name);
    return unit != NULL && source_definition(unit->copy->source, name) != NULL ? unit->copy : NULL;
}

static void follow(const Inquiry *inquiry, const Copy *copy, const Item *item, bool is_borrowed) {
    FOR_EACH_TEXT (name, item->mentions) {
        const Copy *home = definer_of(inquiry, copy, name);
        const Item *next = home != NULL ? source_definition(home->source, name) : NULL;
        const bool is_replaced =
            inquiry->with_stand_ins && list_contains(inquiry->question->uses, name);
        const bool is_answer = answer_for(inquiry->draft, NULL, name) != NULL;
        if (next != NULL && !is_replaced && g_hash_table_add(inquiry->visited, (void *)next)) {
            Suspect *suspect = add_suspect(inquiry, home, next);
            if (suspect != NULL) {
                suspect->is_borrowed = is_borrowed || is_answer;
            }
            follow(inquiry, home, next, is_borrowed || is_answer);
        }
    }
}

static bool add_answer(const Inquiry *inquiry, const Answer *answer) {
    const Item *item = answer_item(answer, answer->home);
    if (item == NULL || answer->is_stub || !is_usable(inquiry->draft, answer)) {
        return false;
    }
    g_hash_table_add(inquiry->visited, (void *)item);
    const Suspect *suspect = add_suspect(inquiry, answer->home, item);
    return suspect == NULL || is_an_attempt(suspect);
}

GPtrArray *find_suspects(const Draft *draft, const Question *question, const GPtrArray *units,
                         bool with_stand_ins) {
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) answers = answers_of(draft, question);
    const Inquiry inquiry = {draft,          question, units,
                             with_stand_ins, visited,  LIST_OF(suspect_free)};
    FOR_EACH (const Answer, answer, answers) {
        if (!add_answer(&inquiry, answer)) {
            g_ptr_array_set_size(inquiry.suspects, 0);
            return inquiry.suspects;
        }
    }
    FOR_EACH (const Answer, answer, answers) {
        follow(&inquiry, answer->home, answer_item(answer, answer->home), false);
    }
    return inquiry.suspects;
}
