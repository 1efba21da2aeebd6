#include "compile/prototypes.h"

#include "base/list.h"
#include "compile/debug_info.h"

static char *spell(Dwarf_Die *type) {
    if (type == NULL) {
        return g_strdup("void");
    }
    const int tag = dwarf_tag(type);
    const char *name = dwarf_diename(type);
    const char *keyword = tag == DW_TAG_structure_type     ? "struct "
                          : tag == DW_TAG_union_type       ? "union "
                          : tag == DW_TAG_enumeration_type ? "enum "
                                                           : "";
    if (name != NULL || *keyword != '\0') {
        GString *text = g_string_new(name != NULL ? name : "{...}");
        g_string_replace(text, "_Bool", "bool", 0);
        g_string_replace(text, "long int", "long", 0);
        g_string_replace(text, "short int", "short", 0);
        return g_string_free(g_string_prepend(text, keyword), FALSE);
    }
    g_autofree char *inner = spell(type_of_entry(type, &(Dwarf_Die){0}));
    const bool ends_in_star = g_str_has_suffix(inner, "*");
    return g_strconcat(tag == DW_TAG_const_type && !ends_in_star ? "const " : "", inner,
                       tag == DW_TAG_pointer_type      ? (ends_in_star ? "*" : " *")
                       : tag == DW_TAG_array_type      ? "[]"
                       : tag == DW_TAG_subroutine_type ? " (...)"
                                                       : "",
                       NULL);
}

static TypeKind kind_of_number(Dwarf_Die *type) {
    const long encoding = number_of_entry(type, DW_AT_encoding, 0);
    switch (encoding) {
    case DW_ATE_boolean:
        return TYPE_BOOL;
    case DW_ATE_signed:
    case DW_ATE_signed_char:
        return TYPE_SIGNED;
    case DW_ATE_unsigned:
    case DW_ATE_unsigned_char:
        return TYPE_UNSIGNED;
    default:
        return encoding == DW_ATE_float ? TYPE_REAL : TYPE_OTHER;
    }
}

/* Goes through typedefs, qualifiers, enums, arrays and one pointer. */
static void classify(Dwarf_Die *entry, CType *type) {
    const int tag = entry != NULL ? dwarf_tag(entry) : 0;
    const char *name = entry != NULL ? dwarf_diename(entry) : NULL;
    if (entry == NULL) {
        type->kind = TYPE_VOID;
    } else if (tag == DW_TAG_base_type) {
        type->kind = kind_of_number(entry);
        type->size = dwarf_bytesize(entry);
    } else if (tag == DW_TAG_structure_type || tag == DW_TAG_union_type) {
        type->kind = TYPE_STRUCT;
    } else if (tag == DW_TAG_subroutine_type || (tag == DW_TAG_pointer_type && type->is_pointer)) {
        type->kind = TYPE_OTHER;
    } else {
        type->is_pointer |= tag == DW_TAG_pointer_type;
        classify(type_of_entry(entry, &(Dwarf_Die){0}), type);
        if (name != NULL && g_strv_contains(TEXTS("size_t", "ssize_t", "ptrdiff_t"), name)) {
            type->kind = TYPE_SIZE;
        }
    }
}

static void read_type(Dwarf_Die *entry, CType *type) {
    Dwarf_Die found;
    Dwarf_Die *its = type_of_entry(entry, &found);
    type->spelling = spell(its);
    classify(its, type);
}

static void read_signature(Dwarf_Die *entry, Signature *signature) {
    signature->name = g_strdup(dwarf_diename(entry));
    signature->is_function = dwarf_tag(entry) == DW_TAG_subprogram;
    dwarf_decl_line(entry, &signature->line);
    read_type(entry, &signature->type);
    FOR_EACH_CHILD (child, entry) {
        signature->is_variadic |= dwarf_tag(child) == DW_TAG_unspecified_parameters;
        if (dwarf_tag(child) == DW_TAG_formal_parameter) {
            read_type(child, signature_add_parameter(signature));
        }
    }
}

static bool is_wanted(Dwarf_Die *entry, const Exam *exam) {
    const char *name = dwarf_diename(entry);
    return name != NULL &&
           (dwarf_tag(entry) == DW_TAG_subprogram || dwarf_tag(entry) == DW_TAG_variable) &&
           !dwarf_hasattr(entry, DW_AT_declaration) &&
           (dwarf_hasattr_integrate(entry, DW_AT_external) ||
            exam_question_defining(exam, name) != NULL);
}

void read_prototypes(const char *object, const Exam *exam, GPtrArray *signatures) {
    g_autoptr(Dwfl) info = debug_info_open(object);
    FOR_EACH_CHILD (entry, unit_entry(info)) {
        if (is_wanted(entry, exam)) {
            read_signature(entry, signatures_add(signatures));
        }
    }
}
