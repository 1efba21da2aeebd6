/* Mistakes in the values themselves: one too many or too few, the wrong variable, the wrong string.
 */
#include "base/list.h"
#include "csource/nodes.h"
#include "mend/mistakes.h"

/* ---- Numbers and variables ---- */

static bool is_value(const Tree *tree, const Node *node) {
    return node->kind < NODE_DECLARATOR && !node_is(tree, node->parent, NODE_JUMP, "goto");
}

static bool may_be_whole(const Tree *tree, const Node *node) {
    return value_type(tree, node) == VALUE_WHOLE || value_type(tree, node) == VALUE_UNKNOWN;
}

/* Whether a node is a complete number: a bound, an index, an argument, or what is stored or
 * returned. One is added to those, and to the factors of a product, rather than to every term. */
static bool is_quantity(const Tree *tree, const Node *node) {
    const Node *parent = node->parent;
    if (node->kind >= NODE_DECLARATOR || !may_be_whole(tree, node)) {
        return false;
    }
    switch (parent->kind) {
    case NODE_BINARY:
        return node_part(parent, 1) == node && may_be_whole(tree, node_part(parent, 0)) &&
               node_is(tree, parent, NODE_BINARY, "= += -= == != < <= > >= <<");
    case NODE_DECLARATOR:
        return node_part(parent, 0) != node || may_be_whole(tree, parent);
    case NODE_CALL:
    case NODE_INDEX:
        return node_part(parent, 0) != node;
    default:
        return node_is(tree, parent, NODE_JUMP, "return") && result_type(tree) == VALUE_WHOLE;
    }
}

void off_by_one(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    if (!is_value(tree, node)) {
        return;
    }
    const bool is_factor = node_binding(tree, node->parent) == BINDS_PRODUCT &&
                           node->kind == NODE_NAME && may_be_whole(tree, node);
    const bool ends_in_one =
        node_binding(tree, node) == BINDS_SUM && node_part(node, 1)->kind == NODE_LITERAL;
    if (node->kind != NODE_LITERAL && !ends_in_one && (is_factor || is_quantity(tree, node))) {
        const Likelihood likelihood = is_factor ? SLIP_POSSIBLE : SLIP_COMMON;
        propose_suffix(finder, likelihood, node, BINDS_SUM, "+ 1");
        propose_suffix(finder, likelihood, node, BINDS_SUM, "- 1");
    }
    /* A margin is forgotten in a sum or a product, or before a division. */
    const bool is_dividend =
        node_is(tree, node->parent, NODE_BINARY, "/") && node_part(node->parent, 0) == node;
    if (is_dividend || (node->kind == NODE_BINARY && is_quantity(tree, node))) {
        FOR_EACH (const char, constant, finder->suspect->constants) {
            g_autofree char *term = g_strconcat(is_dividend ? "- " : "+ ", constant, NULL);
            propose_suffix(finder, SLIP_RARE, node, BINDS_SUM, term);
        }
    }
}

void wrong_number(const Finder *finder, const Node *node) {
    const char *text = node_text(finder->tree, node);
    char *end = NULL;
    const gint64 value = g_ascii_strtoll(text, &end, 10);
    if (end != text && (*end == '\0' || g_str_equal(end, ".0")) && value < G_MAXINT) {
        const Likelihood likelihood = node->parent->kind == NODE_LIST ? SLIP_POSSIBLE : SLIP_COMMON;
        propose(finder, likelihood, node->first, node->last, "%d%s", (int)value + 1, end);
        propose(finder, value > 0 ? likelihood : SLIP_POSSIBLE, node->first, node->last, "%d%s",
                (int)value - 1, end);
    }
    if (node_is(finder->tree, node, NODE_LITERAL, "1") && node->parent->kind == NODE_CALL) {
        propose_words(finder, SLIP_POSSIBLE, node->sign, "-1");
    }
    if (*text == '\'' && g_ascii_isdigit(text[1])) { /* '0' for 0 */
        propose(finder, SLIP_COMMON, node->first, node->last, "%c", text[1]);
    }
}

static bool are_interchangeable(const Tree *tree, const Variable *a, const Variable *b) {
    const ValueType sort = value_type(tree, a->declarator);
    const bool are_numbers =
        (sort == VALUE_WHOLE || sort == VALUE_REAL) && value_type(tree, b->declarator) == sort;
    return a != b && (are_numbers || (a->depth == b->depth && g_str_equal(a->type, b->type)));
}

/* x - x, x < x and x = x take code away rather than mend it. */
static bool faces_itself(const Tree *tree, const Node *node, const char *name) {
    const Node *parent = node->parent;
    return parent->kind == NODE_BINARY && !node_is(tree, parent, NODE_BINARY, "* + *= +=") &&
           g_str_equal(node_text(tree, node_part(parent, node_part(parent, 0) == node)), name);
}

/* A loop's counter goes up where it should go down, as the weights of digits do. */
static void mirror_counter(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    for (const Node *loop = node->parent; loop != NULL; loop = loop->parent) {
        const Node *test = loop->kind == NODE_FOR ? node_condition(loop) : NULL;
        if (node_is(tree, test, NODE_BINARY, "< <=") && node->first > loop_body(loop)->first &&
            variable_of(tree, node_part(test, 0)) == variable_of(tree, node)) {
            const bool is_operand = node->parent->kind == NODE_BINARY;
            propose(finder, SLIP_POSSIBLE, node->first, node->last, "%s%s%s - %s%s",
                    is_operand ? "(" : "", node_text(tree, node_part(test, 1)),
                    node_is(tree, test, NODE_BINARY, "<") ? " - 1" : "", node_text(tree, node),
                    is_operand ? ")" : "");
        }
    }
}

static void change_variable(const Finder *finder, const Node *node, const Variable *variable) {
    const Tree *tree = finder->tree;
    FOR_EACH (const Variable, other, tree->variables) {
        if (are_interchangeable(tree, variable, other) && is_in_scope(tree, other, node->sign) &&
            !faces_itself(tree, node, other->name)) {
            propose_words(finder, node->parent->kind == NODE_JUMP ? SLIP_COMMON : SLIP_POSSIBLE,
                          node->sign, other->name);
        }
    }
    if (variable->depth == 0 && value_type(tree, node) == VALUE_WHOLE && is_quantity(tree, node)) {
        mirror_counter(finder, node);
        FOR_EACH (const Variable, array, tree->variables) { /* i for t[i] */
            if (array->depth == 1 && is_in_scope(tree, array, node->sign) &&
                variable->scope != NULL && variable->scope->kind == NODE_FOR) {
                propose(finder, SLIP_POSSIBLE, node->first, node->last, "%s[%s]", array->name,
                        variable->name);
            }
        }
    }
}

/* A fixed value stands where a variable should. What is returned must have been worked out, so a
 * parameter will not do there. */
static void unfix_value(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const bool is_returned = node->parent->kind == NODE_JUMP;
    FOR_EACH (const Variable, variable, tree->variables) {
        const ValueType sort = value_type(tree, variable->declarator);
        const bool fits = is_returned ? variable->scope != NULL &&
                                            (variable->depth > 0) == tree->function->returns_pointer
                                      : sort == VALUE_WHOLE && may_be_whole(tree, node);
        if (fits && is_in_scope(tree, variable, node->sign) &&
            !faces_itself(tree, node, variable->name)) {
            propose_words(finder, is_returned ? SLIP_POSSIBLE : SLIP_RARE, node->sign,
                          variable->name);
        }
    }
}

/* A number may be any constant. Another name may be one that the function uses in the same way. */
static void change_constant(const Finder *finder, const Node *node, bool is_number) {
    const Tree *tree = finder->tree;
    FOR_EACH (const char, constant, finder->suspect->constants) {
        if (is_number && !faces_itself(tree, node, constant)) {
            propose_words(finder, SLIP_RARE, node->sign, constant);
        }
    }
    FOR_EACH (const Node, other, tree->nodes) {
        if (!is_number && other->kind == NODE_NAME && other->parent != NULL &&
            other->parent->kind == node->parent->kind && variable_of(tree, other) == NULL &&
            g_ascii_isupper(*node_text(tree, node)) && g_ascii_isupper(*node_text(tree, other))) {
            propose_words(finder, SLIP_POSSIBLE, node->sign, node_text(tree, other));
        }
    }
}

void wrong_value(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    if (!is_value(tree, node)) {
        return;
    }
    const Variable *variable = variable_of(tree, node);
    const bool is_literal = node->kind == NODE_LITERAL && value_type(tree, node) != VALUE_OTHER;
    const bool is_named = node->kind == NODE_NAME && variable == NULL &&
                          !token_is(tree_token(tree, node->last + 1), "(");
    const bool is_number =
        is_literal || (is_named && names_have(finder->suspect->constants, node_text(tree, node)));
    if (variable != NULL) {
        change_variable(finder, node, variable);
    }
    if (node->parent->kind == NODE_LIST) {
        return;
    }
    if (is_number || (is_named && node->parent->kind == NODE_JUMP)) {
        unfix_value(finder, node);
    }
    if (is_named || (is_literal && !node_is(tree, node, NODE_LITERAL, "0 1")) ||
        (variable != NULL && is_quantity(tree, node) && node->parent->kind == NODE_BINARY)) {
        change_constant(finder, node, is_number || variable != NULL);
    }
}

/* ---- Strings ---- */

static void splice(const Finder *finder, Likelihood likelihood, const Node *node, int from, int to,
                   const char *middle) {
    const char *text = tree_token(finder->tree, node->sign)->text;
    propose(finder, likelihood, node->sign, node->sign, "%.*s%s%s", from, text, middle, text + to);
}

static void change_formats(const Finder *finder, const Node *node, const char *text) {
    const bool reads = is_call_to(finder->tree, node->parent, "scanf fscanf sscanf");
    for (const char *start = text; (start = strchr(start, '%')) != NULL;) {
        const char *letter = start + 1 + strspn(start + 1, "0123456789.-+lhz");
        const int from = start - text;
        const int to = letter + 1 - text;
        start = letter + (*letter != '\0');
        if (*letter == '\0' || strchr("diufgcsxp", *letter) == NULL) {
            continue;
        }
        FOR_EACH_TEXT (format, reads ? TEXTS("%d", "%lf", "%f", "%ld", " %c")
                                     : TEXTS("%d", "%f", "%.2f", "%g", "%ld", "%c")) {
            splice(finder, *letter == 'd' ? SLIP_POSSIBLE : SLIP_COMMON, node, from, to, format);
        }
        if (!reads && text[to] != ' ') {
            splice(finder, SLIP_COMMON, node, to, to, " ");
        }
    }
}

static void change_spacing(const Finder *finder, const Node *node, const char *text) {
    const int end = (int)strlen(text) - 1;
    if (g_str_has_suffix(text, "\\n\"")) {
        splice(finder, SLIP_POSSIBLE, node, end - 2, end, "");
        splice(finder, SLIP_POSSIBLE, node, end - 2, end, " ");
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
        }
    }
}
