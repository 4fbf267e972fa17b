// Which metadata node each debug-info attribute is, and which field each parameter.
#include "mlir/dialects/convert.h"

// clang-format off
#define ROW(kind, ...) {ATTR_DI_##kind, NODE_##kind, {__VA_ARGS__}}
#define F(field) FIELD_##field
static const DebugRow rows[] = {
    ROW(BASIC_TYPE, F(TAG), F(NAME), F(SIZE), F(ENCODING)),
    ROW(DERIVED_TYPE, F(TAG), F(NAME), F(BASE_TYPE), F(SIZE), F(ALIGN), F(OFFSET),
        F(DWARF_ADDRESS_SPACE), F(EXTRA_DATA)),
    ROW(COMPOSITE_TYPE, F(NONE), F(NONE), F(TAG), F(NAME), F(FILE), F(LINE), F(SCOPE), F(BASE_TYPE),
        F(FLAGS), F(SIZE), F(ALIGN), F(DATA_LOCATION), F(RANK), F(ALLOCATED), F(ASSOCIATED),
        F(ELEMENTS)),
    ROW(STRING_TYPE, F(TAG), F(NAME), F(SIZE), F(ALIGN), F(STRING_LENGTH),
        F(STRING_LENGTH_EXPRESSION), F(STRING_LOCATION_EXPRESSION), F(ENCODING)),
    ROW(SUBROUTINE_TYPE, F(CC), F(TYPES)),
    ROW(FILE, F(FILENAME), F(DIRECTORY)),
    ROW(COMPILE_UNIT, F(NONE), F(LANGUAGE), F(FILE), F(PRODUCER), F(IS_OPTIMIZED), F(EMISSION_KIND),
        F(NAME_TABLE_KIND), F(SPLIT_DEBUG_FILENAME)),
    ROW(SUBPROGRAM, F(NONE), F(NONE), F(NONE), F(UNIT), F(SCOPE), F(NAME), F(LINKAGE_NAME), F(FILE),
        F(LINE), F(SCOPE_LINE), F(SP_FLAGS), F(TYPE), F(RETAINED_NODES), F(ANNOTATIONS)),
    ROW(LEXICAL_BLOCK, F(SCOPE), F(FILE), F(LINE), F(COLUMN)),
    ROW(LEXICAL_BLOCK_FILE, F(SCOPE), F(FILE), F(DISCRIMINATOR)),
    ROW(MODULE, F(FILE), F(SCOPE), F(NAME), F(CONFIG_MACROS), F(INCLUDE_PATH), F(APINOTES), F(LINE),
        F(IS_DECL)),
    ROW(NAMESPACE, F(NAME), F(SCOPE), F(EXPORT_SYMBOLS)),
    ROW(COMMON_BLOCK, F(SCOPE), F(DECLARATION), F(NAME), F(FILE), F(LINE)),
    ROW(LOCAL_VARIABLE, F(SCOPE), F(NAME), F(FILE), F(LINE), F(ARG), F(ALIGN), F(TYPE), F(FLAGS)),
    ROW(GLOBAL_VARIABLE, F(SCOPE), F(NAME), F(LINKAGE_NAME), F(FILE), F(LINE), F(TYPE), F(IS_LOCAL),
        F(IS_DEFINITION), F(ALIGN)),
    ROW(LABEL, F(SCOPE), F(NAME), F(FILE), F(LINE)),
    ROW(IMPORTED_ENTITY, F(TAG), F(SCOPE), F(ENTITY), F(FILE), F(LINE), F(NAME), F(ELEMENTS)),
    ROW(SUBRANGE, F(COUNT), F(LOWER_BOUND), F(UPPER_BOUND), F(STRIDE)),
    ROW(GENERIC_SUBRANGE, F(COUNT), F(LOWER_BOUND), F(UPPER_BOUND), F(STRIDE)),
    ROW(GLOBAL_VARIABLE_EXPRESSION, F(VAR), F(EXPR)),
};
// clang-format on

const uint8_t kernel_sizes[KERNEL_SIZE_COUNT] = {INHERENT_GROUP_SIZE, INHERENT_GROUP_SIZE_HINT,
                                                 INHERENT_SUB_GROUP_SIZE};

const DebugRow *debug_row_of_attr(AttrKind kind) {
    for (const DebugRow *row = rows; row < rows + COUNT_OF(rows); row++)
        if (row->attr_kind == kind)
            return row;
    return NULL;
}

const DebugRow *debug_row_of_node(NodeKind kind) {
    for (const DebugRow *row = rows; row < rows + COUNT_OF(rows); row++)
        if (row->node_kind == kind)
            return row;
    return NULL;
}
