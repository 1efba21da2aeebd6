#include "host/inspection.h"

#include "host/stack.h"

#include <errno.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

/* The kernel reads the set of signals before it refuses the request, which has no meaning. */
static bool can_be_read(const char *place) {
    const int cause = errno;
    const uintptr_t word = (uintptr_t)place / sizeof(uint64_t) * sizeof(uint64_t);
    const bool can = word != 0 &&
                     syscall(SYS_rt_sigprocmask, -1, word, NULL, sizeof(uint64_t)) < 0 &&
                     errno != EFAULT;
    errno = cause;
    return can;
}

Bytes examine(const char *place, size_t size) {
    enum { UNADDRESSABLE = 3, MOST_BYTES = 8 };
    uint64_t unset_bits = 0;
    size = size < MOST_BYTES ? size : MOST_BYTES;
    if (stack_has_gap_at(place) || stack_has_gap_at(place + size - 1) ||
        (RUNNING_ON_VALGRIND ? VALGRIND_GET_VBITS(place, &unset_bits, size) == UNADDRESSABLE
                             : !can_be_read(place) || !can_be_read(place + size - 1))) {
        return BYTES_FOREIGN;
    }
    return unset_bits != 0 ? BYTES_UNSET : BYTES_SOUND;
}
