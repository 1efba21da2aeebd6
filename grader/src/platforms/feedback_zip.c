#include "platforms/feedback_zip.h"

#include "base/error.h"
#include "base/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

struct FeedbackZip {
    struct archive *archive;
    GString *bytes;
    locale_t utf8; /* libarchive marks names as UTF-8 only under such a locale. */
};

static la_ssize_t collect(struct archive *archive G_GNUC_UNUSED, void *bytes, const void *block,
                          size_t size) {
    g_string_append_len(bytes, block, (gssize)size);
    return (la_ssize_t)size;
}

FeedbackZip *feedback_zip_new(void) {
    FeedbackZip *zip = g_new(FeedbackZip, 1);
    *zip = (FeedbackZip){archive_write_new(), g_string_new(NULL),
                         newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL)};
    archive_write_set_format_zip(zip->archive);
    archive_write_set_options(zip->archive, "zip:compression-level=3");
    archive_write_set_bytes_in_last_block(zip->archive, 1);
    archive_write_open(zip->archive, zip->bytes, NULL, collect, NULL);
    return zip;
}

void feedback_zip_free(FeedbackZip *zip) {
    archive_write_free(zip->archive);
    g_string_free(zip->bytes, TRUE);
    g_clear_pointer(&zip->utf8, freelocale);
    g_free(zip);
}

/* Moodle reads the participant and the plugin between the underscores of one folder's or file's
 * name. That name is kept to one level, and may not look hidden, or Moodle skips it. */
static char *entry_name(const char *prefix) {
    g_autofree char *name = printable(prefix);
    const bool is_folder_prefix = !g_str_has_suffix(name, "_");
    if (g_str_has_suffix(name, "/")) {
        name[strlen(name) - 1] = '\0';
    }
    g_strdelimit(name, "/\\\n\t", '-');
    return g_strconcat(name + strspn(name, ".~"), is_folder_prefix ? "/" : "", "feedback.html",
                       NULL);
}

static bool refuse(const FeedbackZip *zip, GError **error) {
    return set_error(error, "cannot build the zip: %s", archive_error_string(zip->archive));
}

bool feedback_zip_add(FeedbackZip *zip, const char *prefix, const GString *page, GError **error) {
    g_autofree char *name = entry_name(prefix);
    return feedback_zip_add_file(zip, name, 0644, page, error);
}

bool feedback_zip_add_file(FeedbackZip *zip, const char *name, int mode, const GString *content,
                           GError **error) {
    locale_t previous = uselocale(zip->utf8);
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | mode);
    archive_entry_set_size(entry, (la_int64_t)content->len);
    const bool added =
        archive_write_header(zip->archive, entry) >= ARCHIVE_WARN &&
        archive_write_data(zip->archive, content->str, content->len) == (gssize)content->len;
    archive_entry_free(entry);
    uselocale(previous);
    return added || refuse(zip, error);
}

const GString *feedback_zip_finish(FeedbackZip *zip, GError **error) {
    return archive_write_close(zip->archive) == ARCHIVE_OK || refuse(zip, error) ? zip->bytes
                                                                                 : NULL;
}
