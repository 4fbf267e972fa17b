// All that differs between Windows, macOS and Linux. It is compiled once for the library, and once
// with SPRY_COMMAND for the commands.
#include "support/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// ---- For both

#ifdef _WIN32
#include <windows.h>

// The caller frees it.
static wchar_t *widen(const char *path) {
    int length = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, NULL, 0);
    wchar_t *wide = length ? malloc((size_t)length * sizeof *wide) : NULL;
    if (wide)
        MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, length);
    else
        errno = length ? ENOMEM : EILSEQ;
    return wide;
}

static int open_path(const char *path, int flags) {
    wchar_t *wide = widen(path);
    int file = wide ? _wopen(wide, flags | O_BINARY | O_NOINHERIT, S_IREAD | S_IWRITE) : -1;
    free(wide);
    return file;
}

// Of the descriptor, or with -1 of the path. Windows's own stat has no inodes.
static bool find_status(int file, const char *path, FileStatus *status) {
    wchar_t *wide = file < 0 ? widen(path) : NULL;
    if (file < 0 && !wide)
        return false;
    DWORD shared = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    HANDLE handle =
        wide ? CreateFileW(wide, 0, shared, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL)
             : (HANDLE)_get_osfhandle(file);
    if (handle == INVALID_HANDLE_VALUE)
        errno = GetLastError() == ERROR_ACCESS_DENIED ? EACCES : ENOENT;
    free(wide);
    if (handle == INVALID_HANDLE_VALUE)
        return false;
    BY_HANDLE_FILE_INFORMATION facts = {0};
    bool is_stored =
        GetFileType(handle) == FILE_TYPE_DISK && GetFileInformationByHandle(handle, &facts);
    *status = (FileStatus){facts.dwVolumeSerialNumber,
                           (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow,
                           (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow,
                           is_stored && !(facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)};
    if (file < 0)
        CloseHandle(handle);
    return true;
}
#else
static int open_path(const char *path, int flags) {
    return open(path, flags | O_CLOEXEC, 0666);
}

static bool find_status(int file, const char *path, FileStatus *status) {
    struct stat facts;
    if (file < 0 && path ? stat(path, &facts) : fstat(file, &facts))
        return false;
    *status = (FileStatus){(uint64_t)facts.st_dev, facts.st_ino, (uint64_t)facts.st_size,
                           S_ISREG(facts.st_mode)};
    return true;
}
#endif

#ifndef SPRY_COMMAND // ---- For the library

bool file_status(const char *path, FileStatus *status) {
    return find_status(-1, path, status);
}

FILE *file_open_to_read(const char *path) {
    int file = open_path(path, O_RDONLY);
    FILE *stream = file < 0 ? NULL : fdopen(file, "rb");
    if (file >= 0 && !stream)
        close(file);
    return stream;
}

bool path_is_absolute(const char *path) {
#ifdef _WIN32
    if (*path && path[1] == ':')
        return true;
#endif
    return strspn(path, PATH_SEPARATORS);
}

const char *error_text(int number, char buffer[ERROR_TEXT_SIZE]) {
#if defined(_WIN32)
    return strerror_s(buffer, ERROR_TEXT_SIZE, number) ? "unknown error" : buffer;
#elif defined(__GLIBC__)
    return strerror_r(number, buffer, ERROR_TEXT_SIZE);
#else
    return strerror_r(number, buffer, ERROR_TEXT_SIZE) ? "unknown error" : buffer;
#endif
}

void use_default_floats(void) {
    (void)fesetenv(FE_DFL_ENV);
#if defined(_WIN32) && defined(__SSE2__)
    __builtin_ia32_ldmxcsr(0x1F80); // MinGW has reset only the x87's state
#endif
}

#ifdef _WIN32
_Static_assert(sizeof(Lock) >= sizeof(CRITICAL_SECTION), "a lock has room for one");
#define LOCK_FUNCTION(name, posix, windows)                                                        \
    void name(Lock *lock) {                                                                        \
        windows((CRITICAL_SECTION *)lock);                                                         \
    }

void *find_bytes(const void *whole, size_t whole_size, const void *part, size_t part_size) {
    for (size_t at = 0; at + part_size <= whole_size; at++) {
        const char *here = (const char *)whole + at;
        if (!part_size || (*here == *(const char *)part && !memcmp(here, part, part_size)))
            return (void *)here;
    }
    return NULL;
}
#else
#define LOCK_FUNCTION(name, posix, windows)                                                        \
    void name(Lock *lock) {                                                                        \
        posix(lock);                                                                               \
    }

static void init_recursive(pthread_mutex_t *mutex) {
    pthread_mutexattr_t recursive;
    pthread_mutexattr_init(&recursive);
    pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(mutex, &recursive);
    pthread_mutexattr_destroy(&recursive);
}
#endif
LOCK_FUNCTION(lock_init, init_recursive, InitializeCriticalSection)
LOCK_FUNCTION(lock_destroy, pthread_mutex_destroy, DeleteCriticalSection)
LOCK_FUNCTION(lock_take, pthread_mutex_lock, EnterCriticalSection)
LOCK_FUNCTION(lock_release, pthread_mutex_unlock, LeaveCriticalSection)

#else // ---- For the commands
#include "../../tools/platform.h"

int open_file(const char *path, int flags) {
    return open_path(path, flags);
}

bool is_same_regular_file(int file, const char *path, int other_file, const char *other_path) {
    FileStatus a, b;
    return find_status(file, path, &a) && a.is_regular && find_status(other_file, other_path, &b) &&
           a.device == b.device && a.inode == b.inode;
}

bool file_exists(const char *path) {
    return find_status(-1, path, &(FileStatus){0});
}

const char *file_name_in(const char *path) {
    for (size_t length; path[length = strcspn(path, PATH_SEPARATORS)];)
        path += length + 1;
    return path;
}

#ifdef _WIN32
int main(int argc, char **argv);
int wmain(int argc, wchar_t **wide);

// A command starts here, since main's arguments would be in a code page.
int wmain(int argc, wchar_t **wide) {
    for (int standard = STDIN_FILENO; standard <= STDERR_FILENO; standard++)
        _setmode(standard, O_BINARY);
    setvbuf(stderr, NULL, _IONBF, 0); // also when it is a pipe
    char **argv = calloc((size_t)argc + 1, sizeof *argv);
    for (int i = 0; argv && i < argc; i++) {
        int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        if (!(argv[i] = malloc((size_t)size)))
            return EXIT_FAILURE;
        WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, argv[i], size, NULL, NULL);
    }
    return argv ? main(argc, argv) : EXIT_FAILURE;
}

void ignore_output_signals(void) {
}

void remove_file(const char *path) {
    wchar_t *wide = widen(path);
    if (wide)
        _wunlink(wide);
    free(wide);
}

bool reserve_space(int file, size_t size) {
    FileStatus status;
    if (!find_status(file, NULL, &status) || size <= status.size)
        return true; // a smaller allocation would cut the file
    FILE_ALLOCATION_INFO room = {.AllocationSize.QuadPart = (LONGLONG)size};
    HANDLE handle = (HANDLE)_get_osfhandle(file);
    errno = ENOSPC;
    return SetFileInformationByHandle(handle, FileAllocationInfo, &room, sizeof room) ||
           GetLastError() != ERROR_DISK_FULL;
}

int stream_behind(const char *path) {
    (void)path;
    return -1;
}

char *take_field(char **rest, const char *separators) {
    char *field = *rest;
    *rest = field ? strpbrk(field, separators) : NULL;
    if (*rest)
        *(*rest)++ = '\0';
    return field;
}
#else
#include <signal.h>
#include <sys/resource.h>

void ignore_output_signals(void) {
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

void remove_file(const char *path) {
    char *real = realpath(path, NULL);
    if (real)
        unlink(real);
    free(real);
}

bool reserve_space(int file, size_t size) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && size > limit.rlim_cur) {
        errno = EFBIG;
        return false;
    }
#ifdef __APPLE__
    fstore_t room = {F_ALLOCATEALL, F_PEOFPOSMODE, .fst_length = (off_t)size};
    bool is_reserved = fcntl(file, F_PREALLOCATE, &room) != -1;
#else
    bool is_reserved = fallocate(file, FALLOC_FL_KEEP_SIZE, 0, (off_t)size) == 0;
#endif
    // Any other failure says only that the file system cannot reserve.
    return is_reserved || (errno != ENOSPC && errno != EDQUOT && errno != EFBIG);
}

static bool writes_to(int descriptor, const FileStatus *file) {
    FileStatus status;
    return descriptor >= 0 && find_status(descriptor, NULL, &status) &&
           status.device == file->device && status.inode == file->inode &&
           (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY;
}

// Opening a stream again would lose its position. A plain file behind /dev/fd/N is no stream: its
// holder will read from the start.
int stream_behind(const char *path) {
    struct stat link;
    FileStatus file;
    if (lstat(path, &link) != 0 || !S_ISLNK(link.st_mode) || !find_status(-1, path, &file))
        return -1;
    for (int standard = STDOUT_FILENO; standard <= STDERR_FILENO; standard++)
        if (writes_to(standard, &file))
            return standard;
    const char *slash = strrchr(path, '/');
    int named = slash ? (int)strtol(slash + 1, NULL, 10) : -1;
    if (writes_to(named, &file) && (!file.is_regular || (fcntl(named, F_GETFL) & O_APPEND)))
        return named;
    return -1;
}
#endif
#endif
