// What the library borrows from its host: memory, and a place to send diagnostics.
//
// A failure reports a diagnostic and jumps back to the innermost Guard. Arenas own all memory, so
// the code in between needs no error paths.
#pragma once

#include "support/base.h"

#include <stdarg.h>

typedef struct Arena Arena;

// Like realloc, with the old size given. A new size of zero frees.
typedef struct Allocator {
    void *(*resize)(void *user, void *block, size_t old_size, size_t new_size);
    void *user;
} Allocator;

typedef enum Severity { SEVERITY_ERROR, SEVERITY_WARNING } Severity;

// Where a diagnostic points. Any part may be missing.
typedef struct Place {
    Str file;
    uint32_t line, column;
    Str source_line;
    const void *location; // the IR's location attribute, for handlers of the MLIR C API
} Place;

typedef struct Diagnostic {
    Severity severity;
    Place place;
    Str message;
    Str notes; // zero or more lines, each starting with "note: "
} Diagnostic;

// Continues a message with a note: fail(..., "it is wrong" NOTE "do this instead").
#define NOTE "\nnote: "
enum { MESSAGE_CAPACITY = 4096 };

typedef struct Guard {
    jmp_buf jump;
    struct Guard *outer;
    Arena *arenas; // those that arena_open made under this guard
    bool has_float_state;
    fenv_t float_state; // the host's, to be put back
} Guard;

typedef struct Host {
    Allocator allocator; // all zero means malloc
    void (*report)(void *user, const Diagnostic *diagnostic);
    void *report_user;
    void (*note_file)(struct Host *host, Str path); // told of each file that is read; may be null
    Guard *guard;
    uint32_t warning_count;
    uint32_t repeated_warnings; // how many of the next were reported by an earlier attempt
    bool out_of_memory;         // whether that was the last failure
} Host;

// Null when memory runs out. Only arenas and API objects call this.
void *allocator_resize(const Allocator *allocator, void *block, size_t old_size, size_t new_size);

// Runs `body` under a guard and host_use_floats, and returns false if it failed.
bool host_try(Host *host, void (*body)(void *argument), void *argument);

// The same in the open: guard_enter(h, &g); if (!GUARD_FAILED(&g)) { ... } guard_leave(h);
static inline void guard_enter(Host *host, Guard *guard) {
    guard->outer = host->guard;
    guard->arenas = NULL;
    guard->has_float_state = false;
    host->guard = guard;
}
#define GUARD_FAILED(guard) SET_JUMP((guard)->jump)
void guard_leave(Host *host);
// Until the guard is left, floats round to the nearest, keep subnormals and never trap, whatever
// the host has set. Most entries of the API compute with none, and are spared the cost.
void host_use_floats(Host *host);

// `place` may be null.
void host_report(Host *host, Severity severity, const Place *place, const char *format, ...)
    PRINTF_LIKE(4);
void host_report_list(Host *host, Severity severity, const Place *place, const char *format,
                      va_list arguments);
// Jumps to the guard, after an error has been reported.
_Noreturn void host_unwind(Host *host);
_Noreturn void host_fail(Host *host, const Place *place, const char *format, ...) PRINTF_LIKE(3);
_Noreturn void host_out_of_memory(Host *host);

// Finds the line and column of a byte of text.
Place place_in_text(Str file, Str text, size_t offset);
