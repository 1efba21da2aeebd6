#include "judge/presentation.h"

#include "base/list.h"
#include "support/support.h"

/* Each case is "typed|expected|printed", where ~ stands for a read. Returns a letter for each: y if
 * it is right but for its wording, or else n; and a ? if the words vary. */
static char *judge_with(Comparison comparison, const char *literals, const char *const *cases) {
    g_autoptr(GPtrArray) parts = LIST_OF(g_strfreev);
    g_autoptr(GPtrArray) typed = g_ptr_array_new();
    g_autoptr(GPtrArray) expected = g_ptr_array_new();
    FOR_EACH_TEXT (text, cases) {
        g_autoptr(GString) marked = g_string_new(text);
        g_string_replace(marked, "~", READ_SIGN, 0);
        char **three = list_add(parts, g_strsplit(marked->str, "|", 3));
        g_ptr_array_add(typed, three[0]);
        g_ptr_array_add(expected, three[1]);
    }
    g_ptr_array_add(expected, NULL);
    g_autoptr(Lexicon) lexicon =
        lexicon_new((Standard){comparison, 1e-6, SPACES_FREE}, literals,
                    (const char *const *)typed->pdata, (const char *const *)expected->pdata);
    g_autoptr(GPtrArray) transcripts = LIST_OF(g_free);
    FOR_EACH (const Example, example, lexicon->examples) {
        LIST_ADD(transcripts, Transcript, example, ((char **)parts->pdata[example_index])[2],
                 .is_right = false);
    }
    const bool words_vary = forgive_wording(lexicon, transcripts, transcripts->len);
    GString *verdicts = g_string_new(NULL);
    FOR_EACH (const Transcript, transcript, transcripts) {
        g_string_append_c(verdicts, transcript->is_right ? 'y' : 'n');
    }
    return g_string_free(g_string_append(verdicts, words_vary ? "?" : ""), FALSE);
}

#define EXPECT_WITH(comparison, verdicts, literals, ...)                                           \
    do {                                                                                           \
        g_autofree char *found = judge_with(comparison, literals, TEXTS(__VA_ARGS__));             \
        cr_expect_str_eq(found, verdicts);                                                         \
    } while (0)
#define EXPECT(...) EXPECT_WITH(COMPARE_SPACING, __VA_ARGS__)

Test(presentation, labels_prompts_and_punctuation_are_wording) {
    EXPECT("yy", "Sum:", "1 2|3|Sum: 3", "5 9|14|Sum: 14");
    EXPECT("yy", "", "1 2|The sum is 3.|3", "5 9|The sum is 14.|14");
    EXPECT("yy", "Enter 2 numbers:", "1 2|3|Enter 2 numbers: ~~3", "5 9|14|Enter 2 numbers: ~~14");
    EXPECT("yy", "Value ? total", "2 7 8|15|~Value 1? ~Value 2? ~total 15",
           "1 4|4|~Value 1? ~total 4");
    EXPECT("yyy", "", "1|1, 2|1 2", "2|2, 4, 6|2 4 6", "3|3|3");
    EXPECT("yyy", "", "1|1 -> 2|1 2", "2|2 -> 4 -> 6|2 4 6", "3|3|3");
}

Test(presentation, the_references_own_prompts_may_be_left_out) {
    EXPECT("yyy", "", "2 7 8|How many: Number 1: Number 2: Sum 15|15",
           "1 4|How many: Number 1: Sum 4|4",
           "3 1 1 9|How many: Number 1: Number 2: Number 3: Sum 11|11");
}

Test(presentation, letter_case_and_misspellings_are_wording) {
    EXPECT("yy", "yes no", "4|YES|yes", "5|NO|no");
    EXPECT("yyy", "Isoceles scalene", "1|Isosceles|Isoceles", "2|Scalene|scalene",
           "3|Isosceles|Isoceles");
    EXPECT("yyy", "Acute Obtuse Invalid", "1|Acute triangle|Acute", "2|Obtuse triangle|Obtuse",
           "3|Invalid|Invalid");
    EXPECT("y", "hello world", "|Hello, World!|hello world");
}

Test(presentation, padding_and_precision_are_wording) {
    EXPECT("yy", ":", "65|1:05|1:5", "130|2:10|2:10");
    EXPECT("yy", "", "10|3.33|3.333333", "20|6.67|6.666667");
    EXPECT("yy", "", "2|2 -3 2|2-32", "7|7 2 -3|72-3");
}

Test(presentation, the_input_may_be_repeated_or_not) {
    EXPECT("yyy", "+ =", "1 2|3|1 + 2 = 3", "5 0|5|5 + 0 = 5", "4 4|8|4 + 4 = 8");
    EXPECT("yy", "odd even", "3|3 is odd|odd", "8|8 is even|even");
    EXPECT("yy", "is at", "2 4 8 8|1|8 is at 1", "3 5 6 7 7|2|7 is at 2");
}

Test(presentation, the_input_may_be_repeated_in_words_that_follow_the_case) {
    EXPECT("yyy", "+ - * =", "1 2 3|5|2 + 3 = 5", "2 9 5|4|9 - 5 = 4", "3 6 7|42|6 * 7 = 42");
    EXPECT("yyn", "+ - * =", "1 2 3|5|2 + 3 = 5", "2 9 5|4|9 - 5 = 4", "3 6 7|42|6 * 7 = 13");
    EXPECT("yyy?", "+ / = cannot divide by zero", "1 2 3|5|2 + 3 = 5", "4 9 3|3|9 / 3 = 3",
           "4 6 0|division by zero|cannot divide by zero");
    EXPECT("nnn", "above below", "5 3|5|5 above 3", "2 7|7|2 below 7", "9 1|9|9 above 1");
}

Test(presentation, an_answer_may_be_said_again_in_a_sentence) {
    EXPECT("yy", "Mean are above", "2 8|5\n1|Mean 5\n1 are above 5",
           "4 4|4\n0|Mean 4\n0 are above 4");
    EXPECT("nn", "Mean are above", "2 8|5\n1|Mean 5\n1 are above 6",
           "4 4|4\n0|Mean 4\n0 are above 7");
}

Test(presentation, a_verdict_before_a_read_is_no_prompt) {
    EXPECT("nyn", "Refused Final:", "4 4 0|Final: 0|~~Refused\n~Final: 0", "0|Final: 0|~Final: 0",
           "2 5 0|Refused\nFinal: 2|~~Refused\n~Final: 0");
}

Test(presentation, what_parts_the_numbers_is_wording) {
    EXPECT("yyy", "*", "12|2 x 2 x 3|2*2*3", "13|13|13", "49|7 x 7|7*7");
    EXPECT("yy", "* =", "3 2|3 x 1 = 3\n3 x 2 = 6|3*1=3\n3*2=6", "7 1|7 x 1 = 7|7*1=7");
    EXPECT("yyy", "= *", "12|2 x 2 x 3|12 = 2*2*3", "13|13|13 = 13", "49|7 x 7|49 = 7*7");
    EXPECT("yyy", "x", "12|2 x 2 x 3|2 x 2 x 3 x", "13|13|13 x", "49|7 x 7|7 x 7 x");
    EXPECT("yy", "h m", "10:20 15|10:35|10h 35m", "08:59 1|09:00|9h 0m");
    EXPECT("ny", "h m", "10:20 15|10:35|10h 36m", "08:59 1|09:00|9h 0m");
    EXPECT("nn", ":", "1:2|01:02|1:2", "3:4|03:04|3:4");
}

#define QUOTIENTS "6 3|Result: 2|Result: 2", "8 2|Result: 4|Result: 4"

Test(presentation, a_message_in_place_of_a_number_may_have_other_words) {
    EXPECT("yyy?", "Result Impossible", QUOTIENTS, "5 0|Division by zero|Impossible");
    EXPECT("yyy?", "Result cannot divide by 0", QUOTIENTS,
           "5 0|Division by zero|cannot divide 5 by 0");
    EXPECT("yyn", "Result", QUOTIENTS, "5 0|Division by zero|");
    EXPECT("yyn", "Result", QUOTIENTS, "5 0|Division by zero|Result:");
    EXPECT("yyn", "Result", QUOTIENTS, "5 0|Division by zero|Result: inf");
    EXPECT("yyn", "Result Oops", QUOTIENTS, "5 0|Division by zero|Oops\nResult: 0");
    EXPECT("yynn", "Result Oops", QUOTIENTS, "5 0|Impossible|Oops", "0 0|Undefined|Oops");
    EXPECT("yynn", "Result Impossible Undefined", QUOTIENTS, "5 0|Impossible|Undefined",
           "0 0|Undefined|Impossible");
    EXPECT("nnn", "Oops", "6 3|2|Oops", "8 2|4|Oops", "5 0|Impossible|Oops");
}

Test(presentation, messages_among_right_numbers_may_have_other_words) {
    EXPECT("yyy?", "Too poor Cash", "1 9|Balance 9|Cash 9",
           "2 9|refused\nBalance 0|Too poor\nCash 0", "2 4|refused\nBalance 0|Too poor\nCash 0");
    EXPECT("ynn", "Cash", "1 9|Balance 9|Cash 9", "2 9|refused\nBalance 0|Cash 0",
           "2 4|refused\nBalance 0|Cash 0");
    EXPECT("yyn?", "Too poor Cash", "1 9|Balance 9|Cash 9",
           "2 9|refused\nBalance 0|Too poor\nCash 0", "2 4|refused\nBalance 0|Too poor\nCash 4");
    EXPECT("yyy?", "x1 = x2 = x1 = x2", "3 2|Two: 1.5 2.5|x1 = 1.5\nx2 = 2.5",
           "2 1|One: 7.5|x1 = x2 = 7.5", "5 6|Two: 3.5 4.5|x1 = 3.5\nx2 = 4.5");
    EXPECT("yy", "You passed failed", "8 16|12 pass|12 You passed", "2 4|3 fail|3 You failed");
    EXPECT("nn", "You passed failed", "8 16|12 pass|12 You failed", "2 4|3 fail|3 You passed");
    EXPECT("yy?", "did not pass", "8 16|12 pass|12 pass", "2 4|3 fail|3 did not pass");
    EXPECT("nn", "did not pass", "8 16|12 pass|12 did not pass", "2 4|3 fail|3 pass");
    EXPECT("yn", "Count: Fizz", "3|1 2 Fizz|Count: 1 2 Fizz",
           "5|1 2 Fizz 4 Buzz|Count: 1 2 Fizz 4 Fizz");
}

Test(presentation, a_heading_is_wording_even_over_no_row) {
    EXPECT("yyy", "", "1|Squares\n1|1", "2|Squares\n1\n4|1\n4", "0|Squares|");
    EXPECT("yyn", "", "1|Squares\n1|1", "2|Squares\n1\n4|1\n4", "0|Squares|0");
    EXPECT("nnn", "", "1|Squares\n1|", "2|Squares\n1\n4|", "0|Squares|");
}

Test(presentation, a_line_of_debugging_is_wording) {
    EXPECT("yy", "i = sum so far", "2|3|i=1 sum so far 1\ni=2 sum so far 3\n3",
           "1|1|i=1 sum so far 1\n1");
    EXPECT("yy", "got here read", "2|4|got here\n4\nread 2", "3|9|got here\n9\nread 3");
}

Test(presentation, a_number_answers_nothing_where_only_words_are_expected) {
    EXPECT("yy", "Yes No", "level|Yes|3Yes", "lever|No|0No");
    EXPECT("yy", "YES NO", "2 7 7|YES|2\nYES", "2 1 5|NO|2\nNO");
    EXPECT("yy", "Yes No", "level 2|Yes|1 0Yes", "lever 3|No|0 0No");
    EXPECT("nn", "Yes No", "level|Yes|1", "lever|No|0");
    EXPECT("nn", "", "ab 12|ab|ab 2", "7 cd|cd|7 cd");
}

Test(presentation, an_answer_may_be_a_word_of_its_own_sentence) {
    EXPECT("yy", "The longest word is", "a cat|cat|The longest word is cat",
           "it is|is|The longest word is is");
    EXPECT("yn", "The longest word is", "a cat|cat|The longest word is cat",
           "it is|is|The longest word is it");
}

Test(presentation, a_wrong_number_is_never_wording) {
    EXPECT("nn", "Sum:", "1 2|3|Sum: 4", "5 9|14|Sum: -14");
    EXPECT("nn", "", "10|3.33|3", "20|6.67|6.00");
    EXPECT("n", "", "1|1 11|11 1");
    EXPECT("nn", "is odd even", "3|3 is odd|4 is odd", "8|8 is even|9 is even");
    EXPECT("nn", "right wrong", "1 2|3|right 3\nwrong 2", "5 9|14|right 14\nwrong 45");
}

Test(presentation, a_missing_or_surplus_answer_is_never_wording) {
    EXPECT("nn", "", "2|1 2|1", "3|1 2 3|1 2");
    EXPECT("nn", "", "2|1 2|1 2 3", "3|1 2 3|1 2 3 4");
    EXPECT("nn", "min max", "4 9|4|min 4 max 9", "8 3|3|min 3 max 8");
    EXPECT("nn", "Sum:", "1 2|Sum: 3|Sum:", "5 9|Sum: 14|Sum:");
    EXPECT("yn", "fizz", "3|1 2 Fizz|1 2 fizz", "5|1 2 Fizz 4 Buzz|1 2 fizz 4");
    EXPECT("yn", "prime invalid", "7|Prime|prime", "0|Invalid|invalid\nprime");
    EXPECT("nn", "", "7|7 is prime|7", "5|5 is prime|5");
}

Test(presentation, another_verdict_is_never_wording) {
    EXPECT("nn", "yes no", "4|YES|no", "5|NO|yes");
    EXPECT("nn", "is not a leap year", "4|Leap year|is not a leap year",
           "5|Not leap year|is a leap year");
    EXPECT("nn", "valid invalid", "4|valid|invalid", "5|invalid|valid");
    EXPECT("nn", "is composite", "7|7 is prime|7 is composite", "5|5 is prime|5 is composite");
    EXPECT("ny", "Acute triangle Invalid", "1|Right triangle|Acute triangle", "3|Invalid|Invalid");
    EXPECT("nn", "< >", "1 2|1 < 2|1 > 2", "4 3|4 > 3|4 < 3");
    EXPECT("n", "Goodbye", "|Hello, World!|Goodbye");
}

Test(presentation, printing_every_answer_is_never_wording) {
    EXPECT("nn", "yes no", "4|yes|yes\nno", "5|no|yes\nno");
    EXPECT("ynn", "Not Leap Year", "4|Leap Year|Leap Year",
           "100|Not Leap Year|Not Leap YearLeap Year",
           "200|Not Leap Year|Not Leap Year\nLeap Year");
    EXPECT("nnyy", "Not Leap Year", "4|Leap Year|Leap YearNot Leap Year",
           "8|Leap Year|Leap YearNot Leap Year", "5|Not Leap Year|Not Leap Year",
           "400|Leap Year|Leap Year");
    EXPECT("yy", "not possible it is impossible", "4|possible|possible",
           "5|not possible|not possible: it is impossible");
    EXPECT("yy", "not a leap year but a common one", "4|leap year|a leap year",
           "5|not leap year|not a leap year but a common year");
    EXPECT("yy", "Prime test: not prime", "5|prime|~Prime test: prime",
           "6|not prime|~Prime test: not prime");
    EXPECT("nn", "It is even odd", "4|even|It is even\nIt is odd", "5|odd|It is even\nIt is odd");
    EXPECT("nnn", "x y z", "1 2 3|1|x 1\ny 2\nz 3", "5 4 6|4|x 5\ny 4\nz 6",
           "9 8 7|7|x 9\ny 8\nz 7");
}

Test(presentation, a_verdict_may_be_the_other_one_denied) {
    EXPECT("yyyy?", "The date is not valid", "1|valid|The date is valid",
           "2|valid|The date is valid", "40|invalid|The date is not valid",
           "50|invalid|The date is not valid");
    EXPECT("yynn", "not valid", "1|valid|valid", "2|valid|valid", "40|invalid|not validvalid",
           "50|invalid|not validvalid");
    EXPECT("nnnn", "is not valid", "1|valid|is not valid", "2|valid|is not valid",
           "40|invalid|is valid", "50|invalid|is valid");
}

Test(presentation, labelled_lines_may_come_in_any_order) {
    EXPECT("yy?", "Min Max", "1 2|Min: 3\nMax: 8|Max: 8\nMin: 3",
           "5 9|Min: 4\nMax: 7|Max: 7\nMin: 4");
    EXPECT("nn", "Min Max", "1 2|Min: 3\nMax: 8|Max: 3\nMin: 8",
           "5 9|Min: 4\nMax: 7|Max: 4\nMin: 7");
    EXPECT("yy?", "Minimum Maximum", "1 2|Min: 3\nMax: 8|Maximum: 8\nMinimum: 3",
           "5 9|Min: 4\nMax: 7|Maximum: 7\nMinimum: 4");
    EXPECT("nn", "Minimum Maximum", "1 2|Min: 3\nMax: 8|Maximum: 3\nMinimum: 8",
           "5 9|Min: 4\nMax: 7|Maximum: 4\nMinimum: 7");
    EXPECT("yn", "red blue", "1|red 8\nblue 3|Red 8\nBlue 3", "2|blue 7\nred 4|Red 4\nBlue 7");
}

Test(presentation, data_has_no_wording) {
    EXPECT("nn", "Result", "abc|ABC|Result abc", "Day|DAY|Result Day");
    EXPECT("nn", "", "a,b|ab|a,b", "x.y|xy|x.y");
    EXPECT("nn", "", "123|1 2 3|123", "45|4 5|45");
}

Test(presentation, a_word_is_parted_into_all_its_letters_or_none) {
    EXPECT("yy", "", "abc|cba|c b a", "day|yad|y a d");
    EXPECT("nn", "", "hello e|hllo|h llo", "dream r|deam|d eam");
}

Test(presentation, padding_is_no_wording_where_it_is_the_task) {
    EXPECT("nyn", "", "007|7|007", "10 0|10 0|10 0", "0 00120|0 120|0 0120");
    EXPECT("yy", "Result:", "007|7|Result: 7", "0 00120|0 120|Result: 0 120");
    EXPECT("yy", "", "3 04|7|007", "5 9|14|014");
    EXPECT("yn", "", "01 2|1 2|~1 ~2 ", "00 303|0 303|~0~303 ");
}

Test(presentation, an_article_answers_nothing) {
    EXPECT("yyy", "has a A B grade failed", "9|has an A grade|has a A grade",
           "7|has an B grade|has a B grade", "2|has failed|has failed");
    EXPECT("nny", "has a A B grade failed", "9|has an A grade|has a B grade",
           "7|has an B grade|has a A grade", "2|has failed|has failed");
    EXPECT("yy", "The year is leap not", "4|leap|The year is leap",
           "5|not the leap|The year is not leap");
    EXPECT("nny", "", "2|a b|b", "3|c a b|c b", "1|d|d");
    EXPECT("nn", "", "cat the|the cat|cat", "dog a|a dog|dog");
    EXPECT("yn", "a", "pear|a pear|a pear", "egg|an egg|a egg");
}

Test(presentation, a_verdict_in_other_words_is_told) {
    EXPECT("yyy?", "true false", "4|yes|true", "5|no|false", "6|yes|true");
    EXPECT("yyy?", "is not divisible", "4|yes|4 is divisible", "5|no|5 is not divisible",
           "6|yes|6 is divisible");
    EXPECT("yyy?", "pair impair", "4|even|pair", "5|odd|impair", "6|even|pair");
    EXPECT("yyy?", "fine refused", "4|fine|fine", "5|not valid|refused", "6|fine|fine");
}

Test(presentation, other_words_must_part_the_cases_as_the_expected_ones_do) {
    EXPECT("nnn", "pair impair", "4|even|pair", "5|odd|impair", "6|even|impair");
    EXPECT("nnn", "pair", "4|even|pair", "5|odd|pair", "6|even|pair");
    EXPECT("nn", "pair impair", "4|even|pair", "5|odd|impair");
    EXPECT("nnn", "true false", "4|yes|false", "5|no|true", "6|yes|false");
    EXPECT("nnn", "Answer: yes no", "4|yes|Answer: no", "5|no|Answer: yes", "6|yes|Answer: no");
    EXPECT("nnn", "pair", "4|even|pair", "5|odd|", "6|even|pair");
    EXPECT("nnn", "yes no", "4|yes|yes yes", "5|no|no no", "6|yes|yes yes");
    EXPECT("ynn", "Not Valid", "4|Valid|Valid", "5|Not Valid|Not ValidNot Valid",
           "7|Not Valid|Not ValidNot Valid");
}

Test(presentation, a_drawing_may_have_a_title_or_another_mark_unless_it_must_be_exact) {
    EXPECT("y", "n? Size : Bye *", "2| *\n**\n|n? ~\nSize 2:\n * \n**\nBye\n");
    EXPECT("y", "#", "2| *\n**\n|~ #\n##\n");
    EXPECT("n", "#", "2 @| @\n@@\n|~ #\n##\n");
    EXPECT("n", "* -", "2|*-\n**\n|~-*\n--\n");
    EXPECT("yn", "*", "1|*\n**\n|~*\n**\n", "2|#\n##\n|~*\n**\n");
    EXPECT_WITH(COMPARE_EXACT, "n", "Size *", "2| *\n**\n|~Size 2\n *\n**\n");
    EXPECT_WITH(COMPARE_EXACT, "y", "= Bars Next: *", "1 2|*\n**\n|=====\nBars\n~*\nNext: ~**\n\n");
}

Test(presentation, a_drawing_may_be_spread_out_unless_it_must_be_exact) {
    EXPECT("yy", "* -", "2|* *\n* *\n|~**\n**\n", "3|* - *\n- * -\n|~*-*\n-*-\n");
    EXPECT("y", "*", "2| *\n**\n|~  * \n* * \n");
    EXPECT("n", "Height: *", "2| *\n**\n|Height: ~*\n**\n");
    EXPECT("n", "", "4|1\n1 2\n1 2 3\n1 2 3 4\n|~1 1 2 1 2 3 1 2 3 4");
    EXPECT("n", "*", "3|***\n* *\n***\n|~***\n**\n***\n");
    EXPECT_WITH(COMPARE_EXACT, "n", "*", "2|* *\n* *\n|~**\n**\n");
}

Test(presentation, words_that_vary_are_told) {
    EXPECT("yy?", "odd even", "3|9|9 odd", "4|16|16 even");
    EXPECT("yy", "item items", "3|1|1 item", "4|2|2 items");
}

Test(presentation, a_drawing_has_only_its_last_line_break) {
    EXPECT_WITH(COMPARE_EXACT, "yy", "*", "1|*\n|~*", "2| *\n**\n|~ *\n**");
    EXPECT_WITH(COMPARE_EXACT, "yy", "Height: *", "1|*\n|Height: ~*\n",
                "2| *\n**\n|Height: ~ *\n**\n");
    EXPECT_WITH(COMPARE_EXACT, "nn", "*", "1|*\n|~* \n", "2| *\n**\n|~*\n**\n");
    EXPECT_WITH(COMPARE_EXACT, "nn", "#", "1|*\n|~#\n", "2| *\n**\n|~ #\n##\n");
    EXPECT_WITH(COMPARE_EXACT, "n", "", "2| 1\n12\n|~1\n12\n");
    EXPECT("n", "*", "2|*\n**\n|~***\n");
    EXPECT_WITH(COMPARE_EXACT, "yy", "sum", "1|Sum: 3\n|sum 3", "2|Sum: 5\n|sum 5");
}

Test(presentation, a_word_of_the_programs_own_may_be_the_input_too) {
    EXPECT("yyy", "Enter a word: yes no", "noon|yes|Enter a word: ~yes", "ab|no|Enter a word: ~no",
           "a|yes|Enter a word: ~yes");
    EXPECT("yyy", "is a palindrome not", "noon|noon is a palindrome|noon is a palindrome!",
           "ab|ab is not a palindrome|ab is not a palindrome!",
           "a|a is a palindrome|a is a palindrome!");
    EXPECT("yyy", "Enter a word: not a palindrome",
           "ab|not a palindrome|Enter a word: ~not a palindrome",
           "noon|palindrome|Enter a word: ~palindrome", "a|palindrome|Enter a word: ~palindrome");
}

Test(presentation, a_no_may_be_spelled_out) {
    EXPECT("yy", "Yes, it is odd. No, it is not odd.", "3|yes|Yes, it is odd.",
           "4|no|No, it is not odd.");
    EXPECT("ny", "Yes, it is not odd. No", "3|yes|Yes, it is not odd.", "4|no|No");
    EXPECT("yyy", "Yes. No, not so.", "3|yes|Yes.", "4|no|No, not so.", "No|no|No, not so.");
}

Test(presentation, labels_that_change_places_are_told) {
    EXPECT("yy?", "min max", "2 9|max 9 min 2|min 9 max 2", "4 1|max 4 min 1|min 4 max 1");
    EXPECT("yy", "min max", "2 9|max 9 min 2|9 max, 2 min", "4 1|max 4 min 1|4 max, 1 min");
}

Test(presentation, a_label_may_be_a_command_too) {
    EXPECT("yyy", "add size quit Size: Ful", "add 4 size quit|Size: 1|~~~Size: 1\n~",
           "add 1 add 2 size quit|Full\nSize: 1|~~~~Ful\n~Size: 1\n~",
           "size add 7 size quit|Size: 0\nSize: 1|~Size: 0\n~~~Size: 1\n~");
    EXPECT("yyn", "add, size or quit? Size:",
           "add 4 size|Size: 1|add, size or quit? ~~add, size or quit? ~Size: 1",
           "size add 7 size|Size: 0\nSize: 1|add, size or quit? ~Size: 0\nadd, size or quit? "
           "~~add, size or quit? ~Size: 1",
           "add 1 add 2 size|Size: 2|add, size or quit? ~~add, size or quit? ~~add, size or quit? "
           "~Size: 3");
}

Test(presentation, a_verdict_for_each_item_is_no_wording) {
    EXPECT("nnn", "Found at Not found", "1 3 5 5|Found at 2|Not found\nNot found\nFound at 2",
           "2 4 2|Found at 0|Found at 0\nNot found", "2 4 5|Not found|Not found\nNot found");
}

#define MENU "1. Add\n2. Sell\n3. Show stock\n4. Help\n5. Print\n0. Exit\nChoice: ~"

Test(presentation, a_menu_is_a_prompt_however_long) {
    EXPECT("yyn", MENU " Sold Stock: Not enough stock",
           "1 10 3 0|Stock: 10|" MENU "~" MENU "Stock: 10\n" MENU,
           "2 4 3 0|Not enough stock\nStock: 0|" MENU "~Not enough stock\n" MENU "Stock: 0\n" MENU,
           "1 9 2 5 3 0|Sold 5\nStock: 4|" MENU "~" MENU "~Sold 5\n" MENU "Stock: 3\n" MENU);
}

Test(presentation, a_line_before_a_read_may_repeat_the_input) {
    EXPECT("yyy", "passed failed with mean",
           "Ann 70 Bob 40|Ann: pass\nBob: fail\nMean: 55|~~Ann passed with 70\n~~Bob failed with "
           "40\n~mean 55",
           "Eve 85|Eve: pass\nMean: 85|~~Eve passed with 85\n~mean 85",
           "Joe 12|Joe: fail\nMean: 12|~~Joe failed with 12\n~mean 12");
}

Test(presentation, a_message_before_a_read_may_be_in_other_words) {
    EXPECT("yyy?", "Got Underflow", "1 3 2 0|3|~~~Got 3\n~",
           "2 1 4 2 0|empty\n4|~Underflow\n~~~Got 4\n~", "1 8 2 0|8|~~~Got 8\n~");
    EXPECT("yny", "Got", "1 3 2 0|3|~~~Got 3\n~", "2 1 4 2 0|empty\n4|~~~~Got 4\n~",
           "1 8 2 0|8|~~~Got 8\n~");
}

Test(presentation, labelled_numbers_may_share_a_line_in_another_order) {
    EXPECT("yy?", "odds = evens", "1 2 3|Even: 1\nOdd: 2|odds = 2, evens = 1",
           "4|Even: 1\nOdd: 0|odds = 0, evens = 1");
}

Test(presentation, each_of_several_verdicts_may_be_in_other_words) {
    EXPECT("yy?", "Count? is not prime", "2 7 4|yes\nno|Count? ~~7 is prime\n~4 is not prime",
           "3 9 2 3|no\nyes\nyes|Count? ~~9 is not prime\n~2 is prime\n~3 is prime");
    EXPECT("nn", "is not prime", "2 7 4|yes\nno|~~7 is not prime\n~4 is prime",
           "3 9 2 3|no\nyes\nyes|~~9 is prime\n~2 is not prime\n~3 is not prime");
    EXPECT("nn", "is not prime", "2 7 4|yes\nno|~~7 is prime\n~4 is not prime",
           "3 9 2 3|no\nyes\nyes|~~9 is prime\n~2 is prime\n~3 is prime");
}

Test(presentation, verdicts_in_other_words_may_end_with_a_farewell) {
    EXPECT("yy?", "Leap Common Bye", "2 4 5|yes\nno|~~Leap\n~Common\nBye",
           "3 1 8 2|no\nyes\nno|~~Common\n~Leap\n~Common\nBye");
    EXPECT("nn", "Leap Common", "2 4 5|yes\nno|~~Leap\n~Common\nCommon",
           "3 1 8 2|no\nyes\nno|~~Common\n~Leap\n~Common\nCommon");
}

#define ASKED "1. Add\n2. Show\n0. Quit\nChoice: "
#define OWN "(0) stop (1) put in (2) look\n~"

Test(presentation, the_references_menu_may_be_another) {
    EXPECT("yyn", OWN " How much? You have",
           "1 7 2 0|" ASKED "Amount: " ASKED "Total: 7\n" ASKED "|" OWN "How much? ~" OWN
           "You have 7\n" OWN,
           "2 2 0|" ASKED "Total: 0\n" ASKED "Total: 0\n" ASKED "|" OWN "You have 0\n" OWN
           "You have 0\n" OWN,
           "1 9 2 0|" ASKED "Amount: " ASKED "Total: 9\n" ASKED "|" OWN "How much? ~" OWN
           "You have 8\n" OWN);
}

Test(presentation, numbered_answers_are_no_menu) {
    EXPECT("nn", "odd even", "3|1. odd\n2. even\n3. odd|~3. odd",
           "4|1. odd\n2. even\n3. odd\n4. even|~3. odd\n4. even");
}

Test(presentation, the_least_is_not_the_largest) {
    EXPECT("nn", "Largest Smallest", "2 9|Min: 2\nMax: 9|Largest 2\nSmallest 9",
           "4 1|Min: 1\nMax: 4|Largest 1\nSmallest 4");
    EXPECT("yy", "Largest Smallest", "2 9|Min: 2\nMax: 9|Smallest 2\nLargest 9",
           "4 1|Min: 1\nMax: 4|Smallest 1\nLargest 4");
}

Test(presentation, a_word_before_every_number_is_a_label) {
    EXPECT("yyn", "None", "4 6|stock 4\nstock 10|4\n10", "0 3|None\nstock 3|None\n3",
           "0 5|None\nstock 5|5");
}

Test(presentation, a_typed_word_may_be_repeated_before_its_answer) {
    EXPECT("yyy", "Type a word: compressed is", "aab|a2b|Type a word: ~aab compressed is a2b",
           "abc|abc|Type a word: ~abc compressed is abc",
           "zzz|z3|Type a word: ~zzz compressed is z3");
    EXPECT("yyn", "reversed is", "ab|ba|~ab reversed is ba", "noon|noon|~noon reversed is noon",
           "day|yad|~day reversed is day");
}

Test(presentation, words_that_come_with_each_turn_are_wording) {
    EXPECT("yyy", "Still Change",
           "8 5 5|Insert (8 left): Insert (3 left): Change 2|~Still 8 ~Still 3 ~Change 2",
           "4 9|Insert (4 left): Change 5|~Still 4 ~Change 5",
           "20 1 1 30|Insert (20 left): Insert (19 left): Insert (18 left): Change 12|~Still 20 "
           "~Still 19 ~Still 18 ~Change 12");
}

#define IN_STOCK "pen 9 bag 8|Total: 17\nTop: pen|~Worth 17\nBest is pen"

Test(presentation, a_message_about_a_typed_word_may_be_in_other_words) {
    EXPECT("yyy?", "runs low Worth Best is", IN_STOCK,
           "ink 1 cup 7|Order: ink\nTotal: 8\nTop: cup|~ink runs low\nWorth 8\nBest is cup",
           "saw 2 tea 1|Order: saw\nOrder: tea\nTotal: 3\nTop: saw|~saw runs low\ntea runs "
           "low\nWorth 3\nBest is saw");
    EXPECT("ynn", "runs low Worth Best is", IN_STOCK,
           "ink 1 cup 7|Order: ink\nTotal: 8\nTop: cup|~cup runs low\nWorth 8\nBest is cup",
           "saw 2 tea 1|Order: saw\nOrder: tea\nTotal: 3\nTop: saw|~saw runs low\ntea runs "
           "low\nWorth 3\nBest is tea");
}

Test(presentation, a_number_may_follow_the_answer_in_brackets) {
    EXPECT("yy", "Day ( mm)", "5 9 2|2|Day 2 (14 mm)", "7 1 3|1|Day 1 (8 mm)");
    EXPECT("nn", "day(s) or hours", "5 9|2|2 day(s) or 48 hours", "7 1|1|1 day(s) or 24 hours");
    EXPECT("nn", "or", "5 9|14|45 or 14", "7 1|8|7 or 8");
    EXPECT("ynn", "Day ( mm)", "5 9|2|Day 2 (14 mm)", "7 1|1|Day 8 (1 mm)", "1 3|2|Day 4 (2 mm)");
}

Test(presentation, the_input_may_be_repeated_under_a_heading) {
    EXPECT("yyn", "Before: After:", "2 9 4|4 9|~Before:\n9 4\nAfter:\n4 9",
           "3 1 7 5|1 5 7|~Before:\n1 7 5\nAfter:\n1 5 7",
           "3 8 2 6|2 6 8|~Before:\n8 2 6\nAfter:\n2 8 6");
    EXPECT("nn", "Sorted:", "2 9 4|4 9|~Sorted:\n9 4", "3 1 7 5|1 5 7|~Sorted:\n1 7 5");
}

Test(presentation, an_echo_may_label_a_list_that_is_empty) {
    EXPECT("yyy?", "Below are: Count", "3|1 2\nCount 2|Below 3 are: 1 2\nCount 2",
           "2|1\nCount 1|Below 2 are: 1\nCount 1", "1|Count 0|Below 1 are:\nCount 0");
}

Test(presentation, a_number_that_labels_its_line_in_every_case_is_wording) {
    EXPECT("yyn", "Fives Twos", "7|5: 1\n2: 1|Fives 1\nTwos 1", "14|5: 2\n2: 2|Fives 2\nTwos 2",
           "4|5: 0\n2: 2|Fives 2\nTwos 0");
    EXPECT("yyy", "coins of", "7|5: 1\n2: 1|1 coins of 5\n1 coins of 2",
           "14|5: 2\n2: 2|2 coins of 5\n2 coins of 2", "4|5: 0\n2: 2|0 coins of 5\n2 coins of 2");
    EXPECT("nnn", "coins of", "7|5: 1\n2: 1|1 coins of 6\n1 coins of 3",
           "14|5: 2\n2: 2|2 coins of 6\n2 coins of 3", "4|5: 0\n2: 2|0 coins of 6\n2 coins of 3");
    EXPECT("nnn", "", "3 4|7: 2|2", "9|4: 1|1", "1 2 2|5: 3|3");
}

Test(presentation, labelled_bars_may_have_the_other_mark_or_their_length) {
    EXPECT("yyn", ": #", "4 5 5|1: *\n2: **|1: #\n2: ##", "4 4 4 5|1: ***\n2: *|1: ###\n2: #",
           "4 5 5 5|1: *\n2: ***|1: #\n2: ##");
    EXPECT("yy", ": * ()", "4 5 5|1: *\n2: **|1: * (1)\n2: ** (2)",
           "4 4 4 5|1: ***\n2: *|1: *** (3)\n2: * (1)");
}

Test(presentation, a_verdict_may_come_before_its_one_number) {
    EXPECT("yyn?", "low high", "1 2|3\nlow|low 3", "8 9|17\nhigh|high 17", "2 2|4\nlow|high 4");
}

Test(presentation, bare_numbers_may_be_labelled_in_another_order) {
    EXPECT("yy?", "Sum in row", "1 2 3 4|2 7|Sum 7 in row 2", "9 1 0 3|1 10|Sum 10 in row 1");
    EXPECT("nn", "Sum in row", "1 2 3 4|2 7|Sum 7 in row 2", "9 1 0 3|1 10|Sum 10 in row 0");
    EXPECT("nn", "Sorted", "1 4|1 4|Sorted 4 1", "9 3|3 9|Sorted 9 3");
    EXPECT("nn", "Next", "1 4|1\n4|Next 4\nNext 1", "9 3|3\n9|Next 9\nNext 3");
}

Test(presentation, letters_that_are_worked_out_are_answers) {
    EXPECT("yyy", "in hex is", "26|1A|26 in hex is 1A", "255|FF|255 in hex is FF",
           "7|7|7 in hex is 7");
    EXPECT("nyy", "", "26|1A|A1", "255|FF|FF", "7|7|7");
}

Test(presentation, each_bar_has_its_own_length_under_any_labels) {
    EXPECT("yn", "Few Many : *", "1 9 9|Low: *\nHigh: **|Few: *\nMany: **",
           "1 1 1 9|Low: ***\nHigh: *|Few: *\nMany: ***");
    EXPECT("yy?", "High Low : *", "1 9 9|Low: *\nHigh: **|High: *\nLow: **",
           "1 1 1 9|Low: ***\nHigh: *|High: ***\nLow: *");
}

Test(presentation, a_remark_may_come_first_but_an_answer_in_one_is_told) {
    EXPECT("yy", "Kept ( items):", "3 4 4 7|4 7|Kept (2 items): 4 7",
           "4 1 5 8 8|1 5 8|Kept (3 items): 1 5 8");
    EXPECT("yy?", "Late ( out of )", "3 9 0 7|2|Late 3 (out of 2)",
           "4 0 0 0 8|1|Late 4 (out of 1)");
}

Test(presentation, the_prefix_of_a_hexadecimal_number_is_wording) {
    EXPECT("yyyn", "is 0x", "26|1A|26 is 0x1A", "255|FF|255 is 0xFF", "100|64|100 is 0x64",
           "171|AB|171 is 0xBA");
}

Test(presentation, blocks_and_ticks_are_answers_like_stars) {
    EXPECT("yn", "Few Many : █", "1 9 9|Low: █\nHigh: ██|Few: █\nMany: ██",
           "1 1 1 9|Low: ███\nHigh: █|Few: █\nMany: ███");
    EXPECT("yy", ": *", "4 5 5|1: █\n2: ██|1: *\n2: **", "4 4 4 5|1: ███\n2: █|1: ***\n2: *");
    EXPECT("yn", "Mark ✓ ✗", "6 6|12 ✓|Mark 12 ✓", "2 2|4 ✗|Mark 4 ✓");
    EXPECT("yy", "", "1|│ 3 │ 4 │|3 4", "2|│ 3 │ 4 │\n│ 6 │ 8 │|3 4\n6 8");
    EXPECT("yy", "", "50|10.0 °C|10.0", "68|20.0 °C|20.0");
}

Test(presentation, a_picture_of_digits_keeps_its_rows_and_its_holes) {
    EXPECT("nn", "", "2|22\n12|2\n2\n12", "3|333\n233\n123|3\n3\n3\n23\n3\n123");
    EXPECT("yy", "", "2|22\n12|2 2\n1 2", "3|333\n233\n123|3 3 3\n2 3 3\n1 2 3");
    EXPECT("n", "", "7 4 3|7777\n7  7\n7777|7777\n77\n7777");
    EXPECT("y", "", "7 4 3|7777\n7  7\n7777|7 7 7 7\n7     7\n7 7 7 7");
    EXPECT("n", "", "4|1\n1 2 1\n1 2 3 2 1\n1 2 3 4 3 2 1|1\n1 21\n1 2 321\n1 2 3 4321");
    EXPECT("y", "", "4|1\n1 2 1\n1 2 3 2 1\n1 2 3 4 3 2 1|1\n121\n12321\n1234321");
}

Test(presentation, an_echo_may_label_a_message_in_place_of_its_list) {
    EXPECT("yyyn", "From to : None", "1 9|4\n8|From 1 to 9: 4 8", "3 5|4|From 3 to 5: 4",
           "5 7|none|From 5 to 7: None", "7 9|8|From 7 to 9: None");
}

Test(presentation, zeros_are_no_margin_for_a_pyramid) {
    EXPECT("n", "", "4|   1\n  121\n 12321\n1234321|01\n0121\n012321\n01234321");
    EXPECT("y", "", "4|1\n2 3\n4 5 6\n7 8 9 10|01\n02 03\n04 05 06\n07 08 09 10");
}

#define SHAPES                                                                                     \
    "3 3 3|Equal|The triangle is equal", "3 4 5|Uneven|The triangle is uneven",                    \
        "4 4 4|Equal|The triangle is equal"

Test(presentation, a_word_that_is_only_expected_denied_may_name_the_subject) {
    EXPECT("yyyy", "The triangle is equal uneven It is not a", SHAPES,
           "1 2 3|Not a triangle|It is not a triangle");
    EXPECT("yyyn", "The triangle is equal uneven", SHAPES,
           "1 2 3|Not a triangle|The triangle is uneven");
    EXPECT("nny", "Not a triangle equal uneven", "3 3 3|Equal|Not a triangle",
           "3 4 5|Uneven|Not a triangle\nuneven", "1 2 3|Not a triangle|Not a triangle");
    EXPECT("yyn", "Primes:", "4 8|5 7|Primes: 5 7", "2 2|2|Primes: 2", "8 9|No primes|Primes: 9");
}

Test(presentation, a_date_may_have_points) {
    EXPECT("yyn", ".", "14 3 2023|15/03/2023|15.3.2023", "31 12 1999|01/01/2000|1.1.2000",
           "28 2 1900|01/03/1900|29.2.1900");
}

Test(presentation, a_list_may_follow_its_length) {
    EXPECT("yyy", "Found :", "4 8|5 7|Found 2: 5 7", "9 20|11 13 17 19|Found 4: 11 13 17 19",
           "2 2|2|Found 1: 2");
    EXPECT("nnn", "Found :", "4 8|5 7|Found 12: 5 7", "9 20|11 13 17 19|Found 60: 11 13 17 19",
           "2 2|2|Found 2: 2");
}

Test(presentation, words_that_come_only_with_a_zero_may_stand_for_it) {
    EXPECT("yy?", "Minutes Fee Free parking", "20|Minutes: 25\nFee: 0.00|Minutes: 25\nFree parking",
           "90|Minutes: 95\nFee: 5.00|Minutes: 95\nFee: 5.00");
    EXPECT("ny", "Minutes Fee Free parking", "20|Minutes: 25\nFee: 0.00|Minutes: 24\nFree parking",
           "90|Minutes: 95\nFee: 5.00|Minutes: 95\nFee: 5.00");
    EXPECT("yy?", "Free", "0|0 0.00|0 Free", "90|95 5.00|95 5.00");
    EXPECT("yy?", "It never froze. It froze on days.", "1 5|Frost: 0|It never froze.",
           "2 -1 -3|Frost: 2|It froze on 2 days.");
    EXPECT("yy?", "The first 30 minutes are free. Pay",
           "20|Price: 0|The first 30 minutes are free.", "90|Price: 4|Pay 4");
    EXPECT("ny", "Only Pay", "20|Price: 0|Only 2", "90|Price: 4|Pay 4");
    EXPECT("nny", "Free", "20|0|Free", "40|2.50|Free", "90|5.00|5.00");
    EXPECT("ny", "Total", "20|Fee: 0|Total", "90|Fee: 5|Total 5");
    EXPECT("nn", "Free", "20|0|Free", "10|0|Free");
}

Test(presentation, a_no_may_stand_for_one_amount_of_zero) {
    EXPECT("yyn?", "Saved No saving Pay", "5|Off: 0.00\nSum: 5.00|No saving\nPay 5.00",
           "200|Off: 20.00\nSum: 180.00|Saved 20.00\nPay 180.00",
           "100|Off: 10.00\nSum: 90.00|No saving\nPay 90.00");
    EXPECT("nyy", "No match", "4 4 7|0|No match", "7 4 7|1|1", "9 1 2 3|No match|No match");
    EXPECT("yy?", "Off Pay", "5|No discount\nSum: 5.00|Off 0.00\nPay 5.00",
           "200|Discount: 20.00\nSum: 180.00|Off 20.00\nPay 180.00");
    EXPECT("ny", "At", "9 1 2|No match|At 0", "7 4 7|1|At 1");
}

Test(presentation, the_first_bars_may_be_even) {
    EXPECT("yy", "-> #", "4 5|1: *\n2: *|1 -> #\n2 -> #", "4 4 4 5|1: ***\n2: *|1 -> ###\n2 -> #");
}

Test(presentation, a_word_beside_any_of_several_verdicts_is_a_label) {
    EXPECT("yyyy?", "You got A B C Out of range", "95|Grade: A|You got A", "85|Grade: B|You got B",
           "75|Grade: C|You got C", "105|Invalid|Out of range");
    EXPECT("ynyy", "You got A C Invalid", "95|Grade: A|You got A", "85|Grade: B|You got C",
           "75|Grade: C|You got C", "105|Invalid|Invalid");
    EXPECT("nnnn", "It is big small nil", "90|even big|It is big", "2|even small|It is small",
           "0|even nil|It is nil", "91|odd big|It is big");
}

Test(presentation, a_message_before_the_answer_of_only_some_cases_is_told) {
    EXPECT("yyy?", "Too small", "1|0|~Too small\n0", "2|0 1|~0 1", "3|0 1 1|~0 1 1");
}

Test(presentation, zeros_that_may_be_digits_of_the_input_are_told) {
    EXPECT("yy?", "Reverse", "123|321|Reverse 321", "100|1|Reverse 001");
    EXPECT("yy", ":", "3725|1:2:5|01:02:05", "600|0:10:0|00:10:00");
}
