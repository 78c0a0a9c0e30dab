#!/usr/bin/env bash
# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# Usage: algorithms.sh CHECKOUT BOOST_INCLUDE_DIR
#
# The table in doc/migrating.md names each of Boost.Compute's algorithms once, and is right about
# which are here.

set -euo pipefail
cd "$1"

actual() {
    local name
    for name in $(basename -s .hpp "$1"/boost/compute/algorithm/*.hpp); do
        if [[ -f include/boost/compute/distributed/$name.hpp ]]; then
            echo "$name Yes"
        else
            echo "$name No"
        fi
    done
}

stated() {
    awk -F ' *[|] *' '$3 == "Yes" || $3 == "No" {
        gsub(/[`,]/, "", $2)
        for (i = split($2, names, " "); i > 0; --i) print names[i], $3
    }' doc/migrating.md
}

diff <(actual "$2" | sort) <(stated | sort)
