#include <stdio.h>

int main(void) {
    int n, t[50];
    printf("How many? ");
    scanf("%d", &n);
    for (int i = 0; i < n; i++)
        scanf("%d", &t[i]);
    return 0;
}
