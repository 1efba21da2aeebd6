#include "commands/progress.h"

#include <stdio.h>
#include <unistd.h>

enum { BAR_WIDTH = 30, LINE_WIDTH = 60 };

void show_progress(int done, int total) {
    if (!isatty(STDERR_FILENO)) {
        return;
    }
    if (done >= total) {
        fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
        return;
    }
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++) {
        bar[i] = i < BAR_WIDTH * done / total ? '#' : '-';
    }
    fprintf(stderr, "\rMarking [%s] %d/%d", bar, done, total);
}
