/* What a plain test does to the heap: it can make one of the student's allocations fail, and it
 * counts the blocks that the suite could still have freed. */
#pragma once

#include "host/criterion/order.h"

#include <stdbool.h>

/* The test's frames lie below `frame`. */
void watch_heap(const Order *order, const void *frame);

/* When this function returns, the blocks that its variables point to are held. */
void watch_frame_of(void (*body)(void));

/* Holds those of every function under way, and their descriptors, so that Valgrind does not find
 * them lost. */
void hold_what_frames_point_to(void);

/* Those that were held, or that the suite's global variables point to, and are not freed yet. */
unsigned count_held_blocks(void);

bool has_refused_allocation(void);
