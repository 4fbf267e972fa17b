// What the library needs that C does not have, or that differs between platforms.
#pragma once

#include <fenv.h>
#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#ifdef _WIN32
// MinGW's "printf" is Microsoft's, which Spry does not call.
#define PRINTF_STYLE __MINGW_PRINTF_FORMAT
#define PATH_SEPARATORS "/\\"
// Room for a CRITICAL_SECTION. <windows.h> has too many names to include everywhere.
typedef struct Lock {
    void *state[6];
} Lock;
#define memmem find_bytes
void *find_bytes(const void *whole, size_t whole_size, const void *part, size_t part_size);
#else
#include <pthread.h>
#define PRINTF_STYLE printf
#define PATH_SEPARATORS "/"
typedef pthread_mutex_t Lock;
#endif

// A jump that neither saves the signal mask nor unwinds through SEH: arenas own everything.
#if defined(_WIN32) && defined(__x86_64__)
#define SET_JUMP(buffer) _setjmp(buffer, NULL)
#define LONG_JUMP longjmp
#elif defined(_WIN32)
#define SET_JUMP setjmp
#define LONG_JUMP longjmp
#else
#define SET_JUMP _setjmp
#define LONG_JUMP _longjmp
#endif

// The thread that holds a lock may take it again.
void lock_init(Lock *lock);
void lock_destroy(Lock *lock);
void lock_take(Lock *lock);
void lock_release(Lock *lock);

// Floats then round to the nearest, keep subnormals and never trap.
void use_default_floats(void);

typedef struct FileStatus {
    uint64_t device, inode, size;
    bool is_regular;
} FileStatus;

// A path is UTF-8 on Windows. Both set errno if they fail.
bool file_status(const char *path, FileStatus *status);
FILE *file_open_to_read(const char *path);
bool path_is_absolute(const char *path);

enum { ERROR_TEXT_SIZE = 100 };
// strerror, for many threads.
const char *error_text(int number, char buffer[ERROR_TEXT_SIZE]);
