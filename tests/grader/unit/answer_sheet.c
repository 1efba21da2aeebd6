/* The values here are made up: the parser knows no right answer, and neither do its tests. */
#include "ie2016/sheet_parser.h"

#include "support/support.h"

static void append_row(GString *text, const SheetRow *row) {
    for (int i = 0; i < SHEET_VARIABLES; i++) {
        g_string_append_printf(text, row->known[i] ? "%d " : "? ", row->values[i]);
    }
    for (int i = 0; i < row->display.count; i++) {
        g_string_append_printf(text, "%s%d", row->display.items[i].label,
                               row->display.items[i].number);
    }
    g_string_append(text, row->display.unanswered ? "?" : "");
    g_string_append(text, row->display.has_more ? "!" : "");
    g_string_append(text, row->problem != NULL ? " problem" : "");
}

static void assert_row(const char *typed, int place, const char *expected) {
    g_autoptr(AnswerSheet) sheet = answer_sheet_parse(typed);
    g_autoptr(GString) found = g_string_new(NULL);
    append_row(found, &sheet->rows[place]);
    cr_expect_str_eq(g_strchomp(found->str), expected, "%s\ngave '%s'", typed, found->str);
}

Test(answer_sheet, the_template_answers_nothing_and_has_no_problem) {
    g_autofree char *text = get_file("student_template/ie2016", "answers.txt");
    g_autoptr(AnswerSheet) sheet = answer_sheet_parse(text);
    for (int i = 0; i < SHEET_ROWS; i++) {
        assert_row(text, i, i == 0 ? "? ? ? ?" : "? ? ? ? ?");
        cr_assert_eq(sheet->rows[i].line, sheet->rows[0].line + i);
    }
    cr_assert(sheet->expression.line > 0 && sheet->expression.count == 0);
    cr_assert(sheet->expression.problem == NULL && sheet->final_x.problem == NULL);
    cr_assert(sheet->final_x.line > 0 && !sheet->final_x.known);
    cr_assert_str_empty(sheet->explanation.text);
}

Test(answer_sheet, a_row_may_be_typed_in_many_ways) {
    const char *const ways[] = {
        "2 | -1 | 5 | -7 | 3 | v=5 fin:-7",
        "| **2** | `-1` | 5 | -7 | 3 | v=5<br>fin:-7 |",
        "2\t-1\t5\t-7\t3\t\"v=5\nfin:-7\"\t\t",
        "2\t\t-1\t5\t\t-7  3\tv=5 fin:-7",
        "2;-1,0;5,0;-7;3;v=5; fin:-7;;",
        "2,-1,5,-7,3,\"v=5, fin: -7\"",
        "i = 2   - 1   +5   −7   3.0   V = 5 / FIN:–7",
        "i=2 | ?-1 | 5? | ? -7 | 3 | ? v=5\\nfin:-7\\n",
        "2 | -1 | 5 | -7 | 3 | v=5\n  |  |  |  |  | fin:-7",
        "2 | -1 | 5 | -7 | 3 | v=5 | fin:-7",
        "2 ('2') | u=-1 | v=5 | x=-7 | y=3 | “v=5” then “fin:-7”",
        "2 | -1  5 | -7 | 3 | v=5fin:-7",
        "2 | -1 | 5 | -7 | 3 | v=5 fin:-7  # not sure",
        "\"2 | -1 | 5 | -7 | 3 | v=5 fin:-7\"",
        "i|s[i]|x|y|u|v|Affichage\n2|2|-7|3|-1|5|v=5 fin:-7",
        "display,i,u,v,x,y\n\"v=5, fin:-7\",2,-1,5,-7,3",
        "2 | ? | ? | ? | ? | ?\n2 | -1 | 5 | -7 | 3 | v=5 fin:-7",
        "explanation: first\ni u v x y display\n2 | -1 | 5 | -7 | 3 | v=5 fin:-7",
        "2 -1 5 -7 3 v=5 fin:-7\nexplanation: say\n2 0 0 0 0",
        NULL};
    FOR_EACH_TEXT (way, ways) {
        assert_row(way, 3, "-1 5 -7 3 v5fin-7");
    }
}

Test(answer_sheet, the_first_row_and_extra_columns_may_have_any_name) {
    assert_row("i,u,v,x,y,display,remark\ndépart,1,2,3,4,,easy", 0, "1 2 3 4");
}

Test(answer_sheet, an_empty_display_has_many_spellings) {
    const char *const ways[] = {"", "-", "—", "(none)", "nothing", "Rien", "\"\"", "/", NULL};
    FOR_EACH_TEXT (way, ways) {
        g_autofree char *line = g_strconcat("Init | 1 | 2 | 3 | 4 | ", way, NULL);
        assert_row(line, 0, "1 2 3 4");
    }
}

Test(answer_sheet, a_message_or_working_in_a_cell_changes_nothing) {
    const char *const ways[] = {
        "2 | -1 (sign) | 5 (0*10+5) | -7 (y+(u*v)) | 3 | v=5 fin:-7 (not 4)",
        "2 | -1 same | 10*0+5 = 5 | -7 = 3-10 | 1 -> 3 | (v=5) (fin:-7)",
        "2  -1 (sign)  5  -7  3 (as before)  v=5 fin:-7 (v=0 is not shown)", NULL};
    FOR_EACH_TEXT (way, ways) {
        assert_row(way, 3, "-1 5 -7 3 v5fin-7");
    }
    assert_row("0 | 1 | 2 | 3 | 4 | fin:3 since 4-1 is 3", 1, "1 2 3 4 fin3!");
}

Test(answer_sheet, a_display_may_lack_its_labels) {
    assert_row("0 | 1 | 2 | 3 | 4 | 5 -6", 1, "1 2 3 4 5-6");
    assert_row("0 | 1 | 2 | 3 | 4 | v=5, 6", 1, "1 2 3 4 v56");
}

Test(answer_sheet, what_cannot_be_read_is_not_guessed) {
    assert_row("0 | 1 | 2 | 3 | 4 | five and 6", 1, "1 2 3 4 !");
    assert_row("0 | 1 | 2 | 3 | 4 | fin:1.5", 1, "1 2 3 4 !");
    assert_row("0 | 1 | 2 or 3 | 3 | 4 |", 1, "1 ? 3 4  problem");
    assert_row("0 | 1 | 2.5 | 99999999999 | 4 |", 1, "1 ? ? 4  problem");
    assert_row("0 | 1 | | 3 | 4 | fin:3", 1, "1 ? 3 4 fin3 problem");
    assert_row("0\t1\t\t3\t4\tfin:3", 1, "1 ? 3 4 fin3 problem");
    assert_row("init 0 0 0 0\n0 1 2 3 fin:3", 1, "1 2 3 ?  problem");
    assert_row("0 | (1) | 2 | 3 | 4 |", 1, "? 2 3 4  problem");
    assert_row("# 0 | 1 | 2 | 3 | 4 |", 1, "? ? ? ?");
}

Test(answer_sheet, two_different_answers_name_both_lines_and_give_neither) {
    g_autoptr(AnswerSheet) sheet =
        answer_sheet_parse("0 1 2 3 4\n0 1 2 3 5\n0 1 2 3 4\nexpression: 1+2\nexpression: "
                           "1-2\nfinal x: 1\nfinal x: 2");
    assert_contains(sheet->rows[1].problem, "lines 1 and");
    cr_assert_eq(count_answers(&sheet->rows[1]), 0);
    assert_contains(sheet->expression.problem, "lines 4 and 5");
    assert_contains(sheet->final_x.problem, "lines 6 and 7");
    cr_assert(sheet->expression.count == 0 && !sheet->final_x.known);
}

Test(answer_sheet, a_sum_gives_its_signed_terms) {
    const char *const ways[] = {": 4+20-6",        " : +4 + 20 − 6 = 18", ": 4+20+(-6)",
                                ": ? (4+20)-6.",   ": ?\n\n4+20-6",       "\t4+20-6\t\t",
                                ":;\"4+20-6\";;",  ": x = 4-(6-20-6)-6?", ": 18 = 4+20-6",
                                ": 4+20-6 (= 18)", ": 4%20@6 -> 4+20-6",  NULL};
    FOR_EACH_TEXT (way, ways) {
        g_autofree char *text = g_strconcat("Expression for 4%20@6", way, NULL);
        g_autoptr(AnswerSheet) sheet = answer_sheet_parse(text);
        const bool is_nested = strstr(way, "(6") != NULL;
        const int plain[] = {4, 20, -6};
        const int nested[] = {4, -6, 20, 6, -6};
        cr_expect_eq(sheet->expression.count, is_nested ? 5 : 3, "%s", way);
        cr_expect_arr_eq(sheet->expression.terms, is_nested ? nested : plain,
                         is_nested ? sizeof nested : sizeof plain, "%s", way);
    }
}

Test(answer_sheet, any_arithmetic_gives_the_terms_that_it_shows) {
    const char *const ways[] = {
        "0+4+20-6",          "1*4+1*20+(-1)*6",      "((0 + 1 x 4) + 1×20) + -1·6", "4+(2*10+0)-6",
        "4 plus 20 minus 6", "4+20 = 24, 24-6 = 18", "4+20=24 puis 24-6",           NULL};
    FOR_EACH_TEXT (way, ways) {
        g_autofree char *text = g_strconcat("expression: ", way, NULL);
        g_autoptr(AnswerSheet) sheet = answer_sheet_parse(text);
        cr_expect_eq(sheet->expression.count, 3, "%s", way);
        cr_expect_arr_eq(sheet->expression.terms, ((int[]){4, 20, -6}), 3 * sizeof(int), "%s", way);
    }
}

Test(answer_sheet, what_is_no_sum_has_no_terms) {
    const char *const ways[] = {"4*",     "99999*99999",      "4 20", "4+", "(4+2",
                                "4%20@6", "4+20-6 or 4-20+6", NULL};
    FOR_EACH_TEXT (way, ways) {
        g_autofree char *text = g_strconcat("\nexpression for 4%20@6: ", way, NULL);
        g_autoptr(AnswerSheet) sheet = answer_sheet_parse(text);
        cr_expect_eq(sheet->expression.count, 0, "%s", way);
        assert_contains(sheet->expression.problem, "line 2");
    }
}

Test(answer_sheet, the_final_x_may_come_with_its_working) {
    const char *const ways[] = {": -41",     ": x = - 41", ": 9-50 = −41", ":\n-41", ": -41 (9-50)",
                                ": fin:-41", " = -41.0",   ": ?-41",       ",-41,,", " -41",
                                NULL};
    FOR_EACH_TEXT (way, ways) {
        g_autofree char *text = g_strconcat("- FINAL X for %9@50", way, NULL);
        g_autoptr(AnswerSheet) sheet = answer_sheet_parse(text);
        cr_expect(sheet->final_x.known && sheet->final_x.value == -41, "%s", way);
    }
    g_autoptr(AnswerSheet) hedged = answer_sheet_parse("final x: 1 = 2");
    cr_assert(!hedged->final_x.known && hedged->final_x.problem != NULL);
}

Test(answer_sheet, the_explanation_spans_lines_and_changes_no_answer) {
    g_autoptr(AnswerSheet) sheet =
        answer_sheet_parse("final x: 3\nExplanation: ? One,\n# note\nfinal x: is the sum.\n\n");
    cr_assert_str_eq(sheet->explanation.text, "One,\nfinal x: is the sum.");
    cr_assert_eq(sheet->explanation.line, 2);
    cr_assert(sheet->final_x.known && sheet->final_x.value == 3);
}

Test(answer_sheet, an_explanation_needs_no_label_and_has_no_limit) {
    g_autofree char *padding = g_strnfill(5000, 'a');
    g_autofree char *long_one = g_strconcat("It adds ", padding, " up.", NULL);
    FOR_EACH_TEXT (words,
                   TEXTS("It adds the numbers.", "Justification: sums", "Elle évalue\n\nla somme.",
                         "x is y plus u times v, so 1 + 2 gives 3", long_one)) {
        FOR_EACH_TEXT (above,
                       TEXTS("expression: 1+2\nfinal x: 3\n", "final x: 3\nexpression: 1+2\n\n",
                             "expression: 1+2\nfinal x: 3\nexplanation:\n")) {
            g_autofree char *text = g_strconcat("0 1 2 3 4\n", above, words, "\n", NULL);
            g_autoptr(AnswerSheet) sheet = answer_sheet_parse(text);
            cr_expect_str_eq(sheet->explanation.text, words);
            cr_expect(sheet->expression.count == 2 && sheet->final_x.value == 3, "%s", text);
        }
    }
}

Test(answer_sheet, a_sentence_beside_an_answer_or_above_them_is_kept) {
    g_autoptr(AnswerSheet) sheet = answer_sheet_parse(
        "i u v x y\n0 1 2 3 4\nIt adds signed numbers.\nexpression for 1%2: 1+2\n"
        "final x: 3 because each sign starts a number\nexplanation: ?");
    cr_assert_str_eq(sheet->other_text, "It adds signed numbers.");
    cr_assert_str_eq(sheet->explanation.text, "final x: 3 because each sign starts a number");
    cr_assert(sheet->final_x.known && sheet->final_x.value == 3);
}

#define PICK(random, ...)                                                                          \
    ((const char *[]){__VA_ARGS__})[g_rand_int_range(                                              \
        random, 0, sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))]

typedef struct {
    const char *separator;
    const char *border;
    const char *minus;
    bool with_index;
    int order[SHEET_VARIABLES];
} Style;

static Style random_style(GRand *random) {
    Style style = {.separator = PICK(random, " | ", "|", "\t", ";", ", ", "   "),
                   .minus = PICK(random, "-", "−", "–", "- "),
                   .with_index = g_rand_int_range(random, 0, 4) > 0};
    style.border = strchr(style.separator, '|') != NULL ? PICK(random, "", "|") : "";
    for (int i = 0; i < SHEET_VARIABLES; i++) {
        const int other = g_rand_int_range(random, 0, i + 1);
        style.order[i] = style.order[other];
        style.order[other] = i;
    }
    return style;
}

static SheetRow random_row(GRand *random, int place) {
    SheetRow row = {.display.count = place == 0 ? 0 : g_rand_int_range(random, 1, 3)};
    for (int i = 0; i < SHEET_VARIABLES; i++) {
        row.known[i] = true;
        row.values[i] = g_rand_int_range(random, -3, 6) * (g_rand_boolean(random) ? 1 : 17);
    }
    for (int i = 0; i < row.display.count; i++) {
        row.display.items[i] =
            (DisplayItem){PICK(random, "v", "fin"), g_rand_int_range(random, -20, 20)};
    }
    return row;
}

static void type_row(GString *text, GRand *random, const Style *style, const SheetRow *row,
                     int place) {
    g_string_append(text, style->border);
    if (style->with_index) {
        g_autofree char *index = g_strdup_printf("%s%d", PICK(random, "", "i="), place - 1);
        g_string_append(text, place == 0 ? "init" : index);
        g_string_append(text, style->separator);
    }
    for (int i = 0; i < SHEET_VARIABLES; i++) {
        const int value = row->values[style->order[i]];
        g_string_append_printf(text, "%s%d%s%s",
                               value < 0 ? style->minus : PICK(random, "", "", "+"), ABS(value),
                               PICK(random, "", "", ".0"), style->separator);
    }
    for (int i = 0; i < row->display.count; i++) {
        const DisplayItem *item = &row->display.items[i];
        g_string_append_printf(text, "%s%s%s%s%d",
                               i > 0 ? PICK(random, " ", ", ", " / ", "\n") : "", item->label,
                               PICK(random, "=", ":", " = ", ": "),
                               item->number < 0 ? style->minus : "", ABS(item->number));
    }
    g_string_append_printf(text, "%s%s", style->border, PICK(random, "\n", "\n\n", "  \n"));
}

static void type_header(GString *text, GRand *random, const Style *style) {
    g_string_append(text, PICK(random, "", "My answers, 12 January 2016\n", "# 1 2 3 4 5\n"));
    g_string_append_printf(text, "%s%s%s", style->border, style->with_index ? "i" : "",
                           style->with_index ? style->separator : "");
    for (int i = 0; i < SHEET_VARIABLES; i++) {
        g_string_append_printf(text, "%c%s", PICK(random, "uvxy", "UVXY")[style->order[i]],
                               style->separator);
    }
    g_string_append_printf(text, "Display%s\n%s", style->border,
                           PICK(random, "", "--|--|--|--|--|--\n"));
}

Test(answer_sheet, any_table_in_any_style_reads_back) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2016);
    for (int round = 0; round < 300; round++) {
        const Style style = random_style(random);
        g_autoptr(GString) text = g_string_new(NULL);
        type_header(text, random, &style);
        g_autoptr(GString) expected = g_string_new(NULL);
        for (int place = 0; place < SHEET_ROWS; place++) {
            const SheetRow row = random_row(random, place);
            type_row(text, random, &style, &row, place);
            append_row(expected, &row);
        }
        g_autoptr(AnswerSheet) sheet = answer_sheet_parse(text->str);
        g_autoptr(GString) found = g_string_new(NULL);
        for (int place = 0; place < SHEET_ROWS; place++) {
            append_row(found, &sheet->rows[place]);
        }
        cr_assert_str_eq(found->str, expected->str, "%s\ngave %s", text->str, found->str);
    }
}
