#include "judge/suite_fault.h"

#include "base/files.h"
#include "base/list.h"
#include "judge/verdict.h"

#include <fcntl.h>
#include <stdio.h>

static GPtrArray *signatures;

/* Once, and not in each test's fork. The judge lies in its compiled exam. */
__attribute__((constructor)) static void open_compiled_exam(void) {
    g_autofree char *judge = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *compiled = g_path_get_dirname(judge != NULL ? judge : ".");
    signatures = signatures_read(compiled);
}

bool is_exam_check(void) {
    return current_take()->plan->misuses != NULL;
}

/* A test is a short-lived process, which closes it. */
static int open_log(void) {
    return open(current_take()->plan->misuses, O_WRONLY | O_APPEND | O_CLOEXEC);
}

static char *said_at(const char *place, const char *text) {
    const struct criterion_test_extra_data *test = criterion_current_test->data;
    return place != NULL ? g_strdup_printf("%s: %s", place, text)
                         : g_strdup_printf("%s:%u: %s", test->file_, test->line_, text);
}

void misuse(const char *place, const char *format, ...) {
    const char *text = said_at(place, FORMATTED(format));
    if (is_exam_check()) {
        dprintf(open_log(), "\t\t%s\n", text);
    }
    give_up("%s", text);
}

void suspect_misuse(const char *place, const char *text) {
    static bool has_suspected;
    if (is_exam_check() && !has_suspected) {
        has_suspected = true;
        dprintf(open_log(), "%s\t%s\t%s\n", criterion_current_test->category,
                rubric_name(criterion_current_test), said_at(place, text));
    }
}

bool reference_lacks(const char *name) {
    FOR_EACH (const Signature, signature, signatures) {
        if (signature->fixture == NULL && g_str_equal(signature->name, name)) {
            return false;
        }
    }
    return is_exam_check() && signatures->len > 0;
}

const GPtrArray *exam_signatures(void) {
    return signatures;
}
