#include "score/score.h"

#include "base/list.h"
#include "base/text.h"
#include "score/quality.h"
#include "score/runs.h"

typedef struct {
    const Submission *submission;
    const json_t *record;
    const Overrides *overrides;
    json_t *result;
    json_t *paid; /* See run.h. */
} Scoring;

static json_t *result_new(const Submission *submission) {
    json_t *result = json_pack("{si}", "format", RESULT_FORMAT);
    set_text(result, "exam", submission->exam->name);
    set_text(result, "exam_title", submission->exam->title);
    set_text(result, "student", submission->student);
    set_text(result, "participant", submission->participant);
    set_text(result, "platform_prefix", submission->platform_prefix);
    set_text(result, "status", "error");
    ensure_list(result, "reasons");
    FOR_EACH (const Remark, review, submission->reviews) {
        add_sentence(ensure_list(result, "reasons"), "%s", review->text);
    }
    set_number(result, "out_of", submission->exam->out_of);
    ensure_list(result, "questions");
    FOR_EACH (const SourceFile, file, submission->files) {
        json_t *source = json_object();
        set_text(source, "name", file->name);
        set_text(source, "origin", file->origin);
        set_text(source, "text", file->text);
        json_array_append_new(ensure_list(result, "sources"), source);
    }
    return result;
}

static void note_prerequisites(const Scoring *scoring, const json_t *built, json_t *scored) {
    FOR_EACH_JSON (id, json_object_get(built, "prerequisites")) {
        const Question *needed = exam_question(scoring->submission->exam, json_string_value(id));
        add_sentence(ensure_list(scored, "prerequisites"), "%s", needed->id);
        add_sentence(ensure_list(scored, "notes"),
                     "This relies on %s (%s), which is not done yet: start there.", needed->id,
                     needed->title);
    }
}

/* Moves to their places the marks that tests leave for the grader. */
static void take_remarks(const Scoring *scoring, json_t *scored) {
    bool all_unanswered = json_array_size(json_object_get(scored, "cases")) > 0;
    FOR_EACH_JSON (outcome, json_object_get(scored, "cases")) {
        all_unanswered &= get_flag(outcome, "unanswered");
        if (*get_text(outcome, "review") != '\0') {
            add_sentence(ensure_list(scoring->result, "reasons"), "%s",
                         get_text(outcome, "review"));
        }
        json_object_del(outcome, "unanswered");
        json_object_del(outcome, "review");
    }
    set_flag(scored, "not_started", all_unanswered);
}

/* The better whole run stands; on a tie, the first. */
static json_t *score_best_run(const Scoring *scoring, const Question *question,
                              const json_t *built) {
    json_t *best = json_pack("{sf}", "points", 0.0);
    const json_t *best_run = NULL;
    FOR_EACH_JSON (run, json_object_get(built, "runs")) {
        json_auto_t *scored = score_run(scoring->submission->exam, question, run, scoring->paid);
        if (best_run == NULL || get_number(scored, "points") > get_number(best, "points")) {
            json_decref(best);
            best = json_incref(scored);
            best_run = run;
        }
    }
    json_object_update(scoring->paid, json_object_get(best, "pays"));
    json_object_del(best, "pays");
    take_remarks(scoring, best);
    if (get_flag(best_run, "with_stand_ins")) {
        json_object_set(best, "stand_ins", json_object_get(built, "reaches"));
    } else if ((best_run != NULL || !exam_has_reference(scoring->submission->exam)) &&
               get_number(best, "points") < round_points(question->points)) {
        note_prerequisites(scoring, built, best);
    }
    if (get_flag(best_run, "too_slow")) {
        add_sentence(ensure_list(scoring->result, "reasons"),
                     "%s was too slow for Valgrind, so its memory was only partly checked",
                     question->id);
    }
    json_array_extend(ensure_list(best, "findings"), json_object_get(built, "findings"));
    return best;
}

static const char *state_of(const Question *question, const json_t *built, const json_t *scored) {
    if (question->kind != KIND_QUALITY && !text_is(built, "state", "ready")) {
        return built != NULL ? get_text(built, "state") : "missing";
    }
    const double points = get_number(scored, "points");
    bool all_passed = points >= round_points(question->points);
    FOR_EACH_JSON (group, json_object_get(scored, "groups")) {
        all_passed &= question->points > 0 || get_number(group, "share") == 1;
    }
    return get_flag(scored, "not_started") ? "todo"
           : all_passed                    ? "passed"
           : points > 0                    ? "partial"
                                           : "failed";
}

static void apply_override(const Scoring *scoring, const Question *question, json_t *scored) {
    const Override *override =
        overrides_find(scoring->overrides, scoring->submission->student, question->id);
    if (override != NULL) {
        json_t *note = json_pack("{sf}", "marked", get_number(scored, "points"));
        set_text(note, "comment", override->comment);
        json_object_set_new(scored, "override", note);
        set_number(scored, "points", round_points(override->points));
    }
}

/* Takes ownership of `details`. */
static json_t *describe_question(const Scoring *scoring, const Question *question,
                                 json_t *details) {
    const json_t *built =
        json_object_get(json_object_get(scoring->record, "questions"), question->id);
    json_t *scored =
        json_pack("{ss ss ss* sb sf ss}", "id", question->id, "title", question->title, "file",
                  question->file, "bonus", question->bonus, "out_of",
                  round_points(question->points), "state", state_of(question, built, details));
    json_object_del(details, "not_started");
    json_object_update_new(scored, details);
    apply_override(scoring, question, scored);
    return scored;
}

/* Quality comes last, since it depends on the share of the other points that was earned. */
static void score_questions(const Scoring *scoring, const Question *only) {
    const Exam *exam = scoring->submission->exam;
    json_auto_t *by_id = json_object();
    double earned = 0;
    double available = 0;
    FOR_EACH (const Question, question, exam->questions) {
        const json_t *built =
            json_object_get(json_object_get(scoring->record, "questions"), question->id);
        if (question->kind != KIND_QUALITY) {
            json_t *scored =
                describe_question(scoring, question, score_best_run(scoring, question, built));
            json_object_set_new(by_id, question->id, scored);
            earned += question->bonus ? 0 : get_number(scored, "points");
            available += question->bonus ? 0 : question->points;
        }
    }
    FOR_EACH (const Question, question, exam->questions) {
        if (question->kind == KIND_QUALITY) {
            json_t *details = score_quality(question, json_object_get(scoring->record, "style"),
                                            available > 0 ? earned / available : 1);
            json_object_set_new(by_id, question->id, describe_question(scoring, question, details));
        }
        if (only == NULL || only == question) {
            json_array_append(ensure_list(scoring->result, "questions"),
                              json_object_get(by_id, question->id));
        }
    }
}

static void add_totals(const Scoring *scoring, const Question *only) {
    const Exam *exam = scoring->submission->exam;
    const double out_of = only != NULL ? only->points : exam->out_of;
    double sum = 0;
    double bonus = 0;
    FOR_EACH_JSON (question, json_object_get(scoring->result, "questions")) {
        sum += get_number(question, "points");
        bonus += get_flag(question, "bonus") ? get_number(question, "points") : 0;
    }
    const double capped = MIN(sum, out_of);
    const double shortfall =
        only == NULL ? style_shortfall(json_object_get(scoring->record, "style")) : 0;
    const double penalty = round_points(MIN(capped, exam->style_penalty * shortfall));
    set_number(scoring->result, "total", round_points(capped - penalty));
    set_number(scoring->result, "out_of", out_of);
    set_number(scoring->result, "bonus", round_points(bonus));
    set_number(scoring->result, "penalty", penalty);
}

json_t *score_submission(const Submission *submission, const json_t *record, const Question *only,
                         const Overrides *overrides) {
    json_auto_t *paid = json_object();
    json_t *result = result_new(submission);
    const Scoring scoring = {submission, record, overrides, result, paid};
    json_array_extend(ensure_list(result, "reasons"), json_object_get(record, "reviews"));
    score_questions(&scoring, only);
    add_totals(&scoring, only);
    json_array_extend(ensure_list(result, "findings"), json_object_get(record, "findings"));
    add_style_findings(json_object_get(record, "style"), ensure_list(result, "findings"));
    set_flag(result, "memory_checked", get_flag(record, "memory_checked"));
    set_flag(result, "sandboxed", get_flag(record, "sandboxed"));
    set_text(result, "status",
             json_array_size(json_object_get(result, "reasons")) > 0 ? "review" : "ok");
    return result;
}

json_t *score_unmarked(const Submission *submission, const char *cause,
                       const Overrides *overrides) {
    FOR_EACH (const Question, question, submission->exam->questions) {
        if (overrides_find(overrides, submission->student, question->id) != NULL) {
            json_auto_t *record = json_object();
            add_sentence(ensure_list(record, "reviews"), "only the overrides count: %s", cause);
            return score_submission(submission, record, NULL, overrides);
        }
    }
    json_t *result = result_new(submission);
    add_sentence(ensure_list(result, "reasons"), "%s", cause);
    return result;
}

bool has_full_marks(const json_t *result) {
    const json_t *questions = json_object_get(result, "questions");
    FOR_EACH_JSON (question, questions) {
        const bool counts = !get_flag(question, "bonus") || json_array_size(questions) == 1;
        if (counts && get_number(question, "points") < get_number(question, "out_of")) {
            return false;
        }
    }
    return json_array_size(questions) > 0 && get_number(result, "penalty") == 0;
}
