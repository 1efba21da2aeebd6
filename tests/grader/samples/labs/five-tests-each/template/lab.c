typedef struct node {
    int val;
    struct node *next;
} Node;

Node *append(Node *head, int value) {
    return 0;
}

int is_symmetric(int m[][3], int n) {
    return 0;
}

int digit_sum(int n) {
    return 0;
}

int count_bits(unsigned x) {
    return 0;
}
