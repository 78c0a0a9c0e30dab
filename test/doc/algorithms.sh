#!/usr/bin/env bash
# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# Usage: algorithms.sh CHECKOUT BOOST_INCLUDE_DIR
#
# Each of Boost.Compute's algorithms is here, as doc/migrating.md says, and in the manual's list.

set -euo pipefail
cd "$1"

names=$(basename -s .hpp "$2"/boost/compute/algorithm/*.hpp)
for name in $names; do
    if [[ ! -f include/boost/compute/distributed/$name.hpp ]] ||
        ! grep -q "^|.*\`$name\`" doc/algorithms.md; then
        echo "$name has no header, or is not in doc/algorithms.md"
        exit 1
    fi
done
