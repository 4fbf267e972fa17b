// A trap under a call, so that callers must learn of it.
int checked(int index) {
    if (index < 0)
        __builtin_trap();
    return index;
}

kernel void look_up(global int *table) { table[0] = table[checked(table[0])]; }
