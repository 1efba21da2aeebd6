/* The late policy, on times that are written by hand. A day costs 2 of the paper's 10 points. */
#include "base/dates.h"
#include "score/decided.h"
#include "score/score.h"
#include "support/paper.h"

typedef struct {
    const char *deadline;
    const char *time;
    double total;
    MessageId doubt; /* MSG_QUOTED for none. */
    Timing timing;
    int seconds_late;
    const char *granted; /* By the platform. */
    double days;         /* These two are the teacher's extension. */
    const char *until;
    double grace;
} Case;

static ExamResult *score_case(const Case *late, bool is_in_a_class) {
    g_auto(Paper) paper = paper_new();
    paper_run(&paper, "q1", "+++");
    paper_run(&paper, "q2", "+++");
    paper.exam->deadline = g_strdup(late->deadline);
    paper.exam->late_per_day = 2;
    paper.exam->grace_minutes = late->grace;
    HandIn *hand_in = paper.submission->hand_in;
    *hand_in = (HandIn){g_strdup(late->time), g_strdup(late->granted), late->timing,
                        late->seconds_late, .members = hand_in->members};
    g_autoptr(Ledger) ledger = ledger_new();
    if (late->days > 0 || late->until != NULL) {
        Change *change = change_new();
        change->id = g_strdup("1");
        list_add(change->decisions,
                 decision_copy(&(Decision){DECIDE_EXTENSION, .student = paper.submission->student,
                                           .amount = late->days, .text = (char *)late->until,
                                           .id = change->id, .marker = change->id}));
        ledger_add(ledger, change);
    }
    ExamResult *result = score_submission(paper.submission, paper.record, NULL);
    apply_decisions(result, paper.exam, is_in_a_class ? ledger : NULL);
    return result;
}

#define DUE "2026-01-15 18:00"

Test(lateness, each_day_begun_costs_and_a_doubt_goes_to_the_teacher) {
    const Case cases[] = {
        {DUE, "2026-01-15T18:00:30", .total = 10},
        {DUE, "2026-01-15T18:01:00", .total = 8},
        {DUE, "2026-01-16T18:01:00", .total = 6},
        {DUE, "2026-03-01T00:00:00", .total = 0},
        {"2026-01-15", "2026-01-15T23:59:00", .total = 10},
        {DUE "+01:00", "2026-01-15T09:30:00-08:00", .total = 8},
        {DUE, "2026-01-17T12:00:00", 8, .days = 1},
        {DUE, "2026-01-17T12:00:00", 10, .until = "2026-01-17"},
        {DUE, "2026-01-17T12:00:00", 8, .granted = "2026-01-17T11:00:00"},
        {NULL, NULL, 6, .timing = TIMING_LATE, .seconds_late = 90000},
        {NULL, NULL, 8, .timing = TIMING_LATE, .seconds_late = 90000, .days = 1},
        {DUE, NULL, 10, .timing = TIMING_ON_TIME},
        {DUE, NULL, 8, MSG_LATE_BY_UNKNOWN, .timing = TIMING_LATE},
        {DUE, NULL, 10, .doubt = MSG_TIME_UNKNOWN},
        {NULL, "2026-01-17T12:00:00", 10, .doubt = MSG_NO_DEADLINE},
        {DUE, "2026-01-15T20:00:00Z", 10, .doubt = MSG_ZONE_UNKNOWN},
        {DUE, "2026-01-14T20:00:00Z", .total = 10},
        {DUE, "2026-01-15T20:00:00", 8, MSG_LATE_ONLY_HERE, .timing = TIMING_ON_TIME},
        {DUE, "2026-01-15T17:00:00", 10, MSG_LATE_ONLY_THERE, .timing = TIMING_LATE},
        {DUE, "2026-01-15T18:15:00", 10, .timing = TIMING_LATE, .grace = 15},
        {DUE, "2026-01-15T18:16:00", 8, .grace = 15},
        {NULL, NULL, 10, .timing = TIMING_LATE, .seconds_late = 600, .grace = 15},
        {DUE " Europe/Paris", "2026-01-15T17:00:30Z", .total = 10},
        {DUE " Europe/Paris", "2026-01-15T17:01:00Z", .total = 8},
        {DUE " Europe/Paris", "2026-01-15T18:01:00", .total = 8},
        {DUE " Europe/Paris", "2026-01-17T17:30:00Z", 8, .until = "2026-01-17 18:00"},
        {"2025-11-01 20:00 America/Los_Angeles", "2025-11-02T19:30:00-08:00", .total = 8},
        {"2026-03-07 23:59 America/Los_Angeles", "2026-03-09T00:30:00-07:00", .total = 6},
        {"2025-11-01 20:00 -07:00", "2025-11-02T19:30:00-08:00", 8, .doubt = MSG_CLOCKS_CHANGED},
        {"2026-03-07 23:59 -08:00", "2026-03-09T00:30:00-07:00", 8, .doubt = MSG_CLOCKS_CHANGED},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ExamResult) result = score_case(&cases[i], true);
        cr_expect_eq(result->total, cases[i].total, "case %zu: %g", i, result->total);
        cr_expect(cases[i].doubt == MSG_QUOTED ? result->status == STATUS_OK
                                               : messages_have(result->reasons, cases[i].doubt),
                  "case %zu", i);
        g_autoptr(ExamResult) alone = score_case(&cases[i], false);
        cr_expect(alone->total == 10 && alone->status == STATUS_OK);
    }
}

Test(lateness, a_date_is_read_as_it_is_typed_unless_it_could_be_two) {
    Instant expected;
    cr_assert(parse_instant("2026-01-15T18:00:59", &expected, NULL));
    FOR_EACH_TEXT (text, TEXTS(DUE, " 2026/1/15 18h", "15/01/2026 18:00", "1/15/2026 6:00 PM",
                               "15.01.2026, 18h00", "2026-01-15 19:00 +01:00",
                               "2026-01-15 17:30-00:30", "2026-01-15 19:00 Europe/Paris",
                               "2026-01-15 1:00 PM (America/New_York)")) {
        Instant found;
        cr_expect(parse_instant(text, &found, NULL) && found.seconds == expected.seconds, "%s",
                  text);
    }
    FOR_EACH_TEXT (text, TEXTS("", "03/04/2026", "2026-02-30", "2026-01-15 25:00", "15/01/26",
                               "2026-01-15 18:00 CET", "2026-01-15 18:00 Europe/Nowhere")) {
        cr_expect_not(parse_instant(text, &expected, NULL), "%s", text);
    }
}

Test(lateness, a_date_that_was_saved_with_its_year_as_days_grants_only_the_date) {
    g_auto(Paper) paper = paper_new();
    paper_run(&paper, "q1", "+++");
    paper_run(&paper, "q2", "+++");
    paper.exam->deadline = g_strdup(DUE);
    paper.exam->late_per_day = 2;
    paper.submission->hand_in->time = g_strdup("2026-01-22T12:00:00");
    g_autofree char *line = g_strdup_printf(
        "{\"format\":1,\"marker\":\"m\",\"time\":\"2026-01-23T10:00:00Z\",\"exam\":\"quiz\","
        "\"change\":\"c\",\"decisions\":[{\"kind\":\"extension\",\"student\":\"%s\","
        "\"amount\":2026.0,\"text\":\"2026-01-20\",\"id\":\"c.0\"}]}",
        paper.submission->student);
    g_autoptr(Ledger) ledger = ledger_new();
    ledger_add(ledger, change_from_json(line, NULL));
    g_autoptr(ExamResult) result = score_submission(paper.submission, paper.record, NULL);
    apply_decisions(result, paper.exam, ledger);
    cr_expect_eq(result->days_late, 2);
    cr_expect_eq(result->total, 6);
}
