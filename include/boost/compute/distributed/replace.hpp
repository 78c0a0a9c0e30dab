// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_REPLACE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_REPLACE_HPP

#include <boost/compute/distributed/replace_copy.hpp>

#include <utility>

namespace boost::compute::distributed {

namespace detail {

struct replace_algorithm
{
    static constexpr const char *name = "replace";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, old_value, new_value, queue)");

    template<class Iterator, class Old, class New>
    static void run(call &work, const input<Iterator> &range, const Old &old_value,
                    const New &new_value)
    {
        iterator_pair<Iterator> whole{range.first, range.at(range.size())};
        replace_copy_algorithm::run(work, range, whole, old_value, new_value);
    }
};

} // namespace detail

/// `replace(first, last, old_value, new_value, queue)` sets each element that equals `old_value`
/// to `new_value`.
inline constexpr detail::front_end<detail::replace_algorithm> replace{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::replace_algorithm> replace_async{};

} // namespace boost::compute::distributed

#endif
