#include "system/browser.h"

#include "sandbox/process.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 90, POLL_MICROSECONDS = 20000 };

struct Browser {
    GPid pid;
    FILE *commands, *replies; /* Of JSON messages, each ended by a NUL. */
    char *session;
    int calls;
};

/* Takes over `parameters`, and returns the result. */
static json_t *call(Browser *browser, const char *method, json_t *parameters) {
    json_auto_t *command = json_pack("{si ss so ss*}", "id", ++browser->calls, "method", method,
                                     "params", parameters, "sessionId", browser->session);
    json_dumpf(command, browser->commands, JSON_COMPACT);
    fputc('\0', browser->commands);
    fflush(browser->commands);
    for (;;) {
        g_autofree char *text = NULL;
        size_t size = 0;
        cr_assert(getdelim(&text, &size, '\0', browser->replies) > 0, "Chromium has ended");
        json_auto_t *reply = json_loads(text, 0, NULL);
        const char *event = json_string_value(json_object_get(reply, "method"));
        cr_assert(g_strcmp0(event, "Runtime.exceptionThrown") != 0, "%s", text);
        if (json_integer_value(json_object_get(reply, "id")) == browser->calls) {
            return json_incref(json_object_get(reply, "result"));
        }
    }
}

static void attach_to_new_tab(Browser *browser) {
    json_auto_t *tab =
        call(browser, "Target.createTarget", json_pack("{ss}", "url", "about:blank"));
    json_auto_t *session =
        call(browser, "Target.attachToTarget",
             json_pack("{sO sb}", "targetId", json_object_get(tab, "targetId"), "flatten", true));
    browser->session = g_strdup(json_string_value(json_object_get(session, "sessionId")));
    json_decref(call(browser, "Runtime.enable", json_object()));
}

Browser *browser_new(const Scratch *scratch) {
    int to_browser[2];
    int from_browser[2];
    cr_assert(pipe2(to_browser, O_CLOEXEC) == 0 && pipe2(from_browser, O_CLOEXEC) == 0);
    g_autofree char *script = g_strconcat(
        "exec \"$(command -v chromium || command -v chromium-browser)\" --headless --disable-gpu "
        "--disable-quic --no-first-run --disable-background-networking --disable-component-update "
        "--disable-sync --user-data-dir=\"$0/profile\" --window-size=1400,900 "
        "--remote-debugging-pipe",
        geteuid() == 0 ? " --no-sandbox" : "", NULL);
    const Launch launch = {TEXTS("/bin/sh", "-c", script, scratch->path),
                           .fds = (int[]){to_browser[0], from_browser[1]}, .fd_count = 2};
    Browser *browser = g_new(Browser, 1);
    *browser = (Browser){process_start(&launch, NULL), fdopen(to_browser[1], "w"),
                         .replies = fdopen(from_browser[0], "r")};
    cr_assert(browser->pid > 0);
    close(to_browser[0]);
    close(from_browser[1]);
    attach_to_new_tab(browser);
    return browser;
}

void browser_free(Browser *browser) {
    process_stop(browser->pid);
    fclose(browser->commands);
    fclose(browser->replies);
    g_free(browser->session);
    g_free(browser);
}

char *browser_ask(Browser *browser, const char *expression) {
    g_autofree char *wrapped = g_strdup_printf("String(%s)", expression);
    json_auto_t *reply =
        call(browser, "Runtime.evaluate", json_pack("{ss}", "expression", wrapped));
    const char *value =
        json_string_value(json_object_get(json_object_get(reply, "result"), "value"));
    return g_strdup(value != NULL ? value : "");
}

void browser_await(Browser *browser, const char *expression) {
    const gint64 end = g_get_monotonic_time() + PATIENCE_SECONDS * G_USEC_PER_SEC;
    while (g_get_monotonic_time() < end) {
        g_autofree char *value = browser_ask(browser, expression);
        if (g_str_equal(value, "true")) {
            return;
        }
        g_usleep(POLL_MICROSECONDS);
    }
    g_autofree char *page = browser_ask(browser, "document.body.innerText");
    cr_assert_fail("%s never came true of:\n%s", expression, page);
}

void browser_open(Browser *browser, const char *address) {
    g_free(browser_ask(browser, "window.isOld = true"));
    json_decref(call(browser, "Page.navigate", json_pack("{ss}", "url", address)));
    browser_await(browser, "!window.isOld && document.readyState === 'complete'");
}

static void press(Browser *browser, const char *key, const char *text) {
    FOR_EACH_TEXT (type, TEXTS("keyDown", "keyUp")) {
        json_decref(call(browser, "Input.dispatchKeyEvent",
                         json_pack("{ss ss ss}", "type", type, "key", key, "text", text)));
    }
}

void browser_type(Browser *browser, const char *keys) {
    for (; *keys != '\0'; keys = g_utf8_next_char(keys)) {
        g_autofree char *character = g_utf8_substring(keys, 0, 1);
        if (*keys == '\n') {
            press(browser, "Enter", "\r");
        } else if (strchr("\e\v", *keys) != NULL) {
            press(browser, *keys == '\e' ? "Escape" : "ArrowDown", "");
        } else {
            press(browser, character, character);
        }
    }
}
