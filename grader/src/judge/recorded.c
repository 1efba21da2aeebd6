/* Whole programs, marked against recorded input and output. */
#include "base/files.h"
#include "judge/difference.h"
#include "judge/verdict.h"

/* A program may well read again at the end of its input, but not for ever. */
enum { MAX_READS_AT_END = 1000 };

static const char *read_case_file(const char *name, const char *ending) {
    g_autofree char *path = g_strconcat(get_text(suite_plan(), "cases"), "/", name, ending, NULL);
    g_autoptr(GError) error = NULL;
    const char *text = read_text(path, &error);
    if (text == NULL) {
        give_up("%s", error->message);
    }
    return text;
}

static const char *output_for(const char *input) {
    GString *output = g_string_new(NULL);
    Turn turn = begin_main();
    for (int reads = 0; turn == WAITS_FOR_INPUT && reads <= MAX_READS_AT_END; reads++) {
        g_string_append(output, new_output());
        turn = type_text(reads == 0 ? input : "");
    }
    if (turn != FINISHED) {
        hint("Check what scanf or fgets returns: that is how you learn that the input has ended.");
        fail("the program keeps waiting after the end of its input");
    }
    return g_string_free(g_string_append(output, new_output()), FALSE);
}

void expect_recorded_output(const char *name) {
    const char *expected = read_case_file(name, ".out");
    const char *actual = output_for(read_case_file(name, ".in"));
    const char *difference =
        first_difference(actual, expected, (Comparison)get_number(suite_plan(), "compare"),
                         get_number(suite_plan(), "tolerance"));
    if (difference != NULL) {
        fail("%s", difference);
    }
}
