#!/usr/bin/env bash
# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# kmer_count on a real genome, from Debian's kleborate-examples.

# shellcheck source=test/example/common.sh
source "$(dirname "$0")/common.sh"

genome=/usr/share/doc/kleborate/examples/data/Klebs_HS11286.fna.xz
if [[ ! -r $genome ]] || ! command -v xz >/dev/null; then
    echo "skipped: needs the packages kleborate-examples and xz-utils"
    exit 77
fi
xz -dc $genome >genome.fna

POCL_DEVICES=$three_devices prints 'k-mers\t5682209\ndistinct\t5472208\ntop count\t31\n' genome.fna 15
