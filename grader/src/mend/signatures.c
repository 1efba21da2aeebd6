/* Answers whose signature is not the one asked for. Such an answer is lost, but its callers are
 * not: it lives on under an alias for those that call it as the student wrote it. */
#include "base/list.h"
#include "base/text.h"
#include "csource/shape.h"
#include "mend/mend.h"

static char *alias_of(const Answer *answer) {
    return g_strconcat(answer->name, "_as_written", NULL);
}

/* Parameters lose their names, which could be macros where the declaration goes. */
static char *declare_required(const Answer *answer) {
    g_autofree char *type = type_of(answer->template, answer->required, answer->name);
    return g_strdup_printf("extern __typeof__(%s) %s; ", type, answer->name);
}

/* Makes an item call the alias, or else the required version. */
static void direct_caller(Repair *repair, const Loss *loss, const Copy *copy, const Item *item,
                          bool to_alias) {
    const Answer *answer = loss->retired;
    g_autofree char *alias = alias_of(answer);
    g_autofree char *required = declare_required(answer);
    insert_before(repair, copy, item->first, to_alias ? loss->alias : required);
    rename_between(repair, copy, item->first, item->last, to_alias ? answer->name : alias,
                   to_alias ? alias : answer->name);
}

/* A caller is better off with the required version only if a stand-in will supply it. */
static bool gets_stand_in(const Draft *draft, const Answer *answer, const Item *caller) {
    const bool is_helper = answer_for(draft, NULL, item_name(caller)) == NULL;
    FOR_EACH (const Question, question, draft->exam->questions) {
        if (list_contains(question->uses, answer->name) &&
            (is_helper || list_contains(question->defines, item_name(caller)))) {
            return draft->exam->has_reference;
        }
    }
    return false;
}

static bool is_prototype_of(const Item *item, const char *name) {
    const Name *declared = item_declares(item, name);
    return declared != NULL && !declared->is_defined && item->names->len == 1;
}

static void retire_in(Repair *repair, const Loss *loss, const Copy *copy) {
    const Answer *answer = loss->retired;
    g_autofree char *alias = alias_of(answer);
    FOR_EACH (const Item, item, copy->source->items) {
        if (is_prototype_of(item, answer->name)) {
            replace_code(repair, copy, item->first, item->last, "");
        } else if (item_declares(item, answer->name) != NULL) {
            rename_between(repair, copy, item->first, item->last, answer->name, alias);
        } else if (item->kind == ITEM_FUNCTION && list_contains(item->mentions, answer->name)) {
            const bool is_variable = answer->required->kind != ITEM_FUNCTION;
            direct_caller(repair, loss, copy, item,
                          !is_variable && !gets_stand_in(repair->draft, answer, item));
        }
    }
}

static void retire(Repair *repair, const Answer *answer, const Item *item) {
    g_autofree char *alias = alias_of(answer);
    g_autofree char *type = type_of(answer->home->source, item, answer->name);
    Loss *loss = add_loss(repair, answer->home->name, item, NULL);
    loss->retired = answer;
    loss->alias = g_strdup_printf("extern __typeof__(%s) %s; ", type, alias);
    show_required(repair, answer, loss, item->line);
    add_review(repair, answer->home->name, MESSAGE(MSG_SIGNATURE_CHANGED, answer->name));
    FOR_EACH (const Copy, copy, repair->draft->copies) {
        retire_in(repair, loss, copy);
    }
}

static bool is_conflict_on(const Diagnostic *diagnostic, const char *name) {
    return diagnostic->is_error && diagnostic->kind == DIAGNOSTIC_CONFLICTING_TYPES &&
           g_str_equal(diagnostic->subject, name);
}

static bool is_in_header(const Diagnostic *diagnostic, const Copy *copy, const Item *item) {
    const Location *place = diagnostic_place(diagnostic);
    const int token = source_token_at(copy->source, place->line, place->column);
    return g_str_equal(place->file, copy->name) && item->first <= token &&
           token <= (item->kind == ITEM_FUNCTION ? item->body : item->last);
}

/* A check proves nothing while other errors may have kept the compiler from reading the item. */
static bool is_proven_wrong(const Unit *unit, const Answer *answer, const Item *item) {
    bool check_failed = false;
    bool has_error = false;
    FOR_EACH (const Diagnostic, diagnostic, unit->object->diagnostics) {
        const char *checked = diagnostic->signature_of;
        if (diagnostic->is_error && is_in_header(diagnostic, answer->home, item)) {
            return is_conflict_on(diagnostic, answer->name);
        }
        check_failed |= g_strcmp0(checked, answer->name) == 0;
        has_error |= checked == NULL && diagnostic->is_error;
    }
    const bool count_differs = parameter_count(answer->home->source, item, answer->name) !=
                               parameter_count(answer->template, answer->required, answer->name);
    return (check_failed && !has_error) || count_differs || item->kind != answer->required->kind;
}

static bool agrees_with_definition(const Answer *answer, const Copy *copy, const Item *prototype) {
    const Item *item = answer_item(answer, answer->home);
    if (item == NULL) {
        return false;
    }
    g_autofree char *defined = type_of(answer->home->source, item, answer->name);
    g_autofree char *declared = type_of(copy->source, prototype, answer->name);
    return g_str_equal(defined, declared);
}

/* Where it is a prototype that strays, the definition is not to blame. */
static void correct_prototypes(Repair *repair, const Answer *answer, const Diagnostic *conflict) {
    g_autofree char *required = declare_required(answer);
    FOR_EACH (const Copy, copy, repair->draft->copies) {
        FOR_EACH (const Item, item, copy->source->items) {
            if (is_prototype_of(item, answer->name) && !has_required_type(answer, copy, item) &&
                !agrees_with_definition(answer, copy, item)) {
                report_diagnostic(repair, conflict);
                note_repair(repair, copy->name, item->line,
                            MESSAGE(MSG_PROTOTYPE_CORRECTED, answer->name));
                replace_code(repair, copy, item->first, item->last, required);
            }
        }
    }
}

static void settle_answer(Repair *repair, const Unit *unit, const Answer *answer) {
    FOR_EACH (const Diagnostic, diagnostic, unit->object->diagnostics) {
        if (is_conflict_on(diagnostic, answer->name) &&
            first_try(repair, "correct %s", answer->name)) {
            correct_prototypes(repair, answer, diagnostic);
        }
    }
    const Item *item = item_to_check(repair->draft, answer);
    if (!repair_changes_code(repair) && item != NULL &&
        copy_sees(repair->draft, unit->copy, answer->home) && is_proven_wrong(unit, answer, item)) {
        retire(repair, answer, item);
    }
}

static bool concerns(const Diagnostic *diagnostic, const Source *source, int line,
                     const char *name) {
    FOR_EACH (const Token, token, source->tokens) {
        if (token->line == line && token_is(token, name)) {
            return true;
        }
    }
    return g_str_equal(diagnostic->subject, name);
}

/* Gives a caller the other version of a retired answer, if the one that it has does not fit. */
static void redirect(Repair *repair, const Loss *loss, const Diagnostic *misfit,
                     const Location *place) {
    const Copy *copy = find_copy(repair->draft->copies, place->file);
    const Item *item = item_at(copy, place);
    g_autofree char *alias = alias_of(loss->retired);
    const bool to_alias = concerns(misfit, copy->source, place->line, loss->retired->name);
    if (item != NULL && item->kind == ITEM_FUNCTION && item_declares(item, alias) == NULL &&
        (to_alias || concerns(misfit, copy->source, place->line, alias)) &&
        first_try(repair, "redirect %s in %s of %s", alias, item_name(item), copy->name)) {
        direct_caller(repair, loss, copy, item, to_alias);
    }
}

Repair *settle_signatures(const Draft *draft, const Unit *unit) {
    Repair *repair = repair_new(draft, EDIT_REPAIR);
    FOR_EACH (const Answer, answer, draft->answers) {
        if (!repair_changes_code(repair) && answer->required != NULL) {
            settle_answer(repair, unit, answer);
        }
    }
    FOR_EACH (const Diagnostic, diagnostic, unit->object->diagnostics) {
        const bool is_misfit = diagnostic->is_error || diagnostic->kind == DIAGNOSTIC_MISFIT;
        const Location *place = is_misfit ? student_place(draft, diagnostic) : NULL;
        FOR_EACH (const Answer, answer, draft->answers) {
            const Loss *loss = retirement_of(draft, answer);
            if (!repair_changes_code(repair) && place != NULL && loss != NULL) {
                redirect(repair, loss, diagnostic, place);
            }
        }
    }
    return repair;
}
