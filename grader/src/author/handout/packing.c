/* Only what is named here is handed out, so that a teacher's other files stay private by default.
 */
#include "author/handout/handout.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/tarball.h"
#include "exam/catalog.h"
#include "marking/marking.h"
#include "model/cases.h"
#include "run/compiled_exam.h"
#include "student/assess.h"
#include "student/compare/compare.h"

/* These go whole. */
static const char *const test_folders[] = {"given", "probes", "scripts", NULL};

typedef struct {
    const Exam *exam;
    HandoutOptions options;
    const char *folder; /* For temporary files. */
    const char *top;    /* Of the handout. */
    GString *notes;     /* For the teacher. */
    const Pruned *pruned;
    const CompiledExam *compiled;
} Handout;

static guint count_hidden(const Exam *exam) {
    guint hidden = 0;
    FOR_EACH (const Question, question, exam->questions) {
        hidden += g_strv_length(question->hidden);
    }
    return hidden;
}

/* As exam_path, in the handout. */
static char *place(const Handout *handout, const char *folder, const char *relative) {
    return join_path(handout->top, folder, handout->exam->name, relative);
}

static bool copy_exam_file(const Handout *handout, const char *folder, const char *relative,
                           GError **error) {
    g_autofree char *from = exam_path(handout->exam, folder, relative);
    g_autofree char *to = place(handout, folder, relative);
    return copy_clean(from, to, error);
}

/* A text in Markdown loses its comments. */
static bool add_subject_file(const Handout *handout, const char *name, GError **error) {
    if (!g_str_has_suffix(name, ".md")) {
        return copy_exam_file(handout, "subject", name, error);
    }
    g_autofree char *from = exam_path(handout->exam, "subject", name);
    g_autofree char *to = place(handout, "subject", name);
    g_autofree char *text = read_text(from, error);
    g_autofree char *public = text != NULL ? without_comments(text) : NULL;
    return public != NULL && write_file(to, public, -1, error);
}

static bool add_subject(const Handout *handout, GError **error) {
    g_autoptr(GPtrArray) linked = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *rubric = public_rubric(handout->exam, error);
    g_autofree char *page = rubric != NULL ? subject_page(handout->exam, linked, error) : NULL;
    g_ptr_array_add(linked, g_strdup("README.md"));
    FOR_EACH (const char, name, linked) {
        if (page == NULL || !add_subject_file(handout, name, error)) {
            return false;
        }
    }
    g_autofree char *page_path = join_path(handout->top, "subject.html");
    g_autofree char *rubric_path = place(handout, "subject", "exam.ini");
    return write_file(page_path, page, -1, error) && write_file(rubric_path, rubric, -1, error);
}

/* It comes from the blank copy, since the teacher may have tried the exam in student_template/. */
static bool add_template_file(const Handout *handout, const char *name, GError **error) {
    g_autofree char *from = exam_blank_path(handout->exam, name);
    g_autofree char *to = place(handout, "student_template", name);
    g_autofree char *blanks = place(handout, "tests", "blank");
    g_autofree char *blank = join_path(blanks, name);
    return !g_file_test(from, G_FILE_TEST_EXISTS) ||
           (copy_clean(from, to, error) && copy_clean(from, blank, error));
}

/* They tell an editor how the files are compiled. */
static bool add_compile_flags(const Handout *handout, GError **error) {
    g_autofree char *own = exam_path(handout->exam, "student_template", "compile_flags.txt");
    g_autofree char *usual = home_path("grader/templates/handout/compile_flags.txt");
    g_autofree char *to = place(handout, "student_template", "compile_flags.txt");
    return copy_clean(is_file(own) ? own : usual, to, error);
}

static bool add_template(const Handout *handout, GError **error) {
    FOR_EACH_TEXT (name, handout->exam->files) {
        if (!add_template_file(handout, name, error)) {
            return false;
        }
    }
    return add_template_file(handout, "given", error) && add_compile_flags(handout, error);
}

/* Its folders are copied whole: what looks like litter may be a file that the program opens. */
static bool add_case(const Handout *handout, const Question *question, const char *name,
                     GError **error) {
    g_autofree char *folder = exam_cases_folder(handout->exam, question);
    g_autofree char *copy = place(handout, "tests", question->suite);
    g_auto(GStrv) parts = case_parts(folder, name);
    bool added = make_folder(copy, error);
    FOR_EACH_TEXT (part, parts) {
        g_autofree char *from = join_path(folder, part);
        g_autofree char *to = join_path(copy, part);
        added = added && (is_folder(to) || copy_tree(from, to, error));
    }
    return added;
}

static bool add_cases(const Handout *handout, const Question *question, GError **error) {
    g_auto(GStrv) names = exam_case_names(handout->exam, question);
    FOR_EACH_TEXT (name, names) {
        if (!list_contains(question->hidden, name) && !add_case(handout, question, name, error)) {
            return false;
        }
    }
    return true;
}

/* Copies what lies at `relative` in the exam's tests, but for what is the hidden tests' alone. The
 * teacher is told of each file of which that is not sure. */
static bool add_data(const Handout *handout, const char *relative, GError **error) {
    g_autofree char *from = exam_path(handout->exam, "tests", relative);
    g_autofree char *name = g_path_get_basename(relative);
    if (is_withheld(handout->pruned, name)) {
        g_string_append_printf(handout->notes, "Left out, as the hidden tests' own: %s\n",
                               relative);
        return true;
    }
    if (!is_folder(from)) {
        if (count_hidden(handout->exam) > 0 &&
            naming_of(handout->pruned->public_words, name) != NAMED_OUTRIGHT) {
            g_string_append_printf(handout->notes,
                                   "Handed out, though no public test names it: %s\n", relative);
        }
        return copy_exam_file(handout, "tests", relative, error);
    }
    g_autofree char *to = place(handout, "tests", relative);
    g_auto(GStrv) names = list_folder(from);
    bool added = make_folder(to, error);
    FOR_EACH_TEXT (inner, names) {
        g_autofree char *path = join_path(relative, inner);
        const bool is_wanted =
            !is_leftover(inner) || names_have(handout->pruned->public_words, inner);
        added = added && (!is_wanted || add_data(handout, path, error));
    }
    return added;
}

/* Unless it is there already, as a source or a question's cases are. */
static bool add_named_data(const Handout *handout, const char *name, GError **error) {
    g_autofree char *to = place(handout, "tests", name);
    return g_file_test(to, G_FILE_TEST_EXISTS) || add_data(handout, name, error);
}

/* A data file goes along if a public test names it. */
static bool add_if_needed(const Handout *handout, const char *name, GError **error) {
    g_autofree char *path = exam_path(handout->exam, "tests", name);
    if (is_folder(path) && g_strv_contains(test_folders, name)) {
        return copy_exam_file(handout, "tests", name, error);
    }
    const bool is_needed =
        is_folder(path) ? g_str_equal(name, "fixtures")
                        : !has_c_suffix(name) && names_have(handout->pruned->public_words, name);
    return !is_needed || add_named_data(handout, name, error);
}

static bool add_tests(const Handout *handout, GError **error) {
    g_autofree char *folder = exam_path(handout->exam, "tests", NULL);
    g_auto(GStrv) names = list_folder(folder);
    bool added = true;
    FOR_EACH (const Copy, suite, handout->pruned->suites) {
        g_autofree char *to = place(handout, "tests", suite->name);
        added = added && write_file(to, suite->source->text, -1, error);
    }
    FOR_EACH_TEXT (name, names) {
        added = added && add_if_needed(handout, name, error);
    }
    FOR_EACH (const Question, question, handout->exam->questions) {
        added = added && (question->kind != KIND_PROGRAM || add_cases(handout, question, error));
    }
    return added;
}

static bool add_programs(const Handout *handout, GError **error) {
    g_autofree char *programs = place(handout, "tests", MODEL_PROGRAMS);
    FOR_EACH (const Program, program, handout->exam->programs) {
        g_autofree char *output = join_path(programs, program->name);
        if (!build_model(handout->exam, program, handout->folder, output, error)) {
            return false;
        }
    }
    g_string_append(handout->notes,
                    "It has the model solutions as stripped programs, for make compare.\n");
    return true;
}

/* A handout is of use without them, so one that is left out is only noted. */
static bool add_recordings(const Handout *handout) {
    g_autofree char *tests = place(handout, "tests", NULL);
    g_string_append(handout->notes,
                    "It has no model program; PROGRAMS=1 adds them. For make compare:\n");
    FOR_EACH (const Program, program, handout->exam->programs) {
        g_autoptr(GError) reason = NULL;
        if (record_model(handout->exam, program, handout->folder, tests, &reason)) {
            g_string_append_printf(handout->notes, "  %s: one run is recorded.\n", program->name);
        } else {
            g_string_append_printf(handout->notes, "  %s: no run is recorded: %s.\n", program->name,
                                   reason->message);
        }
    }
    return true;
}

static bool add_plain_parts(const Handout *handout, const Exam *public, GError **error) {
    g_autoptr(GPtrArray) data = LIST_OF(g_free);
    bool added = add_baselines(handout->compiled, public, handout->folder, data, error);
    FOR_EACH (const char, name, data) {
        added = added && add_named_data(handout, name, error);
    }
    return added;
}

/* A hidden test that is still there, because a macro writes it, shows as one in no group. */
static bool prove_and_equip(const Handout *handout, GError **error) {
    g_autoptr(Exam) public = exam_load(handout->top, handout->exam->name, error);
    if (public == NULL || !add_plain_parts(handout, public, error) ||
        !add_allowances(handout->compiled, public, error) ||
        !build_judge(public, handout->folder, error) ||
        !check_suites(public, handout->folder, error)) {
        g_prefix_error(error, "the handout would not work (a hidden test must be written out as "
                              "Test(suite, name) { ... }): ");
        return false;
    }
    return handout->options.without_grader ||
           (add_surroundings(public, error) &&
            add_grader(public, handout->folder, handout->notes, error));
}

static char *describe(const Handout *handout) {
    return g_strdup_printf("Hidden tests left out: %u.\n%s", count_hidden(handout->exam),
                           handout->notes->str);
}

static char *assemble(const void *data, const char *folder, GError **error) {
    Handout handout = *(const Handout *)data;
    g_autofree char *parcel = join_path(folder, "parcel");
    g_autofree char *top = g_strdup_printf("%s/handout-%s", parcel, handout.exam->name);

    g_autoptr(GString) notes = g_string_new(NULL);
    g_autoptr(GPtrArray) exams = g_ptr_array_new();
    g_ptr_array_add(exams, (void *)handout.exam);
    g_autoptr(Grader) grader =
        grader_new(exams, (GraderOptions){.sandbox = SANDBOX_IF_POSSIBLE}, error);
    if (grader == NULL) {
        return NULL;
    }
    FOR_EACH (const Message, warning, grader_warnings(grader)) {
        g_string_append_printf(notes, "Note: %s\n", warning->text);
    }
    g_autoptr(Pruned) pruned = prune_tests(handout.exam);
    handout.compiled = grader_exam(grader, handout.exam);
    handout.pruned = pruned;
    handout.folder = folder;
    handout.top = top;
    handout.notes = notes;
    return add_subject(&handout, error) && add_template(&handout, error) &&
                   add_tests(&handout, error) &&
                   (handout.options.with_programs ? add_programs(&handout, error)
                                                  : add_recordings(&handout)) &&
                   prove_and_equip(&handout, error) &&
                   write_tarball(parcel, handout.options.output, error)
               ? describe(&handout)
               : NULL;
}

char *write_handout(const Exam *exam, HandoutOptions options, GError **error) {
    if (!exam->has_reference) {
        set_error(error, "a handout is made from the teacher's copy, which has reference/%s",
                  exam->name);
        return NULL;
    }
    return run_task(assemble, &(Handout){.exam = exam, .options = options}, error);
}
