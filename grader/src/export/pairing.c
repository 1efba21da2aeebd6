#include "export/pairing.h"

#include "base/csv.h"
#include "base/list.h"
#include "page/wording.h"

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

char *folder_key(const char *name) {
    g_autoptr(GString) kept = g_string_new(name);
    g_string_replace(kept, "amp;", "", 0);
    return loose_key(g_strdelimit(kept->str, "_&<>\"`|':\\/", ' '));
}

Person *person_new(const char *name, const char *number, const char *alias) {
    g_autofree char *shown = one_line(name, 80);
    Person *person = g_new(Person, 1);
    *person = (Person){.number = loose_key(number),
                       .spelling = folder_key(name),
                       .words = sorted_words(name),
                       .alias = folder_key(alias)};
    person->label = *number == '\0'
                        ? g_strdup(shown)
                        : g_strdup_printf("%s (participant %.20s)", shown, person->number);
    g_strchug(person->label);
    return person;
}

void person_free(Person *person) {
    g_free(person->label);
    g_free(person->number);
    g_free(person->spelling);
    g_free(person->words);
    g_free(person->alias);
    g_free(person->group);
    g_free(person->group_key);
    g_free(person->comment);
    g_free(person);
}

typedef bool Fit(const Person *participant, const Person *entry);

static bool same_key(const char *a, const char *b) {
    return *a != '\0' && g_str_equal(a, b);
}

static bool has_words_of(const Person *person, const Person *other) {
    g_auto(GStrv) words = g_strsplit(other->words, " ", -1);
    g_auto(GStrv) own = g_strsplit(person->words, " ", -1);
    bool has_all = words[0] != NULL;
    FOR_EACH_TEXT (word, words) {
        has_all &= g_strv_contains((const char *const *)own, word);
    }
    return has_all;
}

static bool by_number(const Person *participant, const Person *entry) {
    return same_key(participant->number, entry->number);
}

static bool by_name(const Person *participant, const Person *entry) {
    return same_key(participant->spelling, entry->spelling) ||
           same_key(participant->words, entry->words);
}

static bool by_number_and_name(const Person *participant, const Person *entry) {
    return by_number(participant, entry) &&
           (same_key(participant->alias, entry->alias) || by_name(participant, entry) ||
            has_words_of(participant, entry) || has_words_of(entry, participant));
}

/* The number of one person with the name of another is nobody's. */
static bool by_number_alone(const Person *participant, const Person *entry) {
    return by_number(participant, entry) && !entry->has_listed_name;
}

/* A number that is not on the list is someone else's, even if a namesake is there. */
static bool by_spelling(const Person *participant, const Person *entry) {
    return *entry->number == '\0' && same_key(participant->spelling, entry->spelling);
}

static bool by_words(const Person *participant, const Person *entry) {
    return *entry->number == '\0' && same_key(participant->words, entry->words);
}

static GPtrArray *all_fits(const GPtrArray *participants, const Person *entry, Fit *fits) {
    GPtrArray *fitting = g_ptr_array_new();
    FOR_EACH (Person, participant, participants) {
        if (fits(participant, entry)) {
            g_ptr_array_add(fitting, participant);
        }
    }
    return fitting;
}

static Person *first_fit(const GPtrArray *participants, const Person *entry, Fit *fits) {
    FOR_EACH (Person, participant, participants) {
        if (fits(participant, entry)) {
            return participant;
        }
    }
    return NULL;
}

/* A group's name may be a word of someone's, so it is a student's only if it is that in full. */
static bool is_a_student(const GPtrArray *participants, const Person *entry, bool names_a_group) {
    const Person *fit = first_fit(participants, entry, by_number_and_name);
    return (fit != NULL && (!names_a_group || by_name(fit, entry))) ||
           first_fit(participants, entry, by_words) != NULL;
}

/* Pairs an entry with those whom it fits, who must be one person or one group, and claimed by no
 * other entry. */
static void claim(Person *entry, const GPtrArray *fitting, bool is_group) {
    bool is_clear = is_group || fitting->len == 1;
    FOR_EACH (const Person, participant, fitting) {
        const Person *first = fitting->pdata[0];
        is_clear &= participant->match == NULL && !participant->is_ambiguous &&
                    g_strcmp0(participant->group, first->group) == 0;
    }
    FOR_EACH (Person, participant, fitting) {
        if (participant->match != NULL) {
            participant->match->match = NULL;
            participant->match->is_ambiguous = true;
        }
        participant->match = is_clear ? entry : NULL;
        entry->match = is_clear ? participant : NULL;
        participant->is_ambiguous = entry->is_ambiguous = !is_clear;
    }
}

/* Whoever an earlier pass paired stays paired. */
static void pair_by(const GPtrArray *participants, const GPtrArray *entries, Fit *fits) {
    g_autoptr(GPtrArray) unpaired = g_ptr_array_new();
    FOR_EACH (Person, participant, participants) {
        if (participant->match == NULL) {
            g_ptr_array_add(unpaired, participant);
        }
    }
    FOR_EACH (Person, entry, entries) {
        if (entry->match != NULL || entry->is_ambiguous) {
            continue;
        }
        g_autoptr(GPtrArray) fitting = all_fits(unpaired, entry, fits);
        entry->is_ambiguous = fitting->len == 0 && first_fit(participants, entry, fits) != NULL;
        claim(entry, fitting, false);
    }
}

static bool by_group(const Person *participant, const Person *entry) {
    return same_key(participant->group_key, entry->alias);
}

/* A download does not say whether its numbers are students' or groups', so its names decide. A
 * number is trusted alone only where half of them bear out that the numbers are students'. */
void pair_people(const GPtrArray *participants, const GPtrArray *entries) {
    guint students = 0;
    guint teams = 0;
    guint numbered = 0;
    bool has_names = false;
    FOR_EACH (Person, entry, entries) {
        const bool names_a_group = first_fit(participants, entry, by_group) != NULL;
        entry->has_listed_number = first_fit(participants, entry, by_number) != NULL;
        entry->has_listed_name = first_fit(participants, entry, by_name) != NULL;
        students += is_a_student(participants, entry, names_a_group);
        numbered += entry->has_listed_number;
        teams += names_a_group;
    }
    FOR_EACH (const Person, participant, participants) {
        has_names |= *participant->words != '\0';
    }
    FOR_EACH (Person, entry, entries) {
        g_autoptr(GPtrArray) members = all_fits(participants, entry, by_group);
        if (members->len > 0 && (teams > students || !is_a_student(participants, entry, true))) {
            claim(entry, members, true);
        }
    }
    pair_by(participants, entries, by_number_and_name);
    if (teams <= students && (!has_names || 2 * students >= numbered)) {
        FOR_EACH (Person, entry, entries) {
            entry->is_renamed = has_names && entry->match == NULL && entry->has_listed_number;
        }
        pair_by(participants, entries, by_number_alone);
    }
    pair_by(participants, entries, by_spelling);
    pair_by(participants, entries, by_words);
}
