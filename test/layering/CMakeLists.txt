# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

add_project_test(layering.library layering 120
    "${CMAKE_COMMAND}" "-DINCLUDE_DIR=${PROJECT_SOURCE_DIR}/include"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/check.cmake")
add_project_test(layering.rules layering 120
    bash "${CMAKE_CURRENT_SOURCE_DIR}/rules.sh" "${CMAKE_COMMAND}")
