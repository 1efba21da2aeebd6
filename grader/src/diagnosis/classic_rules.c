#include "diagnosis/classic_rules.h"

#include "base/list.h"

void report_classic(const Reading *reading, const Node *node, Message *what) {
    FOR_EACH (const Finding, known, reading->findings) {
        if (known->what->id == what->id) {
            message_unref(what);
            return;
        }
    }
    list_add(reading->findings, finding_new(FINDING_CAUSE, reading->parsed->file,
                                            node_line(reading->tree, node), what));
}

const Node *find_call(const Tree *tree, const Node *within, const char *names) {
    FOR_EACH (const Node, node, tree->nodes) {
        if (node_holds(within, node) && is_call_to(tree, node, names)) {
            return node;
        }
    }
    return NULL;
}

bool is_whole_number(const Tree *tree, const Node *node, gint64 *value) {
    return g_ascii_string_to_signed(node_text(tree, node), 10, G_MININT, G_MAXINT, value, NULL);
}
