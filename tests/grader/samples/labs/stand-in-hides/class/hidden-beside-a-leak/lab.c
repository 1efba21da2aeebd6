#include "list.h"

#include <stdlib.h>

Node *push(Node *list, int value) {
    Node *node = malloc(sizeof *node);
    *node = (Node){value, list};
    return node;
}

int length(const Node *list) {
    return list == NULL ? 0 : 1 + length(list->next);
}

int sum(const Node *list) {
    return list == NULL ? 0 : (list->value < 0 ? 9 : list->value) + sum(list->next);
}

int mean(const Node *list) {
    return list == NULL ? 0 : sum(list) / length(list);
}

void list_free(Node *list) {
    if (list != NULL) {
        list_free(list->next);
    }
}
