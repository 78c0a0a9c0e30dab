// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_HALO_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_HALO_HPP

#include <boost/compute/distributed/detail/operand/operand.hpp>

#include <memory>
#include <vector>

namespace boost::compute::distributed::detail {

/// What lies beyond the two ends of a range.
struct boundary_condition
{
    enum class kind
    {
        /// The element at that end.
        clamp,
        /// The range again.
        wrap,
        /// `value`.
        constant
    };

    kind form = kind::clamp;
    bytes value = {};
};

/// Lays out a range so that each position has `radius` neighbours on both sides in its buffer.
/// The inside of a part stays where it is. Its two borders are copied, each with its halo.
class halo_exchange
{
public:
    /// `values` is stored on the devices, and not empty.
    halo_exchange(call &work, const operand &values, index radius, boundary_condition outside);

    std::shared_ptr<const storage> result() const { return m_result; }

private:
    void add_border(const piece &border);

    operand repeated(const bytes &value, index count);

    /// Fills each of `m_clamped` with copies of its first element.
    void repeat_clamped();

    call &m_work;
    const operand &m_values;
    index m_radius;
    boundary_condition m_outside;
    /// The halos whose first element has yet to be repeated.
    std::vector<operand> m_clamped;
    std::shared_ptr<storage> m_result = std::make_shared<storage>();
};

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/exchange/halo.ipp>
#endif

#endif
