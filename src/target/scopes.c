// The names of scopes, and the bits of orderings.
#include "target/scopes.h"

static const struct {
    char name[16];
    SpvScope scope;
} scopes[] = {
    {"singlethread", SpvScopeInvocation},
    {"work_item", SpvScopeInvocation},
    {"subgroup", SpvScopeSubgroup},
    {"sub_group", SpvScopeSubgroup},
    {"wavefront", SpvScopeSubgroup},
    {"workgroup", SpvScopeWorkgroup},
    {"work_group", SpvScopeWorkgroup},
    {"device", SpvScopeDevice},
    {"agent", SpvScopeDevice},
    {"device", SpvScopeQueueFamily},
};

static const uint8_t orders[ORDERING_COUNT] = {
    [ORDERING_ACQUIRE] = SpvMemorySemanticsAcquireMask,
    [ORDERING_RELEASE] = SpvMemorySemanticsReleaseMask,
    [ORDERING_ACQ_REL] = SpvMemorySemanticsAcquireReleaseMask,
    [ORDERING_SEQ_CST] = SpvMemorySemanticsSequentiallyConsistentMask,
};

SpvScope scope_of_name(const Attr *name) {
    for (size_t i = 0; name && i < COUNT_OF(scopes); i++)
        if (str_is(attr_str(name), scopes[i].name))
            return scopes[i].scope;
    return SpvScopeCrossDevice;
}

Attr *scope_name(Context *ctx, SpvScope scope) {
    for (size_t i = 0; i < COUNT_OF(scopes); i++)
        if (scopes[i].scope == scope)
            return attr_string(ctx, str_from(scopes[i].name));
    return NULL;
}

uint32_t semantics_of_ordering(Ordering ordering) {
    return orders[ordering];
}

// Several orders at once give way to the one that includes all others.
Ordering ordering_of_semantics(uint32_t semantics) {
    Ordering found = ORDERING_MONOTONIC;
    for (Ordering ordering = ORDERING_ACQUIRE; ordering < ORDERING_COUNT; ordering++)
        if (semantics & orders[ordering])
            found = found == ORDERING_MONOTONIC ? ordering : ORDERING_SEQ_CST;
    return found;
}

uint32_t with_availability(uint32_t semantics) {
    enum { BOTH = SpvMemorySemanticsAcquireReleaseMask };
    if (semantics & (SpvMemorySemanticsReleaseMask | BOTH))
        semantics |= SpvMemorySemanticsMakeAvailableMask;
    if (semantics & (SpvMemorySemanticsAcquireMask | BOTH))
        semantics |= SpvMemorySemanticsMakeVisibleMask;
    return semantics;
}
