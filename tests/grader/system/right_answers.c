/* A right answer, rewritten at random in ways that keep its meaning, is never edited and never
 * loses, with every penalty on. Each way is one that looks like a typo or a slip. */
#include "csource/source.h"
#include "csource/tree.h"
#include "exam/catalog.h"
#include "marking/marking.h"
#include "score/score.h"
#include "support/support.h"

#include <criterion/parameterized.h>

#define PRELUDE "static int kept __attribute__((unused)), flag __attribute__((unused));\n"

/* Each has the expression where its %s is. */
static const char *const CONDITIONS[] = {"(flag=!(kept = !(%s), kept), flag)",
                                         "(kept = !(%s)), (flag=!kept)",
                                         "(flag = !!(%s))",
                                         "0 < !!(%s) > 0",
                                         "(1 / 2) + !!(%s)",
                                         "!!(%s) ^ 0"};

static const char *const STATEMENTS[] = {"kept = 0; if ((flag=!kept)) {}",
                                         "if (kept = 0);",
                                         "kept == 1;",
                                         "{ int and = 1, null = and, True = null; kept = True; }",
                                         "{ struct { int length; } t = {0}; kept = t.length; }",
                                         "kept = 3; printf(\"ab\\0\" \"\" + kept);",
                                         "kept = 1; printf(\"\\0\" + kept);",
                                         "\n#define ONE 1;\nkept = ONE + 0;\n#undef ONE\n"};

#define PICK(random, list) (list)[g_rand_int_range(random, 0, G_N_ELEMENTS(list))]

static void replace_node(GPtrArray *edits, const SourceFile *file, const Tree *tree, int first,
                         int last, const char *text) {
    g_ptr_array_add(edits,
                    edit_new(EDIT_MUTATION, file->name, file->text, tree_token(tree, first)->offset,
                             tree_token(tree, last)->end, text));
}

static void rewrite_function(GPtrArray *edits, const SourceFile *file, const Tree *tree,
                             GRand *random) {
    FOR_EACH (const Node, node, tree->nodes) {
        const Node *condition = node->kind == NODE_IF ? node_condition(node) : NULL;
        if (condition != NULL && g_rand_boolean(random)) {
            g_autoptr(GString) text = g_string_new(PICK(random, CONDITIONS));
            g_string_replace(text, "%s", node_text(tree, condition), 1);
            replace_node(edits, file, tree, condition->first, condition->last, text->str);
        } else if (node == tree->body) {
            g_autofree char *text = g_strconcat("{ ", PICK(random, STATEMENTS), NULL);
            replace_node(edits, file, tree, node->first, node->first, text);
        }
    }
}

static void rewrite_file(SourceFile *file, GRand *random) {
    g_autoptr(Source) source = source_parse(file->text);
    g_autoptr(GPtrArray) edits = LIST_OF(edit_free);
    FOR_EACH (const Item, item, source->items) {
        g_autoptr(Tree) tree = item->kind == ITEM_FUNCTION ? tree_parse(source, item) : NULL;
        if (tree != NULL) {
            rewrite_function(edits, file, tree, random);
        }
    }
    g_autofree char *text = edits_apply(edits, file->name, file->text);
    g_free(file->text);
    file->text = g_strconcat("#include <stdio.h>\n" PRELUDE, text, NULL);
}

typedef struct {
    char exam[8];
    guint32 seed;
} Trial;

ParameterizedTestParameters(right_answers, are_never_edited) {
    static Trial trials[] = {{"ie2016", 1}, {"ie2016", 2}, {"ie2016", 3}, {"queens", 4}};
    return cr_make_param_array(Trial, trials, G_N_ELEMENTS(trials));
}

ParameterizedTest(const Trial *trial, right_answers, are_never_edited) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GRand) random = g_rand_new_with_seed(trial->seed);
    g_autoptr(GPtrArray) exams = load_exams(NULL, trial->exam, &error);
    const Exam *exam = exams->pdata[0];
    cr_assert(exam->penalties.typo > 0 && exam->penalties.slip > 0 && exam->penalties.memory > 0);
    g_autoptr(Submission) answer = submission_of_exam(exam, "reference");
    FOR_EACH (SourceFile, file, answer->files) {
        if (g_str_has_suffix(file->name, ".c")) {
            rewrite_file(file, random);
        }
    }
    g_autoptr(Grader) grader =
        grader_new(exams, (GraderOptions){.sandbox = SANDBOX_REQUIRED}, &error);
    g_autoptr(Record) record =
        grader != NULL ? mark_submission(grader, answer, NULL, &error) : NULL;
    cr_assert_not_null(record, "%s", error->message);
    g_autoptr(ExamResult) result = score_submission(answer, record, NULL);
    cr_expect(record->whole && result->status == STATUS_OK, "seed %u", trial->seed);
    FOR_EACH (const Mark, mark, result->marks) {
        cr_expect(mark->is_quality || (mark->points == mark->out_of && mark->mends->len == 0),
                  "seed %u: %s gets %g, with %u mends", trial->seed, mark->id, mark->points,
                  mark->mends->len);
    }
}
