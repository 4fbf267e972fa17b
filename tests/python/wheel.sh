#!/bin/bash
# Builds the Python package from the last commit in both ways, and uses each in a new virtual
# environment once its sources are gone. Run it with `make test-wheel`.
set -euo pipefail
. scripts/env.sh
root=$PWD
python=$SPRY_CACHE/wheel/bin/python
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export PIP_NO_INDEX=1 PIP_NO_CACHE_DIR=1 PIP_QUIET=1 PIP_ROOT_USER_ACTION=ignore

git clone -q "$root" checkout
"$python" -m pip wheel --no-build-isolation ./checkout
python3 -m venv from-wheel
from-wheel/bin/pip install spry-*-py3-none-*.whl
"$python" -m venv --system-site-packages from-git # it must see scikit-build-core
from-git/bin/pip install --no-build-isolation "git+file://$work/checkout"
rm -rf checkout

clang-22 -c -emit-llvm -target spir64 "$root/examples/opencl/squares.cl" -o in.bc
for environment in from-wheel from-git; do
  rm -f ./*.spv
  $environment/bin/spry in.bc -o command.spv
  $environment/bin/python -c 'import spry, sys
sys.stdout.buffer.write(spry.compile(open("in.bc", "rb").read()).words)' >python.spv
  spirv-val command.spv
  cmp command.spv python.spv
  $environment/bin/spry-clspv "$root/examples/opencl/squares.cl" -o clspv.spv
  echo "wheel: $environment compiles from Python and from the command line"
done
