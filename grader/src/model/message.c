#include "model/message.h"

#include "base/list.h"

#include <string.h>

static const char *const WORDS[] = {
#define MSG(name, audience, words) words,
#include "model/messages/all.def"
#undef MSG
};

static const Audience AUDIENCES[] = {
#define MSG(name, audience, words) audience,
#include "model/messages/all.def"
#undef MSG
};

Audience message_audience(MessageId id) {
    return AUDIENCES[id];
}

const char *write_digits(char digits[static 24], long long number) {
    g_snprintf(digits, 24, "%lld", number);
    return digits;
}

/* The number of the place that starts here, from 1; or 0. */
static guint place_at(const char *words) {
    return words[0] == '{' && g_ascii_isdigit(words[1]) && words[2] == '}' ? words[1] - '0' : 0;
}

bool message_accepts(MessageId id, const char *const *arguments) {
    guint places = 0;
    for (const char *cursor = WORDS[id]; *cursor != '\0'; cursor++) {
        places = MAX(places, place_at(cursor));
    }
    return places == g_strv_length((GStrv)arguments);
}

static Message *message_made_of(MessageId id, const char *const *arguments, const char *file) {
    g_assert(message_accepts(id, arguments));
    g_autoptr(GString) text = g_string_new(file);
    g_string_append(text, file != NULL ? ": " : "");
    for (const char *cursor = WORDS[id]; *cursor != '\0'; cursor++) {
        if (place_at(cursor) > 0) {
            g_string_append(text, arguments[place_at(cursor) - 1]);
            cursor += 2;
        } else {
            g_string_append_c(text, *cursor);
        }
    }
    Message *message = g_rc_box_new(Message);
    *message = (Message){id, g_strdupv((GStrv)arguments), g_strdup(file),
                         g_utf8_make_valid(text->str, -1)};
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
