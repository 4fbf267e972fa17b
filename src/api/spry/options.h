// What the public options hold.
#pragma once

#include "lower/lower.h"
#include "spry/spry.h"

struct SpryOptions {
    Host host; // for the arena alone; each compile has a host of its own
    Arena arena;
    SpryDiagnosticHandler handler;
    void *handler_user;
    SpryOutput output;
    Target target;
    Watch watch;
    bool host_runs_constructors, bare_pointers;
    Strings intrinsics_files, include_folders;
    Strings entries; // names of functions
    VEC(SpryInput) libraries;
};

extern const SpryOptions default_options;

// A Host's `report`, whose user is the options: it hands the diagnostic to their handler.
void report_to_handler(void *options, const Diagnostic *diagnostic);
