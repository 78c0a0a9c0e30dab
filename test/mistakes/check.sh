#!/usr/bin/env bash
# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# Usage: check.sh SOURCE COMPILER [FLAG...]
#
# Passes if the compiler gives exactly the errors that the source's "says" comments announce, and
# each is a static_assert.

set -euo pipefail
errors=$(LC_ALL=C "${@:2}" -fsyntax-only "$1" 2>&1 | grep 'error:' || true)

fail() {
    printf '%s\nThe errors were:\n%s\n' "$1" "$errors"
    exit 1
}

total=0
while read -r expected words; do
    found=$(grep -E 'static.assert' <<<"$errors" | grep -cF "$words" || true)
    ((found == expected)) || fail "$found errors say '$words', not $expected"
    total=$((total + expected))
done < <(sed -n 's|.*// says ||p' "$1" | sort | uniq -c)

((total > 0 && $(wc -l <<<"$errors") == total)) || fail "expected $total errors and no others"
