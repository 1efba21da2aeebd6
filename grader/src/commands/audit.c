#include "commands/audit.h"

#include "base/list.h"
#include "model/cases.h"

static void note_strays(const Exam *exam, const Question *question, GPtrArray *warnings) {
    g_autofree char *folder = exam_cases_folder(exam, question);
    g_auto(GStrv) strays = case_strays(folder);
    FOR_EACH_TEXT (name, strays) {
        add_remark(warnings, CAUSE_STRAY_FILE, folder, name);
    }
}

bool audit_exam(const Marker *marker G_GNUC_UNUSED, const Kit *kit, GPtrArray *warnings,
                GError **error G_GNUC_UNUSED) {
    FOR_EACH (const Question, question, kit->exam->questions) {
        if (question->kind == KIND_PROGRAM) {
            note_strays(kit->exam, question, warnings);
        }
    }
    return true;
}
