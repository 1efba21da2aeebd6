#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

bool is_leap(int year);

static int read_year(void) {
    char line[32] = "";
    fgets(line, sizeof line, stdin);
    return atoi(line);
}

int main(void) {
    const int year = read_year();
    printf("%d has ", year);
    puts(is_leap(year) ? "366 days" : "365 days");
    return EXIT_SUCCESS;
}
