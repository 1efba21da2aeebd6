#include "model/codec.h"

#include "base/list.h"

#include <jansson.h>

struct Codec {
    json_t *object;
    Form form;
    bool *is_sound; /* NULL while writing. */
    char **stray;   /* These two are NULL unless it reads strictly. */
    json_t *asked;  /* The members that the description has named. */
};

static bool is_reading(const Codec *codec) {
    return codec->is_sound != NULL;
}

bool codec_is_private(const Codec *codec) {
    return codec->form == FORM_PRIVATE;
}

bool codec_if(const Codec *codec, bool condition) {
    return is_reading(codec) || condition;
}

void codec_require(Codec *codec, bool condition) {
    if (is_reading(codec) && !condition) {
        *codec->is_sound = false;
    }
}

static json_t *member_at(const Codec *codec, const char *key) {
    if (codec->asked != NULL) {
        json_object_set_new(codec->asked, key, json_true());
    }
    return json_object_get(codec->object, key);
}

bool codec_has(const Codec *codec, const char *key, bool written) {
    return is_reading(codec) ? member_at(codec, key) != NULL : written;
}

/* Writes `fresh` under a key, or finds what is there to read. Returns NULL if there is nothing to
 * read: always, while writing. */
#define EXCHANGE(codec, key, fresh)                                                                \
    (is_reading(codec) ? member_at(codec, key)                                                     \
                       : (json_object_set_new((codec)->object, key, fresh), (json_t *)NULL))

static json_t *string_of(const char *text) {
    g_autofree char *valid = text != NULL ? g_utf8_make_valid(text, -1) : NULL;
    return json_string(valid);
}

static const char *text_of(Codec *codec, const json_t *string) {
    codec_require(codec, json_is_string(string));
    return json_is_string(string) ? json_string_value(string) : "";
}

void code_text(Codec *codec, const char *key, char **text) {
    const json_t *found = EXCHANGE(codec, key, string_of(*text));
    if (found != NULL) {
        *text = g_strdup(text_of(codec, found));
    }
}

void code_name(Codec *codec, const char *key, char **text) {
    code_text(codec, key, text);
    codec_require(codec, *text != NULL);
}

void code_integer(Codec *codec, const char *key, int *integer) {
    const json_t *found = EXCHANGE(codec, key, json_integer(*integer));
    if (found != NULL) {
        codec_require(codec, json_is_integer(found));
        *integer = (int)json_integer_value(found);
    }
}

void code_number(Codec *codec, const char *key, double *number) {
    const json_t *found = EXCHANGE(codec, key, json_real(*number));
    if (found != NULL) {
        codec_require(codec, json_is_number(found));
        *number = json_number_value(found);
    }
}

void code_flag(Codec *codec, const char *key, bool *flag) {
    const json_t *found = EXCHANGE(codec, key, json_boolean(*flag));
    if (found != NULL) {
        codec_require(codec, json_is_boolean(found));
        *flag = json_is_true(found);
    }
}

void code_choice(Codec *codec, const char *key, unsigned *choice, const char *const *names) {
    const json_t *found = EXCHANGE(codec, key, json_string(names[*choice]));
    for (unsigned i = 0; found != NULL && names[i] != NULL; i++) {
        if (g_str_equal(names[i], text_of(codec, found))) {
            *choice = i;
            return;
        }
    }
    codec_require(codec, false);
}

static const struct {
    const char *name;
    MessageId quotation;
} AUDIENCES[] = {[FOR_EITHER] = {"either", MSG_QUOTED},
                 [FOR_STUDENT] = {"student", MSG_QUOTED_TO_STUDENT},
                 [FOR_TEACHER] = {"teacher", MSG_QUOTED_TO_TEACHER}};

static json_t *write_audience(const Codec *codec, const Message *message) {
    return message != NULL && codec->form == FORM_PUBLIC
               ? json_string(AUDIENCES[message_audience(message->id)].name)
               : NULL;
}

/* `audience` is NULL in the results of earlier releases. */
static MessageId quotation_for(const json_t *audience) {
    for (size_t i = 0; i < G_N_ELEMENTS(AUDIENCES); i++) {
        if (g_strcmp0(json_string_value(audience), AUDIENCES[i].name) == 0) {
            return AUDIENCES[i].quotation;
        }
    }
    return audience == NULL ? MSG_QUOTED : MSG_QUOTED_TO_TEACHER;
}

/* In private, a message is [id, file, arguments...]. Stored, its id is [name, audience, words],
 * so that it can be quoted by a release that no longer has it. */
static json_t *write_message(const Codec *codec, const Message *message) {
    if (message == NULL || codec->form == FORM_PUBLIC) {
        return string_of(message != NULL ? message->text : NULL);
    }
    json_t *id = codec_is_private(codec) ? json_integer(message->id)
                                         : json_pack("[sso]", message_name(message->id),
                                                     AUDIENCES[message_audience(message->id)].name,
                                                     string_of(message->text));
    json_t *parts = json_pack("[oo?]", id, string_of(message->file));
    FOR_EACH_TEXT (argument, message->arguments) {
        json_array_append_new(parts, string_of(argument));
    }
    return parts;
}

static Message *read_message(Codec *codec, const json_t *parts, const json_t *audience) {
    const json_t *head = json_array_get(parts, 0);
    const json_int_t id = json_is_array(head)
                              ? message_named(text_of(codec, json_array_get(head, 0)))
                              : json_integer_value(head);
    const char *file = json_string_value(json_array_get(parts, 1));
    g_autofree const char **arguments = g_new0(const char *, json_array_size(parts) + 1);
    for (size_t i = 2; i < json_array_size(parts); i++) {
        arguments[i - 2] = text_of(codec, json_array_get(parts, i));
    }
    if (json_is_array(parts) && id >= 0 && id < MSG_COUNT && message_accepts(id, arguments)) {
        g_autoptr(Message) message = message_new(id, arguments);
        return message_about(message, file);
    }
    return json_is_array(head) ? MESSAGE(quotation_for(json_array_get(head, 1)),
                                         text_of(codec, json_array_get(head, 2)))
                               : MESSAGE(quotation_for(audience), text_of(codec, parts));
}

void code_message(Codec *codec, const char *key, Message **message) {
    const json_t *found = EXCHANGE(codec, key, write_message(codec, *message));
    g_autofree char *beside = g_strconcat(key, "_for", NULL);
    const json_t *audience = EXCHANGE(codec, beside, write_audience(codec, *message));
    if (found != NULL) {
        *message = read_message(codec, found, audience);
    }
}

/* The array under a key: a new one to fill, or the one to read, which may be NULL. */
static json_t *array_at(Codec *codec, const char *key) {
    const json_t *found = EXCHANGE(codec, key, json_array());
    codec_require(codec, found == NULL || json_is_array(found));
    return json_object_get(codec->object, key);
}

void code_names(Codec *codec, const char *key, GPtrArray *names) {
    json_t *array = array_at(codec, key);
    for (size_t i = 0; i < MAX(names->len, json_array_size(array)); i++) {
        if (is_reading(codec)) {
            g_ptr_array_add(names, g_strdup(text_of(codec, json_array_get(array, i))));
        } else {
            json_array_append_new(array, string_of(names->pdata[i]));
        }
    }
}

void code_words(Codec *codec, const char *key, GStrv *words) {
    g_autoptr(GPtrArray) names = LIST_OF(g_free);
    for (GStrv word = *words; word != NULL && *word != NULL && !is_reading(codec); word++) {
        g_ptr_array_add(names, g_strdup(*word));
    }
    code_names(codec, key, names);
    if (is_reading(codec)) {
        g_ptr_array_add(names, NULL);
        g_strfreev(*words);
        *words = (GStrv)g_ptr_array_steal(names, NULL);
    }
}

void code_messages(Codec *codec, const char *key, GPtrArray *messages) {
    json_t *array = array_at(codec, key);
    g_autofree char *beside = g_strconcat(key, "_for", NULL);
    json_t *audiences = codec->form == FORM_PUBLIC ? array_at(codec, beside) : NULL;
    for (size_t i = 0; i < MAX(messages->len, json_array_size(array)); i++) {
        if (is_reading(codec)) {
            g_ptr_array_add(messages, read_message(codec, json_array_get(array, i),
                                                   json_array_get(audiences, i)));
        } else {
            json_array_append_new(audiences, write_audience(codec, messages->pdata[i]));
            json_array_append_new(array, write_message(codec, messages->pdata[i]));
        }
    }
}

static void descend(Codec *codec, json_t *object, Description *describe, void *value) {
    codec_require(codec, json_is_object(object));
    json_auto_t *asked = codec->stray != NULL ? json_object() : NULL;
    describe(&(Codec){object, codec->form, codec->is_sound, codec->stray, asked}, value);
    for (void *member = asked != NULL ? json_object_iter(object) : NULL;
         member != NULL && *codec->stray == NULL; member = json_object_iter_next(object, member)) {
        if (json_object_get(asked, json_object_iter_key(member)) == NULL) {
            *codec->stray = g_strdup(json_object_iter_key(member));
        }
    }
}

void code_object(Codec *codec, const char *key, Description *describe, void *value) {
    if (EXCHANGE(codec, key, json_object()) != NULL || !is_reading(codec)) {
        descend(codec, json_object_get(codec->object, key), describe, value);
    }
}

void code_list(Codec *codec, const char *key, const GPtrArray *list, Description *describe,
               Adder *add, void *owner) {
    json_t *array = array_at(codec, key);
    for (size_t i = 0; i < MAX(list->len, json_array_size(array)); i++) {
        if (!is_reading(codec)) {
            json_array_append_new(array, json_object());
        }
        descend(codec, json_array_get(array, i), describe,
                is_reading(codec) ? add(owner) : list->pdata[i]);
    }
}

char *codec_write(Description *describe, const void *value, Form form) {
    json_auto_t *object = json_object();
    describe(&(Codec){object, .form = form}, (void *)value);
    return json_dumps(object, JSON_REAL_PRECISION(12) |
                                  (form == FORM_PUBLIC ? JSON_INDENT(1) : JSON_COMPACT));
}

bool codec_read(Description *describe, void *value, Form form, const char *json) {
    json_auto_t *object = json_loads(json, 0, NULL);
    bool is_sound = true;
    descend(&(Codec){NULL, form, .is_sound = &is_sound}, object, describe, value);
    return is_sound;
}

bool codec_read_strictly(Description *describe, void *value, const char *json, char **stray) {
    json_auto_t *object = json_loads(json, JSON_REJECT_DUPLICATES, NULL);
    bool is_sound = true;
    descend(&(Codec){NULL, FORM_PRIVATE, &is_sound, .stray = stray}, object, describe, value);
    return is_sound && *stray == NULL;
}

bool is_json(const char *text) {
    json_auto_t *value = json_loads(text, 0, NULL);
    return value != NULL;
}
