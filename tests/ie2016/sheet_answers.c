/* The labelled answers of question 2. */
#include "sheet_parser.h"

#define LABEL_START "^[^a-z0-9]*(?:(?:q|question *)?[a-z0-9]{1,2} *[.):] *)?"
#define LABEL_END "(?:(?: +[a-z]+)* *[\"'(]*[0-9]*[%@][0-9%@]*[\"')]*[ \t]*[:=]?| *(?:[:=;,|\t]|$))"

static char *bare_answer(const Parser *parser, const char *text) {
    char *answer = g_strdelimit(g_strdup(text), "?\"", ' ');
    rewrite(parser, &answer, "^[\\s:;,|'=]+|[\\s;,|'.]+$", "");
    return answer;
}

/* The sides of "a = b = c", and a remark in parentheses at the end as one more. */
static GStrv split_sides(const Parser *parser, const char *answer) {
    g_autofree char *text = g_strdup(answer);
    rewrite(parser, &text, "(?<=[0-9)]) *\\((.*)\\)$", "=\\1");
    rewrite(parser, &text, ",? +(i\\.e\\.|so|is|gives|equals|soit|donc|because|car),? ", "=");
    return g_strsplit_set(text, "=:", -1);
}

static gint64 total_of(const SheetExpression *expression) {
    gint64 total = 0;
    for (int i = 0; i < expression->count; i++) {
        total += expression->terms[i];
    }
    return total;
}

/* The longest side counts, and one that starts from its total goes on with it: 1+2 = 3, 3-4. */
static void take_side(SheetExpression *expression, const char *side) {
    int terms[SHEET_MOST_ITEMS];
    const int count = read_sum(side, terms);
    if (expression->count > 1 && count > 1 && terms[0] == total_of(expression) &&
        expression->count + count <= SHEET_MOST_ITEMS) {
        memcpy(expression->terms + expression->count, terms + 1, (count - 1) * sizeof *terms);
        expression->count += count - 1;
    } else if (count > expression->count) {
        memcpy(expression->terms, terms, count * sizeof *terms);
        expression->count = count;
    }
}

static SheetExpression parse_expression(const Parser *parser, const char *answer) {
    SheetExpression expression = {.line = parser->line, .text = g_strdup(answer)};
    g_autofree char *text = g_strdup(answer);
    rewrite(parser, &text, "(?<=[0-9)]) *[x×·⋅] *(?=[0-9(+-])", "*");
    rewrite(parser, &text, "\\bplus\\b", "+");
    rewrite(parser, &text, "\\b(minus|moins)\\b", "-");
    rewrite(parser, &text, "(= *-?[0-9]+) *(?:[,;]|[,;]? *\\b(?:then|puis|and|et)\\b)", "\\1=");
    g_auto(GStrv) sides = split_sides(parser, text);
    FOR_EACH_TEXT (side, sides) {
        take_side(&expression, side);
    }
    if (expression.count == 0 && *answer != '\0') {
        expression.problem =
            g_strdup_printf("the expression on line %d is not what the program works out, or has "
                            "signs other than + - * and brackets",
                            parser->line);
    }
    return expression;
}

static SheetNumber parse_final_x(const Parser *parser, const char *answer) {
    SheetNumber number = {.line = parser->line, .text = g_strdup(answer)};
    g_auto(GStrv) sides = split_sides(parser, answer);
    bool agree = true;
    FOR_EACH_TEXT (side, sides) {
        int value = 0;
        if (read_number(parser, side, &value)) {
            agree = agree && (!number.known || value == number.value);
            number.known = true;
            number.value = value;
        }
    }
    number.known = number.known && agree;
    if (!number.known && *answer != '\0') {
        number.problem = g_strdup_printf("line %d does not give one whole number", parser->line);
    }
    return number;
}

static void store_expression(Parser *parser, const char *text) {
    g_autofree char *answer = bare_answer(parser, text);
    SheetExpression *stored = &parser->sheet->expression;
    SheetExpression other = parse_expression(parser, answer);
    if (*stored->text == '\0') {
        const SheetExpression blank = *stored;
        *stored = other;
        other = blank;
    } else if (*answer != '\0' && stored->problem == NULL &&
               (other.count != stored->count ||
                memcmp(other.terms, stored->terms, sizeof other.terms) != 0)) {
        stored->count = 0;
        stored->problem = describe_conflict(stored->line, other.line, "the expression");
    }
    g_free(other.text);
    g_free(other.problem);
    parser->context = *answer == '\0' ? AFTER_EXPRESSION : AFTER_NOTHING;
}

static void store_final_x(Parser *parser, const char *text) {
    g_autofree char *answer = bare_answer(parser, text);
    SheetNumber *stored = &parser->sheet->final_x;
    SheetNumber other = parse_final_x(parser, answer);
    if (*stored->text == '\0') {
        const SheetNumber blank = *stored;
        *stored = other;
        other = blank;
    } else if (*answer != '\0' && stored->problem == NULL &&
               (!other.known || other.value != stored->value)) {
        stored->known = false;
        stored->problem = describe_conflict(stored->line, other.line, "the final x");
    }
    g_free(other.text);
    g_free(other.problem);
    parser->context = *answer == '\0' ? AFTER_FINAL_X : AFTER_NOTHING;
}

void extend_explanation(Parser *parser, const char *text) {
    g_autofree char *line = g_strdup(text);
    rewrite(parser, &line, "^[\\s:;,|*]*(\\?\\s*)?|[\t;,|]{2,}$|\\s+$", "");
    g_string_append_printf(parser->explanation, "%s\n", line);
}

#define EXPLANATION_LABEL LABEL_START "(?:explanation|explication)s?[\"*_ ]*(?:[:=;,|\t?-]|$)(.*)"

bool start_explanation(Parser *parser, const char *line) {
    g_autofree char *text = capture(parser, EXPLANATION_LABEL, line);
    if (text != NULL) {
        finish_row(parser);
        SheetText *explanation = &parser->sheet->explanation;
        explanation->line = explanation->line != 0 ? explanation->line : parser->line;
        parser->context = IN_EXPLANATION;
        extend_explanation(parser, text);
    }
    return text != NULL;
}

bool read_labelled(Parser *parser, const char *line) {
    const bool explaining = parser->context == IN_EXPLANATION;
    g_autofree char *expression = capture(parser, LABEL_START "expression" LABEL_END "(.*)", line);
    g_autofree char *final_x = capture(
        parser, LABEL_START "(?:final[ _]*(?:value of )?x|x[ _]*final)" LABEL_END "(.*)", line);
    if (expression != NULL && !(explaining && *parser->sheet->expression.text != '\0')) {
        finish_row(parser);
        store_expression(parser, expression);
    } else if (final_x != NULL && !(explaining && *parser->sheet->final_x.text != '\0')) {
        finish_row(parser);
        store_final_x(parser, final_x);
    } else {
        return false;
    }
    return true;
}

bool read_answer_below(Parser *parser, const char *line) {
    if (!matches(parser, "^(\\W*(x|fin|answer) *[=:])?\\W*[0-9][^|]*$", line)) {
        return false;
    }
    if (parser->context == AFTER_EXPRESSION) {
        store_expression(parser, line);
    } else if (parser->context == AFTER_FINAL_X) {
        store_final_x(parser, line);
    } else {
        return false;
    }
    return true;
}
