/* What the parts of the reader of answers.txt share. The suite includes answer_sheet.h. */
#pragma once

#include "answer_sheet.h"
#include "base/list.h"

/* The first four are the variables, in the order of SheetRow. */
typedef enum {
    COLUMN_U,
    COLUMN_V,
    COLUMN_X,
    COLUMN_Y,
    COLUMN_INDEX,
    COLUMN_DISPLAY,
    COLUMN_OTHER
} Column;

enum { MOST_COLUMNS = 16, LONGEST_LINE = 1000, NO_ROW = -1 };

/* What a line that has no label of its own may go on with. */
typedef enum { AFTER_NOTHING, AFTER_ROW, AFTER_EXPRESSION, AFTER_FINAL_X, IN_EXPLANATION } Context;

typedef struct {
    AnswerSheet *sheet;
    GHashTable *patterns; /* Each is compiled once. */
    int line;
    Context context;
    Column columns[MOST_COLUMNS];
    int column_count;
    bool lacks_index; /* The header has no column for it. */
    SheetRow row;     /* The row being read, whose display may go on below. */
    int place;        /* Where in the table that row, or the last one, goes. */
    bool had_index;   /* That row gave its own index. */
    GString *explanation;
    GString *other_text;
} Parser;

/* ---- sheet_text.c ---- */

#define NUMBER "[+-]? *[0-9]+(?:\\.0+)?"
#define DISPLAY_ITEM "(?<![a-z])(v|fin)[ \"']*[=:]? *\\(?(" NUMBER ")(?![0-9]|\\.[0-9])\\)?"

bool matches(const Parser *parser, const char *pattern, const char *text);

/* The first group of a match, or NULL. */
char *capture(const Parser *parser, const char *pattern, const char *text);

/* Replaces `*text` with a copy in which each match is replaced. */
void rewrite(const Parser *parser, char **text, const char *pattern, const char *with);

/* A line without what word processors, spreadsheets and Markdown add, nor a comment at its end. */
char *plain_line(const Parser *parser, const char *line);

/* A line without the remarks in parentheses that follow its numbers. */
char *without_remarks(const Parser *parser, const char *line);

bool read_number(const Parser *parser, const char *text, int *value);

/* Returns the number of terms that are not 0, or 0 if `text` is not arithmetic. */
int read_sum(const char *text, int *terms);

void extend_display(const Parser *parser, SheetDisplay *display, const char *text);
char *describe_conflict(int first, int second, const char *what);

/* ---- sheet_table.c ---- */

int count_answers(const SheetRow *row);
void finish_row(Parser *parser);
bool read_table_line(Parser *parser, const char *line);

/* ---- sheet_answers.c ---- */

void extend_explanation(Parser *parser, const char *text);
bool start_explanation(Parser *parser, const char *line);

/* Within the explanation, a label counts only if its question is still open. */
bool read_labelled(Parser *parser, const char *line);

bool read_answer_below(Parser *parser, const char *line);
