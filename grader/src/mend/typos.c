#include "mend/typos.h"

#include "base/list.h"
#include "mend/mend.h"

/* Bounds on the work for one submission, and on how much of a function may be guessed. */
enum { MOST_TYPOS = 80, MOST_TYPOS_IN_ITEM = 16, LONGEST_ITEM = 4000 };

void doubt_free(Doubt *doubt) {
    g_free(doubt->key);
    g_ptr_array_unref(doubt->guesses);
    g_free(doubt);
}

/* ---- The vocabulary ---- */

static void learn_name(const Vocabulary *vocabulary, const Source *source, const Name *name) {
    const Token *token = source_token(source, name->token);
    const bool is_macro = name->kind == NAME_MACRO;
    if (name->kind == NAME_TYPE ||
        (is_macro && directive_matches(token, "^define \\w+ (int|long|unsigned|double|char) "))) {
        g_hash_table_add(vocabulary->types, name->text);
    } else if (is_macro && directive_matches(token, "[{}\"#]|; .|\\b(for|while|if|do|sizeof)\\b")) {
        g_hash_table_add(vocabulary->macros, name->text);
    }
}

static void learn_names(const Vocabulary *vocabulary, const GPtrArray *copies) {
    FOR_EACH (const Copy, copy, copies) {
        FOR_EACH (const Item, item, copy->source->items) {
            FOR_EACH (const Name, name, item->names) {
                learn_name(vocabulary, copy->source, name);
            }
        }
    }
}

static Vocabulary read_vocabulary(const Draft *draft) {
    const Vocabulary vocabulary = {g_hash_table_new(g_str_hash, g_str_equal),
                                   g_hash_table_new(g_str_hash, g_str_equal)};
    g_hash_table_add(vocabulary.types, (char *)"bool");
    g_hash_table_add(vocabulary.types, (char *)"FILE");
    learn_names(&vocabulary, draft->copies);
    learn_names(&vocabulary, draft->given);
    learn_names(&vocabulary, draft->templates);
    return vocabulary;
}

static void vocabulary_clear(Vocabulary *vocabulary) {
    g_hash_table_unref(vocabulary->types);
    g_hash_table_unref(vocabulary->macros);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Vocabulary, vocabulary_clear)

/* ---- Guessing, for one item ---- */

/* The token of the doubt's item that a diagnostic is about, or -1. */
static int token_of(const Doubt *doubt, const Diagnostic *diagnostic) {
    const Place *place = student_place(doubt->draft, diagnostic);
    if (!is_between(place, doubt->copy->name, doubt->item->line, doubt->item->last_line)) {
        return -1;
    }
    const int token = source_token_at(doubt->copy->source, place->line, place->column);
    return doubt->item->first <= token && token <= doubt->item->last ? token : -1;
}

static void guess_from(Doubt *doubt, const Diagnostic *diagnostic, int token) {
    doubt->line = doubt->last_line = token_at(doubt, token)->line;
    if (diagnostic->kind != DIAGNOSTIC_UNDECLARED && diagnostic->kind != DIAGNOSTIC_IMPLICIT_CALL) {
        guess_misuse(doubt, diagnostic, token);
    } else if (reads_as(doubt, token, diagnostic->subject) && *diagnostic->subject != '\0' &&
               (!is_known_name(doubt->draft, doubt->copy, diagnostic->subject) ||
                (diagnostic->kind == DIAGNOSTIC_UNDECLARED &&
                 (is_new_variable(doubt, token) ||
                  find_local(doubt, diagnostic->subject, token) >= 0)))) {
        guess_unknown_name(doubt, token);
    }
}

/* Later errors may only follow from the first. */
static void guess_meaning(Doubt *doubt) {
    FOR_EACH (const Diagnostic, diagnostic, doubt->unit->object->diagnostics) {
        const bool matters = diagnostic->is_error || diagnostic->kind == DIAGNOSTIC_IMPLICIT_CALL;
        const int token = matters ? token_of(doubt, diagnostic) : -1;
        if (token >= 0) {
            guess_from(doubt, diagnostic, token);
        }
        if (token >= 0 && (diagnostic->is_error || doubt->guesses->len > 0)) {
            return;
        }
    }
}

/* A statement is innocent if it fails for want of something that is missing elsewhere. */
static void guess_beyond_repair(Doubt *doubt) {
    const Diagnostic *error = first_error(doubt->unit->object);
    const int token = error != NULL ? token_of(doubt, error) : -1;
    if (error != NULL && token > doubt->item->body && !is_set_aside(doubt->item) &&
        !(error->kind == DIAGNOSTIC_UNDECLARED &&
          is_known_name(doubt->draft, doubt->copy, error->subject))) {
        guess_removal(doubt, token);
    }
}

static void guess_language(Doubt *doubt) {
    if (doubt->item->kind != ITEM_JUNK && doubt->item->kind != ITEM_DIRECTIVE) {
        guess_foreign(doubt);
    }
}

static void guess_grammar(Doubt *doubt) {
    const Item *item = doubt->item;
    if (item->kind != ITEM_JUNK && item->kind != ITEM_DIRECTIVE &&
        first_error(doubt->unit->object) != NULL) {
        guess_punctuation(doubt);
    }
}

typedef void (*Guesser)(Doubt *doubt);

/* Each is tried on every item before the next, since a macro's typo shows in its users. */
static const Guesser guessers[][7] = {
    [TYPOS_OF_FORM] = {guess_comment_end, guess_macro, guess_language, guess_grammar,
                       guess_defined_name, guess_signature},
    [TYPOS_OF_MEANING] = {guess_meaning},
    [TYPOS_BEYOND_REPAIR] = {guess_beyond_repair},
    [TYPOS_THAT_COMPILE] = {guess_valid_macro, guess_valid_foreign},
};

void offer_guess(Doubt *doubt) {
    const GPtrArray *wanted = doubt->draft->rewrites;
    if (doubt->guesses->len == 0) {
        return;
    }
    const Edit *typo = ((const Guess *)doubt->guesses->pdata[0])->typo->edit;
    g_autofree char *place =
        g_strdup_printf("%s:%d %s", doubt->copy->name, doubt->line, typo->old_text);
    if (may_mend(doubt->draft, doubt->copy, doubt->item)) {
        names_add(doubt->draft->offers, place);
    }
    if (wanted == NULL || !names_have(wanted, place)) {
        g_ptr_array_set_size(doubt->guesses, 0);
    }
}

/* ---- Looking through a unit ---- */

/* Those of the draft's typos, from the one numbered `since`, that are in an item. */
static guint count_typos(const Draft *draft, const Copy *copy, const Item *item, guint since) {
    guint count = 0;
    FOR_EACH (const Typo, typo, draft->typos) {
        count += typo_index >= since && typo_is_in(typo, copy, item);
    }
    return count;
}

/* `blank` lacks only its item. Returns NULL if there is no guess. */
static Doubt *examine(const Doubt *blank, const Item *item, Guesser guess, int number) {
    const Draft *draft = blank->draft;
    g_autoptr(Doubt) doubt = g_memdup2(blank, sizeof *blank);
    doubt->item = item;
    doubt->line = item->line;
    doubt->last_line = item->last_line;
    doubt->guesses = LIST_OF(guess_free);
    g_autofree char *text = source_slice(blank->copy->source, item->first, item->last);
    doubt->key = g_strdup_printf("typo in %x at %s:%d by %d", g_str_hash(text), blank->copy->name,
                                 item->line, number);
    if (count_typos(draft, blank->copy, item, blank->unit->typos_seen) == 0 &&
        count_typos(draft, blank->copy, item, 0) < MOST_TYPOS_IN_ITEM &&
        item->last - item->first < LONGEST_ITEM && !names_have(draft->attempts, doubt->key)) {
        guess(doubt);
    }
    doubt->vocabulary = NULL;
    return doubt->guesses->len > 0 && may_mend(draft, blank->copy, item) ? g_steal_pointer(&doubt)
                                                                         : NULL;
}

static bool has_penalty(const Exam *exam) {
    FOR_EACH (const Question, question, exam->questions) {
        if (question_mends_typos(question)) {
            return true;
        }
    }
    return false;
}

/* Headers come first, as they do for the compiler. */
static Doubt *examine_files(Doubt *blank, Guesser guess, int number) {
    g_autoptr(GPtrArray) seen = copies_seen_by(blank->draft, blank->unit->copy);
    for (guint i = seen->len; i-- > (blank->unit->probe_of != NULL);) {
        blank->copy = seen->pdata[i];
        FOR_EACH (const Item, item, blank->copy->source->items) {
            Doubt *doubt = examine(blank, item, guess, number);
            if (doubt != NULL) {
                return doubt;
            }
        }
    }
    return NULL;
}

Doubt *find_doubt(const Draft *draft, const Unit *unit, TypoStage stage, gsize *effort) {
    if (!has_penalty(draft->exam) || draft->typos->len >= MOST_TYPOS ||
        (stage == TYPOS_THAT_COMPILE
             ? !unit->object->is_compiled
             : stage != TYPOS_OF_FORM && unit->object->diagnostics->len == 0)) {
        return NULL;
    }
    g_auto(Vocabulary) vocabulary = read_vocabulary(draft);
    Doubt blank = {.draft = draft, .unit = unit, .vocabulary = &vocabulary, .effort = effort};
    Doubt *doubt = NULL;
    for (int i = 0; doubt == NULL && guessers[stage][i] != NULL; i++) {
        doubt = examine_files(&blank, guessers[stage][i], 10 * (int)stage + i);
    }
    return doubt;
}

/* ---- The guess that is chosen ---- */

/* An unknown name is another typo, or a missing #include. */
int count_complaints(const Doubt *doubt, const Object *object) {
    int count = object->was_read ? 0 : G_MAXINT / 2;
    FOR_EACH (const Diagnostic, diagnostic, object->diagnostics) {
        const bool tells = diagnostic->is_error ? diagnostic->kind != DIAGNOSTIC_UNDECLARED
                                                : diagnostic->kind == DIAGNOSTIC_MISFIT ||
                                                      diagnostic->kind == DIAGNOSTIC_FORMAT;
        count += tells && is_between(student_place(doubt->draft, diagnostic), doubt->copy->name,
                                     doubt->line, doubt->last_line);
    }
    return count;
}

static char *line_of(const char *text, int line) {
    for (; line > 1 && strchr(text, '\n') != NULL; line--) {
        text = strchr(text, '\n') + 1;
    }
    return g_strstrip(g_strndup(text, strcspn(text, "\n")));
}

/* A line as the student wrote it, unless an earlier typo shows it so and remains to be seen. */
static char *line_before(const Doubt *doubt, const Typo *typo) {
    const char *written = NULL;
    bool is_shown = false;
    FOR_EACH (const Edit, edit, doubt->draft->edits) {
        if (edit->line == typo->edit->line && g_str_equal(edit->file, doubt->copy->name) &&
            edit->kind != EDIT_INSERTION) {
            written = written != NULL ? written : edit->line_before;
            is_shown |= edit->kind == EDIT_TYPO && typo->last_removed == 0;
        }
    }
    return written != NULL && !is_shown ? g_strdup(written)
                                        : line_of(doubt->copy->source->text, typo->edit->line);
}

/* Outside answers and definitions, a declaration's missing semicolon was always supplied free. */
static bool is_free(const Doubt *doubt, const Edit *edit) {
    FOR_EACH (const Name, name, doubt->item->names) {
        if (exam_question_defining(doubt->draft->exam, name->text) != NULL && name->is_defined) {
            return false;
        }
    }
    return doubt->item->kind == ITEM_DECLARATION && *edit->old_text == '\0' &&
           g_str_equal(edit->new_text, ";");
}

static void report_error(const Doubt *doubt, Repair *repair) {
    const Diagnostic *error = error_between(doubt, doubt->line, doubt->last_line);
    if (error == NULL && !doubt->unit->object->is_compiled &&
        (doubt->item->damage != DAMAGE_NONE || doubt->item->kind == ITEM_DIRECTIVE)) {
        error = first_error(doubt->unit->object);
    }
    if (error != NULL) {
        report_diagnostic(repair, error);
        repair->shows_fault = true;
    }
}

static int compare_backwards(const void *first, const void *second) {
    return (*(const Edit *const *)second)->offset - (*(const Edit *const *)first)->offset;
}

void describe_guess(const Doubt *doubt, const Guess *guess) {
    const Copy *copy = doubt->copy;
    const Edit *shown = guess->repair->edits->pdata[0];
    g_autofree char *mended = edits_apply(guess->repair->edits, copy->name, copy->source->text);
    Edit *edit = guess->typo->edit;
    edit->line = shown->line;
    edit->offset = shown->offset;
    g_free(edit->line_before);
    g_free(edit->line_after);
    edit->line_before = line_before(doubt, guess->typo);
    edit->line_after = line_of(mended, edit->line);
    guess->typo->is_free = is_free(doubt, edit);
    /* From the end backwards, the edits can also be replayed one by one. */
    g_ptr_array_sort(guess->repair->edits, compare_backwards);
    report_error(doubt, guess->repair);
    if (guess->typo->last_removed > 0) {
        note_repair(guess->repair, copy->name, edit->line,
                    REMARK(CAUSE_STATEMENT_SET_ASIDE, DIGITS(edit->line), item_name(doubt->item)));
    }
}
