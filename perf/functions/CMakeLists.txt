# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

if(NOT TBB_FOUND)
    message(STATUS "Benchmarks: perf_functions needs TBB")
    return()
endif()

add_library(perf_functions_host OBJECT host.cpp)
target_compile_features(perf_functions_host PRIVATE cxx_std_17)
target_compile_options(perf_functions_host PRIVATE $<TARGET_PROPERTY:perf_host,COMPILE_OPTIONS>)
target_link_libraries(perf_functions_host PUBLIC TBB::tbb)

add_executable(perf_functions main.cpp)
target_link_libraries(perf_functions PRIVATE Boost::compute_distributed_compiled
    $<TARGET_OBJECTS:perf_functions_host> $<LINK_ONLY:perf_functions_host>)
target_compile_options(perf_functions PRIVATE $<IF:$<BOOL:${BOOST_COMPUTE_DISTRIBUTED_CI}>,-O0,-O2>)
