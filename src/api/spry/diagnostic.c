// Diagnostics as callers see them. They are laid out on the stack, since memory may have run out.
#include "api/spry/options.h"

#include <stdio.h>

// Of a long line, the part around the caret is shown.
enum { EXCERPT = 160, FILE_CAPACITY = 1024 };

struct SpryDiagnostic {
    const Diagnostic *source;
    char file[FILE_CAPACITY];
    char text[FILE_CAPACITY + MESSAGE_CAPACITY + 2 * EXCERPT + 64];
    size_t length;
};

PRINTF_LIKE(2) static void append(SpryDiagnostic *d, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t room = sizeof d->text - d->length;
    int length = vsnprintf(d->text + d->length, room, format, arguments);
    d->length += MIN((size_t)MAX(length, 0), room - 1);
    va_end(arguments);
}

static bool continues_character(char c) {
    return (c & 0xC0) == 0x80;
}

static void append_excerpt(SpryDiagnostic *d, Str line, size_t caret) {
    caret = MIN(caret, line.length);
    size_t start = line.length > EXCERPT && caret > EXCERPT / 2 ? caret - EXCERPT / 2 : 0;
    while (start < caret && continues_character(line.data[start]))
        start++;
    size_t end = MIN(line.length, start + EXCERPT);
    while (end > caret && end < line.length && continues_character(line.data[end]))
        end--;
    for (size_t i = start; i < end; i++) {
        unsigned char c = (unsigned char)line.data[i];
        append(d, "%c", c < ' ' && c != '\t' ? '?' : c);
    }
    append(d, "\n");
    for (size_t i = start; i < caret; i++)
        if (!continues_character(line.data[i]))
            append(d, "%c", line.data[i] == '\t' ? '\t' : ' ');
    append(d, "^\n");
}

void report_to_handler(void *options, const Diagnostic *diagnostic) {
    const SpryOptions *o = options;
    if (!o->handler)
        return;
    const Place *place = &diagnostic->place;
    SpryDiagnostic d = {.source = diagnostic};
    copy_bytes(d.file, place->file.data, MIN(place->file.length, sizeof d.file - 1));
    if (place->line)
        append(&d, "%s:%u:%u: ", d.file, place->line, place->column);
    else if (d.file[0])
        append(&d, "%s: ", d.file);
    append(&d, "%s: %s\n", diagnostic->severity == SEVERITY_ERROR ? "error" : "warning",
           diagnostic->message.data);
    if (place->source_line.length && place->column)
        append_excerpt(&d, place->source_line, place->column - 1);
    if (diagnostic->notes.length)
        append(&d, "%s\n", diagnostic->notes.data);
    o->handler(&d, o->handler_user);
}

SprySeverity spry_diagnostic_severity(const SpryDiagnostic *diagnostic) {
    return diagnostic && diagnostic->source->severity == SEVERITY_WARNING ? SPRY_SEVERITY_WARNING
                                                                          : SPRY_SEVERITY_ERROR;
}

const char *spry_diagnostic_message(const SpryDiagnostic *diagnostic) {
    return diagnostic ? diagnostic->source->message.data : "";
}

const char *spry_diagnostic_file(const SpryDiagnostic *diagnostic) {
    return diagnostic ? diagnostic->file : "";
}

uint32_t spry_diagnostic_line(const SpryDiagnostic *diagnostic) {
    return diagnostic ? diagnostic->source->place.line : 0;
}

uint32_t spry_diagnostic_column(const SpryDiagnostic *diagnostic) {
    return diagnostic ? diagnostic->source->place.column : 0;
}

const char *spry_diagnostic_text(const SpryDiagnostic *diagnostic) {
    return diagnostic ? diagnostic->text : "";
}
