// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RANGE_DESTINATION_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RANGE_DESTINATION_IPP

#include <boost/compute/distributed/detail/range/destination.hpp>
#include <boost/compute/distributed/detail/range/overlap.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>

#include <stdexcept>
#include <string>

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
void destination::allocate(call &work, const layout &shares)
{
    const lifetime how_long = form == kind::replaced ? lifetime::vector : lifetime::call;
    for (operand &column : data.inputs) {
        column = column.is_stored() ? allocated(work, *column.element, shares, how_long) : column;
    }
    data = data.is_stored() ? allocated(work, *data.element, shares, how_long)
                            : zipped(*data.element, data.inputs);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void destination::open_like(call &work, const operand_list &inputs, index size)
{
    open(work, size, [&] { return ownership(work, inputs, size, footprint_of(*data.element)); });
}

} // namespace boost::compute::distributed::detail

#endif
