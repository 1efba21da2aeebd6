#include "commands/verify/attempt.h"

#include "base/error.h"
#include "base/files.h"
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

static Result *mark(const Marker *marker, const Trial *trial, const Question *only,
                    GError **error) {
    g_autoptr(Record) record = mark_submission(marker, trial->submission, only, error);
    return record != NULL ? score_submission(trial->submission, record, only, NULL) : NULL;
}

static bool is_caught(const Trial *trial, const Result *result) {
    const Mark *only = result->marks->pdata[0];
    return trial->kind == TRIAL_MUTANT ? only->points < only->out_of : only->points == 0;
}

/* Valgrind only adds findings, so a fault that shows without it is not tried again with it. */
static Result *mark_question(Markers markers, const Trial *trial, const Question *question,
                             GError **error) {
    if (g_ptr_array_find(trial->owners, question, NULL)) {
        g_autoptr(Result) result = mark(markers.native, trial, question, error);
        if (result == NULL || is_caught(trial, result)) {
            return g_steal_pointer(&result);
        }
    }
    return mark(markers.usual, trial, question, error);
}

/* A fault that shows under two questions may still be paid for once: only a whole marking tells. */
static Result *mark_exposed(Markers markers, const Trial *trial, bool *is_whole, GError **error) {
    g_autoptr(Result) all = result_new();
    int losses = 0;
    FOR_EACH (const Question, question, trial->exposed) {
        g_autoptr(Result) result = mark_question(markers, trial, question, error);
        if (result == NULL) {
            return NULL;
        }
        losses += is_caught(trial, result);
        g_ptr_array_add(all->marks, g_ptr_array_steal_index(result->marks, 0));
        if (losses > 1) {
            *is_whole = true;
            return mark(markers.usual, trial, NULL, error);
        }
    }
    return g_steal_pointer(&all);
}

Result *attempt_trial(Markers markers, const Trial *trial, bool *is_whole, GError **error) {
    if (trial->kind == TRIAL_CONSTANT) {
        return mark_question(markers, trial, trial->owners->pdata[0], error);
    }
    bool compiles = true;
    if (trial->kind == TRIAL_MUTANT && has_c_suffix(trial->file) &&
        !check_compiles(trial, &compiles, error)) {
        return NULL;
    }
    if (!compiles) {
        return result_new();
    }
    *is_whole = trial->kind != TRIAL_MUTANT || trial->mark_whole ||
                trial->exposed->len > MOST_MARKED_APART || trial->exposed->len == 0;
    return *is_whole ? mark(markers.usual, trial, NULL, error)
                     : mark_exposed(markers, trial, is_whole, error);
}
