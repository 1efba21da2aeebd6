/* What a take uses, in units that are the same on any machine and with any C library. */
#pragma once

#include "judge/remote.h"

/* Where steps are counted, no turn may print more. */
enum { MOST_COUNTED_BYTES = 250000 };

typedef struct {
    unsigned processes;
    unsigned checked_processes; /* Those of them under Valgrind. */
    unsigned messages;          /* The lines that it prints, and all else that it tells. */
    unsigned printed;           /* In bytes, where steps are counted. */
    unsigned timeouts;
    guint64 pixels;
    bool overran; /* It ran out of steps. */
} Cost;

/* One turn of the student's code. */
typedef struct {
    Cost *cost;
    unsigned most_steps; /* 0 for any number. */
    unsigned printed;
} TurnMeter;

/* Each byte that is printed is a step too. Returns false once that takes too many. */
bool meter_packet(TurnMeter *meter, Packet packet);
