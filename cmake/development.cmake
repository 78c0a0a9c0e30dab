# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# Settings for the tests, examples and benchmarks. None of them reaches a user's targets.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
endif()

if(NOT CMAKE_CXX_STANDARD)
    set(CMAKE_CXX_STANDARD 17)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

set(warning_flags -Wall -Wextra -Wpedantic -Werror)
add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:${warning_flags}>")

# Tells test/run and example/run whether they have to install an OpenCL driver.
add_executable(has_device EXCLUDE_FROM_ALL cmake/has_device.cpp)
target_link_libraries(has_device PRIVATE OpenCL::OpenCL)
