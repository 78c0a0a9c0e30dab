#!/usr/bin/env bash
# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# Usage: lost.sh UNIT_TESTS
#
# One rank exits with 42 while the others are in a call. The job has to end, and fail.

output=$(bash "$(dirname "$0")/run.sh" 3 "$1" --run_test=test_mpi_alone/lost 2>&1)
status=$?
echo "$output"
((status == 42)) && [[ $output != *"a call returned"* ]]
