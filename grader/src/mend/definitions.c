/* Questions that ask for constants or types. Each is marked by compiling a probe against it, and
 * one that is wrong gives way to the reference's, so that it costs no other question. */
#include "base/list.h"
#include "base/text.h"
#include "csource/shape.h"
#include "mend/error_site.h"
#include "mend/mend.h"

/* Whether an item declares one of the names that a question defines, as a tag or otherwise. */
static bool declares_any(const Item *item, const Question *question) {
    FOR_EACH (const Name, name, item->names) {
        if (list_contains(question->defines, name->text)) {
            return true;
        }
    }
    return false;
}

Repair *clear_probes_way(const Draft *draft, const Unit *probe, bool is_replaced) {
    Repair *repair = supply_declarations(draft, probe);
    const ErrorSource origin =
        repair_changes_code(repair) ? (ErrorSource){0} : find_error_source(draft, probe);
    if (origin.copy != NULL && (is_replaced || origin.token->kind == TOKEN_COMMENT ||
                                !declares_any(origin.item, probe->probe_of))) {
        remove_error_source(repair, probe, &origin);
    }
    return repair;
}

static bool has_tag(const Copy *copy, const char *tag) {
    FOR_EACH (const Item, item, copy->source->items) {
        FOR_EACH (const Name, name, item->names) {
            if (name->kind == NAME_TAG && g_str_equal(name->text, tag)) {
                return true;
            }
        }
    }
    return false;
}

static Message *complaint_about(const Draft *draft, const char *file, const ErrorSource *origin) {
    const Diagnostic *error = origin->error;
    if (error == NULL) {
        return MESSAGE(MSG_PROBE_EXHAUSTED, file);
    }
    if (origin->copy != NULL) {
        const char *name = origin->copy->name;
        return origin->item != NULL && origin->item->damage == DAMAGE_MISSING_SEMICOLON
                   ? MESSAGE(MSG_PROBE_LACKS_SEMICOLON, name, DIGITS(origin->token->line))
                   : MESSAGE(MSG_PROBE_REFUSED, name, DIGITS(origin->token->line), error->message);
    }
    if (error->kind == DIAGNOSTIC_UNDECLARED) {
        const Copy *copy = find_copy(draft->copies, file);
        const bool is_tag = copy != NULL && has_tag(copy, error->subject);
        return MESSAGE(is_tag ? MSG_PROBE_LACKS_TYPEDEF : MSG_PROBE_LACKS_NAME, error->subject,
                       file);
    }
    return error->kind == DIAGNOSTIC_FAILED_ASSERTION
               ? MESSAGE(MSG_QUOTED, error->subject)
               : MESSAGE(MSG_PROBE_DISAGREES, file, error->message);
}

static bool involves(const Item *item, const Question *question) {
    FOR_EACH_TEXT (name, item->mentions) {
        if (list_contains(question->defines, name)) {
            return true;
        }
    }
    return declares_any(item, question);
}

GPtrArray *first_errors(const Draft *draft) {
    g_autoptr(Repair) repair = repair_new(draft, EDIT_REPAIR);
    FOR_EACH (const Unit, unit, draft->units) {
        if (unit->probe_of == NULL && first_error(unit->object) != NULL) {
            report_diagnostic(repair, first_error(unit->object));
        }
    }
    return g_ptr_array_ref(repair->findings);
}

int line_of_definition(const Draft *draft, const Question *question) {
    const Copy *copy = find_copy(draft->copies, question->file);
    for (guint i = 0; copy != NULL && i < copy->source->items->len; i++) {
        const Item *item = copy->source->items->pdata[i];
        if (declares_any(item, question)) {
            return item->line;
        }
    }
    return 0;
}

Repair *note_replacement(const Draft *draft, const Question *question, int line,
                         const GPtrArray *errors_before) {
    Repair *repair = repair_new(draft, EDIT_REPAIR);
    g_autoptr(GPtrArray) errors = first_errors(draft);
    FOR_EACH (const Finding, error, errors_before) {
        if (!findings_have(errors, error)) {
            findings_take(repair->findings, finding_ref(error));
            note_repair(repair, question->file, line,
                        MESSAGE(MSG_DEFINITION_REPLACED, question->id));
            break;
        }
    }
    return repair;
}

Repair *blame_definition(const Draft *draft, const Unit *probe, bool has_reference,
                         Message **complaint) {
    Repair *repair = repair_new(draft, EDIT_REPAIR);
    const ErrorSource origin = find_error_source(draft, probe);
    *complaint = complaint_about(draft, probe->probe_of->file, &origin);
    if (origin.copy != NULL && origin.error != NULL) {
        report_diagnostic(repair, origin.error);
        note_repair(repair, origin.copy->name, origin.token->line,
                    MESSAGE(MSG_DEFINITION_REFUSED, probe->probe_of->id));
    }
    if (!has_reference) {
        repair->abandoned = probe;
    }
    return repair;
}

/* ---- Putting the reference's definition in its place ---- */

/* The first opening brace of an item that defines a struct, or -1. */
static int struct_brace(const Source *source, const Item *item) {
    for (int index = item->first + 1; index < item->last; index++) {
        if (token_is(source_token(source, index), "{")) {
            const bool is_struct = token_is(source_token(source, index - 1), "struct") ||
                                   token_is(source_token(source, index - 2), "struct");
            return is_struct ? index : -1;
        }
    }
    return -1;
}

static int closing_brace(const Source *source, const Item *item) {
    int index = item->last;
    while (index > item->first && !token_is(source_token(source, index), "}")) {
        index--;
    }
    return index;
}

/* A struct's members, outlined as if they were a file's variables; none for another item. */
static Source *members_of(const Source *source, const Item *item) {
    const int brace = struct_brace(source, item);
    g_autofree char *text =
        brace < 0 ? g_strdup("")
                  : code_on_one_line(source, brace + 1, closing_brace(source, item) - 1);
    return source_parse(text);
}

static Source *own_members(const Draft *draft, const Question *question) {
    FOR_EACH (const Copy, copy, draft->copies) {
        FOR_EACH (const Item, item, copy->source->items) {
            if (declares_any(item, question) && struct_brace(copy->source, item) >= 0) {
                return members_of(copy->source, item);
            }
        }
    }
    return source_parse("");
}

static int dimensions(const Source *source, const Item *item) {
    int count = 0;
    for (int index = item->first; index <= item->last; index++) {
        count += token_is(source_token(source, index), "[");
    }
    return count;
}

/* The student's member that is `member` under another name, or NULL. */
static const Item *find_namesake(const Source *wanted, const Item *member, const Source *own) {
    if (source_definition(own, item_name(member)) != NULL) {
        return NULL;
    }
    FOR_EACH (const Item, item, own->items) {
        if (item->names->len == 1 && source_definition(wanted, item_name(item)) == NULL &&
            dimensions(own, item) == dimensions(wanted, member)) {
            return item;
        }
    }
    return NULL;
}

/* A union lets the student's code go on using its own name for a member. */
static void append_members(GString *text, const Source *wanted, const Source *own) {
    g_autoptr(GPtrArray) placed = g_ptr_array_new();
    FOR_EACH (const Item, member, wanted->items) {
        g_autofree char *declaration = code_on_one_line(wanted, member->first, member->last);
        const Item *namesake = find_namesake(wanted, member, own);
        if (namesake == NULL || g_ptr_array_find(placed, namesake, NULL)) {
            g_string_append(text, declaration);
            continue;
        }
        g_autofree char *type = type_of(wanted, member, item_name(member));
        g_string_append_printf(text, "union { %s __typeof__(%s) %s; };", declaration, type,
                               item_name(namesake));
        g_ptr_array_add(placed, (void *)namesake);
    }
    FOR_EACH (const Item, item, own->items) {
        if (source_definition(wanted, item_name(item)) == NULL &&
            !g_ptr_array_find(placed, item, NULL)) {
            g_autofree char *declaration = code_on_one_line(own, item->first, item->last);
            g_string_append_printf(text, " %s%s", declaration, item->damage ? ";" : "");
        }
    }
}

static void append_item(GString *text, const Source *reference, const Item *item,
                        const Source *own) {
    const int brace = struct_brace(reference, item);
    if (brace < 0) {
        g_autofree char *whole = source_slice(reference, item->first, item->last);
        g_string_append_printf(text, "%s\n", whole);
        return;
    }
    g_autoptr(Source) wanted = members_of(reference, item);
    g_autofree char *start = code_on_one_line(reference, item->first, brace);
    g_autofree char *end = code_on_one_line(reference, closing_brace(reference, item), item->last);
    g_string_append(text, start);
    append_members(text, wanted, own);
    g_string_append_printf(text, "%s\n", end);
}

static char *reference_text(const Source *reference, const Question *question, const Source *own) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "/* %s */\n", question->suite);
    FOR_EACH (const Item, item, reference->items) {
        g_autofree char *included = included_name(source_token(reference, item->first));
        if (included != NULL || declares_any(item, question)) {
            append_item(text, reference, item, own);
        }
    }
    return g_string_free(text, FALSE);
}

static bool is_condition_line(const Token *token) {
    return token->kind == TOKEN_DIRECTIVE && strstr(token->text, "if") != NULL &&
           strchr(token->text, '"') == NULL && strchr(token->text, '<') == NULL;
}

/* Just before the names are first needed, so that members may use the student's earlier types; or
 * at the top, if that place may be inside a comment or a conditional other than a guard. */
static int line_for_reference(const Source *source, const Question *question) {
    int conditionals = 0;
    FOR_EACH (const Item, item, source->items) {
        const Token *first = source_token(source, item->first);
        if (involves(item, question)) {
            return first->column == 1 && conditionals <= 1 && item->kind != ITEM_DIRECTIVE
                       ? item->line
                       : 1;
        }
        conditionals += is_condition_line(first);
    }
    return 1;
}

/* Only the declaring token is renamed, so that the item's other names live on. */
static void retire_names(Repair *repair, const Copy *copy, const Question *question) {
    FOR_EACH (const Item, item, copy->source->items) {
        if (item->damage != DAMAGE_NONE && item->kind != ITEM_FUNCTION &&
            declares_any(item, question)) {
            replace_code(repair, copy, item->first, item->last, "");
            continue;
        }
        FOR_EACH (const Name, name, item->names) {
            g_autofree char *retired = g_strconcat(name->text, REPLACED_SUFFIX, NULL);
            if (list_contains(question->defines, name->text)) {
                replace_token(repair, copy, source_token(copy->source, name->token),
                              name->kind == NAME_MACRO ? "" : retired);
            }
        }
    }
}

/* What was inserted for a question before, or "". */
static const char *earlier_insertion(const Copy *copy, const Question *question) {
    g_autofree char *label = g_strdup_printf("/* %s */", question->suite);
    FOR_EACH (const Edit, insertion, copy->insertions) {
        if (g_str_has_prefix(insertion->new_text, label)) {
            return insertion->new_text;
        }
    }
    return "";
}

Repair *replace_definition(const Draft *draft, const Question *question, const Source *reference,
                           bool keeps_members) {
    Repair *repair = repair_new(draft, EDIT_REPAIR);
    const Copy *header = find_copy(draft->copies, question->file);
    if (header == NULL) {
        return repair;
    }
    g_autoptr(Source) own = keeps_members ? own_members(draft, question) : source_parse("");
    g_autofree char *text = reference_text(reference, question, own);
    add_guard(repair, header);
    insert_lines(repair, header, keeps_members ? line_for_reference(header->source, question) : 1,
                 earlier_insertion(header, question), text);
    FOR_EACH (const Copy, copy, draft->copies) {
        retire_names(repair, copy, question);
    }
    return repair;
}
