#!/usr/bin/env bash
# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# shellcheck source=test/example/common.sh
source "$(dirname "$0")/common.sh"

banner='%%MatrixMarket matrix coordinate'

# matrix TYPE LINES: writes a.mtx. LINES may hold \n.
matrix() {
    printf '%s %s\n%b' "$banner" "$1" "$2" >a.mtx
}

# This matrix has two eigenvalues that the right side meets, so two iterations solve it.
matrix 'real symmetric' '3 3 5\n1 1 2\n2 1 -1\n2 2 2\n3 2 -1\n3 3 2\n'
run a.mtx
clean=$(cat stdout)
[[ $clean == $'rows 3\nnonzeros 7\niterations 2\nresidual '* ]] || fail "wrong output"

same_as_clean() {
    prints "$clean\n" a.mtx
}
matrix 'integer general' '3 3 8\n3 3 2\n1 2 -1\n2 1 -1\n2 2 1\n3 2 -1\n2 3 -1\n1 1 2\n2 2 1'
same_as_clean
matrix 'REAL Symmetric' '% a note\r\n\r\n 3\t3  5 \r\n1 1 .2D+01\r\n1 2 -1.\r\n%\r\n2 2 +2e0\r\n2 3 -1 % edge\r\n3 3 2\r\n\r\n'
same_as_clean
sed -i '1s/^/\xef\xbb\xbf/' a.mtx
prints "$clean\n" - <a.mtx
matrix 'real symmetric' '1 1 1\n1 1 1e-300\n'
prints 'rows 1\nnonzeros 1\niterations 1\nresidual 0\n' a.mtx
matrix 'pattern general' '2 2 2\n1 1\n2 2\n'
prints 'rows 2\nnonzeros 2\niterations 1\nresidual 0\n' a.mtx

# damaged MESSAGE TYPE LINES
damaged() {
    matrix "$2" "$3"
    refuses "$1" a.mtx
}
damaged 'ends after 1 of 2' 'real general' '2 2 2\n1 1 1\n'
damaged 'line 4: there are more than the 1' 'real general' '1 1 1\n1 1 1\n1 1 1\n'
damaged 'line 3: row 0 is outside 1 to 2' 'real general' '2 2 1\n0 1 1\n'
damaged 'column 3 is outside' 'real general' '2 2 1\n1 3 1\n'
damaged '"1,5" is not a finite number' 'real general' '1 1 1\n1 1 1,5\n'
damaged '"nan" is not' 'real general' '1 1 1\n1 1 NaN\n'
damaged 'found 2 fields' 'real general' '1 1 1\n1 1\n'
damaged 'mirrors that of line 3' 'real symmetric' '2 2 2\n2 1 1\n1 2 1\n'
damaged 'cannot read "complex"' 'complex general' '1 1 1\n1 1 1 0\n'
damaged 'cannot read "skew-symmetric"' 'real skew-symmetric' '2 2 1\n2 1 1\n'
damaged 'must be square' 'real general' '1 2 1\n1 1 1\n'
damaged 'fewer entries than rows' 'real general' '99999999999 99999999999 1\n1 1 1\n'
damaged 'sums to zero' 'real symmetric' '2 2 3\n1 1 1\n2 1 -1\n2 2 1\n'
damaged 'broke down' 'real general' '2 2 2\n1 1 1\n2 2 -1\n'
damaged 'did not converge' 'real general' '2 2 3\n1 1 1\n1 2 5\n2 2 1\n'
: >a.mtx
refuses 'begins with %%MatrixMarket' a.mtx
refuses 'missing.mtx' missing.mtx
refuses 'one argument'
