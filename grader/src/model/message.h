/* Something that the grader has to say: a cause, and the arguments of this case.
 *
 * Code tells messages apart by their cause, never by their words. The words are in the tables of
 * messages/, one line for each cause, where {1} stands for the first argument. That line also
 * says who may read it, which score/audience.h sees to. */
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

/* Message(MSG_FILE_MISSING, "board.c"). Arguments are strings: DIGITS(12) makes one. */
#define MESSAGE(id, ...) message_new(id, (const char *const[]){__VA_ARGS__ __VA_OPT__(, ) NULL})
#define DIGITS(number) write_digits((char[24]){0}, number)
const char *write_digits(char digits[static 24], long long number);

/* There must be as many `arguments` as the cause's words have places: see message_accepts. */
Message *message_new(MessageId id, const char *const *arguments);
bool message_accepts(MessageId id, const char *const *arguments);

Audience message_audience(MessageId id);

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
