#!/usr/bin/env bash
# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# saxpy checks its own result; its shares have to cover every element.

# shellcheck source=test/example/common.sh
source "$(dirname "$0")/common.sh"

run
grep -qF "all 10000000 elements are correct" stdout || fail "no verdict"
shares_add_up stdout elements 10000000

OCL_ICD_VENDORS=$work OCL_ICD_FILENAMES='' refuses "device"
