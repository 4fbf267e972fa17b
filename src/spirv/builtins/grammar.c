// Looks things up in the generated grammar, and works out what a module needs in order to use them.
#include "spirv/builtins/grammar.h"

enum { NOT_IN_CORE = UINT8_MAX };

// Names are offsets into grammar_names. Both lists give alternatives, and end early at a zero.
typedef struct GrammarEntry {
    uint32_t value;
    uint16_t name, operands;
    uint16_t capabilities[6]; // one more than each; for a capability, those that it implies
    uint16_t extensions[3];
    uint8_t minor_version; // from which no extension is needed
} GrammarEntry;

// A run of entries, sorted by value.
typedef struct GrammarKind {
    char name[28];
    uint16_t first, count;
} GrammarKind;

typedef struct GrammarAlias {
    uint16_t name, entry;
} GrammarAlias;

#include "spirv/builtins/grammar.gen.h"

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

bool is_known_extension(Str name) {
    for (size_t i = 0; i < COUNT_OF(grammar_extensions); i++)
        if (is_named(grammar_extensions[i], name))
            return true;
    return false;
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

// ---- Extensions and versions

// The first of the entry's extensions that is in `set`, or EXTENSION_COUNT.
static Extension first_extension(const GrammarEntry *entry, uint64_t set) {
    for (size_t i = 0; i < COUNT_OF(entry->extensions) && entry->extensions[i]; i++)
        for (Extension known = 0; known < EXTENSION_COUNT; known++)
            if (set >> known & 1 &&
                strcmp(extension_names[known], grammar_names + entry->extensions[i]) == 0)
                return known;
    return EXTENSION_COUNT;
}

// Such an entry leaves it to its capability to name the extension.
static bool needs_nothing(const GrammarEntry *entry) {
    return entry->minor_version == 0 ||
           (entry->minor_version == NOT_IN_CORE && !entry->extensions[0]);
}

static bool is_within_reach(const Emitter *e, const GrammarEntry *entry) {
    return needs_nothing(entry) ||
           SPIRV_VERSION(1, entry->minor_version) <= e->target->max_version ||
           first_extension(entry, e->target->extensions) != EXTENSION_COUNT;
}

// An allowed extension is preferred to a newer version, which fewer drivers take.
static void require_reach(Emitter *e, const GrammarEntry *entry, const char *what) {
    uint32_t version = SPIRV_VERSION(1, entry->minor_version);
    if (needs_nothing(entry) || version <= e->w.version)
        return;
    Extension extension = first_extension(entry, e->target->extensions);
    if (extension == EXTENSION_COUNT && version > e->target->max_version)
        extension = first_extension(entry, UINT64_MAX);
    if (extension != EXTENSION_COUNT)
        require_extension(&e->w, extension, what);
    else if (entry->minor_version != NOT_IN_CORE)
        require_version(&e->w, version, what);
    else
        fail_at(e->ctx, e->w.op, "%s needs %s, which Spry does not support", what,
                grammar_names + entry->extensions[0]);
}

// ---- Capabilities

// Whether it does not imply the other API's capability.
static bool suits_api(const Emitter *e, const GrammarEntry *capability) {
    SpvCapability foreign =
        target_has(e->target, SHADERS) ? SpvCapabilityKernel : SpvCapabilityShader;
    for (; capability->capabilities[0];
         capability = find_entry("Capability", capability->capabilities[0] - 1U))
        if (capability->value == foreign)
            return false;
    return capability->value != foreign;
}

static bool is_declared(const Emitter *e, uint32_t capability) {
    if (target_has(e->target, SHADERS)
            ? capability == SpvCapabilityShader || capability == SpvCapabilityMatrix
            : capability == SpvCapabilityKernel)
        return true;
    return map_get(&e->w.capabilities, capability).number != 0;
}

// The best of the entry's capabilities, or null if it has none.
static const GrammarEntry *choose_capability(const Emitter *e, const GrammarEntry *entry) {
    const GrammarEntry *best = NULL;
    int best_rank = -1;
    for (size_t i = 0; i < COUNT_OF(entry->capabilities) && entry->capabilities[i]; i++) {
        const GrammarEntry *capability = find_entry("Capability", entry->capabilities[i] - 1U);
        if (is_declared(e, capability->value))
            return capability;
        int rank = 4 * suits_api(e, capability) + 2 * is_within_reach(e, capability) +
                   (capability->minor_version != NOT_IN_CORE);
        if (rank > best_rank) {
            best = capability;
            best_rank = rank;
        }
    }
    return best;
}

static bool can_declare(const Emitter *e, const GrammarEntry *capability) {
    return !capability || (suits_api(e, capability) && is_within_reach(e, capability));
}

static void declare_capability(Emitter *e, const GrammarEntry *capability, const char *what) {
    if (!suits_api(e, capability))
        fail_at(e->ctx, e->w.op, "%s needs the capability %s, which %s does not have", what,
                grammar_names + capability->name,
                target_has(e->target, SHADERS) ? "Vulkan" : "OpenCL");
    require_reach(e, capability, what);
    if (!is_declared(e, capability->value))
        require_capability(&e->w, (SpvCapability)capability->value);
}

void require_feature(Emitter *e, SpvCapability capability, const char *what) {
    declare_capability(e, find_entry("Capability", capability), what);
}

bool can_use_enumerant(Emitter *e, const char *kind, uint32_t value) {
    const GrammarEntry *entry = find_entry(kind, value);
    if (entry && strcmp(kind, "Capability") == 0)
        return can_declare(e, entry);
    return entry && is_within_reach(e, entry) && can_declare(e, choose_capability(e, entry));
}

bool can_use_opcode(Emitter *e, SpvOp opcode) {
    return can_use_enumerant(e, "Op", opcode);
}

void require_for_enumerant(Emitter *e, const char *kind, uint32_t value) {
    const GrammarEntry *entry = find_entry(kind, value);
    if (!entry)
        fail_at(e->ctx, e->w.op, "%u is no %s that Spry knows", value, kind);
    const char *what = grammar_names + entry->name;
    const GrammarEntry *capability =
        strcmp(kind, "Capability") == 0 ? entry : choose_capability(e, entry);
    if (capability)
        declare_capability(e, capability, what);
    require_reach(e, entry, what);
}

void require_for_opcode(Emitter *e, SpvOp opcode) {
    require_for_enumerant(e, "Op", opcode);
}

void require_for_atomic(Emitter *e, SpvOp opcode, const Type *type) {
    static const SpvCapability by_width[][3] = {
        {SpvCapabilityAtomicFloat16AddEXT, SpvCapabilityAtomicFloat32AddEXT,
         SpvCapabilityAtomicFloat64AddEXT},
        {SpvCapabilityAtomicFloat16MinMaxEXT, SpvCapabilityAtomicFloat32MinMaxEXT,
         SpvCapabilityAtomicFloat64MinMaxEXT},
    };
    uint32_t bits = type_scalar_bits(type);
    bool is_add = opcode == SpvOpAtomicFAddEXT;
    if (is_add || opcode == SpvOpAtomicFMinEXT || opcode == SpvOpAtomicFMaxEXT) {
        require_feature(e, by_width[!is_add][MIN(bits / 32, 2)], grammar_name("Op", opcode));
        // The extension for halves builds on this one.
        if (is_add && target_allows(e->target, SPV_EXT_shader_atomic_float_add))
            require_extension(&e->w, SPV_EXT_shader_atomic_float_add, "AtomicFAddEXT");
        return;
    }
    if (bits == 64)
        require_capability(&e->w, SpvCapabilityInt64Atomics);
    require_for_opcode(e, opcode);
}
