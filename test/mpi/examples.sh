#!/usr/bin/env bash
# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# Usage: examples.sh GROUP_BY KMER_COUNT
#
# Under mpirun, the examples print what they print alone, and only once.

set -euo pipefail
on_ranks=(bash "$(realpath "$(dirname "$0")")/run.sh")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

"$1" 20000 >alone
"${on_ranks[@]}" 3 "$1" 20000 | diff alone -

awk 'BEGIN { srand(1); print ">a"; for (i = 0; i < 20000; i++) printf "%s", substr("ACGT", 1 + int(4 * rand()), 1) }' >a.fa
"$2" a.fa 7 >alone
"${on_ranks[@]}" 2 "$2" - 7 <a.fa | diff alone -

# Only the first rank finds that the file is missing, and that has to end the job.
if "${on_ranks[@]}" 2 "$2" missing.fa 7 2>stderr; then
    exit 1
fi
grep -F missing.fa stderr
