#include "export/pairing.h"

#include "base/csv.h"
#include "base/list.h"
#include "report/wording.h"

static int compare_words(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* A name's words without accents, in order: folders are often named last_first. */
static char *sorted_words(const char *name) {
    g_autofree char *plain = g_str_to_ascii(name, "C");
    g_auto(GStrv) words = g_strsplit_set(strchr(plain, '?') == NULL ? plain : name, " _-.,'", -1);
    for (char **word = words; *word != NULL; word++) {
        g_autofree char *typed = *word;
        *word = loose_key(typed);
    }
    qsort(words, g_strv_length(words), sizeof *words, compare_words);
    return g_strstrip(g_strjoinv(" ", words));
}

json_t *person_new(const char *name, const char *number) {
    g_autofree char *plain_number = loose_key(number);
    g_autofree char *spelling = loose_key(name);
    g_autofree char *words = sorted_words(name);
    return json_pack("{ss ss ss ss}", "name", name, "number", plain_number, "spelling", spelling,
                     "words", words);
}

static void add_to_group(json_t *groups, json_t *person, const char *key) {
    if (!text_is(person, key, "")) {
        json_array_append(ensure_list(groups, get_text(person, key)), person);
    }
}

static void match_group(const json_t *participants, const json_t *entries) {
    json_t *participant = json_array_get(participants, 0);
    if (json_array_size(participants) == 1 && json_array_size(entries) == 1 &&
        json_object_get(participant, "match") == NULL) {
        json_object_set(participant, "match", json_array_get(entries, 0));
        set_flag(json_array_get(entries, 0), "matched", true);
    } else if (participant != NULL) {
        FOR_EACH_JSON (person, participants) {
            set_flag(person, "ambiguous", true);
        }
        FOR_EACH_JSON (person, entries) {
            set_flag(person, "ambiguous", true);
        }
    }
}

/* A number that is not on the list is someone else's, even if a namesake is there. */
static void match_by(json_t *participants, json_t *entries, const char *key) {
    json_auto_t *listed = json_object();
    json_auto_t *waiting = json_object();
    FOR_EACH_JSON (participant, participants) {
        add_to_group(listed, participant, key);
    }
    FOR_EACH_JSON (entry, entries) {
        if (!get_flag(entry, "matched") &&
            (g_str_equal(key, "number") || text_is(entry, "number", ""))) {
            add_to_group(waiting, entry, key);
        }
    }
    const char *value = NULL;
    json_t *group = NULL;
    json_object_foreach (waiting, value, group) {
        match_group(json_object_get(listed, value), group);
    }
}

void pair_people(json_t *participants, json_t *entries) {
    match_by(participants, entries, "number");
    match_by(participants, entries, "spelling");
    match_by(participants, entries, "words");
}

char *person_label(const json_t *person) {
    g_autofree char *name = one_line(get_text(person, "name"), 80);
    g_autofree char *number = one_line(get_text(person, "number"), 20);
    return *number == '\0' ? g_strdup(name)
                           : g_strchug(g_strdup_printf("%s (participant %s)", name, number));
}
