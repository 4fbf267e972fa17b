"""The interface of a module for Vulkan. Each member has the name of its key in the JSON."""

import json
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Optional, Union, get_args, get_origin, get_type_hints


class Stage(IntEnum):
    """The values are those of VkShaderStageFlagBits."""

    VERTEX = 0x01
    FRAGMENT = 0x10
    COMPUTE = 0x20


class DescriptorType(IntEnum):
    """The values are those of VkDescriptorType."""

    SAMPLER = 0
    SAMPLED_IMAGE = 2
    STORAGE_IMAGE = 3
    UNIFORM_TEXEL_BUFFER = 4
    STORAGE_TEXEL_BUFFER = 5
    UNIFORM_BUFFER = 6
    STORAGE_BUFFER = 7


@dataclass(frozen=True)
class Member:
    """A member of a shader's buffer or push constants. An array has the fields of its element."""

    name: str
    offset: int  # in bytes, from the start of the struct or block that holds it
    size: int
    type: Optional[str] = None  # "bool", "integer", "float", "struct" or "array"
    bits: int = 0
    components: int = 0
    count: int = 1  # 0 if the array's length is open
    stride: int = 0
    type_name: str = ""
    members: "tuple[Member, ...]" = ()


@dataclass(frozen=True)
class Binding:
    name: str
    set: int
    binding: int
    descriptor_type: DescriptorType
    count: int  # 0 if the array is unbounded
    writable: bool
    counter: bool = False
    size: int = 0  # in bytes: of a block, or of one element if the length is open
    format: Optional[str] = None  # these are of an image
    type: Optional[str] = None
    bits: int = 0
    signed: bool = False
    members: tuple[Member, ...] = ()


@dataclass(frozen=True)
class PushConstants:
    name: str
    size: int = 0
    members: tuple[Member, ...] = ()


@dataclass(frozen=True)
class SpecializationConstant:
    id: int
    default_bits: int
    type: Optional[str] = None  # "bool", "integer" or "float"
    bits: int = 0
    size: int = 0


@dataclass(frozen=True)
class StageVariable:
    """It has a location, or else is one of SPIR-V's built-ins."""

    name: str
    components: int
    location: Optional[int] = None
    built_in: Optional[str] = None
    count: int = 1
    type: Optional[str] = None
    bits: int = 0
    signed: bool = False  # whether the format of its integers must be a signed one
    size: int = 0


@dataclass(frozen=True)
class Argument:
    """What the host of a kernel supplies. Its place says which of the last members it has."""

    kind: str  # such as "buffer", "value" or "local_size"
    place: str  # "descriptor", "block", "push_constants" or "specialization"
    ordinal: Optional[int] = None  # the position of its parameter
    name: str = ""
    number: int = 0
    set: Optional[int] = None
    binding: Optional[int] = None
    descriptor_type: Optional[DescriptorType] = None
    offset: Optional[int] = None
    size: Optional[int] = None
    constant_id: Optional[int] = None


@dataclass(frozen=True)
class EntryPoint:
    name: str
    stage: Stage
    bindings: tuple[Binding, ...]
    push_constants: tuple[PushConstants, ...]
    specialization_constants: tuple[SpecializationConstant, ...]
    inputs: tuple[StageVariable, ...]
    outputs: tuple[StageVariable, ...]
    workgroup_size: tuple[int, ...] = ()  # zeros if a kernel leaves it to the host
    subgroup_size: int = 0
    arguments: tuple[Argument, ...] = ()


@dataclass(frozen=True)
class Relocation:
    """The bytes at `pointer` in the variables are to be the device address of `target` in them."""

    pointer: int
    target: int


@dataclass(frozen=True)
class PrintfString:
    text: str
    sizes: tuple[int, ...]


@dataclass(frozen=True)
class Reflection:
    entry_points: tuple[EntryPoint, ...]
    features: tuple[str, ...]  # to enable, by their names in Vulkan
    constants: bytes = b""  # the first contents of the buffers of these kinds
    variables: bytes = b""
    relocations: tuple[Relocation, ...] = ()
    printf: tuple[PrintfString, ...] = ()


def typed(kind: Any, value: Any) -> Any:
    if get_origin(kind) is Union:
        return typed(get_args(kind)[0], value)
    if isinstance(value, list):
        return tuple(typed(get_args(kind)[0], item) for item in value)
    if isinstance(value, dict):
        hints = get_type_hints(kind)
        return kind(**{key: typed(hints[key], item) for key, item in value.items()})
    if issubclass(kind, IntEnum):
        return kind[value.upper()]
    return bytes.fromhex(value) if kind is bytes else value


def read_reflection(text: str) -> Reflection:
    reflection: Reflection = typed(Reflection, json.loads(text))
    return reflection
