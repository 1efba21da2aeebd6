/* Tells the judge what traced code does, as lines of text in PACKET_TRACE. An empty packet takes
 * back all before it. No mark rests on a trace.
 *
 *   = depth variable <tab> value                      a value, for the next event at that depth
 *   <event> depth site call number <tab> result       `call` numbers the function calls from 1
 */
#pragma once

#include "host/trace_points.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    TRACE_VALUE = '=',
    TRACE_CALL = 'C',
    TRACE_LOOP = 'L', /* It is about to start. */
    TRACE_TURN = 'T', /* The turn of this number has ended. */
    TRACE_RETURN = 'R',
    TRACE_OPEN = 'O', /* A call that is under way when one of the next three ends the trace. */
    TRACE_CRASH = 'X',
    TRACE_MISUSE = 'M', /* Memory was misused since the last event. */
    TRACE_CUT = 'Z',    /* It has had all the events that it may have. */
} TraceEvent;

/* Traces what runs from now on, for so many events; or nothing, for 0. */
void trace_start(unsigned most_events);

/* Ends the trace, if one is under way. Safe in a signal handler. */
void trace_stop(TraceEvent cause);

/* ---- values.c ---- */

enum { LONGEST_VALUE = 1200 };

/* Without Valgrind, nothing else tells where an argument's array ends. */
void note_block(const void *start, size_t size);

/* Without Valgrind, bytes that have no value are filled with this. */
enum { UNSET_BYTE = 0xA5 };

/* As C would initialise it, with ? for what has no value, and without any address. `size` counts
 * for an array of variable length. The text lasts until the next call. */
const char *show_value(const char *place, long size, const __TracedType *type);
