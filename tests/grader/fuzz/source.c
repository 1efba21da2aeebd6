/* Whatever the text, the outline covers each token once and its positions are true; and whatever
 * the compiler says of it, a guess at a typo moves no line. */
#include "csource/source.h"

#include "base/list.h"
#include "mend/typos.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static int count_lines(const char *text) {
    int count = 0;
    for (; *text != '\0'; text++) {
        count += *text == '\n';
    }
    return count;
}

static void check_guesses(const ErrorSite *site) {
    const char *text = site->copy->source->text;
    FOR_EACH (const Guess, guess, site->guesses) {
        describe_guess(site, guess);
        g_autofree char *mended = edits_apply(guess->repair->edits, site->copy->name, text);
        g_assert(count_lines(mended) == count_lines(text));
    }
}

/* The text's length chooses a token to complain of, and what to say of it. */
static void complain(const Unit *unit, size_t size) {
    const GPtrArray *tokens = unit->copy->source->tokens;
    const Token *token = tokens->pdata[size % tokens->len];
    Diagnostic *error = object_add_diagnostic(unit->object);
    error->kind = size / 3 % (DIAGNOSTIC_FORMAT + 1);
    error->is_error = true;
    error->message = g_strdup("refused");
    error->subject = g_strdup(token->text);
    g_ptr_array_add(error->places, place_new(unit->copy->name, token->line, token->column));
}

static void guess_typos(const char *text, size_t size) {
    char *files[] = {(char *)"nim_version_1.c", NULL};
    Question question = {.kind = KIND_CODE,
                         .file = files[0],
                         .penalties.typo = 0.1,
                         .defines = (char *[]){(char *)"over", NULL}};
    g_autoptr(GPtrArray) questions = g_ptr_array_new();
    g_ptr_array_add(questions, &question);
    const Exam exam = {
        .name = (char *)"ie2016", .root = (char *)".", .files = files, .questions = questions};
    g_autoptr(Submission) submission = submission_new("fuzz", &exam);
    submission_put(submission, files[0], files[0], text);
    g_autoptr(Draft) draft = draft_new(submission, NULL, NULL);
    find_answers(draft);
    const Unit *unit = draft_add_unit(draft, draft->copies->pdata[0], NULL);
    complain(unit, size);
    for (TypoStage stage = TYPOS_OF_FORM; stage <= TYPOS_BEYOND_REPAIR; stage++) {
        g_autoptr(ErrorSite) site = find_error_site(draft, unit, stage, &draft->effort);
        if (site != NULL) {
            check_guesses(site);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_strndup((const char *)data, size);
    g_autoptr(Source) source = source_parse(text);
    int offset = 0;
    FOR_EACH (const Token, token, source->tokens) {
        g_assert(token->offset >= offset && token->end > token->offset);
        g_assert(strncmp(text + token->offset, token->text, token->end - token->offset) == 0);
        offset = token->end;
    }
    int next = 0;
    FOR_EACH (const Item, item, source->items) {
        g_assert(item->first == next && item->last >= item->first);
        if (item->kind == ITEM_FUNCTION) {
            g_assert(item->names->len == 1 && item->first < item->body && item->body <= item->last);
            g_assert(item_nested_function(source, item, "f") <= item->last);
        }
        next = item->last + 1;
    }
    g_assert(next == (int)source->tokens->len);
    if (next > 0) {
        guess_typos(text, size);
    }
    return 0;
}
