// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_BACKENDS_OPENCL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_BACKENDS_OPENCL_HPP

#include "harness/contender.hpp"

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#include <boost/compute/core.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <vector>

namespace perf {

namespace bc = boost::compute;

/// A device's context, and pinned host memory with a queue of its own. Inputs and results travel
/// through that by plain OpenCL, so checks do not rest on any library's `copy`.
struct opencl_session
{
    explicit opencl_session(const bc::device &where)
        : context(where), queue(context, where),
          pinned(context, window_bytes, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR),
          window(queue.enqueue_map_buffer(pinned, CL_MAP_READ | CL_MAP_WRITE, 0, window_bytes))
    {}

    /// One for each device, since a context is slow to make. None is ever destroyed: a driver may
    /// have unloaded by the time that statics are.
    static opencl_session &of(const device &where)
    {
        static auto &all = *new std::map<std::size_t, opencl_session>();
        return all.try_emplace(where.index, bc::system::devices().at(where.index)).first->second;
    }

    bc::context context;
    bc::command_queue queue;
    bc::buffer pinned;
    void *window;
};

/// The elements from `start` on that one buffer holds.
struct buffer_part
{
    bc::buffer buffer;
    std::size_t start = 0;
    std::size_t size = 0;
};

/// The host's window on an array that lies in OpenCL buffers, `offset` elements into the first.
template<class T>
class opencl_array
{
public:
    using value_type = T;

    opencl_array(opencl_session &session, std::size_t offset) : session_(session), offset_(offset)
    {}

    opencl_array(const opencl_array &) = delete;
    opencl_array &operator=(const opencl_array &) = delete;
    virtual ~opencl_array() = default;

    T *window(std::size_t /*first*/) { return static_cast<T *>(session_.window); }
    void store(std::size_t first, std::size_t count) { transfer(first, count, true); }
    void load(std::size_t first, std::size_t count) { transfer(first, count, false); }

protected:
    std::size_t offset() const { return offset_; }
    virtual std::vector<buffer_part> parts() const = 0;

private:
    void transfer(std::size_t first, std::size_t count, bool to_device)
    {
        first += offset_;
        for (const buffer_part &part : parts()) {
            const std::size_t from = std::max(first, part.start);
            const std::size_t to = std::min(first + count, part.start + part.size);
            if (from >= to) {
                continue;
            }
            const std::size_t at = (from - part.start) * sizeof(T);
            const std::size_t bytes = (to - from) * sizeof(T);
            T *const host = window(first) + (from - first);
            if (to_device) {
                session_.queue.enqueue_write_buffer(part.buffer, at, bytes, host);
            } else {
                session_.queue.enqueue_read_buffer(part.buffer, at, bytes, host);
            }
        }
        session_.queue.finish();
    }

    opencl_session &session_;
    std::size_t offset_;
};

} // namespace perf

#endif
