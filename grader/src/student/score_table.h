/* The table of marks, in as many rows as there is room for. */
#pragma once

#include "report/feedback.h"

typedef enum {
    TABLE_WHOLE,
    TABLE_TRIED, /* A row for each answer that falls short; the others are listed by their label. */
    TABLE_URGENT, /* Likewise, with a row for `urgent` alone. */
    TABLE_BARE,   /* That row, and the total. */
} TableSize;

/* `urgent` may be NULL. The text is safe to print, and belongs to the caller. */
char *table_of_size(const ExamResult *result, const Mark *urgent, TableSize size,
                    FeedbackStyle style);
