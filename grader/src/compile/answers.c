#include "compile/answers.h"

#include "base/text.h"
#include "compile/includes.h"
#include "compile/shape.h"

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

Answer *answer_for(const Workshop *shop, const Question *question, const char *name) {
    FOR_EACH (Answer, answer, shop->answers) {
        if (g_str_equal(answer->name, name) &&
            (!is_main(name) ||
             (question != NULL &&
              g_str_equal(answer->file, expected_file(shop->exam, question, name))))) {
            return answer;
        }
    }
    return NULL;
}

static bool defines(const Item *item, const char *name) {
    const Name *declared = item_declares(item, name);
    return declared != NULL && declared->is_defined &&
           (declared->kind == NAME_FUNCTION || declared->kind == NAME_VARIABLE);
}

static bool is_stub(const Answer *answer, const Copy *copy, const Item *item) {
    return answer->required != NULL &&
           items_equal(copy->source, item, answer->template, answer->required);
}

/* A file's first written definition of an answer, or else its stub, or NULL. */
static const Item *best_item(const Answer *answer, const Copy *copy) {
    const Item *stub = NULL;
    FOR_EACH (const Item, item, copy->source->items) {
        if (defines(item, answer->name) && !is_stub(answer, copy, item)) {
            return item;
        }
        stub = stub == NULL && defines(item, answer->name) ? item : stub;
    }
    return stub;
}

const Item *answer_item(const Answer *answer) {
    return answer->home != NULL ? best_item(answer, answer->home) : NULL;
}

bool has_required_type(const Answer *answer, const Source *source, const Item *item) {
    if (answer->required == NULL) {
        return true;
    }
    g_autofree char *required = type_of(answer->template, answer->required, answer->name);
    g_autofree char *found = type_of(source, item, answer->name);
    return g_str_equal(required, found);
}

/* Whether an item is a go at the answer, and not a helper that happens to have its name. */
static bool resembles_answer(const Answer *answer, const Copy *copy, const Item *item) {
    return answer->required == NULL || has_required_type(answer, copy->source, item) ||
           (item->kind == answer->required->kind && !item->is_static &&
            parameter_count(copy->source, item, answer->name) ==
                parameter_count(answer->template, answer->required, answer->name));
}

/* How strong a file's claim to an answer is; 0 for none. */
static int claim(const Workshop *shop, const Answer *answer, const Copy *copy) {
    const Item *item = best_item(answer, copy);
    const bool is_own = g_str_equal(copy->name, answer->file);
    if (item == NULL || (!is_own && (is_main(answer->name) || is_stub(answer, copy, item)))) {
        return 0;
    }
    if (is_own) {
        return is_stub(answer, copy, item) ? 1 : 4;
    }
    if (!resembles_answer(answer, copy, item) || (is_header(copy) && !is_included(shop, copy))) {
        return 0;
    }
    return list_contains(shop->exam->files, copy->name) || is_included(shop, copy) ? 3 : 2;
}

/* A brace that is missing from one function and added at the end of the file compiles, but makes
 * all that follows a part of that function. Moves the brace back. */
static void release_nested(Workshop *shop, const Answer *answer) {
    Copy *copy = find_copy(shop->copies, answer->file);
    if (copy == NULL || best_item(answer, copy) != NULL) {
        return;
    }
    FOR_EACH (const Item, item, copy->source->items) {
        const int nested = item_nested_function(copy->source, item, answer->name);
        if (nested >= 0 && item->damage == DAMAGE_NONE) {
            note_repair(shop, copy->name, source_token(copy->source, nested)->line,
                        "%s lies inside %s; a closing brace was moved to part them.", answer->name,
                        item_name(item));
            copy_prepend(copy, nested, "} ");
            copy_replace_code(copy, item->last, item->last, "");
            break;
        }
    }
    copy_commit(copy);
}

static void add_answer(Workshop *shop, const Question *question, const char *name) {
    Answer *answer = g_new(Answer, 1);
    *answer = (Answer){.name = name, .file = expected_file(shop->exam, question, name)};
    const Copy *template = find_copy(shop->templates, answer->file);
    if (template != NULL) {
        answer->template = template->source;
        answer->required = source_definition(template->source, name);
    }
    g_ptr_array_add(shop->answers, answer);
    release_nested(shop, answer);
}

static void find_home(const Workshop *shop, Answer *answer) {
    int best = 0;
    FOR_EACH (Copy, copy, shop->copies) {
        const int strength = claim(shop, answer, copy);
        if (strength > best) {
            best = strength;
            answer->home = copy;
        }
    }
    answer->is_stub = best == 1;
}

void find_answers(Workshop *shop) {
    FOR_EACH (const Question, question, shop->exam->questions) {
        if (question->kind == KIND_PROGRAM && answer_for(shop, question, "main") == NULL) {
            add_answer(shop, question, "main");
        }
        FOR_EACH_TEXT (name, question->defines) {
            if (question->kind == KIND_CODE && answer_for(shop, question, name) == NULL) {
                add_answer(shop, question, name);
            }
        }
    }
    FOR_EACH (Answer, answer, shop->answers) {
        find_home(shop, answer);
    }
}

static bool is_in_use(const Workshop *shop, const Copy *copy) {
    return find_unit(shop, copy) != NULL || is_included(shop, copy);
}

/* False only if the compiler has shown that the preprocessor leaves the definition out. */
static bool may_be_compiled(const Workshop *shop, const Copy *copy, const char *name) {
    const Unit *unit = find_unit(shop, copy);
    return unit == NULL || unit->symbols == NULL || symbols_define(unit->symbols, name);
}

static void remove_scratch_main(Workshop *shop, Copy *copy) {
    const bool may_hold_main =
        is_main_file(shop->exam, copy->name) ||
        (is_included(shop, copy) && !list_contains(shop->exam->files, copy->name));
    FOR_EACH (const Item, item, copy->source->items) {
        if (!may_hold_main && defines(item, "main") && may_be_compiled(shop, copy, "main")) {
            note_repair(shop, copy->name, item->line,
                        "Its main was left out, since the program's main is in another file.");
            copy_replace_code(copy, item->first, item->last, "");
        }
    }
    copy_commit(copy);
}

static void note_rival(Workshop *shop, const Answer *answer, const Copy *copy, const Item *item) {
    if (!item->is_static && may_be_compiled(shop, copy, answer->name)) {
        note_repair(shop, copy->name, item->line,
                    "%s is defined twice; the one marked is at %s:%d.", answer->name,
                    answer->home->name, answer_item(answer)->line);
    }
}

/* Two written versions in one file are left to the compiler, since #ifdef may choose one. */
static bool is_rival(const Answer *answer, const Copy *copy, const Item *item) {
    if (!defines(item, answer->name) || item->names->len > 1) {
        return false;
    }
    return copy == answer->home ? !answer->is_stub && is_stub(answer, copy, item)
                                : !is_main(answer->name);
}

static void clear_rivals_in(Workshop *shop, const Answer *answer, Copy *copy) {
    const Item *rival = copy == answer->home ? NULL : best_item(answer, copy);
    if (rival != NULL && is_rival(answer, copy, rival) && !resembles_answer(answer, copy, rival)) {
        g_autofree char *alias = g_strconcat(answer->name, "_of_this_file", NULL);
        note_rival(shop, answer, copy, rival);
        copy_rename(copy, 0, (int)copy->source->tokens->len - 1, answer->name, alias);
    } else {
        FOR_EACH (const Item, item, copy->source->items) {
            if (is_rival(answer, copy, item)) {
                note_rival(shop, answer, copy, item);
                reduce_to_declaration(copy, item, answer->name);
            } else if (item_declares(item, answer->name) != NULL) {
                make_public(copy, item);
            }
        }
    }
    copy_commit(copy);
}

void clear_rivals(Workshop *shop) {
    FOR_EACH (Copy, copy, shop->copies) {
        if (!is_in_use(shop, copy)) {
            continue;
        }
        remove_scratch_main(shop, copy);
        FOR_EACH (const Answer, answer, shop->answers) {
            if (answer->home != NULL) {
                clear_rivals_in(shop, answer, copy);
            }
        }
    }
}
