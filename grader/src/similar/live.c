/* A piece is live if it does more than set a variable, or sets one that a live piece mentions. A
 * head is live if something under it is. Sweeps spread that until nothing changes. */
#include "similar/live.h"

#include "base/list.h"
#include "compile/draft.h"
#include "csource/call_graph.h"

/* Code is mostly used below where it is written, so a few sweeps upwards are enough. */
enum { MOST_SWEEPS = 30 };

typedef struct {
    const Item *item;
    guint source;
    const char *file;
    Tree *tree; /* Of the tokens that the compiler sees. */
    GPtrArray *pieces;
    GHashTable *mentioned; /* The names in its live pieces. */
} LiveItem;

typedef struct {
    GPtrArray *parts;
    GraphWalk *needed; /* The definitions that live code mentions. */
    bool has_changed;
} Liveness;

static GHashTable *name_set(void) {
    return g_hash_table_new(g_str_hash, g_str_equal);
}

static void part_free(LiveItem *part) {
    tree_free(part->tree);
    g_ptr_array_unref(part->pieces);
    g_hash_table_unref(part->mentioned);
    g_free(part);
}

/* `*off` is the #if that has switched the text off, or NULL. */
static bool is_seen(const Constants *constants, const Token *token, const Token **off) {
    if (token->kind == TOKEN_DIRECTIVE && *off == NULL) {
        *off = switches_off(constants, token) ? token : NULL;
    } else if (token->kind == TOKEN_DIRECTIVE && token->depth == (*off)->depth + 1 &&
               directive_matches(token, "^(else|elif|endif) ")) {
        *off = NULL;
    }
    return *off == NULL && is_code(token);
}

static void add_parts(GPtrArray *parts, const Copy *copy, guint index, const Constants *constants) {
    const Source *source = copy->source;
    const Token *off = NULL;
    FOR_EACH (const Item, item, source->items) {
        GPtrArray *tokens = g_ptr_array_new();
        int body = 0;
        for (int i = item->first; i <= item->last; i++) {
            if (is_seen(constants, source->tokens->pdata[i], &off)) {
                g_ptr_array_add(tokens, source->tokens->pdata[i]);
                body += item->kind != ITEM_FUNCTION || i < item->body;
            }
        }
        Tree *tree = tree_of_tokens(tokens, body, body);
        LIST_ADD(parts, LiveItem, item, index, copy->name, tree, cut_into_pieces(tree, constants),
                 name_set());
    }
}

static void mention(Liveness *reach, const LiveItem *part, char *name) {
    g_hash_table_add(part->mentioned, name);
    walk_enter(reach->needed, part->file, name);
}

static void mention_between(Liveness *reach, const LiveItem *part, int first, int end) {
    for (int i = first; i < end; i++) {
        const Token *token = part->tree->tokens->pdata[i];
        if (token->kind == TOKEN_NAME &&
            !token_among(nth_token(part->tree->tokens, i - 1), ". ->")) {
            mention(reach, part, token->text);
        }
    }
}

static void enliven(Liveness *reach, const LiveItem *part, Piece *piece) {
    for (; piece != NULL && !piece->is_live; piece = piece->head) {
        piece->is_live = reach->has_changed = true;
        mention_between(reach, part, piece->type_first, piece->type_end);
        mention_between(reach, part, piece->first, piece->end);
    }
}

static bool is_needed(const Liveness *reach, const LiveItem *part, const char *name) {
    const Definition *global = find_definition(reach->needed->graph, part->file, name);
    return global != NULL && walk_has_item(reach->needed, global->item);
}

static bool defines_something(const Item *item) {
    FOR_EACH (const Name, name, item->names) {
        if (name->is_defined) {
            return true;
        }
    }
    return false;
}

static void sweep(Liveness *reach, const LiveItem *part, bool keeps_all) {
    if (part->item->kind != ITEM_JUNK &&
        !(defines_something(part->item) && walk_has_item(reach->needed, part->item))) {
        return;
    }
    if (part->item->kind == ITEM_DIRECTIVE) {
        FOR_EACH_TEXT (name, part->item->mentions) {
            mention(reach, part, (char *)name);
        }
    }
    for (guint i = part->pieces->len; i-- > 0;) {
        Piece *piece = part->pieces->pdata[i];
        if (!piece->is_live &&
            (keeps_all ||
             (piece->target == NULL ? !piece->is_head
                                    : g_hash_table_contains(part->mentioned, piece->target) ||
                                          is_needed(reach, part, piece->target)))) {
            enliven(reach, part, piece);
        }
    }
}

/* With NULL, every name is wanted. */
static void add_roots(const Liveness *reach, GHashTable *wanted) {
    FOR_EACH (const LiveItem, part, reach->parts) {
        FOR_EACH (const Name, name, part->item->names) {
            if (name->is_defined && (wanted == NULL || g_hash_table_contains(wanted, name->text))) {
                walk_enter(reach->needed, part->file, name->text);
            }
        }
    }
}

static void passage_free(Passage *passage) {
    g_ptr_array_unref(passage->tokens);
    g_free(passage);
}

static void add_passage(GPtrArray *passages, const LiveItem *part) {
    GPtrArray *tokens = g_ptr_array_new();
    FOR_EACH (const Piece, piece, part->pieces) {
        for (int i = piece->type_first; piece->is_live && i < piece->type_end; i++) {
            g_ptr_array_add(tokens, part->tree->tokens->pdata[i]);
        }
        for (int i = piece->first; piece->is_live && i < piece->end; i++) {
            g_ptr_array_add(tokens, part->tree->tokens->pdata[i]);
        }
    }
    LIST_ADD(passages, Passage, part->source, tokens);
}

GPtrArray *live_passages(const GPtrArray *copies, GHashTable *wanted, bool keeps_unread) {
    g_autoptr(Constants) constants = constants_of(copies);
    g_autoptr(CallGraph) graph = graph_of_copies(copies, EDGES_MENTIONED);
    g_auto(GraphWalk) needed = walk_new(graph, NULL, NULL);
    g_autoptr(GPtrArray) parts = LIST_OF(part_free);
    FOR_EACH (const Copy, copy, copies) {
        add_parts(parts, copy, copy_index, constants);
    }
    Liveness reach = {parts, &needed, true};
    add_roots(&reach, wanted);
    if (needed.reached->len == 0) { /* Nothing tells what is used, so all is. */
        add_roots(&reach, NULL);
    }
    for (int sweeps = 0; reach.has_changed && sweeps < MOST_SWEEPS; sweeps++) {
        reach.has_changed = false;
        for (guint i = parts->len; i-- > 0;) {
            sweep(&reach, parts->pdata[i], keeps_unread);
        }
    }
    GPtrArray *passages = LIST_OF(passage_free);
    FOR_EACH (const LiveItem, part, parts) {
        add_passage(passages, part);
    }
    return passages;
}
