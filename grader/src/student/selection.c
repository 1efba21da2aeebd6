#include "student/selection.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "csource/lexer.h"
#include "exam/catalog.h"
#include "intake/intake.h"
#include "student/questions.h"

void request_clear(WorkRequest *request) {
    g_free(request->exam);
    g_free(request->question);
    g_free(request->program);
    g_free(request->path);
}

static void work_free(void *data) {
    Work *work = data;
    g_free(work->path);
    g_free(work);
}

void selection_free(Selection *selection) {
    g_clear_pointer(&selection->exams, g_ptr_array_unref);
    g_clear_pointer(&selection->questions, g_ptr_array_unref);
    g_ptr_array_unref(selection->works);
    g_free(selection);
}

static GPtrArray *load_nearby_exams(const char *name, GError **error) {
    g_autofree char *here = g_get_current_dir();
    g_autofree char *own = g_path_get_basename(here);
    g_autofree char *template = join_path("../../student_template", own);
    g_autofree char *rubric = join_path("../../subject", own, "exam.ini");
    if (!is_file(rubric) || !is_inside(".", template)) {
        return load_exams(NULL, name, error);
    }
    return load_exams("../..", name != NULL ? name : own, error);
}

static char *list_programs(const GPtrArray *exams) {
    GString *known = g_string_new(NULL);
    FOR_EACH (const Exam, exam, exams) {
        FOR_EACH (const Program, program, exam->programs) {
            g_string_append_printf(known, "\n  P=%s", program->name);
        }
    }
    return g_string_free(known, FALSE);
}

/* The name of the file that holds its main will do too, since that is what a shell completes. */
static bool names_program(const char *name, const Program *program) {
    return g_ascii_strcasecmp(name, program->name) == 0 || g_str_equal(name, program->sources[0]);
}

static const Program *find_program(const GPtrArray *exams, const char *name, const Exam **owner,
                                   GError **error) {
    const Program *found = NULL;
    FOR_EACH (const Exam, exam, exams) {
        FOR_EACH (const Program, program, exam->programs) {
            if (names_program(name, program) && found != NULL && *owner != exam) {
                set_error(error, "both %s and %s have a program %s: add EXAM=%s or EXAM=%s",
                          (*owner)->name, exam->name, name, (*owner)->name, exam->name);
                return NULL;
            }
            if (names_program(name, program)) {
                found = program;
                *owner = exam;
            }
        }
    }
    if (found == NULL) {
        g_autofree char *known = list_programs(exams);
        set_error(error, "there is no program \"%s\". Choose one of these:%s", name, known);
    }
    return found;
}

/* Takes ownership of the path. */
static void add_work(Selection *selection, const Exam *exam, char *path) {
    Work *work = g_new(Work, 1);
    *work = (Work){exam, path};
    g_ptr_array_add(selection->works, work);
}

static bool holds_exam_file(const char *folder, const Exam *exam) {
    FOR_EACH_TEXT (name, exam->files) {
        g_autofree char *path = join_path(folder, name);
        if (is_file(path)) {
            return true;
        }
    }
    return false;
}

/* A folder may be laid out like student_template/, with one of its own for each exam. */
static bool add_works_at(Selection *selection, const GPtrArray *exams, const char *path,
                         GError **error) {
    FOR_EACH (const Exam, exam, exams) {
        g_autofree char *inner = join_path(path, exam->name);
        if (holds_exam_file(inner, exam) && !holds_exam_file(path, exam)) {
            add_work(selection, exam, g_steal_pointer(&inner));
        }
    }
    if (selection->works->len > 1) {
        return true;
    }
    g_ptr_array_set_size(selection->works, 0);
    g_autoptr(Submission) submission = intake_student(path, exams, error);
    if (submission != NULL) {
        add_work(selection, submission->exam, g_strdup(path));
    }
    return submission != NULL;
}

static bool add_works(Selection *selection, const Exam *owner, const char *path, GError **error) {
    g_autoptr(GPtrArray) exams = g_ptr_array_new();
    FOR_EACH (Exam, exam, selection->exams) {
        if (owner == NULL || exam == owner) {
            g_ptr_array_add(exams, exam);
        }
    }
    if (path != NULL) {
        return add_works_at(selection, exams, path, error);
    }
    FOR_EACH (const Exam, exam, exams) {
        add_work(selection, exam, exam_path(exam, "student_template", NULL));
    }
    return true;
}

static bool find_target(Selection *selection, const WorkRequest *request, const Exam **owner,
                        GError **error) {
    const GPtrArray *exams = selection->exams;
    if (request->question != NULL) {
        selection->questions = choose_questions(exams, request->question, owner, error);
        return selection->questions != NULL;
    }
    if (request->program != NULL) {
        selection->program = find_program(exams, request->program, owner, error);
        return selection->program != NULL;
    }
    return true;
}

Selection *select_work(const WorkRequest *request, GError **error) {
    Selection *selection = g_new(Selection, 1);
    *selection = (Selection){.exams = load_nearby_exams(request->exam, error),
                             .works = g_ptr_array_new_with_free_func(work_free)};
    const Exam *owner = NULL;
    if (selection->exams == NULL || !find_target(selection, request, &owner, error) ||
        !add_works(selection, owner, request->path, error)) {
        g_clear_pointer(&selection, selection_free);
    }
    return selection;
}

Submission *read_work(const Work *work, GError **error) {
    g_autoptr(GPtrArray) exams = g_ptr_array_new();
    g_ptr_array_add(exams, (void *)work->exam);
    g_autoptr(Submission) submission = intake_student(work->path, exams, error);
    if (submission != NULL && submission->refusal != NULL) {
        set_error(error, "cannot read %s: %s", work->path, submission->refusal);
        return NULL;
    }
    return g_steal_pointer(&submission);
}

static bool is_started(const Work *work) {
    g_autoptr(Submission) written = read_work(work, NULL);
    g_autoptr(Submission) blank = submission_of_exam(work->exam, "student_template");
    if (written == NULL) {
        return true; /* Marking it will show the cause. */
    }
    FOR_EACH (const SourceFile, file, written->files) {
        const SourceFile *original = submission_file(blank, file->name);
        if (original != NULL && !g_str_equal(original->text, file->text)) {
            return true;
        }
    }
    return false;
}

GPtrArray *started_works(const Selection *selection) {
    GPtrArray *started = g_ptr_array_new();
    FOR_EACH (Work, work, selection->works) {
        if (selection->works->len > 1 && is_started(work)) {
            g_ptr_array_add(started, work);
        }
    }
    if (started->len == 0) {
        g_ptr_array_extend(started, selection->works, NULL, NULL);
    }
    return started;
}

const Work *single_work(const Selection *selection, GError **error) {
    g_autoptr(GPtrArray) started = started_works(selection);
    if (started->len == 1) {
        return started->pdata[0];
    }
    g_autoptr(GString) known = g_string_new(NULL);
    FOR_EACH (const Work, work, started) {
        g_string_append_printf(known, "\n  EXAM=%s", work->exam->name);
    }
    set_error(error, "which exam? Add one of these to the command:%s", known->str);
    return NULL;
}

const Work *work_of_call(const Selection *selection, const char *call, GError **error) {
    g_autoptr(GPtrArray) tokens = lex(call != NULL ? call : "");
    FOR_EACH (const Token, token, tokens) {
        const Work *found = NULL;
        int count = 0;
        FOR_EACH (const Work, work, selection->works) {
            if (exam_question_defining(work->exam, token->text) != NULL) {
                found = work;
                count++;
            }
        }
        if (count == 1) {
            return found;
        }
    }
    return single_work(selection, error);
}

bool require_program(Selection *selection, GError **error) {
    const Work *work = selection->works->pdata[0];
    const GPtrArray *programs = work->exam->programs;
    if (selection->program == NULL && selection->works->len == 1 && programs->len == 1) {
        selection->program = programs->pdata[0];
    }
    g_autofree char *known = list_programs(selection->exams);
    return selection->program != NULL ||
           set_error(error, "which program? Add one of these to the command:%s", known);
}

bool lacks_blank_copy(const Work *work) {
    FOR_EACH_TEXT (name, work->exam->files) {
        g_autofree char *blank = exam_blank_path(work->exam, name);
        g_autofree char *written = join_path(work->path, name);
        if (is_inside(written, blank)) {
            return true;
        }
    }
    return false;
}

char *shown_path(const char *path) {
    g_autofree char *here = g_get_current_dir();
    g_autofree char *prefix = g_strconcat(here, "/", NULL);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    if (g_str_equal(absolute, here)) {
        return g_strdup(".");
    }
    return g_strdup(g_str_has_prefix(absolute, prefix) ? absolute + strlen(prefix) : absolute);
}
