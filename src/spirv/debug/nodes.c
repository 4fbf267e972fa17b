// Writing debug instructions, and those for files, compilation units and scopes.
#include "spirv/debug/nodes.h"

static const uint64_t in_progress = UINT64_MAX;

static uint64_t key_of(const Attr *node, Role role) {
    return (uint64_t)role << 32 | node->index;
}

void debug_publish(DebugInfo *d, const Attr *node, Role role, Id id) {
    map_slot(d->e->w.arena, &d->ids, key_of(node, role))->number = id ? id : in_progress;
}

Id debug_node(DebugInfo *d, const Attr *node, Role role, Id (*make)(DebugInfo *, const Attr *)) {
    if (!attr_is(node, ATTR_NODE))
        return 0;
    uint64_t known = map_get(&d->ids, key_of(node, role)).number;
    if (known || d->depth == DEEPEST)
        return known == in_progress ? 0 : (Id)known;
    debug_publish(d, node, role, 0);
    d->depth++;
    Id id = make(d, node);
    d->depth--;
    debug_publish(d, node, role, id);
    return id;
}

void add_id(DebugInfo *d, Operands *operands, Id id) {
    vec_push(d->e->local, operands, id);
}

void add_constant(DebugInfo *d, Operands *operands, uint64_t number) {
    add_id(d, operands, emit_u32(d->e, (uint32_t)number));
}

void add_number(DebugInfo *d, Operands *operands, uint64_t number) {
    if (d->format == DEBUG_FORMAT_SHADER)
        add_constant(d, operands, number);
    else
        add_id(d, operands, (uint32_t)number);
}

void add_string(DebugInfo *d, Operands *operands, const Attr *node, Field field) {
    add_id(d, operands, intern_string(&d->e->w, node_string(node, field)));
}

void add_place(DebugInfo *d, Operands *operands, const Attr *node) {
    add_id(d, operands, debug_source(d, node));
    add_number(d, operands, node_number(node, FIELD_LINE));
    add_number(d, operands, node_number(node, FIELD_COLUMN));
}

void add_parent(DebugInfo *d, Operands *operands, const Attr *node) {
    const Attr *scope = node_field(node, FIELD_SCOPE);
    if ((!scope || node_is(scope, NODE_FILE)) && node_field(node, FIELD_UNIT))
        scope = node_field(node, FIELD_UNIT);
    add_id(d, operands, debug_scope(d, scope));
}

Id debug_write(DebugInfo *d, Id id, uint32_t instruction, const Operands *operands) {
    Writer *w = &d->e->w;
    Id nothing = emit_type(d->e, d->e->ctx->void_type);
    id = id ? id : new_id(w);
    uint32_t start = begin_instruction(w, SECTION_DEBUG_INFO, SpvOpExtInst);
    put_words(w, SECTION_DEBUG_INFO, WORDS(nothing, id, d->set, instruction));
    put_words(w, SECTION_DEBUG_INFO, operands->count, operands->items);
    end_instruction(w, SECTION_DEBUG_INFO, start);
    return id;
}

Id debug_intern(DebugInfo *d, uint32_t instruction, Operands *operands) {
    add_id(d, operands, instruction);
    Str key = {(const char *)operands->items, operands->count-- * sizeof(Id)};
    Id id = (Id)strmap_get(&d->interned, key).number;
    if (!id) {
        id = debug_write(d, 0, instruction, operands);
        strmap_slot(d->e->w.arena, &d->interned, arena_copy_str(d->e->w.arena, key))->number = id;
    }
    return id;
}

uint32_t debug_flags(const Attr *node) {
    // The bits of LLVM's DIFlags and DISPFlags.
    static const struct {
        uint8_t field, bit;
        uint32_t flag;
    } flags[] = {
        {FIELD_FLAGS, 0, DEBUG_ENUM(FlagIsPrivate)},
        {FIELD_FLAGS, 1, DEBUG_ENUM(FlagIsProtected)},
        {FIELD_FLAGS, 2, DEBUG_ENUM(FlagFwdDecl)},
        {FIELD_FLAGS, 6, DEBUG_ENUM(FlagArtificial)},
        {FIELD_FLAGS, 7, DEBUG_ENUM(FlagExplicit)},
        {FIELD_FLAGS, 8, DEBUG_ENUM(FlagPrototyped)},
        {FIELD_FLAGS, 10, DEBUG_ENUM(FlagObjectPointer)},
        {FIELD_FLAGS, 12, DEBUG_ENUM(FlagStaticMember)},
        {FIELD_FLAGS, 13, DEBUG_ENUM(FlagLValueReference)},
        {FIELD_FLAGS, 14, DEBUG_ENUM(FlagRValueReference)},
        {FIELD_FLAGS, 22, DEBUG_ENUM(FlagTypePassByValue)},
        {FIELD_FLAGS, 23, DEBUG_ENUM(FlagTypePassByReference)},
        {FIELD_FLAGS, 24, DEBUG_ENUM(FlagIsEnumClass)},
        {FIELD_SP_FLAGS, 2, DEBUG_ENUM(FlagIsLocal)},
        {FIELD_SP_FLAGS, 3, DEBUG_ENUM(FlagIsDefinition)},
        {FIELD_SP_FLAGS, 4, DEBUG_ENUM(FlagIsOptimized)},
        {FIELD_IS_LOCAL, 0, DEBUG_ENUM(FlagIsLocal)},
        {FIELD_IS_DEFINITION, 0, DEBUG_ENUM(FlagIsDefinition)},
    };
    uint32_t result = 0;
    uint64_t bits = 0;
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (!i || flags[i].field != flags[i - 1].field)
            bits = node_number(node, flags[i].field);
        result |= bits >> flags[i].bit & 1 ? flags[i].flag : 0;
    }
    return result;
}

Id debug_none(DebugInfo *d) {
    if (!d->none)
        d->none = debug_write(d, 0, DEBUG_INSTRUCTION(InfoNone), &(Operands){0});
    return d->none;
}

static Id make_path(DebugInfo *d, const Attr *file) {
    Str name = node_string(file, FIELD_FILENAME), folder = node_string(file, FIELD_DIRECTORY);
    bool is_absolute = str_starts_with(name, "/") || (name.length > 1 && name.data[1] == ':');
    if (folder.length && !is_absolute)
        name = arena_format(d->e->w.arena, "%s/%s", folder.data, name.data);
    return intern_string(&d->e->w, name);
}

Id debug_path(DebugInfo *d, const Attr *node) {
    const Attr *file = node_field(node, FIELD_FILE);
    Id path = debug_node(d, file ? file : node_field(d->unit, FIELD_FILE), AS_PATH, make_path);
    return path ? path : intern_string(&d->e->w, STR(""));
}

Id debug_source(DebugInfo *d, const Attr *node) {
    const Attr *file = node_field(node, FIELD_FILE);
    if (!d->source || file != d->source_file) {
        Operands o = {0};
        add_id(d, &o, debug_path(d, node));
        d->source = debug_intern(d, DEBUG_INSTRUCTION(Source), &o);
        d->source_file = file;
    }
    return d->source;
}

static uint64_t dwarf_version(const Module *module) {
    const Attr *version = module_flag(module, "Dwarf Version");
    return version ? attr_number(version) : 4;
}

static SpvSourceLanguage source_language(const Attr *unit) {
    enum { DW_LANG_OPENCL = 0x15, DW_LANG_HLSL = 0x36, DW_LANG_OPENCL_CPP = 0x37 };
    switch (node_number(unit, FIELD_LANGUAGE)) {
    case DW_LANG_OPENCL:
        return SpvSourceLanguageOpenCL_C;
    case DW_LANG_HLSL:
        return SpvSourceLanguageHLSL;
    case DW_LANG_OPENCL_CPP:
        return SpvSourceLanguageCPP_for_OpenCL;
    default:
        return SpvSourceLanguageUnknown;
    }
}

static Id make_unit(DebugInfo *d, const Attr *unit) {
    Operands o = {0};
    add_number(d, &o, SPIRV_VERSION(1, 0));
    add_number(d, &o, dwarf_version(d->e->module));
    add_id(d, &o, debug_source(d, unit));
    add_number(d, &o, source_language(unit));
    return debug_write(d, 0, DEBUG_INSTRUCTION(CompilationUnit), &o);
}

static Id make_function(DebugInfo *d, const Attr *subprogram) {
    Operands o = {0};
    add_string(d, &o, subprogram, FIELD_NAME);
    add_id(d, &o, debug_function_type(d, node_field(subprogram, FIELD_TYPE)));
    add_place(d, &o, subprogram);
    add_parent(d, &o, subprogram);
    add_string(d, &o, subprogram, FIELD_LINKAGE_NAME);
    add_number(d, &o, debug_flags(subprogram));
    add_number(d, &o, node_number(subprogram, FIELD_SCOPE_LINE));
    if (d->format == DEBUG_FORMAT_OPENCL)
        add_id(d, &o, debug_none(d));
    Id id = debug_write(d, 0, DEBUG_INSTRUCTION(Function), &o);
    map_slot(d->e->w.arena, &d->functions, KEY(subprogram))->number =
        d->e->w.sections[SECTION_DEBUG_INFO].count - 1;
    return id;
}

// A block with a name is a namespace.
static Id make_block(DebugInfo *d, const Attr *block) {
    Operands o = {0};
    add_place(d, &o, block);
    add_parent(d, &o, block);
    if (node_kind(block) != NODE_LEXICAL_BLOCK)
        add_string(d, &o, block, FIELD_NAME);
    return debug_write(d, 0, DEBUG_INSTRUCTION(LexicalBlock), &o);
}

static Id make_scope(DebugInfo *d, const Attr *scope) {
    switch (node_kind(scope)) {
    case NODE_COMPILE_UNIT:
        return make_unit(d, scope);
    case NODE_SUBPROGRAM:
        return make_function(d, scope);
    case NODE_LEXICAL_BLOCK:
    case NODE_NAMESPACE:
    case NODE_MODULE:
        return make_block(d, scope);
    default:
        return debug_scope(d, node_field(scope, FIELD_SCOPE));
    }
}

Id debug_scope(DebugInfo *d, const Attr *scope) {
    Id id = node_is(scope, NODE_COMPOSITE_TYPE) ? debug_composite(d, scope)
                                                : debug_node(d, scope, AS_SCOPE, make_scope);
    return id ? id : debug_node(d, d->unit, AS_SCOPE, make_scope);
}
