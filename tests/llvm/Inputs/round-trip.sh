#!/bin/bash
# round-trip.sh FILE.ll TEMPORARY: Spry must make the same of the text and of its bitcode, and LLVM
# must find the same in what Spry writes as in the original, but for the names of local values.
set -euo pipefail
spry --emit=llvm "$1" -o "$2.text.ll"
llvm-as "$1" -o "$2.bc"
spry --emit=llvm "$2.bc" -o "$2.bitcode.ll"
diff "$2.text.ll" "$2.bitcode.ll"
normalise() {
    opt -S -passes=strip-nondebug,verify <"$1" 2>&1 | sed 's/ *; preds.*//'
}
diff <(normalise "$1") <(normalise "$2.text.ll")
