/* What a question's cases show of its output: which parts are the same in every case, and so only
 * wording, and which vary with the input, and so are answers. */
#pragma once

#include "judge/atoms.h"

/* One case. */
typedef struct {
    char *output;       /* As it is expected. */
    GArray *typed;      /* Atom: the arguments and the input. */
    GArray *expected;   /* Atom */
    GHashTable *counts; /* How often each key is expected, but for those that were typed. */
    GHashTable *typed_keys;
    guint typed_numbers;
    int numbers, lines; /* Of what is expected. */
} Example;

typedef struct {
    Standard standard;
    GStringChunk *texts;
    GPtrArray *examples;    /* Example: the teacher's cases. */
    GHashTable *vocabulary; /* The keys of their `counts`. */
    GHashTable *affirmed;   /* Those that are ever expected with no negation before them. */
    GHashTable *captions;   /* Those that stand beside any of several verdicts, and say none. */
    GHashTable *prompts;    /* The words of each phrase that nearly all of them ask with. */
    GArray *menu; /* Atom: the numbered choices with which all of them open, and the question. */
    GHashTable *scaffolding; /* The marks and words that are no data, even where they are typed. */
    GHashTable *literals;    /* The keys that stand in the student's strings. */
    GHashTable *pairs;       /* Those that stand side by side there, with a space between. */
    bool has_numbers;        /* Some case expects one. */
    bool has_typed_words;    /* Some case expects a word of its input. */
    bool ignores_words;      /* Only data are answers, and not the numbers of its own text: "x1". */
} Lexicon;

/* What a program printed in one case. */
typedef struct {
    const Example *example;
    const char *printed;  /* With READ_SIGN. */
    bool is_right;        /* As it stands, until its wording is forgiven. */
    bool has_right_data;  /* Whatever its words say. */
    bool has_all_answers; /* With words of its own; but among others, or out of order. */
    const char *wrong_answer, *right_answer; /* The first that differ, if wording hides them. */
} Transcript;

/* `literals` holds the student's string and character literals, without quotes or escapes. The two
 * lists have a text for each of the teacher's cases. */
Lexicon *lexicon_new(Standard standard, const char *literals, const char *const *typed,
                     const char *const *expected);
void lexicon_free(Lexicon *lexicon);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lexicon, lexicon_free)

/* A further case, which teaches the lexicon nothing. */
Example *example_new(const Lexicon *lexicon, const char *typed, const char *expected);
void example_free(Example *example);

/* How often a case expects a key that it did not type. */
int count_of(const Example *example, const char *key);

/* Whether a word or a mark labels the numbers of several cases. */
bool is_label(const Lexicon *lexicon, const Atom *atom);

/* Whether the outputs are pictures or texts in which every mark and its place count. */
bool is_drawing(const Lexicon *lexicon);

/* Whether the input has it, and nothing shows that it comes from the program's strings. */
bool may_be_typed(const Example *example, const Atom *atom);

/* Whether the program has this word or mark from its own text, and not from the input. */
bool is_literal(const Lexicon *lexicon, const Example *example, const Atom *atom);

/* Whether an atom and the next stand side by side in the program's strings. */
bool is_literal_pair(const Lexicon *lexicon, const Atom *first);

/* Whether it is a literal word, and no case expects it. */
bool is_foreign(const Lexicon *lexicon, const Example *example, const Atom *atom);
bool has_foreign(const Lexicon *lexicon, const Example *example, const GArray *atoms);

/* Whether it is a number, or a word of the input where the cases expect such. */
bool is_datum(const Lexicon *lexicon, const Example *example, const Atom *atom);

/* Whether an expected atom, and a printed one, is a part of the answer. */
bool is_expected_answer(const Lexicon *lexicon, const Example *example, const Atom *atom);
bool is_printed_answer(const Lexicon *lexicon, const Example *example, const Atom *atom);

/* Whether one word is only ever expected with another, on its line: "triangle" with "acute". */
bool goes_with(const Lexicon *lexicon, const Example *example, const Atom *word, const char *other);
