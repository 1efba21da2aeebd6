/* Mistakes of notation that a line's text shows. Right code can look like several of them, so only
 * a line with an error is searched, and the compiler must then complain less. */
#include "base/list.h"
#include "mend/error_site.h"

enum { LONGEST_LINE = 300 };

#define NAME "\\b([A-Za-z_]\\w*)"
#define OUTSIDE_STRINGS "\"(?:\\\\.|[^\"\\\\])*\"(*SKIP)(*FAIL)|"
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
    {ITEM_DECLARATION, "^(\\s+\\w[^={}]*\\S)\\s*=[^;{}]*;", "\\1;", ""}, /* A struct's member. */
};

void guess_notation(ErrorSite *site) {
    const Diagnostic *error = error_between(site, site->item->line, site->item->last_line);
    if (error == NULL || (site->item->kind != ITEM_FUNCTION &&
                          student_place(site->draft, error)->line == site->item->line)) {
        return;
    }
    const Source *source = site->copy->source;
    site->line = site->last_line = student_place(site->draft, error)->line;
    site->needs_proof = true;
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
