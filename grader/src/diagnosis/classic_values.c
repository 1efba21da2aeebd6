/* Classic mistakes with numbers, strings and pointers. */
#include "base/list.h"
#include "diagnosis/classic_rules.h"

static const char *sign_of(const Tree *tree, const Node *node) {
    return tree_token(tree, node->sign)->text;
}

static bool is_literal(const Tree *tree, const Node *node, TokenKind kind) {
    return node->kind == NODE_LITERAL && tree_token(tree, node->sign)->kind == kind;
}

static bool is_array(const Variable *variable) {
    return variable->declarator->parts->len > 1;
}

/* ---- Numbers ---- */

/* Whether the value of a node is at once taken for a real number. */
static bool becomes_real(const Tree *tree, const Node *node) {
    const Node *outer = outer_node(node);
    if (node_is(tree, outer, NODE_JUMP, "return")) {
        return result_type(tree) == VALUE_REAL;
    }
    if (is_call_to(tree, outer, "pow sqrt ceil round")) {
        return true;
    }
    const bool is_sum = node_is(tree, outer, NODE_BINARY, "+ - * /");
    return ((is_sum || outer->kind == NODE_CAST || outer->kind == NODE_DECLARATOR ||
             node_binding(tree, outer) == BINDS_ASSIGNMENT) &&
            value_type(tree, outer) == VALUE_REAL) ||
           (is_sum && becomes_real(tree, outer));
}

static void look_at_division(const Reading *reading, const Node *node) {
    const Tree *tree = reading->tree;
    const char *text = node_text(tree, node);
    gint64 top = 0;
    gint64 bottom = 0;
    if (is_whole_number(tree, node_part(node, 0), &top) &&
        is_whole_number(tree, node_part(node, 1), &bottom)) {
        if (bottom > 0 && top % bottom != 0 && (top < bottom || becomes_real(tree, node))) {
            report_classic(reading, node, MESSAGE(MSG_WHOLE_FRACTION, text, DIGITS(top / bottom)));
        }
    } else if (value_type(tree, node) == VALUE_WHOLE && becomes_real(tree, node) &&
               !g_regex_match_simple("\\b\\d+[eE]", text, 0, 0)) {
        report_classic(reading, node, MESSAGE(MSG_WHOLE_DIVISION, text));
    }
}

static bool returns_real(const Evidence *evidence, const char *name) {
    const GPtrArray *const both[] = {evidence->copies, evidence->given};
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        FOR_EACH (const Copy, copy, both[i]) {
            FOR_EACH (const Item, item, copy->source->items) {
                const Name *declared = item_declares(item, name);
                if (declared != NULL) {
                    return token_among(source_token(copy->source, declared->token - 1),
                                       "double float");
                }
            }
        }
    }
    return false;
}

/* A function of nothing that returns a real number draws one below 1. */
static void look_at_cast(const Reading *reading, const Node *node) {
    const Tree *tree = reading->tree;
    const Node *operand = node_part(node, 0);
    if (value_type(tree, node) == VALUE_WHOLE && node_is(tree, node->parent, NODE_BINARY, "*") &&
        operand->kind == NODE_CALL && operand->parts->len == 1 &&
        returns_real(reading->evidence, node_text(tree, node_part(operand, 0)))) {
        report_classic(reading, node, MESSAGE(MSG_EARLY_CAST, node_text(tree, operand)));
    }
}

/* ^ binds loosely, so the base and the exponent are the tokens next to it. */
static void look_at_xor(const Reading *reading, const Node *node) {
    const Tree *tree = reading->tree;
    const Token *base = tree_token(tree, node->sign - 1);
    const Token *exponent = tree_token(tree, node->sign + 1);
    const bool is_on_bits = g_regex_match_simple("<<|>>|[&|~%]", node_text(tree, node), 0, 0);
    const bool is_in_a_sum =
        node_part(node, 0)->kind == NODE_BINARY || node_part(node, 1)->kind == NODE_BINARY;
    const bool is_named_so =
        g_regex_match_simple("^(pow|puissance)", item_name(tree->function), G_REGEX_CASELESS, 0);
    if (!is_on_bits &&
        (token_among(base, "2 10") || token_among(exponent, is_in_a_sum ? "2 3" : "2") ||
         is_named_so || value_type(tree, node) == VALUE_REAL)) {
        report_classic(reading, node, MESSAGE(MSG_XOR_AS_POWER));
    }
}

/* ---- Strings ---- */

/* A pointer that moves, or whose letters are read, may well be compared as an address. */
static bool is_whole_string(const Tree *tree, const Node *node) {
    const bool is_cell = node->kind == NODE_INDEX;
    const Variable *variable = variable_of(tree, is_cell ? node_part(node, 0) : node);
    if (variable == NULL || !g_str_has_prefix(variable->type, "char") ||
        variable->depth != 1 + is_cell || !(is_array(variable) || variable->scope == NULL)) {
        return false;
    }
    FOR_EACH (const Node, use, tree->nodes) {
        if (!is_cell && use->kind == NODE_NAME && variable_of(tree, use) == variable &&
            (is_changed(tree, use) || use->parent->kind == NODE_INDEX ||
             use->parent->kind == NODE_PREFIX)) {
            return false;
        }
    }
    return true;
}

static void look_at_equality(const Reading *reading, const Node *node) {
    const Tree *tree = reading->tree;
    int strings = 0;
    int members = 0;
    bool has_literal = false;
    FOR_EACH (const Node, side, node->parts) {
        has_literal |= is_literal(tree, side, TOKEN_STRING);
        strings += is_whole_string(tree, side);
        members += side->kind == NODE_MEMBER;
    }
    const Node *left = node_part(node, 0);
    if ((has_literal && value_type(tree, left) != VALUE_WHOLE) ||
        (strings > 0 && strings + members == 2 &&
         find_call(tree, tree->body, "strcmp strncmp strcasecmp memcmp") == NULL)) {
        report_classic(reading, node, MESSAGE(MSG_STRINGS_COMPARED, sign_of(tree, node)));
    }
}

/* ---- Pointers ---- */

/* Only the compiler knows the types of members and globals. */
static void look_at_scanf(const Reading *reading, const Node *call) {
    const Tree *tree = reading->tree;
    FOR_EACH (const Node, argument, call->parts) {
        g_autofree char *pattern = g_strdup_printf(
            "^format .* of type '[^']*\\*', but argument %u has type '[^*[]*' \\[", argument_index);
        FOR_EACH (const Finding, warning, reading->evidence->warnings) {
            if (g_strcmp0(warning->file, reading->parsed->file) == 0 &&
                warning->line >= node_line(tree, call) &&
                warning->line <= node_line(tree, argument) &&
                !node_is(tree, argument, NODE_PREFIX, "&") &&
                g_regex_match_simple(pattern, warning->what->text, 0, 0)) {
                report_classic(reading, call,
                               MESSAGE(MSG_SCANF_VALUE, node_text(tree, node_part(call, 0)),
                                       node_text(tree, argument)));
            }
        }
    }
}

/* The variable that receives what malloc returns, or NULL. */
static const Variable *owner_of(const Tree *tree, const Node *call) {
    const Node *value = call->parent->kind == NODE_CAST ? call->parent : call;
    return variable_of(tree, receiver_of(tree, value));
}

/* A size may have been worked out before, or with a number for the size of a cell. */
static void look_at_malloc(const Reading *reading, const Node *call) {
    const Tree *tree = reading->tree;
    const Variable *owner = owner_of(tree, call);
    const char *size = node_text(tree, node_part(call, call->parts->len - 1));
    if (owner != NULL && owner->depth == 1 && call->parts->len > 1 &&
        g_regex_match_simple("^(unsigned )?(int|long|float|double|short)", owner->type, 0, 0) &&
        strstr(node_text(tree, tree->body), "sizeof") == NULL &&
        !g_regex_match_simple("\\b[48]\\b|byte", size, G_REGEX_CASELESS, 0)) {
        report_classic(
            reading, call,
            MESSAGE(MSG_MALLOC_CELLS, node_text(tree, node_part(call, 0)), size, owner->type));
    }
}

/* In a call, the size of a pointer is right for an array of pointers, and wrong for its own block.
 */
static bool measures_its_target(const Tree *tree, const Node *node, const Variable *variable) {
    const Node *call = node;
    while (call->kind != NODE_CALL && call->parent != NULL) {
        call = call->parent;
    }
    bool is_meant = call->kind != NODE_CALL || owner_of(tree, call) == variable ||
                    node_is(tree, outer_node(node), NODE_BINARY, "/");
    FOR_EACH (const Node, argument, call->parts) {
        is_meant |= variable_of(tree, argument) == variable;
    }
    return is_meant;
}

static void look_at_sizeof(const Reading *reading, const Node *node) {
    const Tree *tree = reading->tree;
    const bool has_brackets = token_is(tree_token(tree, node->sign + 1), "(");
    const Token *name = tree_token(tree, node->sign + 1 + has_brackets);
    const Variable *variable = node->last == node->sign + 1 + 2 * has_brackets && name != NULL
                                   ? variable_named(tree, name->text, node->sign)
                                   : NULL;
    if (variable != NULL && variable->depth > 0 &&
        (variable->scope == NULL || !is_array(variable)) &&
        measures_its_target(tree, node, variable)) {
        report_classic(reading, node,
                       MESSAGE(MSG_SIZE_OF_POINTER, variable->name, node_text(tree, node)));
    }
}

static void look_at_return(const Reading *reading, const Node *node) {
    const Tree *tree = reading->tree;
    const Node *value = without_brackets(node_part(node, 0));
    const bool is_address = node_is(tree, value, NODE_PREFIX, "&");
    value = is_address ? node_part(value, 0) : value;
    const bool is_cell = is_address && value->kind == NODE_INDEX;
    const Variable *variable = variable_of(tree, is_cell ? node_part(value, 0) : value);
    if (variable != NULL && variable->scope != NULL &&
        (is_array(variable) || (is_address && !is_cell)) &&
        !g_regex_match_simple("^[^=]*\\b(static|extern)\\b",
                              node_text(tree, variable->declarator->parent), 0, 0)) {
        report_classic(
            reading, node,
            MESSAGE(MSG_RETURNS_LOCAL, variable->name, is_array(variable) ? "array" : "variable",
                    DIGITS(node_line(tree, variable->declarator)), item_name(tree->function)));
    }
}

static void look_at_call(const Reading *reading, const Node *call) {
    const Tree *tree = reading->tree;
    const Node *first = node_part(call, 1);
    if (is_call_to(tree, call, "scanf fscanf sscanf")) {
        look_at_scanf(reading, call);
    } else if (is_call_to(tree, call, "malloc realloc")) {
        look_at_malloc(reading, call);
    } else if (is_call_to(tree, call, "fflush") && node_is(tree, first, NODE_NAME, "stdin")) {
        report_classic(reading, call, MESSAGE(MSG_FLUSHES_INPUT));
    } else if (is_call_to(tree, call, "abs") && first != NULL &&
               value_type(tree, first) == VALUE_REAL) {
        report_classic(reading, call, MESSAGE(MSG_WHOLE_ABS, node_text(tree, first)));
    }
}

/* No pointer comes of a product, nor of a sum that has a number on each side. */
static bool is_number(const Tree *tree, const Node *node) {
    node = without_brackets(node);
    if (node_is(tree, node, NODE_BINARY, "+ -")) {
        return is_number(tree, node_part(node, 0)) && is_number(tree, node_part(node, 1));
    }
    return node_is(tree, node, NODE_BINARY, "* / %") ||
           (node->kind == NODE_NAME && value_type(tree, node) == VALUE_WHOLE) ||
           (node->kind == NODE_LITERAL && !node_is(tree, node, NODE_LITERAL, "0") &&
            value_type(tree, node) == VALUE_WHOLE);
}

/* `target` is a declarator, or the left of an =. */
static void look_at_assignment(const Reading *reading, const Node *target, const Node *value) {
    const Tree *tree = reading->tree;
    const Variable *variable = variable_of(tree, target);
    if (variable == NULL) {
        return;
    }
    if (value_type(tree, target) == VALUE_WHOLE && value_type(tree, value) == VALUE_REAL &&
        result_type(tree) == VALUE_REAL && value->kind == NODE_BINARY) {
        report_classic(reading, target, MESSAGE(MSG_REAL_IN_INTEGER, variable->name));
    } else if (variable->scope == NULL && variable->depth == 1 && is_number(tree, value)) {
        report_classic(reading, target, MESSAGE(MSG_MOVES_POINTER, variable->name));
    }
}

void look_at_value(const Reading *reading, const Node *node) {
    const Tree *tree = reading->tree;
    if (node_is(tree, node, NODE_BINARY, "/")) {
        look_at_division(reading, node);
    } else if (node_is(tree, node, NODE_BINARY, "^")) {
        look_at_xor(reading, node);
    } else if (node_is(tree, node, NODE_BINARY, "=")) {
        look_at_assignment(reading, node_part(node, 0), node_part(node, 1));
    } else if (node->kind == NODE_DECLARATOR) {
        look_at_assignment(reading, node, node_part(node, 0));
    } else if (node_is(tree, node, NODE_BINARY, "==") && node->parent->kind == NODE_SIMPLE) {
        report_classic(reading, node, MESSAGE(MSG_IDLE_COMPARISON, node_text(tree, node)));
    } else if (node_is(tree, node, NODE_BINARY, "== !=")) {
        look_at_equality(reading, node);
    } else if (node_is(tree, node, NODE_JUMP, "return")) {
        look_at_return(reading, node);
    } else if (node->kind == NODE_CAST) {
        look_at_cast(reading, node);
    } else if (node->kind == NODE_SIZEOF) {
        look_at_sizeof(reading, node);
    } else if (node->kind == NODE_CALL) {
        look_at_call(reading, node);
    }
}
