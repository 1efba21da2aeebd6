/* The global names of an object file. Reading them here spares a process for each file. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GPtrArray *needed;   /* Names, in the object's order. */
    GPtrArray *defined;  /* Likewise. */
    GHashTable *sharing; /* Those defined without a value, which files may have in common. */
    bool talks_to_valgrind;
} Symbols;

/* NULL if there is no such object. One that is malformed has fewer names, or none. */
Symbols *symbols_read(const char *path);
void symbols_free(Symbols *symbols);

/* False for NULL. */
bool symbols_define(const Symbols *symbols, const char *name);

/* Whether the C library or its maths library has this name. */
bool is_in_c_library(const char *name);
