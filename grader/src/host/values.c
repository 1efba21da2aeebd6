/* Puts the value of a traced variable into words. */
#include "host/inspection.h"
#include "host/protocol.h"
#include "host/stack.h"
#include "host/trace.h"

#include <ctype.h>
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <valgrind/memcheck.h>

enum { MOST_CELLS = 64, MOST_NODES = 12, MOST_POINTERS = 3 };

static struct {
    char text[LONGEST_VALUE + sizeof "..."];
    size_t length;
    int pointers; /* That were followed to get here. */
} shown;

static struct { const char *start, *end; } blocks[MAX_ARGUMENTS];

void note_block(const void *start, size_t size) {
    memmove(blocks + 1, blocks, sizeof blocks - sizeof *blocks);
    blocks[0].start = start;
    blocks[0].end = blocks[0].start + size;
}

static bool is_full(void) {
    return shown.length == LONGEST_VALUE;
}

static void put(const char *text) {
    while (*text != '\0' && !is_full()) {
        shown.text[shown.length++] = *text++;
    }
}

/* Under Valgrind, printf would take most of a trace's time. */
static void put_digits(uint64_t number) {
    if (number >= 10) {
        put_digits(number / 10);
    }
    put((const char[]){(char)('0' + number % 10), '\0'});
}

static void put_character(unsigned char character) {
    char text[8];
    snprintf(text, sizeof text, isascii(character) && isprint(character) ? "%c" : "\\%o",
             character);
    put(character == '\n' ? "\\n" : text);
}

static Bytes state_of(const char *place, long size) {
    const Bytes state = examine(place, size);
    bool is_filled = state == BYTES_SOUND && !RUNNING_ON_VALGRIND;
    for (long i = 0; is_filled && i < size; i++) {
        is_filled = (unsigned char)place[i] == UNSET_BYTE;
    }
    return is_filled ? BYTES_UNSET : state;
}

static void put_value(const char *place, const __TracedType *type);

static void put_number(const char *place, const __TracedType *type) {
    const int unused_bits = 64 - 8 * (int)type->size;
    uint64_t bits = 0;
    memcpy(&bits, place, type->size);
    const int64_t value = (int64_t)(bits << unused_bits) >> unused_bits;
    for (long i = 0; type->kind == 'e' && i < type->count; i++) {
        if (type[type->target + i].size == value) {
            put(type[type->target + i].name);
            return;
        }
    }
    const bool is_negative = type->kind != 'u' && value < 0;
    put(is_negative ? "-" : "");
    put_digits(is_negative ? -(uint64_t)value : bits);
}

static void put_real(const char *place, long size) {
    char text[40];
    const double value = size == sizeof(float)    ? *(const float *)place
                         : size == sizeof(double) ? *(const double *)place
                                                  : (double)*(const long double *)place;
    snprintf(text, sizeof text, "%.*g", size == sizeof(float) ? 7 : 10, value);
    put(text);
}

/* One that ends without its \\0 is followed by dots. */
static void put_string(const char *text, long room) {
    long length = 0;
    put("\"");
    for (; length < room && length < MOST_CELLS && state_of(text + length, 1) == BYTES_SOUND;
         length++) {
        if (text[length] == '\0') {
            put("\"");
            return;
        }
        put_character(text[length]);
    }
    put("\"...");
}

static void put_cells(const char *place, const __TracedType *cell, long count, bool may_go_on) {
    if (cell->kind == 'c' && state_of(place, 1) == BYTES_SOUND) {
        put_string(place, may_go_on ? MOST_CELLS : count);
        return;
    }
    put("{");
    for (long i = 0; i < count && i < MOST_CELLS && !is_full(); i++) {
        put(i > 0 ? ", " : "");
        put_value(place + i * cell->size, cell);
    }
    put(may_go_on || count > MOST_CELLS ? ", ...}" : "}");
}

/* Without `skipped`, which may be NULL. A lone member needs no name. */
static void put_members(const char *place, const __TracedType *type, const __TracedType *skipped) {
    const bool has_names = type->count - (skipped != NULL) != 1;
    const char *separator = "";
    put(has_names ? "{" : "");
    for (const __TracedType *member = type + type->target;
         member < type + type->target + type->count; member++) {
        if (member != skipped) {
            put(separator);
            put(has_names ? member->name : "");
            put(has_names ? " = " : "");
            put_value(place + member->size, member + member->target);
            separator = ", ";
        }
    }
    put(has_names ? "}" : "");
}

/* The one member by which a struct points to its own kind, or NULL. */
static const __TracedType *link_of(const __TracedType *type) {
    const __TracedType *link = NULL;
    int links = 0;
    for (long i = 0; type->kind == 's' && i < type->count; i++) {
        const __TracedType *member = type + type->target + i;
        const __TracedType *pointer = member + member->target;
        if (pointer->kind == 'p' && pointer + pointer->target == type) {
            link = member;
            links++;
        }
    }
    return links == 1 ? link : NULL;
}

/* How many cells there are from here to the end of the block; 0 if that is not known. */
static long count_cells(const char *start, long size) {
    for (int i = 0; i < MAX_ARGUMENTS; i++) {
        if (start >= blocks[i].start && start < blocks[i].end) {
            return (blocks[i].end - start) / size;
        }
    }
    if (!stack_holds(start) && (!RUNNING_ON_VALGRIND || dladdr(start, &(Dl_info){0}) != 0)) {
        return 0;
    }
    long count = 0;
    while (count <= MOST_CELLS && examine(start + (count + 1) * size - 1, 1) != BYTES_FOREIGN) {
        count++;
    }
    return count;
}

/* Puts a word in place of what a pointer leads to, if that cannot be shown. */
static bool put_dead_end(const char *const *place) {
    const char *word = state_of((const char *)place, sizeof *place) != BYTES_SOUND ? "?"
                       : *place == NULL                                            ? "NULL"
                       : examine(*place, 1) == BYTES_FOREIGN ? "(freed or astray)"
                                                             : "";
    put(word);
    return *word != '\0';
}

static void put_list(const char *const *place, const __TracedType *node, const __TracedType *link) {
    for (int count = 0; !put_dead_end(place); count++) {
        if (count == MOST_NODES) {
            put("...");
            return;
        }
        put_members(*place, node, link);
        put(" -> ");
        place = (const char *const *)(*place + link->size);
    }
}

static void put_pointer(const char *const *place, const __TracedType *target) {
    if (put_dead_end(place)) {
        return;
    }
    if (target->size <= 0 || shown.pointers == MOST_POINTERS) {
        put("(pointer)");
        return;
    }
    const long count = count_cells(*place, target->size);
    shown.pointers++;
    if (link_of(target) != NULL) {
        put_list(place, target, link_of(target));
    } else if (target->kind == 's' && count <= 1) {
        put_value(*place, target);
    } else {
        put_cells(*place, target, count > 0 ? count : 1, count == 0);
    }
    shown.pointers--;
}

static void put_value(const char *place, const __TracedType *type) {
    if (type->kind == 'a') {
        put_cells(place, type + type->target, type->count, false);
    } else if (type->kind == 's') {
        put_members(place, type, NULL);
    } else if (type->kind == '?') {
        put("...");
    } else if (state_of(place, type->size) != BYTES_SOUND) {
        put("?");
    } else if (type->kind == 'p') {
        put_pointer((const char *const *)place, type + type->target);
    } else if (type->kind == 'f') {
        put_real(place, type->size);
    } else if (type->kind == 'b') {
        put(*place != 0 ? "true" : "false");
    } else if (type->kind == 'c') {
        put("'");
        put_character(*place);
        put("'");
    } else {
        put_number(place, type);
    }
}

const char *show_value(const char *place, long size, const __TracedType *type) {
    const __TracedType *cell = type + type->target;
    shown.length = 0;
    if (type->kind == 'a' && type->count == 0 && cell->size > 0) {
        put_cells(place, cell, size / cell->size, false);
    } else {
        put_value(place, type);
    }
    snprintf(shown.text + shown.length, sizeof "...", "%s", is_full() ? "..." : "");
    return shown.text;
}
