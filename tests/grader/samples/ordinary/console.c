/* Each case's input is a letter, which chooses a way to reach the console, then a number. Whatever
 * the way, the program prints "<" number ">". */
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/select.h>
#include <sys/uio.h>
#include <unistd.h>
#include <wchar.h>

static void copy(FILE *in, FILE *out) {
    int number = 0;
    fscanf(in, "%d", &number);
    printf("<");
    fprintf(out, "%d", number);
    printf(">");
}

static void copy_bytes(int in, int out) {
    char digits[2];
    printf("<");
    write(out, digits, read(in, digits, 2));
    printf(">");
}

static void copy_wide(void) {
    int number = 0;
    if (fwide(stdout, 1) > 0 && wscanf(L"%d", &number) == 1) {
        putwchar(L'<');
        wprintf(L"%d%ls", number, L">");
    }
}

int main(void) {
    char way = 0, a, b, bytes[8];
    fd_set ready;
    read(0, &way, 1);
    switch (way) {
    case 'a':
        copy_bytes(fileno(stdin), fileno(stdout));
        break;
    case 'b':
        copy_bytes(dup(0), fcntl(1, F_DUPFD, 20));
        break;
    case 'c':
        copy_bytes(open("/dev/stdin", O_RDONLY), open("/dev/stdout", O_WRONLY | O_CREAT, 0600));
        break;
    case 'd':
        copy(fdopen(0, "r"), fdopen(dup(1), "w"));
        break;
    case 'e':
        copy(fopen("/dev/stdin", "r"), fopen("/dev/stdout", "a"));
        break;
    case 'f':
        copy(fopen("/dev/tty", "r"), fopen("/dev/tty", "w"));
        break;
    case 'g':
        copy(fopen("/dev/fd/0", "rb"), fopen("/proc/self/fd/1", "w"));
        break;
    case 'h':
        copy(freopen("/dev/stdin", "r", stdin), freopen(NULL, "wb", stdout));
        break;
    case 'i':
        readv(0, (struct iovec[]){{&a, 1}, {&b, 1}}, 2);
        dprintf(1, "%c", '<');
        writev(1, (struct iovec[]){{&a, 1}, {&b, 1}, {">", 1}}, 3);
        break;
    case 'j':
        FD_ZERO(&ready);
        FD_SET(0, &ready);
        if (select(1, &ready, NULL, NULL, NULL) == 1 && !isatty(0) &&
            poll((struct pollfd[]){{0, POLLIN}, {1, POLLOUT}}, 2, -1) == 2) {
            copy(stdin, stdout);
        }
        break;
    case 'k':
        copy_wide();
        break;
    case 'l':
        if (setlocale(LC_ALL, "") && setlocale(LC_ALL, "fr_FR.UTF-8") &&
            snprintf(bytes, sizeof bytes, "%ls%.1f", L"\u00e9", 0.5) == 5 && bytes[3] == '.') {
            copy_wide();
        }
        break;
    case 'm':
        setvbuf(stdout, NULL, _IOFBF, 4096);
        copy(stdin, stdout);
        fclose(stdout);
        break;
    case 'n':
        errno = ENOENT;
        perror("not on stdout");
        fputs("nor this", fopen("/dev/stderr", "w"));
        putchar_unlocked('<');
        putc_unlocked(getchar_unlocked(), stdout);
        putc_unlocked(getc_unlocked(stdin), stdout);
        fwrite_unlocked(">", 1, 1, stdout);
        break;
    case 'o': /* Output that is sent to a file stays there. */
        a = dup(1);
        dup2(fileno(tmpfile()), 1);
        printf("hidden");
        dup2(a, 1);
        copy(stdin, stdout);
        break;
    case 'p':
        freopen("/dev/stderr", "w", stdout);
        printf("hidden");
        freopen("/dev/tty", "w", stdout);
        copy(stdin, stdout);
        quick_exit(0);
    case 'q':
        wprintf(L"<");
        freopen(NULL, "w", stdout);
        printf("%s>", fgets(bytes, 3, stdin));
        break;
    }
}
