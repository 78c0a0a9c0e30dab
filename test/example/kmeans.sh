#!/usr/bin/env bash
# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# The centres are found to within a few standard errors, with a third of the points each.

# shellcheck source=test/example/common.sh
source "$(dirname "$0")/common.sh"

POCL_DEVICES=$three_devices run 90000
line=0
for centre in "0 0" "6 0" "0 8"; do
    line=$((line + 1))
    near $line 1 "${centre% *}" 0.03
    near $line 2 "${centre#* }" 0.03
    near $line 3 30000 50
done
