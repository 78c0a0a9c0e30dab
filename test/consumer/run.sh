#!/usr/bin/env bash
# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# Usage: run.sh find_package|fetch_content|add_subdirectory CMAKE [CMAKE_ARGUMENT...]

set -euo pipefail
way=$1
cmake=$2
settings=(--no-warn-unused-cli -Werror=dev "${@:3}")
checkout=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset CMAKE_BUILD_TYPE

# A copy, so that uncommitted changes are tested and nothing can lean on the checkout.
mkdir library
cp -R "$checkout"/{CMakeLists.txt,LICENSE_1_0.txt,cmake,example,include,test} library
cp -R "$checkout/test/consumer/project" project

case $way in
find_package)
    "$cmake" -S library -B library/build "${settings[@]}"
    "$cmake" --install library/build --prefix "$work/staging" >/dev/null
    rm -rf library
    mv staging prefix # an installation may be moved
    settings+=("-DCMAKE_PREFIX_PATH=$work/prefix")
    ;;
fetch_content)
    if ! command -v git >/dev/null; then
        echo "skipped: git is not installed"
        exit 77
    fi
    # Neither the user's git settings nor the repository of a calling hook apply here.
    unset "${!GIT_@}"
    export GIT_CONFIG_GLOBAL=/dev/null
    git -C library init -q
    git -C library add .
    git -C library -c user.name=test -c user.email=test@example.invalid commit -qm "Add the library"
    git -C library tag tested
    settings+=("-DLIBRARY=file://$work/library")
    ;;
add_subdirectory)
    settings+=("-DLIBRARY=$work/library")
    ;;
esac

"$cmake" -S project -B build "-DWAY=$way" "${settings[@]}"
"$cmake" --build build --parallel 1
build/consumer
