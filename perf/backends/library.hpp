// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_BACKENDS_LIBRARY_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_BACKENDS_LIBRARY_HPP

#include "harness/contender.hpp"

#include <boost/compute/distributed.hpp>

#include <boost/compute/buffer.hpp>
#include <boost/compute/command_queue.hpp>
#include <boost/compute/system.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

namespace perf {

namespace bc = boost::compute;
namespace dc = boost::compute::distributed;

/// Pinned host memory with a queue of its own. Inputs and results travel through it by plain
/// OpenCL, so checks do not rest on the library's `copy` and leave its pools cold.
class pinned_window
{
public:
    explicit pinned_window(const bc::context &context)
        : queue_(context, context.get_device()),
          buffer_(context, window_bytes, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR),
          data_(queue_.enqueue_map_buffer(buffer_, CL_MAP_READ | CL_MAP_WRITE, 0, window_bytes))
    {}

    pinned_window(const pinned_window &) = delete;
    pinned_window(pinned_window &&) = delete;
    pinned_window &operator=(const pinned_window &) = delete;
    pinned_window &operator=(pinned_window &&) = delete;

    ~pinned_window()
    {
        clEnqueueUnmapMemObject(queue_.get(), buffer_.get(), data_, 0, nullptr, nullptr);
        clFinish(queue_.get());
    }

    bc::command_queue &queue() { return queue_; }
    void *data() { return data_; }

private:
    bc::command_queue queue_;
    bc::buffer buffer_;
    void *data_;
};

/// Distributed vectors on a fresh context that holds one device.
class library_backend : public contender
{
public:
    template<class T>
    class array
    {
    public:
        using value_type = T;

        /// Filled by a kernel, so that on a CPU its pages are first touched by many threads.
        array(library_backend &backend, std::size_t size)
            : vector_(size, T(), backend.queue_), window_(&backend.window_)
        {}

        std::size_t size() const { return vector_.size(); }
        dc::vector<T> &vector() { return vector_; }

        T *window(std::size_t /*first*/) { return static_cast<T *>(window_->data()); }

        void store(std::size_t first, std::size_t count)
        {
            for (const piece &each : pieces(first, count)) {
                window_->queue().enqueue_write_buffer(each.buffer, each.offset, each.bytes,
                                                      each.host);
            }
            window_->queue().finish();
        }

        void load(std::size_t first, std::size_t count)
        {
            for (const piece &each : pieces(first, count)) {
                window_->queue().enqueue_read_buffer(each.buffer, each.offset, each.bytes,
                                                     each.host);
            }
        }

    private:
        /// What one part holds of the window.
        struct piece
        {
            bc::buffer buffer;
            std::size_t offset;
            std::size_t bytes;
            T *host;
        };

        std::vector<piece> pieces(std::size_t first, std::size_t count)
        {
            std::vector<piece> found;
            for (std::size_t part = 0; part < vector_.parts(); ++part) {
                const std::size_t start = vector_.part_start(part);
                const std::size_t from = std::max(first, start);
                const std::size_t to =
                    std::min<std::size_t>(first + count, start + vector_.part_size(part));
                if (from < to) {
                    found.push_back({vector_.get_buffer(part), (from - start) * sizeof(T),
                                     (to - from) * sizeof(T), window(first) + (from - first)});
                }
            }
            return found;
        }

        dc::vector<T> vector_;
        pinned_window *window_;
    };

    explicit library_backend(const job &what)
        : context_(bc::system::devices().at(what.where.index)), parts_(what.parts),
          queue_(fresh_queue()), window_(context_)
    {}

    /// Takes a fresh queue, so that no variant inherits another's scratch memory.
    void tune(const std::string &tuning) override
    {
        queue_ = fresh_queue();
        dc::detail::retune(queue_, tuning);
    }

protected:
    dc::command_queue &queue() { return queue_; }

private:
    dc::command_queue fresh_queue() const
    {
        std::vector<bc::command_queue> queues;
        queues.reserve(parts_);
        for (std::size_t i = 0; i < parts_; ++i) {
            queues.emplace_back(context_, context_.get_device());
        }
        return queues;
    }

    bc::context context_;
    std::size_t parts_;
    dc::command_queue queue_;
    pinned_window window_;
};

} // namespace perf

#endif
