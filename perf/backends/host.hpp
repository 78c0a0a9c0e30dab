// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_BACKENDS_HOST_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_BACKENDS_HOST_HPP

#include "harness/contender.hpp"

#include <cstddef>
#include <memory>
#include <new>

namespace perf {

/// Host memory, for the peers on a CPU.
class host_backend : public contender
{
public:
    static bool runs_on(device_kind kind) { return kind == device_kind::cpu; }

    /// Uninitialised, so that its pages are first touched by the many threads that fill it.
    template<class T>
    class array
    {
    public:
        using value_type = T;

        array(host_backend &backend, std::size_t size)
            : data_(static_cast<T *>(
                  ::operator new((backend.offset_ + size) * sizeof(T), cache_line))),
              begin_(data_.get() + backend.offset_), size_(size)
        {}

        std::size_t size() const { return size_; }
        T *begin() { return begin_; }
        T *end() { return begin() + size_; }

        T *window(std::size_t first) { return begin() + first; }
        void store(std::size_t /*first*/, std::size_t /*count*/) {}
        void load(std::size_t /*first*/, std::size_t /*count*/) {}

    private:
        static constexpr std::align_val_t cache_line{64};

        struct release
        {
            void operator()(T *data) const { ::operator delete(data, cache_line); }
        };

        std::unique_ptr<T, release> data_;
        T *begin_;
        std::size_t size_;
    };

    explicit host_backend(const job &what) : offset_(what.offset) {}

private:
    std::size_t offset_;
};

} // namespace perf

#endif
