/* Any text, as the commands that make would run. */
#include "author/new/new_exam.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *commands = g_utf8_make_valid(size > 0 ? (const char *)data : "", (gssize)size);
    MakeRecipe recipe = recipe_new();
    recipe_add(&recipe, commands, recipe.of_tests, false);
    recipe_clear(&recipe);
    return 0;
}
