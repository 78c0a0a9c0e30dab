// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_FIND_END_HPP
#define BOOST_COMPUTE_DISTRIBUTED_FIND_END_HPP

#include <boost/compute/distributed/search.hpp>

namespace boost::compute::distributed {

namespace detail {

struct find_end_algorithm
{
    static constexpr const char *name = "find_end";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first1, last1, first2, last2, queue)");

    template<class Iterator, class... Pattern>
    static Iterator run(call &work, const input<Iterator> &text, Pattern &...pattern)
    {
        return detail::find_occurrence(work, occurrence::last, text, pattern...);
    }
};

} // namespace detail

/// `find_end(first1, last1, first2, last2, queue)` returns where the second range last occurs in
/// the first. If it does not or is empty, the result is `last1`.
inline constexpr detail::front_end<detail::find_end_algorithm> find_end{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::find_end_algorithm> find_end_async{};

} // namespace boost::compute::distributed

#endif
