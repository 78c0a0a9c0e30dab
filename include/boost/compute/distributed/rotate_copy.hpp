// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_ROTATE_COPY_HPP
#define BOOST_COMPUTE_DISTRIBUTED_ROTATE_COPY_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/weights.hpp>

namespace boost::compute::distributed {

namespace detail {

struct rotate_copy_algorithm
{
    static constexpr const char *name = "rotate_copy";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, middle, last, result, queue) or "
                                           "(range, middle, result, queue)");
    static constexpr bool has_middle = true;

    template<class Iterator, class Output>
    static auto run(call &work, const input<Iterator> &in, index middle, Output &result)
    {
        output<Output, value_t<Iterator>> out(work, result);
        out.target().check(work, in.size());
        map(work, end_to_end(work, {in.data.from(middle), in.data.slice(0, middle)}), out.target());
        return out.finish();
    }
};

} // namespace detail

/// `rotate_copy(first, middle, last, result, queue)` copies the elements from `middle` on, and then
/// those before it. A range and `middle` may stand for the three iterators. Returns the end of the
/// output.
inline constexpr detail::front_end<detail::rotate_copy_algorithm> rotate_copy{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::rotate_copy_algorithm> rotate_copy_async{};

} // namespace boost::compute::distributed

#endif
