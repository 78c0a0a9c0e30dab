# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# Each folder of workloads/ holds task.hpp (the input and the right answer), ours.cpp, and a file a
# peer: cub.cu for a GPU, and tbb.cpp or thrust.cpp for a CPU. Those files register themselves, so
# a new folder needs no change here. A peer that is not installed is left out.

set(BOOST_COMPUTE_DISTRIBUTED_PERF_ARCH native CACHE STRING
    "The -march value for the CPU peers, or empty for the compiler's default")

find_package(benchmark REQUIRED)
find_package(TBB QUIET)
find_program(BOOST_COMPUTE_DISTRIBUTED_NVCC nvcc
    HINTS ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES bin)
find_path(BOOST_COMPUTE_DISTRIBUTED_THRUST_DIR thrust/version.h
    HINTS ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES include/cccl include)

file(GLOB harness_sources CONFIGURE_DEPENDS harness/*.cpp)
file(GLOB our_sources CONFIGURE_DEPENDS workloads/*/ours.cpp)
add_executable(perf_algorithms main.cpp ${harness_sources} ${our_sources})
target_include_directories(perf_algorithms PRIVATE .)
set_target_properties(perf_algorithms PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(perf_algorithms PRIVATE
    Boost::compute_distributed benchmark::benchmark ${CMAKE_DL_LIBS})

# An object library, because a linker drops an archive's members that only register themselves.
function(add_peer target file_name)
    file(GLOB sources CONFIGURE_DEPENDS workloads/*/${file_name})
    add_library(${target} OBJECT ${sources})
    target_include_directories(${target} PRIVATE .)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    target_link_libraries(perf_algorithms PRIVATE ${target})
endfunction()

function(add_cpu_peer target file_name)
    add_peer(${target} ${file_name})
    target_link_libraries(${target} PUBLIC TBB::tbb)
    # Without -fopenmp-simd, libstdc++ runs par_unseq as par.
    target_compile_options(${target} PRIVATE -O3 -fopenmp-simd)
    if(BOOST_COMPUTE_DISTRIBUTED_PERF_ARCH)
        target_compile_options(${target} PRIVATE -march=${BOOST_COMPUTE_DISTRIBUTED_PERF_ARCH})
    endif()
endfunction()

if(TBB_FOUND)
    add_cpu_peer(perf_tbb tbb.cpp)
else()
    message(STATUS "Benchmarks: TBB was not found, so the CPU peers are absent")
endif()

if(TBB_FOUND AND BOOST_COMPUTE_DISTRIBUTED_THRUST_DIR)
    add_cpu_peer(perf_thrust thrust.cpp)
    target_include_directories(perf_thrust SYSTEM PRIVATE ${BOOST_COMPUTE_DISTRIBUTED_THRUST_DIR})
    target_compile_definitions(perf_thrust PRIVATE THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_TBB)
elseif(TBB_FOUND)
    message(STATUS "Benchmarks: Thrust was not found, so some CPU peers are absent")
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
    add_peer(perf_cub cub.cu)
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
