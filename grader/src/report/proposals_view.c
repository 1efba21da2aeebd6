#include "report/proposals_view.h"

#include "base/list.h"
#include "report/wording.h"

static Content *item_for(Content *page, const ReviewItem *item) {
    const Proposal *proposal = item->proposal;
    FOR_EACH (Content, known, content_list(page, "proposals")) {
        if (g_str_equal(content_text(known, "name"), proposal->name)) {
            return known;
        }
    }
    const bool is_first = content_list(page, "proposals")->len == 0;
    g_autofree char *title = proposal_title(proposal);
    return content_add(page, "proposals", {"name", .text = proposal->name},
                       {"question", .text = item->question}, {"title", .text = title},
                       {"input", .text = proposal->input}, {"expected", .text = proposal->expected},
                       {"printed", .text = proposal->printed}, {"fault", .text = proposal->fault},
                       {"is_first", .number = is_first});
}

void tally_proposals(Content *page, const ExamResult *result, const char *student,
                     const char *link) {
    content_list(page, "proposals");
    FOR_EACH (const ReviewItem, item, result->items) {
        if (item->proposal != NULL && item->is_open) {
            Content *own = item_for(page, item);
            content_add(own, "exposed", {"student", .text = student}, {"link", .text = link});
            g_autofree char *heading =
                WORDS(MSG_PROPOSAL, item->question, DIGITS(content_list(own, "exposed")->len),
                      content_text(own, "title"));
            content_set(own, {"heading", .text = heading});
        }
    }
}

void summarise_proposals(Content *page, const char *results_folder, GString *summary) {
    enum { WIDTH = 80 };
    g_autofree char *quoted = g_shell_quote(results_folder);
    const bool is_plain = g_regex_match_simple("^[\\w./][\\w./-]*$", results_folder, 0, 0);
    FOR_EACH (Content, item, content_list(page, "proposals")) {
        g_autofree char *expected = g_strchomp(one_line(content_text(item, "expected"), WIDTH));
        g_autofree char *printed = g_strchomp(one_line(content_text(item, "printed"), WIDTH));
        g_autofree char *fault = one_line(content_text(item, "fault"), 2 * WIDTH);
        g_string_append_printf(summary, "  review  %s\n", content_text(item, "heading"));
        if (*printed != '\0' && !g_str_equal(printed, expected)) {
            g_string_append_printf(summary, "            the reference prints: %s\n", expected);
            g_string_append_printf(summary, "            %s prints: %s\n",
                                   content_text(content_list(item, "exposed")->pdata[0], "student"),
                                   printed);
        } else {
            g_string_append_printf(summary, "            %s\n", fault);
        }
        g_string_append_printf(summary,
                               "            Decide at the desk, or: examiner cases %s --accept %s "
                               "(or --refuse)\n",
                               is_plain ? results_folder : quoted, content_text(item, "name"));
    }
}
