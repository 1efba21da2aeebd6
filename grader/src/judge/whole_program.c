#include "judge/whole_program.h"

#include "base/encoding.h"
#include "base/list.h"
#include "base/text.h"
#include "judge/capture.h"
#include "judge/difference.h"
#include "judge/drawing.h"
#include "judge/layout.h"
#include "judge/lexicon.h"
#include "judge/screen.h"
#include "judge/session.h"
#include "judge/verdict.h"
#include "model/cases.h"

enum {
    MAX_READS_AT_END = 1000, /* A program may well read again at the end, but not for ever. */
    SHOWN_BYTES = 1200,
    SHOWN_OF_A_FILE = 400,
    SHOWN_FILES = 4,
    LONGEST_FOLLOWED = 4000,
    LONGEST_WORDED = 1 << 16,
    LONGEST_ANSWER = 1 << 13, /* To a further input. */
};

#define ANY_TEXT "..." /* As the whole of a .err file. */

Standard standard_of(const SuitePlan *suite) {
    static const SuitePlan *known;
    static Standard standard;
    if (known == suite) {
        return standard;
    }
    known = suite;
    standard = (Standard){suite->compare, suite->tolerance, SPACES_FREE};
    g_auto(GStrv) names = case_names(suite->cases);
    g_auto(GStrv) typed = g_new0(char *, g_strv_length(names) + 1);
    g_auto(GStrv) expected = g_new0(char *, g_strv_length(names) + 1);
    bool may_be_copy = true; /* The first case nearly always tells, and spares reading the rest. */
    for (int i = 0; may_be_copy && names[i] != NULL; i++) {
        g_autoptr(Case) run = case_load(suite->cases, names[i], NULL);
        typed[i] =
            run != NULL ? comparable(run->input, strlen(run->input), suite->compare) : g_strdup("");
        expected[i] = run != NULL ? expected_text(run, suite->compare) : g_strdup("");
        may_be_copy = texts_agree(typed[i], expected[i], standard, &(Places){0});
    }
    standard.spaces =
        spaces_of_task((const char *const *)typed, (const char *const *)expected, standard);
    return standard;
}

static Standard standard(void) {
    return standard_of(current_take()->suite);
}

/* The words in a file are data, and not a student's way of putting things. */
static Standard file_standard(void) {
    Standard rule = standard();
    rule.spaces = SPACES_FREE;
    if (rule.comparison & COMPARE_NUMBERS_ONLY) {
        rule.comparison ^= COMPARE_NUMBERS_ONLY | COMPARE_NUMERIC;
    }
    return rule;
}

static bool is_blank(const char *text) {
    return text[strspn(text, " \t\n")] == '\0';
}

/* Whether it has bytes that no text has, in any encoding but UTF-16. */
static bool is_binary(GBytes *content) {
    gsize size = 0;
    const guchar *bytes = g_bytes_get_data(content, &size);
    for (gsize i = 0; i < size; i++) {
        if (bytes[i] < ' ' && bytes[i] != '\033' && (bytes[i] < '\a' || bytes[i] > '\r')) {
            return size < 2 || bytes[0] + bytes[1] != 0xFE + 0xFF;
        }
    }
    return false;
}

/* A file of the teacher's may be in any encoding, UTF-16 too. */
static const char *text_of(GBytes *content, Comparison comparison) {
    const char *text = decode_text(g_bytes_get_data(content, NULL), g_bytes_get_size(content));
    return comparable(text, strlen(text), comparison);
}

static const char *excerpt(const char *text, gsize limit) {
    return g_strchomp(made_visible(shorten(text, limit)));
}

/* ---- The run ---- */

/* The host then hands over a word at a time, which is slow for a long input, and would leave a
 * child more to read. */
static bool reports_reads(const Case *run) {
    const SuitePlan *suite = current_take()->suite;
    return standard().comparison & IGNORE_PROMPTS || suite->further_use == FURTHER_SCREENED ||
           (suite->literals != NULL && strlen(run->input) <= LONGEST_FOLLOWED &&
            !current_take()->plan->has_processes);
}

static void set_stage(const Case *run) {
    session_set_up(SETUP_CLEAR, "", NULL);
    session_set_up(SETUP_ARGUMENT, PROGRAM_NAME, NULL);
    FOR_EACH_TEXT (word, run->arguments) {
        session_set_up(SETUP_ARGUMENT, word, NULL);
    }
    FOR_EACH (const CaseFile, file, run->files) {
        session_set_up(file->content != NULL ? SETUP_FILE : SETUP_FOLDER, file->name,
                       file->content);
    }
    FOR_EACH (const CaseFile, file, run->written) {
        session_set_up(SETUP_WANTED, file->name, NULL);
    }
    if (current_take()->plan->has_processes) {
        session_set_up(SETUP_INPUT, "input", g_bytes_new(run->input, strlen(run->input)));
    }
    if (reports_reads(run)) {
        session_set_up(SETUP_READS, "", NULL);
    }
}

static void show_file(GString *lines, const CaseFile *file) {
    const char *text = is_binary(file->content) ? NULL : text_of(file->content, COMPARE_EXACT);
    if (text == NULL || *text == '\0') {
        add_line(lines, MSG_STAGED_SIZE, file->name, DIGITS(g_bytes_get_size(file->content)));
        return;
    }
    add_line(lines, MSG_STAGED_TEXT, file->name);
    FOR_EACH_TEXT (line, g_strsplit(excerpt(text, SHOWN_OF_A_FILE), "\n", -1)) {
        g_string_append_printf(lines, "    %s\n", line);
    }
}

/* What a student needs to run it again: the files that the command names, or else the first few. */
static const char *describe_stage(const Case *run) {
    GString *lines = g_string_new(NULL);
    int shown = 0;
    FOR_EACH (const CaseFile, file, run->files) {
        if (file->content != NULL &&
            (run->files->len <= SHOWN_FILES || list_contains(run->arguments, file->name)) &&
            shown++ < SHOWN_FILES) {
            show_file(lines, file);
        }
    }
    if (run->arguments[0] != NULL || lines->len > 0) {
        g_string_append_printf(lines, "> ./" PROGRAM_NAME "%s\n", case_command_line(run));
    }
    FOR_EACH_TEXT (
        line,
        g_strsplit(current_take()->plan->has_processes ? excerpt(run->input, SHOWN_OF_A_FILE) : "",
                   "\n", -1)) {
        g_string_append_printf(lines, "> %s\n", line);
    }
    return g_string_free(lines, FALSE);
}

static void run_to_end(const Case *run) {
    set_stage(run);
    screen_open_with(describe_stage(run));
    Turn turn = begin_main();
    if (reports_reads(run) && *run->input != '\0') {
        screen_follow_reads();
    }
    for (int reads = 0; turn == WAITS_FOR_INPUT && reads <= MAX_READS_AT_END; reads++) {
        turn = reads == 0 && *run->input != '\0' ? type_text(run->input) : end_input();
    }
    if (turn != FINISHED) {
        hint(fixed_words(MSG_TRY_CHECKING_READS));
        fail_with(MSG_KEEPS_WAITING);
    }
    session_finish();
}

/* ---- The checks. Each adds a line to `faults`, or more, if it finds one. ---- */

typedef struct {
    MessageId differs, is_too_long, should_be;
} Complaints;

static const Complaints OF_OUTPUT = {MSG_OUTPUT_DIFFERS, MSG_OUTPUT_TOO_LONG, MSG_OUTPUT_SHOULD_BE};
static const Complaints OF_ERRORS = {MSG_ERRORS_DIFFER, MSG_ERRORS_TOO_LONG, MSG_ERRORS_SHOULD_BE};
static const Complaints OF_FILE = {MSG_FILE_DIFFERS, MSG_FILE_TOO_LONG, MSG_FILE_SHOULD_BE};

/* One of the things that the program gives back. */
typedef struct {
    Stream actual; /* A file has no reads. */
    GBytes *expected;
    Standard standard;
    Complaints complaints;
    const char *file; /* NULL for a stream, and so no argument of its complaints. */
} Product;

static GStrv turns_of(Stream stream) {
    GStrv turns = g_new0(char *, stream.reads->len + 2);
    for (size_t i = 0, from = 0, to = 0; i <= stream.reads->len; i++, from = to) {
        to = i < stream.reads->len ? g_array_index(stream.reads, size_t, i) : stream.bytes->len;
        turns[i] = comparable(stream.bytes->str + from, to - from, standard().comparison);
    }
    return turns;
}

/* Names the first line that differs, white space included. */
static const char *describe_layout(Product product, const char *actual, const char *expected) {
    const Standard rule = product.standard;
    Places at;
    actual = g_strconcat(tidy_lines(actual, rule.spaces), "\n", NULL);
    expected = g_strconcat(tidy_lines(expected, rule.spaces), "\n", NULL);
    texts_agree(actual, expected, (Standard){.comparison = COMPARE_EXACT}, &at);
    return describe_difference(actual, expected, COMPARE_SPACING, at, product.complaints.differs,
                               product.file);
}

/* For texts that the comparison has passed. */
static const char *difference_in_layout(Product product, const char *actual, const char *expected) {
    return loses_layout(actual, expected, product.standard)
               ? describe_layout(product, actual, expected)
               : NULL;
}

/* A prompt is the lesser fault of a drawing that has lost its shape. */
static const char *without_opening(Product product, const char *actual, const char *expected) {
    if (product.actual.reads == NULL || product.actual.reads->len == 0) {
        return actual;
    }
    const char *drawn = g_strjoinv("", turns_of(product.actual) + 1);
    return loses_shape(drawn, expected) ? drawn : actual;
}

/* NULL if they agree. Silence is never an answer, even where only numbers count. */
static const char *difference_in(Product product, const char *expected, const char *input) {
    const GString *bytes = product.actual.bytes;
    Standard rule = product.standard;
    const char *actual = comparable(bytes->str, bytes->len, rule.comparison);
    rule.comparison &= is_blank(actual) ? ~COMPARE_NUMBERS_ONLY : ~0;
    Places at;
    if (texts_agree(actual, expected, rule, &at)) {
        return difference_in_layout(product, actual, expected);
    }
    if (rule.comparison & IGNORE_PROMPTS && product.actual.reads != NULL &&
        product.actual.reads->len > 0) {
        GStrv turns = turns_of(product.actual);
        if (agree_but_for_prompts(turns, expected, input, rule, &at)) {
            const char *last =
                difference_in_layout(product, turns[product.actual.reads->len], expected);
            return last != NULL
                       ? last
                       : difference_in_layout(product, g_strjoinv("", turns + 1), expected);
        }
        actual = g_strjoinv("", turns);
    } else if (rule.comparison == COMPARE_SPACING && !is_blank(actual) && is_picture(expected)) {
        return describe_layout(product, without_opening(product, actual, expected), expected);
    }
    return describe_difference(actual, expected, rule.comparison, at, product.complaints.differs,
                               product.file);
}

static size_t common_length(const GString *actual, GBytes *expected) {
    gsize size = 0;
    const char *bytes = g_bytes_get_data(expected, &size);
    size_t length = 0;
    while (length < MIN(size, actual->len) && actual->str[length] == bytes[length]) {
        length++;
    }
    return length;
}

static void check_text(GString *faults, Product product, const char *input) {
    const GString *actual = product.actual.bytes;
    if (actual->len == g_bytes_get_size(product.expected) &&
        common_length(actual, product.expected) == actual->len) {
        return;
    }
    const char *expected = text_of(product.expected, product.standard.comparison);
    const char *difference = actual->len > MAX_RECORDED
                                 ? WORDS(product.complaints.is_too_long, product.file)
                                 : difference_in(product, expected, input);
    if (difference == NULL) {
        return;
    }
    g_string_append_printf(faults, "%s\n", difference);
    if (strchr(g_strchomp(g_strdup(expected)), '\n') != NULL) {
        add_line(faults, product.complaints.should_be, product.file);
        add_line(faults, MSG_QUOTED, excerpt(expected, SHOWN_BYTES));
    }
}

static const char *show_byte(const char *bytes, size_t size, size_t index) {
    return index < size ? g_strdup_printf("0x%02x", (guchar)bytes[index])
                        : fixed_words(MSG_END_OF_FILE);
}

static void check_file(GString *faults, const CaseFile *file, GString *actual) {
    gsize size = 0;
    const char *bytes = g_bytes_get_data(file->content, &size);
    const size_t same = actual != NULL ? common_length(actual, file->content) : 0;
    const size_t before = faults->len;
    if (actual == NULL) {
        add_line(faults, MSG_FILE_NOT_LEFT, file->name);
    } else if (!is_binary(file->content)) {
        check_text(faults,
                   (Product){{actual, NULL}, file->content, file_standard(), OF_FILE, file->name},
                   "");
        const char *text = faults->len > before ? comparable(actual->str, actual->len, 0) : "";
        if (strchr(g_strchomp(g_strdup(text)), '\n') != NULL) {
            add_line(faults, MSG_FILE_HOLDS, file->name);
            add_line(faults, MSG_QUOTED, excerpt(text, SHOWN_BYTES));
        }
    } else if (same < MAX(size, actual->len)) {
        add_line(faults, MSG_BYTES_DIFFER, DIGITS(same), file->name,
                 show_byte(actual->str, actual->len, same), show_byte(bytes, size, same));
    }
}

static bool takes_any_message(const Case *run) {
    g_autofree char *expected = g_strstrip((char *)text_of(run->errors, COMPARE_SPACING));
    return g_str_equal(expected, ANY_TEXT) || g_str_equal(expected, "…");
}

static void check_errors(GString *faults, const Case *run, Stream actual) {
    const char *expected = g_strstrip(g_strdup(text_of(run->errors, COMPARE_SPACING)));
    const bool is_any = takes_any_message(run);
    if (*expected != '\0' && is_blank(actual.bytes->str)) {
        diagnose(MSG_TRY_STDERR);
        add_line(faults, is_any ? MSG_NO_ERROR_MESSAGE : MSG_NO_SUCH_ERROR,
                 is_any ? NULL : excerpt(expected, SHOWN_BYTES));
    } else if (!is_any) {
        check_text(faults, (Product){actual, run->errors, standard(), OF_ERRORS, NULL}, run->input);
    }
}

static void check_status(GString *faults, int expected) {
    const Return outcome = last_call().outcome;
    const int status = outcome.integer & 0xFF;
    if (outcome.state != VALUE_SOUND) {
        add_line(faults, MSG_RETURNED_UNSET, "main");
    } else if (expected == STATUS_NONZERO ? status == 0 : status != expected) {
        if (faults->len == 0) {
            diagnose(MSG_TRY_EXIT_STATUS);
        }
        if (expected == STATUS_NONZERO) {
            add_line(faults, MSG_STATUS_IS_ZERO);
        } else {
            add_line(faults, MSG_STATUS_DIFFERS, DIGITS(status), DIGITS(expected));
        }
    }
}

/* What it prints on stderr counts only where the case looks at that. */
static char *digest_of(const Capture *capture, const Case *run) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    g_autoptr(GPtrArray) products = g_ptr_array_new();
    g_ptr_array_add(products, capture->output.bytes);
    g_ptr_array_add(products, run->errors != NULL ? capture->errors.bytes : NULL);
    g_ptr_array_extend(products, capture->files, NULL, NULL);
    for (guint i = 0; i < products->len; i++) {
        const GString *bytes = products->pdata[i];
        if (bytes != NULL) {
            g_checksum_update(sum, (const guchar *)bytes->str, (gssize)bytes->len);
        }
    }
    return g_strdup_printf("%s %d", g_checksum_get_string(sum),
                           (int)(last_call().outcome.integer & 0xFF));
}

/* ---- For the grader's own use ---- */

static bool has_set_message(const Case *run) {
    return run->errors != NULL && !takes_any_message(run);
}

char *expected_text(const Case *run, Comparison comparison) {
    g_autofree const char *output = run->output != NULL ? text_of(run->output, comparison) : NULL;
    g_autofree const char *errors = has_set_message(run) ? text_of(run->errors, comparison) : NULL;
    return g_strconcat(output != NULL ? output : "", errors != NULL && *errors ? "\n" : "", errors,
                       NULL);
}

/* To go with expected_text. */
static char *printed_text(const Capture *capture, const Case *run) {
    const bool has_errors = has_set_message(run) && capture->errors.bytes->len > 0;
    const char *output = run->output ? g_strjoinv(READ_SIGN, turns_of(capture->output)) : "";
    const char *errors = has_errors ? g_strjoinv(READ_SIGN, turns_of(capture->errors)) : "";
    const char *both = g_strconcat(output, has_errors ? "\n" : "", errors, NULL);
    return comparable(both, strlen(both), IGNORE_COLOURS);
}

/* How many words it left unread, or -1 if it asked for more; and whether it succeeded. */
static char *describe_intake(const Capture *capture, const Case *run) {
    const char *rest = run->input;
    guint reads = capture->reads;
    for (; reads > 0 && *rest != '\0'; rest++) {
        reads -= (guchar)*rest <= ' ';
    }
    int unread = reads > 0 ? -1 : 0;
    for (; *rest != '\0'; rest++) {
        unread += (guchar)rest[0] > ' ' && (guchar)rest[1] <= ' ';
    }
    return g_strdup_printf("%d %d", unread, (last_call().outcome.integer & 0xFF) == 0);
}

static void note_way(const int *values, int count, GArray *reply G_GNUC_UNUSED, void *ways) {
    g_string_append_printf(ways, "%d ", count > 0 ? *values : 0);
}

static void screen_case(Case *run, Outcome *outcome) {
    GString *ways = g_string_new(NULL);
    if (!g_str_has_suffix(run->input, "\n")) {
        run->input = g_strconcat(run->input, "\n", NULL); /* Or the last number meets the end. */
    }
    listen_to_fixtures(note_way, ways);
    const Capture *capture = capture_start(run->written->len);
    run_to_end(run);
    if (capture->output.bytes->len > LONGEST_ANSWER) {
        fail_with(MSG_OUTPUT_TOO_LONG);
    }
    outcome->product = describe_intake(capture, run);
    outcome->printed = printed_text(capture, run);
    outcome->ways = g_string_free(ways, FALSE);
}

static void replace_bytes(GBytes **expected, const GString *actual) {
    if (actual == NULL || actual->len > LONGEST_ANSWER) {
        fail_with(MSG_OUTPUT_TOO_LONG);
    }
    *expected = g_bytes_new(actual->str, actual->len);
}

/* It is to expect the same sorts of things as the case that it was made from. */
static void write_answers(const Capture *capture, Case *run, const char *name) {
    const int status = last_call().outcome.integer & 0xFF;
    if (run->output != NULL) {
        replace_bytes(&run->output, capture->output.bytes);
    }
    if (has_set_message(run) || (run->errors != NULL && capture->errors.bytes->len == 0)) {
        replace_bytes(&run->errors, capture->errors.bytes);
    }
    FOR_EACH (CaseFile, file, run->written) {
        replace_bytes(&file->content, capture->files->pdata[file_index]);
    }
    if (run->status != STATUS_FREE) {
        run->status = run->status == STATUS_NONZERO && status != 0 ? STATUS_NONZERO : status;
    }
    g_autoptr(GError) error = NULL;
    if (!case_save(run, current_take()->suite->further, name + strlen(FURTHER_PREFIX), &error)) {
        give_up("%s", error->message);
    }
}

/* ---- A whole case ---- */

Case *planned_case(const SuitePlan *suite, const char *name, GError **error) {
    return g_str_has_prefix(name, FURTHER_PREFIX)
               ? case_load(suite->further, name + strlen(FURTHER_PREFIX), error)
               : case_load(suite->cases, name, error);
}

static void check_case(const Capture *capture, const Case *run) {
    GString *faults = g_string_new(NULL);
    if (run->output != NULL) {
        check_text(faults, (Product){capture->output, run->output, standard(), OF_OUTPUT, NULL},
                   run->input);
    }
    size_t in_words = faults->len;
    FOR_EACH (const CaseFile, file, run->written) {
        check_file(faults, file, capture->files->pdata[file_index]);
    }
    const size_t before_errors = faults->len;
    if (run->errors != NULL) {
        check_errors(faults, run, capture->errors);
        in_words += is_blank(capture->errors.bytes->str) ? 0 : faults->len - before_errors;
    }
    if (run->status != STATUS_FREE) {
        check_status(faults, run->status);
    }
    if (faults->len > 0 && current_take()->watch != WATCH_MEMORY_ONLY) {
        current_take()->only_text_differs = faults->len == in_words;
        fail("%s", g_strchomp(faults->str));
    }
}

void expect_recorded_output(const char *name) {
    g_autoptr(GError) error = NULL;
    const SuitePlan *suite = current_take()->suite;
    Outcome *outcome = current_take()->outcome;
    Case *run = planned_case(suite, name, &error);
    if (run == NULL) {
        give_up("%s", error->message);
    }
    if (suite->further_use == FURTHER_SCREENED) {
        screen_case(run, outcome);
        return;
    }
    const Capture *capture = capture_start(run->written->len);
    run_to_end(run);
    if (suite->further_use == FURTHER_ANSWERED) {
        write_answers(capture, run, name);
        return;
    }
    outcome->product = digest_of(capture, run);
    if ((suite->literals != NULL || suite->further != NULL) &&
        capture->output.bytes->len + capture->errors.bytes->len <= LONGEST_WORDED) {
        outcome->printed = printed_text(capture, run);
    }
    check_case(capture, run);
}
