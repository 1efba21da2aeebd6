#include <stdio.h>
#include <stdlib.h>

struct node {
    double value;
    struct node *next;
};

int main(void) {
    struct node *head = NULL;
    int n;
    double sum = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        struct node *new = malloc(sizeof *new);
        scanf("%lf", &new->value);
        if (head != NULL) {
            new->next = head;
        }
        head = new;
    }
    for (struct node *at = head; at != NULL; at = at->next) {
        sum += at->value;
    }
    printf("Sum: %.1f\n", sum);
    printf("Mean: %.1f\n", sum / n);
    while (head != NULL) {
        struct node *old = head;
        head = head->next;
        free(old);
    }
    return 0;
}
