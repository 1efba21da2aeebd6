/* Asks what some memory holds, without raising an error or crashing. */
#pragma once

#include <stddef.h>

typedef enum { BYTES_FOREIGN, BYTES_UNSET, BYTES_SOUND } Bytes;

/* Of a large object, only the start counts. Without Valgrind, all that can be read is sound. */
Bytes examine(const char *place, size_t size);
