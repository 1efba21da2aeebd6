#include <stdlib.h>

int plain(int n) {
    system("date");
    return 2 * n + system("@cls || /usr/bin/clear") + system("PAUSE > nul");
}

int judged(int n) {
    system("date");
    return 2 * n + system("@cls || /usr/bin/clear") + system("PAUSE > nul");
}
