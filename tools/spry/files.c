// Reading the input, and writing an output so that a failure leaves nothing half done.
#include "command.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// The library refuses what is larger, so an endless stream need not be read to its end.
enum { LARGEST_INPUT = 1 << 30 };

bool is_same_file(const char *first, const char *second) {
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

void *read_input(const char *path, size_t *size) {
    int file = strcmp(path, "-") == 0 ? STDIN_FILENO : open(path, O_RDONLY);
    struct stat status;
    if (file < 0 || fstat(file, &status) != 0)
        die(EXIT_BAD_INPUT, "cannot read '%s': %s", path, strerror(errno));
    if (status.st_size > LARGEST_INPUT)
        die(EXIT_BAD_INPUT, "'%s' is larger than 1 GiB, which is Spry's limit", path);
    size_t capacity = (size_t)status.st_size + 4096;
    char *data = malloc(capacity);
    for (*size = 0; data && *size <= LARGEST_INPUT;) {
        ssize_t count = read(file, data + *size, capacity - *size);
        if (count == 0)
            break;
        if (count < 0)
            die(EXIT_BAD_INPUT, "cannot read '%s': %s", path, strerror(errno));
        *size += (size_t)count;
        if (*size == capacity)
            data = realloc(data, capacity *= 2);
    }
    if (!data)
        die(EXIT_BAD_INPUT, "cannot read '%s': out of memory", path);
    return data;
}

static bool write_and_close(int file, const char *data, size_t size) {
    while (file >= 0 && size) {
        ssize_t count = write(file, data, size);
        if (count < 0)
            return false;
        data += count;
        size -= (size_t)count;
    }
    return file >= 0 && close(file) == 0;
}

// Writes beside the file, and renames. `old` is null if there is no such file yet.
static bool replace(const char *path, const struct stat *old, const void *data, size_t size) {
    char *temporary;
    const char *slash = strrchr(path, '/');
    if (asprintf(&temporary, "%.*s.spry-%ld.tmp", slash ? (int)(slash + 1 - path) : 0, path,
                 (long)getpid()) < 0)
        return false;
    int file = open(temporary, O_WRONLY | O_CREAT | O_EXCL, old ? old->st_mode & 0777 : 0666);
    bool replaced = write_and_close(file, data, size) && rename(temporary, path) == 0;
    int cause = errno;
    if (!replaced && file >= 0)
        unlink(temporary);
    free(temporary);
    errno = cause;
    return replaced;
}

void write_output(const char *path, const void *data, size_t size) {
    struct stat status;
    bool written;
    if (strcmp(path, "-") == 0) {
        written = write_and_close(dup(STDOUT_FILENO), data, size);
    } else if (stat(path, &status) != 0) {
        written = replace(path, NULL, data, size);
    } else if (!S_ISREG(status.st_mode)) {
        written = write_and_close(open(path, O_WRONLY), data, size);
    } else {
        char *target = realpath(path, NULL); // a link stays a link
        written = target && replace(target, &status, data, size);
        free(target);
    }
    if (!written)
        die(EXIT_BAD_INPUT, "cannot write '%s': %s", path, strerror(errno));
}
