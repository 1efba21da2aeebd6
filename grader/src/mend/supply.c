/* Supplies what a file forgot to declare. None of it costs a question. */
#include "base/list.h"
#include "base/text.h"
#include "csource/shape.h"
#include "csource/standard.h"
#include "mend/mend.h"

static bool declares(const Copy *copy, const char *name) {
    FOR_EACH (const Item, item, copy->source->items) {
        if (item_declares(item, name) != NULL) {
            return true;
        }
    }
    return false;
}

static const char *header_of(const Draft *draft, const char *name) {
    const Question *question = exam_question_defining(draft->exam, name);
    if (question != NULL && question->kind == KIND_DEFINITION) {
        return question->file;
    }
    FOR_EACH (const Copy, copy, draft->given) {
        if (declares(copy, name)) {
            return copy->name;
        }
    }
    FOR_EACH (const Copy, copy, draft->copies) {
        if (is_header(copy) && standard_header_of(name) == NULL && declares(copy, name)) {
            return copy->name;
        }
    }
    return standard_header_of(name);
}

/* The file's own names are hidden from the header, which it never meant to agree with. */
void include_in_prelude(Repair *repair, const Unit *unit, const char *header) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) after = g_string_new(NULL);
    FOR_EACH (const Item, item, unit->copy->source->items) {
        FOR_EACH (const Name, name, item->names) {
            if (name->kind != NAME_TAG && standard_header_of(name->text) != header) {
                g_string_append_printf(text, "#define %s hidden_%s\n", name->text, name->text);
                g_string_append_printf(after, "#undef %s\n", name->text);
            }
        }
    }
    g_string_append_printf(text, "#include \"%s\"\n%s", header, after->str);
    add_to_prelude(repair, unit, text->str);
}

/* A call without a declaration builds, unless what it calls is a macro of the C library. */
static bool is_only_a_warning(const Diagnostic *diagnostic) {
    const char *name = diagnostic->subject;
    return !diagnostic->is_error && !g_str_equal(name, "assert") && !g_str_has_prefix(name, "va_");
}

static void supply_header(Repair *repair, const Unit *unit, const Diagnostic *diagnostic,
                          const Location *place) {
    const char *header = header_of(repair->draft, diagnostic->subject);
    if (header == NULL || !is_untried(repair, unit->prelude->name) ||
        g_str_equal(header, place->file) ||
        !first_try(repair, "include %s in %s", header, unit->stem)) {
        return;
    }
    const bool is_optional = unit->object->is_compiled && is_only_a_warning(diagnostic);
    repair->kind = is_optional ? EDIT_PRECAUTION : EDIT_REPAIR;
    include_in_prelude(repair, unit, header);
    repair->kind = EDIT_REPAIR;
    if (!is_only_a_warning(diagnostic)) {
        report_diagnostic(repair, diagnostic);
        note_repair(repair, place->file, place->line, MESSAGE(MSG_INCLUDE_SUPPLIED, header));
    }
}

/* The file where the student defines a function that `caller` can call, or NULL. */
static const Copy *file_defining(const Draft *draft, const Copy *caller, const char *name) {
    const Copy *found = NULL;
    FOR_EACH (const Copy, copy, draft->copies) {
        const Item *item = source_definition(copy->source, name);
        if (item != NULL && item->kind == ITEM_FUNCTION &&
            (copy == caller || (found == NULL && !item->is_static && find_unit(draft, copy)))) {
            found = copy;
        }
    }
    return found;
}

/* Undeclared calls to another file work as they are, unless the result or an argument is special.
 */
static bool needs_prototype(const char *declaration) {
    const bool is_plain =
        g_str_has_prefix(declaration, "int ") || g_str_has_prefix(declaration, "void ");
    return !is_plain || strcspn(declaration, "*") < strcspn(declaration, "(") ||
           strstr(declaration, "double") != NULL || strstr(declaration, "float") != NULL;
}

/* A function that is unknown below its definition has a typo in its header, which is not copied. */
static bool supply_prototype(Repair *repair, const Copy *home, const char *name,
                             const Location *place) {
    const Copy *caller = find_copy(repair->draft->copies, place->file);
    const Item *definition = source_definition(home->source, name);
    const Item *item = item_at(caller, place);
    g_autofree char *declaration = declaration_of(home->source, definition, name);
    if (item == NULL || item->kind != ITEM_FUNCTION ||
        (home != caller ? !needs_prototype(declaration) : definition->first < item->first) ||
        !first_try(repair, "declare %s in %s", name, caller->name)) {
        return false;
    }
    g_autofree char *prototype =
        g_strconcat(definition->is_static ? "static " : "", declaration, "; ", NULL);
    insert_before(repair, caller, item->first, prototype);
    return true;
}

/* Calling a function above its definition is an error if the two then disagree. */
static void note_late_definition(Repair *repair, const Unit *unit, const char *name,
                                 const Location *place) {
    FOR_EACH (const Diagnostic, diagnostic, unit->object->diagnostics) {
        if (diagnostic->is_error && g_str_equal(diagnostic->subject, name)) {
            report_diagnostic(repair, diagnostic);
            note_repair(repair, place->file, place->line, MESSAGE(MSG_PROTOTYPE_SUPPLIED, name));
        }
    }
}

static void supply_name(Repair *repair, const Unit *unit, const Diagnostic *diagnostic) {
    const char *name = diagnostic->subject;
    const Location *place = student_place(repair->draft, diagnostic);
    if (place == NULL || (unit->probe_of != NULL && list_contains(unit->probe_of->defines, name))) {
        return;
    }
    const Copy *home =
        file_defining(repair->draft, find_copy(repair->draft->copies, place->file), name);
    if (home == NULL || diagnostic->kind != DIAGNOSTIC_IMPLICIT_CALL) {
        supply_header(repair, unit, diagnostic, place);
    } else if (supply_prototype(repair, home, name, place)) {
        note_late_definition(repair, unit, name, place);
    }
}

/* A file that is read twice clashes with itself. */
static bool clashes_with_itself(const Diagnostic *error) {
    const Location *place = diagnostic_place(error);
    const Location *note = error->places->len > 1 ? error->places->pdata[1] : NULL;
    const bool is_clash =
        error->kind == DIAGNOSTIC_REDEFINITION || error->kind == DIAGNOSTIC_CONFLICTING_TYPES;
    return error->kind == DIAGNOSTIC_ENDLESS_INCLUDE ||
           (is_clash && note != NULL && g_str_equal(note->file, place->file) &&
            note->line == place->line && note->column == place->column);
}

/* Then it may be the grader that had a file read twice. */
static bool has_supplied_header(const Unit *unit) {
    return strstr(unit->prelude->source->text, "#include") != NULL;
}

static void supply_guards(Repair *repair, const Unit *unit) {
    FOR_EACH (const Diagnostic, diagnostic, unit->object->diagnostics) {
        const Copy *copy = find_copy(repair->draft->copies, diagnostic_place(diagnostic)->file);
        if (diagnostic->is_error && copy != NULL && clashes_with_itself(diagnostic) &&
            add_guard(repair, copy) && !has_supplied_header(unit) && unit->probe_of == NULL) {
            report_diagnostic(repair, diagnostic);
            note_repair(repair, copy->name, 1, MESSAGE(MSG_GUARD_SUPPLIED));
        }
    }
}

/* Headers that were added for mere warnings must not bring an error. If they do, they are taken
 * out, and the unit gets no more: its prelude's name then stands among the attempts. */
static void withdraw_headers(Repair *repair, const Unit *unit) {
    const Copy *prelude = unit->prelude;
    g_autoptr(GString) text = g_string_new(prelude->source->text);
    guint removed = 0;
    FOR_EACH (const Edit, edit, repair->draft->edits) {
        if (edit->kind == EDIT_PRECAUTION && g_str_equal(edit->file, prelude->name) &&
            edit->offset >= unit->sound_prelude) {
            removed += g_string_replace(text, edit->new_text, "", 1);
        }
    }
    if (removed > 0 && first_try(repair, "%s", prelude->name)) {
        const Token whole = {.end = (int)strlen(prelude->source->text)};
        replace_token(repair, prelude, &whole, text->str);
    }
}

Repair *supply_declarations(const Draft *draft, const Unit *unit) {
    Repair *repair = repair_new(draft, EDIT_REPAIR);
    supply_guards(repair, unit);
    if (!repair_changes_code(repair)) {
        withdraw_headers(repair, unit);
    }
    if (repair_changes_code(repair)) {
        return repair;
    }
    FOR_EACH (const Diagnostic, diagnostic, unit->object->diagnostics) {
        if (diagnostic->kind == DIAGNOSTIC_IMPLICIT_CALL ||
            diagnostic->kind == DIAGNOSTIC_UNDECLARED) {
            supply_name(repair, unit, diagnostic);
        }
    }
    return repair;
}
