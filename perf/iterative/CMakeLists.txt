# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

add_executable(perf_iterative main.cpp)
target_link_libraries(perf_iterative PRIVATE Boost::compute_distributed_compiled)

if(TARGET perf_cub)
    add_library(perf_cuda_graph OBJECT cuda_graph.cu)
    target_link_libraries(perf_iterative PRIVATE perf_cuda_graph)
    target_compile_definitions(perf_iterative PRIVATE BOOST_COMPUTE_DISTRIBUTED_PERF_CUDA)
    set_target_properties(perf_iterative perf_cuda_graph PROPERTIES
        CUDA_RUNTIME_LIBRARY Static CUDA_ARCHITECTURES "${CMAKE_CUDA_ARCHITECTURES}")
endif()
