/* The ClassIndex is what the desk keeps in memory of one exam's class: a few bytes for each answer,
 * which are enough to count what is left and to find the next. A screen reads one student's file.
 */
#pragma once

#include "desk/anonymise.h"
#include "desk/pile.h"
#include "store/marked_class.h"

/* One student's answer to one question; or their submission as a whole, which has no pile. */
typedef struct {
    const Pile *pile;
    char *written;   /* Free text for the teacher to read, or NULL. */
    bool is_flagged; /* It is in the review queue, or was. */
    bool is_left;    /* It still is. */
    bool is_seen;
    double points;
} Cell;

typedef struct {
    guint index; /* The store's number for them. */
    char *name;
    char *key;      /* Stands for them in addresses. */
    char *alias;    /* And on screens, while names are hidden. */
    char *footing;  /* A digest of their work and of the decisions on it. */
    int changed_in; /* The last edition in which that changed. */
    bool is_absent;
    Cell *cells; /* See cell_at. */
} Student;

typedef struct {
    MarkedClass *class;
    const Exam *exam;
    GPtrArray *students; /* Student: by name, or by alias while names are hidden. */
    GPtrArray *by_pile;  /* For each question, those who are not absent: pile after pile. */
    GPtrArray *piles;
    GHashTable *by_key;
    GHashTable *by_name;    /* A member's id leads to their group. */
    Anonymiser *anonymiser; /* The desk's, which knows the students of every exam. */
    bool hides_names;
    bool is_behind; /* The class has changed on disk, and could not be read again. */
    int edition;    /* Goes up whenever a page that is open elsewhere needs to be drawn again. */
} ClassIndex;

enum { WHOLE = -1 };

typedef struct {
    Student *student; /* NULL for everyone, or for nowhere. */
    int question;     /* Its position in the exam, or WHOLE. */
} Place;

/* Takes over the class. `earlier` is the class index that this one follows, or NULL. */
ClassIndex *class_index_new(MarkedClass *class, Anonymiser *anonymiser, const ClassIndex *earlier,
                            GError **error);
void class_index_free(ClassIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClassIndex, class_index_free)

void class_index_hide_names(ClassIndex *index, bool hides_names);

/* Catches up with a change that was made, undone or redone. */
void class_index_follow(ClassIndex *index, const Change *change);

Cell *cell_at(Place place);

/* NULL for WHOLE. */
const Question *class_index_question(const ClassIndex *index, int question);

/* WHOLE for NULL, or for an id that the exam does not have. */
int class_index_position(const ClassIndex *index, const char *id);

const ExamResult *class_index_outline(const ClassIndex *index, const Student *student);

/* All text on a screen goes through these, which hide names if need be. */
const char *shown_name(const ClassIndex *index, const Student *student);
ExamResult *shown_result(const ClassIndex *index, const Student *student, GError **error);

/* The caller frees the text. */
char *shown_text(const ClassIndex *index, const char *text);
