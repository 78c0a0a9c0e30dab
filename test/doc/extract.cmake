# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# Turns the `cpp` blocks of a Markdown page into C++. doc/testing.md gives the rules.

# Leaves an unchanged file alone, so that it is not compiled again.
function(write_file_if_changed name text)
    file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/${name}.new" "${text}")
    configure_file("${CMAKE_CURRENT_BINARY_DIR}/${name}.new" "${name}" COPYONLY)
endfunction()

# Writes NAME.txt, with the lines that the `// prints` comments of `code` promise.
function(write_expected_output name code)
    string(REGEX MATCHALL "// prints [^\n]*\n" lines "${code}")
    string(REGEX REPLACE ";?// prints " "" lines "${lines}")
    write_file_if_changed(${name}.txt "${lines}")
endfunction()

# Writes each complete program to NAME_LINE.cpp, and lists those names in `programs`. Sets
# `fragments` to the other blocks, as the definition of manual::NAME::run().
function(extract_page page name)
    file(READ "${page}" rest)
    set(read "")
    set(programs "")
    set(outside "")
    set(body "")
    set(closing "")

    string(FIND "${rest}" "```cpp\n" start)
    while(start GREATER -1)
        math(EXPR start "${start} + 7")
        string(SUBSTRING "${rest}" 0 ${start} prose)
        string(SUBSTRING "${rest}" ${start} -1 rest)
        string(FIND "${rest}" "```" length)
        string(SUBSTRING "${rest}" 0 ${length} block)

        string(APPEND read "${prose}")
        string(REGEX REPLACE "[^\n]" "" newlines "${read}\n")
        string(LENGTH "${newlines}" line)
        set(place "#line ${line} \"${page}\"\n")

        string(REGEX MATCH "^(#include [^\n]*\n)+" includes "${block}")
        string(REGEX REPLACE "#include [^\n]*" "" code "${block}")
        if(block MATCHES "int main\\(")
            write_file_if_changed(${name}_${line}.cpp "${place}${block}")
            write_expected_output(${name}_${line} "${block}")
            list(APPEND programs ${name}_${line})
        elseif(code MATCHES "^\n*(namespace|struct|template)")
            string(APPEND outside "${place}${block}")
        else()
            string(APPEND outside "${includes}")
            string(APPEND body "{\n${place}${code}")
            string(APPEND closing "}")
        endif()
        string(FIND "${rest}" "```cpp\n" start)
    endwhile()

    set(fragments "${outside}")
    if(closing)
        write_expected_output(${name} "${body}")
        # A block may show a result and leave its use to the reader.
        string(APPEND fragments
            "#pragma GCC diagnostic push\n"
            "#pragma GCC diagnostic ignored \"-Wunused-variable\"\n"
            "#pragma GCC diagnostic ignored \"-Wunused-but-set-variable\"\n"
            "void manual::${name}::run()\n${body}${closing}\n"
            "#pragma GCC diagnostic pop\n"
            "const bool manual_has_${name} = manual::add<manual::${name}>(\"${name}\");\n")
    endif()
    set(programs "${programs}" PARENT_SCOPE)
    set(fragments "${fragments}" PARENT_SCOPE)
endfunction()
