/* What compilers for Windows add to the C library. The grader copies only the items that a
 * student's file uses, and puts them before that file. So nothing here may include a header, and an
 * item may use only those above it. */

#define __int8 char
#define __int16 short
#define __int32 int
#define __int64 long long
#define __cdecl
#define __stdcall
#define __forceinline
#define errno_t int
#define rsize_t __SIZE_TYPE__
#define _countof(array) (sizeof(array) / sizeof((array)[0]))

/* ---- Other names for what the C library has ---- */

#define printf_s printf
#define fprintf_s fprintf
#define sprintf_s snprintf
#define _snprintf snprintf
#define strtok_s strtok_r
#define strnlen_s strnlen
#define _strdup strdup
#define stricmp strcasecmp
#define _stricmp strcasecmp
#define strcmpi strcasecmp
#define _strcmpi strcasecmp
#define strnicmp strncasecmp
#define _strnicmp strncasecmp
#define _atoi64 atoll

/* ---- The functions that take a size. They return 0 for success. ---- */

#define strcpy_s(to, size, from) ({ (void)(size), strcpy(to, from), 0; })
#define strcat_s(to, size, from) ({ (void)(size), strcat(to, from), 0; })
#define strncat_s(to, size, from, count) ({ (void)(size), strncat(to, from, count), 0; })
#define strncpy_s(to, size, from, count) ({ (void)(size), *(to) = 0, strncat(to, from, count), 0; })
#define memcpy_s(to, size, from, count) ({ (void)(size), memcpy(to, from, count), 0; })
#define memmove_s(to, size, from, count) ({ (void)(size), memmove(to, from, count), 0; })
#define fopen_s(file, path, mode) ({ (*(file) = fopen(path, mode)) == NULL; })

static inline char *gets_s(char *line, __SIZE_TYPE__ size) {
    extern int getchar(void);
    __SIZE_TYPE__ length = 0;
    int key = getchar();
    const int has_ended = key < 0;
    for (; key >= 0 && key != '\n'; key = getchar()) {
        if (length + 1 < size) {
            line[length++] = (char)key;
        }
    }
    line[length] = '\0';
    return has_ended ? 0 : line;
}

/* Collects the pointers of a call to scanf_s, without the size that follows each %s, %c or %[. */
static inline void __find_targets(void **targets, const char *format, ...) {
    __builtin_va_list list;
    __builtin_va_start(list, format);
    for (int count = 0; count < 16 && (format = __builtin_strchr(format, '%')) != 0;) {
        const int is_stored = format[1] != '*' && format[1] != '%';
        format += 1 + __builtin_strspn(format + 1, "*0123456789hlLjzt");
        if (is_stored) {
            targets[count++] = __builtin_va_arg(list, void *);
        }
        if (is_stored && (*format == 's' || *format == 'c' || *format == '[')) {
            (void)__builtin_va_arg(list, unsigned);
        }
        if (*format == '[' && format[1] != '\0') {
            format += 2 + (format[1] == '^' && format[2] != '\0');
            format += __builtin_strcspn(format, "]");
        }
        format += *format != '\0';
    }
    __builtin_va_end(list);
}

/* A macro, so that a fault inside scanf is shown at the student's line. */
#define __SCAN(call, format, ...)                                                                  \
    ({                                                                                             \
        const char *__format = format;                                                             \
        void *__t[16] = {0};                                                                       \
        __find_targets(__t, __format, ##__VA_ARGS__);                                              \
        call;                                                                                      \
    })

#define __TARGETS                                                                                  \
    __format, __t[0], __t[1], __t[2], __t[3], __t[4], __t[5], __t[6], __t[7], __t[8], __t[9],      \
        __t[10], __t[11], __t[12], __t[13], __t[14], __t[15]

#define scanf_s(...) __SCAN(scanf(__TARGETS), __VA_ARGS__)
#define sscanf_s(text, ...) __SCAN(sscanf(text, __TARGETS), __VA_ARGS__)
#define fscanf_s(file, ...) __SCAN(fscanf(file, __TARGETS), __VA_ARGS__)

/* ---- Strings ---- */

static inline char *strrev(char *text) {
    for (char *left = text, *right = text + __builtin_strlen(text); left + 1 < right; left++) {
        const char letter = *left;
        *left = *--right;
        *right = letter;
    }
    return text;
}

static inline char *strupr(char *text) {
    for (char *letter = text; *letter != '\0'; letter++) {
        *letter -= *letter >= 'a' && *letter <= 'z' ? 'a' - 'A' : 0;
    }
    return text;
}

static inline char *strlwr(char *text) {
    for (char *letter = text; *letter != '\0'; letter++) {
        *letter += *letter >= 'A' && *letter <= 'Z' ? 'a' - 'A' : 0;
    }
    return text;
}

static inline char *itoa(int number, char *text, int base) {
    const int is_negative = number < 0 && base == 10;
    unsigned rest = is_negative ? -(unsigned)number : (unsigned)number;
    int length = 0;
    do {
        text[length++] = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base];
        rest /= base;
    } while (rest > 0);
    if (is_negative) {
        text[length++] = '-';
    }
    text[length] = '\0';
    return strrev(text);
}

#define _strrev strrev
#define _strupr strupr
#define _strlwr strlwr
#define _itoa itoa

/* ---- The console. Keys come from the standard input, and Enter is \r. ---- */

static inline int getch(void) {
    extern int getchar(void);
    const int key = getchar();
    return key == '\n' ? '\r' : key;
}

#define _getch getch
#define getche getch
#define _getche getch

static inline int kbhit(void) {
    return 1;
}

#define _kbhit kbhit

/* Takes the place of a getch() whose result is not used. */
static inline void __pause(void) {
}

static inline void Sleep(unsigned milliseconds) {
    extern int usleep(unsigned);
    usleep(milliseconds * 1000);
}

#define _sleep Sleep

static inline void clrscr(void) {
}

/* What changes only how the console looks does nothing. */
static inline int __ignore(int count, ...) {
    return count + 1;
}

#define gotoxy(x, y) __ignore(0, x, y)
#define textcolor(color) __ignore(0, color)
#define Beep(frequency, duration) __ignore(0, frequency, duration)
#define SetConsoleCP(page) __ignore(0, page)
#define SetConsoleOutputCP(page) __ignore(0, page)
#define SetConsoleTitle(title) __ignore(0, title)
#define SetConsoleTitleA(title) __ignore(0, title)
#define SetConsoleTextAttribute(console, color) __ignore(0, console, color)
#define SetConsoleCursorPosition(console, ...) __ignore(0, console, __VA_ARGS__)
#define GetStdHandle(which) ((void *)(long)(which))
