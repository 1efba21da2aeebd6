#include "compile/keeping.h"

#include "base/files.h"
#include "base/list.h"
#include "compile/reading.h"
#include "model/answer.h"

#define KEPT_FILE ".linked"

/* Each copy's name, text and insertions; and each unit's file, prelude and probed question. */
#define KEPT_COPY "(ssa(is))"
#define KEPT_UNIT "(sss)"
#define KEPT_DRAFT "(a" KEPT_COPY "a" KEPT_UNIT ")"

static GVariant *pack_copy(const Copy *copy) {
    GVariantBuilder insertions = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(is)"));
    FOR_EACH (const Edit, insertion, copy->insertions) {
        g_variant_builder_add(&insertions, "(is)", insertion->line, insertion->new_text);
    }
    return g_variant_new(KEPT_COPY, copy->name, copy->source->text, &insertions);
}

bool keep_draft(const Compiler *compiler, const Draft *draft, GError **error) {
    GVariantBuilder copies = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" KEPT_COPY));
    GVariantBuilder units = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" KEPT_UNIT));
    FOR_EACH (const Copy, copy, draft->copies) {
        g_variant_builder_add_value(&copies, pack_copy(copy));
    }
    FOR_EACH (const Unit, unit, draft->units) {
        g_variant_builder_add(&units, KEPT_UNIT, unit->copy->name, unit->prelude->source->text,
                              unit->probe_of != NULL ? unit->probe_of->id : "");
    }
    g_autoptr(GVariant) kept = g_variant_ref_sink(g_variant_new(KEPT_DRAFT, &copies, &units));
    g_autofree char *path = join_path(compiler->box, KEPT_FILE);
    return write_file(path, g_variant_get_data(kept), (gssize)g_variant_get_size(kept), error);
}

static void unpack_copies(Draft *draft, GVariantIter *copies) {
    g_ptr_array_set_size(draft->copies, 0);
    GVariantIter *insertions = NULL;
    for (char *name, *text; g_variant_iter_loop(copies, KEPT_COPY, &name, &text, &insertions);) {
        const Copy *copy = list_add(draft->copies, copy_new(name, text));
        char *lines = NULL;
        for (int line; g_variant_iter_next(insertions, "(is)", &line, &lines);) {
            list_add(copy->insertions,
                     LIST_ADD(draft->edits, Edit, EDIT_INSERTION, .line = line, .new_text = lines));
        }
    }
}

static void unpack_units(Draft *draft, GVariantIter *units, const char *box) {
    for (char *name, *prelude, *id; g_variant_iter_loop(units, KEPT_UNIT, &name, &prelude, &id);) {
        const Question *probed = exam_question(draft->exam, id);
        Unit *unit = draft_add_unit(
            draft, probed != NULL ? copy_new(name, "") : find_copy(draft->copies, name), probed);
        source_free(unit->prelude->source);
        unit->prelude->source = source_parse(prelude);
        g_autofree char *object = g_strconcat(box, "/", unit->stem, ".o", NULL);
        read_object_file(unit->object, object);
    }
}

Draft *reopen_draft(const Compiler *compiler, const Submission *submission, GError **error) {
    g_autofree char *path = join_path(compiler->box, KEPT_FILE);
    char *bytes = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &bytes, &size, error)) {
        return NULL;
    }
    g_autoptr(GVariant) kept = g_variant_ref_sink(
        g_variant_new_from_data(G_VARIANT_TYPE(KEPT_DRAFT), bytes, size, FALSE, g_free, bytes));
    Draft *draft = draft_new(submission, NULL, error);
    if (draft != NULL) {
        g_autoptr(GVariantIter) copies = NULL;
        g_autoptr(GVariantIter) units = NULL;
        g_variant_get(kept, KEPT_DRAFT, &copies, &units);
        unpack_copies(draft, copies);
        unpack_units(draft, units, compiler->box);
        find_answers(draft);
    }
    return draft;
}
