// Digits, for the readers of text.
#pragma once

#include "support/base.h"

// Its value, or -1 if it is none.
static inline int hex_digit(char c) {
    int lower = c | 0x20;
    if (is_digit(c))
        return c - '0';
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}
