// Pointers that only memory or an integer remembers, in each memory and for each width of pointer.
// DEFINE: %{vulkan} = %run --target-env=vulkan1.3
// RUN: %opencl -O0 %s -o - | %{vulkan} -
// RUN: %opencl -O2 %s -o - | %{vulkan} -
// RUN: %opencl -O0 %s -o - | %{vulkan} --physical-storage-buffers -
// RUN: %opencl -O2 %s -o - | %{vulkan} --physical-storage-buffers -
// RUN: %opencl -O0 -target spir %s -o - | %{vulkan} -
// RUN: %opencl -O2 -target spir %s -o - | %{vulkan} -

global int variable = 40;

// KERNEL: generic_table global=5 local=5 i32[25] i32[100]=iota i32[3]=20,21,22 local[20]
// EXPECT: 11 1 0 0 1   31 0 1 0 2   101 0 0 1 3   22 0 0 1 3   41 0 0 1 3
// EXPECT@2: 20 22 22
kernel void generic_table(global int *out, global int *first, global int *second, local int *own) {
    int id = get_local_id(0), mine[2] = {10, 10};
    own[id] = 30;
    int *table[20] = {0};
    table[0] = mine + 1, table[4] = own + id, table[8] = first + 99;
    table[12] = second + 1, table[16] = &variable;
    int *p = table[4 * id];
    *p += 1;
    out += 5 * id;
    out[0] = *p;
    out[1] = to_private(p) != 0, out[2] = to_local(p) != 0, out[3] = to_global(p) != 0;
    out[4] = to_private(p) ? 1 : get_fence(p) == CLK_LOCAL_MEM_FENCE ? 2 : 3;
}

// KERNEL: comparisons i32[7] i32[2]=1,3
// EXPECT: 1 0 1 1 0 2 1
kernel void comparisons(global int *out, global int *in) {
    int a[4], b;
    int *table[16] = {0, a + 1, &b, a + 3, (int *)(uintptr_t)-1};
    int *p = table[in[0]], *q = table[in[1]];
    out[0] = p == a + 1, out[1] = p == &b, out[2] = p < q;
    out[3] = !table[in[0] - 1], out[4] = !p, out[5] = q - p;
    out[6] = (uintptr_t)table[in[1] + 1] == (uintptr_t)-1;
}

// KERNEL: through_integers i32[3] i32[2]=5,1
// EXPECT: 77 5 1
kernel void through_integers(global int *out, global int *in) {
    int words[16] __attribute__((aligned(4))) = {0};
    volatile uintptr_t number = (uintptr_t)(private int *)words;
    private int *aligned = (private int *)((number + 31) & ~(uintptr_t)31);
    aligned[in[0]] = 77;
    out[0] = words[aligned - words + in[0]];
    number = (uintptr_t)in | in[1];
    out[1] = *(global int *)(number & ~(uintptr_t)1), out[2] = number & 1;
}

typedef struct Node {
    local struct Node *next;
    int value;
} Node;

// KERNEL: local_list global=16 local=16 i32[16]
// EXPECT: 120 120 119 117 114 110 105 99 92 84 75 65 54 42 29 15
kernel void local_list(global int *out) {
    local Node even[8], odd[8];
    int id = get_local_id(0);
    local Node *node = id % 2 ? &odd[id / 2] : &even[id / 2];
    node->value = id;
    node->next = id == 15 ? 0 : id % 2 ? &even[id / 2 + 1] : &odd[id / 2];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (; node; node = node->next)
        out[id] += node->value;
}

// KERNEL: counters global=96 local=96 i32[3]
// EXPECT: 32 32 32
kernel void counters(global atomic_int *out) {
    local atomic_int shared;
    atomic_int own;
    atomic_init(&own, 0), atomic_init(&shared, 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_int *table[12] = {out, &shared, &own};
    atomic_fetch_add(table[get_local_id(0) % 3], 1);
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_store(out + 1, atomic_load(&shared));
    atomic_fetch_add(out + 2, atomic_load(&own));
}

// So many become one array.
// KERNEL: many_objects global=6 i32[6]
// EXPECT: 123457 123466 123556 124456 133456 223456
kernel void many_objects(global int *out) {
    int a = 6, b = 5, c = 4, d = 3, e = 2, f = 1;
    int *table[10] = {&a, &b, &c, &d, &e, &f};
    ++*table[get_global_id(0)];
    out[get_global_id(0)] = a + 10 * (b + 10 * (c + 10 * (d + 10 * (e + 10 * f))));
}

constant char *constant names[] = {"zero", "one", "two", "three", "four", "five",
                                   "six",  "seven", "eight", "nine"};

// KERNEL: initialiser global=10 i32[10]
// EXPECT: 4 3 3 5 4 4 3 5 5 4
kernel void initialiser(global int *out) {
    for (constant char *letter = names[get_global_id(0)]; *letter; letter++)
        out[get_global_id(0)]++;
}

#define TEN(n) ONE(n##0) ONE(n##1) ONE(n##2) ONE(n##3) ONE(n##4) ONE(n##5) ONE(n##6) ONE(n##7) ONE(n##8) ONE(n##9)
#define HUNDRED(n) TEN(n##0) TEN(n##1) TEN(n##2) TEN(n##3) TEN(n##4) TEN(n##5) TEN(n##6) TEN(n##7) TEN(n##8) TEN(n##9)
#define ONE(n) case n: text = #n; break;

// KERNEL: many_choices i32[3] i32=372
// EXPECT: 51 55 50
kernel void many_choices(global int *out, int number) {
    constant char *text = "none";
    switch (number) { HUNDRED(1) HUNDRED(2) HUNDRED(3) }
    for (int i = 0; text[i]; i++)
        out[i] = text[i];
}
