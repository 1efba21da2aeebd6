/* A Repair is a proposal: the Edits to make in a draft, and what is to be said of them. */
#pragma once

#include "compile/answer.h"
#include "model/finding.h"

typedef struct {
    const Draft *draft;
    EditKind kind;         /* Of the edits that are added next. */
    GPtrArray *edits;      /* Edit, made for the draft's text as it now stands. */
    GPtrArray *findings;   /* Finding, for the student. */
    GPtrArray *reviews;    /* Message, for the teacher. */
    GPtrArray *losses;     /* Loss */
    GPtrArray *attempts;   /* See first_try. */
    const Unit *abandoned; /* Not to be compiled again; or NULL. */
    bool shows_fault;      /* The code does not build as it was handed in. */
} Repair;

Repair *repair_new(const Draft *draft, EditKind kind);
void repair_free(Repair *repair);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Repair, repair_free)

bool repair_changes_code(const Repair *repair);

/* Whether no repair of the draft has been given this name. first_try also takes the name. */
bool is_untried(const Repair *repair, const char *name);
bool first_try(Repair *repair, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* ---- Edits. New text has no line break, except in the last two. ---- */

void replace_token(Repair *repair, const Copy *copy, const Token *token, const char *text);
void insert_before(Repair *repair, const Copy *copy, int token, const char *text);
void insert_after(Repair *repair, const Copy *copy, int token, const char *text);

/* Puts `text` in place of tokens `first` to `last`, but keeps the directives among them. */
void replace_code(Repair *repair, const Copy *copy, int first, int last, const char *text);

/* Renames a name between two tokens, except as a member. */
void rename_between(Repair *repair, const Copy *copy, int first, int last, const char *name,
                    const char *new_name);

/* Leaves only a declaration of what an item defines. */
void reduce_to_declaration(Repair *repair, const Copy *copy, const Item *item, const char *name);

void add_to_prelude(Repair *repair, const Unit *unit, const char *text);

/* Puts lines of the grader's before a line, in place of an earlier insertion `old_text` or "". */
void insert_lines(Repair *repair, const Copy *copy, int line, const char *old_text,
                  const char *text);

/* Makes a file safe to include twice. False if that was done before. */
bool add_guard(Repair *repair, const Copy *copy);

/* ---- What is said. These take over their Message. ---- */

void add_review(Repair *repair, const char *file, Message *message);

/* Says that the code needed help to build: to the student, and as a review. */
void note_repair(Repair *repair, const char *file, int line, Message *message);

/* Records the loss of an item, or else of a bare name, which add_cause then explains. */
Loss *add_loss(Repair *repair, const char *file, const Item *item, const char *name);
void add_cause(Repair *repair, Loss *loss, int line, Message *message);

/* Adds the signature that the subject gives to the causes of a loss. */
void show_required(Repair *repair, const Answer *answer, Loss *loss, int line);

/* Adds a diagnostic to the findings, if one of its places is in a student's file. */
void report_diagnostic(Repair *repair, const Diagnostic *diagnostic);

/* As diagnostic_message, with the prototype of a function that is called wrongly. */
Message *describe_diagnostic(const Draft *draft, const Diagnostic *diagnostic);
