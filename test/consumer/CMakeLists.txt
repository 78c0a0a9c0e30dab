# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# A user's project, built and run outside the checkout in each supported way.

# It uses the compiler and the dependencies that this build found.
set(settings "")
foreach(variable CMAKE_CXX_FLAGS Boost_DIR Boost_INCLUDE_DIR Boost_NO_BOOST_CMAKE
        OpenCL_INCLUDE_DIR OpenCL_LIBRARY)
    if(${variable})
        list(APPEND settings "-D${variable}=${${variable}}")
    endif()
endforeach()

foreach(way archive pkg_config deb fetch_content add_subdirectory)
    add_project_test(consumer.${way} consumer 900
        bash "${CMAKE_CURRENT_SOURCE_DIR}/run.sh" ${way} "${CMAKE_COMMAND}"
        "${CMAKE_CXX_COMPILER}" -G "${CMAKE_GENERATOR}" ${settings})
endforeach()
