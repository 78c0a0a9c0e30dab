#!/usr/bin/env bash
# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# The devices take the steps that Odeint takes on the host, and end where it does.

# shellcheck source=test/example/common.sh
source "$(dirname "$0")/common.sh"

POCL_DEVICES=$three_devices run 100
steps=$(awk 'NR == 2 { print $2 }' stdout)
((steps > 50)) || fail "too few steps"
near 1 2 "$steps" 0
near 3 2 0 0.000000001

refuses "positive number of systems" 0
