// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_CALL_CALL_RESOURCES_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_CALL_CALL_RESOURCES_HPP

#include <boost/compute/distributed/detail/runtime/call/call_commands.hpp>
#include <boost/compute/distributed/detail/runtime/device/device_queue.hpp>

#include <list>
#include <map>
#include <memory>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// The memory that one call keeps alive while its commands may use it. `i` is the index of a device
/// queue.
class call_resources
{
public:
    explicit call_resources(call_commands &commands) : m_commands(commands) {}

    /// Keeps `thing` alive until the first `release` at which it has no other owner.
    template<class T>
    std::shared_ptr<T> hold(std::shared_ptr<T> thing)
    {
        add_held(thing);
        if (m_commands.recorded() != nullptr) {
            m_commands.recorded()->keep(thing);
        }
        return thing;
    }

    /// Returns a token that expires when the call ends.
    std::weak_ptr<const void> lifetime();

    /// Borrows a block from the device queue's pool, and holds it.
    std::shared_ptr<buffer_pool::block> borrow(std::size_t i, index size, buffer_pool::use purpose);

    /// Borrows a buffer whose contents are unspecified.
    std::shared_ptr<const bc::buffer> scratch(std::size_t i, index size);

    /// Makes a buffer over host memory, and holds it. The host sees what kernels write there only
    /// after it is mapped.
    std::shared_ptr<const bc::buffer> wrap(std::size_t i, char *first, index size, bool writable);

    /// Returns two adjacent blocks of host memory for transfers, pinned if the device gains by
    /// that. They are held until the call ends. Each `number` has its own pair.
    char *transfer_pair(std::size_t i, index number, index block);

    /// Frees what has no other owner. No command may be in flight.
    void release();

    /// The bytes of all blocks that it has borrowed since the last `release`.
    index borrowed() const { return m_borrowed; }

    /// Hands over what it holds, to one who will wait for the commands.
    std::vector<std::shared_ptr<const void>> take_all() { return std::move(m_held); }

private:
    struct lease
    {
        explicit lease(std::shared_ptr<buffer_pool> from) : lender(std::move(from)) {}
        lease(const lease &) = delete;
        lease &operator=(const lease &) = delete;

        ~lease();

        std::shared_ptr<buffer_pool> lender;
        std::list<buffer_pool::block> block;
    };

    void add_held(std::shared_ptr<const void> thing)
    {
        m_held.reserve(4);
        m_held.push_back(std::move(thing));
    }

    call_commands &m_commands;
    std::shared_ptr<const int> m_lifetime;
    std::map<std::pair<std::size_t, index>, std::shared_ptr<char>> m_pairs;
    std::vector<std::shared_ptr<const void>> m_held;
    index m_borrowed = 0;
};

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/runtime/call/call_resources.ipp>
#endif

#endif
