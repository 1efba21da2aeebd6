#include "commands/verify/attempt.h"

#include "base/error.h"
#include "base/files.h"
#include "base/json.h"
#include "base/list.h"
#include "base/scratch.h"
#include "sandbox/process.h"
#include "score/score.h"

enum { COMPILER_SECONDS = 300 };

/* For more questions than this, one whole marking is faster. */
enum { MOST_MARKED_APART = 3 };

/* Mixing up pointers and numbers counts as not compiling, as it does from GCC 14 on. `only` is a
 * file to compile alone, or NULL. The reference is the teacher's code, so it needs no sandbox. */
static bool try_compiler(const Submission *submission, const char *only, ToolResult *result,
                         GError **error) {
    g_autoptr(Scratch) scratch = scratch_new(error);
    if (scratch == NULL) {
        return false;
    }
    g_autofree char *given = exam_path(submission->exam, "student_template", "given");
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    add_words(command, "gcc", "-std=gnu17", "-fsyntax-only", "-Werror=int-conversion",
              "-Werror=incompatible-pointer-types", "-I", given);
    FOR_EACH (const SourceFile, file, submission->files) {
        g_autofree char *path = join_path(scratch->path, file->name);
        if (!g_file_set_contents_full(path, file->text, -1, G_FILE_SET_CONTENTS_NONE, 0600,
                                      error)) {
            return false;
        }
        if (g_str_has_suffix(file->name, ".c") && (only == NULL || g_str_equal(only, file->name))) {
            add_words(command, path);
        }
    }
    g_auto(GStrv) argv = g_strv_builder_end(command);
    return process_run((Launch){.argv = (const char *const *)argv}, COMPILER_SECONDS, result,
                       error);
}

/* A mutant is dropped only if the fault is what the compiler objects to. */
static bool check_compiles(const Trial *trial, bool *compiles, GError **error) {
    const char *only = g_str_has_suffix(trial->file, ".c") ? trial->file : NULL;
    g_auto(ToolResult) mutated = {0};
    g_auto(ToolResult) original = {0};
    if (!try_compiler(trial->submission, only, &mutated, error)) {
        return false;
    }
    *compiles = mutated.succeeded;
    g_autoptr(Submission) reference = submission_of_exam(trial->submission->exam, "reference");
    return *compiles || (try_compiler(reference, only, &original, error) &&
                         (original.succeeded ||
                          set_error(error, "the reference does not compile: %s", original.output)));
}

bool falls_short(const json_t *mark) {
    return get_number(mark, "points") < get_number(mark, "out_of");
}

static const char *explain(const json_t *question) {
    FOR_EACH_JSON (outcome, json_object_get(question, "cases")) {
        if (text_is(outcome, "status", "failed")) {
            return get_text(outcome, "message");
        }
    }
    const json_t *finding = json_array_get(json_object_get(question, "findings"), 0);
    return finding != NULL ? get_text(finding, "message") : get_text(question, "state");
}

static json_t *mark(const Marker *marker, const Trial *trial, const Question *only,
                    GError **error) {
    json_auto_t *record = mark_submission(marker, trial->submission, only, error);
    if (record == NULL) {
        return NULL;
    }
    json_auto_t *result = score_submission(trial->submission, record, only, NULL);
    json_t *outcome = json_pack("{s[] sb sf}", "marks", "whole", only == NULL, "penalty",
                                get_number(result, "penalty"));
    FOR_EACH_JSON (question, json_object_get(result, "questions")) {
        const char *id = get_text(question, "id");
        if (trial->kind != TRIAL_MUTANT ||
            exam_question(trial->submission->exam, id)->kind != KIND_QUALITY) {
            json_array_append_new(
                ensure_list(outcome, "marks"),
                json_pack("{ss sf sf ss}", "id", id, "points", get_number(question, "points"),
                          "out_of", get_number(question, "out_of"), "why", explain(question)));
        }
    }
    return outcome;
}

static bool is_caught(const Trial *trial, const json_t *outcome) {
    const json_t *only = json_array_get(json_object_get(outcome, "marks"), 0);
    return trial->kind == TRIAL_MUTANT ? falls_short(only) : get_number(only, "points") == 0;
}

/* Valgrind only adds findings, so a fault that shows without it is not tried again with it. */
static json_t *mark_question(Markers markers, const Trial *trial, const Question *question,
                             GError **error) {
    if (g_ptr_array_find(trial->owners, question, NULL)) {
        json_auto_t *outcome = mark(markers.native, trial, question, error);
        if (outcome == NULL || is_caught(trial, outcome)) {
            return json_incref(outcome);
        }
    }
    return mark(markers.usual, trial, question, error);
}

/* A fault that shows under two questions may still be paid for once: only a whole marking tells. */
static json_t *mark_exposed(Markers markers, const Trial *trial, GError **error) {
    json_auto_t *marks = json_array();
    int losses = 0;
    FOR_EACH (const Question, question, trial->exposed) {
        json_auto_t *outcome = mark_question(markers, trial, question, error);
        if (outcome == NULL) {
            return NULL;
        }
        json_array_extend(marks, json_object_get(outcome, "marks"));
        losses += is_caught(trial, outcome);
        if (losses > 1) {
            return mark(markers.usual, trial, NULL, error);
        }
    }
    return json_pack("{sO}", "marks", marks);
}

json_t *attempt_trial(Markers markers, const Trial *trial, GError **error) {
    if (trial->kind == TRIAL_CONSTANT) {
        return mark_question(markers, trial, trial->owners->pdata[0], error);
    }
    if (trial->kind != TRIAL_MUTANT) {
        return mark(markers.usual, trial, NULL, error);
    }
    bool compiles = true;
    if (has_c_suffix(trial->file) && !check_compiles(trial, &compiles, error)) {
        return NULL;
    }
    if (!compiles) {
        return json_pack("{sb}", "dropped", true);
    }
    return trial->mark_whole || trial->exposed->len > MOST_MARKED_APART
               ? mark(markers.usual, trial, NULL, error)
               : mark_exposed(markers, trial, error);
}
