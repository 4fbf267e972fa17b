// Writing a command's output in place, once its space is reserved.
#include "output.h"

#include "platform.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int standard_or_none(const char *output) {
    return strcmp(output, "-") == 0 ? STDOUT_FILENO : -1;
}

bool output_overwrites(const char *output, const char *other) {
    return is_same_regular_file(standard_or_none(output), output, -1, other);
}

bool output_overwrites_descriptor(const char *output, int other) {
    return is_same_regular_file(standard_or_none(output), output, other, NULL);
}

// Windows removes no file that is open.
void output_abandon(const Output *output) {
    int cause = errno;
    if (output->is_new) {
        close(output->file);
        remove_file(output->path);
    }
    errno = cause;
}

bool output_reserve(Output *output, bool is_only_output) {
    int stream = strcmp(output->path, "-") == 0 ? STDOUT_FILENO : stream_behind(output->path);
    if (stream >= 0)
        return (output->file = dup(stream)) >= 0;
    bool exists = file_exists(output->path);
    output->file = open_file(output->path, O_WRONLY | O_CREAT);
    struct stat status;
    if (output->file < 0)
        return false;
    output->is_whole_file = fstat(output->file, &status) == 0 && S_ISREG(status.st_mode);
    output->is_new = !exists && output->is_whole_file;
    if (!output->is_whole_file || (output->is_new && is_only_output) ||
        reserve_space(output->file, output->size))
        return true;
    output_abandon(output);
    return false;
}

static bool write_all(int file, const char *data, size_t size) {
    enum { MOST_AT_ONCE = 1 << 30 };
    while (size) {
        ssize_t count = write(file, data, size < MOST_AT_ONCE ? size : MOST_AT_ONCE);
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
        (!has_old_end || ftruncate(output->file, (off_t)output->size) == 0)) {
        int file = output->file;
        output->file = -1;
        if (close(file) == 0)
            return true;
    }
    output_abandon(output);
    return false;
}
