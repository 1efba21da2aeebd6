// What the programs share; defined in nim_version_1.c.
#pragma once

#define LOUD(text) "\033[1;36m" text "\033[0m"

_Noreturn void error(const char *why);
void deal(int *heap, int n, int most);
void show(const int *heap, int n);
void step(int *heap, int n, int who);
