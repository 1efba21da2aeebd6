#include "platforms/worksheet.h"

#include "base/encoding.h"
#include "base/error.h"
#include "intake/pairing.h"
#include "platforms/sheet.h"

static void consult(const Worksheet *worksheet, const GPtrArray *submissions) {
    g_autoptr(GPtrArray) entries = worksheet != NULL ? entries_of_class(submissions) : NULL;
    g_autoptr(GPtrArray) people = worksheet != NULL ? worksheet_people(worksheet, entries) : NULL;
    if (people != NULL) {
        pair_people(people, entries, worksheet_numbering(worksheet));
        note_worksheet(people, entries);
    }
}

static GPtrArray *load_class_list(const char *path, GPtrArray *notices, GError **error) {
    if (g_regex_match_simple("\\.(xlsx?|ods|numbers|docx?|odt|pdf)$", path, G_REGEX_CASELESS, 0)) {
        set_error(error, "%s cannot be read as a class list: save it as CSV or as plain text",
                  path);
        return NULL;
    }
    g_autofree char *text = read_text(path, error);
    return text != NULL ? read_class_list(path, text, notices, error) : NULL;
}

/* A worksheet is a class list too, whose numbers are the download's. */
static bool call_class(GPtrArray *submissions, const char *path, GPtrArray *notices,
                       GError **error) {
    g_autoptr(Worksheet) sheet = worksheet_load(path, NULL);
    consult(sheet, submissions);
    g_autoptr(GPtrArray) entries = entries_of_class(submissions);
    g_autoptr(GPtrArray) people = sheet != NULL ? worksheet_people(sheet, entries) : NULL;
    const Numbering numbering = people != NULL ? worksheet_numbering(sheet) : NUMBERS_OF_SCHOOL;
    people = people != NULL ? people : load_class_list(path, notices, error);
    if (people == NULL) {
        return false;
    }
    for (guint i = people->len; i-- > 0;) {
        if (is_test_student(people->pdata[i])) {
            g_ptr_array_remove_index(people, i);
        }
    }
    pair_people(people, entries, numbering);
    note_class_list(submissions, people, entries, numbering == NUMBERS_OF_SCHOOL, notices);
    return true;
}

/* The worksheet may name the members whom the list then finds, and the list may give the addresses
 * by which the worksheet's rows are found. */
bool take_attendance(GPtrArray *submissions, const Worksheet *worksheet, const char *class_list,
                     GPtrArray *notices, GError **error) {
    if (class_list != NULL) {
        forget_roster_match(submissions);
        consult(worksheet, submissions);
        if (!call_class(submissions, class_list, notices, error)) {
            return false;
        }
    }
    consult(worksheet, submissions);
    return true;
}
