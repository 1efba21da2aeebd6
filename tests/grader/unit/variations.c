#include "exam/variations.h"

#include "base/list.h"
#include "support/support.h"

typedef struct {
    GPtrArray *cases;
    InputShape *shape;
} Given;

static void given_clear(Given *given) {
    input_shape_free(given->shape);
    g_ptr_array_unref(given->cases);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Given, given_clear)

static Case *case_of(const char *arguments, const char *input) {
    const Case run = {g_strsplit(arguments, " ", -1), g_strdup(input), g_ptr_array_new(),
                      .written = g_ptr_array_new()};
    return g_memdup2(&run, sizeof run);
}

static Given given_inputs(const char *const *texts) {
    GPtrArray *cases = LIST_OF(case_free);
    GPtrArray *inputs = LIST_OF(input_free);
    FOR_EACH_TEXT (text, texts) {
        list_add(inputs, input_of_case(list_add(cases, case_of("", text))));
    }
    return (Given){cases, input_shape_new(inputs)};
}

static GPtrArray *texts_of(const GPtrArray *inputs) {
    GPtrArray *texts = LIST_OF(g_free);
    FOR_EACH (const Input, input, inputs) {
        g_autoptr(Case) run = case_of_input(input);
        g_ptr_array_add(texts, case_as_typed(run));
    }
    return texts;
}

static GPtrArray *varied(const Given *given) {
    g_autoptr(GPtrArray) constants = LIST_OF(g_free);
    names_add(constants, "100");
    g_autoptr(GPtrArray) inputs = vary_inputs(given->shape, constants, 200);
    return texts_of(inputs);
}

static guint count_matches(const GPtrArray *texts, const char *pattern) {
    guint count = 0;
    FOR_EACH (const char, text, texts) {
        count += g_regex_match_simple(pattern, text, 0, 0);
    }
    return count;
}

static bool is_near_text(const Given *given, const char *text) {
    g_autoptr(Case) run = case_of("", text);
    g_autoptr(Input) input = input_of_case(run);
    return is_near_cases(given->shape, input);
}

Test(variations, numbers_share_a_range_only_if_they_may_change_places) {
    g_auto(Given) given = given_inputs(TEXTS("8 10 40", "17 55 90", "12 0 20"));
    cr_expect_not(is_near_text(&given, "8 80 40"));
    join_ranges(given.shape, (const bool[9]){[1 * 3 + 2] = true});
    cr_expect(is_near_text(&given, "8 80 40"));
    cr_expect_not(is_near_text(&given, "30 10 40"));
}

Test(variations, any_case_comes_back_as_it_was) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const char *const pieces[] = {"1", "-", ".", "0", " ", "\n", "é", "ab", ",", "(", "-n", "x.c"};
    for (int round = 0; round < 300; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int i = g_rand_int_range(random, 0, 12); i > 0; i--) {
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        }
        g_autoptr(Case) run = case_of(text->str, text->str);
        g_autoptr(Input) input = input_of_case(run);
        g_autoptr(Case) again = case_of_input(input);
        cr_assert_str_eq(again->input, run->input);
        cr_assert(g_strv_equal((const char *const *)again->arguments,
                               (const char *const *)run->arguments),
                  "%s", text->str);
    }
}

Test(variations, they_are_the_same_each_time_and_all_new) {
    g_auto(Given) given = given_inputs(TEXTS("5 2 9\n", "8 9 3\n", "1 4 6\n"));
    g_autoptr(GPtrArray) first = varied(&given);
    g_autoptr(GPtrArray) second = varied(&given);
    g_autoptr(GPtrArray) distinct = LIST_OF(g_free);
    FOR_EACH (const char, text, first) {
        cr_assert_str_eq(text, second->pdata[text_index]);
        names_add(distinct, text);
    }
    cr_assert_eq(distinct->len, 200);
    cr_assert_not(names_have(distinct, "5 2 9\n"));
    cr_assert_eq(count_matches(first, "^\\d+ \\d+ \\d+\n$"), 200, "no case has a negative number");
    cr_assert_gt(count_matches(first, "^(\\d) \\1 "), 5, "there are ties");
    cr_assert_gt(count_matches(first, "\\b100\\b"), 0, "a limit is tried");
}

Test(variations, a_list_changes_with_its_count) {
    g_auto(Given) given = given_inputs(TEXTS("3\n5 2 9\n", "4\n8 9 3 1\n"));
    g_autoptr(GPtrArray) texts = varied(&given);
    cr_assert_gt(count_matches(texts, "^2\n\\d+ \\d+\n$"), 0);
    cr_assert_gt(count_matches(texts, "^5\n\\d+( \\d+){4}\n$"), 0);
}

Test(variations, a_length_follows_its_word) {
    g_auto(Given) given = given_inputs(TEXTS("5 hello", "3 cat"));
    g_autoptr(GPtrArray) texts = varied(&given);
    cr_assert_gt(texts->len, 20);
    FOR_EACH (const char, text, texts) {
        cr_assert_eq(g_ascii_strtoull(text, NULL, 10), strlen(strchr(text, ' ') + 1), "%s", text);
    }
}

static GPtrArray *varied_and_reduced(const Given *given) {
    GPtrArray *texts = varied(given);
    FOR_EACH (const Input, input, given->shape->inputs) {
        g_autoptr(GPtrArray) smaller = reduce_input(given->shape, input);
        g_ptr_array_extend_and_steal(texts, texts_of(smaller));
    }
    return texts;
}

Test(variations, a_count_is_always_true_of_its_list) {
    g_auto(Given) given = given_inputs(TEXTS("4 9\n2 2 1\n", "6 3\n1 2 1 2 7\n", "3 2\n2 1\n"));
    g_autoptr(GPtrArray) texts = varied_and_reduced(&given);
    cr_assert_gt(texts->len, 100);
    cr_assert_gt(count_matches(texts, "^5 "), 0);
    FOR_EACH (const char, text, texts) {
        g_autofree char *form = g_strdup_printf("^\\d+ \\d+\n(-?\\d+[ \n]){%d}$",
                                                (int)g_ascii_strtoll(text, NULL, 10) - 1);
        cr_assert(g_regex_match_simple(form, text, 0, 0), "%s", text);
    }
}

Test(variations, rows_keep_their_width) {
    g_auto(Given) given = given_inputs(TEXTS("2\n0 3\n3 0\n", "3\n0 5\n1 7\n9 0\n", "1\n4 4\n"));
    g_autoptr(GPtrArray) texts = varied_and_reduced(&given);
    cr_assert_gt(texts->len, 100);
    cr_assert_eq(count_matches(texts, "^\\d\n(-?\\d+ -?\\d+\n)+$"), texts->len);
}

Test(variations, square_tables_lead_to_oblong_ones) {
    g_auto(Given) given =
        given_inputs(TEXTS("2 2\n1 2\n3 4\n", "3 3\n1 2 3\n4 5 6\n7 8 9\n", "1 1\n5\n"));
    g_autoptr(GPtrArray) texts = varied_and_reduced(&given);
    cr_assert_gt(count_matches(texts, "^2 3\n(\\d+ \\d+ \\d+\n){2}$"), 0);
}

Test(variations, the_choices_of_a_menu_stay_whole) {
    g_auto(Given) given = given_inputs(TEXTS("rock paper\n", "paper paper\n", "rock scissors\n",
                                             "scissors rock\n", "paper rock\n"));
    g_autoptr(GPtrArray) texts = varied_and_reduced(&given);
    cr_assert(names_have(texts, "scissors scissors\n"));
    cr_assert_eq(count_matches(texts, "^((rock|paper|scissors)\\s){2}$"), texts->len);
}

Test(variations, the_rows_of_a_board_are_no_menu) {
    g_auto(Given) given = given_inputs(TEXTS("XO\nXO\nXO\nXO\nXO\n", "OX\nOX\nXO\nOX\nXO\n"));
    g_autoptr(GPtrArray) texts = varied(&given);
    cr_assert_gt(count_matches(texts, "XX"), 0);
}

Test(variations, a_time_keeps_its_two_digits) {
    g_auto(Given) given = given_inputs(TEXTS("09:05 17:30\n", "23:45 10:15\n", "12:00 21:59\n"));
    g_autoptr(GPtrArray) texts = varied_and_reduced(&given);
    cr_assert_gt(count_matches(texts, " 0\\d:"), 0);
    cr_assert_eq(count_matches(texts, "^\\d{2,}:\\d{2,} \\d{2,}:\\d{2,}\n$"), texts->len);
    cr_assert(is_near_text(&given, "22:10 11:58\n"));
    cr_assert_not(is_near_text(&given, "45:10 11:58\n"));
}

Test(variations, a_list_may_be_negative_but_not_its_count) {
    g_auto(Given) given = given_inputs(TEXTS("3\n5 2 9\n", "4\n8 9 3 1\n", "1\n6\n"));
    g_autoptr(GPtrArray) texts = varied(&given);
    cr_assert_gt(count_matches(texts, "^\\d\n(-\\d+\\s)+$"), 0);
    cr_assert_eq(count_matches(texts, "^-"), 0);
    cr_assert_not(is_near_text(&given, "1\n-6\n"));
}

Test(variations, two_records_may_tie) {
    g_auto(Given) given = given_inputs(TEXTS("2\nann 12 40 7\nbob 9 33 15\n", "1\neve 15 2 30\n"));
    g_autoptr(GPtrArray) texts = varied(&given);
    cr_assert_gt(count_matches(texts, "^2\nann( .*\n)bob\\1$"), 0);
}

Test(variations, a_text_may_have_two_spaces_in_a_row) {
    g_auto(Given) given = given_inputs(TEXTS("one short line\n", "and more\n"));
    g_autoptr(GPtrArray) texts = varied(&given);
    cr_assert_gt(count_matches(texts, "\\w  \\w"), 0);
    cr_assert(is_near_text(&given, "one more line\n"));
    cr_assert_not(is_near_text(&given, "one  more line\n"));
}

Test(variations, commands_keep_the_forms_that_the_cases_show) {
    g_auto(Given) given =
        given_inputs(TEXTS("d 100\nw 30\nb\nq\n", "d 10\nd 25\nb\nw 5\nw 70\nq\n", "w 50\nb\nq\n"));
    g_autoptr(GPtrArray) texts = varied(&given);
    g_autoptr(GPtrArray) smaller = reduce_input(given.shape, given.shape->inputs->pdata[1]);
    g_ptr_array_extend_and_steal(texts, texts_of(smaller));
    cr_assert_gt(texts->len, 100);
    cr_assert_eq(count_matches(texts, "^([dw] \\d+\n|b\n)*q\n$"), texts->len);
    cr_assert_gt(count_matches(texts, "^w \\d+\nw"), 0);
}

Test(variations, words_that_come_once_are_no_commands) {
    g_auto(Given) given = given_inputs(TEXTS("2\nann 12\nbob 9\n", "1\neve 15\n"));
    g_autoptr(GPtrArray) texts = varied(&given);
    cr_assert_gt(count_matches(texts, "^1\n(?!ann |bob |eve )[a-z]+ \\d+\n$"), 0);
}

Test(variations, near_inputs_keep_what_every_case_shows) {
    g_auto(Given) lists = given_inputs(TEXTS("3\n2 5 9\n", "4\n1 3 8 12\n"));
    cr_assert(is_near_text(&lists, "3\n1 2 12\n"));
    cr_assert_not(is_near_text(&lists, "3\n0 2 12\n"));
    cr_assert_not(is_near_text(&lists, "3\n2 1 12\n"));
    cr_assert_not(is_near_text(&lists, "3\n2 2 12\n"));
    g_auto(Given) dates = given_inputs(TEXTS("3 1999", "28 2024"));
    cr_assert(is_near_text(&dates, "10 2000"));
    cr_assert_not(is_near_text(&dates, "2000 2000"));
    g_auto(Given) large = given_inputs(TEXTS("2\n-1000000000 2000000000\n", "3\n1 3 8\n"));
    cr_assert(is_near_text(&large, "2\n-70 50\n"));
    cr_assert_not(is_near_text(&large, "2\n50 -70\n"));
    g_auto(Given) strands = given_inputs(TEXTS("GATT", "CCA"));
    cr_assert(is_near_text(&strands, "TAGC"));
    cr_assert_not(is_near_text(&strands, "TBGC"));
}

Test(variations, smaller_inputs_are_smaller_and_keep_their_form) {
    g_auto(Given) given = given_inputs(TEXTS("3\n40 40 17\n", "2\n1 5\n"));
    const Input *input = given.shape->inputs->pdata[0];
    g_autoptr(GPtrArray) smaller = reduce_input(given.shape, input);
    g_autoptr(GPtrArray) texts = texts_of(smaller);
    FOR_EACH (const Input, each, smaller) {
        cr_assert_lt(compare_sizes(each, input), 0);
    }
    cr_assert(names_have(texts, "2\n40 40\n"));
    cr_assert(names_have(texts, "3\n2 2 1\n"));
    g_auto(Given) tables = given_inputs(TEXTS("2\n1 2\n3 4\n", "1\n7\n"));
    g_autoptr(GPtrArray) cut = reduce_input(tables.shape, tables.shape->inputs->pdata[0]);
    g_autoptr(GPtrArray) cut_texts = texts_of(cut);
    cr_assert(names_have(cut_texts, "1\n3\n"));
}

Test(variations, a_number_stays_one_beside_a_case_that_pads_its_own) {
    g_auto(Given) given = given_inputs(TEXTS("-12", "0.0001", "0000", "101"));
    g_autoptr(GPtrArray) texts = varied(&given);
    cr_assert_gt(texts->len, 10);
    FOR_EACH (const char, text, texts) {
        cr_assert(g_regex_match_simple("^-?[0-9]+(\\.[0-9]+)?$", text, 0, 0), "%s", text);
    }
}

Test(variations, a_character_that_the_reference_looks_for_is_tried) {
    g_auto(Given) given = given_inputs(TEXTS("level", "cat"));
    g_autoptr(GPtrArray) without = varied(&given);
    g_string_assign(given.shape->foreseen, "z");
    g_autoptr(GPtrArray) with = varied(&given);
    cr_expect_eq(count_matches(without, "z"), 0);
    cr_expect_gt(count_matches(with, "z"), 0);
}

Test(variations, capitals_come_only_where_the_reference_minds_them) {
    g_auto(Given) given = given_inputs(TEXTS("level", "cat"));
    for (int minds = 0; minds < 2; minds++) {
        given.shape->has_letter_case = minds;
        g_autoptr(GPtrArray) texts = varied(&given);
        g_autofree char *all = names_joined(texts, " ");
        cr_assert_eq(strpbrk(all, G_CSET_A_2_Z) != NULL, minds);
    }
}
