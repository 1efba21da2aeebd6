/* Catches a pointer that leaves a local array, which neither Valgrind nor the bounds check sees.
 *
 * Student code is compiled with -fsanitize=kernel-address. Each function then leaves gaps around
 * its locals, those of variable length too, and marks them in a map, one byte for eight of the
 * stack; and each access through a pointer calls one of the checks in stack.c. That mode needs no
 * library, and so works under Valgrind. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* A program may use STACK_LIMIT. The gaps enlarge its frames, so it gets a larger stack. */
enum { STACK_LIMIT = 8 << 20, STACK_ENLARGEMENT = 4, STACK_SIZE = STACK_LIMIT * STACK_ENLARGEMENT };

/* The byte for an address is at address / 8 plus this. */
#define STACK_MAP_OFFSET 0x100000000

/* Extends the stack that it is called on to STACK_SIZE, and creates its map. */
bool stack_map_open(void);

/* Clears what the host has left below the caller's frame. Some of that is random, and a variable
 * that is never set would give another mark from run to run. Valgrind still takes it for unset. */
void stack_wipe(void);

/* Creates the map for the calling thread's stack. Its gaps are marked there, but not checked. */
void stack_map_thread(void);

/* Saves Valgrind from searching the map for pointers. No student code may run after this. */
void stack_map_close(void);

/* Whether a byte lies between two local variables. */
bool stack_has_gap_at(const void *address);

/* Whether it lies in the stack at all. */
bool stack_holds(const void *address);

/* Reports it if bytes that the C library wrote have run into a gap. The judge knows it by name. */
void __asan_check_written(const void *start, size_t size);
