#include "judge/settings.h"

#include "base/files.h"
#include "judge/verdict.h"

static Settings chosen;

const Settings *settings(void) {
    return &chosen;
}

void use_fixture(const char *name) {
    char *path = g_strdup_printf("%s/%s.so", get_text(plan(), "fixtures"), name);
    if (!is_file(path)) {
        give_up("the suite uses a fixture %s, but there is no fixtures/%s.c", name, name);
    }
    chosen.fixtures = chosen.fixtures != NULL ? chosen.fixtures : g_ptr_array_new();
    if (!g_ptr_array_find_with_equal_func(chosen.fixtures, path, g_str_equal, NULL)) {
        g_ptr_array_add(chosen.fixtures, path);
    }
}

void run_natively(int factor) {
    chosen.native_factor = factor;
}

void set_seed(unsigned seed) {
    chosen.seed_after_first = seed - 1;
}

void run_unattended(void) {
    chosen.unattended = true;
}

void overlook_unset_output(void) {
    chosen.overlooks_unset_output = true;
}

void overlook_all_but_unset_output(void) {
    chosen.overlooks_other_errors = true;
}

void tolerate_abort(void) {
    chosen.tolerates_abort = true;
}

void listen_to_fixtures(Listener *listener, void *data) {
    chosen.listener = listener;
    chosen.listener_data = data;
}
