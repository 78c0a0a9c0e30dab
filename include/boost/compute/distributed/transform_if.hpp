// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_TRANSFORM_IF_HPP
#define BOOST_COMPUTE_DISTRIBUTED_TRANSFORM_IF_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/scan/compact.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <string>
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
        using marked = std::pair<made, bool>;
        output<Output, made> out(work, result);
        callable both = erase_test<element>(predicate);
        const std::string open = "(" + both.add_type<marked>() + "){";
        both.expression +=
            " ? " + open + print(both, function, term<element>("$0")) + ", 1} : " + open + "0}";
        scan_job job;
        job.keys = applied(type_of<marked>(), with_one_result(std::move(both)), {in.data});
        job.test = from_expression("$0.second");
        job.keys_are_marked = true;
        compact(work, std::move(job), out.target());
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
