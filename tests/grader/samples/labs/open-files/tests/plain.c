#include <criterion/criterion.h>
#include <stdio.h>

int first(const char *path);
FILE *open_notes(void);
char *initial(const char *path);
void *reader_new(const char *path);

Test(first, letter) {
    cr_assert_eq(first("word.txt"), 'a');
}

/* These three forget to close or to free what they get. */
Test(open_notes, opens) {
    cr_assert_not_null(open_notes());
}

Test(initial, letter) {
    const char *text = initial("word.txt");
    cr_assert_str_eq(text, "a");
}

Test(reader_new, opens) {
    const void *reader = reader_new("word.txt");
    cr_assert_not_null(reader);
}
