#include "list.h"

#include <stdlib.h>

Node *push(Node *list, int value) {
    return NULL;
}

int length(const Node *list) {
    return 0;
}

int sum(const Node *list) {
    return 0;
}

int mean(const Node *list) {
    return 0;
}

void list_free(Node *list) {
}
