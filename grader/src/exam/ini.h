/* Reads an INI file and remembers the line of everything in it, so that errors can name the place.
 * (GKeyFile forgets lines, and silently merges what is repeated.) */
#pragma once

#include <glib.h>

typedef struct {
    char *key; /* In lower case. */
    char *value;
    int line;
} Setting;

typedef struct {
    char *type; /* The first word between the brackets, in lower case. */
    char *name; /* The rest, or "". */
    GPtrArray *settings;
    int line;
} Section;

/* Returns the Sections in order. A line that is indented further than its setting continues it.
 * An error's message starts with the line number and a colon. */
GPtrArray *ini_parse(const char *text, GError **error);

/* The first Setting with this key, or NULL. */
const Setting *section_setting(const Section *section, const char *key);
