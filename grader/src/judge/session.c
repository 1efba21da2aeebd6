#include "judge/session.h"

#include "base/files.h"
#include "base/list.h"
#include "judge/capture.h"
#include "judge/explain.h"
#include "judge/screen.h"
#include "judge/suite_fault.h"
#include "judge/verdict.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static struct {
    GPtrArray *fixtures;
    int native_factor; /* 0 unless the test asked to run natively. */
    unsigned seed;
    bool unattended;
    bool overlooks_unset_output;
    bool overlooks_other_errors;
    bool tolerates_abort;
    bool is_aside; /* In try_part, where anything may go wrong. */
    Listener *listener;
    void *listener_data;
} settings = {.seed = 1};

static struct {
    Remote *remote;
    bool checked;     /* It runs under Valgrind. */
    bool idle;        /* It is between two calls. */
    bool has_used[2]; /* The test has had a process of the native host; of the checked one. */
    unsigned cpu_seconds;
    unsigned errors_seen;
    size_t report_offset;
    const char *late_fixture; /* Where one was asked for after the start, or NULL. */
} process;

/* ---- Settings ---- */

static char *fixture_path(const char *name) {
    return g_strdup_printf("%s/%s.so", current_take()->plan->fixtures, name);
}

bool session_has_fixture(const char *name) {
    g_autofree char *path = fixture_path(name);
    return settings.fixtures != NULL && names_have(settings.fixtures, path);
}

void(use_fixture)(const char *name) {
    use_fixture_at(name, NULL);
}

void use_fixture_at(const char *name, const char *place) {
    g_autofree char *path = fixture_path(name);
    if (!is_file(path)) {
        misuse(place,
               "there is no fixtures/%s.c: write it, or name another fixture, without its .c",
               name);
    }
    if (process.remote != NULL && !session_has_fixture(name)) {
        process.late_fixture = place != NULL ? place : "use_fixture";
    }
    settings.fixtures = settings.fixtures != NULL ? settings.fixtures : g_ptr_array_new();
    names_add(settings.fixtures, path);
    names_add(names_called(), name);
    if (settings.fixtures->len + (current_take()->suite->stand_ins != NULL) > MAX_PRELOADS) {
        misuse(place, "a test loads too many fixtures: join some of them");
    }
}

void run_natively(int factor) {
    settings.native_factor = factor;
}

void set_seed(unsigned seed) {
    settings.seed = seed;
}

void run_unattended(void) {
    settings.unattended = true;
}

void overlook_unset_output(void) {
    settings.overlooks_unset_output = true;
}

void overlook_all_but_unset_output(void) {
    settings.overlooks_other_errors = true;
}

void tolerate_abort(void) {
    settings.tolerates_abort = true;
}

void listen_to_fixtures(Listener *listener, void *data) {
    settings.listener = listener;
    settings.listener_data = data;
}

bool session_is_unattended(void) {
    return settings.unattended;
}

/* ---- The process's start, and its end ---- */

static G_GNUC_NORETURN void lose_host(void) {
    current_take()->lost_host = true;
    give_up("the host that runs the student's code stopped answering");
}

static void open_process(void) {
    Take *take = current_take();
    const int factor = MAX(settings.native_factor, 1);
    g_autoptr(GPtrArray) preloads =
        settings.fixtures ? g_ptr_array_copy(settings.fixtures, NULL, NULL) : g_ptr_array_new();
    if (take->suite->stand_ins != NULL) {
        g_ptr_array_add(preloads, take->suite->stand_ins);
    }
    Start start = {.seed = settings.seed,
                   .cpu_seconds = (unsigned)take->plan->cpu_seconds * factor,
                   .variant = take->variant,
                   .most_steps = take->most_steps,
                   .fixtures = settings.fixtures != NULL ? settings.fixtures->len : 0,
                   .has_processes = take->plan->has_processes};
    g_strlcpy(start.library, take->suite->library, sizeof start.library);
    /* A test that is tried again for its details is watched, unless it is a heavy one. */
    const int lightest = take->suite->only->len > 0 ? 1 : 0;
    process.checked = take->watch != WATCH_NOTHING && settings.native_factor <= lightest;
    start.is_hurried = take->is_hurried && (process.checked || take->watch == WATCH_NOTHING);
    start.frees_kept = process.checked && take->frees_kept;
    start.is_first = !process.has_used[process.checked];
    process.has_used[process.checked] = true;
    take->cost.processes++;
    take->cost.checked_processes += process.checked;
    process.cpu_seconds = start.cpu_seconds;
    process.errors_seen = process.report_offset = 0;
    process.late_fixture = NULL;
    take->was_watched |= process.checked;
    screen_reset();
    if (process.checked && truncate(MEMCHECK_FILE, 0) != 0) {
        give_up("cannot clear Valgrind's report");
    }
    process.remote = remote_open(process.checked ? CHECKED_SOCKET : NATIVE_SOCKET, &start, preloads,
                                 take->plan->wall_seconds * factor);
    if (process.remote == NULL) {
        lose_host();
    }
}

void session_send(PacketType type, const void *bytes, size_t size) {
    if (process.remote == NULL) {
        open_process();
    }
    if (process.late_fixture != NULL && type == PACKET_CALL) {
        misuse(process.late_fixture, "this fixture comes after the student's code has started: "
                                     "move it to the top of the test, or call restart()");
    }
    remote_send(process.remote, type, bytes, size);
}

void session_set_up(SetupKind kind, const char *name, GBytes *content) {
    const CaseSetup setup = {kind, strlen(name), content != NULL ? g_bytes_get_size(content) : 0};
    g_autoptr(GString) bytes = g_string_new_len((const char *)&setup, sizeof setup);
    g_string_append(bytes, name);
    if (content != NULL) {
        g_string_append_len(bytes, g_bytes_get_data(content, NULL), setup.content_size);
    }
    session_send(PACKET_SETUP, bytes->str, bytes->len);
}

static bool is_overlooked(const Finding *finding, bool only_printed) {
    if (finding->kind == FINDING_MEMORY) {
        return only_printed ? settings.overlooks_unset_output : settings.overlooks_other_errors;
    }
    /* A memory error explains a crash better. */
    return finding->kind == FINDING_CRASH &&
           (has_finding(FINDING_MEMORY) ||
            (current_take()->is_at_fault && finding->what->id == MSG_STACK_OVERFLOW));
}

/* `call` is the one that was running, or NULL. */
static void keep_finding(Finding *finding, bool only_printed, const Result *call) {
    current_take()->is_at_fault |= finding->kind == FINDING_MEMORY;
    if (call != NULL && call->returns != RETURNS_STATUS && finding->kind == FINDING_MEMORY) {
        finding->what = MESSAGE(MSG_DURING_CALL, finding->what->text, show_call(*call));
    }
    if (!is_overlooked(finding, only_printed)) {
        record_finding(finding);
    }
}

/* Returns whether Valgrind saw the process to its end. */
static bool read_reports(const Result *call, bool with_leaks) {
    g_autofree char *xml = NULL;
    gsize size = 0;
    if (!g_file_get_contents(MEMCHECK_FILE, &xml, &size, NULL) || size < process.report_offset) {
        return false;
    }
    size_t used = 0;
    g_autoptr(GPtrArray) reports = memcheck_parse(xml + process.report_offset, &used);
    process.report_offset += used;
    const char *library = current_take()->suite->library;
    FOR_EACH (const MemcheckReport, report, reports) {
        g_autoptr(Finding) finding = explain_report(report, library);
        if (finding != NULL && (with_leaks || finding->kind != FINDING_LEAK)) {
            current_take()->outcome->leaked += report->blocks;
            current_take()->surely_leaks |= report->is_lost && finding->what->id == MSG_NEVER_FREED;
            keep_finding(finding, is_only_printed(report, library), call);
        }
    }
    return strstr(xml, "</valgrindoutput>") != NULL;
}

void session_note_errors(const Result *call) {
    const Return *reply = &call->outcome;
    current_take()->is_at_fault |=
        reply->state == VALUE_UNSET || reply->state == VALUE_UNREADABLE || reply->unset_arguments;
    if (process.checked && reply->memory_errors != process.errors_seen &&
        !has_finding(FINDING_MEMORY)) {
        process.errors_seen = reply->memory_errors;
        read_reports(call, false);
    }
}

/* Leaks count only where they are due, and then only after a normal end. */
static Ending end_process(bool kill, const Result *call, bool leaks_are_due) {
    Ending ending = {0};
    current_take()->cost.pixels += picture_cost(window());
    if (!remote_close(g_steal_pointer(&process.remote), kill, &ending)) {
        lose_host();
    }
    note_ending(ending.status);
    const bool with_leaks = leaks_are_due && WIFEXITED(ending.status);
    if (process.checked && !read_reports(call, with_leaks) && with_leaks && ending.status == 0 &&
        !current_take()->plan->has_processes) { /* An exec leaves Valgrind behind. */
        give_up("Valgrind's report is incomplete; is the disk full?");
    }
    return ending;
}

/* Exit handlers may still print, and find the input at its end. Returns whether the process ended
 * within bounds. */
static bool let_process_exit(void) {
    enum { MAX_LAST_PACKETS = 100000 };
    remote_send(process.remote, PACKET_FINISH, NULL, 0);
    Packet packet;
    for (int i = 0; i < MAX_LAST_PACKETS; i++) {
        const RemoteEvent event = remote_receive(process.remote, &packet);
        if (event != REMOTE_PACKET || packet.type == PACKET_WAIT_CLICK) {
            return event == REMOTE_ENDED;
        }
        if (packet.type == PACKET_WAIT_INPUT) {
            remote_send(process.remote, PACKET_REPLY, "", 0);
        }
        if (packet.type == PACKET_REFUSED) {
            note_refusal(packet.bytes, packet.size);
        }
        capture_add(packet);
    }
    return false;
}

static void close_process(bool lets_it_exit) {
    if (process.remote != NULL) {
        const bool exited = lets_it_exit && process.idle && let_process_exit();
        end_process(!exited, NULL, exited);
    }
}

void restart(void) {
    close_process(process.checked);
}

void session_finish(void) {
    close_process(true);
}

const char *try_part(void (*part)(void *data), void *data) {
    restart();
    const typeof(settings) outer = settings;
    if (outer.fixtures != NULL) {
        settings.fixtures = g_ptr_array_copy(outer.fixtures, NULL, NULL);
    }
    settings.is_aside = true;
    const char *trouble = run_aside(part, data, restart);
    settings = outer;
    return trouble;
}

/* ---- What the process does in between ---- */

static G_GNUC_NORETURN void stop_saying(const Result *call, const char *complaint) {
    if (process.remote != NULL) {
        end_process(true, call, false);
    }
    fail("%s", complaint);
}

/* `complaint` takes the call as its one argument. */
static G_GNUC_NORETURN void stop(const Result *call, MessageId complaint) {
    stop_saying(call, WORDS(complaint, show_call(*call)));
}

static G_GNUC_NORETURN void time_out(const Result *call, MessageId complaint, bool for_slowness) {
    current_take()->timed_out = true;
    current_take()->cost.timeouts++;
    current_take()->outcome->slow = for_slowness && process.checked;
    current_take()->is_deadlocked = complaint == MSG_DEADLOCK;
    current_take()->has_waited = complaint == MSG_WAITS_FOR_GOOD;
    if (complaint != MSG_DEADLOCK) {
        diagnose(MSG_TRY_ENDING_LOOP);
    }
    stop(call, complaint);
}

/* The process has ended by itself, which only main may do. */
static Turn conclude(Result *call) {
    const bool is_main = call->returns == RETURNS_STATUS;
    const Ending ending = end_process(false, call, is_main && !call->input_ended);
    const int signal = WIFSIGNALED(ending.status) ? WTERMSIG(ending.status) : 0;
    if (signal == SIGXCPU ||
        (signal != 0 && ending.cpu_milliseconds >= process.cpu_seconds * 1000)) {
        time_out(call, MSG_RAN_OUT, true);
    }
    if (signal == SIGPIPE &&
        !current_take()->plan->has_processes) { /* The host makes such a write raise it. */
        record_review(MESSAGE(MSG_BARE_SYSTEM_CALL));
    }
    if (signal != 0 && !(signal == SIGABRT && is_main && settings.tolerates_abort)) {
        current_take()->is_at_fault |= !process.checked;
        stop(call, has_finding(FINDING_MEMORY) ? MSG_CRASHED : explain_signal(signal));
    }
    if (!is_main && has_finding(FINDING_MEMORY)) { /* Valgrind gives up on a heap in ruins. */
        stop(call, MSG_CRASHED);
    }
    if (!is_main) {
        diagnose(MSG_TRY_RETURN);
        stop(call, MSG_EXITS_INSTEAD);
    }
    call->outcome = (Return){.integer = signal != 0 ? 128 + signal : WEXITSTATUS(ending.status)};
    return FINISHED;
}

static void pass_to_listener(Packet packet, const Result *call) {
    if (settings.listener == NULL && is_exam_check()) {
        misuse(call->place,
               "a fixture tells or asks, and nobody listens: call listen_to_fixtures first");
    }
    if (settings.listener == NULL) {
        stop(call, MSG_DISTURBS_GRADER);
    }
    g_autofree int *values = g_memdup2(packet.bytes, packet.size);
    g_autoptr(GArray) reply = g_array_new(FALSE, FALSE, sizeof(int));
    settings.listener(values, packet.size / sizeof(int), reply, settings.listener_data);
    if (packet.type == PACKET_ASK) {
        session_send(PACKET_REPLY, reply->data, reply->len * sizeof(int));
    }
}

static G_GNUC_NORETURN void report_missing(Packet packet, const Result *call) {
    const char *name = g_strndup(packet.bytes, packet.size);
    if (g_str_equal(name, call->name) && !settings.is_aside && reference_lacks(name)) {
        misuse(call->place,
               "neither the reference nor a fixture of this test has %s: check its spelling", name);
    }
    stop_saying(call, g_str_equal(name, call->name)
                          ? WORDS(MSG_CANNOT_RUN, show_call(*call))
                          : WORDS(MSG_NEEDS_NAME, show_call(*call), name));
}

/* Deals with a packet that does not hand the turn to the test. */
static void handle(Packet packet, const Result *call) {
    Bounds bounds;
    capture_add(packet);
    switch (packet.type) {
    case PACKET_READS:
        screen_note_read();
        break;
    case PACKET_FILE:
        break;
    case PACKET_TRACE:
        record_trace(packet.bytes, packet.size);
        break;
    case PACKET_UNSTAGED:
        give_up("cannot give the program its file %.*s", (int)packet.size, packet.bytes);
    case PACKET_TELL:
    case PACKET_ASK:
        pass_to_listener(packet, call);
        break;
    case PACKET_BOUNDS:
        memcpy(&bounds, packet.bytes, sizeof bounds);
        keep_finding(explain_bounds(bounds), false, call);
        break;
    case PACKET_FAIL:
        current_take()->is_at_fault = true;
        stop_saying(call, WORDS(MSG_FIXTURE_COMPLAINS, show_call(*call),
                                g_strndup(packet.bytes, packet.size)));
    case PACKET_MISSING:
        report_missing(packet, call);
    case PACKET_REFUSED:
        note_refusal(packet.bytes, packet.size);
        break;
    case PACKET_OVERRAN:
        current_take()->cost.overran = true;
        stop(call, MSG_TOO_MANY_STEPS);
    case PACKET_OVERSLEPT:
        time_out(call, MSG_OVERSLEEPS, false);
    default:
        if (!screen_show(packet)) {
            time_out(call, MSG_DRAWS_TOO_MUCH, false);
        }
    }
}

static void note_call(const Result *call) {
    static char *first;
    if (call->returns != RETURNS_VARIABLE) {
        note_running_call(call->number);
        first = first != NULL ? first : g_strdup(call->name);
        current_take()->calls_several |= !g_str_equal(first, call->name);
        current_take()->surely_leaks |= call->returns == RETURNS_STATUS;
    }
}

Turn session_advance(Result *call, Packet *returned) {
    note_call(call);
    process.idle = false;
    TurnMeter meter = {&current_take()->cost, current_take()->most_steps, 0};
    for (;;) {
        const RemoteEvent event = remote_receive(process.remote, returned);
        if (event == REMOTE_ENDED) {
            *returned = (Packet){0};
            return conclude(call);
        }
        if (event == REMOTE_SILENT) {
            time_out(call, explain_silence_of(process.remote), false);
        }
        if (event == REMOTE_GARBAGE) {
            stop(call, MSG_DISTURBS_CHANNEL);
        }
        if (!meter_packet(&meter, *returned)) {
            stop(call, MSG_TOO_MANY_STEPS);
        }
        if (returned->type == PACKET_WAIT_INPUT || returned->type == PACKET_WAIT_CLICK) {
            return returned->type == PACKET_WAIT_INPUT ? WAITS_FOR_INPUT : WAITS_FOR_CLICK;
        }
        if (returned->type == PACKET_RETURN) {
            process.idle = !call->more_follow;
            return FINISHED;
        }
        handle(*returned, call);
    }
}
