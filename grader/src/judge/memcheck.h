/* Reads Valgrind's XML. All that depends on Valgrind's words or version is here. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    MEMCHECK_IGNORED, /* A kind that came after Valgrind 3.19, such as realloc(p, 0). */
    MEMCHECK_BAD_READ,
    MEMCHECK_BAD_WRITE,
    MEMCHECK_BAD_FREE,
    MEMCHECK_UNSET_VALUE,
    MEMCHECK_OTHER_ERROR,
    MEMCHECK_LEAK,
    MEMCHECK_SIGNAL, /* The process was killed by the signal that `what` names. */
} MemcheckKind;

/* Where the address at fault lies. */
typedef enum {
    ADDRESS_UNKNOWN,
    ADDRESS_FREED,
    ADDRESS_AFTER_BLOCK,
    ADDRESS_BEFORE_BLOCK,
    ADDRESS_NULL,
    ADDRESS_ON_STACK,
    ADDRESS_AMONG_GLOBALS,
    ADDRESS_UNMAPPED,
} AddressKind;

/* A string is "" where Valgrind does not know. */
typedef struct {
    const char *object; /* The path of the program or library. */
    const char *function;
    const char *file;
    int line;
} MemcheckFrame;

typedef struct {
    MemcheckKind kind;
    AddressKind address;
    const char *what;
    int blocks;            /* Of a leak: how many it is about. */
    bool is_lost;          /* Nothing points to them, not even another leaked block. */
    GPtrArray *details;    /* Further messages; each follows the stack of the same index. */
    GPtrArray *stacks;     /* Lists of MemcheckFrame, innermost first. The second is the block's. */
    GStringChunk *strings; /* Owns all the text. */
} MemcheckReport;

/* The errors and fatal signals that count and are complete in `xml`, which may be any text. Each
 * has at least two stacks, which may be empty. `used` is where the last one ends. */
GPtrArray *memcheck_parse(const char *xml, size_t *used);
