#include <alloca.h>
#include <setjmp.h>
#include <string.h>

int calls, unset[4];
const char *const names[] = {"a", "bc"};
static jmp_buf out;

static void jump(int n) {
    char letters[n];
    memset(letters, 0, n);
    longjmp(out, 1);
}

static int fill(int n) {
    int total = 0;
    for (int size = 1; size < 70; size++) {
        char letters[size], *more = alloca(size);
        for (char *letter = letters; letter < letters + size; letter++) {
            *letter = *more++ = 1;
            total += *letter;
        }
    }
    return n > 0 ? fill(n - 1) : total;
}

static int use_a_large_frame(void) {
    char letters[4000];
    for (char *letter = letters; letter < letters + sizeof letters; letter++) {
        *letter = 1;
    }
    return letters[3999];
}

int common(int n) {
    memset(unset, 0, sizeof unset);
    return n + 1 + *(unset + 3);
}

int before(int n) {
    return n - 1 + (int)strlen(*(names + 1));
}

int hidden(int n) {
    if (setjmp(out) == 0) {
        jump(n);
    }
    return n + use_a_large_frame();
}

int variable(int n) {
    fill(n);
    return n + use_a_large_frame();
}

int given(int *cells, int n) {
    memset(cells, 0, n * sizeof *cells);
    return n + 1;
}
