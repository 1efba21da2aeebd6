/* Whatever a worksheet or a gradebook holds, a grade that is found has a column and a maximum. */
#include "base/encoding.h"
#include "base/list.h"
#include "platforms/sheet.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_sheet(const char *text) {
    Sheet sheet;
    if (sheet_read(&sheet, "sheet", text, NULL) && sheet_find_grade(&sheet, NULL, NULL)) {
        g_autoptr(GPtrArray) entries = g_ptr_array_new();
        g_autoptr(GPtrArray) people = list_participants(&sheet, entries);
        g_assert(sheet.columns.grade >= 0 && sheet.columns.grade != sheet.columns.identifier);
        FOR_EACH (const Person, person, people) {
            g_assert(sheet_maximum(&sheet, sheet.csv->rows->pdata[person_index]) > 0);
            g_assert(person->told == NULL || person->told->seconds_late >= 0);
        }
    }
    sheet_clear(&sheet);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const starts[] = {
        "",
        "Student,ID,Section,Exam (1)\nPoints Possible,,,2",
        "ID,Name,Bewertung,Bestwertung\nP1,A,,2",
        "Identifier,Grade,Maximum Grade,Last modified (submission),Status\nP1,,2,3 May 2021 ",
        "Identifiant,Note,Note maximale,Statut\nP1,,2,En retard de 1",
    };
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    g_autofree char *rest = size > 0 ? decode_text(data, size) : g_strdup("");
    g_autofree char *text = g_strconcat(starts[size % G_N_ELEMENTS(starts)], rest, NULL);
    check_sheet(text);
    return 0;
}
