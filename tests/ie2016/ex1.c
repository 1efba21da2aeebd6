/* Exercise 1. Every expected value comes from running the subject's program. */
#include "base/list.h"
#include "judge.h"
#include "sheet_trace.h"

#define TRACED "@12%4"
#define TRANSLATED "7%30@5"
#define EVALUATED "%100@1@9"

enum { X = 2, Y = 3 };

Test(ex1_q1, table, .description = "each cell of the table") {
    const TraceMark mark =
        mark_trace(answer_sheet_parse(answer_text()), TRACED, may_reveal_answers());
    if (mark.is_blank) {
        fail_unanswered("the table is not filled in");
    }
    if (mark.doubt != NULL) {
        ask_for_review(mark.doubt);
    }
    if (*mark.faults != '\0') {
        hint("A wrong value costs once: later ones count if they follow from it.");
        fail_partly(mark.share, "%s", mark.faults);
    }
}

/* Each run of digits contributes the change that it makes to x. */
static SheetExpression expression_of(const char *word) {
    SheetExpression sum = {0};
    GString *text = g_string_new(NULL);
    for (size_t end = 1; end <= strlen(word); end++) {
        if (g_ascii_isdigit(word[end - 1]) && !g_ascii_isdigit(word[end])) {
            const TraceState state = trace_state(word, end);
            sum.terms[sum.count] = state.values[X] - state.values[Y];
            g_string_append_printf(text, sum.count > 0 ? "%+d" : "%d", sum.terms[sum.count]);
            sum.count++;
        }
    }
    sum.text = text->str;
    return sum;
}

/* The terms may come in any order. A sum with one of them wrong keeps a third. */
static double share_of_expression(const SheetExpression *answer) {
    const SheetExpression right = expression_of(TRANSLATED);
    int missing = 0;
    for (int i = 0; i < right.count; i++) {
        bool is_there = false;
        for (int j = 0; j < answer->count; j++) {
            is_there |= answer->terms[j] == right.terms[i];
        }
        missing += !is_there;
    }
    return answer->count != right.count || missing > 1 ? 0 : missing == 1 ? 1.0 / 3 : 1;
}

static int right_final_x(void) {
    return trace_state(EVALUATED, strlen(EVALUATED)).values[X];
}

static void refuse_if_ambiguous(const char *problem) {
    if (problem != NULL) {
        ask_for_review(problem);
        fail("%s", problem);
    }
}

static void judge_line(const char *what, const char *typed, int line, double share,
                       const char *right) {
    if (*typed == '\0') {
        fail_unanswered("%s is not filled in", what);
    }
    if (share < 1) {
        fail_partly(share, "%s on line %d is not right: you wrote %s%s%s", what, line, typed,
                    may_reveal_answers() ? ", expected " : "", may_reveal_answers() ? right : "");
    }
}

Test(ex1_q2, expression, .description = "the expression that " TRANSLATED " stands for") {
    const AnswerSheet *sheet = answer_sheet_parse(answer_text());
    const SheetExpression *answer = &sheet->expression;
    const char *heading = *sheet->other_text != '\0' ? "\n\nAbove question 2:\n" : "";
    char *words =
        g_strstrip(g_strconcat(sheet->explanation.text, heading, sheet->other_text, NULL));
    if (*words != '\0') {
        show_to_teacher(words);
    }
    refuse_if_ambiguous(answer->problem);
    hint("Write an ordinary arithmetic expression that shows each number of the string.");
    judge_line("the expression", answer->text, answer->line, share_of_expression(answer),
               expression_of(TRANSLATED).text);
}

Test(ex1_q2, final_x, .description = "the final x for " EVALUATED) {
    const AnswerSheet *sheet = answer_sheet_parse(answer_text());
    const SheetNumber *answer = &sheet->final_x;
    refuse_if_ambiguous(answer->problem);
    judge_line("the final x", answer->text, answer->line,
               answer->known && answer->value == right_final_x(),
               g_strdup_printf("%d", right_final_x()));
    if (share_of_expression(&sheet->expression) == 1 &&
        !g_regex_match_simple("\\pL", sheet->explanation.text, 0, 0)) {
        ask_for_review("ex1.q2 has its two answers right, but no explanation");
    }
}

/* ---- Practice ---- */

/* Without the characters that change no variable: the zeros before a number, and any letter. */
static char *essence_of(const char *word) {
    return g_strjoinv("", g_regex_split_simple("[^0-9@%]|(?<![0-9])0+(?=[0-9])", word, 0, 0));
}

/* Whether its table has most of the rows of one that is asked for. */
static bool gives_an_answer_away(const char *word) {
    const char *essence = essence_of(word);
    bool does = false;
    FOR_EACH_TEXT (asked, TEXTS(TRACED, TRANSLATED, EVALUATED)) {
        does |= strstr(essence, g_strndup(asked, strlen(asked) - 1)) != NULL;
    }
    return does;
}

static const char *table_of(const char *word) {
    GString *table = g_string_new("i    | u  | v    | x    | y    | display\n");
    for (size_t length = 0; length <= strlen(word); length++) {
        const TraceState state = trace_state(word, length);
        const int *values = state.values;
        g_string_append_printf(table, "%-4s | %-2d | %-4d | %-4d | %-4d |",
                               length > 0 ? g_strdup_printf("%zu", length - 1) : "init", values[0],
                               values[1], values[X], values[Y]);
        if (length > 0 && g_ascii_isdigit(word[length - 1])) {
            g_string_append_printf(table, " v=%d", values[1]);
        }
        g_string_append(table, length > 0 ? g_strdup_printf(" fin:%d\n", values[X]) : "\n");
    }
    return table->str;
}

Test(ex1_q1, practice, .data = FOR_PRACTICE) {
    const char *word = practice_words();
    if (!g_regex_match_simple("^(?!.*[0-9]{9})[!-~]{1,20}$", word, 0, 0)) {
        fail("Choose a string of up to 20 characters, with no space and no huge number: make try "
             "Q=ex1.q1 ARGS=3@21");
    }
    if (gives_an_answer_away(word)) {
        fail("That is too near a string of the exercise. Choose another.");
    }
    if (*practice_input() == '\0') {
        show_practice(table_of(word));
        return;
    }
    if (strlen(word) >= SHEET_ROWS) {
        fail("A table of your own is checked for a string of up to %d characters.", SHEET_ROWS - 1);
    }
    const TraceMark mark = mark_trace(answer_sheet_parse(practice_input()), word, true);
    if (*mark.faults != '\0') {
        fail("%s", mark.faults);
    }
    show_practice("Your table is right.\n");
}
