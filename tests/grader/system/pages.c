/* The pages in headless Chromium. The checks themselves are in tests/grader/pages/. */
#include "author/handout/handout.h"
#include "base/picture.h"
#include "exam/catalog.h"
#include "support/made_results.h"

#include <unistd.h>

static const char MARKUP[] = "</script><img src=x onerror=alert(1)>\"'&amp; {{exam}} #?%41";

/* A white window with a green bar of this height. */
static void set_picture(char **picture, int height) {
    g_autoptr(Picture) window = picture_new();
    picture_draw(window, (Shape){SHAPE_WINDOW, 0, 0, 200, 100, 0xFFFFFF});
    picture_draw(window, (Shape){SHAPE_RECTANGLE, 50, 10, 10, height, 0x00FF00});
    g_autoptr(GBytes) png = picture_to_png(window);
    g_free(*picture);
    *picture = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
}

static ExamResult *result_with_everything(void) {
    ExamResult *result = quiz_result_saying(MARKUP);
    g_autoptr(Message) reason = MESSAGE(MSG_QUOTED_TO_STUDENT, MARKUP);
    ReviewItem *item = result_add_item(result, reason, ITEM_OF_MARKING, "q1");
    item->file = g_strdup(MARKUP);
    item->line = 1;
    item->detail = g_strdup("Marker One set it.");
    LIST_ADD(mark_at(result, 0)->comments, Comment, g_strdup(MARKUP), g_strdup(MARKUP), .line = 1);
    Outcome *first = last_outcome(mark_at(result, 0));
    g_autofree char *row = g_strnfill(80, '#');
    g_free(first->grids);
    first->grids = g_strconcat(row, "\n", row, NULL);
    set_picture(&last_outcome(mark_at(result, 1))->actual_picture, 10);
    set_picture(&last_outcome(mark_at(result, 1))->expected_picture, 40);
    return result;
}

static GPtrArray *small_class(void) {
    return CLASS_OF(result_with_everything(), quiz_result("Student Two", 0.5, 2),
                    quiz_error("Unreadable", "Corrupt."), quiz_result("Élève One", 4, 6));
}

static void add_script(const Scratch *scratch, const char *page, const char *script) {
    g_autofree char *harness = get_file("tests/grader/pages", "harness.js");
    g_autofree char *checks = get_file("tests/grader/pages", script);
    g_autoptr(GString) code = g_string_new(harness);
    g_string_replace(code, "</", "<\\/", 0);
    g_autofree char *head = g_strdup_printf("<script>%s%s</script></head>", code->str, checks);
    edit_file(scratch->path, page, "</head>", head);
}

static void assert_links_lead_to_files(const char *document) {
    g_auto(GStrv) parts = g_strsplit(document, "<!--LINK ", -1);
    FOR_EACH_TEXT (part, parts + 1) {
        g_autofree char *path = g_strndup(part, strstr(part, " END-->") - part);
        cr_assert(is_file(path), "a link leads to %s", path);
    }
}

static void check_page(const Scratch *scratch, const char *page, const char *script) {
    add_script(scratch, page, script);
    g_autofree char *path = join_path(scratch->path, page);
    g_autofree char *address = g_filename_to_uri(path, NULL, NULL);
    g_autofree char *quoted = g_shell_quote(address);
    g_auto(Run) run =
        shell(scratch,
              "timeout 120 \"$(command -v chromium || command -v chromium-browser)\" --headless %s "
              "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
              "--disable-component-update --disable-sync --user-data-dir=\"$T/profile\" "
              "--enable-logging=stderr --window-size=500,800 --dump-dom %s 2>\"$T/log\" && "
              "! grep CONSOLE \"$T/log\" || { cat \"$T/log\"; false; }",
              geteuid() == 0 ? "--no-sandbox" : "", quoted);
    const char *outcomes = g_strrstr(run.output, "</body>");
    cr_assert(run.status == 0 && outcomes != NULL, "%s", outcomes != NULL ? outcomes : run.output);
    assert_lacks(outcomes, "FAILED");
    assert_contains(outcomes, "ALL CHECKS RAN");
    assert_links_lead_to_files(outcomes);
}

Test(pages, the_class_page_sorts_searches_and_links) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(GPtrArray) results = small_class();
    g_free(write_class(scratch, results, (ReportOptions){0}));
    check_page(scratch, "quiz/index.html", "class.js");
}

Test(pages, a_student_page_stands_alone_and_keeps_text_as_text) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(GPtrArray) results = CLASS_OF(result_with_everything());
    g_free(write_class(scratch, results, (ReportOptions){0}));
    must_run(scratch, "cp \"$T\"/quiz/students/*.html \"$T/sent.html\" && rm -r \"$T/quiz\"");
    check_page(scratch, "sent.html", "student.js");
}

Test(pages, a_similar_pair_is_shown_side_by_side) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(GPtrArray) results = small_class();
    g_autofree char *code = get_file("grader/src/base", "files.c");
    g_autofree char *text = g_strconcat(code, MARKUP, NULL);
    for (size_t i = 0; i < 2; i++) {
        ExamResult *result = results->pdata[i];
        g_ptr_array_set_size(result->sources, 0);
        add_source(result, "sum.c", text);
    }
    g_free(write_class(scratch, results, (ReportOptions){.similar = true}));
    check_page(scratch, "quiz/similar.html", "similar.js");
}

Test(pages, a_subject_fits_a_narrow_screen) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(Exam) exam = exam_load(".", "ie2016", NULL);
    g_autoptr(GPtrArray) linked = LIST_OF(g_free);
    g_autofree char *page = subject_page(exam, linked, NULL);
    g_autofree char *path = join_path(scratch->path, "subject.html");
    cr_assert(page != NULL && write_file(path, page, -1, NULL));
    check_page(scratch, "subject.html", "subject.js");
}
