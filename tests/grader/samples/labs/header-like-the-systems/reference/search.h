#pragma once

typedef struct {
    int low, high;
} Span;

int width(Span span);
int is_empty(Span span);
