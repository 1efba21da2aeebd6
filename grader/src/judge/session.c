#include "judge/session.h"

#include "judge/explain.h"
#include "judge/link.h"
#include "judge/memcheck.h"
#include "judge/plan.h"
#include "judge/screen.h"
#include "judge/settings.h"
#include "judge/verdict.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define HOST_LOST "the host that runs the student's code stopped answering"

static struct {
    Link *link;
    bool checked; /* It runs under Valgrind. */
    bool idle;    /* It is between two calls. */
    unsigned cpu_seconds;
    unsigned errors_seen;
    size_t report_offset;
} process;

static void open_process(void) {
    const int factor = MAX(settings()->native_factor, 1);
    g_autoptr(GPtrArray) preloads = settings()->fixtures
                                        ? g_ptr_array_copy(settings()->fixtures, NULL, NULL)
                                        : g_ptr_array_new();
    if (json_object_get(suite_plan(), "stand_ins") != NULL) {
        g_ptr_array_add(preloads, (void *)get_text(suite_plan(), "stand_ins"));
    }
    Start start = {.seed = settings()->seed_after_first + 1,
                   .cpu_seconds = (unsigned)get_number(plan(), "cpu_seconds") * factor};
    g_strlcpy(start.library, get_text(suite_plan(), "library"), sizeof start.library);
    process.checked = get_flag(plan(), "check_memory") && settings()->native_factor == 0;
    process.cpu_seconds = start.cpu_seconds;
    process.errors_seen = process.report_offset = 0;
    screen_reset();
    if (process.checked && truncate(MEMCHECK_FILE, 0) != 0) {
        give_up("cannot clear Valgrind's report");
    }
    process.link = link_open(process.checked ? CHECKED_SOCKET : NATIVE_SOCKET, &start, preloads,
                             (int)get_number(plan(), "wall_seconds") * factor);
    if (process.link == NULL) {
        give_up(HOST_LOST);
    }
}

void session_send(MessageType type, const void *bytes, size_t size) {
    if (process.link == NULL) {
        open_process();
    }
    link_send(process.link, type, bytes, size);
}

static bool is_overlooked(const json_t *finding) {
    if (text_is(finding, "kind", "memory")) {
        return get_flag(finding, "only_printed") ? settings()->overlooks_unset_output
                                                 : settings()->overlooks_other_errors;
    }
    return text_is(finding, "kind", "crash") && has_finding("memory"); /* Which says it better. */
}

/* `call` is the one that was running, or NULL. */
static void keep_finding(json_t *finding, const Result *call) {
    if (is_overlooked(finding)) {
        return;
    }
    if (call != NULL && call->returns != RETURNS_STATUS && text_is(finding, "kind", "memory")) {
        g_autofree char *message =
            g_strdup_printf("%s (during %s)", get_text(finding, "message"), show_call(*call));
        set_text(finding, "message", message);
    }
    record_finding(finding);
}

/* Returns whether Valgrind saw the process to its end. */
static bool read_report(const Result *call, bool with_leaks) {
    g_autofree char *xml = NULL;
    gsize size = 0;
    if (!g_file_get_contents(MEMCHECK_FILE, &xml, &size, NULL) || size < process.report_offset) {
        return false;
    }
    size_t used = 0;
    json_auto_t *reports = memcheck_parse(xml + process.report_offset, &used);
    process.report_offset += used;
    FOR_EACH_JSON (report, reports) {
        json_auto_t *finding = explain_report(report, get_text(suite_plan(), "library"));
        if (finding != NULL && (with_leaks || !text_is(finding, "kind", "leak"))) {
            keep_finding(finding, call);
        }
    }
    return strstr(xml, "</valgrindoutput>") != NULL;
}

void session_note_errors(const Result *call) {
    if (process.checked && call->outcome.memory_errors != process.errors_seen &&
        !has_finding("memory")) {
        process.errors_seen = call->outcome.memory_errors;
        read_report(call, false);
    }
}

/* Leaks count only where they are `due`, and then only after a normal end. */
static const char *close_process(bool kill, const Result *call, bool leaks_are_due,
                                 Ending *ending) {
    if (!link_close(g_steal_pointer(&process.link), kill, ending)) {
        return HOST_LOST;
    }
    const bool with_leaks = leaks_are_due && WIFEXITED(ending->status);
    if (process.checked && !read_report(call, with_leaks) && with_leaks && ending->status == 0) {
        return "Valgrind's report is incomplete; is the disk full?";
    }
    return NULL;
}

static Ending end_process(bool kill, const Result *call, bool leaks_are_due) {
    Ending ending = {0};
    const char *fault = close_process(kill, call, leaks_are_due, &ending);
    if (fault != NULL) {
        give_up("%s", fault);
    }
    return ending;
}

static G_GNUC_NORETURN void stop(const Result *call, const char *complaint) {
    if (process.link != NULL) {
        end_process(true, call, false);
    }
    fail("%s %s", show_call(*call), complaint);
}

static G_GNUC_NORETURN void time_out(const Result *call, const char *complaint, bool for_slowness) {
    record_timeout(for_slowness && process.checked);
    diagnose(
        "Look for a loop whose condition never becomes false, and for a variable that it should "
        "change.");
    stop(call, complaint);
}

/* The process has ended by itself, which only main may do. */
static Turn conclude(Result *call) {
    const bool is_main = call->returns == RETURNS_STATUS;
    const Ending ending = end_process(false, call, is_main && !call->input_ended);
    const int signal = WIFSIGNALED(ending.status) ? WTERMSIG(ending.status) : 0;
    if (signal == SIGXCPU ||
        (signal != 0 && ending.cpu_milliseconds >= process.cpu_seconds * 1000)) {
        time_out(call, "did not finish: it was stopped when its time ran out", true);
    }
    if (signal != 0 && !(signal == SIGABRT && is_main && settings()->tolerates_abort)) {
        stop(call, has_finding("memory") ? "crashed" : explain_signal(signal));
    }
    if (!is_main) {
        diagnose("A function gives its answer with return. exit() ends the whole program.");
        stop(call, "ended the program instead of returning");
    }
    call->outcome = (Return){.integer = signal != 0 ? 128 + signal : WEXITSTATUS(ending.status)};
    return FINISHED;
}

static void pass_to_listener(Message message, const Result *call) {
    if (settings()->listener == NULL) {
        stop(call, "disturbed the grader");
    }
    g_autofree int *values = g_memdup2(message.bytes, message.size);
    g_autoptr(GArray) reply = g_array_new(FALSE, FALSE, sizeof(int));
    settings()->listener(values, message.size / sizeof(int), reply, settings()->listener_data);
    if (message.type == MESSAGE_ASK) {
        session_send(MESSAGE_REPLY, reply->data, reply->len * sizeof(int));
    }
}

static G_GNUC_NORETURN void report_missing(Message message, const Result *call) {
    const char *name = g_strndup(message.bytes, message.size);
    stop(call, g_str_equal(name, call->name)
                   ? "cannot run: it is not defined, or does not compile"
                   : g_strdup_printf("needs %s, which is not defined or does not compile", name));
}

/* Deals with a message that does not hand the turn to the test. */
static void handle(Message message, const Result *call) {
    Bounds bounds;
    switch (message.type) {
    case MESSAGE_TELL:
    case MESSAGE_ASK:
        pass_to_listener(message, call);
        break;
    case MESSAGE_BOUNDS:
        memcpy(&bounds, message.bytes, sizeof bounds);
        keep_finding(explain_bounds(bounds), call);
        break;
    case MESSAGE_FAIL:
        stop(call, g_strndup(message.bytes, message.size));
    case MESSAGE_MISSING:
        report_missing(message, call);
    case MESSAGE_OVERSLEPT:
        time_out(call, "did not finish: it sleeps for too long", false);
    default:
        if (!screen_show(message)) {
            time_out(call, "did not finish: it was stopped after printing or drawing far too much",
                     false);
        }
    }
}

Turn session_run(Result *call, Message *returned) {
    process.idle = false;
    for (;;) {
        const LinkEvent event = link_receive(process.link, returned);
        if (event == LINK_ENDED) {
            *returned = (Message){0};
            return conclude(call);
        }
        if (event == LINK_SILENT) {
            time_out(call, "did not finish: it waits for something that never comes", false);
        }
        if (event == LINK_GARBAGE) {
            stop(call, "wrote to a file descriptor or to memory that is not its own");
        }
        if (returned->type == MESSAGE_WAIT_INPUT || returned->type == MESSAGE_WAIT_CLICK) {
            return returned->type == MESSAGE_WAIT_INPUT ? WAITS_FOR_INPUT : WAITS_FOR_CLICK;
        }
        if (returned->type == MESSAGE_RETURN) {
            process.idle = !call->more_follow;
            return FINISHED;
        }
        handle(*returned, call);
    }
}

/* Exit handlers may still print. Returns whether the process ended within bounds. */
static bool let_process_exit(void) {
    enum { MAX_LAST_MESSAGES = 100000 };
    link_send(process.link, MESSAGE_FINISH, NULL, 0);
    Message message;
    for (int i = 0; i < MAX_LAST_MESSAGES; i++) {
        const LinkEvent event = link_receive(process.link, &message);
        if (event != LINK_MESSAGE || message.type == MESSAGE_WAIT_INPUT ||
            message.type == MESSAGE_WAIT_CLICK) {
            return event == LINK_ENDED;
        }
    }
    return false;
}

const char *session_close(void) {
    if (process.link == NULL) {
        return NULL;
    }
    const bool exited = process.checked && process.idle && let_process_exit();
    return close_process(!exited, NULL, exited, &(Ending){0});
}

void restart(void) {
    const char *fault = session_close();
    if (fault != NULL) {
        give_up("%s", fault);
    }
}
