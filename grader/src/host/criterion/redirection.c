/* Criterion's redirections, and its comparisons of files and streams. Where it has a pipe, here is
 * a file: no amount of output can block, and input that was not written is an end of file. */
#include "host/criterion/assertions.h"

#include <criterion/new/assert.h>
#include <criterion/new/stream.h>
#include <criterion/redirect.h>
#include <fcntl.h>
#include <unistd.h>

static struct {
    FILE *tests_end;
    int programs_end;
} files[STDERR_FILENO + 1];

/* As in Criterion, to ask for it is to redirect. */
static FILE *tests_end(int fd) {
    if (files[fd].tests_end == NULL) {
        const int writer = open(".redirected", O_WRONLY | O_CREAT | O_APPEND, 0600);
        const int reader = open(".redirected", O_RDONLY);
        unlink(".redirected");
        files[fd].programs_end = fd == STDIN_FILENO ? reader : writer;
        files[fd].tests_end = fd == STDIN_FILENO ? fdopen(writer, "w") : fdopen(reader, "r");
        fflush(NULL);
        dup2(files[fd].programs_end, fd);
    }
    return files[fd].tests_end;
}

static void redirect(int fd) {
    fflush(NULL);
    tests_end(fd);
    dup2(files[fd].programs_end, fd);
}

static StreamBytes read_rest(FILE *file) {
    StreamBytes content = {0};
    fflush(NULL);
    clearerr(file);
    for (size_t room = 0; content.size == room;) {
        room = 2 * room + BUFSIZ;
        content.bytes = realloc(content.bytes, room); // NOLINT(bugprone-suspicious-realloc-usage)
        content.size += fread(content.bytes + content.size, 1, room - content.size, file);
    }
    return content;
}

static bool match(StreamBytes actual, StreamBytes expected) {
    keep_compared(actual, expected);
    return actual.size == expected.size && memcmp(actual.bytes, expected.bytes, actual.size) == 0;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
int cr_file_match_str(FILE *file, const char *text) {
    return match(read_rest(file), (StreamBytes){strdup(text), strlen(text)});
}

int cr_file_match_file(FILE *file, FILE *model) {
    const long place = ftell(model);
    rewind(model);
    const StreamBytes expected = read_rest(model);
    fseek(model, place, SEEK_SET);
    return match(read_rest(file), expected);
}

// NOLINTBEGIN(bugprone-macro-parentheses): they define functions.
#define REDIRECTION(name, fd)                                                                      \
    void cr_redirect_##name(void) {                                                                \
        redirect(fd);                                                                              \
    }                                                                                              \
    FILE *cr_get_redirected_##name(void) {                                                         \
        return tests_end(fd);                                                                      \
    }

#define MATCHING(name, fd)                                                                         \
    int cr_##name##_match_str(const char *text) {                                                  \
        return cr_file_match_str(tests_end(fd), text);                                             \
    }                                                                                              \
    int cr_##name##_match_file(FILE *model) {                                                      \
        return cr_file_match_file(tests_end(fd), model);                                           \
    }
// NOLINTEND(bugprone-macro-parentheses)

REDIRECTION(stdin, STDIN_FILENO)
REDIRECTION(stdout, STDOUT_FILENO)
REDIRECTION(stderr, STDERR_FILENO)
MATCHING(stdout, STDOUT_FILENO)
MATCHING(stderr, STDERR_FILENO)

FILE *cr_mock_file_size(size_t size) {
    return fmemopen(NULL, size, "w+");
}

/* ---- A cr_stream is read whole when it is first needed, into a StreamBytes of our own. ---- */

void cr_stream_init(struct cr_stream *stream) {
    StreamBytes *content = calloc(1, sizeof *content);
    stream->cri_data = (struct cri_stream_data *)content;
}

void cr_stream_close(struct cr_stream *stream) {
    if (stream->close != NULL) {
        stream->close(stream->cookie);
    }
}

static const StreamBytes *content_of(const struct cr_stream *stream) {
    StreamBytes *content = (StreamBytes *)stream->cri_data;
    for (size_t size = content->bytes == NULL; size > 0; content->size += size) {
        size = CR_STREAM_BUFSIZE;
        // NOLINTNEXTLINE(bugprone-suspicious-realloc-usage)
        content->bytes = realloc(content->bytes, content->size + size);
        if (stream->read(stream->cookie, content->bytes + content->size, &size) != 0) {
            criterion_test_die("a stream could not be read");
        }
    }
    return content;
}

static int compare_streams(const struct cr_stream *first, const struct cr_stream *second) {
    const StreamBytes *a = content_of(first);
    const StreamBytes *b = content_of(second);
    const int order = memcmp(a->bytes, b->bytes, a->size < b->size ? a->size : b->size);
    return order != 0 ? order : (a->size > b->size) - (a->size < b->size);
}

int cr_user_stream_eq(struct cr_stream *a, struct cr_stream *b) {
    return compare_streams(a, b) == 0;
}

int cr_user_stream_lt(struct cr_stream *a, struct cr_stream *b) {
    return compare_streams(a, b) < 0;
}

char *cr_user_stream_tostr(const struct cr_stream *stream) {
    const StreamBytes *content = content_of(stream);
    return cr_user_mem_tostr(&(struct cr_mem){content->bytes, content->size});
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
