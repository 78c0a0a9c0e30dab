# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

include(CheckIncludeFileCXX)
set(CMAKE_REQUIRED_INCLUDES ${OpenCL_INCLUDE_DIRS})
check_include_file_cxx(CL/cl_layer.h BOOST_COMPUTE_DISTRIBUTED_HAS_LAYERS)
if(NOT BOOST_COMPUTE_DISTRIBUTED_HAS_LAYERS)
    add_project_test(faults.all faults 10
        bash -c "echo 'skipped: the OpenCL headers have no layers' && exit 77")
    return()
endif()

# The tests link the layer to control it, and OpenCL's loader opens that same copy.
add_library(fault_layer SHARED layer.cpp)
target_include_directories(fault_layer SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
target_compile_options(fault_layer PRIVATE -O0)

set(here "${CMAKE_CURRENT_SOURCE_DIR}")
target_sources(unit_tests PRIVATE "${here}/sweep.cpp")
target_link_libraries(unit_tests PRIVATE fault_layer)

foreach(name algorithms containers memory)
    target_sources(unit_tests PRIVATE "${here}/test_${name}.cpp")
    add_project_test(faults.${name} faults 1800
        $<TARGET_FILE:unit_tests> --run_test=faults_${name} --report_level=short)
    set_property(TEST faults.${name} APPEND PROPERTY
        ENVIRONMENT OPENCL_LAYERS=$<TARGET_FILE:fault_layer>)
endforeach()
