#include "mend/error_site.h"

#include "base/list.h"
#include "csource/standard.h"
#include "mend/mend.h"

Guess *add_guess(ErrorSite *site, const char *written, const char *meant) {
    Typo *typo = g_new0(Typo, 1);
    typo->edit = edit_new(EDIT_TYPO, site->copy->name, written, 0, (int)strlen(written), meant);
    return LIST_ADD(site->guesses, Guess, repair_new(site->draft, EDIT_TYPO), .typo = typo);
}

void guess_free(Guess *guess) {
    g_clear_pointer(&guess->repair, repair_free);
    g_clear_pointer(&guess->typo, typo_free);
    g_free(guess);
}

Guess *guess_text(ErrorSite *site, int first, int last, const char *text) {
    g_autofree char *written =
        last < first ? g_strdup("") : source_slice(site->copy->source, first, last);
    Guess *guess = add_guess(site, written, text);
    if (last < first) {
        insert_before(guess->repair, site->copy, first, text);
    } else {
        replace_code(guess->repair, site->copy, first, last, text);
    }
    return guess;
}

void guess_needs(const ErrorSite *site, const Guess *guess, const char *name) {
    const char *header = standard_header_of(name);
    if (header != NULL && find_declaration(site->draft->copies, name) == NULL &&
        first_try(guess->repair, "include %s in %s", header, site->unit->stem)) {
        guess->repair->kind = EDIT_REPAIR;
        include_in_prelude(guess->repair, site->unit, header);
        guess->repair->kind = EDIT_TYPO;
    }
}

const Diagnostic *error_between(const ErrorSite *site, int line, int last_line) {
    FOR_EACH (const Diagnostic, diagnostic, site->unit->object->diagnostics) {
        const Location *place = student_place(site->draft, diagnostic);
        if (diagnostic->is_error && is_between(place, site->copy->name, line, last_line)) {
            return diagnostic;
        }
    }
    return NULL;
}

const Token *token_at(const ErrorSite *site, int index) {
    return source_token(site->copy->source, index);
}

bool reads_as(const ErrorSite *site, int index, const char *words) {
    for (const char *word = words; *word != '\0'; index++) {
        const Token *token = token_at(site, index);
        const size_t length = strcspn(word, " ");
        if (token == NULL || strncmp(token->text, word, length) != 0 ||
            token->text[length] != '\0') {
            return false;
        }
        word += length + (word[length] == ' ');
    }
    return true;
}

int find_outside_brackets(const ErrorSite *site, int index, const char *words) {
    return find_outside(site->copy->source->tokens, index, site->item->last, words);
}

int closing_of(const ErrorSite *site, int opening) {
    return find_outside_brackets(site, opening + 1, "");
}

int opening_around(const ErrorSite *site, int index) {
    return find_opening(site->copy->source->tokens, index, site->item->first);
}

bool is_known_name(const Draft *draft, const Copy *user, const char *name) {
    FOR_EACH (const Copy, copy, draft->copies) {
        FOR_EACH (const Item, item, copy->source->items) {
            const Name *declared = item_declares(item, name);
            if (declared != NULL &&
                (declared->kind <= NAME_VARIABLE || copy == user || is_header(copy))) {
                return true;
            }
        }
    }
    return find_declaration(draft->given, name) != NULL || is_lost(draft, NULL, name) ||
           exam_question_defining(draft->exam, name) != NULL || standard_header_of(name) != NULL ||
           is_iso_name(name);
}
