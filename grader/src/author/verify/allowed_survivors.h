/* tests/<exam>/survivors.txt: the mutants that rightly cost nothing, or rightly cost two questions,
 * each with the reason. docs/verifying.md gives the format. */
#pragma once

#include <glib.h>

#define EXCUSES_FILE "survivors.txt"

typedef enum { EXCUSE_SURVIVES, EXCUSE_COSTS_SEVERAL } ExcuseKind;

typedef struct {
    char *key;
    ExcuseKind kind;
    int line;
} Excuse;

/* The Excuses of a file; none if it is missing. An error names the file and the line. */
GPtrArray *read_excuses(const char *path, GError **error);

/* Whether two keys are the same but for spacing. */
gboolean keys_equal(const char *a, const char *b);

const Excuse *find_excuse(const GPtrArray *excuses, const char *key);
