/* Adding a student to a marked class. Everyone hands in only written answers, for speed. */
#include "support/support.h"

/* `student FOLDER NAME NUMBER SOURCE` adds an entry as Moodle names it. */
#define SETUP                                                                                      \
    "set -e; R=$PWD; cd \"$T\"\n"                                                                  \
    "student() { to=\"$1/$2_$3_assignsubmission_file\"; mkdir -p \"$to\"\n"                        \
    "  cp \"$R/$4/ie2016/answers.txt\" \"$to\"; }\n"                                               \
    "grade() { \"$R/" EXAMINER "\" grade --exam ie2016 \"$@\" || [ $? = 1 ]; }\n"

Test(latecomers, adding_gives_what_marking_everyone_gives) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = new_scratch();
    put_file(scratch->path, "sheet.csv",
             "Identifier,Full name,Grade,Maximum grade\nParticipant 1,One,,20\n"
             "Participant 2,Late,,20\nParticipant 3,Corrupt,,20\nParticipant 4,Rescued,,20\n");
    put_file(scratch->path, "class/Corrupt_3_assignsubmission_file/a.zip", "PK\3\4 cut short");
    put_file(scratch->path, "class/Rescued_4_assignsubmission_file/a.zip", "PK\3\4 cut short");
    put_file(scratch->path, "out/ie2016/overrides.csv", "One,ex2,1,\nRescued,ex2,2,\n");
    g_auto(Run) run = shell(
        scratch, SETUP "student class One 1 reference; student late Late 2 student_template\n"
                       "grade class -o out; grade late -o out 2>&1 | grep 'use --add'\n"
                       "sed -i s/ex2,1/ex2,1.5/ out/ie2016/overrides.csv; cp -r out whole\n"
                       "grade late -o out --add --worksheet sheet.csv --similar\n"
                       "cp -r late/* class; grade class -o whole --worksheet sheet.csv --similar\n"
                       "diff -r -x .cache -x .store out whole; test ! -e out/ie2016/set-aside; cat "
                       "out/ie2016/worksheet.csv");
    cr_assert_eq(run.status, 0, "%s", run.output);
    assert_contains(run.output, "One,6.5,20\nParticipant 2,Late,0,20\nParticipant 3,Corrupt,,20\n"
                                "Participant 4,Rescued,2,20\n");
}

Test(latecomers, a_forgotten_add_changes_nothing_and_no_work_is_lost) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = new_scratch();
    put_file(scratch->path, "out/ie2016/Overrides (1).csv", "One,ex2,1,\n");
    put_file(scratch->path, "out/overrides.xlsx", "");
    g_auto(Run) run = shell(scratch, SETUP
                            "student class One 1 reference; student class Two 3 reference\n"
                            "student late One 2 reference; student again Two 3 student_template\n"
                            "grade class -o out; cp -r out before; grade late -o out || true\n"
                            "diff -r -x .cache before out; grade late -o out --add\n"
                            "grade again -o out --add; cut -d, -f1,2 out/ie2016/grades.csv\n"
                            "grep -q '5 / 20' out/ie2016/set-aside/*/students/Two.txt\n"
                            "grade late -o out --replace; [ $(wc -l <out/ie2016/grades.csv) = 2 ]\n"
                            "grep -q '^Two,0,' out/ie2016/set-aside/*/grades.csv\n"
                            "grade late -o out --add; [ $(wc -l <out/ie2016/grades.csv) = 2 ]");
    cr_assert_eq(run.status, 0, "%s", run.output);
    assert_contains(run.output, "student,total\nOne,5\nOne (2),5\nTwo,0\n");
    assert_contains(run.output, "use --add. To set it aside and start afresh, use --replace");
    assert_contains(run.output, "Two was already marked");
    assert_contains(run.output, "drops 2 students");
    assert_contains(run.output, "Overrides (1).csv was NOT read");
    assert_contains(run.output, "overrides.xlsx was NOT read");
}

Test(latecomers, the_first_download_does_not_undo_work_that_was_added_since) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = new_scratch();
    g_auto(Run) run =
        shell(scratch, SETUP "student class One 1 reference; student class Two 2 student_template\n"
                             "student new Two 2 reference; student old Two 2 student_template\n"
                             "grade class -o out; grade new -o out --add\n"
                             "for flag in --add '' --force; do grade class -o out $flag\n"
                             "grep -q '^Two,5,' out/ie2016/grades.csv; done\n"
                             "grade old -o out --add; grep -q '^Two,0,' out/ie2016/grades.csv");
    cr_assert_eq(run.status, 0, "%s", run.output);
    assert_contains(run.output, "Two keeps the work that was added later");
}

Test(latecomers, the_sender_of_a_groups_work_gets_their_own_total_in_the_zip) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = new_scratch();
    put_file(scratch->path, "list.csv", "name,group\nOne,Team A\nTwo,Team A\nAway,\n");
    put_file(scratch->path, "out/ie2016/overrides.csv",
             "student,question,points\nOne (alone),total,3\nTwo,total,4\nAway,ex2,1\n");
    g_auto(Run) run = shell(
        scratch, SETUP "student class One 1 reference; grade class -o out --class-list list.csv\n"
                       "cd out/ie2016; cmake -E tar xf feedback.zip\n"
                       "cmp One_1_*/feedback.html 'students/One (alone).html'\n"
                       "cat students/{One,Away}.txt");
    cr_assert_eq(run.status, 0, "%s", run.output);
    assert_contains(run.output, "the group has one page there: students/Two.html");
    assert_contains(run.output, "This is the group's total.");
    assert_contains(run.output, "0  Nothing was handed in.");
}

Test(latecomers, a_number_alone_replaces_nobody_and_a_stopped_run_loses_nobody) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = new_scratch();
    g_auto(Run) run =
        shell(scratch, SETUP "student class Team 1 reference; student class Two 2 reference\n"
                             "student late Late 1 reference; grade class -o out; cd out/ie2016\n"
                             "cp -r ../../out ../../cut; rm ../../cut/ie2016/grades.csv\n"
                             "rm -r ../../cut/ie2016/{.written,.store}; cd ../..\n"
                             "grade late -o out --add; cut -d, -f1 out/ie2016/grades.csv\n"
                             "grade late -o cut --add");
    cr_assert_eq(run.status, 0, "%s", run.output);
    assert_contains(run.output, "student\nLate\nTeam\nTwo\n");
    assert_contains(run.output, "cut/ie2016 did not finish");
}

Test(latecomers, no_published_file_is_read_back_and_a_damaged_store_drops_nobody) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = new_scratch();
    put_file(scratch->path, "list.csv", "name\nOne\nTwo\nLate\nAway\n");
    g_auto(Run) run =
        shell(scratch, SETUP
              "student class One 1 reference; student class Two 2 reference\n"
              "student late Late 3 reference; grade class -o out --class-list list.csv\n"
              "cd out/ie2016; truncate -s 99 students/One.json\n"
              "sed -i 's/\"points\": 3.5/\"points\": 1/' students/Two.json; cd ../..\n"
              "grade late -o out || true; grade late -o out --add\n"
              "cut -d, -f1,2 out/ie2016/grades.csv; cp -r out old; rm -r old/ie2016/.store\n"
              "truncate -s 99 $(grep -l '\"student\":\"One' out/ie2016/.store/work/*)\n"
              "echo >>old/ie2016/students/Two.json\n"
              "for dir in out old; do grade late -o $dir --add 2>&1 | grep 'again, with --add'\n"
              "grade class -o $dir --add; grep -c ,5,20, $dir/ie2016/grades.csv; done");
    cr_assert_eq(run.status, 0, "%s", run.output);
    assert_contains(run.output, "student,total\nAway,\nLate,5\nOne,5\nTwo,5\n");
    assert_contains(run.output, "the submission of One again");
    assert_contains(run.output,
                    "old/ie2016/students/Two.json has gone, or is not as it was written");
}

Test(latecomers, an_absentee_keeps_their_extension_and_their_alias_under_any_spelling) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = new_scratch();
    put_file(scratch->path, "list.csv",
             "name,login\nÉlève Premier,ep\nSecond Student,second2\nThird Student,third3\n");
    put_file(scratch->path, "out/ie2016/overrides.csv",
             "student,question,points\n*,deadline,2026-01-15\n*,late_per_day,10%\n"
             "Élève Premier,extension,7 days\n");
    g_auto(Run) run =
        shell(scratch, SETUP
              "attempt() { mkdir -p $1; cp $R/reference/ie2016/answers.txt "
              "\"$1/Lab_$2_attempt_2026-01-$3-10-00-00_answers.txt\"; }\n"
              "aliases() { head -1 out/ie2016/.store/class.json | grep -o '\"alias\":[0-9]*'; }\n"
              "attempt class second2 14; attempt late premier.eleve 23; attempt later third3 16\n"
              "grade class --class -o out --class-list list.csv; aliases >before\n"
              "grade late --class -o out --add; grade later --class -o out --add\n"
              "cp late/* later/* class; grade class -o out; aliases | diff before -\n"
              "cut -d, -f1,2 out/ie2016/grades.csv; cat out/ie2016/students/É*.txt");
    cr_assert_eq(run.status, 0, "%s", run.output);
    assert_contains(run.output, "total\nThird Student,3\nsecond2,5\nÉlève Premier,3\n");
    assert_contains(run.output, "You have an extension of 7 days.");
}

Test(latecomers, each_account_and_each_spelling_is_one_person) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = new_scratch();
    put_file(scratch->path, "list.csv",
             "name,login\nFirst Student,first\nSecond Student,se-cond\n");
    g_auto(Run) run =
        shell(scratch, SETUP
              "put() { mkdir -p \"${1%%/*}\"; cp $R/$2/ie2016/answers.txt \"$1\"; }\n"
              "for user in a/st_101 a/st_102 b/te_101 c/s_7 c/s_8; do\n"
              "put ${user/\\//\\/Lab_}_attempt_2026-01-15-10-00-00_answers.txt reference; done\n"
              "for dir in a b c; do grade $dir --class -o out --add; done\n"
              "put d/lab1-first/answers.txt reference; put d/lab1-se-cond/answers.txt reference\n"
              "grade d -o repos --class-list list.csv\n"
              "put 'e/One Two/answers.txt' reference; put f/two_one/answers.txt student_template\n"
              "for dir in e f; do grade $dir --class -o names --add; done\n"
              "cut -d, -f1,2 {out,repos,names}/ie2016/grades.csv");
    cr_assert_eq(run.status, 0, "%s", run.output);
    assert_contains(run.output, "\n101,5\n101 (Lab_te_101),5\n102,5\ns_7,5\ns_8,5\n");
    assert_contains(run.output, "total\nlab1-first,5\nlab1-se-cond,5\nstudent,total\nOne Two,0\n");
    assert_contains(run.output,
                    "nothing handed in: 0. Handed in, but not found on it for sure: 0.");
    assert_contains(run.output, "\"two_one\" was taken for another spelling");
}

Test(latecomers, a_worksheet_gives_due_dates_and_drafts_and_no_new_time_to_old_code) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = new_scratch();
    put_file(scratch->path, "sheet.csv",
             "Identifier,Full name,Status,Due date,Grade,Maximum grade,Last modified (submission)\n"
             "Participant 1,Spared,Submitted for grading,2026-01-19 18:00,,20,2026-01-18 21:00\n"
             "Participant 2,Drafter,Draft (not submitted),2026-01-15 18:00,,20,2026-01-15 16:00\n"
             "Participant 3,Again,Submitted for grading,2026-01-15 18:00,,20,2026-01-15 17:00\n");
    put_file(scratch->path, "out/ie2016/overrides.csv",
             "student,question,points\n*,deadline,2026-01-15 18:00\n*,late_per_day,1\n");
    g_auto(Run) run =
        shell(scratch, SETUP
              "student class Spared 1 reference; student class Drafter 2 reference\n"
              "student class Again 3 reference; grade class -o out --worksheet sheet.csv\n"
              "sed -i 's/15 17:00/17 17:00/' sheet.csv; grade class -o out --worksheet sheet.csv\n"
              "grade class -o out; cut -d, -f1,2 out/ie2016/grades.csv");
    cr_assert_eq(run.status, 0, "%s", run.output);
    assert_contains(run.output, "total\nAgain,5\nDrafter,5\nSpared,5\n");
    g_autofree char *grades = get_file(scratch->path, "out/ie2016/grades.csv");
    assert_contains(grades, "handed in again at 2026-01-17");
    assert_contains(grades, "this is a draft");
}

Test(latecomers, a_missing_answer_sheet_asks_for_a_review) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = new_scratch();
    g_auto(Run) run =
        shell(scratch, SETUP "mkdir work; cp $R/reference/ie2016/square_root.c work\n"
                             "grade work --student -o out; cat out/ie2016/grades.csv");
    assert_contains(run.output, "answers.txt: It was not handed in.");
}
