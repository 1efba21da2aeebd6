#include "host/criterion/assertions.h"

#include "host/channel.h"
#include "host/criterion/heap.h"
#include "host/criterion/news.h"

#include <criterion/logging.h>
#include <criterion/new/assert.h>
#include <criterion/theories.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

/* As in a suite, it comes after Criterion's. */
#include "host/criterion/values.h"

enum { LONGEST_TEXT = 600, MOST_ELEMENTS = 32 };

static struct {
    char *text;
    size_t length;
    const struct criterion_datapoints *points;
    size_t point_count;
    void **arguments;
    StreamBytes actual, expected;
    bool saw_null;
} notes;

#define FORMATTED(format)                                                                          \
    ({                                                                                             \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        char *formatted = NULL;                                                                    \
        cr_vasprintf(&formatted, format, arguments);                                               \
        va_end(arguments);                                                                         \
        formatted;                                                                                 \
    })

#define ADD(string, length, ...) cri_fmt_bprintf(string, length, &(size_t){0}, __VA_ARGS__)
#define NOTE(...) ADD(&notes.text, &notes.length, __VA_ARGS__)

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
/* ---- Criterion's own strings and blocks ---- */

int cr_vasprintf(char **text, const char *format, va_list arguments) {
    return vasprintf(text, format, arguments);
}

int cr_asprintf(char **text, const char *format, ...) {
    *text = FORMATTED(format);
    return (int)strlen(*text);
}

void cr_asprintf_free(char *text) {
    free(text);
}

int cri_fmt_bprintf(char **text, size_t *length, size_t *size, const char *format, ...) {
    char *more = FORMATTED(format);
    *size = *length + strlen(more) + 1;
    *text = realloc(*text, *size); // NOLINT(bugprone-suspicious-realloc-usage)
    *length = stpcpy(*text + *length, more) - *text;
    free(more);
    return 0;
}

char *cri_strtok_r(char *text, const char *separators, char **rest) {
    return strtok_r(text, separators, rest);
}

void *cr_malloc(size_t size) {
    return malloc(size);
}

void *cr_calloc(size_t count, size_t size) {
    return calloc(count, size);
}

void *cr_realloc(void *block, size_t size) {
    return realloc(block, size);
}

void cr_free(void *block) {
    free(block);
}

/* ---- Values in words. Each result is from malloc. ---- */

static char *show_text(const char *text, size_t size) {
    static const char escaped[] = "\n\t\r\"\\";
    char *shown = NULL;
    size_t length = 0;
    ADD(&shown, &length, text != NULL ? "\"" : "NULL");
    for (size_t i = 0; text != NULL && i < size && i < LONGEST_TEXT; i++) {
        const unsigned char letter = text[i];
        const char *special = letter != '\0' ? strchr(escaped, letter) : NULL;
        if (special != NULL) {
            ADD(&shown, &length, "\\%c", "ntr\"\\"[special - escaped]);
        } else {
            ADD(&shown, &length, letter < ' ' || letter == 127 ? "\\x%02x" : "%c", letter);
        }
    }
    ADD(&shown, &length, text == NULL ? "" : size > LONGEST_TEXT ? "\"..." : "\"");
    return shown;
}

static char *show_bytes(const unsigned char *bytes, size_t size) {
    char *shown = NULL;
    size_t length = 0;
    ADD(&shown, &length, bytes != NULL ? "%zu bytes:" : "NULL", size);
    for (size_t i = 0; bytes != NULL && i < size && i <= 2 * MOST_ELEMENTS; i++) {
        ADD(&shown, &length, i < 2 * MOST_ELEMENTS ? " %02x" : " ...", bytes[i]);
    }
    return shown;
}

static long long integer_at(const void *value, size_t size) {
    return size == 1   ? *(const int8_t *)value
           : size == 2 ? *(const int16_t *)value
           : size == 4 ? *(const int32_t *)value
                       : *(const int64_t *)value;
}

/* An address is not shown, since it differs from one run to the next. */
char *cri_show(enum cri_form form, size_t size, const void *value) {
    const long long integer = integer_at(value, size);
    char *shown = NULL;
    if (form == CRI_BYTES) {
        shown = show_bytes(value, size);
    } else if (form == CRI_REAL) {
        cr_asprintf(&shown, "%.*Lg", size == sizeof(float) ? FLT_DIG + 1 : DBL_DIG + 1,
                    size == sizeof(float)    ? *(const float *)value
                    : size == sizeof(double) ? *(const double *)value
                                             : *(const long double *)value);
    } else if (form == CRI_POINTER || form == CRI_BOOL) {
        shown = strdup(form == CRI_BOOL ? (integer ? "true" : "false")
                                        : (integer ? "a pointer that is not NULL" : "NULL"));
    } else if (form == CRI_UNSIGNED) {
        cr_asprintf(&shown, "%llu",
                    size < sizeof integer ? integer & ((1LL << 8 * size) - 1) : integer);
    } else if (form == CRI_CHAR && integer >= ' ' && integer < 127) {
        cr_asprintf(&shown, "'%c' (%lld)", (int)integer, integer);
    } else {
        cr_asprintf(&shown, "%lld", integer);
    }
    return shown;
}

/* ---- Notes ---- */

static void note_shown(const char *label, char *shown) {
    NOTE("\n  %s: %s", label, shown);
    free(shown);
}

void keep_compared(StreamBytes actual, StreamBytes expected) {
    free(notes.actual.bytes);
    free(notes.expected.bytes);
    notes.actual = actual;
    notes.expected = expected;
}

static void note_text(const char *label, const char *text, size_t size) {
    note_shown(label, show_text(text, size));
}

static void note_string(const char *label, const char *text) {
    note_text(label, text, text != NULL ? strlen(text) : 0);
}

void cri_note(const char *label, enum cri_form form, size_t size, const void *value) {
    note_shown(label, cri_show(form, size, value));
}

static void note_array(const char *label, enum cri_form form, size_t size, const char *array,
                       size_t from, size_t count) {
    if (array == NULL || form == CRI_CHAR) {
        note_text(label, array, count);
        return;
    }
    NOTE("\n  %s: {%s", label, from > 0 ? "..., " : "");
    for (size_t i = from; i < count && i < from + MOST_ELEMENTS; i++) {
        NOTE("%s%s", i > from ? ", " : "", cri_show(form, size, array + i * size));
    }
    NOTE("%s}", count > from + MOST_ELEMENTS ? ", ..." : "");
}

void cri_note_arrays(enum cri_form form, size_t size, const void *actual, const void *expected,
                     size_t bytes) {
    VALGRIND_DISABLE_ERROR_REPORTING; /* The comparison has had its say. */
    size_t same = 0;
    while (actual && expected && same < bytes &&
           ((const char *)actual)[same] == ((const char *)expected)[same]) {
        same++;
    }
    const size_t from = same < bytes ? same / size / MOST_ELEMENTS * MOST_ELEMENTS : 0;
    note_array("actual", form, size, actual, from, bytes / size);
    note_array("expected", form, size, expected, from, bytes / size);
    if (actual != NULL && same < bytes) {
        NOTE("\n  They first differ at index %zu.", same / size);
    }
    VALGRIND_ENABLE_ERROR_REPORTING;
}

void show_on_failure(const struct criterion_datapoints *points, size_t count, void **arguments) {
    notes.points = points;
    notes.point_count = count;
    notes.arguments = arguments;
}

static void note_argument(const struct criterion_datapoints *points, const void *value) {
    const char *type = points->name;
    const char *star = strchr(type, '*');
    if (star != NULL && star == strrchr(type, '*') && strstr(type, "char") != NULL) {
        note_string("argument", *(const char *const *)value);
    } else {
        cri_note("argument",
                 star != NULL                                      ? CRI_POINTER
                 : strstr(type, "float") || strstr(type, "double") ? CRI_REAL
                 : *type == 'u' || strcmp(type, "size_t") == 0     ? CRI_UNSIGNED
                                                                   : CRI_INTEGER,
                 points->size, value);
    }
}

void end_with_news(NewsKind kind, unsigned number, const char *text) {
    hold_what_frames_point_to();
    tell_news(kind, number, text);
    _exit(1);
}

static _Noreturn void fail_at(const char *file, size_t line, const char *message) {
    for (size_t i = 0; i < notes.point_count; i++) {
        note_argument(&notes.points[i], notes.arguments[i]);
    }
    char *text = NULL;
    cr_asprintf(&text, "%s%.*s\n  %s", file, (int)notes.length, notes.length > 0 ? notes.text : "",
                message != NULL ? message : "");
    end_with_news(NEWS_FAILURE, line, text);
}

/* ---- The old assertions. They call these two only on a failure. ---- */

char *cr_translate_assert_msg(int index, ...) {
    va_list arguments;
    va_start(arguments, index);
    (void)va_arg(arguments, const char *); /* The expression, of which the judge has the source. */
    if (index == CRITERION_ASSERT_MSG_EXPR_AS_STRINGS_FALSE) {
        note_string("actual", va_arg(arguments, const char *));
        note_string("expected", va_arg(arguments, const char *));
    } else if (index == CRITERION_ASSERT_MSG_IS_EMPTY ||
               index == CRITERION_ASSERT_MSG_IS_NOT_EMPTY) {
        note_string("actual", va_arg(arguments, const char *));
    } else if (index == CRITERION_ASSERT_MSG_IS_NULL || index == CRITERION_ASSERT_MSG_IS_NOT_NULL) {
        cri_note("actual", CRI_POINTER, 1, index == CRITERION_ASSERT_MSG_IS_NULL ? "" : "x");
    } else if (index == CRITERION_ASSERT_MSG_FILE_STR_MATCH ||
               index == CRITERION_ASSERT_MSG_FILE_MATCH) {
        note_text("actual", notes.actual.bytes, notes.actual.size);
        note_text("expected", notes.expected.bytes, notes.expected.size);
    }
    va_end(arguments);
    return NULL;
}

void criterion_send_assert(struct criterion_assert_stats *assertion) {
    if (!assertion->passed) {
        fail_at(assertion->file, assertion->line, assertion->message);
    }
}

/* ---- The new assertions, which build a tree of what they compared ---- */

void cri_assert_node_init(struct cri_assert_node *node) {
    *node = (struct cri_assert_node){0};
}

struct cri_assert_node *cri_assert_node_add(struct cri_assert_node *tree,
                                            struct cri_assert_node *node) {
    if (tree->nchild == tree->maxchild) {
        tree->maxchild = 2 * tree->maxchild + 4;
        tree->children = reallocarray(tree->children, tree->maxchild, sizeof *node);
    }
    tree->children[tree->nchild] = *node;
    return &tree->children[tree->nchild++];
}

void cri_assert_node_negate(struct cri_assert_node *tree __attribute__((unused))) {
}

void cri_assert_node_term(struct cri_assert_node *tree __attribute__((unused))) {
}

char *cri_assert_message(const char *format, ...) {
    return FORMATTED(format) + 1; /* The macros put a letter before it. */
}

static void note_parameters(const struct cri_assert_node *node) {
    for (int i = 0; i < CRI_ASSERT_MAX_PARAMS && node->params[i].name != NULL; i++) {
        NOTE("\n  %s: %s", node->params[i].name, (const char *)node->params[i].data);
    }
}

/* A node that has both values and children compares arrays, and each child two elements. */
static void note_node(const struct cri_assert_node *node, bool is_one_of_several) {
    const bool is_array = node->params[0].name != NULL && node->nchild > 0;
    if (node->repr != NULL && is_one_of_several && !(is_array && node->pass)) {
        NOTE("\n  in %s", node->repr);
    }
    for (size_t i = 0; i < node->nchild; i++) {
        if (!is_array) {
            note_node(&node->children[i], node->repr == NULL && node->message == NULL);
        } else if (!node->children[i].pass) {
            NOTE("\n  at index %zu", i);
            note_parameters(&node->children[i]);
            return;
        }
    }
    if (!is_array) {
        note_parameters(node);
    }
}

void cri_assert_node_send(const char *file, size_t line, struct cri_assert_node *tree) {
    note_node(tree, false);
    fail_at(file, line, tree->message);
}

/* ---- Comparisons of the new assertions ---- */

static bool are_strings(const void *a, const void *b) {
    notes.saw_null |= a == NULL || b == NULL;
    return a != NULL && b != NULL;
}

void fail_if_doubtful(void) {
    if (notes.saw_null) {
        criterion_test_die("a string that the test compares is NULL");
    }
}

// NOLINTBEGIN(bugprone-macro-parentheses): Letter is a type.
#define STRING_TAG(tag, Letter, compare)                                                           \
    int cr_user_##tag##_eq(Letter **a, Letter **b) {                                               \
        return are_strings(*a, *b) && compare(*a, *b) == 0;                                        \
    }                                                                                              \
    int cr_user_##tag##_lt(Letter **a, Letter **b) {                                               \
        return are_strings(*a, *b) && compare(*a, *b) < 0;                                         \
    }                                                                                              \
    int cr_user_##tag##_zero(Letter **a) {                                                         \
        return are_strings(*a, *a) && **a == 0;                                                    \
    }
// NOLINTEND(bugprone-macro-parentheses)

STRING_TAG(str, char, strcmp)
STRING_TAG(wcs, wchar_t, wcscmp)

char *cr_user_str_tostr(char **text) {
    return show_text(*text, *text != NULL ? strlen(*text) : 0);
}

char *cr_user_wcs_tostr(wchar_t **text) {
    char *shown = NULL;
    size_t length = 0;
    ADD(&shown, &length, *text != NULL ? "L\"" : "NULL");
    for (const wchar_t *letter = *text; letter != NULL && *letter != 0; letter++) {
        ADD(&shown, &length, *letter >= ' ' && *letter < 127 ? "%c" : "\\u%04x", (int)*letter);
    }
    ADD(&shown, &length, *text != NULL ? "\"" : "");
    return shown;
}

int cr_user_mem_eq(const struct cr_mem *a, const struct cr_mem *b) {
    return a->size == b->size && memcmp(a->data, b->data, a->size) == 0;
}

int cr_user_mem_lt(const struct cr_mem *a, const struct cr_mem *b) {
    return a->size != b->size ? a->size < b->size : memcmp(a->data, b->data, a->size) < 0;
}

char *cr_user_mem_tostr(const struct cr_mem *memory) {
    return show_bytes(memory->data, memory->size);
}

/* ---- Other ways out of a test ---- */

void criterion_continue_test(void) {
    fail_at("", 0, NULL);
}

void criterion_abort_test(void) {
    fail_at("", 0, NULL);
}

void criterion_test_die(const char *format, ...) {
    fail_at("", 0, FORMATTED(format));
}

void criterion_skip_test(const char *format, ...) {
    end_with_news(NEWS_SKIP, 0, FORMATTED(format));
}

void cri_unfit(const char *error) {
    end_with_news(NEWS_UNFIT, 0, error);
}

/* As with Criterion, mere information is not shown. It goes past any redirection. */
void cr_log(enum criterion_severity severity, const char *format, ...) {
    char *text = FORMATTED(format);
    if (severity != CR_LOG_INFO) {
        channel_send(PACKET_STDERR, text, strlen(text));
        channel_send(PACKET_STDERR, "\n", 1);
    }
    free(text);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
