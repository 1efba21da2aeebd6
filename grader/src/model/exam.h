/* An exam, as subject/<name>/exam.ini describes it. No list in here is ever NULL. */
#pragma once

#include "model/comparison.h"
#include "model/rule.h"

typedef enum {
    KIND_CODE,       /* Functions, variables or a main, marked by a suite. */
    KIND_TEXT,       /* Written answers, marked by a suite that reads the file. */
    KIND_DEFINITION, /* Constants or types, marked by the probe tests/<exam>/probes/<suite>.c. */
    KIND_PROGRAM,    /* A main, marked by the cases in tests/<exam>/<suite>/. */
    KIND_QUALITY,    /* Marked by the grader's own checks of the source. */
} QuestionKind;

/* What the groups of a KIND_QUALITY question may list. */
extern const char *const STYLE_CHECK_NAMES[];

/* What a fault costs, as a share of its question. Each is PENALTY_OFF unless exam.ini names it:
 * then nothing of that kind is mended, and a memory error fails its test. */
typedef struct {
    double typo;
    double slip;
    double memory;
    double wording; /* A tenth, where there is a price for slips. */
} Penalties;

#define PENALTY_OFF (-1.0)
#define NO_PENALTIES ((Penalties){PENALTY_OFF, PENALTY_OFF, PENALTY_OFF, PENALTY_OFF})

#define LEAK_HINT "leak"

/* Tests that earn their share of a question together or not at all. */
typedef struct {
    char *name;
    double weight;
    GStrv tests;
    int line;
} Group;

/* Files that are linked together. Every C file of the exam is in at least one program. */
typedef struct {
    char *name;
    GStrv sources;    /* The first holds main. Names that start with given/ are the exam's. */
    GStrv libraries;  /* pkg-config names that the given code needs outside the grader. */
    bool is_recorded; /* A handout may hold a run of the reference's. */
    int line;
} Program;

typedef struct {
    char *id;    /* part1.q2 */
    char *suite; /* part1_q2: the id as a C name. */
    char *title;
    QuestionKind kind;
    double points;
    bool bonus;
    char *file;             /* Where the answer is expected; NULL for quality. */
    const Program *program; /* The first program built from that file, or NULL. */
    GStrv defines;          /* The names that the answer defines. */
    GStrv uses;             /* Other questions' names, for which the reference's may stand in. */
    Penalties penalties;    /* Its own, or else the exam's. */
    Rule rules[RULE_KINDS]; /* Likewise, each. */
    GStrv suites;           /* The plain suites that mark it, if not the one of its own name. */
    bool failing_malloc;    /* Its plain tests also run with each allocation failing in turn. */
    GStrv hints;
    GStrv hint_groups; /* For each, the group that it helps with, LEAK_HINT, or "". */
    GStrv hidden;      /* Tests that stay out of the handout. */
    Comparison compare;
    double tolerance;      /* If it compares numbers. */
    double further_inputs; /* How many to make from a program's cases. */
    GPtrArray *groups;     /* Group. With none, its plain tests earn equal shares. */
    int line;
    char *identity; /* What it asks for, as a digest: no id or rewording changes it. Or NULL. */
    char
        *statement; /* Only in a marked class: the subject's words for a written answer, or NULL. */
    bool depends_on_timing; /* Its exam has processes, so no slip is mended. */
} Question;

typedef struct {
    char *name;
    char *title;
    char *root; /* The absolute path of the folder that holds subject/, tests/ and the others. */
    bool has_reference; /* False in a handout, where questions run as written. */
    bool may_be_plain;  /* A file of its tests includes Criterion, and does not name judge.h. */
    double out_of;
    bool is_capped;      /* The questions are meant to add up to more than `out_of`. */
    bool reveals_hidden; /* Feedback shows a hidden test as it shows any other. */
    double leak_penalty; /* The share of a question that a leak costs. */
    Penalties penalties;
    Rule rules[RULE_KINDS];
    double style_penalty; /* The points that the worst style costs. */
    char *deadline;       /* As parse_instant reads it, or NULL. */
    double late_per_day;  /* The points that each day late costs. */
    double grace_minutes; /* Added to every deadline. */
    double cpu_seconds;   /* For each test. */
    double wall_seconds;  /* Far longer: it only stops code that waits without computing. */
    GStrv files;          /* What a student hands in. */
    bool any_file_name;   /* Its source files may be handed in under any names. */
    bool has_processes;   /* Code may start processes and threads. */
    GStrv flags;          /* For GCC: -D, -U, -std and -l. */
    GPtrArray *questions; /* Question */
    GPtrArray *programs;  /* Program */
    int line;
} Exam;

/* An exam with the default settings and no question; and a question for it, likewise. */
Exam *exam_new(const char *root, const char *name);
Question *exam_add_question(Exam *exam, const char *id);

void exam_free(Exam *exam);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Exam, exam_free)

/* <root>/<folder>/<name>/<relative>, for the caller to free. `relative` may be NULL. */
char *exam_path(const Exam *exam, const char *folder, const char *relative);

/* A file or folder of the template as it was handed out, for the caller to free. Students work in
 * student_template/ itself, so the copy in tests/<name>/blank/ is preferred where there is one. */
char *exam_blank_path(const Exam *exam, const char *relative);

/* Whether it has one .c file, which may have any name; and whether a name is of a supplied
 * object or archive. */
bool exam_takes_one_file(const Exam *exam);
bool is_compiled_file(const char *name);

/* A program's name as the stem of its library's, for the caller to free. */
char *program_stem(const char *name);

/* Whether a KIND_TEXT question is answered in this file. */
bool exam_is_answer_sheet(const Exam *exam, const char *file);

/* What the questions add up to, bonus aside. It need not be `out_of`. */
double exam_points(const Exam *exam);

/* These return NULL if there is no such thing. An id matches in any letter case. */
const Question *exam_question(const Exam *exam, const char *id);
const Question *exam_question_defining(const Exam *exam, const char *name);
const Program *exam_program(const Exam *exam, const char *name);

/* Where a KIND_PROGRAM question keeps its cases, for the caller to free. */
char *exam_cases_folder(const Exam *exam, const Question *question);

/* The names of its cases (see cases.h), for the caller to free. */
GStrv exam_case_names(const Exam *exam, const Question *question);

/* Whether it is answered by functions or a main. */
bool question_is_code(const Question *question);

/* Whether its typos are to be mended, and its slips searched for. Only code has slips. */
bool question_mends_typos(const Question *question);
bool question_mends_slips(const Question *question);

/* Whether more inputs are made from its cases, for the reference to answer. */
bool question_has_further_inputs(const Exam *exam, const Question *question);

/* Whether right answers in other words keep their credit. Only a program's cases have wording. */
bool question_forgives_wording(const Question *question);

/* Whether one of the question's groups lists this test. */
bool question_has_test(const Question *question, const char *test);
