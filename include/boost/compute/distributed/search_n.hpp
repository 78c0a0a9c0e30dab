// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_SEARCH_N_HPP
#define BOOST_COMPUTE_DISTRIBUTED_SEARCH_N_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/search/pattern.hpp>
#include <boost/compute/distributed/weights.hpp>

namespace boost::compute::distributed {

namespace detail {

struct search_n_algorithm
{
    static constexpr const char *name = "search_n";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, count, value, queue)");

    template<class Iterator, class Count, class Value>
    static Iterator run(call &work, const input<Iterator> &in, const Count &count,
                        const Value &value)
    {
        if (count <= 0) {
            return in.first;
        }
        return in.at(find_run(work, in.data, equals<value_t<Iterator>>(value), index(count)));
    }
};

} // namespace detail

/// `search_n(first, last, count, value, queue)` returns where `count` elements in a row first equal
/// `value`, or `last`.
inline constexpr detail::front_end<detail::search_n_algorithm> search_n{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::search_n_algorithm> search_n_async{};

} // namespace boost::compute::distributed

#endif
