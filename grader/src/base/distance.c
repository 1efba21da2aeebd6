#include "base/distance.h"

#include <glib.h>

int edit_distance(const char *a, const char *b) {
    const int rows = (int)strlen(a);
    const int columns = (int)strlen(b);
    g_autofree int *cells = g_new0(int, (gsize)(rows + 1) * (columns + 1));
    int(*steps)[columns + 1] = (void *)cells;
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                steps[i][j] = i + j;
                continue;
            }
            steps[i][j] = MIN(1 + MIN(steps[i - 1][j], steps[i][j - 1]),
                              steps[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                steps[i][j] = MIN(steps[i][j], steps[i - 2][j - 2] + 1);
            }
        }
    }
    return steps[rows][columns];
}
