#include "platforms/gradescope.h"

#include "base/list.h"
#include "model/codec.h"

#define SHOWINGS TEXTS("visible", "after_published", "hidden")

static void panel_free(Panel *panel) {
    g_free(panel->name);
    g_free(panel->number);
    g_free(panel->output);
    g_free(panel);
}

Autograded *autograded_new(const char *output) {
    Autograded *results = g_new(Autograded, 1);
    *results = (Autograded){.output = g_strdup(output), .panels = LIST_OF(panel_free)};
    return results;
}

void autograded_free(Autograded *results) {
    g_free(results->output);
    g_ptr_array_unref(results->panels);
    g_free(results);
}

Panel *autograded_add(Autograded *results, const char *name, const char *output, Showing showing,
                      bool has_passed) {
    return LIST_ADD(results->panels, Panel, g_strdup(name),
                    g_strdup_printf("%u", results->panels->len + 1), g_strdup(output), showing,
                    .has_passed = has_passed);
}

/* Whatever students' code printed stays text. */
static void code_output(Codec *codec, char **output) {
    code_name(codec, "output", output);
    code_choice(codec, "output_format", &(unsigned){0}, TEXTS("text"));
}

static void describe_panel(Codec *codec, void *value) {
    Panel *panel = value;
    code_name(codec, "name", &panel->name);
    code_text(codec, "number", &panel->number);
    if (panel->has_score) {
        code_number(codec, "score", &panel->score);
        code_number(codec, "max_score", &panel->max_score);
    }
    code_choice(codec, "status", &(unsigned){panel->has_passed}, TEXTS("failed", "passed"));
    code_choice(codec, "visibility", &panel->showing, SHOWINGS);
    code_output(codec, &panel->output);
}

static void describe_results(Codec *codec, void *value) {
    Autograded *results = value;
    if (results->is_marked) {
        code_number(codec, "score", &results->score);
    }
    code_output(codec, &results->output);
    code_choice(codec, "stdout_visibility", &(unsigned){SHOWN_NEVER}, SHOWINGS);
    if (results->is_marked) {
        code_list(codec, "tests", results->panels, describe_panel, NULL, NULL);
    }
}

char *autograded_to_json(const Autograded *results) {
    return codec_write(describe_results, (void *)results, FORM_PUBLIC);
}
