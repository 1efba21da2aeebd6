/* A handout's host runs on the student's C library, which may be older than the one that it was
 * built on. From glibc 2.38 on, the headers give these functions new names, here and in libffi.
 * Defining those names keeps the host to what glibc 2.34 has. */
#include <stdarg.h>
#include <stdio.h>

int old_vfscanf(FILE *stream, const char *format, va_list values) __asm__("__isoc99_vfscanf");
int old_vsscanf(const char *text, const char *format, va_list values) __asm__("__isoc99_vsscanf");
long old_strtol(const char *text, char **end, int base) __asm__("strtol");
unsigned long long old_strtoull(const char *text, char **end, int base) __asm__("strtoull");

#pragma GCC visibility push(hidden)
int new_scanf(const char *format, ...) __asm__("__isoc23_scanf");
int new_sscanf(const char *text, const char *format, ...) __asm__("__isoc23_sscanf");
long new_strtol(const char *text, char **end, int base) __asm__("__isoc23_strtol");
unsigned long long new_strtoull(const char *text, char **end,
                                int base) __asm__("__isoc23_strtoull");
#pragma GCC visibility pop

int new_scanf(const char *format, ...) {
    va_list values;
    va_start(values, format);
    const int count = old_vfscanf(stdin, format, values);
    va_end(values);
    return count;
}

int new_sscanf(const char *text, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const int count = old_vsscanf(text, format, values);
    va_end(values);
    return count;
}

long new_strtol(const char *text, char **end, int base) {
    return old_strtol(text, end, base);
}

unsigned long long new_strtoull(const char *text, char **end, int base) {
    return old_strtoull(text, end, base);
}
