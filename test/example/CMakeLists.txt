# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

# add_example_test(NAME EXAMPLE): runs NAME.sh with the path of that example's program.
function(add_example_test name example)
    add_project_test(example.${name} example 600
        bash "${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh" $<TARGET_FILE:example_${example}>)
endfunction()

foreach(example devices saxpy group_by kmeans heat lorenz monte_carlo pagerank solve)
    add_example_test(${example} ${example})
endforeach()
add_example_test(gc_content gc_content)
add_example_test(gc_content_errors gc_content)
add_example_test(gc_content_genome gc_content)
add_example_test(solve_lund solve)
add_example_test(kmer_count kmer_count)
add_example_test(kmer_count_genome kmer_count)
