#include "store/class_report.h"

#include "base/files.h"
#include "base/list.h"
#include "base/names.h"
#include "platforms/feedback_zip.h"
#include "platforms/grades.h"
#include "report/overview.h"
#include "report/result_view.h"
#include "score/audience.h"
#include "similar/similar.h"
#include "store/student_files.h"

struct ClassReport {
    const Exam *exam;
    OutputDir *output;
    ReportOptions options;
    Template *result_view, *class_page, *similar_page;
    GHashTable *stems;
    Overview *overview;
    Grades *grades, *grades_fr;
    FeedbackZip *zip;  /* NULL until a student has a platform's prefix. */
    Similar *similar;  /* NULL unless it was asked for. */
    GString *messages; /* For the end of the summary. */
    bool has_changed;
};

static bool is_ours(const OutputDir *output, const char *name) {
    g_autofree char *path = join_path(output->folder, name);
    return g_tree_lookup(output->earlier, name) != NULL && is_file(path);
}

ClassReport *class_report_new(const Exam *exam, const char *exam_folder,
                              const ReportOptions *wanted, GError **error) {
    OutputDir *output = output_dir_open(exam_folder);
    /* What an earlier run added is kept up to date, so that no two files disagree. */
    ReportOptions options = *wanted;
    options.excel_fr |= is_ours(output, "grades-fr.csv");
    options.similar |= is_ours(output, "similar.html");
    const bool compares = options.similar && !options.has_same_sources;
    g_autoptr(ClassReport) report = g_new(ClassReport, 1);
    *report = (ClassReport){.exam = exam,
                            .output = output,
                            .options = options,
                            .stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                            .overview = overview_new(exam),
                            .grades = grades_new(exam, ','),
                            .grades_fr = grades_new(exam, ';'),
                            .similar = compares ? similar_new(exam) : NULL,
                            .messages = g_string_new(NULL)};
    report->result_view = template_load("student.html", error);
    report->class_page = report->result_view ? template_load("class.html", error) : NULL;
    report->similar_page = report->class_page ? template_load("similar.html", error) : NULL;
    return report->similar_page != NULL ? g_steal_pointer(&report) : NULL;
}

void class_report_free(ClassReport *report) {
    output_dir_free(report->output);
    template_free(report->result_view);
    template_free(report->class_page);
    template_free(report->similar_page);
    g_hash_table_unref(report->stems);
    overview_free(report->overview);
    grades_free(report->grades);
    grades_free(report->grades_fr);
    g_clear_pointer(&report->zip, feedback_zip_free);
    g_clear_pointer(&report->similar, similar_free);
    g_string_free(report->messages, TRUE);
    g_free(report);
}

/* Moodle finds whom a file is for by its number, and its "Default group" has none. */
static bool add_to_zip(ClassReport *report, const ExamResult *result, const GString *page,
                       GError **error) {
    if (result->platform_prefix == NULL) {
        return true;
    }
    if (!g_regex_match_simple("_[0-9]+_assignsubmission_", result->platform_prefix, 0, 0)) {
        g_string_append_printf(report->messages,
                               "  Not in feedback.zip, as Moodle gave it no number: %s\n",
                               result->student);
        return true;
    }
    report->zip = report->zip != NULL ? report->zip : feedback_zip_new();
    return feedback_zip_add(report->zip, result->platform_prefix, page, error);
}

/* The member of a group in whose own name the work was handed in, or NULL. */
static const Member *sender_of(const ExamResult *result) {
    g_auto(NameKeys) row = name_keys(result->student);
    FOR_EACH (const Member, member, result->hand_in->members) {
        g_auto(NameKeys) listed = name_keys(member->name);
        if (member->id != NULL && match_names(&listed, &row) != NAMES_DIFFER) {
            return member;
        }
    }
    return NULL;
}

/* A member whose total is not the group's gets the same feedback, with that total. The sender's
 * takes the place of the group's `page`, since the platform shows it to the sender alone. */
static bool add_own_feedback(const ClassReport *report, const StudentView *view, GString *page,
                             GError **error) {
    const Member *sender = sender_of(view);
    FOR_EACH (const OwnTotal, total, view->own_totals) {
        StudentView own = result_of_member(view, total->member);
        own.student = total->member;
        g_autoptr(Content) content = result_view(&own);
        g_autoptr(GString) own_page = template_render(report->result_view, content);
        g_autofree char *stem = claim_stem(report->stems, total->member);
        if (!put_student_files(report->output, stem, NULL, &own, own_page, error)) {
            return false;
        }
        if (sender != NULL && g_str_equal(sender->id, total->member)) {
            g_string_assign(page, own_page->str);
        } else if (view->platform_prefix != NULL) {
            g_string_append_printf(report->messages,
                                   "  Not in feedback.zip, as the group has one page there: "
                                   "students/%s.html\n",
                                   stem);
        }
    }
    return true;
}

bool class_report_add(ClassReport *report, const ExamResult *result, GError **error) {
    g_autoptr(StudentView) view = student_view(result, WORK_HANDED_IN);
    g_autoptr(Content) content = result_view(view);
    g_autoptr(GString) page = template_render(report->result_view, content);
    g_autofree char *stem = claim_stem(report->stems, result->student);
    if (!put_student_files(report->output, stem, result, view, page, error)) {
        return false;
    }
    g_autofree char *text = student_file(stem, ".txt");
    g_autofree char *escaped = g_uri_escape_string(stem, NULL, FALSE);
    g_autofree char *link = student_file(escaped, ".html");
    report->has_changed |=
        report->output->is_listed && output_dir_has_changed(report->output, text);
    overview_add(report->overview, result, link);
    grades_add(report->grades, result);
    grades_add(report->grades_fr, result);
    if (report->options.worksheet != NULL) {
        worksheet_add(report->options.worksheet, view);
    }
    if (report->similar != NULL) {
        similar_add(report->similar, result, link);
    }
    return add_own_feedback(report, view, page, error) && add_to_zip(report, result, page, error);
}

static void announce(const ClassReport *report, const char *label, const char *name,
                     GString *summary) {
    g_autofree char *path = join_path(report->output->folder, name);
    g_string_append_printf(summary, "  %-13s %s\n", label, path);
}

/* A NULL `content` is a file that is not wanted. */
static bool publish(const ClassReport *report, const char *label, const char *name,
                    const GString *content, GString *summary, GError **error) {
    if (content != NULL) {
        announce(report, label, name, summary);
    }
    return content == NULL ||
           output_dir_put(report->output, name, content->str, content->len, error);
}

static bool publish_class(const ClassReport *report, GString *summary, GError **error) {
    g_autofree char *results_folder = g_path_get_dirname(report->output->folder);
    Content *overview = overview_finish(report->overview, results_folder, summary);
    g_autoptr(Content) pairs =
        report->similar != NULL ? similar_finish(report->similar, overview, summary) : NULL;
    if (report->options.similar && report->similar == NULL) {
        output_dir_keep(report->output, "similar.html");
        content_set(overview, {"similar", .number = true});
    }
    g_autoptr(GString) index = template_render(report->class_page, overview);
    g_autoptr(GString) similar = pairs ? template_render(report->similar_page, pairs) : NULL;
    const GString *zip = report->zip != NULL ? feedback_zip_finish(report->zip, error) : NULL;
    g_autoptr(GString) grades = grades_text(report->grades);
    g_autoptr(GString) french = report->options.excel_fr ? grades_text(report->grades_fr) : NULL;
    g_string_append_c(summary, '\n');
    return (report->zip == NULL || zip != NULL) &&
           publish(report, "Marks", "grades.csv", grades, summary, error) &&
           publish(report, "French Excel", "grades-fr.csv", french, summary, error) &&
           publish(report, "Class page", "index.html", index, summary, error) &&
           publish(report, "Similar work", "similar.html", similar, summary, error) &&
           publish(report, "For Moodle", "feedback.zip", zip, summary, error);
}

Worksheet *open_worksheet(const char *path, const char *column, GError **error) {
    g_autoptr(Worksheet) worksheet = worksheet_load(path, error);
    return worksheet != NULL && worksheet_choose_column(worksheet, column, error)
               ? g_steal_pointer(&worksheet)
               : NULL;
}

bool publish_worksheet(OutputDir *output, Worksheet *worksheet, bool has_changed, GString *summary,
                       GError **error) {
    g_autofree char *path = join_path(output->folder, FILLED_WORKSHEET);
    if (worksheet != NULL) {
        g_string_append_c(summary, '\n');
        g_autoptr(GString) filled = worksheet_fill(worksheet, path, summary);
        return output_dir_put(output, FILLED_WORKSHEET, filled->str, filled->len, error);
    }
    if (!has_changed || !is_file(path)) {
        output_dir_keep(output, FILLED_WORKSHEET);
        return true;
    }
    if (!output_dir_set_aside(output, FILLED_WORKSHEET, error)) {
        return false;
    }
    g_string_append_printf(summary,
                           "  The old " FILLED_WORKSHEET " is out of date, and is now in %s\n"
                           "    Only --worksheet fills in a new one.\n",
                           output->aside);
    return true;
}

bool class_report_finish(ClassReport *report, bool is_only_exam, GString *summary, GError **error) {
    if (!publish_class(report, summary, error)) {
        return false;
    }
    announce(report, "Feedback", "students/", summary);
    g_string_append(summary, report->messages->str);
    report->has_changed |= output_dir_has_changed(report->output, "grades.csv");
    Worksheet *worksheet = report->options.worksheet;
    const bool is_done =
        publish_worksheet(report->output, is_only_exam ? worksheet : NULL,
                          report->has_changed || worksheet != NULL, summary, error) &&
        output_dir_close(report->output, summary, error);
    for (guint i = 0; report->options.notices != NULL && i < report->output->moved->len; i++) {
        add_message(report->options.notices, MSG_MOVED_ASIDE, report->output->moved->pdata[i],
                    report->output->aside);
    }
    return is_done;
}

bool class_report_has_changed(const ClassReport *report) {
    return report->has_changed;
}
