#include "platforms/vpl.h"

#include "base/list.h"
#include "base/text.h"

/* A result may have a megabyte, and the grade comes last. */
enum { LONGEST_TEXT = 8000, LONGEST_COMMENTS = 500000 };

/* Each line starts with a sign of ours, so none that a student printed can be a command. */
static void add_lines(GString *out, char sign, const char *text) {
    g_autofree char *cut = shorten(text, LONGEST_TEXT);
    g_autofree char *safe = printable(cut);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(safe), "\n", -1);
    FOR_EACH_TEXT (line, lines) {
        g_string_append_printf(out, "%c%s\n", sign, line);
    }
}

char *autograded_for_vpl(const Autograded *page, double out_of, VplScale scale) {
    GString *out = g_string_new(NULL);
    add_lines(out, '>', page->output);
    FOR_EACH (const Panel, panel, page->panels) {
        if (panel->showing == SHOWN_AT_ONCE && !panel->has_passed && out->len < LONGEST_COMMENTS) {
            add_lines(out, '-', panel->name);
            add_lines(out, '>', panel->output);
        }
    }
    g_string_replace(out, "--|>", "--| >", 0); /* VPL may find these in the middle of a line. */
    g_string_replace(out, ":=>>", ":=> >", 0);
    g_string_append(g_string_prepend(out, "<|--\n"), "--|>\n");
    if (page->is_marked) {
        const double grade = scale.least + (scale.most - scale.least) * page->score / out_of;
        g_string_append_printf(out, "Grade :=>> %s\n", format_points(grade).text);
    }
    return g_string_free(out, FALSE);
}
