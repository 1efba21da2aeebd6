/* How much may be handed in. Each limit is far above what honest work needs. */
#pragma once

enum {
    MEGABYTE = 1024 * 1024,

    /* For one student. */
    LIMIT_ENTRIES = 20000,
    LIMIT_NESTING = 5,
    LIMIT_HELPERS = 200,
    LIMIT_SOURCE_FILE = 2 * MEGABYTE,
    LIMIT_ALL_SOURCES = 16 * MEGABYTE,
    LIMIT_INNER_ARCHIVE = 128 * MEGABYTE,
    LIMIT_UNPACKED = 1024 * MEGABYTE,

    /* For a class that comes as one archive. */
    LIMIT_CLASS_ENTRIES = 1000000,
    LIMIT_CLASS_GIGABYTES = 64,
};
