// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_CALL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_CALL_HPP

#include <boost/compute/distributed/detail/runtime/arguments.hpp>
#include <boost/compute/distributed/detail/runtime/launch_gate.hpp>
#include <boost/compute/distributed/execution_policy.hpp>

#include <algorithm>
#include <cstdlib>
#include <list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// One call of an algorithm: its name for messages, its lanes, and the commands that it has in
/// flight. Every command goes through here, so that none outlives the call or what it uses.
class call
{
public:
    call(const char *name, const execution_policy &policy)
        : m_name(name), m_policy(policy), m_kernels(chosen_kernels(name, policy))
    {
        policy.get_wait_list().wait();
        admit(policy.get_queue());
    }

    call(const call &) = delete;
    call &operator=(const call &) = delete;

    ~call()
    {
        for (busy_lane &each : m_lanes) {
            settle(each);
        }
    }

    const char *name() const { return m_name; }
    const command_queue &queue() const { return m_policy.get_queue(); }
    std::size_t lanes() const { return m_lanes.size(); }
    lane &at(std::size_t i) const { return *m_lanes[i].owner; }
    const tuning &tuned(std::size_t i) const { return at(i).traits.tuned; }

    bool wants_gpu_kernels(std::size_t i) const
    {
        return m_kernels == kernel_kind::automatic ? !at(i).traits.cpu
                                                   : m_kernels == kernel_kind::gpu;
    }

    /// Adds the lanes of a queue, so that data which lives there can be read.
    void admit(const command_queue &other)
    {
        access::state(other)->pending->catch_up();
        for (const auto &each : access::state(other)->lanes) {
            m_lanes.push_back({each, {}, {}, {}});
        }
        // A lane may touch another's buffers, so what the user enqueued there has to be done.
        if (m_lanes.size() > 1) {
            for (const busy_lane &each : m_lanes) {
                each.owner->check(clFinish(each.owner->queue), m_name, "finish earlier commands");
            }
        }
    }

    /// Sets the number of elements that progress is counted in.
    void expect(index total) { m_total = total; }

    /// Tells the user that a pass over `total` elements has got to `done`, if that is news.
    void report(index done, index total)
    {
        if (m_policy.get_progress() != nullptr && total == m_total && m_done < done &&
            done < total) {
            m_done = done;
            (*m_policy.get_progress())(done, total);
        }
    }

    void report_end() const
    {
        if (m_policy.get_progress() != nullptr) {
            (*m_policy.get_progress())(m_total, m_total);
        }
    }

    /// Keeps `thing` alive while commands may use it.
    template<class T>
    std::shared_ptr<T> hold(std::shared_ptr<T> thing)
    {
        m_held.push_back(thing);
        return thing;
    }

    /// Host memory for commands to read or write, filled with zeros.
    std::shared_ptr<bytes> host_block(index size)
    {
        return hold(std::make_shared<bytes>(size, '\0'));
    }

    /// Host memory for one transfer between contexts at a time; valid until the next request.
    char *relay_memory(index size)
    {
        m_relay.resize(std::max<index>(m_relay.size(), size));
        return m_relay.data();
    }

    /// A buffer from the lane's pool. It goes back at the first `wait` after its last owner died.
    std::shared_ptr<const bc::buffer> scratch(std::size_t i, index size)
    {
        size = round_up(std::max<index>(size, 1), 256);
        const auto loan = std::make_shared<lease>(m_lanes[i].owner);
        loan->block = at(i).pool.take(size);
        if (loan->block.empty()) {
            loan->block.push_back({at(i).allocate(m_name, size), size});
        }
        return {hold(loan), &loan->block.front().buffer};
    }

    /// Starts `groups` work-groups of `group` work-items. The local size is always given: left
    /// open, PoCL runs a small launch on one thread and rebuilds for each global size.
    void launch(std::size_t i, program &code, const char *name, index groups, index group,
                const arguments &fixed, const arguments &generated = {})
    {
        cl_kernel kernel = code.kernels.find(name)->second;
        launch_gate::pass pass;
        if (at(i).traits.widens_alone) {
            const std::size_t identity = code.identity ^ std::hash<std::string_view>()(name);
            pass = launch_gate::instance().enter(identity, groups * group,
                                                 [this] { return_passes(); });
            m_lanes[i].passes.push_back(pass.held);
        }
        std::unique_lock<std::mutex> lock(code.mutex);
        cl_uint position = 0;
        for (const arguments *list : {&fixed, &generated}) {
            for (const bytes &value : *list) {
                at(i).check(clSetKernelArg(kernel, position++, value.size(), value.data()), m_name,
                            "take a kernel argument");
            }
        }
        const std::size_t local = group;
        const std::size_t global = groups * group;
        enqueue(i, "start a kernel", [&](cl_command_queue queue, cl_event *done) {
            return clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global, &local, 0, nullptr,
                                          done);
        });
        lock.unlock();
        if (pass.alone) {
            wait(i);
        }
    }

    // Offsets and sizes of transfers are in bytes. OpenCL refuses a size of zero.

    void read(std::size_t i, cl_mem from, index offset, index size, void *to)
    {
        enqueue(i, "read a buffer", [&](cl_command_queue queue, cl_event *done) {
            return clEnqueueReadBuffer(queue, from, CL_FALSE, offset, size, to, 0, nullptr, done);
        });
    }

    /// The same for a few bytes that the call will wait for next. It is put off until that wait and
    /// then blocks: NVIDIA's driver hands other reads into pageable memory to a thread, slowly.
    void read_small(std::size_t i, cl_mem from, index size, void *to)
    {
        m_lanes[i].small_reads.push_back({from, size, to});
    }

    void write(std::size_t i, const void *from, cl_mem to, index offset, index size)
    {
        enqueue(i, "write a buffer", [&](cl_command_queue queue, cl_event *done) {
            return clEnqueueWriteBuffer(queue, to, CL_FALSE, offset, size, from, 0, nullptr, done);
        });
    }

    void copy(std::size_t i, cl_mem from, index from_offset, cl_mem to, index to_offset, index size)
    {
        enqueue(i, "copy a buffer", [&](cl_command_queue queue, cl_event *done) {
            return clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, size, 0, nullptr,
                                       done);
        });
    }

    /// Runs a user's function, and makes what it enqueued on the lane part of this call.
    template<class Function>
    void adopt(std::size_t i, const Function &function)
    {
        try {
            function();
        } catch (...) {
            clFinish(at(i).queue);
            throw;
        }
        enqueue(i, "mark its queue", [](cl_command_queue queue, cl_event *done) {
            return clEnqueueMarkerWithWaitList(queue, 0, nullptr, done);
        });
    }

    /// Waits for this call's commands on one lane.
    void wait(std::size_t i)
    {
        for (const small_read &each : std::exchange(m_lanes[i].small_reads, {})) {
            at(i).check(clEnqueueReadBuffer(at(i).queue, each.from, CL_TRUE, 0, each.size, each.to,
                                            0, nullptr, nullptr),
                        m_name, "read a result");
        }
        at(i).check(settle(m_lanes[i]), m_name, "complete a command");
    }

    /// Waits for all of this call's commands, and frees what only they still used.
    void wait()
    {
        for (std::size_t i = 0; i < lanes(); ++i) {
            wait(i);
        }
        m_held.erase(std::remove_if(m_held.begin(), m_held.end(),
                                    [](const auto &thing) { return thing.use_count() == 1; }),
                     m_held.end());
    }

private:
    struct small_read
    {
        cl_mem from;
        index size;
        void *to;
    };

    struct busy_lane
    {
        std::shared_ptr<lane> owner;
        std::vector<small_read> small_reads;
        std::vector<bc::event> pending;
        std::vector<std::shared_ptr<void>> passes;
    };

    struct lease
    {
        explicit lease(std::shared_ptr<lane> from) : lender(std::move(from)) {}
        lease(const lease &) = delete;
        lease &operator=(const lease &) = delete;

        ~lease()
        {
            if (!block.empty()) {
                lender->pool.give(block);
            }
        }

        std::shared_ptr<lane> lender;
        std::list<buffer_pool::block> block;
    };

    static kernel_kind chosen_kernels(const char *name, const execution_policy &policy)
    {
        const char *variable = std::getenv("BOOST_COMPUTE_DISTRIBUTED_KERNELS");
        if (policy.get_kernels() != kernel_kind::automatic || variable == nullptr ||
            *variable == 0) {
            return policy.get_kernels();
        }
        const std::string value = variable;
        if (value != "cpu" && value != "gpu") {
            refuse(name, "BOOST_COMPUTE_DISTRIBUTED_KERNELS is \"" + value + "\", not cpu or gpu");
        }
        return value == "cpu" ? kernel_kind::cpu : kernel_kind::gpu;
    }

    void return_passes()
    {
        for (std::size_t i = 0; i < lanes(); ++i) {
            if (!m_lanes[i].passes.empty()) {
                wait(i);
            }
        }
    }

    template<class Command>
    void enqueue(std::size_t i, const char *step, const Command &command)
    {
        std::vector<bc::event> &pending = m_lanes[i].pending;
        const cl_int status = command(at(i).queue.get(), &pending.emplace_back().get());
        if (status != CL_SUCCESS) {
            pending.pop_back();
        }
        at(i).check(status, m_name, step);
        // Waiting for one lane must not hold up another's start.
        if (lanes() > 1) {
            at(i).check(clFlush(at(i).queue), m_name, "flush its queue");
        }
    }

    /// Waits, and returns the first failure. Events tell of failures that `clFinish` misses.
    static cl_int settle(busy_lane &busy) noexcept
    {
        cl_int result = CL_SUCCESS;
        // The queue is in order, so only the first of these waits blocks.
        for (auto event = busy.pending.rbegin(); event != busy.pending.rend(); ++event) {
            const cl_int status = clWaitForEvents(1, &event->get());
            if (status != CL_SUCCESS) {
                cl_int cause = status;
                clGetEventInfo(event->get(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof(cause),
                               &cause, nullptr);
                result = cause < 0 ? cause : status;
            }
        }
        busy.pending.clear();
        busy.passes.clear();
        return result;
    }

    const char *m_name;
    execution_policy m_policy;
    kernel_kind m_kernels;
    std::vector<busy_lane> m_lanes;
    std::vector<std::shared_ptr<const void>> m_held;
    bytes m_relay;
    index m_total = 0;
    index m_done = 0;
};

} // namespace boost::compute::distributed::detail

#endif
