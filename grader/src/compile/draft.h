/* A Draft is a submission's C code on its way to being built: working copies of its files, as the
 * edits so far have left them, and what came of compiling each. compile/ and mend/ only read it;
 * mend/build.c brings it up to date with what they return. */
#pragma once

#include "compile/object.h"
#include "csource/call_graph.h"
#include "csource/source.h"
#include "model/edit.h"
#include "model/submission.h"

/* The working copy of one file. No edit moves a line, so messages name the student's own lines. */
typedef struct {
    char *name;
    Source *source;
    GPtrArray *insertions; /* Edit: lines of the grader's, which are not part of `source`. */
    bool is_fallback;      /* It is the template's, since the student handed in none. */
} Copy;

/* What the compiler turns into one object: a student's C file, or the probe of a definition. */
typedef struct {
    Copy *copy;
    const Question *probe_of;
    char *stem;        /* Of its files in the box. */
    Copy *prelude;     /* Text of the grader's that is compiled before the file. */
    Object *object;    /* From the last time that it was compiled. */
    int sound_prelude; /* The length of the prelude when it last compiled without error. */
    bool is_reported;  /* Its warnings are among the findings. */
    bool is_abandoned;
    bool traps_overflow; /* A signed number that overflows stops the program. */
    guint typos_seen;    /* How many typos the draft had when its object was last up to date. */
    GPtrArray *warnings; /* Finding: those of its warnings that mending a typo may take back. */
} Unit;

/* A function or variable that the exam asks for. See answer.h. */
typedef struct {
    const char *name;
    const char *file; /* Where it is expected. */
    Copy *home;       /* Where the definition that counts is, or NULL. */
    bool is_stub;
    const Source *template; /* With `required`, the template's definition; or NULL. */
    const Item *required;
} Answer;

/* Something that was set aside or never written. */
typedef struct {
    char *file;
    GPtrArray *names; /* What it defined. */
    GStrv mentions;
    GPtrArray *findings;   /* Finding: why it is lost. */
    const Answer *retired; /* If it is an answer with another signature, which lives on renamed; */
    char *alias;           /* and then the declaration of its new name. */
} Loss;

/* A typo that was mended, by one or more of the draft's edits. */
typedef struct {
    Edit *edit; /* Sums them up, to be shown and charged. Its texts say which mistake it is. */
    int last_removed; /* If a statement was set aside, the line on which it ended; or 0. */
} Typo;

/* A guess at a typo that was not chosen, though the compiler may like it as well. */
typedef struct {
    char *name;
    const Typo *chosen;
} Rival;

typedef struct {
    const Exam *exam;
    const Question *only;      /* The one question to build for, or NULL for all. */
    GPtrArray *copies;         /* Copy: the student's C files and headers. */
    GPtrArray *given;          /* Copy: the exam's own headers. */
    GPtrArray *templates;      /* Copy */
    const GPtrArray *supplied; /* See Compiler. */
    GPtrArray *of_suites;      /* Names: the functions that plain suites define, */
    GPtrArray *of_fixtures;    /* and those of the fixtures. */
    GPtrArray *answers;        /* Answer */
    GPtrArray *units;          /* Unit */
    GPtrArray *edits;          /* Edit: all that were made, in order. */
    GPtrArray *losses;         /* Loss */
    GPtrArray *attempts;       /* Names of the repairs that are not to be tried twice. */
    GPtrArray *typos;          /* Typo */
    GPtrArray *offers;         /* Names: the places where code that compiles looks like a typo, */
    const GPtrArray *rewrites; /* and those of them that are to be mended in this build; or NULL. */
    GPtrArray *rivals; /* Rival: other guesses at its typos. They may be among the rewrites too. */
    gsize effort;      /* How much text was searched for typos. */
    int trials;        /* How many guesses at typos were compiled. */
} Draft;

/* It has no answers or units yet. A student's copy of a given file is ignored, and the template
 * supplies a header that was not handed in. NULL if the exam's files cannot be read. */
Draft *draft_new(const Submission *submission, const Question *only, GError **error);
void draft_free(Draft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, draft_free)

/* A probe takes over its copy. */
Unit *draft_add_unit(Draft *draft, Copy *copy, const Question *probe_of);

/* Takes over a list's Edits and makes them. Items and tokens of the edited files are then gone. */
void draft_apply(Draft *draft, GPtrArray *edits);

/* Copies of a submission's C files and headers. */
GPtrArray *copies_of(const Submission *submission);

Copy *copy_new(const char *name, const char *text);
void copy_free(Copy *copy);
void loss_free(Loss *loss);
void typo_free(Typo *typo);

bool typo_is_in(const Typo *typo, const Copy *copy, const Item *item);

/* How many statements of a function were set aside. */
int count_removals(const Draft *draft, const Copy *copy, const Item *item);

/* The text for the compiler, insertions included. */
GString *copy_render(const Copy *copy);

bool is_header(const Copy *copy);

/* Whether a question is to be built for, and is answered by functions or variables. */
bool wants_code(const Draft *draft, const Question *question);

/* These return NULL if there is none. */
Copy *find_copy(const GPtrArray *copies, const char *name);
Unit *find_unit(const Draft *draft, const Copy *copy);
Unit *unit_defining(const GPtrArray *units, const char *name);
const Name *find_declaration(const GPtrArray *copies, const char *name);
const Item *item_at(const Copy *copy, const Location *place);

/* The first of a diagnostic's places that is in a student's file, or NULL. */
const Location *student_place(const Draft *draft, const Diagnostic *diagnostic);

/* A copy, followed by those of the student's files that it includes, directly or not. */
GPtrArray *copies_seen_by(const Draft *draft, const Copy *copy);
bool copy_sees(const Draft *draft, const Copy *copy, const Copy *other);

/* Whether one of the student's files includes this one; and whether it is compiled in any way. */
bool is_included(const Draft *draft, const Copy *copy);
bool is_in_use(const Draft *draft, const Copy *copy);

/* Whether a name is among the losses: those of one file, or of any if `file` is NULL. */
bool is_lost(const Draft *draft, const char *file, const char *name);

/* The graph of a list of Copies; and that of a draft's headers and of the C files that it uses. */
CallGraph *graph_of_copies(const GPtrArray *copies, Edges edges);
CallGraph *graph_of_draft(const Draft *draft);
