#include "compile/draft.h"

#include "base/encoding.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "model/finding.h"

Copy *copy_new(const char *name, const char *text) {
    const Copy copy = {g_strdup(name), source_parse(text), g_ptr_array_new(), false};
    return g_memdup2(&copy, sizeof copy);
}

void copy_free(Copy *copy) {
    g_free(copy->name);
    source_free(copy->source);
    g_ptr_array_unref(copy->insertions);
    g_free(copy);
}

void loss_free(Loss *loss) {
    g_free(loss->file);
    g_ptr_array_unref(loss->names);
    g_strfreev(loss->mentions);
    g_ptr_array_unref(loss->findings);
    g_free(loss->alias);
    g_free(loss);
}

void typo_free(Typo *typo) {
    edit_free(typo->edit);
    g_free(typo);
}

bool typo_is_in(const Typo *typo, const Copy *copy, const Item *item) {
    return g_str_equal(typo->edit->file, copy->name) && item->line <= typo->edit->line &&
           typo->edit->line <= item->last_line;
}

int count_removals(const Draft *draft, const Copy *copy, const Item *item) {
    int count = 0;
    FOR_EACH (const Typo, typo, draft->typos) {
        count += typo->last_removed > 0 && typo_is_in(typo, copy, item);
    }
    return count;
}

Unit *draft_add_unit(Draft *draft, Copy *copy, const Question *probe_of) {
    char *stem = g_strdup_printf("unit%u", draft->units->len);
    g_autofree char *prelude = g_strconcat(stem, ".prelude", NULL);
    Unit *unit = g_new(Unit, 1);
    *unit = (Unit){copy,
                   probe_of,
                   stem,
                   copy_new(prelude, ""),
                   .object = object_new(),
                   .warnings = findings_new()};
    g_ptr_array_add(draft->units, unit);
    return unit;
}

static void unit_free(Unit *unit) {
    if (unit->probe_of != NULL) {
        copy_free(unit->copy);
    }
    g_free(unit->stem);
    copy_free(unit->prelude);
    object_free(unit->object);
    g_ptr_array_unref(unit->warnings);
    g_free(unit);
}

static void add_copies(GPtrArray *copies, const Submission *submission, GStrv left_out) {
    FOR_EACH (const SourceFile, file, submission->files) {
        if (has_c_suffix(file->name) && !(left_out && list_contains(left_out, file->name))) {
            g_ptr_array_add(copies, copy_new(file->name, file->text));
        }
    }
}

GPtrArray *copies_of(const Submission *submission) {
    GPtrArray *copies = LIST_OF(copy_free);
    add_copies(copies, submission, NULL);
    return copies;
}

static void add_fallbacks(Draft *draft) {
    FOR_EACH_TEXT (name, draft->exam->files) {
        const Copy *template = find_copy(draft->templates, name);
        if (template != NULL && is_header(template) && find_copy(draft->copies, name) == NULL) {
            Copy *fallback = copy_new(name, template->source->text);
            fallback->is_fallback = true;
            g_ptr_array_add(draft->copies, fallback);
        }
    }
}

/* The public functions of a folder of tests/<exam>/, but for those that run in the judge. */
static GPtrArray *functions_in(const Exam *exam, const char *below) {
    GPtrArray *names = LIST_OF(g_free);
    g_autofree char *folder = exam_path(exam, "tests", below);
    g_auto(GStrv) files = list_folder(folder);
    FOR_EACH_TEXT (file, files) {
        g_autofree char *path = join_path(folder, file);
        g_autofree char *text = g_str_has_suffix(file, ".c") ? read_text(path, NULL) : NULL;
        const bool is_loaded = text != NULL && (below != NULL || strstr(text, "judge.h") == NULL);
        g_autoptr(Source) source = source_parse(is_loaded ? text : "");
        FOR_EACH (const Item, item, source->items) {
            if (item->kind == ITEM_FUNCTION && !item->is_static) {
                names_add(names, item_name(item));
            }
        }
    }
    return names;
}

static void rival_free(Rival *rival) {
    g_free(rival->name);
    g_free(rival);
}

Draft *draft_new(const Submission *submission, const Question *only, GError **error) {
    g_autoptr(Draft) draft = g_new(Draft, 1);
    *draft =
        (Draft){.exam = submission->exam,
                .only = only,
                .copies = LIST_OF(copy_free),
                .given = LIST_OF(copy_free),
                .templates = LIST_OF(copy_free),
                .answers = LIST_OF(g_free),
                .units = LIST_OF(unit_free),
                .edits = LIST_OF(edit_free),
                .losses = LIST_OF(loss_free),
                .attempts = LIST_OF(g_free),
                .offers = LIST_OF(g_free),
                .rivals = LIST_OF(rival_free),
                .of_suites = submission->exam->may_be_plain ? functions_in(submission->exam, NULL)
                                                            : LIST_OF(g_free),
                .of_fixtures = functions_in(submission->exam, "fixtures"),
                .typos = LIST_OF(typo_free)};
    g_autofree char *folder = exam_blank_path(draft->exam, "given");
    g_auto(GStrv) given = list_folder(folder);
    FOR_EACH_TEXT (name, given) {
        if (g_str_has_suffix(name, ".h")) {
            g_autofree char *path = join_path(folder, name);
            g_autofree char *text = read_text(path, error);
            if (text == NULL) {
                return NULL;
            }
            g_ptr_array_add(draft->given, copy_new(name, text));
        }
    }
    g_autoptr(Submission) template = submission_of_exam(draft->exam, "student_template");
    add_copies(draft->copies, submission, given);
    add_copies(draft->templates, template, NULL);
    add_fallbacks(draft);
    return g_steal_pointer(&draft);
}

void draft_free(Draft *draft) {
    GPtrArray *lists[] = {draft->copies,     draft->given,  draft->templates, draft->answers,
                          draft->units,      draft->edits,  draft->losses,    draft->attempts,
                          draft->typos,      draft->offers, draft->rivals,    draft->of_suites,
                          draft->of_fixtures};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_ptr_array_unref(lists[i]);
    }
    g_free(draft);
}

/* An insertion takes the place of the earlier one whose text is its old text. */
static void keep_insertion(Copy *copy, Edit *edit) {
    FOR_EACH (Edit, earlier, copy->insertions) {
        if (g_str_equal(earlier->new_text, edit->old_text)) {
            g_ptr_array_remove(copy->insertions, earlier);
        }
    }
    g_ptr_array_add(copy->insertions, edit);
}

static void change_copy(Copy *copy, const GPtrArray *edits) {
    g_autoptr(GPtrArray) changes = g_ptr_array_new();
    FOR_EACH (Edit, edit, edits) {
        if (g_str_equal(edit->file, copy->name) && edit->kind == EDIT_INSERTION) {
            keep_insertion(copy, edit);
        } else if (g_str_equal(edit->file, copy->name)) {
            g_ptr_array_add(changes, edit);
        }
    }
    if (changes->len > 0) {
        g_autofree char *text = edits_apply(changes, copy->name, copy->source->text);
        source_free(copy->source);
        copy->source = source_parse(text);
    }
}

void draft_apply(Draft *draft, GPtrArray *edits) {
    FOR_EACH (Copy, copy, draft->copies) {
        change_copy(copy, edits);
    }
    FOR_EACH (const Unit, unit, draft->units) {
        change_copy(unit->prelude, edits);
    }
    g_ptr_array_extend_and_steal(draft->edits, g_ptr_array_ref(edits));
}

GString *copy_render(const Copy *copy) {
    GString *text = g_string_new(NULL);
    const char *cursor = copy->source->text;
    for (int line = 1; line == 1 || *cursor != '\0'; line++) {
        FOR_EACH (const Edit, insertion, copy->insertions) {
            if (insertion->line == line) {
                g_string_append_printf(text, "#line 1 \"reference\"\n%s\n#line %d \"%s\"\n",
                                       insertion->new_text, line, copy->name);
            }
        }
        const char *end = strchrnul(cursor, '\n');
        g_string_append_printf(text, "%.*s\n", (int)(end - cursor), cursor);
        cursor = *end == '\n' ? end + 1 : end;
    }
    return text;
}

bool is_header(const Copy *copy) {
    return g_str_has_suffix(copy->name, ".h");
}

bool wants_code(const Draft *draft, const Question *question) {
    return question_is_code(question) && (draft->only == NULL || draft->only == question);
}

Copy *find_copy(const GPtrArray *copies, const char *name) {
    FOR_EACH (Copy, copy, copies) {
        if (g_strcmp0(copy->name, name) == 0) {
            return copy;
        }
    }
    return NULL;
}

Unit *find_unit(const Draft *draft, const Copy *copy) {
    FOR_EACH (Unit, unit, draft->units) {
        if (unit->copy == copy) {
            return unit;
        }
    }
    return NULL;
}

Unit *unit_defining(const GPtrArray *units, const char *name) {
    FOR_EACH (Unit, unit, units) {
        if (names_have(unit->object->defined, name)) {
            return unit;
        }
    }
    return NULL;
}

const Name *find_declaration(const GPtrArray *copies, const char *name) {
    FOR_EACH (const Copy, copy, copies) {
        FOR_EACH (const Item, item, copy->source->items) {
            if (item_declares(item, name) != NULL) {
                return item_declares(item, name);
            }
        }
    }
    return NULL;
}

const Item *item_at(const Copy *copy, const Location *place) {
    return source_item_of(copy->source, source_token_at(copy->source, place->line, place->column));
}

const Location *student_place(const Draft *draft, const Diagnostic *diagnostic) {
    FOR_EACH (const Location, place, diagnostic->places) {
        if (find_copy(draft->copies, place->file) != NULL) {
            return place;
        }
    }
    return NULL;
}

static Copy *included_copy(const Draft *draft, const Token *token) {
    g_autofree char *name = included_name(token);
    return name != NULL ? find_copy(draft->copies, name) : NULL;
}

GPtrArray *copies_seen_by(const Draft *draft, const Copy *copy) {
    GPtrArray *seen = g_ptr_array_new();
    g_ptr_array_add(seen, (Copy *)copy);
    FOR_EACH (const Copy, file, seen) {
        FOR_EACH (const Token, token, file->source->tokens) {
            Copy *included = included_copy(draft, token);
            if (included != NULL && !g_ptr_array_find(seen, included, NULL)) {
                g_ptr_array_add(seen, included);
            }
        }
    }
    return seen;
}

bool copy_sees(const Draft *draft, const Copy *copy, const Copy *other) {
    g_autoptr(GPtrArray) seen = copies_seen_by(draft, copy);
    return g_ptr_array_find(seen, other, NULL);
}

bool is_included(const Draft *draft, const Copy *copy) {
    FOR_EACH (const Copy, file, draft->copies) {
        FOR_EACH (const Token, token, file->source->tokens) {
            if (token->kind == TOKEN_DIRECTIVE && strstr(token->text, copy->name) != NULL &&
                included_copy(draft, token) == copy) {
                return true;
            }
        }
    }
    return false;
}

bool is_in_use(const Draft *draft, const Copy *copy) {
    return find_unit(draft, copy) != NULL || is_included(draft, copy);
}

bool is_lost(const Draft *draft, const char *file, const char *name) {
    FOR_EACH (const Loss, loss, draft->losses) {
        if (names_have(loss->names, name) && (file == NULL || g_str_equal(loss->file, file))) {
            return true;
        }
    }
    return false;
}

CallGraph *graph_of_copies(const GPtrArray *copies, Edges edges) {
    CallGraph *graph = call_graph_new(edges);
    FOR_EACH (const Copy, copy, copies) {
        call_graph_add(graph, copy->name, copy->source);
    }
    return graph;
}

CallGraph *graph_of_draft(const Draft *draft) {
    CallGraph *graph = call_graph_new(EDGES_MENTIONED);
    FOR_EACH (const Copy, copy, draft->copies) {
        if (is_header(copy) || is_in_use(draft, copy)) {
            call_graph_add(graph, copy->name, copy->source);
        }
    }
    return graph;
}
