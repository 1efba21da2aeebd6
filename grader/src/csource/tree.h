/* The syntax tree of one function, read from its tokens without a preprocessor: both branches of an
 * #if are in it, one after the other. What it cannot read it steps over, so it is a good guess
 * rather than a proof, and the compiler has the last word on whatever is made from it. */
#pragma once

#include "csource/source.h"

/* The comments name a node's parts, in order. */
typedef enum {
    NODE_NOTHING, /* An expression that is left out. It has no token. */
    NODE_NAME,
    NODE_LITERAL,
    NODE_BRACKETS,   /* inside */
    NODE_PREFIX,     /* operand */
    NODE_POSTFIX,    /* operand */
    NODE_CAST,       /* operand */
    NODE_SIZEOF,     /* none: its operand is not evaluated */
    NODE_BINARY,     /* left, right; assignments too */
    NODE_CHOICE,     /* condition, then, else */
    NODE_CALL,       /* function, arguments... */
    NODE_INDEX,      /* array, index */
    NODE_MEMBER,     /* struct */
    NODE_LIST,       /* the values between an initialiser's braces */
    NODE_DECLARATOR, /* initial value, sizes... */
    /* Statements. */
    NODE_DECLARATION, /* declarators... */
    NODE_LABEL,       /* none: the statement after it is its sibling */
    NODE_SIMPLE,      /* expression */
    NODE_JUMP,        /* the value of a return, or the label of a goto */
    NODE_BLOCK,       /* statements... */
    NODE_IF,          /* condition, then, and else if there is one */
    NODE_WHILE,       /* condition, body */
    NODE_DO,          /* body, condition */
    NODE_FOR,         /* first statement, condition, step, body */
    NODE_SWITCH,      /* value, body */
} NodeKind;

typedef struct Node Node;
struct Node {
    NodeKind kind;
    int first, last; /* Its tokens in the tree, both included. */
    int sign;        /* Its operator, keyword or name; for a cast, the closing bracket. */
    Node *parent;
    GPtrArray *parts; /* Node */
};

typedef struct Variable Variable;
struct Variable {
    const char *name;
    const char *type; /* Without const, static and stars. */
    int depth;        /* How many stars and sizes it has. */
    const Node *declarator;
    const Node *scope;        /* NULL for a parameter. */
    const Variable *namesake; /* The last before it that has this name, or NULL. */
};

typedef struct {
    const Source *source;
    const Item *function;
    GPtrArray *tokens;    /* Token: the function's, without directives. */
    GPtrArray *nodes;     /* Node: all of them. */
    GPtrArray *variables; /* Variable */
    GHashTable *by_name;  /* The last Variable of each name. */
    Node *body;
    GStringChunk *texts;
} Tree;

/* NULL if the item is no function. */
Tree *tree_parse(const Source *source, const Item *function);

/* The same from a list of Tokens, which it takes over. The parameters follow the one at `name`, and
 * the statements start at `body`. It has no source and no function. */
Tree *tree_of_tokens(GPtrArray *tokens, int name, int body);

/* A sum of many terms is as deep as it is long, so code that recurses through expressions takes
 * only the functions that are short. */
bool is_short_function(const Item *item);

void tree_free(Tree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tree, tree_free)

/* Both give NULL if there is none. */
const Token *tree_token(const Tree *tree, int index);
Node *node_part(const Node *node, guint index);

/* Some tokens as they are spaced, but on one line and without comments. The tree owns the text. */
const char *tree_text(const Tree *tree, int first, int last);
const char *node_text(const Tree *tree, const Node *node);

/* Whether a node, which may be NULL, is of this kind and its sign is one of these words. */
bool node_is(const Tree *tree, const Node *node, NodeKind kind, const char *signs);

/* Whether a statement ends as it should. One that does not may be a macro that heads a loop. */
bool is_terminated(const Tree *tree, const Node *statement);

/* The condition of an if, a loop or a choice, and the body of a loop; NULL for other nodes. */
Node *node_condition(const Node *node);
Node *loop_body(const Node *node);

/* How tightly an operator binds, from the comma upwards. */
typedef enum {
    BINDS_NOTHING,
    BINDS_COMMA,
    BINDS_ASSIGNMENT,
    BINDS_CHOICE,
    BINDS_OR,
    BINDS_AND,
    BINDS_BIT_OR,
    BINDS_BIT_XOR,
    BINDS_BIT_AND,
    BINDS_EQUALITY,
    BINDS_ORDER,
    BINDS_SHIFT,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_PREFIX,
    BINDS_TIGHTEST,
} Binding;

Binding node_binding(const Tree *tree, const Node *node);

/* The variable that a name means at a token; NULL if it is not the function's own. */
const Variable *variable_named(const Tree *tree, const char *name, int token);

/* The same for a node, which may be NULL or of any kind. */
const Variable *variable_of(const Tree *tree, const Node *node);
