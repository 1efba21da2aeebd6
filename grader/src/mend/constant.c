#include "mend/slips.h"

#include "base/list.h"
#include "compile/answer.h"
#include "csource/nodes.h"
#include "csource/shape.h"
#include "csource/standard.h"

enum { MOST_BODIES = 12 };

static Suspect *suspect_in(const char *file, const Source *source, const Item *item) {
    g_autoptr(GPtrArray) no_headers = g_ptr_array_new();
    return item != NULL && item->kind == ITEM_FUNCTION ? suspect_new(file, source, item, no_headers)
                                                       : NULL;
}

Suspect *suspect_of_answer(const Draft *draft, const Answer *answer) {
    const Copy *home = answer->home;
    const Item *item = answer_item(answer, home);
    const Unit *unit = unit_of_answer(draft, answer);
    return item != NULL && is_usable(draft, answer) && unit->copy == home &&
                   !is_conditional(home->source, source_token(home->source, item->first))
               ? suspect_in(home->name, home->source, item)
               : NULL;
}

/* ---- What is constant ---- */

/* A macro or an enumerator, such as NULL, true or SIZE. */
static bool names_constant(const Draft *draft, const Tree *tree, const Node *name) {
    const char *text = node_text(tree, name);
    const Item *nearby = source_definition(tree->source, text);
    const Name *own =
        nearby != NULL ? item_declares(nearby, text) : find_declaration(draft->copies, text);
    const Name *declared = own != NULL ? own : find_declaration(draft->given, text);
    return variable_of(tree, name) == NULL && (declared == NULL || declared->kind > NAME_VARIABLE);
}

static bool is_constant(const Draft *draft, const Tree *tree, const Node *node) {
    bool is_fixed = node->kind != NODE_CALL && node->kind != NODE_NOTHING &&
                    (node->kind != NODE_NAME || names_constant(draft, tree, node));
    FOR_EACH (const Node, part, node->parts) {
        is_fixed = is_fixed && is_constant(draft, tree, part);
    }
    return is_fixed;
}

bool computes_nothing(const Draft *draft, const Tree *tree) {
    FOR_EACH (const Node, node, tree->nodes) {
        const Variable *variable = variable_of(tree, node);
        const bool is_outside = variable != NULL
                                    ? variable->scope == NULL
                                    : node->kind == NODE_NAME && !names_constant(draft, tree, node);
        if ((is_outside || node->kind == NODE_CALL) && !is_inert(tree, node)) {
            return false;
        }
    }
    return true;
}

/* The node whose value is made of this one's address, or is this one's as it stands. */
static const Node *outermost(const Tree *tree, const Node *node, bool through_access) {
    for (const Node *parent = node->parent; parent != NULL; parent = (node = parent)->parent) {
        const bool is_access = parent->kind == NODE_INDEX || parent->kind == NODE_MEMBER ||
                               node_is(tree, parent, NODE_PREFIX, "*");
        if (node_part(parent, 0) != node ||
            !(parent->kind == NODE_BRACKETS || parent->kind == NODE_CAST ||
              (through_access && is_access))) {
            break;
        }
    }
    return node;
}

static bool is_read(const Tree *tree, const Node *name) {
    const Node *target = outermost(tree, name, true);
    const Node *user = target->parent;
    const bool is_stored =
        (node_is(tree, user, NODE_BINARY, "=") && node_part(user, 0) == target) ||
        (is_call_to(tree, user, "strcpy strncpy memcpy memset sprintf snprintf") &&
         node_part(user, 1) == target);
    return !is_stored && !node_is(tree, outermost(tree, name, false)->parent, NODE_JUMP, "return");
}

static bool is_pure_call(const Draft *draft, const Tree *tree, const Node *call) {
    const Node *callee = node_part(call, 0);
    const char *header = standard_header_of(node_text(tree, callee));
    return names_constant(draft, tree, callee) &&
           ((header != NULL && g_strv_contains(TEXTS("string.h", "math.h", "ctype.h"), header)) ||
            is_call_to(tree, call, "malloc calloc abs printf puts putchar sprintf snprintf"));
}

bool ignores_input(const Draft *draft, const Tree *tree) {
    FOR_EACH (const Node, node, tree->nodes) {
        const Variable *variable = variable_of(tree, node);
        if (node->parent == NULL || is_inert(tree, node)) {
            continue;
        }
        const bool is_input = variable != NULL ? variable->scope == NULL && is_read(tree, node)
                              : node->kind == NODE_CALL
                                  ? !is_pure_call(draft, tree, node)
                                  : node->kind == NODE_NAME && !names_constant(draft, tree, node);
        if (is_input) {
            return false;
        }
    }
    g_autoptr(GPtrArray) parameters = parameter_names(tree->source, tree->function);
    return parameters->len > 0;
}

/* ---- Answers that may only fit the tests ---- */

bool ignores_data(const Draft *draft G_GNUC_UNUSED, const Tree *tree) {
    FOR_EACH (const Variable, variable, tree->variables) {
        if (variable->scope == NULL && variable->depth > 0 && !uses_parameter(tree, variable)) {
            return true;
        }
    }
    return false;
}

bool runs_straight(const Draft *draft G_GNUC_UNUSED, const Tree *tree) {
    FOR_EACH (const Node, node, tree->nodes) {
        if (loop_body(node) != NULL ||
            (node->kind == NODE_CALL && !is_call_to(tree, node, "strcmp strcpy strdup"))) {
            return false;
        }
    }
    return true;
}

/* Whether a function of the file gives a name a value that owes nothing to its last. */
static bool is_ever_reset(const Source *source, const char *name) {
    FOR_EACH (const Item, item, source->items) {
        g_autoptr(Tree) tree = is_short_function(item) ? tree_parse(source, item) : NULL;
        for (guint i = 0; tree != NULL && i < tree->nodes->len; i++) {
            const Node *node = tree->nodes->pdata[i];
            if (node_is(tree, node, NODE_BINARY, "=") &&
                node_is(tree, node_part(node, 0), NODE_NAME, name) &&
                !node_has_word(tree, node_part(node, 1), name)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_returned(const Tree *tree, const char *name) {
    FOR_EACH (const Node, node, tree->nodes) {
        if (node_is(tree, node, NODE_JUMP, "return") && node_has_word(tree, node, name)) {
            return true;
        }
    }
    return false;
}

bool keeps_total(const Draft *draft, const Tree *tree) {
    FOR_EACH (const Node, use, tree->nodes) {
        if (use->kind != NODE_NAME || !is_changed(tree, use)) {
            continue;
        }
        const Variable *variable = variable_of(tree, use);
        const bool outlives = variable == NULL
                                  ? !names_constant(draft, tree, use)
                                  : is_static_declaration(tree, variable->declarator->parent);
        if (outlives && is_returned(tree, node_text(tree, use)) &&
            !is_ever_reset(tree->source, node_text(tree, use))) {
            return true;
        }
    }
    return false;
}

bool looks_up_input(const Tree *tree) {
    int values = 0;
    FOR_EACH (const Token, token, tree->tokens) {
        const int at = (int)token_index;
        const int before = at - 1 - token_is(tree_token(tree, at - 1), "-");
        const bool is_compared = token->kind == TOKEN_STRING
                                     ? token_is(tree_token(tree, at - 4), "strcmp")
                                     : token_among(tree_token(tree, before), "== case");
        values += is_compared && (token->kind == TOKEN_STRING || token->kind == TOKEN_NUMBER) &&
                  !token_among(token, "0 1 \"\"");
    }
    return values > 1;
}

/* ---- Programs that stop after their input ---- */

#define READING_CALLS "scanf getchar gets fgets malloc calloc free"

/* Counters, sizes and the places that are read into take arithmetic too. */
static bool serves_reading(const Tree *tree, const Node *node) {
    for (const Node *parent = node->parent; parent != NULL; parent = (node = parent)->parent) {
        if (is_call_to(tree, parent, READING_CALLS) ||
            (parent->kind == NODE_DECLARATOR && node != node_part(parent, 0)) ||
            (parent->kind == NODE_FOR && node != loop_body(parent))) {
            return true;
        }
    }
    return false;
}

static bool does_work(const Tree *tree, const Node *node) {
    switch (node->kind) {
    case NODE_CALL:
        if (is_call_to(tree, node, "printf puts")) { /* A prompt does none. */
            return node->parts->len != 2 || node_part(node, 1)->kind != NODE_LITERAL ||
                   node->parent->parent != tree->body;
        }
        return !is_call_to(tree, node, READING_CALLS) &&
               source_definition(tree->source, node_text(tree, node_part(node, 0))) == NULL;
    case NODE_BINARY:
    case NODE_POSTFIX:
    case NODE_PREFIX:
        return !node_is(tree, node, NODE_BINARY, "=") && !serves_reading(tree, node);
    case NODE_NAME:
    case NODE_INDEX:
    case NODE_MEMBER:
        return !serves_reading(tree, node) &&
               (node->parent->kind == NODE_JUMP || receiver_of(tree, node) != NULL);
    default:
        return node->kind == NODE_CHOICE || (node->kind >= NODE_IF && node->kind != NODE_FOR);
    }
}

bool only_reads(const Source *source) {
    FOR_EACH (const Token, comment, source->comments) {
        if (strchr(comment->text, ';') != NULL) {
            return false;
        }
    }
    FOR_EACH (const Token, token, source->tokens) {
        if (token->kind == TOKEN_DISABLED ||
            (token->kind == TOKEN_DIRECTIVE && strchr(token->text, '(') != NULL)) {
            return false;
        }
    }
    FOR_EACH (const Item, item, source->items) {
        if (is_set_aside(item) || (item->kind == ITEM_FUNCTION && !is_short_function(item))) {
            return false;
        }
        g_autoptr(Tree) tree = tree_parse(source, item);
        for (guint i = 0; tree != NULL && i < tree->nodes->len; i++) {
            const Node *node = tree->nodes->pdata[i];
            if (!is_inert(tree, node) && does_work(tree, node)) {
                return false;
            }
        }
    }
    return true;
}

/* ---- The bodies ---- */

/* Takes over the text. */
static void add_body(GPtrArray *bodies, char *text) {
    if (bodies->len < MOST_BODIES) {
        names_add(bodies, text);
    }
    g_free(text);
}

static bool returns_nothing(const Tree *tree) {
    const Name *name = tree->function->names->pdata[0];
    return token_is(source_token(tree->source, name->token - 1), "void");
}

/* A struct has its zero too, which only the type of a call can name. */
static void add_usual_results(GPtrArray *bodies, const Tree *tree) {
    g_autoptr(GPtrArray) parameters = parameter_names(tree->source, tree->function);
    g_autofree char *arguments = names_joined(parameters, ", ");
    const bool is_scalar = tree->function->returns_pointer ||
                           (result_type(tree) != VALUE_UNKNOWN && result_type(tree) != VALUE_OTHER);
    add_body(bodies, is_scalar ? g_strdup("return 0;")
                               : g_strdup_printf("return (__typeof__(%s(%s))){0};",
                                                 item_name(tree->function), arguments));
    if (!tree->function->returns_pointer) {
        names_add(bodies, "return 1;");
        names_add(bodies, "return -1;");
    }
}

static void add_own_constants(GPtrArray *bodies, const Draft *draft, const Tree *tree) {
    FOR_EACH (const Node, node, tree->nodes) {
        if (is_inert(tree, node) || node == tree->body) {
            continue;
        }
        const bool is_result = node_is(tree, node->parent, NODE_JUMP, "return") ||
                               (receiver_of(tree, node) != NULL && node->kind != NODE_LIST);
        const Variable *variable = variable_of(tree, node);
        if (is_result &&
            (is_constant(draft, tree, node) || (variable && variable->scope == NULL))) {
            add_body(bodies, g_strconcat("return ", node_text(tree, node), ";", NULL));
        }
    }
}

/* Unless the template has real code there, which the student's helpers complete. */
static void add_template(GPtrArray *bodies, const Answer *answer) {
    Suspect *blank = suspect_in(answer->file, answer->template, answer->required);
    if (blank != NULL && !is_an_attempt(blank) && blank->tree->body->parts->len > 0) {
        const Node *body = blank->tree->body;
        add_body(bodies, g_strdup(tree_text(blank->tree, body->first + 1, body->last - 1)));
    }
    g_clear_pointer(&blank, suspect_free);
}

GPtrArray *constant_bodies(const Draft *draft, const Answer *answer, const Suspect *suspect) {
    const Tree *tree = suspect->tree;
    g_autoptr(GPtrArray) bodies = LIST_OF(g_free);
    if (returns_nothing(tree)) {
        names_add(bodies, "return;");
    } else {
        add_usual_results(bodies, tree);
        add_own_constants(bodies, draft, tree);
    }
    add_template(bodies, answer);
    GPtrArray *edits = LIST_OF(edit_free);
    FOR_EACH (const char, body, bodies) {
        g_ptr_array_add(edits, edit_new(EDIT_MUTATION, suspect->file, tree->source->text,
                                        tree_token(tree, tree->body->first)->end,
                                        tree_token(tree, tree->body->last)->offset, body));
    }
    return edits;
}
