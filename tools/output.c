// Writing a command's output in place, once its space is reserved.
#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_same(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool overwrites(const char *output, const struct stat *other) {
    struct stat status;
    int failed = strcmp(output, "-") == 0 ? fstat(STDOUT_FILENO, &status) : stat(output, &status);
    return !failed && S_ISREG(status.st_mode) && is_same(&status, other);
}

bool output_overwrites(const char *output, const char *other) {
    struct stat status;
    return stat(other, &status) == 0 && overwrites(output, &status);
}

bool output_overwrites_descriptor(const char *output, int other) {
    struct stat status;
    return fstat(other, &status) == 0 && overwrites(output, &status);
}

static bool has_open(int descriptor, const struct stat *file) {
    struct stat status;
    return fstat(descriptor, &status) == 0 && is_same(&status, file) &&
           (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY;
}

// The caller's stream that a path such as /dev/stdout stands for, or -1. Opening it again would
// lose its position. A plain file behind /dev/fd/N is no stream: its holder will read from the
// start.
static int stream_behind(const char *path) {
    if (strcmp(path, "-") == 0)
        return STDOUT_FILENO;
    struct stat link, file;
    if (lstat(path, &link) != 0 || !S_ISLNK(link.st_mode) || stat(path, &file) != 0)
        return -1;
    for (int standard = STDOUT_FILENO; standard <= STDERR_FILENO; standard++)
        if (has_open(standard, &file))
            return standard;
    const char *slash = strrchr(path, '/');
    int named = slash ? (int)strtol(slash + 1, NULL, 10) : -1;
    if (has_open(named, &file) && (!S_ISREG(file.st_mode) || (fcntl(named, F_GETFL) & O_APPEND)))
        return named;
    return -1;
}

void output_abandon(const Output *output) {
    int cause = errno;
    char *made = output->is_new ? realpath(output->path, NULL) : NULL; // a link stays
    if (made)
        unlink(made);
    free(made);
    errno = cause;
}

static bool reserve_space(int file, size_t size) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && size > limit.rlim_cur) {
        errno = EFBIG;
        return false;
    }
    // Any other failure says only that the file system cannot reserve.
    return fallocate(file, FALLOC_FL_KEEP_SIZE, 0, (off_t)size) == 0 ||
           (errno != ENOSPC && errno != EDQUOT && errno != EFBIG);
}

bool output_reserve(Output *output) {
    int stream = stream_behind(output->path);
    if (stream >= 0)
        return (output->file = dup(stream)) >= 0;
    struct stat status;
    bool exists = stat(output->path, &status) == 0;
    output->file = open(output->path, O_WRONLY | O_CREAT, 0666);
    if (output->file < 0)
        return false;
    output->is_new = !exists;
    output->is_whole_file = !exists || S_ISREG(status.st_mode);
    if (!output->is_whole_file || reserve_space(output->file, output->size))
        return true;
    output_abandon(output);
    return false;
}

static bool write_all(int file, const char *data, size_t size) {
    while (size) {
        ssize_t count = write(file, data, size);
        if (count < 0)
            return false;
        data += count;
        size -= (size_t)count;
    }
    return true;
}

bool output_write(Output *output) {
    bool has_old_end = output->is_whole_file && !output->is_new;
    if (write_all(output->file, output->data, output->size) &&
        (!has_old_end || ftruncate(output->file, (off_t)output->size) == 0) &&
        close(output->file) == 0)
        return true;
    output_abandon(output);
    return false;
}
