# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

include(extract.cmake)

set(here "${CMAKE_CURRENT_SOURCE_DIR}")
add_project_test(doc.links doc 60 bash "${here}/links.sh" "${PROJECT_SOURCE_DIR}")
add_project_test(doc.all_algorithms doc 60
    bash "${here}/algorithms.sh" "${PROJECT_SOURCE_DIR}" "${Boost_INCLUDE_DIR}")

# add_output_test(NAME STEM COMMAND...): the command prints what STEM.txt holds.
function(add_output_test name stem)
    add_project_test(doc.${name} doc 600
        bash "${here}/prints.sh" "${CMAKE_CURRENT_BINARY_DIR}/${stem}.txt" ${ARGN})
endfunction()

file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/doc/*.md")
# The tutorial declares the names that all pages use.
list(PREPEND pages "${PROJECT_SOURCE_DIR}/doc/tutorial.md" "${PROJECT_SOURCE_DIR}/README.md")
list(REMOVE_DUPLICATES pages)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})

# All pages share one translation unit, as each would parse Boost anew.
set(joined "#include \"${here}/main.cpp\"\n")
foreach(page IN LISTS pages)
    get_filename_component(name "${page}" NAME_WE)
    if(name STREQUAL "mpi" AND NOT MPI_CXX_FOUND)
        add_project_test(doc.page.mpi doc 10 bash -c "echo 'skipped: MPI was not found' && exit 77")
        continue()
    endif()
    extract_page("${page}" ${name})
    string(APPEND joined "${fragments}")

    if(fragments MATCHES "::run\\(\\)")
        set(command $<TARGET_FILE:doc_tests> ${name})
        if(name STREQUAL "mpi")
            list(PREPEND command bash "${here}/../mpi/run.sh" 2)
        endif()
        add_output_test(page.${name} ${name} ${command})
    endif()
    foreach(program IN LISTS programs)
        add_executable(doc_${program} "${CMAKE_CURRENT_BINARY_DIR}/${program}.cpp")
        target_link_libraries(doc_${program} PRIVATE Boost::compute_distributed_compiled)
        add_output_test(program.${program} ${program} $<TARGET_FILE:doc_${program}>)

        # A program that says what it was before its move must print the same as it did then.
        file(READ "${CMAKE_CURRENT_BINARY_DIR}/${program}.cpp" ours)
        string(REPLACE "::distributed;   // was boost::compute" ";" before "${ours}")
        if(NOT before STREQUAL ours)
            write_file_if_changed(${program}_before.cpp "${before}")
            add_executable(doc_${program}_before "${CMAKE_CURRENT_BINARY_DIR}/${program}_before.cpp")
            target_link_libraries(doc_${program}_before PRIVATE Boost::compute_distributed_compiled)
            add_output_test(program.${program}_before ${program} $<TARGET_FILE:doc_${program}_before>)
        endif()
    endforeach()
endforeach()

write_file_if_changed(pages.cpp "${joined}")
add_executable(doc_tests "${CMAKE_CURRENT_BINARY_DIR}/pages.cpp")
target_link_libraries(doc_tests PRIVATE Boost::compute_distributed_compiled)
if(MPI_CXX_FOUND)
    target_compile_definitions(doc_tests PRIVATE MANUAL_HAS_MPI)
    target_link_libraries(doc_tests PRIVATE Boost::compute_distributed_mpi)
endif()
