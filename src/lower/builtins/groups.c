// The functions of work-groups and sub-groups, whose names say what SPIR-V takes as operands.
#include "lower/builtins/call.h"

static Value *pass_in_scope(Call *c, SpvOp opcode, SpvScope scope) {
    insert_argument(c, 0, word(c, scope));
    return pass_to(c, opcode);
}

Value *as_in_scope(Call *c) {
    return pass_in_scope(c, c->builtin->codes[0], c->builtin->detail);
}

Value *as_collective(Call *c) {
    SpvOp opcode = chosen_code(c);
    bool is_clustered = c->count == 2;
    expect(c, is_clustered == str_starts_with(c->builtin->name, "sub_group_clustered_"));
    insert_argument(
        c, 0,
        word(c, is_clustered ? SpvGroupOperationClusteredReduce : c->builtin->group_operation));
    return pass_in_scope(c, opcode, c->builtin->detail);
}

Value *as_ballot_count(Call *c) {
    insert_argument(c, 0, word(c, c->builtin->detail));
    return pass_in_scope(c, SpvOpGroupNonUniformBallotBitCount, SpvScopeSubgroup);
}

Value *as_broadcast(Call *c) {
    expect(c, c->count >= 2 && c->count <= 4);
    for (uint32_t i = 1; i < c->count; i++)
        expect(c, is_scalar_integer(c->args[i]->type) && c->args[i]->type == c->args[1]->type);
    if (c->count > 2)
        c->args[1] =
            build_composite(c->b, with_lanes(c, c->args[1]->type, c->count - 1), c->args + 1);
    c->count = 2;
    return pass_in_scope(c, SpvOpGroupBroadcast, SpvScopeWorkgroup);
}

// A broadcast from a variable index needs SPIR-V 1.5, which few drivers take; a shuffle does not.
Value *as_non_uniform_broadcast(Call *c) {
    expect(c, c->count == 2);
    return pass_in_scope(c,
                         value_as(c->args[1], ATTR_INTEGER) ? SpvOpGroupNonUniformBroadcast
                                                            : SpvOpGroupNonUniformShuffle,
                         SpvScopeSubgroup);
}

Value *as_block_io(Call *c) {
    SpvOp opcode = c->builtin->codes[0];
    if (c->count && handle_kind(c->args[0]->type) == HANDLE_IMAGE)
        opcode += SpvOpSubgroupImageBlockReadINTEL - SpvOpSubgroupBlockReadINTEL;
    return pass_to(c, opcode);
}
