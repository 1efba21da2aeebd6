#include "mend/error_source.h"

#include "base/list.h"
#include "base/text.h"
#include "mend/mend.h"

enum { MOST_CAUSES = 3, MOST_BLIND_TRIES = 4, LONGEST_DIRECTIVE = 200 };

static Culprit blame_token(const Copy *copy, int index, const Diagnostic *error) {
    const Item *item = source_item_of(copy->source, index);
    return (Culprit){item != NULL ? copy : NULL, item, source_token(copy->source, index), error};
}

static Culprit find_open_comment(const Copy *copy, const Diagnostic *error) {
    FOR_EACH (const Token, comment, copy->source->comments) {
        if (comment->unclosed) {
            const int before = source_token_at(copy->source, comment->line, comment->column);
            const Item *item = source_item_of(copy->source, before);
            return (Culprit){copy, item != NULL && before < item->last ? item : NULL, comment,
                             error};
        }
    }
    return (Culprit){0};
}

/* The compiler notices a missing brace or semicolon late, in an item that is innocent. So damage
 * that comes before its first error is blamed instead. */
static Culprit find_damage(const Copy *copy, const Place *place, const Diagnostic *error) {
    const bool is_same_file = place != NULL && g_str_equal(place->file, copy->name);
    const int limit =
        is_same_file ? source_token_at(copy->source, place->line, place->column) : G_MAXINT;
    FOR_EACH (const Item, item, copy->source->items) {
        if (item->first <= limit && (item->damage != DAMAGE_NONE || item->kind == ITEM_JUNK)) {
            return blame_token(copy, MIN(limit, item->last), error);
        }
    }
    return (Culprit){0};
}

/* The assembler gives no place for assembly outside a function, nor for what it cannot resolve. */
static Culprit find_assembly(const Copy *copy, const Diagnostic *error) {
    for (int index = 0; index < (int)copy->source->tokens->len; index++) {
        if (token_among(source_token(copy->source, index), "asm __asm __asm__")) {
            return blame_token(copy, index, error);
        }
    }
    return (Culprit){0};
}

/* An #include whose name comes from a macro could not be vetted, and may never end. */
static Culprit find_computed_include(const Copy *copy, const Diagnostic *error) {
    for (int index = 0; index < (int)copy->source->tokens->len; index++) {
        g_autofree char *name = included_name(source_token(copy->source, index));
        if (g_strcmp0(name, "") == 0) {
            return blame_token(copy, index, error);
        }
    }
    return (Culprit){0};
}

static Culprit search(const GPtrArray *copies, Culprit (*find)(const Copy *, const Diagnostic *),
                      const Diagnostic *error) {
    Culprit culprit = {0};
    FOR_EACH (const Copy, copy, copies) {
        culprit = culprit.copy == NULL ? find(copy, error) : culprit;
    }
    return culprit;
}

static Culprit find_hidden_cause(const GPtrArray *seen, const Diagnostic *error) {
    const Culprit culprit = search(seen, find_computed_include, error);
    return culprit.copy != NULL ? culprit : search(seen, find_assembly, error);
}

Culprit find_culprit(const Draft *draft, const Unit *unit) {
    const Diagnostic *error = first_error(unit->object);
    const Place *place = error != NULL ? student_place(draft, error) : NULL;
    const Copy *named = place != NULL ? find_copy(draft->copies, place->file) : NULL;
    g_autoptr(GPtrArray) seen = copies_seen_by(draft, unit->copy);
    if (unit->probe_of != NULL) {
        g_ptr_array_remove_index(seen, 0);
    }
    Culprit culprit = search(seen, find_open_comment, error);
    for (guint i = seen->len; culprit.copy == NULL && i-- > 0;) {
        const bool is_read_later =
            named != NULL && named != unit->copy && seen->pdata[i] == unit->copy;
        culprit = is_read_later ? culprit : find_damage(seen->pdata[i], place, error);
    }
    if (culprit.copy == NULL && named != NULL) {
        culprit =
            blame_token(named, source_token_at(named->source, place->line, place->column), error);
    } else if (culprit.copy == NULL) {
        culprit = find_hidden_cause(seen, error);
    }
    culprit.error = error;
    return culprit;
}

/* The grader's own words for damage on which the compiler's would mislead; or NULL. */
static Remark *describe_damage(const Culprit *culprit) {
    static const Cause causes[] = {[DAMAGE_MISSING_SEMICOLON] = CAUSE_DECLARATION_LACKS_SEMICOLON,
                                   [DAMAGE_MISSING_BRACE] = CAUSE_BRACE_MISSING,
                                   [DAMAGE_EXTRA_BRACE] = CAUSE_BRACE_EXTRA,
                                   [DAMAGE_OPEN_BRACKET] = CAUSE_BRACKET_NEVER_CLOSED};
    if (culprit->token->kind == TOKEN_COMMENT) {
        return REMARK(CAUSE_COMMENT_NEVER_CLOSED);
    }
    const Damage damage = culprit->item->damage;
    const bool is_junk = damage == DAMAGE_MISSING_SEMICOLON && culprit->item->kind == ITEM_JUNK;
    return damage == DAMAGE_NONE || is_junk ? NULL : REMARK(causes[damage]);
}

static Remark *quote_or(const Diagnostic *error, Cause otherwise) {
    return error != NULL ? REMARK(CAUSE_QUOTED, error->message) : REMARK(otherwise);
}

static void explain(Repair *repair, const Unit *unit, const Culprit *culprit, Loss *loss) {
    FOR_EACH (const Diagnostic, diagnostic, unit->object->diagnostics) {
        const Place *place = diagnostic->is_error ? student_place(repair->draft, diagnostic) : NULL;
        if (place != NULL && g_str_equal(place->file, loss->file) &&
            item_at(culprit->copy, place) == culprit->item && loss->findings->len < MOST_CAUSES) {
            add_cause(repair, loss, place->line, REMARK(CAUSE_QUOTED, diagnostic->message));
        }
    }
    Remark *damage = describe_damage(culprit);
    if (damage != NULL || loss->findings->len == 0) {
        add_cause(repair, loss, culprit->token->line,
                  damage != NULL ? damage : quote_or(culprit->error, CAUSE_COMPILER_GAVE_UP));
    }
}

static void drop_directive(Repair *repair, const Culprit *culprit) {
    g_autofree char *line = g_strndup(culprit->token->text, strcspn(culprit->token->text, "\n"));
    g_autofree char *shown = shorten(line, LONGEST_DIRECTIVE);
    if (culprit->error != NULL) {
        report_diagnostic(repair, culprit->error);
    }
    note_repair(repair, culprit->copy->name, culprit->token->line,
                REMARK(CAUSE_DIRECTIVE_DROPPED, shown));
    replace_token(repair, culprit->copy, culprit->token, "");
}

/* Keeps a function's header if it can, so that its callers compile as they were written. */
static void set_aside(Repair *repair, const Copy *copy, const Item *item, bool keeps_header) {
    if (keeps_header && item->kind == ITEM_FUNCTION) {
        g_autofree char *body = g_strdup_printf(
            "{ void fixture_missing(const char *); fixture_missing(\"%s\"); }", item_name(item));
        replace_code(repair, copy, item->body, item->last, body);
    } else if (keeps_header) {
        reduce_to_declaration(repair, copy, item, item_name(item));
    } else {
        replace_code(repair, copy, item->first, item->last, "");
    }
}

/* The answer whose definition an item is, or NULL. */
static const Answer *answer_in(const Draft *draft, const Copy *copy, const Item *item) {
    FOR_EACH (const Answer, answer, draft->answers) {
        if (answer->home == copy && answer_item(answer, copy) == item) {
            return answer;
        }
    }
    return NULL;
}

static void lose_item(Repair *repair, const Unit *unit, const Culprit *culprit) {
    const Item *item = culprit->item;
    const Answer *answer = answer_in(repair->draft, culprit->copy, item);
    const bool is_function = item->kind == ITEM_FUNCTION;
    const bool is_in_header =
        is_function && item->damage == DAMAGE_NONE &&
        (is_set_aside(item) ||
         culprit->token->offset < source_token(culprit->copy->source, item->body)->offset);
    Loss *loss = add_loss(repair, culprit->copy->name, item, NULL);
    explain(repair, unit, culprit, loss);
    if (is_in_header && answer != NULL && answer->required != NULL) {
        show_required(repair, answer, loss, item->line);
    }
    note_repair(repair, culprit->copy->name, item->line,
                is_function || answer != NULL ? REMARK(CAUSE_ITEM_SET_ASIDE, item_name(item))
                                              : REMARK(CAUSE_TEXT_SET_ASIDE));
    set_aside(repair, culprit->copy, item, is_function ? !is_in_header : answer != NULL);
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
    return culprit->error != NULL && culprit->error->kind == DIAGNOSTIC_EXPECTED_SEMICOLON ? before
                                                                                           : -1;
}

static void add_semicolon(Repair *repair, const Culprit *culprit, int token) {
    const int line = source_token(culprit->copy->source, token)->line;
    findings_take(repair->findings, finding_new(FINDING_ERROR, culprit->copy->name, line,
                                                REMARK(CAUSE_SEMICOLON_MISSING)));
    note_repair(repair, culprit->copy->name, line, REMARK(CAUSE_SEMICOLON_SUPPLIED));
    insert_after(repair, culprit->copy, token, ";");
}

static void drop_comment(Repair *repair, const Unit *unit, const Culprit *culprit) {
    const int line = culprit->token->line;
    findings_take(repair->findings,
                  finding_new(FINDING_ERROR, culprit->copy->name, line, describe_damage(culprit)));
    note_repair(repair, culprit->copy->name, line, REMARK(CAUSE_COMMENT_ENDED));
    replace_token(repair, culprit->copy, culprit->token, "");
    if (culprit->item != NULL && culprit->item->kind == ITEM_FUNCTION) {
        lose_item(repair, unit, culprit);
    }
}

void remove_culprit(Repair *repair, const Unit *unit, const Culprit *culprit) {
    const Copy *copy = culprit->copy;
    if (culprit->token->kind == TOKEN_COMMENT) {
        drop_comment(repair, unit, culprit);
    } else if (!is_code(culprit->token)) {
        drop_directive(repair, culprit);
    } else if (semicolon_place(culprit) >= 0 &&
               answer_in(repair->draft, copy, culprit->item) == NULL &&
               first_try(repair, "end %s:%d", copy->name, culprit->token->line)) {
        add_semicolon(repair, culprit, semicolon_place(culprit));
    } else {
        lose_item(repair, unit, culprit);
    }
}

Repair *abandon_unit(const Draft *draft, const Unit *unit) {
    Repair *repair = repair_new(draft, EDIT_REPAIR);
    repair->abandoned = unit;
    if (unit->probe_of != NULL) {
        return repair;
    }
    note_repair(repair, unit->copy->name, 0, REMARK(CAUSE_FILE_SET_ASIDE));
    FOR_EACH (const Item, item, unit->copy->source->items) {
        if (item->names->len > 0) {
            add_cause(repair, add_loss(repair, unit->copy->name, item, NULL), 0,
                      quote_or(first_error(unit->object), CAUSE_COMPILER_EXHAUSTED));
        }
    }
    return repair;
}

/* Each failure without a place may have cost the compiler's whole allowance of time. */
static bool may_try_blindly(Repair *repair, const Unit *unit) {
    for (int count = 0; count < MOST_BLIND_TRIES; count++) {
        if (first_try(repair, "guess %d in %s", count, unit->stem)) {
            return true;
        }
    }
    return false;
}

Repair *remove_first_error(const Draft *draft, const Unit *unit) {
    g_autoptr(Repair) repair = repair_new(draft, EDIT_REPAIR);
    if (!unit->object->is_compiled) {
        const Culprit culprit = find_culprit(draft, unit);
        if (culprit.copy == NULL || (culprit.error == NULL && !may_try_blindly(repair, unit))) {
            return abandon_unit(draft, unit);
        }
        remove_culprit(repair, unit, &culprit);
    }
    return g_steal_pointer(&repair);
}

Repair *remove_damage(const Draft *draft, const Unit *unit) {
    Repair *repair = repair_new(draft, EDIT_REPAIR);
    const Culprit culprit = unit->object->is_compiled ? (Culprit){0} : find_culprit(draft, unit);
    if (culprit.copy != NULL && culprit.error != NULL) {
        g_autoptr(Remark) damage = describe_damage(&culprit);
        if (damage != NULL || !is_code(culprit.token)) {
            remove_culprit(repair, unit, &culprit);
        }
    }
    return repair;
}
