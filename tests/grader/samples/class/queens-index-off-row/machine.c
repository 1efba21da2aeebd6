/* Steps 15 to 17: the machine plays. */
#include "machine.h"

#include <stdio.h>

/* Step 15. t.v[0..k-1] are the values already placed, and u.v[0..n-k-1] those that remain.
 * Calls check once for each permutation that starts with the values of t. */
void permute(tab t, tab u, int k) {
  if (k >= n) {
    check(t);
  } else {
    for (int pick = 0; pick + k < n; pick += 1) {
      // copy everything but the picked value
      tab others = {{0}};
      for (int j = 0; j + k + 1 < n; j += 1) {
        others.v[j] = u.v[j < pick ? j : j + 1];
      }
      t.v[k] = u.v[pick];
      permute(t, others, 1 + k);
    }
  }
}

/* Step 16. With a queen at row i, column t.v[i] for each i, tells whether none is threatened.
 * Step 17. For a winning board, also shows it painted and with its queens, writes a boast and
 * waits for one click. A losing board draws nothing and takes no click. */
bool check(tab t) {
  // count the queens that land on a threatened case (no display yet)
  int clashes = 0;
  Board grid;
  init(&grid);
  for (int r = 0; r <= n - 1; r += 1) {
    if (isFree(&grid, r, t.v[r])) {
      forbid(&grid, r, t.v[r]);
    } else {
      clashes += 1;
    }
  }
  return clashes == 0;
}
