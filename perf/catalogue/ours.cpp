// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "opencl.hpp"

#include <boost/compute/distributed.hpp>

namespace catalogue {

namespace bc = boost::compute;
namespace dc = boost::compute::distributed;
using bc::lambda::_1;

contender on_library(const host_arrays &inputs, const dc::command_queue &q,
                     std::vector<bc::buffer> &buffers)
{
    const auto all = std::make_shared<std::vector<dc::vector<number>>>();
    for (const std::vector<number> &each : inputs) {
        buffers.push_back(all->emplace_back(each, q).get_buffer(0));
    }
    const auto n = std::ptrdiff_t(inputs[0].size());
    const auto keys_at = all->at(keys).begin();
    const auto tied_at = all->at(tied).begin();
    const auto halves_at = all->at(halves).begin();
    const auto ascending_at = all->at(ascending).begin();
    const auto places_at = all->at(places).begin();
    const auto out_at = all->at(out).begin();
    const auto out2_at = all->at(out2).begin();
    BOOST_COMPUTE_FUNCTION(number, seven, (), { return 7; });

    contender result{"ours", {}, nullptr, nullptr};
    result.jobs = {
        {"adjacent_find",
         [=] { return dc::adjacent_find(ascending_at, ascending_at + n, q) - ascending_at; }},
        {"binary_search",
         [=] { return dc::binary_search(ascending_at, ascending_at + n, number(n / 3), q); }},
        {"equal_range",
         [=] {
             return dc::equal_range(ascending_at, ascending_at + n, number(n / 3), q).second -
                    ascending_at;
         }},
        {"partition_point",
         [=] {
             return dc::partition_point(ascending_at, ascending_at + n, _1 < number(n / 3), q) -
                    ascending_at;
         }},
        {"is_partitioned",
         [=] { return dc::is_partitioned(ascending_at, ascending_at + n, _1 < number(n / 3), q); }},
        {"is_sorted_until",
         [=] { return dc::is_sorted_until(ascending_at, ascending_at + n, q) - ascending_at; }},
        {"search",
         [=] {
             return dc::search(keys_at, keys_at + n, keys_at + (n - 99),
                               keys_at + (n - 99 + pattern_size), q) -
                    keys_at;
         }},
        {"find_end",
         [=] {
             return dc::find_end(keys_at, keys_at + n, keys_at + 99, keys_at + (99 + pattern_size),
                                 q) -
                    keys_at;
         }},
        {"search_n",
         [=] { return dc::search_n(tied_at, tied_at + n, pattern_size, number(3), q) - tied_at; }},
        {"lexicographical_compare",
         [=] {
             return dc::lexicographical_compare(keys_at, keys_at + (n - 1), out_at, out_at + n, q);
         }},
        {"is_permutation",
         [=] {
             return dc::is_permutation(places_at, places_at + n, ascending_at, ascending_at + n, q);
         }},
        {"includes",
         [=] {
             return dc::includes(ascending_at, ascending_at + n / 2, ascending_at + 1,
                                 ascending_at + n / 2, q);
         }},
        {"inplace_merge",
         [=] {
             dc::inplace_merge(out_at, out_at + n / 2, out_at + n, q);
             return 0;
         }},
        {"merge_by_key",
         [=] {
             return dc::merge_by_key(halves_at, halves_at + n / 2, halves_at + n / 2, halves_at + n,
                                     keys_at, keys_at + n / 2, out_at, out2_at, q)
                        .first -
                    out_at;
         }},
        {"next_permutation", [=] { return dc::next_permutation(out_at, out_at + n, q); }},
        {"prev_permutation", [=] { return dc::prev_permutation(out_at, out_at + n, q); }},
        {"nth_element",
         [=] {
             dc::nth_element(out_at, out_at + n / 2, out_at + n, q);
             return 0;
         }},
        {"partial_sum", [=] { return dc::partial_sum(keys_at, keys_at + n, out_at, q) - out_at; }},
        {"partition_copy",
         [=] {
             return dc::partition_copy(keys_at, keys_at + n, out_at, out2_at, _1 < is_small::limit,
                                       q)
                        .first -
                    out_at;
         }},
        {"random_shuffle",
         [=] {
             dc::random_shuffle(out_at, out_at + n, 1, q);
             return 0;
         }},
        {"replace_copy",
         [=] {
             return dc::replace_copy(tied_at, tied_at + n, out_at, number(3), number(99), q) -
                    out_at;
         }},
        {"replace_if",
         [=] {
             dc::replace_if(out_at, out_at + n, _1 < is_small::limit, number(99), q);
             return 0;
         }},
        {"reverse_copy",
         [=] { return dc::reverse_copy(keys_at, keys_at + n, out_at, q) - out_at; }},
        {"rotate",
         [=] {
             dc::rotate(out_at, out_at + n / 3, out_at + n, q);
             return 0;
         }},
        {"rotate_copy",
         [=] {
             dc::rotate_copy(keys_at, keys_at + n / 3, keys_at + n, out_at, q);
             return 0;
         }},
        {"scatter_if",
         [=] {
             dc::scatter_if(tied_at, tied_at + n, places_at, keys_at, out_at, _1 < is_small::limit,
                            q);
             return 0;
         }},
        {"gather_if",
         [=] {
             dc::gather_if(places_at, places_at + n, keys_at, tied_at, out_at, _1 < is_small::limit,
                           q);
             return 0;
         }},
        {"swap_ranges", [=] { return dc::swap_ranges(out_at, out_at + n, out2_at, q) - out2_at; }},
        {"transform_if",
         [=] {
             return dc::transform_if(keys_at, keys_at + n, out_at, _1 + 1U, _1 < is_small::limit,
                                     q) -
                    out_at;
         }},
        {"unique_by_key",
         [=] { return dc::unique_by_key(out_at, out_at + n, out2_at, q).first - out_at; }},
        {"generate_n",
         [=] {
             dc::generate_n(out_at, n, seven, q);
             return 0;
         }},
        {"for_each_n",
         [=] {
             dc::for_each_n(out_at, n, _1 = _1 + 1U, q);
             return 0;
         }},
        {"set_union",
         [=] {
             return dc::set_union(halves_at, halves_at + n / 2, halves_at + n / 2, halves_at + n,
                                  out_at, q) -
                    out_at;
         }},
        {"set_intersection",
         [=] {
             return dc::set_intersection(halves_at, halves_at + n / 2, halves_at + n / 2,
                                         halves_at + n, out_at, q) -
                    out_at;
         }},
        {"set_difference",
         [=] {
             return dc::set_difference(halves_at, halves_at + n / 2, halves_at + n / 2,
                                       halves_at + n, out_at, q) -
                    out_at;
         }},
        {"set_symmetric_difference",
         [=] {
             return dc::set_symmetric_difference(halves_at, halves_at + n / 2, halves_at + n / 2,
                                                 halves_at + n, out_at, q) -
                    out_at;
         }},
        {"reduce", [=] { return dc::reduce(keys_at, keys_at + n, number(0), q); }},
        {"sort", [=] {
             dc::sort(out_at, out_at + n, q);
             return 0;
         }}};
    add_top_k(result, [&](array input, int k) -> job {
        const auto first = input == keys ? keys_at : tied_at;
        return [=] { return dc::top_k(first, first + n, k, out_at, q) - out_at; };
    });
    result.reset = [=](array first, array second) {
        dc::copy(all->at(first), out_at, q);
        dc::copy(all->at(second), out2_at, q);
    };
    result.checksum = [=](array which, std::size_t count, bool ordered) {
        const int weighs = ordered ? 1 : 0;
        BOOST_COMPUTE_CLOSURE(cl_ulong, digested, (cl_ulong index, number value), (weighs),
                              { return (value ^ value >> 7) * (weighs ? 2 * index + 1 : value); });
        return dc::transform_reduce(dc::views::iota(cl_ulong(0), cl_ulong(count)), all->at(which),
                                    cl_ulong(0), digested, bc::plus<cl_ulong>(), q);
    };
    return result;
}

} // namespace catalogue
