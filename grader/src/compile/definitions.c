#include "compile/definitions.h"

#include "base/files.h"
#include "base/text.h"
#include "compile/compile.h"
#include "compile/includes.h"
#include "compile/repair.h"

enum { MOST_ROUNDS = 40 };

static bool add_probe(Workshop *shop, const Question *question, GError **error) {
    g_autofree char *relative = g_strdup_printf("probes/%s.c", question->suite);
    g_autofree char *path = exam_path(shop->exam, "tests", relative);
    g_autofree char *text = read_text(path, error);
    g_autofree char *name = g_strdup_printf("probe~%s.c", question->suite);
    if (text == NULL) {
        return false;
    }
    add_unit(shop, copy_new(name, text), question);
    return write_in_box(shop, name, text, error);
}

bool add_probes(Workshop *shop, GError **error) {
    FOR_EACH (const Question, question, shop->exam->questions) {
        if (question->kind != KIND_DEFINITION) {
            continue;
        }
        if (!add_probe(shop, question, error)) {
            return false;
        }
        if (question == shop->only) {
            break;
        }
    }
    return true;
}

bool declares_any(const Item *item, const Question *question) {
    FOR_EACH (const Name, name, item->names) {
        if (list_contains(question->defines, name->text)) {
            return true;
        }
    }
    return false;
}

static bool has_tag(const Copy *copy, const char *tag) {
    FOR_EACH (const Item, item, copy->source->items) {
        FOR_EACH (const Name, name, item->names) {
            if (name->kind == NAME_TAG && g_str_equal(name->text, tag)) {
                return true;
            }
        }
    }
    return false;
}

static char *word_complaint(const Workshop *shop, const Question *question, Culprit culprit) {
    static const char assertion[] = "static assertion failed: \"";
    const Diagnostic *error = culprit.error;
    const Copy *copy = find_copy(shop->copies, question->file);
    if (error == NULL) {
        return g_strdup_printf("the compiler ran out of time or memory on %s", question->file);
    }
    if (culprit.copy != NULL) {
        return g_strdup_printf(
            "%s:%d does not compile: %s", culprit.copy->name, culprit.token->line,
            culprit.item->damage == DAMAGE_MISSING_SEMICOLON ? "a ; is missing" : error->message);
    }
    if (g_str_has_prefix(error->message, assertion)) {
        const char *text = error->message + strlen(assertion);
        g_autofree char *escaped = g_strndup(text, MAX(strlen(text), 1) - 1);
        return g_strcompress(escaped);
    }
    if (diagnostic_says(error, "undeclared") || diagnostic_says(error, "unknown type name")) {
        return g_strdup_printf(copy != NULL && has_tag(copy, error->subject)
                                   ? "%s needs a typedef in %s"
                                   : "%s is not defined in %s",
                               error->subject, question->file);
    }
    return g_strdup_printf("%s is not as the subject asks: %s", question->file, error->message);
}

static bool is_at_fault(const Question *question, Culprit culprit) {
    return culprit.copy == NULL ||
           (culprit.token->kind != TOKEN_COMMENT && declares_any(culprit.item, question));
}

/* Compiles a probe, repairing all that is not the definition itself. Ends with the probe compiled,
 * or with diagnostics that the definition has to answer for. */
static bool run_probe(Workshop *shop, Unit *probe, bool is_replaced, GError **error) {
    for (int round = 1; compile_stale(shop, probe, error); round++) {
        if (probe->symbols != NULL || round == MOST_ROUNDS) {
            return true;
        }
        if (!supply_declarations(shop, probe)) {
            const Culprit culprit = find_culprit(shop, probe);
            if (culprit.copy == NULL || (!is_replaced && is_at_fault(probe->probe_of, culprit))) {
                return true;
            }
            remove_culprit(shop, probe, culprit);
        }
    }
    return false;
}

static bool use_reference(Workshop *shop, Unit *probe, GError **error) {
    const Question *question = probe->probe_of;
    g_autofree char *path = exam_path(shop->exam, "reference", question->file);
    g_autofree char *text = read_text(path, error);
    if (text == NULL) {
        return false;
    }
    g_autoptr(Source) reference = source_parse(text);
    replace_definition(shop, question, reference, true);
    if (!run_probe(shop, probe, true, error)) {
        return false;
    }
    if (probe->symbols == NULL) {
        replace_definition(shop, question, reference, false);
    }
    return run_probe(shop, probe, true, error);
}

/* Probes that `only` merely depends on have no entry in the result. */
static void record_verdict(Workshop *shop, const Unit *probe) {
    const Question *question = probe->probe_of;
    const bool passed = probe->symbols != NULL;
    const Culprit culprit = passed ? (Culprit){0} : find_culprit(shop, probe);
    g_autofree char *complaint = passed ? g_strdup("") : word_complaint(shop, question, culprit);
    if (entry_of(shop, question) != NULL) {
        set_text(entry_of(shop, question), "probe", complaint);
    }
    if (!passed) {
        g_ptr_array_add(shop->wrong_definitions, (void *)question);
    }
    if (culprit.copy != NULL && culprit.error != NULL) {
        report_diagnostic(shop, culprit.error);
        note_repair(shop, culprit.copy->name, culprit.token->line,
                    "The definition for %s does not compile.", question->id);
    }
}

/* If the definition keeps the student's own files from compiling, that is worth showing. */
static void note_replacement(Workshop *shop, const Question *question) {
    FOR_EACH (const Unit, unit, shop->units) {
        const Diagnostic *error =
            unit->probe_of == NULL && unit->symbols == NULL ? first_error(unit->diagnostics) : NULL;
        const Place *place = error != NULL ? student_place(shop, error) : NULL;
        if (place != NULL) {
            report_diagnostic(shop, error);
            note_repair(shop, question->file, 0,
                        "The code does not compile as handed in; the model solution's definition "
                        "for %s was used.",
                        question->id);
            return;
        }
    }
}

static bool settle_definition(Workshop *shop, Unit *probe, GError **error) {
    if (!run_probe(shop, probe, false, error)) {
        return false;
    }
    record_verdict(shop, probe);
    if (probe->symbols != NULL) {
        return true;
    }
    if (!exam_has_reference(shop->exam)) {
        probe->is_abandoned = true;
        return true;
    }
    note_replacement(shop, probe->probe_of);
    return use_reference(shop, probe, error);
}

bool settle_definitions(Workshop *shop, GError **error) {
    FOR_EACH (Unit, unit, shop->units) {
        if (unit->probe_of != NULL && !settle_definition(shop, unit, error)) {
            return false;
        }
    }
    return true;
}
