#!/usr/bin/env bash
# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# Usage: check.sh INCLUDE_DIR HEADER BASES COMPILER [FLAG...]
#
# Compiles HEADER alone. BASES lists precompiled headers, largest first, separated by ':'; each is a
# file of #includes. The first whose headers HEADER includes anyway saves parsing them again.

set -euo pipefail
include_dir=$1
header=$2
IFS=: read -ra bases <<<"$3"

# includes FILE...: the library's headers that those files include outright.
includes() {
    sed -nE 's|^#include <(boost/compute/distributed.*\.hpp)>$|\1|p' "$@"
}

cd "$include_dir"
declare -A reached=([$header]=1)
frontier=("$header")
while ((${#frontier[@]})); do
    mapfile -t found < <(includes "${frontier[@]}")
    frontier=()
    for each in "${found[@]}"; do
        [[ -v reached[$each] ]] || frontier+=("$each")
        reached[$each]=1
    done
done

# A precompiled base would hide the note that OpenCL's headers print if they come first.
setup=boost/compute/distributed/detail/runtime/opencl.hpp
if [[ ! -v reached[$setup] ]] &&
    grep -P '^#include <(CL/|boost/compute/(?!distributed))' "${header%.*}".[hi]pp; then
    echo "$header must include $setup before these"
    exit 1
fi

precompiled=()
for base in "${bases[@]}"; do
    for each in $(includes "$base"); do
        [[ -v reached[$each] ]] || continue 2
    done
    precompiled=(-Winvalid-pch -include "$base")
    break
done
exec "${@:4}" -fsyntax-only "${precompiled[@]}" -include "$header" -x c++ /dev/null
