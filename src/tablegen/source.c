// Reads TableGen files, finds includes, and turns a location into a diagnostic.
#include "tablegen/reader.h"

#include <errno.h>
#include <stdio.h>

enum { TRAIL_NOTES = 4, INCLUDE_NOTES = 12 };

static const TdSource *source_at(const TdReader *reader, TdLocation at) {
    uint32_t index = reader->sources.count - 1;
    while (reader->sources.items[index]->start > at)
        index--;
    return reader->sources.items[index];
}

static Place place_at(const TdReader *reader, TdLocation at) {
    const TdSource *source = source_at(reader, at);
    return place_in_text(source->name, source->text, at - source->start);
}

static void note_includes(const TdReader *reader, Text *text, TdLocation at) {
    const TdSource *source = source_at(reader, at);
    for (unsigned i = 0; source->includer; source = source->includer, i++) {
        if (i >= INCLUDE_NOTES && source->includer->includer)
            continue;
        Place place = place_at(reader, source->included_at);
        text_format(text, NOTE "included from %.*s:%u", STR_ARG(place.file), place.line);
    }
}

// A long trail shows its innermost steps and its outermost one.
static void note_trail(const TdReader *reader, Text *text, TdLocation at) {
    unsigned shown = 0;
    for (const TdTrail *step = reader->trail; step; step = step->outer) {
        if (shown++ >= TRAIL_NOTES && step->outer)
            continue;
        Place place = place_at(reader, step->at);
        text_format(text, NOTE "while instantiating '%.*s' at %.*s:%u", TD_NAME(step->name),
                    STR_ARG(place.file), place.line);
        if (!step->outer && source_at(reader, step->at) != source_at(reader, at))
            note_includes(reader, text, step->at);
    }
}

static void report(TdReader *reader, Severity severity, TdLocation at, const char *message) {
    Text text = {.arena = reader->arena};
    text_put(&text, message);
    note_includes(reader, &text, at);
    note_trail(reader, &text, at);
    Place place = place_at(reader, at);
    host_report(reader->arena->host, severity, &place, "%s", text_str(&text).data);
}

void td_fail(TdReader *reader, TdLocation at, const char *format, ...) {
    char message[MESSAGE_CAPACITY / 2];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    report(reader, SEVERITY_ERROR, at, message);
    host_unwind(reader->arena->host);
}

void td_warn(TdReader *reader, TdLocation at, const char *format, ...) {
    char message[MESSAGE_CAPACITY / 2];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    report(reader, SEVERITY_WARNING, at, message);
}

void td_fail_runaway(TdReader *reader) {
    td_fail(reader, reader->at,
            "runaway evaluation: the limit is %d steps, and %d more for each byte of input",
            TD_LIMIT_STEPS_BASE, TD_LIMIT_STEPS_PER_BYTE);
}

static _Noreturn void fail_to_read(TdReader *reader, const TdSource *source, const char *reason) {
    if (source->includer)
        td_fail(reader, source->included_at, "cannot read '%.*s': %s", STR_ARG(source->name),
                reason);
    host_fail(reader->arena->host, NULL, "cannot read '%.*s': %s", STR_ARG(source->name), reason);
}

static _Noreturn void fail_with_errno(TdReader *reader, const TdSource *source) {
    char buffer[ERROR_TEXT_SIZE];
    fail_to_read(reader, source, error_text(errno, buffer));
}

// The text is followed by a NUL, which the lexer stops at.
static char *add_source(TdReader *reader, TdSource *source, uint64_t size) {
    // Even an empty file counts, so that there is a limit to their number.
    enum { FILE_OVERHEAD = 1024 };
    if (size + FILE_OVERHEAD > TD_LIMIT_BYTES - reader->next_location)
        fail_to_read(reader, source, "the TableGen input would pass the limit of 64 MiB");
    char *text = arena_alloc_raw(reader->arena, size + 1);
    text[size] = '\0';
    source->text = (Str){text, size};
    source->start = reader->next_location;
    reader->next_location += (TdLocation)size + FILE_OVERHEAD;
    reader->steps_left += (int64_t)size * TD_LIMIT_STEPS_PER_BYTE;
    vec_push(reader->arena, &reader->sources, source);
    return text;
}

static void load(TdReader *reader, TdSource *source) {
    FileStatus status;
    if (!file_status(source->name.data, &status))
        fail_with_errno(reader, source);
    if (!status.is_regular)
        fail_to_read(reader, source, "it is not a regular file");
    Host *host = reader->arena->host;
    if (host->note_file)
        host->note_file(host, source->name);
    source->device = status.device;
    source->inode = status.inode;
    char *text = add_source(reader, source, status.size);
    FILE *file = file_open_to_read(source->name.data);
    if (!file)
        fail_with_errno(reader, source);
    size_t size = fread(text, 1, source->text.length, file);
    (void)fclose(file);
    if (size != source->text.length)
        fail_to_read(reader, source, "it ended early");
}

const TdSource *td_open_text(TdReader *reader, Str name, Str text) {
    TdSource *source = NEW(reader->arena, TdSource);
    source->name = name;
    copy_bytes(add_source(reader, source, text.length), text.data, text.length);
    return source;
}

const TdSource *td_open_file(TdReader *reader, Str path) {
    TdSource *source = NEW(reader->arena, TdSource);
    source->name = arena_copy_str(reader->arena, path);
    load(reader, source);
    return source;
}

static Str directory_of(Str path) {
    while (path.length && !strchr(PATH_SEPARATORS, path.data[path.length - 1]))
        path.length--;
    return path;
}

static Str join_path(Arena *arena, Str directory, Str name) {
    Text path = {.arena = arena};
    if (directory.length && !path_is_absolute(arena_copy_str(arena, name).data)) {
        text_put_str(&path, directory);
        if (directory_of(directory).length != directory.length)
            text_put_char(&path, '/');
    }
    text_put_str(&path, name);
    return text_str(&path);
}

const TdSource *td_open_include(TdReader *reader, const TdSource *includer, Str name,
                                TdLocation at) {
    const TdInput *input = reader->input;
    for (uint32_t i = 0; i <= input->directory_count; i++) {
        Str directory = i ? input->directories[i - 1] : directory_of(includer->name);
        Str path = join_path(reader->arena, directory, name);
        if (!file_status(path.data, &(FileStatus){0}))
            continue;
        TdSource *source = NEW(reader->arena, TdSource);
        *source = (TdSource){.name = path, .included_at = at, .includer = includer};
        load(reader, source);
        return source;
    }
    if (str_equal(name, reader->dialect->optional_include))
        return NULL;
    td_fail(reader, at, "cannot find the included file '%.*s'" NOTE "name its directory with -I",
            STR_ARG(name));
}
