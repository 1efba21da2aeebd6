/* Read after each of Criterion's headers when a plain suite is compiled, and so it has no guard.
 * It changes the macros that report a failure without its values. No verdict changes. */
#ifndef EXAMINER_VALUES
#define EXAMINER_VALUES

#include <stddef.h>

enum cri_form { CRI_INTEGER, CRI_UNSIGNED, CRI_BOOL, CRI_CHAR, CRI_REAL, CRI_POINTER, CRI_BYTES };

/* A value in words, from malloc. */
char *cri_show(enum cri_form form, size_t size, const void *value);

/* These add to the words of the failure that follows. */
void cri_note(const char *label, enum cri_form form, size_t size, const void *value);
void cri_note_arrays(enum cri_form form, size_t size, const void *actual, const void *expected,
                     size_t bytes);

/* Stands for the body of a function that does not compile with the student's headers. */
void cri_unfit(const char *error);

/* clang-format off */
#define CRI_FORM(x) _Generic((x), _Bool: CRI_BOOL, char: CRI_CHAR, unsigned char: CRI_UNSIGNED,    \
    unsigned short: CRI_UNSIGNED, unsigned: CRI_UNSIGNED, unsigned long: CRI_UNSIGNED,             \
    unsigned long long: CRI_UNSIGNED, default: __builtin_classify_type(x) == 5 ? CRI_POINTER :     \
    __builtin_classify_type(x) == 8 ? CRI_REAL : __builtin_classify_type(x) < 5 ? CRI_INTEGER :    \
    CRI_BYTES)

#define CRI_ELEMENT_OF(Type) Type *: (Type)0, const Type *: (Type)0
#define CRI_ELEMENT(array) _Generic((array), CRI_ELEMENT_OF(char), CRI_ELEMENT_OF(short),          \
    CRI_ELEMENT_OF(int), CRI_ELEMENT_OF(long), CRI_ELEMENT_OF(long long),                          \
    CRI_ELEMENT_OF(unsigned short), CRI_ELEMENT_OF(unsigned), CRI_ELEMENT_OF(unsigned long),       \
    CRI_ELEMENT_OF(unsigned long long), CRI_ELEMENT_OF(float), CRI_ELEMENT_OF(double),             \
    CRI_ELEMENT_OF(_Bool), default: (unsigned char)0)
/* clang-format on */

#define CRI_NOTE(label, x) cri_note(label, CRI_FORM(x), sizeof(x), &(x))

/* The comma lets a bit-field through. */
#define CRI_KEEP_BOTH(Actual, Expected)                                                            \
    __auto_type cri_left = ((void)0, (Actual));                                                    \
    __auto_type cri_right = ((void)0, (Expected))

#define CRI_CHECK(Fail, Condition, Notes, ...)                                                     \
    CR_EXPAND(cr_assert_impl(Fail, (Condition) || (Notes, 0), dummy, CRITERION_ASSERT_MSG_FAIL,    \
                             (), __VA_ARGS__))

#define CRI_NOTE_BOTH(first, second) (CRI_NOTE(first, cri_left), CRI_NOTE(second, cri_right))
#define CRI_IS_EQUALITY(Op) (0 Op 0 && !(0 Op 1) && !(1 Op 0))

#endif

#undef cr_assert_op_
#define cr_assert_op_(Fail, Op, Actual, Expected, ...)                                             \
    do {                                                                                           \
        CRI_KEEP_BOTH(Actual, Expected);                                                           \
        CRI_CHECK(Fail, cri_left Op cri_right,                                                     \
                  CRI_NOTE_BOTH(CRI_IS_EQUALITY(Op) ? "actual" : "left",                           \
                                CRI_IS_EQUALITY(Op) ? "expected" : "right"),                       \
                  __VA_ARGS__);                                                                    \
    } while (0)

#undef cr_assert_float_op_
#define cr_assert_float_op_(Fail, Op, Actual, Expected, Epsilon, ...)                              \
    do {                                                                                           \
        CRI_KEEP_BOTH(Actual, Expected);                                                           \
        CRI_CHECK(Fail, Op(cri_left, cri_right, Epsilon), CRI_NOTE_BOTH("actual", "expected"),     \
                  __VA_ARGS__);                                                                    \
    } while (0)

#undef cr_assert_mem_op_
#define cr_assert_mem_op_(Fail, Op, Actual, Expected, Size, ...)                                   \
    do {                                                                                           \
        CRI_KEEP_BOTH(Actual, Expected);                                                           \
        const size_t cri_bytes = (Size);                                                           \
        CRI_CHECK(Fail, (cri_left || !cri_bytes) && memcmp(cri_left, cri_right, cri_bytes) Op 0,   \
                  cri_note_arrays(CRI_FORM(CRI_ELEMENT(cri_left)), sizeof CRI_ELEMENT(cri_left),   \
                                  cri_left, cri_right, cri_bytes),                                 \
                  __VA_ARGS__);                                                                    \
    } while (0)

#undef cr_assert_arr_op_cmp_
#define cr_assert_arr_op_cmp_(Fail, Op, Actual, Expected, Size, Cmp, ...)                          \
    do {                                                                                           \
        CRI_KEEP_BOTH(Actual, Expected);                                                           \
        const size_t cri_count = (Size);                                                           \
        int cri_order = 0;                                                                         \
        for (size_t cri_i = 0; cri_order == 0 && cri_i < cri_count; cri_i++) {                     \
            cri_order = Cmp(cri_left + cri_i, cri_right + cri_i);                                  \
        }                                                                                          \
        CRI_CHECK(Fail, cri_order Op 0,                                                            \
                  cri_note_arrays(CRI_FORM(CRI_ELEMENT(cri_left)), sizeof CRI_ELEMENT(cri_left),   \
                                  cri_left, cri_right, cri_count * sizeof *cri_left),              \
                  __VA_ARGS__);                                                                    \
    } while (0)

#undef CRI_ASSERT_UNPRINTABLE
#define CRI_ASSERT_UNPRINTABLE(x) cri_show(CRI_FORM(x), sizeof(x), &(x))
