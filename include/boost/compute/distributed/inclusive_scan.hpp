// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_INCLUSIVE_SCAN_HPP
#define BOOST_COMPUTE_DISTRIBUTED_INCLUSIVE_SCAN_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/scan/scan.hpp>
#include <boost/compute/distributed/into.hpp>
#include <boost/compute/distributed/reduce.hpp>

#include <utility>

namespace boost::compute::distributed {

namespace detail {

/// The identity of addition. The default constructor of Boost.Compute's vector types leaves them
/// uninitialised.
template<class T>
T zero()
{
    return from_bytes<T>(bytes(sizeof(T), '\0'));
}

/// The type in which a scan from a `T` accumulates into `Written`s: their common type.
template<class T, class Written>
auto scan_type()
{
    if constexpr (std::is_arithmetic_v<T> && std::is_arithmetic_v<Written>) {
        return tag<std::common_type_t<T, Written>>();
    } else if constexpr (is_complex<T> && is_complex<Written>) {
        return tag<std::conditional_t<sizeof(T) < sizeof(Written), Written, T>>();
    } else if constexpr (std::is_arithmetic_v<T> &&
                         (is_complex<Written> || bc::is_vector_type<Written>::value)) {
        return tag<Written>();
    } else {
        return tag<T>();
    }
}

template<class T, class Output, class Element>
using scan_t = typename decltype(scan_type<T, output_t<Output, Element>>())::type;

/// Scans `values` as `Sum`s into `result`. `job` brings the keys and the seed, if any.
template<class Sum, class Output, class Function>
auto scan_as(call &work, scan_job job, const operand &values, Output &result,
             const Function &function)
{
    output<Output, Sum> out(work, result);
    job.values = converted(type_of<Sum>(), values);
    job.op = erase_operator<Sum>(function);
    scan(work, std::move(job), out.target());
    return out.finish();
}

struct inclusive_scan_algorithm
{
    static constexpr const char *name = "inclusive_scan";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, result, [function,] queue)");

    template<class Iterator, class Output, class Function = default_sum>
    static auto run(call &work, const input<Iterator> &in, Output &result,
                    const Function &function = {})
    {
        using sum = declared_result_t<Function, output_t<Output, value_t<Iterator>>>;
        return scan_as<sum>(work, {}, in.data, result, function);
    }
};

} // namespace detail

/// `inclusive_scan(first, last, result, [function,] queue)` writes for each element the fold of
/// all elements up to and including it. `function` is as for `reduce`. The output may be the
/// input. Returns the end of the output.
inline constexpr detail::front_end<detail::inclusive_scan_algorithm> inclusive_scan{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::inclusive_scan_algorithm> inclusive_scan_async{};

} // namespace boost::compute::distributed

#endif
