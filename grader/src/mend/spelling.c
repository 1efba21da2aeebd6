/* Names that are misspelt, or in the wrong case. A name is only mended if one other is clearly the
 * nearest. */
#include "base/list.h"
#include "base/names.h"
#include "base/text.h"
#include "csource/standard.h"
#include "mend/error_site.h"

enum { LONGEST_NAME = 40 };

/* In lower case, and without underscores. */
static char *folded(const char *name) {
    GString *letters = g_string_ascii_down(g_string_new(name));
    g_string_replace(letters, "_", "", 0);
    return g_string_free(letters, FALSE);
}

/* G_MAXINT if they are different names: short ones have few letters to spare, and x1 is not x2. */
static int remoteness(const char *word, const char *name) {
    g_autofree char *a = folded(word);
    g_autofree char *b = folded(name);
    const size_t length = MAX(strlen(a), strlen(b));
    if (length > LONGEST_NAME ||
        !g_str_equal(a + strcspn(a, G_CSET_DIGITS), b + strcspn(b, G_CSET_DIGITS))) {
        return G_MAXINT;
    }
    const int steps = edit_distance(a, b);
    return steps <= (length < 3 ? 0 : length < 7 ? 1 : length < 12 ? 2 : 3) ? steps : G_MAXINT;
}

const char *nearest_name(const char *word, const GPtrArray *names) {
    const char *nearest = NULL;
    int least = G_MAXINT;
    FOR_EACH (const char, name, names) {
        const int steps = g_str_equal(name, word) ? G_MAXINT : remoteness(word, name);
        if (steps < least) {
            least = steps;
            nearest = name;
        } else if (steps == least && g_strcmp0(nearest, name) != 0) {
            nearest = NULL;
        }
    }
    return nearest;
}

static void add_texts(GPtrArray *names, const char *const *texts) {
    FOR_EACH_TEXT (text, texts) {
        g_ptr_array_add(names, (char *)text);
    }
}

static const char *const statement_words[] = {"if",       "else",   "for",    "while",
                                              "do",       "switch", "case",   "break",
                                              "continue", "return", "sizeof", NULL};
static const char *const type_words[] = {"int",    "void",  "char",    "double", "float",
                                         "long",   "short", "const",   "static", "unsigned",
                                         "struct", "enum",  "typedef", "bool",   NULL};

const char *nearest_keyword(const char *word) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    add_texts(names, statement_words);
    add_texts(names, type_words);
    const bool is_swapped = g_str_equal(word, "fi") || g_str_equal(word, "od");
    return is_swapped ? (*word == 'f' ? "if" : "do") : nearest_name(word, names);
}

/* ---- The names that could be meant ---- */

/* The student's files, and then the exam's. */
static GPtrArray *all_copies(const Draft *draft) {
    GPtrArray *copies = g_ptr_array_new();
    g_ptr_array_extend(copies, draft->copies, NULL, NULL);
    g_ptr_array_extend(copies, draft->given, NULL, NULL);
    return copies;
}

GPtrArray *member_names(const Draft *draft) {
    GPtrArray *names = g_ptr_array_new();
    g_autoptr(GPtrArray) copies = all_copies(draft);
    FOR_EACH (const Copy, copy, copies) {
        bool is_inside = false;
        FOR_EACH (const Token, token, copy->source->tokens) {
            const int index = (int)token_index;
            is_inside = token_is(token, "{")
                            ? token_is(source_token(copy->source, index - 1), "struct") ||
                                  token_is(source_token(copy->source, index - 2), "struct")
                            : is_inside && !token_is(token, "}");
            if (is_inside && is_identifier(token) &&
                token_among(source_token(copy->source, index + 1), "; , [")) {
                g_ptr_array_add(names, token->text);
            }
        }
    }
    return names;
}

typedef enum { ROLE_VALUE, ROLE_FUNCTION, ROLE_TYPE } NameRole;

static NameRole role_of(const ErrorSite *site, int use) {
    int next = use + 1;
    while (reads_as(site, next, "*")) {
        next++;
    }
    const bool may_start = use <= site->item->body || site->item->kind != ITEM_FUNCTION ||
                           token_among(token_at(site, use - 1), "; { } const static");
    const Token *after = token_at(site, next);
    const bool has_stars = next > use + 1;
    const bool declares = after != NULL && after->kind == TOKEN_NAME && (!has_stars || may_start);
    if (declares || (has_stars && token_is(after, ")"))) {
        return ROLE_TYPE;
    }
    return reads_as(site, use + 1, "(") ? ROLE_FUNCTION : ROLE_VALUE;
}

static void add_globals(GPtrArray *names, const ErrorSite *site, NameRole role) {
    g_autoptr(GPtrArray) copies = all_copies(site->draft);
    FOR_EACH (const Copy, copy, copies) {
        const bool is_shared = copy == site->copy || is_header(copy);
        FOR_EACH (const Item, item, copy->source->items) {
            FOR_EACH (const Name, name, item->names) {
                const NameRole own = name->kind == NAME_FUNCTION ? ROLE_FUNCTION
                                     : name->kind == NAME_TYPE   ? ROLE_TYPE
                                                                 : ROLE_VALUE;
                if ((own == role || name->kind == NAME_MACRO) && name->kind != NAME_TAG &&
                    (is_shared || (own == ROLE_FUNCTION && !item->is_static))) {
                    g_ptr_array_add(names, name->text);
                }
            }
        }
    }
}

static GPtrArray *names_for(const ErrorSite *site, int use) {
    GPtrArray *names = g_ptr_array_new();
    const NameRole role = role_of(site, use);
    add_globals(names, site, role);
    if (role == ROLE_FUNCTION) {
        add_texts(names, TEXTS("printf", "scanf", "puts", "putchar", "getchar", "fgets", "sprintf",
                               "snprintf", "fprintf", "perror", "malloc", "calloc", "realloc",
                               "free", "exit", "rand", "srand", "abs", "fabs", "sqrt", "pow",
                               "strlen", "strcmp", "strcpy", "return", "sizeof", "while"));
    } else if (role == ROLE_TYPE) {
        add_texts(names, type_words);
        add_texts(names, TEXTS("return", "else", "size_t"));
    } else {
        add_texts(names, TEXTS("true", "false", "NULL", "EXIT_SUCCESS", "EXIT_FAILURE", "RAND_MAX",
                               "stdin", "stdout", "stderr", "break", "continue", "return"));
        add_texts(names, reads_as(site, use - 1, "(") && reads_as(site, use + 1, ")") &&
                                 !is_identifier(token_at(site, use - 2))
                             ? type_words
                             : TEXTS("sizeof"));
    }
    for (int index = site->item->first; role == ROLE_VALUE && index < use; index++) {
        const Token *token = token_at(site, index);
        if (is_identifier(token) && find_local(site, token->text, index + 1) == index) {
            g_ptr_array_add(names, token->text);
        }
    }
    return names;
}

/* ---- Guesses ---- */

static int count_uses(const ErrorSite *site, const char *name) {
    int count = 0;
    for (int index = site->item->first; index <= site->item->last; index++) {
        count += token_is(token_at(site, index), name);
    }
    return count;
}

static bool is_unused_local(const ErrorSite *site, const char *name, int use) {
    return find_local(site, name, use) >= 0 && count_uses(site, name) == 1;
}

/* Where the uses agree with each other, it is the declaration that is misspelt. */
static void respell(ErrorSite *site, int use, const char *name) {
    const char *word = token_at(site, use)->text;
    const int declared = find_local(site, name, use);
    if (is_unused_local(site, name, use) && count_uses(site, word) > 1) {
        guess_text(site, declared, declared, word);
        return;
    }
    const Guess *guess = guess_text(site, use, use, name);
    rename_between(guess->repair, site->copy, use + 1, site->item->last, word, name);
    guess->repair->shows_fault = true;
    guess_needs(site, guess, name);
}

static bool is_tag(const ErrorSite *site, const char *name) {
    g_autoptr(GPtrArray) seen = copies_seen_by(site->draft, site->copy);
    FOR_EACH (const Copy, copy, seen) {
        FOR_EACH (const Token, token, copy->source->tokens) {
            if (token_is(token, "struct") &&
                token_is(source_token(copy->source, (int)token_index + 1), name)) {
                return true;
            }
        }
    }
    return false;
}

/* typedef struct { Node *next; } Node; uses its name before it has it. Returns whether it is so. */
static bool guess_own_tag(ErrorSite *site, int use) {
    const Item *item = site->item;
    const char *name = token_at(site, use)->text;
    if (!reads_as(site, item->first, "typedef struct") ||
        !token_is(token_at(site, item->last - 1), name) || use == item->last - 1) {
        return false;
    }
    const bool has_tag = is_identifier(token_at(site, item->first + 2));
    g_autofree char *type =
        g_strconcat("struct ", has_tag ? token_at(site, item->first + 2)->text : name, NULL);
    const Guess *guess = guess_text(site, use, use, type);
    if (!has_tag) {
        replace_code(guess->repair, site->copy, item->first + 1, item->first + 1, type);
    }
    return true;
}

static bool is_compared_letter(const ErrorSite *site, int index) {
    const Token *token = token_at(site, index);
    return is_identifier(token) && strlen(token->text) == 1 &&
           token_among(token_at(site, index - 1), "== != <= >=") &&
           token_among(token_at(site, index + 1), ") && ||");
}

/* c == a || c == e, where c is a char. Returns whether it is so. */
static bool guess_letters(ErrorSite *site, int use) {
    int first = use - 2;
    first = reads_as(site, first, "]") ? opening_around(site, first) - 1 : first;
    g_autofree char *type = is_compared_letter(site, use) && first > site->item->body
                                ? type_of_value(site, first, use - 2)
                                : NULL;
    if (g_strcmp0(type, "char") != 0) {
        return false;
    }
    const Guess *guess = add_guess(site, "a", "'a'");
    for (int index = use; index < site->item->last && token_at(site, index)->line == site->line;
         index++) {
        if (is_compared_letter(site, index)) {
            g_autofree char *letter = g_strdup_printf("'%s'", token_at(site, index)->text);
            replace_code(guess->repair, site->copy, index, index, letter);
        }
    }
    return true;
}

void guess_unknown_name(ErrorSite *site, int use) {
    const char *word = token_at(site, use)->text;
    const NameRole role = role_of(site, use);
    if ((role == ROLE_FUNCTION && is_in_c_library(word)) || guess_own_tag(site, use) ||
        guess_letters(site, use)) {
        return;
    }
    g_autoptr(GPtrArray) names = names_for(site, use);
    const char *name = nearest_name(word, names);
    const bool is_likely = name != NULL && ((strlen(word) > 3 && remoteness(word, name) == 0) ||
                                            is_unused_local(site, name, use));
    const bool is_own =
        find_local(site, word, use) >= 0 || (is_new_variable(site, use) && !is_likely);
    if (is_tag(site, word)) {
        guess_text(site, use, use - 1, "struct ");
    } else if (name != NULL && !is_own) {
        respell(site, use, name);
    } else if (use < site->item->body && token_among(token_at(site, use + 1), ", )")) {
        guess_text(site, use, use - 1, "int ");
    } else if (role == ROLE_VALUE) {
        guess_declaration(site, use);
    }
}

/* With no near name, it may be any of a few: the compiler and then the tests choose. */
void guess_member(ErrorSite *site, int member) {
    enum { MOST_MEMBERS = 6 };
    g_autoptr(GPtrArray) members = member_names(site->draft);
    const char *word = token_at(site, member)->text;
    const char *nearest = nearest_name(word, members);
    FOR_EACH (const char, name, members) {
        if (nearest != NULL ? name == nearest
                            : members->len <= MOST_MEMBERS || g_str_has_prefix(word, name) ||
                                  g_str_has_prefix(name, word)) {
            const Guess *guess = guess_text(site, member, member, name);
            for (int later = member + 1; later < site->item->last; later++) {
                if (token_is(token_at(site, later), word) &&
                    token_among(token_at(site, later - 1), ". ->") && nearest == NULL) {
                    replace_code(guess->repair, site->copy, later, later, name);
                }
            }
        }
    }
}

static bool is_called(const Draft *draft, const char *name) {
    FOR_EACH (const Copy, copy, draft->copies) {
        FOR_EACH (const Item, item, copy->source->items) {
            if (item->kind == ITEM_FUNCTION && list_contains(item->mentions, name)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_defined(const Draft *draft, const char *name) {
    FOR_EACH (const Copy, copy, draft->copies) {
        if (source_definition(copy->source, name) != NULL) {
            return true;
        }
    }
    return find_declaration(draft->given, name) != NULL || is_in_c_library(name);
}

/* The helpers that a file declares and calls, but that only the linker would find to be missing. */
static void add_absent_helpers(GPtrArray *absent, const Draft *draft, const Copy *copy) {
    FOR_EACH (const Item, item, copy->source->items) {
        FOR_EACH (const Name, name, item->names) {
            if (name->kind == NAME_FUNCTION && !name->is_defined && is_called(draft, name->text) &&
                !is_defined(draft, name->text) && !is_lost(draft, NULL, name->text)) {
                g_ptr_array_add(absent, name->text);
            }
        }
    }
}

/* The names that a file should define, and that are defined nowhere. */
static GPtrArray *absent_names(const Draft *draft, const Copy *copy, const Name *name) {
    GPtrArray *absent = g_ptr_array_new();
    FOR_EACH (const Answer, answer, draft->answers) {
        const bool is_function =
            answer->required == NULL || answer->required->kind == ITEM_FUNCTION;
        if (answer->home == NULL && g_str_equal(answer->file, copy->name) &&
            name->kind == (is_function ? NAME_FUNCTION : NAME_VARIABLE) &&
            !is_lost(draft, NULL, answer->name) && retirement_of(draft, answer) == NULL) {
            g_ptr_array_add(absent, (char *)answer->name);
        }
    }
    FOR_EACH (const Question, question, draft->exam->questions) {
        FOR_EACH_TEXT (wanted, question->defines) {
            if (question->kind == KIND_DEFINITION && g_str_equal(question->file, copy->name) &&
                name->kind != NAME_FUNCTION && name->kind != NAME_TAG &&
                copy->insertions->len == 0 && find_declaration(draft->copies, wanted) == NULL) {
                g_ptr_array_add(absent, (char *)wanted);
            }
        }
    }
    if (name->kind == NAME_FUNCTION && !is_called(draft, name->text)) {
        add_absent_helpers(absent, draft, copy);
    }
    return absent;
}

static int macro_name_offset(const Token *directive) {
    g_autoptr(GPtrArray) words = lex_directive(directive);
    return 1 + ((const Token *)words->pdata[1])->offset;
}

/* Not if another macro uses it, nor if its new name would replace that of a variable. */
static bool can_rename_macro(const Draft *draft, const char *name, const char *meant) {
    g_autoptr(GPtrArray) copies = all_copies(draft);
    FOR_EACH (const Copy, copy, copies) {
        FOR_EACH (const Item, item, copy->source->items) {
            if (item->kind == ITEM_DIRECTIVE && list_contains(item->mentions, name)) {
                return false;
            }
        }
        FOR_EACH (const Token, token, copy->source->tokens) {
            if (is_type_keyword(token) &&
                token_is(source_token(copy->source, (int)token_index + 1), meant)) {
                return false;
            }
        }
    }
    return true;
}

static void rename_everywhere(ErrorSite *site, const Name *name, const char *meant) {
    const Guess *guess = add_guess(site, name->text, meant);
    const Token *token = token_at(site, name->token);
    const int offset = token->offset + (name->kind == NAME_MACRO ? macro_name_offset(token) : 0);
    const Token place = {.offset = offset, .end = offset + (int)strlen(name->text)};
    replace_token(guess->repair, site->copy, &place, meant);
    FOR_EACH (const Copy, copy, site->draft->copies) {
        const int last = (int)copy->source->tokens->len - 1;
        const int skipped = copy == site->copy ? name->token : -1;
        rename_between(guess->repair, copy, 0, skipped - 1, name->text, meant);
        rename_between(guess->repair, copy, skipped + 1, last, name->text, meant);
    }
    guess->repair->shows_fault = true;
}

void guess_defined_name(ErrorSite *site) {
    const Draft *draft = site->draft;
    FOR_EACH (const Name, name, site->item->names) {
        if (!name->is_defined || g_str_equal(name->text, "main") ||
            exam_question_defining(draft->exam, name->text) != NULL) {
            continue;
        }
        g_autoptr(GPtrArray) absent = absent_names(draft, site->copy, name);
        const char *meant = nearest_name(name->text, absent);
        const Question *owner = meant != NULL ? exam_question_defining(draft->exam, meant) : NULL;
        if (meant != NULL && (owner == NULL || question_mends_typos(owner)) &&
            (name->kind != NAME_MACRO || can_rename_macro(draft, name->text, meant))) {
            rename_everywhere(site, name, meant);
            return;
        }
    }
}
