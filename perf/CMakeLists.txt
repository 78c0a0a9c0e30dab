# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# workloads/ defines each input and its right answer, and libraries/ has a file for each contender.
# Those files register themselves. A peer that is not installed is left out.

set(BOOST_COMPUTE_DISTRIBUTED_PERF_ARCH native CACHE STRING
    "The -march value for the CPU peers, or empty for the compiler's default")

find_package(benchmark REQUIRED)
find_package(TBB QUIET)
find_program(BOOST_COMPUTE_DISTRIBUTED_NVCC nvcc
    HINTS ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES bin)
find_path(BOOST_COMPUTE_DISTRIBUTED_THRUST_DIR thrust/version.h
    HINTS ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES include/cccl include)

add_executable(perf_algorithms libraries/ours.cpp)
target_include_directories(perf_algorithms PRIVATE .)
target_link_libraries(perf_algorithms PRIVATE Boost::compute_distributed_compiled)
target_compile_options(perf_algorithms PRIVATE -O2)

# An object library, because a linker drops an archive's members that only register themselves.
# Its files are compiled as one, so their names at file scope must differ.
function(add_part target)
    add_library(${target} OBJECT ${ARGN})
    target_include_directories(${target} PRIVATE .)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    target_link_libraries(perf_algorithms PRIVATE ${target})
endfunction()

file(GLOB harness_sources CONFIGURE_DEPENDS harness/*.cpp)
add_part(perf_harness main.cpp ${harness_sources})
target_link_libraries(perf_harness PUBLIC
    Boost::compute_distributed_compiled benchmark::benchmark ${CMAKE_DL_LIBS})
target_compile_options(perf_harness PRIVATE -O1)

add_part(perf_opencl libraries/boost_compute.cpp libraries/empty_kernel.cpp)
target_link_libraries(perf_opencl PUBLIC Boost::compute_distributed_compiled)
target_compile_options(perf_opencl PRIVATE -O2)

add_part(perf_host libraries/serial.cpp)
# Without -fopenmp-simd, libstdc++ runs par_unseq as par.
target_compile_options(perf_host PRIVATE -O3 -fopenmp-simd)
if(BOOST_COMPUTE_DISTRIBUTED_PERF_ARCH)
    target_compile_options(perf_host PRIVATE -march=${BOOST_COMPUTE_DISTRIBUTED_PERF_ARCH})
endif()

if(TBB_FOUND)
    target_sources(perf_host PRIVATE libraries/tbb.cpp libraries/bandwidth.cpp)
    target_link_libraries(perf_host PUBLIC TBB::tbb)
else()
    message(STATUS "Benchmarks: TBB was not found, so the CPU rivals are absent")
endif()

if(TBB_FOUND AND BOOST_COMPUTE_DISTRIBUTED_THRUST_DIR)
    target_sources(perf_host PRIVATE libraries/thrust_tbb.cpp)
    target_include_directories(perf_host SYSTEM PRIVATE ${BOOST_COMPUTE_DISTRIBUTED_THRUST_DIR})
    target_compile_definitions(perf_host PRIVATE THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_TBB)
elseif(TBB_FOUND)
    message(STATUS "Benchmarks: Thrust was not found, so some CPU rivals are absent")
endif()

if(BOOST_COMPUTE_DISTRIBUTED_NVCC)
    if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
        set(CMAKE_CUDA_COMPILER ${BOOST_COMPUTE_DISTRIBUTED_NVCC})
    endif()
    if(NOT DEFINED ENV{CUDAARCHS})
        set(CMAKE_CUDA_ARCHITECTURES 90 CACHE STRING "The GPU architectures that CUB is built for")
    endif()
    set(CMAKE_CUDA_STANDARD 17)
    enable_language(CUDA)
    add_part(perf_cub libraries/cub.cu libraries/thrust_cuda.cu)
    set_target_properties(perf_algorithms perf_cub PROPERTIES
        CUDA_RUNTIME_LIBRARY Static CUDA_ARCHITECTURES "${CMAKE_CUDA_ARCHITECTURES}")
    # The host code that nvcc generates does not pass -Wpedantic.
    target_compile_options(perf_cub PRIVATE -Werror=all-warnings -Xcompiler=-Wall,-Wextra,-Werror)
else()
    message(STATUS "Benchmarks: nvcc was not found, so the GPU peers are absent")
endif()

# A folder with a CMakeLists.txt holds a benchmark program of its own.
file(GLOB programs CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(program IN LISTS programs)
    get_filename_component(folder "${program}" DIRECTORY)
    add_subdirectory("${folder}")
endforeach()

# CI only checks that these compile. perf_balance stays optimised, for the warnings that only the
# optimiser gives.
if(BOOST_COMPUTE_DISTRIBUTED_CI)
    foreach(target perf_algorithms perf_harness perf_opencl perf_host perf_containers perf_mpi)
        if(TARGET ${target})
            target_compile_options(${target} PRIVATE -O0)
        endif()
    endforeach()
    if(TARGET perf_cub)
        target_compile_options(perf_cub PRIVATE -O0 "SHELL:-Xcicc -O0")
    endif()
endif()
