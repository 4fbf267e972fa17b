// Looks things up in the generated grammar, and works out what a module needs for them.
#include "target/grammar.h"

#include "target/extensions.h"

enum { NOT_IN_CORE = UINT8_MAX };

// Names are offsets into grammar_names. Both lists give alternatives, and end early at a zero.
typedef struct GrammarEntry {
    uint32_t value;
    uint16_t name, operands;
    uint16_t capabilities[6]; // one more than each; for a capability, those that it implies
    uint16_t extensions[4];   // one more than each
    uint8_t minor_version;    // from which no extension is needed
} GrammarEntry;

// A run of entries, sorted by value.
typedef struct GrammarKind {
    char name[28];
    uint16_t first, count;
} GrammarKind;

typedef struct GrammarAlias {
    uint16_t name, entry;
} GrammarAlias;

#include "target/grammar.gen.h"

// ---- Look-up

static GrammarKind find_kind(const char *name) {
    for (size_t i = 0; i < COUNT_OF(grammar_kinds); i++)
        if (grammar_kinds[i].name[0] == name[0] && strcmp(grammar_kinds[i].name, name) == 0)
            return grammar_kinds[i];
    return (GrammarKind){0};
}

static const GrammarEntry *find_entry(const char *kind_name, uint32_t value) {
    GrammarKind kind = find_kind(kind_name);
    for (uint32_t low = kind.first, high = low + kind.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (grammar_entries[middle].value == value)
            return &grammar_entries[middle];
        if (grammar_entries[middle].value < value)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

static bool is_named(uint16_t offset, Str name) {
    return name.length && grammar_names[offset] == name.data[0] &&
           str_is(name, grammar_names + offset);
}

const char *grammar_name(const char *kind, uint32_t value) {
    const GrammarEntry *entry = find_entry(kind, value);
    return entry ? grammar_names + entry->name : NULL;
}

const char *grammar_operands(const char *kind, uint32_t value) {
    const GrammarEntry *entry = find_entry(kind, value);
    return entry ? grammar_names + entry->operands : NULL;
}

bool grammar_find(const char *kind_name, Str name, uint32_t *value) {
    GrammarKind kind = find_kind(kind_name);
    uint32_t end = (uint32_t)kind.first + kind.count, found = kind.first;
    while (found < end && !is_named(grammar_entries[found].name, name))
        found++;
    for (size_t i = 0; found == end && i < COUNT_OF(grammar_aliases); i++) {
        GrammarAlias alias = grammar_aliases[i];
        if (alias.entry >= kind.first && alias.entry < end && is_named(alias.name, name))
            found = alias.entry;
    }
    if (found < end)
        *value = grammar_entries[found].value;
    return found < end;
}

const char *extension_name(Extension extension) {
    return grammar_names + grammar_extensions[extension];
}

// ---- Extensions and versions

// The best of the entry's extensions, or EXTENSION_COUNT. Only those that have a row may take the
// place of a version of SPIR-V.
static Extension best_extension(const Target *target, const GrammarEntry *entry) {
    Extension best = EXTENSION_COUNT;
    int best_rank = -1;
    for (size_t i = 0; i < COUNT_OF(entry->extensions) && entry->extensions[i]; i++) {
        Extension extension = entry->extensions[i] - 1U;
        bool is_chosen = extension_is_chosen(extension);
        int rank = 2 * target_allows(target, extension) + is_chosen;
        if (rank > best_rank && (is_chosen || entry->minor_version == NOT_IN_CORE)) {
            best = extension;
            best_rank = rank;
        }
    }
    return best;
}

static bool has_extension(const Target *target, const GrammarEntry *entry) {
    Extension extension = best_extension(target, entry);
    return extension != EXTENSION_COUNT && target_allows(target, extension);
}

// Such an entry leaves it to its capability to name the extension.
static bool needs_nothing(const GrammarEntry *entry) {
    return entry->minor_version == 0 ||
           (entry->minor_version == NOT_IN_CORE && !entry->extensions[0]);
}

static bool is_within_reach(const Target *target, const GrammarEntry *entry) {
    return needs_nothing(entry) || SPIRV_VERSION(1, entry->minor_version) <= target->max_version ||
           has_extension(target, entry);
}

// An allowed extension is preferred to a newer version, which fewer drivers take.
static Origin origin_of(Context *ctx, const Op *op, const Target *target, const GrammarEntry *entry,
                        const char *what) {
    if (needs_nothing(entry))
        return (Origin){EXTENSION_COUNT, 0};
    Origin origin = {best_extension(target, entry), SPIRV_VERSION(1, entry->minor_version)};
    if (origin.version <= target->max_version && !has_extension(target, entry))
        origin.extension = EXTENSION_COUNT;
    if (origin.extension != EXTENSION_COUNT && extension_left_out_for(origin.extension))
        fail_at(ctx, op, "%s needs %s, and Spry leaves out the extensions for %s", what,
                extension_name(origin.extension), extension_left_out_for(origin.extension));
    return origin;
}

// ---- Capabilities

static size_t capability_position(const GrammarEntry *capability) {
    return (size_t)(capability - grammar_entries) - find_kind("Capability").first;
}

bool target_forbid(Target *target, Str capability, bool is_forbidden) {
    uint32_t value;
    if (!grammar_find("Capability", capability, &value))
        return false;
    size_t position = capability_position(find_entry("Capability", value));
    target->forbidden[position / 64] &= ~((uint64_t)1 << position % 64);
    target->forbidden[position / 64] |= (uint64_t)is_forbidden << position % 64;
    return true;
}

const char *target_forbids(const Target *target, uint32_t capability) {
    uint64_t any = 0;
    for (size_t i = 0; i < COUNT_OF(target->forbidden); i++)
        any |= target->forbidden[i];
    const GrammarEntry *entry = any ? find_entry("Capability", capability) : NULL;
    for (; entry; entry = find_entry("Capability", entry->capabilities[0] - 1U)) {
        size_t position = capability_position(entry);
        if (target->forbidden[position / 64] >> position % 64 & 1)
            return grammar_names + entry->name;
    }
    return NULL;
}

void fail_forbidden(Context *ctx, const Op *op, const char *capability) {
    fail_at(ctx, op, "this needs the capability %s, which --spirv-capability forbids", capability);
}

static bool suits_platform(const Platform *platform, const GrammarEntry *capability) {
    for (; capability; capability = find_entry("Capability", capability->capabilities[0] - 1U))
        for (size_t i = 0; i < COUNT_OF(platform->lacked_capabilities); i++)
            if (capability->value && capability->value == platform->lacked_capabilities[i])
                return false;
    return true;
}

// The best of the entry's capabilities, or null if it has none.
static const GrammarEntry *choose_capability(const Target *target, const Map *declared,
                                             const char *kind, const GrammarEntry *entry) {
    if (strcmp(kind, "Capability") == 0)
        return entry;
    const GrammarEntry *best = NULL;
    int best_rank = -1;
    for (size_t i = 0; i < COUNT_OF(entry->capabilities) && entry->capabilities[i]; i++) {
        const GrammarEntry *capability = find_entry("Capability", entry->capabilities[i] - 1U);
        if (map_get(declared, capability->value).number)
            return capability;
        int rank = 8 * suits_platform(target->platform, capability) +
                   4 * !target_forbids(target, capability->value) +
                   2 * is_within_reach(target, capability) +
                   (capability->minor_version != NOT_IN_CORE);
        if (rank > best_rank) {
            best = capability;
            best_rank = rank;
        }
    }
    return best;
}

bool target_can_use(const Target *target, const char *kind, uint32_t value) {
    const GrammarEntry *entry = find_entry(kind, value);
    if (!entry || !is_within_reach(target, entry))
        return false;
    const GrammarEntry *capability = choose_capability(target, &(Map){0}, kind, entry);
    return !capability ||
           (suits_platform(target->platform, capability) && is_within_reach(target, capability) &&
            !target_forbids(target, capability->value));
}

Needs grammar_needs(Context *ctx, const Op *op, const Target *target, const Map *declared,
                    const char *kind, uint32_t value, const char *what) {
    const GrammarEntry *entry = find_entry(kind, value);
    if (!entry)
        fail_at(ctx, op, "%u is no %s that Spry knows", value, kind);
    const GrammarEntry *capability = choose_capability(target, declared, kind, entry);
    Needs needs = {NO_CAPABILITY, {EXTENSION_COUNT}};
    if (capability && !suits_platform(target->platform, capability))
        fail_at(ctx, op, "%s needs the capability %s, which %s does not have", what,
                grammar_names + capability->name, target->platform->api_name);
    if (capability)
        needs = (Needs){capability->value, origin_of(ctx, op, target, capability, what)};
    needs.own = origin_of(ctx, op, target, entry, what);
    return needs;
}
