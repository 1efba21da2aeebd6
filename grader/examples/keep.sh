#!/bin/sh
# An exam whose cases have arguments, files, stderr and an exit status: `keep`, a small grep.
# Run it in an empty folder, with `examiner` on the PATH. It makes the exam, proves it and marks a class.
set -eu

# The rubric, the template and the reference. The statement does not fix the words that are
# printed, so only their numbers are compared.
mkdir my-exams
cd my-exams
examiner new keep --program
for folder in student_template/keep tests/keep/blank; do mv "$folder/sum.c" "$folder/keep.c"; done
rm -r reference/keep/sum.c tests/keep/q1/*

cat > subject/keep/README.md <<'END'
`keep WORD FROM TO` copies the lines of the file FROM that contain WORD to the file TO, and prints
how many there were. Lines have under 100 characters. With other than three arguments, it explains
itself on stderr and ends with the status 2. If it cannot open a file, it says so and fails.
END
cat > subject/keep/exam.ini <<'END'
[exam]
title = Keeping lines
out_of = 20
files = keep.c
typo_penalty = 0.1
slip_penalty = 0.3

[program keep]
sources = keep.c

[question q1]
title = the program
kind = program
points = 20
file = keep.c
compare = numbers_only
group.copying = 3: some, none, all
group.errors = 1: usage, unreadable, unwritable
hidden = all
END
cat > reference/keep/keep.c <<'END'
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    if (argc != 4) {
        fprintf(stderr, "usage: keep WORD FROM TO\n");
        return 2;
    }
    FILE *from = fopen(argv[2], "r");
    if (from == NULL) {
        perror(argv[2]);
        return 1;
    }
    FILE *to = fopen(argv[3], "w");
    if (to == NULL) {
        perror(argv[3]);
        fclose(from);
        return 1;
    }
    int count = 0;
    char line[128];
    while (fgets(line, sizeof line, from) != NULL) {
        if (strstr(line, argv[1]) != NULL) {
            fputs(line, to);
            count++;
        }
    }
    fclose(from);
    fclose(to);
    printf("%d lines\n", count);
    return 0;
}
END

# The cases. Each gets the files in files/, and `all` has one more of its own.
cd tests/keep/q1
mkdir files some.written none.written all.files all.written
printf 'red apple\ngreen pear\nred cherry\n' > files/fruit.txt

echo 'red fruit.txt kept.txt' > some.args
echo '2 lines' > some.out
echo 0 > some.status
grep red files/fruit.txt > some.written/kept.txt

echo '"red pear" fruit.txt kept.txt' > none.args
echo '0 lines' > none.out
touch none.written/kept.txt

echo 'o two.txt copy.txt' > all.args
printf 'one\ntwo\n' | tee all.files/two.txt > all.written/copy.txt
echo '2 lines' > all.out

echo 'red' > usage.args
echo 2 > usage.status
echo 'red absent.txt kept.txt' > unreadable.args
echo 'red fruit.txt no/such/folder' > unwritable.args
echo nonzero | tee unreadable.status > unwritable.status
echo ... | tee usage.err unreadable.err > unwritable.err
cd ../../..

# The faults that the statement allows.
cat > tests/keep/survivors.txt <<'END'
keep.c, main: perror(argv[{2 => 1}])
keep.c, main: perror(argv[{2 => 3}])
keep.c, main: perror(argv[{3 => 2}])
keep.c, main: perror(argv[{3 => 4}])
keep.c, main: return {1 => 2}
keep.c, main: return {1 => 2} #2
    Any message will do, and any status but 0.
keep.c, main: char line[{128 => 127}]
keep.c, main: char line[{128 => 129}]
    Lines are shorter.
keep.c, main: {return 0 => }
    The end of main does this too.
END
examiner verify

# These three get 20, 15 and 14.
mkdir class class/right class/on-stdout class/slip
cp reference/keep/keep.c class/right/
sed 's/fprintf(stderr, /printf(/; s/perror/puts/' reference/keep/keep.c > class/on-stdout/keep.c
sed 's/count = 0/count = 1/' reference/keep/keep.c > class/slip/keep.c
examiner grade class --exam keep
cat results/keep/grades.csv
