#include "compile/signatures.h"

#include "base/text.h"
#include "compile/answers.h"
#include "compile/includes.h"
#include "compile/shape.h"

static const char check_file[] = "signature:";

/* A main may take arguments or not, and a type spelled as in the template needs no compiler. */
static const Item *item_to_check(const Answer *answer) {
    const Item *item = answer_item(answer);
    const bool is_settled = item == NULL || answer->required == NULL ||
                            answer->own_declaration != NULL || g_str_equal(answer->name, "main") ||
                            has_required_type(answer, answer->home->source, item);
    return is_settled ? NULL : item;
}

static bool has_damage(const Copy *copy) {
    FOR_EACH (const Item, item, copy->source->items) {
        if (item->damage == DAMAGE_MISSING_BRACE) {
            return true;
        }
    }
    return false;
}

/* The cast's warning spares differences that change nothing in a call, such as const. */
void append_signature_checks(GString *text, const Workshop *shop, const Copy *copy) {
    FOR_EACH (const Answer, answer, shop->answers) {
        if (answer->home != copy || item_to_check(answer) == NULL || has_damage(copy)) {
            continue;
        }
        g_autofree char *type = type_of(answer->template, answer->required, answer->name);
        g_string_append_printf(
            text, "\n#pragma GCC diagnostic warning \"-Wcast-function-type\"\n#line 1 \"%s%s\"\n",
            check_file, answer->name);
        g_string_append_printf(text,
                               answer->required->kind == ITEM_FUNCTION
                                   ? "_Static_assert(sizeof((__typeof__(%s) *)%s), \"\");\n"
                                   : "_Static_assert(sizeof(%s) <= sizeof %s, \"\");\n",
                               type, answer->name);
    }
}

const char *signature_checked_by(const Diagnostic *diagnostic) {
    const char *file = diagnostic_place(diagnostic)->file;
    return g_str_has_prefix(file, check_file) ? file + strlen(check_file) : NULL;
}

static char *required_declaration(const Answer *answer) {
    return declaration_of(answer->template, answer->required, answer->name);
}

void show_required(Workshop *shop, const Answer *answer, Loss *loss, int line) {
    g_autofree char *required = required_declaration(answer);
    add_cause(shop, loss, line, "%s must have the signature that the subject gives: %s",
              answer->name, required + (g_str_has_prefix(required, "extern ") ? 7 : 0));
}

static char *alias_of(const Answer *answer) {
    return g_strconcat(answer->name, "_as_written", NULL);
}

/* Parameters lose their names, which could be macros where the declaration goes. */
static char *declare_required(const Answer *answer) {
    g_autofree char *type = type_of(answer->template, answer->required, answer->name);
    return g_strdup_printf("extern __typeof__(%s) %s; ", type, answer->name);
}

/* Makes an item call the alias, or else the required version. */
static void direct_caller(const Answer *answer, Copy *copy, const Item *item, bool to_alias) {
    g_autofree char *alias = alias_of(answer);
    g_autofree char *required = declare_required(answer);
    copy_prepend(copy, item->first, to_alias ? answer->own_declaration : required);
    copy_rename(copy, item->first, item->last, to_alias ? answer->name : alias,
                to_alias ? alias : answer->name);
}

/* A caller is better off with the required version only if a stand-in will supply it. */
static bool gets_stand_in(const Workshop *shop, const Answer *answer, const Item *caller) {
    const bool is_helper = answer_for(shop, NULL, item_name(caller)) == NULL;
    FOR_EACH (const Question, question, shop->exam->questions) {
        if (list_contains(question->uses, answer->name) &&
            (is_helper || list_contains(question->defines, item_name(caller)))) {
            return exam_has_reference(shop->exam);
        }
    }
    return false;
}

static bool is_prototype_of(const Item *item, const char *name) {
    const Name *declared = item_declares(item, name);
    return declared != NULL && !declared->is_defined && item->names->len == 1;
}

static void retire_in(const Workshop *shop, const Answer *answer, Copy *copy) {
    g_autofree char *alias = alias_of(answer);
    FOR_EACH (const Item, item, copy->source->items) {
        if (is_prototype_of(item, answer->name)) {
            copy_replace_code(copy, item->first, item->last, "");
        } else if (item_declares(item, answer->name) != NULL) {
            copy_rename(copy, item->first, item->last, answer->name, alias);
        } else if (item->kind == ITEM_FUNCTION && list_contains(item->mentions, answer->name)) {
            const bool is_variable = answer->required->kind != ITEM_FUNCTION;
            direct_caller(answer, copy, item, !is_variable && !gets_stand_in(shop, answer, item));
        }
    }
    copy_commit(copy);
}

static void retire(Workshop *shop, Answer *answer, const Item *item) {
    g_autofree char *alias = alias_of(answer);
    g_autofree char *type = type_of(answer->home->source, item, answer->name);
    answer->own_declaration = g_strdup_printf("extern __typeof__(%s) %s; ", type, alias);
    show_required(shop, answer, add_loss(shop, answer->home->name, item, NULL), item->line);
    add_sentence(shop->reviews, "%s: %s does not have the required signature.", answer->home->name,
                 answer->name);
    FOR_EACH (Copy, copy, shop->copies) {
        retire_in(shop, answer, copy);
    }
}

static bool is_conflict_on(const Diagnostic *diagnostic, const char *name) {
    return diagnostic->is_error && g_str_has_prefix(diagnostic->message, "conflicting type") &&
           g_str_equal(diagnostic->subject, name);
}

static bool is_in_header(const Diagnostic *diagnostic, const Copy *copy, const Item *item) {
    const Place *place = diagnostic_place(diagnostic);
    const int token = source_token_at(copy->source, place->line, place->column);
    return g_str_equal(place->file, copy->name) && item->first <= token &&
           token <= (item->kind == ITEM_FUNCTION ? item->body : item->last);
}

/* A check proves nothing while other errors may have kept the compiler from reading the item. */
static bool is_proven_wrong(const Unit *unit, const Answer *answer, const Item *item) {
    bool check_failed = false;
    bool has_error = false;
    FOR_EACH (const Diagnostic, diagnostic, unit->diagnostics) {
        const char *checked = signature_checked_by(diagnostic);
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
    const Item *item = answer_item(answer);
    if (item == NULL) {
        return false;
    }
    g_autofree char *defined = type_of(answer->home->source, item, answer->name);
    g_autofree char *declared = type_of(copy->source, prototype, answer->name);
    return g_str_equal(defined, declared);
}

/* Where it is a prototype that strays, the definition is not to blame. */
static bool correct_prototypes(Workshop *shop, const Answer *answer, const Diagnostic *conflict) {
    g_autofree char *required = declare_required(answer);
    bool changed = false;
    FOR_EACH (Copy, copy, shop->copies) {
        FOR_EACH (const Item, item, copy->source->items) {
            if (is_prototype_of(item, answer->name) &&
                !has_required_type(answer, copy->source, item) &&
                !agrees_with_definition(answer, copy, item)) {
                report_diagnostic(shop, conflict);
                note_repair(shop, copy->name, item->line, "The declaration of %s was corrected.",
                            answer->name);
                copy_replace_code(copy, item->first, item->last, required);
            }
        }
        changed |= copy_commit(copy);
    }
    return changed;
}

static bool settle_answer(Workshop *shop, const Unit *unit, Answer *answer) {
    FOR_EACH (const Diagnostic, diagnostic, unit->diagnostics) {
        if (answer->required != NULL && is_conflict_on(diagnostic, answer->name) &&
            first_try(shop, "correct %s", answer->name) &&
            correct_prototypes(shop, answer, diagnostic)) {
            return true;
        }
    }
    const Item *item = item_to_check(answer);
    g_autoptr(GPtrArray) seen = copies_seen_by(shop, unit->copy);
    if (item == NULL || !g_ptr_array_find(seen, answer->home, NULL) ||
        !is_proven_wrong(unit, answer, item)) {
        return false;
    }
    retire(shop, answer, item);
    return true;
}

bool settle_signature(Workshop *shop, const Unit *unit) {
    FOR_EACH (Answer, answer, shop->answers) {
        if (settle_answer(shop, unit, answer)) {
            return true;
        }
    }
    return false;
}

static bool is_misfit(const Diagnostic *diagnostic) {
    return diagnostic->is_error || diagnostic_says(diagnostic, "[-Wint-conversion]") ||
           diagnostic_says(diagnostic, "[-Wincompatible-pointer-types]");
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

static bool redirect_at(Workshop *shop, const Answer *answer, const Diagnostic *diagnostic,
                        const Place *place) {
    Copy *copy = find_copy(shop->copies, place->file);
    const Item *item =
        source_item_of(copy->source, source_token_at(copy->source, place->line, place->column));
    g_autofree char *alias = alias_of(answer);
    const bool to_alias = concerns(diagnostic, copy->source, place->line, answer->name);
    if (item == NULL || item->kind != ITEM_FUNCTION || item_declares(item, alias) != NULL ||
        !(to_alias || concerns(diagnostic, copy->source, place->line, alias)) ||
        !first_try(shop, "redirect %s in %s of %s", alias, item_name(item), copy->name)) {
        return false;
    }
    direct_caller(answer, copy, item, to_alias);
    return copy_commit(copy);
}

bool redirect_caller(Workshop *shop, const Unit *unit) {
    FOR_EACH (const Diagnostic, diagnostic, unit->diagnostics) {
        const Place *place = is_misfit(diagnostic) ? student_place(shop, diagnostic) : NULL;
        FOR_EACH (const Answer, answer, shop->answers) {
            if (place != NULL && answer->own_declaration != NULL &&
                redirect_at(shop, answer, diagnostic, place)) {
                return true;
            }
        }
    }
    return false;
}
