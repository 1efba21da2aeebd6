#include "model/message.h"

#include "base/list.h"
#include "model/decision.h"

#include <string.h>

static const struct {
    const char *name;
    Audience audience;
    const char *words;
} CATALOGUE[] = {
#define MSG(name, audience, words) {#name, audience, words},
#include "model/messages/all.def"
#undef MSG
};

Audience message_audience(MessageId id) {
    return CATALOGUE[id].audience;
}

const char *message_name(MessageId id) {
    return CATALOGUE[id].name;
}

MessageId message_named(const char *name) {
    static GHashTable *ids;
    if (g_once_init_enter(&ids)) {
        GHashTable *all = g_hash_table_new(g_str_hash, g_str_equal);
        for (int id = 0; id < MSG_COUNT; id++) {
            g_hash_table_insert(all, (char *)CATALOGUE[id].name, GINT_TO_POINTER(id));
        }
        g_once_init_leave(&ids, all);
    }
    void *id = NULL;
    return g_hash_table_lookup_extended(ids, name, NULL, &id) ? GPOINTER_TO_INT(id) : MSG_COUNT;
}

const char *write_digits(char digits[static 24], long long number) {
    g_snprintf(digits, 24, "%lld", number);
    return digits;
}

/* The number of the place that starts here, from 1; or 0. */
static guint place_at(const char *words) {
    const bool is_place =
        words[0] == '{' && g_ascii_isdigit(words[1]) && (words[2] == '}' || words[2] == '|');
    return is_place ? words[1] - '0' : 0;
}

bool message_accepts(MessageId id, const char *const *arguments) {
    guint places = 0;
    for (const char *cursor = CATALOGUE[id].words; *cursor != '\0'; cursor++) {
        places = MAX(places, place_at(cursor));
    }
    return places == g_strv_length((GStrv)arguments);
}

static void fill_place(GString *text, const char *place, const char *argument) {
    if (place[2] == '}') {
        g_string_append(text, argument);
        return;
    }
    const char *singular = place + 3;
    const char *word = g_str_equal(argument, "1") ? singular : strchr(singular, '|') + 1;
    g_string_append_len(text, word, (gssize)strcspn(word, "|}"));
}

char *message_words(MessageId id, const char *const *arguments) {
    g_assert(message_accepts(id, arguments));
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *cursor = CATALOGUE[id].words; *cursor != '\0'; cursor++) {
        if (place_at(cursor) > 0) {
            fill_place(text, cursor, arguments[place_at(cursor) - 1]);
            cursor = strchr(cursor, '}');
        } else {
            g_string_append_c(text, *cursor);
        }
    }
    return g_utf8_make_valid(text->str, -1);
}

void append_message(GString *out, MessageId id, const char *const *arguments) {
    g_autofree char *words = message_words(id, arguments);
    g_string_append_printf(out, "%s\n", words);
}

const char *fixed_words(MessageId id) {
    g_assert(message_accepts(id, ARGUMENTS()));
    return CATALOGUE[id].words;
}

static Message *message_made_of(MessageId id, const char *const *arguments, const char *file) {
    g_autofree char *words = message_words(id, arguments);
    Message *message = g_rc_box_new(Message);
    *message =
        (Message){id, g_strdupv((GStrv)arguments), g_strdup(file),
                  file != NULL ? WORDS(MSG_ABOUT_FILE, file, words) : g_steal_pointer(&words)};
    return message;
}

Message *message_new(MessageId id, const char *const *arguments) {
    return message_made_of(id, arguments, NULL);
}

Message *message_about(const Message *message, const char *file) {
    return message_made_of(message->id, (const char *const *)message->arguments, file);
}

Message *message_ref(const Message *message) {
    return g_rc_box_acquire((Message *)message);
}

static void message_clear(void *data) {
    Message *message = data;
    g_strfreev(message->arguments);
    g_free(message->file);
    g_free(message->text);
}

void message_unref(Message *message) {
    if (message != NULL) {
        g_rc_box_release_full(message, message_clear);
    }
}

bool messages_equal(const Message *a, const Message *b) {
    return a->id == b->id && g_strcmp0(a->file, b->file) == 0 &&
           g_strv_equal((const char *const *)a->arguments, (const char *const *)b->arguments);
}

char *message_key(const Message *message) {
    g_autofree char *arguments = short_digest((const char *const *)message->arguments);
    return short_digest(
        TEXTS(message_name(message->id), message->file != NULL ? message->file : "", arguments));
}

GPtrArray *messages_new(void) {
    return LIST_OF(message_unref);
}

void messages_take(GPtrArray *list, Message *message) {
    FOR_EACH (const Message, known, list) {
        if (messages_equal(known, message)) {
            message_unref(message);
            return;
        }
    }
    g_ptr_array_add(list, message);
}

void messages_extend(GPtrArray *list, const GPtrArray *more) {
    FOR_EACH (const Message, message, more) {
        messages_take(list, message_ref(message));
    }
}

bool messages_have(const GPtrArray *list, MessageId id) {
    FOR_EACH (const Message, message, list) {
        if (message->id == id) {
            return true;
        }
    }
    return false;
}

char *messages_text(const GPtrArray *list, const char *separator) {
    GString *text = g_string_new(NULL);
    FOR_EACH (const Message, message, list) {
        g_string_append_printf(text, "%s%s", message_index > 0 ? separator : "", message->text);
    }
    return g_string_free(text, FALSE);
}
