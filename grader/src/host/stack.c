#include "host/stack.h"

#include "host/channel.h"

#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

/* The map's edges fall on pages of any size. */
enum { MEGABYTE = 1 << 20, MAPPED_STACK = STACK_SIZE + 2 * MEGABYTE, GRANULE = 8 };

static uintptr_t first_frame;
static uintptr_t lowest;
static uintptr_t
    unweighed; /* How much of the stack, from `lowest`, lies beyond the limit so far. */

static int8_t *map_entry(uintptr_t address) {
    return (int8_t *)(address / GRANULE + STACK_MAP_OFFSET);
}

static bool map_at(void *start, size_t size, int flags) {
    return mmap(start, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0) ==
           start;
}

/* Valgrind is told the stack's size. Without it the system's limit stands, so fresh memory is
 * joined on just below this frame, where Linux keeps 128 MB free. */
bool stack_map_open(void) {
    enum { CALL_ROOM = 4096, LARGEST_PAGE = 1 << 16 };
    first_frame = (uintptr_t)__builtin_frame_address(0);
    lowest = (first_frame / MEGABYTE + 1) * MEGABYTE - MAPPED_STACK;
    unweighed = first_frame - STACK_LIMIT - lowest;
    const uintptr_t joint = (first_frame - CALL_ROOM) / LARGEST_PAGE * LARGEST_PAGE;
    return map_at(map_entry(lowest), MAPPED_STACK / GRANULE, 0) &&
           (RUNNING_ON_VALGRIND || map_at((void *)(joint - STACK_SIZE), STACK_SIZE, MAP_FIXED));
}

void stack_wipe(void) {
    char left[1 << 15];
    explicit_bzero(left, sizeof left);
}

/* The pages at either end may be there already, for a neighbour. */
void stack_map_thread(void) {
    pthread_attr_t attributes;
    void *bottom = NULL;
    size_t size = 0;
    pthread_getattr_np(pthread_self(), &attributes);
    pthread_attr_getstack(&attributes, &bottom, &size);
    pthread_attr_destroy(&attributes);
    const uintptr_t page = getpagesize();
    int8_t *first = map_entry((uintptr_t)bottom / (page * GRANULE) * page * GRANULE);
    int8_t *last = map_entry(((uintptr_t)bottom + size) / (page * GRANULE) * page * GRANULE);
    map_at(first, page, MAP_FIXED_NOREPLACE);
    map_at(last, page, MAP_FIXED_NOREPLACE);
    map_at(first + page, last > first ? last - first - page : 0, MAP_FIXED);
}

void stack_map_close(void) {
    munmap(map_entry(lowest), MAPPED_STACK / GRANULE);
}

/* An entry is 0 if all its bytes may be used, or says how many may; it is negative in a gap. */
static inline bool is_in_gap(uintptr_t address) {
    return address - lowest < MAPPED_STACK && *map_entry(address) != 0 &&
           (int)(address % GRANULE) >= *map_entry(address);
}

bool stack_holds(const void *address) {
    return (uintptr_t)address - lowest < MAPPED_STACK;
}

bool stack_has_gap_at(const void *address) {
    return is_in_gap((uintptr_t)address);
}

/* Ends a program whose frames would pass the limit even without their gaps. Each frame starts with
 * the address of its caller's, and counts for the least that it can have been. */
__attribute__((noinline)) static void weigh_frames(const uintptr_t *frame) {
    enum { MOST_GAPS = 4096, WEIGHED_AGAIN_AFTER = STACK_LIMIT / 2 };
    const uintptr_t room = (uintptr_t)frame - lowest;
    unweighed = room > WEIGHED_AGAIN_AFTER ? room - WEIGHED_AGAIN_AFTER : 0;
    uintptr_t weight = 0;
    VALGRIND_DISABLE_ERROR_REPORTING; /* The chain ends in a frame that holds no such address. */
    for (; *frame > (uintptr_t)frame && *frame < first_frame; frame = (const uintptr_t *)*frame) {
        const uintptr_t size = *frame - (uintptr_t)frame;
        weight += size > 2 * MOST_GAPS ? size - MOST_GAPS : size / STACK_ENLARGEMENT;
    }
    if (weight > STACK_LIMIT) {
        channel_flush();
        signal(SIGSEGV, SIG_DFL);
        *(volatile char *)lowest = 0; /* Past the end of the stack, as a real overflow would be. */
    }
    VALGRIND_ENABLE_ERROR_REPORTING;
}

/* Valgrind reports it, with the student's line, as a failed check of an address. */
static void check(uintptr_t address, uintptr_t size) {
    if ((uintptr_t)__builtin_frame_address(0) - lowest < unweighed) {
        weigh_frames(__builtin_frame_address(0));
    }
    if (size > 0 && (is_in_gap(address) || is_in_gap(address + size - 1))) {
        (void)VALGRIND_CHECK_MEM_IS_ADDRESSABLE(NULL, 1);
    }
}

#define CHECK_OF_SIZE(size)                                                                        \
    void __asan_load##size##_noabort(uintptr_t address);                                           \
    void __asan_load##size##_noabort(uintptr_t address) {                                          \
        check(address, size);                                                                      \
    }                                                                                              \
    void __asan_store##size##_noabort(uintptr_t address)                                           \
        __attribute__((alias("__asan_load" #size "_noabort")));

CHECK_OF_SIZE(1)
CHECK_OF_SIZE(2)
CHECK_OF_SIZE(4)
CHECK_OF_SIZE(8)
CHECK_OF_SIZE(16)

void __asan_loadN_noabort(uintptr_t address, uintptr_t size);
void __asan_storeN_noabort(uintptr_t address, uintptr_t size)
    __attribute__((alias("__asan_loadN_noabort")));
void __asan_handle_no_return(void);

void __asan_loadN_noabort(uintptr_t address, uintptr_t size) {
    check(address, size);
}

void __asan_check_written(const void *start, size_t size) {
    const uintptr_t end = (uintptr_t)start + size;
    for (uintptr_t at = (uintptr_t)start; stack_holds(start) && at < end;
         at = (at | (GRANULE - 1)) + 1) {
        const uintptr_t last = at | (GRANULE - 1);
        if (is_in_gap(last < end ? last : end - 1)) {
            (void)VALGRIND_CHECK_MEM_IS_ADDRESSABLE(NULL, 1);
            return;
        }
    }
}

void __asan_alloca_poison(uintptr_t address, uintptr_t size);
void __asan_allocas_unpoison(uintptr_t top, uintptr_t bottom);

/* A size that makes no sense puts an array outside the map. */
static void mark(uintptr_t start, uintptr_t end, int entry) {
    if (start - lowest < MAPPED_STACK && end - lowest <= MAPPED_STACK && start < end) {
        memset(map_entry(start), entry, map_entry(end) - map_entry(start));
    }
}

/* A variable-length array starts on a multiple of GAP, and the compiler leaves room around it. */
void __asan_alloca_poison(uintptr_t address, uintptr_t size) {
    enum { GAP = 32 };
    const uintptr_t end = address + size;
    const uintptr_t last = end / GRANULE * GRANULE;
    mark(address - GAP, address, -1);
    mark(last, (end + GAP - 1) / GAP * GAP + GAP, -1);
    mark(last, end > last ? last + GRANULE : last, (int)(end - last));
}

/* Called when such arrays go out of scope. */
void __asan_allocas_unpoison(uintptr_t top, uintptr_t bottom) {
    mark(top, bottom, 0);
}

/* Called before exit() or longjmp(), whose abandoned frames would leave their gaps marked. */
void __asan_handle_no_return(void) {
    mark((uintptr_t)__builtin_frame_address(0), lowest + MAPPED_STACK, 0);
}
