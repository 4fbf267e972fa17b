"""The LLVM types that programs are made of, and their constants."""

from __future__ import annotations

import math
import struct
from dataclasses import dataclass


@dataclass(frozen=True)
class Int:
    bits: int

    def __str__(self) -> str:
        return f"i{self.bits}"


@dataclass(frozen=True)
class Float:
    name: str
    bits: int
    fraction_bits: int

    def __str__(self) -> str:
        return self.name

    @property
    def bias(self) -> int:
        return (1 << (self.bits - self.fraction_bits - 2)) - 1

    @property
    def infinity(self) -> int:
        return (2 * self.bias + 1) << self.fraction_bits

    @property
    def nan(self) -> int:
        return self.infinity | 1 << (self.fraction_bits - 1)

    def power_of_two(self, exponent: int) -> int:
        """Its bits; those of infinity if it is too large."""
        return min((exponent + self.bias) << self.fraction_bits, self.infinity)


@dataclass(frozen=True)
class Vector:
    count: int
    element: Int | Float

    def __str__(self) -> str:
        return f"<{self.count} x {self.element}>"


@dataclass(frozen=True)
class Array:
    count: int
    element: Type

    def __str__(self) -> str:
        return f"[{self.count} x {self.element}]"


@dataclass(frozen=True)
class Struct:
    members: tuple[Type, ...]
    packed: bool = False

    def braces(self, inside: str) -> str:
        return f"<{{ {inside} }}>" if self.packed else f"{{ {inside} }}"

    def __str__(self) -> str:
        return self.braces(", ".join(map(str, self.members)))


Scalar = Int | Float
Number = Int | Float | Vector
Type = Int | Float | Vector | Array | Struct

I1, I8, I32, I64 = Int(1), Int(8), Int(32), Int(64)
HALF, BFLOAT = Float("half", 16, 10), Float("bfloat", 16, 7)
FLOAT, DOUBLE = Float("float", 32, 23), Float("double", 64, 52)


def scalar_of(type_: Type) -> Scalar:
    scalar = type_.element if isinstance(type_, Vector) else type_
    assert isinstance(scalar, (Int, Float))
    return scalar


def lanes_of(type_: Type) -> int:
    return type_.count if isinstance(type_, Vector) else 1


def bits_of(type_: Type) -> int:
    return lanes_of(type_) * scalar_of(type_).bits


def like(shape: Type, element: Scalar) -> Number:
    """`element`, or a vector of it if `shape` is one."""
    return Vector(shape.count, element) if isinstance(shape, Vector) else element


def holds(type_: Type, kind: type) -> bool:
    """Whether it is a scalar of this kind, or a vector of them."""
    return isinstance(type_.element if isinstance(type_, Vector) else type_, kind)


def parts_of(type_: Array | Struct) -> tuple[Type, ...]:
    return type_.members if isinstance(type_, Struct) else (type_.element,) * type_.count


def leaves_of(type_: Type) -> list[tuple[tuple[int, ...], Number]]:
    """Each number in the type, with the indices that lead to it."""
    if not isinstance(type_, (Array, Struct)):
        return [((), type_)]
    return [
        ((index, *path), leaf)
        for index, part in enumerate(parts_of(type_))
        for path, leaf in leaves_of(part)
    ]


def round_up(number: int, step: int) -> int:
    return -(-number // step) * step


def whole_bytes(type_: Number) -> Number:
    """The type whose lanes fill their bytes, so that every bit in memory is defined."""
    scalar = scalar_of(type_)
    if isinstance(scalar, Float):
        return type_
    if isinstance(type_, Vector):
        return Vector(type_.count, Int(max(8, 1 << (scalar.bits - 1).bit_length())))
    return Int(round_up(scalar.bits, 8))


def scalar_text(scalar: Scalar, bits: int) -> str:
    bits &= (1 << scalar.bits) - 1
    if isinstance(scalar, Int):
        return str(bits - (bits >> (scalar.bits - 1) << scalar.bits))
    if scalar.bits == 16:
        return f"0x{'H' if scalar == HALF else 'R'}{bits:04X}"
    if scalar == FLOAT:
        number = struct.unpack("<f", struct.pack("<I", bits))[0]
        bits = (
            DOUBLE.nan if math.isnan(number) else int.from_bytes(struct.pack(">d", number), "big")
        )
    return f"0x{bits:016X}"


@dataclass(frozen=True)
class Value:
    type: Type
    name: str

    def __str__(self) -> str:
        return f"{self.type} {self.name}"


def splat(type_: Type, bits: int) -> Value:
    scalar = scalar_of(type_)
    text = scalar_text(scalar, bits)
    return Value(type_, f"splat ({scalar} {text})" if isinstance(type_, Vector) else text)
