/* Puts a failed assertion into words, and ends the test with them. */
#pragma once

#include "host/criterion/order.h"

#include <stddef.h>

struct criterion_datapoints;

/* Bytes from malloc. */
typedef struct {
    char *bytes;
    size_t size;
} StreamBytes;

/* Takes over what two files held, to be shown if the assertion that compared them fails. */
void keep_compared(StreamBytes actual, StreamBytes expected);

/* The arguments of the theory that is running; none if `count` is 0. */
void show_on_failure(const struct criterion_datapoints *points, size_t count, void **arguments);

/* Criterion crashes on a NULL string, so comparing one fails the test, whatever was asserted. */
void fail_if_doubtful(void);

/* A verdict cannot get better, so the process ends here. */
_Noreturn void end_with_news(NewsKind kind, unsigned number, const char *text);
