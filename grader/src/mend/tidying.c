/* Repairs of how a submission is laid out: what includes what, and what is defined where. */
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "csource/shape.h"
#include "csource/standard.h"
#include "mend/mend.h"

static const char *last_component(const char *path) {
    for (const char *separator; (separator = strpbrk(path, "/\\")) != NULL;) {
        path = separator + 1;
    }
    return path;
}

static const Copy *find_in_any_case(const GPtrArray *copies, const char *name) {
    const Copy *found = find_copy(copies, name);
    FOR_EACH (const Copy, copy, copies) {
        found = found == NULL && g_ascii_strcasecmp(copy->name, name) == 0 ? copy : found;
    }
    return found;
}

/* Folders are gone by now, so "../src/a.h" means a.h. A system header keeps its folder. */
static const Copy *file_meant(const Draft *draft, const Token *token, const char *name) {
    const char *file = last_component(name);
    const Copy *given = find_in_any_case(draft->given, file);
    if (includes_system_header(token)) {
        return file == name ? given : NULL;
    }
    return given != NULL ? given : find_in_any_case(draft->copies, file);
}

static void vet_include(Repair *repair, const Copy *copy, const Token *token, const char *name) {
    const Copy *meant = file_meant(repair->draft, token, name);
    const bool is_off_path =
        strchr(token->text, '<') != NULL && find_copy(repair->draft->given, name) == NULL;
    if (meant != NULL && (is_off_path || !g_str_equal(meant->name, name))) {
        g_autofree char *directive = g_strdup_printf("#include \"%s\"", meant->name);
        replace_token(repair, copy, token, directive);
        if (!g_str_equal(meant->name, last_component(name))) {
            note_repair(repair, copy->name, token->line,
                        MESSAGE(MSG_INCLUDE_CORRECTED, name, meant->name));
        }
    } else if (*name == '/' || strstr(name, "..") != NULL) {
        replace_token(repair, copy, token, "");
        note_repair(repair, copy->name, token->line, MESSAGE(MSG_INCLUDE_LEADS_OUTSIDE, name));
    }
    if (g_str_has_prefix(name, "valgrind/")) {
        add_message(repair->reviews, MSG_INCLUDES_VALGRIND, copy->name, name);
    }
}

/* A line mark would make the compiler name places that do not exist. */
static bool is_line_mark(const Token *token) {
    return token->kind == TOKEN_DIRECTIVE && directive_matches(token, "^(line\\b|\\d)");
}

Repair *vet_files(const Draft *draft) {
    Repair *repair = repair_new(draft, EDIT_REPAIR);
    FOR_EACH_TEXT (name, draft->exam->files) {
        const Copy *copy = find_copy(draft->copies, name);
        if (has_c_suffix(name) && !draft->exam->any_file_name &&
            (copy == NULL || copy->is_fallback)) {
            note_repair(repair, name, 0,
                        MESSAGE(copy == NULL ? MSG_SOURCE_ABSENT : MSG_TEMPLATE_HEADER_USED));
        }
    }
    FOR_EACH (const Copy, copy, draft->copies) {
        FOR_EACH (const Token, token, copy->source->tokens) {
            g_autofree char *name = included_name(token);
            if (name != NULL) {
                vet_include(repair, copy, token, name);
            } else if (is_line_mark(token)) {
                replace_token(repair, copy, token, "");
            }
        }
    }
    return repair;
}

/* A brace that is missing from one function and added at the end of the file compiles, but makes
 * all that follows a part of that function. Moves the brace back. */
static void release(Repair *repair, const Answer *answer, const Copy *copy) {
    FOR_EACH (const Item, item, copy->source->items) {
        const int nested = item_nested_function(copy->source, item, answer->name);
        if (nested >= 0 && item->damage == DAMAGE_NONE) {
            note_repair(repair, copy->name, source_token(copy->source, nested)->line,
                        MESSAGE(MSG_BRACE_MOVED, answer->name, item_name(item)));
            insert_before(repair, copy, nested, "} ");
            replace_code(repair, copy, item->last, item->last, "");
            return;
        }
    }
}

Repair *release_nested_answer(const Draft *draft) {
    Repair *repair = repair_new(draft, EDIT_REPAIR);
    FOR_EACH (const Answer, answer, draft->answers) {
        const Copy *copy = find_copy(draft->copies, answer->file);
        if (!repair_changes_code(repair) && copy != NULL && answer_item(answer, copy) == NULL &&
            first_try(repair, "release %s in %s", answer->name, copy->name)) {
            release(repair, answer, copy);
        }
    }
    return repair;
}

/* False only if the compiler has shown that the preprocessor leaves the definition out. */
static bool may_be_compiled(const Draft *draft, const Copy *copy, const char *name) {
    const Unit *unit = find_unit(draft, copy);
    return unit == NULL || !unit->object->is_compiled || names_have(unit->object->defined, name);
}

static void remove_scratch_main(Repair *repair, const Copy *copy) {
    const Draft *draft = repair->draft;
    const bool may_hold_main =
        is_main_file(draft->exam, copy->name) ||
        (is_included(draft, copy) && !list_contains(draft->exam->files, copy->name));
    FOR_EACH (const Item, item, copy->source->items) {
        if (!may_hold_main && item_defines(item, "main") && may_be_compiled(draft, copy, "main")) {
            note_repair(repair, copy->name, item->line, MESSAGE(MSG_MAIN_LEFT_OUT));
            replace_code(repair, copy, item->first, item->last, "");
        }
    }
}

static void note_rival(Repair *repair, const Answer *answer, const Copy *copy, const Item *item) {
    if (!item->is_static && may_be_compiled(repair->draft, copy, answer->name)) {
        note_repair(repair, copy->name, item->line,
                    MESSAGE(MSG_ANSWER_DEFINED_TWICE, answer->name, answer->home->name,
                            DIGITS(answer_item(answer, answer->home)->line)));
    }
}

/* Two written versions in one file are left to the compiler, since #ifdef may choose one. */
static bool is_rival(const Answer *answer, const Copy *copy, const Item *item) {
    if (!item_defines(item, answer->name) || item->names->len > 1) {
        return false;
    }
    return copy == answer->home ? !answer->is_stub && is_stub(answer, copy, item)
                                : !g_str_equal(answer->name, "main");
}

/* In a header, `inline` stays to show that each file may have the definition. */
static void make_public(Repair *repair, const Copy *copy, const Item *item) {
    const bool stays_inline = is_header(copy) && !item->is_static;
    for (int index = item->first; index < ((const Name *)item->names->pdata[0])->token; index++) {
        const Token *token = source_token(copy->source, index);
        if (!stays_inline && token_among(token, "static " INLINE_WORDS)) {
            replace_token(repair, copy, token, "");
        }
    }
}

/* A static function that is no pasted copy of the answer only shares its name. */
static bool is_namesake(const Answer *answer, const Copy *copy, const Item *item) {
    return !resembles_answer(answer, copy, item) ||
           (item->is_static && !is_stub(answer, copy, item) &&
            !items_equal(copy->source, item, answer->home->source,
                         answer_item(answer, answer->home)));
}

static void clear_rivals_in(Repair *repair, const Answer *answer, const Copy *copy) {
    const Item *rival = copy == answer->home ? NULL : answer_item(answer, copy);
    if (rival != NULL && is_rival(answer, copy, rival) && is_namesake(answer, copy, rival)) {
        g_autofree char *alias = g_strconcat(answer->name, "_of_this_file", NULL);
        note_rival(repair, answer, copy, rival);
        rename_between(repair, copy, 0, (int)copy->source->tokens->len - 1, answer->name, alias);
        return;
    }
    FOR_EACH (const Item, item, copy->source->items) {
        if (is_rival(answer, copy, item)) {
            note_rival(repair, answer, copy, item);
            reduce_to_declaration(repair, copy, item, answer->name);
        } else if (item_declares(item, answer->name) != NULL) {
            make_public(repair, copy, item);
        }
    }
}

Repair *clear_rivals(const Draft *draft) {
    Repair *repair = repair_new(draft, EDIT_REPAIR);
    FOR_EACH (const Copy, copy, draft->copies) {
        if (!is_in_use(draft, copy)) {
            continue;
        }
        remove_scratch_main(repair, copy);
        FOR_EACH (const Answer, answer, draft->answers) {
            if (answer->home != NULL) {
                clear_rivals_in(repair, answer, copy);
            }
        }
    }
    return repair;
}

/* Where a unit has its definition of a name from. */
typedef struct {
    const Copy *copy;
    bool is_variable, is_inline;
    bool is_tentative; /* A variable with no value, which any number of files may define. */
} Origin;

static Origin origin_of(const Draft *draft, const Unit *unit, const char *name) {
    g_autoptr(GPtrArray) seen = copies_seen_by(draft, unit->copy);
    FOR_EACH (const Copy, copy, seen) {
        const Item *item = source_definition(copy->source, name);
        if (item != NULL) {
            const bool is_variable = item->kind != ITEM_FUNCTION;
            return (Origin){copy, is_variable, item->is_inline,
                            is_variable &&
                                !has_initial_value(copy->source, item, item_declares(item, name))};
        }
    }
    return (Origin){unit->copy, true, false, false};
}

/* One text that is compiled twice needs no new name: the linker keeps the first. Otherwise the name
 * stays with the file that other programs may share. C lets each file have its own inline function.
 */
static void separate(Repair *repair, const Unit *first, const Unit *second, const char *name) {
    const Origin one = origin_of(repair->draft, first, name);
    const Origin other = origin_of(repair->draft, second, name);
    const bool is_common = (one.copy == other.copy && one.is_tentative) ||
                           names_have(first->object->common, name) ||
                           names_have(second->object->common, name);
    const bool is_allowed = one.is_inline || other.is_inline;
    if (g_str_has_suffix(name, REPLACED_SUFFIX) ||
        (is_common && one.is_variable && other.is_variable)) {
        return;
    }
    if (one.copy == other.copy) {
        if (is_header(one.copy) && second->probe_of == NULL && !is_allowed) {
            note_repair(repair, one.copy->name, 0, MESSAGE(MSG_HEADER_DEFINES, name));
        }
        return;
    }
    const Unit *renamed = is_main_file(repair->draft->exam, first->copy->name) ? first : second;
    if (answer_for(repair->draft, NULL, name) == NULL && !g_str_equal(name, "main") &&
        first_try(repair, "rename %s in %s", name, renamed->stem)) {
        g_autofree char *macro = g_strdup_printf("#define %s %s_%s\n", name, name, renamed->stem);
        add_to_prelude(repair, renamed, macro);
        if (!is_allowed) {
            note_repair(repair, other.copy->name, 0,
                        MESSAGE(MSG_HELPER_DEFINED_TWICE, name, one.copy->name));
        }
    }
}

Repair *separate_namesakes(const Draft *draft, const GPtrArray *units) {
    Repair *repair = repair_new(draft, EDIT_REPAIR);
    FOR_EACH (const Unit, first, units) {
        FOR_EACH (const Unit, second, units) {
            FOR_EACH (const char, name, second->object->defined) {
                if (first_index < second_index && names_have(first->object->defined, name)) {
                    separate(repair, first, second, name);
                }
            }
        }
    }
    return repair;
}
