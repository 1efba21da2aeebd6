#include "host/openings.h"

#include <fcntl.h>
#include <malloc.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

enum { MOST_DESCRIPTORS = 256 }; /* The sandbox's limit. */

typedef struct {
    bool has_stream;
    bool is_held;
    void *token; /* The block that stands for a bare descriptor. */
} Opening;

static struct {
    bool is_watching;
    const FILE *newest_of_host;
    int tokens;
    Opening of[MOST_DESCRIPTORS];
} openings;

/* glibc's list of open streams, the newest first. */
FILE *_IO_iter_begin(void);
void _IO_un_link(FILE *stream);

void watch_openings(void) {
    openings.newest_of_host = _IO_iter_begin();
    openings.is_watching = RUNNING_ON_VALGRIND;
}

/* NULL if it needs no closing: the first three stay open in any program. */
static Opening *opening_of(int fd) {
    return openings.is_watching && fd > STDERR_FILENO && fd < MOST_DESCRIPTORS ? &openings.of[fd]
                                                                               : NULL;
}

void forget_opening(int fd) {
    Opening *opening = opening_of(fd);
    if (opening != NULL) {
        openings.tokens -= opening->token != NULL;
        free(opening->token);
        *opening = (Opening){0};
    }
}

int note_descriptor(int fd) {
    Opening *opening = opening_of(fd);
    if (opening != NULL) {
        forget_opening(fd);
        opening->token = malloc(1);
        openings.tokens += opening->token != NULL;
    }
    return fd;
}

FILE *note_stream(FILE *stream) {
    Opening *opening = stream != NULL ? opening_of(fileno(stream)) : NULL;
    if (opening != NULL) {
        forget_opening(fileno(stream));
        opening->has_stream = true;
    }
    return stream;
}

void hold_descriptor(int fd) {
    openings.of[fd].is_held = true;
}

void for_descriptors_in(const void *start, size_t size, void (*act)(int fd)) {
    enum { READABLE = 1 };
    const int *values = start;
    for (size_t i = 0; openings.tokens > 0 && i < size / sizeof *values; i++) {
        int unset = 0;
        const bool is_set =
            VALGRIND_GET_VBITS(&values[i], &unset, sizeof unset) == READABLE && !unset;
        const Opening *opening = is_set ? opening_of(values[i]) : NULL;
        if (opening != NULL && opening->token != NULL) {
            act(values[i]);
        }
    }
}

static bool needs_closing(FILE *stream) {
    const Opening *opening = opening_of(stream->_fileno);
    return opening != NULL && opening->has_stream && stream != stdin && stream != stdout &&
           stream != stderr;
}

void release_streams(void) {
    for (FILE *stream; openings.is_watching && (stream = _IO_iter_begin()) != NULL &&
                       stream != openings.newest_of_host;) {
        _IO_un_link(stream);
        stream->_chain = NULL;
        if (!needs_closing(stream) && malloc_usable_size(stream) > 0) {
            free(stream);
        }
    }
}

/* One may have been closed without the host's knowing, as by a fixture. */
void release_descriptors(void) {
    for (int fd = 0; openings.tokens > 0 && fd < MOST_DESCRIPTORS; fd++) {
        Opening *opening = &openings.of[fd];
        if (opening->token != NULL && fcntl(fd, F_GETFD) < 0) {
            forget_opening(fd);
        } else if (!opening->is_held) {
            opening->token = NULL;
        }
    }
}
