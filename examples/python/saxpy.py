#!/usr/bin/env python3
"""Builds a kernel with llvmlite, compiles it with Spry, and runs it with PyOpenCL."""

import numpy
import pyopencl  # type: ignore[import]
from llvmlite import ir  # type: ignore[import]

import spry

GLOBAL = 1  # the address space


def saxpy_ir() -> str:
    """y[i] = a * x[i] + y[i]"""
    module = ir.Module()
    module.triple = "spir64-unknown-unknown"
    real, index = ir.FloatType(), ir.IntType(32)
    buffer = real.as_pointer(GLOBAL)
    global_id = ir.Function(module, ir.FunctionType(ir.IntType(64), [index]), "_Z13get_global_idj")
    kernel = ir.Function(module, ir.FunctionType(ir.VoidType(), [real, buffer, buffer]), "saxpy")
    kernel.calling_convention = "spir_kernel"

    a, x, y = kernel.args
    build = ir.IRBuilder(kernel.append_basic_block())
    i = build.call(global_id, [index(0)])
    x_i, y_i = build.gep(x, [i]), build.gep(y, [i])
    build.store(build.fadd(build.fmul(a, build.load(x_i)), build.load(y_i)), y_i)
    build.ret_void()
    return str(module)


def main() -> None:
    context = pyopencl.create_some_context(interactive=False)
    queue = pyopencl.CommandQueue(context)
    program = pyopencl.Program(context, spry.compile(saxpy_ir()).data).build()

    x, y = numpy.arange(8, dtype=numpy.float32), numpy.ones(8, dtype=numpy.float32)
    flags = pyopencl.mem_flags.COPY_HOST_PTR
    x_buffer, y_buffer = (pyopencl.Buffer(context, flags, hostbuf=array) for array in (x, y))
    program.saxpy(queue, x.shape, None, numpy.float32(2), x_buffer, y_buffer)
    pyopencl.enqueue_copy(queue, y, y_buffer)
    print(*y)


if __name__ == "__main__":
    main()
