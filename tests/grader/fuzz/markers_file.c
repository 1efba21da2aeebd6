/* A marker's file comes from a colleague, and may have been cut or edited on its way. Whatever it
 * holds either is refused or applies to a result. */
#include "score/decided.h"
#include "score/score.h"
#include "store/journal.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Each input is also tried inside this frame, which a fuzzer would be long in finding. */
static const char OPENING[] =
    "{\"marker\":\"m\",\"time\":\"t\",\"exam\":\"e\",\"change\":\"c\",\"decisions\":[{\"id\":\"1\","
    "\"student\":\"s\",\"question\":\"q\",\"work\":\"e3b0c44298fc1c14\",\"kind\":\"adjust\"";

static void apply(const GString *content) {
    g_autoptr(Ledger) ledger = ledger_new();
    g_autoptr(GPtrArray) notices = messages_new();
    if (!read_journal(ledger, "e", "file", content, notices, NULL)) {
        return;
    }
    g_autoptr(Exam) exam = exam_new("nowhere", "e");
    exam->title = g_strdup("e");
    Question *question = exam_add_question(exam, "q");
    question->title = g_strdup("q");
    exam->out_of = question->points = 4;
    g_autoptr(Submission) submission = submission_new("s", exam);
    g_autoptr(ExamResult) result = score_unmarked(submission, "unread");
    apply_decisions(result, exam, ledger);
    g_assert(result->total >= 0 && result->total <= exam->out_of);
    g_autofree char *json = result_to_json(result);
    g_autoptr(ExamResult) reread = result_from_json(json);
    g_assert(reread != NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GString) content = g_string_new_len((const char *)data, (gssize)size);
    apply(content);
    g_string_prepend(content, OPENING);
    g_string_append(content, "}]}\n");
    apply(content);
    return 0;
}
