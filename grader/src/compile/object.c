#include "compile/object.h"

#include "base/list.h"

Location *place_new(const char *file, int line, int column) {
    return g_memdup2(&(Location){g_strdup(file), line, column}, sizeof(Location));
}

void place_free(Location *place) {
    g_free(place->file);
    g_free(place);
}

Diagnostic *object_add_diagnostic(Object *object) {
    Diagnostic *diagnostic = g_new0(Diagnostic, 1);
    diagnostic->places = LIST_OF(place_free);
    g_ptr_array_add(object->diagnostics, diagnostic);
    return diagnostic;
}

static void diagnostic_free(Diagnostic *diagnostic) {
    g_free(diagnostic->message);
    g_free(diagnostic->subject);
    g_free(diagnostic->signature_of);
    g_ptr_array_unref(diagnostic->places);
    g_free(diagnostic);
}

Object *object_new(void) {
    const Object empty = {.diagnostics = LIST_OF(diagnostic_free),
                          .needed = LIST_OF(g_free),
                          .defined = LIST_OF(g_free),
                          .common = LIST_OF(g_free)};
    return g_memdup2(&empty, sizeof empty);
}

void object_free(Object *object) {
    g_free(object->inputs);
    g_ptr_array_unref(object->diagnostics);
    g_ptr_array_unref(object->needed);
    g_ptr_array_unref(object->defined);
    g_ptr_array_unref(object->common);
    g_free(object);
}

const Location *diagnostic_place(const Diagnostic *diagnostic) {
    return diagnostic->places->pdata[0];
}

bool is_between(const Location *place, const char *file, int line, int last_line) {
    return place != NULL && g_str_equal(place->file, file) && line <= place->line &&
           place->line <= last_line;
}

const Diagnostic *first_error(const Object *object) {
    FOR_EACH (const Diagnostic, diagnostic, object->diagnostics) {
        if (diagnostic->is_error) {
            return diagnostic;
        }
    }
    return NULL;
}

bool is_check_name(const char *name) {
    return g_str_has_prefix(name, "__ubsan_") || g_str_has_prefix(name, "__asan_");
}
