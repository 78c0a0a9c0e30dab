#!/usr/bin/env bash
# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# shellcheck source=test/example/common.sh
source "$(dirname "$0")/common.sh"

POCL_DEVICES=$three_devices BOOST_COMPUTE_DISTRIBUTED_KERNELS=gpu run
count=$(grep -c '^[0-9]*: ' stdout)
for line in 'kernels   gpu' 'quirks    .' 'weight    [01]'; do
    (($(grep -c "^  $line" stdout) == count)) || fail "not every device has a line '$line'"
done
awk '$1 == "weight" { sum += $2 } END { exit (sum - 1) ^ 2 > 1e-8 }' stdout ||
    fail "the weights do not add up to 1"

BOOST_COMPUTE_DISTRIBUTED_DEVICES="no such device" refuses "no such device"
refuses usage extra
