/* A small marked class on disk, and short ways to decide on it, for the tests of decisions. */
#pragma once

#include "store/marked_class.h"
#include "support/paper.h"

/* Writes the results of the exam of paper.h in <scratch>/quiz, for ann, bob and cyd, whose one file
 * holds `code`.
 *   ann: q1 = 1, with an item; q2 = 4.2 once a slip at line 2 is mended, and 1.5 without
 *   bob: q1 = 4, q2 = 6 and the bonus q3 = 2, less 0.5 for style
 *   cyd: could not be marked */
void write_small_class(const Scratch *scratch, const char *code);

MarkedClass *open_as(const Scratch *scratch, const char *exam, const char *marker);

/* A Decision whose strings are literals. */
typedef struct {
    DecisionKind kind;
    const char *student, *question;
    double amount;
    const char *text, *comment, *item, *file;
    int line;
    Target on;
    bool withdraws;
} Wish;

/* DECIDE(class, {DECIDE_POINTS, "ann", "q1", .amount = 2}, ...) makes one change, and returns it.
 */
#define WISHES(...) (const Wish[]){__VA_ARGS__}, sizeof((const Wish[]){__VA_ARGS__}) / sizeof(Wish)
#define DECIDE(class, ...) try_wishes(class, NULL, WISHES(__VA_ARGS__))

/* Likewise, for a change that must be refused with these words. */
#define REFUSED(class, words, ...) try_wishes(class, words, WISHES(__VA_ARGS__))
const Change *try_wishes(MarkedClass *class, const char *refusal, const Wish *wishes, gsize count);

const ExamResult *outline_of(const MarkedClass *class, const char *student);

/* Waits for the files, and expects one of them, by its path from the scratch folder, to hold this.
 */
void expect_written(MarkedClass *class, const Scratch *scratch, const char *file, const char *part);
