/* A typo is the concern of each question that runs the code that it is in. */
#include "base/list.h"
#include "base/text.h"
#include "mend/typos.h"

static GraphWalk walk_question(const CallGraph *graph, const Draft *draft,
                               const Question *question) {
    GraphWalk walk = walk_new(graph, stop_at_answers, draft->exam);
    walk_enter_question(&walk, draft, question);
    walk_finish(&walk);
    return walk;
}

/* Code that no question is seen to run, perhaps because of the typo, goes with its file. */
bool may_mend(const Draft *draft, const Copy *copy, const Item *item) {
    g_autoptr(CallGraph) graph = graph_of_draft(draft);
    bool is_run = false;
    bool file_mends = false;
    FOR_EACH (const Question, question, draft->exam->questions) {
        g_auto(GraphWalk) walk = walk_question(graph, draft, question);
        const bool runs_it = walk_has_item(&walk, item);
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
static bool is_superseded(const Draft *draft, const Definition *reached, const Typo *typo) {
    FOR_EACH (const Typo, other, draft->typos) {
        const int line = typo->edit->line;
        if (other->last_removed > 0 && typo->last_removed == 0 &&
            typo_is_in(other, find_copy(draft->copies, reached->file), reached->item) &&
            other->edit->line <= line &&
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
    g_autoptr(CallGraph) graph = graph_of_draft(draft);
    g_auto(GraphWalk) walk = walk_question(graph, draft, question);
    FOR_EACH (Typo, typo, draft->typos) {
        FOR_EACH (const Definition, reached, walk.reached) {
            if ((typo_is_in(typo, find_copy(draft->copies, reached->file), reached->item) ||
                 (g_str_equal(typo->edit->old_text, INCLUDE_TYPO) &&
                  g_str_equal(typo->edit->file, reached->file))) &&
                !is_set_aside(reached->item) && !is_superseded(draft, reached, typo)) {
                g_ptr_array_add(typos, typo);
                break;
            }
        }
    }
    return typos;
}
