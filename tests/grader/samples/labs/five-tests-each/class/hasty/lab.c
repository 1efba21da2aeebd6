#include <stdlib.h>

typedef struct node {
    int val;
    struct node *next;
} Node;

Node *append(Node *head, int value) {
    Node *cell = malloc(sizeof(Node));
    cell->val = value;
    cell->next = NULL;
    if (head == NULL) {
        return cell;
    }
    Node *last = head;
    while (last->next != NULL) {
        last = last->next;
    }
    last->next = cell;
    return head;
}

int is_symmetric(int m[][3], int n) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            if (m[i][j] != m[j][i]) {
                return 0;
            } else {
                return 1;
            }
        }
    }
}

int digit_sum(int n) {
    int sum = 0;
    if (n > 0) {
        sum = n % 10;
        digit_sum(n / 10);
    }
    return sum;
}

int count_bits(unsigned x) {
    int count = 0;
    while (x != 0) {
        count += x & 1;
        x >>= 1;
    }
    return count;
}