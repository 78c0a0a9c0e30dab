#!/usr/bin/env bash
# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# Usage: run.sh RANKS [MPIRUN_ARGUMENT...] PROGRAM [ARGUMENT...]
#
# Runs a program under Open MPI, over TCP on the interface $TEST_INTERFACE (default: loopback).

export TEST_MPI=${TEST_MPI:-serialized}
interface=${TEST_INTERFACE:-lo}

# Jobs that start together would race to make one folder.
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

mpirun -n "$1" --allow-run-as-root --oversubscribe --bind-to none -x TEST_MPI \
    --mca orte_tmpdir_base "$folder" --mca mpi_yield_when_idle 1 --mca pml ob1 --mca btl tcp,self \
    --mca btl_tcp_if_include "$interface" --mca oob_tcp_if_include "$interface" "${@:2}"
