#!/usr/bin/env bash
# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# The same query in awk, whose numbers are exact at this size.

# shellcheck source=test/example/common.sh
source "$(dirname "$0")/common.sh"

rows=20000
awk -v rows=$rows 'BEGIN {
    for (i = 0; i < rows; i++) {
        day = i * 7919 % 2526
        if (day > 2436) continue
        key = day > 1263 ? "N\tO" : (day > 1248 ? "N" : i % 7 < 3 ? "A" : "R") "\tF"
        quantity = 1 + i * 31 % 50
        price = quantity * (90000 + i * 613 % 20001)
        n[key]++; q[key] += quantity; p[key] += price; d[key] += i % 11
        net[key] += price * (100 - i % 11)
        charged[key] += price * (100 - i % 11) * (100 + i % 9)
    }
    for (key in n)
        printf "%s\t%.0f\t%.0f\t%.0f\t%.0f\t%.0f\t%.2f\t%.2f\t%.2f\n", key, n[key], q[key], p[key],
            (net[key] - net[key] % 100) / 100, (charged[key] - charged[key] % 10000) / 10000,
            q[key] / n[key], p[key] / n[key], d[key] / n[key]
}' | LC_ALL=C sort >expected

POCL_DEVICES=$three_devices run $rows
(($(wc -l <expected) == 4)) || fail "the query should have four groups"
tail -n +2 stdout | diff expected - || fail "wrong sums"

EXAMPLE_DEVICES=cpu,cpu run $rows
tail -n +2 stdout | diff expected - || fail "wrong sums in two contexts"
