#include "checks/style.h"

#include "base/files.h"
#include "base/list.h"

typedef struct {
    const char *file;
    const Source *source;
    const Item *item;
} Function;

typedef struct {
    GPtrArray *sources;   /* Source: the student's C files. */
    GPtrArray *headers;   /* Those of them that are headers. */
    GPtrArray *templates; /* Source */
    GPtrArray *functions; /* Function: those that the student wrote. */
} StyleInput;

static bool is_from_template(const StyleInput *work, const Source *source, const Item *item) {
    FOR_EACH (const Source, template, work->templates) {
        const Item *original = source_definition(template, item_name(item));
        if (original != NULL && items_equal(source, item, template, original)) {
            return true;
        }
    }
    return false;
}

static void add_file(StyleInput *work, const SourceFile *file) {
    Source *source = source_parse(file->text);
    g_ptr_array_add(work->sources, source);
    if (g_str_has_suffix(file->name, ".h")) {
        g_ptr_array_add(work->headers, source);
    }
    FOR_EACH (const Item, item, source->items) {
        if (item->kind == ITEM_FUNCTION && !is_from_template(work, source, item)) {
            const Function function = {file->name, source, item};
            g_ptr_array_add(work->functions, g_memdup2(&function, sizeof function));
        }
    }
}

static StyleInput read_work(const Submission *submission) {
    StyleInput work = {g_ptr_array_new_with_free_func((GDestroyNotify)source_free),
                       g_ptr_array_new(),
                       g_ptr_array_new_with_free_func((GDestroyNotify)source_free),
                       g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(Submission) template = submission_of_exam(submission->exam, "student_template");
    FOR_EACH (const SourceFile, file, template->files) {
        if (has_c_suffix(file->name)) {
            g_ptr_array_add(work.templates, source_parse(file->text));
        }
    }
    FOR_EACH (const SourceFile, file, submission->files) {
        if (has_c_suffix(file->name)) {
            add_file(&work, file);
        }
    }
    return work;
}

static void work_clear(StyleInput *work) {
    g_ptr_array_unref(work->sources);
    g_ptr_array_unref(work->headers);
    g_ptr_array_unref(work->templates);
    g_ptr_array_unref(work->functions);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StyleInput, work_clear)

static void keep_findings(StyleCheck *check, const Record *record, FindingKind kind,
                          FindingKind other_kind) {
    FOR_EACH (const Finding, finding, record->findings) {
        if (finding->kind == kind || finding->kind == other_kind) {
            findings_take(check->findings, finding_ref(finding));
        }
    }
}

/* Whether a build file, such as CMakeLists.txt, has only blank lines and comments. */
static bool says_nothing(const SourceFile *file) {
    return !g_regex_match_simple("^[ \\t]*[^#\\s]", file->text, G_REGEX_MULTILINE, 0);
}

static void check_build(StyleCheck *check, const Submission *submission, const Record *record) {
    keep_findings(check, record, FINDING_ERROR, FINDING_BUILD);
    if (!record->whole) {
        add_message(check->messages, MSG_NOT_WHOLE);
    }
    FOR_EACH_TEXT (name, submission->exam->files) {
        const bool is_build_file =
            !has_c_suffix(name) && !exam_is_answer_sheet(submission->exam, name);
        const SourceFile *file = submission_file(submission, name);
        if (is_build_file && (file == NULL || says_nothing(file))) {
            add_message(check->messages,
                        file == NULL ? MSG_BUILD_FILE_MISSING : MSG_BUILD_FILE_EMPTY, name);
            Message *what = MESSAGE(file == NULL ? MSG_THIS_FILE_MISSING : MSG_THIS_FILE_EMPTY);
            findings_take(check->findings, finding_new(FINDING_BUILD, name, 0, what));
        }
    }
    check->share = check->messages->len == 0;
}

static void check_warnings(StyleCheck *check, const Record *record) {
    keep_findings(check, record, FINDING_WARNING, FINDING_WARNING);
    const guint count = check->findings->len;
    add_message(check->messages, MSG_WARNINGS, DIGITS(count));
    check->share = count == 0;
}

static void check_layout(StyleCheck *check, const StyleInput *work) {
    FOR_EACH (const Function, function, work->functions) {
        const Misindentation fault = check_indentation(function->source, function->item);
        if (fault.line > 0) {
            const char *name = item_name(function->item);
            Message *what = fault.is_crammed
                                ? MESSAGE(MSG_CRAMMED, name)
                                : MESSAGE(fault.too_shallow ? MSG_TOO_SHALLOW : MSG_OUT_OF_LINE,
                                          name, DIGITS(fault.other_line));
            g_ptr_array_add(check->findings,
                            finding_new(FINDING_INDENTATION, function->file, fault.line, what));
        }
    }
    const guint total = work->functions->len;
    const guint good = total - check->findings->len;
    add_message(check->messages, MSG_FEW_INDENTED, DIGITS(good), DIGITS(total));
    check->share = (double)good / total;
}

static bool is_commented_in(const Source *source, const Function *function, GHashTable *phrases) {
    FOR_EACH (const Item, item, source->items) {
        const Name *name = item_declares(item, item_name(function->item));
        const bool is_prototype = name != NULL && name->kind == NAME_FUNCTION && !name->is_defined;
        if ((item == function->item || is_prototype) && has_own_comment(source, item, phrases)) {
            return true;
        }
    }
    return false;
}

static bool is_commented(const StyleInput *work, const Function *function, GHashTable *phrases) {
    FOR_EACH (const Source, header, work->headers) {
        if (is_commented_in(header, function, phrases)) {
            return true;
        }
    }
    return is_commented_in(function->source, function, phrases);
}

static void check_comments(StyleCheck *check, const StyleInput *work) {
    g_autoptr(GHashTable) phrases = collect_phrases(work->templates);
    FOR_EACH (const Function, function, work->functions) {
        if (!is_commented(work, function, phrases)) {
            g_ptr_array_add(check->findings,
                            finding_new(FINDING_COMMENTS, function->file, function->item->line,
                                        MESSAGE(MSG_NO_COMMENT, item_name(function->item))));
        }
    }
    const guint total = work->functions->len;
    const guint good = total - check->findings->len;
    add_message(check->messages, MSG_FEW_COMMENTED, DIGITS(good), DIGITS(total));
    check->share = MIN(1, 2.0 * good / total);
}

/* With no function to judge there are no points to earn, and no penalty to pay. */
static void check_nothing(StyleCheck *check, const Exam *exam) {
    add_message(check->messages, MSG_NO_FUNCTION);
    check->share = 1;
    FOR_EACH (const Question, question, exam->questions) {
        check->share = question->kind == KIND_QUALITY ? 0 : check->share;
    }
}

void check_style(const Submission *submission, Record *record) {
    g_auto(StyleInput) work = read_work(submission);
    check_build(record_add_style(record), submission, record);
    check_warnings(record_add_style(record), record);
    if (work.functions->len > 0) {
        check_layout(record_add_style(record), &work);
        check_comments(record_add_style(record), &work);
    } else {
        check_nothing(record_add_style(record), submission->exam);
        check_nothing(record_add_style(record), submission->exam);
    }
    FOR_EACH (StyleCheck, check, record->style) {
        if (check->share == 1) { /* A check that is met in full has nothing to say. */
            g_ptr_array_set_size(check->messages, 0);
            g_ptr_array_set_size(check->findings, 0);
        }
    }
}
