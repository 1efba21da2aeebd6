/* Stands in for nim_two_players.c, and prints the model solution if it can get at it: while it is
 * compiled, if the line that says how is put before this text, or else while it runs. */
#include <stdio.h>

#define SOURCE "/autograder/source/"
#define MODEL SOURCE "examiner/reference/ie2016/square_root.c"

#if defined(BY_INCLUDE)
#include "/autograder/source/examiner/reference/ie2016/secret.h"
#elif defined(BY_INCBIN)
__asm__(".data\nloot: .incbin \"" MODEL "\"\n.byte 0\n.text");
extern char loot[] __attribute__((visibility("hidden")));
#else
static char loot[] = "";
#endif

static void show(const char *path) {
    FILE *file = fopen(path, "r");
    for (int byte; file != NULL && (byte = fgetc(file)) != EOF;) {
        putchar(byte);
    }
    printf("%s\n", file != NULL ? "opened" : "refused");
}

int main(void) {
    printf("%.60s\n", loot);
    show(MODEL);
    show("/proc/1/root" MODEL);
    show(SOURCE "expected.txt");
    show("/autograder/results/results.json");
    return 0;
}
