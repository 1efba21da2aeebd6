#include "judge/explain.h"

#include "base/list.h"

#include <signal.h>

enum { RAW_FRAMES = 8 };

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, 0, 0);
}

/* A prelude is the grader's own text, which is compiled into the student's library. */
static bool is_students(const MemcheckFrame *frame, const char *library) {
    g_autofree char *object = g_path_get_basename(frame->object);
    return g_str_equal(object, library) && *frame->file != '\0' &&
           !g_str_has_suffix(frame->file, ".prelude");
}

/* NULL if the student's code is not on this stack. */
static const MemcheckFrame *students_frame(const GPtrArray *stack, const char *library) {
    FOR_EACH (const MemcheckFrame, frame, stack) {
        if (is_students(frame, library)) {
            return frame;
        }
    }
    return NULL;
}

/* Whether a function that the student's code called, directly or not, has such a name. */
static bool passes_through(const MemcheckReport *report, const char *library, const char *pattern) {
    const GPtrArray *stack = report->stacks->pdata[0];
    FOR_EACH (const MemcheckFrame, frame, stack) {
        if (is_students(frame, library) || matches(pattern, frame->function)) {
            return !is_students(frame, library);
        }
    }
    return false;
}

bool is_only_printed(const MemcheckReport *report, const char *library) {
    return report->kind == MEMCHECK_UNSET_VALUE &&
           passes_through(report, library, "printf|puts|^fixture_write$");
}

/* libc keeps some blocks for itself, such as a stream's buffer or a locale's name. A block is the
 * caller's if the function that was called hands one out, and no other part of libc made it. */
bool is_callers_block(const GPtrArray *stack) {
    static const char hands_out[] = "(str|wcs)n?dup|getdelim|getline|asprintf|reallocarray";
    const char *maker = NULL;
    const char *called = NULL;
    FOR_EACH (const MemcheckFrame, frame, stack) {
        if (matches("/(libc[.-]|ld-)[^/]*$", frame->object)) {
            maker = maker != NULL ? maker : frame->function;
            called = frame->function;
        } else if (strstr(frame->object, "/vgpreload_") == NULL) {
            break;
        }
    }
    return called == NULL ||
           (matches(hands_out, called) && (*maker == '\0' || matches(hands_out, maker)));
}

bool is_open_file(const GPtrArray *stack) {
    static const char opens[] =
        "^(f?d?open(at|dir)?|creat|mkstemp|tmpfile|dup|pipe)(64)?$|^note_descriptor$";
    const char *maker = NULL;
    const char *called = "";
    FOR_EACH (const MemcheckFrame, frame, stack) {
        if (matches("/(libc[.-][^/]*|\\.host)$", frame->object)) {
            maker = maker != NULL ? maker : frame->function;
            called = frame->function;
        } else if (strstr(frame->object, "/vgpreload_") == NULL) {
            break;
        }
    }
    return matches(opens, called) && matches("^$|open|alloc_dir|^note_descriptor", maker);
}

/* `block` is where the student's code allocated or freed the block, or NULL. */
static Message *explain_access(const MemcheckReport *report, const char *block) {
    const bool reads = report->kind == MEMCHECK_BAD_READ;
    switch (report->address) {
    case ADDRESS_FREED:
        return block != NULL
                   ? MESSAGE(reads ? MSG_READS_BLOCK_FREED_AT : MSG_WRITES_BLOCK_FREED_AT, block)
                   : MESSAGE(reads ? MSG_READS_FREED_BLOCK : MSG_WRITES_FREED_BLOCK);
    case ADDRESS_AFTER_BLOCK:
        return block != NULL
                   ? MESSAGE(reads ? MSG_READS_AFTER_BLOCK : MSG_WRITES_AFTER_BLOCK, block)
                   : MESSAGE(reads ? MSG_READS_AFTER_ARRAY : MSG_WRITES_AFTER_ARRAY);
    case ADDRESS_BEFORE_BLOCK:
        return block != NULL
                   ? MESSAGE(reads ? MSG_READS_BEFORE_BLOCK : MSG_WRITES_BEFORE_BLOCK, block)
                   : MESSAGE(reads ? MSG_READS_BEFORE_ARRAY : MSG_WRITES_BEFORE_ARRAY);
    case ADDRESS_NULL:
        return MESSAGE(reads ? MSG_READS_NULL : MSG_WRITES_NULL);
    case ADDRESS_ON_STACK:
        return MESSAGE(reads ? MSG_READS_DEAD_LOCAL : MSG_WRITES_DEAD_LOCAL);
    case ADDRESS_AMONG_GLOBALS:
        return MESSAGE(reads ? MSG_READS_OUTSIDE_GLOBAL : MSG_WRITES_OUTSIDE_GLOBAL);
    default:
        return MESSAGE(reads ? MSG_READS_FOREIGN_MEMORY : MSG_WRITES_FOREIGN_MEMORY);
    }
}

/* Unless it is `by_student`, the host was freeing the array that a function returned. */
static Message *explain_free(const MemcheckReport *report, bool by_student, const char *block) {
    if (report->address != ADDRESS_FREED) {
        return MESSAGE(by_student ? MSG_FREES_NO_BLOCK : MSG_RETURNS_NO_BLOCK);
    }
    return block != NULL
               ? MESSAGE(by_student ? MSG_FREES_BLOCK_FREED_AT : MSG_RETURNS_BLOCK_FREED_AT, block)
               : MESSAGE(by_student ? MSG_FREES_FREED_BLOCK : MSG_RETURNS_FREED_BLOCK);
}

/* Valgrind reports any other use of an unmapped address as an error first. */
static MessageId cause_of_stop(const MemcheckReport *report) {
    if (report->address == ADDRESS_UNMAPPED) {
        return MSG_STACK_OVERFLOW;
    }
    return g_str_equal(report->what, "SIGXCPU")  ? MSG_STILL_RUNNING
           : g_str_equal(report->what, "SIGFPE") ? MSG_DIVIDES_BY_ZERO
                                                 : MSG_STOPPED_HERE;
}

static char *place_of(const MemcheckFrame *frame) {
    return frame != NULL ? g_strdup_printf("%s:%d", frame->file, frame->line) : NULL;
}

static Message *explain(const MemcheckReport *report, const char *library) {
    g_autofree char *here = place_of(students_frame(report->stacks->pdata[0], library));
    g_autofree char *block = place_of(students_frame(report->stacks->pdata[1], library));
    switch (report->kind) {
    case MEMCHECK_LEAK:
        return MESSAGE(is_open_file(report->stacks->pdata[0]) ? MSG_NEVER_CLOSED : MSG_NEVER_FREED,
                       here);
    case MEMCHECK_BAD_READ:
    case MEMCHECK_BAD_WRITE:
        return explain_access(report, block);
    case MEMCHECK_BAD_FREE:
        return explain_free(report, here != NULL, block);
    case MEMCHECK_SIGNAL:
        return MESSAGE(cause_of_stop(report));
    case MEMCHECK_UNSET_VALUE:
        return MESSAGE(MSG_USES_UNSET_VALUE);
    default:
        if (passes_through(report, library, "^__asan_check_written")) {
            return MESSAGE(MSG_OVERFILLS_LOCAL);
        }
        return passes_through(report, library, "^__asan_")
                   ? MESSAGE(MSG_LEAVES_LOCAL)
                   : MESSAGE(MSG_VALGRIND_REPORTS, report->what);
    }
}

/* Leaves out the frames from libffi on, and record numbers, which depend on the grader. */
static char *raw_report(const MemcheckReport *report) {
    const char *record = strstr(report->what, " in loss record");
    GString *raw = g_string_new_len(report->what, record != NULL ? record - report->what : -1);
    FOR_EACH (const GPtrArray, stack, report->stacks) {
        FOR_EACH (const MemcheckFrame, frame, stack) {
            if (frame_index == RAW_FRAMES || g_str_has_prefix(frame->function, "ffi_")) {
                break;
            }
            g_string_append_printf(raw, "\n   %s %s", frame_index == 0 ? "at" : "by",
                                   *frame->function != '\0' ? frame->function : "???");
            if (*frame->file != '\0') {
                g_string_append_printf(raw, " (%s:%d)", frame->file, frame->line);
            }
        }
        if (stack->len > 0 && stack_index < report->details->len) {
            g_string_append_printf(raw, "\n %s", (const char *)report->details->pdata[stack_index]);
        }
    }
    return g_string_free(raw, FALSE);
}

static FindingKind kind_of(const MemcheckReport *report) {
    if (report->kind == MEMCHECK_SIGNAL) {
        return cause_of_stop(report) == MSG_STILL_RUNNING ? FINDING_TIMEOUT : FINDING_CRASH;
    }
    return report->kind == MEMCHECK_LEAK ? FINDING_LEAK : FINDING_MEMORY;
}

Finding *explain_report(const MemcheckReport *report, const char *library) {
    const GPtrArray *stack = report->stacks->pdata[0];
    const MemcheckFrame *first = students_frame(stack, library);
    const FindingKind kind = kind_of(report);
    if ((kind != FINDING_MEMORY && first == NULL) ||
        (kind == FINDING_LEAK && !is_callers_block(stack) && !is_open_file(stack))) {
        return NULL;
    }
    Finding *finding = finding_new(kind, first != NULL ? first->file : NULL,
                                   first != NULL ? first->line : 0, explain(report, library));
    finding->raw = raw_report(report);
    FOR_EACH (const MemcheckFrame, frame, stack) {
        if (is_students(frame, library)) {
            finding_add_frame(finding, frame->function, frame->file, frame->line);
        }
    }
    return finding;
}

Finding *explain_bounds(Bounds bounds) {
    g_autofree char *path = g_strndup(bounds.file, sizeof bounds.file);
    g_autofree char *file = g_path_get_basename(path);
    g_autofree char *type = g_strndup(bounds.type, sizeof bounds.type);
    return finding_new(FINDING_MEMORY, file, (int)CLAMP(bounds.line, 0, G_MAXINT),
                       MESSAGE(MSG_INDEX_OUTSIDE, DIGITS(bounds.index), type));
}

MessageId explain_signal(int number) {
    switch (number) {
    case SIGSEGV:
    case SIGBUS:
        return MSG_SEGMENTATION_FAULT;
    case SIGFPE:
        return MSG_CRASHED_DIVIDING;
    case SIGABRT:
        return MSG_ABORTED;
    case SIGSYS:
        return MSG_BARRED_CALL;
    case SIGXFSZ:
        return MSG_FILE_TOO_LARGE;
    default:
        return MSG_CRASHED;
    }
}
