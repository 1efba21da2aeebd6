#include "host/runtime_check.h"

#include "host/fixture.h"
#include "host/inspection.h"

#include <ctype.h>
#include <dlfcn.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <valgrind/memcheck.h>

enum { MOST_DEPTH = 64, MOST_VALUES = 8, LONGEST_STRING = 40, MOST_ROOM = 1 << 20 };

typedef struct {
    const char *name;
    const char *place;
    size_t size;
    int sort;
} Value;

typedef struct {
    int site;
    unsigned errors; /* How many Valgrind had seen when it was entered. */
    int count;
    Value values[MOST_VALUES];
} SiteVisit;

static struct {
    SiteVisit visits[MOST_DEPTH + 1]; /* The last stands for all that are deeper. */
    int depth;
    Trouble trouble;
    long index, room, size;
    bool has_handlers;

    char report[1200];
} checking;

/* ---- What memory can be used ---- */

static void on_signal(int number) {
    if (checking.depth > 0 && checking.depth <= MOST_DEPTH) {
        checking.trouble = TROUBLE_CRASH;
        __check_report();
    }
    signal(number, SIG_DFL);
    raise(number);
}

static void catch_crashes(void) {
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGABRT};
    const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK | SA_NODEFER};
    for (size_t i = 0; !checking.has_handlers && i < sizeof fatal / sizeof *fatal; i++) {
        sigaction(fatal[i], &action, NULL);
    }
    checking.has_handlers = true;
}

/* How many bytes lie between an address and the end of its block or local array; 0 if that is not
 * known. Not every global has a gap to mark its end. */
static long room_at(const char *base) {
    if (!RUNNING_ON_VALGRIND || dladdr(base, &(Dl_info){0}) != 0) {
        return 0;
    }
    long room = 0;
    while (room < MOST_ROOM && examine(base + room, 1) != BYTES_FOREIGN) {
        room++;
    }
    return room < MOST_ROOM ? room : 0;
}

static bool suspect(Trouble trouble, long room) {
    checking.trouble = trouble;
    checking.room = room;
    checking.depth = 0;
    return true;
}

bool __check_access(const char *base, const char *place, size_t size, long index, size_t extent,
                    int sort_read) {
    checking.index = index;
    checking.size = (long)size;
    if (base == NULL) {
        return suspect(TROUBLE_NULL, 0);
    }
    if (extent > 0 && size > 0 && (size_t)index >= extent / size) {
        return suspect(TROUBLE_INDEX, (long)extent);
    }
    const Bytes bytes = size > 0 ? examine(place, size) : BYTES_SOUND;
    if (bytes == BYTES_FOREIGN) {
        const long room = room_at(base);
        return suspect(room > 0 ? TROUBLE_ROOM : TROUBLE_ASTRAY, room);
    }
    return bytes == BYTES_UNSET && sort_read != 0 && sort_read != 'S' && suspect(TROUBLE_UNSET, 0);
}

bool __check_divisor(bool is_zero) {
    return is_zero && suspect(TROUBLE_ZERO, 0);
}

/* ---- Sites ---- */

static SiteVisit *current_visit(void) {
    return &checking.visits[checking.depth <= MOST_DEPTH ? checking.depth - 1 : MOST_DEPTH];
}

void __check_enter(int site) {
    catch_crashes();
    checking.depth++;
    SiteVisit *visit = current_visit();
    visit->site = site;
    visit->errors = VALGRIND_COUNT_ERRORS;
    visit->count = 0;
}

void __check_see(const char *name, const void *place, size_t size, int sort) {
    SiteVisit *visit = current_visit();
    if (visit->count < MOST_VALUES) {
        visit->values[visit->count++] = (Value){name, place, size, sort};
    }
}

void report_misuse(void) {
    if (checking.depth > 0 && checking.depth <= MOST_DEPTH) {
        checking.trouble = TROUBLE_MISUSE;
        __check_report();
    }
}

void __check_leave(const int *unused __attribute__((unused))) {
    if (VALGRIND_COUNT_ERRORS != current_visit()->errors) {
        report_misuse();
    }
    checking.depth--;
}

/* ---- The fault report. It holds no address, and nothing that has no value. ---- */

__attribute__((format(printf, 1, 2))) static void state(const char *format, ...) {
    const size_t used = strlen(checking.report);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(checking.report + used, sizeof checking.report - used, format, arguments);
    va_end(arguments);
}

static void state_character(char character) {
    if (character == '\n') {
        state("\\n");
    } else {
        state(isascii(character) && isprint(character) ? "%c" : "\\%o", (unsigned char)character);
    }
}

/* A string that is cut short, by its length or by a byte that has no value, ends in dots. */
static void state_string(const char *name, const char *text, long room) {
    int length = 0;
    while (length < LONGEST_STRING && examine(text + length, 1) == BYTES_SOUND && text[length]) {
        length++;
    }
    const bool is_whole = examine(text + length, 1) == BYTES_SOUND && text[length] == '\0';
    state(", %s = \"", name);
    for (int i = 0; i < length; i++) {
        state_character(text[i]);
    }
    state(is_whole ? "\"" : "\"...");
    if (room > 0 && checking.trouble >= TROUBLE_MISUSE) {
        state(" (room for %ld char)", room);
    }
}

static void state_pointer(const Value *value) {
    const char *target = *(const char *const *)value->place;
    if (target == NULL) {
        state(", %s = NULL", value->name);
    } else if (value->sort == 's' && examine(target, 1) != BYTES_FOREIGN) {
        state_string(value->name, target, room_at(target));
    }
}

static void state_integer(const Value *value) {
    const int unused_bits = 64 - 8 * (int)value->size;
    uint64_t bits = 0;
    memcpy(&bits, value->place, value->size);
    if (value->sort == 'i') {
        state(", %s = %lld", value->name, (long long)(bits << unused_bits) >> unused_bits);
    } else {
        state(", %s = %llu", value->name, (unsigned long long)bits);
    }
}

static void state_value(const Value *value) {
    if (value->sort == 'S') {
        state_string(value->name, value->place, (long)value->size);
    } else if (value->sort == 0 || examine(value->place, value->size) != BYTES_SOUND) {
        return;
    } else if (value->sort == 'b') {
        state(", %s = %s", value->name, *value->place != 0 ? "true" : "false");
    } else if (value->sort == 'c') {
        state(", %s = '", value->name);
        state_character(*value->place);
        state("'");
    } else if (value->sort == 'f') {
        state(", %s = %.10g", value->name,
              value->size == sizeof(float) ? *(const float *)value->place
                                           : *(const double *)value->place);
    } else if (value->sort == 's' || value->sort == 'p') {
        state_pointer(value);
    } else {
        state_integer(value);
    }
}

/* Only Valgrind can tell a value from the rubbish in a variable that has none. */
_Noreturn void __check_report(void) {
    const SiteVisit *visit = current_visit();
    state(FAULT_REPORT_MARK " %d %d %ld %ld %ld\t", visit->site, (int)checking.trouble,
          checking.index, checking.room, checking.size);
    for (int i = 0; RUNNING_ON_VALGRIND && i < visit->count; i++) {
        state_value(&visit->values[i]);
    }
    state("\n");
    fixture_fail(checking.report);
}
