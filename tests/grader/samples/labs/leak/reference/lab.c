#include <string.h>

int length(const char *word) {
    return (int)strlen(word);
}
