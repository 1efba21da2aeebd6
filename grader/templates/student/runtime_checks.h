/* Goes before a student's file that has runtime checks: see diagnosis/runtime_checks.h.
 * `site` is a number, and `values` shows each variable of the line with __SEE. */
_Bool __check_access(const volatile void *, const volatile void *, __SIZE_TYPE__, long,
                     __SIZE_TYPE__, int);
_Bool __check_divisor(_Bool);
void __check_enter(int);
void __check_see(const char *, const volatile void *, __SIZE_TYPE__, int);
void __check_leave(const int *);
void __check_report(void);

/* clang-format off */
#define __IS_ARRAY(x) (!__builtin_types_compatible_p(__typeof__(x), __typeof__((void)0, (x))))
#define __SORT(x) _Generic((x), _Bool: 'b', char: 'c', float: 'f', double: 'f', \
    signed char: 'i', short: 'i', int: 'i', long: 'i', long long: 'i', unsigned char: 'u', \
    unsigned short: 'u', unsigned: 'u', unsigned long: 'u', unsigned long long: 'u', \
    char *: __IS_ARRAY(x) ? 'S' : 's', const char *: __IS_ARRAY(x) ? 'S' : 's', \
    default: __builtin_classify_type(x) == 5 && !__IS_ARRAY(x) ? 'p' : 0)
#define __SEE(x) __check_see(#x, &x, sizeof x, __SORT(x));
#define __UNLESS(fault, site, values) if (fault) { __check_enter(site); values __check_report(); }

#define __CHECK(site, values, is_read, base, index, extent) \
    __UNLESS(__check_access(base, __place, sizeof *__place, index, extent, \
                              is_read ? __SORT(*__place) : 0), site, values)

#define __VARIABLE(site, values, is_read, x) (*({ \
    __auto_type __place = &(x); \
    __CHECK(site, values, is_read, __place, 0, 0) __place; }))
#define __TARGET(site, values, is_read, pointer) (*({ \
    __auto_type __place = (pointer); \
    __CHECK(site, values, is_read, __place, 0, 0) __place; }))
#define __MEMBER(site, values, is_read, pointer, member) (*({ \
    __auto_type __base = (pointer); __auto_type __place = &__base->member; \
    __CHECK(site, values, is_read, __base, 0, 0) __place; }))
#define __CELL(site, values, is_read, plain, array, index) (*({ \
    __auto_type __base = (array); __auto_type __index = +(index); \
    __auto_type __place = __base + __index; \
    __CHECK(site, values, is_read, __base, __index, (__IS_ARRAY(plain) ? sizeof(plain) : 0)) \
    __place; }))
#define __DIVISOR(site, values, is_read, divisor) ({ \
    __auto_type __divisor = +(divisor); \
    __UNLESS(__check_divisor(__SORT(__divisor) != 'f' && __divisor == 0), site, values) \
    __divisor; })
#define __CALL(site, values, is_read, call) ({ \
    __check_enter(site); values int __guard __attribute__((__cleanup__(__check_leave))); \
    call; })
/* clang-format on */
