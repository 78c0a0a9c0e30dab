#!/usr/bin/env bash
# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# After n steps at a rate of 1/4, the hot cell has C(2n, n) / 4^n of the heat.

# shellcheck source=test/example/common.sh
source "$(dirname "$0")/common.sh"

POCL_DEVICES=$three_devices run 10
near 1 2 0 0
near 2 2 0.176197 0.000001
near 3 2 1 0.000001

refuses "positive number of steps" ten
refuses "positive number of steps" 0
