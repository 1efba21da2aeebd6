#include "host/trace.h"

#include "host/channel.h"

#include <malloc.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <valgrind/memcheck.h>

enum { DEEPEST = 200, MOST_WATCHED = 4096, MOST_OPEN = 8, BYTES_OF_AN_EVENT = 150 };

typedef struct {
    const char *guard;
    int variable;
    const char *place;
    long size;
    const __TracedType *type;
} Watched;

typedef struct {
    int site;
    int role;
    unsigned call;
    int first; /* Of its variables. */
    bool has_returned;
} OpenCall;

/* Mapped when needed: Valgrind searches the host's own variables after every test. */
typedef struct {
    OpenCall calls[DEEPEST + 1];
    Watched watched[MOST_WATCHED];
} TraceMemory;

/* Only the first thread is traced. */
static __thread struct {
    TraceMemory *memory;
    long budget; /* In bytes; 0 while nothing is traced. */
    long spent;
    unsigned errors;
    unsigned calls;
    int depth;
    int muted; /* How many calls are under way that no function of the question's has made. */
    int count;
} trace;

void trace_start(unsigned most_events) {
    if (most_events > 0 && trace.memory == NULL) {
        trace.memory = mmap(NULL, sizeof *trace.memory, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        mallopt(M_PERTURB, (unsigned char)~UNSET_BYTE);
    }
    trace.budget = (long)most_events * BYTES_OF_AN_EVENT;
}

static bool is_on(void) {
    return trace.budget > 0 && trace.depth > 0;
}

static OpenCall *innermost(void) {
    return &trace.memory->calls[trace.depth];
}

static void send_line(const char *head, const char *text) {
    const size_t size = strlen(head) + strlen(text) + 1;
    channel_begin(PACKET_TRACE, size);
    channel_put(head, strlen(head));
    channel_put(text, strlen(text));
    channel_put("\n", 1);
    trace.spent += (long)size;
}

static void send_value(int depth, const Watched *watched) {
    char head[32];
    snprintf(head, sizeof head, "%c %d %d\t", TRACE_VALUE, depth, watched->variable);
    send_line(head, show_value(watched->place, watched->size, watched->type));
}

static void send_values(int depth) {
    const int end = depth < trace.depth ? trace.memory->calls[depth + 1].first : trace.count;
    for (int i = trace.memory->calls[depth].first; i < end; i++) {
        send_value(depth, &trace.memory->watched[i]);
    }
}

static void send_event(TraceEvent event, int depth, int site, long number, const char *result) {
    char head[80];
    snprintf(head, sizeof head, "%c %d %d %u %ld\t", event, depth, site,
             trace.memory->calls[depth].call, number);
    send_line(head, result);
}

void trace_stop(TraceEvent cause) {
    if (!is_on()) {
        return;
    }
    trace.budget = 0;
    for (int depth = 1; depth <= trace.depth; depth++) {
        if (depth == 1 || depth > trace.depth - MOST_OPEN) {
            send_values(depth);
            send_event(TRACE_OPEN, depth, trace.memory->calls[depth].site, 0, "");
        }
    }
    send_event(cause, trace.depth, innermost()->site, 0, "");
}

/* What follows a memory error is not worth showing. */
static void stop_if_due(void) {
    const bool has_error = VALGRIND_COUNT_ERRORS != trace.errors;
    if (has_error || trace.spent > trace.budget || trace.depth == DEEPEST) {
        trace_stop(has_error ? TRACE_MISUSE : TRACE_CUT);
        channel_abandon(PACKET_OVERRAN, "");
    }
}

static void tell(TraceEvent event, int site, long number, const char *result,
                 const __TracedType *type) {
    stop_if_due();
    if (innermost()->role != __TRACE_QUIET) {
        send_values(trace.depth);
        send_event(event, trace.depth, site, number,
                   type != NULL ? show_value(result, 0, type) : "");
    }
}

void __trace_enter(int site, int role) {
    if (trace.budget == 0 || trace.muted > 0 || (trace.depth == 0 && role != __TRACE_ROOT)) {
        trace.muted++;
        return;
    }
    if (trace.depth == 0) {
        channel_send(PACKET_TRACE, "", 0);
        trace.errors = VALGRIND_COUNT_ERRORS;
        trace.spent = 0;
    }
    trace.memory->calls[++trace.depth] =
        (OpenCall){site, role, ++trace.calls, .first = trace.count};
}

void __trace_begin(void) {
    if (is_on()) {
        tell(TRACE_CALL, innermost()->site, 0, NULL, NULL);
    }
}

void __trace_return(int site, const volatile void *result, const __TracedType *type) {
    if (is_on()) {
        tell(TRACE_RETURN, site, 0, (const char *)result, type);
        innermost()->has_returned = true;
    }
}

void __trace_leave(const char *guard __attribute__((unused))) {
    if (trace.muted > 0) {
        trace.muted--;
    } else if (is_on()) {
        trace.count = innermost()->first;
        trace.depth--;
    }
}

void __trace_watch(const char *guard, int variable, const volatile void *place, long size,
                   const __TracedType *type, int is_unset) {
    if (is_on() && trace.count < MOST_WATCHED) {
        trace.memory->watched[trace.count++] =
            (Watched){guard, variable, (const char *)place, size, type};
    }
    if (is_on() && is_unset && !RUNNING_ON_VALGRIND) {
        memset((void *)place, UNSET_BYTE, size);
    }
}

/* A jump may have passed over the declaration, and then the variable was never watched. */
void __trace_forget(const char *guard) {
    const Watched *last =
        is_on() && trace.count > 0 ? &trace.memory->watched[trace.count - 1] : NULL;
    if (last == NULL || last->guard != guard) {
        return;
    }
    if (!innermost()->has_returned && innermost()->role != __TRACE_QUIET) {
        send_value(trace.depth, last);
    }
    trace.count--;
}

void __trace_loop(int site) {
    if (is_on()) {
        tell(TRACE_LOOP, site, 0, NULL, NULL);
    }
}

void __trace_turn(const __TracedTurn *turn) {
    if (is_on() && !innermost()->has_returned) {
        tell(TRACE_TURN, turn->site, turn->number, NULL, NULL);
    }
}
