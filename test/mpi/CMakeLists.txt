# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

if(NOT MPI_CXX_FOUND)
    add_project_test(mpi.all mpi 10 bash -c "echo 'skipped: MPI was not found' && exit 77")
    return()
endif()

set(here "${CMAKE_CURRENT_SOURCE_DIR}")
target_sources(unit_tests PRIVATE "${here}/ranks.cpp" "${here}/test_mpi.cpp")
target_link_libraries(unit_tests PRIVATE Boost::compute_distributed_mpi)
set(program $<TARGET_FILE:unit_tests>)

function(add_mpi_test name ranks)
    add_project_test(mpi.${name} mpi 900 bash "${here}/run.sh" ${ranks} ${ARGN})
endfunction()

add_mpi_test(own_2 2 ${program} --run_test=test_mpi)
add_mpi_test(own_4 4 ${program} --run_test=test_mpi)
add_mpi_test(huge 2 ${program} --run_test=test_mpi_alone/huge)
add_mpi_test(funneled 2 env TEST_MPI=funneled ${program} --run_test=test_mpi_alone/funneled)
add_project_test(mpi.lost mpi 120 bash "${here}/lost.sh" ${program})
add_project_test(mpi.namespaces mpi 900
    bash "${here}/namespaces.sh" ${program} --run_test=test_mpi,test_stencil)
