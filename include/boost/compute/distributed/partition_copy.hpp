// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PARTITION_COPY_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PARTITION_COPY_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/scan/split.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <utility>

namespace boost::compute::distributed {

namespace detail {

struct partition_copy_algorithm
{
    static constexpr const char *name = "partition_copy";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS(
        "(first, last, true_result, false_result, predicate, queue)");

    template<class Iterator, class True, class False, class Predicate>
    static auto run(call &work, const input<Iterator> &in, True &true_result, False &false_result,
                    const Predicate &predicate)
    {
        using element = value_t<Iterator>;
        output<True, element> passed(work, true_result);
        output<False, element> failed(work, false_result);
        scan_job job;
        job.mark_selected<element>(in.data, erase_test<element>(predicate));
        compact_both(work, std::move(job), passed.target(), failed.target());
        auto true_end = passed.finish();
        return std::make_pair(std::move(true_end), failed.finish());
    }
};

} // namespace detail

/// `partition_copy(first, last, true_result, false_result, predicate, queue)` copies the elements
/// that satisfy `predicate` to one output and the others to another, both in their order. Returns
/// the ends of the two outputs.
inline constexpr detail::front_end<detail::partition_copy_algorithm> partition_copy{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::partition_copy_algorithm> partition_copy_async{};

} // namespace boost::compute::distributed

#endif
