#include "commands/student/erasing.h"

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

/* After a missing brace, one function may have swallowed the next. */
static const char *entangled_with(const Source *source, const Item *item, const GPtrArray *others) {
    FOR_EACH (const char, other, others) {
        if (item->kind == ITEM_FUNCTION && item_nested_function(source, item, other) >= 0) {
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
        const char *other = name != NULL ? entangled_with(source, item, others) : NULL;
        if (other != NULL) {
            set_error(error,
                      "%s, on line %d, cannot be parted from %s, which another question needs",
                      name, item->line, other);
            return NULL;
        }
        if (name != NULL) {
            g_string_append_len(out, text + copied,
                                source_token(source, item->first)->offset - copied);
            append_stubs(out, template, item, names, given);
            const Item *last =
                item->damage != DAMAGE_NONE ? with_its_junk(source, item_index) : item;
            copied = source_token(source, last->last)->end;
        }
    }
    g_string_append(out, text + copied);
    append_stubs(out, template, NULL, names, given);
    return g_strdup(out->str);
}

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
