// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_ADJACENT_DIFFERENCE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_ADJACENT_DIFFERENCE_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/into.hpp>

#include <type_traits>

namespace boost::compute::distributed {

namespace detail {

struct adjacent_difference_algorithm
{
    static constexpr const char *name = "adjacent_difference";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, result, [function,] queue)");

    template<class Iterator, class Output, class Function = bc::minus<value_t<Iterator>>>
    static auto run(call &work, const input<Iterator> &in, Output &result,
                    const Function &function = {})
    {
        using element = value_t<Iterator>;
        output<Output, element> out(work, result);
        destination &target = out.target();
        target.recycle_unless_in({&in.data});
        target.open_like(work, {&in.data}, in.size());
        if (in.size() != 0) {
            using made =
                std::conditional_t<std::is_arithmetic_v<output_t<Output, element>>,
                                   output_t<Output, element>, result_t<Function, element, element>>;
            const operand values = without_effects(work, in.data);
            const operand first = apart_from(work, values.slice(0, 1), target.data.from(1));
            work.with_one_wait([&] {
                map(work,
                    applied(type_of<made>(), erase<element, element>(function),
                            {values.from(1), values.slice(0, in.size() - 1)}),
                    target.data.from(1));
                map(work, first, target.data);
            });
        }
        return out.finish();
    }
};

} // namespace detail

/// `adjacent_difference(first, last, result, [function,] queue)` writes the first element, and then
/// `function(element, previous element)`, which is subtraction unless given. The output may be the
/// input. Returns the end of the output.
inline constexpr detail::front_end<detail::adjacent_difference_algorithm> adjacent_difference{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::adjacent_difference_algorithm>
    adjacent_difference_async{};

} // namespace boost::compute::distributed

#endif
