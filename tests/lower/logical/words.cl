// Bytes and halves give the same values on a device that lacks their types or their storage. The
// work-items share words, and each run fails to compile if it needs what it forbids.
// DEFINE: %{storage} = -StorageBuffer8BitAccess,-StorageBuffer16BitAccess
// DEFINE: %{run} = %run --target-env=vulkan1.3 --verify-each
// RUN: %opencl -O2 %s -o %t.bc
// RUN: %{run} %t.bc
// RUN: %{run} --spirv-capability=%{storage} %t.bc
// RUN: %{run} --spirv-capability=-Int8 %t.bc
// RUN: %{run} --spirv-capability=-Int16 %t.bc
// RUN: %{run} --spirv-capability=%{storage},-Int8,-Int16 %t.bc
// RUN: %{run} --spirv-capability=%{storage},-Int8,-Int16 --physical-storage-buffers %t.bc
// RUN: %opencl -O0 %s -o - | %{run} --spirv-capability=%{storage},-Int8,-Int16 -
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

// Neighbouring bytes belong to different work-groups. The last word is used in part.
// KERNEL: neighbours global=64 local=4 u8[67]=iota
// EXPECT: 1 74 111 148 185 222 3 40 77 114 151 188 225 6 43 80
// EXPECT: 117 154 191 228 9 46 83 120 157 194 231 12 49 86 123 160
// EXPECT: 197 234 15 52 89 126 163 200 237 18 55 92 129 166 203 240
// EXPECT: 21 58 95 132 169 206 243 24 61 98 135 172 209 246 27 64
// EXPECT: 101 66 67
kernel void neighbours(global uchar *bytes) {
    bytes[1 + get_local_id(0) * get_num_groups(0) + get_group_id(0)] *= 37;
}

// Each work-item counts in its own byte, so an update that a neighbour undoes shows.
// KERNEL: contended global=32 local=1 u8[32] u16[32]
// EXPECT: 136 136 136 136 136 136 136 136 136 136 136 136 136 136 136 136
// EXPECT: 136 136 136 136 136 136 136 136 136 136 136 136 136 136 136 136
// EXPECT@1: 5000 5000 5000 5000 5000 5000 5000 5000 5000 5000 5000 5000 5000 5000 5000 5000
// EXPECT@1: 5000 5000 5000 5000 5000 5000 5000 5000 5000 5000 5000 5000 5000 5000 5000 5000
kernel void contended(volatile global uchar *bytes, volatile global ushort *shorts) {
    for (int i = 0; i < 5000; i++)
        bytes[get_global_id(0)]++, shorts[get_global_id(0)]++;
}

// KERNEL: shared global=32 local=32 i16[32] local[64]
// EXPECT: 1101 106 3111 2116 5121 4126 6875 5880 8885 7890 10895 9900 12905 11910 14915 13920
// EXPECT: 16925 15930 18935 17940 20945 19950 22955 21960 24965 23970 26975 25980 28985 27990 30995 30000
kernel void shared(global short *out, local short *shorts) {
    local char bytes[33];
    int i = get_local_id(0);
    bytes[i + 1] = -5 * i, shorts[i] = 1000 * i;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = bytes[32 - i] + shorts[i ^ 1];
}

// Atomics and bytes in one variable.
// KERNEL: mixed global=16 local=16 u32[2]
// EXPECT: 16 0x04030201
kernel void mixed(global uint *out) {
    local uint words[2];
    int i = get_local_id(0);
    if (i < 8)
        ((local uchar *)words)[i] = i < 4 ? 0 : i - 3;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_inc(words);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < 2)
        out[i] = words[i];
}

typedef struct __attribute__((packed)) {
    uchar tag;
    uint word;
    ulong wide;
    short last;
} Packed;

// KERNEL: packed global=4 u8[61]=iota
// EXPECT: 1 6 9 12 15 112 128 144 160 176 192 208 0 242 240 16
// EXPECT: 51 54 57 60 97 113 129 145 161 177 193 1 227 225 31 96
// EXPECT: 99 102 105 82 98 114 130 146 162 178 2 212 210 46 141 144
// EXPECT: 147 150 67 83 99 115 131 147 163 3 197 195 61
kernel void packed(global Packed *all) {
    global Packed *p = all + get_global_id(0);
    p->word *= 3, p->wide >>= 4, p->last = -p->last;
}

// KERNEL: vectors global=4 u8[32] u8[16]=iota
// EXPECT: 0 50 100 150 250 44 94 194 244 38 138 188 238 0 0 0
// EXPECT: 4 3 2 1 8 7 6 5 12 11 10 9 16 15 14 13
kernel void vectors(global uchar *out, global const uchar4 *in) {
    int i = get_global_id(0);
    vstore3(in[i].xyz * (uchar)50, i, out + 1);
    ((global uint *)out)[4 + i] = as_uint(in[i].wzyx);
}

// KERNEL: halves global=4 f16[6]=1,2,3,4,5,6 u16[4]
// EXPECT: 1 -1 -1.5 -2 -2.5 6
// EXPECT@1: 0x4000 0x4200 0x4400 0x4500
kernel void halves(global half *values, global ushort *bits) {
    half value = values[get_global_id(0) + 1];
    bits[get_global_id(0)] = as_ushort(value);
    values[get_global_id(0) + 1] = value * -0.5h;
}

constant char table[7] = {-1, 2, -3, 4, -5, 6, -7};

// KERNEL: tables global=7 i32[7] i8=-9
// EXPECT: 391 -509 591 -709 -9 191 -309
kernel void tables(global int *out, char given) {
    int i = get_global_id(0);
    char copy[7];
    for (int k = 0; k < 7; k++)
        copy[(k + i) % 7] = table[k];
    copy[i] = given;
    out[i] = copy[out[i] + i] + 100 * copy[(2 * i + 3) % 7 + out[i]] * (i != 4);
}

__attribute__((noinline)) static char2 divided(char2 a, char2 b) {
    return a / b;
}

// KERNEL: arithmetic global=4 i8[44] i8[4]=-128,-7,100,127 i8[4]=3,-2,-100,5
// EXPECT: -128 -42 -2 -32 -128 -128 -125 -2 -1 -64 42
// EXPECT: 14 3 -1 -2 -7 7 -9 0 -1 -3 0
// EXPECT: -16 -1 0 25 -100 100 0 -40 0 50 0
// EXPECT: 123 25 2 31 5 127 127 2 0 63 25
kernel void arithmetic(global char *out, global const char *left, global const char *right) {
    char2 a = left[get_global_id(0)], b = right[get_global_id(0)];
    out += 11 * get_global_id(0);
    out[0] = (a * b).x, out[1] = divided(a, b).y, out[2] = (a % b).x, out[3] = (a >> (char)2).x;
    out[4] = min(a, b).x, out[5] = abs(a).x, out[6] = add_sat(a, b).x, out[7] = mul_hi(a, b).x;
    out[8] = (a < b).x, out[9] = convert_char2(convert_float2(a) * 0.5f).x;
    out[10] = (as_uchar2(a) / as_uchar2(b)).x;
}

char __attribute__((overloadable)) sub_group_scan_exclusive_min(char);
char __attribute__((overloadable)) sub_group_reduce_add(char);

// The first work-item gets the identity of bytes, and not of words.
// KERNEL: lanes global=4 local=4 i32[8] i8[4]=3,-2,-100,-90
// EXPECT: 127 3 -2 -100 67 67 67 67
kernel void lanes(global int *out, global const char *in) {
    int i = get_global_id(0);
    out[i] = sub_group_scan_exclusive_min(in[i]);
    out[4 + i] = sub_group_reduce_add(in[i]);
}
