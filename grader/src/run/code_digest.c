#include "run/kept_runs.h"

#include "base/encoding.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "compile/compiler.h"
#include "csource/standard.h"
#include "run/plain/plain.h"

/* With any of these, code may run that no name leads to, or depend on where it stands. */
#define OPAQUE                                                                                     \
    "__attribute|\\[\\[|##|%:|\\basm\\b|__asm|__LINE__|__COUNTER__|__TIME|__DATE|\\bdlsym\\b|#"    \
    "\\s*pragma\\s+(?!once)|_Pragma"

typedef struct {
    GPtrArray *copies; /* Copy: all that the library was compiled from. */
    GHashTable *names; /* Those that may be reached. */
    GPtrArray *model;  /* Copy: the reference, if it may stand in. */
} KeptReach;

static void add_words_of(const KeptReach *reach, const char *text) {
    g_auto(GStrv) words = g_regex_split_simple("\\W+", text != NULL ? text : "", G_REGEX_RAW, 0);
    FOR_EACH_TEXT (word, words) {
        g_hash_table_add(reach->names, g_strdup(word));
    }
}

static void add_list(const KeptReach *reach, char *const *names) {
    FOR_EACH_TEXT (name, names) {
        g_hash_table_add(reach->names, g_strdup(name));
    }
}

/* The exam's own code that is loaded beside the student's may call it: all of a folder's, or that
 * whose name is `among` these. Takes over the path. */
static void add_exam_code(const KeptReach *reach, const Program *program, char *folder,
                          const char *among) {
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(folder, name);
        g_autofree char *stem = g_strndup(name, strcspn(name, "."));
        const bool is_loaded =
            has_c_suffix(name) && !g_str_has_suffix(path, program->sources[0]) &&
            (among == NULL || g_str_has_suffix(name, ".h") || strstr(among, stem) != NULL);
        g_autofree char *text = is_loaded ? read_text(path, NULL) : NULL;
        g_autoptr(Source) source = source_parse(text != NULL ? text : "");
        FOR_EACH (const Item, item, source->items) {
            add_list(reach, item->mentions);
        }
    }
    g_free(folder);
}

/* Whether nothing but a call by its name can make its body matter. */
static bool is_self_contained(const KeptReach *reach, const Source *source, const Item *item) {
    const char *name = item_name(item);
    bool is_plain = item->kind == ITEM_FUNCTION && item->damage == DAMAGE_NONE && *name != '_' &&
                    !is_in_c_library(name);
    for (int i = item->first; is_plain && i <= item->last; i++) {
        is_plain = source_token(source, i)->kind != TOKEN_DIRECTIVE;
    }
    FOR_EACH (const Copy, copy, reach->copies) {
        const Item *namesake = is_plain ? source_definition(copy->source, name) : NULL;
        is_plain &= namesake == NULL || namesake->kind != ITEM_DIRECTIVE;
    }
    return is_plain;
}

/* A plain suite calls functions itself, so there only answers can be out of reach. */
static GPtrArray *find_unreached(const KeptReach *reach, const Exam *exam, bool is_plain) {
    GPtrArray *left = g_ptr_array_new();
    FOR_EACH (const Copy, copy, reach->copies) {
        FOR_EACH (Item, item, copy->source->items) {
            if (is_self_contained(reach, copy->source, item) &&
                (!is_plain || exam_question_defining(exam, item_name(item)) != NULL)) {
                g_ptr_array_add(left, item);
            } else {
                add_list(reach, item->mentions);
            }
        }
        FOR_EACH (const Edit, insertion, copy->insertions) {
            add_words_of(reach, insertion->new_text);
        }
    }
    FOR_EACH (const Copy, copy, reach->model) { /* A stand-in may call more than the student's. */
        FOR_EACH (Item, item, copy->source->items) {
            if (item->kind == ITEM_FUNCTION) {
                g_ptr_array_add(left, item);
            } else {
                add_list(reach, item->mentions);
            }
        }
    }
    for (guint i = 0; i < left->len;) {
        if (g_hash_table_contains(reach->names, item_name(left->pdata[i]))) {
            add_list(reach, ((const Item *)g_ptr_array_steal_index(left, i))->mentions);
            i = 0;
        } else {
            i++;
        }
    }
    return left;
}

static void add_roots(const KeptReach *reach, const Exam *exam, const Question *question,
                      const GPtrArray *plain, const GPtrArray *runs) {
    add_list(reach, question->defines);
    g_autoptr(GString) called = g_string_new(NULL);
    FOR_EACH (const TestRun, run, runs) {
        FOR_EACH (const Outcome, outcome, run->outcomes) {
            g_string_append_printf(called, "%s ", outcome->called != NULL ? outcome->called : "");
        }
    }
    add_words_of(reach, called->str);
    FOR_EACH (const PlainTest, test, plain) {
        add_list(reach, question->uses);
        FOR_EACH (const char, name, test->calls) {
            add_words_of(reach, name);
        }
    }
    add_exam_code(reach, question->program, exam_path(exam, "tests", "fixtures"),
                  plain->len == 0 ? called->str : NULL);
    add_exam_code(reach, question->program, exam_path(exam, "tests", "given"), NULL);
    add_exam_code(reach, question->program, exam_blank_path(exam, "given"), NULL);
}

/* Spacing counts only where # could turn it into text: as there or not. */
static void append_copy(GString *text, const Copy *copy, GPtrArray *unreached) {
    g_string_append_printf(text, "\f%s\n", copy->name);
    FOR_EACH (const Edit, insertion, copy->insertions) {
        g_string_append_printf(text, "%s\n", insertion->new_text);
    }
    FOR_EACH (const Item, item, copy->source->items) {
        const int last = g_ptr_array_find(unreached, item, NULL) ? item->body : item->last;
        for (int i = item->first; i <= last; i++) {
            const Token *token = source_token(copy->source, i);
            const bool is_apart =
                i > item->first && source_token(copy->source, i - 1)->end < token->offset;
            g_string_append_printf(text, "%s%s\n", is_apart ? " " : "", token->text);
        }
    }
}

static bool are_clean(const GPtrArray *runs) {
    bool are = true;
    FOR_EACH (const TestRun, run, runs) {
        are &= is_clean(run) && !run->too_slow && run->slips->len == 0 && run->further_inputs == 0;
        FOR_EACH (const Outcome, outcome, run->outcomes) {
            are &= outcome->review == NULL &&
                   (outcome->called == NULL || strstr(outcome->called, READS_TEXT) == NULL);
        }
    }
    return are;
}

static bool is_opaque(const Draft *draft, const Program *program) {
    bool is = false;
    FOR_EACH (const Copy, copy, draft->copies) {
        is |= g_regex_match_simple(OPAQUE, copy->source->text, G_REGEX_RAW, 0);
    }
    FOR_EACH_TEXT (source, program->sources) {
        is |= is_compiled_file(source);
    }
    return is;
}

static void append_reached(GString *text, const KeptReach *reach, const CompiledExam *compiled,
                           const Question *question, const GPtrArray *runs) {
    g_autoptr(GPtrArray) plain = plain_tests_of(compiled->plain_tests, question);
    add_roots(reach, compiled->exam, question, plain, runs);
    g_autoptr(GPtrArray) unreached = find_unreached(reach, compiled->exam, plain->len > 0);
    FOR_EACH (const Copy, copy, reach->copies) {
        append_copy(text, copy, unreached);
    }
}

/* Of the other C files, what they declare counts, and the texts by which wording is judged. */
static void append_all(GString *text, const TestContext *context, const Question *question,
                       GPtrArray *copies) {
    const Draft *draft = context->draft;
    g_autofree char *literals = question_forgives_wording(question)
                                    ? literals_of(context->judging->submission)
                                    : g_strdup("");
    g_string_append_printf(text, "\f%s\f%s", draft->only != NULL ? draft->only->id : "", literals);
    FOR_EACH (Copy, copy, draft->copies) {
        const SourceFile *file = submission_file(context->judging->submission, copy->name);
        const bool is_inside =
            g_ptr_array_find(copies, copy, NULL) || g_str_equal(copy->name, question->file);
        g_autoptr(GPtrArray) functions = g_ptr_array_new();
        FOR_EACH (Item, item, copy->source->items) {
            if (item->kind == ITEM_FUNCTION && item->damage == DAMAGE_NONE) {
                g_ptr_array_add(functions, item);
            }
        }
        append_copy(text, copy, functions);
        if (is_inside) {
            g_string_append_printf(text, "\f%s\f%s", copy->source->text,
                                   file != NULL ? file->text : "");
        }
    }
}

static void append_library_code(GString *text, const TestContext *context, const Question *question,
                                const QuestionRecord *built, const GPtrArray *runs) {
    const Draft *draft = context->draft;
    g_autofree char *stem = program_stem(question->program->name);
    g_autofree char *usual = g_strconcat(stem, ".so", NULL);
    const bool is_usual = g_strcmp0(built->library, usual) == 0;
    g_autoptr(GPtrArray) units = units_of(draft, question->program, is_usual ? NULL : question);
    g_autoptr(GPtrArray) copies = g_ptr_array_new();
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) model = runs->len > 0 && ((const TestRun *)runs->pdata[0])->with_stand_ins
                                     ? model_files(draft->exam)
                                     : g_ptr_array_new();
    const KeptReach reach = {copies, names, model};
    FOR_EACH (const Unit, unit, units) {
        g_autofree char *defined = names_joined(unit->object->defined, " ");
        g_string_append_printf(text, "\f%s\n%s", defined, unit->prelude->source->text);
        add_words_of(&reach, unit->prelude->source->text);
        g_ptr_array_add(copies, unit->copy);
    }
    FOR_EACH (Copy, copy, draft->copies) {
        if (!g_ptr_array_find(copies, copy, NULL) &&
            (is_header(copy) || is_included(draft, copy))) {
            g_ptr_array_add(copies, copy);
        }
    }
    if (is_usual && are_clean(runs) && !is_opaque(draft, question->program)) {
        append_reached(text, &reach, context->judging->compiled, question, runs);
    } else {
        append_all(text, context, question, copies);
    }
}

char *code_digest(const TestContext *context, const QuestionRecord *built, const GPtrArray *runs) {
    const Question *question = exam_question(context->draft->exam, built->id);
    const SourceFile *file = submission_file(context->judging->submission, question->file);
    g_autoptr(GString) text = g_string_new(NULL);
    if (question->program != NULL) {
        append_library_code(text, context, question, built, runs);
    } else if (file != NULL) {
        g_string_append(text, file->text);
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1);
}
