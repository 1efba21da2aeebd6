#include "host/criterion/heap.h"

#include "host/criterion/news.h"
#include "host/loading.h"
#include "host/openings.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <valgrind/memcheck.h>

enum { MOST_HELD = 4096, MOST_SITES = 256 };

/* Each of a test's first allocations fails in turn. In a long test, so do the first few of the
 * later ones from each place in the code. */
enum { FIRST_ALLOCATIONS = 24, LATER_FROM_A_SITE = 2 };

static struct {
    Order order;
    const void *top;
    const void *body;
    const void *held[MOST_HELD];
    unsigned held_count;
    unsigned candidates;
    struct {
        const void *address;
        unsigned count;
    } sites[MOST_SITES];
} heap;

void watch_heap(const Order *order, const void *frame) {
    heap.order = *order;
    heap.top = frame;
}

void watch_frame_of(void (*body)(void)) {
    heap.body = body;
}

/* ---- Blocks that the suite holds ---- */

enum { READABLE = 1 }; /* VALGRIND_GET_VBITS answers 0 without Valgrind. */

/* Valgrind's malloc_usable_size takes any address. The loader's blocks are in saved registers. */
static bool starts_block(const void *address) {
    return malloc_usable_size((void *)address) > 0 && !is_object_handle(address);
}

static void hold(const void *const *word) {
    uintptr_t unset = 0;
    if (VALGRIND_GET_VBITS(word, &unset, sizeof unset) != READABLE || unset != 0 || *word == NULL ||
        !starts_block(*word)) {
        return;
    }
    for (unsigned i = 0; i < heap.held_count; i++) {
        if (heap.held[i] == *word) {
            return;
        }
    }
    if (heap.held_count < MOST_HELD) {
        heap.held[heap.held_count++] = *word;
        for_descriptors_in(*word, malloc_usable_size((void *)*word), hold_descriptor);
    }
}

static void hold_range(uintptr_t start, uintptr_t end) {
    for (uintptr_t word = start - start % sizeof(void *); word < end; word += sizeof(void *)) {
        hold((const void *const *)word);
    }
}

static void hold_blocks_of_frames(void) {
    if (heap.order.counts_held) {
        hold_range((uintptr_t)__builtin_frame_address(0), (uintptr_t)heap.top);
    }
}

void hold_what_frames_point_to(void) {
    const char *here = __builtin_frame_address(0);
    hold_blocks_of_frames();
    if (heap.order.counts_held) {
        for_descriptors_in(here, (const char *)heap.top - here, hold_descriptor);
    }
}

/* Suites are compiled with -finstrument-functions, which calls these around each function. */
void __cyg_profile_func_enter(void *function, void *caller);
void __cyg_profile_func_exit(void *function, void *caller);

void __cyg_profile_func_enter(void *function __attribute__((unused)),
                              void *caller __attribute__((unused))) {
}

void __cyg_profile_func_exit(void *function, void *caller __attribute__((unused))) {
    if (function == heap.body) {
        hold_blocks_of_frames();
    }
}

static int hold_globals(struct dl_phdr_info *object, size_t size __attribute__((unused)),
                        void *data __attribute__((unused))) {
    for (int i = 0; strstr(object->dlpi_name, PLAIN_LIBRARY) && i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        const uintptr_t start = object->dlpi_addr + segment->p_vaddr;
        if (segment->p_memsz > segment->p_filesz) {
            hold_range(start + segment->p_filesz, start + segment->p_memsz);
        }
    }
    return 0;
}

unsigned count_held_blocks(void) {
    if (heap.order.counts_held) {
        dl_iterate_phdr(hold_globals, NULL);
    }
    unsigned count = 0;
    for (unsigned i = 0; i < heap.held_count; i++) {
        count += starts_block(heap.held[i]);
    }
    return count;
}

/* ---- Allocations that fail. The student's library is linked with --wrap for each. ---- */

static bool is_candidate(const void *site) {
    if (heap.candidates < FIRST_ALLOCATIONS) {
        return true;
    }
    for (int i = 0; i < MOST_SITES; i++) {
        if (heap.sites[i].address == site || heap.sites[i].address == NULL) {
            heap.sites[i].address = site;
            return heap.sites[i].count++ < LATER_FROM_A_SITE;
        }
    }
    return false;
}

/* Valgrind reports the check with the student's line. Its name is REFUSER. */
__attribute__((noinline)) static void refuse_allocation(void) {
    (void)VALGRIND_CHECK_MEM_IS_ADDRESSABLE(NULL, 1);
    tell_news(NEWS_REFUSAL, 0, "");
    errno = ENOMEM;
}

bool has_refused_allocation(void) {
    return heap.order.doomed > 0 && heap.candidates == heap.order.doomed;
}

static bool is_refused(const void *site) {
    const bool is_doomed = heap.candidates < heap.order.doomed && is_candidate(site) &&
                           ++heap.candidates == heap.order.doomed;
    if (is_doomed) {
        refuse_allocation();
    }
    return is_doomed;
}

static char *copy_start(const char *text, size_t most) {
    void *(*allocate)(size_t) = dlsym(RTLD_NEXT, WRAP_PREFIX "malloc");
    const size_t length = strnlen(text, most);
    char *copy = allocate(length + 1);
    if (copy != NULL) {
        *(char *)mempcpy(copy, text, length) = '\0';
    }
    return copy;
}

static char *copy_whole(const char *text) {
    return copy_start(text, SIZE_MAX);
}

/* A suite's own mock comes next, if it has one. */
static void *next_after(const char *wrapper, void *usual, void *over_own_malloc) {
    void *mock = dlsym(RTLD_NEXT, wrapper);
    return mock != NULL ? mock : dlsym(RTLD_NEXT, ALLOCATES_ALL) != NULL ? over_own_malloc : usual;
}

#define WRAP(name, over_own_malloc, parameters, ...)                                               \
    void *__wrap_##name parameters;                                                                \
    void *__wrap_##name parameters {                                                               \
        static __typeof__(name) *next;                                                             \
        next = next != NULL                                                                        \
                   ? next                                                                          \
                   : (__typeof__(name) *)next_after(WRAP_PREFIX #name, name, over_own_malloc);     \
        return is_refused(__builtin_return_address(0)) ? NULL : next(__VA_ARGS__);                 \
    }

WRAP(malloc, malloc, (size_t size), size)
WRAP(calloc, calloc, (size_t count, size_t size), count, size)
WRAP(realloc, realloc, (void *block, size_t size), block, size)
WRAP(reallocarray, reallocarray, (void *block, size_t count, size_t size), block, count, size)
WRAP(strdup, copy_whole, (const char *text), text)
WRAP(strndup, copy_start, (const char *text, size_t size), text, size)
