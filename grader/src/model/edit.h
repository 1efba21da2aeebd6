/* One change to a source file, as a value. The repairs of code that does not compile and the
 * mutants of `examiner verify` are all edits, and edits_apply is the one engine that makes them. */
#pragma once

#include "model/message.h"

#include <glib.h>

typedef enum {
    EDIT_REPAIR,     /* It lets the code compile. */
    EDIT_TYPO,       /* Likewise, but in an answer, which pays for it. */
    EDIT_SLIP,       /* It corrects the logic of an answer, which pays for it. */
    EDIT_ADAPTATION, /* It fits code that has no fault to this compiler and these checks. */
    EDIT_PRECAUTION, /* It supplies a header that the code compiles without. */
    EDIT_INSERTION,  /* Lines of the grader's before `line`, which may be the reference's: never
                        shown. */
    EDIT_MUTATION,   /* It puts a fault in, on purpose. */
} EditKind;

typedef struct {
    EditKind kind;
    char *file;
    int line;
    int offset; /* In bytes, in the text that it was made for. */
    char *old_text;
    char *new_text;
    char
        *line_before; /* The line that it starts on, without its indentation, for people to read. */
    char *line_after;
    MessageId hint; /* For a slip: what sort of mistake it mends. */
    int mistake;    /* The edits of a run that share a number here mend one mistake; 0 is none. */
} Edit;

/* Puts `new_text` in place of the bytes of `text` from `offset` up to `end`. */
Edit *edit_new(EditKind kind, const char *file, const char *text, int offset, int end,
               const char *new_text);
Edit *edit_copy(const Edit *edit);
void edit_free(Edit *edit);

/* Whether they make the same change, wherever that is. */
bool edits_are_alike(const Edit *a, const Edit *b);

/* `text` with the Edits for `file` made, for the caller to free. Of two that overlap, the one that
 * starts first stands. No line moves: the line breaks that an edit takes out are put back. */
char *edits_apply(const GPtrArray *edits, const char *file, const char *text);
