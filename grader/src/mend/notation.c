/* Mistakes of notation that a line's text shows. Right code can look like several of them, so only
 * a line with an error is searched, and the compiler must then complain less. */
#include "base/list.h"
#include "mend/error_site.h"

enum { LONGEST_LINE = 300 };

#define NAME "\\b([A-Za-z_]\\w*)"
#define OUTSIDE_STRINGS "\"(?:\\\\.|[^\"\\\\])*\"(*SKIP)(*FAIL)|"
#define WORDS_ALONE "[A-Za-z0-9 .:!?\\\\]*"
#define OPERAND "(\\w+|\\([^()]*\\))"

static const struct {
    ItemKind where;
    const char *written, *meant; /* A pattern, and what replaces it all along the line. */
    const char *needs;           /* A name of the C library that comes with it. */
} NOTATIONS[] = {
    {ITEM_FUNCTION, "\\bcase\\s*\"(\\\\?.)\"", "case '\\1'", ""},
    {ITEM_FUNCTION, "\\bcase\\s+\\w+\\s*==\\s*", "case ", ""},
    {ITEM_FUNCTION, "\\b(case\\s+default|else)\\s*:", "default:", ""},
    {ITEM_FUNCTION, "([=(,]\\s*)(\\\\[nt0])(?=\\s*[);&|])", "\\1'\\2'", ""},
    {ITEM_FUNCTION, NAME "(\\[\\w+\\])?\\.&", "&\\1\\2.", ""},
    {ITEM_FUNCTION, "\\b(to(upp|low)er|strlen|sqrt|f?abs)\\[([^][]*)\\]", "\\1(\\3)", ""},
    {ITEM_FUNCTION, "\\b(scanf|printf)\\s*\\(\\s*(%[^,\"]*),", "\\1(\"\\2\",", ""},
    {ITEM_FUNCTION, "\\b(fgets\\s*\\([^,()]*,[^,()]*(\\([^()]*\\))?)\\)", "\\1, stdin)", ""},
    {ITEM_FUNCTION, NAME "\\[\\s*\\](?=\\s*;)", "\\1[1000]", ""},
    {ITEM_FUNCTION, "(=[^;,\"]*[\\w)\\]]) x (?=[\\w(])", "\\1 * ", ""},
    {ITEM_FUNCTION, "(?<![\\w\\]])" OPERAND "\\s*\\^\\s*(\\w+)", "pow(\\1, \\2)", "pow"},
    {ITEM_FUNCTION, "(?<=\\(|\\|\\||&&)(\\s*\\w+\\s*)=(?=\\s*('.'|\\d+)\\s*(\\)|\\|\\||&&))",
     "\\1==", ""},
    {ITEM_FUNCTION, "^(\\s*)(\\w+(\\s*[-+*/]\\s*\\w+)+)\\s*=\\s*" NAME "\\s*;", "\\1\\4 = \\2;",
     ""},
    {ITEM_FUNCTION, "(\\b(if|while)\\s*\\([^;{]*?(\\)|\\w\\s*[-+*/%]\\s*\\w+)\\s*)=(?![=!])",
     "\\1==", ""},
    {ITEM_FUNCTION, "\\bcase\\s*([-+*/%])\\s*:", "case '\\1':", ""},
    {ITEM_FUNCTION, "\\b(scanf\\s*\\(\\s*\"[^\"]*?),?\"\\s*&", "\\1\", &", ""},
    {ITEM_FUNCTION, "\\b(printf|puts)\\s*\\((" WORDS_ALONE "(\\\\n|\\w \\w)" WORDS_ALONE ")\\)",
     "\\1(\"\\2\")", ""},
    {ITEM_FUNCTION, "\\bmalloc(?=\\s*\\(([^(),]|\\([^()]*\\))*,)", "calloc", "calloc"},
    {ITEM_FUNCTION, NAME "\\s*\\[\\s*\\](?=\\s*=\\s*(\\([\\w\\s*]+\\)\\s*)?[mc]alloc\\b)", "*\\1",
     ""},
    {ITEM_FUNCTION, "([=(,;{]\\s*|^\\s*|return\\s+)\\*(\\w+)->", "\\1(*\\2)->", ""},
    {ITEM_FUNCTION, "\\bnew\\s+((struct\\s+)?\\w+)\\s*(\\(\\s*\\)\\s*)?;",
     "calloc(1, sizeof(\\1));", "calloc"},
    {ITEM_FUNCTION, "\\bdelete\\s*(\\[\\s*\\]|\\s)\\s*(\\w+)\\s*;", "free(\\2);", "free"},
    {ITEM_FUNCTION, "(\\w[\\w.\\[\\]]*)\\.equals\\s*\\(([^()]*)\\)", "!strcmp(\\1, \\2)", "strcmp"},
    /* Within a type: a member's initial value, a struct in itself, and semicolons in an enum. */
    {ITEM_DECLARATION, "^(\\s+\\w[^={}]*\\S)\\s*=[^;{}]*;", "\\1;", ""},
    {ITEM_DECLARATION, "((^|[{;])\\s*struct\\s+\\w+\\s+)(\\w+\\s*;)", "\\1*\\3", ""},
    {ITEM_DECLARATION, "(\\benum\\b[^{;]*\\{|\\G(?!^))([^;}]*);", "\\1\\2,", ""},
    {ITEM_DECLARATION, "\\btypedef(?=\\s*(\\w+\\s*)?(\\{|$))(?!\\s*(struct|enum|union))",
     "typedef struct", ""},
};

static void guess_on_line(ErrorSite *site) {
    const Source *source = site->copy->source;
    int start = token_at(site, source_token_at(source, site->line, G_MAXINT))->offset;
    while (start > 0 && source->text[start - 1] != '\n') {
        start--;
    }
    const Token place = {.offset = start, .end = start + (int)strcspn(source->text + start, "\n")};
    g_autofree char *line = g_strndup(source->text + start, place.end - start);
    for (size_t i = 0; i < G_N_ELEMENTS(NOTATIONS) && strlen(line) < LONGEST_LINE; i++) {
        g_autofree char *pattern = g_strconcat(OUTSIDE_STRINGS, NOTATIONS[i].written, NULL);
        g_autoptr(GRegex) written = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
        g_autofree char *meant = g_regex_replace(written, line, -1, 0, NOTATIONS[i].meant, 0, NULL);
        if (NOTATIONS[i].where == site->item->kind && meant != NULL && !g_str_equal(meant, line)) {
            const Guess *guess = add_guess(site, NOTATIONS[i].written, "");
            replace_token(guess->repair, site->copy, &place, meant);
            guess_needs(site, guess, NOTATIONS[i].needs);
        }
    }
}

/* An error that no row knows does not hide those after it. */
void guess_notation(ErrorSite *site) {
    const Item *item = site->item;
    const bool has_rows = item->kind == ITEM_FUNCTION ||
                          token_among(token_at(site, item->first), "struct typedef enum");
    site->needs_proof = true;
    for (int line = item->line; has_rows && line <= item->last_line && site->guesses->len == 0;
         line++) {
        if (error_between(site, line, line) != NULL) {
            site->line = site->last_line = line;
            guess_on_line(site);
        }
    }
}
