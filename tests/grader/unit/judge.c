/* The judge's readers of what comes out of the sandbox. */
#include "base/picture.h"
#include "judge/explain.h"
#include "judge/remote.h"
#include "support/support.h"

static GString *random_stream(GRand *random, GPtrArray *texts) {
    GString *stream = g_string_new(NULL);
    for (int count = g_rand_int_range(random, 1, 20); count > 0; count--) {
        char *text =
            g_strnfill(g_rand_int_range(random, 0, 300), (char)g_rand_int_range(random, 'a', 'z'));
        const PacketHeader header = {PACKET_STDOUT, strlen(text)};
        g_string_append_len(stream, (const char *)&header, sizeof header);
        g_string_append(stream, text);
        g_ptr_array_add(texts, text);
    }
    return stream;
}

/* Feeds a stream in random pieces. Returns the messages' texts, up to any garbage. */
static GPtrArray *receive(const GString *stream, GRand *random) {
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
    g_auto(Inbox) inbox = {0};
    Packet packet;
    for (size_t sent = 0; sent < stream->len;) {
        const size_t piece = g_rand_int_range(random, 1, (int)MIN(stream->len - sent, 200) + 1);
        inbox_add(&inbox, stream->str + sent, piece);
        sent += piece;
        while (inbox_next(&inbox, &packet) == INBOX_MESSAGE) {
            g_ptr_array_add(texts, g_strndup(packet.bytes, packet.size));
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
    const PacketHeader headers[] = {{PACKET_SHAPE, 1},
                                    {PACKET_RETURN, 0},
                                    {PACKET_TELL, 3},
                                    {PACKET_CALL, 0},
                                    {PACKET_STDOUT, UINT32_MAX}};
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++) {
        g_auto(Inbox) inbox = {0};
        inbox_add(&inbox, &headers[i], sizeof(PacketHeader));
        cr_assert_eq(inbox_next(&inbox, &(Packet){0}), INBOX_GARBAGE);
    }
}

#define FRAME(object, function) "<frame><obj>" object "</obj><fn>" function "</fn></frame>"
#define IN_LIBC(function) FRAME("/lib/libc.so.6", function)
#define MALLOC FRAME("/usr/vgpreload_memcheck.so", "malloc")

/* What the student is told of an error that came through these frames, or NULL. */
static Finding *explain_error(const char *kind, const char *frames) {
    g_autofree char *xml = g_strdup_printf(
        "<status/><error><kind>%s</kind><xwhat><text>8 bytes</text></xwhat><stack>%s"
        "<frame><obj>/box/p.so</obj><fn>f</fn><file>a.c</file><line>41</line></frame>"
        "</stack></error><error><kind>Cut off",
        kind, frames);
    size_t used = 0;
    g_autoptr(GPtrArray) reports = memcheck_parse(xml, &used);
    cr_assert(g_str_has_prefix(xml + used, "<error><kind>Cut"));
    return reports->len > 0 ? explain_report(reports->pdata[0], "p.so") : NULL;
}

static bool counts(const char *kind, const char *frames) {
    g_autoptr(Finding) finding = explain_error(kind, frames);
    return finding != NULL;
}

Test(judge, only_blocks_that_the_student_asked_for_are_leaks) {
    const char *const leak = "Leak_StillReachable";
    g_autoptr(Finding) given = explain_error(leak, MALLOC FRAME("/box/given.so", "make"));
    cr_assert_str_eq(given->what->text, "the block allocated at a.c:41 is never freed");
    cr_assert(counts(leak, MALLOC IN_LIBC("strdup")));
    cr_assert(counts(leak, MALLOC IN_LIBC("") IN_LIBC("asprintf")));
    cr_assert_not(counts(leak, MALLOC IN_LIBC("_IO_file_doallocate") IN_LIBC("getdelim")));
    cr_assert_not(counts(leak, MALLOC IN_LIBC("strdup") IN_LIBC("setlocale")));
}

Test(judge, only_the_errors_that_every_valgrind_knows_count) {
    FOR_EACH_TEXT (kind, TEXTS("InvalidRead", "InvalidFree", "UninitValue", "SyscallParam")) {
        cr_assert(counts(kind, ""), "%s", kind);
    }
    FOR_EACH_TEXT (kind, TEXTS("ReallocSizeZero", "InvalidSize", "FdBadClose", "FishyValue",
                               "NotYetInvented")) {
        cr_assert_not(counts(kind, ""), "%s", kind);
    }
}

Test(judge, an_overlap_counts_where_every_valgrind_sees_it) {
    size_t used = 0;
    g_autoptr(GPtrArray) reports = memcheck_parse(
        "<error><kind>Overlap</kind><what>overlap in wcsncpy(0x1, 0x5)</what></error>"
        "<error><kind>Overlap</kind><what>overlap in strncpy(0x1, 0x2)</what></error>",
        &used);
    cr_assert_eq(reports->len, 1);
    assert_contains(((const MemcheckReport *)reports->pdata[0])->what, "strncpy");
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
