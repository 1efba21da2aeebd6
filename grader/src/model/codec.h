/* Reads and writes structs as JSON. One function describes a struct, member by member, and serves
 * both ways, so the two cannot drift apart; the *_json.c files have most descriptions. A member
 * that the JSON lacks keeps the value that it had. */
#pragma once

#include "model/message.h"

typedef struct Codec Codec;
typedef void Description(Codec *codec, void *value);

typedef enum {
    FORM_PRIVATE, /* One line, with all that the struct holds. */
    FORM_STORED,  /* One line that later releases read: what is public, and messages by name. */
    FORM_PUBLIC,  /* For people and their scripts: indented, and messages have no id. */
} Form;

/* The caller frees the text. */
char *codec_write(Description *describe, const void *value, Form form);

/* Fills in `value`. False if the text is not JSON, or a member is missing or of another type. */
bool codec_read(Description *describe, void *value, Form form, const char *json);

/* Likewise, in the private form, for a text that a person may have edited: it also fails on a
 * member that the description does not know, and puts its name in `stray` for the caller to free.
 */
bool codec_read_strictly(Description *describe, void *value, const char *json, char **stray);

bool is_json(const char *text);

/* ---- For descriptions ---- */

bool codec_is_private(const Codec *codec);

/* Whether to go on to a member that is written only if `condition` holds. Reading always does. */
bool codec_if(const Codec *codec, bool condition);

/* While reading, fails the whole unless `condition` holds. */
void codec_require(Codec *codec, bool condition);

/* Whether the JSON that is being read has this member; `written` if it is being written. */
bool codec_has(const Codec *codec, const char *key, bool written);

void code_text(Codec *codec, const char *key, char **text);          /* NULL is not written. */
void code_message(Codec *codec, const char *key, Message **message); /* Likewise. */
void code_name(Codec *codec, const char *key, char **text); /* One that readers may count on. */
void code_integer(Codec *codec, const char *key, int *integer);
void code_number(Codec *codec, const char *key, double *number);
void code_flag(Codec *codec, const char *key, bool *flag);

/* An enum, by the names of its values in order. */
void code_choice(Codec *codec, const char *key, unsigned *choice, const char *const *names);

/* More members of the same struct, in an object of their own. */
void code_object(Codec *codec, const char *key, Description *describe, void *value);

/* In public, the audience of the messages under a key is in the member "<key>_for". */
void code_messages(Codec *codec, const char *key, GPtrArray *messages);

void code_names(Codec *codec, const char *key, GPtrArray *names);
void code_words(Codec *codec, const char *key, GStrv *words); /* NULL comes back empty. */

/* A list of structs. To read one, `add` appends an empty struct to `owner` and returns it. */
typedef void *Adder(void *owner);
void code_list(Codec *codec, const char *key, const GPtrArray *list, Description *describe,
               Adder *add, void *owner);
