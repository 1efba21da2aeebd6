/* Reads an INI file and remembers the line of everything in it, so that errors can name the place.
 * (GKeyFile forgets lines, and silently merges what is repeated.) */
#pragma once

#include <glib.h>
#include <stdbool.h>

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

/* Fills a struct from a section of exam.ini, as a table of its fields says. */

typedef enum {
    FIELD_TEXT,    /* char *: a sentence */
    FIELD_WORD,    /* char *: the value without a trailing comment */
    FIELD_CHOICE,  /* int: an index in `choices` */
    FIELD_COMPARE, /* Comparison */
    FIELD_NUMBER,  /* double, not negative */
    FIELD_SHARE,   /* double, from 0 to 1 */
    FIELD_FLAG,    /* bool */
    FIELD_LIST,    /* GStrv */
    FIELD_TEXTS,   /* GStrv: one item each time the key is given */
    FIELD_GROUP,   /* GPtrArray of Group: one for each `key.name = weight: tests` */
    FIELD_RULE,    /* Rule[RULE_KINDS]: one for each `rule.kind = cost: names` */
} FieldType;

typedef struct {
    const char *key; /* NULL ends a table. */
    FieldType type;
    void *target;
    bool required;
    const char *choices;
} Field;

/* Lists that the section does not set come out empty. An error's message starts with its line. */
bool read_fields(const Section *section, const Field *fields, GError **error);
