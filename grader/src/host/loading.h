/* The shared objects that the host has loaded: given code, fixtures, stand-ins, the student's code
 * and plain suites. */
#pragma once

#include <dlfcn.h>
#include <stdbool.h>
#include <stdint.h>

struct link_map;

/* The C library's own version of a function that the host replaces. */
#define LIBC(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

/* Loads one for all to use. NULL leaves the cause in dlerror(). */
void *load_object(const char *path, bool is_test_code);

/* Whether load_object has returned this. */
bool is_object_handle(const void *address);

/* Whether an address lies in a fixture or a plain suite. */
bool is_in_test_code(const void *address);

/* The value of an entry of an object's dynamic section, or 0. */
uintptr_t dynamic_entry(const struct link_map *object, int tag);

/* Runs their destructors, as the end of exit() would, only far sooner under Valgrind. */
void run_destructors(void);

/* ---- Rebinding ----
 *
 * The loader prefers what was loaded first: the C library, the host and the given code all come
 * before any fixture. This sends the student's calls to the fixtures all the same, and nobody
 * else's: a fixture for malloc sees neither what printf allocates, nor the arguments of a test. */

/* All are handles from dlopen. Of two fixtures that define a name, the first wins. */
void rebind_to_fixtures(void *library, void *const *fixtures, int count);

/* Gives what a library is to use in place of a name, or NULL. `is_own` if it defines that itself.
 */
typedef void *Replacer(const char *name, bool is_own, const void *data);
void rebind(void *library, Replacer *replace, const void *data);
