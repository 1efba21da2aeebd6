#include "student/erasing.h"

#include "base/error.h"
#include "base/list.h"
#include "base/text.h"
#include "csource/source.h"

GPtrArray *names_in_file(const Question *question, const char *file) {
    GPtrArray *names = LIST_OF(g_free);
    FOR_EACH_TEXT (name, question->defines) {
        const bool is_main = g_str_equal(name, "main") && question->program != NULL;
        if (g_strcmp0(is_main ? question->program->sources[0] : question->file, file) == 0) {
            names_add(names, name);
        }
    }
    return names;
}

/* The first of `names` that an item defines, or NULL. */
static const char *defined_among(const Item *item, const GPtrArray *names) {
    FOR_EACH (const Name, name, item->names) {
        if (name->is_defined && names_have(names, name->text)) {
            return name->text;
        }
    }
    return NULL;
}

/* After a missing bracket, an item may have swallowed the next: it then holds a function, or a name
 * that the file no longer defines. `last` is the last item that is to go with it. */
static const char *entangled_with(const Source *source, const Item *item, const Item *last,
                                  const GPtrArray *others) {
    FOR_EACH (const char, other, others) {
        bool is_swallowed =
            item->kind == ITEM_FUNCTION && item_nested_function(source, item, other) >= 0;
        for (int i = item->first; source_definition(source, other) == NULL && i <= last->last;
             i++) {
            is_swallowed |= token_is(source_token(source, i), other);
        }
        if (is_swallowed) {
            return other;
        }
    }
    return defined_among(item, others);
}

/* The template's text for the names that `item` defines, or for all `names` if it is NULL. What was
 * `given` before is left out. */
static void append_stubs(GString *out, const Source *blank, const Item *item,
                         const GPtrArray *names, GHashTable *given) {
    const gsize start = out->len;
    FOR_EACH (const char, name, names) {
        const Item *stub = source_definition(blank, name);
        if (stub != NULL && (item == NULL || item_declares(item, name) != NULL) &&
            g_hash_table_add(given, (void *)stub)) {
            g_autofree char *text = source_slice(blank, stub->first, stub->last);
            g_string_append_printf(out, "%s%s%s", item == NULL || out->len > start ? "\n" : "",
                                   text, item == NULL ? "\n" : "");
        }
    }
}

/* What a brace too many has cut off a function is junk, and goes with it. */
static const Item *with_its_junk(const Source *source, guint index) {
    while (index + 1 < source->items->len &&
           ((const Item *)source->items->pdata[index + 1])->kind == ITEM_JUNK) {
        index++;
    }
    return source->items->pdata[index];
}

char *erase_answers(const char *text, const char *blank, const GPtrArray *names,
                    const GPtrArray *others, GError **error) {
    g_autoptr(Source) source = source_parse(text);
    g_autoptr(Source) template = source_parse(blank);
    g_autoptr(GHashTable) given = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) out = g_string_new(NULL);
    int copied = 0;
    FOR_EACH (const Item, item, source->items) {
        const char *name = defined_among(item, names);
        const Item *last = item->damage != DAMAGE_NONE ? with_its_junk(source, item_index) : item;
        const char *other = name != NULL ? entangled_with(source, item, last, others) : NULL;
        if (other != NULL) {
            set_error(error,
                      "%s (line %d) cannot be parted from %s.\nCheck its brackets, or reset the "
                      "whole file: put its name after Q=",
                      name, item->line, other);
            return NULL;
        }
        if (name != NULL) {
            g_string_append_len(out, text + copied,
                                source_token(source, item->first)->offset - copied);
            append_stubs(out, template, item, names, given);
            copied = source_token(source, last->last)->end;
        }
    }
    g_string_append(out, text + copied);
    append_stubs(out, template, NULL, names, given);
    return g_strdup(out->str);
}

/* ---- Answer sheets ---- */

/* The offset of the one comment that names a question, or line that starts so: by its id, or as
 * "Question" and the number that ends its id. Otherwise -1. */
static int heading_of(const char *text, const Question *question) {
    const char *number = question->id + strlen(question->id);
    while (number > question->id && g_ascii_isdigit(number[-1])) {
        number--;
    }
    g_autofree char *pattern =
        g_strdup_printf("(?im)^(#.*\\b|[^\\w\\n]*)(\\Q%s\\E|q(uestion)? *%s)\\b", question->id,
                        *number ? number : "(?!)");
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = -1;
    if (g_regex_match(regex, text, 0, &match)) {
        g_match_info_fetch_pos(match, 0, &start, NULL);
    }
    return start >= 0 && !g_match_info_next(match, NULL) ? start : -1;
}

/* A question's part runs to the next heading. NULL if one of `all` has none. */
static char *part_of(const char *text, const Question *question, const GPtrArray *all) {
    const int start = heading_of(text, question);
    int end = (int)strlen(text);
    FOR_EACH (const Question, other, all) {
        const int heading = heading_of(text, other);
        if (heading < 0 || (heading == start && other != question)) {
            return NULL;
        }
        end = heading > start ? MIN(end, heading) : end;
    }
    return g_strndup(text + start, end - start);
}

char *erase_written(const char *text, const char *blank, const GPtrArray *chosen,
                    const GPtrArray *others, GError **error) {
    g_autoptr(GPtrArray) all = g_ptr_array_copy((GPtrArray *)chosen, NULL, NULL);
    g_autoptr(GString) out = g_string_new(text);
    g_ptr_array_extend(all, (GPtrArray *)others, NULL, NULL);
    FOR_EACH (const Question, question, chosen) {
        g_autofree char *written = part_of(out->str, question, all);
        g_autofree char *stub = part_of(blank, question, all);
        if (written == NULL || stub == NULL) {
            set_error(error,
                      "no headings tell %s from the other answers.\n"
                      "To reset them all: make reset Q=%s",
                      question->id, question->file);
            return NULL;
        }
        const int start = heading_of(out->str, question);
        g_string_insert(g_string_erase(out, start, (gssize)strlen(written)), start, stub);
    }
    return g_strdup(out->str);
}

/* ---- What else a file holds ---- */

static bool is_mentioned_elsewhere(const Submission *submission, const char *file,
                                   const char *name) {
    FOR_EACH (const SourceFile, other, submission->files) {
        g_autoptr(Source) source = source_parse(other->text);
        const bool has_its_own = g_str_equal(other->name, file) || source_definition(source, name);
        FOR_EACH (const Item, item, source->items) {
            if (!has_its_own && list_contains(item->mentions, name)) {
                return true;
            }
        }
    }
    return false;
}

bool serves_others(const Submission *submission, const char *file, const GPtrArray *names) {
    const SourceFile *own = submission_file(submission, file);
    g_autoptr(Source) source = source_parse(own != NULL ? own->text : "");
    const bool is_header = g_str_has_suffix(file, ".h");
    FOR_EACH (const Item, item, source->items) {
        FOR_EACH (const Name, name, item->names) {
            const bool is_linked = name->is_defined && !item->is_static &&
                                   (name->kind == NAME_FUNCTION || name->kind == NAME_VARIABLE);
            const bool is_answer = is_linked && !g_str_equal(name->text, "main") &&
                                   exam_question_defining(submission->exam, name->text) != NULL;
            if ((is_header || is_linked) && !names_have(names, name->text) &&
                (is_answer || is_mentioned_elsewhere(submission, file, name->text))) {
                return true;
            }
        }
    }
    return false;
}
