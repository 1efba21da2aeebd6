/* The common types and constants of Windows. They are supplied as those of functions.h are, but
 * only to a file that includes a header of Windows. */

typedef int BOOL;
typedef unsigned char BYTE;
typedef unsigned short WORD;
typedef unsigned DWORD;
typedef unsigned UINT;
typedef int LONG;
typedef long long LONGLONG;
typedef void *HANDLE;
typedef char TCHAR;
typedef char _TCHAR;

typedef struct {
    short X, Y;
} COORD;

#define TRUE 1
#define FALSE 0
#define MAX_PATH 260
#define CP_UTF8 65001
#define STD_INPUT_HANDLE (-10)
#define STD_OUTPUT_HANDLE (-11)
#define FOREGROUND_BLUE 1
#define FOREGROUND_GREEN 2
#define FOREGROUND_RED 4
#define FOREGROUND_INTENSITY 8

#define _T(text) text
#define TEXT(text) text
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
