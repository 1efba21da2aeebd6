#include "intake/platform.h"

#define MOODLE "^((.*?)_([0-9]+)_assignsubmission_(file|[a-z]+)_?)(.*)$"

/* Canvas writes names in lower case. The lookahead keeps out dates: notes_2021_10_12.txt. */
#define CANVAS                                                                                     \
    "^([^A-Z0-9 _][^A-Z "                                                                          \
    "]*?)_(?:LATE_|late_)?(?!(?:19|20)[0-9]{2}_[0-9]{1,2}_|20[0-9]{6}_[0-9]{6}_)"                  \
    "([1-9][0-9]*)_([1-9][0-9]*|text|link)(?:_|(?=\\.html$))(.+)$"

/* The groups of a match, from 1 on, or NULL. */
static GStrv match_groups(const char *pattern, const char *name) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, name, 0, &match) ? g_match_info_fetch_all(match) : NULL;
}

static PlatformName *moodle_name(const char *name, bool is_folder) {
    g_auto(GStrv) groups = strstr(name, "_assignsubmission_") ? match_groups(MOODLE, name) : NULL;
    if (groups == NULL) {
        return NULL;
    }
    PlatformName *parsed = g_new0(PlatformName, 1);
    parsed->student = g_strdup(groups[2]);
    parsed->participant = g_strdup(groups[3]);
    parsed->original = g_strdup(groups[5]);
    if (g_str_equal(groups[4], "file")) {
        parsed->prefix = g_strconcat(groups[1], is_folder && *groups[5] == '\0' ? "/" : "", NULL);
    }
    return parsed;
}

static PlatformName *canvas_name(const char *name) {
    g_auto(GStrv) groups = strchr(name, '_') != NULL ? match_groups(CANVAS, name) : NULL;
    if (groups == NULL) {
        return NULL;
    }
    PlatformName *parsed = g_new0(PlatformName, 1);
    parsed->student = g_strdup(groups[1]);
    parsed->participant = g_strdup(groups[2]);
    parsed->version = g_ascii_strtoull(groups[3], NULL, 10);
    parsed->original = g_strdup(parsed->version > 0 ? groups[4] : "onlinetext.html");
    return parsed;
}

PlatformName *platform_name_new(const char *name, bool is_folder) {
    PlatformName *parsed = moodle_name(name, is_folder);
    return parsed != NULL ? parsed : canvas_name(name);
}

void platform_name_free(PlatformName *name) {
    g_free(name->student);
    g_free(name->participant);
    g_free(name->original);
    g_free(name->prefix);
    g_free(name);
}

bool is_online_text(const char *name) {
    return g_str_equal(name, "onlinetext.html");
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
