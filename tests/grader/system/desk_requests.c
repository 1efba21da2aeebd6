/* The desk's server: who is let in, what bad requests get, and what its screens give away. */
#include "support/desk_client.h"
#include "support/made_results.h"

#define HOSTILE "Hiddenname <script>alert(1)</script>\"'&amp; {{exam}}"

static RunningDesk open_desk(const Scratch *scratch) {
    g_autoptr(GPtrArray) results = CLASS_OF(
        quiz_result_saying(HOSTILE), quiz_result("Secondname", 1, 6),
        quiz_result("Thirdname", 1, 6), quiz_error("Unreadname", "Unreadname/a.zip is cut."));
    g_free(write_class(scratch, results, (ReportOptions){0}));
    return start_desk(EXAMINER, scratch->path, "First Marker");
}

/* Takes over the reply. */
static void expect_reply(char *reply, int status, const char *part) {
    cr_assert_eq(status_of(reply), status, "%s", reply);
    assert_contains(reply, part);
    g_free(reply);
}

/* In `request`, TOKEN and PORT stand for the desk's. */
static void expect_raw(const RunningDesk *desk, const char *request, int status, const char *part) {
    g_autoptr(GString) filled = g_string_new(request);
    g_string_replace(filled, "TOKEN", desk->token, 0);
    g_string_replace(filled, "PORT", DIGITS(desk->port), 0);
    expect_reply(send_raw(desk, filled->str), status, part);
}

#define HOST " HTTP/1.0\r\nHost: 127.0.0.1:PORT\r\n"

static void expect_guards(const RunningDesk *desk) {
    expect_raw(desk, "GET /TOKEN/" HOST "\r\n", 200, "default-src 'none'");
    expect_raw(desk, "GET /TOKEN/" HOST "Origin: http://127.0.0.1:PORT\r\n\r\n", 200, "Overview");
    FOR_EACH_TEXT (target, TEXTS("/", "/quiz/desk.js", "/TOKENx/", "/xTOKEN/", "/?TOKEN/",
                                 "/00000000000000000000000000000000/")) {
        g_autofree char *request = g_strconcat("GET ", target, HOST "\r\n", NULL);
        expect_raw(desk, request, 403, "token");
    }
    FOR_EACH_TEXT (host, TEXTS("", "Host: example.invalid:PORT\r\n", "Host: 127.0.0.1:1\r\n",
                               "Host: 127.0.0.1:PORT.example.invalid\r\n")) {
        g_autofree char *request = g_strconcat("GET /TOKEN/ HTTP/1.0\r\n", host, "\r\n", NULL);
        expect_raw(desk, request, 403, "Host of");
    }
    FOR_EACH_TEXT (origin, TEXTS("null", "http://example.invalid", "http://127.0.0.1:1")) {
        g_autofree char *request =
            g_strconcat("POST /TOKEN/quiz/undo" HOST "Origin: ", origin, "\r\n\r\n", NULL);
        expect_raw(desk, request, 403, "Origin of");
    }
    expect_raw(desk, "DELETE /TOKEN/" HOST "\r\n", 405, "GET and POST");
    expect_raw(desk, "POST /TOKEN/quiz/decide" HOST "Content-Length: 9999999\r\n\r\n", 413,
               "bytes");
    expect_raw(desk, "GET /TOKEN/quiz/../quiz/grades.csv" HOST "\r\n", 404, "no screen");
    expect_raw(desk, "GET /TOKEN/quiz/decide?do=zero" HOST "\r\n", 404, "no screen");

    g_autofree char *sockets = get_file("/proc/net", "tcp");
    g_autofree char *listening =
        g_strdup_printf("%08X:%04X 00000000:0000 0A", htonl(INADDR_LOOPBACK), desk->port);
    assert_contains(sockets, listening);
}

/* The fields of a form on one student's answer to q1, as their screen is now. */
static char *form_for(const RunningDesk *desk, const char *student) {
    g_autofree char *list = ask_desk(desk, "quiz/students", NULL);
    g_autofree char *pattern = g_strconcat("student=(\\w+)\" data-row>", student, NULL);
    g_autofree char *key = found_in(list, pattern);
    g_autofree char *edition = found_in(list, "data-edition=\"(\\d+)");
    return g_strdup_printf("edition=%s&student=%s&question=q1", edition, key);
}

static void expect_form(const RunningDesk *desk, const char *form, const char *more, int status,
                        const char *part) {
    g_autofree char *whole = g_strconcat(form, "&", more, NULL);
    expect_reply(ask_desk(desk, "quiz/decide", whole), status, part);
}

/* As from a screen that has just been drawn. */
static void expect_saved(const RunningDesk *desk, const char *form, const char *more, int status,
                         const char *part) {
    g_autofree char *pulse = ask_desk(desk, "quiz/pulse", NULL);
    g_autofree char *fresh =
        g_strconcat("edition=", strrchr(pulse, '\n') + 1, strchr(form, '&'), NULL);
    expect_form(desk, fresh, more, status, part);
}

static void expect_bad_forms(const RunningDesk *desk) {
    static const struct {
        const char *fields;
        int status;
        const char *cause;
    } cases[] = {
        {"do=dance", 400, "dance"},
        {"do=save", 400, "nothing to change"},
        {"do=save&points=much", 400, "not a number"},
        {"do=save&points=nan", 400, "not a number"},
        {"do=save&points=%2B1", 400, "set or add"},
        {"do=save&points=1&adjust=1", 400, "not both"},
        {"do=save&points=1&points=2", 400, "twice"},
        {"do=save&points=4.5&text=Lost", 400, "4"},
        {"do=save&text=a%00b", 400, "NUL"},
        {"do=save&text=%FF", 400, "UTF-8"},
        {"do=save&text=%zz", 400, "not a form"},
        {"do=save&text=Lost&file=2&line=1", 400, "no such line"},
        {"do=save&text=Lost&file=1&line=9999", 400, "line"},
        {"do=accept", 400, "no such mend"},
        {"do=give:none", 400, "comment"},
        {"do=keep:none", 409, "no longer stands"},
    };
    g_autofree char *form = form_for(desk, "Secondname");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        expect_form(desk, form, cases[i].fields, cases[i].status, cases[i].cause);
    }
    expect_form(desk, "do=zero", "student=nobody", 404, "nobody");
    expect_form(desk, "do=zero", "everyone=yes&question=q9", 404, "q9");
    expect_form(desk, "do=zero", "question=q1", 400, "No student");
    expect_reply(ask_desk(desk, "quiz/undo", "do=undo"), 400, "undo");
    expect_reply(ask_desk(desk, "quiz/history", NULL), 200, "Nothing has been decided");
}

Test(desk, strangers_and_bad_requests_are_refused_with_the_cause) {
    g_autoptr(Scratch) scratch = new_scratch();
    const RunningDesk desk = open_desk(scratch);
    expect_guards(&desk);
    expect_bad_forms(&desk);
    g_auto(Run) taken =
        shell(scratch, EXAMINER " review \"$T/quiz\" --no-browser --port %d", desk.port);
    assert_contains(taken.output, "already in use");
    g_auto(Run) empty = shell(scratch, EXAMINER " review \"$T/quiz/students\" --no-browser");
    assert_contains(empty.output, "holds no marked class");
    cr_assert(taken.status == 2 && empty.status == 2 && stop_desk(&desk, SIGINT) == 0);
}

/* Any user of the machine can read a command line, so the token goes in a private file. */
Test(desk, the_browser_is_given_a_private_page_and_not_the_token) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(GPtrArray) results = CLASS_OF(quiz_result("Secondname", 1, 6));
    g_free(write_class(scratch, results, (ReportOptions){0}));
    put_file(scratch->path, "bin/xdg-open",
             "#!/bin/sh\n{ echo $1; stat -c %a $1; cat $1; } >$T/a; mv $T/a $T/seen\n");
    g_auto(Run) run = shell(
        scratch,
        "chmod +x \"$T/bin/xdg-open\"; PATH=\"$T/bin:$PATH\" " EXAMINER
        " review \"$T/quiz\" >\"$T/said\" & for i in $(seq 300); do "
        "[ -e \"$T/seen\" ] && break; sleep 0.1; done; kill $!; wait; "
        "address=$(grep -o 'http.*' \"$T/said\"); grep -nF \"$address\" \"$T/seen\" | cut -d: -f1; "
        "sed -n 2p \"$T/seen\"; ls \"$T/quiz\" | grep -c ^desk-");
    cr_assert_str_eq(run.output, "3\n600\n0\n");
}

/* All the screens that links lead to, one after another. */
static char *every_screen(const RunningDesk *desk) {
    g_autoptr(GRegex) link =
        g_regex_new("(?:<a [^>]*href|data-load)=\"(?:\\./)?([^\"#]*)\"", 0, 0, NULL);
    g_autoptr(GPtrArray) paths = LIST_OF(g_free);
    GString *all = g_string_new(NULL);
    names_add(paths, "quiz/");
    FOR_EACH (const char, path, paths) {
        g_autofree char *reply = ask_desk(desk, path, NULL);
        cr_assert_eq(status_of(reply), 200, "%s: %s", path, reply);
        g_string_append(all, reply);
        g_auto(GStrv) parts = g_regex_split(link, reply, 0);
        for (guint i = 1; i < g_strv_length(parts); i += 2) {
            g_autoptr(GString) next = g_string_prepend(g_string_new(parts[i]), "quiz/");
            g_string_replace(next, "&amp;", "&", 0);
            names_add(paths, next->str);
        }
    }
    cr_assert_gt(paths->len, 30);
    return g_string_free(all, FALSE);
}

Test(desk, text_stays_text_and_hidden_names_are_on_no_screen) {
    g_autoptr(Scratch) scratch = new_scratch();
    RunningDesk desk = open_desk(scratch);
    g_autofree char *form = form_for(&desk, "Hiddenname");
    expect_saved(&desk, form, "do=save&text=Hiddenname+<script>&file=1&line=1", 200, "Saved");
    expect_saved(&desk, form, "do=save&text=Well+done,+Hiddenname", 200, "Saved");
    g_autofree char *shown = every_screen(&desk);
    assert_contains(shown, "Hiddenname &lt;script&gt;alert(1)");
    assert_lacks(shown, "<script>");

    expect_reply(ask_desk(&desk, "quiz/names", "do=hide"), 200, "hidden");
    stop_desk(&desk, SIGKILL);
    desk = start_desk(EXAMINER, scratch->path, "First Marker");
    g_autofree char *hidden = every_screen(&desk);
    g_autofree char *lower = g_ascii_strdown(hidden, -1);
    FOR_EACH_TEXT (name, TEXTS("hiddenname", "secondname", "thirdname", "unreadname")) {
        const char *leak = strstr(lower, name);
        cr_assert_null(leak, "%.400s", leak - 200);
    }
    assert_contains(hidden, "Well done, ▒▒▒");
    cr_assert_eq(stop_desk(&desk, SIGTERM), 0);
}

Test(desk, each_policy_reaches_the_grades) {
    g_autoptr(Scratch) scratch = new_scratch();
    const RunningDesk desk = open_desk(scratch);
    g_autofree char *form = form_for(&desk, "Secondname");
    g_autofree char *whole = g_strndup(form, strstr(form, "&question") - form);
    g_autofree char *all = g_strdup_printf("%.*s&everyone=yes", (int)strcspn(form, "&"), form);
    expect_saved(&desk, all, "do=cancel&question=q1", 200, "cancelled q1");
    expect_saved(&desk, all, "do=save&question=q2&points=3", 200, "set q2 for everyone to 3");
    expect_saved(&desk, all, "do=save&adjust_total=1&deadline=2026-01-15&late_cost=2", 200,
                 "deadline");
    expect_saved(&desk, all, "do=save&deadline=someday", 400, "someday");
    expect_saved(&desk, whole, "do=save&penalty=2&extension=3", 200, "extension of 3 days");
    expect_saved(&desk, whole, "do=save&extension=2026", 400, "too many days");
    expect_saved(&desk, whole, "do=save&extension=2026-01-20", 200, "until 2026-01-20");
    g_autofree char *saved = get_file(scratch->path, "quiz/decisions/First Marker.jsonl");
    assert_lacks(saved, "\"amount\":2026");
    expect_saved(&desk, whole, "do=save&penalty=-0,5&late_penalty=1", 200, "by -0.5");
    cr_assert_eq(stop_desk(&desk, SIGTERM), 0);
    g_autofree char *grades = get_file(scratch->path, "quiz/grades.csv");
    assert_contains(grades, "\nSecondname,3.5,");
    assert_contains(grades, "\nThirdname,6,");
}

Test(desk, clearing_a_student_leaves_nothing_that_was_decided_of_the_whole) {
    g_autoptr(Scratch) scratch = new_scratch();
    const RunningDesk desk = open_desk(scratch);
    g_autofree char *form = form_for(&desk, "Secondname");
    *strstr(form, "&question") = '\0';
    expect_saved(&desk, form, "do=save&extension=3+days&adjust_total=-1&text=Late&worth=1", 200,
                 "3 days");
    expect_saved(&desk, form, "do=clear", 200, "withdrew");
    cr_assert_eq(stop_desk(&desk, SIGTERM), 0);
    g_autofree char *result = get_file(scratch->path, "quiz/students/Secondname.json");
    assert_lacks(result, "\"standing\"");
}

/* The desk runs in a small file system of its own, which is seen from here through /proc. */
Test(desk, on_a_full_disk_a_change_is_refused_whole_and_the_sheets_catch_up_later) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(GPtrArray) results = CLASS_OF(quiz_result("Secondname", 1, 6));
    g_free(write_class(scratch, results, (ReportOptions){0}));
    put_file(scratch->path, "small.sh",
             "#!/bin/bash\nT=${0%/*}; mkdir $T/small\n"
             "exec unshare -m $([ $(id -u) = 0 ] || echo -r) bash -c 'mount -t tmpfs -o size=1m "
             "small $0/small && "
             "cp -r $0/quiz $0/small && exec " EXAMINER " \"$@\"' $T \"$@\"\n");
    must_run(scratch, "chmod +x $T/small.sh");
    g_autofree char *launcher = join_path(scratch->path, "small.sh");
    g_autofree char *folder = join_path(scratch->path, "small");
    const RunningDesk desk = start_desk(launcher, folder, "First Marker");
    g_autofree char *inside = g_strdup_printf("/proc/%d/root%s", desk.pid, folder);
    g_autofree char *form = form_for(&desk, "Secondname");
    must_run(scratch,
             "cd %s; until grep -q ^published quiz/.store/state.ini; do sleep 0.1; done; "
             "! head -c 2M /dev/zero >filler",
             inside);
    expect_saved(&desk, form, "do=full", 400, "No space left");
    expect_reply(ask_desk(&desk, "quiz/history", NULL), 200, "Nothing has been decided");
    must_run(scratch, "cd %s; grep -q ^Secondname,7, quiz/grades.csv && truncate -s -4096 filler",
             inside);
    expect_saved(&desk, form, "do=full", 200, "Saved");
    char *pulse = ask_desk(&desk, "quiz/pulse", NULL);
    for (int i = 0; i < 200 && status_of(pulse) == 200; i++) {
        g_usleep(G_USEC_PER_SEC / 20);
        g_free(pulse);
        pulse = ask_desk(&desk, "quiz/pulse", NULL);
    }
    expect_reply(pulse, 500, "Your changes are saved, but sheets and feedback are behind");
    must_run(scratch, "rm %s/filler", inside);
    expect_reply(ask_desk(&desk, "quiz/pulse", NULL), 200, "");
    must_run(scratch, "grep -q ^Secondname,10, %s/quiz/grades.csv", inside);
    cr_assert_eq(stop_desk(&desk, SIGTERM), 0);
}

Test(desk, nobody_overrules_a_decision_that_their_screen_did_not_show) {
    g_autoptr(Scratch) scratch = new_scratch();
    const RunningDesk first = open_desk(scratch);
    const RunningDesk second = start_desk(EXAMINER, scratch->path, "Second Marker");
    g_autofree char *contested = form_for(&first, "Secondname");
    g_autofree char *untouched = form_for(&first, "Thirdname");
    g_autofree char *colleagues = form_for(&second, "Secondname");
    expect_form(&second, colleagues, "do=save&points=2", 200, "set q1 to 2");
    expect_form(&first, contested, "do=full", 409, "have changed");
    expect_form(&first, untouched, "do=full", 200, "set q1 to 4");
    g_autofree char *redrawn = form_for(&first, "Secondname");
    expect_form(&first, redrawn, "do=save&adjust=0.5", 200, "adjusted q1 by +0.5");
    cr_assert(stop_desk(&second, SIGTERM) == 0 && stop_desk(&first, SIGTERM) == 0);
    g_autofree char *grades = get_file(scratch->path, "quiz/grades.csv");
    assert_contains(grades, "\nSecondname,8.5,");
    assert_contains(grades, "\nThirdname,10,");
}
