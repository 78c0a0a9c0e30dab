#!/usr/bin/env bash
# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# solve on LUND A of the Harwell-Boeing collection, from Debian's r-cran-matrix. It prints the same on
# one part and on three, with either family of kernels.

# shellcheck source=test/example/common.sh
source "$(dirname "$0")/common.sh"

matrix=/usr/lib/R/library/Matrix/external/lund_a.mtx
if [[ ! -r $matrix ]]; then
    echo "skipped: needs the package r-cran-matrix"
    exit 77
fi

run $matrix
alone=$(cat stdout)
[[ $alone == $'rows 147\nnonzeros 2449\niterations '* ]] || fail "wrong shape"
awk '$1 == "residual" { ok = $2 > 0 && $2 <= 1e-10 } END { exit !ok }' stdout || fail "wrong residual"

EXAMPLE_DEVICES=cpu,cpu,cpu prints "$alone\n" $matrix
EXAMPLE_DEVICES=cpu,cpu,cpu BOOST_COMPUTE_DISTRIBUTED_KERNELS=gpu prints "$alone\n" $matrix
