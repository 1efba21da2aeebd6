/* From a platform's download, as messy as they come, to the worksheet that goes back. */
#include "support/archives.h"
#include "support/support.h"

#define MOODLE(name, id) name "_" id "_assignsubmission_file/"

/* Writes the reference's answers to exercises 1 and 2 as other systems would save them. */
static void save_variants(const Scratch *scratch) {
    must_run(
        scratch,
        "set -e; code=$PWD/reference/ie2016/square_root.c; text=$PWD/reference/ie2016/answers.txt; "
        "cd \"$T\"\n"
        "cp \"$code\" plain.c; cp \"$text\" plain.txt\n"
        "sed 's/$/\\r/' plain.c | iconv -t UTF-16 >wide.c\n"
        "(printf '// \\xe9t\\xe9\\r\\n'; sed 's/    /\\xa0\\xa0/g; s/$/\\r/' plain.c) >windows.c\n"
        "(echo 'My answers'; sed 's/ *| */\\t/g; s/-/\\xe2\\x88\\x92/g; s/fin/FIN/' plain.txt) | "
        "iconv -f UTF-8 -t UTF-16 >sheet.txt");
}

Test(download, a_moodle_class_is_marked_and_goes_back) {
    g_autoptr(Scratch) scratch = new_scratch();
    const char *folder = scratch->path;
    save_variants(scratch);
    PUT_ARCHIVE(folder, "inner.7z", "work/Square_Root (1).C", "<wide.c", "work/Answers.txt.txt",
                "<sheet.txt", "__MACOSX/work/._answers.txt", "junk");
    PUT_ARCHIVE(folder, "outer.tar.gz", "final/inner.7z", "<inner.7z");
    PUT_ARCHIVE(folder, "class.zip", MOODLE("Student One", "1") "outer.tar.gz", "<outer.tar.gz",
                MOODLE("Student One", "2") "square_root.c", "<windows.c",
                MOODLE("Student Three", "3") "SquareRoot.java", "class SquareRoot {}",
                MOODLE("Student Four", "4") "work.zip", "PK\3\4 cut short");
    put_file(folder, "Notes.csv",
             "\xEF\xBB\xBFIdentifiant;\"Nom complet\";Note;\"Note maximale\";\"Feedback par "
             "commentaires\"\n"
             "Participant1;\"Student One\";;100,00;\nParticipant2;\"Student One\";;100,00;\n"
             "Participant4;\"Student Four\";;100,00;\nParticipant5;\"Student Five\";;100,00;\n");

    g_auto(Run) run = shell(
        scratch, "grader/grade.sh \"$T/class.zip\" -o \"$T/out\" --worksheet \"$T/Notes.csv\"");
    cr_assert_eq(run.status, 1, "%s", run.output);
    assert_contains(run.output, "Student Five");
    g_autofree char *grades = get_file(folder, "out/ie2016/grades.csv");
    assert_contains(grades, "\nStudent One (1),8,20,review,3.5,1.5,3,");
    assert_contains(grades, "\nStudent One (2),3,20,review,0,0,3,");
    assert_contains(grades, "\nStudent Three,0,20,review,");
    assert_contains(grades, "SquareRoot.java");
    assert_contains(grades, "\nStudent Four,,20,error,");
    g_autofree char *worksheet = get_file(folder, "out/ie2016/worksheet.csv");
    assert_contains(worksheet, "\nParticipant1;\"Student One\";40;100,00;");
    assert_contains(worksheet, "\nParticipant2;\"Student One\";15;100,00;");
    assert_contains(worksheet, "\nParticipant4;\"Student Four\";;100,00;\n");
    must_run(scratch, "grep -aq '" MOODLE("Student One",
                                          "2") "feedback.html' \"$T/out/ie2016/feedback.zip\"");
}
