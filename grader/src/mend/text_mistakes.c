/* Mistakes in strings: formats, spacing and words. */
#include "base/list.h"
#include "csource/nodes.h"
#include "mend/mistakes.h"

static void splice(const Finder *finder, Likelihood likelihood, const Node *node, int from, int to,
                   const char *middle) {
    const char *text = tree_token(finder->tree, node->sign)->text;
    propose(finder, likelihood, node->sign, node->sign, "%.*s%s%s", from, text, middle, text + to);
}

/* Whether the argument that comes so many after a format is given with no &, as a string is. */
static bool is_string_after(const Node *format, guint count) {
    guint place = 0;
    g_ptr_array_find(format->parent->parts, format, &place);
    const Node *argument = node_part(format->parent, place + count);
    return argument != NULL && argument->kind != NODE_PREFIX;
}

static void change_formats(const Finder *finder, const Node *node, const char *text) {
    const bool reads = is_call_to(finder->tree, node->parent, "scanf fscanf sscanf");
    guint count = 0;
    for (const char *start = text; (start = strchr(start, '%')) != NULL;) {
        const char *letter = start + 1 + strspn(start + 1, "0123456789.-+lhz");
        const int from = start - text;
        const int to = letter + 1 - text;
        start = letter + (*letter != '\0');
        if (*letter == '\0' || strchr("diufgcsxp", *letter) == NULL) {
            continue;
        }
        count++;
        const bool reads_string = reads && *letter == 's' && is_string_after(node, count);
        FOR_EACH_TEXT (format, reads_string ? TEXTS(" %c")
                               : reads      ? TEXTS("%d", "%lf", "%f", "%ld", " %c")
                                            : TEXTS("%d", "%f", "%.2f", "%g", "%ld", "%c")) {
            const bool hides = !reads && format[1] == 'c'; /* As a character, 0 is not seen. */
            splice(finder,
                   *letter != 'd' ? SLIP_COMMON
                   : hides        ? SLIP_RARE
                                  : SLIP_POSSIBLE,
                   node, from, to, format);
        }
        if (reads_string) { /* A word is read, where a line is meant. */
            splice(finder, SLIP_COMMON, node, to - 1, to, "[^\\n]");
        }
        if (!reads && text[to] != ' ') {
            splice(finder, SLIP_COMMON, node, to, to, " ");
        }
    }
}

/* A loop ends the line after each item, where it should after the last. */
static void move_line_break(const Finder *finder, const Node *node, int at) {
    const Tree *tree = finder->tree;
    const Node *loop = loop_around(node);
    if (loop == NULL || loop->parent->kind != NODE_BLOCK ||
        !is_call_to(tree, node->parent, "printf")) {
        return;
    }
    g_autofree char *ending =
        g_strconcat(tree_text(tree, loop->last, loop->last), " printf(\"\\n\");", NULL);
    FOR_EACH_TEXT (gap, TEXTS("", " ")) {
        const guint since = finder->slips->len;
        splice(finder, SLIP_POSSIBLE, node, at, at + 2, gap);
        propose_also(finder, since, loop->last, loop->last, ending);
    }
}

static void change_spacing(const Finder *finder, const Node *node, const char *text) {
    const int end = (int)strlen(text) - 1;
    if (g_str_has_suffix(text, "\\n\"")) {
        splice(finder, SLIP_POSSIBLE, node, end - 2, end, "");
        splice(finder, SLIP_POSSIBLE, node, end - 2, end, " ");
        move_line_break(finder, node, end - 2);
    } else if (g_str_has_suffix(text, "/n\"")) {
        splice(finder, SLIP_GLARING, node, end - 2, end, "\\n");
    } else {
        splice(finder, SLIP_POSSIBLE, node, end, end, "\\n");
    }
    const int marks = (int)strcspn(text, ",;.!:");
    if (marks < end) {
        splice(finder, SLIP_RARE, node, marks, marks + 1, "");
    }
}

/* Whether two words differ in letter case, or only in a stretch of two letters. */
static bool is_misspelling(const char *word, const char *right) {
    enum { SHORTEST = 4, MOST_WRONG = 2 };
    const size_t length = strlen(word);
    const size_t right_length = strlen(right);
    const size_t shorter = MIN(length, right_length);
    size_t same = 0;
    while (same < shorter && g_ascii_tolower(word[same]) == g_ascii_tolower(right[same])) {
        same++;
    }
    for (size_t back = 1; same < shorter && g_ascii_tolower(word[length - back]) ==
                                                g_ascii_tolower(right[right_length - back]);
         back++) {
        same++;
    }
    return MAX(length, right_length) - same <= (same >= SHORTEST ? MOST_WRONG : 0);
}

/* Only letters are respelt: a number in a string would be an answer, not a spelling. */
static void respell(const Finder *finder, const Node *node, const char *text) {
    g_auto(GStrv) known =
        g_regex_split_simple("(?:\\\\.|[^A-Za-z])+", finder->complaints, G_REGEX_RAW, 0);
    for (int from = 0; text[from] != '\0'; from++) {
        const int length = (int)strspn(text + from, G_CSET_a_2_z G_CSET_A_2_Z);
        if (text[from] == '\\' || text[from] == '%') {
            from += text[from + 1] != '\0';
        } else if (length > 0) {
            g_autofree char *word = g_strndup(text + from, length);
            FOR_EACH_TEXT (right, known) {
                if (is_misspelling(word, right)) {
                    splice(finder, SLIP_POSSIBLE, node, from, from + length, right);
                }
            }
            from += length - 1;
        }
    }
}

static bool is_printed_alone(const Tree *tree, const Node *node) {
    return is_call_to(tree, node->parent, "printf puts") && node->parent->parts->len == 2;
}

/* printf("n") for printf("%d", n) */
static void print_variable(const Finder *finder, const Node *node, const char *text) {
    const Tree *tree = finder->tree;
    const int length = (int)strspn(text + 1, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
    FOR_EACH (const Variable, variable, tree->variables) {
        if (length == (int)strlen(variable->name) &&
            g_ascii_strncasecmp(text + 1, variable->name, length) == 0 &&
            is_in_scope(tree, variable, node->sign) &&
            value_type(tree, variable->declarator) == VALUE_WHOLE) {
            propose(finder, SLIP_POSSIBLE, node->sign, node->sign, "\"%%d%s, %s", text + 1 + length,
                    variable->name);
        }
    }
}

void wrong_string(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Token *token = tree_token(tree, node->sign);
    if (token->kind != TOKEN_STRING || token->unclosed) {
        return;
    }
    change_formats(finder, node, token->text);
    change_spacing(finder, node, token->text);
    respell(finder, node, token->text);
    FOR_EACH (const Token, other, tree->tokens) { /* One that was pasted and not adapted. */
        if (other->kind == TOKEN_STRING && is_misspelling(token->text, other->text)) {
            propose(finder, SLIP_POSSIBLE, node->sign, node->sign, "%s", other->text);
        } else if (other->kind == TOKEN_STRING && is_printed_alone(tree, node) &&
                   strchr(other->text, '%') == NULL) {
            propose(finder, SLIP_REMOTE, node->sign, node->sign, "%s", other->text);
        }
    }
    if (is_printed_alone(tree, node)) {
        print_variable(finder, node, token->text);
    }
}

/* A drawing has its marks, and nothing between them. */
void missing_blank(const Finder *finder, const Node *choice) {
    const Tree *tree = finder->tree;
    const Node *branch = node_part(choice, 1);
    if (node_part(choice, 2) == NULL && loop_around(choice) != NULL &&
        node_has_word(tree, branch, "printf putchar") &&
        strstr(node_text(tree, branch), "\\n") == NULL) {
        FOR_EACH_TEXT (blank, TEXTS(" ", "  ")) {
            propose(finder, SLIP_POSSIBLE, choice->last, choice->last, "%s else printf(\"%s\");",
                    tree_text(tree, choice->last, choice->last), blank);
        }
    }
}

/* One way through some nested tests gives no verdict, though the function has the words for it. */
void missing_verdict(const Finder *finder, const Node *choice) {
    const Tree *tree = finder->tree;
    if (node_part(choice, 2) != NULL || loop_around(choice) != NULL ||
        !node_has_word(tree, node_part(choice, 1), "printf puts")) {
        return;
    }
    FOR_EACH (const Node, words, tree->nodes) {
        const Node *outer = words->kind == NODE_LITERAL && is_printed_alone(tree, words)
                                ? outer_statement(words->parent->parent)
                                : NULL;
        if (outer != NULL && outer->kind == NODE_IF && !node_holds(choice, words)) {
            propose(finder, SLIP_POSSIBLE, choice->last, choice->last, "%s else %s;",
                    tree_text(tree, choice->last, choice->last), node_text(tree, words->parent));
        }
    }
}

/* ---- A whole format ---- */

GStrv cut_format(const char *format) {
    return g_regex_split_simple("(%[-0-9.]*[lLh]*[a-z])", format, G_REGEX_RAW, 0);
}

const char *conversion_to_read(const Variable *number) {
    return g_str_equal(number->type, "long double") ? "%Lf"
           : g_str_equal(number->type, "double")    ? "%lf"
           : g_str_equal(number->type, "float")     ? "%f"
           : strstr(number->type, "long") != NULL   ? "%ld"
                                                    : "%d";
}

/* The conversion that suits an argument, if the one that it has cannot; or NULL. */
static const char *suitable_conversion(const Tree *tree, const Node *argument, const char *written,
                                       bool reads) {
    const Node *target =
        node_is(tree, argument, NODE_PREFIX, "&") ? node_part(argument, 0) : argument;
    const ValueType type = is_call_to(tree, target, "sqrt pow floor ceil round fabs")
                               ? VALUE_REAL
                               : value_type(tree, target);
    const char letter = written[strlen(written) - 1];
    if (letter == 's' && has_type(tree, target, "char") &&
        (reads ? target->kind == NODE_NAME : target == argument)) { /* &t[i] may start a string. */
        return reads ? " %c" : "%c";
    }
    int depth = 0;
    const Variable *variable = variable_of(tree, array_of_cell(tree, target, &depth));
    if (type == VALUE_REAL && reads && variable != NULL) {
        const char *own = conversion_to_read(variable);
        return strchr("fge", letter) && !strpbrk(own, "lL") == !strpbrk(written, "lL") ? NULL : own;
    }
    return type == VALUE_REAL && strchr("diu", letter)    ? "%f"
           : type == VALUE_WHOLE && strchr("fge", letter) ? "%d"
                                                          : NULL;
}

/* The one that prints as many decimals as the last number that a failure quotes. Free it. */
static char *conversion_as_expected(const Finder *finder) {
    g_auto(GStrv) parts = g_regex_split_simple("\\d\\.(\\d+)", finder->complaints, G_REGEX_RAW, 0);
    const guint count = g_strv_length(parts);
    return g_strdup_printf("%%.%zuf", count > 1 ? strlen(parts[count - 2]) : 0);
}

/* Every conversion that does not suit its argument is one mistake. So is all that scanf is told to
 * expect between them, or is not. */
void unfitting_format(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const bool reads = is_call_to(tree, node, "scanf");
    const Node *format = node_part(node, 1);
    if (!(reads || is_call_to(tree, node, "printf")) || format == NULL ||
        format->kind != NODE_LITERAL || tree_token(tree, format->sign)->kind != TOKEN_STRING) {
        return;
    }
    g_auto(GStrv) parts = cut_format(tree_token(tree, format->sign)->text);
    g_autoptr(GString) suited = g_string_new(parts[0]);
    g_autoptr(GString) bare = g_string_new(NULL);
    g_autoptr(GString) rounded = g_string_new(parts[0]);
    for (guint i = 1; parts[i] != NULL && parts[i + 1] != NULL; i += 2) {
        const Node *argument = node_part(node, 2 + i / 2);
        const char *own = argument ? suitable_conversion(tree, argument, parts[i], reads) : NULL;
        const char *conversion = own != NULL ? own : parts[i];
        g_autofree char *as_expected =
            !reads && g_strcmp0(own, "%f") == 0 ? conversion_as_expected(finder) : NULL;
        g_string_append_printf(suited, "%s%s", conversion, parts[i + 1]);
        g_string_append_printf(rounded, "%s%s", as_expected != NULL ? as_expected : conversion,
                               parts[i + 1]);
        g_string_append_printf(bare, "%s%s", i > 1 ? " " : "", conversion);
    }
    propose(finder, SLIP_GLARING, format->sign, format->sign, "%s", rounded->str);
    propose(finder, SLIP_GLARING, format->sign, format->sign, "%s", suited->str);
    if (reads && bare->len > 0) {
        const bool has_marks = strpbrk(suited->str, ",;:") != NULL;
        propose(finder, has_marks ? SLIP_COMMON : SLIP_RARE, format->sign, format->sign, "\"%s\"",
                bare->str);
        g_auto(GStrv) conversions = g_strsplit(bare->str, " ", -1);
        FOR_EACH_TEXT (mark, TEXTS("/", ":", "-", ",")) { /* As in a date or a time. */
            g_autofree char *joined = g_strjoinv(mark, conversions);
            propose(finder, SLIP_REMOTE, format->sign, format->sign, "\"%s\"", joined);
        }
    }
}

/* A format has a conversion and no value: that stands inside the quotes, or is forgotten. */
void format_without_values(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *format = node_part(node, 1);
    if (!is_call_to(tree, node, "printf scanf") || node->parts->len != 2 ||
        format->kind != NODE_LITERAL || strchr(node_text(tree, format), '%') == NULL ||
        strstr(node_text(tree, format), "%%") != NULL) {
        return;
    }
    const char *text = node_text(tree, format);
    g_auto(GStrv) parts = g_regex_split_simple("^([^%]*%.*?)((?:, *[&%]?[A-Za-z_][][\\w]*)+) *\"$",
                                               text, G_REGEX_RAW, 0);
    if (parts != NULL && g_strv_length(parts) > 2) {
        propose(finder, SLIP_GLARING, format->sign, format->sign, "%s\"%s", parts[1],
                g_strdelimit(parts[2], "%", is_call_to(tree, node, "scanf") ? '&' : ' '));
        return;
    }
    FOR_EACH (const Variable, variable, tree->variables) {
        const guint since = finder->slips->len;
        if (is_in_scope(tree, variable, format->sign) && is_call_to(tree, node, "printf")) {
            propose(finder, SLIP_COMMON, format->sign, format->sign, "%s, %s", text,
                    variable->name);
            name_habit(finder, since, "print %s", variable->name);
        }
    }
}

/* The last conversion has no value, though the others have theirs. */
void surplus_conversion(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *format = node_part(node, 1);
    if (!is_call_to(tree, node, "printf") || node->parts->len < 3 || format->kind != NODE_LITERAL ||
        strstr(node_text(tree, format), "%%") != NULL) {
        return;
    }
    g_auto(GStrv) parts = cut_format(node_text(tree, format));
    const guint conversions = g_strv_length(parts) / 2;
    if (conversions == node->parts->len - 1) {
        *parts[2 * conversions - 1] = '\0';
        g_strchomp(parts[2 * conversions - 2]);
        g_autofree char *text = g_strjoinv("", parts);
        propose(finder, SLIP_GLARING, format->first, format->last, "%s", text);
    }
}

/* A sentence gives a value too many: "the sum is 9 and the mean is 3". The words before it go too.
 */
void surplus_value(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *format = node_part(node, 1);
    if (!is_call_to(tree, node, "printf") || node->parts->len < 4 || format->kind != NODE_LITERAL) {
        return;
    }
    Finder wary = *finder;
    wary.needs_evidence = true;
    g_auto(GStrv) parts = cut_format(node_text(tree, format));
    for (guint nth = 0;
         nth + 2 < node->parts->len && g_strv_length(parts) / 2 + 2 == node->parts->len; nth++) {
        g_autoptr(GString) rest = g_string_new(nth == 0 ? "\"" : "");
        for (guint i = 0; parts[i] != NULL; i++) {
            g_string_append(rest, i / 2 == nth ? "" : parts[i]);
        }
        const Node *value = node_part(node, 2 + nth);
        const guint since = finder->slips->len;
        propose(&wary, SLIP_COMMON, format->first, format->last, "%s", rest->str);
        propose_also(&wary, since, value->first - 1, value->last, "");
    }
}
