#include "compile/workshop.h"

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"

#include <sys/stat.h>

/* The sentence that the arguments after `format` make. */
#define FORMAT_INTO(variable, format)                                                              \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    g_autofree char *(variable) = g_strdup_vprintf(format, arguments);                             \
    va_end(arguments)

static void unit_free(void *data) {
    Unit *unit = data;
    if (unit->probe_of != NULL) {
        copy_free(unit->copy);
    }
    g_free(unit->stem);
    g_string_free(unit->prelude, TRUE);
    g_free(unit->inputs);
    g_ptr_array_unref(unit->diagnostics);
    g_clear_pointer(&unit->symbols, symbols_free);
    g_free(unit->safe_prelude);
    g_free(unit);
}

static void answer_free(void *data) {
    g_free(((Answer *)data)->own_declaration);
    g_free(data);
}

static void loss_free(void *data) {
    Loss *loss = data;
    g_free(loss->file);
    g_strfreev(loss->names);
    g_strfreev(loss->mentions);
    json_decref(loss->findings);
    g_free(loss);
}

static GPtrArray *new_copy_list(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)copy_free);
}

Workshop *workshop_new(const Submission *submission, const Question *only, const Sandbox *sandbox,
                       const char *box) {
    Workshop *shop = g_new(Workshop, 1);
    *shop = (Workshop){.submission = submission,
                       .exam = submission->exam,
                       .only = only,
                       .sandbox = sandbox,
                       .box = box,
                       .copies = new_copy_list(),
                       .given = new_copy_list(),
                       .templates = new_copy_list(),
                       .answers = g_ptr_array_new_with_free_func(answer_free),
                       .units = g_ptr_array_new_with_free_func(unit_free),
                       .losses = g_ptr_array_new_with_free_func(loss_free),
                       .wrong_definitions = g_ptr_array_new(),
                       .tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       .questions = json_object(),
                       .findings = json_array(),
                       .reviews = json_array(),
                       .whole = true};
    return shop;
}

void workshop_free(Workshop *shop) {
    g_ptr_array_unref(shop->copies);
    g_ptr_array_unref(shop->given);
    g_ptr_array_unref(shop->templates);
    g_ptr_array_unref(shop->answers);
    g_ptr_array_unref(shop->units);
    g_ptr_array_unref(shop->losses);
    g_ptr_array_unref(shop->wrong_definitions);
    g_hash_table_unref(shop->tried);
    json_decref(shop->questions);
    json_decref(shop->findings);
    json_decref(shop->reviews);
    g_free(shop);
}

Copy *find_copy(const GPtrArray *copies, const char *name) {
    FOR_EACH (Copy, copy, copies) {
        if (g_strcmp0(copy->name, name) == 0) {
            return copy;
        }
    }
    return NULL;
}

Unit *find_unit(const Workshop *shop, const Copy *copy) {
    FOR_EACH (Unit, unit, shop->units) {
        if (unit->copy == copy) {
            return unit;
        }
    }
    return NULL;
}

Unit *add_unit(Workshop *shop, Copy *copy, const Question *probe_of) {
    Unit *unit = g_new(Unit, 1);
    *unit = (Unit){.copy = copy,
                   .probe_of = probe_of,
                   .stem = g_strdup_printf("unit%u", shop->units->len),
                   .prelude = g_string_new(NULL),
                   .diagnostics = g_ptr_array_new()};
    g_ptr_array_add(shop->units, unit);
    return unit;
}

bool is_header(const Copy *copy) {
    return g_str_has_suffix(copy->name, ".h");
}

json_t *entry_of(const Workshop *shop, const Question *question) {
    return json_object_get(shop->questions, question->id);
}

bool wants_code(const Workshop *shop, const Question *question) {
    return (question->kind == KIND_CODE || question->kind == KIND_PROGRAM) &&
           entry_of(shop, question) != NULL;
}

bool first_try(Workshop *shop, const char *format, ...) {
    FORMAT_INTO(key, format);
    return g_hash_table_add(shop->tried, g_steal_pointer(&key));
}

void add_finding(json_t *findings, json_t *finding) {
    FOR_EACH_JSON (known, findings) {
        if (json_equal(known, finding)) {
            json_decref(finding);
            return;
        }
    }
    json_array_append_new(findings, finding);
}

void note_repair(Workshop *shop, const char *file, int line, const char *format, ...) {
    FORMAT_INTO(sentence, format);
    add_finding(shop->findings, finding_new("build", file, line, sentence));
    add_sentence(shop->reviews, "%s: %s", file, sentence);
    shop->whole = false;
}

Loss *add_loss(Workshop *shop, const char *file, const Item *item, const char *name) {
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    if (item == NULL) {
        g_strv_builder_add(names, name);
    } else {
        FOR_EACH (const Name, declared, item->names) {
            if (declared->is_defined) {
                g_strv_builder_add(names, declared->text);
            }
        }
    }
    Loss *loss = g_new(Loss, 1);
    *loss = (Loss){g_strdup(file), g_strv_builder_end(names),
                   item != NULL ? g_strdupv(item->mentions) : split_list(NULL), json_array()};
    g_ptr_array_add(shop->losses, loss);
    return loss;
}

void add_cause(Workshop *shop, Loss *loss, int line, const char *format, ...) {
    FORMAT_INTO(message, format);
    add_finding(loss->findings, finding_new("error", loss->file, line, message));
    add_finding(shop->findings, finding_new("error", loss->file, line, message));
}

const Place *student_place(const Workshop *shop, const Diagnostic *diagnostic) {
    FOR_EACH (const Place, place, diagnostic->places) {
        if (find_copy(shop->copies, place->file) != NULL) {
            return place;
        }
    }
    return NULL;
}

void report_diagnostic(Workshop *shop, const Diagnostic *diagnostic) {
    const Place *place = student_place(shop, diagnostic);
    if (place != NULL) {
        add_finding(shop->findings, finding_new(diagnostic->is_error ? "error" : "warning",
                                                place->file, place->line, diagnostic->message));
    }
}

bool write_in_box(const Workshop *shop, const char *name, const char *text, GError **error) {
    g_autofree char *path = join_path(shop->box, name);
    g_autofree char *folder = g_path_get_dirname(path);
    return write_file(path, text, -1, error) &&
           ((chmod(path, 0644) == 0 && (strchr(name, '/') == NULL || chmod(folder, 0755) == 0)) ||
            set_system_error(error, "cannot set the permissions of %s", path));
}
