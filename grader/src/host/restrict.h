#pragma once

/* Limits this process for good, before it loads student code: processor time, memory, file size,
 * and system calls that start processes, open sockets or act on another process. Such a call kills
 * it with SIGSYS. Returns NULL, or what it could not do, with the cause in errno. */
const char *restrict_process(unsigned cpu_seconds);
