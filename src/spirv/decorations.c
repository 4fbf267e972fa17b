// What attributes, linkage and metadata say of functions, parameters and variables.
#include "spirv/core.h"

#include "ir/metadata.h"
#include "target/decorations.h"

// SPV_EXT_optnone has the values of SPV_INTEL_optnone.
enum { CONTROL_OPT_NONE = SpvFunctionControlOptNoneINTELMask };

static const struct {
    char name[12];
    uint8_t type; // of the values that it suits
    SpvFunctionParameterAttribute attribute;
} parameter_attributes[] = {
    {"byval", TYPE_POINTER, SpvFunctionParameterAttributeByVal},
    {"noalias", TYPE_POINTER, SpvFunctionParameterAttributeNoAlias},
    {"readonly", TYPE_POINTER, SpvFunctionParameterAttributeNoWrite},
    {"signext", TYPE_INTEGER, SpvFunctionParameterAttributeSext},
    {"sret", TYPE_POINTER, SpvFunctionParameterAttributeSret},
    {"zeroext", TYPE_INTEGER, SpvFunctionParameterAttributeZext},
};

void decorate_linkage(Emitter *e, Id id, const Symbol *symbol, bool is_defined) {
    Str name = symbol_linkage_name(e, symbol);
    if (is_defined && (symbol_is_local(symbol) || !name.length ||
                       symbol->linkage == LINKAGE_AVAILABLE_EXTERNALLY))
        return;
    uint32_t linkage = is_defined ? SpvLinkageTypeExport : SpvLinkageTypeImport;
    if ((symbol->linkage == LINKAGE_LINKONCE_ODR || symbol->linkage == LINKAGE_WEAK_ODR) &&
        target_allows(e->target, SPV_KHR_linkonce_odr)) {
        require_extension(&e->w, SPV_KHR_linkonce_odr, "linkonce_odr");
        linkage = SpvLinkageTypeLinkOnceODR;
    }
    require_capability(&e->w, SpvCapabilityLinkage);
    if (!is_new_decoration(&e->w, id, SpvDecorationLinkageAttributes, 0))
        return;
    uint32_t start = begin_instruction(&e->w, SECTION_DECORATIONS, SpvOpDecorate);
    put_words(&e->w, SECTION_DECORATIONS, WORDS(id, SpvDecorationLinkageAttributes));
    put_string(&e->w, SECTION_DECORATIONS, name);
    put_words(&e->w, SECTION_DECORATIONS, 1, &linkage);
    end_instruction(&e->w, SECTION_DECORATIONS, start);
}

static bool passes_three_integers(const Type *function) {
    for (uint32_t i = 0; i <= function->count; i++) {
        const Type *type = i < function->count ? function->members[i] : function->element;
        if (type_lanes(type) == 3 && type_is_integer(type->element))
            return true;
    }
    return false;
}

SpvFunctionControlMask function_control(Emitter *e, const Symbol *function) {
    uint32_t control = 0;
    if (function_attribute(function, "noinline"))
        control = SpvFunctionControlDontInlineMask;
    else if (function_attribute(function, "alwaysinline"))
        control = SpvFunctionControlInlineMask;
    // Intel's CPU runtime computes wrong values in such a function unless it may inline it.
    if (passes_three_integers(function->value_type))
        control &= ~(uint32_t)SpvFunctionControlDontInlineMask;
    // memory(read) gets nothing: Const would promise that no memory is read.
    const Attr *memory = function_attribute(function, "memory");
    if (attr_is(memory, ATTR_INTEGER) && memory->number == 0)
        control |= SpvFunctionControlPureMask;
    Extension optnone =
        target_allows(e->target, SPV_EXT_optnone) ? SPV_EXT_optnone : SPV_INTEL_optnone;
    if (target_allows(e->target, optnone) && function_attribute(function, "optnone")) {
        require_extension(&e->w, optnone, "optnone");
        require_capability(&e->w, SpvCapabilityOptNoneINTEL);
        control |= CONTROL_OPT_NONE;
    }
    return control;
}

static void decorate_by_attributes(Emitter *e, Id id, const Type *type, const Attr *set) {
    for (size_t i = 0; set && i < COUNT_OF(parameter_attributes); i++)
        if (type->kind == parameter_attributes[i].type && !type_is_bool(type) &&
            dictionary_find(set, str_from(parameter_attributes[i].name)))
            decorate(&e->w, id, SpvDecorationFuncParamAttr,
                     WORDS(parameter_attributes[i].attribute));
}

// Intel's GPUs trade threads for registers. DPC++ asks for 0 (as needed), 1 (few) or 2 (many),
// which their compiler reads from a UserSemantic; or else for a count, or by a name.
static void write_register_hint(Emitter *e, Id kernel, const Attr *hint) {
    enum { AS_USUAL = 3 };
    static const char semantics[AS_USUAL][20] = {"num-thread-per-eu 0", "num-thread-per-eu 8",
                                                 "num-thread-per-eu 4"};
    uint64_t count = attr_number(tuple_count(hint) ? tuple_item(hint, 0) : hint);
    if (attr_is(hint, ATTR_INTEGER) && count < AS_USUAL &&
        target_can_use(e->target, "Decoration", SpvDecorationUserSemantic)) {
        Attr *text = attr_string(e->ctx, str_from(semantics[count]));
        write_with_metadata(e, SECTION_DECORATIONS, kernel, SpvDecorationUserSemantic,
                            node_tuple(e->ctx, 1, &text), 0);
    }
    bool is_named = str_is(attr_str(hint), "AutoINTEL");
    if ((count <= AS_USUAL && !is_named) || e->target->max_version < SPIRV_VERSION(1, 2) ||
        !target_allows(e->target, SPV_INTEL_maximum_registers))
        return;
    SpvExecutionMode mode = is_named ? SpvExecutionModeNamedMaximumRegistersINTEL
                                     : SpvExecutionModeMaximumRegistersINTEL;
    require_version(&e->w, SPIRV_VERSION(1, 2), "a count of registers");
    require_for_enumerant(e, "ExecutionMode", mode);
    write_instruction(
        &e->w, SECTION_EXECUTION_MODES, SpvOpExecutionMode,
        WORDS(kernel, mode,
              is_named ? SpvNamedMaximumNumberOfRegistersAutoINTEL : (uint32_t)count));
}

void decorate_function(Emitter *e, Id id, Symbol *function) {
    write_name(&e->w, id, function_debug_name(e, function));
    if (!target_has(e->target, KERNEL_DECORATIONS))
        return;
    if (!is_kernel(function))
        decorate_linkage(e, id, function, function_is_defined(function));
    else
        write_register_hint(e, id,
                            tuple_item(op_attachment(function->op, "!RegisterAllocMode"), 0));
    if (type_is_integer(function->value_type->element))
        decorate_by_attributes(e, id, function->value_type->element,
                               attributes_at(function->attributes, ATTRIBUTES_OF_RESULT));
    if (function_attribute(function, "referenced-indirectly") && !is_kernel(function) &&
        target_allows(e->target, SPV_INTEL_function_pointers)) {
        require_extension(&e->w, SPV_INTEL_function_pointers, "referenced-indirectly");
        require_capability(&e->w, SpvCapabilityIndirectReferencesINTEL);
        decorate(&e->w, id, SpvDecorationReferencedIndirectlyINTEL, 0, NULL);
    }
    decorate_from_metadata(e, id, ON_FUNCTION, op_attachment(function->op, DECORATIONS));
}

static void decorate_pointer(Emitter *e, Id id, const Attr *set) {
    if (e->target->is_amd && dictionary_find(set, STR("byref")))
        decorate(&e->w, id, SpvDecorationFuncParamAttr, WORDS(SpvFunctionParameterAttributeByVal));
    uint64_t alignment = attr_number(dictionary_find(set, STR("align")));
    if (is_power_of_two(alignment) && alignment <= UINT32_MAX)
        decorate(&e->w, id, SpvDecorationAlignment, WORDS((uint32_t)alignment));
    uint64_t size = attr_number(dictionary_find(set, STR("dereferenceable")));
    if (size && size <= UINT32_MAX && e->target->max_version >= SPIRV_VERSION(1, 1)) {
        require_version(&e->w, SPIRV_VERSION(1, 1), "dereferenceable");
        decorate(&e->w, id, SpvDecorationMaxByteOffset, WORDS((uint32_t)size));
    }
}

void decorate_parameter(Emitter *e, Id id, Symbol *function, uint32_t position) {
    if (!target_has(e->target, KERNEL_DECORATIONS))
        return;
    const Type *type = function->value_type->members[position];
    const Attr *set = attributes_at(function->attributes, ATTRIBUTES_OF_PARAMS + position);
    decorate_by_attributes(e, id, type, set);
    if (type_is_pointer(type))
        decorate_pointer(e, id, set);
    const Op *op = function->op;
    if (!op->attachments)
        return;
    if (str_contains(attr_str(tuple_item(op_attachment(op, "!kernel_arg_type_qual"), position)),
                     "volatile"))
        decorate(&e->w, id, SpvDecorationVolatile, 0, NULL);
    decorate_from_metadata(e, id,
                           ON_PARAMETER | (type_is_pointer(type) ? ON_OBJECT | ON_POINTER : 0),
                           tuple_item(op_attachment(op, "!spirv.ParameterDecorations"), position));
}

// The one declaration of a domain, scope or list.
static Id declare_aliasing(Emitter *e, const Attr *node, SpvOp opcode, uint32_t count,
                           const Id *operands) {
    MapValue *id = map_slot(e->w.arena, &e->alias_ids, (uint64_t)opcode << 32 | node->index);
    if (!id->number) {
        id->number = new_id(&e->w);
        uint32_t start = begin_instruction(&e->w, SECTION_ALIASING, opcode);
        put_words(&e->w, SECTION_ALIASING, WORDS((Id)id->number));
        put_words(&e->w, SECTION_ALIASING, count, operands);
        end_instruction(&e->w, SECTION_ALIASING, start);
    }
    return (Id)id->number;
}

static Id alias_scope(Emitter *e, const Attr *scope) {
    Id domain = declare_aliasing(e, tuple_item(scope, 1), SpvOpAliasDomainDeclINTEL, 0, NULL);
    return declare_aliasing(e, scope, SpvOpAliasScopeDeclINTEL, 1, &domain);
}

Id alias_scope_list(Emitter *e, const Op *op, const char *attachment) {
    if (!target_allows(e->target, SPV_INTEL_memory_access_aliasing))
        return 0;
    const Attr *list = op_attachment(op, attachment);
    uint32_t count = tuple_count(list);
    for (uint32_t i = 0; i < count; i++)
        if (!tuple_count(tuple_item(list->items[i], 1)))
            return 0;
    if (!count)
        return 0;
    require_extension(&e->w, SPV_INTEL_memory_access_aliasing, "an alias scope");
    require_capability(&e->w, SpvCapabilityMemoryAccessAliasingINTEL);
    Id *scopes = NEW_ARRAY(e->local, Id, count);
    for (uint32_t i = 0; i < count; i++)
        scopes[i] = alias_scope(e, list->items[i]);
    return declare_aliasing(e, list, SpvOpAliasScopeListDeclINTEL, count, scopes);
}
