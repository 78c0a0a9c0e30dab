// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_OPERAND_REORDERED_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_OPERAND_REORDERED_HPP

#include <boost/compute/distributed/detail/operand/operand.hpp>

#include <cstdint>

namespace boost::compute::distributed::detail {

// Operands whose elements are in another order than in memory.

/// `first`, `first + step` and so on, modulo 2^64.
operand progression(index first, index step);

/// `count` elements of `data`, from `first` on and `step` apart.
operand strided(operand data, index first, std::int64_t step, index count);

operand reversed(const operand &data);

/// The elements of `source` at `indices`, which are checked when they are used.
operand permuted(operand source, operand indices);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/operand/reordered.ipp>
#endif

#endif
