#!/bin/bash
# Takes squares.cl from source to a printed result. `make demo` runs this in the project's root.
set -euo pipefail
. scripts/env.sh
build=${1:-build}

step() {
  echo "\$ $*" >&2
  "$@"
}

step clang-22 -c -emit-llvm -O2 -target spir64 examples/opencl/squares.cl -o "$build/squares.bc"
step "$build/spry" "$build/squares.bc" -o "$build/squares.spv"
step spirv-val "$build/squares.spv"
status=0
result=$(step "$build/example_opencl" "$build/squares.spv") || status=$?
if ((status == 77)); then
  driver=$SPRY_CACHE/mesa/lavapipe.json
  [[ -e $driver ]] && export VK_ADD_DRIVER_FILES=$driver
  status=0
  result=$(step "$build/example_vulkan" "$build/squares.bc") || status=$?
fi

if ((status == 77)) && [[ ${CI:-} != true ]]; then
  echo "The module is valid, but running it was SKIPPED: there is no runtime for OpenCL or Vulkan."
  echo "Install micromamba or conda, and 'make demo' will fetch one."
else
  echo "$result"
  [[ $result == "0 1 4 9 16 25 36 49 64 81" ]]
fi
