/* What markers decide, from the call to the files. desk_class.h says what each student has. */
#include "support/desk_class.h"
#include "support/made_results.h"

#include <math.h>

#define CODE "int a;\nint b;\nint c;\n"
#define GRADES "quiz/grades.csv"

static Scratch *small_class(void) {
    Scratch *scratch = new_scratch();
    write_small_class(scratch, CODE);
    return scratch;
}

static double points_of(const MarkedClass *class, const char *student, const char *question) {
    return result_mark(outline_of(class, student), question)->points;
}

Test(decisions, a_mark_reaches_every_file_and_undo_gives_back_every_byte) {
    g_autoptr(Scratch) scratch = small_class();
    must_run(scratch, "cp -r \"$T/quiz\" \"$T/before\"");
    g_autoptr(MarkedClass) class = open_as(scratch, "quiz", "Ms One");
    cr_expect_eq(outline_of(class, "ann")->status, STATUS_REVIEW);
    DECIDE(class, {DECIDE_POINTS, "ann", "Q1", 3.5, .text = "Read <by> hand."});
    expect_written(class, scratch, GRADES, "ann,7.7,10,ok,3.5,4.2,0,0,0,\n");
    expect_written(class, scratch, "quiz/grades-fr.csv", "ann;7,7;");
    expect_written(class, scratch, "quiz/students/ann.txt",
                   "     1  Earned by the checks.\n  +2.5  Your teacher set this mark to 3.5, from "
                   "1.\n  From your teacher:\n    Read <by> hand.");
    expect_written(class, scratch, "quiz/students/ann.html", "Read &lt;by&gt; hand.");
    expect_written(class, scratch, "quiz/students/ann.json", "\"marker\": \"Ms One\"");
    expect_written(class, scratch, "quiz/decisions/Ms One.jsonl", "\"time\":\"20");
    DECIDE(class, {DECIDE_ADJUST, "ann", "q1", .amount = 0.5});
    cr_expect_eq(points_of(class, "ann", "q1"), 4);
    cr_assert(marked_class_undo(class, NULL, NULL));
    cr_expect_eq(points_of(class, "ann", "q1"), 3.5);
    cr_assert(marked_class_undo(class, NULL, NULL) && !marked_class_undo(class, NULL, NULL));
    cr_assert(marked_class_flush(class, NULL));
    must_run(scratch, "diff -r -x decisions -x .store \"$T/quiz\" \"$T/before\"");
    g_autoptr(MarkedClass) again = open_as(scratch, "quiz", "Ms One");
    cr_assert(marked_class_redo(again, NULL, NULL));
    cr_expect_eq(points_of(again, "ann", "q1"), 3.5);
    cr_expect(marked_class_is_outdated(class) && !marked_class_is_outdated(again));
}

Test(decisions, a_change_is_refused_whole) {
    g_autoptr(Scratch) scratch = small_class();
    g_autoptr(MarkedClass) class = open_as(scratch, "quiz", "one");
    REFUSED(class, "goes from 0 to 4", {DECIDE_POINTS, "bob", "q1", .amount = 1},
            {DECIDE_POINTS, "ann", "q1", .amount = 5});
    REFUSED(class, "out of range", {DECIDE_ADJUST, "ann", "q1", .amount = NAN});
    REFUSED(class, "no student \"dan\"", {DECIDE_SEEN, .student = "dan"});
    REFUSED(class, "no question \"q9\"", {DECIDE_CANCEL, .question = "q9"});
    REFUSED(class, "no such mend", {DECIDE_REFUSE, "bob", .question = "q2"});
    REFUSED(class, "no line 9",
            {DECIDE_COMMENT, "ann", .text = "x", .file = "answer.c", .line = 9});
    REFUSED(class, "needs a text", {DECIDE_COMMENT, "ann", .text = " \n"});
    REFUSED(class, "not a date", {DECIDE_DEADLINE, .text = "soon"});
    REFUSED(class, "needs a question", {DECIDE_POINTS, "ann", .amount = 1});
    REFUSED(class, "in two ways", {DECIDE_POINTS, "ann", "q1", .amount = 1},
            {DECIDE_ADJUST, "ann", "q1", .amount = 1});
    must_run(scratch, "test ! -e \"$T/quiz/decisions\" && touch \"$T/quiz/decisions\"");
    REFUSED(class, "decisions", {DECIDE_POINTS, "bob", "q1", .amount = 1});
    cr_expect_eq(points_of(class, "bob", "q1"), 4);
}

Test(decisions, a_mend_is_refused_or_accepted_and_an_item_is_looked_at) {
    g_autoptr(Scratch) scratch = small_class();
    g_autoptr(MarkedClass) class = open_as(scratch, "quiz", "one");
    cr_assert(marked_class_flush(class, NULL));
    must_run(scratch, "echo mine >>\"$T\"/" GRADES);
    DECIDE(class, {DECIDE_REFUSE, "ann", .question = "q2"});
    expect_written(class, scratch, GRADES, "ann,2.5,10,review,1,1.5,");
    cr_expect(messages_have(marked_class_notices(class), MSG_MOVED_ASIDE));
    must_run(scratch, "grep -q mine \"$T\"/quiz/set-aside/*/grades.csv");
    DECIDE(class, {DECIDE_ACCEPT, "ann", "q2", .file = "answer.c", .line = 2},
           {DECIDE_SEEN, "ann", .question = "q1"});
    expect_written(class, scratch, GRADES, "ann,5.2,10,ok,1,4.2,");
    cr_expect(result_mark(outline_of(class, "ann"), "q1")->is_seen);
    DECIDE(class, {DECIDE_SEEN, "ann", "q1", .withdraws = true});
    cr_expect_eq(outline_of(class, "ann")->status, STATUS_REVIEW);
}

Test(decisions, a_reworded_comment_reaches_all_who_have_it) {
    g_autoptr(Scratch) scratch = small_class();
    g_autoptr(MarkedClass) class = open_as(scratch, "quiz", "one");
    DECIDE(class, {DECIDE_COMMENT, "ann", "q1", .text = "Name it.", .file = "answer.c", .line = 2});
    DECIDE(class, {DECIDE_COMMENT, "bob", "q1", .text = "Name it."},
           {DECIDE_COMMENT, "cyd", "q1", .text = "Name it."});
    g_autoptr(GPtrArray) wordings = ledger_wordings(marked_class_ledger(class), NULL);
    cr_assert_eq(wordings->len, 1);
    const char *id = ((const Decision *)wordings->pdata[0])->comment;
    DECIDE(class, {DECIDE_WORDING, .comment = id, .text = "Name it well."});
    FOR_EACH_TEXT (page, TEXTS("quiz/students/ann.html", "quiz/students/bob.html")) {
        expect_written(class, scratch, page, "Name it well.");
    }
    expect_written(class, scratch, GRADES, "ann,5.2,10,review,1,");
    DECIDE(class, {DECIDE_WORDING, .comment = id, .withdraws = true});
    cr_expect_eq(result_mark(outline_of(class, "bob"), "q1")->comments->len, 0);
}

Test(decisions, policies_bear_on_everyone_who_has_a_mark) {
    g_autoptr(Scratch) scratch = small_class();
    g_autoptr(MarkedClass) class = open_as(scratch, "quiz", "one");
    DECIDE(class, {DECIDE_ADJUST, NULL, "q1", .amount = 1},
           {DECIDE_POINTS, "bob", .on = ON_PENALTY});
    expect_written(class, scratch, GRADES, "review,2,4.2,0,0,0,");
    expect_written(class, scratch, GRADES, "bob,10,10,ok,4,6,2,2,0,\ncyd,,10,error,");
    DECIDE(class, {DECIDE_CANCEL, .question = "q1"},
           {DECIDE_ADJUST, "bob", .amount = -1, .on = ON_TOTAL});
    expect_written(class, scratch, GRADES,
                   "notes,adjustment\nann,7,10,ok,,4.2,0,0,0,,0\nbob,9,10,ok,,6,2,2,0,,-1\n");
    expect_written(class, scratch, "quiz/students/ann.txt", "scaled up from 6 points to 10");
    DECIDE(class, {DECIDE_POINTS, "cyd", "q2", .amount = 3});
    expect_written(class, scratch, GRADES, "cyd,5,10,review,,3,");
    cr_assert(marked_class_undo(class, NULL, NULL));
    expect_written(class, scratch, GRADES, "cyd,,10,error,,,,,,It is corrupt.");
}

Test(decisions, markers_who_differ_are_shown_until_one_settles_it) {
    g_autoptr(Scratch) scratch = small_class();
    g_autoptr(MarkedClass) one = open_as(scratch, "quiz", "one");
    g_autoptr(MarkedClass) two = open_as(scratch, "quiz", "two");
    DECIDE(one, {DECIDE_POINTS, "bob", "q1", .amount = 1},
           {DECIDE_POINTS, "bob", "q2", .amount = 5});
    DECIDE(one, {DECIDE_POINTS, "bob", "q1", .amount = 2});
    DECIDE(two, {DECIDE_POINTS, "bob", "q1", .amount = 3},
           {DECIDE_POINTS, "bob", "q2", .amount = 5});
    must_run(scratch,
             "cd \"$T/quiz/decisions\"; head -1 one.jsonl | sed 's/$/\\r/' >'one (old).jsonl'");
    g_autoptr(MarkedClass) both = open_as(scratch, "quiz", "two");
    DECIDE(both, {DECIDE_SEEN, "bob", .question = "q1"});
    expect_written(both, scratch, GRADES,
                   "bob,9.5,10,review,4,5,2,2,0.5,\"q1: decisions on it differ");
    expect_written(both, scratch, GRADES, "one set q1 to 2 (");
    expect_written(both, scratch, GRADES, "two set q1 to 3 (");
    must_run(scratch,
             "! grep -q 'two set' \"$T\"/quiz/students/bob.html \"$T\"/quiz/students/bob.txt");
    DECIDE(both, {DECIDE_POINTS, "bob", "q1", .amount = 2});
    expect_written(both, scratch, GRADES, "bob,8.5,10,ok,2,5,");
    cr_assert(marked_class_undo(both, NULL, NULL));
    cr_expect_eq(outline_of(both, "bob")->status, STATUS_REVIEW);
}

Test(decisions, other_files_make_them_stale_at_the_desk_and_in_the_sheet) {
    g_autoptr(Scratch) scratch = small_class();
    put_file(scratch->path, "quiz/overrides.csv", "bob,q1,2,\n");
    MarkedClass *before = open_as(scratch, "quiz", "one");
    DECIDE(before, {DECIDE_POINTS, "ann", "q2", .amount = 6},
           {DECIDE_SEEN, "ann", .question = "q1"});
    expect_written(before, scratch, GRADES, "ann,7,10,ok,1,6,0,0,0,\nbob,9.5,10,ok,2,");
    marked_class_close(before);
    write_small_class(scratch, CODE "int d;\n");
    g_autoptr(MarkedClass) class = open_as(scratch, "quiz", "one");
    expect_written(class, scratch, GRADES, "ann,5.2,10,review,1,4.2,0,0,0,\"q1 earns under half");
    expect_written(class, scratch, GRADES, "review,4,6,2,2,0.5,\"q1: the files have changed");
    expect_written(class, scratch, GRADES, "[overrides.csv:1 set q1 to 2, out of 4]");
    DECIDE(class, {DECIDE_POINTS, "ann", "q2", .amount = 6},
           {DECIDE_ADJUST, "ann", "q1", .amount = 1}, {DECIDE_SEEN, "bob", .question = "q1"});
    expect_written(class, scratch, GRADES, "ann,8,10,ok,2,6,0,0,0,\nbob,9.5,10,ok,4,");
    put_file(scratch->path, "quiz/overrides.csv", "bob,q1,2,Still so.\n");
    expect_written(class, scratch, GRADES, "bob,9.5,10,ok,2,");
}

Test(decisions, a_torn_line_costs_itself_and_damage_is_named) {
    g_autoptr(Scratch) scratch = small_class();
    MarkedClass *first = open_as(scratch, "quiz", "one");
    DECIDE(first, {DECIDE_POINTS, "bob", "q1", .amount = 1});
    DECIDE(first, {DECIDE_POINTS, "bob", "q1", .amount = 2});
    marked_class_close(first);
    must_run(scratch,
             "cd \"$T/quiz/decisions\"; truncate -s -20 one.jsonl; truncate -s +9 one.jsonl");
    MarkedClass *second = open_as(scratch, "quiz", "one");
    cr_expect(messages_have(marked_class_notices(second), MSG_LINE_TORN));
    cr_expect(messages_have(marked_class_notices(second), MSG_CHANGES_GONE));
    DECIDE(second, {DECIDE_POINTS, "bob", "q2", .amount = 3});
    marked_class_close(second);
    g_autoptr(MarkedClass) third = open_as(scratch, "quiz", "one");
    cr_expect_eq(marked_class_notices(third)->len, 0);
    expect_written(third, scratch, GRADES, "bob,5.5,10,ok,1,3,");
    FOR_EACH_TEXT (name, TEXTS("decisions/one.jsonl", ".store/class.json")) {
        must_run(scratch, "sed -i 1s/^/x/ \"$T/quiz/%s\"", name);
        g_autoptr(GError) error = NULL;
        cr_assert_null(marked_class_open(scratch->path, "quiz", "one", &error));
        assert_contains(error->message, name);
        cr_expect_not(marked_class_flush(third, NULL));
    }
}

Test(decisions, a_misspelt_or_missing_member_stops_the_run_and_decides_nothing) {
    static const char *const EDITS[][2] = {{"s/amount/amout/", "\"amout\" is no part"},
                                           {"s/student/studnet/", "\"studnet\" is no part"},
                                           {"s/\"amount\":1.0,//", "not a decision"},
                                           {"s/\"student\":\"bob\",//", "not a decision"}};
    g_autoptr(Scratch) scratch = small_class();
    MarkedClass *class = open_as(scratch, "quiz", "one");
    DECIDE(class, {DECIDE_POINTS, "bob", "q1", .amount = 1});
    marked_class_close(class);
    must_run(scratch, "cp \"$T/quiz/decisions/one.jsonl\" \"$T/sound\"");
    for (size_t i = 0; i < G_N_ELEMENTS(EDITS); i++) {
        must_run(scratch, "sed '%s' \"$T/sound\" | tr -d '\\n' >\"$T/quiz/decisions/one.jsonl\"",
                 EDITS[i][0]);
        g_autoptr(GError) error = NULL;
        cr_assert_null(marked_class_open(scratch->path, "quiz", "one", &error));
        assert_contains(error->message, EDITS[i][1]);
    }
}

Test(decisions, an_adjustment_moves_the_figure_that_is_shown_and_is_undone_alone) {
    g_autoptr(Scratch) scratch = small_class();
    g_autoptr(MarkedClass) class = open_as(scratch, "quiz", "one");
    DECIDE(class, {DECIDE_ADJUST, "bob", .amount = 1, .on = ON_TOTAL});
    REFUSED(class, "is 10 already", {DECIDE_ADJUST, "bob", .amount = 1, .on = ON_TOTAL});
    DECIDE(class, {DECIDE_ADJUST, "bob", .amount = -0.25, .on = ON_TOTAL});
    cr_expect_eq(outline_of(class, "bob")->total, 9.75);
    const Change *first = DECIDE(class, {DECIDE_ADJUST, "bob", "q1", .amount = -1});
    DECIDE(class, {DECIDE_ADJUST, "bob", "q1", .amount = -0.5});
    cr_assert(marked_class_undo(class, first->id, NULL));
    cr_expect_eq(points_of(class, "bob", "q1"), 3.5);
    const Change *replaced = DECIDE(class, {DECIDE_POINTS, "bob", "q1", .amount = 1});
    DECIDE(class, {DECIDE_POINTS, "bob", "q1", .amount = 2});
    cr_expect(!marked_class_undo(class, replaced->id, NULL) &&
              !marked_class_redo(class, first->id, NULL));
}

Test(decisions, a_policy_reaches_those_whom_it_names) {
    g_autoptr(Scratch) scratch = small_class();
    g_autoptr(MarkedClass) class = open_as(scratch, "quiz", "one");
    DECIDE(class, {DECIDE_POINTS, "ann", "q1", .amount = 2});
    DECIDE(class, {DECIDE_POINTS, NULL, "q1", .amount = 3});
    cr_expect(points_of(class, "ann", "q1") == 3 && points_of(class, "bob", "q1") == 3);
    DECIDE(class, {DECIDE_ADJUST, NULL, "q1", .amount = 1});
    DECIDE(class, {DECIDE_POINTS, "bob", "q1", .amount = 0});
    cr_expect(points_of(class, "ann", "q1") == 4 && points_of(class, "bob", "q1") == 0);
    DECIDE(class, {DECIDE_POINTS, .amount = 2, .on = ON_LATENESS});
    cr_expect_eq(outline_of(class, "ann")->late_penalty, 0);
}

Test(decisions, a_refused_mend_and_a_colleagues_mark_are_a_dispute) {
    g_autoptr(Scratch) scratch = small_class();
    g_autoptr(MarkedClass) one = open_as(scratch, "quiz", "one");
    g_autoptr(MarkedClass) two = open_as(scratch, "quiz", "two");
    DECIDE(one, {DECIDE_REFUSE, "ann", .question = "q2"});
    DECIDE(two, {DECIDE_POINTS, "ann", "q2", .amount = 6});
    g_autoptr(MarkedClass) both = open_as(scratch, "quiz", "two");
    cr_expect(messages_have(outline_of(both, "ann")->reasons, MSG_DISPUTED));
    cr_expect_eq(points_of(both, "ann", "q2"), 4.2);
    DECIDE(both, {DECIDE_REFUSE, "ann", .question = "q2"});
    cr_expect_eq(points_of(both, "ann", "q2"), 1.5);
    DECIDE(both, {DECIDE_POINTS, "ann", "q2", .amount = 5});
    cr_expect_eq(points_of(both, "ann", "q2"), 5);
    cr_expect_not(messages_have(outline_of(both, "ann")->reasons, MSG_DISPUTED));
}

Test(decisions, the_same_comment_from_two_markers_costs_once_or_is_a_dispute) {
    g_autoptr(Scratch) scratch = small_class();
    g_autoptr(MarkedClass) one = open_as(scratch, "quiz", "one");
    g_autoptr(MarkedClass) two = open_as(scratch, "quiz", "two");
    DECIDE(one, {DECIDE_COMMENT, "bob", "q1", -0.5, .text = "A."});
    DECIDE(two, {DECIDE_COMMENT, "bob", "q1", -0.5, .text = "A."});
    DECIDE(one, {DECIDE_COMMENT, "ann", "q1", -0.5, .text = "B."});
    DECIDE(two, {DECIDE_COMMENT, "ann", "q1", -0.25, .text = "B."});
    g_autoptr(MarkedClass) both = open_as(scratch, "quiz", "two");
    cr_expect_eq(points_of(both, "bob", "q1"), 3.5);
    cr_expect_not(messages_have(outline_of(both, "bob")->reasons, MSG_DISPUTED));
    cr_expect_eq(points_of(both, "ann", "q1"), 1);
    cr_expect(messages_have(outline_of(both, "ann")->reasons, MSG_DISPUTED));
}

static char *comments_in_order(const MarkedClass *class) {
    g_autoptr(GPtrArray) wordings = ledger_wordings(marked_class_ledger(class), NULL);
    GString *texts = g_string_new(NULL);
    FOR_EACH (const Decision, wording, wordings) {
        g_string_append(texts, wording->text);
    }
    return g_string_free(texts, FALSE);
}

Test(decisions, a_comment_keeps_its_key_carries_its_points_and_outlives_its_first_use) {
    g_autoptr(Scratch) scratch = small_class();
    g_autoptr(MarkedClass) class = open_as(scratch, "quiz", "one");
    const Change *first = DECIDE(class, {DECIDE_COMMENT, "ann", "q1", -0.5, .text = "A."});
    const char *id = ((const Decision *)first->decisions->pdata[0])->comment;
    DECIDE(class, {DECIDE_COMMENT, "bob", "q1", .text = "B."});
    DECIDE(class, {DECIDE_COMMENT, "bob", "q1", .comment = id});
    DECIDE(class, {DECIDE_COMMENT, "bob", "q1", .comment = id, .file = "answer.c", .line = 1});
    cr_expect(points_of(class, "ann", "q1") == 0.5 && points_of(class, "bob", "q1") == 3.5);
    cr_assert(marked_class_undo(class, first->id, NULL));
    DECIDE(class, {DECIDE_WORDING, .amount = -1, .comment = id, .text = "C."});
    cr_expect(points_of(class, "ann", "q1") == 1 && points_of(class, "bob", "q1") == 3);
    g_autofree char *texts = comments_in_order(class);
    cr_expect_str_eq(texts, "C.B.");
    expect_written(class, scratch, "quiz/students/bob.txt", "  -1  From your teacher: C.\n");
}

static bool renew(MarkedClass *class, const char *student, GError **error) {
    g_autoptr(GPtrArray) standing = ledger_standing(marked_class_ledger(class), student);
    return marked_class_decide(class, standing, error) != NULL;
}

Test(decisions, a_comment_that_is_kept_on_new_files_follows_the_text_of_its_line) {
    g_autoptr(Scratch) scratch = small_class();
    MarkedClass *before = open_as(scratch, "quiz", "one");
    DECIDE(before, {DECIDE_COMMENT, "ann", "q1", .text = "Why b?", .file = "answer.c", .line = 2},
           {DECIDE_COMMENT, "bob", "q1", .text = "Why c?", .file = "answer.c", .line = 3});
    marked_class_close(before);
    write_small_class(scratch, "int x;\nint a;\n  int b;\n");
    g_autoptr(MarkedClass) class = open_as(scratch, "quiz", "one");
    cr_assert(renew(class, "ann", NULL));
    expect_written(class, scratch, "quiz/students/ann.txt", "3 | int b;\n    Why b?");
    cr_expect_not(messages_have(outline_of(class, "ann")->reasons, MSG_STALE));
    g_autoptr(GError) error = NULL;
    cr_assert_not(renew(class, "bob", &error));
    assert_contains(error->message, "cannot be found in the new files");
}

Test(decisions, each_member_of_a_group_has_its_marks) {
    g_autoptr(Scratch) scratch = new_scratch();
    ExamResult *team = quiz_result("team", 4, 3);
    hand_in_add_member(team->hand_in, "One", "11", NULL);
    hand_in_add_member(team->hand_in, "=Two", NULL, NULL);
    ExamResult *alone = quiz_result("zed", 1, 1);
    hand_in_add_member(alone->hand_in, "Zed Last", "13", NULL);
    g_autoptr(GPtrArray) results = CLASS_OF(team, alone);
    g_free(write_class(scratch, results, (ReportOptions){0}));
    g_autoptr(MarkedClass) class = open_as(scratch, "quiz", "one");
    DECIDE(class, {DECIDE_POINTS, "team", "q2", .amount = 5});
    expect_written(class, scratch, GRADES,
                   "notes,group,name,number\nOne,9,10,ok,4,5,0,0,0,,team,One,11\n'=Two,9,10,ok,4,5,"
                   "0,0,0,,team,'=Two,\nzed,2,10,ok,1,1,0,0,0,,,Zed Last,13\n");
    REFUSED(class, "decide the rest for the group", {DECIDE_POINTS, "One", "q2", .amount = 1});
    DECIDE(class, {DECIDE_ADJUST, "One", .amount = -2, .text = "Absent twice.", .on = ON_TOTAL});
    expect_written(class, scratch, GRADES, "\nOne,7,10,ok,4,5,0,0,0,,-2,team,One,11\n'=Two,9,");
    expect_written(class, scratch, "quiz/students/One.txt", "Absent twice.");
    g_autofree char *shared = get_file(scratch->path, "quiz/students/team.txt");
    assert_lacks(shared, "Absent twice.");
}
