/* tests/<exam>/survivors.txt: the mutants that rightly cost nothing, or rightly cost two questions,
 * each with the reason. docs/verifying.md gives the format. */
#pragma once

#include <glib.h>

#define SURVIVORS_FILE "survivors.txt"

typedef enum { ALLOWED_SURVIVOR_SURVIVES, ALLOWED_SURVIVOR_COSTS_SEVERAL } AllowedSurvivorKind;

typedef struct {
    char *key;
    AllowedSurvivorKind kind;
    int line;
} AllowedSurvivor;

/* The AllowedSurvivors of a file; none if it is missing. An error names the file and the line. */
GPtrArray *read_allowed_survivors(const char *path, GError **error);

/* Whether two keys are the same but for spacing. */
gboolean keys_equal(const char *a, const char *b);

const AllowedSurvivor *find_allowed_survivor(const GPtrArray *survivors, const char *key);
