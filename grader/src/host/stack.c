#include "host/stack.h"

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <valgrind/memcheck.h>

/* The sandbox fixes the stack at 8 MB. The map's edges fall on pages of any size. */
enum { MEGABYTE = 1 << 20, MAPPED_STACK = 10 * MEGABYTE, GRANULE = 8 };

static uintptr_t lowest;

static int8_t *map_entry(uintptr_t address) {
    return (int8_t *)(address / GRANULE + STACK_MAP_OFFSET);
}

bool stack_map_open(void) {
    lowest = ((uintptr_t)__builtin_frame_address(0) / MEGABYTE + 1) * MEGABYTE - MAPPED_STACK;
    return mmap(map_entry(lowest), MAPPED_STACK / GRANULE, PROT_READ | PROT_WRITE,
                MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == map_entry(lowest);
}

void stack_map_close(void) {
    munmap(map_entry(lowest), MAPPED_STACK / GRANULE);
}

/* An entry is 0 if all its bytes may be used, or says how many may; it is negative in a gap. */
static bool is_in_gap(uintptr_t address) {
    return address - lowest < MAPPED_STACK && *map_entry(address) != 0 &&
           (int)(address % GRANULE) >= *map_entry(address);
}

/* Valgrind reports it, with the student's line, as a failed check of an address. */
static void check(uintptr_t address, uintptr_t size) {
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

/* Called before exit() or longjmp(), whose abandoned frames would leave their gaps marked. */
void __asan_handle_no_return(void) {
    const uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    if (here - lowest < MAPPED_STACK) {
        memset(map_entry(here), 0, map_entry(lowest + MAPPED_STACK) - map_entry(here));
    }
}
