#include "list.h"

#include <stdlib.h>

/* Puts a value at the front. If memory runs out, returns false and leaves the list as it was. */
bool list_push(Node **list, int value) {
    Node *node = malloc(sizeof *node);
    if (node == NULL) {
        return false;
    }
    node->value = value;
    node->next = *list;
    *list = node;
    return true;
}

static Node *drop_first(Node *list) {
    Node *rest = list->next;
    free(list);
    return rest;
}

/* Frees every node. */
void list_free(Node *list) {
    while (list != NULL) {
        list = drop_first(list);
    }
}

/* Counts the nodes. */
size_t list_length(const Node *list) {
    return list == NULL ? 0 : 1 + list_length(list->next);
}

/* Turns the list round in place, and returns its new first node. */
Node *list_reverse(Node *list) {
    Node *reversed = NULL;
    while (list != NULL) {
        Node *rest = list->next;
        list->next = reversed;
        reversed = list;
        list = rest;
    }
    return reversed;
}

/* Frees the nodes whose value `keeps` refuses, and returns what is left, in order. */
Node *list_filter(Node *list, bool (*keeps)(int)) {
    Node **link = &list;
    while (*link != NULL) {
        if (keeps((*link)->value)) {
            link = &(*link)->next;
        } else {
            *link = drop_first(*link);
        }
    }
    return list;
}
