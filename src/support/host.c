// Allocation, reporting and unwinding on behalf of the host.
#include "support/host.h"

#include "support/arena.h"

#include <stdio.h>
#include <stdlib.h>

void *allocator_resize(const Allocator *allocator, void *block, size_t old_size, size_t new_size) {
    if (allocator->resize)
        return allocator->resize(allocator->user, block, old_size, new_size);
    if (new_size)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

void guard_leave(Host *host) {
    while (host->guard->arenas)
        arena_close(host->guard->arenas);
    if (host->guard->has_float_state)
        (void)fesetenv(&host->guard->float_state);
    host->guard = host->guard->outer;
}

void host_use_floats(Host *host) {
    if (host->guard->has_float_state)
        return;
    host->guard->has_float_state = fegetenv(&host->guard->float_state) == 0;
    use_default_floats();
}

bool host_try(Host *host, void (*body)(void *argument), void *argument) {
    Guard guard;
    guard_enter(host, &guard);
    if (GUARD_FAILED(&guard)) {
        guard_leave(host);
        return false;
    }
    host_use_floats(host);
    body(argument);
    guard_leave(host);
    return true;
}

// The message is on the stack, so that running out of memory can be reported too.
void host_report_list(Host *host, Severity severity, const Place *place, const char *format,
                      va_list arguments) {
    host->out_of_memory = false;
    if (!host->report)
        return;
    if (severity == SEVERITY_WARNING && host->repeated_warnings) {
        host->repeated_warnings--;
        return;
    }
    host->warning_count += severity == SEVERITY_WARNING;
    char text[MESSAGE_CAPACITY];
    (void)vsnprintf(text, sizeof text, format, arguments);
    Diagnostic diagnostic = {.severity = severity, .notes = STR("")};
    if (place)
        diagnostic.place = *place;
    char *notes = strstr(text, NOTE);
    if (notes) {
        *notes = '\0';
        diagnostic.notes = str_from(notes + 1);
    }
    diagnostic.message = str_from(text);
    host->report(host->report_user, &diagnostic);
}

void host_report(Host *host, Severity severity, const Place *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    host_report_list(host, severity, place, format, arguments);
    va_end(arguments);
}

void host_unwind(Host *host) {
    LONG_JUMP(host->guard->jump, 1);
}

void host_fail(Host *host, const Place *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    host_report_list(host, SEVERITY_ERROR, place, format, arguments);
    va_end(arguments);
    host_unwind(host);
}

void host_out_of_memory(Host *host) {
    host_report(host, SEVERITY_ERROR, NULL, "out of memory");
    host->out_of_memory = true;
    host_unwind(host);
}

Place place_in_text(Str file, Str text, size_t offset) {
    Place place = {.file = file, .line = 1};
    offset = MIN(offset, text.length);
    size_t start = str_starts_with(text, "\xEF\xBB\xBF") && offset >= 3 ? 3 : 0;
    for (size_t i = start; i < offset; i++) {
        if (text.data[i] == '\n') {
            place.line++;
            start = i + 1;
        }
    }
    place.column = (uint32_t)(offset - start) + 1;
    Str rest = {text.data + start, text.length - start};
    place.source_line = str_take_until(&rest, '\n');
    str_take_suffix(&place.source_line, "\r");
    return place;
}
