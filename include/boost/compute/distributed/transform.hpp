// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_TRANSFORM_HPP
#define BOOST_COMPUTE_DISTRIBUTED_TRANSFORM_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/into.hpp>

#include <type_traits>
#include <utility>
#include <vector>

namespace boost::compute::distributed {

namespace detail {

/// Writes the results of a function that changes its inputs, and those inputs too. `writable` has a
/// bit for each input whose C++ type allows that.
inline void map_changing(call &work, const type &made, callable body, std::vector<operand> inputs,
                         unsigned writable, destination &out)
{
    const index size = inputs[0].size;
    out.recycle_unless_in({&inputs.front(), &inputs.back()});
    out.open_like(work, {&inputs.front(), &inputs.back()}, size);

    // A further input holds the result until the others have changed.
    const std::string result = "$" + std::to_string(inputs.size());
    std::string list;
    std::vector<const type *> parts;
    std::vector<operand> outputs;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        const bool can_write = (writable >> i & 1) != 0 && inputs[i].is_writable();
        const unsigned needed = inputs[i].stands_in ? body.changes : body.receives;
        if (!can_write && (needed >> i & 1) != 0) {
            refuse(work.name(), "the function writes to an input that cannot be written in place");
        }
        if (can_write && (body.changes >> i & 1) != 0) {
            list += "$" + std::to_string(i) + ", ";
            parts.push_back(inputs[i].element);
            outputs.push_back(inputs[i]);
        }
    }
    parts.push_back(&made);
    outputs.push_back(out.data);
    inputs.push_back(constant(made, bytes(made.size, '\0')));

    const type &all = kernel_tuple_of(parts);
    body.expression = "(" + result + " = " + (made.form == type::kind::boolean ? "0 != " : "") +
                      "(" + body.expression + "), (" + all.name + "){" + list + result + "})";
    map(work, applied(all, std::move(body), std::move(inputs)), zipped(all, std::move(outputs)));
}

struct transform_algorithm
{
    static constexpr const char *name = "transform";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, [first2,] result, function, queue)");

    template<class Iterator, class Output, class Function>
    static auto run(call &work, const input<Iterator> &in, Output &result, const Function &function)
    {
        return apply<value_t<Iterator>>(work, {in.data}, writable_bit<Iterator>(0), result,
                                        function);
    }

    template<class Iterator, class Second, class Output, class Function>
    static auto run(call &work, const input<Iterator> &in, Second &second, Output &result,
                    const Function &function)
    {
        return apply<value_t<Iterator>, element_t<Second>>(
            work, detail::two_inputs(in.data, detail::second_input(work, second, in.size())),
            writable_bit<Iterator>(0) | writable_bit<Second>(1), result, function);
    }

    template<class Operand>
    static unsigned writable_bit(unsigned input)
    {
        return is_addressable<Operand> && !is_read_only<iterator_t<Operand>> ? 1U << input : 0;
    }

    template<class... Inputs, class Output, class Function>
    static auto apply(call &work, std::vector<operand> inputs, unsigned writable, Output &result,
                      const Function &function)
    {
        using produced = result_t<Function, Inputs...>;
        output<Output, produced> out(work, result);
        // The device's compiler knows an expression's type best, and converts to any built-in one.
        const type &wanted = type_of<typename decltype(out)::value_type>();
        const bool direct =
            wanted.is_scalar() || (is_lambda<Function> && wanted.form == type::kind::vector);
        const type &made = direct ? wanted : type_of<produced>();
        callable body = erase_changing<Inputs...>(function);
        if (wanted.is_scalar() && !body.truth.empty()) {
            body.expression = body.truth;
        }
        if (body.changes != 0) {
            map_changing(work, made, std::move(body), std::move(inputs), writable, out.target());
        } else {
            map(work, applied(made, std::move(body), std::move(inputs)), out.target());
        }
        return out.finish();
    }
};

} // namespace detail

/// `transform(first, last, result, function, queue)` writes `function(x)` for each element, and
/// `transform(first, last, first2, result, function, queue)` writes `function(x, y)` for each pair.
/// The output may be an input. What a lambda assigns to an input, or gives to it as `modf` does, is
/// written too. Returns the end of the output.
inline constexpr detail::front_end<detail::transform_algorithm> transform{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::transform_algorithm> transform_async{};

} // namespace boost::compute::distributed

#endif
