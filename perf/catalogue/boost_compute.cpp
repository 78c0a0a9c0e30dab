// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "opencl.hpp"

#include <boost/compute/algorithm.hpp>
#include <boost/compute/algorithm/inplace_merge.hpp>

namespace catalogue {

namespace bc = boost::compute;

contender on_boost_compute(contender ours, const std::vector<bc::buffer> &buffers,
                           bc::command_queue q)
{
    const auto n = std::ptrdiff_t(buffers[0].size() / sizeof(number));
    const auto keys_at = bc::make_buffer_iterator<number>(buffers[keys]);
    const auto tied_at = bc::make_buffer_iterator<number>(buffers[tied]);
    const auto ascending_at = bc::make_buffer_iterator<number>(buffers[ascending]);
    const auto places_at = bc::make_buffer_iterator<number>(buffers[places]);
    const auto out_at = bc::make_buffer_iterator<number>(buffers[out]);
    ours.name = "Boost.Compute";
    ours.jobs = {
        {"adjacent_find",
         [=]() mutable {
             return bc::adjacent_find(ascending_at, ascending_at + n, q) - ascending_at;
         }},
        {"search",
         [=]() mutable {
             return bc::search(keys_at, keys_at + n, keys_at + (n - 99),
                               keys_at + (n - 99 + pattern_size), q) -
                    keys_at;
         }},
        {"find_end",
         [=]() mutable {
             return bc::find_end(keys_at, keys_at + n, keys_at + 99, keys_at + (99 + pattern_size),
                                 q) -
                    keys_at;
         }},
        {"search_n",
         [=]() mutable {
             return bc::search_n(tied_at, tied_at + n, pattern_size, number(3), q) - tied_at;
         }},
        {"lexicographical_compare",
         [=]() mutable {
             return bc::lexicographical_compare(keys_at, keys_at + (n - 1), out_at, out_at + n, q);
         }},
        {"is_permutation",
         [=]() mutable {
             return bc::is_permutation(places_at, places_at + n, ascending_at, ascending_at + n, q);
         }},
        {"includes",
         [=]() mutable {
             return bc::includes(ascending_at, ascending_at + n / 2, ascending_at + 1,
                                 ascending_at + n / 2, q);
         }},
        {"inplace_merge",
         [=]() mutable {
             bc::inplace_merge(out_at, out_at + n / 2, out_at + n, q);
             return 0;
         }},
        {"next_permutation", [=]() mutable { return bc::next_permutation(out_at, out_at + n, q); }},
        {"prev_permutation", [=]() mutable { return bc::prev_permutation(out_at, out_at + n, q); }},
        {"rotate",
         [=]() mutable {
             bc::rotate(out_at, out_at + n / 3, out_at + n, q);
             return 0;
         }},
        {"rotate_copy",
         [=]() mutable {
             bc::rotate_copy(keys_at, keys_at + n / 3, keys_at + n, out_at, q);
             return 0;
         }},
    };
    for (auto &[name, run] : ours.jobs) {
        run = [q, started = run]() mutable {
            const std::size_t result = started();
            q.finish();
            return result;
        };
    }
    return ours;
}

} // namespace catalogue
