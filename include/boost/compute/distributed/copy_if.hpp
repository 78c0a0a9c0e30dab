// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_COPY_IF_HPP
#define BOOST_COMPUTE_DISTRIBUTED_COPY_IF_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/scan/compact.hpp>
#include <boost/compute/distributed/into.hpp>

#include <utility>

namespace boost::compute::distributed {

namespace detail {

struct copy_if_algorithm
{
    static constexpr const char *name = "copy_if";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, result, predicate, queue)");

    template<class Iterator, class Output, class Predicate>
    static auto run(call &work, const input<Iterator> &in, Output &result,
                    const Predicate &predicate)
    {
        using element = value_t<Iterator>;
        output<Output, element> out(work, result);
        scan_job job;
        job.mark_selected<element>(in.data, erase_test<element>(predicate));
        compact(work, std::move(job), out.target());
        return out.finish();
    }
};

} // namespace detail

/// `copy_if(first, last, result, predicate, queue)` copies, in order, the elements for which
/// `predicate` holds. Returns the end of the output.
inline constexpr detail::front_end<detail::copy_if_algorithm> copy_if{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::copy_if_algorithm> copy_if_async{};

} // namespace boost::compute::distributed

#endif
