# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# The layer that simulates several GPUs, for perf_parts and the tests. A program links it to control
# it, and OpenCL's loader opens that same copy.
include(CheckIncludeFileCXX)
set(CMAKE_REQUIRED_INCLUDES ${OpenCL_INCLUDE_DIRS})
check_include_file_cxx(CL/cl_layer.h BOOST_COMPUTE_DISTRIBUTED_HAS_LAYERS)
if(BOOST_COMPUTE_DISTRIBUTED_HAS_LAYERS AND NOT TARGET link_model)
    add_library(link_model SHARED "${CMAKE_CURRENT_LIST_DIR}/link_model.cpp")
    target_include_directories(link_model SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
    target_compile_options(link_model PRIVATE -O0)
endif()
