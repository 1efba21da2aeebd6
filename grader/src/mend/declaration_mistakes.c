/* Mistakes in declarations. */
#include "base/list.h"
#include "csource/nodes.h"
#include "mend/mistakes.h"

static const Node *first_use(const Tree *tree, const Variable *variable) {
    g_autoptr(GPtrArray) uses = uses_of(tree, variable);
    return uses->len > 0 ? uses->pdata[0] : NULL;
}

bool is_set_first(const Tree *tree, const Variable *variable) {
    const Node *use = first_use(tree, variable);
    if (use == NULL || node_is(tree, use->parent, NODE_PREFIX, "&")) {
        return true;
    }
    bool is_set = node_is(tree, use->parent, NODE_BINARY, "=") && use->first == use->parent->first;
    for (int i = use->last + 1; i <= use->parent->last; i++) {
        is_set &= !token_is(tree_token(tree, i), variable->name);
    }
    return is_set;
}

/* Whether an `if` with no `else` decides whether it is given its first value. */
static bool is_set_at_times(const Tree *tree, const Variable *variable) {
    const Node *node = first_use(tree, variable);
    while (node != NULL && node != variable->scope &&
           !(node->parent != NULL && node->parent->kind == NODE_IF &&
             node->parent->parts->len == 2 && node_part(node->parent, 1) == node)) {
        node = node->parent;
    }
    return node != NULL && node != variable->scope;
}

void unset_variable(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Variable *variable = variable_of(tree, node);
    if (variable == NULL || node_part(node, 0)->kind != NODE_NOTHING) {
        return;
    }
    const ValueType sort = value_type(tree, node);
    const bool is_pointer = variable->depth >= (int)node->parts->len;
    const Likelihood likelihood = sort == VALUE_OTHER               ? SLIP_COMMON
                                  : !is_set_first(tree, variable)   ? SLIP_GLARING
                                  : is_set_at_times(tree, variable) ? SLIP_COMMON
                                                                    : SLIP_POSSIBLE;
    const guint since = finder->slips->len;
    FOR_EACH_TEXT (value, is_pointer            ? TEXTS("NULL")
                          : sort == VALUE_OTHER ? TEXTS("{0}")
                          : sort == VALUE_TRUTH ? TEXTS("false", "true")
                                                : TEXTS("0", "1", "-1")) {
        propose(finder, likelihood, node->sign, node->last, "%s = %s",
                tree_text(tree, node->sign, node->last), value);
    }
    if (sort == VALUE_OTHER && g_str_equal(variable->type, "char")) {
        put_last(finder, since);
    } else if (sort == VALUE_OTHER && !is_pointer) {
        name_habit(finder, since, "zeros");
    }
}

void needless_static(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const int type = node_part(node, 0)->first - 1;
    propose(finder, SLIP_COMMON, node->first, type, "%s", tree_text(tree, node->first + 1, type));
}

/* A letter that is shifted past z may pass 127 too. */
static bool adds_to_cells(const Tree *tree, const Variable *variable) {
    FOR_EACH (const Node, node, tree->nodes) {
        int depth = 0;
        if (node_binding(tree, node) == BINDS_ASSIGNMENT && node_has_word(tree, node, "+ +=") &&
            variable_of(tree, array_of_cell(tree, node_part(node, 0), &depth)) == variable) {
            return true;
        }
    }
    return false;
}

void narrow_type(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *declarator = node_part(node, 0);
    const int type = declarator->first - 1;
    if (is_static_declaration(tree, node)) {
        return;
    }
    if (token_is(tree_token(tree, type), "float")) {
        propose_words(finder, SLIP_COMMON, type, "double");
    } else if (token_is(tree_token(tree, type), "char") && type == node->first &&
               adds_to_cells(tree, variable_of(tree, declarator))) {
        propose(finder, SLIP_RARE, type, type, "unsigned char");
    } else if (token_is(tree_token(tree, type), "int") && node->parent->kind != NODE_FOR &&
               value_type(tree, declarator) == VALUE_WHOLE) {
        const bool is_long = token_is(tree_token(tree, 0), "long");
        propose_words(finder, SLIP_POSSIBLE, type, is_long ? "long" : "double");
        propose_words(finder, SLIP_RARE, type, is_long ? "double" : "long");
    }
}

static bool receives_real(const Tree *tree, const Variable *variable) {
    FOR_EACH (const Node, node, tree->nodes) {
        if (node_binding(tree, node) == BINDS_ASSIGNMENT &&
            variable_of(tree, node_part(node, 0)) == variable &&
            value_type(tree, node_part(node, 1)) == VALUE_REAL) {
            return true;
        }
    }
    return false;
}

/* int i, sum; where only the sum should be real. */
void narrow_neighbour(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *declaration = node->parent;
    if (declaration == NULL || declaration->parts->len < 2 || declaration->parent == NULL ||
        declaration->parent->kind != NODE_BLOCK || value_type(tree, node) != VALUE_WHOLE ||
        !receives_real(tree, variable_of(tree, node))) {
        return;
    }
    const bool is_first = node_part(declaration, 0) == node;
    propose(finder, SLIP_COMMON, node->first - !is_first, declaration->last, "%s double %s;",
            tree_text(tree, node->last + 1 + is_first, declaration->last), node_text(tree, node));
}

void hiding_declaration(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *declarator = node_part(node, 0);
    const Variable *own = variable_of(tree, declarator);
    if (own != NULL && node_part(declarator, 0)->kind != NODE_NOTHING &&
        variable_named(tree, own->name, node->first) != NULL) {
        propose(finder, SLIP_GLARING, node->first, declarator->sign, "%s", own->name);
    }
}

/* The statement of a block that first gives a variable a value, after a token; or NULL. */
static const Node *first_setting(const Tree *tree, const Variable *variable, const Node *block,
                                 int token) {
    const Node *first = NULL;
    FOR_EACH (const Node, use, tree->nodes) {
        int depth = 0;
        if (use->kind < NODE_DECLARATOR &&
            variable_of(tree, array_of_cell(tree, use, &depth)) == variable &&
            (is_changed(tree, use) || node_is(tree, use->parent, NODE_PREFIX, "&")) &&
            (first == NULL || use->first < first->first)) {
            first = use;
        }
    }
    while (first != NULL && first->parent != block) {
        first = first->parent;
    }
    return first != NULL && first->first > token ? first : NULL;
}

/* The last statement after a node that gives one of its variables a first value; or NULL. */
static const Node *awaited_setting(const Tree *tree, const Node *node, const Node *block) {
    const Node *setting = NULL;
    FOR_EACH (const Node, use, tree->nodes) {
        const Variable *variable =
            use->kind == NODE_NAME && node_holds(node, use) ? variable_of(tree, use) : NULL;
        const Node *own = variable != NULL && variable->scope != NULL && block != NULL
                              ? first_setting(tree, variable, block, node->last)
                              : NULL;
        setting = own != NULL && (setting == NULL || own->first > setting->first) ? own : setting;
    }
    return setting;
}

/* area = w * h; before the two are read, as if it were a formula. */
void early_formula(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *setting =
        node_is(tree, node_part(node, 0), NODE_BINARY, "=") && node->parent->kind == NODE_BLOCK
            ? awaited_setting(tree, node_part(node_part(node, 0), 1), node->parent)
            : NULL;
    if (setting != NULL && node_has_word(tree, setting, "scanf")) {
        propose_move(finder, SLIP_COMMON, node, setting->last);
    }
}

/* int n, v[n]; before n is read. */
void early_array(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *declaration = node->parent;
    const Node *setting = awaited_setting(tree, node, declaration->parent);
    if (setting == NULL || declaration->parts->len == 1) {
        if (setting != NULL) {
            propose_move(finder, SLIP_GLARING, declaration, setting->last);
        }
        return;
    }
    const guint since = finder->slips->len;
    const bool is_first = node_part(declaration, 0) == node;
    g_autofree char *later =
        g_strdup_printf("%s %s %s;", tree_text(tree, setting->last, setting->last),
                        tree_text(tree, declaration->first, node_part(declaration, 0)->first - 1),
                        node_text(tree, node));
    propose(finder, SLIP_GLARING, node->first - !is_first, node->last + is_first, "%s", "");
    propose_also(finder, since, setting->last, setting->last, later);
}

void small_array(const Finder *finder, const Node *node) {
    enum { LARGEST = 1000 };
    gint64 size = 0;
    const Node *cells = node->parts->len == 2 ? node_part(node, 1) : NULL;
    if (cells != NULL && is_whole_number(finder->tree, cells, &size) && size < LARGEST) {
        propose(finder, SLIP_REMOTE, cells->first, cells->last, "%d", LARGEST);
    }
}
