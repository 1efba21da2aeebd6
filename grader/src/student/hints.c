#include "student/hints.h"

#include "base/encoding.h"
#include "base/files.h"
#include "base/list.h"
#include "report/terminal.h"
#include "report/wording.h"
#include "student/assess.h"

enum { MOST_LINES = 4, LONGEST_LINE = 150, MOST_ROWS = SCREEN_ROWS - 4 };

/* The file holds how far the rubric's hints were given, and then the lines that were shown. */
static char *memory_of(const Exam *exam, const Question *question) {
    return join_path(exam->root, "build/hints", exam->name, question->id);
}

/* Whether the hint for this group is about something that is still wrong. */
static bool is_of_use(const Mark *mark, const char *group) {
    if (mark == NULL || !shows_outcomes(mark) || mark->state == MARK_BROKEN) {
        return true;
    }
    FOR_EACH (const GroupShare, share, mark->groups) {
        if (g_str_equal(share->name, group) && !is_marked_with_slip(mark)) {
            return share->share < 1;
        }
    }
    bool leaks = false;
    FOR_EACH (const Finding, finding, mark->findings) {
        leaks |= finding->kind == FINDING_LEAK;
    }
    return g_str_equal(group, LEAK_HINT) ? leaks : has_failure(mark);
}

/* The rubric's hints that are of use, and how many of them to give now. */
typedef struct {
    GPtrArray *texts;
    guint level;
    guint place; /* In the rubric: after the last of those. */
} HintList;

static HintList list_hints(const Assessment *marked, const Question *question) {
    g_autofree char *path = memory_of(marked->work->exam, question);
    g_autofree char *memory = read_text(path, NULL);
    const guint64 given = memory != NULL ? g_ascii_strtoull(memory, NULL, 10) : 0;
    HintList list = {g_ptr_array_new(), .level = 0};
    for (guint i = 0; question->hints[i] != NULL; i++) {
        if (is_of_use(result_mark(marked->result, question->id), question->hint_groups[i])) {
            g_ptr_array_add(list.texts, question->hints[i]);
            list.level += list.place <= given;
            list.place = list.place <= given ? i + 1 : list.place;
        }
    }
    return list;
}

void forget_hints(const Exam *exam, const Question *question) {
    g_autofree char *path = memory_of(exam, question);
    remove_tree(path);
}

/* With no memory, all is given at once. */
static bool remember(const Exam *exam, const Question *question, guint level, const char *lines) {
    g_autofree char *path = memory_of(exam, question);
    g_autofree char *memory = g_strdup_printf("%u\n%s", level, lines);
    return write_file(path, memory, -1, NULL);
}

static bool were_shown(const Exam *exam, const Question *question, const char *lines) {
    g_autofree char *path = memory_of(exam, question);
    g_autofree char *memory = read_untidied(path, NULL);
    return memory != NULL && g_str_has_suffix(memory, lines);
}

/* The Edits after which all the question's tests pass, or NULL. */
static const GPtrArray *slips_of(const Assessment *marked, const Question *question) {
    const QuestionRecord *built = record_question(marked->record, question->id);
    for (guint i = 0; built != NULL && i < built->runs->len; i++) {
        const TestRun *run = built->runs->pdata[i];
        const Edit *last = run->slips->len > 0 ? run->slips->pdata[run->slips->len - 1] : NULL;
        if (last != NULL && last->kind == EDIT_SLIP && !run->is_offered) {
            return run->slips;
        }
    }
    return NULL;
}

static char *point_at(const GPtrArray *slips, bool with_kinds) {
    g_autoptr(GPtrArray) places = LIST_OF(g_free);
    for (guint i = 0; slips != NULL && i < slips->len && places->len < MOST_LINES; i++) {
        const Edit *slip = slips->pdata[i];
        g_autofree char *line = one_line(slip->line_before, LONGEST_LINE);
        g_autoptr(GString) place = g_string_new(NULL);
        add_line(place, MSG_CHANGE_NEEDED, slip->file, DIGITS(slip->line), line);
        if (with_kinds) {
            add_line(place, slip->hint);
        }
        g_string_append_c(place, '\n');
        names_add(places, place->str);
    }
    return names_joined(places, "");
}

/* The latest hints, as many as fit in `rows`. */
static void add_hints(GString *out, const GPtrArray *texts, guint level, int rows) {
    g_autoptr(GString) hints = g_string_new(NULL);
    for (guint i = level; i-- > 0;) {
        g_autofree char *words =
            WORDS(MSG_NUMBERED_HINT, DIGITS(i + 1), DIGITS(texts->len), texts->pdata[i]);
        g_autofree char *hint = g_strconcat(words, "\n\n", NULL);
        rows -= count_rows(hint);
        if (rows >= 0 || i + 1 == level) {
            g_string_prepend(hints, hint);
        }
    }
    append_safely(out, "%s", hints->str);
}

static char *last_word(const Assessment *marked, const Question *question, guint count) {
    const Mark *mark = result_mark(marked->result, question->id);
    if (mark != NULL && earned_everything(mark)) {
        return WORDS(MSG_NEEDS_NO_MORE, question->id);
    }
    char *wait = mark != NULL ? explain_wait(marked, mark) : NULL;
    const bool has_none = count == 0 && slips_of(marked, question) == NULL;
    return wait != NULL ? wait : WORDS(has_none ? MSG_NO_HINT : MSG_LAST_HINT, question->id);
}

static MessageId how_to_go_on(bool has_slips, bool is_watching) {
    if (is_watching) {
        return has_slips ? MSG_PRESS_FOR_KIND : MSG_PRESS_FOR_HINT;
    }
    return has_slips ? MSG_TYPE_FOR_KIND : MSG_TYPE_FOR_HINT;
}

char *next_hint(const Assessment *marked, const Question *question, bool is_watching) {
    if (question == NULL) {
        return g_strconcat(fixed_words(MSG_NEEDS_NO_HINT), "\n", NULL);
    }
    const Exam *exam = marked->work->exam;
    const HintList list = list_hints(marked, question);
    g_autoptr(GPtrArray) texts = list.texts;
    const guint count = texts->len;
    guint level = list.level;
    const GPtrArray *slips = level == count ? slips_of(marked, question) : NULL;
    g_autofree char *lines = point_at(slips, false);
    bool is_top = level == count && (slips == NULL || were_shown(exam, question, lines));
    if (!remember(exam, question, list.place, lines)) {
        level = count;
        is_top = true;
    }
    g_autofree char *places = point_at(slips, is_top);
    g_autofree char *end = is_top ? last_word(marked, question, count)
                                  : WORDS(how_to_go_on(slips != NULL, is_watching));
    g_autoptr(GString) out = g_string_new(NULL);
    append_safely(out, "%s  %s\n\n", question->id, question->title);
    add_hints(out, texts, level,
              MOST_ROWS - count_rows(out->str) - count_rows(places) - count_rows(end));
    append_safely(out, "%s%s\n", places, end);
    return fit_text(out->str, G_MAXINT);
}
