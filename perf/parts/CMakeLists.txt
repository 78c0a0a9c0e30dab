# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

include(link_model.cmake)
if(NOT TARGET link_model)
    message(STATUS "Benchmarks: the OpenCL headers have no layers, so perf_parts is absent")
    return()
endif()

add_executable(perf_parts main.cpp workloads.cpp)
target_link_libraries(perf_parts PRIVATE Boost::compute_distributed_compiled link_model)
target_compile_definitions(perf_parts PRIVATE LINK_MODEL_LIBRARY="$<TARGET_FILE:link_model>")
target_compile_options(perf_parts PRIVATE $<IF:$<BOOL:${BOOST_COMPUTE_DISTRIBUTED_CI}>,-O0,-O2>)
set_target_properties(perf_parts PROPERTIES UNITY_BUILD ON)
