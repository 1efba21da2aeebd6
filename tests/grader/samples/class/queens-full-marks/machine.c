#include "machine.h"

#include <stdio.h>
#include <string.h>

// u is used as a queue: its head is tried, then goes to the back.
void permute(tab t, tab u, int k) {
    const int waiting = n - k;
    if (waiting == 0) {
        check(t);
        return;
    }
    for (int turn = waiting; turn > 0; turn--) {
        t.v[k] = u.v[0];
        memmove(u.v, u.v + 1, (waiting - 1) * sizeof u.v[0]);
        u.v[waiting - 1] = t.v[k];
        permute(t, u, k + 1);
    }
}

// Plays the queens for as long as they are safe.
bool check(tab t) {
    Board trial;
    int safe = 0;
    for (init(&trial); safe < n && isFree(&trial, safe, t.v[safe]); safe++) {
        forbid(&trial, safe, t.v[safe]);
    }
    if (safe == n) {
        draw(&trial);
        for (int queen = n - 1; queen >= 0; queen--) {
            drawQueen(queen, t.v[queen]);
        }
        puts("Eight queens. Beat that!");
        click();
    }
    return safe == n;
}
