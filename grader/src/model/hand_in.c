#include "model/hand_in.h"

#include "base/list.h"

static void member_free(Member *member) {
    g_free(member->name);
    g_free(member->number);
    g_free(member->email);
    g_free(member->id);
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
    copy->account = g_strdup(hand_in->account);
    copy->members = LIST_OF(member_free);
    FOR_EACH (const Member, member, hand_in->members) {
        Member *twin = hand_in_add_member(copy, member->name, member->number, member->email);
        twin->is_listed = member->is_listed;
        twin->id = g_strdup(member->id);
    }
    return copy;
}

void hand_in_free(HandIn *hand_in) {
    if (hand_in != NULL) {
        g_free(hand_in->time);
        g_free(hand_in->extension);
        g_free(hand_in->account);
        g_ptr_array_unref(hand_in->members);
        g_free(hand_in);
    }
}

static char *copy_unless_empty(const char *text) {
    return text != NULL && *text != '\0' ? g_strdup(text) : NULL;
}

Member *hand_in_add_member(HandIn *hand_in, const char *name, const char *number,
                           const char *email) {
    return LIST_ADD(hand_in->members, Member, g_strdup(name), copy_unless_empty(number),
                    .email = copy_unless_empty(email));
}

/* ---- Times ---- */

#define DATE                                                                                       \
    "(?<year>\\d{4})-(?<month>\\d\\d)-(?<day>\\d\\d)|"                                             \
    "(?<day>\\d\\d?)(?:er)? (?<month>[a-z]+)\\.? (?<year>\\d{4})|"                                 \
    "(?<month>[a-z]+)\\.? (?<day>\\d\\d?), (?<year>\\d{4})"
#define CLOCK "(?<hour>\\d\\d?) ?[-:h] ?(?<minute>\\d\\d)(?:[-:](?<second>\\d\\d)(?:\\.\\d+)?)?"
#define ZONE "(?<zone>z|utc|[-+]\\d\\d:?\\d\\d)"
#define MOMENT "^(?:[a-z]+\\.?,? )?(?:" DATE ")[-,t a]+" CLOCK " ?(?<half>am|pm)? ?" ZONE "?$"

static int number_of(const GMatchInfo *match, const char *name) {
    g_autofree char *digits = g_match_info_fetch_named(match, name);
    return digits != NULL ? (int)g_ascii_strtoll(digits, NULL, 10) : 0;
}

static int month_of(const GMatchInfo *match) {
    static const char *const starts[][2] = {{"jan", "jan"},  {"feb", "fev"}, {"mar", "mar"},
                                            {"apr", "avr"},  {"may", "mai"}, {"jun", "juin"},
                                            {"jul", "juil"}, {"aug", "aou"}, {"sep", "sep"},
                                            {"oct", "oct"},  {"nov", "nov"}, {"dec", "dec"}};
    g_autofree char *name = g_match_info_fetch_named(match, "month");
    for (int i = 0; i < (int)G_N_ELEMENTS(starts); i++) {
        if (g_str_has_prefix(name, starts[i][0]) || g_str_has_prefix(name, starts[i][1])) {
            return i + 1;
        }
    }
    return number_of(match, "month");
}

static char *time_of(const GMatchInfo *match) {
    g_autofree char *half = g_match_info_fetch_named(match, "half");
    g_autofree char *zone = g_match_info_fetch_named(match, "zone");
    int hour = number_of(match, "hour");
    if (half != NULL && *half != '\0') {
        hour = hour % 12 + (*half == 'p' ? 12 : 0);
    }
    g_autoptr(GDateTime) time =
        g_date_time_new_utc(number_of(match, "year"), month_of(match), number_of(match, "day"),
                            hour, number_of(match, "minute"), number_of(match, "second"));
    g_autofree char *clock = time != NULL ? g_date_time_format(time, "%Y-%m-%dT%T") : NULL;
    if (clock == NULL || zone == NULL || *zone == '\0') {
        return g_steal_pointer(&clock);
    }
    return g_ascii_isalpha(*zone)
               ? g_strconcat(clock, "Z", NULL)
               : g_strdup_printf("%s%.3s:%s", clock, zone, zone + strlen(zone) - 2);
}

char *read_platform_time(const char *text) {
    g_autofree char *plain = g_str_to_ascii(text, "C");
    g_autofree char *lower = g_strstrip(g_ascii_strdown(plain, -1));
    g_autoptr(GString) words = g_string_new(lower);
    while (g_string_replace(words, "  ", " ", 0) > 0) {
    }
    g_autoptr(GRegex) regex = g_regex_new(MOMENT, G_REGEX_DUPNAMES, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, words->str, 0, &match) ? time_of(match) : NULL;
}

/* ---- As JSON ---- */

static void *add_member(void *members) {
    return LIST_ADD(members, Member, .name = NULL);
}

static void describe_member(Codec *codec, void *value) {
    Member *member = value;
    code_name(codec, "name", &member->name);
    code_text(codec, "number", &member->number);
    code_text(codec, "email", &member->email);
    code_flag(codec, "listed", &member->is_listed);
    code_text(codec, "id", &member->id);
}

static void describe_hand_in(Codec *codec, void *value) {
    HandIn *hand_in = value;
    code_text(codec, "time", &hand_in->time);
    code_text(codec, "extension", &hand_in->extension);
    code_choice(codec, "timing", &hand_in->timing, TEXTS("untold", "on time", "late"));
    code_integer(codec, "seconds_late", &hand_in->seconds_late);
    code_flag(codec, "absent", &hand_in->is_absent);
    code_list(codec, "members", hand_in->members, describe_member, add_member, hand_in->members);
    code_text(codec, "account", &hand_in->account);
}

void code_hand_in(Codec *codec, HandIn *hand_in) {
    if (codec_if(codec, hand_in->time != NULL || hand_in->extension != NULL ||
                            hand_in->timing != TIMING_UNTOLD || hand_in->is_absent ||
                            hand_in->members->len > 0 || hand_in->account != NULL)) {
        code_object(codec, "hand_in", describe_hand_in, hand_in);
    }
}
