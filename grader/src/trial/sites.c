#include "trial/sites.h"

#include "base/list.h"
#include "csource/source.h"

static bool returns_pointer(const Submission *submission, const Frame *frame) {
    const SourceFile *file = submission_file(submission, frame->file);
    g_autoptr(Source) source = source_parse(file != NULL ? file->text : "");
    const Item *item = source_definition(source, frame->function);
    return item != NULL && item->returns_pointer;
}

static void locate(const Submission *submission, Finding *finding) {
    guint kept = 0;
    while (finding->kind == FINDING_LEAK && kept < finding->frames->len &&
           returns_pointer(submission, finding->frames->pdata[kept++])) {
    }
    g_ptr_array_set_size(finding->frames, (int)kept);
    if (finding->kind == FINDING_MEMORY && finding->line > 0) {
        finding_add_frame(finding, NULL, finding->file, finding->line);
    }
}

void locate_faults(const Submission *submission, Record *record) {
    FOR_EACH (const QuestionRecord, question, record->questions) {
        FOR_EACH (const TestRun, run, question->runs) {
            FOR_EACH (const Outcome, outcome, run->outcomes) {
                FOR_EACH (Finding, finding, outcome->findings) {
                    locate(submission, finding);
                }
            }
        }
    }
}
