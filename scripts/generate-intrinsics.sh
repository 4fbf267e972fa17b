#!/bin/sh
# Writes the files that are generated from src/intrinsics/td.
# usage: generate-intrinsics.sh SPRY-TBLGEN [FOLDER]    The folder is the project's by default.
set -eu
tblgen=$1
root=$(dirname "$0")/..
out=${2:-$root}
td=$root/src/intrinsics/td
mkdir -p "$out/src/tablegen" "$out/src/intrinsics" "$out/include/spry"

{
    echo '// Generated from src/intrinsics/td/Vocabulary.td. Do not edit.'
    sed -e 's| *//.*||' -e 's/[\\"?]/\\&/g' -e 's/.*/"&\\n"/' "$td/Vocabulary.td"
} >"$out/src/tablegen/vocabulary.gen.h"
"$tblgen" --ids "$td/Intrinsics.td" -o "$out/src/intrinsics/ids.gen.h"
"$tblgen" --tables "$td/Intrinsics.td" -o "$out/src/intrinsics/tables.gen.h"
"$tblgen" --ids --prefix SPRY_INTRINSIC_ "$td/Intrinsics.td" \
    -o "$out/include/spry/intrinsic_ids.gen.h"
