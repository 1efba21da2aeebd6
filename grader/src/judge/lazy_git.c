/* Criterion starts libgit2 in every test, for the diffs of its assertions. That loads a dozen
 * libraries and parses the system's certificates: most of what a test costs. These three functions,
 * all that Criterion calls, put it off until a diff is needed. */
#include <dlfcn.h>
#include <stddef.h>

typedef int Diff(void *, size_t, void *, void *, size_t, void *, void *, void *, void *, void *,
                 void *, void *);

int git_libgit2_init(void);
int git_libgit2_shutdown(void);
Diff git_diff_buffers;

int git_libgit2_init(void) {
    return 1;
}

int git_libgit2_shutdown(void) {
    return 0;
}

int git_diff_buffers(void *old, size_t old_size, void *old_name, void *new, size_t new_size,
                     void *new_name, void *options, void *on_file, void *on_binary, void *on_hunk,
                     void *on_line, void *data) {
    void *library = dlopen("libgit2.so", RTLD_LAZY);
    if (library == NULL) {
        return -1;
    }
    ((int (*)(void))dlsym(library, "git_libgit2_init"))();
    return ((Diff *)dlsym(library, "git_diff_buffers"))(old, old_size, old_name, new, new_size,
                                                        new_name, options, on_file, on_binary,
                                                        on_hunk, on_line, data);
}
