# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# The target `reference` writes reference/index.html in the build tree.

find_program(BOOST_COMPUTE_DISTRIBUTED_DOXYGEN doxygen)
if(BOOST_COMPUTE_DISTRIBUTED_DOXYGEN)
    add_custom_target(reference
        COMMAND "${CMAKE_COMMAND}" -E env "REFERENCE_DIR=${PROJECT_BINARY_DIR}/reference"
            "${BOOST_COMPUTE_DISTRIBUTED_DOXYGEN}" doc/Doxyfile
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
        VERBATIM)
endif()
