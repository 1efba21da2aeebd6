#include "search.h"

int width(Span span) {
    return span.high - span.low;
}

int is_empty(Span span) {
    return width(span) == 0;
}
