#ifndef NAMES_H
#define NAMES_H

#include <stdbool.h>

#define ABSENT (-1)

typedef struct Node {
    char *name;
    struct Node *next;
} Node;

typedef struct {
    Node *first;
} Names;

Names *names_new(void);
bool names_add(Names *names, const char *name);
void names_drop(Names *names);
int names_find(const Names *names, const char *name);
void names_free(Names *names);

#endif
