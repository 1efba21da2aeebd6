#include "judge/own_run.h"

#include "base/list.h"
#include "judge/judge.h"
#include "judge/session.h"
#include "judge/verdict.h"

enum { MOST_READS_AT_END = 1000 };

static Turn begin(const OwnRun *own) {
    set_seed((unsigned)own->seed);
    if (!g_str_equal(own->function, "main")) {
        return begin_call((Result){own->function, RETURNS_VOID, .label = own->words});
    }
    g_auto(GStrv) arguments = NULL;
    g_autofree char *line = g_strconcat(PROGRAM_NAME " ", own->words, NULL);
    g_shell_parse_argv(line, NULL, &arguments, NULL);
    for (int i = 0; arguments != NULL && arguments[i] != NULL; i++) {
        session_set_up(SETUP_ARGUMENT, arguments[i], NULL);
    }
    return begin_main();
}

static Turn give_line(Turn turn, const char *line) {
    if (turn == WAITS_FOR_INPUT) {
        return type_line("%s", line);
    }
    char *rest = NULL;
    const int x = (int)g_ascii_strtoll(line, &rest, 10);
    return click_at(x, (int)g_ascii_strtoll(rest + strspn(rest, " ,"), NULL, 10));
}

static void make_own_run(void) {
    const OwnRun *own = current_take()->suite->own;
    Turn turn = begin(own);
    g_auto(GStrv) lines = g_strsplit(own->input, "\n", -1);
    for (char **line = lines;
         turn != FINISHED && *line != NULL && (**line != '\0' || line[1] != NULL); line++) {
        turn = give_line(turn, *line);
    }
    for (int reads = 0; turn == WAITS_FOR_INPUT && own->has_input && reads < MOST_READS_AT_END;
         reads++) {
        turn = end_input();
    }
    if (turn != FINISHED) {
        note_unanswered();
        fail_with(turn == WAITS_FOR_INPUT ? MSG_AWAITS_MORE_INPUT : MSG_AWAITS_MORE_CLICKS,
                  show_call(last_call()));
    }
}

void add_own_test(GPtrArray *tests, const SuitePlan *suite) {
    static struct criterion_test_extra_data options;
    if (suite->own != NULL && suite->own->function != NULL) {
        LIST_ADD(tests, struct criterion_test, OWN_TEST, suite->name, make_own_run, &options);
    }
}
