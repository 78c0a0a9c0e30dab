#!/usr/bin/env bash
# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# The Black-Scholes price is 10.4506, and a million paths have a standard error of 0.0147.

# shellcheck source=test/example/common.sh
source "$(dirname "$0")/common.sh"

POCL_DEVICES=$three_devices run 1000000
near 1 2 10.4506 0.06
near 2 2 0.0147 0.0002
