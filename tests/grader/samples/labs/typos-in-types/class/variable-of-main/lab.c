#include <stdio.h>

enum side { BELOW, ABOVE };

typedef struct {
    int low, high;
} Span;

void swap(int *a, int *b) {
    int kept = *a;
    *a = *b;
    *b = kept;
}

int width(Span span) {
    return span.high - span.low + margin;
}

int main(void) {
    Span span;
    int margin;
    enum side side = ABOVE;
    scanf("%d %d %d", &span.low, &span.high, &margin);
    if (span.low > span.high) {
        swap(&span.low, &span.high);
        side = BELOW;
    } else {
        side = ABOVE;
    }
    printf("%d %d\n", width(span), side);
    return 0;
}
