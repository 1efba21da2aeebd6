/* The state of one build, which the files of this folder share. Others include build.h. */
#pragma once

#include "base/json.h"
#include "base/list.h"
#include "commands/building.h"
#include "compile/copy.h"
#include "compile/diagnostics.h"
#include "compile/symbols.h"

/* Ends the new name of a student's definition that the reference's has replaced. */
#define REPLACED_SUFFIX "_replaced"

/* What one run of the compiler turns into one object: a student's C file, or a probe. */
typedef struct {
    Copy *copy;
    const Question *probe_of; /* A probe owns its copy. */
    char *stem;               /* Of its object, its log and its prelude in the box. */
    GString *prelude;         /* Compiled before the file. */
    char *inputs;             /* A checksum of what was last compiled. */
    GPtrArray *diagnostics;
    Symbols *symbols;     /* NULL unless it compiled. */
    char *safe_prelude;   /* The prelude with which it compiled before headers were added. */
    bool takes_no_header; /* Adding them made it worse. */
    bool has_warned;      /* Its warnings are among the findings. */
    bool is_abandoned;
} Unit;

/* A function or variable that the exam asks for. */
typedef struct {
    const char *name;
    const char *file; /* Where it is expected. */
    Copy *home;       /* Where the definition that counts is, or NULL. */
    bool is_stub;
    const Source *template; /* With `required`, the template's definition; or NULL. */
    const Item *required;
    char *own_declaration; /* Once it is known to have another signature: that of its alias. */
} Answer;

/* Something that was set aside or never written, and why. */
typedef struct {
    char *file;
    GStrv names, mentions;
    json_t *findings;
} Loss;

typedef struct {
    const Submission *submission;
    const Exam *exam;
    const Question *only;
    const Sandbox *sandbox;
    const char *box;
    GPtrArray *copies;            /* Copy: the student's C files and headers. */
    GPtrArray *given;             /* Copy: the exam's own headers. */
    GPtrArray *templates;         /* Copy */
    GPtrArray *answers;           /* Answer */
    GPtrArray *units;             /* Unit */
    GPtrArray *losses;            /* Loss */
    GPtrArray *wrong_definitions; /* Question: those whose probe failed. */
    GHashTable *tried;            /* Repairs that are not to be tried twice. */
    json_t *questions, *findings, *reviews;
    bool whole;
} Workshop;

Workshop *workshop_new(const Submission *submission, const Question *only, const Sandbox *sandbox,
                       const char *box);
void workshop_free(Workshop *shop);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workshop, workshop_free)

/* These return NULL if there is none. */
Copy *find_copy(const GPtrArray *copies, const char *name);
Unit *find_unit(const Workshop *shop, const Copy *copy);

Unit *add_unit(Workshop *shop, Copy *copy, const Question *probe_of);
bool is_header(const Copy *copy);

/* The question's entry in the result. */
json_t *entry_of(const Workshop *shop, const Question *question);

/* Whether a question is to be built for, and is answered by functions or variables. */
bool wants_code(const Workshop *shop, const Question *question);

/* True only the first time that these words are given. */
bool first_try(Workshop *shop, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Takes a finding, and appends it unless the list has its equal. */
void add_finding(json_t *findings, json_t *finding);

/* Records that the code needed help to build: a note, a review, and the end of `whole`. */
void note_repair(Workshop *shop, const char *file, int line, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Records the loss of an item, or else of a bare name, and explains it with add_cause. */
Loss *add_loss(Workshop *shop, const char *file, const Item *item, const char *name);
void add_cause(Workshop *shop, Loss *loss, int line, const char *format, ...) G_GNUC_PRINTF(4, 5);

/* The first of a diagnostic's places that is in a student's file, or NULL. */
const Place *student_place(const Workshop *shop, const Diagnostic *diagnostic);

/* Adds a diagnostic to the findings, if it has such a place. */
void report_diagnostic(Workshop *shop, const Diagnostic *diagnostic);

/* Writes a file that the sandbox's user can read. */
bool write_in_box(const Workshop *shop, const char *name, const char *text, GError **error);
