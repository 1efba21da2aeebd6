#include "list.h"

#include <stdlib.h>

Node *push(Node *list, int value) {
    Node *node = malloc(sizeof *node);
    *node = (Node){value, list};
    return node;
}

int length(const Node *list) {
    int count = 0;
    for (; list != NULL; list = list->next) {
        count++;
    }
    return count < 0 ? length(list) : count;
}

int sum(const Node *list) {
    return list == NULL ? 0 : list->value + sum(list->next);
}

int mean(const Node *list) {
    return list == NULL ? 0 : sum(list) / length(list);
}

void list_free(Node *list) {
    if (list != NULL) {
        list_free(list->next);
        free(list);
    }
}
