// What the public result holds.
#pragma once

#include "spry/spry.h"
#include "support/arena.h"

struct SpryResult {
    Host host; // of the compile that made it, and afterwards only to free the arena
    Arena arena;
    const void *data;
    size_t size;
    bool is_spirv;
    VEC(const char *) files_read;
    struct Reflection *reflection; // null unless the output is for Vulkan
};
