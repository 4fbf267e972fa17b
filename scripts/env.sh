# shellcheck shell=bash
# Source this to use the validator and the runtimes that scripts/setup.sh installed. Where it
# installed none, the system's stay in use. SPRY_OPENCL is intel or pocl.
export SPRY_CACHE=${SPRY_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/spry}
if [[ $HOSTTYPE == x86_64 ]]; then : "${SPRY_OPENCL:=intel}"; else : "${SPRY_OPENCL:=pocl}"; fi

# The release that src/target/*.gen.h are generated from.
export SPRY_SPIRV_HEADERS=$SPRY_CACHE/spirv-headers-1.4.350.0
export PATH=$SPRY_CACHE/spirv-tools/bin:$PATH
if [[ -e $SPRY_CACHE/$SPRY_OPENCL/.complete ]]; then
  export OCL_ICD_VENDORS=$SPRY_CACHE/$SPRY_OPENCL/etc/OpenCL/vendors
fi
if [[ -e $SPRY_CACHE/lavapipe/.complete ]]; then
  export VK_DRIVER_FILES=$SPRY_CACHE/lavapipe/share/vulkan/icd.d/lvp_icd.$HOSTTYPE.json
fi
