#include "host/case.h"

#include "host/loading.h"
#include "host/openings.h"

#include <malloc.h>
#include <search.h>
#include <stdlib.h>
#include <valgrind/memcheck.h>

enum { MOST_UNITS = 256 };

/* As GCC's sanitizer interface has it. */
typedef struct {
    const char *start;
    size_t size;
    size_t size_with_gap;
    const char *name;
    uintptr_t unused[4];
} Global;

static struct {
    const Global *globals;
    size_t count;
} units[MOST_UNITS];
static int unit_count;

void __asan_register_globals(const Global *globals, size_t count);
void __asan_unregister_globals(const Global *globals, size_t count);

/* A string literal has a label for a name. Tests compare past their ends, and that is harmless. */
void __asan_register_globals(const Global *globals, size_t count) {
    for (const Global *global = globals; global < globals + count; global++) {
        if (*global->name != '*') {
            (void)VALGRIND_MAKE_MEM_NOACCESS(global->start + global->size,
                                             global->size_with_gap - global->size);
        }
    }
    if (unit_count < MOST_UNITS) {
        units[unit_count].globals = globals;
        units[unit_count++].count = count;
    }
}

void __asan_unregister_globals(const Global *globals __attribute__((unused)),
                               size_t count __attribute__((unused))) {
}

void warm_up_globals(void) {
    static const Global samples[] = {{.name = "a"}, {.name = "*"}, {.name = "b"}};
    __asan_register_globals(samples, sizeof samples / sizeof *samples);
    __asan_unregister_globals(samples, 0);
    unit_count = 0;
}

/* ---- What they keep ---- */

typedef struct {
    void *found;    /* A tree of the blocks. */
    void **pending; /* Those that have not been searched yet. */
    size_t pending_count;
} HeapSearch;

static int compare_addresses(const void *a, const void *b) {
    return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

/* Valgrind's malloc_usable_size takes any address, and gives 0 unless a block starts there. */
static void search_in(HeapSearch *search, const void *start, size_t size) {
    for_descriptors_in(start, size, forget_opening);
    void *const *words = start;
    for (size_t i = 0; i < size / sizeof *words; i++) {
        if (words[i] != NULL && malloc_usable_size(words[i]) > 0 &&
            tfind(words[i], &search->found, compare_addresses) == NULL) {
            tsearch(words[i], &search->found, compare_addresses);
            search->pending =
                reallocarray(search->pending, search->pending_count + 1, sizeof *words);
            search->pending[search->pending_count++] = words[i];
        }
    }
}

void free_what_globals_keep(void) {
    HeapSearch search = {0};
    VALGRIND_DISABLE_ERROR_REPORTING; /* Parts of a block may have no value. */
    for (int unit = 0; unit < unit_count; unit++) {
        const size_t count = is_in_test_code(units[unit].globals) ? 0 : units[unit].count;
        for (size_t i = 0; i < count; i++) {
            search_in(&search, units[unit].globals[i].start, units[unit].globals[i].size);
        }
    }
    while (search.pending_count > 0) {
        void *block = search.pending[--search.pending_count];
        search_in(&search, block, malloc_usable_size(block));
    }
    free(search.pending);
    tdestroy(search.found, free);
    VALGRIND_ENABLE_ERROR_REPORTING;
}
