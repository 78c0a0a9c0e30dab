# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# Each header compiles alone, without warnings. One test per header lets ctest use every core.
# The compiled mode is the stricter, as a header brings less with it there.

set(flags -std=c++${CMAKE_CXX_STANDARD} ${warning_flags} "-I${PROJECT_SOURCE_DIR}/include"
    -DBOOST_COMPUTE_DISTRIBUTED_COMPILED)

# <windows.h> defines these, even under NOMINMAX.
set(macros near far small interface pascal IN OUT OPTIONAL CONST DELETE ERROR)
foreach(macro IN LISTS macros)
    list(APPEND flags -D${macro}=@)
endforeach()

# Naming one of the compiler's own directories again would break its #include_next.
get_target_property(boost_dirs Boost::headers INTERFACE_INCLUDE_DIRECTORIES)
foreach(dir IN LISTS boost_dirs OpenCL_INCLUDE_DIRS MPI_CXX_INCLUDE_DIRS)
    if(NOT dir IN_LIST CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
        list(APPEND flags "-isystem${dir}")
    endif()
endforeach()

# Clang can store instantiated templates in a precompiled header, which makes a check three times
# as quick. The unit tests show the project's own compiler every header.
find_program(BOOST_COMPUTE_DISTRIBUTED_CLANG clang++)
set(compiler "${CMAKE_CXX_COMPILER}")
if(BOOST_COMPUTE_DISTRIBUTED_CLANG)
    set(compiler "${BOOST_COMPUTE_DISTRIBUTED_CLANG}")
    list(APPEND flags -fpch-instantiate-templates)
endif()

# What most headers include, largest first. A + joins two headers.
set(bases "")
foreach(base algorithm/front_end+primitives/map/map codegen/function operand/callable
        runtime/device/queue_state runtime/opencl)
    get_filename_component(name ${base} NAME)
    set(file "${CMAKE_CURRENT_BINARY_DIR}/${name}.hpp")
    string(REGEX REPLACE "([^+]+)\\+?" "#include <boost/compute/distributed/detail/\\1.hpp>\n" text ${base})
    file(WRITE "${file}" "${text}")
    add_project_test(headers.precompile_${name} headers 300
        "${compiler}" ${flags} -x c++-header "${file}" -o "${file}.gch")
    set_tests_properties(headers.precompile_${name} PROPERTIES FIXTURES_SETUP precompiled)
    string(APPEND bases "${file}:")
endforeach()

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/include"
    "${PROJECT_SOURCE_DIR}/include/*.hpp")
list(REMOVE_ITEM headers boost/compute/distributed/src.hpp) # The build compiles that.
if(NOT MPI_CXX_FOUND)
    list(FILTER headers EXCLUDE REGEX "/mpi")
endif()
foreach(header IN LISTS headers)
    string(REGEX REPLACE "^boost/compute/(distributed/)?(.*)\\.hpp$" "\\2" name ${header})
    # An .ipp file begins with its header, so one check covers both.
    string(REGEX REPLACE "hpp$" "ipp" definitions ${header})
    if(EXISTS "${PROJECT_SOURCE_DIR}/include/${definitions}")
        set(header ${definitions})
    endif()
    add_project_test(headers.${name} headers 300
        bash "${CMAKE_CURRENT_SOURCE_DIR}/check.sh" "${PROJECT_SOURCE_DIR}/include" ${header}
        "${bases}" "${compiler}" ${flags})
    set_tests_properties(headers.${name} PROPERTIES FIXTURES_REQUIRED precompiled)
endforeach()
