// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_CSR_MATRIX_HPP
#define BOOST_COMPUTE_DISTRIBUTED_CSR_MATRIX_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/sparse/matrix.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <complex>
#include <memory>
#include <type_traits>
#include <vector>

namespace boost::compute::distributed {

/// A sparse matrix in the compressed sparse row format, for `multiply`. Its rows are divided among
/// the devices by their nonzeros and the queue's weights. It cannot be changed, and its copies
/// share their memory.
template<class T>
class csr_matrix
{
    static_assert(std::is_same_v<T, float> || std::is_same_v<T, double> || detail::is_complex<T>,
                  "a csr_matrix holds float, double, or a std::complex of those");

public:
    /// \{
    /// The types of a standard container.
    using value_type = T;
    using size_type = std::size_t;
    /// \}

    /// A matrix with no rows and no columns.
    csr_matrix() = default;

    /// Copies three ranges, of the host or the devices. Row i has the entries from `offsets[i]` up
    /// to `offsets[i + 1]` of `column_indices` and `values`. Indices count from 0, and may have any
    /// integer type. A row's columns may come in any order, and those that repeat add up.
    ///
    /// Throws `std::invalid_argument` or `std::out_of_range` if the ranges do not describe such a
    /// matrix.
    template<class Offsets, class Indices, class Values>
    csr_matrix(size_type rows, size_type columns, const Offsets &offsets,
               const Indices &column_indices, const Values &values, const execution_policy &policy)
    {
        static_assert(std::is_integral_v<detail::element_t<const Offsets>> &&
                          std::is_integral_v<detail::element_t<const Indices>>,
                      "offsets and column indices must be integers");
        m_state = detail::call::perform("csr_matrix", policy, [&](detail::call &work) {
            const detail::operand ends = detail::make_input(work, offsets).data;
            const detail::operand indices = detail::make_input(work, column_indices).data;
            return std::make_shared<const detail::sparse_matrix>(detail::divide_matrix(
                work, rows, columns, ends, indices,
                detail::converted(detail::type_of<T>(), detail::make_input(work, values).data)));
        });
    }

    /// \{
    /// Its shape, and the number of entries that it stores.
    size_type rows() const noexcept { return m_state ? m_state->rows : 0; }
    size_type columns() const noexcept { return m_state ? m_state->columns : 0; }
    size_type nonzeros() const noexcept { return m_state ? m_state->nonzeros : 0; }
    /// \}

    /// The weights with which a vector of `rows()` elements lines up with the rows.
    weight_function weights() const
    {
        if (rows() == 0) {
            return equal_weights;
        }
        std::vector<double> shares;
        for (const detail::piece &each : m_state->shares) {
            shares.push_back(static_cast<double>(each.size));
        }
        return fixed_weights(std::move(shares));
    }

private:
    friend detail::access;

    std::shared_ptr<const detail::sparse_matrix> m_state;
};

namespace detail {

template<class T>
inline constexpr bool is_matrix<csr_matrix<T>> = true;

} // namespace detail

} // namespace boost::compute::distributed

#endif
