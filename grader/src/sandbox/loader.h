#pragma once

#define DEBUG_FOLDER "/usr/lib/debug"

/* The file that holds the dynamic loader's debug symbols, or NULL. The caller frees the result. */
char *loader_debug_file(void);
