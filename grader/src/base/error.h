/* Errors are sentences for the user: each names the cause and, where it can, the fix. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Sets `error` and returns false, so that a caller can write `return set_error(...)`. */
bool set_error(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* As set_error, with ": " and the text of errno appended. */
bool set_system_error(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
