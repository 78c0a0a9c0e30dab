// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_UNIQUE_COPY_HPP
#define BOOST_COMPUTE_DISTRIBUTED_UNIQUE_COPY_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/scan/compact.hpp>
#include <boost/compute/distributed/into.hpp>

#include <utility>

namespace boost::compute::distributed {

namespace detail {

struct unique_copy_algorithm
{
    static constexpr const char *name = "unique_copy";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, result, [predicate,] queue)");

    template<class Iterator, class Output, class Predicate = bc::equal_to<value_t<Iterator>>>
    static auto run(call &work, const input<Iterator> &in, Output &result,
                    const Predicate &predicate = {})
    {
        output<Output, value_t<Iterator>> out(work, result);
        scan_job job;
        job.mark_runs<value_t<Iterator>>(in.data, predicate);
        compact(work, std::move(job), out.target());
        return out.finish();
    }
};

} // namespace detail

/// `unique_copy(first, last, result, [predicate,] queue)` copies the first element of each run.
/// Runs are as for `reduce_by_key`. Returns the end of the output.
inline constexpr detail::front_end<detail::unique_copy_algorithm> unique_copy{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::unique_copy_algorithm> unique_copy_async{};

} // namespace boost::compute::distributed

#endif
