# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# shellcheck shell=bash
#
# Checks for the example tests. Each test gets its program as $1 and runs in an empty directory.

set -euo pipefail
program=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# PoCL then offers its CPU three times. The driver is "pthread" before PoCL 4 and "cpu" since.
# shellcheck disable=SC2034
three_devices="pthread pthread pthread cpu cpu cpu"

fail() {
    echo "FAILED: $1"
    tail -n 20 stdout stderr
    exit 1
}

# run [ARGUMENT...]: the program succeeds. Its output is left in the files stdout and stderr.
run() {
    "$program" "$@" >stdout 2>stderr || fail "exit status $? with arguments: $*"
}

# prints EXPECTED [ARGUMENT...]: it prints exactly that. EXPECTED may hold \t and \n.
prints() {
    run "${@:2}"
    printf '%b' "$1" | diff - stdout || fail "wrong output with arguments: ${*:2}"
}

# refuses MESSAGE [ARGUMENT...]: it says why on standard error, prints nothing and does not crash.
refuses() {
    local status=0
    "$program" "${@:2}" >stdout 2>stderr || status=$?
    if ((status != 1 && status != 2)) || [[ -s stdout ]] || ! grep -qF -- "$1" stderr; then
        fail "expected '$1', got exit status $status with arguments: ${*:2}"
    fi
}

# shares_add_up FILE UNIT TOTAL: the lines "DEVICE: N UNIT" of that file account for everything.
shares_add_up() {
    local sum
    sum=$(awk -v unit="$2" '$NF == unit { sum += $(NF - 1) } END { printf "%d", sum }' "$1")
    ((sum == $3)) || fail "the devices' shares add up to $sum, not $3"
}

# near LINE FIELD VALUE TOLERANCE: that tab-separated field of the output is that close to VALUE.
near() {
    awk -F '\t' -v line="$1" -v field="$2" -v value="$3" -v tolerance="$4" \
        'NR == line { ok = ($field - value) ^ 2 <= tolerance ^ 2 && $field ~ /^-?[0-9]/ } END { exit !ok }' \
        stdout || fail "line $1, field $2 is not within $4 of $3"
}
