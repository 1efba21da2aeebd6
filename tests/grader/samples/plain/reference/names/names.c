#include "names.h"

#include <stdlib.h>
#include <string.h>

Names *names_new(void) {
    Names *names = calloc(1, sizeof *names);
    return names;
}

bool names_add(Names *names, const char *name) {
    Node *node = malloc(sizeof *node);
    char *copy = malloc(strlen(name) + 1);
    if (node == NULL || copy == NULL) {
        free(node);
        free(copy);
        return false;
    }
    node->name = strcpy(copy, name);
    node->next = names->first;
    names->first = node;
    return true;
}

void names_drop(Names *names) {
    Node *gone = names->first;
    names->first = gone->next;
    free(gone->name);
    free(gone);
}

int names_find(const Names *names, const char *name) {
    int index = 0;
    for (const Node *node = names->first; node != NULL; node = node->next, index++) {
        if (strcmp(node->name, name) == 0) {
            return index;
        }
    }
    return ABSENT;
}

void names_free(Names *names) {
    while (names->first != NULL) {
        names_drop(names);
    }
    free(names);
}
