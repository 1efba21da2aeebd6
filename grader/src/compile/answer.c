#include "compile/answer.h"

#include "base/list.h"
#include "base/text.h"
#include "csource/shape.h"
#include "csource/standard.h"

bool is_main_file(const Exam *exam, const char *file) {
    FOR_EACH (const Program, program, exam->programs) {
        if (g_strcmp0(program->sources[0], file) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_main(const char *name) {
    return g_str_equal(name, "main");
}

static const char *expected_file(const Exam *exam, const Question *question, const char *name) {
    const bool is_elsewhere =
        is_main(name) && question->program != NULL && !is_main_file(exam, question->file);
    return is_elsewhere ? question->program->sources[0] : question->file;
}

Answer *answer_for(const Draft *draft, const Question *question, const char *name) {
    FOR_EACH (Answer, answer, draft->answers) {
        if (g_str_equal(answer->name, name) &&
            (!is_main(name) ||
             (question != NULL &&
              g_str_equal(answer->file, expected_file(draft->exam, question, name))))) {
            return answer;
        }
    }
    return NULL;
}

static const char *const *names_asked(const Question *question) {
    static const char *const main_alone[] = {"main", NULL};
    return question->kind == KIND_PROGRAM ? main_alone : (const char *const *)question->defines;
}

GPtrArray *answers_of(const Draft *draft, const Question *question) {
    GPtrArray *answers = g_ptr_array_new();
    FOR_EACH_TEXT (name, names_asked(question)) {
        g_ptr_array_add(answers, answer_for(draft, question, name));
    }
    return answers;
}

void add_owners(GPtrArray *ids, const Exam *exam, const Question *asker, const char *name) {
    const bool is_own = is_main(name) || list_contains(asker->defines, name);
    FOR_EACH (const Question, owner, exam->questions) {
        if (!is_own && question_is_code(owner) && list_contains(owner->defines, name)) {
            names_add(ids, owner->id);
        }
    }
}

bool item_defines(const Item *item, const char *name) {
    const Name *declared = item_declares(item, name);
    return declared != NULL && declared->is_defined &&
           (declared->kind == NAME_FUNCTION || declared->kind == NAME_VARIABLE);
}

bool is_stub(const Answer *answer, const Copy *copy, const Item *item) {
    return answer->required != NULL &&
           items_equal(copy->source, item, answer->template, answer->required);
}

bool has_required_type(const Answer *answer, const Copy *copy, const Item *item) {
    if (answer->required == NULL) {
        return true;
    }
    g_autofree char *required = type_of(answer->template, answer->required, answer->name);
    g_autofree char *found = type_of(copy->source, item, answer->name);
    return g_str_equal(required, found);
}

bool resembles_answer(const Answer *answer, const Copy *copy, const Item *item) {
    return answer->required == NULL || has_required_type(answer, copy, item) ||
           (item->kind == answer->required->kind && !item->is_static &&
            parameter_count(copy->source, item, answer->name) ==
                parameter_count(answer->template, answer->required, answer->name));
}

const Item *answer_item(const Answer *answer, const Copy *copy) {
    const Item *stub = NULL;
    for (guint i = 0; copy != NULL && i < copy->source->items->len; i++) {
        const Item *item = copy->source->items->pdata[i];
        if (item_defines(item, answer->name) && !is_stub(answer, copy, item)) {
            return item;
        }
        stub = stub == NULL && item_defines(item, answer->name) ? item : stub;
    }
    return stub;
}

typedef enum {
    CLAIM_NONE,
    CLAIM_STUB,
    CLAIM_PRIVATE,
    CLAIM_STRAY,
    CLAIM_MISPLACED,
    CLAIM_OWN
} Claim;

static Claim claim_of(const Draft *draft, const Answer *answer, const Copy *copy) {
    const Item *item = answer_item(answer, copy);
    if (item != NULL && g_str_equal(copy->name, answer->file)) {
        return is_stub(answer, copy, item) ? CLAIM_STUB : CLAIM_OWN;
    }
    if (item == NULL || is_main(answer->name) || is_stub(answer, copy, item) ||
        !resembles_answer(answer, copy, item) || (is_header(copy) && !is_included(draft, copy))) {
        return CLAIM_NONE;
    }
    const bool is_built = list_contains(draft->exam->files, copy->name) || is_included(draft, copy);
    return item->is_static ? CLAIM_PRIVATE : is_built ? CLAIM_MISPLACED : CLAIM_STRAY;
}

static void find_home(const Draft *draft, Answer *answer) {
    Claim best = CLAIM_NONE;
    FOR_EACH (Copy, copy, draft->copies) {
        const Claim claim = claim_of(draft, answer, copy);
        answer->home = claim > best ? copy : answer->home;
        best = MAX(best, claim);
    }
    answer->is_stub = best == CLAIM_STUB;
}

/* A question may span files, and then the template shows where each of its answers goes. */
static const Copy *template_of(const Draft *draft, const char *file, const char *name) {
    const Copy *expected = find_copy(draft->templates, file);
    if (is_main(name) || (expected != NULL && source_definition(expected->source, name) != NULL)) {
        return expected;
    }
    FOR_EACH (const Copy, other, draft->templates) {
        const Item *item = source_definition(other->source, name);
        if (item != NULL && item_defines(item, name) && !item->is_static) {
            return other;
        }
    }
    return expected;
}

static void add_answer(Draft *draft, const Question *question, const char *name) {
    Answer answer = {.name = name, .file = expected_file(draft->exam, question, name)};
    const Copy *template = template_of(draft, answer.file, name);
    if (template != NULL) {
        answer.file = template->name;
        answer.template = template->source;
        answer.required = source_definition(template->source, name);
    }
    g_ptr_array_add(draft->answers, g_memdup2(&answer, sizeof answer));
}

void find_answers(Draft *draft) {
    FOR_EACH (const Question, question, draft->exam->questions) {
        FOR_EACH_TEXT (name, names_asked(question)) {
            if (question_is_code(question) && answer_for(draft, question, name) == NULL) {
                add_answer(draft, question, name);
            }
        }
    }
    FOR_EACH (Answer, answer, draft->answers) {
        find_home(draft, answer);
    }
}

/* A main may take arguments or not. */
const Item *item_to_check(const Draft *draft, const Answer *answer) {
    const Item *item = answer_item(answer, answer->home);
    const bool is_settled = item == NULL || is_main(answer->name) ||
                            retirement_of(draft, answer) != NULL ||
                            has_required_type(answer, answer->home, item);
    return is_settled ? NULL : item;
}

const Loss *retirement_of(const Draft *draft, const Answer *answer) {
    FOR_EACH (const Loss, loss, draft->losses) {
        if (loss->retired == answer) {
            return loss;
        }
    }
    return NULL;
}

bool is_set_aside(const Item *item) {
    return list_contains(item->mentions, "fixture_missing");
}

Unit *unit_of_answer(const Draft *draft, const Answer *answer) {
    Unit *expected = find_unit(draft, find_copy(draft->copies, answer->file));
    if (expected != NULL && names_have(expected->object->defined, answer->name)) {
        return expected;
    }
    return is_main(answer->name) ? NULL : unit_defining(draft->units, answer->name);
}

bool is_usable(const Draft *draft, const Answer *answer) {
    const Item *item = answer_item(answer, answer->home);
    return unit_of_answer(draft, answer) != NULL && retirement_of(draft, answer) == NULL &&
           (item == NULL || !is_set_aside(item));
}

bool stop_at_answers(GraphWalk *walk, const char *file G_GNUC_UNUSED, const char *name) {
    return !is_main(name) && exam_question_defining(walk->data, name) == NULL;
}

const char *file_of_answer(const Draft *draft, const Question *question, const char *name) {
    const Answer *answer = answer_for(draft, question, name);
    return answer == NULL         ? question->file
           : answer->home != NULL ? answer->home->name
                                  : answer->file;
}

void walk_enter_question(GraphWalk *walk, const Draft *draft, const Question *question) {
    FOR_EACH_TEXT (name, names_asked(question)) {
        walk_enter(walk, file_of_answer(draft, question, name), name);
    }
}

bool is_mock(const Exam *exam, const char *name) {
    return !is_main(name) && is_in_c_library(name) && exam_question_defining(exam, name) == NULL;
}
