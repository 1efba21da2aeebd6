#include "machine.h"

// Take each remaining value in turn; the last one plugs the hole.
void permute(tab t, tab u, int k) {
  if (k == n)
    check(t);
  for (int i = n - k; i--;) {
    tab rest = u;
    t.v[k] = u.v[i];
    rest.v[i] = u.v[n - k - 1];
    permute(t, rest, k + 1);
  }
}

// A queen who lands on a painted case is threatened.
bool check(tab t) {
  Board b;
  init(&b);
  for (const int *p = t.v; p < t.v + n; p++)
    if (!step(&b, (int)(p - t.v), *p))
      return false;
  show(&b, "ToO eAsY, hUmAn!!");
  click();
  return true;
}
