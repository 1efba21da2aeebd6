/* What a question's cases show of its output: which parts are the same in every case, and so only
 * wording, and which vary with the input, and so are answers. */
#pragma once

#include "judge/difference.h"

/* Stands in a program's output wherever it went on to read. */
#define READ_SIGN "\u241F"

typedef enum { ATOM_NUMBER, ATOM_WORD, ATOM_MARK } AtomKind;

/* The lexicon keeps each text once, so equal texts have one address. */
typedef struct {
    AtomKind kind;
    const char *text;
    const char *key;  /* The same, without letter case. */
    int line;         /* A read ends one too. */
    bool is_prompt;   /* Its line is the last before a read; if expected, it looks so. */
    bool ends_line;   /* That line is whole, and so may just as well be a message. */
    bool is_of_menu;  /* Its line came before anything was read; if expected, it looks so. */
    bool is_quoted;   /* It stands beside its neighbour as in the student's strings. */
    const char *noun; /* If it is an article, as in "has a B" but not in "c b a": the next key. */
} Atom;

#define FOR_EACH_ATOM(atom, atoms)                                                                 \
    for (Atom *atom = (Atom *)(void *)(atoms)->data, *atom##_end = atom + (atoms)->len;            \
         atom != atom##_end; atom++)

/* Whether no other of these Atoms follows one on its line. */
bool is_last_on_line(const GArray *atoms, const Atom *atom);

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

/* The Atoms of a text, for the caller to free. */
GArray *cut_atoms(const Lexicon *lexicon, const char *text);

/* Likewise for what a program printed: it also parts its own words where they run together, tells
 * which are quoted, and leaves out a negation that only repeats one, as in "No, it is not", and
 * the "triangle" of a case other than "Not a triangle". */
GArray *cut_printed(const Lexicon *lexicon, const Example *example, const char *printed);

/* How often a case expects a key that it did not type. */
int count_of(const Example *example, const char *key);

/* Whether a word or a mark labels the numbers of several cases. */
bool is_label(const Lexicon *lexicon, const Atom *atom);

/* Whether the outputs are pictures or texts in which every mark and its place count. */
bool is_drawing(const Lexicon *lexicon);

/* Whether the program has this word or mark from its own text, and not from the input. */
bool is_literal(const Lexicon *lexicon, const Example *example, const Atom *atom);

/* Whether it is such a word, and no case expects it. */
bool is_foreign(const Lexicon *lexicon, const Example *example, const Atom *atom);
bool has_foreign(const Lexicon *lexicon, const Example *example, const GArray *atoms);

/* Whether it is a mark of which bars are drawn. */
bool is_of_bar(const Atom *atom);

bool is_negation(const Atom *atom);

/* Whether some Atoms have one, or "false", outside their prompts. */
bool says_no(const GArray *atoms);

/* Gives a literal word the key of the expected word that it misspells, if there is one. */
void respell_atom(const Lexicon *lexicon, Atom *atom);

/* Whether it is a number, or a word of the input where the cases expect such. */
bool is_datum(const Lexicon *lexicon, const Example *example, const Atom *atom);

/* Whether an expected atom, and a printed one, is a part of the answer. */
bool is_expected_answer(const Lexicon *lexicon, const Example *example, const Atom *atom);
bool is_printed_answer(const Lexicon *lexicon, const Example *example, const Atom *atom);

/* Whether one word is only ever expected with another, on its line: "triangle" with "acute". */
bool goes_with(const Lexicon *lexicon, const Example *example, const Atom *word, const char *other);

/* Whether the expected number at this place, from 0, only repeats the input in a sentence, or
 * labels its line. Those of prompts have no place. */
bool is_expected_echo(const Lexicon *lexicon, int place);

/* Whether two atoms are one word or mark, or one number however it is padded or rounded. */
bool atoms_agree(const Lexicon *lexicon, const Atom *printed, const Atom *expected);

/* Whether two numbers with decimals are one in their last place apart, as a tie may leave them. */
bool differ_by_rounding(const Atom *printed, const Atom *expected);
