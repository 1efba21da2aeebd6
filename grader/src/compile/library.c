#include "compile/library.h"

#include "base/text.h"
#include "compile/answers.h"
#include "compile/includes.h"
#include "compile/repair.h"

Unit *unit_defining(const GPtrArray *units, const char *name) {
    FOR_EACH (Unit, unit, units) {
        if (symbols_define(unit->symbols, name)) {
            return unit;
        }
    }
    return NULL;
}

static Unit *unit_of_answer(const Workshop *shop, const Answer *answer) {
    Unit *expected = find_unit(shop, find_copy(shop->copies, answer->file));
    if (expected != NULL && symbols_define(expected->symbols, answer->name)) {
        return expected;
    }
    return g_str_equal(answer->name, "main") ? NULL : unit_defining(shop->units, answer->name);
}

bool is_usable(const Workshop *shop, const Answer *answer) {
    const Item *item = answer_item(answer);
    return unit_of_answer(shop, answer) != NULL && answer->own_declaration == NULL &&
           (item == NULL || !is_set_aside(item));
}

static void add_once(GPtrArray *units, Unit *unit) {
    if (unit != NULL && unit->symbols != NULL && !g_ptr_array_find(units, unit, NULL)) {
        g_ptr_array_add(units, unit);
    }
}

/* Another program's main file is the last resort. */
static Unit *best_definer(const Workshop *shop, const char *name) {
    FOR_EACH (Unit, unit, shop->units) {
        if (!is_main_file(shop->exam, unit->copy->name) && symbols_define(unit->symbols, name)) {
            return unit;
        }
    }
    return unit_defining(shop->units, name);
}

static void add_answers(const Workshop *shop, const Question *question, GPtrArray *units) {
    if (question->kind == KIND_PROGRAM || list_contains(question->defines, "main")) {
        add_once(units, unit_of_answer(shop, answer_for(shop, question, "main")));
    }
    FOR_EACH_TEXT (name, question->defines) {
        const Answer *answer = answer_for(shop, question, name);
        add_once(units, answer != NULL ? unit_of_answer(shop, answer) : NULL);
    }
}

/* What the C library has is not taken from a file that has no other part in the program. */
static void add_needs(const Workshop *shop, const Unit *unit, GPtrArray *units) {
    FOR_EACH (const char, name, unit->symbols->needed) {
        Unit *definer = unit_defining(units, name) == NULL ? best_definer(shop, name) : NULL;
        if (definer != NULL &&
            !(is_main_file(shop->exam, definer->copy->name) && is_in_c_library(name))) {
            add_once(units, definer);
        }
    }
}

GPtrArray *units_of(const Workshop *shop, const Program *program, const Question *question) {
    GPtrArray *units = g_ptr_array_new();
    FOR_EACH_TEXT (name, program->sources) {
        add_once(units, question == NULL ? find_unit(shop, find_copy(shop->copies, name)) : NULL);
    }
    FOR_EACH (const Question, other, shop->exam->questions) {
        if (wants_code(shop, other) &&
            (question == NULL ? other->program == program : other == question)) {
            add_answers(shop, other, units);
        }
    }
    FOR_EACH (const Unit, unit, units) {
        add_needs(shop, unit, units);
    }
    FOR_EACH (Unit, unit, shop->units) {
        add_once(units, unit->probe_of != NULL ? unit : NULL);
    }
    return units;
}

/* The file whose text gives a unit its definition of a name. */
static const Copy *origin_of(const Workshop *shop, const Unit *unit, const char *name) {
    g_autoptr(GPtrArray) seen = copies_seen_by(shop, unit->copy);
    FOR_EACH (const Copy, copy, seen) {
        if (source_definition(copy->source, name) != NULL) {
            return copy;
        }
    }
    return unit->copy;
}

static bool is_variable(const Copy *copy, const char *name) {
    const Item *item = source_definition(copy->source, name);
    return item == NULL || item->kind != ITEM_FUNCTION;
}

/* One text that is compiled twice needs no new name: the linker keeps the first. Otherwise the name
 * stays with the file that other programs may share. */
static void separate(Workshop *shop, Unit *first, Unit *second, const char *name) {
    const Copy *origin = origin_of(shop, first, name);
    const Copy *other = origin_of(shop, second, name);
    const bool is_shared = g_hash_table_contains(first->symbols->sharing, name) ||
                           g_hash_table_contains(second->symbols->sharing, name);
    if (g_str_has_suffix(name, REPLACED_SUFFIX) ||
        (is_shared && is_variable(origin, name) && is_variable(other, name)) ||
        (origin == other && (!is_header(origin) || second->probe_of != NULL))) {
        return;
    }
    if (origin == other) {
        note_repair(shop, origin->name, 0, "It defines %s in each file that includes it.", name);
        return;
    }
    Unit *renamed = is_main_file(shop->exam, first->copy->name) ? first : second;
    if (answer_for(shop, NULL, name) == NULL && !g_str_equal(name, "main") &&
        first_try(shop, "rename %s in %s", name, renamed->stem)) {
        g_string_append_printf(renamed->prelude, "#define %s %s_%s\n", name, name, renamed->stem);
        note_repair(shop, other->name, 0, "%s is also defined in %s; each file keeps its own.",
                    name, origin->name);
    }
}

static void separate_in(Workshop *shop, const GPtrArray *units) {
    for (guint i = 0; i < units->len; i++) {
        Unit *first = units->pdata[i];
        for (guint j = i + 1; j < units->len; j++) {
            Unit *second = units->pdata[j];
            FOR_EACH (const char, name, second->symbols->defined) {
                if (symbols_define(first->symbols, name)) {
                    separate(shop, first, second, name);
                }
            }
        }
    }
}

bool separate_namesakes(Workshop *shop, GError **error) {
    const guint tried = g_hash_table_size(shop->tried);
    FOR_EACH (const Program, program, shop->exam->programs) {
        g_autoptr(GPtrArray) units = units_of(shop, program, NULL);
        separate_in(shop, units);
    }
    return g_hash_table_size(shop->tried) == tried || repair_units(shop, error);
}
