/* A clock that is the same on every run. Sleeping only moves it on, so a pause for effect costs
 * nothing, while a program that would sleep for good is stopped at once. With processes, it is the
 * real one. */
#pragma once

#include <stdint.h>

/* The time and the process id, the usual seeds for rand(), follow from this seed. */
void clock_start(uint32_t seed);

/* Ends a stretch of sleep: the program has returned, or waited for the user. */
void clock_note_activity(void);
