// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_MEMORY_STORAGE_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_MEMORY_STORAGE_IPP

#include <boost/compute/distributed/detail/runtime/memory/storage.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
placed_buffer placed_on(const call &work, std::size_t i, bc::buffer buffer, index size)
{
    const device_queue &owner = work.at(i);
    return {std::move(buffer),
            owner.context_id,
            owner.device_id,
            owner.rank,
            work.ranks().group(),
            owner.is_local() || size == 0 ? nullptr : std::make_shared<const index>(size)};
}

BOOST_COMPUTE_DISTRIBUTED_DECL
home_queue::home_queue(const command_queue &queue)
    : m_state(access::state(queue)), m_contexts(queue.get_context())
{
    if (access::state(queue)->peers) {
        m_joined = access::state(queue);
    }
    for (const auto &each : access::state(queue)->own_queues()) {
        m_devices.emplace_back(each->context, each->device);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
command_queue home_queue::get() const
{
    std::shared_ptr<queue_state> state = m_state.lock();
    if (!state) {
        std::vector<bc::command_queue> queues;
        queues.reserve(m_devices.size());
        for (const auto &[context, device] : m_devices) {
            queues.push_back(open_queue(context, device, 0));
        }
        state = std::make_shared<queue_state>(m_contexts, queues);
    }
    return access::make<command_queue>(state);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void storage::mark_replaced() const
{
    if (!segments.empty() && segments[0].replaced) {
        *segments[0].replaced = true;
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
const segment &storage::find(index position) const
{
    return *std::partition_point(segments.begin(), segments.end(),
                                 [&](const segment &each) { return each.end() <= position; });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::size_t queue_index_of(const call &work, const segment &part)
{
    if (part.group != work.ranks().group()) {
        refuse(work.name(), "an operand and the queue do not span the same ranks; see "
                            "mpi::local_part and mpi::concatenate");
    }
    if (work.recorded() != nullptr) {
        work.recorded()->keep(part.buffer, part.replaced);
    }
    if (part.queue_index < work.queue_count() && part.is_on(work.at(part.queue_index))) {
        return part.queue_index;
    }
    for (const bool exact : {true, false}) {
        for (std::size_t i = 0; i < work.queue_count(); ++i) {
            if (exact ? part.is_on(work.at(i)) : part.is_in_context_of(work.at(i))) {
                return i;
            }
        }
    }
    if (!part.is_local()) {
        refuse(work.name(), "an operand on rank " + std::to_string(part.rank) +
                                " lives in a context that the queue lacks");
    }
    const bc::device device =
        part.device != nullptr ? bc::device(part.device) : devices_in(bc::context(part.context))[0];
    refuse(work.name(), "an operand on device \"" + device.name() +
                            "\" lives in a context that the queue lacks");
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::shared_ptr<storage> allocate(call &work, const layout &shares, index element_size,
                                  lifetime how_long, const storage *old)
{
    layout parts;
    for (const piece &share : shares) {
        const device_info &device = work.device(share.queue_index);
        if (share.size > device.memory / element_size) {
            refuse<std::length_error>(work.name(), std::to_string(share.size) + " elements of " +
                                                       std::to_string(element_size) +
                                                       " bytes exceed the memory of device \"" +
                                                       device.name + "\", " +
                                                       std::to_string(device.memory) + " bytes");
        }
        append_split(parts, share, device.largest_allocation / element_size);
    }
    auto result = std::make_shared<storage>();
    for (const piece &part : parts) {
        device_queue &owner = work.at(part.queue_index);
        const index size = part.size * element_size;
        if (how_long == lifetime::vector) {
            work.ranks().note({part.queue_index, size});
        }
        bc::buffer buffer;
        const segment *const before = old != nullptr && part.size != 0 && part.begin < old->size()
                                          ? &old->find(part.begin)
                                          : nullptr;
        if (before != nullptr && before->is_on(owner) && before->group == work.ranks().group() &&
            before->begin == part.begin && part.size <= before->size &&
            part.size > before->size / 2) {
            result->segments.push_back({part, static_cast<const placed_buffer &>(*before)});
            continue;
        }
        if (part.size != 0 && how_long == lifetime::vector) {
            buffer = owner.allocate(work.name(), size);
        } else if (part.size != 0) {
            const auto loan = work.memory().scratch(part.queue_index, size);
            result->owners.push_back(loan);
            buffer = *loan;
        }
        result->segments.push_back({part, placed_on(work, part.queue_index, buffer, size)});
    }
    if (how_long == lifetime::vector) {
        result->home.emplace(work.queue());
        const auto replaced = std::make_shared<std::atomic<bool>>(false);
        for (segment &each : result->segments) {
            each.replaced = replaced;
        }
    }
    return result;
}

} // namespace boost::compute::distributed::detail

#endif
