#include "mend/repair.h"

#include "base/list.h"
#include "csource/shape.h"

Repair *repair_new(const Draft *draft, EditKind kind) {
    const Repair repair = {.draft = draft,
                           .kind = kind,
                           .edits = LIST_OF(edit_free),
                           .findings = findings_new(),
                           .reviews = messages_new(),
                           .losses = LIST_OF(loss_free),
                           .attempts = LIST_OF(g_free)};
    return g_memdup2(&repair, sizeof repair);
}

void repair_free(Repair *repair) {
    g_ptr_array_unref(repair->edits);
    g_ptr_array_unref(repair->findings);
    g_ptr_array_unref(repair->reviews);
    g_ptr_array_unref(repair->losses);
    g_ptr_array_unref(repair->attempts);
    g_free(repair);
}

bool repair_changes_code(const Repair *repair) {
    return repair->edits->len > 0 || repair->abandoned != NULL;
}

bool is_untried(const Repair *repair, const char *name) {
    return !names_have(repair->draft->attempts, name) && !names_have(repair->attempts, name);
}

bool first_try(Repair *repair, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *name = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!is_untried(repair, name)) {
        return false;
    }
    names_add(repair->attempts, name);
    return true;
}

static void add_edit(Repair *repair, const Copy *copy, int offset, int end, const char *text) {
    g_ptr_array_add(repair->edits,
                    edit_new(repair->kind, copy->name, copy->source->text, offset, end, text));
}

void replace_token(Repair *repair, const Copy *copy, const Token *token, const char *text) {
    add_edit(repair, copy, token->offset, token->end, text);
}

void insert_before(Repair *repair, const Copy *copy, int token, const char *text) {
    const int offset = source_token(copy->source, token)->offset;
    add_edit(repair, copy, offset, offset, text);
}

void insert_after(Repair *repair, const Copy *copy, int token, const char *text) {
    const int end = source_token(copy->source, token)->end;
    add_edit(repair, copy, end, end, text);
}

void replace_code(Repair *repair, const Copy *copy, int first, int last, const char *text) {
    for (int start = first, end = first; start <= last; start = ++end) {
        while (end <= last && is_code(source_token(copy->source, end))) {
            end++;
        }
        if (end > start) {
            add_edit(repair, copy, source_token(copy->source, start)->offset,
                     source_token(copy->source, end - 1)->end, start == first ? text : "");
        }
    }
}

void rename_between(Repair *repair, const Copy *copy, int first, int last, const char *name,
                    const char *new_name) {
    for (int index = first; index <= last; index++) {
        const Token *token = source_token(copy->source, index);
        if (token_is(token, name) && !token_among(source_token(copy->source, index - 1), ". ->")) {
            replace_token(repair, copy, token, new_name);
        }
    }
}

void reduce_to_declaration(Repair *repair, const Copy *copy, const Item *item, const char *name) {
    g_autofree char *declaration = declaration_of(copy->source, item, name);
    g_autofree char *statement = g_strconcat(declaration, ";", NULL);
    replace_code(repair, copy, item->first, item->last, statement);
}

void add_to_prelude(Repair *repair, const Unit *unit, const char *text) {
    const int end = (int)strlen(unit->prelude->source->text);
    add_edit(repair, unit->prelude, end, end, text);
}

void insert_lines(Repair *repair, const Copy *copy, int line, const char *old_text,
                  const char *text) {
    Edit *edit = edit_new(EDIT_INSERTION, copy->name, old_text, 0, (int)strlen(old_text), text);
    edit->line = line;
    g_ptr_array_add(repair->edits, edit);
}

bool add_guard(Repair *repair, const Copy *copy) {
    const bool is_new = first_try(repair, "guard %s", copy->name);
    if (is_new) {
        insert_lines(repair, copy, 1, "", "#pragma once");
    }
    return is_new;
}

void add_review(Repair *repair, const char *file, Message *message) {
    messages_take(repair->reviews, message_about(message, file));
    message_unref(message);
}

void note_repair(Repair *repair, const char *file, int line, Message *message) {
    add_review(repair, file, message_ref(message));
    findings_take(repair->findings, finding_new(FINDING_BUILD, file, line, message));
    repair->shows_fault = true;
}

Loss *add_loss(Repair *repair, const char *file, const Item *item, const char *name) {
    Loss *loss = g_new(Loss, 1);
    *loss = (Loss){g_strdup(file), LIST_OF(g_free), .findings = findings_new()};
    loss->mentions = item != NULL ? g_strdupv(item->mentions) : g_new0(char *, 1);
    if (item == NULL) {
        names_add(loss->names, name);
    } else {
        FOR_EACH (const Name, declared, item->names) {
            if (declared->is_defined) {
                g_ptr_array_add(loss->names, g_strdup(declared->text));
            }
        }
    }
    g_ptr_array_add(repair->losses, loss);
    return loss;
}

void add_cause(Repair *repair, Loss *loss, int line, Message *message) {
    findings_take(loss->findings,
                  finding_new(FINDING_ERROR, loss->file, line, message_ref(message)));
    findings_take(repair->findings, finding_new(FINDING_ERROR, loss->file, line, message));
}

void show_required(Repair *repair, const Answer *answer, Loss *loss, int line) {
    g_autofree char *required = declaration_of(answer->template, answer->required, answer->name);
    const char *shown = required + (g_str_has_prefix(required, "extern ") ? strlen("extern ") : 0);
    add_cause(repair, loss, line, MESSAGE(MSG_SIGNATURE_REQUIRED, answer->name, shown));
}

static char *prototype_in(const GPtrArray *copies, const char *name) {
    FOR_EACH (const Copy, copy, copies) {
        FOR_EACH (const Item, item, copy->source->items) {
            const Name *declared = item_declares(item, name);
            if (declared != NULL && declared->kind == NAME_FUNCTION) {
                return declaration_of(copy->source, item, name);
            }
        }
    }
    return NULL;
}

Message *describe_diagnostic(const Draft *draft, const Diagnostic *diagnostic) {
    g_autofree char *prototype = NULL;
    if (is_about_arguments(diagnostic)) {
        prototype = prototype_in(draft->copies, diagnostic->subject);
        prototype = prototype != NULL ? prototype : prototype_in(draft->given, diagnostic->subject);
    }
    return diagnostic_message(diagnostic, prototype);
}

void report_diagnostic(Repair *repair, const Diagnostic *diagnostic) {
    const Location *place = student_place(repair->draft, diagnostic);
    const FindingKind warning = diagnostic->counts ? FINDING_WARNING : FINDING_NOTE;
    if (place != NULL) {
        findings_take(repair->findings,
                      finding_new(diagnostic->is_error ? FINDING_ERROR : warning, place->file,
                                  place->line, describe_diagnostic(repair->draft, diagnostic)));
    }
}
