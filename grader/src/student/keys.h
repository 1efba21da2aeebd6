/* Single keys from stdin, with no Enter and no echo. */
#pragma once

#include <glib.h>

enum { KEY_NONE = -1, KEY_STOP = -2 };

typedef struct Keys Keys;

/* From here on, Ctrl-C and its kin wait for await_key or a task to see them. */
Keys *keys_new(void);

/* Puts the terminal back as it was. */
void keys_free(Keys *keys);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Keys, keys_free)

/* Waits a moment for a key, and returns it in lower case; or KEY_NONE; or KEY_STOP, on Ctrl-C. */
int await_key(Keys *keys);
