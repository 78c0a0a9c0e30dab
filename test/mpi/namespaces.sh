#!/usr/bin/env bash
# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# Usage: namespaces.sh PROGRAM [ARGUMENT...]
#
# Runs a program on three ranks in two new network namespaces, which are joined to each other and to
# nothing else. They have their own host names, so Open MPI takes them for two machines.

set -euo pipefail
self=$(realpath "$0")

case $1 in
--shell)
    # Open MPI calls this in place of ssh, with a host and a command.
    exec nsenter --target "$FAR_SIDE" --net --uts sh -c "${*:3}"
    ;;
--set-up)
    hostname "$2"
    ip link set lo up
    ip address add "$3/24" dev "$2"
    ip link set "$2" up
    ;;
--inside)
    unshare --net --uts sleep infinity &
    export FAR_SIDE=$!
    trap 'kill $FAR_SIDE' EXIT
    while [[ $(readlink "/proc/$FAR_SIDE/ns/uts") == "$(readlink /proc/self/ns/uts)" ]]; do
        sleep 0.05
    done
    ip link add near type veth peer name far netns "$FAR_SIDE"
    bash "$self" --set-up near 192.0.2.1
    nsenter --target "$FAR_SIDE" --net --uts bash "$self" --set-up far 192.0.2.2
    TEST_INTERFACE=192.0.2.0/24 bash "$(dirname "$self")/run.sh" 3 --host 192.0.2.1:1,192.0.2.2:2 \
        --mca plm_rsh_agent "bash $self --shell" "${@:2}"
    ;;
*)
    isolated=(unshare --user --map-root-user --net --uts)
    if ! "${isolated[@]}" ip link add near type veth peer name far; then
        echo "skipped: cannot make network namespaces here"
        exit 77
    fi
    exec "${isolated[@]}" bash "$self" --inside "$@"
    ;;
esac
