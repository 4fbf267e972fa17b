// Correctly rounded arithmetic. Quotients and roots start from the device's estimate. Their
// remainder is then small, so integers that wrap around give it exactly.

// 1 with the sign of a number that has digits. That settles what an operation with a zero, an
// infinity or a NaN gives, and can neither overflow nor be flushed.
INLINE Real without_digits(Real x) {
    return has_digits(x) ? times_sign(1, x) : x;
}

Real fma(Real a, Real b, Real c) {
    if (!has_digits(a) || !has_digits(b) || !is_finite(c)) {
        Real product = without_digits(a) * without_digits(b);
        return product == 0 && has_digits(c) ? c : product + c;
    }
    // Both terms leave two bits free above them, for a carry and a sign.
    enum { SPARE = WIDTH - PRECISION };
    Unpacked x = unpack(a), y = unpack(b), z = unpack(c);
    Wide product = wide_product(x.digits << SPARE, y.digits << (SPARE - 2));
    Wide addend = {has_digits(c) ? z.digits << (SPARE - 2) : 0, 0};
    int exponent = x.exponent + y.exponent + 1;
    int lead = has_digits(c) ? z.exponent - exponent : 0;
    Real sign = times_sign(a, b);
    bool subtracts = has_sign(sign) != has_sign(c);

    Wide first = wide_choice(lead > 0, addend, product);
    Wide second = shifted_right(wide_choice(lead > 0, product, addend), max(lead, -lead));
    Wide sum = wide_sum(first, negated_if(subtracts, second));
    bool is_reversed = (SignedBits)sum.hi < 0;
    sum = negated_if(is_reversed, sum);
    if ((lead > 0) != is_reversed)
        sign = c;
    exponent += max(lead, 0) + 1;

    if (sum.hi == 0) {
        sum = (Wide){sum.lo >> 1, sum.lo << (WIDTH - 1)};
        exponent -= WIDTH - 1;
    }
    if (sum.hi == 0)
        return 0;
    int shift = leading_zeros(sum.hi) - 1;
    Bits digits = shifted_in(sum.hi, sum.lo, shift) | (sum.lo << shift != 0);
    return times_sign(pack(digits, exponent - shift), sign);
}

SHARED Real divide(Real a, Real b) {
    Unpacked x = unpack(a), y = unpack(b);
    Real estimate = quotient(significand(x), significand(y));
    if (x.digits < y.digits) {
        x.digits *= 2;
        x.exponent--;
        estimate *= 2;
    }
    // From below the quotient, long division finds the last two bits and one more to round by.
    Bits digits = digits_of(at_most(at_least(estimate, 1), 2)) - 2;
    Bits rest = (x.digits << FRACTION_BITS) - digits * y.digits;
    digits *= 2;
    rest *= 2;
    UNROLLED for (int bit = 2; bit >= 0; bit--) {
        if (rest >= y.digits << bit) {
            rest -= y.digits << bit;
            digits += 1 << bit;
        }
    }
    Real size = pack(digits << (WIDTH - 2 - PRECISION) | (rest != 0), x.exponent - y.exponent);
    if (!has_digits(a) || !has_digits(b)) {
        Real inverse = magnitude_bits(b) == 0 ? INFINITY : 0;
        size = fabs(without_digits(a)) * (has_digits(b) ? 1 : inverse);
    }
    return isnan(b) ? b : times_sign(times_sign(size, a), b);
}

Real sqrt(Real a) {
    Unpacked x = unpack(a);
    int odd = x.exponent & 1;
    Bits digits = digits_of(root(significand(x) * two_to(odd)));
    SignedBits rest = (x.digits << odd << FRACTION_BITS) - digits * digits;
    digits += (rest > (SignedBits)digits) - (rest <= -(SignedBits)digits);
    Real result = from_bits(to_bits(two_to(x.exponent >> 1)) + digits - LEADING_ONE);
    if (to_bits(a) > SIGN_BIT)
        return NAN;
    return has_digits(a) ? result : a;
}

// The remainder, and the quotient's sign and lowest seven bits.
SHARED Real2 remquo(Real a, Real b) {
    if (!is_finite(a) || isnan(b) || magnitude_bits(b) == 0)
        return (Real2)(NAN, 0);
    Unpacked x = unpack(a), y = unpack(b);
    // In units of half of b's last place, so that half of b is whole.
    int distance = x.exponent - y.exponent + 1;
    if (!has_digits(a) || !has_digits(b) || distance < 0)
        return (Real2)(a, 0);
    Bits divisor = 2 * y.digits, rest = x.digits, times = 0;
    while (distance > 0) {
        int step = min(distance, WIDTH - PRECISION - 1);
        Bits more = (rest << step) / divisor;
        rest = (rest << step) - more * divisor;
        times = (times << step) + more;
        distance -= step;
    }
    Real sign = a;
    if (rest + (times & 1) > y.digits) {
        rest = divisor - rest;
        times++;
        sign = times_sign(a, -1);
    }
    int shift = leading_zeros(rest | 1) - 1;
    Real size = rest ? pack(rest << shift, y.exponent - PRECISION + WIDTH - 2 - shift) : 0;
    int low_bits = times & 127;
    return (Real2)(times_sign(size, sign), has_sign(a) == has_sign(b) ? low_bits : -low_bits);
}

Real remainder(Real a, Real b) {
    return remquo(a, b).x;
}
