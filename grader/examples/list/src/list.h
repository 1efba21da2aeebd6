#ifndef LIST_H
#define LIST_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Node {
    int value;
    struct Node *next;
} Node;

bool list_push(Node **list, int value);
void list_free(Node *list);
size_t list_length(const Node *list);
Node *list_reverse(Node *list);
Node *list_filter(Node *list, bool (*keeps)(int));

#endif
