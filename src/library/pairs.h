// Numbers of twice the precision, as the sum of two Reals, after Dekker's "A floating-point
// technique for extending the available precision". None of it needs a fused multiply-add.

// `.hi` is the number rounded, and `.lo` is the rest.
typedef Real2 Pair;

INLINE Pair pair(Real hi, Real lo) {
    return (Pair)(lo, hi);
}

// Exact if |a| >= |b|.
INLINE Pair ordered_sum(Real a, Real b) {
    Real sum = a + b;
    return pair(sum, b - (sum - a));
}

INLINE Pair exact_sum(Real a, Real b) {
    Real sum = a + b, from_b = sum - a;
    return pair(sum, (a - (sum - from_b)) + (b - from_b));
}

// The leading half of the digits. A product of two such halves is exact.
INLINE Real upper_half(Real x) {
    return from_bits(to_bits(x) & (~(Bits)0 << (PRECISION + 1) / 2));
}

INLINE Pair exact_product(Real a, Real b) {
    Real a1 = upper_half(a), a2 = a - a1, b1 = upper_half(b), b2 = b - b1, product = a * b;
    return pair(product, mad(a2, b2, mad(a2, b1, mad(a1, b2, mad(a1, b1, -product)))));
}

INLINE Pair pair_sum(Pair a, Pair b) {
    Pair sum = exact_sum(a.hi, b.hi);
    return ordered_sum(sum.hi, sum.lo + (a.lo + b.lo));
}

// Its `.lo` may be a few units of its `.hi`, and is meaningless if that overflows.
static SHARED Pair pair_product(Pair a, Pair b) {
    Pair product = exact_product(a.hi, b.hi);
    return pair(product.hi, mad(a.hi, b.lo, mad(a.lo, b.hi, product.lo)));
}

INLINE Pair pair_quotient(Real a, Pair b) {
    Real r = reciprocal(b.hi), q = a * r;
    Pair back = pair_product(pair(q, 0), b);
    return ordered_sum(q, (a - back.hi - back.lo) * r);
}
