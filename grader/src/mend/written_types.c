/* Types that are written as a beginner reads them, and not as C does. The error comes later, where
 * the variable is used, so a guess must lessen the complaints about the whole item. */
#include "base/list.h"
#include "base/text.h"
#include "csource/shape.h"
#include "mend/error_site.h"

/* NULL too if the site's item is none. */
static const Diagnostic *first_error_of_function(const ErrorSite *site) {
    const Item *item = site->item;
    return item->kind == ITEM_FUNCTION ? error_between(site, item->line, item->last_line) : NULL;
}

static bool has_members(const GPtrArray *copies, const char *tag) {
    FOR_EACH (const Copy, copy, copies) {
        const Source *source = copy->source;
        FOR_EACH (const Token, token, source->tokens) {
            if (token_is(token, tag) &&
                token_is(source_token(source, (int)token_index - 1), "struct") &&
                token_is(source_token(source, (int)token_index + 1), "{")) {
                return true;
            }
        }
    }
    return false;
}

static bool is_false_tag(const ErrorSite *site, int keyword) {
    const Token *name = token_at(site, keyword + 1);
    return reads_as(site, keyword, "struct") && is_identifier(name) &&
           g_hash_table_contains(site->vocabulary->types, name->text) &&
           !has_members(site->draft->copies, name->text) &&
           !has_members(site->draft->given, name->text);
}

/* struct Node, where Node is the name of a typedef and of no struct. */
void guess_surplus_struct(ErrorSite *site) {
    const Item *item = site->item;
    if (first_error_of_function(site) == NULL) {
        return;
    }
    const Guess *guess = NULL;
    for (int index = item->first; index < item->last; index++) {
        if (is_false_tag(site, index)) {
            guess = guess != NULL ? guess : add_guess(site, "struct", "");
            replace_code(guess->repair, site->copy, index, index + 1,
                         token_at(site, index + 1)->text);
        }
    }
    site->needs_proof = true;
}

/* Whether the function goes on to use a variable in a way that only a pointer allows. */
static bool is_followed(const ErrorSite *site, int name) {
    const char *text = token_at(site, name)->text;
    for (int index = name; index < site->item->last; index++) {
        if (token_is(token_at(site, index), text) &&
            (reads_as(site, index + 1, "->") || reads_as(site, index + 1, "= NULL") ||
             (reads_as(site, index + 1, "=") && reads_as(site, index + 3, "->")))) {
            return true;
        }
    }
    return false;
}

/* Node *a, b, c; gives only the first its star. */
void guess_shared_star(ErrorSite *site) {
    const Item *item = site->item;
    if (first_error_of_function(site) == NULL) {
        return;
    }
    site->needs_proof = true;
    for (int star = item->body + 2; star < item->last; star++) {
        if (!reads_as(site, star, "*") || !is_identifier(token_at(site, star - 1)) ||
            find_local(site, token_at(site, star + 1)->text, star + 2) != star + 1) {
            continue;
        }
        g_autoptr(GArray) bare = g_array_new(FALSE, FALSE, sizeof(int));
        bool is_pointer = false;
        for (int comma = find_outside_brackets(site, star, ", ;"); reads_as(site, comma, ",");
             comma = find_outside_brackets(site, comma + 1, ", ;")) {
            if (is_identifier(token_at(site, comma + 1))) {
                g_array_append_val(bare, ((int){comma + 1}));
                is_pointer |= is_followed(site, comma + 1);
            }
        }
        const Guess *guess = is_pointer ? add_guess(site, "", "*") : NULL;
        for (guint i = 0; guess != NULL && i < bare->len; i++) {
            insert_before(guess->repair, site->copy, g_array_index(bare, int, i), "*");
        }
    }
}

/* A function uses a struct that is only defined further down. */
void guess_late_struct(ErrorSite *site) {
    const Item *item = site->item;
    const Diagnostic *error = first_error_of_function(site);
    if (error == NULL) {
        return;
    }
    FOR_EACH (const Item, later, site->copy->source->items) {
        bool is_used = false;
        FOR_EACH (const Name, name, later->names) {
            is_used |= (name->kind == NAME_TAG || name->kind == NAME_TYPE) && name->is_defined &&
                       list_contains(item->mentions, name->text);
        }
        if (is_used && later->kind == ITEM_DECLARATION && later->first > item->last) {
            site->needs_proof = error->kind != DIAGNOSTIC_UNDECLARED ||
                                item_declares(later, error->subject) == NULL;
            g_autofree char *type = code_on_one_line(site->copy->source, later->first, later->last);
            g_autofree char *text = g_strconcat(type, " ", NULL);
            replace_code(guess_text(site, item->first, item->first - 1, text)->repair, site->copy,
                         later->first, later->last, "");
        }
    }
}
