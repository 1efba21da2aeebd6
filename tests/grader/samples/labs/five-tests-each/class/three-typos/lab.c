#include <stdlib.h>

typedef struct node {
    int val;
    struct node *next;
} Node;

Node *append(Node *head, int value) {
    struct Node *cell = malloc(sizeof(struct Node));
    cell->value = value;
    cell->next = NULL;
    if (head == NULL) {
        return cell;
    }
    Node *first = head, last = head;
    while (last->next != NULL) {
        last = last->next;
    }
    last->next = cell;
    return first;
}

int is_symmetric(int m[][3], int n) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            if (m[i][j] != m[j][i]) {
                return 0;
            }
        }
    }
    return 1;
}

int digit_sum(int n) {
    return n == 0 ? 0 : n % 10 + digit_sum(n / 10);
}

int count_bits(unsigned x) {
    int count = 0;
    while (x != 0) {
        count += x & 1;
        x >>= 1;
    }
    return count;
}