#include "mend/slips.h"

#include "base/list.h"
#include "csource/nodes.h"

static int start_of(const Tree *tree, const Node *node) {
    return tree_token(tree, node->first)->offset;
}

static int end_of(const Tree *tree, const Node *node) {
    return tree_token(tree, node->last)->end;
}

/* Whether another version can stand beside a node: an expression whose value is only tested, stored
 * or dropped, or a statement that declares nothing for those after it. */
static bool is_replaceable(const Tree *tree, const Node *node) {
    const Node *parent = node->parent;
    if (parent == NULL) {
        return true;
    }
    if (node->kind >= NODE_DECLARATION) {
        return node->kind > NODE_LABEL && parent->kind != NODE_SWITCH &&
               (parent->kind != NODE_FOR || node == loop_body(parent));
    }
    if (parent->kind == NODE_DECLARATOR) {
        return parent->parts->len == 1 && node->kind != NODE_LIST &&
               !is_static_declaration(tree, parent->parent);
    }
    return parent->kind >= NODE_IF && parent->kind <= NODE_FOR;
}

/* The smallest replaceable node around an edit. One that moves a brace or a `;` needs its block. */
static const Node *region_of(const Tree *tree, const Edit *edit) {
    const int end = edit->offset + (int)strlen(edit->old_text);
    const bool needs_block = (*edit->old_text != '"' && strpbrk(edit->old_text, ";{}") != NULL) ||
                             g_str_has_prefix(edit->new_text, "else ");
    const Node *region = tree->body;
    for (const Node *node = region, *inner; node != NULL; node = inner) {
        inner = NULL;
        FOR_EACH (const Node, part, node->parts) {
            if (part->first <= part->last && start_of(tree, part) + needs_block <= edit->offset &&
                end + needs_block <= end_of(tree, part)) {
                inner = part;
            }
        }
        region = is_replaceable(tree, node) && (!needs_block || node->kind == NODE_BLOCK) ? node
                                                                                          : region;
    }
    return region;
}

static bool is_inside(const Suspect *suspect, const Node *node, const Edit *edit) {
    return g_str_equal(edit->file, suspect->file) &&
           edit->offset >= start_of(suspect->tree, node) &&
           edit->offset < end_of(suspect->tree, node);
}

/* The regions of a variant's edits, but for those that lie in another. */
static GPtrArray *regions_of(const Suspect *suspect, const GPtrArray *edits) {
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    FOR_EACH (const Edit, edit, edits) {
        if (suspect_holds(suspect, edit)) {
            g_ptr_array_add(all, (void *)region_of(suspect->tree, edit));
        }
    }
    GPtrArray *outermost = g_ptr_array_new();
    FOR_EACH (Node, region, all) {
        bool is_covered = g_ptr_array_find(outermost, region, NULL);
        for (const Node *outer = region->parent; outer != NULL; outer = outer->parent) {
            is_covered |= g_ptr_array_find(all, outer, NULL);
        }
        if (!is_covered) {
            g_ptr_array_add(outermost, region);
        }
    }
    return outermost;
}

static void append_version(GString *text, const Suspect *suspect, const Node *region,
                           const GPtrArray *edits, guint number) {
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    FOR_EACH (Edit, edit, edits) {
        if (is_inside(suspect, region, edit)) {
            g_ptr_array_add(own, edit);
        }
    }
    const char *whole = suspect->tree->source->text;
    g_autofree char *head = g_strndup(whole, end_of(suspect->tree, region));
    g_autofree char *changed = edits_apply(own, suspect->file, head);
    g_string_append_printf(text, "\n#line 1 \"" VARIANT_FILE "%u\"\n", number);
    g_string_append_printf(text,
                           region->kind >= NODE_DECLARATION ? "if (__variant == %u) { %s } else "
                                                            : "__variant == %u ? (%s) : ",
                           number, changed + start_of(suspect->tree, region));
}

static void insert(GPtrArray *insertions, int offset, const char *text) {
    LIST_ADD(insertions, Edit, .file = g_strdup(""), .offset = offset, .old_text = g_strdup(""),
             .new_text = g_strdup(text));
}

static void add_versions(GPtrArray *insertions, const Suspect *suspect, const GPtrArray *variants) {
    const Tree *tree = suspect->tree;
    g_autoptr(GHashTable) versions = g_hash_table_new(NULL, NULL);
    FOR_EACH (Node, node, tree->nodes) {
        g_hash_table_insert(versions, node, g_string_new(NULL));
    }
    for (guint i = 0; i < variants->len; i++) {
        const GPtrArray *edits = variants->pdata[i];
        if (edits == NULL) {
            continue;
        }
        g_autoptr(GPtrArray) regions = regions_of(suspect, edits);
        FOR_EACH (const Node, region, regions) {
            append_version(g_hash_table_lookup(versions, region), suspect, region, edits, i + 1);
        }
    }
    insert(insertions, start_of(tree, tree->body), "{ const int __variant = __slip_enter(); ");
    FOR_EACH (const Node, node, tree->nodes) {
        g_autoptr(GString) text = g_hash_table_lookup(versions, node);
        if (text->len > 0) {
            const bool is_statement = node->kind >= NODE_DECLARATION;
            g_string_append_printf(text, "\n#line 1 \"written\"\n%s", is_statement ? "" : "(");
            insert(insertions, start_of(tree, node), text->str);
            insert(insertions, end_of(tree, node), is_statement ? "" : ")");
        }
    }
    insert(insertions, end_of(tree, tree->body), "}");
}

static char *with_steps(const char *text) {
    g_autoptr(GPtrArray) tokens = lex(text);
    g_autoptr(GPtrArray) insertions = LIST_OF(edit_free);
    const Token *previous = NULL;
    bool is_in_for = false;
    bool is_due = false;
    FOR_EACH (const Token, token, tokens) {
        if (!is_code(token)) {
            continue;
        }
        if (is_due) {
            insert(insertions, token->offset,
                   token_is(token, ";") ? "__slip_step()" : "__slip_step(), ");
        } else if (token_is(token, "goto")) {
            insert(insertions, token->offset, "if (!__slip_step()) {} else ");
        }
        is_due = is_in_for ? token_is(token, ";") : token_is(previous, "while");
        is_in_for = token_is(token, "for") || (is_in_for && !is_due);
        previous = token;
    }
    return edits_apply(insertions, "", text);
}

char *write_variants(const Copy *copy, const GPtrArray *suspects, const GPtrArray *variants) {
    g_autoptr(GPtrArray) insertions = LIST_OF(edit_free);
    insert(insertions, 0, "int __slip_enter(void), __slip_step(void);\n");
    const char *text = copy->source->text;
    FOR_EACH (const Edit, insertion, copy->insertions) {
        const char *line = text;
        for (int i = 1; i < insertion->line && strchr(line, '\n') != NULL; i++) {
            line = strchr(line, '\n') + 1;
        }
        g_autofree char *whole_line = g_strconcat(insertion->new_text, "\n", NULL);
        insert(insertions, line - text, whole_line);
    }
    FOR_EACH (const Suspect, suspect, suspects) {
        if (g_str_equal(suspect->file, copy->name)) {
            add_versions(insertions, suspect, variants);
        }
    }
    g_autofree char *joined = edits_apply(insertions, "", text);
    return with_steps(joined);
}
