/* Reads answers.txt as people type it. It knows the sheet's layout, and no right answer.
 * Every `line` counts from 1 and is 0 for what is absent. Every `problem` is NULL, or a sentence
 * that names the line and says why what stands there cannot be read in just one way. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { SHEET_ROWS = 6, SHEET_VARIABLES = 4, SHEET_MOST_ITEMS = 16 };

typedef struct {
    const char *label; /* "v" or "fin"; empty for a number on its own. */
    int number;
} DisplayItem;

typedef struct {
    DisplayItem items[SHEET_MOST_ITEMS];
    int count;
    bool unanswered; /* It was left as "?". */
    bool has_more;   /* It holds something besides its items, such as a remark. */
} SheetDisplay;

typedef struct {
    int line;
    bool known[SHEET_VARIABLES]; /* u, v, x, y: whether the cell holds a whole number. */
    int values[SHEET_VARIABLES];
    SheetDisplay display;
    char *problem;
} SheetRow;

typedef struct {
    int line;
    char *text;                  /* As typed; empty if unanswered, never NULL. */
    int terms[SHEET_MOST_ITEMS]; /* With their signs: 0+1-1*(2+3) has 1, -2, -3. */
    int count;                   /* 0 unless the text is a sum. */
    char *problem;
} SheetExpression;

typedef struct {
    int line;
    char *text; /* As typed; empty if unanswered, never NULL. */
    bool known;
    int value;
    char *problem;
} SheetNumber;

typedef struct {
    int line;
    char *text;    /* Empty if unanswered, never NULL. */
    char *problem; /* Always NULL: any text is an explanation, and several are joined. */
} SheetText;

typedef struct {
    SheetRow rows[SHEET_ROWS]; /* init, then index 0 to 4. */
    SheetExpression expression;
    SheetNumber final_x;
    SheetText explanation; /* With or without its label, once question 2 has begun. */
    char *other_text;      /* The sentences above that, which may explain too. Never NULL. */
} AnswerSheet;

/* `text` is as decode_text gives it. Never fails. */
AnswerSheet *answer_sheet_parse(const char *text);
void answer_sheet_free(AnswerSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AnswerSheet, answer_sheet_free)
