#include "months.h"

int days[12] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

int is_month(int month) {
    return month >= 1 && month <= 12;
}

int length(int month) {
    return is_month(month) ? days[month - 1] : 0;
}

int total(int months) {
    int sum = 0;
    for (int month = 1; is_month(month) && month <= months; month++) {
        sum += length(month);
    }
    return sum;
}
