/* A class is marked at the desk from start to finish, in Chromium and with the keyboard alone. */
#include "support/desk_client.h"
#include "system/browser.h"

#define MARKUP "<img src=x onerror=alert(1)>"

/* Each answers exercises 1 and 2, and signs their code. Two crash alike. */
static void mark_class(const Scratch *scratch) {
    hide_valgrind();
    put_file(scratch->path, "sheet.csv",
             "Identifier,Full name,Grade,Maximum grade,Feedback comments\n"
             "Participant 1,Crasher One,,100,\nParticipant 2,Crasher Two,,100,\n"
             "Participant 3,Mistyper Three,,100,\nParticipant 4,Slipper Four,,100,\n");
    must_run(scratch,
             "set -e; student() { to=\"$T/class/$1_$2_assignsubmission_file\"; mkdir -p \"$to\"\n"
             "cp tests/ie2016/blank/*.c reference/ie2016/answers.txt \"$to\"\n"
             "sed \"s|Improves|$1 wrote this. " MARKUP " It improves|; $3\" "
             "reference/ie2016/square_root.c >\"$to/square_root.c\"; }\n"
             "crash='/^double squareRoot/,$c double squareRoot(int a, double e) {\\n"
             "    return *(volatile double *)0 + a + e;\\n}'\n"
             "student 'Crasher One' 1 \"$crash\"; student 'Crasher Two' 2 \"$crash\"\n"
             "student 'Mistyper Three' 3 's/double current = 1;/double current = 1/'\n"
             "student 'Slipper Four' 4 's/> epsilon/== epsilon/'\n" EXAMINER
             " grade \"$T/class\" -o \"$T/out\" --worksheet \"$T/sheet.csv\"");
}

/* The keys are typed without a pause, so most reach the page before their screen has. */
static void type(Browser *browser, const char *keys) {
    browser_type(browser, keys);
    browser_await(browser, "document.body.ariaBusy !== 'true'");
}

static char *text_of(Browser *browser, const char *selector) {
    g_autofree char *expression =
        g_strdup_printf("document.querySelector('%s').innerText", selector);
    return browser_ask(browser, expression);
}

static void expect(Browser *browser, const char *selector, const char *part) {
    g_autofree char *text = text_of(browser, selector);
    g_autofree char *page = text_of(browser, "body");
    cr_assert(strstr(text, part) != NULL, "no '%s' in %s of:\n%s", part, selector, page);
}

static void review_the_queue(Browser *browser) {
    expect(browser, ".left", "2 left to review");
    type(browser, "\n");
    expect(browser, ".code", "volatile double");
    expect(browser, ".code", MARKUP);
    expect(browser, ".evidence", "is NULL");
    type(browser, "\n");
    expect(browser, ".title", "Crasher Two");
    expect(browser, ".left", "1 left to review");
    type(browser, "k");
    expect(browser, ".title", "Crasher One");
    type(browser, "gm4\n");
    expect(browser, "#alarm", "NOT saved");
    expect(browser, ".score", "0 / 3");
    type(browser, "\em0,5");
    g_free(browser_ask(browser, "document.querySelector('[data-key=o]').click()"));
    expect(browser, "#status", "Not saved yet");
    type(browser, "\ncIt reads through NULL. " MARKUP "\n");
    expect(browser, "#status", "(2 students)");
    expect(browser, ".score", "0.5 / 3");
    expect(browser, ".left", "Nothing left to review");
}

static void judge_the_mends(Browser *browser) {
    type(browser, "s/slipper\n\njjj");
    expect(browser, ".change", "+ } while (fabs(current - previous) > epsilon);");
    expect(browser, ".score", "2.1 / 3");
    type(browser, "0u");
    expect(browser, "#status", "Undone");
    type(browser, "a+0.4\nlGo on while they are far apart.\n");
    expect(browser, ".score", "2.5 / 3");
    expect(browser, ".mended + ins + aside", "Go on while they are far apart.");
    type(browser, "s/mistyper\n\njjjr1");
    expect(browser, ".score", "0 / 3");
}

static void read_the_written_answers(Browser *browser) {
    type(browser, "how");
    g_autofree char *page = browser_ask(browser, "document.documentElement.outerHTML");
    FOR_EACH_TEXT (name, TEXTS("Crasher", "Mistyper", "Slipper")) {
        assert_lacks(page, name);
    }
    expect(browser, ".current", "from left to right");
    expect(browser, ".evidence", "What does the program do?");
    type(browser, "How");
    expect(browser, ".current", "Crasher One");
    type(browser, "-0.5\n\n\n\n\n");
    expect(browser, "main", "Nothing is left to review");
    g_autofree char *left = text_of(browser, ".left");
    assert_lacks(left, "to read");
}

static void reword_and_be_kind(Browser *browser) {
    type(browser, "e\v\n See the lecture.\n");
    expect(browser, "#status", "Saved");
    type(browser, "p+1\n");
    expect(browser, "main", "adjusted the total for everyone by +1");
}

/* The desk is still running, and nobody has asked it for these files. */
static void expect_marks_everywhere(const Scratch *scratch) {
    must_run(
        scratch,
        "cd \"$T/out/ie2016\"; for i in $(seq 600); do "
        "grep -q '^Slipper Four,8.5,' grades.csv && grep -q 'Slipper Four,42.5,' worksheet.csv "
        "&& grep -q '8.5 / 20' students/Slipper*.txt && exit; sleep 0.1; done; cat *.csv; false");
    g_autofree char *grades = get_file(scratch->path, "out/ie2016/grades.csv");
    assert_contains(grades, "\nCrasher One,6,20,ok,3.5,1,0.5,");
    assert_contains(grades, "\nCrasher Two,6.5,20,ok,3.5,1.5,0.5,");
    assert_contains(grades, "\nMistyper Three,6,20,ok,3.5,1.5,0,");
    assert_contains(grades, "\nSlipper Four,8.5,20,ok,3.5,1.5,2.5,");
    g_autofree char *worksheet = get_file(scratch->path, "out/ie2016/worksheet.csv");
    assert_contains(worksheet, "\nParticipant 1,Crasher One,30,100,");
    assert_contains(worksheet, "\nParticipant 2,Crasher Two,32.5,100,");
    FOR_EACH_TEXT (student, TEXTS("Crasher One", "Crasher Two", "Mistyper Three")) {
        g_autofree char *name = g_strdup_printf("out/ie2016/students/%s.html", student);
        g_autofree char *page = get_file(scratch->path, name);
        assert_contains(page, "It reads through NULL. &lt;img");
        assert_contains(page, "See the lecture.");
    }
    g_autofree char *feedback = get_file(scratch->path, "out/ie2016/students/Slipper Four.txt");
    assert_contains(feedback, "Go on while they are far apart.");
    must_run(scratch, "test ! -e \"$T/out/ie2016/overrides.csv\"");
}

static void run_script(Browser *browser, const char *script) {
    g_free(browser_ask(browser, script));
    type(browser, "");
}

static void pick_from_the_pile(Browser *browser) {
    type(browser, "n0.5\n");
    expect(browser, ".title", "Crasher One");
    expect(browser, ".score", "0.5 / 3");
    type(browser, "ug");
    run_script(browser, "document.querySelector('.member input').click()");
    expect(browser, ".decision", "the mark of Crasher Two");
    type(browser, "sng");
    expect(browser, ".decision", "the 1 ticked");
    type(browser, "cOnly the second.");
    run_script(browser, "history.back()");
    browser_await(browser, "location.href.includes('/pile')");
    type(browser, "\n");
    expect(browser, "#status", "(Crasher Two)");
}

/* The second click of a double one lands on the next row's button. */
static void remove_one_policy(Browser *browser) {
    type(browser, "p+1\nd2026-01-15\n");
    for (int detail = 1; detail <= 2; detail++) {
        g_autofree char *click = g_strdup_printf(
            "document.querySelector('[value^=drop]').dispatchEvent(new MouseEvent('click', "
            "{bubbles: true, cancelable: true, detail: %d}))",
            detail);
        run_script(browser, click);
    }
    expect(browser, "main table", "set the deadline");
}

static void follow_another_tab(Browser *browser, const RunningDesk *desk) {
    g_autofree char *undone = ask_desk(desk, "ie2016/undo", "do=undo");
    assert_contains(undone, "Undone");
    browser_await(browser, "document.querySelector('main table').innerText.includes('by +1')");
}

Test(desk, a_browser_decides_only_what_its_marker_meant) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autofree char *results = join_path(scratch->path, "out");
    mark_class(scratch);
    g_autoptr(Browser) browser = browser_new(scratch);
    const RunningDesk desk = start_desk(EXAMINER, results, "First Marker");
    browser_open(browser, desk.address);
    pick_from_the_pile(browser);
    remove_one_policy(browser);
    follow_another_tab(browser, &desk);
    cr_assert_eq(stop_desk(&desk, SIGTERM), 0);
}

Test(desk, pictures_enlarge_and_a_chosen_member_stays_chosen) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = new_scratch();
    g_autofree char *results = join_path(scratch->path, "out");
    put_file(scratch->path, "list.csv", "name,group\nOne,Team A\nTwo,Team A\n");
    must_run(scratch, "mkdir -p $T/class/One && cp tests/queens/blank/*.[ch] "
                      "$T/class/One && cp tests/grader/samples/class/queens-swapped-axes/* "
                      "$T/class/One && " EXAMINER
                      " grade $T/class --class --exam queens -o $T/out --class-list $T/list.csv");
    g_autoptr(Browser) browser = browser_new(scratch);
    const RunningDesk desk = start_desk(EXAMINER, results, "First Marker");
    browser_open(browser, desk.address);
    type(browser, "sj\nt");
    run_script(browser, "document.querySelector('[name=member]').value = '2'");
    type(browser, "-0.5\n-0.5\n");
    expect(browser, "#status", "(Two)");
    run_script(browser, "document.querySelector('a[href*=step4]').click()");
    type(browser, "z");
    browser_await(browser, "document.querySelector('.pictures').offsetWidth === innerWidth");
    type(browser, "z");
    browser_await(browser, "document.querySelector('.pictures').offsetWidth < innerWidth / 2");
    cr_assert_eq(stop_desk(&desk, SIGTERM), 0);
}

Test(desk, a_class_is_marked_in_a_browser_and_survives_a_kill) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autofree char *results = join_path(scratch->path, "out");
    mark_class(scratch);
    g_autoptr(Browser) browser = browser_new(scratch);
    RunningDesk desk = start_desk(EXAMINER, results, "First Marker");
    browser_open(browser, desk.address);
    review_the_queue(browser);

    stop_desk(&desk, SIGKILL);
    type(browser, "f");
    expect(browser, "#alarm", "NOT saved");
    expect(browser, ".score", "0.5 / 3");
    desk = start_desk(EXAMINER, results, "First Marker");
    browser_open(browser, desk.address);
    expect(browser, ".left", "Nothing left to review");

    judge_the_mends(browser);
    read_the_written_answers(browser);
    reword_and_be_kind(browser);
    expect_marks_everywhere(scratch);
    cr_assert_eq(stop_desk(&desk, SIGTERM), 0);
}
