/* A call with the wrong number of arguments would stop the grader, and only when it is made. */
#include "base/encoding.h"
#include "base/list.h"
#include "csource/lexer.h"
#include "model/result.h"
#include "support/made_results.h"

#include <glob.h>

#define TAKERS "MESSAGE WORDS add_message add_line add_safe_line put_words fail_with fixed_words"

static int id_named(const Token *token) {
    for (int id = 0; g_str_has_prefix(token->text, "MSG_") && id < MSG_COUNT; id++) {
        if (token_is(token, message_name(id))) {
            return id;
        }
    }
    return -1;
}

/* An argument that may be NULL counts or not. */
static void check_call(const char *path, const GPtrArray *tokens, int at, MessageId id) {
    const char *arguments[16] = {NULL};
    const int end = (int)tokens->len;
    int count = 0;
    bool may_be_fewer = false;
    for (at = find_outside(tokens, at, end, ","); token_is(nth_token(tokens, at), ",");
         at = find_outside(tokens, at + 1, end, ",")) {
        arguments[count++] = "";
        may_be_fewer |= token_is(nth_token(tokens, at + 3), "NULL");
    }
    cr_expect(may_be_fewer || message_accepts(id, arguments), "%s:%d: %s does not take %d", path,
              nth_token(tokens, at)->line, message_name(id), count);
}

Test(messages, each_is_used_and_gets_the_arguments_that_it_takes) {
    bool is_used[MSG_COUNT] = {false};
    glob_t files;
    cr_assert_eq(glob("grader/src/{*,*/*}/*.{c,h,def}", GLOB_BRACE, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const char *path = files.gl_pathv[i];
        g_autofree char *text = read_text(path, NULL);
        g_autoptr(GPtrArray) tokens = lex(strstr(path, "/messages/") == NULL ? text : "");
        FOR_EACH (const Token, token, tokens) {
            const int id = id_named(token);
            if (id < 0) {
                continue;
            }
            is_used[id] = true;
            const int opening = find_opening(tokens, (int)token_index, 0);
            if (token_among(nth_token(tokens, opening - 1), TAKERS)) {
                check_call(path, tokens, (int)token_index, id);
            }
        }
    }
    globfree(&files);
    for (int id = 0; id < MSG_COUNT; id++) {
        cr_expect(is_used[id], "nothing uses %s", message_name(id));
    }
}

Test(messages, a_word_agrees_with_its_number) {
    g_autofree char *one = WORDS(MSG_LATE, "1", "1.5");
    g_autofree char *several = WORDS(MSG_LATE, "11", "1");
    cr_assert_str_eq(one, "Handed in 1 day late, at 1.5 points a day.");
    cr_assert_str_eq(several, "Handed in 11 days late, at 1 point a day.");
}

Test(messages, an_item_is_known_by_its_id_and_arguments_and_not_by_its_words) {
    g_autoptr(ExamResult) result = quiz_result("Student One", 4, 6);
    g_autoptr(Message) reason = MESSAGE(MSG_UNEXPLAINED, "q1");
    g_autoptr(Message) reworded = MESSAGE(MSG_UNEXPLAINED, "q1");
    g_autoptr(Message) other = MESSAGE(MSG_UNEXPLAINED, "q2");
    reworded->text[0] = '?';
    const ReviewItem *item = result_add_item(result, reason, ITEM_OF_MARKING, "q1");
    cr_assert_eq(result_add_item(result, reworded, ITEM_OF_MARKING, "q1"), item);
    cr_assert_neq(result_add_item(result, other, ITEM_OF_MARKING, "q2"), item);
}
