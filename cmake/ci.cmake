# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# Has .ci/run parse Boost as seldom as it can. BOOST_COMPUTE_DISTRIBUTED_CI is "build" or "lint".

# The examples that need only the library, and so share their compiler flags.
set(plain_examples "")
get_directory_property(examples DIRECTORY "${PROJECT_SOURCE_DIR}/example" BUILDSYSTEM_TARGETS)
foreach(example IN LISTS examples)
    # The benchmarks are built optimised, for the warnings that only the optimiser gives.
    target_compile_options(${example} PRIVATE -O0)
    get_target_property(libraries ${example} LINK_LIBRARIES)
    if(libraries STREQUAL "Boost::compute_distributed")
        list(APPEND plain_examples ${example})
    endif()
endforeach()

if(BOOST_COMPUTE_DISTRIBUTED_CI STREQUAL "build")
    list(POP_FRONT plain_examples first)
    target_precompile_headers(${first} PRIVATE <boost/compute/distributed.hpp>)
    foreach(example IN LISTS plain_examples)
        target_precompile_headers(${example} REUSE_FROM ${first})
    endforeach()
    return()
endif()

# clang-tidy gets one translation unit for the suites, and one for these small programs. The
# programs' names at file scope must therefore differ.
set_target_properties(unit_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
set_target_properties(${plain_examples} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

file(GLOB sources "${PROJECT_SOURCE_DIR}/test/consumer/project/*.cpp")
foreach(example IN LISTS plain_examples)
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
target_link_libraries(programs PRIVATE Boost::compute_distributed)
# Only a function that is still called main may end without a return.
target_compile_options(programs PRIVATE -Wno-return-type)
