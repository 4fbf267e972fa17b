// The names of the LLVM dialect's enumerators and flags. The values are MLIR's. Where the words are
// those of LLVM's text, they come from its tables.
#include "mlir/dialects/schema.h"

#include "ir/module.h"
#include "ir/names.h"

// clang-format off
static const char *const conventions[] = {
    "ccc", [8] = "fastcc", "coldcc", "cc_10", "cc_11", [13] = "anyregcc", "preserve_mostcc",
    "preserve_allcc", "swiftcc", "cxx_fast_tlscc", "tailcc", "cfguard_checkcc", "swifttailcc",
    [64] = "x86_stdcallcc", "x86_fastcallcc", "arm_apcscc", "arm_aapcscc", "arm_aapcs_vfpcc",
    "msp430_intrcc", "x86_thiscallcc", "ptx_kernelcc", "ptx_devicecc", [75] = "spir_funccc",
    "spir_kernelcc", "intel_ocl_bicc", "x86_64_sysvcc", "win64cc", "x86_vectorcallcc", "hhvmcc",
    "hhvm_ccc", "x86_intrcc", "avr_intrcc", [86] = "avr_builtincc", "amdgpu_vscc", "amdgpu_gscc",
    [90] = "amdgpu_cscc", "amdgpu_kernelcc", "x86_regcallcc", "amdgpu_hscc", "msp430_builtincc",
    "amdgpu_lscc", "amdgpu_escc", "aarch64_vectorcallcc", "aarch64_sve_vectorcallcc",
    "wasm_emscripten_invokecc", "amdgpu_gfxcc", "m68k_intrcc"};

#define BY_VALUE(...) {LIST(const char *const, __VA_ARGS__)}
static const struct Enumerators {
    uint32_t count;
    const char *const *names; // MLIR's own; where there is none, the word is LLVM's
    const Keyword *words;
    const uint8_t *codes; // the IR's number for each of MLIR's, if they differ
} enumerations[ENUM_FASTMATH] = {
    [ENUM_LINKAGE] = {LINKAGE_COUNT, NULL, linkage_names},
    [ENUM_ICMP] = {10, NULL, predicate_names, (const uint8_t[]){ICMP_EQ, ICMP_NE, ICMP_SLT,
        ICMP_SLE, ICMP_SGT, ICMP_SGE, ICMP_ULT, ICMP_ULE, ICMP_UGT, ICMP_UGE}},
    [ENUM_FCMP] = {16, (const char *const[16]){"_false", [15] = "_true"}, predicate_names,
        (const uint8_t[]){FCMP_FALSE, FCMP_OEQ, FCMP_OGT, FCMP_OGE, FCMP_OLT, FCMP_OLE, FCMP_ONE,
        FCMP_ORD, FCMP_UEQ, FCMP_UGT, FCMP_UGE, FCMP_ULT, FCMP_ULE, FCMP_UNE, FCMP_UNO, FCMP_TRUE}},
    // The gap is for C++'s consume.
    [ENUM_ORDERING] = {8, (const char *const[8]){"not_atomic"}, ordering_names, (const uint8_t[]){
        ORDERING_NONE, ORDERING_UNORDERED, ORDERING_MONOTONIC, [4] = ORDERING_ACQUIRE,
        ORDERING_RELEASE, ORDERING_ACQ_REL, ORDERING_SEQ_CST}},
    [ENUM_ATOMIC_OP] = {ATOMIC_FMINIMUM + 1, (const char *const[ATOMIC_OP_COUNT]){
        [ATOMIC_AND] = "_and", [ATOMIC_OR] = "_or", [ATOMIC_XOR] = "_xor"}, atomic_op_names},
    [ENUM_CCONV] = {COUNT_OF(conventions), conventions},
    [ENUM_TAIL_CALL] = BY_VALUE("none", "tail", "musttail", "notail"),
    [ENUM_FRAME_POINTER] = BY_VALUE("none", "non-leaf", "all", "reserved", "non-leaf-no-reserve"),
    [ENUM_UWTABLE] = BY_VALUE("none", "sync", "async"),
    [ENUM_EMISSION] = BY_VALUE("None", "Full", "LineTablesOnly", "DebugDirectivesOnly"),
    [ENUM_FLAG_BEHAVIOR] = BY_VALUE(NULL, "error", "warning", "require", "override", "append",
        "append_unique", "max", "min"),
    [ENUM_VISIBILITY] = BY_VALUE("", "hidden", "protected"),
    [ENUM_UNNAMED_ADDRESS] = BY_VALUE("", "local_unnamed_addr", "unnamed_addr"),
    [ENUM_ASM_DIALECT] = BY_VALUE("att", "intel"),
    [ENUM_ROUNDING] = BY_VALUE("towardzero", "tonearest", "upward", "downward", "tonearestaway",
        NULL, NULL, "dynamic"),
    [ENUM_EXCEPTIONS] = BY_VALUE("ignore", "maytrap", "strict"),
};

typedef struct Flag {
    const char *name;
    uint32_t bits;
} Flag;

#define AS_ROW(name, bits) {#name, bits},

// The first row of each is for no bits, and a group stands before its parts.
static const struct FlagSet {
    const char *separator;
    bool is_quoted; // when there are several
    uint32_t count;
    const Flag *flags;
} flag_sets[] = {
    {", ", false, LIST(const Flag, {"none", 0}, {"fast", 127}, {"nnan", 1}, {"ninf", 2}, {"nsz", 4},
        {"arcp", 8}, {"contract", 16}, {"afn", 32}, {"reassoc", 64})},
    {", ", false, LIST(const Flag, {"none", 0}, {"nsw", 1}, {"nuw", 2})},
    {"|", false, LIST(const Flag, {"none", 0}, {"inbounds", 3}, {"inbounds_flag", 1}, {"nusw", 2},
        {"nuw", 4})},
    {"|", true, LIST(const Flag, {"Zero", 0}, {"Public", 3}, {"Protected", 2}, {"Private", 1},
        {"Bit0", 1}, {"Bit1", 2}, LOW_DEBUG_FLAGS(AS_ROW) {"MultipleInheritance", 1 << 16},
        {"VirtualInheritance", 1 << 16}, HIGH_DEBUG_FLAGS(AS_ROW))},
    {"|", true, LIST(const Flag, {"", 0}, SUBPROGRAM_FLAGS(AS_ROW))},
};
// clang-format on

static bool are_flags(Enumeration which) {
    return which >= ENUM_FASTMATH && which < ENUM_COMDAT;
}

static const struct FlagSet *flag_set(Enumeration which) {
    return &flag_sets[which - ENUM_FASTMATH];
}

static Names family_of(Enumeration which) {
    static const uint8_t families[] = {
        [ENUM_COMDAT] = NAMES_COMDAT,          [ENUM_NAME_TABLE] = NAMES_NAME_TABLE,
        [ENUM_MOD_REF] = NAMES_ACCESS,         [ENUM_DW_TAG] = NAMES_TAG,
        [ENUM_DW_ATE] = NAMES_ENCODING,        [ENUM_DW_LANG] = NAMES_LANGUAGE,
        [ENUM_DW_CC] = NAMES_DWARF_CONVENTION, [ENUM_DW_OP] = NAMES_OPERATION};
    return families[which];
}

uint8_t enumerator_to_code(Enumeration which, uint64_t value) {
    return enumerations[which].codes ? enumerations[which].codes[value] : (uint8_t)value;
}

uint64_t enumerator_from_code(Enumeration which, uint8_t code) {
    uint64_t value = 0;
    while (enumerator_to_code(which, value) != code)
        value++;
    return value;
}

const char *enumerator_name(Enumeration which, uint64_t value) {
    const struct Enumerators *all = &enumerations[which];
    if (value >= all->count)
        return NULL;
    if (all->names && all->names[value])
        return all->names[value];
    const char *word = all->words ? all->words[enumerator_to_code(which, value)] : "";
    return *word ? word : NULL;
}

static bool enumerator_value(Enumeration which, Str name, uint64_t *value) {
    if (which >= ENUM_COMDAT)
        return names_find(family_of(which), name, value);
    uint32_t count = are_flags(which) ? flag_set(which)->count : enumerations[which].count;
    for (uint32_t i = 0; i < count && name.length; i++) {
        const Flag *flag = are_flags(which) ? &flag_set(which)->flags[i] : NULL;
        const char *known = flag ? flag->name : enumerator_name(which, i);
        if (known && *known == *name.data && str_is(name, known)) {
            *value = flag ? flag->bits : i;
            return true;
        }
    }
    return false;
}

uint64_t known_flags(Enumeration which) {
    uint64_t bits = 0;
    for (uint32_t i = 0; i < flag_set(which)->count; i++)
        bits |= flag_set(which)->flags[i].bits;
    return bits;
}

bool enumerator_has_name(Enumeration which, uint64_t value) {
    return which >= ENUM_COMDAT ? names_at(family_of(which), value).length > 0
                                : enumerator_name(which, value) != NULL;
}

bool enumerator_is_valid(Enumeration which, uint64_t value) {
    if (are_flags(which))
        return !(value & ~known_flags(which));
    return which >= ENUM_DW_TAG ? value <= UINT32_MAX : enumerator_has_name(which, value);
}

bool parser_take_enumerator(Parser *p, Enumeration which, uint64_t *value) {
    Str word = parser_peek_word(p);
    if (!word.length || !enumerator_value(which, word, value))
        return false;
    if (are_flags(which))
        *value = parse_enumerator(p, which);
    else
        parser_advance(p, word.length);
    return true;
}

static uint64_t known_value(Parser *p, Enumeration which, Str name, const char *where) {
    uint64_t value = 0;
    while (str_take_prefix(&name, " ") || str_take_suffix(&name, " ")) {
    }
    if (!enumerator_value(which, name, &value))
        parser_fail_at(p, where, "'%.*s' is not one of the names that may stand here",
                       STR_ARG(name));
    return value;
}

uint64_t parse_enumerator(Parser *p, Enumeration which) {
    const char *where = p->cursor;
    if (which >= ENUM_DW_TAG && !is_word_start(parser_peek(p)))
        return parse_unsigned(p, UINT32_MAX);
    if (!are_flags(which))
        return known_value(p, which, parse_word_or_string(p), where);
    const struct FlagSet *set = flag_set(which);
    uint64_t bits = 0;
    do {
        for (Str list = parse_word_or_string(p); list.length;)
            bits |= known_value(p, which, str_take_until(&list, *set->separator), where);
    } while (parser_take(p, *set->separator));
    return bits;
}

static void print_flags(Printer *p, const struct FlagSet *set, uint64_t bits) {
    bool quotes = set->is_quoted;
    for (uint32_t i = 0; i < set->count; i++)
        quotes &= bits != set->flags[i].bits;
    print_text(p, quotes ? "\"" : bits ? "" : set->flags[0].name);
    const char *separator = "";
    for (const Flag *flag = set->flags + 1; flag < set->flags + set->count; flag++) {
        if ((bits & flag->bits) != flag->bits)
            continue;
        print_text(p, separator);
        print_text(p, flag->name);
        separator = set->separator;
        bits &= ~(uint64_t)flag->bits;
    }
    print_text(p, quotes ? "\"" : "");
}

void print_enumerator(Printer *p, Enumeration which, uint64_t value) {
    Str shared = which >= ENUM_COMDAT ? names_at(family_of(which), value) : STR("");
    if (shared.length) {
        print_text(p, names_of(family_of(which)).prefix);
        text_put_str(&p->out, shared);
    } else if (are_flags(which)) {
        print_flags(p, flag_set(which), value);
    } else if (which < ENUM_COMDAT && enumerator_name(which, value)) {
        print_word_or_string(p, str_from(enumerator_name(which, value)));
    } else {
        text_put_unsigned(&p->out, value);
    }
}
