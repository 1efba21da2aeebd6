/* A program's transcripts, taken apart into answers; and the asides: those answers that may be
 * none, such as an echo of the input or a line of debugging. */
#pragma once

#include "judge/lexicon.h"

typedef struct {
    Atom atom;
    bool is_literal;
    const char *shape; /* Of its line. */
    int run;
    bool starts_run;
    bool has_company; /* Its line has other runs. */
    bool opens_line; /* Another run follows there; it is no prompt, and no word of the program's. */
    bool is_passing; /* Its line looks like a prompt, or like debugging. */
    bool is_remark;  /* It is a number in brackets, beside a run outside them: "day 3 (9 mm)". */
    unsigned asides; /* A bit for each that holds it. */
} Printed;

/* One transcript, taken apart. */
typedef struct {
    Transcript *transcript;
    GArray *atoms;
    GPtrArray *answers; /* Printed */
    bool is_further;    /* Its input was made at random, and may have led to a tie. */
    bool was_reordered;
} Reading;

typedef struct {
    const Lexicon *lexicon;
    GPtrArray *readings;
    guint given;
    GPtrArray *asides;    /* Few enough for a bit each. */
    bool may_omit_echoes; /* Of those that are expected. */
    bool is_about_form;   /* The spaces between the answers count, and so does their padding. */
} WordingStudy;

/* Has a Reading for each Transcript. The asides are found in the first `given`. */
WordingStudy study_transcripts(const Lexicon *lexicon, const GPtrArray *transcripts, guint given);
void wording_study_clear(WordingStudy *study);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WordingStudy, wording_study_clear)

bool answers_agree(const WordingStudy *study, const Reading *reading, const Printed *answer,
                   const Atom *expected);
