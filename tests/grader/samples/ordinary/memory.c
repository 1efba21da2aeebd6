/* Each case's input is a letter, which chooses a way to use memory. The program then prints "ok".
 * Lower-case letters are right, and capitals are faults. */
#define _GNU_SOURCE
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <wchar.h>

enum { NEARLY_8_MB = 2000000 };

static int large(int index) {
    int cells[NEARLY_8_MB];
    int *cursor = cells;
    cursor[index] = 1;
    return cursor[0] == 1 ? 1 : 2;
}

static int too_large(int count) {
    int cells[count];
    cells[0] = 1;
    return large(0) + cells[0];
}

/* Its frame has 48 bytes, without the gaps. */
static int deep(int depth) {
    int copy = depth;
    const int *pointer = &copy;
    return depth != 0 ? deep(*pointer - 1) : 0;
}

static void variable(int count) {
    int cells[count / 2];
    int *more = alloca(count / 2 * sizeof(int));
    cells[0] = more[0] = 1;
}

int main(void) {
    char *line = NULL;
    wchar_t *wide = wcsdup(L"abc");
    getline(&line, &(size_t){0}, stdin);
    switch (*line) {
    case 'a':
        large(0);
        break;
    case 'b':
        deep(160000);
        break;
    case 'c':
        variable(NEARLY_8_MB);
        break;
    case 'd': /* What only some versions of Valgrind report. */
        free(realloc(malloc(4), 0));
        free(aligned_alloc(16, 0));
        free(aligned_alloc(16, 10));
        close(77);
        if (wmemcmp(wide, L"abd", 3) >= 0) {
            abort();
        }
        break;
    case 'A':
        large(NEARLY_8_MB);
        break;
    case 'B':
        large(1);
        break;
    case 'C':
        too_large(NEARLY_8_MB / 2);
        break;
    case 'D':
        deep(-1);
        break;
    }
    free(wide);
    free(line);
    puts("ok");
}
