// Runs the kernels of a SPIR-V module as the KERNEL, EXPECT and PRINT lines of a file say.
// tests/README.md describes those lines.
//
//   clrun MODULE.spv SCRIPT
//   clrun MODULE.spv          runs test(out, in) and prints out
//   clrun --probe             succeeds if there is a device
#include "clrun.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *script_name = "clrun";
static unsigned line_number, mismatches;
static Launch launch;

static void print_place(void) {
    fprintf(stderr, line_number ? "%s:%u: error: " : "%s: error: ", script_name, line_number);
}

void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_place();
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(1);
}

static char *next_word(char **rest) {
    return strtok_r(*rest, " \t\r\n", rest);
}

static bool parse_sizes(char *word, const char *key, size_t *sizes) {
    if (strncmp(word, key, strlen(key)) != 0)
        return false;
    word += strlen(key);
    for (unsigned i = 0; word && i < 3; i++) {
        sizes[i] = strtoul(strsep(&word, ","), NULL, 10);
        if (launch.dimensions <= i)
            launch.dimensions = i + 1;
    }
    return true;
}

static void add_argument(char *text) {
    if (launch.argument_count == MOST_ARGUMENTS)
        fail("too many arguments");
    parse_argument(&launch.arguments[launch.argument_count++], text);
}

static void run_kernel(char *rest) {
    for (unsigned i = 0; i < launch.argument_count; i++)
        free(launch.arguments[i].bytes);
    launch = (Launch){.dimensions = 1, .global = {1, 1, 1}};
    char *word = next_word(&rest);
    if (!word)
        fail("KERNEL needs a name");
    snprintf(launch.kernel, sizeof launch.kernel, "%s", word);
    bool takes_nothing = strstr(rest, "()") != NULL;
    while (!takes_nothing && (word = next_word(&rest)))
        if (!parse_sizes(word, "global=", launch.global) &&
            !parse_sizes(word, "local=", launch.local) &&
            !parse_sizes(word, "offset=", launch.offset))
            add_argument(word);
    for (unsigned i = 0; i < 3; i++)
        if (!launch.local[i])
            launch.local[i] = launch.global[i];
    if (!launch.argument_count && !takes_nothing) {
        add_argument((char[]){"u32[64]"});
        add_argument((char[]){"u32[64]=iota"});
    }
    device_run(&launch);
}

static Argument *result(size_t index) {
    if (!launch.argument_count)
        run_kernel((char[]){"test"});
    if (index >= launch.argument_count || !launch.arguments[index].width)
        fail("argument %zu is not a buffer or an image", index);
    return &launch.arguments[index];
}

static void expect(Argument *argument, char *rest) {
    for (char *word; (word = next_word(&rest)) && *word != '#'; argument->compared++) {
        size_t index = argument->compared;
        if (index == argument->count)
            fail("more values than the argument's %zu elements", argument->count);
        if (!element_matches(argument, index, word)) {
            print_place();
            fprintf(stderr, "'%s' gave %s for element %zu, not %s\n", launch.kernel,
                    element_text(argument, index), index, word);
            mismatches++;
        }
    }
}

static void print(const Argument *argument) {
    for (size_t i = 0; i < argument->count; i++)
        printf("%s%c", element_text(argument, i), i + 1 < argument->count ? ' ' : '\n');
    fflush(stdout);
}

// A line is a comment mark, then NAME: or NAME@ARGUMENT:, then words. Others are ignored.
static void follow_line(char *line) {
    char *rest = line + strspn(line, " \t;/#");
    char *name = strsep(&rest, ":");
    if (!rest)
        return;
    char *number = name;
    strsep(&number, "@");
    size_t index = number ? strtoul(number, NULL, 10) : 0;
    if (strcmp(name, "KERNEL") == 0)
        run_kernel(rest);
    else if (strcmp(name, "EXPECT") == 0)
        expect(result(index), rest);
    else if (strcmp(name, "PRINT") == 0)
        print(result(index));
}

static void follow_script(const char *path) {
    script_name = path;
    FILE *file = fopen(path, "r");
    if (!file)
        fail("%s", strerror(errno));
    char *line = NULL;
    for (size_t room = 0; getline(&line, &room, file) >= 0;) {
        line_number++;
        follow_line(line);
    }
    free(line);
    fclose(file);
    if (!launch.argument_count)
        fail("no KERNEL, EXPECT or PRINT line");
}

int main(int argc, char **argv) {
    if (argc < 2 || argc > 3)
        fail("usage: clrun MODULE.spv [SCRIPT]");
    if (strcmp(argv[1], "--probe") == 0)
        return !device_exists();
    device_load(argv[1]);
    if (argc == 3)
        follow_script(argv[2]);
    else
        print(result(0));
    return mismatches != 0;
}
