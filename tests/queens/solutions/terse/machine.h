#pragma once

#include "board.h"

typedef struct {
  int v[n];
} tab;

void permute(tab t, tab u, int k);
bool check(tab t);
