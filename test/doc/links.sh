#!/usr/bin/env bash
# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# Usage: links.sh CHECKOUT
#
# Each link within the manual leads to a file and a heading, and the README links to every page.

set -euo pipefail
cd "$1"
status=0

anchors() {
    sed -nE 's/^#+ //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'
}

for page in README.md doc/*.md; do
    while IFS='#' read -r file anchor; do
        target=$(dirname "$page")/${file:-$(basename "$page")}
        if [[ ! -f $target ]] || ! grep -qx -- "$anchor" <(echo && anchors "$target"); then
            echo "$page: $file#$anchor leads nowhere"
            status=1
        fi
    done < <(grep -oE '\]\([^ ():]+\)' "$page" | sed -E 's/^..(.*).$/\1/')

    if [[ $page != README.md ]] && ! grep -qF "| [" <(grep -F "]($page)" README.md); then
        echo "$page is not in the README's table"
        status=1
    fi
done
exit $status
