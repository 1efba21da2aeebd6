#include "student/exports.h"

#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "model/codec.h"
#include "report/feedback.h"
#include "report/terminal.h"
#include "report/wording.h"
#include "student/advice.h"

#include <stdio.h>

enum { LONGEST_TEXT = 1000 };

static const FeedbackStyle AS_TEXT = {.hides_slips = true};

/* ---- Findings on their lines ---- */

typedef struct {
    char *path; /* From the working folder. */
    int line;
    bool is_error;
    char *text;
} Annotation;

static void annotation_free(Annotation *annotation) {
    g_free(annotation->path);
    g_free(annotation->text);
    g_free(annotation);
}

static char *path_of(const Assessment *assessment, const char *name) {
    const SourceFile *file = result_source(assessment->result, name);
    g_autofree char *path = join_path(assessment->work->path, file != NULL ? file->origin : name);
    return is_file(path) ? shown_path(path) : g_strdup(name);
}

/* A line gets one annotation: the first, which says most. */
static void annotate(GPtrArray *list, const Assessment *assessment, const Finding *finding,
                     const Mark *mark) {
    g_autofree char *path = finding->file != NULL ? path_of(assessment, finding->file) : NULL;
    const int line = MAX(finding->line, 1);
    bool is_new = path != NULL;
    FOR_EACH (const Annotation, other, list) {
        is_new = is_new && (other->line != line || !g_str_equal(other->path, path));
    }
    if (is_new) {
        g_autofree char *text = g_strjoin(": ", mark != NULL ? mark->id : finding_label(finding),
                                          finding->what->text, NULL);
        g_autofree char *cut = shorten(text, LONGEST_TEXT);
        LIST_ADD(list, Annotation, g_steal_pointer(&path), line,
                 mark != NULL || finding->kind == FINDING_ERROR, printable(cut));
    }
}

/* As on the screen: the typos alone; or else the mark's own findings, and its first failure. That
 * goes on the first line of the answer. */
static GPtrArray *findings_of_mark(const Assessment *assessment, const Mark *mark) {
    GPtrArray *findings = findings_new();
    FOR_EACH (const Mend, mend, mark->mends) {
        if (!mend->is_slip) {
            findings_take(findings, typo_as_error(assessment->result, mend));
        }
    }
    if (findings->len > 0) {
        return findings;
    }
    FOR_EACH (const Finding, finding, mark->findings) {
        if (finding->kind != FINDING_NOTE) {
            findings_take(findings, finding_ref(finding));
        }
    }
    const Question *question = exam_question(assessment->work->exam, mark->id);
    FOR_EACH (const Outcome, outcome, mark->outcomes) {
        findings_extend(findings, outcome->findings);
        if (outcome->status == OUTCOME_FAILED && outcome->message != NULL && mark->file != NULL) {
            const int line =
                result_line_defining(assessment->result, mark->file, question->defines);
            findings_take(findings, finding_new(FINDING_ERROR, mark->file, line,
                                                message_ref(outcome->message)));
            break;
        }
    }
    return findings;
}

static GPtrArray *annotations_of(const Assessment *assessment) {
    GPtrArray *list = LIST_OF(annotation_free);
    FOR_EACH (const Mark, mark, assessment->result->marks) {
        g_autofree char *wait = explain_wait(assessment, mark);
        g_autoptr(GPtrArray) findings =
            earned_everything(mark) || mark->state == MARK_TODO || mark->is_quality || wait != NULL
                ? findings_new()
                : findings_of_mark(assessment, mark);
        FOR_EACH (const Finding, finding, findings) {
            annotate(list, assessment, finding, mark);
        }
    }
    FOR_EACH (const Finding, finding, assessment->result->findings) {
        if (finding->kind != FINDING_COMMENTS && finding->kind != FINDING_ERROR) {
            annotate(list, assessment, finding, NULL);
        }
    }
    return list;
}

static const char *severity_of(const Annotation *annotation) {
    return annotation->is_error ? "error" : "warning";
}

static void print_line(const Annotation *annotation) {
    g_autoptr(GString) text = g_string_new(annotation->text);
    g_string_replace(text, "\n", "; ", 0);
    g_autofree char *path = one_line(annotation->path, G_MAXINT);
    printf("%s:%d: %s: %s\n", path, annotation->line, severity_of(annotation), text->str);
}

/* ---- GitHub ---- */

static char *escape_for_github(const char *text, const char *special) {
    GString *escaped = g_string_new(NULL);
    for (; *text != '\0'; text++) {
        g_string_append_printf(escaped, strchr(special, *text) != NULL ? "%%%02X" : "%c", *text);
    }
    return g_string_free(escaped, FALSE);
}

static void print_for_github(const Annotation *annotation) {
    g_autofree char *path = escape_for_github(annotation->path, "%\r\n:,");
    g_autofree char *text = escape_for_github(annotation->text, "%\r\n");
    printf("::%s file=%s,line=%d::%s\n", severity_of(annotation), path, annotation->line, text);
}

/* What is said of a question that falls short, for the caller to free. */
static char *describe_mark(const Assessment *assessment, const Mark *mark) {
    char *wait = explain_wait(assessment, mark);
    return wait != NULL            ? wait
           : has_mended_typo(mark) ? describe_errors(assessment->result, mark, false)
                                   : feedback_question(assessment->result, mark, AS_TEXT);
}

/* Indented lines are code, in which Markdown means nothing. */
static void add_summary(const Assessment *assessment, const char *table) {
    const char *path = g_getenv("GITHUB_STEP_SUMMARY");
    FILE *summary = path != NULL ? fopen(path, "ae") : NULL;
    if (summary == NULL) {
        return;
    }
    g_autoptr(GString) text = g_string_new("\n");
    g_string_append(text, table);
    FOR_EACH (const Mark, mark, assessment->result->marks) {
        g_autofree char *words = describe_mark(assessment, mark);
        if (!earned_everything(mark) && mark->state != MARK_TODO) {
            g_string_append_printf(text, "\n%s\n", g_strchomp(words));
        }
    }
    g_string_replace(text, "\n", "\n    ", 0);
    fprintf(summary, "%s\n", text->str);
    fclose(summary);
}

void print_for_tools(const Assessment *assessment, OutputFormat format) {
    g_autoptr(GPtrArray) annotations = annotations_of(assessment);
    FOR_EACH (const Annotation, annotation, annotations) {
        (format == FORMAT_GITHUB ? print_for_github : print_line)(annotation);
    }
    g_autofree char *table = feedback_table(assessment->result, AS_TEXT);
    printf("%s%s", annotations->len > 0 ? "\n" : "", table);
    if (format == FORMAT_GITHUB) {
        add_summary(assessment, table);
    }
}

/* ---- JUnit: a test for each question, named by its id, since GitLab drops namesakes ---- */

G_GNUC_PRINTF(2, 3) static void add_xml(GString *xml, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *escaped = g_markup_vprintf_escaped(format, values);
    va_end(values);
    g_autofree char *safe = printable(escaped);
    g_string_append(xml, safe);
}

static void add_test(GString *xml, const Assessment *assessment, const Mark *mark) {
    g_autofree char *path = mark->file != NULL ? path_of(assessment, mark->file) : NULL;
    add_xml(xml, "    <testcase classname=\"%s\" name=\"%s %s\" file=\"%s\">",
            assessment->work->exam->name, mark->id, mark->title, or_empty(path));
    g_autofree char *words = describe_mark(assessment, mark);
    if (mark->state == MARK_TODO) {
        add_xml(xml, "<skipped message=\"%s\"/>", mark_label(mark));
    } else if (!earned_everything(mark)) {
        add_xml(xml, "<failure message=\"%s / %s, %s\">%s</failure>",
                format_points(mark->points).text, format_points(mark->out_of).text,
                mark_label(mark), words);
    }
    add_xml(xml, "</testcase>\n");
}

static bool write_junit(const GPtrArray *assessments, const char *path, GError **error) {
    g_autoptr(GString) xml =
        g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    FOR_EACH (const Assessment, assessment, assessments) {
        const GPtrArray *marks = assessment->result->marks;
        int skipped = 0;
        int failures = 0;
        FOR_EACH (const Mark, mark, marks) {
            skipped += mark->state == MARK_TODO;
            failures += mark->state != MARK_TODO && !earned_everything(mark);
        }
        add_xml(xml, "  <testsuite name=\"%s\" tests=\"%u\" failures=\"%d\" skipped=\"%d\">\n",
                assessment->work->exam->name, marks->len, failures, skipped);
        FOR_EACH (const Mark, mark, marks) {
            add_test(xml, assessment, mark);
        }
        add_xml(xml, "  </testsuite>\n");
    }
    return write_file(path, g_string_append(xml, "</testsuites>\n")->str, -1, error);
}

/* ---- GitLab's report on code quality, which it shows on the lines of a merge request ---- */

static void describe_lines(Codec *codec, void *annotation) {
    code_integer(codec, "begin", &((Annotation *)annotation)->line);
}

static void describe_location(Codec *codec, void *annotation) {
    code_name(codec, "path", &((Annotation *)annotation)->path);
    code_object(codec, "lines", describe_lines, annotation);
}

static void describe_annotation(Codec *codec, void *value) {
    Annotation *annotation = value;
    g_autofree char *place = g_strdup_printf("%s:%d", annotation->path, annotation->line);
    code_name(codec, "description", &annotation->text);
    code_choice(codec, "check_name", &(unsigned){0}, TEXTS("examiner"));
    code_name(codec, "fingerprint", &place);
    code_choice(codec, "severity", &(unsigned){annotation->is_error}, TEXTS("minor", "major"));
    code_object(codec, "location", describe_location, annotation);
}

static bool write_code_quality(const GPtrArray *assessments, const char *path, GError **error) {
    g_autoptr(GString) json = g_string_new("[");
    FOR_EACH (const Assessment, assessment, assessments) {
        g_autoptr(GPtrArray) annotations = annotations_of(assessment);
        FOR_EACH (const Annotation, annotation, annotations) {
            g_autofree char *object = codec_write(describe_annotation, annotation, FORM_PUBLIC);
            g_string_append_printf(json, "%s%s", json->len > 1 ? "," : "", object);
        }
    }
    return write_file(path, g_string_append(json, "]\n")->str, -1, error);
}

bool write_exports(const Exports *exports, const GPtrArray *assessments, GError **error) {
    return (exports->junit == NULL || write_junit(assessments, exports->junit, error)) &&
           (exports->code_quality == NULL ||
            write_code_quality(assessments, exports->code_quality, error));
}
