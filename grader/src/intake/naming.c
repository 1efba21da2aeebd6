#include "intake/naming.h"

#include "base/encoding.h"
#include "base/list.h"
#include "base/text.h"

#define BACKUP_WORDS                                                                               \
    " old older backup backups bak bkp orig original save saved sauvegarde ancien ancienne draft " \
    "brouillon copy copie previous trash "

enum { MOST_COPY_MARKS = 4 };

static bool is_listed(const char *word, const char *words) {
    g_autofree char *padded = g_strconcat(" ", word, " ", NULL);
    return strchr(word, ' ') == NULL && strstr(words, padded) != NULL;
}

static FileKind kind_of(const char *ending) {
    static const char *const endings[] = {
        [FILE_OTHER] = "",
        [FILE_CODE] = " c h ",
        [FILE_TEXT] = " txt text md markdown csv tsv ",
        [FILE_FOREIGN] = " java class jar cpp cc cxx c++ hpp hh py cs js rs ",
        [FILE_DOCUMENT] = " pdf doc docx odt rtf pages xls xlsx ods png jpg jpeg heic ",
        [FILE_ARCHIVE] = " zip 7z rar tar tgz tbz tbz2 txz gz bz2 xz zst ",
    };
    for (FileKind kind = FILE_CODE; kind <= FILE_ARCHIVE; kind++) {
        if (is_listed(ending, endings[kind])) {
            return kind;
        }
    }
    return FILE_OTHER;
}

/* The ending in lower case, without the number that a second download adds: "tar" for x.tar-1. */
static char *ending_of(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot != NULL ? g_ascii_strdown(dot + 1, (gssize)strcspn(dot + 1, "- (")) : g_strdup("");
}

/* Cuts the ending off `stem`, and those that it hides: x.c.txt, x.c.c, x.tar.gz. */
static char *take_ending(char *stem) {
    char *ending = ending_of(stem);
    while (strchr(stem, '.') != NULL) {
        *strrchr(stem, '.') = '\0';
        g_autofree char *inner = ending_of(stem);
        const FileKind outer = kind_of(ending);
        const FileKind kind = kind_of(inner);
        const bool was_saved_as_text =
            outer == FILE_TEXT && kind >= FILE_CODE && kind <= FILE_FOREIGN;
        if (!was_saved_as_text && (kind == FILE_OTHER || kind != outer)) {
            break;
        }
        g_free(ending);
        ending = g_steal_pointer(&inner);
    }
    return ending;
}

/* A stem's words in lower case. Characters outside ASCII count as letters. */
static GPtrArray *words_of(const char *name, bool with_digits) {
    GPtrArray *words = LIST_OF(g_free);
    for (const char *start = name, *end = name; *start != '\0'; start = end + (*end != '\0')) {
        for (end = start; g_ascii_isalpha(*end) || (guchar)*end >= 0x80 ||
                          (with_digits && g_ascii_isdigit(*end));) {
            end++;
        }
        if (end > start) {
            g_ptr_array_add(words, g_ascii_strdown(start, end - start));
        }
    }
    return words;
}

static bool marks_a_copy(const char *word) {
    g_autofree char *letters = g_strndup(word, strcspn(word, "0123456789"));
    return *letters == '\0' || is_listed(letters, BACKUP_WORDS "v new final finale of de ");
}

static GStrv keys_of(const char *stem) {
    g_autoptr(GPtrArray) words = words_of(stem, true);
    GStrv keys = g_new0(char *, MOST_COPY_MARKS + 2);
    keys[0] = names_joined(words, "");
    for (int marks = 1; marks <= MOST_COPY_MARKS && words->len > 1; marks++) {
        const guint mark = marks_a_copy(words->pdata[0]) ? 0 : words->len - 1;
        if (!marks_a_copy(words->pdata[mark])) {
            break;
        }
        g_ptr_array_remove_index(words, mark);
        keys[marks] = names_joined(words, "");
    }
    return keys;
}

FileName *file_name_new(const char *name) {
    FileName *parsed = g_new(FileName, 1);
    parsed->stem = g_strdup(name);
    g_autofree char *ending = take_ending(parsed->stem);
    parsed->kind = kind_of(ending);
    parsed->ending = g_strdup(parsed->kind == FILE_TEXT || *ending == '\0' ? "txt" : ending);
    parsed->keys = keys_of(parsed->stem);
    return parsed;
}

void file_name_free(FileName *name) {
    g_free(name->ending);
    g_free(name->stem);
    g_strfreev(name->keys);
    g_free(name);
}

int stem_distance(const FileName *name, const FileName *model) {
    for (int marks = 0; name->keys[marks] != NULL; marks++) {
        if (g_str_equal(name->keys[marks], model->keys[0])) {
            return marks;
        }
    }
    return -1;
}

int name_distance(const FileName *name, const FileName *model) {
    return g_str_equal(name->ending, model->ending) ? stem_distance(name, model) : -1;
}

bool name_extends(const FileName *name, const FileName *model) {
    return name->kind == model->kind && g_str_equal(name->ending, model->ending) &&
           strstr(name->keys[0], model->keys[0]) != NULL;
}

static guint count_listed(const GPtrArray *found, const char *words) {
    guint count = 0;
    FOR_EACH (const char, word, found) {
        count += is_listed(word, words);
    }
    return count;
}

bool has_word(const char *name, const char *words) {
    g_autoptr(GPtrArray) found = words_of(name, false);
    return count_listed(found, words) > 0;
}

bool has_only_words(const char *name, const char *words) {
    g_autoptr(GPtrArray) found = words_of(name, false);
    return found->len > 0 && count_listed(found, words) == found->len;
}

FolderKind folder_place(const char *name) {
    if (g_str_has_prefix(name, "build-") ||
        has_only_words(name, " build cmake debug release bin obj out dist ")) {
        return PLACE_BUILD;
    }
    return g_str_equal(name, "..") || has_word(name, BACKUP_WORDS) ? PLACE_BACKUP : PLACE_PLAIN;
}

FolderKind path_place(const char *path) {
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    FolderKind place = has_word(last_name(path), BACKUP_WORDS) ? PLACE_BACKUP : PLACE_PLAIN;
    for (int i = 0; parts[i] != NULL && parts[i + 1] != NULL; i++) {
        const FolderKind folder = folder_place(parts[i]);
        place = MAX(place, folder);
    }
    return place;
}

/* Whether a name in a path starts with one of `starts`. */
static bool has_name_starting(const char *path, const char *const *starts) {
    FOR_EACH_TEXT (start, starts) {
        for (const char *found = path; (found = strstr(found, start)) != NULL; found++) {
            const bool climbs = g_str_has_prefix(found, "../") || g_str_equal(found, "..");
            if ((found == path || found[-1] == '/') && !climbs) {
                return true;
            }
        }
    }
    return false;
}

bool is_litter(const char *path) {
    return g_str_has_suffix(path, ":Zone.Identifier") ||
           has_name_starting(path, TEXTS("__MACOSX", "._", ".DS_Store", ".git", "Thumbs.db",
                                         "desktop.ini", "~$", "lost+found"));
}

bool is_clutter(const char *path) {
    return is_litter(path) || g_str_has_suffix(path, "~") || strstr(path, "~/") != NULL ||
           has_name_starting(path, TEXTS(".", "CMakeFiles", "CMakeCache.", "CMakeCCompilerId",
                                         "CMakeCXXCompilerId", "_deps", "node_modules"));
}

const char *last_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

char *relative_path(const char *raw) {
    g_auto(GStrv) parts = g_strsplit_set(raw, "/\\", -1);
    GString *path = g_string_new(NULL);
    FOR_EACH_TEXT (part, parts) {
        if (*part != '\0' && !g_str_equal(part, ".")) {
            g_string_append_printf(path, "%s%s", path->len > 0 ? "/" : "", part);
        }
    }
    return g_string_free(path, FALSE);
}

char *readable_name(const char *raw) {
    g_autofree char *decoded =
        g_utf8_validate(raw, -1, NULL) ? g_strdup(raw) : decode_text(raw, strlen(raw));
    g_autofree char *composed = g_utf8_normalize(decoded, -1, G_NORMALIZE_NFC);
    return printable(g_strdelimit(composed, "\n\t", ' '));
}

char *unique_name(const char *name, const char *detail, GHashTable *taken) {
    g_autofree char *whole = g_strdelimit(readable_name(name), "/", ' ');
    g_autofree char *flat = g_strdelimit(readable_name(detail), "/", ' ');
    GString *unique = g_string_new(whole);
    if (*flat != '\0' && g_hash_table_contains(taken, whole)) {
        g_string_printf(unique, "%s (%s)", whole, flat);
    }
    for (int number = 2; g_hash_table_contains(taken, unique->str); number++) {
        g_string_printf(unique, "%s (%d)", whole, number);
    }
    g_hash_table_add(taken, g_strdup(unique->str));
    return g_string_free(unique, FALSE);
}
