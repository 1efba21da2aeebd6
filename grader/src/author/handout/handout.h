/* examiner handout. */
#pragma once

#include "base/template.h"
#include "base/text.h"
#include "compile/draft.h"
#include "model/exam.h"
#include "run/compiled_exam.h"

/* ---- pruning.c ----
 *
 * Cuts out of an exam's tests all that is there for the hidden ones alone. The files are read as
 * pieces, each of which declares names and uses others. A piece goes if a hidden test leads to it
 * and nothing that stays does. */

typedef struct {
    GPtrArray *suites;       /* Copy: what is left of the sources in tests/<exam>/ itself. */
    GPtrArray *public_words; /* The parts, between slashes, of the strings in what is left; */
    GPtrArray *hidden_words; /* and of those in what was cut. */
} Pruned;

Pruned *prune_tests(const Exam *exam);
void pruned_free(Pruned *pruned);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pruned, pruned_free)

/* How surely some words mean a file or folder. */
typedef enum {
    NAMED_NOWHERE,
    NAMED_BY_FORMAT, /* "case%d.txt" */
    NAMED_OUTRIGHT,  /* With its ending or without. */
} Naming;

Naming naming_of(const GPtrArray *words, const char *name);

/* Whether the hidden tests name a file or folder more surely than the others do. */
bool is_withheld(const Pruned *pruned, const char *name);

/* ---- hidden.c ----
 *
 * Takes an exam's hidden tests out of its rubric and its baselines; pruning.c does the sources.
 * Returned strings belong to the caller. */

/* exam.ini without its comments, its hidden tests, or the groups that had no other. Fails if that
 * leaves a question with no test. */
char *public_rubric(const Exam *exam, GError **error);

/* Gives the handout's exam, `public`, what the reference does in each public plain test. The names
 * of the files and folders that those open are added to `data`. `folder` becomes enough of a
 * compiled exam for check_suites. */
bool add_baselines(const CompiledExam *compiled, const Exam *public, const char *folder,
                   GPtrArray *data, GError **error);

/* Likewise for the reference's leaks in the other public tests, which cost nobody. */
bool add_allowances(const CompiledExam *compiled, const Exam *public, GError **error);

/* ---- subject.c ---- */

/* subject/<exam>/README.md as one page, with its figures inside. The paths of the files that it
 * shows or links to, from the subject's folder, are added to `linked`. The caller frees all. */
char *subject_page(const Exam *exam, GPtrArray *linked, GError **error);

/* Markdown without its comments, for the caller to free. One in code is code, and stays. */
char *without_comments(const char *markdown);

/* ---- prebuilt.c ----
 *
 * A handout's hidden folder .grader, which is its grader's home. The student's grader and the judge
 * run on the teacher's libraries, the C library among them, which go along. The host runs beside
 * the student's code, and so on the student's C library: see host/old_libc.c. */

/* Whether it is a dotfile, or what an editor leaves: an old copy of a suite has its hidden tests.
 */
bool is_leftover(const char *name);

/* Copies a file, or a folder without its litter. */
bool copy_clean(const char *from, const char *to, GError **error);

/* Makes that folder beside the handout's exam, whose judge is built in `folder`. What the teacher
 * should know is added to `notes`. */
bool add_grader(const Exam *public, const char *folder, GString *notes, GError **error);

/* ---- surroundings.c ---- */

/* Writes one of templates/handout/ at `relative` in the handout. */
bool fill_in(const Exam *public, const char *name, const Content *content, const char *relative,
             GError **error);

/* The README, the Makefiles, and the settings for editors, containers, git and its hosts. */
bool add_surroundings(const Exam *public, GError **error);

/* ---- packing.c ----
 *
 * An exam as students get it: a folder that marks itself, and holds no answer. */

typedef struct {
    const char *output; /* A .tar.gz. */
    bool with_programs;
    bool without_grader; /* For an autograder, which has its own. */
} HandoutOptions;

/* Returns sentences on what was put in and left out. */
char *write_handout(const Exam *exam, HandoutOptions options, GError **error);
