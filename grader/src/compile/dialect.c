#include "compile/compiler.h"

#include "base/list.h"
#include "csource/shape.h"
#include "csource/source.h"
#include "csource/standard.h"
#include "host/stack.h"
#include "model/exam.h"

/* ---- Flags for fixtures ----
 *
 * GCC works out some calls in place, or turns printf into puts, and a fixture would miss them. */

static void keep_calls_to(GString *flags, const GPtrArray *names) {
    FOR_EACH (const char, name, names) {
        if (is_in_c_library(name)) {
            g_string_append_printf(flags, " -fno-builtin-%s", name);
            /* Or isalpha and its kin would be macros. */
            g_string_append(flags, g_str_has_prefix(name, "is") ? " -D__NO_CTYPE" : "");
        }
    }
}

/* ---- The dialect ---- */

/* GCC 14 made errors of these two, and older versions refuse their names on the command line.
 * The gap before a global is that of the one before it, so each section starts with one of ours. */
static const char common_prelude[] =
    "#if __GNUC__ >= 14\n"
    "#pragma GCC diagnostic warning \"-Wreturn-mismatch\"\n"
    "#pragma GCC diagnostic warning \"-Wdeclaration-missing-parameter-type\"\n"
    "#endif\n"
    "static __attribute__((__used__)) char __first_unset, __first_set = 1;\n"
    "static __attribute__((__used__)) const char __first_constant = 1, *__first_pointer = "
    "&__first_set, *const __first_constant_pointer = &__first_set;\n"
    "#define _Pragma" SWITCHED_OFF "(text)\n";

void weaken_variable(GString *text, const Source *source, const char *name) {
    const Item *item = source_definition(source, name);
    if (item != NULL && item_declares(item, name)->kind == NAME_VARIABLE) {
        g_string_append_printf(text, "#pragma weak %s\n", name);
    }
}

/* A prototype of something that the student defines nowhere means the C library's. */
static bool is_students(const Draft *draft, const Name *name) {
    bool is_defined = name->is_defined;
    FOR_EACH (const Copy, copy, draft->copies) {
        is_defined = is_defined || source_definition(copy->source, name->text) != NULL;
    }
    return is_defined;
}

/* What stands under an #if is left out: it often makes up for a name that some system lacks. */
static bool is_free(const Source *source, const Token *token, const char *name) {
    const bool is_plain = name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")] == '\0';
    return is_plain && !is_conditional(source, token) && !is_iso_name(name);
}

static void add_own_names(GPtrArray *names, const Draft *draft, const Source *source) {
    FOR_EACH (const Item, item, source->items) {
        FOR_EACH (const Name, name, item->names) {
            if (is_free(source, source_token(source, name->token), name->text) &&
                is_students(draft, name)) {
                g_ptr_array_add(names, name->text);
            }
        }
    }
    /* Even a local variable clashes with a macro such as M_PI, and macros are in capitals. */
    FOR_EACH (const Token, token, source->tokens) {
        if (g_ascii_isupper(*token->text) && token->kind == TOKEN_NAME &&
            token_among(source_token(source, (int)token_index - 1), "int long float double") &&
            is_free(source, token, token->text)) {
            g_ptr_array_add(names, token->text);
        }
    }
}

/* The names that a unit takes for itself, and that ISO C lets it take. */
static GPtrArray *own_names(const Draft *draft, const Unit *unit) {
    GPtrArray *names = g_ptr_array_new();
    g_autoptr(GPtrArray) seen = copies_seen_by(draft, unit->copy);
    FOR_EACH (const Copy, copy, seen) {
        add_own_names(names, draft, copy->source);
    }
    return names;
}

/* GCC knows some functions without their header, but a static name or a free one is the student's.
 * The bound keeps the command short enough. */
char *flags_of(const Draft *draft, const Unit *unit) {
    enum { LONGEST_FLAGS = 4000 };
    /* Not for stand-ins: the list of their variables would keep those of the answer itself. */
    GString *flags = g_string_new(" --param=asan-globals=1");
    if (unit->traps_overflow) {
        g_string_append(flags,
                        " -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error");
    }
    g_autoptr(GPtrArray) names = own_names(draft, unit);
    FOR_EACH (const Item, item, unit->copy->source->items) {
        if (item->is_static && is_iso_name(item_name(item))) {
            g_ptr_array_add(names, (char *)item_name(item));
        }
    }
    FOR_EACH (const char, name, names) {
        if (g_ascii_islower(*name) && flags->len + strlen(name) < LONGEST_FLAGS) {
            g_string_append_printf(flags, " -fno-builtin-%s", name);
        }
    }
    keep_calls_to(flags, draft->of_fixtures);
    keep_calls_to(flags, draft->of_suites);
    append_flags(flags, draft->exam);
    g_string_append_printf(flags, " '-D__PRELUDE=\"../%s\"'", unit->prelude->name);
    return g_string_free(flags, FALSE);
}

char *header_wrapper(const char *header) {
    return g_strdup_printf("#define __HIDE\n#include __PRELUDE\n#undef __HIDE\n"
                           "#include_next <%s>\n"
                           "#define __SHOW\n#include __PRELUDE\n#undef __SHOW\n",
                           header);
}

/* The two parts of a prelude that the wrappers read. */
static void append_hiding(GString *text, const GPtrArray *names) {
    g_string_append(text, "#if defined __HIDE\n");
    FOR_EACH (const char, name, names) {
        g_string_append_printf(text, "#pragma push_macro(\"%s\")\n#undef %s\n#define %s __no_%s\n",
                               name, name, name, name);
    }
    g_string_append(text, "#elif defined __SHOW\n");
    FOR_EACH (const char, name, names) {
        g_string_append_printf(text, "#pragma pop_macro(\"%s\")\n", name);
    }
}

static bool any_text_has(const Draft *draft, const char *pattern) {
    FOR_EACH (const Copy, copy, draft->copies) {
        if (g_regex_match_simple(pattern, copy->source->text, G_REGEX_RAW, 0)) {
            return true;
        }
    }
    return false;
}

/* Renames the attributes that would switch a check off. Macros do it, so that it also works where
 * the student's own macros put the word together. GCC then reports an unknown attribute. */
static void append_renaming(GString *text, const Draft *draft) {
    if (!any_text_has(draft, "__attribute|\\[\\s*\\[|##")) {
        return;
    }
    FOR_EACH_TEXT (name, TEXTS("no_sanitize", "no_sanitize_address", "no_sanitize_undefined",
                               "no_sanitize_thread", "no_address_safety_analysis", "optimize")) {
        g_string_append_printf(text, "#define __%s__ %s" SWITCHED_OFF "\n", name, name);
        if (exam_question_defining(draft->exam, name) == NULL &&
            find_declaration(draft->given, name) == NULL) {
            g_string_append_printf(text, "#define %s __%s__\n", name, name);
        }
    }
    if (!any_text_has(draft, "\\b_Pragma\\b")) {
        g_string_append(text, "#define _Pragma(text)\n");
    }
}

static bool has_namesake(const Draft *draft, const Source *source, const char *name) {
    FOR_EACH (const Unit, other, draft->units) {
        g_autoptr(GPtrArray) seen = copies_seen_by(draft, other->copy);
        FOR_EACH (const Copy, copy, seen) {
            const Item *item = source_definition(copy->source, name);
            if (copy->source != source && item != NULL && !item->is_static) {
                return true;
            }
        }
    }
    return false;
}

/* A global with no initial value is common, so that files may share it, and then gets no gap (see
 * host/case.h). A weak one does, so it is made weak, unless a namesake may have another size. */
static void append_unsharing(GString *text, const Draft *draft, const Source *source) {
    FOR_EACH (const Item, item, source->items) {
        FOR_EACH (const Name, name, item->names) {
            if (name->kind == NAME_VARIABLE && name->is_defined && !item->is_static &&
                !has_initial_value(source, item, name) &&
                is_free(source, source_token(source, name->token), name->text) &&
                !has_namesake(draft, source, name->text)) {
                weaken_variable(text, source, name->text);
            }
        }
    }
}

char *prelude_of(const Draft *draft, const Unit *unit) {
    GString *text = g_string_new(NULL);
    g_autoptr(GPtrArray) names = own_names(draft, unit);
    g_autoptr(GPtrArray) seen = copies_seen_by(draft, unit->copy);
    append_hiding(text, names);
    g_string_append_printf(text, "#else\n%s", common_prelude);
    append_renaming(text, draft);
    FOR_EACH (const Answer, answer, draft->answers) {
        if (answer->home != NULL && g_ptr_array_find(seen, answer->home, NULL)) {
            weaken_variable(text, answer->home->source, answer->name);
        }
    }
    FOR_EACH (const Copy, copy, seen) {
        append_unsharing(text, draft, copy->source);
        /* Left common, the student's `int optind;` would be linked to the C library's. */
        FOR_EACH (const char, name, names) {
            const Item *item = source_definition(copy->source, name);
            if (item != NULL && !item->is_static && is_in_c_library(name)) {
                weaken_variable(text, copy->source, name);
            }
        }
    }
    g_string_append_printf(text, "%s#endif\n", unit->prelude->source->text);
    return g_string_free(text, FALSE);
}
