#include "intake/pairing.h"

#include "base/list.h"

/* ---- People and their keys ---- */

/* A spreadsheet may have made 123.0 of a number. */
static char *code_key(const char *code) {
    char *key = loose_key(code);
    char *end = key + strspn(key, "0123456789");
    if (end > key && *end == '.' && end[1 + strspn(end + 1, "0")] == '\0') {
        *end = '\0';
    }
    return key;
}

Person *person_new(const char *name, const char *number, const char *alias) {
    Person *person = g_new(Person, 1);
    *person = (Person){.name = g_strstrip(g_strdup(name)),
                       .number = g_strstrip(g_strdup(number)),
                       .number_key = code_key(number),
                       .keys = name_keys(name),
                       .group_key = g_strdup(""),
                       .alias = folder_key(alias),
                       .codes = LIST_OF(g_free)};
    return person;
}

void person_free(Person *person) {
    char *texts[] = {person->name,       person->number,    person->email, person->group,
                     person->number_key, person->group_key, person->alias};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_free(texts[i]);
    }
    name_keys_clear(&person->keys);
    hand_in_free(person->told);
    g_ptr_array_unref(person->codes);
    g_free(person);
}

void person_set_group(Person *person, const char *group) {
    g_free(person->group);
    g_free(person->group_key);
    person->group = g_strstrip(g_strdup(group));
    person->group_key = folder_key(group);
}

static void add_key(Person *person, const char *code) {
    if (code != NULL && *code != '\0') {
        g_ptr_array_add(person->codes, code_key(code));
    }
}

void person_add_code(Person *person, const char *cell) {
    g_autofree char *code = g_strstrip(g_strdup(cell));
    char *at = strchr(code, '@');
    add_key(person, code);
    if (at != NULL && strchr(code, ' ') == NULL) {
        person->email = person->email != NULL ? person->email : g_strdup(code);
        *at = '\0';
        add_key(person, code);
    }
}

/* A name may be a login, or hold a school number: 20231234_exam. */
static Person *add_entry(GPtrArray *entries, const char *name, const char *number, void *work) {
    Person *entry = list_add(entries, person_new(name, number != NULL ? number : "", name));
    g_auto(GStrv) words = g_strsplit_set(name, " _-.()", -1);
    FOR_EACH_TEXT (word, words) {
        add_key(entry, strlen(word) > 4 && strpbrk(word, "0123456789") != NULL ? word : NULL);
    }
    add_key(entry, name);
    entry->work = work;
    return entry;
}

/* The platform's own name for an entry: ours may have a suffix, to tell namesakes apart. */
static char *name_on_platform(Authors authors) {
    g_auto(GStrv) parts =
        authors.platform_prefix != NULL
            ? g_regex_split_simple("(?<=.)(?:_[0-9]*)?_assignsubmission_", authors.platform_prefix,
                                   0, 0)
            : g_strsplit(authors.student, " (", authors.participant != NULL ? 2 : 1);
    return g_strdup(parts[0] != NULL ? parts[0] : "");
}

void add_entries_of(GPtrArray *entries, Authors authors, void *work) {
    const GPtrArray *members = authors.hand_in->members;
    g_autofree char *name = name_on_platform(authors);
    Person *whole = members->len == 0 || authors.participant || authors.platform_prefix
                        ? add_entry(entries, name, authors.participant, work)
                        : NULL;
    FOR_EACH (const Member, member, members) {
        Person *entry = add_entry(entries, member->name, NULL, work);
        add_key(entry, member->number);
        add_key(entry, member->email);
        add_key(entry, members->len == 1 && whole == NULL ? name : NULL);
        *entry->alias = '\0';
        entry->is_member = members->len > 1;
        entry->proxy = whole;
        if (whole != NULL) {
            whole->proxy = entry;
        }
    }
}

/* ---- Who fits whom ---- */

typedef bool Fit(const Person *participant, const Person *entry);

static bool same_key(const char *a, const char *b) {
    return *a != '\0' && g_str_equal(a, b);
}

static bool has_words_of(const Person *person, const Person *other) {
    g_auto(GStrv) words = g_strsplit(other->keys.words, " ", -1);
    g_auto(GStrv) own = g_strsplit(person->keys.words, " ", -1);
    bool has_all = words[0] != NULL;
    FOR_EACH_TEXT (word, words) {
        has_all &= g_strv_contains((const char *const *)own, word);
    }
    return has_all;
}

static bool by_number(const Person *participant, const Person *entry) {
    return same_key(participant->number_key, entry->number_key);
}

static NameMatch match_of(const Person *participant, const Person *entry) {
    return match_names(&participant->keys, &entry->keys);
}

static bool by_name(const Person *participant, const Person *entry) {
    return match_of(participant, entry) != NAMES_DIFFER;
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
    return *entry->number_key == '\0' && match_of(participant, entry) == SAME_SPELLING;
}

static bool by_words(const Person *participant, const Person *entry) {
    return *entry->number_key == '\0' && match_of(participant, entry) >= SAME_WORDS;
}

static bool by_letters(const Person *participant, const Person *entry) {
    return *entry->number_key == '\0' && by_name(participant, entry);
}

/* As with numbers, the code of one person with the name of another is not believed. */
static bool by_code(const Person *participant, const Person *entry) {
    return entry->coded == participant && *entry->number_key == '\0' &&
           (!entry->has_listed_name || by_name(participant, entry));
}

static bool by_group(const Person *participant, const Person *entry) {
    return same_key(participant->group_key, entry->alias);
}

/* Half of the shorter name's pairs of letters are in the longer. */
bool is_near(const Person *a, const Person *b) {
    if (strlen(a->keys.letters) > strlen(b->keys.letters)) {
        return is_near(b, a);
    }
    gsize pairs = 0;
    gsize shared = 0;
    for (const char *letter = a->keys.letters; letter[0] != '\0' && letter[1] != '\0'; letter++) {
        pairs++;
        shared += strstr(b->keys.letters, (char[]){letter[0], letter[1], '\0'}) != NULL;
    }
    return by_name(a, b) || (shared > 1 && 2 * shared >= pairs);
}

/* ---- Pairing ---- */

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
        entry->is_group = is_clear && is_group;
        participant->is_ambiguous = entry->is_ambiguous = !is_clear;
    }
}

bool is_settled(const Person *entry) {
    const Person *proxy = entry->proxy;
    return entry->match != NULL ||
           (proxy != NULL && proxy->match != NULL && (!entry->is_member || proxy->is_group));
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
        if (is_settled(entry) || entry->is_ambiguous) {
            continue;
        }
        /* The member who handed in for a group is paired already. */
        Person *sender = entry->is_member && entry->proxy != NULL ? entry->proxy->match : NULL;
        if (sender != NULL && fits(sender, entry)) {
            entry->match = sender;
            continue;
        }
        g_autoptr(GPtrArray) fitting = all_fits(unpaired, entry, fits);
        entry->is_ambiguous = fitting->len == 0 && first_fit(participants, entry, fits) != NULL;
        claim(entry, fitting, false);
    }
}

/* Cloned repositories are named <assignment>-<login>. The assignment is what half of them start
 * with, so that Mary-Ann is not taken for the login ann. */
static void add_logins(const GPtrArray *entries) {
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int pass = 0; pass < 2; pass++) {
        FOR_EACH (Person, entry, entries) {
            for (const char *dash = entry->name; (dash = strpbrk(dash, "-_")) != NULL; dash++) {
                g_autofree char *start = g_ascii_strdown(entry->name, dash - entry->name);
                const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, start));
                if (pass == 0) {
                    g_hash_table_insert(counts, g_steal_pointer(&start),
                                        GUINT_TO_POINTER(count + 1));
                } else if (2 * count >= entries->len &&
                           (count > 1 || strpbrk(start, G_CSET_DIGITS) != NULL)) {
                    add_key(entry, dash + 1);
                }
            }
        }
    }
}

/* A code that two participants share names neither, and codes that disagree name no one. */
static void look_up_codes(const GPtrArray *participants, const GPtrArray *entries) {
    g_autoptr(GHashTable) owners = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (Person, participant, participants) {
        FOR_EACH (char, code, participant->codes) {
            void *owner = NULL;
            const bool is_shared =
                g_hash_table_lookup_extended(owners, code, NULL, &owner) && owner != participant;
            g_hash_table_insert(owners, code, is_shared ? NULL : participant);
        }
    }
    FOR_EACH (Person, entry, entries) {
        bool agree = true;
        FOR_EACH (const char, code, entry->codes) {
            Person *owner = g_hash_table_lookup(owners, code);
            agree &= owner == NULL || entry->coded == NULL || entry->coded == owner;
            entry->coded = owner != NULL ? owner : entry->coded;
        }
        entry->coded = agree ? entry->coded : NULL;
    }
}

/* A download does not say whether its numbers are students' or groups', so its names decide. A
 * number is trusted alone only where half of them bear out that the numbers are students'. */
static void pair_by_numbers(const GPtrArray *participants, const GPtrArray *entries,
                            Numbering numbering) {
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
        has_names |= *participant->keys.words != '\0';
    }
    FOR_EACH (Person, entry, entries) {
        g_autoptr(GPtrArray) members = all_fits(participants, entry, by_group);
        if (members->len > 0 && entry->coded != NULL && *entry->number_key == '\0' &&
            !by_group(entry->coded, entry)) {
            entry->is_ambiguous = true;
        } else if (members->len > 0 &&
                   (teams > students || !is_a_student(participants, entry, true))) {
            claim(entry, members, true);
        }
    }
    pair_by(participants, entries, by_number_and_name);
    if (numbering == NUMBERS_OF_USERS || (numbering == NUMBERS_OF_PLATFORM && teams <= students &&
                                          (!has_names || 2 * students >= numbered))) {
        FOR_EACH (Person, entry, entries) {
            entry->is_renamed = has_names && entry->match == NULL && entry->has_listed_number;
        }
        pair_by(participants, entries, by_number_alone);
    }
}

void pair_people(const GPtrArray *participants, const GPtrArray *entries, Numbering numbering) {
    add_logins(entries);
    look_up_codes(participants, entries);
    pair_by_numbers(participants, entries, numbering);
    FOR_EACH (Person, entry, entries) {
        if (numbering == NUMBERS_OF_SCHOOL) {
            *entry->number_key = '\0';
        }
    }
    pair_by(participants, entries, by_code);
    pair_by(participants, entries, by_spelling);
    pair_by(participants, entries, by_words);
    pair_by(participants, entries, by_letters);
}
