#include "search.h"

int width(Span span) {
    return 0;
}

int is_empty(Span span) {
    return 0;
}
