/* Marking goes through stages: the tests, the runs that explain a fault, the search for slips, and
 * so on. Within a stage no question depends on another. So each can be recalled from an earlier
 * marking, and the rest can run side by side, with the same record as if they ran in turn. */
#pragma once

#include "run/hosts.h"
#include "run/judging.h"

/* Room for one question at a time: a box, a folder for the judge, a shell and hosts. */
typedef struct {
    char *box, *desk;
    Shell *shell;
    Hosts *hosts; /* NULL until they start. */
} Lane;

typedef struct {
    const char *name;
    /* Changes the runs of these QuestionRecords and nothing else, perhaps in another process. False
     * means the grader's own fault. */
    bool (*take)(const TestContext *context, const GPtrArray *questions, const void *data,
                 GError **error);
    /* What the result depends on besides the question's record, code and tests, as a text for the
     * caller to free. NULL if there is nothing else. */
    char *(*inputs)(const TestContext *context, const QuestionRecord *built, const void *data);
    const void *data;
    bool is_long; /* It is worth giving to a lane whose Valgrind is still starting. */
} Stage;

/* Takes QuestionRecords through a stage. Pointers to their runs do not outlast this. */
bool run_stage(const TestContext *context, Stage stage, const GPtrArray *questions, GError **error);
