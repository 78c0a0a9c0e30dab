// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_MEMORY_BUFFER_POOL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_MEMORY_BUFFER_POOL_HPP

#include <boost/compute/distributed/detail/core/integers.hpp>
#include <boost/compute/distributed/detail/runtime/opencl.hpp>

#include <list>
#include <mutex>

namespace boost::compute::distributed::detail {

/// Idle scratch buffers of one device queue, so that a warm call allocates nothing.
class buffer_pool
{
public:
    enum class use
    {
        anything,
        /// Only for words that carry the stamp of the launch which wrote them. A later launch can
        /// tell those from its own, so the block need not be cleared for it.
        stamped_words,
        /// For words that begin as zeros, and that the last kernel to use them clears again.
        zeros,
        /// For a few bytes that a kernel writes straight to the host's memory.
        host_result
    };

    struct block
    {
        bc::buffer buffer;
        index bytes = 0;
        use purpose = use::anything;
        /// The last stamp given out, or with `zeros` the words that are clear. It is 0 while the
        /// contents are unknown.
        cl_uint stamp = 0;
    };

    explicit buffer_pool(index capacity) : m_capacity(capacity) {}

    /// Takes the smallest idle block that holds `bytes` and wastes under half of its size. The list
    /// is empty if there is none.
    std::list<block> take(index bytes, use purpose = use::anything);

    /// Takes back a list of one block, which no command may still use. Allocates nothing.
    void give(std::list<block> &one) noexcept;

    void clear();

private:
    static constexpr std::size_t most_blocks = 256;

    std::mutex m_mutex;
    std::list<block> m_idle;
    index m_bytes = 0;
    index m_capacity;
};

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/runtime/memory/buffer_pool.ipp>
#endif

#endif
