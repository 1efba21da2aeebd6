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
                       "diff -r -x .cache out whole; test ! -e out/ie2016/set-aside; cat "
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
                            "grep -q '^Two,0,' out/ie2016/set-aside/*/grades.csv");
    cr_assert_eq(run.status, 0, "%s", run.output);
    assert_contains(run.output, "student,total\nOne,5\nOne (2),5\nTwo,0\n");
    assert_contains(run.output, "use --add. To set it aside and start afresh, use --replace");
    assert_contains(run.output, "Two was already marked");
    assert_contains(run.output, "Overrides (1).csv was NOT read");
    assert_contains(run.output, "overrides.xlsx was NOT read");
}

Test(latecomers, a_number_alone_replaces_nobody_and_a_stopped_run_loses_nobody) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = new_scratch();
    g_auto(Run) run =
        shell(scratch, SETUP "student class Team 1 reference; student class Two 2 reference\n"
                             "student late Late 1 reference; grade class -o out; cd out/ie2016\n"
                             "cp -r ../../out ../../cut; rm ../../cut/ie2016/grades.csv\n"
                             "rm ../../cut/ie2016/.written; cd ../..\n"
                             "grade late -o out --add; cut -d, -f1 out/ie2016/grades.csv\n"
                             "grade late -o cut --add");
    cr_assert_eq(run.status, 0, "%s", run.output);
    assert_contains(run.output, "student\nLate\nTeam\nTwo\n");
    assert_contains(run.output, "cut/ie2016 did not finish");
}
