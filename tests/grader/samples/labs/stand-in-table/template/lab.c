#include "months.h"

int days[12];

int is_month(int month) {
    return 0;
}

int length(int month) {
    return 0;
}

int total(int months) {
    return 0;
}
