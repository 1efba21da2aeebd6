/* What traced code calls. The grader puts this text before a student's file (see
 * diagnosis/trace.h), so it includes nothing and has no name that a student may use. */
#ifndef __TRACE_POINTS
#define __TRACE_POINTS

/* An entry of the table that describes the types of the traced variables.
 *
 *   kind       what it is                       target              size       count
 *   b c i u f  bool, char, integer, real                            bytes
 *   e          enum                             its first n         bytes      of names
 *   n          one of its names                                     its value
 *   p          pointer                          what it points to   bytes
 *   a          array                            its cells           bytes      of cells, or 0
 *   s          struct                           its first m         bytes      of members
 *   m          one of its members               its type            its offset
 *   ?          anything else
 *
 * A target is counted from the entry itself. */
typedef struct {
    int kind;
    int target;
    long size;
    long count;
    const char *name;
} __TracedType;

/* A function's role: the question asks for it; it loops or recurses; or it does neither. */
enum { __TRACE_ROOT, __TRACE_HELPER, __TRACE_QUIET };

typedef struct {
    int site;
    long number;
} __TracedTurn;

/* A `guard` is a variable whose cleanup tells that its scope has ended. */
void __trace_enter(int site, int role);
void __trace_begin(void);
void __trace_return(int site, const volatile void *result, const __TracedType *type);
void __trace_leave(const char *guard);
void __trace_watch(const char *guard, int variable, const volatile void *place, long size,
                   const __TracedType *type, int is_unset);
void __trace_forget(const char *guard);
void __trace_loop(int site);
void __trace_turn(const __TracedTurn *turn);

#define __GUARD(name, end) char name __attribute__((__cleanup__(end)))
#define __ENTER(site, role)                                                                        \
    __GUARD(__frame, __trace_leave);                                                               \
    __trace_enter(site, role);
#define __WATCH(variable, name, size, type, is_unset)                                              \
    __GUARD(__guard##variable, __trace_forget);                                                    \
    __trace_watch(&__guard##variable, variable, &name, size, __types + (type), is_unset);
#define __TURN(site)                                                                               \
    __TracedTurn __turn __attribute__((__cleanup__(__trace_turn))) = {site, ++__turns##site};

#endif
