#include "mend/error_site.h"

#include "base/list.h"
#include "base/text.h"
#include "mend/mend.h"
#include "mend/typos.h"

enum { MOST_SINGLE_LOSSES = 12 }; /* Past these, and past mending, several go at once. */
enum { MOST_CAUSES = 3, MOST_BLIND_TRIES = 4, LONGEST_DIRECTIVE = 200 };

static ErrorSource blame_token(const Copy *copy, int index, const Diagnostic *error) {
    const Item *item = source_item_of(copy->source, index);
    return (ErrorSource){item != NULL ? copy : NULL, item, source_token(copy->source, index),
                         error};
}

static ErrorSource find_open_comment(const Copy *copy, const Diagnostic *error) {
    FOR_EACH (const Token, comment, copy->source->comments) {
        if (comment->unclosed) {
            const int before = source_token_at(copy->source, comment->line, comment->column);
            const Item *item = source_item_of(copy->source, before);
            return (ErrorSource){copy, item != NULL && before < item->last ? item : NULL, comment,
                                 error};
        }
    }
    return (ErrorSource){0};
}

/* The compiler notices a missing brace or semicolon late, in an item that is innocent. So damage
 * that comes before its first error is blamed instead. */
static ErrorSource find_damage(const Copy *copy, const Location *place, const Diagnostic *error) {
    const bool is_same_file = place != NULL && g_str_equal(place->file, copy->name);
    const int limit =
        is_same_file ? source_token_at(copy->source, place->line, place->column) : G_MAXINT;
    FOR_EACH (const Item, item, copy->source->items) {
        if (item->first <= limit && (item->damage != DAMAGE_NONE || item->kind == ITEM_JUNK)) {
            return blame_token(copy, MIN(limit, item->last), error);
        }
    }
    return (ErrorSource){0};
}

/* The assembler gives no place for assembly outside a function, nor for what it cannot resolve. */
static ErrorSource find_assembly(const Copy *copy, const Diagnostic *error) {
    for (int index = 0; index < (int)copy->source->tokens->len; index++) {
        if (token_among(source_token(copy->source, index), "asm __asm __asm__")) {
            return blame_token(copy, index, error);
        }
    }
    return (ErrorSource){0};
}

/* An #include whose name comes from a macro could not be vetted, and may never end. */
static ErrorSource find_computed_include(const Copy *copy, const Diagnostic *error) {
    for (int index = 0; index < (int)copy->source->tokens->len; index++) {
        g_autofree char *name = included_name(source_token(copy->source, index));
        if (g_strcmp0(name, "") == 0) {
            return blame_token(copy, index, error);
        }
    }
    return (ErrorSource){0};
}

static ErrorSource search(const GPtrArray *copies,
                          ErrorSource (*find)(const Copy *, const Diagnostic *),
                          const Diagnostic *error) {
    ErrorSource origin = {0};
    FOR_EACH (const Copy, copy, copies) {
        origin = origin.copy == NULL ? find(copy, error) : origin;
    }
    return origin;
}

static ErrorSource find_hidden_cause(const GPtrArray *seen, const Diagnostic *error) {
    const ErrorSource origin = search(seen, find_computed_include, error);
    return origin.copy != NULL ? origin : search(seen, find_assembly, error);
}

ErrorSource find_error_source(const Draft *draft, const Unit *unit) {
    const Diagnostic *error = first_error(unit->object);
    const Location *place = error != NULL ? student_place(draft, error) : NULL;
    const Copy *named = place != NULL ? find_copy(draft->copies, place->file) : NULL;
    g_autoptr(GPtrArray) seen = copies_seen_by(draft, unit->copy);
    if (unit->probe_of != NULL) {
        g_ptr_array_remove_index(seen, 0);
    }
    ErrorSource origin = search(seen, find_open_comment, error);
    for (guint i = seen->len; origin.copy == NULL && i-- > 0;) {
        const bool is_read_later =
            named != NULL && named != unit->copy && seen->pdata[i] == unit->copy;
        origin = is_read_later ? origin : find_damage(seen->pdata[i], place, error);
    }
    if (origin.copy == NULL && named != NULL) {
        origin =
            blame_token(named, source_token_at(named->source, place->line, place->column), error);
    } else if (origin.copy == NULL) {
        origin = find_hidden_cause(seen, error);
    }
    origin.error = error;
    return origin;
}

/* The grader's own words for damage on which the compiler's would mislead; or NULL. */
static Message *describe_damage(const ErrorSource *origin) {
    static const MessageId causes[] = {[DAMAGE_MISSING_SEMICOLON] = MSG_DECLARATION_LACKS_SEMICOLON,
                                       [DAMAGE_MISSING_BRACE] = MSG_BRACE_MISSING,
                                       [DAMAGE_EXTRA_BRACE] = MSG_BRACE_EXTRA,
                                       [DAMAGE_OPEN_BRACKET] = MSG_BRACKET_NEVER_CLOSED};
    if (origin->token->kind == TOKEN_COMMENT) {
        return MESSAGE(MSG_COMMENT_NEVER_CLOSED);
    }
    const Damage damage = origin->item->damage;
    const bool is_junk = damage == DAMAGE_MISSING_SEMICOLON && origin->item->kind == ITEM_JUNK;
    return damage == DAMAGE_NONE || is_junk ? NULL : MESSAGE(causes[damage]);
}

static Message *quote_or(const Diagnostic *error, MessageId otherwise) {
    return error != NULL ? MESSAGE(MSG_QUOTED, error->message) : MESSAGE(otherwise);
}

static void explain(Repair *repair, const Unit *unit, const ErrorSource *origin, Loss *loss) {
    FOR_EACH (const Diagnostic, diagnostic, unit->object->diagnostics) {
        const Location *place =
            diagnostic->is_error ? student_place(repair->draft, diagnostic) : NULL;
        if (place != NULL && g_str_equal(place->file, loss->file) &&
            item_at(origin->copy, place) == origin->item && loss->findings->len < MOST_CAUSES) {
            add_cause(repair, loss, place->line, MESSAGE(MSG_QUOTED, diagnostic->message));
        }
    }
    Message *damage = describe_damage(origin);
    if (damage != NULL || loss->findings->len == 0) {
        add_cause(repair, loss, origin->token->line,
                  damage != NULL ? damage : quote_or(origin->error, MSG_COMPILER_GAVE_UP));
    }
}

static void drop_directive(Repair *repair, const ErrorSource *origin) {
    g_autofree char *line = g_strndup(origin->token->text, strcspn(origin->token->text, "\n"));
    g_autofree char *shown = shorten(line, LONGEST_DIRECTIVE);
    if (origin->error != NULL) {
        report_diagnostic(repair, origin->error);
    }
    note_repair(repair, origin->copy->name, origin->token->line,
                MESSAGE(MSG_DIRECTIVE_DROPPED, shown));
    replace_token(repair, origin->copy, origin->token, "");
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

static void lose_item(Repair *repair, const Unit *unit, const ErrorSource *origin) {
    const Item *item = origin->item;
    const Answer *answer = answer_in(repair->draft, origin->copy, item);
    const bool is_function = item->kind == ITEM_FUNCTION;
    const bool is_in_header =
        is_function && item->damage == DAMAGE_NONE &&
        (is_set_aside(item) ||
         origin->token->offset < source_token(origin->copy->source, item->body)->offset);
    Loss *loss = add_loss(repair, origin->copy->name, item, NULL);
    explain(repair, unit, origin, loss);
    if (is_in_header && answer != NULL && answer->required != NULL) {
        show_required(repair, answer, loss, item->line);
    }
    note_repair(repair, origin->copy->name, item->line,
                is_function || answer != NULL ? MESSAGE(MSG_ITEM_SET_ASIDE, item_name(item))
                                              : MESSAGE(MSG_TEXT_SET_ASIDE));
    set_aside(repair, origin->copy, item, is_function ? !is_in_header : answer != NULL);
}

/* The token of a declaration after which a semicolon is missing, or -1. Within a struct, the
 * compiler points at the last token of the member or at the first of the next. */
static int semicolon_place(const ErrorSource *origin) {
    const Source *source = origin->copy->source;
    const int token = source_token_at(source, origin->token->line, origin->token->column);
    if (origin->item->kind != ITEM_DECLARATION) {
        return -1;
    }
    if (origin->item->damage != DAMAGE_NONE) {
        return origin->item->damage == DAMAGE_MISSING_SEMICOLON ? origin->item->last : -1;
    }
    const int before = token - (origin->token->starts_line && token > origin->item->first);
    return origin->error != NULL && origin->error->kind == DIAGNOSTIC_EXPECTED_SEMICOLON ? before
                                                                                         : -1;
}

static void add_semicolon(Repair *repair, const ErrorSource *origin, int token) {
    const int line = source_token(origin->copy->source, token)->line;
    findings_take(repair->findings, finding_new(FINDING_ERROR, origin->copy->name, line,
                                                MESSAGE(MSG_SEMICOLON_MISSING)));
    note_repair(repair, origin->copy->name, line, MESSAGE(MSG_SEMICOLON_SUPPLIED));
    insert_after(repair, origin->copy, token, ";");
}

static void drop_comment(Repair *repair, const Unit *unit, const ErrorSource *origin) {
    const int line = origin->token->line;
    findings_take(repair->findings,
                  finding_new(FINDING_ERROR, origin->copy->name, line, describe_damage(origin)));
    note_repair(repair, origin->copy->name, line, MESSAGE(MSG_COMMENT_ENDED));
    replace_token(repair, origin->copy, origin->token, "");
    if (origin->item != NULL && origin->item->kind == ITEM_FUNCTION) {
        lose_item(repair, unit, origin);
    }
}

void remove_error_source(Repair *repair, const Unit *unit, const ErrorSource *origin) {
    const Copy *copy = origin->copy;
    if (origin->token->kind == TOKEN_COMMENT) {
        drop_comment(repair, unit, origin);
    } else if (!is_code(origin->token)) {
        drop_directive(repair, origin);
    } else if (semicolon_place(origin) >= 0 &&
               answer_in(repair->draft, copy, origin->item) == NULL &&
               first_try(repair, "end %s:%d", copy->name, origin->token->line)) {
        add_semicolon(repair, origin, semicolon_place(origin));
    } else {
        lose_item(repair, unit, origin);
    }
}

Repair *abandon_unit(const Draft *draft, const Unit *unit) {
    Repair *repair = repair_new(draft, EDIT_REPAIR);
    repair->abandoned = unit;
    if (unit->probe_of != NULL) {
        return repair;
    }
    note_repair(repair, unit->copy->name, 0, MESSAGE(MSG_FILE_SET_ASIDE));
    FOR_EACH (const Item, item, unit->copy->source->items) {
        if (item->names->len > 0) {
            add_cause(repair, add_loss(repair, unit->copy->name, item, NULL), 0,
                      quote_or(first_error(unit->object), MSG_COMPILER_EXHAUSTED));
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

/* From a bracket that is left open, the compiler may run on into the next function. */
static bool has_paired_brackets(const Source *source, const Item *item) {
    int depth = 0;
    for (int i = item->body; i <= item->last && depth >= 0; i++) {
        depth += token_among(source_token(source, i), "( [") -
                 token_among(source_token(source, i), ") ]");
    }
    return depth == 0;
}

static bool is_in_sound_body(const ErrorSource *origin) {
    const Item *item = origin->item;
    return origin->copy != NULL && item != NULL && item->kind == ITEM_FUNCTION &&
           item->damage == DAMAGE_NONE && is_code(origin->token) &&
           origin->token->offset > source_token(origin->copy->source, item->body)->offset &&
           has_paired_brackets(origin->copy->source, item);
}

/* An error between a function's braces causes none outside them. So the functions of the next
 * errors can go with it, up to an error of another sort. */
static void remove_following(Repair *repair, const Unit *unit, ErrorSource last) {
    FOR_EACH (const Diagnostic, error, unit->object->diagnostics) {
        const Location *place = error->is_error ? student_place(repair->draft, error) : NULL;
        const ErrorSource next =
            place != NULL && g_str_equal(place->file, last.copy->name)
                ? blame_token(last.copy,
                              source_token_at(last.copy->source, place->line, place->column), error)
                : (ErrorSource){0};
        if (error->is_error && !is_in_sound_body(&next)) {
            return;
        }
        if (error->is_error && next.item->first > last.item->first) {
            lose_item(repair, unit, &next);
            last = next;
        }
    }
}

Repair *remove_first_error(const Draft *draft, const Unit *unit) {
    g_autoptr(Repair) repair = repair_new(draft, EDIT_REPAIR);
    if (!unit->object->is_compiled) {
        const ErrorSource origin = find_error_source(draft, unit);
        if (origin.copy == NULL || (origin.error == NULL && !may_try_blindly(repair, unit))) {
            return abandon_unit(draft, unit);
        }
        remove_error_source(repair, unit, &origin);
        if (draft->losses->len >= MOST_SINGLE_LOSSES && !may_mend_more(draft) &&
            is_in_sound_body(&origin)) {
            remove_following(repair, unit, origin);
        }
    }
    return g_steal_pointer(&repair);
}

Repair *remove_damage(const Draft *draft, const Unit *unit) {
    Repair *repair = repair_new(draft, EDIT_REPAIR);
    const ErrorSource origin =
        unit->object->is_compiled ? (ErrorSource){0} : find_error_source(draft, unit);
    if (origin.copy != NULL && origin.error != NULL) {
        g_autoptr(Message) damage = describe_damage(&origin);
        if (damage != NULL || !is_code(origin.token)) {
            remove_error_source(repair, unit, &origin);
        }
    }
    return repair;
}
