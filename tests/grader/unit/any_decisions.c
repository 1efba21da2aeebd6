/* Whatever markers decide, undo and redo, and however often the class is marked again or added to:
 * a decision does what it says to the figure shown, or is refused and does nothing. */
#include "base/list.h"
#include "base/text.h"
#include "score/score.h"
#include "store/importer.h"
#include "support/desk_class.h"
#include "support/paper.h"

#include <math.h>

enum { MOST_STUDENTS = 6, QUESTIONS = 3, FIGURES = QUESTIONS + 1, TURNS = 120 };

static const char *const NAMES[MOST_STUDENTS] = {"a", "b", "c", "d", "e", "f"};
static const char *const IDS[FIGURES] = {"q1", "q2", "q3", NULL};

typedef struct {
    Scratch *scratch;
    GRand *random;
    MarkedClass *class;
    int students;
    int versions[MOST_STUDENTS]; /* Of their files. */
    double q1_points;
} World;

typedef struct {
    double of[MOST_STUDENTS][FIGURES];
} Figures;

static int below(const World *world, int count) {
    return g_rand_int_range(world->random, 0, count);
}

static double most_of(const World *world, int figure) {
    return (double[]){world->q1_points, 6, 2, 10}[figure];
}

static Paper paper_of(const World *world, int student) {
    Paper paper = paper_new();
    g_autofree char *code = g_strdup_printf("int version_%d;\n", world->versions[student]);
    ((Question *)paper.exam->questions->pdata[0])->points = world->q1_points;
    ((Question *)paper.exam->questions->pdata[1])->penalties.slip = 0.3;
    g_free(paper.submission->student);
    paper.submission->student = g_strdup(NAMES[student]);
    submission_put(paper.submission, "answer.c", "answer.c", code);
    paper_run(&paper, "q1", TEXTS("+++", "--+", "++-")[student % 3]);
    paper_run(&paper, "q2", "+-+");
    g_ptr_array_add(paper_run(&paper, "q2", "+++")->slips,
                    edit_new(EDIT_SLIP, "answer.c", "<", 0, 1, "<="));
    paper_run(&paper, "q3", student % 2 ? "+++" : "---");
    return paper;
}

/* What `grade` does, but for running the code. */
static void mark_class(World *world) {
    g_clear_pointer(&world->class, marked_class_close);
    g_autoptr(StoredClass) earlier = open_stored_class(world->scratch->path, "paper", NULL, NULL);
    g_autoptr(StoredClass) class = stored_class_new(world->scratch->path, "paper");
    for (int i = 0; i < world->students; i++) {
        g_auto(Paper) paper = paper_of(world, i);
        g_autoptr(ExamResult) result = score_submission(paper.submission, paper.record, NULL);
        if (i == 0) {
            stored_class_copy_rubric(class, paper.exam);
        }
        StoredStudent *student = stored_class_enter(
            class, &(StoredStudent){result->student, result->student, .hand_in = result->hand_in,
                                    .work = result->work});
        cr_assert(stored_class_put(class, student, result, NULL));
    }
    stored_class_close_list(class, earlier);
    cr_assert(stored_class_save(class, NULL));
    world->class = open_as(world->scratch, "paper", below(world, 2) ? "one" : "two");
}

static void expect_sum(const GPtrArray *receipt, double figure) {
    double sum = 0;
    FOR_EACH (const ReceiptLine, line, receipt) {
        sum += line->points;
    }
    cr_assert_float_eq(sum, figure, 1e-6);
}

/* Markers who see each other's work never dispute, and every receipt adds up. */
static Figures figures_of(const World *world) {
    Figures figures = {0};
    for (int i = 0; i < world->students; i++) {
        const ExamResult *result = outline_of(world->class, NAMES[i]);
        cr_assert_not(messages_have(result->reasons, MSG_DISPUTED));
        FOR_EACH (const Mark, mark, result->marks) {
            expect_sum(mark->receipt, figures.of[i][mark_index] = mark->points);
        }
        expect_sum(result->receipt, figures.of[i][QUESTIONS] = result->total);
    }
    return figures;
}

static void expect_same(const World *world, const Figures *before, int but_for) {
    const Figures now = figures_of(world);
    for (int i = 0; i < MOST_STUDENTS * FIGURES; i++) {
        cr_assert(i / FIGURES == but_for ||
                  now.of[i / FIGURES][i % FIGURES] == before->of[i / FIGURES][i % FIGURES]);
    }
}

static double promised(const World *world, const Decision *decision, int figure, double shown) {
    const double moved = CLAMP(shown + decision->amount, 0, most_of(world, figure));
    return decision->kind == DECIDE_POINTS ? decision->amount : moved;
}

static void decide(const World *world, int turn) {
    static const DecisionKind KINDS[] = {DECIDE_POINTS, DECIDE_ADJUST, DECIDE_ADJUST,
                                         DECIDE_COMMENT};
    const int student = below(world, 4) > 0 ? below(world, world->students) : -1;
    const int figure = below(world, FIGURES);
    Decision decision = {KINDS[below(world, G_N_ELEMENTS(KINDS))],
                         .student = student >= 0 ? (char *)NAMES[student] : NULL,
                         .question = (char *)IDS[figure], .text = (char *)DIGITS(turn)};
    decision.target =
        figure == QUESTIONS && decision.kind != DECIDE_COMMENT ? ON_TOTAL : ON_QUESTION;
    decision.amount =
        decision.kind == DECIDE_POINTS ? below(world, 14) / 2.0 : (below(world, 9) - 4) / 2.0;
    const Figures before = figures_of(world);
    const Change *change =
        marked_class_decide(world->class, &(GPtrArray){(void *[]){&decision}, 1}, NULL);
    const Figures after = figures_of(world);
    for (int i = 0; change != NULL && i < world->students; i++) {
        cr_assert((student >= 0 && student != i) ||
                      fabs(after.of[i][figure] -
                           promised(world, &decision, figure, before.of[i][figure])) < 1e-6,
                  "turn %d", turn);
    }
    if (change == NULL || student >= 0) {
        expect_same(world, &before, change != NULL ? student : -1);
    }
    if (change != NULL && below(world, 4) == 0) {
        cr_assert(marked_class_undo(world->class, NULL, NULL));
        expect_same(world, &before, -1);
        cr_assert(marked_class_redo(world->class, NULL, NULL));
        expect_same(world, &after, -1);
    }
}

static void judge_mend(const World *world) {
    const int student = below(world, world->students);
    Decision verdict = {below(world, 2) ? DECIDE_ACCEPT : DECIDE_REFUSE,
                        .student = (char *)NAMES[student], .question = (char *)"q2"};
    const Figures before = figures_of(world);
    const bool is_saved =
        marked_class_decide(world->class, &(GPtrArray){(void *[]){&verdict}, 1}, NULL);
    const Mend *mend = result_mark(outline_of(world->class, NAMES[student]), "q2")->mends->pdata[0];
    cr_assert(!is_saved || mend->is_refused == (verdict.kind == DECIDE_REFUSE));
    expect_same(world, &before, is_saved ? student : -1);
}

static void turn_any_change(const World *world) {
    const GPtrArray *changes = ledger_changes(marked_class_ledger(world->class));
    const Change *change =
        changes->len > 0 ? changes->pdata[below(world, (int)changes->len)] : NULL;
    const Figures before = figures_of(world);
    if (change == NULL || !(change_is_undone(change) ? marked_class_redo : marked_class_undo)(
                              world->class, change->id, NULL)) {
        expect_same(world, &before, -1);
    }
}

/* Nobody's figures move but those of whoever hands in again; or q1's, and so the totals. */
static void mark_again(World *world) {
    const Figures before = figures_of(world);
    const int event = below(world, 4);
    const int student = event == 0   ? below(world, world->students)
                        : event == 1 ? world->students
                                     : -1;
    if (student >= 0 && student < MOST_STUDENTS) {
        world->versions[student]++;
        world->students = MAX(world->students, student + 1);
    }
    world->q1_points += event == 2;
    mark_class(world);
    if (event != 2) {
        expect_same(world, &before, student);
    }
    FOR_EACH (const Decision, decision, outline_of(world->class, NAMES[0])->decisions) {
        cr_assert(event != 2 || g_strcmp0(decision->question, "q1") != 0 || decision->amount == 0 ||
                  decision->standing == STANDING_STALE);
    }
}

static void expect_sheet(const World *world) {
    const Figures figures = figures_of(world);
    for (int i = 0; i < world->students; i++) {
        g_autofree char *row =
            g_strdup_printf("\n%s,%s,", NAMES[i], format_points(figures.of[i][QUESTIONS]).text);
        expect_written(world->class, world->scratch, "paper/grades.csv", row);
    }
}

Test(decisions, each_does_what_it_says_or_is_refused_whatever_came_before) {
    for (guint32 seed = 1; seed <= 4; seed++) {
        g_autoptr(Scratch) scratch = new_scratch();
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        World world = {scratch, random, .students = 3, .q1_points = 4};
        mark_class(&world);
        for (int turn = 0; turn < TURNS; turn++) {
            const int kind = below(&world, 20);
            if (kind < 12) {
                decide(&world, turn);
            } else if (kind < 14) {
                judge_mend(&world);
            } else if (kind < 18) {
                turn_any_change(&world);
            } else {
                mark_again(&world);
            }
        }
        expect_sheet(&world);
        marked_class_close(world.class);
    }
}
