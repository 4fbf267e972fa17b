// Compiles bitcode in memory with Spry and with LLVM's back end in turns, as a JIT would, and
// prints each one's best CPU time in seconds.
#include <llvm-c/BitReader.h>
#include <llvm-c/Core.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <spry/spry.h>

#include "timing.h"

#include <math.h>

static double time_spry(LLVMMemoryBufferRef bitcode) {
    double start = cpu_seconds();
    SpryResult *result;
    SpryStatus status = spry_compile(NULL, "input", LLVMGetBufferStart(bitcode),
                                     LLVMGetBufferSize(bitcode), &result);
    require(status == SPRY_OK, "compiling with Spry");
    spry_result_destroy(result);
    return cpu_seconds() - start;
}

// A target machine keeps state of the last module, so each compile gets a new one, for free.
static double time_llvm(LLVMMemoryBufferRef bitcode) {
    const char *triple = "spirv64-unknown-unknown";
    LLVMTargetRef target;
    char *error;
    require(!LLVMGetTargetFromTriple(triple, &target, &error), "finding LLVM's back end");
    LLVMTargetMachineRef machine = LLVMCreateTargetMachine(
        target, triple, "", "", LLVMCodeGenLevelNone, LLVMRelocDefault, LLVMCodeModelDefault);

    double start = cpu_seconds();
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module;
    LLVMMemoryBufferRef spirv;
    require(!LLVMParseBitcodeInContext2(context, bitcode, &module), "reading with LLVM");
    LLVMSetTarget(module, triple);
    require(!LLVMTargetMachineEmitToMemoryBuffer(machine, module, LLVMObjectFile, &error, &spirv),
            "compiling with LLVM");
    LLVMDisposeMemoryBuffer(spirv);
    LLVMDisposeModule(module);
    LLVMContextDispose(context);
    double taken = cpu_seconds() - start;

    LLVMDisposeTargetMachine(machine);
    return taken;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: bench_in_process ROUNDS FILE\n", stderr);
        return EXIT_FAILURE;
    }
    LLVMInitializeSPIRVTargetInfo();
    LLVMInitializeSPIRVTarget();
    LLVMInitializeSPIRVTargetMC();
    LLVMInitializeSPIRVAsmPrinter();
    LLVMMemoryBufferRef bitcode;
    char *error;
    require(!LLVMCreateMemoryBufferWithContentsOfFile(argv[2], &bitcode, &error), argv[2]);

    double ours = INFINITY, theirs = INFINITY;
    for (long round = 0; round < strtol(argv[1], NULL, 10); round++) {
        ours = fmin(ours, time_spry(bitcode));
        if (round % 2 == 0)
            theirs = fmin(theirs, time_llvm(bitcode));
    }
    printf("%.9f %.9f\n", ours, theirs);
    LLVMDisposeMemoryBuffer(bitcode);
    return EXIT_SUCCESS;
}
