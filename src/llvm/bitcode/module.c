// Reads the outside of a bitcode file and the module's own records. It notes where the bodies of
// functions are, and passes over them.
#include "llvm/bitcode/bitcode.h"
#include "llvm/llvm.h"

typedef enum ModuleRecord {
    RECORD_VERSION = 1,
    RECORD_TRIPLE,
    RECORD_LAYOUT,
    RECORD_ASSEMBLY,
    RECORD_SECTION,
    RECORD_VARIABLE = 7,
    RECORD_FUNCTION,
    RECORD_COLLECTOR = 11,
    RECORD_COMDAT,
    RECORD_ALIAS = 14,
    RECORD_SOURCE_FILENAME = 16,
    RECORD_IFUNC = 18,
} ModuleRecord;

enum { FORMAT_VERSION = 2, WRAPPER_OFFSET_AT = 8, WRAPPER_SIZE = 20 };
static const char bitcode_magic[] = "BC\xC0\xDE";
static const char wrapper_magic[] = "\xDE\xC0\x17\x0B";

// A field of a symbol that takes a constant, which comes later in the file.
typedef struct LateConstant {
    Attr **field;
    uint64_t id;
} LateConstant;

typedef struct ModuleBlock {
    Bitcode *b;
    AttrList sections, collectors, comdats;
    VEC(LateConstant) late;
    VEC(Symbol *) definitions;
    uint32_t bodies_seen;
} ModuleBlock;

bool llvm_is_bitcode(Str bytes) {
    return str_starts_with(bytes, bitcode_magic) || str_starts_with(bytes, wrapper_magic);
}

// ---- Symbols

static Str take_table_string(Bitcode *b) {
    uint64_t offset = bits_take_optional(&b->s);
    uint64_t length = bits_take_optional(&b->s);
    if (offset > b->string_table.length || length > b->string_table.length - offset)
        reader_fail(&b->r, "a name lies outside the table of strings");
    // Names may overlap.
    reader_spend(&b->r, length / 8);
    return (Str){b->string_table.data + offset, length};
}

static uint8_t take_linkage(Bitcode *b) {
    static const uint8_t linkages[] = {
        [1] = LINKAGE_WEAK,          [2] = LINKAGE_APPENDING,
        [3] = LINKAGE_INTERNAL,      [4] = LINKAGE_LINKONCE,
        [7] = LINKAGE_EXTERN_WEAK,   [8] = LINKAGE_COMMON,
        [9] = LINKAGE_PRIVATE,       [10] = LINKAGE_WEAK_ODR,
        [11] = LINKAGE_LINKONCE_ODR, [12] = LINKAGE_AVAILABLE_EXTERNALLY,
        [16] = LINKAGE_WEAK,         [17] = LINKAGE_WEAK_ODR,
        [18] = LINKAGE_LINKONCE,     [19] = LINKAGE_LINKONCE_ODR,
    };
    uint64_t field = bits_take(&b->s);
    return field < COUNT_OF(linkages) ? linkages[field] : LINKAGE_EXTERNAL;
}

// The fields of the records of symbols, after the name and the type.
typedef enum SymbolField {
    SYMBOL_END,
    SYMBOL_ADDRESS_SPACE,
    SYMBOL_ALIGNMENT,
    SYMBOL_ATTRIBUTES,
    SYMBOL_COLLECTOR,
    SYMBOL_COMDAT,
    SYMBOL_CONSTANCY, // and the address space
    SYMBOL_CONVENTION,
    SYMBOL_DECLARED,
    SYMBOL_DLL,
    SYMBOL_DSO_LOCAL,
    SYMBOL_EXTERNAL_VALUE,
    SYMBOL_INITIALIZER,
    SYMBOL_LINKAGE,
    SYMBOL_PARTITION,
    SYMBOL_PERSONALITY,
    SYMBOL_PREFIX,
    SYMBOL_PROLOGUE,
    SYMBOL_SECTION,
    SYMBOL_TARGET,
    SYMBOL_THREAD_LOCAL,
    SYMBOL_UNNAMED,
    SYMBOL_VISIBILITY,
} SymbolField;

static const uint8_t variable_fields[] = {
    SYMBOL_CONSTANCY,  SYMBOL_INITIALIZER,  SYMBOL_LINKAGE,   SYMBOL_ALIGNMENT,      SYMBOL_SECTION,
    SYMBOL_VISIBILITY, SYMBOL_THREAD_LOCAL, SYMBOL_UNNAMED,   SYMBOL_EXTERNAL_VALUE, SYMBOL_DLL,
    SYMBOL_COMDAT,     SYMBOL_ATTRIBUTES,   SYMBOL_DSO_LOCAL, SYMBOL_PARTITION,      SYMBOL_END,
};
static const uint8_t function_fields[] = {
    SYMBOL_CONVENTION,    SYMBOL_DECLARED,   SYMBOL_LINKAGE,   SYMBOL_ATTRIBUTES,  SYMBOL_ALIGNMENT,
    SYMBOL_SECTION,       SYMBOL_VISIBILITY, SYMBOL_COLLECTOR, SYMBOL_UNNAMED,     SYMBOL_PROLOGUE,
    SYMBOL_DLL,           SYMBOL_COMDAT,     SYMBOL_PREFIX,    SYMBOL_PERSONALITY, SYMBOL_DSO_LOCAL,
    SYMBOL_ADDRESS_SPACE, SYMBOL_PARTITION,  SYMBOL_END,
};
static const uint8_t alias_fields[] = {
    SYMBOL_ADDRESS_SPACE, SYMBOL_TARGET,  SYMBOL_LINKAGE,   SYMBOL_VISIBILITY, SYMBOL_DLL,
    SYMBOL_THREAD_LOCAL,  SYMBOL_UNNAMED, SYMBOL_DSO_LOCAL, SYMBOL_PARTITION,  SYMBOL_END,
};
static const uint8_t ifunc_fields[] = {
    SYMBOL_ADDRESS_SPACE, SYMBOL_TARGET,    SYMBOL_LINKAGE, SYMBOL_VISIBILITY,
    SYMBOL_DSO_LOCAL,     SYMBOL_PARTITION, SYMBOL_END,
};

// `id` counts from 1; 0 means none.
static void await_constant(ModuleBlock *m, Attr **field, uint64_t id) {
    if (id)
        vec_push(m->b->r.arena, &m->late, (LateConstant){field, id - 1});
}

static uint8_t known_choice(uint64_t field, uint8_t last) {
    return field <= last ? (uint8_t)field : 0;
}

static void set_field(ModuleBlock *m, Symbol *symbol, SymbolField which, uint64_t field) {
    Bitcode *b = m->b;
    switch (which) {
    case SYMBOL_CONSTANCY:
        symbol->is_constant = field & 1;
        symbol->address.type = reader_pointer_type(&b->r, field >> 2);
        break;
    case SYMBOL_ADDRESS_SPACE:
        symbol->address.type = reader_pointer_type(&b->r, field);
        break;
    case SYMBOL_ALIGNMENT:
        symbol->op->alignment = bc_alignment(b, field);
        break;
    case SYMBOL_ATTRIBUTES:
        symbol->attributes = bc_optional_item(b, &b->attribute_lists, field, "list of attributes");
        break;
    case SYMBOL_COLLECTOR:
        symbol->gc = bc_optional_item(b, &m->collectors, field, "garbage collector");
        break;
    case SYMBOL_COMDAT:
        symbol->comdat = bc_optional_item(b, &m->comdats, field, "comdat");
        break;
    case SYMBOL_SECTION:
        symbol->section = bc_optional_item(b, &m->sections, field, "section");
        break;
    case SYMBOL_CONVENTION:
        symbol->convention = field & MAX_CONVENTION;
        break;
    case SYMBOL_DECLARED:
        if (!field)
            vec_push(b->r.arena, &m->definitions, symbol);
        break;
    case SYMBOL_DSO_LOCAL:
        symbol->dso_local = field;
        break;
    case SYMBOL_EXTERNAL_VALUE:
        symbol->externally_initialized = field;
        break;
    case SYMBOL_INITIALIZER:
    case SYMBOL_TARGET:
        await_constant(m, &symbol->initializer, field + (which == SYMBOL_TARGET));
        break;
    case SYMBOL_PERSONALITY:
        await_constant(m, &symbol->personality, field);
        break;
    case SYMBOL_PREFIX:
        await_constant(m, &symbol->prefix, field);
        break;
    case SYMBOL_PROLOGUE:
        await_constant(m, &symbol->prologue, field);
        break;
    case SYMBOL_DLL:
        symbol->dll_storage = known_choice(field, 2);
        break;
    case SYMBOL_THREAD_LOCAL:
        symbol->thread_local_mode = known_choice(field, 4);
        break;
    case SYMBOL_UNNAMED:
        symbol->unnamed_address = known_choice(field, 2);
        break;
    default:
        symbol->visibility = known_choice(field, 2);
    }
}

static void read_symbol(ModuleBlock *m, Opcode code, const uint8_t *fields) {
    Bitcode *b = m->b;
    Str name = take_table_string(b);
    Type *type = bc_take_type(b);
    if (code == OP_FUNC ? type->kind != TYPE_FUNCTION
                        : code == OP_GLOBAL && !reader_is_value_type(type))
        reader_fail(&b->r, "'%.*s' cannot be of type '%s'", STR_ARG(name), type_text(b->ctx, type));
    Symbol *symbol = module_add(b->r.module, code, name, type, b->r.module->layout.program_space);
    if (symbol->name->count != name.length)
        reader_fail(&b->r, "'%.*s' is defined twice", STR_ARG(name));
    // Later LLVMs add fields at the end, and short records leave them out.
    for (; *fields && bits_left(&b->s); fields++) {
        if (*fields == SYMBOL_LINKAGE) {
            symbol->linkage = take_linkage(b);
        } else if (*fields == SYMBOL_PARTITION) {
            Str partition = take_table_string(b);
            symbol->partition = partition.length ? attr_string(b->ctx, partition) : NULL;
        } else {
            set_field(m, symbol, *fields, bits_take(&b->s));
        }
    }
    vec_push(b->r.arena, &b->values, symbol_value(symbol));
}

static void read_comdat(ModuleBlock *m) {
    Bitcode *b = m->b;
    Attr *name = attr_string(b->ctx, take_table_string(b));
    Comdat comdat = {name, known_choice(bits_take(&b->s) - 1, 4)};
    vec_push(b->r.arena, &m->comdats, name);
    vec_push(&b->ctx->arena, &b->r.module->comdats, comdat);
}

// ---- The module

static Attr *take_string_attr(Bitcode *b) {
    return attr_string(b->ctx, bits_take_string(&b->s, bits_left(&b->s)));
}

static void read_record(ModuleBlock *m) {
    Bitcode *b = m->b;
    Module *module = b->r.module;
    switch (b->s.code) {
    case RECORD_VERSION:
        if (bits_take(&b->s) != FORMAT_VERSION)
            reader_fail(&b->r, "its format is not that of LLVM 14 to 23");
        break;
    case RECORD_TRIPLE:
    case RECORD_LAYOUT:
        *(b->s.code == RECORD_TRIPLE ? &module->triple : &module->layout_text) =
            attr_str(take_string_attr(b));
        reader_update_layout(&b->r);
        break;
    case RECORD_ASSEMBLY:
        module->assembly = attr_str(take_string_attr(b));
        break;
    case RECORD_SOURCE_FILENAME:
        module->source_filename = attr_str(take_string_attr(b));
        break;
    case RECORD_SECTION:
        vec_push(b->r.arena, &m->sections, take_string_attr(b));
        break;
    case RECORD_COLLECTOR:
        vec_push(b->r.arena, &m->collectors, take_string_attr(b));
        break;
    case RECORD_COMDAT:
        read_comdat(m);
        break;
    case RECORD_VARIABLE:
        read_symbol(m, OP_GLOBAL, variable_fields);
        break;
    case RECORD_FUNCTION:
        read_symbol(m, OP_FUNC, function_fields);
        break;
    case RECORD_ALIAS:
        read_symbol(m, OP_ALIAS, alias_fields);
        break;
    case RECORD_IFUNC:
        read_symbol(m, OP_IFUNC, ifunc_fields);
        break;
    default:
        break;
    }
}

static void read_strings(Bitcode *b, AttrList *list) {
    for (BitBlock block = bits_enter(&b->s, b->s.code); bits_next_record(&b->s, &block);)
        vec_push(b->r.arena, list, take_string_attr(b));
}

// The bodies come in the order of their functions.
static void note_body(ModuleBlock *m) {
    if (m->bodies_seen == m->definitions.count)
        reader_fail(&m->b->r, "it has more bodies than functions");
    Symbol *function = m->definitions.items[m->bodies_seen++];
    // Many bodies can share one long list of parameters.
    reader_spend(&m->b->r, function->value_type->count);
    function->pending_body = m->b->s.position;
    bits_skip_block(&m->b->s);
}

static void read_inner_block(ModuleBlock *m) {
    Bitcode *b = m->b;
    switch (b->s.code) {
    case BLOCK_INFO:
        bits_read_block_info(&b->s);
        break;
    case BLOCK_TYPES:
        bc_read_types(b);
        break;
    case BLOCK_ATTRIBUTE_GROUPS:
        bc_read_attribute_groups(b);
        break;
    case BLOCK_ATTRIBUTE_LISTS:
        bc_read_attribute_lists(b);
        break;
    case BLOCK_CONSTANTS:
        bc_read_constants(b);
        break;
    case BLOCK_METADATA:
        bc_read_metadata(b);
        break;
    case BLOCK_METADATA_KINDS:
        bc_read_metadata_kinds(b);
        break;
    case BLOCK_BUNDLE_TAGS:
        read_strings(b, &b->bundle_tags);
        break;
    case BLOCK_SYNC_SCOPES:
        read_strings(b, &b->sync_scopes);
        break;
    case BLOCK_FUNCTION:
        note_body(m);
        break;
    default:
        bits_skip_block(&b->s);
    }
}

static void read_module(Bitcode *b) {
    ModuleBlock m = {.b = b};
    BitBlock block = bits_enter(&b->s, BLOCK_MODULE);
    for (Entry entry; (entry = bits_next(&b->s, &block)) != ENTRY_END;) {
        if (entry == ENTRY_RECORD)
            read_record(&m);
        else
            read_inner_block(&m);
    }
    if (m.bodies_seen < m.definitions.count)
        reader_fail(&b->r, "the body of '%.*s' is missing",
                    STR_ARG(symbol_name(m.definitions.items[m.bodies_seen])));
    for (uint32_t i = 0; i < m.late.count; i++)
        *m.late.items[i].field = bc_constant(b, m.late.items[i].id);
}

// ---- The file

static Str unwrap(Bitcode *b, Str bytes) {
    uint32_t extent[2] = {0}; // offset and size
    if (str_starts_with(bytes, wrapper_magic) && bytes.length >= WRAPPER_SIZE) {
        memcpy(extent, bytes.data + WRAPPER_OFFSET_AT, sizeof extent);
        if ((uint64_t)extent[0] + extent[1] <= bytes.length)
            bytes = (Str){bytes.data + extent[0], extent[1]};
    }
    if (!str_starts_with(bytes, bitcode_magic))
        reader_fail(&b->r, "its wrapper is cut short or damaged");
    return bytes;
}

static void read_string_table(Bitcode *b) {
    for (BitBlock block = bits_enter(&b->s, BLOCK_STRING_TABLE); bits_next_record(&b->s, &block);)
        b->string_table = b->s.blob;
}

// Returns where the module is. Its names are in a block that follows it.
static uint64_t scan_file(Bitcode *b) {
    Stream *s = &b->s;
    BitBlock file = {.end = 8 * s->size, .width = 2};
    uint64_t module = 0;
    s->position = 32;
    // What follows the last block is padding.
    while (s->position + 64 < file.end && (bits_peek(s, s->position) & 3) == ID_BLOCK) {
        bits_next(s, &file);
        if (s->code == BLOCK_MODULE && module)
            reader_fail(&b->r, "it holds several modules" NOTE
                               "split it with llvm-modextract, and give Spry the parts");
        if (s->code == BLOCK_MODULE)
            module = s->position;
        if (s->code == BLOCK_STRING_TABLE)
            read_string_table(b);
        else
            bits_skip_block(s);
    }
    if (!module)
        reader_fail(&b->r, "it is cut short, or holds no module");
    return module;
}

Module *llvm_read_bitcode(Context *ctx, Str bytes) {
    Arena *arena = arena_open(ctx->host);
    Bitcode *b = NEW(arena, Bitcode);
    b->ctx = ctx;
    b->r.arena = arena;
    reader_init(&b->r, ctx, bytes.length, false);
    b->r.module->load_body = bc_load_body;
    b->r.module->reader = b;
    bytes = unwrap(b, bytes);
    b->s = (Stream){.r = &b->r, .bytes = (const uint8_t *)bytes.data, .size = bytes.length};
    b->s.blob = b->string_table = STR("");
    vec_reserve(arena, &b->s.fields, MAX_ABBREVIATION_FIELDS);
    b->s.position = scan_file(b);
    read_module(b);
    b->forms = bc_quick_forms(b->s.shared[BLOCK_FUNCTION]);
    reader_finish_symbols(&b->r);
    return b->r.module;
}
