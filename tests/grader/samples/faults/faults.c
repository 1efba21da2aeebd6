/* Each function that is not static is a question, whose test calls it with 3 and expects 42. The
 * lines above it are what its feedback must say, and what it must not. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Link {
    int value;
    struct Link *next;
} Link;

int table[5];
#define FOURTEEN 14;
// says: total is read here, but was never given a value
// says: total is declared at faults.c:18
int unset_result(int n) {
    int total;
    for (int i = 0; i < n; i++) total += i;
    return total;
}

static int sign_of(int x) {
    return x < 0 ? -1 : 1;
}

// says: guess is read here
int unset_argument(int n) {
    int known = n, guess;
    if (sign_of(known + guess) > 0) return 1;
    return 2;
}

// says: cells[2] is read here
int unset_cell(int n) {
    int *cells = malloc(n * sizeof *cells), copy[3], sum = 0;
    cells[0] = cells[1] = 1;
    for (int i = 0; i < n; i++) copy[i] = cells[i];
    for (int i = 0; i < n; i++) sum += cells[i] > 0;
    free(cells);
    return sum + copy[0];
}

// says: link.next is read here
int unset_member(int n) {
    Link link;
    link.value = n;
    if (link.next == NULL) return 1;
    return link.value;
}

// says: slot is read here
// lacks: the index
int unset_index(int n) {
    int slot;
    table[slot - 1000] = n;
    return 1;
}

// says: the index 4 is outside the array marks, which has 4 cells, numbered 0 to 3
// says: i = 4
int local_index(int n) {
    int marks[4];
    for (int i = 0; i <= n + 1; i++) marks[i] = i;
    return marks[0];
}

// says: the index -1 is outside the array table, which has 5 cells
// says: table is declared at faults.c:13
int global_index(int n) {
    return table[n - 4];
}

// says: the index 3 is outside the array grid[row], which has 3 cells
// says: row = 1, n = 3
int row_index(int n) {
    int grid[2][n], row = 1;
    grid[row][n] = 1;
    return 1;
}

// says: squares[3] does not exist: squares has room for 3 cells (12 bytes)
// says: the block allocated at faults.c:85
int heap_index(int n) {
    int *squares = calloc(n, sizeof *squares);
    int last = squares[n];
    free(squares);
    return last > 0 && n < 0;
}

static void fill(int *t, int count) {
    for (int i = 0; i < count; i++) t[i] = 0;
}

// says: t[2] does not exist: t has room for 2 cells
int passed_index(int n) {
    int pair[2];
    fill(pair, n);
    return 1;
}

// says: already freed at faults.c:106
// says: link->value
int after_free(int n) {
    Link *link = calloc(n, sizeof *link);
    free(link);
    return link->value;
}

// says: frees a block that was already freed at faults.c:113
int double_free(int n) {
    char *text = malloc(n);
    free(text);
    free(text);
    return 1;
}

// says: this line uses first.next->value, but first.next is NULL
// says: n = 3
int null_member(int n) {
    Link first = {1, NULL};
    return first.next->value + n;
}

// says: this line divides by count - n, which is 0
// says: ratio = 0.5, letter = 'x', sum = -7, count = 3, n = 3
int zero_divisor(int n) {
    int sum = -7, count = 3;
    double ratio = 0.5;
    char letter = 'x';
    return ratio + letter + sum / (count - n);
}

// says: in the call to strcpy
// says: (room for 5 char), word = "hello"
int short_copy(int n) {
    const char *word = "hello";
    char *copy = malloc(strlen(word));
    strcpy(copy, word);
    free(copy);
    return n;
}

// says: name = NULL
int null_string(int n) {
    const char *name = n > 5 ? "many" : NULL;
    return strlen(name);
}

// says: the condition of this assert is false
// says: n = 3
int failed_assert(int n) {
    assert(n % 2 == 0);
    return 42;
}

static int countdown(int depth) {
    return depth == 0 ? 1 : countdown(depth - 1) + 6 / (depth - 2);
}

// says: at that moment: depth = 2
int in_recursion(int n) {
    return countdown(n);
}

// says: Out of time in faults.c:170
// lacks: Crash
int endless(int n) {
    int sum = 0;
    while (n % 2 != 0) {
        for (int i = 0; i < 1000; i++) sum ^= sign_of(i);
        n += 2 * (sum > 9);
    }
    return sum;
}

// says: malloc counts bytes
// lacks: exit()
int ruined_heap(int n) {
    int k = n * 100;
    int *cells = malloc(k);
    for (int i = 0; i < k; i++) cells[i] = i;
    free(cells);
    return 42;
}

// says: sscanf is given the value of link.value
int scans_value(int n) {
    Link link = {n, NULL};
    sscanf("42", "%d", link.value);
    return link.value;
}

// lacks: Likely mistake
int right(int n) {
    return n * 14 + 1 / 2;
}

// says: a #define takes no ; at its end
int uses_define(int n) {
    return FOURTEEN + 28 * (n > 0);
}

// says: ^ is not a power
int real_power(int n) {
    double side = n;
    return side ^ 2;
}

// says: the index 3 is outside the array first
// says: the index 5 is outside the array table
// says: later is read here
int three_faults(int n) {
    int first[3] = {0}, later;
    int sum = first[n];
    table[4] = table[n + 2];
    if (later > 0) sum = 0;
    return n;
}

// says: sum is read here, but its value came from a variable or cell that was never given one
int unset_through_copy(int n) {
    int cells[4], sum;
    cells[0] = n;
    sum = 0;
    memcpy(&sum, cells + n, sizeof sum);
    if (sum > 2) return 1;
    return 0;
}
