#include <math.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int rows, width, height, tiles = 0;
    long long area = 0;
    scanf("%d", &rows);
    for (int i = 0; i < rows; i++) {
        scanf("%d %d", &width, &height);
        width = abs(width);
        area += width * height;
        if (width == height) {
            tiles++;
        }
    }
    printf("%lld %d %.0f\n", area, tiles, ceil(rows / 2.0));
    return 0;
}
