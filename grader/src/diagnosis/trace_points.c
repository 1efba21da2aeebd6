#include "diagnosis/trace.h"

#include "csource/nodes.h"
#include "host/trace_points.h"

typedef struct {
    const ParsedFunction *parsed;
    const Tree *tree;
    const VariableTypes *types;
    GPtrArray *sites;
    GPtrArray *texts; /* GString: what each token becomes. */
    int result;       /* The type of the function's, or -1. */
} TracePlacer;

static GString *text_at(const TracePlacer *placer, int token) {
    return placer->texts->pdata[token];
}

static guint add_site(const TracePlacer *placer, const Node *node) {
    LIST_ADD(placer->sites, Site, placer->parsed, node);
    return placer->sites->len - 1;
}

static bool is_in_file(const TracePlacer *placer, const TypedVariable *variable) {
    return g_str_equal(variable->file, placer->parsed->file);
}

static bool is_own(const TracePlacer *placer, const TypedVariable *variable) {
    return is_in_file(placer, variable) &&
           g_strcmp0(variable->function, item_name(placer->tree->function)) == 0;
}

static void append_watch(GString *text, const TypedVariable *variable, guint number,
                         bool is_unset) {
    g_string_append_printf(text, " __WATCH(%u, %s, %s%s, %d, %d)", number, variable->name,
                           variable->function != NULL ? "sizeof " : "0",
                           variable->function != NULL ? variable->name : "", variable->type,
                           is_unset);
}

static void watch_declared(GString *text, const TracePlacer *placer, const Node *declaration) {
    const Tree *tree = placer->tree;
    if (node_is(tree, declaration, NODE_DECLARATION, "typedef extern register")) {
        return;
    }
    FOR_EACH (const Node, declarator, declaration->parts) {
        const Token *name = tree_token(tree, declarator->sign);
        const bool is_unset = node_part(declarator, 0)->kind == NODE_NOTHING &&
                              declaration->parent->kind != NODE_FOR &&
                              !is_static_declaration(tree, declaration);
        FOR_EACH (const TypedVariable, variable, placer->types->variables) {
            if (is_own(placer, variable) && !variable->is_parameter &&
                token_is(name, variable->name) && variable->line == name->line) {
                append_watch(text, variable, variable_index, is_unset);
                break;
            }
        }
    }
}

static bool is_in_loop(const Node *node) {
    return node->parent != NULL && (loop_body(node->parent) != NULL || is_in_loop(node->parent));
}

/* The blocks that open here close once all that they hold has been placed. */
static void open_loop(const TracePlacer *placer, const Node *loop) {
    const guint site = add_site(placer, loop);
    g_autofree char *start = g_strdup_printf("{ long __turns%u = 0; if (%d) __trace_loop(%u); ",
                                             site, !is_in_loop(loop), site);
    GString *keyword = text_at(placer, loop->first);
    g_string_insert(keyword,
                    (gssize)(keyword->len - strlen(tree_token(placer->tree, loop->first)->text)),
                    start);
    GString *turn = text_at(placer, loop_body(loop)->first);
    g_string_printf(turn, "{ __TURN(%u)", site);
    if (loop->kind == NODE_FOR && node_part(loop, 0)->kind == NODE_DECLARATION) {
        watch_declared(turn, placer, node_part(loop, 0));
    }
    g_string_append_printf(turn, " %s", tree_token(placer->tree, loop_body(loop)->first)->text);
}

static void watch_return(const TracePlacer *placer, const Node *jump) {
    const bool has_result = placer->result >= 0 && node_part(jump, 0)->kind != NODE_NOTHING;
    GString *keyword = text_at(placer, jump->first);
    g_string_append(g_string_truncate(keyword, keyword->len - strlen("return")),
                    has_result ? "{ __Result __result = (" : "{");
    GString *end = text_at(placer, jump->last);
    if (has_result) {
        g_string_printf(end, "); __trace_return(%u, &__result, __types + %d); return __result; }",
                        add_site(placer, jump), placer->result);
    } else {
        g_string_printf(end, "; __trace_return(%u, 0, 0); return; }", add_site(placer, jump));
    }
}

static void watch_statement(const TracePlacer *placer, const Node *node) {
    const Tree *tree = placer->tree;
    const bool is_ended =
        node->kind >= NODE_DECLARATION && token_among(tree_token(tree, node->last), "; }");
    const bool is_loop = is_ended && loop_body(node) != NULL;
    if (is_loop) {
        open_loop(placer, node);
    } else if (is_ended && node_is(tree, node, NODE_JUMP, "return")) {
        watch_return(placer, node);
    } else if (is_ended && node->kind == NODE_DECLARATION && node->parent->kind == NODE_BLOCK) {
        watch_declared(text_at(placer, node->last), placer, node);
    }
    FOR_EACH (const Node, part, node->parts) {
        watch_statement(placer, part);
    }
    if (is_loop) {
        g_string_append(text_at(placer, loop_body(node)->last), " }");
        g_string_append(text_at(placer, node->last), " }");
    }
}

static bool uses_global(const Tree *tree, const TypedVariable *global) {
    bool is_used = false;
    FOR_EACH (const Node, node, tree->nodes) {
        is_used |= node_is(tree, node, NODE_NAME, global->name) && variable_of(tree, node) == NULL;
    }
    return is_used && !g_hash_table_contains(tree->by_name, global->name);
}

static bool repeats(const Tree *tree) {
    bool does = false;
    FOR_EACH (const Node, node, tree->nodes) {
        does |= loop_body(node) != NULL || is_call_to(tree, node, item_name(tree->function));
    }
    return does;
}

static void watch_entry(TracePlacer *placer, bool is_root) {
    const Tree *tree = placer->tree;
    GString *text = text_at(placer, tree->body->first);
    g_autoptr(GPtrArray) parameters = LIST_OF(g_free);
    g_autoptr(GPtrArray) globals = LIST_OF(g_free);
    g_string_append_printf(text, " __ENTER(%u, %d)", add_site(placer, tree->body),
                           is_root         ? __TRACE_ROOT
                           : repeats(tree) ? __TRACE_HELPER
                                           : __TRACE_QUIET);
    FOR_EACH (const TypedVariable, variable, placer->types->variables) {
        const bool is_parameter = is_own(placer, variable) && variable->is_parameter;
        if (is_own(placer, variable) && *variable->name == '\0') {
            placer->result = variable->type;
        } else if (is_parameter ||
                   (variable->function == NULL && is_in_file(placer, variable) &&
                    !names_have(globals, variable->name) && uses_global(tree, variable))) {
            names_add(is_parameter ? parameters : globals, variable->name);
            append_watch(text, variable, variable_index, false);
        }
    }
    g_autofree char *arguments = names_joined(parameters, ", ");
    g_string_append_printf(text, " typedef __typeof__(%s(%s)) __Result; __trace_begin();",
                           item_name(tree->function), arguments);
}

static void free_text(GString *text) {
    g_string_free(text, TRUE);
}

GPtrArray *place_trace_points(const GPtrArray *functions, const GPtrArray *roots,
                              const VariableTypes *types, GPtrArray *sites) {
    GPtrArray *edits = LIST_OF(edit_free);
    FOR_EACH (const ParsedFunction, parsed, functions) {
        const Tree *tree = parsed->tree;
        g_autoptr(GPtrArray) texts = LIST_OF(free_text);
        FOR_EACH (const Token, token, tree->tokens) {
            g_ptr_array_add(texts, g_string_new(token->text));
        }
        TracePlacer placer = {parsed, tree, types, sites, texts, -1};
        watch_entry(&placer, names_have(roots, item_name(tree->function)));
        watch_statement(&placer, tree->body);
        g_string_printf(text_at(&placer, tree->body->last), "; __trace_return(%u, 0, 0); }",
                        add_site(&placer, NULL));
        FOR_EACH (const Token, token, tree->tokens) {
            const char *text = text_at(&placer, (int)token_index)->str;
            if (!g_str_equal(text, token->text)) {
                list_add(edits, edit_new(EDIT_ADAPTATION, parsed->file, tree->source->text,
                                         token->offset, token->end, text));
            }
        }
    }
    return edits;
}
