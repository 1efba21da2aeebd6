/* A result as a student reads it while working, on one screen: the first failure in full, then the
 * marks, then what to do next. The failure comes first since it is known first: a search for slips
 * may still change the marks. */
#pragma once

#include "report/terminal.h"
#include "student/assess.h"

typedef struct {
    bool is_verbose;       /* Everything is shown, however long. */
    bool is_watching;      /* The screen is cleared first, and keys take the place of commands. */
    int rows;              /* The most that it may take. */
    int table_rows;        /* The table is shortened if the report would be longer than this. */
    const GPtrArray *done; /* If only a part is marked: ids of the others that are done; or NULL. */
} Screen;

/* A Previewer, for a Screen: prints the failure. */
char *preview_advice(const Assessment *as_written, const void *screen);

/* Prints all that the preview has not. */
void print_advice(const Assessment *assessment, const Screen *screen);

/* Why a mark's code does not compile as it was written. The caller frees the text. */
char *describe_errors(const ExamResult *result, const Mark *mark, bool colour);

/* One typo, as a finding for the caller to free. */
Finding *typo_as_error(const ExamResult *result, const Mend *mend);

/* Explains why everything reads "to do" (see lacks_blank_copy); "" where that does not apply. The
 * caller frees it. */
char *missing_blank_note(const Work *work);
