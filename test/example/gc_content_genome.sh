#!/usr/bin/env bash
# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# gc_content on a real genome, from Debian's kleborate-examples.

# shellcheck source=test/example/common.sh
source "$(dirname "$0")/common.sh"

genome=/usr/share/doc/kleborate/examples/data/Klebs_HS11286.fna.xz
if [[ ! -r $genome ]] || ! command -v xz >/dev/null; then
    echo "skipped: needs the packages kleborate-examples and xz-utils"
    exit 77
fi
xz -dc $genome >genome.fna

expected='CP003200.1\t5333942\t3066205
CP003223.1\t122799\t60738
CP003224.1\t111195\t59273
CP003225.1\t105974\t55593
CP003226.1\t3751\t1957
CP003227.1\t3353\t1436
CP003228.1\t1308\t627
'

prints "$expected" genome.fna
POCL_DEVICES=$three_devices BOOST_COMPUTE_DISTRIBUTED_KERNELS=gpu prints "$expected" - <genome.fna
