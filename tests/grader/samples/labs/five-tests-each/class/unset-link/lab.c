#include <stdlib.h>

typedef struct node {
    int val;
    struct node *next;
} Node;

Node *append(Node *head, int value) {
    Node *cell = malloc(sizeof(Node));
    cell->val = value;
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
    for (int i = 0; i < 32; i++) {
        if (x && (1u << i)) {
            count++;
        }
    }
    return count;
}