// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_TRANSFER_TRANSFER_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_TRANSFER_TRANSFER_HPP

#include <boost/compute/distributed/detail/core/integers.hpp>
#include <boost/compute/distributed/detail/runtime/opencl.hpp>

#include <cstddef>

namespace boost::compute::distributed::detail {

/// A position in a device queue's buffer, or in the host's memory.
struct address
{
    static address on_host(char *first) { return {first, 0, nullptr, 0}; }
    static address on_device(std::size_t queue_index, cl_mem buffer, index offset)
    {
        return {nullptr, queue_index, buffer, offset};
    }

    bool is_on_host() const { return host != nullptr; }

    address operator+(index bytes) const
    {
        return is_on_host() ? on_host(host + bytes)
                            : on_device(queue_index, buffer, offset + bytes);
    }

    char *host;
    std::size_t queue_index;
    /// It is null on other ranks.
    cl_mem buffer;
    index offset;
};

/// Bytes that are to be copied. The size is not zero, and the two ends do not overlap.
struct transfer
{
    address from;
    address to;
    index size;
};

} // namespace boost::compute::distributed::detail

#endif
