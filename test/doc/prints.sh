#!/usr/bin/env bash
# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# Usage: prints.sh FILE COMMAND...
#
# The command succeeds, and prints exactly what the file holds.

set -euo pipefail
"${@:2}" | diff "$1" -
