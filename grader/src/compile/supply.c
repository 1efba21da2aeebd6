/* Supplies what a file forgot to declare. None of it costs a question. */
#include "base/text.h"
#include "compile/includes.h"
#include "compile/shape.h"
#include "compile/standard.h"

static bool is_implicit_call(const Diagnostic *diagnostic) {
    return g_str_has_prefix(diagnostic->message, "implicit declaration of function");
}

static bool lacks_name(const Diagnostic *diagnostic) {
    return is_implicit_call(diagnostic) || diagnostic_says(diagnostic, "' undeclared") ||
           g_str_has_prefix(diagnostic->message, "unknown type name");
}

static bool declares(const Copy *copy, const char *name) {
    FOR_EACH (const Item, item, copy->source->items) {
        if (item_declares(item, name) != NULL) {
            return true;
        }
    }
    return false;
}

static const char *header_of(const Workshop *shop, const char *name) {
    const Question *question = exam_question_defining(shop->exam, name);
    if (question != NULL && question->kind == KIND_DEFINITION) {
        return question->file;
    }
    FOR_EACH (const Copy, copy, shop->given) {
        if (declares(copy, name)) {
            return copy->name;
        }
    }
    FOR_EACH (const Copy, copy, shop->copies) {
        if (is_header(copy) && standard_header_of(name) == NULL && declares(copy, name)) {
            return copy->name;
        }
    }
    return standard_header_of(name);
}

/* The file's own names are hidden from the header, which it never meant to agree with. */
static void include_in_prelude(Unit *unit, const char *header) {
    g_autoptr(GString) after = g_string_new(NULL);
    FOR_EACH (const Item, item, unit->copy->source->items) {
        FOR_EACH (const Name, name, item->names) {
            if (name->kind != NAME_TAG && standard_header_of(name->text) != header) {
                g_string_append_printf(unit->prelude, "#define %s hidden_%s\n", name->text,
                                       name->text);
                g_string_append_printf(after, "#undef %s\n", name->text);
            }
        }
    }
    g_string_append_printf(unit->prelude, "#include \"%s\"\n%s", header, after->str);
}

/* A call without a declaration builds, unless what it calls is a macro of the C library. */
static bool is_only_a_warning(const Diagnostic *diagnostic) {
    const char *name = diagnostic->subject;
    return !diagnostic->is_error && !g_str_equal(name, "assert") && !g_str_has_prefix(name, "va_");
}

static bool supply_header(Workshop *shop, Unit *unit, const Diagnostic *diagnostic,
                          const Place *place) {
    const char *header = header_of(shop, diagnostic->subject);
    if (header == NULL || unit->takes_no_header || g_str_equal(header, place->file) ||
        !first_try(shop, "include %s in %s", header, unit->stem)) {
        return false;
    }
    if (unit->symbols != NULL && unit->safe_prelude == NULL && is_only_a_warning(diagnostic)) {
        unit->safe_prelude = g_strdup(unit->prelude->str);
    }
    include_in_prelude(unit, header);
    if (!is_only_a_warning(diagnostic)) {
        report_diagnostic(shop, diagnostic);
        note_repair(shop, place->file, place->line, "The missing #include of %s was supplied.",
                    header);
    }
    return true;
}

/* The file where the student defines a function that `caller` can call, or NULL. */
static const Copy *file_defining(const Workshop *shop, const Copy *caller, const char *name) {
    const Copy *found = NULL;
    FOR_EACH (const Copy, copy, shop->copies) {
        const Item *item = source_definition(copy->source, name);
        if (item != NULL && item->kind == ITEM_FUNCTION &&
            (copy == caller || (found == NULL && !item->is_static && find_unit(shop, copy)))) {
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

static bool supply_prototype(Workshop *shop, const Copy *home, const char *name,
                             const Place *place) {
    Copy *caller = find_copy(shop->copies, place->file);
    const Item *definition = source_definition(home->source, name);
    const Item *item =
        source_item_of(caller->source, source_token_at(caller->source, place->line, place->column));
    g_autofree char *declaration = declaration_of(home->source, definition, name);
    if (item == NULL || item->kind != ITEM_FUNCTION ||
        (home != caller && !needs_prototype(declaration)) ||
        !first_try(shop, "declare %s in %s", name, caller->name)) {
        return false;
    }
    g_autofree char *prototype =
        g_strconcat(definition->is_static ? "static " : "", declaration, "; ", NULL);
    copy_prepend(caller, item->first, prototype);
    return true;
}

/* Calling a function above its definition is an error if the two then disagree. */
static void note_late_definition(Workshop *shop, const Unit *unit, const char *name,
                                 const Place *place) {
    FOR_EACH (const Diagnostic, diagnostic, unit->diagnostics) {
        if (diagnostic->is_error && g_str_equal(diagnostic->subject, name)) {
            report_diagnostic(shop, diagnostic);
            note_repair(shop, place->file, place->line,
                        "%s is called before it is declared; a prototype was supplied.", name);
        }
    }
}

static bool supply_name(Workshop *shop, Unit *unit, const Diagnostic *diagnostic) {
    const char *name = diagnostic->subject;
    const Place *place = student_place(shop, diagnostic);
    if (place == NULL || (unit->probe_of != NULL && list_contains(unit->probe_of->defines, name))) {
        return false;
    }
    const Copy *home = file_defining(shop, find_copy(shop->copies, place->file), name);
    if (home == NULL || !is_implicit_call(diagnostic)) {
        return supply_header(shop, unit, diagnostic, place);
    }
    if (!supply_prototype(shop, home, name, place)) {
        return false;
    }
    note_late_definition(shop, unit, name, place);
    return true;
}

/* A file that is read twice clashes with itself. */
static bool clashes_with_itself(const Diagnostic *error) {
    const Place *place = diagnostic_place(error);
    const Place *note = error->places->len > 1 ? error->places->pdata[1] : NULL;
    const bool is_clash =
        g_str_has_prefix(error->message, "rede") || g_str_has_prefix(error->message, "conflicting");
    return diagnostic_says(error, "#include nested") ||
           (is_clash && note != NULL && g_str_equal(note->file, place->file) &&
            note->line == place->line && note->column == place->column);
}

static bool supply_guards(Workshop *shop, const Unit *unit) {
    bool changed = false;
    FOR_EACH (const Diagnostic, diagnostic, unit->diagnostics) {
        Copy *copy = find_copy(shop->copies, diagnostic_place(diagnostic)->file);
        if (diagnostic->is_error && copy != NULL && !copy->is_guarded &&
            clashes_with_itself(diagnostic)) {
            copy->is_guarded = changed = true;
            if (unit->prelude->len == 0 && unit->probe_of == NULL) {
                report_diagnostic(shop, diagnostic);
                note_repair(shop, copy->name, 1, "It is included twice; a guard was supplied.");
            }
        }
    }
    return changed;
}

/* A header that was added for a mere warning must not bring an error. */
static bool withdraw_headers(Unit *unit) {
    g_autofree char *safe_prelude = g_steal_pointer(&unit->safe_prelude);
    if (safe_prelude == NULL || unit->symbols != NULL) {
        return false;
    }
    g_string_assign(unit->prelude, safe_prelude);
    unit->takes_no_header = true;
    return true;
}

bool supply_declarations(Workshop *shop, Unit *unit) {
    if (supply_guards(shop, unit) || withdraw_headers(unit)) {
        return true;
    }
    bool changed = false;
    FOR_EACH (const Diagnostic, diagnostic, unit->diagnostics) {
        changed |= lacks_name(diagnostic) && supply_name(shop, unit, diagnostic);
    }
    FOR_EACH (Copy, copy, shop->copies) {
        copy_commit(copy);
    }
    return changed;
}
