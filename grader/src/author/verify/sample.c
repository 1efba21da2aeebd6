#include "author/verify/verify.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "compile/answer.h"
#include "compile/draft.h"
#include "csource/call_graph.h"
#include "csource/source.h"
#include "mend/mutant.h"
#include "model/edit.h"
#include "model/submission.h"

/* ---- Reach ----
 *
 * Which questions each part of the reference bears on. */

typedef struct Reach Reach;

struct Reach {
    const Exam *exam;
    GPtrArray *copies;
    CallGraph *graph;
};

static Reach *reach_new(const Submission *reference) {
    GPtrArray *copies = copies_of(reference);
    const Reach reach = {reference->exam, copies, graph_of_copies(copies, EDGES_MENTIONED)};
    return g_memdup2(&reach, sizeof reach);
}

static void reach_free(Reach *reach) {
    call_graph_free(reach->graph);
    g_ptr_array_unref(reach->copies);
    g_free(reach);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reach, reach_free)

static bool defines_any(const Item *item, char *const *names) {
    FOR_EACH (const Name, name, item->names) {
        if (name->is_defined && list_contains(names, name->text)) {
            return true;
        }
    }
    return false;
}

static bool is_built_with(const Question *question, const char *file) {
    return g_strcmp0(question->file, file) == 0 || g_str_has_suffix(file, ".h") ||
           (question->program != NULL && list_contains(question->program->sources, file));
}

/* Whether this item of the reference is the question's own answer. */
static bool is_answer_of(const Question *question, const char *file, const Item *item) {
    const bool is_whole_program = question->kind == KIND_PROGRAM && item->kind == ITEM_FUNCTION &&
                                  g_str_equal(item_name(item), "main");
    return is_built_with(question, file) &&
           (is_whole_program || defines_any(item, question->defines));
}

static bool stop_at_stand_ins(GraphWalk *walk, const char *file G_GNUC_UNUSED, const char *name) {
    return !list_contains(((const Question *)walk->data)->uses, name);
}

static bool leads_to(const Reach *reach, const Question *question, const Item *goal,
                     bool only_helpers) {
    g_auto(GraphWalk) walk = only_helpers ? walk_new(reach->graph, stop_at_answers, reach->exam)
                                          : walk_new(reach->graph, stop_at_stand_ins, question);
    FOR_EACH (const Copy, copy, reach->copies) {
        FOR_EACH (const Item, item, copy->source->items) {
            if (is_answer_of(question, copy->name, item)) {
                walk_enter(&walk, copy->name, item_name(item));
            }
        }
    }
    walk_finish(&walk);
    return walk_has_item(&walk, goal);
}

static const Item *item_at_offset(const Copy *copy, int offset) {
    for (guint i = 0; copy != NULL && i < copy->source->items->len; i++) {
        const Item *item = copy->source->items->pdata[i];
        if (offset < source_token(copy->source, item->last)->end) {
            return item;
        }
    }
    return NULL;
}

static GPtrArray *find_questions(const Reach *reach, const char *file, int offset,
                                 bool only_helpers) {
    const Item *item = item_at_offset(find_copy(reach->copies, file), offset);
    GPtrArray *questions = g_ptr_array_new();
    FOR_EACH (Question, question, reach->exam->questions) {
        if (question->kind == KIND_TEXT ? g_str_equal(question->file, file)
                                        : leads_to(reach, question, item, only_helpers)) {
            g_ptr_array_add(questions, question);
        }
    }
    return questions;
}

/* The Questions that should pay for a fault at this byte of a file: those that define what is
 * there, or else those that use it as their helper. The caller frees the list. */
static GPtrArray *find_owners(const Reach *reach, const char *file, int offset) {
    return find_questions(reach, file, offset, true);
}

/* The owners, and the Questions whose code leads there other than through a stand-in. Any other
 * question runs the same code as it does for the reference. */
static GPtrArray *find_exposed(const Reach *reach, const char *file, int offset) {
    return find_questions(reach, file, offset, false);
}

/* ---- The samples ---- */

/* Answers that compute nothing. */

/* In C, 0 is also false and NULL, and 1 is true. */
#define CONSTANT_BODIES ((const char *const[]){"{}", "{ return 0; }", "{ return 1; }", NULL})

static bool returns_nothing(const Source *source, const Item *function) {
    const Name *name = function->names->pdata[0];
    return token_is(source_token(source, name->token - 1), "void");
}

static bool can_have(const Source *source, const Item *function, const char *body) {
    return strstr(body, "return") == NULL ||
           (!returns_nothing(source, function) &&
            !(function->returns_pointer && strchr(body, '1') != NULL));
}

static bool replace_bodies(SourceFile *file, const Question *question, const char *body) {
    g_autoptr(Source) source = source_parse(file->text);
    g_autoptr(GPtrArray) edits = LIST_OF(edit_free);
    bool is_used = false;
    FOR_EACH (const Item, item, source->items) {
        if (item->kind == ITEM_FUNCTION && is_answer_of(question, file->name, item)) {
            const bool fits = can_have(source, item, body);
            g_ptr_array_add(edits,
                            edit_new(EDIT_MUTATION, file->name, source->text,
                                     source_token(source, item->body)->offset,
                                     source_token(source, item->last)->end, fits ? body : "{}"));
            is_used |= fits;
        }
    }
    g_free(file->text);
    file->text = edits_apply(edits, file->name, source->text);
    return is_used;
}

/* Gives one of CONSTANT_BODIES to each function that answers the question; one that cannot return
 * that value is emptied. Returns false if none can, since that repeats the empty answer. */
static bool make_constant(Submission *submission, const Question *question, const char *body) {
    bool is_used = false;
    FOR_EACH (SourceFile, file, submission->files) {
        is_used |= has_c_suffix(file->name) && replace_bodies(file, question, body);
    }
    return is_used;
}

static void sample_free(void *data) {
    Sample *sample = data;
    submission_free(sample->submission);
    g_clear_pointer(&sample->owners, g_ptr_array_unref);
    g_clear_pointer(&sample->exposed, g_ptr_array_unref);
    g_free(sample->file);
    g_free(sample);
}

/* Takes over what `sample` points to. */
static void add_sample(GPtrArray *samples, Sample sample) {
    g_ptr_array_add(samples, g_memdup2(&sample, sizeof sample));
}

static Submission *copy_as(const Submission *original, const char *name) {
    Submission *copy = submission_new(name, original->exam);
    FOR_EACH (const SourceFile, file, original->files) {
        submission_put(copy, file->name, file->origin, file->text);
    }
    return copy;
}

static bool add_solution(GPtrArray *samples, const Exam *exam, const char *folder, GError **error) {
    g_autofree char *short_name = g_path_get_basename(folder);
    g_autofree char *label = g_strconcat("the solution ", short_name, NULL);
    Submission *solution = submission_new(label, exam);
    add_sample(samples, (Sample){SAMPLE_RIGHT, solution, .owners = NULL});
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(folder, name);
        if (*name != '.' && is_file(path)) {
            g_autofree char *text = read_text(path, error);
            if (text == NULL) {
                return false;
            }
            submission_put(solution, name, name, text);
        }
    }
    return true;
}

static bool add_solutions(GPtrArray *samples, const Exam *exam, GError **error) {
    g_autofree char *parent = exam_path(exam, "tests", "solutions");
    g_auto(GStrv) names = list_folder(parent);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *folder = join_path(parent, name);
        if (*name != '.' && is_folder(folder) && !add_solution(samples, exam, folder, error)) {
            return false;
        }
    }
    return true;
}

static void add_constants(GPtrArray *samples, const Submission *reference, Question *question) {
    FOR_EACH_TEXT (body, CONSTANT_BODIES) {
        g_autofree char *label = g_strdup_printf("the answer %s to %s", body, question->id);
        g_autoptr(Submission) constant = copy_as(reference, label);
        if (make_constant(constant, question, body)) {
            GPtrArray *owners = g_ptr_array_new();
            g_ptr_array_add(owners, question);
            add_sample(samples,
                       (Sample){SAMPLE_CONSTANT, g_steal_pointer(&constant), .owners = owners});
        }
    }
}

static GPtrArray *list_mutants(const Submission *reference, const Submission *template) {
    GPtrArray *mutants = mutants_new();
    FOR_EACH (const SourceFile, file, reference->files) {
        const SourceFile *blank = submission_file(template, file->name);
        if (has_c_suffix(file->name)) {
            mutate_code(mutants, file);
        } else if (exam_is_answer_sheet(reference->exam, file->name)) {
            mutate_answers(mutants, file, blank != NULL ? blank->text : "");
        }
    }
    return mutants;
}

static void add_mutants(GPtrArray *samples, const Submission *reference,
                        const Submission *template) {
    g_autoptr(Reach) reach = reach_new(reference);
    g_autoptr(GPtrArray) mutants = list_mutants(reference, template);
    FOR_EACH (const Mutant, mutant, mutants) {
        const char *file = mutant->edit->file;
        g_autoptr(GPtrArray) edits = g_ptr_array_new();
        g_ptr_array_add(edits, mutant->edit);
        g_autofree char *text = edits_apply(edits, file, submission_file(reference, file)->text);
        Submission *faulty = copy_as(reference, mutant->key);
        submission_put(faulty, file, file, text);
        add_sample(samples,
                   (Sample){SAMPLE_MUTANT, faulty, find_owners(reach, file, mutant->edit->offset),
                            find_exposed(reach, file, mutant->edit->offset), g_strdup(file),
                            mutant->edit->line, false});
    }
}

GPtrArray *list_samples(const Exam *exam, GError **error) {
    if (!exam->has_reference) {
        set_error(error, "%s has no reference here, so it cannot be verified", exam->name);
        return NULL;
    }
    g_autoptr(GPtrArray) samples = g_ptr_array_new_with_free_func(sample_free);
    g_autoptr(Submission) reference = submission_of_exam(exam, "reference");
    g_autoptr(Submission) template = submission_of_exam(exam, "student_template");
    add_sample(samples,
               (Sample){SAMPLE_RIGHT, copy_as(reference, "the reference"), .owners = NULL});
    if (!add_solutions(samples, exam, error)) {
        return NULL;
    }
    add_sample(samples,
               (Sample){SAMPLE_TEMPLATE, copy_as(template, "the template"), .owners = NULL});
    FOR_EACH (Question, question, exam->questions) {
        add_constants(samples, reference, question);
    }
    add_mutants(samples, reference, template);
    return g_steal_pointer(&samples);
}
