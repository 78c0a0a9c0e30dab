// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_UNIQUE_BY_KEY_HPP
#define BOOST_COMPUTE_DISTRIBUTED_UNIQUE_BY_KEY_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/scan/compact.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <utility>

namespace boost::compute::distributed {

namespace detail {

struct unique_by_key_algorithm
{
    static constexpr const char *name = "unique_by_key";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, values, [predicate,] queue)");

    template<class Iterator, class Values, class Predicate = bc::equal_to<value_t<Iterator>>>
    static auto run(call &work, const input<Iterator> &keys, Values &values,
                    const Predicate &predicate = {})
    {
        using key = value_t<Iterator>;
        using row = std::pair<key, element_t<Values>>;
        const operand moved = detail::second_input(work, values, keys.size());
        auto keys_out = as_output(work, keys);
        output<Values, element_t<Values>> values_out(work, values);
        if (keys_out.target().begins_like(values_out.target(), keys.size())) {
            refuse(work.name(), "the keys and the values are the same");
        }
        destination rows(
            zipped(type_of<row>(), {changeable(work, keys.data), changeable(work, moved)}));
        callable same = erase_test<key, key>(predicate);
        same.expression = same.on("$0.first", "$1.first");
        scan_job job;
        job.mark_selected<row>(rows.data, std::move(same));
        job.neighbours = true;
        compact(work, std::move(job), rows);
        detail::finish_in_place(keys_out, rows.data.inputs[0]);
        detail::finish_in_place(values_out, rows.data.inputs[1]);
        return std::make_pair(
            keys.at(rows.data.size),
            input<iterator_t<Values>>{detail::first_of(values), {}}.at(rows.data.size));
    }
};

} // namespace detail

/// `unique_by_key(first, last, values, [predicate,] queue)` is `unique` of the keys, and moves each
/// value with its key. Returns the new ends of the keys and of the values.
inline constexpr detail::front_end<detail::unique_by_key_algorithm> unique_by_key{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::unique_by_key_algorithm> unique_by_key_async{};

} // namespace boost::compute::distributed

#endif
