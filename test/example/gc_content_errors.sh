#!/usr/bin/env bash
# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# gc_content names what is wrong with its input, and prints no result.

# shellcheck source=test/example/common.sh
source "$(dirname "$0")/common.sh"

refuses "usage: gc_content FILE"
refuses "usage: gc_content FILE" one.fa two.fa
refuses "missing.fa: No such file" missing.fa
mkdir folder
refuses "folder: Is a directory" folder

printf '>a\nGC\n' >plain.fa
if ((EUID != 0)); then
    install -m 000 plain.fa unreadable.fa
    refuses "unreadable.fa: Permission denied" unreadable.fa
fi

gzip -k plain.fa
refuses "plain.fa.gz: is compressed; unpack it with gzip" plain.fa.gz
printf '\xFD7zXZ\0' | refuses "standard input: is compressed; unpack it with xz" -
for encoding in UTF-16 UTF-16LE UTF-16BE; do
    iconv -t $encoding plain.fa | refuses "UTF-16" -
done

refuses "line 1: looks like FASTQ" - <<<$'@read\nGC\n+\nII'
refuses "line 2: data before the first '>' header" - <<<$'\r\nGC\r\n>a\r\nGC'
refuses "line 2: unexpected '>'" - <<<$'>a\nGC>b\nGC'
refuses "line 3: unexpected '6'" - <<<$'>a\nGC\n61 GC'
refuses "line 2: unexpected byte 194" - <<<$'>a\nG\xC2\xA0C'
refuses "no sequences" - </dev/null
refuses "no sequences" - <<<$'\n \n'

if "$program" plain.fa >/dev/full 2>stderr || ! grep -qF "cannot write" stderr; then
    fail "a full disk went unnoticed"
fi
