// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RANGE_DESTINATION_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RANGE_DESTINATION_IPP

#include <boost/compute/distributed/detail/range/destination.hpp>
#include <boost/compute/distributed/detail/range/overlap.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
void destination::check(const call &work, index size) const
{
    if (form != kind::replaced && data.size < size) {
        refuse<std::length_error>(work.name(), "the output has room for " +
                                                   std::to_string(data.size) +
                                                   " elements, but needs " + std::to_string(size));
    }
    if (form == kind::given) {
        check_reachable(work, data, size);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool destination::begins_like(const destination &other, index size) const
{
    if (form != other.form || form == kind::buffered) {
        return false;
    }
    if (form == kind::replaced) {
        return vector != nullptr && vector == other.vector;
    }
    return data.size != 0 && size != 0 &&
           find_overlap(data.slice(0, 1), other.data, 1) != overlap::none;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void destination::recycle_unless_in(const operand_list &inputs)
{
    m_recycles = form == kind::replaced && vector != nullptr &&
                 std::all_of(inputs.begin(), inputs.end(), [&](const operand *each) {
                     return find_overlap(*each, data, data.size) == overlap::none;
                 });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void destination::allocate(call &work, const layout &shares)
{
    const auto renewed = [&](const operand &old) {
        std::shared_ptr<const storage> memory =
            detail::allocate(work, shares, old.element->size,
                             form == kind::replaced ? lifetime::vector : lifetime::call,
                             m_recycles ? old.data.get() : nullptr);
        const index size = memory->size();
        return stored(*old.element, std::move(memory), size);
    };
    for (operand &column : data.inputs) {
        column = column.is_stored() ? renewed(column) : column;
    }
    data = data.is_stored() ? renewed(data) : zipped(*data.element, data.inputs);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void destination::open_like(call &work, const operand_list &inputs, index size)
{
    open(work, size, [&] { return ownership(work, inputs, size, footprint_of(*data.element)); });
}

} // namespace boost::compute::distributed::detail

#endif
