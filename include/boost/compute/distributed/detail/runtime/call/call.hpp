// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_CALL_CALL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_CALL_CALL_HPP

#include <boost/compute/distributed/detail/runtime/call/call_commands.hpp>
#include <boost/compute/distributed/detail/runtime/call/call_progress.hpp>
#include <boost/compute/distributed/detail/runtime/call/call_resources.hpp>
#include <boost/compute/distributed/detail/runtime/call/call_timing.hpp>
#include <boost/compute/distributed/detail/runtime/ranks/rank_exchange.hpp>
#include <boost/compute/distributed/detail/runtime/transfer/call_transfers.hpp>
#include <boost/compute/distributed/execution_policy.hpp>
#include <functional>

#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// Why a call that reads from a device cannot be recorded.
inline constexpr const char *needs_the_host =
    "the host needs a value that the devices compute, as its result, a size or a check; a fold can "
    "write to a scalar with `into`";

/// One call of an algorithm: its name for messages, its policy and its device queues. Its commands,
/// memory, transfers, exchanges with other ranks, progress reports and timing each have a class of
/// their own.
class call
{
public:
    /// Returns `body(call)`. If the queue spans ranks, it returns on all of them or throws on all.
    /// With a `chain`, it may return while commands are in flight, and then leaves their wait
    /// there.
    template<class Body>
    static auto perform(const char *name, execution_policy policy, const Body &body,
                        call_chain *chain = nullptr)
    {
        call work(name, std::move(policy));
        try {
            work.begin(chain);
            if constexpr (std::is_void_v<decltype(body(work))>) {
                body(work);
                work.end();
            } else {
                auto result = body(work);
                work.end();
                return result;
            }
        } catch (...) {
            work.abandon(std::current_exception());
        }
    }

    struct branching
    {};

    /// The part of `parent` that one further thread does. It has commands and memory of its own.
    call(const call &parent, branching);

    call(const call &) = delete;
    call &operator=(const call &) = delete;

    ~call() { m_commands.settle(); }

    const char *name() const { return m_commands.operation(); }
    const execution_policy &policy() const { return m_policy; }
    const command_queue &queue() const { return m_policy.get_queue(); }
    bool is_branch() const { return m_is_branch; }

    call_commands &commands() { return m_commands; }
    call_resources &memory() { return m_memory; }
    rank_exchange &ranks() { return m_ranks; }
    const rank_exchange &ranks() const { return m_ranks; }
    call_transfers &transfers() { return m_transfers; }
    call_progress &progress() { return m_progress; }
    /// Null unless the call is being recorded.
    recording *recorded() const { return m_commands.recorded(); }
    const call_timing &timing() const { return m_timing; }

    /// The device queues are those of `queue()`, followed by those that `add_queues_of` has added.
    std::size_t queue_count() const { return m_commands.queue_count(); }
    device_queue &at(std::size_t i) const { return *m_commands.owner(i); }
    const device_info &device(std::size_t i) const { return at(i).info; }
    const tuning &tuned(std::size_t i) const { return at(i).info.tuned; }
    bool wants_gpu_kernels(std::size_t i) const;

    /// Adds the device queues of `other`, so that data which lives there can be read.
    void add_queues_of(const command_queue &other);

    /// Throws if the call is being recorded.
    void forbid_recording(const char *reason) const
    {
        if (m_commands.recorded() != nullptr) {
            refuse_recording(name(), reason);
        }
    }

    /// Ends the asynchronous calls before this one. It comes before the user's own code runs, which
    /// might wait for them.
    void end_earlier_calls() const
    {
        if (m_commands.chain() != nullptr) {
            m_commands.chain()->finish();
        }
    }

    /// Sets the number of elements of the call. Progress counts up to it, and ranks compare it.
    void expect(index total);

    /// Reads a few bytes, which all ranks have after the next `wait`.
    void read_small(std::size_t i, cl_mem from, index size, void *to);

    /// The same for bytes that a kernel writes and does not read. `launch` starts that kernel with
    /// the buffer for them.
    template<class Launch>
    void launch_for_result(std::size_t i, index size, void *to, const Launch &launch)
    {
        const auto room = result_room(i, size);
        launch(room->buffer.get());
        read_result(i, *room, size, to);
    }

    /// Has each `agree` from now on run `check`, which throws if the kernels so far went wrong.
    void add_check(std::function<void(call &)> check) { m_checks.push_back(std::move(check)); }

    /// Returns only if all ranks have got this far. It comes before whatever cannot be undone.
    void agree();

    /// Completes this call's commands and transfers on all ranks, and frees what only they still
    /// used.
    void wait();

    /// Lets a short call put off a wait on which only later commands depend, until its next
    /// `agree`. The host then tidies up after its last launch while the kernel runs.
    void allow_late_waits() { m_waits_late = can_defer_waits(); }

    /// Whether `with_one_wait` may skip any.
    bool can_defer_waits() const { return is_unobserved() && recorded() == nullptr; }

    /// Runs `steps` and then waits. On one OpenCL queue, their own waits are skipped where only
    /// later commands depend on them.
    template<class Steps>
    void with_one_wait(const Steps &steps)
    {
        const bool outer = std::exchange(m_defers_waits, can_defer_waits());
        steps();
        m_defers_waits = outer;
        wait();
    }

    /// A `wait`, while the kernels that `launch` starts on a branch of the call run beside the
    /// transfers. They follow the commands so far, and must not use what the transfers write.
    void wait_beside(const std::function<void(call &)> &launch);

private:
    call(const char *name, execution_policy &&policy);

    void begin(call_chain *chain);
    void end();
    [[noreturn]] void abandon(const std::exception_ptr &failure);

    /// Whether no progress function, timeline or other rank needs to learn of each wait.
    bool is_unobserved() const;

    /// Whether the commands in flight may stay so, because only later commands depend on them, and
    /// they hold less than `most_scratch` bytes.
    bool may_skip_wait(index most_scratch) const;

    void wait_now();

    std::shared_ptr<buffer_pool::block> result_room(std::size_t i, index size);
    void read_result(std::size_t i, const buffer_pool::block &from, index size, void *to);

    static kernel_kind chosen_kernels(const char *name, const execution_policy &policy);

    execution_policy m_policy;
    kernel_kind m_kernels = kernel_kind::automatic;
    bool m_is_branch = false;
    bool m_defers_waits = false;
    bool m_waits_late = false;
    bool m_owes_wait = false;
    call_commands m_commands;
    rank_exchange m_ranks{m_commands};
    call_timing m_timing;
    call_resources m_memory{m_commands};
    call_transfers m_transfers{m_commands, m_memory, m_ranks};
    call_progress m_progress{m_policy};
    std::vector<std::function<void(call &)>> m_checks;
};

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/runtime/call/call.ipp>
#include <boost/compute/distributed/detail/runtime/call/call_recording.ipp>
#endif

#endif
