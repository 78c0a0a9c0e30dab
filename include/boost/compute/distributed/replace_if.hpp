// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_REPLACE_IF_HPP
#define BOOST_COMPUTE_DISTRIBUTED_REPLACE_IF_HPP

#include <boost/compute/distributed/replace_copy.hpp>

namespace boost::compute::distributed {

namespace detail {

struct replace_if_algorithm
{
    static constexpr const char *name = "replace_if";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, predicate, new_value, queue)");

    template<class Iterator, class Predicate, class New>
    static void run(call &work, const input<Iterator> &range, const Predicate &predicate,
                    const New &new_value)
    {
        iterator_pair<Iterator> whole{range.first, range.at(range.size())};
        detail::copy_replacing(work, range, whole, erase_test<value_t<Iterator>>(predicate),
                               new_value);
    }
};

} // namespace detail

/// `replace_if(first, last, predicate, new_value, queue)` sets each element that satisfies
/// `predicate` to `new_value`.
inline constexpr detail::front_end<detail::replace_if_algorithm> replace_if{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::replace_if_algorithm> replace_if_async{};

} // namespace boost::compute::distributed

#endif
