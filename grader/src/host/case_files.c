#include "host/case.h"

#include "host/channel.h"
#include "host/console.h"
#include "host/fixture.h"
#include "host/processes.h"
#include "host/workspace.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Each word is a block of its own, so that Valgrind sees a write past its end. Exit handlers may
 * still use them, so none is freed. */
typedef struct {
    char **items; /* NULL follows the last. */
    int count;
} Words;

static struct {
    Words arguments;
    Words wanted;
    char folder[PATH_MAX]; /* The program may leave it. */
} stage;

static char chunk[16384];

static void add_word(Words *words, char *word) {
    words->items = realloc(words->items, (words->count + 2) * sizeof(char *));
    words->items[words->count++] = word;
    words->items[words->count] = NULL;
}

static bool clear_stage(void) {
    workspace_empty();
    return getcwd(stage.folder, sizeof stage.folder) != NULL &&
           at_quick_exit(stage_send_files) == 0;
}

/* Closes the descriptor. */
static bool receive_into(int fd, size_t size) {
    for (size_t piece = 0; size > 0; size -= piece) {
        piece = size < sizeof chunk ? size : sizeof chunk;
        channel_take(chunk, piece);
        if (write(fd, chunk, piece) != (ssize_t)piece) {
            return false;
        }
    }
    return close(fd) == 0;
}

/* What no pipe can hold comes from a file. */
static bool receive_input(size_t size) {
    int ends[2];
    if (pipe2(ends, 0) == 0 && fcntl(ends[1], F_SETPIPE_SZ, size + 1) < 0) {
        close(ends[0]);
        close(ends[1]);
        ends[1] = open(".input", O_WRONLY | O_CREAT, 0600);
        ends[0] = open(".input", O_RDONLY);
        unlink(".input");
    }
    console_read_from(ends[0]);
    return receive_into(ends[1], size);
}

static bool receive_content(const CaseSetup *setup, const char *name) {
    char library[NAME_SIZE] = "";
    switch (setup->kind) {
    case SETUP_FILE:
        return receive_into(open(name, O_WRONLY | O_CREAT | O_TRUNC, 0644), setup->content_size);
    case SETUP_INPUT:
        return receive_input(setup->content_size);
    case SETUP_PROGRAM:
        channel_take(library, setup->content_size);
        return write_program(name, library);
    default:
        return clear_stage();
    }
}

void stage_receive(void) {
    CaseSetup setup;
    channel_take(&setup, sizeof setup);
    char *name = calloc(1, setup.name_size + 1);
    channel_take(name, setup.name_size);
    if (setup.kind == SETUP_ARGUMENT || setup.kind == SETUP_WANTED) {
        add_word(setup.kind == SETUP_ARGUMENT ? &stage.arguments : &stage.wanted, name);
        return;
    }
    if (setup.kind == SETUP_READS) {
        console_report_reads();
    } else if (setup.kind == SETUP_FOLDER) {
        mkdir(name, 0755);
    } else if (!receive_content(&setup, name)) {
        channel_abandon(PACKET_UNSTAGED, name);
    }
    free(name);
}

int stage_run(int (*main)(int, char **, char **)) {
    char name[] = PROGRAM_NAME;
    const int status = stage.arguments.count > 0
                           ? main(stage.arguments.count, stage.arguments.items, environ)
                           : main(1, (char *[]){name, NULL}, environ);
    console_drop_input();
    return status;
}

/* In pieces, of which even an empty file has one. */
static void send_file(uint32_t index) {
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", stage.folder, stage.wanted.items[index]);
    const int fd = open(path, O_RDONLY | O_NONBLOCK);
    ssize_t size = 0;
    for (size_t sent = 0; sent <= MAX_RECORDED && (size = read(fd, chunk, sizeof chunk)) >= 0;
         sent += size) {
        channel_begin(PACKET_FILE, sizeof index + size);
        channel_put(&index, sizeof index);
        channel_put(chunk, size);
        if (size == 0) {
            break;
        }
    }
    close(fd);
}

void stage_send_files(void) {
    for (int i = 0; i < stage.wanted.count && !is_child(); i++) {
        send_file(i);
    }
    stage.wanted.count = 0;
}
