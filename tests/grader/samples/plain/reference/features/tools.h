#pragma once

#include <stddef.h>
#include <stdio.h>

typedef struct {
    int x, y;
    unsigned flag : 1;
} Point;

extern int calls;

long twice(long number);
float half(float number);
char *shout(const char *text);
void fill(int *cells, size_t count);
Point moved(Point point, int (*step)(int));
void greet(FILE *file, const char *name);
int add_typed(void);
int first_of(const int *cells);
void quit(int status);
int abs(int number);
