// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_REPLACE_COPY_HPP
#define BOOST_COMPUTE_DISTRIBUTED_REPLACE_COPY_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <utility>

namespace boost::compute::distributed {

namespace detail {

/// Copies the elements, with `new_value` for each that passes `test`.
template<class Iterator, class Output, class New>
auto copy_replacing(call &work, const input<Iterator> &in, Output &result, callable test,
                    const New &new_value)
{
    using element = value_t<Iterator>;
    output<Output, element> out(work, result);
    using written = typename decltype(out)::value_type;
    test.expression += " ? " + test.add_value(static_cast<written>(new_value)) + " : " +
                       convert("$0", type_of<element>(), type_of<written>());
    map(work, applied(type_of<written>(), std::move(test), {in.data}), out.target());
    return out.finish();
}

struct replace_copy_algorithm
{
    static constexpr const char *name = "replace_copy";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, result, old_value, new_value, queue)");

    template<class Iterator, class Output, class Old, class New>
    static auto run(call &work, const input<Iterator> &in, Output &result, const Old &old_value,
                    const New &new_value)
    {
        return detail::copy_replacing(work, in, result, equals<value_t<Iterator>>(old_value),
                                      new_value);
    }
};

} // namespace detail

/// `replace_copy(first, last, result, old_value, new_value, queue)` copies the elements, with
/// `new_value` for each that equals `old_value`. Returns the end of the output.
inline constexpr detail::front_end<detail::replace_copy_algorithm> replace_copy{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::replace_copy_algorithm> replace_copy_async{};

} // namespace boost::compute::distributed

#endif
