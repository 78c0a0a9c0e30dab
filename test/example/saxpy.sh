#!/usr/bin/env bash
# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# saxpy checks its own result; its shares have to cover every element.

# shellcheck source=test/example/common.sh
source "$(dirname "$0")/common.sh"

# computes ELEMENTS [ARGUMENT...]
computes() {
    run "${@:2}"
    grep -qF "all $1 elements are correct" stdout || fail "no verdict"
    sed -n 's/ (.*%), .* GB.s while busy$//p' stdout >shares
    shares_add_up shares elements "$1"
}

computes 10000000
computes 0 0
computes 1 1
POCL_DEVICES=$three_devices computes 5 5 100
POCL_DEVICES=$three_devices computes 100003 100003 7

for nonsense in "" -1 1.5 1e3 ten 99999999999999999999; do
    refuses "usage" "$nonsense"
    refuses "usage" 10 "$nonsense"
done
refuses "usage" 10 0
refuses "usage" 10 1 1
refuses "memory" 1000000000000000
OCL_ICD_VENDORS=$work OCL_ICD_FILENAMES='' refuses "device"
