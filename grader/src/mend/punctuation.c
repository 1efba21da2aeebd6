/* Typos that break the grammar. Every small change near the place where the grammar gets stuck is
 * tried. Those that let it read furthest are kept, and the layout of the code decides among them.
 */
#include "base/list.h"
#include "mend/error_site.h"

enum {
    LONGEST_PASSAGE = 12000, /* In bytes. */
    MOST_EFFORT = 30000000,  /* Bytes read for one submission: a few seconds. */
    WINDOW = 40,             /* How many tokens before the error may be the typo. */
    LEAST_PROGRESS = 3,      /* In tokens. */
    MOST_GUESSES = 8,
    MOST_REMOVALS = 3, /* In one function. */
};

/* A function, or a declaration with those after it, since damage may have cut one in pieces. */
typedef struct {
    ErrorSite *site;
    int first, last; /* Tokens. */
    int start;       /* Where `text` starts in the file. */
    char *text;
    Parse parse;
    int stuck;          /* The token at which the grammar is stuck, or `last` + 1. */
    GPtrArray *changes; /* Correction */
} Span;

typedef struct {
    int offset, end; /* In the file. */
    char *text;
    char *written, *meant;
    Parse parse; /* Its places are those of the file before the change. */
    int rarity;  /* How seldom such a typo is made. */
} Correction;

static void change_free(Correction *change) {
    g_free(change->text);
    g_free(change->written);
    g_free(change->meant);
    g_free(change);
}

static void passage_clear(Span *passage) {
    g_free(passage->text);
    g_ptr_array_unref(passage->changes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Span, passage_clear)

static const Token *at(const Span *passage, int index) {
    return token_at(passage->site, index);
}

/* The first token at or after a place in the file, or `last` + 1. */
static int token_from(const Span *passage, int offset) {
    int index = passage->first;
    while (index <= passage->last && at(passage, index)->offset < offset) {
        index++;
    }
    return index;
}

static int last_of_passage(const Source *source, const Item *item) {
    int last = item->last;
    for (const Item *next; item->kind != ITEM_FUNCTION && last - item->last < WINDOW &&
                           (next = source_item_of(source, last + 1)) != NULL &&
                           next->kind != ITEM_FUNCTION && next->kind != ITEM_DIRECTIVE;) {
        last = next->last;
    }
    return last;
}

static Parse parse_changed(const Span *passage, int offset, int end, const char *text) {
    if (*passage->site->effort > MOST_EFFORT) {
        return (Parse){.statement = -1, .is_absurd = true};
    }
    *passage->site->effort += strlen(passage->text);
    g_autofree char *changed = g_strdup_printf("%.*s%s%s", offset - passage->start, passage->text,
                                               text, passage->text + end - passage->start);
    Parse parse = parse_passage(changed, passage->site->vocabulary, offset - passage->start);
    if (parse.stuck != G_MAXINT) {
        parse.stuck += passage->start + (end - offset) - (int)strlen(text);
    }
    parse.statement += parse.statement >= 0 ? passage->start : 0;
    return parse;
}

/* Its text is NULL if it is too long to search, or enough has been searched. */
static Span read_passage(ErrorSite *site, int focus) {
    const Token *first = token_at(site, site->item->first);
    Span passage = {.site = site,
                    .first = site->item->first,
                    .last = last_of_passage(site->copy->source, site->item),
                    .start = first->offset,
                    .changes = LIST_OF(change_free)};
    const char *text = site->copy->source->text;
    while (passage.start > 0 && strchr(" \t", text[passage.start - 1]) != NULL) {
        passage.start--;
    }
    const int length = at(&passage, passage.last)->end - passage.start;
    if (length <= LONGEST_PASSAGE && *site->effort <= MOST_EFFORT) {
        const int offset = at(&passage, focus)->offset;
        passage.text = g_strndup(text + passage.start, length);
        passage.parse = parse_changed(&passage, offset, offset, "");
        passage.stuck = token_from(&passage, passage.parse.stuck);
    }
    return passage;
}

/* Whether the grammar now reads as far as a token. */
static bool reaches(const Span *passage, const Parse *parse, int token) {
    if (passage->parse.stuck == G_MAXINT || parse->stuck == G_MAXINT) {
        return parse->stuck == G_MAXINT;
    }
    return token_from(passage, parse->stuck) >= token;
}

/* Keeps a change if it helps, and returns it; or NULL. The commonest need help less, since another
 * typo may follow closely. */
static Correction *try_change(Span *passage, int offset, int end, const char *text, int rarity) {
    const Parse parse = parse_changed(passage, offset, end, text);
    const bool is_common = rarity < 0 || (rarity == 0 && *text == ';');
    const int goal = passage->stuck + (is_common ? 1 : LEAST_PROGRESS);
    if (parse.is_absurd || !reaches(passage, &parse, goal) ||
        (passage->parse.stuck == G_MAXINT && parse.unclosed >= passage->parse.unclosed)) {
        return NULL;
    }
    return LIST_ADD(passage->changes, Correction, offset, end, g_strdup(text),
                    g_strndup(passage->site->copy->source->text + offset, end - offset),
                    g_strstrip(g_strdup(text)), parse, rarity);
}

/* ---- One token ---- */

static const struct {
    const char *written, *meant;
} confusions[] = {{",", ";"},  {";", ","},  {":", ";"},  {".", ";"}, {".", ","},  {";", ":"},
                  {")", "]"},  {"]", ")"},  {"}", ")"},  {")", "}"}, {"]", "}"},  {"}", "]"},
                  {"(", "["},  {"[", "("},  {"{", "("},  {"(", "{"}, {"=", "=="}, {"==", "="},
                  {",", "]["}, {"+", "++"}, {"-", "--"}, {"%", "&"}};

/* What ends something goes after a token, and what starts something goes before the next. */
static void try_insertions(Span *passage, int index) {
    const Token *token = at(passage, index);
    const Token *next = index < passage->last ? at(passage, index + 1) : NULL;
    const bool ends_line = next == NULL || next->starts_line;
    const bool is_spaced = ends_line || next->offset > token->end;
    try_change(passage, token->end, token->end, ";", !ends_line);
    try_change(passage, token->end, token->end, ",", ends_line);
    FOR_EACH_TEXT (closing, TEXTS(")", "]", "}")) {
        try_change(passage, token->end, token->end, closing, 1);
    }
    if (ends_line && token_among(token, ") ]")) {
        try_change(passage, token->end, token->end, ");", 3);
    }
    FOR_EACH_TEXT (opening, TEXTS("(", "[", "{")) {
        const int offset = ends_line ? token->end : next->offset;
        try_change(passage, offset, offset, opening, 2 + (!is_spaced && is_identifier(token)));
    }
    if (token_is(token, "main") && token_is(next, "{")) {
        try_change(passage, token->end, token->end, "()", 1);
    }
    if (token_is(token, "else")) {
        try_change(passage, token->end, token->end, " if", 1);
    }
    if (token->kind == TOKEN_NUMBER && !ends_line && is_identifier(next)) {
        try_change(passage, token->end, token->end, " *", 3);
    }
}

/* A sign of mathematics, such as a square root, means something. */
static bool may_be_extra(const Token *token) {
    return token_among(token, "; , : ( ) [ ] { } * #") ||
           (token->kind == TOKEN_STRAY &&
            g_unichar_type(g_utf8_get_char_validated(token->text, -1)) != G_UNICODE_MATH_SYMBOL);
}

static void try_replacements(Span *passage, int index) {
    const Token *token = at(passage, index);
    const bool is_doubled =
        token->kind != TOKEN_NUMBER && token_is(at(passage, index - 1), token->text);
    if (may_be_extra(token) || is_doubled) {
        const char *text = passage->site->copy->source->text;
        const bool parts_words = token->offset > 0 && g_ascii_isalnum(text[token->offset - 1]) &&
                                 g_ascii_isalnum(text[token->end]);
        const bool is_midway = token_is(token, ")") && token_among(at(passage, index + 1), "* / %");
        try_change(passage, token->offset, token->end, parts_words ? " " : "",
                   is_midway    ? 3
                   : is_doubled ? 1
                                : 2);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(confusions); i++) {
        if (token_is(token, confusions[i].written)) {
            try_change(passage, token->offset, token->end, confusions[i].meant, 1);
        }
    }
    const char *keyword = is_identifier(token) ? nearest_keyword(token->text) : NULL;
    if (keyword != NULL && !is_known_name(passage->site->draft, passage->site->copy, token->text) &&
        find_local(passage->site, token->text, index) < 0) {
        try_change(passage, token->offset, token->end, keyword, -1);
    }
}

/* A brace may be missing or extra long before the grammar notices. */
static void try_braces(Span *passage, int index) {
    const Token *token = at(passage, index);
    /* The outline ends a damaged function at a brace in the margin, so none may come after it. */
    const bool is_last = index == passage->last && token_is(token, "}") &&
                         token->column <= at(passage, passage->first)->column;
    if (token_among(token, "; { }") && !is_last) {
        try_change(passage, token->end, token->end, " }", 0);
    }
    if (token_among(token, ") else do")) {
        try_change(passage, token->end, token->end, " {", 0);
    }
    if (token_among(token, "{ }") ||
        (token_is(token, ";") && token_is(at(passage, index - 1), ")"))) {
        try_change(passage, token->offset, token->end, "", 1);
    }
}

/* ---- Changes of more than one token ---- */

static const struct {
    const char *pasted, *meant;
} lookalikes[] = {{"“", "\""},    {"”", "\""},    {"„", "\""},    {"«", "\""},     {"»", "\""},
                  {"″", "\""},    {"‘", "'"},     {"’", "'"},     {"´", "'"},      {"`", "'"},
                  {"–", "-"},     {"—", "-"},     {"−", "-"},     {"×", "*"},      {"÷", "/"},
                  {"≤", "<="},    {"≥", ">="},    {"≠", "!="},    {"→", "->"},     {"；", ";"},
                  {"，", ","},    {"（", "("},    {"）", ")"},    {"\u00a0", " "}, {"\u202f", " "},
                  {"\u200b", ""}, {"\ufeff", ""}, {"\u037e", ";"}};

/* Spells the rest of a line in plain characters, but for what is inside its strings. */
static void try_plain_characters(Span *passage, int offset, int end) {
    const char *text = passage->site->copy->source->text;
    g_autoptr(GString) plain = g_string_new(NULL);
    int first_found = -1;
    bool in_string = false;
    for (int next = offset, length; next < end; next += length) {
        int found = G_N_ELEMENTS(lookalikes) - 1;
        while (found >= 0 && !(g_str_has_prefix(text + next, lookalikes[found].pasted) &&
                               (!in_string || *lookalikes[found].meant == '"'))) {
            found--;
        }
        length = found >= 0 ? (int)strlen(lookalikes[found].pasted) : 1;
        in_string ^= (found >= 0 ? *lookalikes[found].meant : text[next]) == '"';
        g_string_append_len(plain, found >= 0 ? lookalikes[found].meant : text + next,
                            found >= 0 ? -1 : 1);
        first_found = first_found < 0 ? found : first_found;
    }
    Correction *change = first_found >= 0 ? try_change(passage, offset, end, plain->str, -1) : NULL;
    if (change != NULL) {
        g_free(change->written);
        g_free(change->meant);
        change->written = g_strdup(lookalikes[first_found].pasted);
        change->meant = g_strdup(lookalikes[first_found].meant);
    }
}

static void try_quotes(Span *passage, int offset, int end, const char *quote) {
    const char *text = passage->site->copy->source->text;
    for (int place = offset + 1; place < end; place++) {
        const bool may_open = strchr("(,=", text[place - 1 - (text[place - 1] == ' ')]) != NULL;
        if (strchr("\"'", text[place]) != NULL) {
            const bool is_extra = text[place] == *quote;
            try_change(passage, place, place + 1, is_extra ? "" : quote, is_extra);
        } else if (strchr(",);", text[place]) != NULL || (may_open && text[place] != ' ')) {
            try_change(passage, place, place, quote, may_open);
        }
    }
}

/* Quotes change how the rest of their line is cut into tokens. */
static void try_line(Span *passage, int index) {
    const int line = at(passage, index)->line;
    while (index > passage->first && at(passage, index - 1)->line == line) {
        index--;
    }
    const int offset = at(passage, index)->offset;
    const char *text = passage->site->copy->source->text;
    const int end =
        MIN(offset + (int)strcspn(text + offset, "\n"), at(passage, passage->last)->end);
    for (bool is_first = true; index <= passage->last && at(passage, index)->line == line;
         index++) {
        const Token *token = at(passage, index);
        if (is_first && (token->unclosed || token->kind == TOKEN_STRAY)) {
            try_plain_characters(passage, token->offset, end);
            is_first = false;
        }
        if (token->unclosed) {
            try_quotes(passage, offset, end, *token->text == '"' ? "\"" : "'");
            try_quotes(passage, offset, *token->text == '"' ? offset : end, "\"");
        }
    }
}

/* a ? b = 1 : b = 2 needs brackets around its last part. */
static void try_bracketed_choice(Span *passage, int index) {
    int colon = index;
    while (colon > passage->first && !token_among(at(passage, colon), ": ; { }")) {
        colon--;
    }
    if (token_among(at(passage, index), "= += -= *= /=") && token_is(at(passage, colon), ":")) {
        const int end = find_outside_brackets(passage->site, index, ";") - 1;
        g_autofree char *part = source_slice(passage->site->copy->source, colon + 1, end);
        g_autofree char *text = g_strdup_printf("(%s)", part);
        try_change(passage, at(passage, colon + 1)->offset, at(passage, end)->end, text, -1);
    }
}

/* ---- Choosing ---- */

static int cost_of(const Correction *change) {
    return 2 * change->parse.oddness + change->rarity;
}

/* Of changes that are as good, the later is likelier, since the grammar read up to there. But a
 * bracket opens as early as it can. */
static int place_of(const Correction *change) {
    return g_str_equal(change->text, "(") ? -change->offset : change->offset;
}

static int compare_changes(const void *first, const void *second) {
    const Correction *a = *(const Correction *const *)first;
    const Correction *b = *(const Correction *const *)second;
    if (a->parse.stuck != b->parse.stuck) {
        return a->parse.stuck > b->parse.stuck ? -1 : 1;
    }
    if (a->parse.unclosed != b->parse.unclosed) {
        return a->parse.unclosed - b->parse.unclosed;
    }
    if (cost_of(a) != cost_of(b)) {
        return cost_of(a) - cost_of(b);
    }
    return place_of(b) - place_of(a);
}

/* Where a statement or a block ends, the compiler knows no better than the layout. */
static void keep_best(Span *passage) {
    ErrorSite *site = passage->site;
    g_ptr_array_sort(passage->changes, compare_changes);
    FOR_EACH (const Correction, change, passage->changes) {
        const Correction *best = passage->changes->pdata[0];
        const bool is_settled =
            best->offset == best->end && strpbrk(best->meant, ";{}") && best->rarity == 0;
        const bool is_far = (is_settled && change != best) || cost_of(change) > cost_of(best) + 3;
        if (change_index == MOST_GUESSES || change->parse.stuck != best->parse.stuck ||
            change->parse.unclosed != best->parse.unclosed) {
            break;
        }
        if (is_far &&
            (!g_str_equal(change->meant, best->meant) || (is_settled && *best->meant == ';'))) {
            continue;
        }
        const Token place = {.offset = change->offset, .end = change->end};
        Guess *guess = add_guess(site, change->written, change->meant);
        guess->is_far = is_far;
        replace_token(guess->repair, site->copy, &place, change->text);
        if (!is_far) {
            site->line = MIN(site->line, ((const Edit *)guess->repair->edits->pdata[0])->line);
        }
    }
}

static void search(Span *passage) {
    const int stuck = MIN(passage->stuck, passage->last);
    const bool concerns_braces = passage->site->item->damage != DAMAGE_NONE ||
                                 token_among(at(passage, stuck), "else while {");
    try_line(passage, stuck);
    try_bracketed_choice(passage, stuck);
    for (int index = stuck, ends = 0; index >= passage->first; index--) {
        const bool is_near = passage->parse.stuck != G_MAXINT && stuck - index < WINDOW && ends < 3;
        ends += at(passage, index)->starts_line;
        if (is_code(at(passage, index)) && is_near) {
            try_insertions(passage, index);
            try_replacements(passage, index);
        }
        if (is_code(at(passage, index)) && concerns_braces) {
            try_braces(passage, index);
        }
    }
    keep_best(passage);
}

/* ---- A statement that is beyond repair ---- */

static bool may_end_statement(const Span *passage, int first, int last) {
    if (token_among(at(passage, first), "if for while do switch")) {
        return token_among(at(passage, last), "; }") ||
               (token_is(at(passage, last + 1), "}") && at(passage, last + 1)->starts_line);
    }
    return token_is(at(passage, last), ";") || last == passage->last ||
           (passage->parse.stuck != G_MAXINT && at(passage, last + 1)->starts_line);
}

/* The last token of the shortest text from `first` to beyond `token` that the code can do without;
 * or -1. */
static int end_of_removal(const Span *passage, int first, int token, const char *filler) {
    for (int last = first, depth = 0; last <= passage->last && depth >= 0; last++) {
        depth += token_is(at(passage, last), "{") - token_is(at(passage, last), "}");
        if (depth == 0 && last >= token && may_end_statement(passage, first, last)) {
            const Parse parse =
                parse_changed(passage, at(passage, first)->offset, at(passage, last)->end, filler);
            if (reaches(passage, &parse, last + LEAST_PROGRESS)) {
                return last;
            }
        }
    }
    return -1;
}

static void remove_statement(const Span *passage, int token) {
    ErrorSite *site = passage->site;
    if (site->item->kind != ITEM_FUNCTION || passage->parse.statement < 0 ||
        count_removals(site->draft, site->copy, site->item) >= MOST_REMOVALS) {
        return;
    }
    const int first = token_from(passage, passage->parse.statement);
    const char *filler = token_among(at(passage, first - 1), ") else do :") ? "{}" : "";
    const int last = end_of_removal(passage, first, token, filler);
    if (last < 0) {
        return;
    }
    /* What a declaration declares is kept, for the statements that use it. */
    const int sign = find_outside_brackets(site, first, "= ;");
    const bool declares = sign < token && token_is(at(passage, sign), "=") &&
                          find_local(site, at(passage, sign - 1)->text, sign) == sign - 1 &&
                          !token_is(at(passage, first), "for");
    Guess *guess = guess_text(site, declares ? sign : first, last,
                              declares || last == passage->last ? ";" : filler);
    guess->typo->last_removed = at(passage, last)->last_line;
    site->line = at(passage, first)->line;
    site->last_line = at(passage, last)->last_line;
}

void guess_removal(ErrorSite *site, int token) {
    g_auto(Span) passage = read_passage(site, token);
    if (passage.text != NULL && passage.parse.stuck == G_MAXINT) {
        remove_statement(&passage, token);
    }
}

/* Several statements stand between an `if` and its `else`, with no braces. */
static void guess_braces_before(ErrorSite *site, int other) {
    for (int index = opening_around(site, other) + 1, body = -1; index > 0 && index <= other;
         index++) {
        if (index == other && body >= 0) {
            const Guess *guess = add_guess(site, "", "{}");
            insert_before(guess->repair, site->copy, other, "} ");
            insert_after(guess->repair, site->copy, body, " {");
        } else if (reads_as(site, index, "if (")) {
            body = index = closing_of(site, index + 1);
        } else if (token_among(token_at(site, index), "( {")) {
            index = closing_of(site, index);
        }
    }
}

/* A macro can make sound code look wrong to the grammar, so the compiler has to agree. */
static bool is_confirmed(const ErrorSite *site) {
    FOR_EACH (const Diagnostic, diagnostic, site->unit->object->diagnostics) {
        if (diagnostic->is_error && diagnostic->kind != DIAGNOSTIC_UNDECLARED &&
            (site->item->damage != DAMAGE_NONE ||
             is_between(student_place(site->draft, diagnostic), site->copy->name, site->line,
                        site->last_line))) {
            return true;
        }
    }
    return false;
}

void guess_comment_end(ErrorSite *site) {
    FOR_EACH (const Token, comment, site->copy->source->comments) {
        if (comment->unclosed && site->item->line <= comment->line &&
            comment->line < site->item->last_line) {
            const Token end = {.offset = comment->end, .end = comment->end};
            replace_token(add_guess(site, "", "*/")->repair, site->copy, &end, " */");
            return;
        }
    }
}

void guess_punctuation(ErrorSite *site) {
    g_auto(Span) passage = read_passage(site, site->item->first);
    if (passage.text == NULL || (passage.parse.stuck == G_MAXINT && passage.parse.unclosed == 0) ||
        (passage.stuck > site->item->last + 1)) {
        return;
    }
    const int stuck = MIN(passage.stuck, passage.last);
    site->line = at(&passage, MAX(passage.first, stuck - 1))->line;
    site->last_line = at(&passage, stuck)->line;
    if (!is_confirmed(site)) {
        return;
    }
    search(&passage);
    if (site->guesses->len == 0 && reads_as(site, stuck, "else")) {
        guess_braces_before(site, stuck);
    }
    if (site->guesses->len == 0 && passage.parse.stuck != G_MAXINT) {
        remove_statement(&passage, passage.stuck - 1);
    }
}
