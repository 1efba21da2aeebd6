#include "judge/screen.h"

#include "support/support.h"

static void print(const char *text) {
    screen_show((Packet){PACKET_STDOUT, text, strlen(text)});
}

Test(screen, a_typed_line_is_shown_when_it_is_read) {
    screen_reset();
    print("Time? ");
    screen_follow_reads();
    screen_turn("8 30\n15\nunread\n");
    screen_note_read();
    print("Wait? ");
    screen_note_read();
    print("8:45\n");
    cr_expect_str_eq(screen_dialogue(), "Time? \n> 8 30\nWait? \n> 15\n8:45\n> unread\n");
}

Test(screen, without_reads_all_that_is_typed_is_shown_at_once) {
    screen_reset();
    screen_turn("8 30\n\n15\n");
    print("Wait? ");
    cr_expect_str_eq(screen_dialogue(), "> 8 30\n> \n> 15\nWait? ");
}
