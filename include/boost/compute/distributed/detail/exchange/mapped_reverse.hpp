// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_MAPPED_REVERSE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_MAPPED_REVERSE_HPP

#include <boost/compute/distributed/detail/exchange/transfer.hpp>
#include <boost/compute/distributed/detail/range/mirror.hpp>
#include <boost/compute/distributed/detail/runtime/threads/thread_group.hpp>
#include <boost/compute/distributed/detail/runtime/transfer/channel.hpp>
#include <boost/compute/distributed/detail/runtime/transfer/mapped_buffers.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <vector>

namespace boost::compute::distributed::detail {

/// Exchanges `Count` words with as many others, and reverses both. Compilers vectorise that.
template<class Word, index Count>
void swap_reversed(char *front, char *back)
{
    Word old[2][Count];
    Word made[2][Count];
    std::memcpy(old[0], front, sizeof(old[0]));
    std::memcpy(old[1], back, sizeof(old[1]));
    for (index k = 0; k < Count; ++k) {
        made[0][k] = old[1][Count - 1 - k];
        made[1][k] = old[0][Count - 1 - k];
    }
    std::memcpy(front, made[0], sizeof(made[0]));
    std::memcpy(back, made[1], sizeof(made[1]));
}

/// Exchanges the first word of `from` with the last of `to`, and so on. Both are on the host.
template<class Word>
void swap_mirrored(const transfer &pair)
{
    constexpr index run = 32;
    char *const end = pair.to.host + pair.size;
    index done = 0;
    for (; pair.size - done >= run; done += run) {
        swap_reversed<Word, run / sizeof(Word)>(pair.from.host + done, end - done - run);
    }
    for (; done != pair.size; done += sizeof(Word)) {
        swap_reversed<Word, 1>(pair.from.host + done, end - done - sizeof(Word));
    }
}

/// The first half of a stored operand in blocks, each `from` with its mirror image as `to`.
inline std::vector<transfer> mirrored_blocks(const call &work, const operand &data)
{
    std::vector<transfer> pairs;
    for (const auto &[front, back] : mirrored_pairs(data, (index(1) << 20) / data.element->size)) {
        for_each_transfer(work, front, back, [&](const transfer &each) { pairs.push_back(each); });
    }
    return pairs;
}

/// Reverses a stored operand in one pass of the host's threads, if this process can map all of it
/// without a copy. A kernel cannot reach another context's buffer, and would need two passes.
inline bool reverse_mapped(call &work, const operand &data)
{
    const index width = data.element->size;
    // The kernels are faster with narrower elements.
    const auto swap = width == 4    ? swap_mirrored<cl_uint>
                      : width == 8  ? swap_mirrored<cl_ulong>
                      : width == 16 ? swap_mirrored<std::array<char, 16>>
                                    : nullptr;
    if (swap == nullptr || work.recorded() != nullptr || work.ranks().group() != 0) {
        return false;
    }
    std::vector<transfer> pairs = mirrored_blocks(work, data);
    index threads = 1;
    for (const transfer &each : pairs) {
        for (const address &end : {each.from, each.to}) {
            if (!work.device(end.queue_index).host_memory) {
                return false;
            }
            threads = std::max(threads, copying_threads(work.device(end.queue_index)));
        }
    }

    mapped_buffers buffers(work.commands());
    buffers.start(pairs, CL_MAP_READ | CL_MAP_WRITE);
    work.commands().wait();
    std::atomic<std::size_t> next = 0;
    const auto take_blocks = [&] {
        for (std::size_t i = next++; i < pairs.size(); i = next++) {
            swap(pairs[i]);
        }
    };
    thread_group helpers;
    for (index i = 1; i < std::min(threads, data.size * width >> 22); ++i) {
        helpers.start(take_blocks);
    }
    take_blocks();
    helpers.finish();
    buffers.finish();
    return true;
}

} // namespace boost::compute::distributed::detail

#endif
