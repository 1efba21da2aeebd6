#include "csource/standard.h"

#include "csource/lexer.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>

static const struct {
    const char *header, *names;
} headers[] = {
    {"assert.h", "assert static_assert"},
    {"ctype.h", "isalnum isalpha isblank isdigit islower isprint ispunct isspace isupper isxdigit "
                "tolower toupper"},
    {"errno.h", "errno EINVAL ERANGE EDOM"},
    {"float.h", "DBL_EPSILON DBL_MAX DBL_MIN FLT_EPSILON FLT_MAX FLT_MIN"},
    {"limits.h", "CHAR_BIT CHAR_MAX INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN ULONG_MAX LLONG_MAX "
                 "LLONG_MIN"},
    {"math.h",
     "fabs fabsf fabsl sqrt sqrtf sqrtl cbrt pow powf powl exp exp2 log log2 log10 floor "
     "ceil round lround trunc fmod fmin fmax hypot ldexp sin cos tan asin acos atan atan2 "
     "isnan isinf isfinite INFINITY NAN HUGE_VAL M_PI"},
    {"stdarg.h", "va_list va_start va_arg va_end"},
    {"stdbool.h", "bool true false"},
    {"stddef.h", "NULL size_t ptrdiff_t offsetof"},
    {"stdint.h", "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t intptr_t "
                 "uintptr_t SIZE_MAX INT32_MAX UINT32_MAX"},
    {"stdio.h",
     "printf fprintf sprintf snprintf vprintf scanf fscanf sscanf puts fputs putchar putc "
     "fputc getchar getc fgetc ungetc fgets getline fflush fopen fclose fread fwrite feof "
     "perror setbuf setvbuf stdin stdout stderr FILE EOF BUFSIZ"},
    {"stdlib.h",
     "malloc calloc realloc free exit abort atexit abs labs llabs atoi atol atof strtol "
     "strtoul strtod rand srand random srandom drand48 qsort bsearch getenv system "
     "RAND_MAX EXIT_SUCCESS EXIT_FAILURE"},
    {"string.h", "strlen strcmp strncmp strcpy strncpy strcat strncat strchr strrchr strstr strtok "
                 "strdup strspn strcspn strerror memcpy memmove memset memcmp"},
    {"time.h", "time clock difftime nanosleep time_t clock_t CLOCKS_PER_SEC"},
    {"unistd.h", "sleep usleep getpid ssize_t"},
};

/* Those of the names above that ISO C leaves to the programmer. */
static const char posix_names[] =
    "M_PI getline random srandom drand48 strdup nanosleep sleep usleep getpid ssize_t";

/* The names of ISO C that are not above, and that a programmer might choose. */
static const char other_iso_names[] =
    "NDEBUG defined remove rename tmpfile tmpnam freopen vfprintf vsprintf vsnprintf fseek ftell "
    "rewind "
    "clearerr ferror fpos_t FILENAME_MAX SEEK_SET SEEK_CUR SEEK_END div ldiv div_t ldiv_t quot rem "
    "atoll strtof strtoll strtoull wchar_t memchr strpbrk strcoll iscntrl isgraph sinh cosh tanh "
    "asinh acosh atanh erf erfc lgamma tgamma frexp modf logb log1p expm1 rint nearbyint fdim fma "
    "remainder copysign nan signbit roundf floorf ceilf sinf cosf expf logf tm timespec mktime "
    "asctime ctime gmtime localtime strftime signal raise setjmp longjmp setlocale lconv CHAR_MIN "
    "UCHAR_MAX SHRT_MIN SHRT_MAX USHRT_MAX ULLONG_MAX";

bool is_iso_name(const char *name) {
    const Token word = {.text = (char *)name, .end = strlen(name)};
    return *name == '_' || is_keyword(&word) || token_among(&word, other_iso_names) ||
           (standard_header_of(name) != NULL && !token_among(&word, posix_names));
}

const char *standard_header_of(const char *name) {
    const Token word = {.text = (char *)name, .end = strlen(name)};
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++) {
        if (token_among(&word, headers[i].names)) {
            return headers[i].header;
        }
    }
    return NULL;
}

/* A search that starts at libm goes on to libc, on which it depends. */
bool is_in_c_library(const char *name) {
    void *library = dlopen(LIBM_SO, RTLD_LAZY | RTLD_NODELETE);
    const bool found = library != NULL && dlsym(library, name) != NULL;
    g_clear_pointer(&library, dlclose);
    return found;
}

bool includes_system_header(const Token *directive) {
    g_autofree char *name = included_name(directive);
    g_autofree char *path = g_strconcat("/usr/include/", name, NULL);
    return g_str_has_prefix(name, "criterion/") ||
           (strchr(directive->text, '<') != NULL &&
            (g_str_has_prefix(name, "sys/") || g_file_test(path, G_FILE_TEST_EXISTS)));
}
