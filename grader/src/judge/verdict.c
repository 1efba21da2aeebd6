#include "judge/verdict.h"

#include "base/files.h"
#include "base/text.h"
#include "judge/plan.h"
#include "judge/screen.h"
#include "judge/session.h"

#include <stdio.h>

enum { MAX_FINDINGS_OF_A_KIND = 4, MAX_MESSAGE = 4000, MAX_DIALOGUE = 6000 };

static struct {
    json_t *plan;
    json_t *outcome;
    const char *hint;
    const char *diagnosis;
} test;

const json_t *plan(void) {
    return test.plan;
}

const json_t *suite_plan(void) {
    return json_object_get(json_object_get(test.plan, "suites"), get_text(test.outcome, "suite"));
}

static char *timeout_marker(void) {
    return join_path(TIMEOUTS_FOLDER, get_text(test.outcome, "suite"));
}

void write_outcome(const json_t *outcome) {
    FILE *file = fopen(OUTCOMES_FILE, "ae");
    if (file != NULL) {
        json_dumpf(outcome, file, JSON_COMPACT);
        fputc('\n', file);
        fclose(file);
    }
}

const char *rubric_name(const struct criterion_test *named) {
    return named->data->data != NULL ? named->data->data : named->name;
}

void judge_begin(const struct criterion_test *current) {
    test.plan = json_load_file(PLAN_FILE, 0, NULL);
    test.outcome =
        json_pack("{ss ss ss* ss}", "suite", current->category, "name", rubric_name(current),
                  "title", current->data->description, "status", "passed");
    g_autofree char *marker = timeout_marker();
    if (is_file(marker)) {
        set_text(test.outcome, "status", "skipped");
        write_outcome(test.outcome);
        g_clear_pointer(&test.outcome, json_decref);
        cr_skip_test("an earlier test ran out of time");
    }
}

static void record_dialogue(void) {
    g_autofree char *dialogue = shorten(screen_dialogue(), MAX_DIALOGUE);
    if (*dialogue != '\0') {
        set_text(test.outcome, "dialogue", dialogue);
    }
}

void judge_end(void) {
    if (test.outcome == NULL) {
        return;
    }
    if (text_is(test.outcome, "status", "failed") || has_finding("memory")) {
        record_dialogue();
    }
    const char *trouble = session_close();
    if (trouble != NULL) {
        set_text(test.outcome, "fault", trouble);
    }
    write_outcome(test.outcome);
}

void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *whole = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *message = shorten(whole, MAX_MESSAGE);
    set_text(test.outcome, "status", "failed");
    set_text(test.outcome, "message", message);
    const bool is_about_memory = has_finding("memory") || has_finding("crash");
    set_text(test.outcome, "hint",
             test.diagnosis != NULL || is_about_memory ? test.diagnosis : test.hint);
    cr_assert_fail("failed");
    abort();
}

void give_up(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    set_text(test.outcome, "fault", cause);
    fail("%s", cause);
}

void note_unanswered(void) {
    set_flag(test.outcome, "unanswered", true);
}

void ask_for_review(const char *reason) {
    set_text(test.outcome, "review", reason);
}

void diagnose(const char *advice) {
    test.diagnosis = advice;
}

void hint(const char *advice) {
    test.hint = advice;
}

void record_timeout(bool under_valgrind) {
    g_autofree char *marker = timeout_marker();
    write_file(marker, "", 0, NULL);
    set_flag(test.outcome, "slow", under_valgrind);
}

void record_finding(json_t *finding) {

    json_t *findings = ensure_list(test.outcome, "findings");
    int of_this_kind = 0;
    FOR_EACH_JSON (known, findings) {
        const bool same_kind = text_is(known, "kind", get_text(finding, "kind"));
        of_this_kind += same_kind;
        if (same_kind && text_is(known, "file", get_text(finding, "file")) &&
            get_number(known, "line") == get_number(finding, "line") &&
            (!text_is(finding, "kind", "leak") ||
             text_is(known, "raw", get_text(finding, "raw")))) {
            return;
        }
    }
    if (of_this_kind < MAX_FINDINGS_OF_A_KIND) {
        json_array_append(findings, finding);
    }
}

bool has_finding(const char *kind) {
    FOR_EACH_JSON (finding, json_object_get(test.outcome, "findings")) {
        if (text_is(finding, "kind", kind)) {
            return true;
        }
    }
    return false;
}

static void attach_picture(json_t *pictures, const char *key, Picture *picture) {
    g_autoptr(GBytes) png = picture_to_png(picture);
    if (png != NULL) {
        g_autofree char *text = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
        set_text(pictures, key, text);
    }
}

void attach_pictures(Picture *expected) {
    json_t *pictures = json_object();
    attach_picture(pictures, "actual", window());
    attach_picture(pictures, "expected", expected);
    json_object_set_new(test.outcome, "pictures", pictures);
}

void attach_grids(const char *grids) {
    set_text(test.outcome, "grids", grids);
}

const char *answer_text(void) {
    return get_text(suite_plan(), "text");
}

void show_to_teacher(const char *answer) {
    g_autofree char *shown = shorten(answer, MAX_MESSAGE);
    set_text(test.outcome, "answer", shown);
}

bool may_reveal_answers(void) {
    return get_flag(test.plan, "reveal_answers");
}
