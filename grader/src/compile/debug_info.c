#include "compile/debug_info.h"

Dwfl *debug_info_open(const char *path) {
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = dwfl_build_id_find_debuginfo,
                                             .section_address = dwfl_offline_section_address};
    Dwfl *info = dwfl_begin(&callbacks);
    dwfl_report_offline(info, path, path, -1);
    dwfl_report_end(info, NULL, NULL);
    return info;
}

Dwarf_Die *unit_entry(Dwfl *info) {
    return dwfl_nextcu(info, NULL, &(Dwarf_Addr){0});
}

Dwarf_Die *type_of_entry(Dwarf_Die *entry, Dwarf_Die *result) {
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(entry, DW_AT_type, &attribute), result);
}

long number_of_entry(Dwarf_Die *entry, unsigned attribute, long fallback) {
    Dwarf_Attribute found;
    Dwarf_Word number = 0;
    return dwarf_formudata(dwarf_attr(entry, attribute, &found), &number) == 0 ? (long)number
                                                                               : fallback;
}

Location *line_at_offset(Dwfl *info, guint64 offset) {
    Dwarf_Addr bias = 0;
    Dwarf_Die *unit = dwfl_nextcu(info, NULL, &bias);
    Dwfl_Line *row = unit != NULL ? dwfl_getsrc(info, offset + bias) : NULL;
    int line = 0;
    const char *path = row != NULL ? dwfl_lineinfo(row, NULL, &line, NULL, NULL, NULL) : NULL;
    g_autofree char *name = path != NULL ? g_path_get_basename(path) : NULL;
    return name != NULL ? place_new(name, line, 0) : NULL;
}
