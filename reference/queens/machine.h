/* The search for every way to place n queens. */
#pragma once

#include "board.h"

/* Inside a struct, an array is copied when it is assigned or passed to a function. */
typedef struct tab {
    int v[n];
} tab;

void permute(tab t, tab u, int k);
bool check(tab t);
