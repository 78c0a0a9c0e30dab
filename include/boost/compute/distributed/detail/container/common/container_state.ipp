// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CONTAINER_COMMON_CONTAINER_STATE_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CONTAINER_COMMON_CONTAINER_STATE_IPP

#include <boost/compute/distributed/detail/container/common/container_state.hpp>

#include <boost/compute/distributed/detail/container/common/shard.cl.hpp>
#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/transfer.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
index shard::largest(const call &work, std::size_t queue_index)
{
    const index all =
        std::min(work.device(queue_index).largest_allocation, work.device(queue_index).memory);
    return (std::max(all, header_bytes) - header_bytes) / 8 * 8;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
shard::shard(call &work, std::size_t queue_index, index size, lifetime how_long)
    : m_words(allocated(work, type_of<cl_uint>(),
                        {{0, header_words + divide_up(size, sizeof(cl_uint)), queue_index}},
                        how_long)),
      m_capability(work.device(queue_index).compute_capability)
{
    work.forbid_recording("the host keeps track of a concurrent container");
    work.memory().hold(m_words.data);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void shard::append_to(storage &sequence, index first, index count) const
{
    segment part = memory();
    part.begin = sequence.size();
    part.size = count;
    part.skip = first;
    sequence.segments.push_back(std::move(part));
    sequence.home = m_words.data->home;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void shard::start_write(call &work, index word, bytes value) const
{
    value.resize(round_up(value.size(), sizeof(cl_uint)));
    const operand from = host_copy(work, type_of<cl_uint>(), std::move(value));
    enqueue_transfer(work, from, m_words.slice(word, from.size));
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand bodies_of(const std::vector<shard> &shards)
{
    const auto memory = std::make_shared<storage>();
    for (const shard &each : shards) {
        each.append_to(*memory, header_words, each.words().size - header_words);
    }
    return stored(type_of<cl_uint>(), memory, memory->size());
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void zero_bodies(call &work, const std::vector<shard> &shards)
{
    const operand words = bodies_of(shards);
    map(work, constant(cl_uint(0)).slice(0, words.size), words);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::vector<header> read_headers(call &work, const std::vector<shard> &shards)
{
    const auto all = work.memory().hold(std::make_shared<std::vector<header>>(shards.size()));
    for (std::size_t i = 0; i < shards.size(); ++i) {
        const segment &memory = shards[i].memory();
        work.read_small(memory.queue_index, memory.buffer.get(), sizeof(header), (*all)[i].data());
    }
    work.wait();
    return *all;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
cl_mem shard_list::buffer(std::size_t queue_index, bool /*writable*/) const
{
    const auto found = std::find_if(m_shards.begin(), m_shards.end(), [&](const shard &each) {
        return each.memory().queue_index == queue_index;
    });
    return found->memory().buffer.get();
}

BOOST_COMPUTE_DISTRIBUTED_DECL
container_state::guard container_state::lock(const call &work)
{
    work.forbid_recording("the host keeps track of a concurrent container");
    guard held(m_mutex);
    if (m_shards.empty()) {
        refuse(work.name(), "the concurrent container has been destroyed");
    }
    bool same = m_shards.size() == work.queue().size();
    for (std::size_t i = 0; same && i < m_shards.size(); ++i) {
        same = m_shards[i].memory().is_on(work.at(i));
    }
    if (!same) {
        refuse(work.name(), "the queue must have the devices and contexts on which the "
                            "concurrent container was made, in the same order");
    }
    return held;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::shared_ptr<const void> container_state::lock_and_keep(const call &work)
{
    return std::make_shared<std::pair<std::shared_ptr<container_state>, guard>>(shared_from_this(),
                                                                                lock(work));
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::string container_state::capability_source()
{
    const guard held(m_mutex);
    index least = 0;
    for (const shard &each : m_shards) {
        const index own = each.compute_capability();
        least = least == 0 || (own != 0 && own < least) ? own : least;
    }
    return "#ifndef DC_COMPUTE_CAPABILITY\n" + define("DC_COMPUTE_CAPABILITY", least) + "#endif\n";
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool container_state::is_valid(call &work)
{
    const guard held(m_mutex);
    return !m_shards.empty() && (lock(work), check(work));
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void container_state::destroy()
{
    const guard held(m_mutex);
    m_shards.clear();
    m_capacity = 0;
    release();
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::vector<bc::buffer> container_state::lend(call &work, bool writable)
{
    const guard held = lock(work);
    refresh(work, writable);
    std::vector<bc::buffer> buffers;
    for (std::size_t i = 0; i < m_shards.size(); ++i) {
        open(work, i, writable);
        buffers.push_back(m_shards[i].memory().buffer);
    }
    work.wait();
    return buffers;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void container_state::refresh(call &work, bool writable)
{
    const guard held = lock(work);
    before_kernel(work, writable);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void container_state::open(call &work, std::size_t queue_index, bool writable)
{
    const guard held(m_mutex);
    if (queue_index >= m_shards.size()) {
        refuse(work.name(), "a concurrent container has no shard on device \"" +
                                work.device(queue_index).name + "\"");
    }
    before_kernel_on(work, queue_index, writable);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void container_state::make_handles(const char *kind, const std::string &settings,
                                   const std::vector<const char *> &texts,
                                   const std::vector<const type *> &types)
{
    for (const index writable : {0, 1}) {
        m_handles[writable] = make_handle(
            kind, kernels::shard,
            defines({{"DC_WRITABLE", writable}, {"DC_SHARD_HEADER", header_words}}) + settings,
            texts, types);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void container_state::replace(call &work, shard next)
{
    shard &old = m_shards[next.memory().queue_index];
    work.memory().hold(old.words().data);
    old = std::move(next);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void container_state::check_shard(const call &work, std::size_t queue_index, index wanted,
                                  index most)
{
    if (wanted > most) {
        refuse<std::length_error>(
            work.name(), "device \"" + work.device(queue_index).name +
                             "\" would need a shard for " + std::to_string(wanted) +
                             " elements, but one can hold at most " + std::to_string(most));
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void container_state::refuse_overflow(const call &work, const std::string &what) const
{
    refuse<std::length_error>(work.name(),
                              what + " do not fit: the capacity is " + std::to_string(capacity()));
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::string sum_setting(const type &of)
{
    if (of.form != type::kind::integer && of.form != type::kind::floating) {
        return "";
    }
    const bool integer = of.form == type::kind::integer;
    return "#define DC_SUM " + (!integer ? of.alias() : of.size == 8 ? "ulong" : "uint") + "\n";
}

} // namespace boost::compute::distributed::detail

#endif
