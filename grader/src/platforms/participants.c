#include "platforms/sheet.h"

#include "base/list.h"

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR, YEAR = 365 * DAY };

/* ---- Moodle's status, in English or French ----
 *
 * Its parts are joined by dashes: "Submitted for grading - 2 days 3 hours late - Extension granted
 * until: Monday, 3 May 2021, 10:00 AM". Lateness counts from the extension, if there is one. */

#define SPAN "[0-9]+ \\pL+\\.?(?: [0-9]+ \\pL+\\.?)?"
#define SUBMITTED "^ *(submitted|remis|devoir rendu)"
#define DRAFT "^ *(draft|brouillon)"
#define LATE "(?:^| - )(?|(" SPAN ") late|en retard de (" SPAN "))"
#define EXTENSION                                                                                  \
    "(?:extension granted until|prolongation accordée jusqu.au)(?:&nbsp;| )*: *(.*?)(?: - |$)"

/* The first group of a match, for the caller to free; or NULL. */
static char *find_part(const char *pattern, const char *status) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, status, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

/* The units start with the same letters in both languages, but for days and years. */
static int count_seconds(const char *span) {
    g_auto(GStrv) words = g_strsplit(span, " ", -1);
    double seconds = 0;
    for (char **word = words; word[0] != NULL && word[1] != NULL; word += 2) {
        const char unit = g_ascii_tolower(*word[1]);
        seconds += g_ascii_strtod(word[0], NULL) * (strchr("ya", unit)   ? YEAR
                                                    : strchr("dj", unit) ? DAY
                                                    : unit == 'h'        ? HOUR
                                                    : unit == 'm'        ? MINUTE
                                                                         : 1);
    }
    return (int)MIN(seconds, G_MAXINT);
}

/* `due` is a column that Moodle adds once anyone has a date of their own. */
static HandIn *read_status(const char *status, const char *modified, const char *due) {
    g_autofree char *submitted = find_part(SUBMITTED, status);
    g_autofree char *span = find_part(LATE, status);
    g_autofree char *extension = find_part(EXTENSION, status);
    HandIn *told = hand_in_new();
    told->time = read_platform_time(modified);
    told->extension = read_platform_time(extension != NULL ? extension : due);
    told->seconds_late = span != NULL ? count_seconds(span) : 0;
    if (span != NULL || (submitted != NULL &&
                         g_regex_match_simple("\\blate\\b|retard", status, G_REGEX_CASELESS, 0))) {
        told->timing = TIMING_LATE;
    } else if (submitted != NULL) {
        told->timing = TIMING_ON_TIME;
    }
    return told;
}

/* ---- Rows ---- */

/* The column so titled, or else the one in which the most entries are named; or -1. Of two, it is
 * the nearer to the grade: groups 1, 2 and 3 may look like the students' own numbers. */
static int find_group(const Sheet *sheet, const GPtrArray *entries) {
    int group = csv_column(sheet->header, TEXTS("group", "groupe"));
    guint most = group >= 0 ? G_MAXUINT : 0;
    for (int column = sheet->columns.grade; column-- > 0;) {
        g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        FOR_EACH (const CsvRow, row, sheet->csv->rows) {
            g_hash_table_add(keys, folder_key(csv_text(row, column)));
        }
        guint named = 0;
        FOR_EACH (const Person, entry, entries) {
            named += *entry->alias != '\0' && g_hash_table_contains(keys, entry->alias);
        }
        if (named > most && column != sheet->columns.name) {
            group = column;
            most = named;
        }
    }
    return group;
}

static Person *moodle_participant(const Sheet *sheet, const CsvRow *row) {
    const char *identifier = csv_text(row, sheet->columns.identifier);
    g_autofree char *alias = g_strndup(identifier, strcspn(identifier, "0123456789"));
    Person *person =
        person_new(csv_text(row, sheet->columns.name), identifier + strlen(alias), alias);
    if (*person->name == '\0') {
        g_free(person->name);
        person->name = g_strdup(identifier);
    }
    return person;
}

static Person *canvas_participant(const Sheet *sheet, const CsvRow *row) {
    const int id = sheet->columns.identifier;
    g_autofree char *name =
        g_strjoin(", ", csv_text(row, 0), id > 1 ? csv_text(row, 1) : NULL, NULL);
    return person_new(name, csv_text(row, id), "");
}

GPtrArray *list_participants(const Sheet *sheet, const GPtrArray *entries) {
    const int group = sheet->is_canvas ? -1 : find_group(sheet, entries);
    const int personal = sheet_personal_columns(sheet);
    const int status = csv_column(sheet->header, TEXTS("status", "statut"));
    const int modified = csv_column(sheet->header, TEXTS("lastmodifiedsubmission",
                                                         "dernieremodificationtravailremis",
                                                         "dernieremodificationenvoi"));
    const int due = csv_column(
        sheet->header, TEXTS("duedate", "datederemise", "datedecheance", "aremettrejusquau"));
    const int section = csv_column(sheet->header, TEXTS("section"));
    GPtrArray *participants = LIST_OF(person_free);
    FOR_EACH (const CsvRow, row, sheet->csv->rows) {
        Person *person = list_add(participants, sheet->is_canvas ? canvas_participant(sheet, row)
                                                                 : moodle_participant(sheet, row));
        person_set_group(person, csv_text(row, group));
        for (int column = sheet->columns.identifier + 1; column < personal; column++) {
            if (column != sheet->columns.name && column != group && column != status &&
                column != section) {
                person_add_code(person, csv_text(row, column));
            }
        }
        if (!sheet->is_canvas) {
            person->told =
                read_status(csv_text(row, status), csv_text(row, modified), csv_text(row, due));
            person->is_draft =
                g_regex_match_simple(DRAFT, csv_text(row, status), G_REGEX_CASELESS, 0);
        }
    }
    return participants;
}

bool is_test_student(const Person *participant) {
    return participant->told == NULL &&
           g_strv_contains(TEXTS("Student, Test", "Étudiant, Test"), participant->name);
}
