#include "trial/sites.h"

#include "base/json.h"
#include "csource/source.h"

static bool returns_pointer(const Submission *submission, const json_t *frame) {
    const SourceFile *file = submission_file(submission, get_text(frame, "file"));
    g_autoptr(Source) source = source_parse(file != NULL ? file->text : "");
    const Item *item = source_definition(source, get_text(frame, "function"));
    return item != NULL && item->returns_pointer;
}

static void add_site(json_t *finding, const json_t *place) {
    add_sentence(ensure_list(finding, "sites"), "%s %s:%d", get_text(finding, "kind"),
                 get_text(place, "file"), (int)get_number(place, "line"));
}

static void locate(const Submission *submission, json_t *finding) {
    if (text_is(finding, "kind", "memory") && get_number(finding, "line") > 0) {
        add_site(finding, finding);
    } else if (text_is(finding, "kind", "leak")) {
        FOR_EACH_JSON (frame, json_object_get(finding, "frames")) {
            add_site(finding, frame);
            if (!returns_pointer(submission, frame)) {
                break;
            }
        }
    }
    json_object_del(finding, "frames");
    json_object_del(finding, "only_printed");
}

void locate_faults(const Submission *submission, json_t *questions) {
    const char *id;
    json_t *question;
    json_object_foreach (questions, id, question) {
        FOR_EACH_JSON (run, json_object_get(question, "runs")) {
            FOR_EACH_JSON (outcome, json_object_get(run, "cases")) {
                FOR_EACH_JSON (finding, json_object_get(outcome, "findings")) {
                    locate(submission, finding);
                }
            }
        }
    }
}
