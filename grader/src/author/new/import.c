#include "author/new/new_exam.h"

#include "base/encoding.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "csource/shape.h"
#include "exam/catalog.h"
#include "marking/marking.h"
#include "report/feedback.h"
#include "report/terminal.h"
#include "sandbox/pool.h"
#include "score/score.h"

#include <stdio.h>

/* ---- The rubric and the statement ---- */

static void append_list(GString *text, const char *key, const GPtrArray *names) {
    g_autofree char *joined = names_joined(names, ", ");
    if (names->len > 0) {
        g_string_append_printf(text, "%s = %s\n", key, joined);
    }
}

static GPtrArray *sources_of(const Exercise *exercise) {
    GPtrArray *sources = LIST_OF(g_free);
    GPtrArray *objects = LIST_OF(g_free);
    bool has_main = false;
    FOR_EACH (const Part, part, exercise->parts) {
        const bool is_main = part->role != ROLE_TEST && names_have(part->exports, "main");
        const char *folder = part->role == ROLE_GIVEN ? "given/" : "";
        if (part->role == ROLE_GIVEN && part->source == NULL) {
            g_ptr_array_add(objects, g_strconcat(folder, part->name, NULL));
        } else if (g_str_has_suffix(part->name, ".c") &&
                   (part->role == ROLE_SOLUTION || (is_main && !has_main))) {
            g_ptr_array_insert(sources, is_main && !has_main ? 0 : -1,
                               g_strconcat(folder, part->name, NULL));
        }
        has_main |= is_main;
    }
    g_ptr_array_extend_and_steal(sources, objects);
    return sources;
}

static void append_files(GString *text, const Exercise *exercise, const char *name) {
    g_autoptr(GPtrArray) files = LIST_OF(g_free);
    g_autoptr(GPtrArray) sources = sources_of(exercise);
    const char *linked = exercise->recipe.program;
    const char *program =
        linked != NULL && g_regex_match_simple("^[A-Za-z][\\w.-]*$", linked, G_REGEX_RAW, 0)
            ? linked
            : name;
    FOR_EACH (const Part, part, exercise->parts) {
        if (part->role == ROLE_SOLUTION) {
            names_add(files, part->name);
        }
    }
    append_list(text, "files", files);
    g_string_append(text, "any_file_name = yes\n");
    FOR_EACH (const char, flag, exercise->recipe.flags) {
        g_autofree char *word =
            strpbrk(flag, " '\"\\#") != NULL ? g_shell_quote(flag) : g_strdup(flag);
        g_string_append_printf(text, "%s %s%s", flag_index == 0 ? "flags =" : "", word,
                               flag_index + 1 == exercise->recipe.flags->len ? "\n" : "");
    }
    g_string_append_printf(text,
                           "# What a typo, a slip of logic, a memory error and a leak cost, as "
                           "shares of their question.\n"
                           "typo_penalty = 0.1\nslip_penalty = 0.3\nmemory_penalty = "
                           "0.4\nleak_penalty = 0.15\n\n[program %s%s]\n",
                           g_ascii_isalpha(*program) ? "" : "p", program);
    append_list(text, "sources", sources);
}

static const Part *home_of_suite(const Exercise *exercise, const Suite *suite) {
    return part_defining(exercise, ROLE_SOLUTION, suite->defines->pdata[0]);
}

/* A suite that calls nothing of the student's would give its points away. */
static int points_of(const Suite *suite) {
    return suite->calls->len > 0 ? suite->tests : 0;
}

static void append_question(GString *text, const Exercise *exercise, const Suite *suite) {
    g_string_append_printf(text, "\n[question %s]\n", suite->id);
    append_list(text, "title", suite->defines);
    g_string_append_printf(text, "points = %d\nfile = %s\n", points_of(suite),
                           home_of_suite(exercise, suite)->name);
    append_list(text, "defines", suite->defines);
    append_list(text, "uses", suite->uses);
    if (!g_str_equal(suite->id, suite->name)) {
        g_string_append_printf(text, "suites = %s\n", suite->name);
    }
}

static int count_points(const Exercise *exercise) {
    int points = 0;
    FOR_EACH (const Suite, suite, exercise->suites) {
        points += points_of(suite);
    }
    return points;
}

static char *rubric_of(const Exercise *exercise, const char *name) {
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    "# The rubric. The grader's docs/reference.md explains each setting.\n\n"
                    "[exam]\ntitle = %s\nout_of = %d\n",
                    name, count_points(exercise));
    append_files(text, exercise, name);
    FOR_EACH (const Suite, suite, exercise->suites) {
        append_question(text, exercise, suite);
    }
    return g_string_free(text, FALSE);
}

static char *statement_of(const Exercise *exercise, const char *name, GError **error) {
    if (exercise->statement != NULL) {
        return read_text(exercise->statement, error);
    }
    GString *text = g_string_new(NULL);
    g_string_printf(text, "# %s\n", name);
    FOR_EACH (const Suite, suite, exercise->suites) {
        g_string_append_printf(text, "\n## %s\n\n", suite->id);
        FOR_EACH (const char, function, suite->defines) {
            const Part *home = part_defining(exercise, ROLE_SOLUTION, function);
            g_autofree char *declaration =
                declaration_of(home->source, source_definition(home->source, function), function);
            g_string_append_printf(text, "- In `%s`, write `%s`.\n", home->name, declaration);
        }
    }
    return g_string_free(text, FALSE);
}

/* ---- The folders ---- */

/* Takes over the text; NULL is an error that is already set. */
static bool put(const Exam *exam, const char *folder, const char *below, const char *name,
                char *text, GError **error) {
    g_autofree char *owned = text;
    g_autofree char *path = join_path(exam->root, folder, exam->name, below, name);
    return owned != NULL && write_file(path, owned, -1, error);
}

static bool put_part(const Exam *exam, const Exercise *exercise, const Part *part, GError **error) {
    if (part->source == NULL) {
        g_autofree char *copy =
            part->role == ROLE_TEST
                ? exam_path(exam, "tests", part->name)
                : join_path(exam->root, "student_template", exam->name, "given", part->name);
        g_autofree char *folder = g_path_get_dirname(copy);
        return make_folder(folder, error) && copy_tree(part->path, copy, error);
    }
    if (part->role == ROLE_TEST) {
        return put(exam, "tests", "", part->name, flattened(exercise, part), error);
    }
    if (part->role == ROLE_GIVEN) {
        return put(exam, "student_template", "given", part->name, flattened(exercise, part), error);
    }
    return put(exam, "reference", "", part->name, flattened(exercise, part), error) &&
           put(exam, "student_template", "", part->name, stubs_of(exercise, part), error) &&
           put(exam, "tests", "blank", part->name, stubs_of(exercise, part), error);
}

bool write_imported(const Exercise *exercise, const char *root, const char *name, GError **error) {
    g_autoptr(Exam) exam = exam_new(root, name);
    bool is_written =
        put(exam, "subject", "", "exam.ini", rubric_of(exercise, name), error) &&
        put(exam, "subject", "", "README.md", statement_of(exercise, name, error), error);
    FOR_EACH (const Part, part, exercise->parts) {
        is_written = is_written && put_part(exam, exercise, part, error);
    }
    return is_written;
}

/* ---- What the teacher is told ---- */

static void print_marks(const ExamResult *result) {
    const FeedbackStyle style = {.colour = wants_colour()};
    g_autofree char *table = feedback_table(result, style);
    printf("\nYour solution gets:\n%s", table);
    FOR_EACH (const Mark, mark, result->marks) {
        if (mark->points < mark->out_of) {
            g_autofree char *details = feedback_question(result, mark, style);
            printf("\n%s", details);
        }
    }
    fflush(stdout);
    print_warnings(result->reasons);
}

int mark_imported(const char *root, const char *name) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) exams = load_exams(root, name, &error);
    const GraderOptions options = {SANDBOX_IF_POSSIBLE, .reveal_answers = true, .skip_slips = true,
                                   .cores = count_cores()};
    g_autoptr(Grader) grader = exams != NULL ? grader_new(exams, options, &error) : NULL;
    g_autoptr(Submission) solution =
        grader ? submission_of_exam(exams->pdata[0], "reference") : NULL;
    g_autoptr(Record) record = grader ? mark_submission(grader, solution, NULL, &error) : NULL;
    if (record == NULL) {
        return report_error(error);
    }
    messages_extend(record->reviews, grader_warnings(grader));
    g_autoptr(ExamResult) result = score_submission(solution, record, NULL);
    print_marks(result);
    return result->total < result->out_of ? EXIT_SHORT : 0;
}

static void print_names(const char *title, const GPtrArray *names) {
    enum { LONGEST_LIST = 300 };
    g_autofree char *joined = names_joined(names, ", ");
    g_autofree char *start = shorten(joined, LONGEST_LIST);
    g_autofree char *safe = printable(start);
    if (names->len > 0) {
        printf("  - %s: %s\n", title, safe);
    }
}

static void print_sharing(const Exercise *exercise) {
    g_autoptr(GPtrArray) untested = LIST_OF(g_free);
    FOR_EACH (const char, function, exercise->functions) {
        const Suite *first = suite_marking(exercise, function);
        FOR_EACH (const Suite, suite, exercise->suites) {
            if (suite != first && points_of(suite) > 0 && names_have(suite->defines, function)) {
                printf("  - %s and %s both mark %s, so a fault there costs in each.\n"
                       "    One question can take both: suites = %s, %s\n",
                       first->name, suite->name, function, first->name, suite->name);
            }
        }
        if (first == NULL) {
            names_add(untested, function);
        }
    }
    print_names("No test calls these, so they earn nothing", untested);
}

void print_open_choices(const Exercise *exercise) {
    printf("\nLeft for you to decide:\n"
           "  - The points, in exam.ini. Each test is worth 1 for now, so the exam is out of %d.\n"
           "  - Whether each question `defines` the functions that its suite is there for.\n",
           count_points(exercise));
    print_sharing(exercise);
    print_names("These files were left out, since the tests are not built with them",
                exercise->left_out);
    print_names("These flags of the Makefile were left out", exercise->recipe.left_out);
    FOR_EACH (const Suite, suite, exercise->suites) {
        if (points_of(suite) == 0) {
            printf("  - %s calls no function of the solution, so it is worth 0.\n", suite->name);
        }
    }
    printf("  - Which tests count only together (`group`), so that easy ones earn nothing alone.\n"
           "  - Any rules, such as functions that are forbidden, and any `hidden` tests.\n"
           "  - Whether the template gives too much away: it keeps your headers, and the comment\n"
           "    above each function.\n");
    if (exercise->statement == NULL) {
        printf("  - The statement, README.md, which only lists the functions.\n");
    }
}
