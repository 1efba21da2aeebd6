#include "csource/tree.h"

#include "base/list.h"

enum { SHORT_FUNCTION_TOKENS = 2000, DEEPEST = 400 };

typedef struct {
    Tree *tree;
    int next;
    const Node *scope;
    int depth;
} Parser;

/* ---- Reading a tree ---- */

const Token *tree_token(const Tree *tree, int index) {
    return nth_token(tree->tokens, index);
}

Node *node_part(const Node *node, guint index) {
    return index < node->parts->len ? node->parts->pdata[index] : NULL;
}

const char *tree_text(const Tree *tree, int first, int last) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = first; i <= last; i++) {
        const Token *token = tree_token(tree, i);
        const bool is_apart = i > first && token->offset > tree_token(tree, i - 1)->end;
        g_string_append_printf(text, "%s%s", is_apart ? " " : "", token->text);
    }
    return g_string_chunk_insert_const(tree->texts, text->str);
}

const char *node_text(const Tree *tree, const Node *node) {
    return tree_text(tree, node->first, node->last);
}

bool node_is(const Tree *tree, const Node *node, NodeKind kind, const char *signs) {
    return node != NULL && node->kind == kind && token_among(tree_token(tree, node->sign), signs);
}

bool is_terminated(const Tree *tree, const Node *statement) {
    return token_among(tree_token(tree, statement->last), "; } :");
}

Node *node_condition(const Node *node) {
    if (node->kind == NODE_DO || node->kind == NODE_FOR) {
        return node_part(node, 1);
    }
    const bool has_one =
        node->kind == NODE_IF || node->kind == NODE_WHILE || node->kind == NODE_CHOICE;
    return has_one ? node_part(node, 0) : NULL;
}

Node *loop_body(const Node *node) {
    if (node->kind == NODE_WHILE || node->kind == NODE_FOR) {
        return node_part(node, node->parts->len - 1);
    }
    return node->kind == NODE_DO ? node_part(node, 0) : NULL;
}

static Binding binding_of(const Token *token) {
    static const char *const operators[] = {
        [BINDS_COMMA] = ",",        [BINDS_ASSIGNMENT] = "= += -= *= /= %= &= |= ^= <<= >>=",
        [BINDS_CHOICE] = "?",       [BINDS_OR] = "||",
        [BINDS_AND] = "&&",         [BINDS_BIT_OR] = "|",
        [BINDS_BIT_XOR] = "^",      [BINDS_BIT_AND] = "&",
        [BINDS_EQUALITY] = "== !=", [BINDS_ORDER] = "< <= > >=",
        [BINDS_SHIFT] = "<< >>",    [BINDS_SUM] = "+ -",
        [BINDS_PRODUCT] = "* / %"};
    for (Binding binding = BINDS_COMMA; binding <= BINDS_PRODUCT; binding++) {
        if (token_among(token, operators[binding])) {
            return binding;
        }
    }
    return BINDS_NOTHING;
}

Binding node_binding(const Tree *tree, const Node *node) {
    if (node->kind == NODE_BINARY || node->kind == NODE_CHOICE) {
        return binding_of(tree_token(tree, node->sign));
    }
    return node->kind == NODE_PREFIX || node->kind == NODE_CAST ? BINDS_PREFIX : BINDS_TIGHTEST;
}

const Variable *variable_named(const Tree *tree, const char *name, int token) {
    const Variable *variable = g_hash_table_lookup(tree->by_name, name);
    while (variable != NULL && (variable->declarator->sign > token ||
                                (variable->scope != NULL && token > variable->scope->last))) {
        variable = variable->namesake;
    }
    return variable;
}

const Variable *variable_of(const Tree *tree, const Node *node) {
    const bool is_name = node != NULL && (node->kind == NODE_NAME || node->kind == NODE_DECLARATOR);
    const Token *name = is_name ? tree_token(tree, node->sign) : NULL;
    return name != NULL ? variable_named(tree, name->text, node->sign) : NULL;
}

/* ---- The parser's tools. It never fails: what it cannot read, it steps over. ---- */

static const Token *peek(const Parser *parser, int ahead) {
    return tree_token(parser->tree, parser->next + ahead);
}

static bool take(Parser *parser, const char *words) {
    const bool is_there = token_among(peek(parser, 0), words);
    parser->next += is_there;
    return is_there;
}

/* Steps over one token, or over a bracket and all that it holds. */
static void skip(Parser *parser) {
    if (peek(parser, 0) != NULL) {
        parser->next = skip_group(parser->tree->tokens, parser->next);
    }
}

static void adopt(Node *node, Node *part) {
    part->parent = node;
    g_ptr_array_add(node->parts, part);
}

/* A node whose sign is the next token, and which starts there or with `left`. */
static Node *open_node(Parser *parser, NodeKind kind, Node *left) {
    Node *node = LIST_ADD(parser->tree->nodes, Node, kind, left ? left->first : parser->next,
                          G_MAXINT, parser->next, NULL, g_ptr_array_new());
    if (left != NULL) {
        adopt(node, left);
    }
    return node;
}

static Node *close_node(const Parser *parser, Node *node) {
    node->last = parser->next - 1;
    return node;
}

/* Reads a part that may hold others of its kind. What lies too deep is stepped over. */
static Node *descend(Parser *parser, Node *parse(Parser *, Binding), Binding loosest) {
    if (parser->depth == DEEPEST) {
        Node *node = open_node(parser, NODE_NOTHING, NULL);
        skip(parser);
        return close_node(parser, node);
    }
    parser->depth++;
    Node *node = parse(parser, loosest);
    parser->depth--;
    return node;
}

/* Whether a type starts here. A name is a typedef if no expression could go on as it does. */
static bool is_type_ahead(const Parser *parser, int ahead) {
    const Token *name = peek(parser, ahead);
    if (!is_identifier(name) || variable_named(parser->tree, name->text, parser->next) != NULL) {
        return is_specifier_keyword(name);
    }
    int after = ahead + 1;
    while (token_among(peek(parser, after), "* const")) {
        after++;
    }
    if (!token_is(peek(parser, ahead - 1), "(") || token_is(peek(parser, ahead - 2), "for")) {
        return is_identifier(peek(parser, after));
    }
    const Token *operand = peek(parser, after + 1);
    return token_is(peek(parser, after), ")") && operand != NULL &&
           (operand->kind != TOKEN_PUNCTUATOR || token_among(operand, "( {"));
}

/* ---- Expressions ---- */

static Node *parse_operators(Parser *parser, Binding loosest);

static Node *parse_expression(Parser *parser, Binding loosest) {
    return descend(parser, parse_operators, loosest);
}

static void parse_list(Parser *parser, Node *node, const char *closer) {
    while (peek(parser, 0) != NULL && !take(parser, closer)) {
        const int start = parser->next;
        adopt(node, parse_expression(parser, BINDS_ASSIGNMENT));
        if (!take(parser, ",") && parser->next == start) {
            skip(parser);
        }
    }
}

static Node *parse_primary(Parser *parser) {
    const Token *token = peek(parser, 0);
    Node *node = open_node(parser, NODE_NOTHING, NULL);
    if (take(parser, "(")) {
        node->kind = NODE_BRACKETS;
        adopt(node, parse_expression(parser, BINDS_COMMA));
        take(parser, ")");
    } else if (take(parser, "{")) {
        node->kind = NODE_LIST;
        parse_list(parser, node, "}");
    } else if (token != NULL && token->kind != TOKEN_PUNCTUATOR && !is_keyword(token)) {
        node->kind = token->kind == TOKEN_NAME ? NODE_NAME : NODE_LITERAL;
        do {
            parser->next++;
        } while (peek(parser, 0) != NULL && peek(parser, 0)->kind == TOKEN_STRING);
    }
    return close_node(parser, node);
}

static Node *parse_postfix(Parser *parser) {
    Node *node = parse_primary(parser);
    while (node->kind != NODE_NOTHING && token_among(peek(parser, 0), "( [ . -> ++ --")) {
        node = open_node(parser, NODE_POSTFIX, node);
        if (take(parser, "(")) {
            node->kind = NODE_CALL;
            parse_list(parser, node, ")");
        } else if (take(parser, "[")) {
            node->kind = NODE_INDEX;
            adopt(node, parse_expression(parser, BINDS_COMMA));
            take(parser, "]");
        } else {
            node->kind = take(parser, ". ->") ? NODE_MEMBER : NODE_POSTFIX;
            skip(parser);
        }
        close_node(parser, node);
    }
    return node;
}

static Node *parse_prefix(Parser *parser) {
    const bool is_cast = token_is(peek(parser, 0), "(") && is_type_ahead(parser, 1);
    if (!is_cast && !token_among(peek(parser, 0), "sizeof ! ~ - + * & ++ --")) {
        return parse_postfix(parser);
    }
    Node *node = open_node(parser, is_cast ? NODE_CAST : NODE_PREFIX, NULL);
    skip(parser);
    node->sign = parser->next - 1;
    if (token_is(peek(parser, -1), "sizeof")) {
        node->kind = NODE_SIZEOF;
        take(parser, "*");
        do {
            skip(parser);
        } while (token_is(peek(parser, 0), "[") || take(parser, ". ->"));
    } else {
        adopt(node, parse_expression(parser, BINDS_PREFIX));
    }
    return close_node(parser, node);
}

static Node *parse_operators(Parser *parser, Binding loosest) {
    Node *node = parse_prefix(parser);
    for (Binding binding; (binding = binding_of(peek(parser, 0))) >= loosest;) {
        node = open_node(parser, binding == BINDS_CHOICE ? NODE_CHOICE : NODE_BINARY, node);
        parser->next++;
        if (binding == BINDS_CHOICE) {
            adopt(node, parse_expression(parser, BINDS_COMMA));
            take(parser, ":");
        }
        const bool from_the_right = binding == BINDS_ASSIGNMENT || binding == BINDS_CHOICE;
        adopt(node, parse_expression(parser, from_the_right ? binding : binding + 1));
        close_node(parser, node);
    }
    return node;
}

/* ---- Declarations ---- */

static const char *parse_type(Parser *parser) {
    while (take(parser, "const static register volatile extern typedef")) {
    }
    const int first = parser->next;
    if (take(parser, "struct enum union") || !is_type_keyword(peek(parser, 0))) {
        parser->next += is_identifier(peek(parser, 0));
    }
    while (is_type_keyword(peek(parser, 0)) || token_is(peek(parser, 0), "{")) {
        skip(parser);
    }
    return tree_text(parser->tree, first, parser->next - 1);
}

static void take_stars(Parser *parser, Variable *variable) {
    while (take(parser, "* const volatile restrict __restrict __restrict__")) {
        variable->depth += token_is(peek(parser, -1), "*");
    }
}

static void take_sizes(Parser *parser, Node *node, Variable *variable) {
    for (; take(parser, "["); variable->depth++) {
        adopt(node, parse_expression(parser, BINDS_ASSIGNMENT));
        take(parser, "]");
    }
}

static void add_variable(Tree *tree, Variable variable) {
    variable.namesake = g_hash_table_lookup(tree->by_name, variable.name);
    g_hash_table_insert(tree->by_name, (char *)variable.name,
                        list_add(tree->variables, g_memdup2(&variable, sizeof variable)));
}

/* `type` is NULL for names that are no variables of the function's own. Nor is a prototype. */
static Node *parse_declarator(Parser *parser, const char *type) {
    Node *node = open_node(parser, NODE_DECLARATOR, NULL);
    Variable variable = {.type = type, .declarator = node, .scope = parser->scope};
    take_stars(parser, &variable);
    const bool is_grouped = token_is(peek(parser, 1), "*") && take(parser, "(");
    take_stars(parser, &variable);
    node->sign = parser->next;
    if (is_identifier(peek(parser, 0))) {
        variable.name = peek(parser, 0)->text;
        parser->next++;
    }
    adopt(node, close_node(parser, open_node(parser, NODE_NOTHING, NULL)));
    take_sizes(parser, node, &variable);
    if (is_grouped && take(parser, ")")) {
        take_sizes(parser, node, &variable);
    }
    const bool is_function = token_is(peek(parser, 0), "(");
    while (token_is(peek(parser, 0), "(") || take(parser, "__attribute__")) {
        skip(parser);
    }
    variable.type = is_function ? "()" : type;
    if (variable.name != NULL && type != NULL &&
        (!is_function || is_grouped || parser->scope == NULL)) {
        add_variable(parser->tree, variable);
    }
    if (take(parser, "=")) {
        node->parts->pdata[0] = parse_expression(parser, BINDS_ASSIGNMENT);
        node_part(node, 0)->parent = node;
    }
    return close_node(parser, node);
}

static void parse_declaration(Parser *parser, Node *node) {
    const bool is_own = !token_among(peek(parser, 0), "extern typedef");
    const char *type = parse_type(parser);
    do {
        adopt(node, parse_declarator(parser, is_own ? type : NULL));
    } while (take(parser, ","));
    take(parser, ";");
}

/* ---- Statements ---- */

static Node *parse_by_kind(Parser *parser, Binding unused);

static Node *parse_statement(Parser *parser) {
    return descend(parser, parse_by_kind, BINDS_NOTHING);
}

static void parse_block(Parser *parser, Node *node) {
    parser->scope = node;
    while (peek(parser, 0) != NULL && !take(parser, "}")) {
        const int start = parser->next;
        adopt(node, parse_statement(parser));
        parser->next += parser->next == start;
    }
}

static void parse_clause(Parser *parser, Node *node, const char *closer) {
    adopt(node, parse_expression(parser, BINDS_COMMA));
    take(parser, closer);
}

static void parse_control(Parser *parser, Node *node) {
    if (node->kind == NODE_DO) {
        adopt(node, parse_statement(parser));
        take(parser, "while");
    }
    take(parser, "(");
    if (node->kind == NODE_FOR) {
        parser->scope = node;
        adopt(node, parse_statement(parser));
        parse_clause(parser, node, ";");
    }
    parse_clause(parser, node, ")");
    if (node->kind == NODE_DO) {
        take(parser, ";");
    } else {
        adopt(node, parse_statement(parser));
    }
    if (node->kind == NODE_IF && take(parser, "else")) {
        adopt(node, parse_statement(parser));
    }
}

static NodeKind kind_ahead(const Parser *parser) {
    static const char *const starts[] = {[NODE_LABEL] = "case default",
                                         [NODE_SIMPLE] = ";",
                                         [NODE_JUMP] = "return break continue goto",
                                         [NODE_BLOCK] = "{",
                                         [NODE_IF] = "if",
                                         [NODE_WHILE] = "while",
                                         [NODE_DO] = "do",
                                         [NODE_FOR] = "for",
                                         [NODE_SWITCH] = "switch"};
    for (NodeKind kind = NODE_LABEL; kind <= NODE_SWITCH; kind++) {
        if (token_among(peek(parser, 0), starts[kind])) {
            return kind;
        }
    }
    if (is_identifier(peek(parser, 0)) && token_is(peek(parser, 1), ":")) {
        return NODE_LABEL;
    }
    return is_type_ahead(parser, 0) ? NODE_DECLARATION : NODE_SIMPLE;
}

static Node *parse_by_kind(Parser *parser, Binding unused G_GNUC_UNUSED) {
    const Node *outer = parser->scope;
    Node *node = open_node(parser, kind_ahead(parser), NULL);
    parser->next += node->kind > NODE_SIMPLE;
    if (node->kind == NODE_DECLARATION) {
        parse_declaration(parser, node);
    } else if (node->kind == NODE_LABEL) {
        while (peek(parser, 0) != NULL && !take(parser, ":")) {
            skip(parser);
        }
    } else if (node->kind == NODE_BLOCK) {
        parse_block(parser, node);
    } else if (node->kind > NODE_BLOCK) {
        parse_control(parser, node);
    } else {
        parse_clause(parser, node, ";");
    }
    parser->scope = outer;
    return close_node(parser, node);
}

static void node_free(Node *node) {
    g_ptr_array_unref(node->parts);
    g_free(node);
}

/* Old-style definitions declare their parameters after the bracket. */
static void parse_parameters(Parser *parser, int body) {
    const GPtrArray *tokens = parser->tree->tokens;
    while (parser->next < body && take(parser, "( ,")) {
        const int start = parser->next;
        parse_declarator(parser, parse_type(parser));
        parser->next = find_outside(tokens, start, body, ",");
    }
    take(parser, ")");
    while (parser->next < body && is_specifier_keyword(peek(parser, 0))) {
        const int start = parser->next;
        Node *node = open_node(parser, NODE_DECLARATION, NULL);
        parse_declaration(parser, node);
        close_node(parser, node);
        parser->next += parser->next == start;
    }
}

/* The body goes on after a brace that closes it too early. */
Tree *tree_of_tokens(GPtrArray *tokens, int name, int body) {
    Tree *tree = g_new(Tree, 1);
    *tree = (Tree){.tokens = tokens,
                   .nodes = LIST_OF(node_free),
                   .variables = LIST_OF(g_free),
                   .by_name = g_hash_table_new(g_str_hash, g_str_equal),
                   .texts = g_string_chunk_new(1024)};
    Parser parser = {tree, .next = name + 1};
    parse_parameters(&parser, body);
    parser.next = body;
    tree->body = open_node(&parser, NODE_BLOCK, NULL);
    take(&parser, "{");
    while (peek(&parser, 0) != NULL) {
        parse_block(&parser, tree->body);
    }
    close_node(&parser, tree->body);
    return tree;
}

Tree *tree_parse(const Source *source, const Item *function) {
    if (function->kind != ITEM_FUNCTION) {
        return NULL;
    }
    const Name *name = function->names->pdata[0];
    GPtrArray *tokens = g_ptr_array_new();
    int before_name = 0;
    int before_body = 0;
    for (int i = function->first; i <= function->last; i++) {
        if (is_code(source_token(source, i))) {
            g_ptr_array_add(tokens, source->tokens->pdata[i]);
            before_name += i < name->token;
            before_body += i < function->body;
        }
    }
    Tree *tree = tree_of_tokens(tokens, before_name, before_body);
    tree->source = source;
    tree->function = function;
    return tree;
}

bool is_short_function(const Item *item) {
    return item->kind == ITEM_FUNCTION && item->last - item->first <= SHORT_FUNCTION_TOKENS;
}

void tree_free(Tree *tree) {
    g_ptr_array_unref(tree->tokens);
    g_ptr_array_unref(tree->nodes);
    g_ptr_array_unref(tree->variables);
    g_hash_table_unref(tree->by_name);
    g_string_chunk_free(tree->texts);
    g_free(tree);
}
