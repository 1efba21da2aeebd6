/* Fills a struct from a section of exam.ini, as a table of its fields says. */
#pragma once

#include "exam/ini.h"

#include <stdbool.h>

typedef enum {
    FIELD_TEXT,   /* char *: a sentence */
    FIELD_WORD,   /* char *: the value without a trailing comment */
    FIELD_CHOICE, /* int: an index in `choices` */
    FIELD_NUMBER, /* double, not negative */
    FIELD_SHARE,  /* double, from 0 to 1 */
    FIELD_FLAG,   /* bool */
    FIELD_LIST,   /* GStrv */
    FIELD_TEXTS,  /* GStrv: one item each time the key is given */
    FIELD_GROUP,  /* GPtrArray of Group: one for each `key.name = weight: tests` */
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
