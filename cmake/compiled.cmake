# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# Boost::compute_distributed_compiled. It is built from source, with the flags of the project that
# links it and only if one does. An installation holds this file and its source too.

if(CMAKE_CXX_COMPILER_LOADED AND NOT TARGET boost_compute_distributed_compiled)
    add_library(boost_compute_distributed_compiled STATIC EXCLUDE_FROM_ALL
        "${CMAKE_CURRENT_LIST_DIR}/compiled.cpp")
    add_library(Boost::compute_distributed_compiled ALIAS boost_compute_distributed_compiled)
    target_link_libraries(boost_compute_distributed_compiled PUBLIC Boost::compute_distributed)
    target_compile_definitions(boost_compute_distributed_compiled PUBLIC
        BOOST_COMPUTE_DISTRIBUTED_COMPILED)
    # Shared libraries may link it.
    set_target_properties(boost_compute_distributed_compiled PROPERTIES
        POSITION_INDEPENDENT_CODE ON)
    # Without this, GCC inlines none of such code's functions, which slows every short call.
    target_compile_options(boost_compute_distributed_compiled PRIVATE
        $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endif()
