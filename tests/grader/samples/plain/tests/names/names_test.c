#include "../include/names.h"

#include <criterion/criterion.h>
#include <stdio.h>

static Names *names;

static void read_words(void) {
    FILE *file = fopen("tests/data/words.txt", "r");
    cr_assert_not_null(names = names_new());
    for (char word[8]; fscanf(file, "%7s", word) == 1;) {
        cr_assert(names_add(names, word));
    }
    fclose(file);
}

static void free_words(void) {
    names_free(names);
}

Test(add, at_the_front, .init = read_words, .fini = free_words) {
    cr_assert_str_eq(names->first->name, "two");
}

/* It forgets to free the list. */
Test(drop, the_first) {
    Names *own = names_new();
    names_add(own, "a");
    names_add(own, "b");
    names_drop(own);
    cr_assert_str_eq(own->first->name, "a");
}

Test(found, one, .init = read_words, .fini = free_words) {
    cr_assert_eq(names_find(names, "one"), 1);
}

Test(absent, one, .init = read_words, .fini = free_words) {
    cr_assert_eq(names_find(names, "secret"), ABSENT);
}

Test(free, everything, .init = read_words) {
    names_free(names);
}
