/* Reads the JSON results as a teacher's script would. A missing member is "", 0, false or empty. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <string.h>

/* Declares `item` and runs the loop's body for each element of an array, which may be NULL. */
#define FOR_EACH_JSON(item, array)                                                                 \
    for (size_t item##_index = 0, item##_once = 1; item##_once; item##_once = 0)                   \
        for (json_t * (item); ((item) = json_array_get(array, item##_index)); item##_index++)

static inline const char *get_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

static inline double get_number(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static inline bool get_flag(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

static inline bool text_is(const json_t *object, const char *key, const char *value) {
    return strcmp(get_text(object, key), value) == 0;
}
