/* How the referee of Nim reads a game's dialogue. */
#include "ie2016/nim_text.c" // NOLINT(bugprone-suspicious-include): no library holds it.

#include "support/support.h"

/* 0 if the heaps 12, 5, 3 are not found; 2 if they are shown as the subject asks; else 1. */
static int reading_of(const char *text) {
    g_autoptr(GArray) displays = find_displays(text, 3);
    int best = 0;
    for (guint i = 0; i < displays->len; i++) {
        const Display *display = &g_array_index(displays, Display, i);
        if (memcmp(display->state.heaps, (int[]){12, 5, 3}, 3 * sizeof(int)) == 0) {
            best = MAX(best, 1 + display->as_asked);
        }
    }
    return best;
}

Test(nim_reading, heaps_are_found_in_any_layout) {
    FOR_EACH_TEXT (text, TEXTS("heaps : 12 5 3 \nPlayer1", "The 3 HEAPS, turn 4: [12|05|03].")) {
        cr_expect_eq(reading_of(text), 2, "%s", text);
    }
    FOR_EACH_TEXT (text, TEXTS("Tas : 12-5-3", "heaps 12 5 3 Player1?", "A=12, B=5 et C=3",
                               "12\n5\n3\nJoueur 1", "0:12 1:5 2:3", "0 1 2\n12 5 3",
                               "tas 1 : 12 (1100)\ntas 2 : 5 (0101)\ntas 3 : 3 (0011)")) {
        cr_expect_eq(reading_of(text), 1, "%s", text);
    }
    FOR_EACH_TEXT (text, TEXTS("", "1253", "12 5", "12 -5 3", "12 5 3 0", "99999999999999 5 3")) {
        cr_expect_eq(reading_of(text), 0, "%s", text);
    }
}

Test(nim_reading, the_asked_player_is_the_one_in_the_question) {
    FOR_EACH_TEXT (text,
                   TEXTS("PLAYER #2, which heap (0-2)?", "Player1 took 3\nPlayer2?",
                         "Player1 took 3. Player2?", "Joueur n°2 :", "J2 >",
                         "Player2 to play\nPlayer1: 4, Player2: 0", "Player2 (not Player1)")) {
        cr_expect_eq(asked_player(text, (Names){0}), SECOND_PLAYER, "%s", text);
    }
    cr_expect_eq(asked_player("Player, heap 1 or 2?", (Names){0}), NOBODY);
}

Test(nim_reading, other_names_are_learnt_from_the_turns) {
    const char *const pairs[][2] = {{"Gracz 1", "Gracz 2"},
                                    {"Joueur A", "Joueur B"},
                                    {"Player 0", "Player 1"},
                                    {"premier joueur", "second joueur"}};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        g_autoptr(GPtrArray) prompts = LIST_OF(g_free);
        for (int turn = 0; turn < 5; turn++) {
            g_ptr_array_add(prompts,
                            g_strdup_printf("%s prend 3\nTour %d\n%s ?", pairs[i][1 - turn % 2],
                                            turn, pairs[i][turn % 2]));
        }
        const Names names = learn_names(prompts);
        g_autofree char *ending = g_strconcat(pairs[i][1], " a gagné", NULL);
        cr_expect_eq(asked_player(prompts->pdata[0], names), FIRST_PLAYER, "%s", pairs[i][0]);
        cr_expect_eq(named_winner(ending, names), SECOND_PLAYER, "%s", ending);
    }
}

Test(nim_reading, the_winner_is_found_in_any_words) {
    FOR_EACH_TEXT (text, TEXTS("Player2 wins", "Player1 loses", "Player1 lost, Player2 won!",
                               "Bravo joueur 2, vous avez gagné", "Le gagnant est le 2",
                               "Spieler 2 gewinnt", "Player2 wins against Player1", "Bravo J2")) {
        cr_expect_eq(named_winner(text, (Names){0}), SECOND_PLAYER, "%s", text);
    }
    FOR_EACH_TEXT (text, TEXTS("Computer wins", "L'ordinateur a gagné", "You lose", "Perdu !",
                               "J'ai gagné", "I win, you lose", "Player2 wins")) {
        cr_expect_eq(named_winner(text, (Names){.has_computer = true}), SECOND_PLAYER, "%s", text);
    }
    cr_expect_eq(named_winner("Player1 wins\nPlayer2 wins", (Names){0}), BOTH_PLAYERS);
    cr_expect_eq(named_winner("Player wins", (Names){0}), NOBODY);
}
