#!/usr/bin/env bash
# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# Usage: examples.sh GROUP_BY KMER_COUNT SOLVE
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

awk 'BEGIN {
    print "%%MatrixMarket matrix coordinate real symmetric\n60 60 119"
    for (i = 1; i <= 60; i++) { print i, i, 2 + i / 7; if (i > 1) print i, int(i / 2), -0.9 }
}' >a.mtx
"$3" a.mtx >alone
"${on_ranks[@]}" 3 "$3" a.mtx | diff alone -

# Only the first rank finds that the file is missing, and that has to end the job.
if "${on_ranks[@]}" 2 "$2" missing.fa 7 2>stderr; then
    exit 1
fi
grep -F missing.fa stderr
