# shellcheck shell=bash
# Completion for spry, spry-clspv and spry-tblgen. Where it offers nothing, bash offers files.

# The names of a command's options, with no dashes. Those that --help leaves out are listed here.
_spry_options() {
  [[ $1 == *spry-clspv ]] && echo D U O{0,1,2,3,s,z} Werror g w output-format \
    uniform-workgroup-size cl-{denorms-are-zero,fast-relaxed-math,finite-math-only,mad-enable} \
    cl-{no-signed-zeros,opt-disable,strict-aliasing,uniform-work-group-size} \
    cl-unsafe-math-optimizations
  "${1%-clspv}" --help | grep -oE -- '(^ +-|--)[a-zI][a-z-]*' | sed 's/^[ -]*//'
  [[ $1 == *spry-tblgen ]] && return
  # llvm-spirv's
  echo {emit-,}opaque-pointers preserve-ocl-kernel-arg-type-metadata-through-string \
    spirv-{allow-extra-diexpressions,builtin-format,emit-function-ptr-addr-space,erase-cl-md} \
    spirv-{gen-kernel-arg-name-md,lower-const-expr,mem2reg,preserve-auxdata,target-env} \
    spirv-{replace-fmuladd-with-ocl-mad,use-llvm-backend-target,verify-regularize-passes}
  # clspv's
  echo arch cl-arm-{integer-dot-product,non-uniform-work-group-size} \
    cl-{fp32-correctly-rounded-divide-sqrt,kernel-arg-info,single-precision-constant,std} \
    cluster-pod-kernel-args decorate-nonuniform denorm-{flush-to-zero,preserve} \
    enable-{feature-macros,printf} fp{16,64} global-offset hack-convert-to-float \
    inline-entry-points int8 long-vector max-{pushconstant,ubo}-size \
    module-constants-in-storage-buffer no-{8,16}bit-storage pod-ubo printf-buffer-size \
    rewrite-packed-structs rounding-mode-rte scalar-block-layout std430-ubo-layout x
}

_spry() {
  local word=${COMP_WORDS[COMP_CWORD]} flag=${COMP_WORDS[COMP_CWORD - 1]} choices=
  # Bash splits --flag=value into three words.
  if [[ $word == = ]]; then word=; elif [[ $flag == = ]]; then flag=${COMP_WORDS[COMP_CWORD - 2]}; fi
  case ${flag/#--/-} in
    -emit) choices='spirv llvm mlir' ;;
    -target-env) choices=$(echo opencl{,1.2,2.0,2.1,2.2,3.0} vulkan1.{1..3}) ;;
    -print-after) choices="all $("${1%-clspv}" --print-after= 2>&1 | sed -n 's/^  //p')" ;;
    -spirv-max-version) choices=$(echo 1.{0..6}) ;;
    -spirv-fp-contract) choices='on off fast' ;;
    -spirv-ext-inst) choices='OpenCL.std none' ;;
    -spirv-debug-info-version) choices='ocl-100 nonsemantic-shader-100' ;;
    -spv-version) choices=$(echo 1.{3..6}) ;;
    -arch) choices='spir spir64 spirv32 spirv64' ;;
    -cl-std) choices=$(echo CL{1.0,1.1,1.2,2.0,3.0}) ;;
    -output-format) choices='spv bc ll' ;;
    -x) if [[ $1 == *spry-clspv ]]; then choices='cl ir'; else choices=ir; fi ;;
    -rounding-mode-rte | -denorm-preserve | -denorm-flush-to-zero) choices='16 32 64' ;;
    -no-8bit-storage | -no-16bit-storage) choices='ssbo ubo pushconstant' ;;
    *)
      [[ $word == -* ]] || { COMPREPLY=() && return; }
      # A letter has one dash. A longer name has as many as were typed, but two for spry-tblgen.
      local name dashes=-
      [[ $word == --* || $1 == *spry-tblgen ]] && dashes=--
      for name in $(_spry_options "$1"); do
        if ((${#name} == 1)); then choices+=" -$name"; else choices+=" $dashes$name"; fi
      done
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _spry spry spry-clspv spry-tblgen
