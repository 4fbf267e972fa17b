// What the parts of the parser of operations share.
#pragma once

#include "mlir/forms/form.h"

// A %name, with the number after its '#'.
typedef struct ValueName {
    Str name;
    uint32_t result;
    uint8_t part; // of the operation's Form
    Type *type;   // of an operand, once it is known
} ValueName;

typedef struct PartType {
    Type *type;
    uint8_t part;
} PartType;

typedef struct Binding {
    Value *value;
    uint32_t scope;
} Binding;

// The names of the region that is being read.
typedef struct Scope {
    uint32_t id;
    uint32_t isolation; // the id of the outermost scope whose values can be seen
    uint32_t first_label, first_forward, first_hidden;
    StrMap labels;
} Scope;

typedef struct Label {
    Str name;
    Block *block;
} Label;

typedef struct Hidden {
    ValueName name;
    Binding binding;
} Hidden;

// A location whose alias is defined further down.
typedef struct LateLocation {
    Attr **slot;
    Str alias;
} LateLocation;

// The command's input has origins, which are cheaper than locations.
typedef struct Position {
    uint32_t origin, line, column;
} Position;

enum { MOST_NAMES_IN_A_LINE = 8 };

// The text of an operation from its name to the end of the line, or to its location.
typedef struct Line {
    const char *next; // the token after it; null if such a line is not remembered
    char next_kind;
    uint32_t count;
    uint64_t hash;
    Value *values[MOST_NAMES_IN_A_LINE];
    Str pieces[MOST_NAMES_IN_A_LINE + 1]; // around the names of those
} Line;

typedef struct Repeat Repeat;

typedef struct Reader {
    Parser *p;
    Context *ctx;
    Arena *arena;

    Scope scope;
    VEC(bool) scope_is_open;
    VEC(Binding) numbered; // %0, %1...
    StrMap named;
    VEC(Label) labels;
    VEC(ValueName) forwards; // used before they were defined
    VEC(Hidden) hidden;      // by the names of an isolated region
    VEC(LateLocation) late_locations;
    StrMap known;          // from the name of an operation to its Known
    VEC(Repeat *) repeats; // by the hash of a line

    // Stacks for the operations in the making, which nest.
    VEC(ValueName) operands, results, arguments;
    VEC(PartType) part_types;
    VEC(NamedAttr) attributes;
    VEC(Block *) successors;
    VEC(int32_t) edge_sizes; // beside the successors
    VEC(Region *) regions;
    VEC(Value *) values;
    Types result_types;

    bool has_origins;
    Attr *file; // null if positions are only origins
    const char *counted, *line_start;
    uint32_t line;

    uint32_t code_depth; // of the regions around that are not the bodies of modules
    Str unread;          // the first operation in the current symbol whose custom form is unknown
    Position unread_position;
    VEC(Op *) unread_ops;
} Reader;

// An operation in the making: where its parts start on the reader's stacks.
typedef struct Draft {
    uint32_t def;
    uint32_t operands, attributes, successors, regions, result_types;
} Draft;

// ---- parse_names.c

// Returns the scope around it, for scope_close.
Scope scope_open(Reader *r, bool is_isolated);
void scope_close(Reader *r, Scope outer);
ValueName parse_value_name(Reader *r);
// With its number, if it is not the first result.
Str value_name_key(Reader *r, ValueName name);
// Null unless the name has a value here.
Value *visible_value(Reader *r, Str name);
// `use` has its type.
Value *lookup_value(Reader *r, ValueName use);
void bind_value(Reader *r, ValueName name, Value *value);
// The block of the ^name that is next, which may be defined later.
Block *parse_label(Reader *r);

// ---- parse_op.c

Position current_position(Reader *r);
Attr *location_at(Reader *r, Position position);
// What the stacks hold of it. The operands are r->values.
OperationState draft_state(const Reader *r, const Draft *draft);
// Reads the loc(...) that is next into `slot`. If there is none, the position is the location.
void parse_trailing_location(Reader *r, Attr **slot, Position position);
// Pushes a region of an operation of this row. If `entry` is not null, it is the first block, and
// the names of its arguments are on top of the stack of operands.
void parse_region(Reader *r, uint32_t def, Block *entry);
// Pushes the entries of the dictionary that is next, if there is one.
void parse_attributes(Reader *r);
// <{...}>, likewise.
void parse_properties(Reader *r, const Draft *draft);
// Pushes %a, %b, ..., if a value is next.
void parse_operands(Reader *r);
// Gives the operands from `first` on their types: (a, b) -> c. It pushes the result types.
void parse_signature(Reader *r, uint32_t first);

// For parse_region.
static inline uint32_t form_region_def(const Form *form) {
    return form->row->flags & IS_ISOLATED ? OP_FUNC : OP_STANDARD;
}

static inline void push_inherent(Reader *r, InherentId id, Attr *value) {
    NamedAttr entry = {attr_string(r->ctx, inherents[id].name), value};
    vec_push(r->arena, &r->attributes, entry);
}

static inline void push_result_type(Reader *r, Type *type) {
    vec_push(r->arena, &r->p->types, type);
}

// ---- parse_repeats.c

void open_repeats(Reader *r);
void close_repeats(Reader *r);
// Null, with the cursor unmoved, unless the line that is next repeats an earlier one. It fills
// `line`.
Op *parse_repeat(Reader *r, Line *line, Str *name);
// Once the parser has made `op` of it, before it gets a location.
void remember_line(Reader *r, const Line *line, Str name, const Op *op);

// ---- parse_syntax.c and parse_symbols.c

void parse_custom_form(Reader *r, const Draft *draft);
// ["tag"(%a : i32), ...], if that is next.
void parse_bundles(Reader *r);
void parse_call(Reader *r, const Draft *draft);
void parse_function(Reader *r);
void parse_global(Reader *r, const Draft *draft);
// [1, 2], as an array of i32 or of i64.
Attr *parse_number_list(Parser *p, Type *type);
// @name
Attr *parse_flat_symbol(Parser *p);

// ---- parse_unread.c

// Passes over the rest of an operation whose custom form is unknown, or `with_the_rest`, up to the
// end of its region.
void skip_operation(Parser *p, bool with_the_rest);
// The operation that stands for the text from `start` to the cursor.
Op *unread_operation(Reader *r, Str name, const char *start);
// Once all aliases are known.
void link_unread_operations(Reader *r);
