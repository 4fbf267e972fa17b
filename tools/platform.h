// What the commands need that differs between platforms. src/support/platform.c defines it.
//
// Paths and arguments are UTF-8 on Windows, and all files and standard streams are binary.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Makes a closed pipe, or a limit on the size of files, an error like any other.
void ignore_output_signals(void);

// As open, with the permissions that the user's mask leaves.
int open_file(const char *path, int flags);
// Whether a descriptor, or else with -1 a path, leads to the same regular file as the other.
bool is_same_regular_file(int file, const char *path, int other_file, const char *other_path);
bool file_exists(const char *path);
// Of a link, removes the file that it leads to.
void remove_file(const char *path);
// False, with errno set, if the file cannot grow to this size. No byte changes.
bool reserve_space(int file, size_t size);
// The caller's stream that a path such as /dev/stdout stands for, or -1.
int stream_behind(const char *path);
// Where the last name in a path starts.
const char *file_name_in(const char *path);

#ifdef _WIN32
#define strsep take_field
char *take_field(char **rest, const char *separators);
#endif
