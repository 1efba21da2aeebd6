#include "nim.h"
#include "turn.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n"

// Last words of the program.
_Noreturn void error(const char *why) {
  fprintf(stderr, "!! %s\n", why);
  exit(EXIT_FAILURE);
}

// The next word typed; one line may hold several.
static char *word(void) {
  static char line[BUFSIZ];
  static bool started;
  char *w = started ? strtok(NULL, BLANKS) : NULL;
  for (started = true; !w; w = strtok(line, BLANKS))
    if (!fgets(line, sizeof line, stdin))
      error("input is over");
  return w;
}

// Insist until a whole word is a number in range.
int inputBetweenBounds(int bMin, int bMax) {
  for (;;) {
    printf("[%d..%d]> ", bMin, bMax);
    char *end;
    long long v = strtoll(word(), &end, 10);
    if (!*end && bMin <= v && v <= bMax)
      return (int)v;
    puts("NOPE.");
  }
}

// Head first, then the tail; the line stays open.
void displayArray(const int *t, int n) {
  if (n > 0) {
    printf(n > 1 ? "%d " : "%d", *t);
    displayArray(t + 1, n - 1);
  }
}

// Filled from the far end.
int *generateArrayInit(int k, int nbMax) {
  int *t = calloc(k ? k : 1, sizeof *t);
  if (!t)
    error("out of memory");
  for (int *p = t + k; p != t;)
    *--p = nbMax - (int)(randomReal() * nbMax);
  return t;
}

// Short-circuiting stops at the first token.
bool over(const int *tab, int n) {
  return n < 1 || (!*tab && over(tab + 1, n - 1));
}

// Deal into the caller's array, so that quitting early leaks nothing.
void deal(int *heap, int n, int most) {
  int *fresh = generateArrayInit(n, most);
  free((memcpy(heap, fresh, n * sizeof *heap), fresh));
}

// The state of the game, on a line of its own.
void show(const int *heap, int n) {
  fputs("\n~~ " LOUD("HEAPS") " ~~> ", stdout);
  displayArray(heap, n);
  putchar('\n');
}

// One move by a person.
void step(int *heap, int n, int who) {
  assert(!over(heap, n));
  show(heap, n);
  printf(LOUD("PLAYER #%d") ", pick a pile!\n", who);
  int *p;
  while (!*(p = heap + inputBetweenBounds(0, n - 1)))
    puts("Nothing there; another?");
  puts("...and how many?");
  int taken = inputBetweenBounds(1, *p);
  *p -= taken;
}
