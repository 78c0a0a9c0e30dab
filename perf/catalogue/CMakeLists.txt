# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# CI only checks that it compiles.
set(level $<IF:$<BOOL:${BOOST_COMPUTE_DISTRIBUTED_CI}>,-O0,-O2>)

add_executable(perf_catalogue main.cpp ours.cpp boost_compute.cpp ../harness/parallel.cpp)
target_include_directories(perf_catalogue PRIVATE ..)
target_link_libraries(perf_catalogue PRIVATE Boost::compute_distributed_compiled)
target_compile_options(perf_catalogue PRIVATE ${level})

if(TBB_FOUND)
    add_library(perf_catalogue_standard OBJECT standard.cpp)
    target_compile_features(perf_catalogue_standard PRIVATE cxx_std_17)
    target_compile_options(perf_catalogue_standard PRIVATE
        $<TARGET_PROPERTY:perf_host,COMPILE_OPTIONS>)
    target_link_libraries(perf_catalogue PRIVATE perf_catalogue_standard TBB::tbb)
    target_compile_definitions(perf_catalogue PRIVATE BOOST_COMPUTE_DISTRIBUTED_PERF_TBB)
endif()

if(TARGET perf_cub)
    add_library(perf_catalogue_thrust OBJECT thrust.cu)
    target_compile_options(perf_catalogue_thrust PRIVATE
        $<TARGET_PROPERTY:perf_cub,COMPILE_OPTIONS>)
    target_link_libraries(perf_catalogue PRIVATE perf_catalogue_thrust)
    target_compile_definitions(perf_catalogue PRIVATE BOOST_COMPUTE_DISTRIBUTED_PERF_CUDA)
    set_target_properties(perf_catalogue perf_catalogue_thrust PROPERTIES
        CUDA_RUNTIME_LIBRARY Static CUDA_ARCHITECTURES "${CMAKE_CUDA_ARCHITECTURES}")
endif()
