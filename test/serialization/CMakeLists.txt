# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# The library must be that of the headers in use.
find_library(BOOST_COMPUTE_DISTRIBUTED_SERIALIZATION boost_serialization NO_DEFAULT_PATH
    PATHS "${Boost_INCLUDE_DIR}/../lib" PATH_SUFFIXES ${CMAKE_LIBRARY_ARCHITECTURE})
if(NOT BOOST_COMPUTE_DISTRIBUTED_SERIALIZATION)
    add_project_test(serialization.all serialization 10
        bash -c "echo 'skipped: Boost.Serialization was not found' && exit 77")
    return()
endif()

target_sources(unit_tests PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}/test_serialization.cpp")
target_link_libraries(unit_tests PRIVATE "${BOOST_COMPUTE_DISTRIBUTED_SERIALIZATION}")
add_project_test(serialization.all serialization 900
    $<TARGET_FILE:unit_tests> --run_test=test_serialization)
