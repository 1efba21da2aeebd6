#include "intake/pairing.h"

#include "base/list.h"
#include "intake/intake.h"
#include "intake/naming.h"

/* A larger group may well be a section of the class. */
enum { LARGEST_TEAM = 5, MOST_SUGGESTIONS = 3 };

GPtrArray *entries_of_class(const GPtrArray *submissions) {
    GPtrArray *entries = LIST_OF(person_free);
    FOR_EACH (Submission, submission, submissions) {
        add_entries_of(entries, AUTHORS_OF(submission), submission);
    }
    return entries;
}

static void forget_listed_members(HandIn *hand_in) {
    for (guint i = hand_in->members->len; i-- > 0;) {
        if (((const Member *)hand_in->members->pdata[i])->is_listed) {
            g_ptr_array_remove_index(hand_in->members, i);
        }
    }
}

void forget_roster_match(GPtrArray *submissions) {
    for (guint i = submissions->len; i-- > 0;) {
        Submission *submission = submissions->pdata[i];
        forget_listed_members(submission->hand_in);
        if (submission->hand_in->is_absent) {
            g_ptr_array_remove_index(submissions, i);
        }
    }
}

static void add_member(Submission *submission, const Person *person) {
    g_autofree char *name = readable_name(person->name);
    hand_in_add_member(submission->hand_in, name, person->number, person->email)->is_listed = true;
}

static Submission *work_of(const Person *participant) {
    return participant->match != NULL ? participant->match->work : NULL;
}

/* ---- A worksheet ---- */

static void take_times(HandIn *hand_in, const HandIn *told) {
    g_free(hand_in->time);
    g_free(hand_in->extension);
    hand_in->time = g_strdup(told->time);
    hand_in->extension = g_strdup(told->extension);
    hand_in->timing = told->timing;
    hand_in->seconds_late = told->seconds_late;
}

/* Members of a group may have different extensions. The longest counts, and the teacher is told. */
static void note_times(Submission *submission, const HandIn *told, bool is_first) {
    HandIn *hand_in = submission->hand_in;
    const int order = g_strcmp0(told->extension, hand_in->extension);
    if (is_first || order > 0) {
        take_times(hand_in, told);
    }
    if (!is_first && order != 0) {
        add_message(submission->reviews, MSG_EXTENSIONS_DIFFER);
    }
}

void note_worksheet(const GPtrArray *participants, const GPtrArray *entries) {
    FOR_EACH (const Person, entry, entries) {
        if (entry->is_group) {
            forget_listed_members(((Submission *)entry->work)->hand_in);
        }
    }
    g_autoptr(GHashTable) timed = g_hash_table_new(NULL, NULL);
    FOR_EACH (const Person, participant, participants) {
        Submission *submission = work_of(participant);
        const HandIn *told = participant->told;
        if (submission != NULL && participant->match->is_group) {
            add_member(submission, participant);
        }
        if (submission != NULL && participant->is_draft) {
            add_message(submission->reviews, MSG_DRAFT);
        }
        if (submission != NULL && told != NULL && (told->time || told->timing != TIMING_UNTOLD)) {
            note_times(submission, told, g_hash_table_add(timed, submission));
        }
    }
}

/* ---- A class list: groups ---- */

typedef struct {
    const char *name;
    GPtrArray *works;  /* Submission: its members', each once. */
    GPtrArray *others; /* Person: its members who have none. */
    guint size;
} Team;

static void team_free(Team *team) {
    g_ptr_array_unref(team->works);
    g_ptr_array_unref(team->others);
    g_free(team);
}

static GPtrArray *list_teams(const GPtrArray *participants) {
    GPtrArray *teams = LIST_OF(team_free);
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (Person, person, participants) {
        if (person->group_key[strspn(person->group_key, "-?")] == '\0') {
            continue;
        }
        Team *team = g_hash_table_lookup(by_key, person->group_key);
        if (team == NULL) {
            team = LIST_ADD(teams, Team, person->group, g_ptr_array_new(),
                            .others = g_ptr_array_new());
            g_hash_table_insert(by_key, person->group_key, team);
        }
        team->size++;
        if (person->match == NULL) {
            g_ptr_array_add(team->others, person);
        } else if (!g_ptr_array_find(team->works, work_of(person), NULL)) {
            g_ptr_array_add(team->works, work_of(person));
        }
    }
    return teams;
}

/* "Group" also heads the sections of a class, whose students each hand in their own work. */
static bool hand_in_together(const GPtrArray *teams) {
    int balance = 0;
    FOR_EACH (const Team, team, teams) {
        balance += team->size < 2 || team->works->len == 0 ? 0 : team->works->len == 1 ? 1 : -1;
    }
    return balance >= 0;
}

/* `shared` receives those who now have a mark. Returns whether there are any. */
static bool share_work(const Team *team, bool is_sure, GHashTable *shared) {
    FOR_EACH (Submission, submission, team->works) {
        if (team->works->len > 1) {
            add_message(submission->reviews, MSG_GROUP_SPLIT, team->name, DIGITS(team->works->len));
        } else if (team->others->len > 0 && submission->hand_in->members->len > 1) {
            add_message(submission->reviews, MSG_GROUPS_DIFFER, team->name);
        } else if (team->others->len > 0 && (!is_sure || team->size > LARGEST_TEAM)) {
            add_message(submission->reviews, MSG_GROUP_OR_SECTION, team->name, DIGITS(team->size));
        }
    }
    for (guint i = 0; team->works->len == 1 && i < team->others->len; i++) {
        add_member(team->works->pdata[0], team->others->pdata[i]);
        g_hash_table_add(shared, team->others->pdata[i]);
    }
    return team->works->len == 1 && team->others->len > 0;
}

static void share_among_teams(const GPtrArray *participants, GHashTable *shared,
                              GPtrArray *notices) {
    g_autoptr(GPtrArray) teams = list_teams(participants);
    if (!hand_in_together(teams)) {
        add_message(notices, MSG_GROUPS_ARE_SECTIONS);
        return;
    }
    int split = 0;
    int together = 0;
    FOR_EACH (const Team, team, teams) {
        split += team->works->len > 1;
        together += team->works->len == 1 && team->size > 1;
    }
    int sharing = 0;
    FOR_EACH (const Team, team, teams) {
        sharing += share_work(team, together > split, shared);
    }
    if (sharing > 0) {
        add_message(notices, MSG_GROUPS_SHARE, DIGITS(sharing));
    }
}

/* ---- A class list: absentees and doubts ---- */

static const Exam *commonest_exam(const GPtrArray *submissions) {
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    const Exam *commonest = NULL;
    int most = 0;
    FOR_EACH (const Submission, submission, submissions) {
        const int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, submission->exam)) + 1;
        g_hash_table_insert(counts, (void *)submission->exam, GINT_TO_POINTER(count));
        commonest = count > most ? submission->exam : commonest;
        most = MAX(most, count);
    }
    return commonest;
}

static GHashTable *names_of(const GPtrArray *submissions) {
    GHashTable *taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (const Submission, submission, submissions) {
        g_hash_table_add(taken, g_strdup(submission->student));
    }
    return taken;
}

static Submission *absentee_new(const Person *person, const Exam *exam, GHashTable *taken) {
    g_autofree char *name = unique_name(person->name, person->number, taken);
    Submission *submission = submission_new(name, exam);
    submission->hand_in->is_absent = true;
    add_member(submission, person);
    return submission;
}

/* `unpaired` are participants, whose work is their empty submission unless they share a group's. */
static void ask_whose(const Person *entry, const GPtrArray *unpaired) {
    Submission *submission = entry->work;
    g_autoptr(GPtrArray) names = LIST_OF(g_free);
    FOR_EACH (const Person, person, unpaired) {
        if (!is_near(person, entry) && entry->coded != person) {
            continue;
        }
        Submission *empty = person->work;
        if (names->len < MOST_SUGGESTIONS) {
            names_add(names, empty != NULL ? empty->student : person->name);
        }
        if (empty != NULL && empty->reviews->len < MOST_SUGGESTIONS) {
            add_message(empty->reviews, MSG_MAY_NOT_BE_ABSENT, submission->student);
        }
    }
    g_autofree char *list = names_joined(names, " or ");
    messages_take(submission->reviews, names->len > 0
                                           ? MESSAGE(MSG_MAY_BE_LISTED, entry->name, list)
                                           : MESSAGE(MSG_NOT_LISTED, entry->name));
}

/* A download that names the members has named them already. */
static void name_members(const GPtrArray *participants) {
    g_autoptr(GHashTable) unnamed = g_hash_table_new(NULL, NULL);
    FOR_EACH (const Person, person, participants) {
        Submission *submission = work_of(person);
        if (submission != NULL && submission->hand_in->members->len == 0) {
            g_hash_table_add(unnamed, submission);
        }
        if (submission != NULL && g_hash_table_contains(unnamed, submission)) {
            add_member(submission, person);
        }
    }
}

void note_class_list(GPtrArray *submissions, const GPtrArray *participants,
                     const GPtrArray *entries, bool shares_work, GPtrArray *notices) {
    g_autoptr(GHashTable) shared = g_hash_table_new(NULL, NULL);
    name_members(participants);
    if (shares_work) {
        share_among_teams(participants, shared, notices);
    }
    const Exam *exam = commonest_exam(submissions);
    g_autoptr(GHashTable) taken = names_of(submissions);
    g_autoptr(GPtrArray) unpaired = g_ptr_array_new();
    FOR_EACH (Person, person, participants) {
        if (person->match == NULL) {
            g_ptr_array_add(unpaired, person);
        }
        if (person->match == NULL && !g_hash_table_contains(shared, person)) {
            person->work = list_add(submissions, absentee_new(person, exam, taken));
        }
    }
    int doubts = 0;
    FOR_EACH (const Person, entry, entries) {
        if (!is_settled(entry)) {
            ask_whose(entry, unpaired);
            doubts++;
        } else if (entry->match != NULL && entry->is_renamed) {
            add_message(notices, MSG_LISTED_BY_NUMBER, entry->name, entry->match->name);
        }
    }
    add_message(notices, MSG_ROLL_CALLED, DIGITS(participants->len),
                DIGITS(unpaired->len - g_hash_table_size(shared)), DIGITS(doubts));
    g_ptr_array_sort(submissions, compare_submissions);
}
