#include "compile/reading.h"

#include "base/list.h"
#include "base/text.h"
#include "csource/standard.h"

#include <gelf.h>

enum { LONGEST_MESSAGE = 600, MOST_PLACES = 16 };

#define FAILED_ASSERTION "static assertion failed: \""

typedef struct {
    const char *pattern;
    DiagnosticKind kind;
    MessageId plain; /* Words for a beginner, which hold whatever the cause; or 0. */
} KnownMessage;

/* The first pattern that matches decides. These words are the same from GCC 11 to 15. */
static const KnownMessage kinds[] = {
    {FAILED_ASSERTION "*", .kind = DIAGNOSTIC_FAILED_ASSERTION},
    {"implicit declaration of function*", .kind = DIAGNOSTIC_IMPLICIT_CALL},
    {"*' undeclared*", DIAGNOSTIC_UNDECLARED, MSG_PLAIN_UNDECLARED},
    {"unknown type name*", .kind = DIAGNOSTIC_UNDECLARED},
    {"conflicting type*", .kind = DIAGNOSTIC_CONFLICTING_TYPES},
    {"rede*", .kind = DIAGNOSTIC_REDEFINITION},
    {"*: No such file or directory", .kind = DIAGNOSTIC_NO_FILE},
    {"*#include nested*", .kind = DIAGNOSTIC_ENDLESS_INCLUDE},
    {"*';'*", .kind = DIAGNOSTIC_EXPECTED_SEMICOLON},
    {"passing argument 1 of 'printf' makes pointer*", DIAGNOSTIC_MISFIT, MSG_PLAIN_FORMAT_FIRST},
    {"* from '*(*)(*)' makes *[-Wint-conversion]", DIAGNOSTIC_MISFIT, MSG_PLAIN_NOT_CALLED},
    {"*makes pointer from integer*[-Wint-conversion]", DIAGNOSTIC_MISFIT,
     MSG_PLAIN_NUMBER_FOR_ADDRESS},
    {"*[-Wint-conversion]", DIAGNOSTIC_MISFIT, MSG_PLAIN_ADDRESS_FOR_NUMBER},
    {"*[-Wincompatible-pointer-types]", DIAGNOSTIC_MISFIT, MSG_PLAIN_OTHER_POINTER},
    {"control reaches end of non-void function*", DIAGNOSTIC_OPEN_ENDING, MSG_PLAIN_NO_RETURN},
    {"'*" SWITCHED_OFF "' *attribute*", .kind = DIAGNOSTIC_SWITCH},
    {"*' redeclared as different kind of symbol", .kind = DIAGNOSTIC_REDECLARATION},
    {"*' is a pointer; did you mean*", DIAGNOSTIC_WRONG_ACCESS, MSG_PLAIN_ACCESS},
    {"invalid type argument of '->'*", DIAGNOSTIC_WRONG_ACCESS, MSG_PLAIN_ACCESS},
    {"* has no member named *", .kind = DIAGNOSTIC_NO_MEMBER},
    {"subscripted value is neither*", DIAGNOSTIC_NOT_A_POINTER, MSG_PLAIN_NOT_AN_ARRAY},
    {"invalid type argument of unary*", DIAGNOSTIC_NOT_A_POINTER, MSG_PLAIN_NOT_A_POINTER},
    {"called object *", DIAGNOSTIC_NOT_A_FUNCTION, MSG_PLAIN_NOT_A_FUNCTION},
    {"incompatible type*", DIAGNOSTIC_WRONG_VALUE, MSG_PLAIN_OTHER_TYPE},
    {"variable-sized object may not be initialized*", .kind = DIAGNOSTIC_VARIABLE_SIZE},
    {"*[-Wformat=]", DIAGNOSTIC_FORMAT, MSG_PLAIN_FORMAT},
    {"*[-Wformat-extra-args]", DIAGNOSTIC_FORMAT, MSG_PLAIN_FORMAT},
    {"too few arguments to function*", DIAGNOSTIC_TOO_FEW_ARGUMENTS, MSG_PLAIN_TOO_FEW},
    {"too many arguments to function*", .plain = MSG_PLAIN_TOO_MANY},
    {"invalid initializer", .plain = MSG_PLAIN_BAD_START},
    {"assignment to expression with array type", DIAGNOSTIC_ARRAY_ASSIGNED,
     MSG_PLAIN_ARRAY_ASSIGNED},
    {"array type has incomplete element type *[]'*", DIAGNOSTIC_UNSIZED_ROWS,
     MSG_PLAIN_UNSIZED_ROWS},
    {"expected expression before 'int'*", .plain = MSG_PLAIN_TYPE_FOR_VALUE},
    {"expected expression before 'double'*", .plain = MSG_PLAIN_TYPE_FOR_VALUE},
    {"expected expression before 'char'*", .plain = MSG_PLAIN_TYPE_FOR_VALUE},
    {"expected expression before 'const'*", .plain = MSG_PLAIN_TYPE_FOR_VALUE},
    {"expected expression before 'float'*", .plain = MSG_PLAIN_TYPE_FOR_VALUE},
    {"lvalue required as left operand of assignment", .plain = MSG_PLAIN_NOT_ASSIGNABLE},
    {"'else' without a previous 'if'", .plain = MSG_PLAIN_LONE_ELSE},
    {"expected declaration or statement at end of input", .plain = MSG_PLAIN_OPEN_BRACE},
    {"invalid operands to binary % *", .plain = MSG_PLAIN_REMAINDER},
    {"*-hand operand of comma expression has no effect*", .plain = MSG_PLAIN_COMMA},
    {"statement with no effect*", .plain = MSG_PLAIN_NO_EFFECT},
    {"value computed is not used*", .plain = MSG_PLAIN_NO_EFFECT},
    {"the address of '*' will always evaluate as 'true'*", .plain = MSG_PLAIN_ALWAYS_TRUE},
    {"comparison between pointer and integer*", .plain = MSG_PLAIN_ADDRESS_FOR_NUMBER},
    {"*[-Wuninitialized]", .plain = MSG_PLAIN_UNSET},
    {"*[-Wmisleading-indentation]", .plain = MSG_PLAIN_UNGUARDED},
    {"*[-Wsequence-point]", .plain = MSG_PLAIN_CHANGED_TWICE},
    {"'return' with no value*", .plain = MSG_PLAIN_EMPTY_RETURN},
    {"assignment of read-only*", .plain = MSG_PLAIN_READ_ONLY},
    {"request for member * in something not a structure*", .plain = MSG_PLAIN_NO_MEMBERS},
    {"void value not ignored*", DIAGNOSTIC_VOID_VALUE, MSG_PLAIN_NO_RESULT},
};

/* The warnings of -std=gnu17 -Wall -Wextra that GCC 11 to 15 give alike. The last four are newer
 * names for warnings that GCC 11 gives too. Warnings that have no name also count. */
static const char counted_warnings[] =
    " absolute-value address address-of-packed-member array-parameter attributes bool-compare "
    "bool-operation builtin-declaration-mismatch builtin-macro-redefined cast-function-type "
    "char-subscripts comment cpp dangling-else deprecated deprecated-declarations "
    "discarded-array-qualifiers discarded-qualifiers div-by-zero duplicate-decl-specifier "
    "empty-body endif-labels enum-compare enum-conversion expansion-to-defined format "
    "format-contains-nul format-extra-args format-zero-length free-nonheap-object "
    "ignored-qualifiers implicit-fallthrough implicit-function-declaration implicit-int "
    "incompatible-pointer-types int-conversion int-in-bool-context int-to-pointer-cast "
    "logical-not-parentheses main memset-elt-size memset-transposed-args misleading-indentation "
    "missing-braces missing-field-initializers missing-parameter-type multichar "
    "multistatement-macros nonnull old-style-declaration overflow override-init parentheses "
    "pointer-compare pointer-sign pointer-to-int-cast pragmas restrict return-local-addr "
    "return-type sequence-point shift-count-negative shift-count-overflow shift-negative-value "
    "shift-overflow sign-compare sizeof-array-argument sizeof-array-div sizeof-pointer-div "
    "sizeof-pointer-memaccess switch switch-bool switch-outside-range switch-unreachable "
    "tautological-compare trigraphs type-limits uninitialized unknown-pragmas "
    "unused-but-set-parameter unused-but-set-variable unused-const-variable unused-function "
    "unused-label unused-local-typedefs unused-parameter unused-result unused-value "
    "unused-variable varargs vla-parameter "
    "compare-distinct-pointer-types declaration-missing-parameter-type pragma-once-outside-header "
    "return-mismatch ";

static bool is_counted(const char *message) {
    /* GCC 12 widened two of the list: to memory from malloc, and to more kinds of address. */
    if ((g_str_has_prefix(message, "'*") && g_str_has_suffix(message, "[-Wuninitialized]")) ||
        g_pattern_match_simple("the comparison will always*[-Waddress]", message)) {
        return false;
    }
    const char *option = g_strrstr(message, " [-W");
    if (option == NULL) {
        return true;
    }
    option += strlen(" [-W");
    g_autofree char *word = g_strdup_printf(" %.*s ", (int)strcspn(option, "=]"), option);
    return strstr(counted_warnings, word) != NULL;
}

static KnownMessage recognise(const char *message) {
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (g_pattern_match_simple(kinds[i].pattern, message)) {
            return kinds[i];
        }
    }
    return (KnownMessage){.kind = DIAGNOSTIC_OTHER};
}

Message *diagnostic_message(const Diagnostic *diagnostic, const char *prototype) {
    const MessageId plain = recognise(diagnostic->message).plain;
    g_autofree char *words = plain == 0 ? NULL
                             : prototype != NULL
                                 ? WORDS(MSG_DECLARED_AS, fixed_words(plain), prototype)
                                 : WORDS(plain);
    return words != NULL ? MESSAGE(MSG_COMPILER_SAYS, words, diagnostic->message)
                         : MESSAGE(MSG_QUOTED, diagnostic->message);
}

bool is_about_arguments(const Diagnostic *diagnostic) {
    return strstr(diagnostic->message, "argument") != NULL && diagnostic->kind != DIAGNOSTIC_FORMAT;
}

static char *subject_of(const char *message, DiagnosticKind kind) {
    if (kind == DIAGNOSTIC_FAILED_ASSERTION) {
        const char *text = message + strlen(FAILED_ASSERTION);
        g_autofree char *escaped = g_strndup(text, MAX(strlen(text), 1) - 1);
        return g_strcompress(escaped);
    }
    if (kind == DIAGNOSTIC_NO_FILE) {
        return g_strndup(message, strcspn(message, ":"));
    }
    const char *quote = strchr(message, '\'');
    const size_t suffix = kind == DIAGNOSTIC_SWITCH ? strlen(SWITCHED_OFF) : 0;
    return quote == NULL ? g_strdup("")
                         : g_strndup(quote + 1, MAX(strcspn(quote + 1, "'"), suffix) - suffix);
}

typedef struct {
    Object *object;
    GRegex *message, *inclusion;
    GPtrArray *chain; /* Location: the #include lines that lead to the current file. */
    Diagnostic *last;
    bool in_macro; /* The last diagnostic starts with a place where a macro was used. */
} DiagnosticReader;

static int matched_number(const GMatchInfo *match, int group) {
    g_autofree char *digits = g_match_info_fetch(match, group);
    return digits == NULL ? 0 : (int)MIN(g_ascii_strtoll(digits, NULL, 10), G_MAXINT);
}

/* The assembler gives no column: the end of the line stands for it. */
static Location *matched_place(const GMatchInfo *match) {
    g_autofree char *file = g_match_info_fetch(match, 1);
    const int column = matched_number(match, 3);
    const char *name = file;
    while (g_str_has_prefix(name, "./")) {
        name += 2;
    }
    return place_new(name, matched_number(match, 2), column > 0 ? column : G_MAXINT);
}

static void start_diagnostic(DiagnosticReader *reader, bool is_error, const char *message,
                             Location *place) {
    Diagnostic *diagnostic = reader->last = object_add_diagnostic(reader->object);
    diagnostic->kind = recognise(message).kind;
    diagnostic->is_error = is_error;
    diagnostic->counts = is_counted(message);
    diagnostic->message = shorten(message, LONGEST_MESSAGE);
    diagnostic->subject = subject_of(diagnostic->message, diagnostic->kind);
    if (g_str_has_prefix(place->file, SIGNATURE_CHECK)) {
        diagnostic->signature_of = g_strdup(place->file + strlen(SIGNATURE_CHECK));
    }
    g_ptr_array_add(diagnostic->places, place);
    FOR_EACH (const Location, step, reader->chain) {
        g_ptr_array_add(diagnostic->places, place_new(step->file, step->line, step->column));
    }
    reader->in_macro = false;
}

static void read_line(DiagnosticReader *reader, const char *line) {
    g_autoptr(GMatchInfo) inclusion = NULL;
    g_autoptr(GMatchInfo) match = NULL;
    if (g_regex_match(reader->inclusion, line, 0, &inclusion)) {
        if (line[0] != ' ') {
            g_ptr_array_set_size(reader->chain, 0);
        }
        if (reader->chain->len < MOST_PLACES) {
            g_ptr_array_add(reader->chain, matched_place(inclusion));
        }
    } else if (g_regex_match(reader->message, line, 0, &match)) {
        g_autofree char *severity = g_match_info_fetch(match, 4);
        g_autofree char *message = g_match_info_fetch(match, 5);
        reader->object->was_read &= !g_str_equal(severity, "fatal error");
        if (!g_str_equal(severity, "note")) {
            start_diagnostic(reader, !g_str_equal(severity, "warning"), message,
                             matched_place(match));
        } else if (reader->last != NULL) {
            const bool is_use = g_str_has_prefix(message, "in expansion of macro");
            g_ptr_array_insert(reader->last->places, is_use ? 0 : 1 + reader->in_macro,
                               matched_place(match));
            reader->in_macro |= is_use;
        }
    }
}

void read_log(Object *object, const char *log) {
    object->was_read = true;
    g_autoptr(GRegex) message = g_regex_new(
        "^(.+?):(\\d+):(?:(\\d+):)? (fatal error|error|Error|warning|note): (.*)$", 0, 0, NULL);
    g_autoptr(GRegex) inclusion =
        g_regex_new("^(?:In file included| +) from (.+):(\\d+)[,:]$", 0, 0, NULL);
    g_autoptr(GPtrArray) chain = LIST_OF(place_free);
    DiagnosticReader reader = {object, message, inclusion, chain, NULL, false};
    g_autofree char *valid = g_utf8_make_valid(log, -1);
    char *rest = valid;
    for (const char *line; (line = strsep(&rest, "\n")) != NULL;) {
        read_line(&reader, line);
    }
    /* Older versions take a return that has an error for one that is missing. */
    const bool has_error = first_error(object) != NULL;
    FOR_EACH (Diagnostic, diagnostic, object->diagnostics) {
        diagnostic->counts &= !has_error || diagnostic->kind != DIAGNOSTIC_OPEN_ENDING;
    }
}

Object *object_of_log(const char *log) {
    Object *object = object_new();
    read_log(object, log);
    g_autoptr(GRegex) lack = g_regex_new("undefined reference to .(\\w+)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(lack, log, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_ptr_array_add(object->needed, g_match_info_fetch(match, 1));
    }
    return object;
}

static void add_symbol(Object *object, const GElf_Sym *symbol, const char *name) {
    const bool is_defined = symbol->st_shndx != SHN_UNDEF;
    object->defines_check |= is_defined && is_check_name(name);
    if (GELF_ST_BIND(symbol->st_info) != STB_LOCAL) {
        g_ptr_array_add(is_defined ? object->defined : object->needed, g_strdup(name));
    }
    if (symbol->st_shndx == SHN_COMMON ||
        (GELF_ST_BIND(symbol->st_info) == STB_WEAK && is_in_c_library(name))) {
        g_ptr_array_add(object->common, g_strdup(name));
    }
}

static void read_symbols(Object *object, Elf *elf, Elf_Scn *section) {
    GElf_Shdr header;
    GElf_Sym symbol;
    if (gelf_getshdr(section, &header) == NULL || header.sh_type != SHT_SYMTAB) {
        return;
    }
    Elf_Data *table = elf_getdata(section, NULL);
    for (int index = 0; gelf_getsym(table, index, &symbol) != NULL; index++) {
        const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);
        if (name != NULL) {
            add_symbol(object, &symbol, name);
        }
    }
}

/* Every request to Valgrind starts with four rotations that cancel out: x86-64, then ARM64. */
static bool has_client_request(const char *bytes, gsize size) {
    static const char preambles[][17] = {
        "\x48\xc1\xc7\x03\x48\xc1\xc7\x0d\x48\xc1\xc7\x3d\x48\xc1\xc7\x33",
        "\x8c\x0d\xcc\x93\x8c\x35\xcc\x93\x8c\xcd\xcc\x93\x8c\xf5\xcc\x93"};
    return memmem(bytes, size, preambles[0], 16) != NULL ||
           memmem(bytes, size, preambles[1], 16) != NULL;
}

void read_object_file(Object *object, const char *path) {
    g_autofree char *bytes = NULL;
    gsize size = 0;
    object->is_compiled = g_file_get_contents(path, &bytes, &size, NULL);
    if (!object->is_compiled) {
        return;
    }
    object->talks_to_valgrind = has_client_request(bytes, size);
    elf_version(EV_CURRENT);
    Elf *elf = elf_memory(bytes, size);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section)) != NULL;) {
        read_symbols(object, elf, section);
    }
    elf_end(elf);
}
