#include "intake/pairing.h"

#include "base/csv.h"
#include "base/error.h"
#include "base/list.h"
#include "base/text.h"

enum {
    MOST_STUDENTS = 10000,
    MOST_LINES = 50000,
    LONGEST_LIST = 4 << 20,
    LONGEST_NAME = 200,
    LAST_HEADER_LINE = 20,
    MOST_NOTICES = 50,
};

#define DIGIT_OR_AT "0123456789@"

/* ---- A list with titles ---- */

/* In the order in which they are tried, on what csv_title gives. */
typedef enum { FIRST_NAME, NAME, NUMBER, LOGIN, TEAM, GROUP, TITLES } Title;
static const char *const TITLE_PATTERNS[TITLES] = {
    [FIRST_NAME] = "^((first|given|fore)(names?)?|prenoms?(usuel)?|vorname|nombre|nome)$",
    [NAME] =
        "^((full|last|family|sur|student|students|nach)?names?|last|students?|"
        "(nom|noms|prenom)(et|de|del|d)?(complet|famille|usage|usuel|prenoms?|nom|etudiant|eleve)?|"
        "etudiante?s?|eleves?|apellidos?|cognome)$",
    [NUMBER] = "^((student|user|sisuser|code|n|no|num|numero)?d?(id|idnumber|number|etudiant|"
               "identification)|studentno|sid|numero|matricule|matrikelnummer|ine|nip)$",
    [LOGIN] = "^((e?mail|courriel)(address)?|adresse(de)?(e?mail|courriel)|login|user(name)?|netid|"
              "identifiant|identifier|folder|submission)$",
    [TEAM] = "^(team|pair|equipe|binome|trinome)(name|id|number|no)?$",
    [GROUP] = "^(groups?|groupes?|gruppe|grupo)(name|id|number|no)?$",
};

typedef struct {
    int at[TITLES]; /* The first column of each, or -1. */
} Titles;

static Title title_of(const CsvRow *row, int column) {
    g_autofree char *letters = csv_title(row, column);
    Title title = 0;
    while (title < TITLES && !g_regex_match_simple(TITLE_PATTERNS[title], letters, 0, 0)) {
        title++;
    }
    return title;
}

/* "Student" may head the numbers, beside a "Name": the later of the two is then the name. */
static Titles titles_of(const CsvRow *row) {
    Titles titles = {{-1, -1, -1, -1, -1, -1}};
    for (int column = (int)MIN(row->cells->len, 100); column-- > 0;) {
        const Title title = title_of(row, column);
        const bool is_vague = csv_column(row, TEXTS("student", "etudiant")) == column;
        if (title < TITLES && (titles.at[title] < 0 || !is_vague)) {
            titles.at[title] = column;
        }
    }
    return titles;
}

/* A cell that holds another separator shows that the row was split at the wrong one, and
 * an address or a long number that it is a student's. */
static bool is_header(const CsvRow *row, const void *context G_GNUC_UNUSED) {
    for (guint i = 0; i < row->cells->len; i++) {
        const char *cell = csv_text(row, (int)i);
        if (row->line > LAST_HEADER_LINE || strpbrk(cell, ";\t|@") != NULL ||
            strspn(cell, DIGIT_OR_AT) > 4) {
            return false;
        }
    }
    const Titles titles = titles_of(row);
    return MAX(MAX(titles.at[NAME], titles.at[FIRST_NAME]),
               MAX(titles.at[NUMBER], titles.at[LOGIN])) >= 0;
}

static char *join_words(const char *first, const char *second) {
    g_autofree char *both = g_strjoin(" ", first, second, NULL);
    g_autoptr(GRegex) spaces = g_regex_new("\\s+", 0, 0, NULL);
    return g_strstrip(g_regex_replace_literal(spaces, both, -1, 0, " ", 0, NULL));
}

static Person *titled_person(const CsvRow *row, const Titles *titles) {
    const int *at = titles->at;
    const int group = at[TEAM] >= 0 ? at[TEAM] : at[GROUP];
    g_autofree char *name = join_words(csv_text(row, at[FIRST_NAME]), csv_text(row, at[NAME]));
    const char *code = csv_text(row, *csv_text(row, at[LOGIN]) != '\0' ? at[LOGIN] : at[NUMBER]);
    Person *person = person_new(*name != '\0' ? name : code, csv_text(row, at[NUMBER]), "");
    person_set_group(person, csv_text(row, group));
    for (int column = 0; column < (int)row->cells->len; column++) {
        const char *cell = csv_text(row, column);
        double grade = 0;
        /* A grade or a seat is nobody's code. */
        const bool is_small = parse_number(cell, &grade) && grade < 1000 && column != at[NUMBER];
        if (column != at[FIRST_NAME] && column != at[NAME] && column != group && !is_small) {
            person_add_code(person, cell);
        }
    }
    return person;
}

/* ---- A list without ---- */

#define HEADING                                                                                    \
    "^\\s*#|:\\s*$|\\b(list|liste|roster|class|classe|students|étudiants|élèves|group|groupe|"  \
    "exam|examen)\\b"
#define BULLET "^\\s*([-*•]|[0-9]{1,3}[.)])\\s+"

/* Its words are the name, but for addresses and long numbers: "Doe, Jo <jd@school.example>". A line
 * that has nothing else is named by the first of those. */
static Person *untitled_person(const char *line) {
    g_autoptr(GRegex) bullet = g_regex_new(BULLET, 0, 0, NULL);
    g_autofree char *rest = g_regex_replace_literal(bullet, line, -1, 0, "", 0, NULL);
    g_auto(GStrv) words = g_strsplit_set(rest, " \t,;|\"<>()", -1);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GPtrArray) codes = g_ptr_array_new();
    const char *number = "";
    FOR_EACH_TEXT (word, words) {
        const bool is_code = strchr(word, '@') != NULL ||
                             (strlen(word) > 3 && strpbrk(word, DIGIT_OR_AT) && !strchr(word, '_'));
        if (*word != '\0') {
            g_ptr_array_add(is_code ? codes : names, (char *)word);
        }
        number = is_code && *number == '\0' && strchr(word, '@') == NULL ? word : number;
    }
    g_autofree char *name = names_joined(names, " ");
    Person *person =
        person_new(*name == '\0' && codes->len > 0 ? codes->pdata[0] : name, number, "");
    FOR_EACH (const char, code, codes) {
        person_add_code(person, code);
    }
    person_add_code(person, strchr(rest, '@') == NULL ? rest : ""); /* As a folder may be named. */
    return person;
}

/* ---- Either ---- */

#define NO_NAME "^[^\\pL\\pN]*$|^`|^(total|sum|average|mean|moyenne|effectif)[^\\pL]*$"

static void pass_over(const char *path, int line, const char *text, GPtrArray *notices) {
    g_autofree char *shown = shorten(text, 80);
    if (notices->len < MOST_NOTICES) {
        add_message(notices, MSG_LINE_NO_STUDENT, path, DIGITS(line), g_strstrip(shown));
    }
}

static bool add_person(GPtrArray *people, Person *person, const char *path, int line,
                       GError **error) {
    g_ptr_array_add(people, person);
    if (strlen(person->name) > LONGEST_NAME) {
        return set_error(error, "%s:%d: this is too long for a name; put one student on each line",
                         path, line);
    }
    if (g_regex_match_simple(NO_NAME, person->name, G_REGEX_CASELESS, 0)) {
        g_ptr_array_set_size(people, (int)people->len - 1);
    }
    return people->len <= MOST_STUDENTS ||
           set_error(error, "%s is past the limit of %d students", path, MOST_STUDENTS);
}

static bool read_lines(GPtrArray *people, const char *path, const char *text, int first,
                       GPtrArray *notices, GError **error) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    bool is_read = true;
    for (int i = 0; is_read && lines[i] != NULL; i++) {
        if (i < first || lines[i][strspn(lines[i], " \t,;|\"")] == '\0') {
            continue;
        }
        if (g_regex_match_simple(HEADING, lines[i], G_REGEX_CASELESS, 0) &&
            (people->len == 0 || strpbrk(lines[i], "#:") != NULL) && !strchr(lines[i], '@')) {
            pass_over(path, i + 1, lines[i], notices);
        } else {
            is_read = add_person(people, untitled_person(lines[i]), path, i + 1, error);
        }
    }
    return is_read;
}

static bool read_rows(GPtrArray *people, const char *path, const Csv *csv, GPtrArray *notices,
                      GError **error) {
    const CsvRow *header = csv->rows->pdata[0];
    const Titles titles = titles_of(header);
    bool is_read = csv_check_quotes(csv, path, error);
    for (guint i = 1; is_read && i < csv->rows->len; i++) {
        const CsvRow *row = csv->rows->pdata[i];
        const guint before = people->len;
        /* Lists that were pasted together repeat their titles. */
        if (!g_str_equal(csv_text(row, 0), csv_text(header, 0)) ||
            !g_str_equal(csv_text(row, 1), csv_text(header, 1))) {
            is_read = add_person(people, titled_person(row, &titles), path, row->line, error);
        }
        if (people->len == before) {
            pass_over(path, row->line, csv_text(row, 0), notices);
        }
    }
    return is_read;
}

/* A student may be listed twice. Without a number or an address, they may as well be namesakes. */
static void drop_repeats(GPtrArray *people) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < people->len; i++) {
        const Person *person = people->pdata[i];
        if ((*person->number != '\0' || person->email != NULL) &&
            !g_hash_table_add(seen, g_strjoin("\n", person->keys.words, person->number_key,
                                              person->group_key, person->email, NULL))) {
            g_ptr_array_remove_index(people, i--);
        }
    }
}

GPtrArray *read_class_list(const char *path, const char *text, GPtrArray *notices, GError **error) {
    int lines = 0;
    for (const char *end = text; (end = strchr(end, '\n')) != NULL; end++) {
        lines++;
    }
    if (lines > MOST_LINES || strlen(text) > LONGEST_LIST) {
        set_error(error, "%s is past the limit of %d lines or %d MB for a class list", path,
                  MOST_LINES, LONGEST_LIST >> 20);
        return NULL;
    }
    g_autoptr(GPtrArray) people = LIST_OF(person_free);
    g_autoptr(Csv) csv = csv_parse(text, is_header, NULL);
    const CsvRow *header = csv != NULL ? csv->rows->pdata[0] : NULL;
    /* Under a single title, a comma is a part of the name. */
    if (header != NULL && header->cells->len > 1
            ? !read_rows(people, path, csv, notices, error)
            : !read_lines(people, path, text, header != NULL ? header->line : 0, notices, error)) {
        return NULL;
    }
    drop_repeats(people);
    if (people->len == 0) {
        set_error(error, "%s names no student: a class list has one on each line", path);
        return NULL;
    }
    return g_steal_pointer(&people);
}
