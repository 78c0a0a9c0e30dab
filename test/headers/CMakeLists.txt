# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# Each header compiles alone, without warnings. One test a header lets ctest use every core.

set(flags -std=c++${CMAKE_CXX_STANDARD} -fsyntax-only ${warning_flags}
    "-I${PROJECT_SOURCE_DIR}/include")

# Naming one of the compiler's own directories again would break its #include_next.
get_target_property(boost_dirs Boost::headers INTERFACE_INCLUDE_DIRECTORIES)
foreach(dir IN LISTS boost_dirs OpenCL_INCLUDE_DIRS)
    if(NOT dir IN_LIST CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
        list(APPEND flags "-isystem${dir}")
    endif()
endforeach()

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/include"
    "${PROJECT_SOURCE_DIR}/include/*.hpp")
foreach(header IN LISTS headers)
    string(REGEX REPLACE "^boost/compute/(distributed/)?(.*)\\.hpp$" "\\2" name ${header})
    add_project_test(headers.${name} headers 300
        "${CMAKE_CXX_COMPILER}" ${flags} -include ${header} -x c++ /dev/null)
endforeach()
