// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_IS_PARTITIONED_HPP
#define BOOST_COMPUTE_DISTRIBUTED_IS_PARTITIONED_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/find.hpp>
#include <boost/compute/distributed/weights.hpp>

namespace boost::compute::distributed {

namespace detail {

struct is_partitioned_algorithm
{
    static constexpr const char *name = "is_partitioned";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, predicate, queue)");

    template<class Iterator, class Predicate>
    static bool run(call &work, const input<Iterator> &in, const Predicate &predicate)
    {
        const operand passes =
            applied(type_of<cl_uchar>(), erase_test<value_t<Iterator>>(predicate), {in.data});
        return find_neighbours(work, passes, from_expression("($0 < $1)")) == in.size();
    }
};

} // namespace detail

/// `is_partitioned(first, last, predicate, queue)` returns whether the elements that satisfy
/// `predicate` all come before the others.
inline constexpr detail::front_end<detail::is_partitioned_algorithm> is_partitioned{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::is_partitioned_algorithm> is_partitioned_async{};

} // namespace boost::compute::distributed

#endif
