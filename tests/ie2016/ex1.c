/* Exercise 1. Every expected value comes from running the subject's program. */
#include "answer_sheet.h"
#include "judge.h"

#define TRACED "@12%4"
#define TRANSLATED "7%30@5"
#define EVALUATED "%100@1@9"

typedef struct {
    int u, v, x, y;
} State;

static State initial_state(const char *word) {
    return (State){.u = g_ascii_isdigit(word[0])};
}

/* Unsigned arithmetic, since a student's previous row may hold anything. */
static State step(State state, char character) {
    if (g_ascii_isdigit(character)) {
        state.v = (int)(10U * state.v + g_ascii_digit_value(character));
    } else {
        state = (State){character == '@' ? -1 : 1, 0, state.x, state.x};
    }
    state.x = (int)(state.y + (unsigned)state.u * state.v);
    return state;
}

static State state_after(const char *word, size_t length) {
    State state = initial_state(word);
    for (size_t i = 0; i < length; i++) {
        state = step(state, word[i]);
    }
    return state;
}

/* What the turn that ends in this state displays. Row 0 is init. */
static char *display_of(int row, State state) {
    if (row == 0) {
        return g_strdup("");
    }
    return g_ascii_isdigit(TRACED[row - 1]) ? g_strdup_printf("v=%d fin:%d", state.v, state.x)
                                            : g_strdup_printf("fin:%d", state.x);
}

static char *written_display(const SheetDisplay *display) {
    GString *text = g_string_new(display->unreadable ? "?" : "");
    for (const DisplayItem *item = display->items; item < display->items + display->count; item++) {
        g_string_append_printf(text, "%s%s%c%d", text->len > 0 ? " " : "", item->label,
                               g_str_equal(item->label, "v") ? '=' : ':', item->number);
    }
    return g_string_free(text, FALSE);
}

static int known_count(const SheetRow *row) {
    return row->known[0] + row->known[1] + row->known[2] + row->known[3];
}

static State state_of(const SheetRow *row) {
    return (State){row->values[0], row->values[1], row->values[2], row->values[3]};
}

static bool row_shows(const AnswerSheet *sheet, int index, State state) {
    const SheetRow *row = &sheet->rows[index];
    const State written = state_of(row);
    return known_count(row) == SHEET_VARIABLES && memcmp(&written, &state, sizeof state) == 0 &&
           g_str_equal(written_display(&row->display), display_of(index, state));
}

/* A slip costs its own row only: the next ones count if they follow from it. */
static bool follows_own_row(const AnswerSheet *sheet, int index) {
    return index > 0 && known_count(&sheet->rows[index - 1]) == SHEET_VARIABLES &&
           row_shows(sheet, index, step(state_of(&sheet->rows[index - 1]), TRACED[index - 1]));
}

static const char *wrong_cells(const SheetRow *row, State right) {
    const int values[] = {right.u, right.v, right.x, right.y};
    GString *names = g_string_new(NULL);
    for (int i = 0; i < SHEET_VARIABLES; i++) {
        if (!row->known[i] || row->values[i] != values[i]) {
            g_string_append_printf(names, names->len > 0 ? ", %c" : "%c", "uvxy"[i]);
        }
    }
    return names->len > 0 ? names->str : "the display";
}

static void refuse_if_ambiguous(const char *problem) {
    if (problem != NULL) {
        ask_for_review(problem);
        fail("%s", problem);
    }
}

static void check_row(int index) {
    const AnswerSheet *sheet = answer_sheet_parse(answer_text());
    const SheetRow *row = &sheet->rows[index];
    const State right = state_after(TRACED, index);
    const char *name =
        index == 0 ? "the init row" : g_strdup_printf("the row for i = %d", index - 1);
    refuse_if_ambiguous(row->problem);
    if (row_shows(sheet, index, right) || follows_own_row(sheet, index)) {
        return;
    }
    if (known_count(row) == 0) {
        fail_unanswered("%s is not filled in", name);
    }
    hint("A slip costs its own row only: later rows count if they follow from it.");
    if (row->display.unreadable) {
        ask_for_review(g_strdup_printf(
            "the display cell on line %d of answers.txt could not be read", row->line));
        hint("In the display column, write only what is printed, as the program prints it.");
    }
    if (!may_reveal_answers()) {
        fail("%s (line %d) is %s", name, row->line,
             known_count(row) < SHEET_VARIABLES ? "not complete" : "not right");
    }
    fail(
        "%s (line %d) has %s wrong: expected u = %d, v = %d, x = %d, y = %d and the display \"%s\"",
        name, row->line, wrong_cells(row, right), right.u, right.v, right.x, right.y,
        display_of(index, right));
}

Test(ex1_q1, row_init, .description = "the values before the loop") {
    check_row(0);
}

Test(ex1_q1, row_0, .description = "the row for i = 0") {
    check_row(1);
}

Test(ex1_q1, row_1, .description = "the row for i = 1") {
    check_row(2);
}

Test(ex1_q1, row_2, .description = "the row for i = 2") {
    check_row(3);
}

Test(ex1_q1, row_3, .description = "the row for i = 3") {
    check_row(4);
}

Test(ex1_q1, row_4, .description = "the row for i = 4") {
    check_row(5);
}

static char *written_out(const int *terms, int count) {
    GString *text = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        g_string_append_printf(text, i > 0 ? "%+d" : "%d", terms[i]);
    }
    return g_string_free(text, FALSE);
}

/* Each run of digits contributes the change that it makes to x. */
static char *expression_of(const char *word) {
    int terms[SHEET_MOST_ITEMS];
    int count = 0;
    for (size_t end = 1; end <= strlen(word); end++) {
        if (g_ascii_isdigit(word[end - 1]) && !g_ascii_isdigit(word[end])) {
            terms[count++] = state_after(word, end).x - state_after(word, end).y;
        }
    }
    return written_out(terms, count);
}

static void judge_line(const char *what, const char *typed, int line, bool is_right,
                       const char *right) {
    if (*typed == '\0') {
        fail_unanswered("%s is not filled in", what);
    }
    if (!is_right) {
        fail("%s (line %d) is not %s%s%s", what, line, typed, may_reveal_answers() ? ", but " : "",
             may_reveal_answers() ? right : "");
    }
}

Test(ex1_q2, expression, .description = "the expression that " TRANSLATED " stands for") {
    const AnswerSheet *sheet = answer_sheet_parse(answer_text());
    const SheetExpression *answer = &sheet->expression;
    if (*sheet->explanation.text != '\0') {
        show_to_teacher(sheet->explanation.text);
    }
    refuse_if_ambiguous(answer->problem);
    const char *right = expression_of(TRANSLATED);
    hint("Write an ordinary arithmetic expression, with the numbers in the order of the string.");
    judge_line("the expression", answer->text, answer->line,
               g_str_equal(written_out(answer->terms, answer->count), right), right);
}

Test(ex1_q2, final_x, .description = "the final x for " EVALUATED) {
    const SheetNumber *answer = &answer_sheet_parse(answer_text())->final_x;
    refuse_if_ambiguous(answer->problem);
    const int right = state_after(EVALUATED, strlen(EVALUATED)).x;
    judge_line("the final x", answer->text, answer->line, answer->known && answer->value == right,
               g_strdup_printf("%d", right));
}
