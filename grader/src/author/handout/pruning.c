#include "author/handout/handout.h"

#include "base/encoding.h"
#include "base/files.h"
#include "base/list.h"
#include "csource/standard.h"
#include "csource/tree.h"
#include "run/plain/plain.h"

typedef struct {
    Copy *copy;
    bool is_fixture; /* It stays or goes whole. */
    GPtrArray *unit; /* File: itself, and all that it includes, directly or not. */
    bool stays;
} File;

/* A top-level item, or one of the enumerators or variables that an item lists. */
typedef struct TestPiece TestPiece;
struct TestPiece {
    File *file;
    const Item *item;
    int first, last;  /* Its tokens. */
    TestPiece *whole; /* For one of a list: the rest of its item. */
    TestPiece *needs; /* One that it cannot do without, though it does not name it; or NULL. */
    GPtrArray *names; /* A fixture's is the string that loads it. */
    GHashTable *uses; /* Names and strings. */
    bool is_global;   /* Files that do not include it can use it. */
    bool is_entry;    /* It takes effect though no piece names it, as a test does. */
    bool is_hidden_test;
    bool serves_hidden;
    bool is_kept;
};

typedef struct {
    const Exam *exam;
    GPtrArray *model;  /* Copy */
    GPtrArray *files;  /* File */
    GPtrArray *pieces; /* Piece, in the order of the text. */
} Pruning;

static void file_free(File *file) {
    copy_free(file->copy);
    g_ptr_array_unref(file->unit);
    g_free(file);
}

static void piece_free(TestPiece *piece) {
    g_ptr_array_unref(piece->names);
    g_hash_table_unref(piece->uses);
    g_free(piece);
}

/* ---- Files ---- */

static File *find_file(const Pruning *pruning, const char *name) {
    FOR_EACH (File, file, pruning->files) {
        if (!file->is_fixture && g_strcmp0(file->copy->name, name) == 0) {
            return file;
        }
    }
    return NULL;
}

static void add_file(const Pruning *pruning, const char *folder, const char *name,
                     bool is_fixture) {
    g_autofree char *path = join_path(folder, name);
    g_autofree char *text = strchr(".#", *name) == NULL ? read_text(path, NULL) : NULL;
    if (text != NULL) {
        LIST_ADD(pruning->files, File, copy_new(name, text), is_fixture, g_ptr_array_new(), false);
    }
}

static void add_sources(const Pruning *pruning, const char *folder, bool are_fixtures) {
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        if (are_fixtures ? g_str_has_suffix(name, ".c") : has_c_suffix(name)) {
            add_file(pruning, folder, name, are_fixtures);
        }
    }
}

static void add_to_unit(const Pruning *pruning, GPtrArray *unit, File *file) {
    g_ptr_array_add(unit, file);
    FOR_EACH (const Token, token, file->copy->source->tokens) {
        g_autofree char *name = included_file(token);
        File *included = name != NULL ? find_file(pruning, name) : NULL;
        if (included != NULL && !g_ptr_array_find(unit, included, NULL)) {
            add_to_unit(pruning, unit, included);
        }
    }
}

/* What is included between items is source too, whatever its ending. */
static void read_files(const Pruning *pruning) {
    g_autofree char *folder = exam_path(pruning->exam, "tests", NULL);
    g_autofree char *fixtures = join_path(folder, "fixtures");
    add_sources(pruning, folder, false);
    add_sources(pruning, fixtures, true);
    FOR_EACH (const File, file, pruning->files) {
        FOR_EACH (const Item, item, file->copy->source->items) {
            g_autofree char *name = included_file(source_token(file->copy->source, item->first));
            if (name != NULL && find_file(pruning, name) == NULL) {
                add_file(pruning, folder, name, false);
            }
        }
    }
    FOR_EACH (File, file, pruning->files) {
        add_to_unit(pruning, file->unit, file);
    }
}

/* ---- Pieces ---- */

static const Token *token_at(const TestPiece *piece, int index) {
    return source_token(piece->file->copy->source, index);
}

/* `label` is a test's name, or suite/name. */
static bool is_labelled(const Source *source, const Item *item, const Question *question,
                        const char *label) {
    g_auto(GStrv) parts = g_strsplit(label, "/", 2);
    if (parts[1] != NULL) {
        return is_part_of_test(source, item, parts[0], parts[1]);
    }
    bool is_it = is_part_of_test(source, item, question->suite, label);
    FOR_EACH_TEXT (suite, question->suites) {
        is_it |= is_part_of_test(source, item, suite, label);
    }
    return is_it;
}

static bool is_hidden_test(const Exam *exam, const Source *source, const Item *item) {
    FOR_EACH (const Question, question, exam->questions) {
        FOR_EACH_TEXT (label, question->hidden) {
            if (is_labelled(source, item, question, label)) {
                return true;
            }
        }
    }
    return false;
}

/* Test(...) { } and its like have no type before their name. */
static bool is_macro_call(const Item *item) {
    const Name *name = item->names->len > 0 ? item->names->pdata[0] : NULL;
    return item->kind != ITEM_DIRECTIVE && (name == NULL || name->token == item->first);
}

/* The student's code may call what the tests define: a function of the C library, say. */
static bool serves_student(const Pruning *pruning, const Name *name) {
    FOR_EACH (const Copy, copy, pruning->model) {
        FOR_EACH (const Item, item, copy->source->items) {
            if (item_declares(item, name->text) != NULL && !item->is_static) {
                return name->is_defined;
            }
        }
    }
    return name->is_defined && is_in_c_library(name->text);
}

static TestPiece *add_piece(const Pruning *pruning, File *file, const Item *item, int first,
                            int last) {
    return LIST_ADD(pruning->pieces, TestPiece, file, item, first, last, .names = LIST_OF(g_free),
                    .uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL));
}

static void add_name(const Pruning *pruning, TestPiece *piece, const Name *name) {
    names_add(piece->names, name->text);
    piece->is_global |= name->kind <= NAME_VARIABLE && !piece->item->is_static;
    piece->is_entry |= piece->is_global && serves_student(pruning, name);
}

static void add_use(TestPiece *piece, const Token *token) {
    if (token->kind == TOKEN_DIRECTIVE && !directive_matches(token, "^undef")) {
        g_autoptr(GPtrArray) words = lex_directive(token);
        for (guint i = 1; i < words->len; i++) {
            add_use(piece, words->pdata[i]);
        }
    } else if (is_identifier(token) || token->kind == TOKEN_STRING) {
        g_hash_table_add(piece->uses, g_strdup(token->text));
    }
}

/* The tokens of a function that mean its own variables. */
static GHashTable *local_tokens(const Source *source, const Item *item) {
    GHashTable *locals = g_hash_table_new(NULL, NULL);
    g_autoptr(Tree) tree = tree_parse(source, item);
    for (int i = 0; tree != NULL && i < (int)tree->tokens->len; i++) {
        const Variable *variable = variable_named(tree, tree_token(tree, i)->text, i);
        if (variable != NULL && (variable->scope != NULL || !is_macro_call(item))) {
            g_hash_table_add(locals, (void *)tree_token(tree, i));
        }
    }
    return locals;
}

/* Neither a member nor the name of a test is a use. */
static void add_uses(TestPiece *piece, const Item *item, int first, int last) {
    g_autoptr(GHashTable) locals = local_tokens(piece->file->copy->source, item);
    const int title = token_is(token_at(piece, item->first), "Test") ? item->first + 4 : -1;
    for (int i = first; i <= last; i++) {
        if (i != title && !g_hash_table_contains(locals, token_at(piece, i)) &&
            !token_among(token_at(piece, i - 1), ". ->")) {
            add_use(piece, token_at(piece, i));
        }
    }
}

/* The last token of an entry in a list. */
static int end_of_entry(const TestPiece *whole, int first) {
    return find_outside(whole->file->copy->source->tokens, first, whole->last + 1, ", ;") - 1;
}

/* Whether an item lists several names of this kind, and nothing but a type besides. */
static bool is_list_of(const Item *item, NameKind kind) {
    guint count = 0;
    bool has_others = false;
    FOR_EACH (const Name, name, item->names) {
        count += name->kind == kind;
        has_others |= name->kind != kind && (kind == NAME_VARIABLE || name->kind == NAME_VARIABLE);
    }
    return count > 1 && !has_others;
}

/* An enumerator without a value needs the one before it, and a type at least one. */
static void add_entries(const Pruning *pruning, TestPiece *whole, NameKind kind) {
    TestPiece *before = NULL;
    FOR_EACH (const Name, name, whole->item->names) {
        if (name->kind != kind) {
            add_name(pruning, whole, name);
            continue;
        }
        int first = name->token;
        while (token_among(token_at(whole, first - 1), "* (") ||
               (token_is(token_at(whole, first - 1), "const") &&
                token_is(token_at(whole, first - 2), "*"))) {
            first--;
        }
        TestPiece *entry =
            add_piece(pruning, whole->file, whole->item, first, end_of_entry(whole, first));
        entry->whole = whole;
        entry->needs = kind == NAME_ENUMERATOR && entry->last == first ? before : NULL;
        add_name(pruning, entry, name);
        add_uses(entry, whole->item, first, entry->last);
        add_uses(whole, whole->item, before != NULL ? before->last + 1 : whole->first, first - 1);
        whole->needs = before == NULL ? entry : whole->needs;
        before = entry;
    }
    add_uses(whole, whole->item, before != NULL ? before->last + 1 : whole->first, whole->last);
    whole->needs = whole->names->len > 0 ? whole->needs : NULL;
}

/* The macro whose #define has only this #ifndef or #endif around it, or NULL. */
static const char *defaulted_macro(const Source *source, const Item *item) {
    const int middle =
        item->first + (directive_matches(source_token(source, item->first), "^endif") ? -1 : 1);
    const Token *opening = source_token(source, middle - 1);
    const Token *closing = source_token(source, middle + 1);
    if (opening == NULL || closing == NULL || opening->kind != TOKEN_DIRECTIVE ||
        closing->kind != TOKEN_DIRECTIVE || source_token(source, middle)->kind != TOKEN_DIRECTIVE) {
        return NULL;
    }
    const char *name = item_name(source_item_of(source, middle));
    g_autofree char *test = g_strdup_printf("^ifndef \\Q%s\\E $", name);
    return directive_matches(opening, test) && directive_matches(closing, "^endif") ? name : NULL;
}

static void add_item(const Pruning *pruning, File *file, const Item *item) {
    const Source *source = file->copy->source;
    TestPiece *piece = add_piece(pruning, file, item, item->first, item->last);
    if (is_list_of(item, NAME_ENUMERATOR) || is_list_of(item, NAME_VARIABLE)) {
        add_entries(pruning, piece,
                    is_list_of(item, NAME_VARIABLE) ? NAME_VARIABLE : NAME_ENUMERATOR);
        return;
    }
    add_uses(piece, item, item->first, item->last);
    if (token_is(token_at(piece, item->first), "TestSuite") && item->first + 2 < item->last) {
        names_add(piece->names, token_at(piece, item->first + 2)->text);
        piece->is_global = true;
    } else if (is_macro_call(item)) {
        piece->is_hidden_test = is_hidden_test(pruning->exam, source, item);
        piece->is_entry = !piece->is_hidden_test && is_identifier(token_at(piece, item->first));
    } else if (item->kind == ITEM_DIRECTIVE && defaulted_macro(source, item) != NULL) {
        names_add(piece->names, defaulted_macro(source, item));
    } else {
        FOR_EACH (const Name, name, item->names) {
            add_name(pruning, piece, name);
        }
        piece->is_entry |= g_hash_table_contains(piece->uses, "constructor");
    }
}

static void add_fixture(const Pruning *pruning, File *file) {
    const char *name = file->copy->name;
    TestPiece *piece = add_piece(pruning, file, NULL, 0, (int)file->copy->source->tokens->len - 1);
    g_ptr_array_add(piece->names, g_strdup_printf("\"%.*s\"", (int)strlen(name) - 2, name));
    piece->is_global = true;
    FOR_EACH (const Item, item, file->copy->source->items) {
        add_uses(piece, item, item->first, item->last);
    }
}

static void read_pieces(const Pruning *pruning) {
    FOR_EACH (File, file, pruning->files) {
        if (file->is_fixture) {
            add_fixture(pruning, file);
            continue;
        }
        FOR_EACH (const Item, item, file->copy->source->items) {
            add_item(pruning, file, item);
        }
    }
}

/* ---- What stays ---- */

static bool are_compiled_together(const Pruning *pruning, const File *a, const File *b) {
    FOR_EACH (const File, file, pruning->files) {
        if (g_ptr_array_find(file->unit, a, NULL) && g_ptr_array_find(file->unit, b, NULL)) {
            return true;
        }
    }
    return false;
}

static bool leads_to(const Pruning *pruning, const TestPiece *user, const TestPiece *used) {
    FOR_EACH (const char, name, used->names) {
        if (g_hash_table_contains(user->uses, name) &&
            ((used->is_global && !user->file->is_fixture) ||
             are_compiled_together(pruning, user->file, used->file))) {
            return true;
        }
    }
    return user->whole == used || user->needs == used;
}

static void mark_as_serving(const Pruning *pruning, TestPiece *piece) {
    piece->serves_hidden = true;
    FOR_EACH (TestPiece, other, pruning->pieces) {
        if (!other->serves_hidden && leads_to(pruning, piece, other)) {
            mark_as_serving(pruning, other);
        }
    }
}

/* A file that stays keeps all that has nothing to do with a hidden test. */
static void keep(const Pruning *pruning, TestPiece *piece) {
    piece->is_kept = piece->file->stays = true;
    FOR_EACH (TestPiece, other, pruning->pieces) {
        if (!other->is_kept && ((other->file == piece->file && !other->serves_hidden) ||
                                leads_to(pruning, piece, other))) {
            keep(pruning, other);
        }
    }
}

static void choose_pieces(const Pruning *pruning) {
    FOR_EACH (TestPiece, piece, pruning->pieces) {
        if (piece->is_hidden_test) {
            mark_as_serving(pruning, piece);
        }
    }
    FOR_EACH (File, file, pruning->files) {
        file->stays = true;
    }
    FOR_EACH (const TestPiece, piece, pruning->pieces) {
        piece->file->stays &= !piece->serves_hidden;
    }
    FOR_EACH (TestPiece, piece, pruning->pieces) {
        if (!piece->is_kept && (piece->is_entry || (piece->file->stays && !piece->serves_hidden))) {
            keep(pruning, piece);
        }
    }
}

/* ---- The text that is left. What is cut is first overwritten with zeros. ---- */

static void cut(char *text, int start, int end) {
    memset(text + start, 0, MAX(0, end - start));
}

/* An item owns the comments above it, and one that follows it on its last line. */
static int end_of(const Source *source, const Item *item) {
    const Token *next = source_token(source, item->last + 1);
    int end = source_token(source, item->last)->end;
    FOR_EACH (const Token, comment, source->comments) {
        if (comment->line == item->last_line && (next == NULL || comment->offset < next->offset)) {
            end = MAX(end, comment->end);
        }
    }
    return end;
}

/* The last item also owns the comments below it. */
static void cut_item(char *text, const Source *source, const Item *item) {
    const Item *before = item->first > 0 ? source_item_of(source, item->first - 1) : NULL;
    const int length = (int)strlen(source->text);
    const bool is_last = source_token(source, item->last + 1) == NULL;
    cut(text, before != NULL ? end_of(source, before) : 0,
        is_last ? length - g_str_has_suffix(source->text, "\n") : end_of(source, item));
}

/* One comma goes with it, and so do the comments beside it and above. */
static void cut_entry(char *text, const TestPiece *entry, bool follows_another) {
    const Token *before = token_at(entry, entry->first - 1);
    const Token *comma = token_at(entry, follows_another ? entry->first - 1 : entry->last + 1);
    const Token *last = token_at(entry, entry->last);
    cut(text, token_at(entry, entry->first)->offset, last->end);
    if (token_is(comma, ",")) {
        cut(text, comma->offset, comma->end);
    }
    FOR_EACH (const Token, comment, entry->file->copy->source->comments) {
        if (comment->line == last->line ||
            (comment->line > before->line && comment->line < last->line)) {
            cut(text, comment->offset, comment->end);
        }
    }
}

static bool names_hidden_test(const Exam *exam, const char *text) {
    FOR_EACH (const Question, question, exam->questions) {
        FOR_EACH_TEXT (label, question->hidden) {
            const char *name = strchr(label, '/') != NULL ? strchr(label, '/') + 1 : label;
            g_autofree char *word = g_strdup_printf("\\b\\Q%s\\E\\b", name);
            if (g_regex_match_simple(word, text, 0, 0)) {
                return true;
            }
        }
    }
    return false;
}

/* Comments with only spaces between them are one. A space is left, to part the tokens around. */
static void cut_comments(char *text, const Source *source, const Exam *exam) {
    const GPtrArray *comments = source->comments;
    for (guint next = 0; next < comments->len;) {
        const Token *first = comments->pdata[next++];
        int end = first->end;
        while (first->starts_line && next < comments->len &&
               ((const Token *)comments->pdata[next])->offset ==
                   end + (int)strspn(source->text + end, " \t\n") &&
               ((const Token *)comments->pdata[next])->line <=
                   ((const Token *)comments->pdata[next - 1])->last_line + 1) {
            end = ((const Token *)comments->pdata[next++])->end;
        }
        g_autofree char *words = g_strndup(source->text + first->offset, end - first->offset);
        if (text[first->offset] != '\0' && names_hidden_test(exam, words)) {
            cut(text, first->offset, end);
            text[first->offset] = ' ';
        }
    }
}

static const File *dropped_include(const Pruning *pruning, const Token *token) {
    g_autofree char *name = included_file(token);
    const File *file = find_file(pruning, name);
    return file != NULL && !file->stays ? file : NULL;
}

/* In place of a file that has gone, since its includer may count on what it included. */
static void append_includes(GString *out, const Pruning *pruning, const File *file,
                            GPtrArray *seen) {
    if (g_ptr_array_find(seen, file, NULL)) {
        return;
    }
    g_ptr_array_add(seen, (void *)file);
    FOR_EACH (const Item, item, file->copy->source->items) {
        const Token *token = source_token(file->copy->source, item->first);
        g_autofree char *name = included_name(token);
        if (dropped_include(pruning, token) != NULL) {
            append_includes(out, pruning, dropped_include(pruning, token), seen);
        } else if (name != NULL) {
            g_string_append_printf(out, "\n%s", token->text);
        }
    }
}

static void append_uncut(GString *out, const char *text, int start, int end) {
    for (int i = start; i < end; i++) {
        g_string_append_len(out, text + i, text[i] != '\0');
    }
}

/* Returns the file's text, for the caller to free. */
static char *cut_pieces(const Pruning *pruning, const File *file) {
    const Source *source = file->copy->source;
    char *text = g_strdup(source->text);
    bool follows_another = false;
    FOR_EACH (const TestPiece, piece, pruning->pieces) {
        if (piece->file != file) {
            continue;
        }
        if (piece->whole != NULL && !piece->is_kept) {
            cut_entry(text, piece, follows_another);
        } else if (!piece->is_kept || dropped_include(pruning, token_at(piece, piece->first))) {
            cut_item(text, source, piece->item);
        }
        follows_another = piece->whole != NULL && (follows_another || piece->is_kept);
    }
    cut_comments(text, source, pruning->exam);
    return text;
}

static Copy *what_is_left(const Pruning *pruning, const File *file) {
    const Source *source = file->copy->source;
    g_autofree char *text = cut_pieces(pruning, file);
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GPtrArray) seen = g_ptr_array_new();
    int start = 0;
    FOR_EACH (const Item, item, source->items) {
        const Token *token = source_token(source, item->first);
        if (dropped_include(pruning, token) != NULL) {
            append_uncut(out, text, start, token->offset);
            append_includes(out, pruning, dropped_include(pruning, token), seen);
            start = token->offset;
        }
    }
    append_uncut(out, text, start, (int)strlen(source->text));
    return copy_new(file->copy->name, out->str);
}

/* ---- Files that the tests name ---- */

static void add_words_of(GPtrArray *words, const Token *token) {
    if (token->kind == TOKEN_DIRECTIVE) {
        g_autoptr(GPtrArray) inner = lex_directive(token);
        FOR_EACH (const Token, each, inner) {
            add_words_of(words, each);
        }
    } else if (token->kind == TOKEN_STRING) {
        g_auto(GStrv) parts = g_strsplit_set(token->text, "\"/", -1);
        FOR_EACH_TEXT (part, parts) {
            names_add(words, part);
        }
    }
}

/* A format says nothing of a file unless it has a letter of its own. */
static bool fits_format(const char *word, const char *name) {
    g_auto(GStrv) parts = g_regex_split_simple("%[-0-9.lhz]*[diuxsc]", word, 0, 0);
    g_autofree char *pattern = g_strjoinv("*", parts);
    return strchr(word, '%') != NULL && strpbrk(pattern, G_CSET_a_2_z G_CSET_A_2_Z) != NULL &&
           g_pattern_match_simple(pattern, name);
}

Naming naming_of(const GPtrArray *words, const char *name) {
    g_autofree char *stem = g_strndup(name, strcspn(name + 1, ".") + 1);
    if (names_have(words, name) || names_have(words, stem)) {
        return NAMED_OUTRIGHT;
    }
    FOR_EACH (const char, word, words) {
        if (fits_format(word, name)) {
            return NAMED_BY_FORMAT;
        }
    }
    return NAMED_NOWHERE;
}

bool is_withheld(const Pruned *pruned, const char *name) {
    return naming_of(pruned->hidden_words, name) > naming_of(pruned->public_words, name);
}

static void gather_words(const Pruning *pruning, const Pruned *pruned) {
    FOR_EACH (const TestPiece, piece, pruning->pieces) {
        for (int i = piece->first; i <= piece->last; i++) {
            if (!piece->is_kept || piece->file->is_fixture) {
                add_words_of(piece->is_kept ? pruned->public_words : pruned->hidden_words,
                             token_at(piece, i));
            }
        }
    }
    FOR_EACH (const Copy, copy, pruned->suites) {
        FOR_EACH (const Token, token, copy->source->tokens) {
            add_words_of(pruned->public_words, token);
        }
    }
}

Pruned *prune_tests(const Exam *exam) {
    g_autoptr(GPtrArray) model = model_files(exam);
    g_autoptr(GPtrArray) files = LIST_OF(file_free);
    g_autoptr(GPtrArray) pieces = LIST_OF(piece_free);
    const Pruning pruning = {exam, model, files, pieces};
    read_files(&pruning);
    read_pieces(&pruning);
    choose_pieces(&pruning);
    Pruned *pruned = g_new(Pruned, 1);
    *pruned = (Pruned){LIST_OF(copy_free), LIST_OF(g_free), LIST_OF(g_free)};
    FOR_EACH (const File, file, files) {
        if (file->stays && !file->is_fixture) {
            g_ptr_array_add(pruned->suites, what_is_left(&pruning, file));
        }
    }
    gather_words(&pruning, pruned);
    for (guint i = pruned->suites->len; i-- > 0;) { /* Those that only what was cut included. */
        const char *name = ((const Copy *)pruned->suites->pdata[i])->name;
        if (names_have(pruned->hidden_words, name) && !names_have(pruned->public_words, name) &&
            !g_str_has_suffix(name, ".c")) {
            g_ptr_array_remove_index(pruned->suites, i);
        }
    }
    return pruned;
}

void pruned_free(Pruned *pruned) {
    g_ptr_array_unref(pruned->suites);
    g_ptr_array_unref(pruned->public_words);
    g_ptr_array_unref(pruned->hidden_words);
    g_free(pruned);
}
