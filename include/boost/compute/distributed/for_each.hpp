// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_FOR_EACH_HPP
#define BOOST_COMPUTE_DISTRIBUTED_FOR_EACH_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <utility>

namespace boost::compute::distributed {

namespace detail {

/// `data` as an output that drops what goes to its computed parts.
inline operand writable_parts(operand data)
{
    if (data.form != operand::kind::zipped) {
        return data.is_writable() ? data : discarded(*data.element).slice(0, data.size);
    }
    for (operand &each : data.inputs) {
        each = writable_parts(std::move(each));
    }
    return data;
}

struct for_each_algorithm
{
    static constexpr const char *name = "for_each";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, function, queue)");

    template<class Iterator, class Function>
    static Function run(call &work, const input<Iterator> &range, const Function &function)
    {
        using element = value_t<Iterator>;
        callable body = erase_changing<element>(function);
        if (body.changes != 0 && (is_read_only<Iterator> || !is_addressable<Iterator>)) {
            refuse(work.name(), "the function assigns to a range that cannot be written in place");
        }
        const bool changes = body.changes != 0;
        body.expression = "(" + body.expression + ", $0)";
        const operand visited = applied(type_of<element>(), std::move(body), {range.data});
        if constexpr (device_iterator<Iterator>::value) {
            if (changes && range.data.stands_in) {
                write_through(work, materialise(work, visited),
                              writable_parts(device_iterator<Iterator>::from(range.first)));
                return function;
            }
        }
        map(work, visited, changes ? writable_parts(range.data) : discarded(type_of<element>()));
        return function;
    }
};

} // namespace detail

/// `for_each(first, last, function, queue)` calls `function` once for each element, in any order.
/// What a lambda assigns to its argument is written back. Returns `function`.
inline constexpr detail::front_end<detail::for_each_algorithm> for_each{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::for_each_algorithm> for_each_async{};

} // namespace boost::compute::distributed

#endif
