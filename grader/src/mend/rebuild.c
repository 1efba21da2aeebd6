#include "mend/rebuild.h"

#include "base/list.h"
#include "mend/slips.h"

/* Of one batch, each without the variants that the last one rejected. GCC names an undeclared
 * variable only once in a function, so one variant's error hides another's. */
enum { MOST_COMPILES = 10 };

Library *library_of(const Draft *draft, const QuestionRecord *built) {
    const Question *question = exam_question(draft->exam, built->id);
    g_autoptr(GPtrArray) ready = g_ptr_array_new();
    g_ptr_array_add(ready, (Question *)question);
    Library *library = library_new(draft, question->program, NULL, ready);
    if (!g_str_equal(library->file, built->library)) {
        library_free(library);
        library = library_new(draft, question->program, question, ready);
    }
    return library;
}

static bool touches(const GPtrArray *variants, const char *file) {
    for (guint i = 0; i < variants->len; i++) {
        const GPtrArray *edits = variants->pdata[i];
        for (guint j = 0; edits != NULL && j < edits->len; j++) {
            if (g_str_equal(((const Edit *)edits->pdata[j])->file, file)) {
                return true;
            }
        }
    }
    return false;
}

bool compile_edited(const Rebuild *rebuild, const Unit *unit, const char *stem) {
    g_autofree char *text =
        edits_apply(rebuild->variants->pdata[0], unit->copy->name, unit->copy->source->text);
    g_autoptr(Source) source = source_parse(text);
    g_autoptr(GString) whole =
        copy_render(&(Copy){unit->copy->name, source, unit->copy->insertions, false});
    g_string_prepend(whole, rebuild->data != NULL ? rebuild->data : "");
    g_autoptr(Object) object = compile_instead(rebuild->context->compiler, rebuild->context->draft,
                                               unit, whole->str, stem, rebuild->error);
    return object != NULL && object->is_compiled;
}

/* Leaves out the variants that the compiler complains of. Returns whether there were any. */
static bool drop_rejected(GPtrArray *variants, const Object *object) {
    bool has_dropped = false;
    FOR_EACH (const Diagnostic, diagnostic, object->diagnostics) {
        const char *file = diagnostic_place(diagnostic)->file;
        const guint64 number = g_str_has_prefix(file, VARIANT_FILE)
                                   ? g_ascii_strtoull(file + strlen(VARIANT_FILE), NULL, 10)
                                   : 0;
        if (diagnostic->is_error && number >= 1 && number <= variants->len) {
            g_clear_pointer(&variants->pdata[number - 1], g_ptr_array_unref);
            has_dropped = true;
        }
    }
    return has_dropped;
}

bool compile_variants(const Rebuild *rebuild, const Unit *unit, const char *stem) {
    for (int i = 0; i < MOST_COMPILES; i++) {
        g_autofree char *text = write_variants(unit->copy, rebuild->data, rebuild->variants);
        g_autoptr(Object) object = compile_instead(
            rebuild->context->compiler, rebuild->context->draft, unit, text, stem, rebuild->error);
        if (object == NULL || object->is_compiled || !drop_rejected(rebuild->variants, object)) {
            return object != NULL && object->is_compiled;
        }
    }
    return false;
}

bool rebuild_library(const Rebuild *rebuild, const char *stem) {
    g_autoptr(GPtrArray) libraries = LIST_OF(library_free);
    g_autoptr(GPtrArray) owned = LIST_OF(g_free);
    Library *library = list_add(libraries, library_of(rebuild->context->draft, rebuild->built));
    FOR_EACH (const Unit, unit, library->units) {
        if (touches(rebuild->variants, unit->copy->name)) {
            Unit *twin = list_add(owned, g_memdup2(unit, sizeof *unit));
            twin->stem = list_add(owned, g_strconcat(stem, "-", unit->stem, NULL));
            library->units->pdata[unit_index] = twin;
            if (!rebuild->recompile(rebuild, unit, twin->stem)) {
                return false;
            }
        }
    }
    library_rename(library, stem);
    return link_libraries(rebuild->context->compiler, rebuild->context->draft, libraries,
                          rebuild->error) &&
           library->is_linked;
}
