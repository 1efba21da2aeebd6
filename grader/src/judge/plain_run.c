#include "judge/plain.h"

#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "judge/explain.h"
#include "judge/remote.h"
#include "judge/screen.h"
#include "model/exam.h"

#include <math.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static G_GNUC_NORETURN void lose_host(void) {
    current_take()->lost_host = true;
    give_up("the host that runs the student's code stopped answering");
}

static unsigned cpu_seconds(const PlainTest *test) {
    return (unsigned)MAX(current_take()->plan->cpu_seconds, ceil(test->timeout));
}

static Remote *open_process(const PlainTest *test, bool is_watched) {
    Take *take = current_take();
    g_autoptr(GPtrArray) preloads = g_ptr_array_new();
    if (take->suite->stand_ins != NULL) {
        g_ptr_array_add(preloads, take->suite->stand_ins);
    }
    Start start = {.seed = 1,
                   .cpu_seconds = cpu_seconds(test),
                   .is_hurried = is_watched && take->is_hurried,
                   .variant = take->variant,
                   .most_steps = take->most_steps,
                   .is_plain = true,
                   .traced_events = take->suite->traced_events,
                   .is_first = true,
                   .has_processes = take->plan->has_processes,
                   .frees_kept = is_watched && take->frees_kept};
    g_strlcpy(start.library, take->suite->library, sizeof start.library);
    take->cost.processes++;
    take->cost.checked_processes += is_watched;
    take->was_watched |= is_watched;
    screen_reset();
    if (is_watched && truncate(MEMCHECK_FILE, 0) != 0) {
        give_up("cannot clear Valgrind's report");
    }
    const bool is_timed = start.has_processes && test->timeout > 0; /* Its sleep is real. */
    Remote *remote = remote_open(is_watched ? CHECKED_SOCKET : NATIVE_SOCKET, &start, preloads,
                                 test->timeout + (is_timed ? 0 : take->plan->wall_seconds));
    if (remote == NULL) {
        lose_host();
    }
    return remote;
}

static void send_setup(Remote *remote, SetupKind kind, const char *name, const char *content,
                       gsize size) {
    const CaseSetup setup = {kind, strlen(name), size};
    g_autoptr(GString) bytes = g_string_new_len((const char *)&setup, sizeof setup);
    g_string_append(bytes, name);
    g_string_append_len(bytes, content, (gssize)size);
    remote_send(remote, PACKET_SETUP, bytes->str, bytes->len);
}

static void send_tree(Remote *remote, const char *path, const char *name) {
    g_autofree char *content = NULL;
    gsize size = 0;
    const bool is_read = g_file_get_contents(path, &content, &size, NULL);
    send_setup(remote, is_read ? SETUP_FILE : SETUP_FOLDER, name, is_read ? content : "", size);
    g_auto(GStrv) entries = list_folder(path);
    FOR_EACH_TEXT (entry, entries) {
        send_tree(remote, join_path(path, entry), join_path(name, entry));
    }
}

static void send_folders_of(Remote *remote, const char *path) {
    for (const char *slash = path; (slash = strchr(slash + 1, '/')) != NULL;) {
        send_setup(remote, SETUP_FOLDER, g_strndup(path, slash - path), "", 0);
    }
}

/* Each file goes where the test looks for it, in folders that are made for that. */
static void send_data(Remote *remote, const PlainTest *test) {
    FOR_EACH (const char, path, test->data) {
        send_folders_of(remote, path);
        send_tree(remote, join_path(current_take()->plan->tests_folder, g_path_get_basename(path)),
                  path);
    }
    FOR_EACH (const char, path, test->programs) {
        const char *library = g_strconcat(program_stem(g_path_get_basename(path)), ".so", NULL);
        send_folders_of(remote, path);
        send_setup(remote, SETUP_PROGRAM, path, library, MIN(strlen(library), NAME_SIZE - 1));
    }
}

static void stop(PlainRun *run, const Message *complaint, bool is_timeout) {
    run->stopped = complaint->text;
    run->timed_out = is_timeout;
    current_take()->is_deadlocked |= complaint->id == MSG_DEADLOCK;
}

static void run_out_of_time(PlainRun *run, const PlainTest *test) {
    stop(run,
         test->timeout > 0 ? MESSAGE(MSG_TEST_TOO_LONG, format_points(test->timeout).text)
                           : MESSAGE(MSG_RAN_OUT, THE_TEST),
         true);
}

static void hear_news(PlainRun *run, const PlainTest *test, Packet packet) {
    if (packet.size <= sizeof run->last || run->last.kind >= NEWS_END) {
        stop(run, MESSAGE(MSG_DISTURBS_CHANNEL, THE_TEST), false);
        return;
    }
    memcpy(&run->last, packet.bytes, sizeof run->last);
    run->text = g_utf8_make_valid(
        g_strndup(packet.bytes + sizeof run->last, packet.size - sizeof run->last), -1);
    run->was_refused |= run->last.kind == NEWS_REFUSAL;
    if (run->last.kind == NEWS_BODY) {
        run->phase = PHASE_BODY;
        run->parameters = run->last.number;
    } else if (run->last.kind == NEWS_TEARDOWN) {
        run->phase = PHASE_TEARDOWN;
    } else if (run->last.kind == NEWS_TOO_LONG) {
        run_out_of_time(run, test);
    }
}

static void hear(PlainRun *run, const PlainTest *test, Remote *remote, Packet packet) {
    Bounds bounds;
    switch (packet.type) {
    case PACKET_TELL:
        hear_news(run, test, packet);
        break;
    case PACKET_WAIT_INPUT: /* Nobody types: the input is at its end. */
        remote_send(remote, PACKET_REPLY, "", 0);
        break;
    case PACKET_BOUNDS:
        memcpy(&bounds, packet.bytes, sizeof bounds);
        g_ptr_array_add(run->bounds, explain_bounds(bounds));
        break;
    case PACKET_FAIL:
        current_take()->is_at_fault = true;
        run->stopped = WORDS(MSG_FIXTURE_COMPLAINS, THE_TEST, g_strndup(packet.bytes, packet.size));
        break;
    case PACKET_MISSING:
        stop(run, MESSAGE(MSG_NEEDS_NAME, THE_TEST, g_strndup(packet.bytes, packet.size)), false);
        break;
    case PACKET_TRACE:
        record_trace(packet.bytes, packet.size);
        break;
    case PACKET_REFUSED:
        note_refusal(packet.bytes, packet.size);
        break;
    case PACKET_OVERRAN:
        current_take()->cost.overran = true;
        stop(run, MESSAGE(MSG_RAN_OUT, THE_TEST), false);
        break;
    case PACKET_OVERSLEPT:
    case PACKET_WAIT_CLICK:
        stop(run, MESSAGE(MSG_WAITS_FOR_GOOD, THE_TEST), true);
        break;
    case PACKET_UNSTAGED:
        give_up("cannot give the test its file %.*s", (int)packet.size, packet.bytes);
    case PACKET_ASK:
    case PACKET_FILE:
    case PACKET_READS:
    case PACKET_RETURN:
        stop(run, MESSAGE(MSG_DISTURBS_CHANNEL, THE_TEST), false);
        break;
    default:
        if (!screen_show(packet)) {
            stop(run, MESSAGE(MSG_PRINTS_TOO_MUCH, THE_TEST), true);
        }
    }
}

static void follow(PlainRun *run, const PlainTest *test, Remote *remote) {
    TurnMeter meter = {&current_take()->cost, current_take()->most_steps, 0};
    Packet packet;
    for (RemoteEvent event;
         run->stopped == NULL && (event = remote_receive(remote, &packet)) != REMOTE_ENDED;) {
        if (event == REMOTE_PACKET && !meter_packet(&meter, packet)) {
            stop(run, MESSAGE(MSG_RAN_OUT, THE_TEST), false);
        } else if (event == REMOTE_PACKET) {
            hear(run, test, remote, packet);
        } else {
            const bool is_silent = event == REMOTE_SILENT;
            stop(run,
                 MESSAGE(is_silent ? explain_silence_of(remote) : MSG_DISTURBS_CHANNEL, THE_TEST),
                 is_silent);
        }
    }
}

static void read_reports(PlainRun *run) {
    g_autofree char *xml = NULL;
    if (run->was_watched) {
        g_file_get_contents(MEMCHECK_FILE, &xml, NULL, NULL);
    }
    run->reports = memcheck_parse(xml != NULL ? xml : "", &(size_t){0});
    if (run->was_watched && run->last.kind == NEWS_END && run->status == 0 &&
        (xml == NULL || strstr(xml, "</valgrindoutput>") == NULL)) {
        give_up("Valgrind's report is incomplete; is the disk full?");
    }
}

PlainRun run_plain_process(const PlainTest *test, Order order) {
    Take *take = current_take();
    PlainRun run = {.text = "",
                    .was_watched = take->watch != WATCH_NOTHING && !test->baseline.is_heavy,
                    .bounds = findings_new()};
    Remote *remote = open_process(test, run.was_watched);
    g_snprintf(order.test, sizeof order.test, "%s/%s", test->suite, test->name);
    send_data(remote, test);
    remote_send(remote, PACKET_CALL, &order, sizeof order);
    follow(&run, test, remote);
    Ending ending = {0};
    if (!remote_close(remote, run.stopped != NULL, &ending)) {
        lose_host();
    }
    run.status = ending.status;
    note_ending(run.status);
    const int signal = WIFSIGNALED(run.status) && run.stopped == NULL ? WTERMSIG(run.status) : 0;
    if (signal == SIGXCPU || signal == SIGPROF ||
        (signal != 0 && ending.cpu_milliseconds >= cpu_seconds(test) * 1000)) {
        run_out_of_time(&run, test);
        take->outcome->slow = run.was_watched;
    }
    take->assertions += run.last.assertions;
    take->turns += run.last.assertions + run.phase;
    read_reports(&run);
    return run;
}

const char *the_test(void) {
    return fixed_words(MSG_THE_TEST);
}
