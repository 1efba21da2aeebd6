#include "mend/typos.h"

#include "base/list.h"
#include "mend/mend.h"

/* Bounds on the work for one submission, and on how much of a function may be guessed. */
enum { MOST_TYPOS = 80, MOST_TYPOS_IN_ITEM = 16, LONGEST_ITEM = 4000 };

void error_site_free(ErrorSite *site) {
    g_free(site->key);
    g_ptr_array_unref(site->guesses);
    g_free(site);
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

/* The token of the site's item that a diagnostic is about, or -1. */
static int token_of(const ErrorSite *site, const Diagnostic *diagnostic) {
    const Location *place = student_place(site->draft, diagnostic);
    if (!is_between(place, site->copy->name, site->item->line, site->item->last_line)) {
        return -1;
    }
    const int token = source_token_at(site->copy->source, place->line, place->column);
    return site->item->first <= token && token <= site->item->last ? token : -1;
}

static void guess_from(ErrorSite *site, const Diagnostic *diagnostic, int token) {
    site->line = site->last_line = token_at(site, token)->line;
    if (diagnostic->kind != DIAGNOSTIC_UNDECLARED && diagnostic->kind != DIAGNOSTIC_IMPLICIT_CALL) {
        guess_misuse(site, diagnostic, token);
    } else if (reads_as(site, token, diagnostic->subject) && *diagnostic->subject != '\0' &&
               (!is_known_name(site->draft, site->copy, diagnostic->subject) ||
                (diagnostic->kind == DIAGNOSTIC_UNDECLARED &&
                 (is_new_variable(site, token) ||
                  item_declares(site->item, diagnostic->subject) != NULL ||
                  find_local(site, diagnostic->subject, token) >= 0)))) {
        guess_unknown_name(site, token);
    }
}

/* Later errors may only follow from the first. */
static void guess_meaning(ErrorSite *site) {
    FOR_EACH (const Diagnostic, diagnostic, site->unit->object->diagnostics) {
        const bool matters = diagnostic->is_error || diagnostic->kind == DIAGNOSTIC_IMPLICIT_CALL;
        const int token = matters ? token_of(site, diagnostic) : -1;
        if (token >= 0) {
            guess_from(site, diagnostic, token);
        }
        if (token >= 0 && (diagnostic->is_error || site->guesses->len > 0)) {
            return;
        }
    }
}

/* A statement is innocent if it fails for want of something that is missing elsewhere. */
static void guess_beyond_repair(ErrorSite *site) {
    const Diagnostic *error = first_error(site->unit->object);
    const int token = error != NULL ? token_of(site, error) : -1;
    if (error != NULL && token > site->item->body && !is_set_aside(site->item) &&
        !(error->kind == DIAGNOSTIC_UNDECLARED &&
          is_known_name(site->draft, site->copy, error->subject))) {
        guess_removal(site, token);
    }
}

static void guess_language(ErrorSite *site) {
    if (site->item->kind != ITEM_JUNK && site->item->kind != ITEM_DIRECTIVE) {
        guess_translation(site);
    }
}

static void guess_grammar(ErrorSite *site) {
    const Item *item = site->item;
    if (item->kind != ITEM_JUNK && item->kind != ITEM_DIRECTIVE &&
        first_error(site->unit->object) != NULL) {
        guess_punctuation(site);
    }
}

typedef void (*Guesser)(ErrorSite *site);

enum { GUESSERS_OF_STAGE = 16 }; /* At most. */

/* Each is tried on every item before the next, since a macro's typo shows in its users. */
static const Guesser guessers[][GUESSERS_OF_STAGE + 1] = {
    [TYPOS_OF_FORM] = {guess_comment_end, guess_include, guess_macro, guess_notation,
                       guess_language, guess_references, guess_arguments, guess_grammar,
                       guess_defined_name, guess_surplus_struct, guess_shared_star,
                       guess_late_struct, guess_signature, guess_prototype},
    [TYPOS_OF_MEANING] = {guess_meaning},
    [TYPOS_BEYOND_REPAIR] = {guess_beyond_repair},
    [TYPOS_THAT_COMPILE] = {guess_valid_macro, guess_valid_translation},
};

void offer_guess(ErrorSite *site) {
    const GPtrArray *wanted = site->draft->rewrites;
    if (site->guesses->len == 0) {
        return;
    }
    const Edit *typo = ((const Guess *)site->guesses->pdata[0])->typo->edit;
    g_autofree char *place =
        g_strdup_printf("%s:%d %s", site->copy->name, site->line, typo->old_text);
    if (may_mend(site->draft, site->copy, site->item)) {
        names_add(site->draft->offers, place);
    }
    if (wanted == NULL || !names_have(wanted, place)) {
        g_ptr_array_set_size(site->guesses, 0);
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
static ErrorSite *examine(const ErrorSite *blank, const Item *item, Guesser guess, int number) {
    const Draft *draft = blank->draft;
    g_autoptr(ErrorSite) site = g_memdup2(blank, sizeof *blank);
    site->item = item;
    site->line = item->line;
    site->last_line = item->last_line;
    site->guesses = LIST_OF(guess_free);
    g_autofree char *text = source_slice(blank->copy->source, item->first, item->last);
    site->key = g_strdup_printf("typo in %x at %s:%d by %d", g_str_hash(text), blank->copy->name,
                                item->line, number);
    if (count_typos(draft, blank->copy, item, blank->unit->typos_seen) == 0 &&
        count_typos(draft, blank->copy, item, 0) < MOST_TYPOS_IN_ITEM &&
        item->last - item->first < LONGEST_ITEM && !names_have(draft->attempts, site->key)) {
        guess(site);
    }
    site->vocabulary = NULL;
    return site->guesses->len > 0 && may_mend(draft, blank->copy, item) ? g_steal_pointer(&site)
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
static ErrorSite *examine_files(ErrorSite *blank, Guesser guess, int number) {
    g_autoptr(GPtrArray) seen = copies_seen_by(blank->draft, blank->unit->copy);
    for (guint i = seen->len; i-- > (blank->unit->probe_of != NULL);) {
        blank->copy = seen->pdata[i];
        FOR_EACH (const Item, item, blank->copy->source->items) {
            ErrorSite *site = examine(blank, item, guess, number);
            if (site != NULL) {
                return site;
            }
        }
    }
    return NULL;
}

bool may_mend_more(const Draft *draft) {
    return has_penalty(draft->exam) && draft->typos->len < MOST_TYPOS;
}

ErrorSite *find_error_site(const Draft *draft, const Unit *unit, TypoStage stage, gsize *effort) {
    if (!may_mend_more(draft) ||
        (stage == TYPOS_THAT_COMPILE
             ? !unit->object->is_compiled
             : stage != TYPOS_OF_FORM && unit->object->diagnostics->len == 0)) {
        return NULL;
    }
    g_auto(Vocabulary) vocabulary = read_vocabulary(draft);
    ErrorSite blank = {.draft = draft, .unit = unit, .vocabulary = &vocabulary, .effort = effort};
    ErrorSite *site = NULL;
    for (int i = 0; site == NULL && guessers[stage][i] != NULL; i++) {
        site = examine_files(&blank, guessers[stage][i], GUESSERS_OF_STAGE * (int)stage + i);
    }
    return site;
}

/* ---- The guess that is chosen ---- */

/* An unknown name is another typo, or a missing #include. */
int count_complaints(const ErrorSite *site, const Object *object) {
    int count = object->was_read ? 0 : G_MAXINT / 2;
    FOR_EACH (const Diagnostic, diagnostic, object->diagnostics) {
        const bool tells = diagnostic->is_error ? diagnostic->kind != DIAGNOSTIC_UNDECLARED
                                                : diagnostic->kind == DIAGNOSTIC_MISFIT ||
                                                      diagnostic->kind == DIAGNOSTIC_FORMAT;
        count += tells && is_between(student_place(site->draft, diagnostic), site->copy->name,
                                     site->line, site->last_line);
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
static char *line_before(const ErrorSite *site, const Typo *typo) {
    const char *written = NULL;
    bool is_shown = false;
    FOR_EACH (const Edit, edit, site->draft->edits) {
        if (edit->line == typo->edit->line && g_str_equal(edit->file, site->copy->name) &&
            edit->kind != EDIT_INSERTION) {
            written = written != NULL ? written : edit->line_before;
            is_shown |= edit->kind == EDIT_TYPO && typo->last_removed == 0;
        }
    }
    return written != NULL && !is_shown ? g_strdup(written)
                                        : line_of(site->copy->source->text, typo->edit->line);
}

static void report_error(const ErrorSite *site, Repair *repair) {
    const Diagnostic *error = error_between(site, site->line, site->last_line);
    if (error == NULL && !site->unit->object->is_compiled &&
        (site->item->damage != DAMAGE_NONE || site->item->kind == ITEM_DIRECTIVE)) {
        error = first_error(site->unit->object);
    }
    if (error != NULL) {
        report_diagnostic(repair, error);
        repair->shows_fault = true;
    }
}

static int compare_backwards(const void *first, const void *second) {
    return (*(const Edit *const *)second)->offset - (*(const Edit *const *)first)->offset;
}

void describe_guess(const ErrorSite *site, const Guess *guess) {
    const Copy *copy = site->copy;
    const Edit *shown = guess->repair->edits->pdata[0];
    g_autofree char *mended = edits_apply(guess->repair->edits, copy->name, copy->source->text);
    Edit *edit = guess->typo->edit;
    edit->line = shown->line;
    edit->offset = shown->offset;
    g_free(edit->line_before);
    g_free(edit->line_after);
    edit->line_before = line_before(site, guess->typo);
    edit->line_after = line_of(mended, edit->line);
    /* From the end backwards, the edits can also be replayed one by one. */
    g_ptr_array_sort(guess->repair->edits, compare_backwards);
    report_error(site, guess->repair);
    if (guess->typo->last_removed > 0) {
        note_repair(guess->repair, copy->name, edit->line,
                    MESSAGE(MSG_STATEMENT_SET_ASIDE, DIGITS(edit->line), item_name(site->item)));
    }
}

/* ---- Trials ---- */

enum { MOST_TRIALS = 120 }; /* Compilations of guesses, for one submission. */

/* Compiles a unit as it would be with some edits. NULL if the grader failed. */
static Object *compile_with(const Compiler *compiler, const Draft *draft, Unit *unit,
                            const GPtrArray *edits, GError **error) {
    g_autoptr(GPtrArray) copies = g_ptr_array_new();
    g_autoptr(GPtrArray) originals = g_ptr_array_new();
    g_ptr_array_extend(copies, draft->copies, NULL, NULL);
    g_ptr_array_add(copies, unit->prelude);
    FOR_EACH (Copy, copy, copies) {
        g_autofree char *text = edits_apply(edits, copy->name, copy->source->text);
        g_ptr_array_add(originals, copy->source);
        copy->source = source_parse(text);
    }
    g_autoptr(GPtrArray) units = g_ptr_array_new();
    g_ptr_array_add(units, unit);
    g_autoptr(GPtrArray) objects = compile_units(compiler, draft, units, error);
    FOR_EACH (Copy, copy, copies) {
        source_free(copy->source);
        copy->source = originals->pdata[copy_index];
    }
    if (unit->object->is_compiled) {
        g_clear_pointer(&unit->object->inputs, g_free); /* Its object file is now the guess's. */
    }
    return objects != NULL ? objects->pdata[0] : NULL;
}

static char *name_of_rival(const ErrorSite *site, guint index) {
    return g_strdup_printf("%s, guess %u", site->key, index);
}

void note_rivals(Draft *draft, const ErrorSite *site, const Guess *chosen) {
    FOR_EACH (const Guess, guess, site->guesses) {
        if (guess != chosen) {
            LIST_ADD(draft->rivals, Rival, name_of_rival(site, guess_index), chosen->typo);
        }
    }
}

Guess *choose_guess(const Compiler *compiler, Draft *draft, Unit *unit, const ErrorSite *site,
                    GError **error) {
    guint near_ones = 0;
    FOR_EACH (Guess, guess, site->guesses) {
        g_autofree char *name = name_of_rival(site, guess_index);
        if (draft->rewrites != NULL && names_have(draft->rewrites, name)) {
            return guess;
        }
        near_ones += !guess->is_far;
    }
    Guess *best = site->needs_proof ? NULL : site->guesses->pdata[0];
    if (best != NULL && near_ones == 1) {
        return best;
    }
    int least = best != NULL ? G_MAXINT : count_complaints(site, unit->object);
    FOR_EACH (Guess, guess, site->guesses) {
        if (least == 0 || guess->is_far || draft->trials++ >= MOST_TRIALS) {
            break;
        }
        g_autoptr(Object) object = compile_with(compiler, draft, unit, guess->repair->edits, error);
        if (object == NULL) {
            return NULL;
        }
        const int complaints = count_complaints(site, object);
        best = complaints < least ? guess : best;
        least = MIN(least, complaints);
    }
    return best;
}

void note_warnings(const Draft *draft, Unit *unit) {
    g_autoptr(Repair) report = repair_new(draft, EDIT_REPAIR);
    FOR_EACH (const Diagnostic, diagnostic, unit->object->diagnostics) {
        if (!diagnostic->is_error) {
            report_diagnostic(report, diagnostic);
        }
    }
    findings_extend(unit->warnings, report->findings);
}

static void remove_findings(GPtrArray *findings, const GPtrArray *unwanted) {
    for (guint i = findings->len; i-- > 0;) {
        if (findings_have(unwanted, findings->pdata[i])) {
            g_ptr_array_remove_index(findings, i);
        }
    }
}

void confirm_warnings(const Draft *draft, Unit *unit) {
    g_autoptr(Repair) report = repair_new(draft, EDIT_REPAIR);
    FOR_EACH (const Diagnostic, diagnostic, unit->object->diagnostics) {
        if (diagnostic->kind == DIAGNOSTIC_IMPLICIT_CALL &&
            is_known_name(draft, unit->copy, diagnostic->subject)) {
            report_diagnostic(report, diagnostic);
        }
    }
    remove_findings(unit->warnings, report->findings);
}

void withdraw_warnings(Record *record, const Draft *draft) {
    FOR_EACH (Unit, unit, draft->units) {
        if (!is_stale(draft, unit)) {
            continue;
        }
        remove_findings(record->findings, unit->warnings);
        g_ptr_array_set_size(unit->warnings, 0);
        unit->is_reported = false;
    }
}

void charge_typos(Record *record, const Draft *draft) {
    FOR_EACH (QuestionRecord, built, record->questions) {
        g_autoptr(GPtrArray) typos = typos_of(draft, exam_question(draft->exam, built->id));
        FOR_EACH (const Typo, typo, typos) {
            if (built->readiness == ANSWER_READY && built->probe_complaint == NULL) {
                g_ptr_array_add(built->typos, edit_copy(typo->edit));
            }
        }
    }
}
