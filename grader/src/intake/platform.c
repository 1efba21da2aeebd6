#include "intake/platform.h"

#include "model/hand_in.h"

#define MOODLE "^((.*?)_(?:([0-9]*)_)?assignsubmission_(file|[a-z]+)_?)(.*)$"

#define BLACKBOARD "^(.+?_.+?)_attempt_([0-9]{4}(?:-[0-9]{2}){5})(?:_|\\.txt$|$)(.*)$"

/* Canvas writes names in lower case. A date is not a pair of its numbers: notes_2021_10_12.txt. */
#define DAY "20[0-9]{2}(?:0[1-9]|1[0-2])(?:0[1-9]|[12][0-9]|3[01])"
#define CLOCK "(?:[01][0-9]|2[0-3])[0-5][0-9][0-5][0-9]"
#define NO_DATE "(?!(?:19|20)[0-9]{2}_[0-9]{1,2}_|" DAY "_" CLOCK "_)"
#define CANVAS                                                                                     \
    "^(?|(?:LATE_)?(anon_[A-Za-z0-9]+)()|" NO_DATE "([^A-Z _][^A-Z ]*?)_(?:LATE_|late_)?" NO_DATE  \
    "([1-9][0-9]*))_([1-9][0-9]*|text|link)(?:_|(?=\\.html$))(.+)$"

/* The groups of a match, from 1 on, or NULL. Most names lack `clue`, and are spared the pattern. */
static GStrv match_groups(const char *pattern, const char *clue, const char *name) {
    g_autoptr(GRegex) regex = strstr(name, clue) != NULL ? g_regex_new(pattern, 0, 0, NULL) : NULL;
    g_autoptr(GMatchInfo) match = NULL;
    return regex && g_regex_match(regex, name, 0, &match) ? g_match_info_fetch_all(match) : NULL;
}

static PlatformName *name_new(Platform platform, const char *student, const char *participant,
                              const char *original) {
    PlatformName *parsed = g_new(PlatformName, 1);
    *parsed =
        (PlatformName){platform, g_strdup(student), *participant ? g_strdup(participant) : NULL,
                       .original = g_strdup(original)};
    return parsed;
}

PlatformName *platform_name_new(const char *name, bool is_folder) {
    g_auto(GStrv) groups = NULL;
    PlatformName *parsed = NULL;
    if ((groups = match_groups(MOODLE, "_assignsubmission_", name)) != NULL) {
        parsed = name_new(PLATFORM_MOODLE, groups[2], groups[3], groups[5]);
        parsed->prefix = g_strconcat(groups[1], is_folder && *groups[5] == '\0' ? "/" : "", NULL);
    } else if ((groups = match_groups(BLACKBOARD, "_attempt_", name)) != NULL) {
        parsed = name_new(PLATFORM_BLACKBOARD, groups[1], "", groups[3]);
        parsed->time = read_platform_time(groups[2]);
        for (const char *digit = groups[2]; *digit != '\0'; digit++) {
            parsed->version = *digit == '-' ? parsed->version : 10 * parsed->version + *digit - '0';
        }
    } else if ((groups = match_groups(CANVAS, "_", name)) != NULL) {
        const guint64 upload = g_ascii_strtoull(groups[3], NULL, 10);
        parsed = name_new(PLATFORM_CANVAS, groups[1], groups[2], upload ? groups[4] : ONLINE_TEXT);
        parsed->version = upload;
        parsed->is_late =
            g_str_has_prefix(name, "LATE_") ||
            g_ascii_strncasecmp(name + strlen(groups[1]), "_LATE_", strlen("_LATE_")) == 0;
    }
    return parsed;
}

void platform_name_free(PlatformName *name) {
    g_free(name->student);
    g_free(name->participant);
    g_free(name->original);
    g_free(name->prefix);
    g_free(name->time);
    g_free(name);
}

bool is_in_gradescope_folder(const char *path) {
    return strstr(path, "submission_") != NULL &&
           g_regex_match_simple("(^|/)submission_[0-9]+(/|$)", path, G_REGEX_RAW, 0);
}

char *online_text_content(const char *html) {
    static const char *const rewrites[][2] = {
        {"\\s*</t[dh]>\\s*", "\t"},
        {"<br[^<>]*>|</(p|div|tr|li|h[1-6])>(?!\t)", "\n"},
        {"<[^<>]*>", ""},
        {"&nbsp;", " "},
        {"&minus;", "-"},
        {"&lt;", "<"},
        {"&gt;", ">"},
        {"&quot;", "\""},
        {"&#0?39;", "'"},
        {"&amp;", "&"},
    };
    char *text = g_strdup(html);
    for (gsize i = 0; i < G_N_ELEMENTS(rewrites) && text != NULL; i++) {
        g_autoptr(GRegex) regex = g_regex_new(rewrites[i][0], G_REGEX_CASELESS, 0, NULL);
        g_autofree char *before = text;
        text = g_regex_replace_literal(regex, before, -1, 0, rewrites[i][1], 0, NULL);
    }
    return text != NULL ? text : g_strdup(html);
}
