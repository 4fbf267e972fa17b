#!/bin/bash
# run.sh BUILD FUZZER [LIBFUZZER-OPTIONS]: fuzzes for 20 minutes, or until a finding. The corpus and
# the findings stay in BUILD-fuzz/.
set -euo pipefail
build=$1 fuzzer=$2
shift 2
test -d "$build-fuzz/corpus" || "$(dirname "$0")/seeds.py" "$build/spry" "$build-fuzz/corpus"
mkdir -p "$build-fuzz/findings/$fuzzer"
exec "$build-fuzz/fuzz_$fuzzer" -max_total_time=1200 -max_len=8192 -timeout=20 -rss_limit_mb=4096 \
  -artifact_prefix="$build-fuzz/findings/$fuzzer/" "$@" "$build-fuzz/corpus/$fuzzer"
