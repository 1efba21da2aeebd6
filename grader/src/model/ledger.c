#include "model/ledger.h"

#include "base/list.h"

typedef struct {
    const Decision *decision;
    const Change *change;
} LedgerEntry;

struct Ledger {
    GHashTable *by_id; /* Change, which it owns. One that was only undone so far is empty. */
    GPtrArray *changes;
    /* Lists of LedgerEntry, so that one student's decisions are found without reading the class's.
     */
    GHashTable *by_student;
    GHashTable *by_comment; /* The wordings, */
    GHashTable *by_use;     /* and the comments that give them. */
    GPtrArray *policies;
};

static GHashTable *lists_by_name(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
}

Ledger *ledger_new(void) {
    Ledger *ledger = g_new(Ledger, 1);
    *ledger =
        (Ledger){g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)change_free),
                 g_ptr_array_new(),
                 lists_by_name(),
                 lists_by_name(),
                 lists_by_name(),
                 LIST_OF(g_free)};
    return ledger;
}

void ledger_free(Ledger *ledger) {
    g_hash_table_unref(ledger->by_student);
    g_hash_table_unref(ledger->by_comment);
    g_hash_table_unref(ledger->by_use);
    g_ptr_array_unref(ledger->policies);
    g_ptr_array_unref(ledger->changes);
    g_hash_table_unref(ledger->by_id);
    g_free(ledger);
}

/* It is NULL if there is none yet, unless `is_added`. */
static GPtrArray *list_named(GHashTable *lists, char *name, bool is_added) {
    if (is_added && !g_hash_table_contains(lists, name)) {
        g_hash_table_insert(lists, name, LIST_OF(g_free));
    }
    return g_hash_table_lookup(lists, name);
}

/* The list to which a decision belongs. */
static GPtrArray *entries_beside(const Ledger *ledger, const Decision *decision, bool is_added) {
    return decision->kind == DECIDE_WORDING
               ? list_named(ledger->by_comment, decision->comment, is_added)
           : decision->student != NULL ? list_named(ledger->by_student, decision->student, is_added)
                                       : ledger->policies;
}

/* Of all that is known of one change, the highest turn counts. */
static void take_turn(Change *change, const Change *other) {
    if (other->turn > change->turn) {
        change->turn = other->turn;
        g_free(change->turned_by);
        g_free(change->turned_at);
        change->turned_by = g_strdup(other->turned_by);
        change->turned_at = g_strdup(other->turned_at);
    }
}

void ledger_add(Ledger *ledger, Change *change) {
    Change *known = g_hash_table_lookup(ledger->by_id, change->id);
    if (change->turn > 0) {
        change->turned_by = g_strdup(change->marker);
        change->turned_at = g_strdup(change->time);
    }
    if (known != NULL && known->decisions->len > 0) {
        take_turn(known, change);
        change_free(change);
        return;
    }
    take_turn(change, known != NULL ? known : change);
    g_hash_table_replace(ledger->by_id, change->id, change);
    if (change->decisions->len > 0) {
        g_ptr_array_add(ledger->changes, change);
    }
    FOR_EACH (const Decision, decision, change->decisions) {
        LIST_ADD(entries_beside(ledger, decision, true), LedgerEntry, decision, change);
        if (decision->kind == DECIDE_COMMENT) {
            LIST_ADD(list_named(ledger->by_use, decision->comment, true), LedgerEntry, decision,
                     change);
        }
    }
}

const GPtrArray *ledger_changes(const Ledger *ledger) {
    return ledger->changes;
}

const Change *ledger_change(const Ledger *ledger, const char *id) {
    const Change *change = g_hash_table_lookup(ledger->by_id, id);
    return change != NULL && change->decisions->len > 0 ? change : NULL;
}

/* The ids of what is replaced, even through a decision that was undone since. */
static GHashTable *replaced_among(const GPtrArray *entries) {
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    FOR_EACH (const LedgerEntry, entry, entries) {
        g_hash_table_insert(by_id, entry->decision->id, (void *)entry->decision);
        if (!change_is_undone(entry->change)) {
            g_ptr_array_add(pending, (void *)entry->decision);
        }
    }
    GHashTable *replaced = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Decision, decision, pending) {
        FOR_EACH (char, id, decision->replaces) {
            if (g_hash_table_add(replaced, id) && g_hash_table_contains(by_id, id)) {
                g_ptr_array_add(pending, g_hash_table_lookup(by_id, id));
            }
        }
    }
    return replaced;
}

/* Those that are neither undone nor replaced, withdrawals included. */
static GPtrArray *latest_among(const GPtrArray *entries) {
    GPtrArray *latest = g_ptr_array_new();
    g_autoptr(GHashTable) replaced = entries != NULL ? replaced_among(entries) : NULL;
    for (guint i = 0; entries != NULL && i < entries->len; i++) {
        const LedgerEntry *entry = entries->pdata[i];
        if (!change_is_undone(entry->change) &&
            !g_hash_table_contains(replaced, entry->decision->id)) {
            g_ptr_array_add(latest, (void *)entry->decision);
        }
    }
    return latest;
}

static void add_standing(GPtrArray *standing, const GPtrArray *entries) {
    g_autoptr(GPtrArray) latest = latest_among(entries);
    FOR_EACH (Decision, decision, latest) {
        if (!decision->withdraws) {
            g_ptr_array_add(standing, decision);
        }
    }
}

static bool is_latest(const Ledger *ledger, const Decision *decision) {
    g_autoptr(GPtrArray) latest = latest_among(entries_beside(ledger, decision, false));
    return g_ptr_array_find(latest, decision, NULL);
}

static int oldest_first(const void *a, const void *b) {
    const Decision *first = *(const Decision *const *)a;
    const Decision *second = *(const Decision *const *)b;
    const int order = g_strcmp0(first->time, second->time);
    return order != 0                  ? order
           : first->row != second->row ? first->row - second->row
                                       : strcmp(first->id, second->id);
}

GPtrArray *ledger_standing(const Ledger *ledger, const char *student) {
    GPtrArray *standing = g_ptr_array_new();
    add_standing(standing, entries_beside(ledger, &(Decision){.student = (char *)student}, false));
    g_ptr_array_sort(standing, oldest_first);
    return standing;
}

static const Decision *first_wording(const Ledger *ledger, const char *comment) {
    const GPtrArray *entries = g_hash_table_lookup(ledger->by_comment, comment);
    const Decision *first = NULL;
    for (guint i = 0; entries != NULL && i < entries->len; i++) {
        const Decision *wording = ((const LedgerEntry *)entries->pdata[i])->decision;
        if (!wording->withdraws && (first == NULL || oldest_first(&wording, &first) < 0)) {
            first = wording;
        }
    }
    return first;
}

/* A comment is worded with its first use, and outlives that while anyone else has it. */
static void add_wordings(GPtrArray *standing, const Ledger *ledger, const char *comment) {
    const guint known = standing->len;
    const GPtrArray *uses = g_hash_table_lookup(ledger->by_use, comment);
    add_standing(standing, g_hash_table_lookup(ledger->by_comment, comment));
    const Decision *first = standing->len == known ? first_wording(ledger, comment) : NULL;
    for (guint i = 0; first != NULL && uses != NULL && i < uses->len; i++) {
        const Decision *use = ((const LedgerEntry *)uses->pdata[i])->decision;
        if (!use->withdraws && is_latest(ledger, use)) {
            g_ptr_array_add(standing, (void *)first);
            return;
        }
    }
}

static int first_worded_first(const void *a, const void *b, void *ledger) {
    const Decision *first = first_wording(ledger, (*(const Decision *const *)a)->comment);
    const Decision *second = first_wording(ledger, (*(const Decision *const *)b)->comment);
    return first != second ? oldest_first(&first, &second) : oldest_first(a, b);
}

GPtrArray *ledger_wordings(const Ledger *ledger, const char *comment) {
    GPtrArray *standing = g_ptr_array_new();
    if (comment != NULL) {
        add_wordings(standing, ledger, comment);
    } else {
        g_autoptr(GList) ids = g_hash_table_get_keys(ledger->by_comment);
        for (const GList *id = ids; id != NULL; id = id->next) {
            add_wordings(standing, ledger, id->data);
        }
    }
    g_ptr_array_sort_with_data(standing, first_worded_first, (void *)ledger);
    return standing;
}

void ledger_link(const Ledger *ledger, Decision *decision) {
    g_autoptr(GPtrArray) latest = latest_among(entries_beside(ledger, decision, false));
    FOR_EACH (const Decision, earlier, latest) {
        if (same_matter(earlier, decision) && !comes_after(decision, earlier)) {
            names_add(decision->replaces, earlier->id);
        }
    }
}

static bool is_set_over(const GPtrArray *policies, const Decision *decision) {
    FOR_EACH (const Decision, policy, policies) {
        if (policy->kind == DECIDE_POINTS && decision->kind != DECIDE_COMMENT &&
            comes_after(policy, decision)) {
            return true;
        }
    }
    return false;
}

static bool may_return(const Ledger *ledger, const Decision *undone) {
    g_autoptr(GPtrArray) standing = g_ptr_array_new();
    add_standing(standing, entries_beside(ledger, undone, false));
    bool ends_one = false;
    bool meets_one = false;
    FOR_EACH (const Decision, other, standing) {
        const bool is_replaced = names_have(undone->replaces, other->id);
        ends_one |= is_replaced;
        meets_one |= same_matter(other, undone) && !is_replaced && !comes_after(undone, other) &&
                     !comes_after(other, undone);
    }
    return undone->withdraws ? ends_one || !meets_one : !meets_one;
}

bool ledger_has_moved_on(const Ledger *ledger, const Change *change) {
    g_autoptr(GPtrArray) policies = ledger_standing(ledger, NULL);
    FOR_EACH (const Decision, decision, change->decisions) {
        if (change_is_undone(change)
                ? !may_return(ledger, decision)
                : is_latest(ledger, decision) && !is_set_over(policies, decision)) {
            return change_is_undone(change);
        }
    }
    return !change_is_undone(change);
}

char *ledger_digest(const Ledger *ledger) {
    g_autoptr(GString) state = g_string_new(NULL);
    FOR_EACH (const Change, change, ledger->changes) {
        g_string_append_printf(state, "%s %d\n", change->id, change->turn);
    }
    return short_digest(TEXTS(state->str));
}
