/* What the judge and the host say to each other.
 *
 *   judge --connection--> supervisor    a Start with descriptors; back come a byte, then an Ending
 *   judge <---channel---> case process  packets: a PacketHeader, then `size` bytes
 *
 * The supervisor runs no student code. The case process does, so nothing it sends is trusted. */
#pragma once

#include <stdint.h>

enum {
    LISTENER_FD = 3,
    REPORT_FD = 4,    /* Where Valgrind writes its XML. */
    MAX_PRELOADS = 8, /* Fixtures and stand-ins. */
    MAX_ARGUMENTS = 8,
    NAME_SIZE = 128,
    MAX_PACKET_SIZE = 1 << 24,
    MAX_RECORDED = 4 << 20, /* Of each stream and file of a whole program. */
    SLEEP_LIMIT_SECONDS = 60,
};

#define PROGRAM_NAME "program" /* argv[0] */

/* In the box. No student's file starts with a dot. */
#define HOST_PROGRAM ".host"
#define GIVEN_LIBRARY ".given.so"
#define GIVEN_MAIN_PREFIX ".main-" /* Before the name of a program's library. */

/* Preloaded into the commands that tests start: it repeats a fork that a signal interrupted while
 * the warden was being asked. */
#define RETRYING_LIBRARY ".retrying.so"

/* No process has an id this high. By signalling it plus a test's seconds, the supervisor has the
 * warden (sandbox/warden.h) end what the last test left, and time the next. */
enum { WARDEN_ID = 1 << 30 };

/* Where output goes through pipes, this stands in it for a PACKET_READS, to keep their order. */
#define READ_MARK                                                                                  \
    "\x1b\xfe"                                                                                     \
    "read\xff\x1b"

/* Its descriptors are the channel, then the objects to load ahead of the student's, in order; and
 * with processes, the pipes for stdout and stderr. */
typedef struct {
    char library[NAME_SIZE];
    uint32_t seed;
    uint32_t cpu_seconds;
    uint32_t is_hurried;    /* A single long turn counts as running out of time. */
    uint32_t variant;       /* For a library of variants: which one to be, */
    uint32_t most_steps;    /* and how many steps a turn may take; 0 for any number. */
    uint32_t is_plain;      /* It runs a test of a plain suite: see criterion/order.h. */
    uint32_t is_first;      /* Of its test on this host: what others left in the folder must go. */
    uint32_t frees_kept;    /* At its end, what the student's globals lead to is freed. */
    uint32_t fixtures;      /* How many of the objects to load are fixtures: the first ones. */
    uint32_t traced_events; /* For a plain test: see trace.h. */
    uint32_t has_processes; /* See processes.h. */
} Start;

typedef struct {
    int32_t status; /* As wait() gives it. */
    uint32_t cpu_milliseconds;
} Ending;

typedef enum {
    /* From the judge. */
    PACKET_CALL,   /* A Call, then for each argument an Argument and its content. */
    PACKET_REPLY,  /* To a wait: typed bytes (none ends the input), x and y, or numbers. */
    PACKET_FINISH, /* Exit normally, so that leaks show. */
    PACKET_SETUP,  /* A CaseSetup, its name, then its content. */
    /* From the case process. */
    PACKET_RETURN, /* A Return, the returned array, then the content of each pointer argument. */
    PACKET_STDOUT,
    PACKET_STDERR,
    PACKET_SHAPE,
    PACKET_LABEL, /* x, y, then text. */
    PACKET_TELL,
    PACKET_ASK,
    PACKET_WAIT_INPUT,
    PACKET_WAIT_CLICK,
    PACKET_BOUNDS,    /* A Bounds. */
    PACKET_FAIL,      /* A complaint. */
    PACKET_MISSING,   /* A name. */
    PACKET_OVERSLEPT, /* It asked for more than SLEEP_LIMIT_SECONDS of sleep at a stretch. */
    PACKET_OVERRAN,   /* It took more than `most_steps`. */
    PACKET_READS,     /* It goes on to another word of its input: see SETUP_READS. */
    PACKET_FILE,      /* The index of a wanted file, then a piece of it. */
    PACKET_UNSTAGED,  /* The name of a case's file that could not be put in place. */
    PACKET_REFUSED, /* A call that was told that it failed, since the sandbox does not allow it. */
    PACKET_TRACE,   /* See trace.h. */
} PacketType;

typedef struct {
    uint32_t type;
    uint32_t size;
} PacketHeader;

/* What a whole program is given before main is called. */
typedef enum {
    SETUP_CLEAR, /* An empty working folder. It comes first. */
    SETUP_ARGUMENT,
    SETUP_FOLDER,
    SETUP_FILE,
    SETUP_WANTED,  /* A file to send back when the process ends. */
    SETUP_READS,   /* Its streams get their input word by word, and each read is reported. */
    SETUP_INPUT,   /* All that it is to read, as a pipe that other processes can read too. */
    SETUP_PROGRAM, /* The content names a library, whose main this file is to run. */
} SetupKind;

typedef struct {
    uint32_t kind;
    uint32_t name_size;
    uint32_t content_size;
} CaseSetup;

typedef enum {
    RETURNS_VOID,
    RETURNS_BOOL,
    RETURNS_INT,
    RETURNS_DOUBLE,
    RETURNS_ARRAY,    /* From malloc: the host copies `array_size` bytes and frees it. */
    RETURNS_VARIABLE, /* Nothing is called: the host copies `array_size` bytes of the variable. */
    RETURNS_STATUS,   /* It is main, and gets a command line. */
    RETURNS_LONG,
} ReturnType;

typedef struct {
    char name[NAME_SIZE];
    uint32_t returns;
    uint32_t array_size;
    uint32_t argument_count;
    uint16_t more_follow;   /* The answer need not be sent at once. */
    uint16_t unattended;    /* Output and drawing are dropped, and clicks come by themselves. */
    uint32_t traced_events; /* See trace.h. */
    uint32_t unused;
} Call;

typedef enum {
    ARGUMENT_INT,
    ARGUMENT_DOUBLE,
    ARGUMENT_POINTER,
    ARGUMENT_FENCED, /* A pointer to a block whose next byte cannot be read. */
    ARGUMENT_STRUCT, /* By value; its members are integers. */
} ArgumentKind;

/* The content, of `size` bytes, lies at `offset` in a block of `block_size`. */
typedef struct {
    uint32_t kind;
    uint32_t has_content;
    uint32_t size;
    uint32_t offset;
    uint32_t block_size;
    uint32_t unused;
    int64_t integer;
    double real;
} Argument;

typedef enum {
    VALUE_SOUND,
    VALUE_UNSET,
    VALUE_NULL,
    VALUE_UNREADABLE,
    VALUE_IS_ARGUMENT,
} ValueState;

typedef struct {
    int32_t integer;
    uint32_t state;
    double real;
    int64_t wide;             /* `integer`, before it was cut. */
    uint32_t unset_arguments; /* A bit for each whose content is partly uninitialised. */
    uint32_t memory_errors;   /* How many Valgrind has seen in this process. */
} Return;

typedef struct {
    char file[NAME_SIZE];
    char type[NAME_SIZE];
    int64_t line;
    int64_t index;
} Bounds;
