#!/usr/bin/env bash
# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# The same graph and iteration in awk.

# shellcheck source=test/example/common.sh
source "$(dirname "$0")/common.sh"

POCL_DEVICES=$three_devices run 500

awk -v n=500 'BEGIN {
    unit = 2 ^ 26
    for (link = 0; link < 8 * n; link++) {
        source[link] = int(link * 27800413 % unit * (n - n / 10) / unit)
        square = int((link * 41475559 % unit) ^ 2 / unit)
        target[link] = int(int(square ^ 2 / unit) * n / unit)
        degree[source[link]]++
    }
    for (page = 0; page < n; page++) rank[page] = 1 / n
    for (step = 0; step < 100; step++) {
        split("", sum)
        total = 0
        for (link = 0; link < 8 * n; link++) {
            share = rank[source[link]] / degree[source[link]]
            sum[target[link]] += share
            total += share
        }
        for (page = 0; page < n; page++) rank[page] = 0.85 * sum[page] + (1 - 0.85 * total) / n
    }
    for (page = 0; page < n; page++) printf "%d %.9f\n", page, rank[page]
}' | sort -k2,2rn | sed -n 1,5p >expected

line=2
while read -r page rank; do
    near $line 1 "$page" 0
    near $((line++)) 2 "$rank" 0.00005
done <expected

refuses "positive number of pages" 0
refuses "at most" 99999999999
