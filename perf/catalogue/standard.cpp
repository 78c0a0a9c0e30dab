// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "contender.hpp"

#include <algorithm>
#include <execution>
#include <numeric>

namespace catalogue {

contender on_standard_library(const host_arrays &inputs)
{
    static constexpr auto policy = std::execution::par_unseq;
    const auto all = std::make_shared<host_arrays>(inputs);
    const auto n = std::ptrdiff_t(inputs[0].size());
    auto *const keys_at = all->at(keys).data();
    auto *const tied_at = all->at(tied).data();
    auto *const halves_at = all->at(halves).data();
    auto *const ascending_at = all->at(ascending).data();
    auto *const out_at = all->at(out).data();
    auto *const out2_at = all->at(out2).data();

    contender result{"par_unseq", {}, nullptr, nullptr};
    result.jobs = {
        {"adjacent_find",
         [=] { return std::adjacent_find(policy, ascending_at, ascending_at + n) - ascending_at; }},
        {"is_partitioned",
         [=] {
             return std::is_partitioned(policy, ascending_at, ascending_at + n,
                                        is_below{number(n / 3)});
         }},
        {"is_sorted_until",
         [=] {
             return std::is_sorted_until(policy, ascending_at, ascending_at + n) - ascending_at;
         }},
        {"search",
         [=] {
             return std::search(policy, keys_at, keys_at + n, keys_at + (n - 99),
                                keys_at + (n - 99 + pattern_size)) -
                    keys_at;
         }},
        {"find_end",
         [=] {
             return std::find_end(policy, keys_at, keys_at + n, keys_at + 99,
                                  keys_at + (99 + pattern_size)) -
                    keys_at;
         }},
        {"search_n",
         [=] {
             return std::search_n(policy, tied_at, tied_at + n, pattern_size, number(3)) - tied_at;
         }},
        {"lexicographical_compare",
         [=] {
             return std::lexicographical_compare(policy, keys_at, keys_at + (n - 1), out_at,
                                                 out_at + n);
         }},
        {"includes",
         [=] {
             return std::includes(policy, ascending_at, ascending_at + n / 2, ascending_at + 1,
                                  ascending_at + n / 2);
         }},
        {"inplace_merge",
         [=] {
             std::inplace_merge(policy, out_at, out_at + n / 2, out_at + n);
             return 0;
         }},
        {"nth_element",
         [=] {
             std::nth_element(policy, out_at, out_at + n / 2, out_at + n);
             return 0;
         }},
        {"partial_sum",
         [=] { return std::inclusive_scan(policy, keys_at, keys_at + n, out_at) - out_at; }},
        {"partition_copy",
         [=] {
             return std::partition_copy(policy, keys_at, keys_at + n, out_at, out2_at, is_small())
                        .first -
                    out_at;
         }},
        {"replace_copy",
         [=] {
             return std::replace_copy(policy, tied_at, tied_at + n, out_at, number(3), number(99)) -
                    out_at;
         }},
        {"replace_if",
         [=] {
             std::replace_if(policy, out_at, out_at + n, is_small(), number(99));
             return 0;
         }},
        {"reverse_copy",
         [=] { return std::reverse_copy(policy, keys_at, keys_at + n, out_at) - out_at; }},
        {"rotate",
         [=] {
             std::rotate(policy, out_at, out_at + n / 3, out_at + n);
             return 0;
         }},
        {"rotate_copy",
         [=] {
             std::rotate_copy(policy, keys_at, keys_at + n / 3, keys_at + n, out_at);
             return 0;
         }},
        {"swap_ranges",
         [=] { return std::swap_ranges(policy, out_at, out_at + n, out2_at) - out2_at; }},
        {"generate_n",
         [=] {
             std::generate_n(policy, out_at, n, seven());
             return 0;
         }},
        {"for_each_n",
         [=] {
             std::for_each_n(policy, out_at, n, increment());
             return 0;
         }},
        {"set_union",
         [=] {
             return std::set_union(policy, halves_at, halves_at + n / 2, halves_at + n / 2,
                                   halves_at + n, out_at) -
                    out_at;
         }},
        {"set_intersection",
         [=] {
             return std::set_intersection(policy, halves_at, halves_at + n / 2, halves_at + n / 2,
                                          halves_at + n, out_at) -
                    out_at;
         }},
        {"set_difference",
         [=] {
             return std::set_difference(policy, halves_at, halves_at + n / 2, halves_at + n / 2,
                                        halves_at + n, out_at) -
                    out_at;
         }},
        {"set_symmetric_difference",
         [=] {
             return std::set_symmetric_difference(policy, halves_at, halves_at + n / 2,
                                                  halves_at + n / 2, halves_at + n, out_at) -
                    out_at;
         }},
    };
    add_top_k(result, [&](array input, int k) -> job {
        const auto first = input == keys ? keys_at : tied_at;
        return [=] {
            return std::partial_sort_copy(policy, first, first + n, out_at, out_at + k,
                                          std::greater<>()) -
                   out_at;
        };
    });
    result.reset = [=](array first, array second) {
        std::copy_n(policy, all->at(first).data(), n, out_at);
        std::copy_n(policy, all->at(second).data(), n, out2_at);
    };
    result.checksum = [=](array which, std::size_t count, bool ordered) {
        return std::transform_reduce(policy, ascending_at, ascending_at + count,
                                     all->at(which).data(), std::uint64_t(0), std::plus<>(),
                                     digest{ordered});
    };
    return result;
}

} // namespace catalogue
