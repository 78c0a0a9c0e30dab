// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_MULTIPLY_HPP
#define BOOST_COMPUTE_DISTRIBUTED_MULTIPLY_HPP

#include <boost/compute/distributed/csr_matrix.hpp>
#include <boost/compute/distributed/detail/primitives/sparse/product.hpp>
#include <boost/compute/distributed/into.hpp>

#include <string>

namespace boost::compute::distributed {

namespace detail {

struct multiply_algorithm
{
    static constexpr const char *name = "multiply";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(matrix, x, result, queue)");

    template<class T, class Vector, class Output, class Policy>
    static auto run(call &work, const csr_matrix<T> &matrix, Vector &x, Output &result,
                    const Policy &)
    {
        work.expect(matrix.rows());
        work.timing().count_as_algorithm();
        if (const index size = detail::length_of(work, x);
            is_range<Vector> && size > matrix.columns()) {
            refuse(name, "x has " + std::to_string(size) + " elements, but the matrix has " +
                             std::to_string(matrix.columns()) + " columns");
        }
        const operand factors =
            converted(type_of<T>(), detail::second_input(work, x, matrix.columns()));
        output<Output, T> out(work, result);
        const sparse_matrix empty;
        const auto &state = access::state(matrix);
        multiply_matrix(work, state ? *state : empty, factors, out.target());
        return out.finish();
    }
};

} // namespace detail

/// `multiply(matrix, x, result, queue)` writes the product of a `csr_matrix` and `x`, which has one
/// element per column. The output may be `x`. Vectors may have any layout, but those with the
/// matrix's `weights()` need no copy. The bits of the result do not depend on the number of
/// devices. Returns the end of the output.
inline constexpr detail::front_end<detail::multiply_algorithm> multiply{};
/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::multiply_algorithm> multiply_async{};

} // namespace boost::compute::distributed

#endif
