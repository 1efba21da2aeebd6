#include "style/style.h"

#include "base/files.h"
#include "base/json.h"
#include "base/list.h"
#include "style/comments.h"
#include "style/indentation.h"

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
} Work;

static bool is_from_template(const Work *work, const Source *source, const Item *item) {
    FOR_EACH (const Source, template, work->templates) {
        const Item *original = source_definition(template, item_name(item));
        if (original != NULL && items_equal(source, item, template, original)) {
            return true;
        }
    }
    return false;
}

static void add_file(Work *work, const SourceFile *file) {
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

static Work read_work(const Submission *submission) {
    Work work = {g_ptr_array_new_with_free_func((GDestroyNotify)source_free), g_ptr_array_new(),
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

static void work_clear(Work *work) {
    g_ptr_array_unref(work->sources);
    g_ptr_array_unref(work->headers);
    g_ptr_array_unref(work->templates);
    g_ptr_array_unref(work->functions);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Work, work_clear)

/* Takes over `findings`. A check that is met in full has nothing to say. */
static json_t *verdict_new(double share, const char *message, json_t *findings) {
    json_t *verdict = json_pack("{s:f, s:o}", "share", MIN(share, 1), "findings", findings);
    if (share < 1) {
        set_text(verdict, "message", message);
    } else {
        json_array_clear(findings);
    }
    return verdict;
}

static json_t *findings_of_kind(const json_t *build, const char *kind, const char *other_kind) {
    json_t *findings = json_array();
    FOR_EACH_JSON (finding, json_object_get(build, "findings")) {
        if (text_is(finding, "kind", kind) || text_is(finding, "kind", other_kind)) {
            json_array_append(findings, finding);
        }
    }
    return findings;
}

static json_t *judge_build(const Submission *submission, const json_t *build) {
    json_t *findings = findings_of_kind(build, "error", "build");
    json_auto_t *faults = json_array();
    if (!get_flag(build, "whole")) {
        add_sentence(faults, "The program does not build as it was handed in.");
    }
    FOR_EACH_TEXT (name, submission->exam->files) {
        const bool is_build_file =
            !has_c_suffix(name) && !exam_is_answer_sheet(submission->exam, name);
        if (is_build_file && submission_file(submission, name) == NULL) {
            add_sentence(faults, "%s was not handed in.", name);
            json_array_append_new(findings, finding_new("build", name, 0, "This file is missing."));
        }
    }
    g_autofree char *message = join_texts(faults, " ");
    return verdict_new(json_array_size(faults) == 0, message, findings);
}

static json_t *judge_warnings(const json_t *build) {
    json_t *findings = findings_of_kind(build, "warning", "warning");
    const size_t count = json_array_size(findings);
    g_autofree char *message =
        g_strdup_printf("The compiler gives %zu warning%s.", count, count == 1 ? "" : "s");
    return verdict_new(count == 0, message, findings);
}

static json_t *indentation_finding(const Function *function, Misindentation fault) {
    g_autofree char *message =
        g_strdup_printf(fault.too_shallow ? "In %s, this statement should start further right than "
                                            "line %d, which opens its block."
                                          : "In %s, this statement should start at the same column "
                                            "as line %d, in the same block.",
                        item_name(function->item), fault.other_line);
    return finding_new("indentation", function->file, fault.line, message);
}

static json_t *judge_indentation(const Work *work) {
    json_t *findings = json_array();
    FOR_EACH (const Function, function, work->functions) {
        const Misindentation fault = check_indentation(function->source, function->item);
        if (fault.line > 0) {
            json_array_append_new(findings, indentation_finding(function, fault));
        }
    }
    const guint total = work->functions->len;
    const guint good = total - json_array_size(findings);
    g_autofree char *message =
        g_strdup_printf("Functions of yours that are well indented: %u of %u.", good, total);
    return verdict_new((double)good / total, message, findings);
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

static bool is_commented(const Work *work, const Function *function, GHashTable *phrases) {
    FOR_EACH (const Source, header, work->headers) {
        if (is_commented_in(header, function, phrases)) {
            return true;
        }
    }
    return is_commented_in(function->source, function, phrases);
}

static json_t *judge_comments(const Work *work) {
    g_autoptr(GHashTable) phrases = collect_phrases(work->templates);
    json_t *findings = json_array();
    FOR_EACH (const Function, function, work->functions) {
        if (!is_commented(work, function, phrases)) {
            g_autofree char *remark = g_strdup_printf(
                "%s has no comment of your own, above or inside it.", item_name(function->item));
            json_array_append_new(
                findings, finding_new("comments", function->file, function->item->line, remark));
        }
    }
    const guint total = work->functions->len;
    const guint good = total - json_array_size(findings);
    g_autofree char *message = g_strdup_printf(
        "Functions of yours with a comment of your own: %u of %u. Half are needed.", good, total);
    return verdict_new(2.0 * good / total, message, findings);
}

/* With no function to judge there are no points to earn, and no penalty to pay. */
static json_t *judge_nothing(const Exam *exam) {
    bool earns_points = false;
    FOR_EACH (const Question, question, exam->questions) {
        earns_points |= question->kind == KIND_QUALITY;
    }
    return verdict_new(!earns_points, "You have not written a function yet.", json_array());
}

json_t *check_style(const Submission *submission, const json_t *build) {
    g_auto(Work) work = read_work(submission);
    const bool is_blank = work.functions->len == 0;
    return json_pack("{s:o, s:o, s:o, s:o}", "builds", judge_build(submission, build), "warnings",
                     judge_warnings(build), "indentation",
                     is_blank ? judge_nothing(submission->exam) : judge_indentation(&work),
                     "comments",
                     is_blank ? judge_nothing(submission->exam) : judge_comments(&work));
}
