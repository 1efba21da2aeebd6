/* What the benchmark and the determinism check share. Any failure ends the program. */
#pragma once

#include "base/files.h"
#include "base/list.h"
#include "base/scratch.h"

#include <stdio.h>

static inline void require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "failed: %s\n", what);
        exit(1);
    }
}

/* Makes <parent>/<name> with `count` submissions, from the folders that match `pattern` in turn.
 * Each gets a line of its own, so that none can share another's record. The caller frees the path.
 */
char *make_class(const char *parent, const char *name, const char *pattern, int count);

typedef struct {
    double seconds;
    double megabytes;     /* The peak memory of the command's own process. */
    double all_megabytes; /* Likewise, with every process under it. */
} Cost;

/* Runs a command, which must succeed, on the first `cores` processors. Its output is dropped. */
Cost measure(int cores, const char *const *argv);
#define MEASURE(cores, ...) measure(cores, (const char *[]){__VA_ARGS__, NULL})

/* Marks a class into <class>-<suffix>, with as many jobs as cores unless `jobs` is set. */
Cost grade(const char *class, const char *suffix, int cores, int jobs);
