#include "base/text.h"
#include "base/encoding.h"
#include "support/support.h"

#define assert_decodes(bytes, expected)                                                            \
    do {                                                                                           \
        g_autofree char *text = decode_file(bytes, sizeof(bytes) - 1, NULL);                       \
        cr_assert_str_eq(text, expected);                                                          \
    } while (0)

Test(text, line_ends_marks_and_spaces_are_normalised) {
    assert_decodes("\xEF\xBB\xBFx\r\ny\rz\xC2\xA0=\xE2\x80\xAF!", "x\ny\nz = !");
}

Test(text, windows_1252_is_read_however_short) {
    assert_decodes("caf\xE9 \x80\xA0", "café € ");
    assert_decodes("and\x85", "and…");
    assert_decodes("0", "0");
    assert_decodes("", "");
}

Test(text, a_stray_byte_does_not_keep_a_file_from_opening) {
    assert_decodes("int \xC3\xA9;\r\n\x1A", "int é;\n");
    assert_decodes("int \xE9;\r\n\x1A", "int é;\n");
    assert_decodes("/* fran\x8D"
                   "ais */",
                   "/* fran?ais */");
    assert_decodes("\xE9 \xE2\x80\x9D int", "é â€? int");
}

Test(text, the_encoding_is_named_from_the_whole_file) {
    g_autofree char *start = g_strnfill(200000, 'x');
    g_autofree char *bytes = g_strconcat(start, "é", NULL);
    g_autofree char *text = decode_file(bytes, strlen(bytes), NULL);
    cr_assert_str_eq(text + strlen(start), "é");
}

Test(text, an_encoding_without_a_name_is_refused) {
    g_autoptr(GError) error = NULL;
    cr_assert_null(decode_file("PK\3\4\xFF\x01\xC8", 7, &error));
    assert_contains(error->message, "encoding cannot be named");
}

Test(text, utf16_is_read_with_or_without_its_mark) {
    assert_decodes("\xFF\xFEx\0\r\0\n\0\xE9\0", "x\né");
    assert_decodes("\xFE\xFF\0x\0\xE9", "xé");
    assert_decodes("i\0n\0t\0", "int");
}

Test(text, control_sequences_are_spelled_out) {
    g_autofree char *shown = printable("a\x1b[2J\xC2\x9B\tb\n");
    cr_assert_str_eq(shown, "a\\x1b[2J\\x9b\tb\n");
}

Test(text, numbers_take_a_comma_but_no_junk) {
    double value = 0;
    cr_assert(parse_number(" 1,5 ", &value) && value == 1.5);
    cr_assert_not(parse_number("1.5 points", &value) || parse_number("nan", &value) ||
                  parse_number("", &value) || parse_number("0x2", &value));
}

Test(text, a_long_text_keeps_its_start_and_end) {
    g_autofree char *middle = g_strnfill(5000, '.');
    g_autofree char *text = g_strconcat("start", middle, "end", NULL);
    g_autofree char *cut = shorten(text, 600);
    cr_assert(g_str_has_prefix(cut, "start") && g_str_has_suffix(cut, "end") && strlen(cut) < 600);
    assert_contains(cut, "bytes cut");
}

Test(text, a_code_point_beyond_unicode_is_no_text) {
    static const char bytes[] = "\xF6\xB2\xB2\xB2\0;";
    cr_assert_null(decode_file(bytes, sizeof bytes - 1, NULL));
    g_autofree char *shown = decode_text(bytes, sizeof bytes - 1);
    cr_assert(g_utf8_validate(shown, -1, NULL));
}
