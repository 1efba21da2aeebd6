#include "commands/publish.h"

#include "base/files.h"
#include "export/feedback_zip.h"
#include "export/grades.h"
#include "report/overview.h"
#include "report/student_view.h"
#include "report/template.h"
#include "similar/similar.h"

#include <stdio.h>

struct ClassReport {
    const Exam *exam;
    char *folder;
    ReportOptions options;
    Template *student_page, *class_page, *similar_page;
    StudentFiles *files;
    Overview *overview;
    GString *grades, *grades_fr;
    FeedbackZip *zip; /* NULL until a student has a platform's prefix. */
    Similar *similar; /* NULL unless it was asked for. */
};

static bool load_pages(ClassReport *report, GError **error) {
    report->student_page = template_load("student.html", error);
    report->class_page = report->student_page ? template_load("class.html", error) : NULL;
    report->similar_page = report->class_page ? template_load("similar.html", error) : NULL;
    return report->similar_page != NULL;
}

static bool start_comparing(ClassReport *report, GError **error) {
    report->similar = similar_new(report->exam, error);
    return report->similar != NULL;
}

ClassReport *class_report_new(const Exam *exam, const char *exam_folder,
                              const ReportOptions *options, GError **error) {
    ClassReport *report = g_new(ClassReport, 1);
    *report = (ClassReport){.exam = exam,
                            .folder = g_strdup(exam_folder),
                            .options = *options,
                            .files = student_files_new(exam_folder),
                            .overview = overview_new(exam),
                            .grades = grades_new(exam, ','),
                            .grades_fr = grades_new(exam, ';')};
    if (!load_pages(report, error) || (options->similar && !start_comparing(report, error))) {
        class_report_free(report);
        return NULL;
    }
    return report;
}

void class_report_free(ClassReport *report) {
    if (report == NULL) {
        return;
    }
    g_free(report->folder);
    template_free(report->student_page);
    template_free(report->class_page);
    template_free(report->similar_page);
    student_files_free(report->files);
    overview_free(report->overview);
    g_string_free(report->grades, TRUE);
    g_string_free(report->grades_fr, TRUE);
    feedback_zip_free(report->zip);
    similar_free(report->similar);
    g_free(report);
}

static bool add_to_zip(ClassReport *report, const char *prefix, const GString *page,
                       GError **error) {
    if (*prefix == '\0') {
        return true;
    }
    report->zip = report->zip != NULL ? report->zip : feedback_zip_new();
    return feedback_zip_add(report->zip, prefix, page, error);
}

bool class_report_add(ClassReport *report, const json_t *result, GError **error) {
    json_auto_t *view = student_view(result);
    g_autoptr(GString) page = template_render(report->student_page, view);
    const char *stem = student_files_write(report->files, result, page, error);
    if (stem == NULL) {
        return false;
    }
    g_autofree char *link = student_link(stem);
    overview_add(report->overview, result, link);
    grades_add(report->grades, report->exam, result, ',');
    grades_add(report->grades_fr, report->exam, result, ';');
    if (report->options.worksheet != NULL) {
        worksheet_add(report->options.worksheet, result);
    }
    if (report->similar != NULL) {
        similar_add(report->similar, result, stem);
    }
    return add_to_zip(report, get_text(result, "platform_prefix"), page, error);
}

static void announce(GString *places, const char *label, const char *path) {
    g_string_append_printf(places, "  %-13s %s\n", label, path);
}

static bool publish(const ClassReport *report, const char *label, const char *name,
                    const GString *content, GString *places, GError **error) {
    g_autofree char *path = join_path(report->folder, name);
    announce(places, label, path);
    return write_file(path, content->str, (gssize)content->len, error);
}

static bool has_file(const ClassReport *report, const char *name) {
    g_autofree char *path = join_path(report->folder, name);
    return is_file(path);
}

static void discard(const ClassReport *report, const char *name) {
    g_autofree char *path = join_path(report->folder, name);
    remove(path);
}

/* A French sheet from an earlier run is kept up to date, so that the two never disagree. */
static bool publish_grades(const ClassReport *report, GString *places, GError **error) {
    const bool in_french = report->options.excel_fr || has_file(report, "grades-fr.csv");
    return publish(report, "Marks", "grades.csv", report->grades, places, error) &&
           (!in_french ||
            publish(report, "French Excel", "grades-fr.csv", report->grades_fr, places, error));
}

static bool publish_zip(const ClassReport *report, GString *places, GError **error) {
    if (report->zip == NULL) {
        discard(report, "feedback.zip");
        return true;
    }
    g_autofree char *path = join_path(report->folder, "feedback.zip");
    announce(places, "For Moodle", path);
    return feedback_zip_write(report->zip, path, error);
}

/* `similar` is that page's view, or NULL. */
static bool publish_pages(const ClassReport *report, const json_t *view, const json_t *similar,
                          GString *places, GError **error) {
    g_autoptr(GString) index = template_render(report->class_page, view);
    if (!publish(report, "Class page", "index.html", index, places, error)) {
        return false;
    }
    if (similar == NULL) {
        discard(report, "similar.html");
        return true;
    }
    g_autoptr(GString) page = template_render(report->similar_page, similar);
    return publish(report, "Similar work", "similar.html", page, places, error);
}

bool class_report_finish(ClassReport *report, GString *summary, GError **error) {
    json_auto_t *view = overview_view(report->overview);
    json_auto_t *similar = report->similar ? similar_view(report->similar, report->files) : NULL;
    json_object_set(view, "similar", similar);
    g_autoptr(GString) places = g_string_new(NULL);
    if (!publish_grades(report, places, error) ||
        !publish_pages(report, view, similar, places, error) ||
        !publish_zip(report, places, error)) {
        return false;
    }
    student_files_prune(report->files);
    g_autofree char *students = join_path(report->folder, "students/");
    announce(places, "Feedback", students);
    overview_summarise(view, summary);
    if (similar != NULL) {
        similar_summarise(similar, summary);
    }
    g_string_append_printf(summary, "\n%s", places->str);
    if (report->options.worksheet == NULL && has_file(report, "worksheet.csv")) {
        g_string_append(summary,
                        "  worksheet.csv was not filled in again: its grades may be old.\n");
    }
    return true;
}
