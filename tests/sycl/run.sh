#!/bin/bash
# Builds program.cpp with DPC++, whose translator is Spry, and runs it on the CPU. Then compiles
# DPC++'s device libraries, with the flags that it passed.
#
#   tests/sycl/run.sh BUILD
set -euo pipefail
here=$(dirname "$0")
# shellcheck source=scripts/env.sh
. "$here/../../scripts/env.sh"
dpcpp=$SPRY_CACHE/dpcpp spry=$(realpath "$1/spry") work=$1/sycl
export OCL_ICD_VENDORS=$dpcpp/etc/OpenCL/vendors ICPXCFG=$dpcpp/bin/x86_64-conda-linux-gnu-icpx.cfg

mkdir -p "$work"
ln -sf "$spry" "$work/llvm-spirv"
# A module for each kernel: DPC++'s runtime cannot copy to a device_global in one that uses bfloat16.
icpx=("$dpcpp/bin/icpx" -fsycl -fsycl-device-code-split=per_kernel -B "$work" "$here/program.cpp"
  "-Wl,-rpath,$dpcpp/lib")
# This fails if DPC++ would take its own translator.
mapfile -t flags < <("${icpx[@]}" -### 2>&1 | grep -F "\"$work/llvm-spirv\"" |
  grep -o -- '-spirv-[^"]*')
((${#flags[@]}))

for level in -O0 -O2; do
  echo "== program.cpp at $level"
  "${icpx[@]}" "$level" -o "$work/program"
  "$work/program"
done

# The sanitizers' libraries get a warning for each export, which only a linked program can have.
echo "== the device libraries"
for library in "$dpcpp"/lib/libsycl-*.bc; do
  [[ $library == *-amdhsa.bc || $library == *-cuda.bc ]] && continue
  "$spry" "${flags[@]}" "$library" -o "$work/library.spv" 2>"$work/log" || { cat "$work/log"; exit 1; }
done
echo ok
