# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

include("${PROJECT_SOURCE_DIR}/perf/parts/link_model.cmake")
if(NOT TARGET link_model)
    add_project_test(links.all links 10
        bash -c "echo 'skipped: the OpenCL headers have no layers' && exit 77")
    return()
endif()

target_sources(unit_tests PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}/test_links.cpp")
target_link_libraries(unit_tests PRIVATE link_model)
add_project_test(links.all links 900 $<TARGET_FILE:unit_tests> --run_test=test_links)
set_property(TEST links.all APPEND PROPERTY ENVIRONMENT OPENCL_LAYERS=$<TARGET_FILE:link_model>)
