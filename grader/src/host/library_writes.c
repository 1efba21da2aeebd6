#include "host/library_writes.h"

#include "host/loading.h"
#include "host/stack.h"

#include <dlfcn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

/* What it wrote has been reported already if it was unset. */
static char *check_text(char *text) {
    if (text != NULL && stack_holds(text)) {
        VALGRIND_DISABLE_ERROR_REPORTING;
        size_t size = strlen(text) + 1;
        (void)VALGRIND_MAKE_MEM_DEFINED(&size, sizeof size);
        VALGRIND_ENABLE_ERROR_REPORTING;
        __asan_check_written(text, size);
    }
    return text;
}

/* ---- scanf ---- */

/* The bytes that a conversion such as "5hd" stores, other than one of text. */
static size_t size_of(long width, const char *length, char letter) {
    const bool is_real = strchr("aefgAEFG", letter) != NULL;
    if (letter == 'c') {
        return width > 0 ? width : 1;
    }
    if (*length == 'h') {
        return length[1] == 'h' ? sizeof(char) : sizeof(short);
    }
    return is_real && *length == 'L'            ? sizeof(long double)
           : *length != letter || letter == 'p' ? sizeof(long)
                                                : sizeof(int);
}

/* Checks where the first `count` conversions went. It stops at one that numbers its argument. */
static void check_conversions(const char *format, va_list targets, int count) {
    for (const char *at = format; count > 0 && (at = strchr(at, '%')) != NULL; at++) {
        const size_t flags = strspn(at + 1, "*'I");
        const bool is_stored = at[1] != '%' && memchr(at + 1, '*', flags) == NULL;
        char *length = NULL;
        const long width = strtol(at + 1 + flags, &length, 10);
        at = length + strspn(length, "mhlLqjzt");
        const char letter = *at;
        if (letter == '[') {
            at = strchr(at + 2 + (at[1] == '^'), ']');
        }
        if (at == NULL || letter == '\0' || letter == '$') {
            return;
        }
        char *target = is_stored ? va_arg(targets, char *) : NULL;
        if (letter != 's' && letter != '[') {
            __asan_check_written(target, *length == 'm' ? 0 : size_of(width, length, letter));
        } else if (*length == letter) {
            check_text(target);
        }
        count -= is_stored && letter != 'n';
    }
}

/* By the names that old_libc.c keeps to. */
int c99_vfscanf(FILE *stream, const char *format, va_list targets) __asm__("__isoc99_vfscanf");
int c99_vsscanf(const char *text, const char *format, va_list targets) __asm__("__isoc99_vsscanf");

#define SCANNING(name, parameters, scan, source)                                                   \
    static int checked_##name parameters {                                                         \
        va_list targets;                                                                           \
        va_start(targets, format);                                                                 \
        const int count = scan(source, format, targets);                                           \
        va_end(targets);                                                                           \
        va_start(targets, format);                                                                 \
        check_conversions(format, targets, count);                                                 \
        va_end(targets);                                                                           \
        return count;                                                                              \
    }

SCANNING(scanf, (const char *format, ...), c99_vfscanf, stdin)
SCANNING(fscanf, (FILE * stream, const char *format, ...), c99_vfscanf, stream)
SCANNING(sscanf, (const char *text, const char *format, ...), c99_vsscanf, text)

/* ---- The others ---- */

// NOLINTBEGIN(clang-analyzer-security.insecureAPI.*): these are the student's calls.
static int checked_sprintf(char *to, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const int length = vsprintf(to, format, values);
    va_end(values);
    __asan_check_written(to, length < 0 ? 0 : (size_t)length + 1);
    return length;
}

static int checked_snprintf(char *to, size_t room, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const int length = vsnprintf(to, room, format, values);
    va_end(values);
    __asan_check_written(to, length < 0 ? 0 : (size_t)length < room ? (size_t)length + 1 : room);
    return length;
}

char *gets(char *to); /* C11 no longer declares it. */

/* It writes a text, which it returns. */
#define WRITING_TEXT(name, parameters, call)                                                       \
    static char *checked_##name parameters {                                                       \
        return check_text(call);                                                                   \
    }

WRITING_TEXT(strcpy, (char *to, const char *from), strcpy(to, from))
WRITING_TEXT(strcat, (char *to, const char *from), strcat(to, from))
WRITING_TEXT(strncat, (char *to, const char *from, size_t most), strncat(to, from, most))
WRITING_TEXT(fgets, (char *to, int room, FILE *stream), fgets(to, room, stream))
WRITING_TEXT(gets, (char *to), LIBC(gets)(to))

/* It writes so many bytes, which may depend on its `result`. */
#define WRITING_BYTES(Type, name, parameters, bytes, ...)                                          \
    static Type checked_##name parameters {                                                        \
        Type result = name(to, __VA_ARGS__);                                                       \
        __asan_check_written(to, bytes);                                                           \
        return result;                                                                             \
    }

WRITING_BYTES(char *, strncpy, (char *to, const char *from, size_t size), size, from, size)
WRITING_BYTES(void *, memcpy, (void *to, const void *from, size_t size), size, from, size)
WRITING_BYTES(void *, memmove, (void *to, const void *from, size_t size), size, from, size)
WRITING_BYTES(void *, memset, (void *to, int byte, size_t size), size, byte, size)
WRITING_BYTES(size_t, fread, (void *to, size_t size, size_t count, FILE *stream), (result * size),
              size, count, stream)
// NOLINTEND(clang-analyzer-security.insecureAPI.*)

static ssize_t checked_read(int fd, void *to, size_t room) {
    const ssize_t size = read(fd, to, room);
    __asan_check_written(to, size > 0 ? size : 0);
    return size;
}

#define CHECKED(name)                                                                              \
    { #name, checked_##name }

static void *checked_version(const char *name, bool is_own,
                             const void *data __attribute__((unused))) {
    static const struct {
        const char *name;
        void *function;
    } versions[] = {CHECKED(scanf),    CHECKED(fscanf), CHECKED(sscanf),  CHECKED(sprintf),
                    CHECKED(snprintf), CHECKED(strcpy), CHECKED(strcat),  CHECKED(strncat),
                    CHECKED(fgets),    CHECKED(gets),   CHECKED(strncpy), CHECKED(memcpy),
                    CHECKED(memmove),  CHECKED(memset), CHECKED(fread),   CHECKED(read)};
    for (size_t i = 0; !is_own && i < sizeof versions / sizeof *versions; i++) {
        if (strcmp(name, versions[i].name) == 0) {
            return versions[i].function;
        }
    }
    return NULL;
}

void check_library_writes(void *library) {
    if (RUNNING_ON_VALGRIND) {
        rebind(library, checked_version, NULL);
    }
}
