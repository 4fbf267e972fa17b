// Decorations and execution modes that metadata asks for, checked against the grammar.
#include "spirv/core.h"

#include "ir/metadata.h"
#include "spirv/emitter.h"
#include "target/decorations.h"

// `form` is a letter of grammar_operands.
static void put_metadata_operand(Emitter *e, Section section, char form, const Attr *operand) {
    bool is_number = attr_is(operand, ATTR_INTEGER) || attr_is(operand, ATTR_FLOAT);
    if (form == 's' ? !attr_is(operand, ATTR_STRING) : !is_number)
        fail_at(e->ctx, e->w.op, "a decoration or execution mode lacks %s among its operands",
                form == 's' ? "a string" : "a number");
    if (form == 's')
        put_string(&e->w, section, attr_str(operand));
    else
        put_words(&e->w, section,
                  WORDS(form == 'i' ? emit_u32(e, (uint32_t)operand->number)
                                    : (uint32_t)operand->number));
}

// Intel's decorations and modes for FPGAs, caches and registers. Those between these ranges are for
// floats, for where variables are and for what a pipe is joined to, which changes results.
static bool is_vendor_hint(uint32_t enumerant) {
    static const uint16_t ranges[][2] = {{5825, 5840}, {5883, 5943}, {5945, 5956},
                                         {6148, 6149}, {6151, 6154}, {6172, 6183},
                                         {6190, 6191}, {6442, 6443}, {6461, 6463}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        if (enumerant >= ranges[i][0] && enumerant <= ranges[i][1])
            return true;
    return false;
}

// Those whose last operand is itself an enumerant.
static const struct {
    uint8_t decoration;
    char kind[27];
} enumerated[] = {
    {SpvDecorationBuiltIn, "BuiltIn"},
    {SpvDecorationFuncParamAttr, "FunctionParameterAttribute"},
    {SpvDecorationFPRoundingMode, "FPRoundingMode"},
    {SpvDecorationLinkageAttributes, "LinkageType"},
};

// `end` is just past the operands, which have been written.
static void check_operands(Emitter *e, bool is_mode, uint32_t enumerant, uint32_t *end,
                           const Attr *node) {
    if (is_mode &&
        (enumerant == SpvExecutionModeLocalSize || enumerant == SpvExecutionModeLocalSizeId))
        check_workgroup_size(e->ctx, e->w.op,
                             (uint32_t[]){(uint32_t)node->items[2]->number,
                                          (uint32_t)node->items[3]->number,
                                          (uint32_t)node->items[4]->number});
    if (is_mode)
        return;
    // The flags after Fast need extensions, and only allow more.
    if (enumerant == SpvDecorationFPFastMathMode)
        end[-1] &= 2 * SpvFPFastMathModeFastMask - 1;
    for (size_t i = 0; i < COUNT_OF(enumerated); i++) {
        if (enumerant != enumerated[i].decoration)
            continue;
        if (!grammar_name(enumerated[i].kind, end[-1]))
            fail_at(e->ctx, e->w.op, "SPIR-V has no %s %u", enumerated[i].kind, end[-1]);
        if (enumerant == SpvDecorationLinkageAttributes && end[-1] == SpvLinkageTypeImport)
            fail_at(e->ctx, e->w.op, "a definition cannot be an Import");
        if (!target_has(e->target, SHADERS))
            require_for_enumerant(e, enumerated[i].kind, end[-1]);
    }
}

void write_with_metadata(Emitter *e, Section section, Id id, uint32_t enumerant, const Attr *node,
                         uint32_t skip) {
    bool is_mode = section == SECTION_EXECUTION_MODES;
    const char *kind = is_mode ? "ExecutionMode" : "Decoration";
    const char *forms = grammar_operands(kind, enumerant);
    if (is_vendor_hint(enumerant) && !target_can_use(e->target, kind, enumerant)) {
        warn_at(e->ctx, e->w.op, "%s %u is left out, since it is a hint that needs an extension",
                kind, enumerant);
        return;
    }
    if (!forms)
        fail_at(e->ctx, e->w.op, "SPIR-V has no %s %u", kind, enumerant);
    require_for_enumerant(e, kind, enumerant);
    SpvOp opcode = is_mode ? SpvOpExecutionMode : SpvOpDecorate;
    if (strchr(forms, 'i')) {
        require_version(&e->w, SPIRV_VERSION(1, 2), grammar_name(kind, enumerant));
        opcode = is_mode ? SpvOpExecutionModeId : SpvOpDecorateId;
    }
    uint32_t start = begin_instruction(&e->w, section, opcode), position = skip;
    put_words(&e->w, section, WORDS(id, enumerant));
    for (; *forms; forms++) {
        bool repeats = forms[1] == '*';
        for (uint32_t end = repeats ? tuple_count(node) : position + 1; position < end; position++)
            put_metadata_operand(e, section, *forms, tuple_item(node, position));
        forms += repeats;
    }
    if (position < tuple_count(node))
        fail_at(e->ctx, e->w.op, "%s has too many operands", grammar_name(kind, enumerant));
    end_instruction(&e->w, section, start);
    const Words *words = &e->w.sections[section];
    check_operands(e, is_mode, enumerant, words->items + words->count, node);
}

// Where a decoration of the core may stand. The others of the core are only for Spry to write.
static const uint16_t places[SpvDecorationMaxByteOffsetId + 1] = {
    [SpvDecorationRelaxedPrecision] = ON_STAGE_VARIABLE | ON_RESULT,
    [SpvDecorationBuiltIn] = ON_STAGE_VARIABLE | ON_GLOBAL,
    [SpvDecorationNoPerspective] = ON_STAGE_VARIABLE,
    [SpvDecorationFlat] = ON_STAGE_VARIABLE,
    [SpvDecorationCentroid] = ON_STAGE_VARIABLE,
    [SpvDecorationSample] = ON_STAGE_VARIABLE,
    [SpvDecorationInvariant] = ON_STAGE_VARIABLE,
    [SpvDecorationLocation] = ON_STAGE_VARIABLE,
    [SpvDecorationComponent] = ON_STAGE_VARIABLE,
    [SpvDecorationIndex] = ON_STAGE_VARIABLE,
    [SpvDecorationRestrict] = ON_OBJECT,
    [SpvDecorationAliased] = ON_OBJECT,
    [SpvDecorationVolatile] = ON_OBJECT | ON_STAGE_VARIABLE,
    [SpvDecorationCoherent] = ON_OBJECT,
    [SpvDecorationConstant] = ON_GLOBAL,
    [SpvDecorationSaturatedConversion] = ON_CONVERSION_TO_INTEGER,
    [SpvDecorationFuncParamAttr] = ON_PARAMETER | ON_FUNCTION,
    [SpvDecorationFPRoundingMode] = ON_FLOAT_CONVERSION,
    [SpvDecorationFPFastMathMode] = ON_RESULT,
    [SpvDecorationNoContraction] = ON_RESULT,
    [SpvDecorationLinkageAttributes] = ON_GLOBAL | ON_FUNCTION,
    [SpvDecorationAlignment] = ON_POINTER,
    [SpvDecorationMaxByteOffset] = ON_POINTER,
};

static bool suits(uint32_t decoration, uint32_t place) {
    if (decoration == SpvDecorationNoSignedWrap || decoration == SpvDecorationNoUnsignedWrap)
        return place & ON_WRAPPING;
    if (is_cache_control(decoration))
        return place & ON_POINTER;
    if (is_host_access(decoration))
        return place & ON_GLOBAL;
    return decoration >= COUNT_OF(places) || !grammar_name("Decoration", decoration) ||
           (places[decoration] & place);
}

// Whether the decoration only allows a driver more, so that a module is as right without it.
static bool is_permission(uint32_t decoration) {
    static const uint16_t permissions[] = {
        SpvDecorationRelaxedPrecision, SpvDecorationRestrict,       SpvDecorationConstant,
        SpvDecorationNonWritable,      SpvDecorationNonReadable,    SpvDecorationUniform,
        SpvDecorationFPFastMathMode,   SpvDecorationAlignment,      SpvDecorationMaxByteOffset,
        SpvDecorationNoSignedWrap,     SpvDecorationNoUnsignedWrap,
    };
    for (size_t i = 0; i < COUNT_OF(permissions); i++)
        if (decoration == permissions[i])
            return true;
    return is_cache_control(decoration);
}

void decorate_from_metadata(Emitter *e, Id id, uint32_t place, const Attr *list) {
    for (uint32_t i = 0; i < tuple_count(list); i++) {
        const Attr *node = list->items[i];
        if (!attr_is(tuple_item(node, 0), ATTR_INTEGER))
            fail_at(e->ctx, e->w.op,
                    "each entry of a list of decorations must start with a number");
        uint32_t kind = (uint32_t)node->items[0]->number;
        // Metadata holds a number either way, and a literal needs no newer version.
        if (kind == SpvDecorationAlignmentId || kind == SpvDecorationMaxByteOffsetId)
            kind -= SpvDecorationAlignmentId - SpvDecorationAlignment;
        if (!suits(kind, place)) {
            const char *name = grammar_name("Decoration", kind);
            if (!is_permission(kind))
                fail_at(e->ctx, e->w.op, "SPIR-V has no %s for this %s", name,
                        place & ON_RESULT ? "operation" : "symbol or parameter");
            warn_at(e->ctx, e->w.op, "%s is left out, since it has no meaning here", name);
        } else if (is_new_decoration(&e->w, id,
                                     kind == SpvDecorationAliased ? SpvDecorationRestrict : kind,
                                     (uint32_t)attr_number(tuple_item(node, 1)))) {
            write_with_metadata(e, SECTION_DECORATIONS, id, kind, node, 1);
        }
    }
}

static uint32_t place_of_instruction(SpvOp opcode) {
    switch (opcode) {
    case SpvOpConvertFToU:
    case SpvOpConvertFToS:
        return ON_FLOAT_CONVERSION | ON_CONVERSION_TO_INTEGER;
    case SpvOpConvertSToF:
    case SpvOpConvertUToF:
    case SpvOpFConvert:
        return ON_FLOAT_CONVERSION;
    case SpvOpUConvert:
    case SpvOpSConvert:
        return ON_CONVERSION_TO_INTEGER;
    case SpvOpIAdd:
    case SpvOpISub:
    case SpvOpIMul:
    case SpvOpShiftLeftLogical:
        return ON_WRAPPING;
    default:
        return 0;
    }
}

static void decorate_max_error(Emitter *e, const Op *op) {
    const Attr *error = tuple_item(op_attachment(op, "!fpmath"), 0);
    Id id = e->values[op->index].id;
    if (!attr_is(error, ATTR_FLOAT) || error->type != e->ctx->f32 ||
        (op->code != OP_EXTENDED && op_info(op)->shape != SHAPE_FLOAT_BINARY))
        return;
    require_feature(e, SpvCapabilityFPMaxErrorINTEL, "a bound on an error");
    decorate(&e->w, id, SpvDecorationFPMaxErrorDecorationINTEL, WORDS((uint32_t)error->number));
}

void decorate_result(Emitter *e, const Op *op, uint32_t start) {
    if (target_allows(e->target, SPV_INTEL_fp_max_error))
        decorate_max_error(e, op);
    const Attr *list = op_attachment(op, DECORATIONS);
    if (!list)
        return;
    // An operation that needs no instruction shares another's id, and has nothing to decorate.
    Id id = e->values[op->index].id;
    for (uint32_t at = start; at < e->code.count; at += e->code.items[at] >> 16) {
        const uint32_t *words = e->code.items + at;
        if (words[0] >> 16 < 3 || words[2] != id)
            continue;
        uint32_t place = place_of_instruction(words[0] & 0xFFFF);
        // Vulkan's conversions round as the device likes.
        if (!target_has(e->target, DECORATED_CONVERSIONS))
            place &= ON_WRAPPING;
        decorate_from_metadata(
            e, id, place | ON_RESULT | (type_is_pointer(op->type) ? ON_POINTER : 0), list);
        return;
    }
}
