/* What works earns its part, and right answers earn everything. The code is marked as written, with
 * no mend, so that these are the shares of the rubric itself. */
#include "support/marking.h"

#include "base/list.h"

#define V1 "nim_version_1.c"
#define V2 "nim_version_2.c"
#define ROOT "square_root.c"
#define GAME "nim_two_players.c"
#define COMPUTER "nim_vs_computer.c"

#define SHOW_HEAPS "printf(\"Number of tokens in the heaps : \");\n    displayArray(heaps, N);"
#define FROM_ONE                                                                                   \
    "inputBetweenBounds(0, N - 1)", "inputBetweenBounds(1, N) - 1",                                \
        "inputBetweenBounds(0, N - 1)", "inputBetweenBounds(1, N) - 1"
#define NO_COUNT_FOR_ONE                                                                           \
    "-= askCount(heaps[heap])", "-= heaps[heap] == 1 ? 1 : askCount(heaps[heap])"
#define DRAW "(int)(randomReal() * nbMax)"

/* `edits` alternates old and new text. */
static Attempt *marked(const char *id, const char *file, const char *const *edits) {
    Attempt *attempt = attempt_new("ie2016");
    for (; *edits != NULL; edits += 2) {
        attempt_edit(attempt, file, edits[0], edits[1]);
    }
    attempt_mark(attempt, id);
    return attempt;
}

/* `points` is NULL for full marks. */
static void expect_mark(const char *id, const char *points, bool needs_review, const char *file,
                        const char *const *edits) {
    g_autoptr(Attempt) attempt = marked(id, file, edits);
    g_autofree char *loss = points != NULL ? g_strconcat(id, "=", points, NULL) : g_strdup("");
    assert_marks(attempt, loss);
    cr_expect(!needs_review || attempt->marked->status == STATUS_REVIEW, "%s", edits[1]);
    cr_expect(points != NULL || needs_review || attempt->marked->status == STATUS_OK, "%s",
              edits[1]);
}

#define EXPECT(id, points, file, ...) expect_mark(id, points, false, file, TEXTS(__VA_ARGS__))
#define EXPECT_REVIEW(id, points, file, ...) expect_mark(id, points, true, file, TEXTS(__VA_ARGS__))

Test(ie2016_parts, written_answers) {
    EXPECT("ex1.q2", NULL, "answers.txt", "7+30-5", "0+1*30+1*7+(-1)*5");
    EXPECT("ex1.q2", "1", "answers.txt", "7+30-5", "7+3-5");
    EXPECT_REVIEW("ex1.q2", NULL, "answers.txt", "explanation: ", "explanation: ?\n# ");
}

Test(ie2016_parts, square_roots) {
    EXPECT("ex2", NULL, ROOT, "fabs(current - previous) > epsilon",
           "pow(current - previous, 2) > epsilon * epsilon");
    EXPECT("ex2", "0", ROOT, "return current;", "return pow(a, 0.5);");
    EXPECT("ex2", "1.4", ROOT, "> epsilon", "> 1e-10 + 0 * epsilon", "a <= 0) {",
           "a == 0) { return 0; } if (a < 0) {");
}

Test(ie2016_parts, small_functions) {
    EXPECT("ex3.q1", "0.55", V1, "while (number <", "if (number <");
    EXPECT("ex3.q2", NULL, V1, "\"%d \"", "\"%3d\"");
    EXPECT("ex3.q2", "0.3", V1, "\"%d \"", "\"%d\\n\"");
    EXPECT("ex3.q4", "0.25", V1, "return false;\n        }", "return false;\n        } break;");
    EXPECT("ex3.q6", "0.5", V2, "+ tab[i]", "+ tab[3 - i]");
    EXPECT("ex3.q7", "0.6", V2, "bi[i] != bj[i]", "bi[i] + bj[i]");
}

Test(ie2016_parts, random_heaps) {
    EXPECT("ex3.q3", NULL, V1, DRAW, "rand() % nbMax");
    EXPECT("ex3.q3", NULL, V1, DRAW, "rand() % nbMax", "int *heaps =", "srand(42); int *heaps =");
    EXPECT("ex3.q3", "0.7", V1, "return heaps;", "heaps[0] = 1; return heaps;");
}

Test(ie2016_parts, two_players) {
    EXPECT("ex3.q5", NULL, GAME, "int *heaps = gen",
           "puts(\"Press Enter\"); getchar(); do { puts(\"1. Rules 2. Play\"); } while "
           "(readInteger() != 2); int *heaps = gen");
    EXPECT("ex3.q5", "2.25", GAME, FROM_ONE, NO_COUNT_FOR_ONE, SHOW_HEAPS,
           "for (int i = 0; i < N; i++) { printf(\"Stos %d: %d\\n\", i + 1, heaps[i]); }",
           "Player%d, which heap ?\\n", "Gracz %d: ", "Player%d wins", "Wygrywa gracz %d");
    EXPECT("ex3.q5", "1.65", GAME, "Player%d, which", "%.0dPlayer1 or Player2, which",
           "?\\n\", player", "?\\n\", 0 * player", "Player%d wins\\n\", player", "The end\"",
           "count < 1", "false");
    EXPECT_REVIEW("ex3.q5", "2.4", GAME, SHOW_HEAPS, "puts(\"||| ||\");");
}

Test(ie2016_parts, against_the_computer) {
    EXPECT("ex3.q10", "3.15", COMPUTER, FROM_ONE, NO_COUNT_FOR_ONE, "N = 3", "N = 2",
           "Number of tokens in the heaps", "Tas", "\"Player1\"", "\"Vous avez gagné\"",
           "\"Computer\"", "\"Perdu\"", "%s wins", "%s !");
    EXPECT("ex3.q10", "1.61", COMPUTER, "= nimSumOf(heaps)", "= 0 * nimSumOf(heaps)",
           "MAX_TOKENS = 15", "MAX_TOKENS = 1");
    EXPECT("ex3.q10", "3.15", COMPUTER, "int heap = 0;",
           "int heap = 0; if (sum == 0) { abort(); }");
    EXPECT_REVIEW("ex3.q10", "0", COMPUTER, SHOW_HEAPS, "(void)heaps;");
}
