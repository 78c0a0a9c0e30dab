# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

find_package(Eigen3 QUIET NO_MODULE)
find_package(OpenMP QUIET COMPONENTS CXX)
if(NOT TBB_FOUND OR NOT Eigen3_FOUND OR NOT OpenMP_CXX_FOUND)
    message(STATUS "Benchmarks: perf_shapes needs TBB, Eigen and OpenMP")
    return()
endif()

add_library(perf_shapes_host OBJECT host.cpp)
target_compile_features(perf_shapes_host PRIVATE cxx_std_17)
target_compile_options(perf_shapes_host PRIVATE $<TARGET_PROPERTY:perf_host,COMPILE_OPTIONS>)
target_link_libraries(perf_shapes_host PUBLIC TBB::tbb OpenMP::OpenMP_CXX PRIVATE Eigen3::Eigen)

# CI only checks that it compiles.
add_executable(perf_shapes main.cpp ours.cpp)
target_link_libraries(perf_shapes PRIVATE
    Boost::compute_distributed_compiled $<TARGET_OBJECTS:perf_shapes_host> $<LINK_ONLY:perf_shapes_host>)
target_compile_options(perf_shapes PRIVATE $<IF:$<BOOL:${BOOST_COMPUTE_DISTRIBUTED_CI}>,-O0,-O2>)

if(TARGET perf_cub)
    find_package(CUDAToolkit QUIET)
endif()
if(TARGET CUDA::cusparse AND TARGET CUDA::cublas)
    add_library(perf_shapes_cuda OBJECT cuda.cu)
    target_compile_options(perf_shapes_cuda PRIVATE $<TARGET_PROPERTY:perf_cub,COMPILE_OPTIONS>)
    target_link_libraries(perf_shapes PRIVATE perf_shapes_cuda CUDA::cusparse CUDA::cublas)
    target_compile_definitions(perf_shapes PRIVATE BOOST_COMPUTE_DISTRIBUTED_PERF_CUDA)
    set_target_properties(perf_shapes perf_shapes_cuda PROPERTIES
        CUDA_RUNTIME_LIBRARY Static CUDA_ARCHITECTURES "${CMAKE_CUDA_ARCHITECTURES}")
endif()
