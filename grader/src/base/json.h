/* Short ways to read and write JSON. A missing member reads as "", 0, false or an empty list. */
#pragma once

#include "model/finding.h"

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* Declares `item` and runs the loop's body for each element of an array, which may be NULL. */
#define FOR_EACH_JSON(item, array)                                                                 \
    for (size_t item##_index = 0, item##_once = 1; item##_once; item##_once = 0)                   \
        for (json_t * (item); ((item) = json_array_get(array, item##_index)); item##_index++)

const char *get_text(const json_t *object, const char *key);
double get_number(const json_t *object, const char *key);
bool get_flag(const json_t *object, const char *key);
bool text_is(const json_t *object, const char *key, const char *value);

/* Text is made valid UTF-8 first. NULL text sets nothing. */
void set_text(json_t *object, const char *key, const char *text);
void set_number(json_t *object, const char *key, double number);
void set_flag(json_t *object, const char *key, bool flag);

/* The array under `key`, which is created if need be. The object owns it. */
json_t *ensure_list(json_t *object, const char *key);

/* Appends a sentence to an array of strings, unless it is already there. */
void add_sentence(json_t *array, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The strings of an array, joined. The caller frees the result. */
char *join_texts(const json_t *array, const char *separator);

/* Something to say of one line of a student's file. `file` may be NULL and `line` 0. */
json_t *json_finding(const char *kind, const char *file, int line, const char *message);
#define finding_new(kind, ...)                                                                     \
    _Generic((kind), char *: json_finding, const char *: json_finding, default: finding_new)(kind, __VA_ARGS__)

/* Writes atomically. */
bool write_json(const char *path, const json_t *value, GError **error);
