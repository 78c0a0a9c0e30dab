# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# Has .ci/run parse Boost as seldom as it can. BOOST_COMPUTE_DISTRIBUTED_CI is "build" or "lint".

# Every program that includes the whole library, but for the unit tests and perf_balance.
get_directory_property(examples DIRECTORY example BUILDSYSTEM_TARGETS)
get_directory_property(manual DIRECTORY test/doc BUILDSYSTEM_TARGETS)
set(programs ${examples} ${manual} perf_algorithms perf_containers perf_limits perf_mpi perf_parts
    perf_iterative perf_catalogue perf_shapes perf_functions)
list(REMOVE_ITEM programs example_libraries)

if(BOOST_COMPUTE_DISTRIBUTED_CI STREQUAL "build")
    # They share the first one's precompiled header, and so need its flags.
    list(POP_FRONT programs first)
    target_compile_options(${first} PRIVATE -O0)
    target_precompile_headers(${first} PRIVATE <boost/compute/distributed.hpp>)
    foreach(program IN LISTS programs)
        target_compile_options(${program} PRIVATE -O0)
        target_link_libraries(${program} PRIVATE example_libraries)
        target_precompile_headers(${program} REUSE_FROM ${first})
    endforeach()
    set_source_files_properties(perf/containers/tbb.cpp perf/harness/buffer_meter.cpp
        perf/mpi/traffic.cpp TARGET_DIRECTORY perf_containers perf_limits perf_mpi
        PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    return()
endif()

# clang-tidy gets one translation unit for the unit tests, and one for the programs. Their names at
# file scope must therefore differ.
set_target_properties(unit_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(test/support/rigs.cpp test/support/spy.cpp TARGET_DIRECTORY unit_tests
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION OFF)

add_library(programs OBJECT "${PROJECT_BINARY_DIR}/programs.cpp")
target_link_libraries(programs PRIVATE example_libraries)
file(GLOB sources test/consumer/project/*.cpp perf/startup/*.cpp test/modes/*.cpp)
list(FILTER sources EXCLUDE REGEX "/header_only") # It cannot join files of the other mode.
set_target_properties(modes_header_only_file modes_header_only modes_mixed PROPERTIES
    EXPORT_COMPILE_COMMANDS OFF)
foreach(program IN LISTS programs ITEMS perf_balance perf_opencl)
    set_target_properties(${program} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS)
        set_property(TARGET programs APPEND PROPERTY
            ${property} "$<TARGET_PROPERTY:${program},${property}>")
    endforeach()
    get_target_property(folder ${program} SOURCE_DIR)
    get_target_property(files ${program} SOURCES)
    foreach(file IN LISTS files)
        get_filename_component(file "${file}" ABSOLUTE BASE_DIR "${folder}")
        list(APPEND sources "${file}")
    endforeach()
endforeach()
list(FILTER sources EXCLUDE REGEX "/harness/") # perf_harness has those

set(joined "")
foreach(source IN LISTS sources)
    string(MD5 name "${source}")
    string(APPEND joined "#define main main_${name}\n#include \"${source}\"\n#undef main\n")
endforeach()
file(WRITE "${PROJECT_BINARY_DIR}/programs.cpp" "${joined}")
# Only a function that is still called main may end without a return.
target_compile_options(programs PRIVATE -Wno-return-type)
