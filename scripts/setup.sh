#!/bin/bash
# Installs what is missing for the given jobs, and says so.
#
#   scripts/setup.sh build | demo | test | lint | coverage | fuzz | package | bench | pocl | gpu |
#     sycl | hosts | wheel ...
#
# Debian's packages go into the system. Runtimes, peers and a current spirv-val come from
# conda-forge and go into the folder that scripts/env.sh names.
set -euo pipefail
# shellcheck source=scripts/env.sh
. "$(dirname "$0")/env.sh"

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

debian() {
  command -v dpkg-query >/dev/null || { echo "setup: not Debian; have the equals of: $*"; return; }
  local missing=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "setup: installing Debian packages: ${missing[*]}"
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# conda_forge FOLDER PACKAGE. Each package has its own folder, since they need different LLVMs.
conda_forge() {
  local prefix=$SPRY_CACHE/$1 tool
  [[ -e $prefix/.complete ]] && return
  tool=$(type -P micromamba mamba conda | head -1) || true
  if [[ -z $tool ]]; then
    echo "setup: no micromamba, mamba or conda found, so $2 is not installed"
    return
  fi
  echo "setup: installing $2 from conda-forge into $prefix"
  rm -rf "$prefix"
  "$tool" create -y -q -p "$prefix" --override-channels -c conda-forge "$2" >/dev/null
  touch "$prefix/.complete"
}

setup_build() {
  debian gcc libc6-dev binutils make cmake libxxhash-dev
}

runtimes() {
  setup_build
  debian clang-22 spirv-tools ocl-icd-opencl-dev libvulkan-dev
  conda_forge spirv-tools spirv-tools
  if [[ $SPRY_OPENCL == pocl ]]; then setup_pocl; else conda_forge intel intel-opencl-rt; fi
}

setup_pocl() {
  conda_forge pocl pocl-cpu=7.1
}

# unpack FOLDER PACKAGE...: the contents of Debian's packages, each in a folder of its name.
unpack() {
  local package
  as_root apt-get update -qq
  for package in "${@:2}"; do
    (cd "$1" && apt-get download -qq -o APT::Sandbox::User="$(id -un)" "$package")
    dpkg -x "$1/$package"_*.deb "$1/$package"
    rm "$1/$package"_*.deb
  done
}

mesa_libraries() {
  debian libllvm15 libdrm-amdgpu1 libelf1 libwayland-client0 libx11-xcb1 libxcb-dri3-0 \
    libxcb-present0 libxcb-randr0 libxcb-shm0 libxcb-sync1 libxcb-xfixes0 libxshmfence1
}

# Without conda-forge's lavapipe, the demo runs on Debian's. That is too old for the tests, so it is
# unpacked where only the demo looks.
setup_demo() {
  local folder=$SPRY_CACHE/mesa
  setup_build
  debian clang-22 spirv-tools libvulkan-dev
  conda_forge lavapipe mesa-lavapipe
  [[ ! -e $SPRY_CACHE/lavapipe/.complete && ! -e $folder/lavapipe.json ]] &&
    command -v dpkg-query >/dev/null || return 0
  mesa_libraries
  echo "setup: unpacking Debian's Vulkan drivers into $folder"
  rm -rf "$folder"
  mkdir -p "$folder"
  unpack "$folder" mesa-vulkan-drivers
  sed 's|"/usr/|"./mesa-vulkan-drivers/usr/|' \
    "$folder"/mesa-vulkan-drivers/usr/share/vulkan/icd.d/lvp_icd*.json >"$folder/lavapipe.json"
}

# The compilers for Intel's and AMD's GPUs, which need no GPU. They are unpacked, not installed, so
# that no other program finds them as drivers.
setup_gpu() {
  local folder=$SPRY_CACHE/gpu
  [[ $HOSTTYPE == x86_64 ]] && command -v dpkg-query >/dev/null || return 0
  debian libclang-cpp14
  mesa_libraries
  [[ -e $folder/.complete ]] && return
  echo "setup: unpacking Debian's GPU compilers into $folder"
  rm -rf "$folder"
  mkdir -p "$folder/packages"
  unpack "$folder/packages" intel-opencl-icd libigc1 libigdfcl1 libigdgmm12 libopencl-clang14 \
    libllvmspirvlib14 mesa-vulkan-drivers
  cp -al "$folder"/packages/*/usr "$folder"
  rm -rf "$folder/packages"
  sed 's|"/usr/|"./usr/|' "$folder/usr/share/vulkan/icd.d/radeon_icd.x86_64.json" >"$folder/radv.json"
  touch "$folder/.complete"
}

# Its manifest is given the library's path, so that the folder need not be searched for libraries.
validation_layer() {
  local prefix=$SPRY_CACHE/validation
  conda_forge validation vulkan-validation-layers
  [[ ! -e $prefix/.complete ]] ||
    sed -i "s|\"libVkLayer|\"$prefix/lib/libVkLayer|" "$prefix"/share/vulkan/explicit_layer.d/*.json
}

setup_test() {
  runtimes
  debian python3 g++ git pkgconf libcmocka-dev clang-14 clang-15 clang-19 llvm-14 \
    llvm-19 llvm-22 llvm-22-dev llvm-22-tools mlir-22-tools python3-gmpy2 python3-mpmath \
    python3-llvmlite python3-pyopencl spirv-cross
  command -v rustc >/dev/null || debian rustc
  conda_forge lavapipe mesa-lavapipe
  validation_layer
  conda_forge "${SPRY_SPIRV_HEADERS##*/}" "spirv-headers=${SPRY_SPIRV_HEADERS##*-}"
  setup_gpu
}

setup_sycl() {
  conda_forge dpcpp dpcpp_linux-64=2025.3
}

cross_tools() {
  debian python3 ninja-build clang-22 llvm-22 "$@"
}

setup_host_mingw() { cross_tools gcc-mingw-w64-x86-64-win32 wine wine64; }
setup_host_clang_windows() { cross_tools gcc-mingw-w64-x86-64-win32 wine wine64 lld-22; }
setup_host_aarch64() { cross_tools gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user; }
setup_host_x86() { cross_tools gcc-i686-linux-gnu libc6-dev-i386-cross qemu-user; }
setup_host_macos_arm() { cross_tools && conda_forge zig zig; }
setup_host_macos_x86() { setup_host_macos_arm; }

setup_hosts() {
  local each
  for each in $(compgen -A function setup_host_); do "$each"; done
}

setup_wheel() {
  runtimes
  debian git python3-venv
  conda_forge wheel scikit-build-core
}

setup_lint() {
  setup_test
  debian clang-format-14 clang-tidy-14 flake8 mypy shellcheck
}

setup_fuzz() {
  setup_test
  debian libclang-rt-22-dev
}

setup_package() {
  debian dpkg-dev file
}

setup_coverage() {
  setup_test
  debian gcovr
}

# The kernels that Debian's packages ship. The packages are unpacked, not installed.
corpus() {
  local folder=$SPRY_CACHE/corpora scratch
  [[ -e $folder/.complete ]] && return
  echo "setup: compiling the kernels of Debian's $* into $folder"
  scratch=$(mktemp -d)
  unpack "$scratch" "$@"
  "$(dirname "$0")/../benchmarks/corpus.py" "$folder" "${@/#/$scratch/}"
  rm -rf "$scratch"
  touch "$folder/.complete"
}

setup_bench() {
  runtimes
  debian python3 g++ clang-19 llvm-19 llvm-22 llvm-22-dev mlir-22-tools libmlir-22-dev valgrind \
    glslang-tools
  conda_forge lavapipe mesa-lavapipe
  setup_pocl # for llvm-spirv 19
  conda_forge llvm23 clang=23
  corpus darktable hashcat-data pocl-tests
}

for job; do
  "setup_$job"
done
