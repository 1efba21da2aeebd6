#include "list.h"

#include <stdlib.h>

Node *push(Node *list, int value) {
    Node *node = malloc(sizeof *node);
    *node = (Node){value, list};
    return node;
}

static int count_from(const Node *list, int count) {
    return list == NULL ? count : count_from(list->next, count + 1);
}

int length(const Node *list) {
    return count_from(list, 0);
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
