/* The catalogue of all that is said of a student's work: an id, and the arguments of this case.
 *
 * Code tells messages apart by their id, never by their words. The words are in the tables of
 * messages/, one line for each id. There {1} stands for the first argument, and {1|cell|cells} for
 * the first word if that argument is 1, else the second. The line also says who may read it, which
 * score/audience.h sees to. Markers' files hold digests of ids, so an id keeps its name.
 *
 * An error that stops a command is never stored or compared, and stays beside its code. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The teacher may read everything. */
typedef enum {
    FOR_EITHER, /* By where it stands: the teacher's as a reason for a review, else the student's.
                 */
    FOR_STUDENT,
    FOR_TEACHER, /* It asks for a look, voices a suspicion, or tells of the exam or of others. */
} Audience;

typedef enum {
#define MSG(name, audience, words) name,
#include "model/messages/all.def"
#undef MSG
    MSG_COUNT
} MessageId;

/* A message never changes, so lists share it. */
typedef struct {
    MessageId id;
    GStrv arguments;
    char *file; /* What it is said of, where the reader could not tell; or NULL. */
    char *text; /* The whole of it in words, as valid UTF-8. */
} Message;

/* MESSAGE(MSG_FILE_MISSING, "board.c"). Arguments are strings: DIGITS(12) makes one. */
#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__ __VA_OPT__(, ) NULL})
#define MESSAGE(id, ...) message_new(id, ARGUMENTS(__VA_ARGS__))
#define DIGITS(number) write_digits((char[24]){0}, number)
const char *write_digits(char digits[static 24], long long number);

/* There must be as many `arguments` as the words have places: see message_accepts. */
Message *message_new(MessageId id, const char *const *arguments);
bool message_accepts(MessageId id, const char *const *arguments);

/* The words alone, for the caller to free; the same, as a line at the end of a GString; and those
 * of a message that takes no argument. */
#define WORDS(id, ...) message_words(id, ARGUMENTS(__VA_ARGS__))
#define add_line(out, id, ...) append_message(out, id, ARGUMENTS(__VA_ARGS__))
char *message_words(MessageId id, const char *const *arguments);
void append_message(GString *out, MessageId id, const char *const *arguments);
const char *fixed_words(MessageId id);

Audience message_audience(MessageId id);
const char *message_name(MessageId id);    /* "MSG_FILE_MISSING" */
MessageId message_named(const char *name); /* Or MSG_COUNT. */

/* A short name for a message, which no rewording changes. The caller frees it. */
char *message_key(const Message *message);

/* The same message, said of a file: "board.c: A missing ; was supplied." */
Message *message_about(const Message *message, const char *file);

Message *message_ref(const Message *message);
void message_unref(Message *message); /* Accepts NULL. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Message, message_unref)
bool messages_equal(const Message *a, const Message *b);

/* ---- Lists of messages, in which none stands twice ---- */

GPtrArray *messages_new(void);

/* add_message(list, MSG_FILE_MISSING, "board.c") */
#define add_message(list, ...) messages_take(list, MESSAGE(__VA_ARGS__))
void messages_take(GPtrArray *list, Message *message);
void messages_extend(GPtrArray *list, const GPtrArray *more);
bool messages_have(const GPtrArray *list, MessageId id);

/* Their words, joined. The caller frees the result. */
char *messages_text(const GPtrArray *list, const char *separator);
