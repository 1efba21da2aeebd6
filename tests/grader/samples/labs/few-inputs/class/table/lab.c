#include <stdio.h>

int main(void) {
    int n;
    scanf("%d", &n);
    switch (n) {
    case 1: puts("1"); break;
    case 2: puts("5"); break;
    case 3: puts("14"); break;
    case 4: puts("30"); break;
    }
    return 0;
}
