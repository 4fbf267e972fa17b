#!/bin/bash
# Takes squares.cl from source to a printed result. `make demo` runs this in the project's root.
set -euo pipefail
. scripts/env.sh
build=${1:-build}
driver=$SPRY_CACHE/mesa/lavapipe.json
[[ -e $driver ]] && export VK_ADD_DRIVER_FILES=$driver

step() {
  echo "\$ $*" >&2
  "$@"
}

step clang-22 --target=spirv64 -O2 -emit-llvm -c examples/opencl/squares.cl -o "$build/squares.bc"
step "$build/spry" --target-env=vulkan1.3 "$build/squares.bc" -o "$build/squares.spv"
step spirv-val --target-env vulkan1.3 "$build/squares.spv"
status=0
result=$(step "$build/example_vulkan" "$build/squares.bc") || status=$?

if ((status == 77)) && [[ ${CI:-} != true ]]; then
  echo "The module is valid, but running it was SKIPPED: there is no driver for Vulkan 1.3."
  echo "Install micromamba or conda, and 'make demo' will fetch one."
else
  echo "$result"
  [[ $result == "0 1 4 9 16 25 36 49 64 81" ]]
fi
