// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_REMOVE_IF_HPP
#define BOOST_COMPUTE_DISTRIBUTED_REMOVE_IF_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/scan/compact.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <utility>

namespace boost::compute::distributed {

namespace detail {

/// Moves the elements that fail `test` to the front, and returns their end.
template<class Iterator>
Iterator remove_passing(call &work, const input<Iterator> &range, callable test)
{
    auto out = as_output(work, range);
    scan_job job;
    job.mark_selected<value_t<Iterator>>(range.data, negated(std::move(test)));
    compact(work, std::move(job), out.target());
    return out.finish();
}

struct remove_if_algorithm
{
    static constexpr const char *name = "remove_if";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, predicate, queue)");

    template<class Iterator, class Predicate>
    static Iterator run(call &work, const input<Iterator> &range, const Predicate &predicate)
    {
        return detail::remove_passing(work, range, erase_test<value_t<Iterator>>(predicate));
    }
};

} // namespace detail

/// `remove_if(first, last, predicate, queue)` moves the elements that fail `predicate` to the
/// front, in order, and returns their end.
inline constexpr detail::front_end<detail::remove_if_algorithm> remove_if{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::remove_if_algorithm> remove_if_async{};

} // namespace boost::compute::distributed

#endif
