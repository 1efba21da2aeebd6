/* The one driver of GCC: each command line that the grader gives it, and the running of them. A
 * sandbox is slow to start, so commands are gathered into a shell script. reading.h reads what
 * comes back. */
#pragma once

#include "base/list.h"
#include "model/exam.h"
#include "sandbox/shell.h"

typedef enum {
    GCC_ANSWER,      /* Compiles a student's file or a stand-in, with the memory checks. */
    GCC_PLAIN_SUITE, /* Compiles tests that are loaded beside those. */
    GCC_EXAM_CODE,   /* Given code and fixtures, which nothing checks. */
    GCC_JUDGE,       /* Judged suites. */
    GCC_AS_WRITTEN,  /* A whole program, as the subject says that it is compiled. */
    GCC_TRIAL,       /* Only says whether code compiles, as strictly as GCC 14. */
    GCC_EXPAND,      /* Only the preprocessor, without the system's headers. */
    GCC_LINK,        /* Links a library, and compiles its stubs. */
    GCC_LINK_ONLY,   /* The same with no stubs, start files or libgcc; options are ld's own. */
} GccUse;

/* Starts a command on a line of a script. The rest of the line is the caller's to append. */
void append_gcc(GString *script, GccUse use);

/* Appends words, each of which the shell takes as it is. */
#define append_words(script, ...) append_word_list(script, TEXTS(__VA_ARGS__))
void append_word_list(GString *script, const char *const *words);

/* Appends exam.ini's `flags`. In a command that links, they come after the files. */
#define append_flags(script, exam) append_word_list(script, (const char *const *)(exam)->flags)

/* Appends what pkg-config says of a library. Fails, naming its package, if it is not installed. */
bool append_library(GString *script, const char *library, GError **error);

/* Adds the public names that a compiled object or an archive defines. */
void add_defined_names(GPtrArray *names, const char *path);

/* Those of all the objects and archives among an exam's sources. */
GPtrArray *names_of_objects(const Exam *exam);

/* Where the tools run. */
typedef struct {
    const Sandbox *sandbox;    /* NULL for code that is trusted. */
    const char *box;           /* For such code, it may be NULL too. */
    const GPtrArray *supplied; /* Names: those of the given objects and libraries; or NULL. */
    const Shell *shell; /* One that is running in the box; or NULL to start a sandbox each time. */
    int cores;          /* How many commands may run at once; 0 means one. */
} Compiler;

/* Ends the line of a command that needs no other, so that those of a script for run_logged share
 * the cores. `index` counts them. */
void end_command(GString *script, const Compiler *compiler, guint index);

/* Writes a file that the sandbox's user can read. */
bool write_in_box(const Compiler *compiler, const char *name, const char *text, GError **error);

/* Runs a script. That it fails is an ordinary result, but a full disk is an error. */
bool run_script(const Compiler *compiler, const char *script, ToolResult *result, GError **error);

/* For commands that each write to a log of their own. It is an error if a tool is absent. */
bool run_logged(const Compiler *compiler, const char *script, GError **error);

/* For the exam's own code: a command that fails ends the script, and its words are the error. */
bool run_trusted(const char *script, const char *folder, GError **error);

/* Removes <stem>.log and returns its start, for the caller to free; NULL if the tool never ran. */
char *take_log(const Compiler *compiler, const char *stem);
