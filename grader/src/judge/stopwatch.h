/* Measures what a test does with its time, which the clock on the wall does not: that runs on while
 * a process is stopped or queues for a processor, and a mark would depend on the machine.
 *
 * So time passes in ticks, and after each one the processes are looked at. A tick was spent waiting
 * if all of them are asleep. However late the judge itself wakes, it counts one tick. */
#pragma once

#include <glib.h>
#include <poll.h>
#include <stdbool.h>

/* In microseconds. */
typedef struct {
    const char *host; /* Its socket, which must outlive this. */
    bool is_of_whole_test;
    /* A wild pointer can spoil the channel, so that each side waits for the other. Where the kernel
     * tells what a process waits in, the time is then up at once. */
    bool ends_stalemates;
    int stalemates;
    gint64 left;
    gint64 tick;
    gint64 until_look;
    gint64 computed; /* The processor time that was seen last. */
} Stopwatch;

/* Runs while the host and its case process wait. */
Stopwatch stopwatch_of_waiting(const char *host, double seconds);

/* Runs while they and the judge's own processes all wait, or any of them computes. */
Stopwatch stopwatch_of_test(const char *host, double seconds);

/* Lets it run until the event comes. False if the time is up first. */
bool stopwatch_await(Stopwatch *watch, struct pollfd event);
