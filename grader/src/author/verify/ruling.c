#include "author/verify/verify.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/scratch.h"
#include "base/text.h"
#include "compile/gcc.h"
#include "sandbox/process.h"
#include "score/score.h"

/* For more questions than this, one whole marking is faster. */
enum { MOST_MARKED_APART = 3 };

/* `only` is a file to compile alone, or NULL. The reference is the teacher's code, so it needs no
 * sandbox. */
static bool try_compiler(const Submission *submission, const char *only, ToolResult *result,
                         GError **error) {
    g_autoptr(Scratch) scratch = scratch_new(error);
    if (scratch == NULL) {
        return false;
    }
    g_autofree char *given = exam_path(submission->exam, "student_template", "given");
    g_autoptr(GString) script = g_string_new(NULL);
    append_gcc(script, GCC_TRIAL);
    append_words(script, "-I", given, "-idirafter", scratch->path);
    append_flags(script, submission->exam);
    FOR_EACH (const SourceFile, file, submission->files) {
        g_autofree char *path = join_path(scratch->path, file->name);
        if (!g_file_set_contents_full(path, file->text, -1, G_FILE_SET_CONTENTS_NONE, 0600,
                                      error)) {
            return false;
        }
        if (g_str_has_suffix(file->name, ".c") && (only == NULL || g_str_equal(only, file->name))) {
            append_words(script, path);
        }
    }
    return run_script(&(Compiler){0}, script->str, result, error);
}

/* A mutant is dropped only if the fault is what the compiler objects to. */
static bool check_compiles(const Sample *sample, bool *compiles, GError **error) {
    const char *only = g_str_has_suffix(sample->file, ".c") ? sample->file : NULL;
    g_auto(ToolResult) mutated = {0};
    g_auto(ToolResult) original = {0};
    if (!try_compiler(sample->submission, only, &mutated, error)) {
        return false;
    }
    *compiles = mutated.succeeded;
    g_autoptr(Submission) reference = submission_of_exam(sample->submission->exam, "reference");
    return *compiles || (try_compiler(reference, only, &original, error) &&
                         (original.succeeded ||
                          set_error(error, "the reference does not compile: %s", original.output)));
}

static ExamResult *mark(const Grader *grader, const Sample *sample, const Question *only,
                        GError **error) {
    g_autoptr(Record) record = mark_submission(grader, sample->submission, only, error);
    return record != NULL ? score_submission(sample->submission, record, only) : NULL;
}

static bool is_caught(const ExamResult *result) {
    const Mark *only = result->marks->pdata[0];
    return only->points < only->out_of;
}

/* Valgrind only adds findings, so a fault that shows without it is not tried again with it. */
static ExamResult *mark_question(Markers markers, const Sample *sample, const Question *question,
                                 GError **error) {
    if (g_ptr_array_find(sample->owners, question, NULL)) {
        g_autoptr(ExamResult) result = mark(markers.native, sample, question, error);
        if (result == NULL || is_caught(result)) {
            return g_steal_pointer(&result);
        }
    }
    return mark(markers.unmending, sample, question, error);
}

/* A fault that shows under two questions may still be paid for once: only a whole marking tells. */
static ExamResult *mark_exposed(Markers markers, const Sample *sample, bool *is_whole,
                                GError **error) {
    g_autoptr(ExamResult) all = result_new();
    int losses = 0;
    FOR_EACH (const Question, question, sample->exposed) {
        g_autoptr(ExamResult) result = mark_question(markers, sample, question, error);
        if (result == NULL) {
            return NULL;
        }
        losses += is_caught(result);
        g_ptr_array_add(all->marks, g_ptr_array_steal_index(result->marks, 0));
        if (losses > 1) {
            *is_whole = true;
            return mark(markers.unmending, sample, NULL, error);
        }
    }
    return g_steal_pointer(&all);
}

ExamResult *mark_sample(Markers markers, const Sample *sample, bool *is_whole, GError **error) {
    if (sample->kind == SAMPLE_CONSTANT) {
        return mark(markers.usual, sample, sample->owners->pdata[0], error);
    }
    bool compiles = true;
    if (sample->kind == SAMPLE_MUTANT && has_c_suffix(sample->file) &&
        !check_compiles(sample, &compiles, error)) {
        return NULL;
    }
    if (!compiles) {
        return result_new();
    }
    *is_whole = sample->kind != SAMPLE_MUTANT || sample->mark_whole ||
                sample->exposed->len > MOST_MARKED_APART || sample->exposed->len == 0;
    const bool takes_no_short_cut = sample->kind != SAMPLE_MUTANT || sample->mark_whole;
    return *is_whole
               ? mark(takes_no_short_cut ? markers.usual : markers.unmending, sample, NULL, error)
               : mark_exposed(markers, sample, is_whole, error);
}

static bool loses_points(const Mark *mark) {
    return mark->points < mark->out_of;
}

static const char *explain(const Mark *mark) {
    FOR_EACH (const Outcome, outcome, mark->outcomes) {
        if (outcome->status == OUTCOME_FAILED && outcome->message != NULL) {
            return outcome->message->text;
        }
    }
    return mark->findings->len > 0 ? ((const Finding *)mark->findings->pdata[0])->what->text
                                   : "it was not run";
}

static void describe_mark(GString *complaint, const Mark *mark) {
    g_autofree char *why = shorten(loses_points(mark) ? explain(mark) : "", 300);
    g_string_append_printf(complaint, "%s gets %s of %s%s%s\n", mark->id,
                           format_points(mark->points).text, format_points(mark->out_of).text,
                           *why ? ": " : "", why);
}

static Ruling rule_on_answer(const Sample *sample, const ExamResult *result, GString *complaint) {
    const bool is_right = sample->kind == SAMPLE_RIGHT;
    FOR_EACH (const Mark, mark, result->marks) {
        if (is_right ? loses_points(mark) : mark->points > 0) {
            describe_mark(complaint, mark);
        }
    }
    if (is_right && result->penalty > 0) {
        g_string_append(complaint, "It pays a penalty for its style.\n");
    }
    if (complaint->len == 0) {
        return RULING_AS_EXPECTED;
    }
    g_string_append_printf(complaint, "It should get %s.\n", is_right ? "everything" : "nothing");
    return RULING_WRONG;
}

static Ruling complain(GString *complaint, const char *sentence) {
    g_string_append_printf(complaint, "%s\n", sentence);
    return RULING_WRONG;
}

static Ruling rule_on_losses(int losses, const AllowedSurvivor *allowed, GString *complaint) {
    if (allowed != NULL) {
        const bool survives = allowed->kind == ALLOWED_SURVIVOR_SURVIVES;
        if (survives ? losses == 0 : losses > 1) {
            return survives ? RULING_SURVIVES : RULING_COSTS_SEVERAL;
        }
        g_string_append_printf(complaint, "Line %d of " SURVIVORS_FILE " is stale: remove it.\n",
                               allowed->line);
        return RULING_WRONG;
    }
    if (losses == 0) {
        complain(complaint,
                 "It loses nothing. Add a test that catches it, or say in " SURVIVORS_FILE
                 " why it is right.");
        return RULING_UNCAUGHT;
    }
    return losses == 1 ? RULING_AS_EXPECTED
                       : complain(complaint, "It costs several questions. Let one of them overlook "
                                             "it, or say in " SURVIVORS_FILE " why none can.");
}

static Ruling rule_on_mutant(const Sample *sample, const ExamResult *result,
                             const AllowedSurvivor *allowed, GString *complaint) {
    int losses = 0;
    bool spills = false;
    FOR_EACH (const Mark, mark, result->marks) {
        if (loses_points(mark) && !mark->is_quality) {
            const Question *loser = exam_question(sample->submission->exam, mark->id);
            spills |= !g_ptr_array_find(sample->owners, loser, NULL);
            losses++;
            describe_mark(complaint, mark);
        }
    }
    return spills ? complain(complaint, "It costs a question that is not its own. Check that "
                                        "question's `uses` in exam.ini.")
                  : rule_on_losses(losses, allowed, complaint);
}

Ruling rule_on_sample(const Sample *sample, const ExamResult *result,
                      const AllowedSurvivor *allowed, GString *complaint) {
    if (result->marks->len == 0) {
        return allowed == NULL
                   ? RULING_DROPPED
                   : complain(complaint, "It does not compile, so its entry in " SURVIVORS_FILE
                                         " is stale: remove it.");
    }
    return sample->kind == SAMPLE_MUTANT ? rule_on_mutant(sample, result, allowed, complaint)
                                         : rule_on_answer(sample, result, complaint);
}
