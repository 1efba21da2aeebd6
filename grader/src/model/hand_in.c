#include "model/hand_in.h"

#include "base/list.h"

static void member_free(Member *member) {
    g_free(member->name);
    g_free(member->number);
    g_free(member->email);
    g_free(member);
}

HandIn *hand_in_new(void) {
    HandIn *hand_in = g_new0(HandIn, 1);
    hand_in->members = LIST_OF(member_free);
    return hand_in;
}

HandIn *hand_in_copy(const HandIn *hand_in) {
    HandIn *copy = g_memdup2(hand_in, sizeof *hand_in);
    copy->time = g_strdup(hand_in->time);
    copy->extension = g_strdup(hand_in->extension);
    copy->members = LIST_OF(member_free);
    FOR_EACH (const Member, member, hand_in->members) {
        hand_in_add_member(copy, member->name, member->number, member->email);
    }
    return copy;
}

void hand_in_free(HandIn *hand_in) {
    if (hand_in != NULL) {
        g_free(hand_in->time);
        g_free(hand_in->extension);
        g_ptr_array_unref(hand_in->members);
        g_free(hand_in);
    }
}

static char *copy_unless_empty(const char *text) {
    return text != NULL && *text != '\0' ? g_strdup(text) : NULL;
}

void hand_in_add_member(HandIn *hand_in, const char *name, const char *number, const char *email) {
    LIST_ADD(hand_in->members, Member, g_strdup(name), copy_unless_empty(number),
             copy_unless_empty(email));
}

static void *add_member(void *members) {
    return LIST_ADD(members, Member, .name = NULL);
}

static void describe_member(Codec *codec, void *value) {
    Member *member = value;
    code_name(codec, "name", &member->name);
    code_text(codec, "number", &member->number);
    code_text(codec, "email", &member->email);
}

static void describe_hand_in(Codec *codec, void *value) {
    HandIn *hand_in = value;
    code_text(codec, "time", &hand_in->time);
    code_text(codec, "extension", &hand_in->extension);
    code_choice(codec, "timing", &hand_in->timing, TEXTS("untold", "on time", "late"));
    code_integer(codec, "seconds_late", &hand_in->seconds_late);
    code_flag(codec, "absent", &hand_in->is_absent);
    code_list(codec, "members", hand_in->members, describe_member, add_member, hand_in->members);
}

void code_hand_in(Codec *codec, HandIn *hand_in) {
    if (codec_if(codec, hand_in->time != NULL || hand_in->extension != NULL ||
                            hand_in->timing != TIMING_UNTOLD || hand_in->is_absent ||
                            hand_in->members->len > 0)) {
        code_object(codec, "hand_in", describe_hand_in, hand_in);
    }
}
