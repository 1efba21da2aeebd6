#include "mend/typo_trials.h"

#include "base/list.h"

enum { MOST_TRIALS = 120 }; /* Compilations of guesses, for one submission. */

/* Compiles a unit as it would be with some edits. NULL if the grader failed. */
static Object *compile_with(const Compiler *compiler, const Draft *draft, Unit *unit,
                            const GPtrArray *edits, GError **error) {
    g_autoptr(GPtrArray) copies = g_ptr_array_new();
    g_autoptr(GPtrArray) originals = g_ptr_array_new();
    g_ptr_array_extend(copies, draft->copies, NULL, NULL);
    g_ptr_array_add(copies, unit->prelude);
    FOR_EACH (Copy, copy, copies) {
        g_autofree char *text = edits_apply(edits, copy->name, copy->source->text);
        g_ptr_array_add(originals, copy->source);
        copy->source = source_parse(text);
    }
    g_autoptr(GPtrArray) units = g_ptr_array_new();
    g_ptr_array_add(units, unit);
    g_autoptr(GPtrArray) objects = compile_units(compiler, draft, units, error);
    FOR_EACH (Copy, copy, copies) {
        source_free(copy->source);
        copy->source = originals->pdata[copy_index];
    }
    if (unit->object->is_compiled) {
        g_clear_pointer(&unit->object->inputs, g_free); /* Its object file is now the guess's. */
    }
    return objects != NULL ? objects->pdata[0] : NULL;
}

Guess *choose_guess(const Compiler *compiler, Draft *draft, Unit *unit, const ErrorSite *site,
                    GError **error) {
    Guess *best = site->needs_proof ? NULL : site->guesses->pdata[0];
    if (best != NULL && site->guesses->len == 1) {
        return best;
    }
    int least = best != NULL ? G_MAXINT : count_complaints(site, unit->object);
    FOR_EACH (Guess, guess, site->guesses) {
        if (least == 0 || draft->trials++ >= MOST_TRIALS) {
            break;
        }
        g_autoptr(Object) object = compile_with(compiler, draft, unit, guess->repair->edits, error);
        if (object == NULL) {
            return NULL;
        }
        const int complaints = count_complaints(site, object);
        best = complaints < least ? guess : best;
        least = MIN(least, complaints);
    }
    return best;
}

void note_warnings(const Draft *draft, Unit *unit) {
    g_autoptr(Repair) report = repair_new(draft, EDIT_REPAIR);
    FOR_EACH (const Diagnostic, diagnostic, unit->object->diagnostics) {
        if (!diagnostic->is_error) {
            report_diagnostic(report, diagnostic);
        }
    }
    findings_extend(unit->warnings, report->findings);
}

static void remove_findings(GPtrArray *findings, const GPtrArray *unwanted) {
    for (guint i = findings->len; i-- > 0;) {
        if (findings_have(unwanted, findings->pdata[i])) {
            g_ptr_array_remove_index(findings, i);
        }
    }
}

void confirm_warnings(const Draft *draft, Unit *unit) {
    g_autoptr(Repair) report = repair_new(draft, EDIT_REPAIR);
    FOR_EACH (const Diagnostic, diagnostic, unit->object->diagnostics) {
        if (diagnostic->kind == DIAGNOSTIC_IMPLICIT_CALL &&
            is_known_name(draft, unit->copy, diagnostic->subject)) {
            report_diagnostic(report, diagnostic);
        }
    }
    remove_findings(unit->warnings, report->findings);
}

void withdraw_warnings(Record *record, const Draft *draft) {
    FOR_EACH (Unit, unit, draft->units) {
        if (!is_stale(draft, unit)) {
            continue;
        }
        remove_findings(record->findings, unit->warnings);
        g_ptr_array_set_size(unit->warnings, 0);
        unit->is_reported = false;
    }
}

void charge_typos(Record *record, const Draft *draft) {
    FOR_EACH (QuestionRecord, built, record->questions) {
        g_autoptr(GPtrArray) typos = typos_of(draft, exam_question(draft->exam, built->id));
        FOR_EACH (const Typo, typo, typos) {
            if (built->readiness == ANSWER_READY && built->probe_complaint == NULL) {
                g_ptr_array_add(built->typos, edit_copy(typo->edit));
            }
        }
    }
}
