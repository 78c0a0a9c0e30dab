# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# Has .ci/run parse Boost as seldom as it can. BOOST_COMPUTE_DISTRIBUTED_CI is "build" or "lint".

get_directory_property(examples DIRECTORY "${PROJECT_SOURCE_DIR}/example" BUILDSYSTEM_TARGETS)
list(REMOVE_ITEM examples example_libraries)
foreach(example IN LISTS examples)
    target_compile_options(${example} PRIVATE -O0)
endforeach()

if(BOOST_COMPUTE_DISTRIBUTED_CI STREQUAL "build")
    list(POP_FRONT examples first)
    target_precompile_headers(${first} PRIVATE <boost/compute/distributed.hpp>)
    foreach(example IN LISTS examples)
        target_precompile_headers(${example} REUSE_FROM ${first})
    endforeach()
    return()
endif()

# clang-tidy gets one translation unit for the suites, and one for these small programs. The
# programs' names at file scope must therefore differ.
set_target_properties(unit_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
set_target_properties(${examples} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

file(GLOB sources
    "${PROJECT_SOURCE_DIR}/test/consumer/project/*.cpp" "${PROJECT_SOURCE_DIR}/perf/startup/*.cpp")
foreach(example IN LISTS examples)
    get_target_property(source ${example} SOURCES)
    list(APPEND sources ${source})
endforeach()

set(joined "${PROJECT_BINARY_DIR}/programs.cpp")
file(WRITE "${joined}" "")
foreach(source IN LISTS sources)
    string(MD5 name "${source}")
    file(APPEND "${joined}" "#define main main_${name}\n#include \"${source}\"\n#undef main\n")
endforeach()
add_library(programs OBJECT "${joined}")
target_link_libraries(programs PRIVATE example_libraries)
# Only a function that is still called main may end without a return.
target_compile_options(programs PRIVATE -Wno-return-type)
