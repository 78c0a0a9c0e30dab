// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_ROTATE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_ROTATE_HPP

#include <boost/compute/distributed/rotate_copy.hpp>

namespace boost::compute::distributed {

namespace detail {

struct rotate_algorithm
{
    static constexpr const char *name = "rotate";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, middle, last, queue) or "
                                           "(range, middle, queue)");
    static constexpr bool has_middle = true;

    template<class Iterator>
    static Iterator run(call &work, const input<Iterator> &range, index middle)
    {
        iterator_pair<Iterator> whole{range.first, range.at(range.size())};
        rotate_copy_algorithm::run(work, range, middle, whole);
        return range.at(range.size() - middle);
    }
};

} // namespace detail

/// `rotate(first, middle, last, queue)` moves the elements from `middle` on before the others,
/// through one copy of them in scratch memory. A range and `middle` may stand for the three
/// iterators. Returns the new place of the first element.
inline constexpr detail::front_end<detail::rotate_algorithm> rotate{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::rotate_algorithm> rotate_async{};

} // namespace boost::compute::distributed

#endif
