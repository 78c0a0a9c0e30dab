// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_CALL_RECORDING_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_CALL_RECORDING_HPP

#include <boost/compute/distributed/detail/runtime/arguments.hpp>
#include <boost/compute/distributed/detail/runtime/device/device_queue.hpp>

#include <any>
#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

class call;
class call_commands;
class call_transfers;

/// Throws `std::invalid_argument` for a call that a graph cannot take.
[[noreturn]] void refuse_recording(const char *operation, const std::string &reason);

/// Set once a vector or a table has other memory than the buffers that carry this flag.
using replaced_flag = std::shared_ptr<std::atomic<bool>>;

/// A kernel of its own whose arguments are set, so that it can be launched any number of times.
struct prepared_launch
{
    prepared_launch(const char *operation, const device_queue &owner, const program &original,
                    const char *kernel_name, const arguments &fixed, const arguments &generated);

    std::shared_ptr<program> code = std::make_shared<program>();
    const char *name;
};

/// What calls would have done, as a list of steps, with the memory that those use. While a call is
/// recorded, it plans, builds and allocates as usual, but its launches, transfers and waits come
/// here.
class recording
{
public:
    using step = std::function<void(call_commands &, call_transfers &)>;

    void add(step next);

    /// Adds a step that gets the whole call of a run, so that it can plan by what it reads.
    void add_call(std::function<void(call &)> next) { m_steps.push_back(std::move(next)); }

    /// Keeps something alive for as long as the steps.
    void keep(std::shared_ptr<const void> thing) { m_kept.push_back(std::move(thing)); }

    /// The same for a buffer, which may be null. Once `replaced` is set, the steps may not run.
    void keep(const bc::buffer &buffer, const replaced_flag &replaced);

    /// Keeps a block whose stamp the steps advance.
    void keep_stamped(std::shared_ptr<buffer_pool::block> block)
    {
        m_stamped.push_back(std::move(block));
    }

    /// The scratch memory that the recorded calls have finished with. It never returns to the
    /// device queue's own pool.
    std::shared_ptr<buffer_pool> pool(const device_queue &owner);

    /// Marks the start of a call, or throws if the recording has ended.
    void begin_call(const char *operation);
    void end_call(index digest);
    /// Drops the steps of a call that has thrown.
    void undo_call();

    std::size_t size() const { return m_steps.size(); }

    /// Says what the steps from number `first` on do, so that the next call may take that over.
    void offer(std::size_t first, std::any work) { m_offer = {first, size(), std::move(work)}; }

    /// What the call before this one has offered, if it is a `Work` and no step has come since.
    template<class Work>
    const Work *offered() const
    {
        return m_offer.end == size() && m_offer.end == m_call_begins
                   ? std::any_cast<Work>(&m_offer.work)
                   : nullptr;
    }

    /// Drops the offered steps when this call ends, unless it throws.
    void take_offer() { m_taken = std::exchange(m_offer, {}); }

    void close();

    /// Starts each step once.
    void start(call &work) const;

    /// Performs the steps `times` times, and waits. One thread at a time may.
    void run(call &work, index times);

private:
    struct offered_steps
    {
        std::size_t begin = 0;
        std::size_t end = 0;
        std::any work;
    };

    std::vector<std::function<void(call &)>> m_steps;
    std::size_t m_call_begins = 0;
    offered_steps m_offer;
    offered_steps m_taken;
    bool m_is_closed = false;
    /// Equal on ranks that recorded the same calls.
    index m_digest = 0;
    std::vector<std::shared_ptr<const void>> m_kept;
    std::map<cl_mem, bc::buffer> m_buffers;
    std::set<replaced_flag> m_flags;
    std::vector<std::shared_ptr<buffer_pool::block>> m_stamped;
    std::map<const device_queue *, std::shared_ptr<buffer_pool>> m_pools;
};

} // namespace boost::compute::distributed::detail

#endif
