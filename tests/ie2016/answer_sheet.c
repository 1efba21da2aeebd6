/* Hands each line of the sheet to the part that can read it. */
#include "sheet_parser.h"

#define SENTENCE "\\b\\pL{2,}+(?:[ ,']+\\pL++){2}"

static bool table_is_open(const Parser *parser) {
    int answers = 0;
    for (int i = 0; i < SHEET_ROWS; i++) {
        answers += count_answers(&parser->sheet->rows[i]);
    }
    return parser->context != IN_EXPLANATION || answers == 0;
}

/* A sentence is never dropped, even if it has no label or shares its line with an answer. */
static void keep_words(Parser *parser, const char *typed, bool is_read) {
    const AnswerSheet *sheet = parser->sheet;
    if (!is_read && (sheet->expression.line > 0 || sheet->final_x.line > 0 ||
                     parser->context == IN_EXPLANATION)) {
        extend_explanation(parser, typed);
    } else if (is_read &&
               (sheet->expression.line == parser->line || sheet->final_x.line == parser->line)) {
        if (matches(parser, "[:=].*?" SENTENCE, typed)) {
            extend_explanation(parser, typed);
        }
    } else if (!is_read && matches(parser, SENTENCE, typed)) {
        g_string_append_printf(parser->other_text, "%s\n", typed);
    }
}

static void read_line(Parser *parser, const char *typed) {
    g_autofree char *start = g_utf8_make_valid(typed, (gssize)strnlen(typed, LONGEST_LINE));
    const bool is_long = strlen(typed) > LONGEST_LINE;
    if (matches(parser, "^[\\s\"]*#", start) || start_explanation(parser, typed)) {
        return;
    }
    g_autofree char *line = plain_line(parser, start);
    const bool is_read = !is_long && *line != '\0' &&
                         (read_labelled(parser, line) || read_answer_below(parser, line) ||
                          (table_is_open(parser) && read_table_line(parser, line)));
    keep_words(parser, typed, is_read);
}

AnswerSheet *answer_sheet_parse(const char *text) {
    AnswerSheet *sheet = g_new0(AnswerSheet, 1);
    sheet->expression.text = g_strdup("");
    sheet->final_x.text = g_strdup("");
    g_autoptr(GHashTable) patterns =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_regex_unref);
    Parser parser = {
        .sheet = sheet,
        .patterns = patterns,
        .columns = {COLUMN_INDEX, COLUMN_U, COLUMN_V, COLUMN_X, COLUMN_Y, COLUMN_DISPLAY},
        .column_count = COLUMN_OTHER,
        .place = NO_ROW,
        .explanation = g_string_new(NULL),
        .other_text = g_string_new(NULL),
    };
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    FOR_EACH_TEXT (line, lines) {
        parser.line++;
        read_line(&parser, line);
    }
    finish_row(&parser);
    sheet->explanation.text = g_strstrip(g_string_free(parser.explanation, FALSE));
    sheet->other_text = g_strstrip(g_string_free(parser.other_text, FALSE));
    return sheet;
}

void answer_sheet_free(AnswerSheet *sheet) {
    for (int i = 0; i < SHEET_ROWS; i++) {
        g_free(sheet->rows[i].problem);
    }
    g_free(sheet->expression.text);
    g_free(sheet->expression.problem);
    g_free(sheet->final_x.text);
    g_free(sheet->final_x.problem);
    g_free(sheet->explanation.text);
    g_free(sheet->other_text);
    g_free(sheet);
}
