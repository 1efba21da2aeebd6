/* The judge's readers of what comes out of the sandbox. */
#include "judge/explain.h"
#include "judge/inbox.h"
#include "judge/memcheck.h"
#include "picture/picture.h"
#include "support/support.h"

static GString *random_stream(GRand *random, GPtrArray *texts) {
    GString *stream = g_string_new(NULL);
    for (int count = g_rand_int_range(random, 1, 20); count > 0; count--) {
        char *text =
            g_strnfill(g_rand_int_range(random, 0, 300), (char)g_rand_int_range(random, 'a', 'z'));
        g_string_append_len(stream, (const char *)&(Header){MESSAGE_STDOUT, strlen(text)},
                            sizeof(Header));
        g_string_append(stream, text);
        g_ptr_array_add(texts, text);
    }
    return stream;
}

/* Feeds a stream in random pieces. Returns the messages' texts, up to any garbage. */
static GPtrArray *receive(const GString *stream, GRand *random) {
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
    g_auto(Inbox) inbox = {0};
    Message message;
    for (size_t sent = 0; sent < stream->len;) {
        const size_t piece = g_rand_int_range(random, 1, (int)MIN(stream->len - sent, 200) + 1);
        inbox_add(&inbox, stream->str + sent, piece);
        sent += piece;
        while (inbox_next(&inbox, &message) == INBOX_MESSAGE) {
            g_ptr_array_add(texts, g_strndup(message.bytes, message.size));
        }
    }
    return texts;
}

Test(judge, messages_arrive_whole_however_they_are_cut) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 300; round++) {
        g_autoptr(GPtrArray) sent = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(GString) stream = random_stream(random, sent);
        g_autoptr(GPtrArray) received = receive(stream, random);
        cr_assert_eq(received->len, sent->len);
        FOR_EACH (const char, text, sent) {
            cr_assert_str_eq(g_ptr_array_index(received, text_index), text);
        }
    }
}

Test(judge, a_damaged_stream_keeps_the_messages_before_the_damage) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int round = 0; round < 300; round++) {
        g_autoptr(GPtrArray) sent = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(GString) stream = random_stream(random, sent);
        for (int i = 0; i < 64; i++) {
            g_string_append_c(stream, (char)g_rand_int_range(random, 100, 256));
        }
        g_autoptr(GPtrArray) received = receive(stream, random);
        cr_assert_eq(received->len, sent->len);
    }
}

Test(judge, a_message_of_the_wrong_size_or_direction_is_garbage) {
    const Header headers[] = {{MESSAGE_SHAPE, 1},
                              {MESSAGE_RETURN, 0},
                              {MESSAGE_TELL, 3},
                              {MESSAGE_CALL, 0},
                              {MESSAGE_STDOUT, UINT32_MAX}};
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++) {
        g_auto(Inbox) inbox = {0};
        inbox_add(&inbox, &headers[i], sizeof(Header));
        cr_assert_eq(inbox_next(&inbox, &(Message){0}), INBOX_GARBAGE);
    }
}

static json_t *explain_leak_through(const char *object, const char *function) {
    g_autofree char *xml = g_strdup_printf(
        "<status/><error><kind>Leak_StillReachable</kind><xwhat><text>8 bytes</text></xwhat><stack>"
        "<frame><obj>/usr/vgpreload_memcheck.so</obj><fn>malloc</fn></frame>"
        "<frame><obj>%s</obj><fn>%s</fn></frame>"
        "<frame><obj>/box/p.so</obj><fn>f</fn><file>a.c</file><line>41</line></frame>"
        "</stack></error><error><kind>Cut off",
        object, function);
    size_t used = 0;
    json_auto_t *reports = memcheck_parse(xml, &used);
    cr_assert(json_array_size(reports) == 1 && g_str_has_prefix(xml + used, "<error><kind>Cut"));
    return explain_report(json_array_get(reports, 0), "p.so");
}

Test(judge, only_blocks_that_the_student_asked_for_are_leaks) {
    json_auto_t *given = explain_leak_through("/box/given.so", "make");
    json_auto_t *copied = explain_leak_through("/lib/libc.so.6", "strdup");
    cr_assert_str_eq(get_text(given, "message"), "the block allocated at a.c:41 is never freed");
    cr_assert_not_null(copied);
    cr_assert_null(explain_leak_through("/lib/libc.so.6", "_IO_file_doallocate"));
}

Test(judge, shapes_are_clipped_and_banners_left_out) {
    g_autoptr(Picture) picture = picture_new();
    picture_draw(picture, (Shape){SHAPE_WINDOW, 0, 0, 100, 100, 1});
    picture_draw(picture, (Shape){SHAPE_RECTANGLE, G_MAXINT, G_MININT, G_MAXINT, G_MAXINT, 2});
    picture_draw(picture, (Shape){SHAPE_DISK, 0, 0, 10, 10, 3});
    picture_draw(picture, (Shape){SHAPE_RECTANGLE, 0, 40, 100, 20, 4});
    picture_label(picture, 10, 55);
    cr_assert(picture_pixel(picture, 6, 8) == 3 && picture_pixel(picture, 7, 8) == 1);
    cr_assert(picture_pixel(picture, 50, 50) == 1 && picture_pixel(picture, 100, 0) == NO_PIXEL);
}
