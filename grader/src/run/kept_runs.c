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

/* The exam's own code that is loaded beside the student's may call it. Takes over the path. */
static void add_exam_code(const KeptReach *reach, const Program *program, char *folder) {
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(folder, name);
        const bool is_loaded = has_c_suffix(name) && !g_str_has_suffix(path, program->sources[0]);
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

static void add_roots(const KeptReach *reach, const Judging *judging, const Question *question,
                      const GPtrArray *plain, const TestRun *run) {
    const Exam *exam = judging->compiled->exam;
    add_list(reach, question->defines);
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        add_words_of(reach, outcome->called);
    }
    FOR_EACH (const PlainTest, test, plain) {
        add_list(reach, question->uses);
        FOR_EACH (const char, name, test->calls) {
            add_words_of(reach, name);
        }
    }
    add_exam_code(reach, question->program, exam_path(exam, "tests", "fixtures"));
    add_exam_code(reach, question->program, exam_path(exam, "tests", "given"));
    add_exam_code(reach, question->program, exam_blank_path(exam, "given"));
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

/* NULL if the question is not one whose run can be kept. */
static char *digest_of(const Judging *judging, const QuestionRecord *built, const TestRun *run) {
    const Question *question = exam_question(judging->compiled->exam, built->id);
    g_autofree char *stem =
        question->program != NULL ? program_stem(question->program->name) : NULL;
    g_autofree char *usual = g_strconcat(stem != NULL ? stem : "", ".so", NULL);
    if (stem == NULL || g_strcmp0(built->library, usual) != 0 || built->probe_complaint != NULL) {
        return NULL;
    }
    g_autoptr(GPtrArray) units = units_of(judging->draft, question->program, NULL);
    g_autoptr(GPtrArray) copies = g_ptr_array_new();
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const KeptReach reach = {copies, names};
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%d %d", judging->check_memory, judging->reveal_answers);
    FOR_EACH (const Unit, unit, units) {
        g_autofree char *defined = names_joined(unit->object->defined, " ");
        g_string_append_printf(text, "\f%s\n%s", defined, unit->prelude->source->text);
        add_words_of(&reach, unit->prelude->source->text);
        g_ptr_array_add(copies, unit->copy);
    }
    bool is_opaque = false;
    FOR_EACH (Copy, copy, judging->draft->copies) {
        if (!g_ptr_array_find(copies, copy, NULL) &&
            (is_header(copy) || is_included(judging->draft, copy))) {
            g_ptr_array_add(copies, copy);
        }
        is_opaque |= g_regex_match_simple(OPAQUE, copy->source->text, G_REGEX_RAW, 0);
    }
    FOR_EACH_TEXT (source, question->program->sources) {
        is_opaque |= is_compiled_file(source);
    }
    g_autoptr(GPtrArray) plain = plain_tests_of(judging->compiled->plain_tests, question);
    add_roots(&reach, judging, question, plain, run);
    g_autoptr(GPtrArray) unreached =
        find_unreached(&reach, judging->compiled->exam, plain->len > 0);
    FOR_EACH (const Copy, copy, copies) {
        append_copy(text, copy, unreached);
    }
    return is_opaque ? NULL : g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1);
}

/* The file has the digest, and then an Outcome on each line. */
static char *path_of(const Judging *judging, const QuestionRecord *built) {
    const Question *question = exam_question(judging->compiled->exam, built->id);
    return g_strconcat(judging->compiled->folder, "/" KEPT_FOLDER "/", question->suite, ".run",
                       NULL);
}

bool recall_run(const Judging *judging, QuestionRecord *built, bool with_stand_ins) {
    g_autofree char *path = path_of(judging, built);
    g_autofree char *text = judging->draft != NULL ? read_checked(path) : NULL;
    if (text == NULL) {
        return false;
    }
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    TestRun *run = question_add_run(built);
    run->with_stand_ins = with_stand_ins;
    FOR_EACH_TEXT (line, lines) {
        Outcome *outcome = outcome_from_json(line);
        if (outcome != NULL) {
            g_ptr_array_add(run->outcomes, outcome);
        }
    }
    g_autofree char *digest = digest_of(judging, built, run);
    return (digest != NULL && g_strcmp0(digest, lines[0]) == 0) ||
           !g_ptr_array_remove(built->runs, run);
}

void keep_run(const Judging *judging, const QuestionRecord *built) {
    const TestRun *run = built->runs->pdata[0];
    bool is_keepable = judging->draft != NULL && is_clean(run) && !run->too_slow;
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        is_keepable &= outcome->findings->len == 0 && outcome->review == NULL;
    }
    g_autofree char *digest = is_keepable ? digest_of(judging, built, run) : NULL;
    if (digest == NULL) {
        return;
    }
    g_autoptr(GString) text = g_string_new(digest);
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        g_autofree char *json = outcome_to_json(outcome);
        g_string_append_printf(text, "\n%s", g_strchomp(json));
    }
    g_autofree char *path = path_of(judging, built);
    write_checked(path, text->str, NULL);
}
