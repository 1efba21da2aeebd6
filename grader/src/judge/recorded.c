/* Whole programs, marked against recorded input and output. */
#include "base/files.h"
#include "base/text.h"
#include "judge/difference.h"
#include "judge/verdict.h"

enum {
    MAX_READS_AT_END = 1000, /* A program may well read again at the end, but not for ever. */
    SHOWN_BYTES = 1200,
};

static const char *read_case_file(const char *name, const char *ending) {
    g_autofree char *path = g_strconcat(get_text(suite_plan(), "cases"), "/", name, ending, NULL);
    g_autoptr(GError) error = NULL;
    const char *text = read_text(path, &error);
    if (text == NULL) {
        give_up("%s", error->message);
    }
    return text;
}

/* Decoded like the .out file, so that line ends and encodings never tell the two apart. */
static const char *output_for(const char *input) {
    Turn turn = begin_main();
    g_autoptr(GString) output = g_string_new(new_output());
    for (int reads = 0; turn == WAITS_FOR_INPUT && reads <= MAX_READS_AT_END; reads++) {
        turn = reads == 0 && *input != '\0' ? type_text(input) : end_input();
        g_string_append(output, new_output());
    }
    if (turn != FINISHED) {
        hint("Check what scanf or fgets returns: that is how you learn that the input has ended.");
        fail("the program keeps waiting after the end of its input");
    }
    return decode_text(output->str, output->len);
}

void expect_recorded_output(const char *name) {
    const char *expected = read_case_file(name, ".out");
    const char *actual = output_for(read_case_file(name, ".in"));
    const char *difference =
        first_difference(actual, expected, (Comparison)get_number(suite_plan(), "compare"),
                         get_number(suite_plan(), "tolerance"));
    if (difference != NULL && strchr(g_strchomp(g_strdup(expected)), '\n') != NULL) {
        fail("%s\nThe whole output should be:\n%s", shorten(difference, SHOWN_BYTES),
             g_strchomp(shorten(expected, SHOWN_BYTES)));
    }
    if (difference != NULL) {
        fail("%s", difference);
    }
}
