/* The loop between compile/ and mend/: compile, ask for a repair, make it, and compile again. Only
 * this file changes the Draft. Code that compiles as handed in takes two sandboxes: one compiles
 * every file, the other links. */
#include "mend/build.h"

#include "base/encoding.h"
#include "base/files.h"
#include "base/list.h"
#include "compile/answer.h"
#include "mend/build_status.h"
#include "mend/mend.h"
#include "mend/typos.h"
#include "run/compiled_exam.h"

enum { MOST_ROUNDS = 120, MOST_PROBE_ROUNDS = 40 };

/* A fault in one file can cause errors in another, so each step is tried on every unit before the
 * next: nothing that may be innocent is set aside while an earlier step still applies. */
static const struct {
    Remedy remedy; /* NULL for a step that mends typos. */
    TypoStage typos;
} steps[] = {{.typos = TYPOS_OF_FORM},        {.remedy = remove_damage},
             {.remedy = supply_declarations}, {.remedy = settle_signatures},
             {.typos = TYPOS_OF_MEANING},     {.typos = TYPOS_BEYOND_REPAIR},
             {.remedy = remove_first_error},  {.typos = TYPOS_THAT_COMPILE}};

typedef struct {
    Compiler compiler;
    Draft *draft;
    Record *record;
    GPtrArray *wrong; /* Question: the definitions that are wrong, and that nothing replaces. */
    GError **error;
    GError **trial_error; /* Set if the grader failed while it tried a guess. */
} Build;

/* Carries a repair out and frees it. Returns whether the code changed. */
static bool make(const Build *build, Repair *repair) {
    const bool changes = repair_changes_code(repair);
    FOR_EACH (Unit, unit, build->draft->units) {
        unit->is_abandoned |= unit == repair->abandoned;
    }
    draft_apply(build->draft, repair->edits);
    g_ptr_array_extend_and_steal(build->draft->losses, g_ptr_array_ref(repair->losses));
    g_ptr_array_extend_and_steal(build->draft->attempts, g_ptr_array_ref(repair->attempts));
    findings_extend(build->record->findings, repair->findings);
    messages_extend(build->record->reviews, repair->reviews);
    build->record->whole &= !repair->shows_fault;
    repair_free(repair);
    return changes;
}

/* Warnings describe the code as handed in, or as soon as the compiler could read it to its end. */
static void take_object(const Build *build, Unit *unit, Object *object) {
    object_free(unit->object);
    unit->object = object;
    if (object->is_compiled) {
        unit->sound_prelude = (int)strlen(unit->prelude->source->text);
    }
    if (object->inputs != NULL && !unit->is_reported && unit->probe_of == NULL) {
        make(build, report_first_reading(build->draft, unit));
        note_warnings(build->draft, unit);
        unit->is_reported = object->was_read;
    }
}

/* Compiles `only`, or every unit if it is NULL, where something has changed. */
static bool compile(const Build *build, const Unit *only) {
    if (*build->trial_error != NULL) {
        g_propagate_error(build->error, g_steal_pointer(build->trial_error));
        return false;
    }
    g_autoptr(GPtrArray) stale = g_ptr_array_new();
    FOR_EACH (Unit, unit, build->draft->units) {
        if ((only == NULL || unit == only) && is_stale(build->draft, unit)) {
            g_ptr_array_add(stale, unit);
        }
    }
    g_autoptr(GPtrArray) objects =
        compile_units(&build->compiler, build->draft, stale, build->error);
    for (guint i = 0; objects != NULL && i < objects->len; i++) {
        take_object(build, stale->pdata[i], objects->pdata[i]);
    }
    return objects != NULL;
}

/* A mended name may be that of an answer, or of something in a file that was not needed before. */
static void take_stock(const Build *build) {
    g_autoptr(GPtrArray) files = select_files(build->draft);
    FOR_EACH (Copy, file, files) {
        if (find_unit(build->draft, file) == NULL) {
            draft_add_unit(build->draft, file, NULL);
            make(build, make_portable(build->draft));
        }
    }
    make(build, clear_rivals(build->draft));
    withdraw_warnings(build->record, build->draft);
}

/* Functions do not disturb each other, so one compilation serves for a typo in each, unless braces
 * are in question. Returns whether there is something new to compile. */
static bool mend_typos(const Build *build, Unit *unit, TypoStage stage) {
    Draft *draft = build->draft;
    unit->typos_seen = draft->typos->len;
    for (bool goes_on = true; goes_on && *build->trial_error == NULL;) {
        g_autoptr(ErrorSite) site = find_error_site(draft, unit, stage, &draft->effort);
        if (site == NULL) {
            break;
        }
        names_add(draft->attempts, site->key);
        Guess *guess = choose_guess(&build->compiler, draft, unit, site, build->trial_error);
        if (guess != NULL) {
            goes_on = site->item->kind == ITEM_FUNCTION && site->item->damage == DAMAGE_NONE;
            describe_guess(site, guess);
            note_rivals(draft, site, guess);
            g_ptr_array_add(draft->typos, g_steal_pointer(&guess->typo));
            make(build, g_steal_pointer(&guess->repair));
            find_answers(draft);
        }
    }
    if (draft->typos->len > unit->typos_seen) {
        take_stock(build);
    }
    return draft->typos->len > unit->typos_seen || unit->object->inputs == NULL ||
           *build->trial_error != NULL;
}

/* While a definition is wrong, a statement may fail through no fault of its own. */
static bool take_step(const Build *build, Unit *unit, size_t step) {
    if (steps[step].remedy == supply_declarations) {
        confirm_warnings(build->draft, unit);
    }
    if (steps[step].remedy != NULL) {
        return make(build, steps[step].remedy(build->draft, unit));
    }
    return (steps[step].typos != TYPOS_BEYOND_REPAIR || build->wrong->len == 0) &&
           mend_typos(build, unit, steps[step].typos);
}

/* Returns whether there is something new to compile. */
static bool mend(const Build *build) {
    bool changed = false;
    for (size_t i = 0; !changed && i < G_N_ELEMENTS(steps); i++) {
        FOR_EACH (Unit, unit, build->draft->units) {
            if (!unit->is_abandoned) {
                changed |= is_stale(build->draft, unit) || take_step(build, unit, i);
            }
        }
    }
    return changed;
}

/* Ends with each unit compiled or abandoned. */
static bool compile_and_mend(const Build *build) {
    guint round = 0;
    do {
        if (!compile(build, NULL)) {
            return false;
        }
    } while (++round < MOST_ROUNDS + build->draft->typos->len && mend(build));
    FOR_EACH (const Unit, unit, build->draft->units) {
        if (!unit->object->is_compiled && !unit->is_abandoned) {
            make(build, abandon_unit(build->draft, unit));
        }
    }
    return true;
}

/* Takes over the path. */
static Source *read_source(const Build *build, char *path) {
    g_autofree char *text = read_text(path, build->error);
    g_free(path);
    return text != NULL ? source_parse(text) : NULL;
}

/* ---- Definitions ---- */

/* A question may rely on the definitions before it, so their probes are compiled too. */
static bool add_probes(const Build *build) {
    FOR_EACH (const Question, question, build->draft->exam->questions) {
        if (question->kind != KIND_DEFINITION) {
            continue;
        }
        g_autofree char *relative = g_strdup_printf("probes/%s.c", question->suite);
        g_autofree char *name = g_strdup_printf("probe~%s.c", question->suite);
        g_autoptr(Source) probe =
            read_source(build, exam_path(build->draft->exam, "tests", relative));
        if (probe == NULL) {
            return false;
        }
        draft_add_unit(build->draft, copy_new(name, probe->text), question);
        if (question == build->draft->only) {
            break;
        }
    }
    return true;
}

/* Ends with the probe compiled, or with diagnostics that its definition has to answer for. */
static bool compile_probe(const Build *build, const Unit *probe, bool is_replaced) {
    for (int round = 1; compile(build, probe); round++) {
        if (probe->object->is_compiled || round == MOST_PROBE_ROUNDS ||
            !make(build, clear_probes_way(build->draft, probe, is_replaced))) {
            return true;
        }
    }
    return false;
}

/* The student's own members are kept if they can be. */
static bool use_reference(const Build *build, const Unit *probe) {
    const Question *question = probe->probe_of;
    g_autoptr(Source) reference =
        read_source(build, exam_path(build->draft->exam, "reference", question->file));
    if (reference == NULL) {
        return false;
    }
    make(build, replace_definition(build->draft, question, reference, true));
    if (!compile_probe(build, probe, true)) {
        return false;
    }
    if (!probe->object->is_compiled) {
        make(build, replace_definition(build->draft, question, reference, false));
    }
    return compile_probe(build, probe, true);
}

/* Code that has no error can blame no definition, and is not compiled again for that. */
static bool refresh_errors(const Build *build) {
    g_autoptr(GPtrArray) errors = first_errors(build->draft);
    return errors->len == 0 || compile(build, NULL);
}

static bool replace_and_blame(const Build *build, const Unit *probe) {
    const int line = line_of_definition(build->draft, probe->probe_of);
    if (!refresh_errors(build)) {
        return false;
    }
    g_autoptr(GPtrArray) errors = first_errors(build->draft);
    if (!use_reference(build, probe) || !refresh_errors(build)) {
        return false;
    }
    make(build, note_replacement(build->draft, probe->probe_of, line, errors));
    return true;
}

static bool reject_definition(const Build *build, const Unit *probe) {
    const bool has_reference = build->draft->exam->has_reference;
    QuestionRecord *built = record_question(build->record, probe->probe_of->id);
    g_autoptr(Message) complaint = NULL;
    make(build, blame_definition(build->draft, probe, has_reference, &complaint));
    if (built != NULL) {
        built->probe_complaint = g_steal_pointer(&complaint);
    }
    if (!has_reference) {
        g_ptr_array_add(build->wrong, (Question *)probe->probe_of);
    }
    return !has_reference || replace_and_blame(build, probe);
}

static bool proofread_definition(const Build *build, Unit *probe) {
    while (
        !is_stale(build->draft, probe) && !probe->object->is_compiled &&
        (mend_typos(build, probe, TYPOS_OF_FORM) || mend_typos(build, probe, TYPOS_OF_MEANING))) {
        if (!compile(build, NULL)) {
            return false;
        }
    }
    return true;
}

static bool settle_definitions(const Build *build) {
    FOR_EACH (Unit, unit, build->draft->units) {
        if (unit->probe_of != NULL &&
            !(compile(build, unit) && proofread_definition(build, unit) &&
              compile_probe(build, unit, false) &&
              (unit->object->is_compiled || reject_definition(build, unit)))) {
            return false;
        }
    }
    return true;
}

/* ---- Libraries ---- */

static bool keep_helpers_apart(const Build *build) {
    bool changed = false;
    FOR_EACH (const Program, program, build->draft->exam->programs) {
        g_autoptr(GPtrArray) units = units_of(build->draft, program, NULL);
        changed |= make(build, separate_namesakes(build->draft, units));
    }
    return !changed || compile_and_mend(build);
}

/* The Questions that have something to run. */
static GPtrArray *find_ready(const Build *build) {
    GPtrArray *ready = g_ptr_array_new();
    FOR_EACH (Question, question, build->draft->exam->questions) {
        QuestionRecord *built = record_question(build->record, question->id);
        if (wants_code(build->draft, question) && built->readiness == ANSWER_READY) {
            make(build, judge_objects(built, build->draft, question));
            if (built->readiness == ANSWER_READY) {
                g_ptr_array_add(ready, question);
            }
        }
    }
    return ready;
}

/* Gives each question the library that was linked for it. */
static bool link_planned(const Build *build, const GPtrArray *libraries) {
    FOR_EACH (const Library, library, libraries) {
        make(build, report_library(build->draft, library));
    }
    if (!link_libraries(&build->compiler, build->draft, libraries, build->error)) {
        return false;
    }
    FOR_EACH (const Library, library, libraries) {
        FOR_EACH (const Question, question, library->questions) {
            record_question(build->record, question->id)->library =
                library->is_linked ? g_strdup(library->file) : NULL;
        }
    }
    return true;
}

/* When a program cannot be linked, each of its questions gets a library with only its own needs. */
static bool link_ready(const Build *build) {
    g_autoptr(GPtrArray) ready = find_ready(build);
    g_autoptr(GPtrArray) whole = LIST_OF(library_free);
    g_autoptr(GPtrArray) apart = LIST_OF(library_free);
    FOR_EACH (const Program, program, build->draft->exam->programs) {
        g_ptr_array_add(whole, library_new(build->draft, program, NULL, ready));
    }
    if (!link_planned(build, whole)) {
        return false;
    }
    FOR_EACH (const Question, question, ready) {
        if (question->program != NULL && !record_question(build->record, question->id)->library) {
            g_ptr_array_add(apart, library_new(build->draft, question->program, question, ready));
        }
    }
    if (!link_planned(build, apart)) {
        return false;
    }
    FOR_EACH (const Library, library, apart) {
        if (!library->is_linked) {
            make(build, report_link_failure(build->record, build->draft, library));
        }
    }
    return true;
}

/* ---- The whole build ---- */

static bool adapt(const Build *build) {
    make(build, make_portable(build->draft));
    Repair *ported = adapt_windows(build->draft, build->error);
    if (ported != NULL) {
        make(build, ported);
    }
    return ported != NULL;
}

static bool has_written_code(const Build *build) {
    FOR_EACH (const QuestionRecord, built, build->record->questions) {
        if (built->readiness == ANSWER_READY &&
            exam_question(build->draft->exam, built->id)->kind != KIND_TEXT) {
            return true;
        }
    }
    return false;
}

static bool build_libraries(const Build *build) {
    const bool has_code = has_written_code(build);
    if (!has_code && build->draft->only != NULL) {
        return true;
    }
    g_autoptr(GPtrArray) files = select_files(build->draft);
    FOR_EACH (Copy, file, files) {
        draft_add_unit(build->draft, file, NULL);
    }
    if ((has_code && !add_probes(build)) || !adapt(build) || !compile(build, NULL)) {
        return false;
    }
    make(build, clear_rivals(build->draft));
    if (!settle_definitions(build) || !compile_and_mend(build) || !keep_helpers_apart(build) ||
        (make(build, close_open_endings(build->draft)) && !compile(build, NULL))) {
        return false;
    }
    return link_ready(build);
}

Record *build_record(const Submission *submission, const Question *only, const GPtrArray *rewrites,
                     const Compiler *compiler, Draft **kept, GError **error) {
    const bool needs_whole = only == NULL || only->kind == KIND_QUALITY;
    g_autoptr(Draft) draft = draft_new(submission, needs_whole ? NULL : only, error);
    if (draft == NULL) {
        return NULL;
    }
    g_autoptr(Record) record = record_new();
    g_autoptr(GPtrArray) wrong = g_ptr_array_new();
    g_autoptr(GError) trial_error = NULL;
    const Build build = {*compiler, draft, record, wrong, error, &trial_error};
    record->whole = true;
    draft->rewrites = rewrites;
    draft->supplied = compiler->supplied;
    make(&build, vet_files(draft));
    do {
        find_answers(draft);
    } while (make(&build, release_nested_answer(draft)));
    judge_text(record, draft, submission);
    if (!build_libraries(&build) ||
        (has_written_code(&build) &&
         !refit_stand_ins(draft, compiler->sandbox, compiler->box, error))) {
        return NULL;
    }
    FOR_EACH (QuestionRecord, built, record->questions) {
        if (built->readiness == ANSWER_READY || built->readiness == ANSWER_BROKEN) {
            trace_question(built, draft, exam_question(draft->exam, built->id), wrong);
        }
    }
    charge_typos(record, draft);
    *kept = g_steal_pointer(&draft);
    return g_steal_pointer(&record);
}
