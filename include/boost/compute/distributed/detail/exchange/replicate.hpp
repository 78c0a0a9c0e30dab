// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_REPLICATE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_REPLICATE_HPP

#include <boost/compute/distributed/detail/operand/operand.hpp>

namespace boost::compute::distributed::detail {

/// Throws unless a table fits in one allocation on each device.
void check_table(const call &work, const type &element, index size);

/// Whether a copy of `table` for every device queue moves less than routing the `requests` would,
/// and fits.
bool is_worth_replicating(const call &work, const operand &table, const operand &requests);

/// Copies a stored operand to every device, as a table that a function can capture and read. The
/// result lists one copy per device queue.
callable::capture replicate(call &work, const operand &table, lifetime how_long);

/// Gives a function one value, and returns the text for it. One that would crowd the kernel's
/// arguments becomes a table.
std::string add_element(call &work, callable &target, const type &element, bytes value);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/exchange/replicate.ipp>
#endif

#endif
