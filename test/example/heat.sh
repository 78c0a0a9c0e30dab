#!/usr/bin/env bash
# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# After n steps at a rate of 1/4, the hot cell has C(2n, n) / 4^n of the heat.

# shellcheck source=test/example/common.sh
source "$(dirname "$0")/common.sh"

POCL_DEVICES=$three_devices run 10
near 1 2 0 0
near 2 2 0.176197 0.000001
near 3 2 1 0.000001

# After two steps on the plate, the hot cell has 1/4 + 4/64, and each of its neighbours 1/8.
POCL_DEVICES=$three_devices prints 'cell\t32896\ntemperature\t0.3125\ntotal\t1\n' 2 plate.pgm
[[ $(head -n 3 plate.pgm | xargs) == "P5 256 256 255" ]] || fail "wrong header of the picture"
[[ $(tail -c 65536 plate.pgm | od -An -tu1 -j 32893 -N 7 | xargs) == "0 13 102 255 102 13 0" ]] ||
    fail "wrong middle row of the picture"

refuses "missing/plate.pgm" 1 missing/plate.pgm
refuses ".pgm picture" 1 plate.png
refuses "positive number of steps" ten
refuses "positive number of steps" 0
