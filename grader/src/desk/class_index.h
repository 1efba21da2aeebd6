/* The Roll is what the desk keeps in memory of one exam's class: a few bytes for each answer, which
 * are enough to count what is left and to find the next. A screen reads one student's file. */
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
    int changed_in; /* The last edition in which someone else changed that. */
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
    GHashTable *by_name;
    Mask *mask;
    bool hides_names;
    bool is_behind; /* The class has changed on disk, and could not be read again. */
    int edition;    /* Goes up whenever a page that is open elsewhere needs to be drawn again. */
} Roll;

enum { WHOLE = -1 };

typedef struct {
    Student *student; /* NULL for everyone, or for nowhere. */
    int question;     /* Its position in the exam, or WHOLE. */
} Place;

/* Takes over the class. `earlier` is the roll that this one follows, or NULL. */
Roll *roll_new(MarkedClass *class, const Roll *earlier, GError **error);
void roll_free(Roll *roll);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Roll, roll_free)

void roll_hide_names(Roll *roll, bool hides_names);

/* Catches up with a change that was made, undone or redone. */
void roll_follow(Roll *roll, const Change *change);

Cell *cell_at(Place place);

/* NULL for WHOLE. */
const Question *roll_question(const Roll *roll, int question);

/* WHOLE for NULL, or for an id that the exam does not have. */
int roll_position(const Roll *roll, const char *id);

const Result *roll_outline(const Roll *roll, const Student *student);

/* All text on a screen goes through these, which hide names if need be. */
const char *shown_name(const Roll *roll, const Student *student);
Result *shown_result(const Roll *roll, const Student *student, GError **error);

/* Without a student, any who is named in full is looked for. The caller frees the text. */
char *shown_text(const Roll *roll, const Student *student, const char *text);
