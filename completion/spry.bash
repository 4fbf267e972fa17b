# shellcheck shell=bash
# Completion for spry. Where it offers nothing, bash offers files.
_spry() {
  local word=${COMP_WORDS[COMP_CWORD]} flag=${COMP_WORDS[COMP_CWORD - 1]} choices=
  # Bash splits --flag=value into three words.
  if [[ $word == = ]]; then word=; elif [[ $flag == = ]]; then flag=${COMP_WORDS[COMP_CWORD - 2]}; fi
  case $flag in
    --emit) choices='spirv llvm mlir' ;;
    --target-env) choices=$(echo opencl{,1.2,2.0,2.1,2.2,3.0} vulkan1.{1..3}) ;;
    --print-after) choices="all $("$1" --print-after= 2>&1 | sed -n 's/^  //p')" ;;
    --spirv-max-version | --spv-version) choices=$(echo 1.{0..6}) ;;
    --spirv-fp-contract) choices='on off fast' ;;
    --spirv-ext-inst) choices='OpenCL.std none' ;;
    --spirv-debug-info-version) choices='ocl-100 nonsemantic-shader-100' ;;
    *) [[ $word == -* ]] && choices=$("$1" --help | grep -oE -- '--[a-z-]+') ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _spry spry
