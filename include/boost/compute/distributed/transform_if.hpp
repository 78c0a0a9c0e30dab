// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_TRANSFORM_IF_HPP
#define BOOST_COMPUTE_DISTRIBUTED_TRANSFORM_IF_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/detail/primitives/scan/compact.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <memory>
#include <utility>

namespace boost::compute::distributed {

namespace detail {

struct transform_if_algorithm
{
    static constexpr const char *name = "transform_if";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, result, function, predicate, queue)");

    template<class Iterator, class Output, class Function, class Predicate>
    static auto run(call &work, const input<Iterator> &in, Output &result, const Function &function,
                    const Predicate &predicate)
    {
        using element = value_t<Iterator>;
        using made = result_t<Function, element>;
        output<Output, made> out(work, result);
        scan_job job;
        job.mark_selected<element>(in.data, erase_test<element>(predicate));
        callable convert = erase<element>(function);
        if (convert.has_effects()) {
            destination kept = destination::unsized(type_of<element>());
            compact(work, std::move(job), kept);
            map(work, applied(type_of<made>(), std::move(convert), {kept.data}), out.target());
        } else {
            job.written = &type_of<made>();
            job.convert = std::move(convert);
            compact(work, std::move(job), out.target());
        }
        return out.finish();
    }
};

} // namespace detail

/// `transform_if(first, last, result, function, predicate, queue)` writes, in order, `function(x)`
/// for each element that satisfies `predicate`. `function` sees no other. Returns the end of the
/// output.
inline constexpr detail::front_end<detail::transform_if_algorithm> transform_if{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::transform_if_algorithm> transform_if_async{};

} // namespace boost::compute::distributed

#endif
