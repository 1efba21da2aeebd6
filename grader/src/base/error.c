#include "base/error.h"

#include <errno.h>

static GQuark error_domain(void) {
    return g_quark_from_static_string("examiner");
}

bool set_error(GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(error_domain(), 0, format, arguments));
    va_end(arguments);
    return false;
}

bool set_system_error(GError **error, const char *format, ...) {
    const int cause = errno;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return set_error(error, "%s: %s", message, g_strerror(cause));
}
