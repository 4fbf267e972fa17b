// The names of the LLVM dialect's enumerators and flags. The values are MLIR's.
#include "mlir/dialects/schema.h"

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
static const struct {
    uint32_t count;
    const char *const *names;
} enumerations[ENUM_FASTMATH] = {
    [ENUM_CCONV] = {COUNT_OF(conventions), conventions},
    [ENUM_LINKAGE] = BY_VALUE("external", "available_externally", "linkonce", "linkonce_odr",
        "weak", "weak_odr", "appending", "internal", "private", "extern_weak", "common"),
    [ENUM_COMDAT] = BY_VALUE("any", "exactmatch", "largest", "nodeduplicate", "samesize"),
    [ENUM_TAIL_CALL] = BY_VALUE("none", "tail", "musttail", "notail"),
    [ENUM_FRAME_POINTER] = BY_VALUE("none", "non-leaf", "all", "reserved", "non-leaf-no-reserve"),
    [ENUM_UWTABLE] = BY_VALUE("none", "sync", "async"),
    [ENUM_EMISSION] = BY_VALUE("None", "Full", "LineTablesOnly", "DebugDirectivesOnly"),
    [ENUM_NAME_TABLE] = BY_VALUE("Default", "GNU", "None", "Apple"),
    [ENUM_MOD_REF] = BY_VALUE("none", "read", "write", "readwrite"),
    [ENUM_FLAG_BEHAVIOR] = BY_VALUE(NULL, "error", "warning", "require", "override", "append",
        "append_unique", "max", "min"),
    [ENUM_VISIBILITY] = BY_VALUE("", "hidden", "protected"),
    [ENUM_UNNAMED_ADDRESS] = BY_VALUE("", "local_unnamed_addr", "unnamed_addr"),
    [ENUM_ICMP] = BY_VALUE("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"),
    [ENUM_FCMP] = BY_VALUE("_false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt",
        "uge", "ult", "ule", "une", "uno", "_true"),
    [ENUM_ORDERING] = BY_VALUE("not_atomic", "unordered", "monotonic", NULL, "acquire", "release",
        "acq_rel", "seq_cst"),
    [ENUM_ATOMIC_OP] = BY_VALUE("xchg", "add", "sub", "_and", "nand", "_or", "_xor", "max", "min",
        "umax", "umin", "fadd", "fsub", "fmax", "fmin", "uinc_wrap", "udec_wrap", "usub_cond",
        "usub_sat", "fmaximum", "fminimum"),
    [ENUM_ASM_DIALECT] = BY_VALUE("att", "intel"),
    [ENUM_ROUNDING] = BY_VALUE("towardzero", "tonearest", "upward", "downward", "tonearestaway",
        NULL, NULL, "dynamic"),
    [ENUM_EXCEPTIONS] = BY_VALUE("ignore", "maytrap", "strict"),
};

typedef struct Flag {
    const char *name;
    uint32_t bits;
} Flag;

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
        {"Bit0", 1}, {"Bit1", 2}, {"FwdDecl", 1 << 2}, {"AppleBlock", 1 << 3},
        {"ReservedBit4", 1 << 4}, {"Virtual", 1 << 5}, {"Artificial", 1 << 6}, {"Explicit", 1 << 7},
        {"Prototyped", 1 << 8}, {"ObjcClassComplete", 1 << 9}, {"ObjectPointer", 1 << 10},
        {"Vector", 1 << 11}, {"StaticMember", 1 << 12}, {"LValueReference", 1 << 13},
        {"RValueReference", 1 << 14}, {"ExportSymbols", 1 << 15}, {"SingleInheritance", 1 << 16},
        {"MultipleInheritance", 1 << 16}, {"VirtualInheritance", 1 << 16},
        {"IntroducedVirtual", 1 << 18}, {"BitField", 1 << 19}, {"NoReturn", 1 << 20},
        {"TypePassByValue", 1 << 22}, {"TypePassByReference", 1 << 23}, {"EnumClass", 1 << 24},
        {"Thunk", 1 << 25}, {"NonTrivial", 1 << 26}, {"BigEndian", 1 << 27},
        {"LittleEndian", 1 << 28}, {"AllCallsDescribed", 1 << 29})},
    {"|", true, LIST(const Flag, {"", 0}, {"Virtual", 1}, {"PureVirtual", 2}, {"LocalToUnit", 4},
        {"Definition", 8}, {"Optimized", 16}, {"Pure", 32}, {"Elemental", 64}, {"Recursive", 128},
        {"MainSubprogram", 256}, {"Deleted", 512}, {"ObjCDirect", 2048})},
};
// clang-format on

static bool are_flags(Enumeration which) {
    return which >= ENUM_FASTMATH && which < ENUM_DW_TAG;
}

static const struct FlagSet *flag_set(Enumeration which) {
    return &flag_sets[which - ENUM_FASTMATH];
}

static Names dwarf_family(Enumeration which) {
    static const Names families[] = {NAMES_TAG, NAMES_ENCODING, NAMES_LANGUAGE,
                                     NAMES_DWARF_CONVENTION, NAMES_OPERATION};
    return families[which - ENUM_DW_TAG];
}

const char *enumerator_name(Enumeration which, uint64_t value) {
    return value < enumerations[which].count ? enumerations[which].names[value] : NULL;
}

bool enumerator_value(Enumeration which, Str name, uint64_t *value) {
    if (which >= ENUM_DW_TAG)
        return names_find(dwarf_family(which), name, value);
    uint32_t count = are_flags(which) ? flag_set(which)->count : enumerations[which].count;
    for (uint32_t i = 0; i < count && name.length; i++) {
        const Flag *flag = are_flags(which) ? &flag_set(which)->flags[i] : NULL;
        const char *known = flag ? flag->name : enumerations[which].names[i];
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
    return which >= ENUM_DW_TAG ? names_at(dwarf_family(which), value).length > 0
                                : enumerator_name(which, value) != NULL;
}

bool enumerator_is_valid(Enumeration which, uint64_t value) {
    if (are_flags(which))
        return !(value & ~known_flags(which));
    return which >= ENUM_DW_TAG ? value <= UINT32_MAX : enumerator_name(which, value) != NULL;
}

bool parser_take_enumerator(Parser *p, Enumeration which, uint64_t *value) {
    Str word = parser_peek_word(p);
    if (!word.length || !enumerator_value(which, word, value))
        return false;
    *value = parse_enumerator(p, which);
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
    Str dwarf = which >= ENUM_DW_TAG ? names_at(dwarf_family(which), value) : STR("");
    if (dwarf.length) {
        print_text(p, names_of(dwarf_family(which)).prefix);
        text_put_str(&p->out, dwarf);
    } else if (are_flags(which)) {
        print_flags(p, flag_set(which), value);
    } else if (which < ENUM_DW_TAG && enumerator_name(which, value)) {
        print_word_or_string(p, str_from(enumerator_name(which, value)));
    } else {
        text_put_unsigned(&p->out, value);
    }
}
