#include "diagnosis/variable_types.h"

#include "compile/debug_info.h"
#include "host/trace_points.h"

/* Here a target is still an index. The first entry is that of an unknown type. */
#define ENTRY(reader, index) g_array_index((reader)->types->table, __TracedType, index)

typedef struct {
    VariableTypes *types;
    const char *file;
    GHashTable *known; /* The index of each type, by its offset in the file. */
} TypeReader;

static void variable_free(TypedVariable *variable) {
    g_free(variable->file);
    g_free(variable->function);
    g_free(variable->name);
    g_free(variable);
}

VariableTypes variable_types_new(void) {
    const VariableTypes types = {LIST_OF(variable_free),
                                 g_array_new(FALSE, TRUE, sizeof(__TracedType))};
    g_array_append_vals(types.table, &(__TracedType){.kind = '?'}, 1);
    return types;
}

void variable_types_clear(VariableTypes *types) {
    g_ptr_array_unref(types->variables);
    g_array_unref(types->table);
}

static int add_entry(const TypeReader *reader, __TracedType entry) {
    return (int)g_array_append_val(reader->types->table, entry)->len - 1;
}

static int read_type(const TypeReader *reader, Dwarf_Die *owner);

static int kind_of_number(Dwarf_Die *type) {
    const long encoding = number_of_entry(type, DW_AT_encoding, 0);
    if (encoding == DW_ATE_float || dwarf_bytesize(type) > (int)sizeof(gint64)) {
        return encoding == DW_ATE_float ? 'f' : '?';
    }
    return g_strcmp0(dwarf_diename(type), "char") == 0                       ? 'c'
           : encoding == DW_ATE_boolean                                      ? 'b'
           : encoding == DW_ATE_unsigned || encoding == DW_ATE_unsigned_char ? 'u'
                                                                             : 'i';
}

/* An array of arrays, from this dimension on. Only the first may be of variable length. */
static __TracedType read_dimension(const TypeReader *reader, Dwarf_Die dimension, int cell) {
    Dwarf_Die next;
    if (dwarf_siblingof(&dimension, &next) == 0) {
        cell = add_entry(reader, read_dimension(reader, next, cell));
    }
    const long count = number_of_entry(&dimension, DW_AT_upper_bound, -1) + 1;
    const long size = ENTRY(reader, cell).size;
    return (__TracedType){size > 0 ? 'a' : '?', cell, count * size, count, NULL};
}

/* The members of a struct, or the names of an enum. Their entries come first, to be side by side.
 */
static void read_parts(const TypeReader *reader, Dwarf_Die *type, int index) {
    const bool is_enum = ENTRY(reader, index).kind == 'e';
    int part = ENTRY(reader, index).target = (int)reader->types->table->len;
    FOR_EACH_CHILD (child, type) {
        const long number =
            number_of_entry(child, is_enum ? DW_AT_const_value : DW_AT_data_member_location, 0);
        add_entry(reader, (__TracedType){is_enum ? 'n' : 'm', .size = number,
                                         .name = g_intern_string(dwarf_diename(child))});
        ENTRY(reader, index).count++;
    }
    FOR_EACH_CHILD (child, type) {
        const int target = dwarf_hasattr(child, DW_AT_bit_size) ? 0 : read_type(reader, child);
        ENTRY(reader, part++).target = target;
    }
}

/* What the C library keeps in a FILE means nothing to a student. */
static bool is_opaque(Dwarf_Die *type) {
    const char *name = dwarf_diename(type);
    return dwarf_bytesize(type) <= 0 || (name != NULL && g_str_has_prefix(name, "_IO_"));
}

/* Returns the index of the type that an entry has. */
static int read_type(const TypeReader *reader, Dwarf_Die *owner) {
    Dwarf_Die type;
    if (type_of_entry(owner, &type) == NULL || dwarf_peel_type(&type, &type) != 0) {
        return 0;
    }
    void *key = GSIZE_TO_POINTER(dwarf_dieoffset(&type));
    if (g_hash_table_contains(reader->known, key)) {
        return GPOINTER_TO_INT(g_hash_table_lookup(reader->known, key));
    }
    const int index = add_entry(reader, (__TracedType){'?', .size = MAX(dwarf_bytesize(&type), 0)});
    g_hash_table_insert(reader->known, key, GINT_TO_POINTER(index));
    const int tag = dwarf_tag(&type);
    Dwarf_Die dimension;
    if (tag == DW_TAG_base_type) {
        ENTRY(reader, index).kind = kind_of_number(&type);
    } else if (tag == DW_TAG_pointer_type) {
        const int target = read_type(reader, &type);
        ENTRY(reader, index) = (__TracedType){'p', target, .size = sizeof(void *)};
    } else if (tag == DW_TAG_array_type && dwarf_child(&type, &dimension) == 0) {
        const __TracedType array = read_dimension(reader, dimension, read_type(reader, &type));
        ENTRY(reader, index) = array;
    } else if (is_opaque(&type)) {
        ENTRY(reader, index).size = 0;
    } else if (tag == DW_TAG_structure_type || tag == DW_TAG_enumeration_type) {
        ENTRY(reader, index).kind = tag == DW_TAG_structure_type ? 's' : 'e';
        read_parts(reader, &type, index);
    }
    return index;
}

static void add_variable(const TypeReader *reader, Dwarf_Die *entry, const char *function,
                         const char *name) {
    const int type = read_type(reader, entry);
    TypedVariable *variable = LIST_ADD(
        reader->types->variables, TypedVariable, g_strdup(reader->file), g_strdup(function),
        g_strdup(name), .type = type, .is_parameter = dwarf_tag(entry) == DW_TAG_formal_parameter);
    dwarf_decl_line(entry, &variable->line);
}

static void read_scope(const TypeReader *reader, Dwarf_Die *scope, const char *function) {
    FOR_EACH_CHILD (entry, scope) {
        const int tag = dwarf_tag(entry);
        const char *name = dwarf_diename(entry);
        if (tag == DW_TAG_lexical_block) {
            read_scope(reader, entry, function);
        } else if (tag == DW_TAG_subprogram && !dwarf_hasattr(entry, DW_AT_declaration) &&
                   function == NULL) {
            if (dwarf_hasattr_integrate(entry, DW_AT_type)) {
                add_variable(reader, entry, name, "");
            }
            read_scope(reader, entry, name);
        } else if ((tag == DW_TAG_variable || tag == DW_TAG_formal_parameter) && name != NULL) {
            add_variable(reader, entry, function, name);
        }
    }
}

void read_variable_types(VariableTypes *types, const char *file, const char *object) {
    g_autoptr(Dwfl) info = debug_info_open(object);
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    read_scope(&(TypeReader){types, file, known}, unit_entry(info), NULL);
}

void append_type_table(GString *text, const VariableTypes *types) {
    g_string_append(text, "static const __TracedType __types[] = {");
    for (guint i = 0; i < types->table->len; i++) {
        const __TracedType entry = g_array_index(types->table, __TracedType, i);
        g_autofree char *name = g_strescape(entry.name != NULL ? entry.name : "", NULL);
        g_string_append_printf(text, "{%d, %d, %ld, %ld, \"%s\"},", entry.kind,
                               entry.target - (int)i, entry.size, entry.count, name);
    }
    g_string_append(text, "};\n");
}
