#include "compile/repair.h"

#include "base/text.h"
#include "compile/answers.h"
#include "compile/compile.h"
#include "compile/includes.h"
#include "compile/shape.h"
#include "compile/signatures.h"

enum { MOST_ROUNDS = 120, MOST_CAUSES = 3, MOST_BLIND_TRIES = 4 };

bool is_set_aside(const Item *item) {
    return list_contains(item->mentions, "fixture_missing");
}

static const char *describe_damage(const Culprit *culprit) {
    if (culprit->token->kind == TOKEN_COMMENT) {
        return "this comment is never closed: it lacks its */";
    }
    switch (culprit->item->damage) {
    case DAMAGE_MISSING_SEMICOLON:
        return culprit->item->kind == ITEM_JUNK ? NULL : "a ; is missing after this declaration";
    case DAMAGE_MISSING_BRACE:
        return "the braces do not balance here: one is missing";
    case DAMAGE_EXTRA_BRACE:
        return "the braces do not balance here: a } is extra or comes too early";
    case DAMAGE_OPEN_BRACKET:
        return "a ( or a [ is never closed in this declaration";
    default:
        return NULL;
    }
}

/* The compiler's errors within the item, and the grader's own words where those mislead. */
static void explain(Workshop *shop, const Unit *unit, const Culprit *culprit, Loss *loss) {
    const Item *item = culprit->item;
    FOR_EACH (const Diagnostic, diagnostic, unit->diagnostics) {
        const Place *place = diagnostic->is_error ? student_place(shop, diagnostic) : NULL;
        if (place == NULL || !g_str_equal(place->file, loss->file)) {
            continue;
        }
        const int token = source_token_at(culprit->copy->source, place->line, place->column);
        if (item->first <= token && token <= item->last &&
            json_array_size(loss->findings) < MOST_CAUSES) {
            add_cause(shop, loss, place->line, "%s", diagnostic->message);
        }
    }
    if (describe_damage(culprit) != NULL) {
        add_cause(shop, loss, culprit->token->line, "%s", describe_damage(culprit));
    } else if (json_array_size(loss->findings) == 0) {
        add_cause(shop, loss, culprit->token->line, "%s",
                  culprit->error != NULL ? culprit->error->message : "the compiler gave up here");
    }
}

static void drop_directive(Workshop *shop, const Culprit *culprit) {
    g_autofree char *line = g_strndup(culprit->token->text, strcspn(culprit->token->text, "\n"));
    g_autofree char *shown = shorten(line, 200);
    if (culprit->error != NULL) {
        report_diagnostic(shop, culprit->error);
    }
    note_repair(shop, culprit->copy->name, culprit->token->line,
                "This line was dropped, since the compiler refuses it: %s", shown);
    copy_replace(culprit->copy, culprit->token, "");
}

/* Keeps a function's header if it can, so that its callers compile as they were written. */
static void set_aside(Copy *copy, const Item *item, bool keeps_header) {
    if (keeps_header && item->kind == ITEM_FUNCTION) {
        g_autofree char *body = g_strdup_printf(
            "{ void fixture_missing(const char *); fixture_missing(\"%s\"); }", item_name(item));
        copy_replace_code(copy, item->body, item->last, body);
    } else if (keeps_header) {
        reduce_to_declaration(copy, item, item_name(item));
    } else {
        copy_replace_code(copy, item->first, item->last, "");
    }
}

/* The answer whose definition an item is, or NULL. */
static const Answer *answer_in(const Workshop *shop, const Copy *copy, const Item *item) {
    FOR_EACH (const Answer, answer, shop->answers) {
        if (answer->home == copy && answer_item(answer) == item) {
            return answer;
        }
    }
    return NULL;
}

static void lose_item(Workshop *shop, const Unit *unit, const Culprit *culprit) {
    const Item *item = culprit->item;
    const Answer *answer = answer_in(shop, culprit->copy, item);
    const bool is_function = item->kind == ITEM_FUNCTION;
    const bool is_in_header =
        is_function && item->damage == DAMAGE_NONE &&
        (is_set_aside(item) ||
         culprit->token->offset < source_token(culprit->copy->source, item->body)->offset);
    Loss *loss = add_loss(shop, culprit->copy->name, item, NULL);
    explain(shop, unit, culprit, loss);
    if (is_in_header && answer != NULL && answer->required != NULL) {
        show_required(shop, answer, loss, item->line);
    }
    note_repair(shop, culprit->copy->name, item->line, "%s does not compile, and was set aside.",
                is_function || answer != NULL ? item_name(item) : "Some text outside functions");
    set_aside(culprit->copy, item, is_function ? !is_in_header : answer != NULL);
}

/* The token of a declaration after which a semicolon is missing, or -1. Within a struct, the
 * compiler points at the last token of the member or at the first of the next. */
static int semicolon_place(const Culprit *culprit) {
    const Source *source = culprit->copy->source;
    const int token = source_token_at(source, culprit->token->line, culprit->token->column);
    if (culprit->item->kind != ITEM_DECLARATION) {
        return -1;
    }
    if (culprit->item->damage != DAMAGE_NONE) {
        return culprit->item->damage == DAMAGE_MISSING_SEMICOLON ? culprit->item->last : -1;
    }
    const int before = token - (culprit->token->starts_line && token > culprit->item->first);
    return culprit->error != NULL && diagnostic_says(culprit->error, "';'") ? before : -1;
}

static void add_semicolon(Workshop *shop, const Culprit *culprit, int token) {
    const int line = source_token(culprit->copy->source, token)->line;
    add_finding(shop->findings,
                finding_new("error", culprit->copy->name, line, "a ; is missing here"));
    note_repair(shop, culprit->copy->name, line, "A missing ; was supplied.");
    copy_append(culprit->copy, token, ";");
}

static void drop_comment(Workshop *shop, const Unit *unit, const Culprit *culprit) {
    const int line = culprit->token->line;
    add_finding(shop->findings,
                finding_new("error", culprit->copy->name, line, describe_damage(culprit)));
    note_repair(shop, culprit->copy->name, line, "A comment was ended at the end of its line.");
    copy_replace(culprit->copy, culprit->token, "");
    if (culprit->item != NULL && culprit->item->kind == ITEM_FUNCTION) {
        lose_item(shop, unit, culprit);
    }
}

void remove_culprit(Workshop *shop, const Unit *unit, Culprit culprit) {
    Copy *copy = culprit.copy;
    if (culprit.token->kind == TOKEN_COMMENT) {
        drop_comment(shop, unit, &culprit);
    } else if (!is_code(culprit.token)) {
        drop_directive(shop, &culprit);
    } else if (semicolon_place(&culprit) >= 0 && answer_in(shop, copy, culprit.item) == NULL &&
               first_try(shop, "end %s:%d", copy->name, culprit.token->line)) {
        add_semicolon(shop, &culprit, semicolon_place(&culprit));
    } else {
        lose_item(shop, unit, &culprit);
    }
    copy_commit(copy);
}

static void abandon(Workshop *shop, Unit *unit) {
    const Diagnostic *error = first_error(unit->diagnostics);
    unit->is_abandoned = true;
    g_clear_pointer(&unit->symbols, symbols_free);
    if (unit->probe_of != NULL) {
        return;
    }
    note_repair(shop, unit->copy->name, 0, "The whole file was set aside: it cannot be compiled.");
    FOR_EACH (const Item, item, unit->copy->source->items) {
        if (item->names->len > 0) {
            add_cause(shop, add_loss(shop, unit->copy->name, item, NULL), 0, "%s",
                      error != NULL ? error->message
                                    : "the compiler ran out of time or memory on this file");
        }
    }
}

/* Each failure without a place may have cost the compiler's whole allowance of time. */
static bool may_try_blindly(Workshop *shop, const Unit *unit) {
    for (int count = 0; count < MOST_BLIND_TRIES; count++) {
        if (first_try(shop, "guess %d in %s", count, unit->stem)) {
            return true;
        }
    }
    return false;
}

static bool remove_first_error(Workshop *shop, Unit *unit) {
    if (unit->symbols != NULL) {
        return false;
    }
    const Culprit culprit = find_culprit(shop, unit);
    if (culprit.copy == NULL || (culprit.error == NULL && !may_try_blindly(shop, unit))) {
        abandon(shop, unit);
    } else {
        remove_culprit(shop, unit, culprit);
    }
    return true;
}

static bool remove_damage(Workshop *shop, Unit *unit) {
    const Culprit culprit = unit->symbols == NULL ? find_culprit(shop, unit) : (Culprit){0};
    const bool is_damage = culprit.copy != NULL && culprit.error != NULL &&
                           (!is_code(culprit.token) || describe_damage(&culprit) != NULL);
    return is_damage && remove_first_error(shop, unit);
}

static bool check_signatures(Workshop *shop, Unit *unit) {
    return settle_signature(shop, unit) || redirect_caller(shop, unit);
}

/* A fault in one file can cause errors in another, so the remedies are tried in order on all units:
 * nothing that may be innocent is set aside while an earlier remedy still applies. */
static bool repair_once(Workshop *shop) {
    static bool (*const remedies[])(Workshop *, Unit *) = {remove_damage, supply_declarations,
                                                           check_signatures, remove_first_error};
    bool changed = false;
    for (size_t i = 0; !changed && i < G_N_ELEMENTS(remedies); i++) {
        FOR_EACH (Unit, unit, shop->units) {
            if (!unit->is_abandoned) {
                changed |= is_stale(shop, unit) || remedies[i](shop, unit);
            }
        }
    }
    return changed;
}

bool repair_units(Workshop *shop, GError **error) {
    for (int round = 1; compile_stale(shop, NULL, error); round++) {
        if (round == MOST_ROUNDS || !repair_once(shop)) {
            FOR_EACH (Unit, unit, shop->units) {
                if (unit->symbols == NULL && !unit->is_abandoned) {
                    abandon(shop, unit);
                }
            }
            return true;
        }
    }
    return false;
}
