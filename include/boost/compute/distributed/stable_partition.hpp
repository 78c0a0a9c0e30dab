// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_STABLE_PARTITION_HPP
#define BOOST_COMPUTE_DISTRIBUTED_STABLE_PARTITION_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/scan/split.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <utility>

namespace boost::compute::distributed {

namespace detail {

struct stable_partition_algorithm
{
    static constexpr const char *name = "stable_partition";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, predicate, queue)");

    template<class Iterator, class Predicate>
    static Iterator run(call &work, const input<Iterator> &range, const Predicate &predicate)
    {
        auto out = as_output(work, range);
        scan_job job;
        job.mark_selected<value_t<Iterator>>(range.data, erase_test<value_t<Iterator>>(predicate));
        const index selected = move_heads_first(work, std::move(job), out.target());
        out.finish();
        return range.at(selected);
    }
};

} // namespace detail

/// `stable_partition(first, last, predicate, queue)` puts the elements that satisfy `predicate`
/// before the others, both in their order, through one copy of them in scratch memory. Returns the
/// first of the others.
inline constexpr detail::front_end<detail::stable_partition_algorithm> stable_partition{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::stable_partition_algorithm>
    stable_partition_async{};

} // namespace boost::compute::distributed

#endif
