#include "compile/compiler.h"

#include "base/files.h"
#include "base/list.h"
#include "compile/answer.h"
#include "compile/reading.h"
#include "csource/shape.h"

#include <stdio.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

static char *path_of(const Compiler *compiler, const char *stem, const char *ending) {
    return g_strconcat(compiler->box, "/", stem, ending, NULL);
}

static bool lacks_brace(const Copy *copy) {
    FOR_EACH (const Item, item, copy->source->items) {
        if (item->damage == DAMAGE_MISSING_BRACE) {
            return true;
        }
    }
    return false;
}

/* A copy's text, followed by code that compares the types of its answers with the template's. The
 * cast's warning spares differences that change nothing in a call, such as const. */
static char *text_of(const Draft *draft, const Copy *copy) {
    GString *text = copy_render(copy);
    FOR_EACH (const Answer, answer, draft->answers) {
        if (answer->home == copy && item_to_check(draft, answer) != NULL && !lacks_brace(copy)) {
            g_autofree char *type = type_of(answer->template, answer->required, answer->name);
            g_string_append_printf(text, "\n#line 1 \"" SIGNATURE_CHECK "%s\"\n", answer->name);
            g_string_append_printf(text,
                                   answer->required->kind == ITEM_FUNCTION
                                       ? "_Static_assert(sizeof((__typeof__(%s) *)%s), \"\");\n"
                                       : "_Static_assert(sizeof(%s) <= sizeof %s, \"\");\n",
                                   type, answer->name);
        }
    }
    return g_string_free(text, FALSE);
}

/* Every header counts, since the prelude or an insertion may include it. */
static char *inputs_of(const Draft *draft, const Unit *unit) {
    g_autoptr(GString) inputs = g_string_new(unit->prelude->source->text);
    g_autoptr(GPtrArray) seen = copies_seen_by(draft, unit->copy);
    FOR_EACH (const Copy, copy, draft->copies) {
        if (is_header(copy) || g_ptr_array_find(seen, copy, NULL)) {
            g_autofree char *text = text_of(draft, copy);
            g_string_append_printf(inputs, "\f%s", text);
        }
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, inputs->str, -1);
}

bool is_stale(const Draft *draft, const Unit *unit) {
    g_autofree char *inputs = inputs_of(draft, unit);
    return !unit->is_abandoned && g_strcmp0(inputs, unit->object->inputs) != 0;
}

static bool write_sources(const Compiler *compiler, const Draft *draft, GError **error) {
    bool written = true;
    FOR_EACH (const Copy, copy, draft->copies) {
        g_autofree char *text = text_of(draft, copy);
        written = written && write_in_box(compiler, copy->name, text, error);
    }
    FOR_EACH (const Copy, copy, draft->given) {
        g_autofree char *name = join_path("given", copy->name);
        written = written && write_in_box(compiler, name, copy->source->text, error);
    }
    FOR_EACH_TEXT (header, WRAPPED_HEADERS) {
        g_autofree char *name = join_path("wrappers", header);
        g_autofree char *text = header_wrapper(header);
        written = written && write_in_box(compiler, name, text, error);
    }
    return written;
}

static bool add_to_script(GString *script, const Compiler *compiler, const Draft *draft,
                          const Unit *unit, GError **error) {
    g_autofree char *object = path_of(compiler, unit->stem, ".o");
    g_autofree char *source = g_shell_quote(unit->copy->name);
    g_autofree char *flags = flags_of(draft, unit);
    g_autofree char *prelude = prelude_of(draft, unit);
    unlink(object);
    g_string_append_printf(script, "compile %s %s %s%s%s", unit->stem, unit->prelude->name,
                           strchr("-@", unit->copy->name[0]) != NULL ? "./" : "", source, flags);
    return write_in_box(compiler, unit->prelude->name, prelude, error) &&
           (unit->probe_of == NULL ||
            write_in_box(compiler, unit->copy->name, unit->copy->source->text, error));
}

static Object *collect(const Compiler *compiler, const Draft *draft, const Unit *unit,
                       const char *stem) {
    Object *object = object_new();
    g_autofree char *log = take_log(compiler, stem);
    g_autofree char *path = path_of(compiler, stem, ".o");
    if (log != NULL) {
        object->inputs = inputs_of(draft, unit);
        read_log(object, log);
        read_object_file(object, path);
    }
    return object;
}

/* Defines `compile STEM PRELUDE ARGUMENTS...`. */
static GString *start_script(void) {
    GString *script = g_string_new("compile() { unit=$1; shift; ");
    append_gcc(script, GCC_ANSWER);
    return g_string_append(script, " -g -Igiven -isystem wrappers -idirafter . -include \"$@\" "
                                   "-o $unit.o 2>$unit.log || rm -f $unit.o; }\n");
}

GPtrArray *compile_units(const Compiler *compiler, const Draft *draft, const GPtrArray *units,
                         GError **error) {
    g_autoptr(GString) script = start_script();
    FOR_EACH (const Unit, unit, units) {
        if (!add_to_script(script, compiler, draft, unit, error)) {
            return NULL;
        }
        end_command(script, compiler, unit_index);
    }
    if (units->len > 0 &&
        !(write_sources(compiler, draft, error) && run_logged(compiler, script->str, error))) {
        return NULL;
    }
    GPtrArray *objects = g_ptr_array_new();
    FOR_EACH (const Unit, unit, units) {
        g_ptr_array_add(objects, collect(compiler, draft, unit, unit->stem));
    }
    return objects;
}

Object *compile_instead(const Compiler *compiler, const Draft *draft, const Unit *unit,
                        const char *text, const char *stem, GError **error) {
    g_autoptr(GString) script = start_script();
    g_autofree char *object = path_of(compiler, stem, ".o");
    g_autofree char *file = g_strconcat(stem, ".c", NULL);
    g_autofree char *name = g_strescape(unit->copy->name, NULL);
    g_autofree char *placed = g_strdup_printf("#line 1 \"%s\"\n%s", name, text);
    g_autofree char *flags = flags_of(draft, unit);
    unlink(object);
    g_string_append_printf(script,
                           "compile %s %s %s%s -w -g1 -fmax-errors=0 -ftrack-macro-expansion=0\n",
                           stem, unit->prelude->name, file, flags);
    return write_in_box(compiler, file, placed, error) && run_logged(compiler, script->str, error)
               ? collect(compiler, draft, unit, stem)
               : NULL;
}
