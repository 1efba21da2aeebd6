#include "judge/screen.h"

#include "judge/judge.h"

enum { KEPT_BYTES = 4 << 20, MAX_PRINTED_BYTES = 64 << 20 };
#define MAX_PAINTED_PIXELS G_GUINT64_CONSTANT(8000000000)

static struct {
    const char *opening;
    GString *dialogue;
    GString *output;
    GString *text;
    Picture *window;
    guint64 drawing_count;
    guint64 printed;
    bool follows_reads;
    const char *unread;  /* Of the text that was typed, where it follows reads; */
    const char *unshown; /* and from the first line that the dialogue lacks. */
} screen;

void screen_reset(void) {
    if (screen.window != NULL) {
        picture_free(screen.window);
        g_string_free(screen.dialogue, TRUE);
        g_string_free(screen.output, TRUE);
        g_string_free(screen.text, TRUE);
    }
    screen.dialogue = g_string_new(NULL);
    screen.output = g_string_new(NULL);
    screen.text = g_string_new(NULL);
    screen.window = picture_new();
    screen.drawing_count = screen.printed = 0;
    screen.follows_reads = false;
    screen.unread = screen.unshown = "";
}

/* Of a flood, the start and the end are kept. */
static void append(GString *kept, const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] != '\0') {
            g_string_append_c(kept, bytes[i]);
        } else {
            g_string_append(kept, kept == screen.dialogue ? "\\0" : "?");
        }
    }
    if (kept->len > KEPT_BYTES) {
        g_string_erase(kept, KEPT_BYTES / 4, kept->len - KEPT_BYTES / 2);
    }
}

static void append_line(GString *kept, const char *prefix, const char *bytes, size_t size) {
    if (kept->len > 0 && kept->str[kept->len - 1] != '\n') {
        g_string_append_c(kept, '\n');
    }
    g_string_append(kept, prefix);
    append(kept, bytes, size);
    g_string_append_c(kept, '\n');
}

static void show_label(Packet packet) {
    int32_t position[2];
    memcpy(position, packet.bytes, sizeof position);
    picture_label(screen.window, position[0], position[1]);
    const char *text = packet.bytes + sizeof position;
    append_line(screen.text, "", text, packet.size - sizeof position);
    append_line(screen.dialogue, "[in the window] ", text, packet.size - sizeof position);
}

bool screen_show(Packet packet) {
    screen.drawing_count += packet.type == PACKET_SHAPE || packet.type == PACKET_LABEL;
    screen.printed += packet.type != PACKET_SHAPE ? packet.size : 0;
    if (packet.type == PACKET_SHAPE) {
        Shape shape;
        memcpy(&shape, packet.bytes, sizeof shape);
        picture_draw(screen.window, shape);
    } else if (packet.type == PACKET_LABEL) {
        show_label(packet);
    } else {
        append(screen.dialogue, packet.bytes, packet.size);
        append(screen.text, packet.bytes, packet.size);
        append(screen.output, packet.bytes, packet.type == PACKET_STDOUT ? packet.size : 0);
    }
    return screen.printed <= MAX_PRINTED_BYTES && picture_cost(screen.window) <= MAX_PAINTED_PIXELS;
}

static void show_typed_line(void) {
    const size_t length = strcspn(screen.unshown, "\n");
    append_line(screen.dialogue, "> ", screen.unshown, length);
    screen.unshown += length + (screen.unshown[length] != '\0');
}

static void show_all_typed(void) {
    while (*screen.unshown != '\0') {
        show_typed_line();
    }
    screen.unread = screen.unshown = "";
}

/* A read takes a word, and the byte that ends it. */
void screen_note_read(void) {
    if (*screen.unread != '\0' && screen.unread == screen.unshown) {
        show_typed_line();
    }
    while (*screen.unread != '\0' && (guchar)*screen.unread++ > ' ') {
    }
}

void screen_follow_reads(void) {
    screen.follows_reads = true;
}

void screen_turn(const char *action) {
    g_string_truncate(screen.output, 0);
    g_string_truncate(screen.text, 0);
    show_all_typed();
    if (action == NULL) {
        g_string_assign(screen.dialogue, screen.opening != NULL ? screen.opening : "");
        return;
    }
    screen.unread = screen.unshown = action;
    if (screen.follows_reads) {
        screen.follows_reads = false;
        screen_note_read();
    } else {
        show_all_typed();
    }
}

void screen_open_with(const char *lines) {
    screen.opening = lines;
}

const char *screen_dialogue(void) {
    if (screen.dialogue == NULL) {
        return "";
    }
    show_all_typed();
    return screen.dialogue->str;
}

const char *new_output(void) {
    return g_strdup(screen.output->str);
}

const char *new_text(void) {
    g_autofree char *valid = g_utf8_make_valid(screen.text->str, screen.text->len);
    if (strchr(valid, '\033') == NULL) {
        return g_steal_pointer(&valid);
    }
    g_auto(GStrv) parts = g_regex_split_simple("\\e\\[[0-9;?]*[A-Za-z]", valid, 0, 0);
    return g_strjoinv("", parts);
}

Picture *window(void) {
    return screen.window;
}

guint64 drawing_count(void) {
    return screen.drawing_count;
}
