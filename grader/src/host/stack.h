/* Catches a pointer that leaves a local array, which neither Valgrind nor the bounds check sees.
 *
 * Student code is compiled with -fsanitize=kernel-address. Each function then leaves gaps around
 * its locals and marks them in a map, one byte for eight of the stack; and each access through a
 * pointer calls one of the checks in stack.c. That mode needs no library, and so works under
 * Valgrind. */
#pragma once

#include <stdbool.h>

/* The byte for an address is at address / 8 plus this. */
#define STACK_MAP_OFFSET 0x100000000

/* Creates the map for the stack that it is called on. */
bool stack_map_open(void);

/* Saves Valgrind from searching the map for pointers. No student code may run after this. */
void stack_map_close(void);
