// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_CALL_CALL_RESOURCES_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_CALL_CALL_RESOURCES_IPP

#include <boost/compute/distributed/detail/runtime/call/call_resources.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>

#include <algorithm>
#include <memory>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
std::weak_ptr<const void> call_resources::lifetime()
{
    if (!m_lifetime) {
        m_lifetime = std::make_shared<const int>();
    }
    return m_lifetime;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::shared_ptr<buffer_pool::block> call_resources::borrow(std::size_t i, index size,
                                                           buffer_pool::use purpose)
{
    const std::shared_ptr<device_queue> &lender = m_commands.owner(i);
    // Round sizes find more blocks in the pool, but a device's limit need not be round.
    size = std::max(
        size, std::min(round_up(std::max<index>(size, 1), 256), lender->info.largest_allocation));
    recording *const steps = m_commands.recorded();
    const auto loan = std::make_shared<lease>(
        steps != nullptr ? steps->pool(*lender)
                         : std::shared_ptr<buffer_pool>(lender, &lender->pool));
    loan->block = loan->lender->take(size, purpose);
    if (loan->block.empty()) {
        const bc::buffer buffer = purpose == buffer_pool::use::host_result
                                      ? lender->allocate_on_host(m_commands.operation(), size)
                                      : lender->allocate(m_commands.operation(), size);
        // A GPU's driver allocates a buffer only at its first use, which could be too late to fail.
        if (!lender->info.cpu && size >= index(4) << 20) {
            m_commands.write(i, "", buffer.get(), 0, 1);
            m_commands.wait(i);
        }
        loan->block.push_back({buffer, size, purpose});
    }
    if (steps != nullptr) {
        steps->keep(loan->block.front().buffer, nullptr);
    }
    add_held(loan);
    m_borrowed += size;
    return {loan, &loan->block.front()};
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::shared_ptr<const bc::buffer> call_resources::scratch(std::size_t i, index size)
{
    const auto block = borrow(i, size, buffer_pool::use::anything);
    return {block, &block->buffer};
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::shared_ptr<const bc::buffer> call_resources::wrap(std::size_t i, char *first, index size,
                                                       bool writable)
{
    const device_queue &owner = *m_commands.owner(i);
    cl_int status = CL_SUCCESS;
    const cl_mem_flags flags =
        CL_MEM_USE_HOST_PTR | (writable ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY);
    const bc::buffer buffer(clCreateBuffer(owner.context, flags, size, first, &status), false);
    owner.check(status, m_commands.operation(), "use host memory");
    return hold(std::make_shared<const bc::buffer>(buffer));
}

BOOST_COMPUTE_DISTRIBUTED_DECL
char *call_resources::transfer_pair(std::size_t i, index number, index block)
{
    device_queue &lender = *m_commands.owner(i);
    std::shared_ptr<char> &pair = m_pairs[{i, number}];
    if (!pair && lender.info.tuned.pinned_block != 0) {
        const auto pinned = lender.borrow_pinned(m_commands.operation(), 2 * block);
        pair = {pinned, pinned->data.get()};
    } else if (!pair) {
        pair.reset(new char[2 * block], std::default_delete<char[]>());
    }
    return pair.get();
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void call_resources::release()
{
    m_borrowed = 0;
    m_held.erase(std::remove_if(m_held.begin(), m_held.end(),
                                [](const auto &thing) { return thing.use_count() == 1; }),
                 m_held.end());
}

BOOST_COMPUTE_DISTRIBUTED_DECL
call_resources::lease::~lease()
{
    if (!block.empty()) {
        lender->give(block);
    }
}

} // namespace boost::compute::distributed::detail

#endif
