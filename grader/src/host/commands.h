/* The commands that beginners give to system() for their looks alone. The grader includes this too.
 */
#pragma once

#include <stdbool.h>
#include <string.h>

#define SEPARATORS ";|&>\n"

/* These only clear the screen, set the terminal up, or let the user read what it shows. The last
 * two are where their output may go. */
static inline bool is_cosmetic_word(const char *word, size_t length) {
    static const char *const names[] = {"clear",   "cls",   "reset", "tput", "stty",
                                        "setterm", "color", "title", "chcp", "mode",
                                        "pause",   "read",  "sleep", "nul",  "null"};
    const char *slash = memrchr(word, '/', length);
    const size_t folder = slash != NULL ? slash + 1 - word : 0;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (strlen(names[i]) == length - folder &&
            strncasecmp(word + folder, names[i], length - folder) == 0) {
            return true;
        }
    }
    return false;
}

static inline bool is_cosmetic_command(const char *command) {
    while (*(command += strspn(command, SEPARATORS " \t@")) != '\0') {
        if (!is_cosmetic_word(command, strcspn(command, SEPARATORS " \t<"))) {
            return false;
        }
        command += strcspn(command, SEPARATORS);
    }
    return true;
}
