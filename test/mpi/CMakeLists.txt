# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

if(NOT MPI_CXX_FOUND)
    add_project_test(mpi.all mpi 10 bash -c "echo 'skipped: MPI was not found' && exit 77")
    return()
endif()

set(here "${CMAKE_CURRENT_SOURCE_DIR}")
add_library(mpi_traffic OBJECT "${PROJECT_SOURCE_DIR}/perf/mpi/traffic.cpp")
target_link_libraries(mpi_traffic PRIVATE MPI::MPI_CXX)
target_sources(unit_tests PRIVATE
    "${here}/ranks.cpp" "${here}/test_mpi.cpp" $<TARGET_OBJECTS:mpi_traffic>)
target_link_libraries(unit_tests PRIVATE Boost::compute_distributed_mpi)
set(program $<TARGET_FILE:unit_tests>)

function(add_mpi_test name ranks)
    add_project_test(mpi.${name} mpi 900 bash "${here}/run.sh" ${ranks} ${ARGN})
endfunction()

add_mpi_test(own 2 ${program} --run_test=test_mpi)
add_mpi_test(huge 2 ${program} --run_test=test_mpi_alone/huge)
add_mpi_test(funneled 2 env TEST_MPI=funneled ${program} --run_test=test_mpi_alone/funneled)
add_mpi_test(multiple 2 env TEST_MPI=multiple ${program} --run_test=test_mpi_alone/multiple)
add_project_test(mpi.lost mpi 120 bash "${here}/lost.sh" ${program})
add_project_test(mpi.namespaces mpi 900
    bash "${here}/namespaces.sh" ${program} --run_test=test_mpi,test_transform)

# The suites that use the rigs. Each runs on one number of ranks, unless all are asked for.
option(BOOST_COMPUTE_DISTRIBUTED_TEST_ALL_RANKS "Run each suite on 1, 2, 3 and 4 ranks" OFF)
foreach(test accumulate:2 reverse_iterator:2 exact:3 graph:2 scalar:2
        indirect:2 patterns:2 reorder:2 select:3 sets:3 vector_edits:2
        segments:2 segmented_sort:2 reduce_by_index:2 sparse:3 grid:2
        bounds:1 functions:1 types:1 async:2 concurrent_hash:2 concurrent_sync:2 fill:2 filter:2
        histogram:2 merge:2 scan:2 search:2 transform:2 views:2 concurrent_sequence:3 rearrange:3
        reduce_by_key:2 sort:3 copy:4 reduce:4 replicated:4 stencil:4 vector:4)
    string(REPLACE ":" ";" counts ${test})
    list(POP_FRONT counts name)
    if(BOOST_COMPUTE_DISTRIBUTED_TEST_ALL_RANKS)
        set(counts 1 2 3 4)
    endif()
    foreach(ranks IN LISTS counts)
        add_mpi_test(${name}_${ranks} ${ranks} ${program} --run_test=test_${name})
        # The plain run leaves the kernels in PoCL's cache, so the ranks need not each build them.
        set_tests_properties(mpi.${name}_${ranks} PROPERTIES DEPENDS unit.${name})
    endforeach()
endforeach()

if(BOOST_COMPUTE_DISTRIBUTED_BUILD_EXAMPLES)
    add_project_test(mpi.examples mpi 600 bash "${here}/examples.sh"
        $<TARGET_FILE:example_group_by> $<TARGET_FILE:example_kmer_count> $<TARGET_FILE:example_solve>)
endif()
