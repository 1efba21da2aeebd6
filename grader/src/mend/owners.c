/* A typo is the concern of each question that runs the code that it is in. */
#include "base/list.h"
#include "base/text.h"
#include "mend/typos.h"

typedef struct {
    const Copy *copy;
    const Item *item;
} OwnedItem;

typedef struct {
    const Draft *draft;
    GPtrArray *pieces; /* OwnedItem */
} Owners;

static bool has_item(const GPtrArray *pieces, const Item *item) {
    FOR_EACH (const OwnedItem, piece, pieces) {
        if (piece->item == item) {
            return true;
        }
    }
    return false;
}

/* Returns whether the file defines the name. */
static bool reach_in(const Owners *reach, const Copy *copy, const char *name) {
    bool is_defined = false;
    for (guint i = 0; copy != NULL && i < copy->source->items->len; i++) {
        const Item *item = copy->source->items->pdata[i];
        FOR_EACH (const Name, declared, item->names) {
            if (g_str_equal(declared->text, name) && !has_item(reach->pieces, item)) {
                LIST_ADD(reach->pieces, OwnedItem, copy, item);
            }
            is_defined |= g_str_equal(declared->text, name) && declared->is_defined;
        }
    }
    return is_defined;
}

/* What a question defines is that question's concern, whether or not a stand-in replaces it. */
static bool is_elsewhere(const Owners *reach, const char *name) {
    return g_str_equal(name, "main") || exam_question_defining(reach->draft->exam, name) != NULL;
}

/* A name means the file's own if it has one; failing that, a header's, or one that is public. */
static void reach_name(const Owners *reach, const Copy *user, const char *name) {
    if (is_elsewhere(reach, name) || reach_in(reach, user, name)) {
        return;
    }
    FOR_EACH (const Copy, copy, reach->draft->copies) {
        const Item *item = source_definition(copy->source, name);
        if (copy_sees(reach->draft, user, copy) ||
            (item != NULL && !item->is_static && item->kind == ITEM_FUNCTION &&
             is_in_use(reach->draft, copy))) {
            reach_in(reach, copy, name);
        }
    }
}

static GPtrArray *pieces_of(const Draft *draft, const Question *question) {
    const Owners reach = {draft, LIST_OF(g_free)};
    if (question->kind == KIND_DEFINITION) {
        FOR_EACH_TEXT (name, question->defines) {
            reach_in(&reach, find_copy(draft->copies, question->file), name);
        }
    } else if (question->kind == KIND_CODE || question->kind == KIND_PROGRAM) {
        g_autoptr(GPtrArray) answers = answers_of(draft, question);
        FOR_EACH (const Answer, answer, answers) {
            reach_in(&reach, answer->home, answer->name);
        }
    }
    FOR_EACH (const OwnedItem, piece, reach.pieces) {
        FOR_EACH_TEXT (name, piece->item->mentions) {
            reach_name(&reach, piece->copy, name);
        }
    }
    return reach.pieces;
}

/* Code that no question is seen to run, perhaps because of the typo, goes with its file. */
bool may_mend(const Draft *draft, const Copy *copy, const Item *item) {
    bool is_run = false;
    bool file_mends = false;
    FOR_EACH (const Question, question, draft->exam->questions) {
        g_autoptr(GPtrArray) pieces = pieces_of(draft, question);
        const bool runs_it = has_item(pieces, item);
        if (runs_it && question_mends_typos(question)) {
            return true;
        }
        is_run |= runs_it;
        file_mends |=
            question_mends_typos(question) && (g_str_equal(question->file, copy->name) ||
                                               !list_contains(draft->exam->files, copy->name));
    }
    return !is_run && file_mends;
}

/* What was mended in a statement that then had to go is not charged as well. Nor are the braces of
 * a function that breaks off in that statement. */
static bool is_superseded(const Draft *draft, const OwnedItem *piece, const Typo *typo) {
    FOR_EACH (const Typo, other, draft->typos) {
        const int line = typo->edit->line;
        if (other->last_removed > 0 && typo->last_removed == 0 &&
            typo_is_in(other, piece->copy, piece->item) && other->edit->line <= line &&
            (line <= other->last_removed || g_str_equal(typo->edit->new_text, "}"))) {
            return true;
        }
    }
    return false;
}

GPtrArray *typos_of(const Draft *draft, const Question *question) {
    GPtrArray *typos = g_ptr_array_new();
    if (draft->typos->len == 0 || !question_mends_typos(question)) {
        return typos;
    }
    g_autoptr(GPtrArray) pieces = pieces_of(draft, question);
    FOR_EACH (Typo, typo, draft->typos) {
        FOR_EACH (const OwnedItem, piece, pieces) {
            if (typo_is_in(typo, piece->copy, piece->item) && !typo->is_free &&
                !is_set_aside(piece->item) && !is_superseded(draft, piece, typo)) {
                g_ptr_array_add(typos, typo);
                break;
            }
        }
    }
    return typos;
}
