#!/bin/bash
# Uses a release build from outside the checkout, in each way that it is delivered. Run it with
# `make test-install`. FetchContent sees the last commit, not the working tree.
set -euo pipefail
. scripts/env.sh
root=$PWD
build=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# compiles COMMAND...: the command, given an output path, writes a valid module there.
compiles() {
  rm -f out.spv
  "$@" out.spv
  spirv-val out.spv
}

# refuses PATTERN ARGUMENTS...: the fetched command exits with 1, and says this.
refuses() {
  local said status=0
  said=$(fetched/_deps/spry-build/spry "${@:2}" -o refused 2>&1) || status=$?
  [[ $status == 1 && $said =~ $1 ]] || { echo "status $status: $said" && false; }
}

# consume FOLDER CMAKE-OPTIONS...
consume() {
  cmake -S consumer -B "$@" >/dev/null
  cmake --build "$1" -j "$(nproc)" >/dev/null
  compiles "$1/embed" in.bc
  compiles "$1/embed_shared" in.bc
}

clang-22 -c -emit-llvm -target spir64 "$root/examples/opencl/squares.cl" -o in.bc
mkdir consumer
cp "$root/examples/embed.c" "$root/tests/install/CMakeLists.txt" consumer

echo "install: the command works from a prefix that was moved"
cmake --install "$build" --prefix "$work/first" >/dev/null
mv first prefix
compiles prefix/bin/spry in.bc -o
compiles prefix/bin/spry-clspv "$root/examples/opencl/squares.cl" -o
test ! -e prefix/include/mlir-c

echo "install: the exported names are those of tests/install/symbols.txt"
nm -D --defined-only --format=just-symbols "$build/libspry.so" | LC_ALL=C sort >"$build/symbols.txt"
diff "$root/tests/install/symbols.txt" "$build/symbols.txt" ||
  { echo "If names were only added, copy $build/symbols.txt over it." && false; }

echo "install: each header compiles alone, as C99 and as C++"
read -ra flags <<<"$(PKG_CONFIG_PATH=$work/prefix/lib/pkgconfig pkg-config --cflags --libs spry)"
while read -r header; do
  for compiler in "cc -xc -std=c99" "c++ -xc++"; do
    echo "#include \"$header\"" |
      $compiler -fsyntax-only -pedantic -Wall -Wextra -Werror "${flags[@]}" -
  done
done < <(find prefix/include -name '*.h')

echo "install: pkg-config"
cc consumer/embed.c "${flags[@]}" -o embed
compiles ./embed in.bc

echo "install: find_package"
consume found -DCMAKE_PREFIX_PATH="$work/prefix"

echo "install: FetchContent, with clang, which adds no tools, tests or install rules"
consume fetched -DSPRY_URL="file://$root" -DSPRY_TAG="$(git -C "$root" rev-parse HEAD)" \
  -DCMAKE_C_COMPILER=clang-22 -DSPRY_WERROR=ON
cmake --install fetched --prefix "$work/nothing" >/dev/null
test ! -e nothing
test ! -e fetched/_deps/spry-build/spry

echo "install: with MLIR, TableGen and the maths library left out, each is asked for by its option"
cmake -S consumer -B fetched -DSPRY_MLIR=OFF -DSPRY_TABLEGEN=OFF -DSPRY_MATHS=OFF >/dev/null
cmake --build fetched -j "$(nproc)" --target embed_shared spry >/dev/null
compiles fetched/embed_shared in.bc
compiles fetched/_deps/spry-build/spry --target-env=vulkan1.3 in.bc -o
echo 'module {}' >in.mlir
cat >sine.ll <<'END'
define spir_kernel void @k(ptr addrspace(1) %p, float %x) {
  %y = call float @llvm.sin.f32(float %x)
  store float %y, ptr addrspace(1) %p
  ret void
}
END
refuses '^in.mlir:1:1: error: .*SPRY_MLIR=OFF' in.mlir
refuses '^in.bc: error: .*SPRY_MLIR=OFF' in.bc --emit=mlir
refuses '^mine.td: error: .*SPRY_TABLEGEN=OFF' in.bc --intrinsics=mine.td
refuses '^sine.ll:2:.*SPRY_MATHS=OFF' sine.ll --target-env=vulkan1.3

echo "install: the .deb and the tarball"
cpack --config "$build/CPackConfig.cmake" -B packages >/dev/null
dpkg-deb -x packages/spry_*.deb deb
compiles deb/usr/bin/spry in.bc -o
tar xf packages/spry-*.tar.gz
compiles spry-*/bin/spry in.bc -o
