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
    bool has_processes;
    gint64 stalemate; /* How long they have all been waiting for one another, or for the judge. */
    gint64 longest_stalemate; /* 0 if there is no such limit. */
    gint64 left;
    gint64 tick;
    gint64 until_look;
    gint64 computed; /* The processor time that was seen last. */
} Stopwatch;

/* Runs while the host and its case process wait. */
Stopwatch stopwatch_of_waiting(const char *host, double seconds);

/* The same, but a stalemate ends it early, where the kernel tells what each thread waits in. With
 * processes that is a deadlock. Without, a wild pointer has spoilt the channel. */
Stopwatch stopwatch_of_case(const char *host, double seconds, bool has_processes);

/* Runs while they and the judge's own processes all wait, or any of them computes. */
Stopwatch stopwatch_of_test(const char *host, double seconds);

/* Lets it run until the event comes. False if the time is up first. */
bool stopwatch_await(Stopwatch *watch, struct pollfd event);
bool stopwatch_await_any(Stopwatch *watch, struct pollfd *events, int count);
