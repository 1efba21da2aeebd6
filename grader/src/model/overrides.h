/* The marks that a teacher has set by hand. */
#pragma once

#include <glib.h>

typedef struct {
    double points;
    const char *comment; /* Never NULL. */
    int line;            /* In overrides.csv. */
} Override;

typedef GHashTable Overrides;

Overrides *overrides_new(void);
void overrides_free(Overrides *overrides);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Overrides, overrides_free)

/* Keeps a copy of `override`. */
void overrides_set(Overrides *overrides, const char *student, const char *question_id,
                   Override override);

/* NULL if that mark is not overridden. `overrides` may be NULL. */
const Override *overrides_find(const Overrides *overrides, const char *student,
                               const char *question_id);
