// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_BACKENDS_CACHED_MEMORY_CUH
#define BOOST_COMPUTE_DISTRIBUTED_PERF_BACKENDS_CACHED_MEMORY_CUH

#include <cstddef>
#include <cuda_runtime.h>
#include <map>
#include <new>

namespace perf {

/// Keeps Thrust's temporary memory between calls, as this library keeps its own.
class cached_memory
{
public:
    using value_type = char;

    cached_memory() = default;
    cached_memory(const cached_memory &) = delete;
    cached_memory &operator=(const cached_memory &) = delete;

    ~cached_memory()
    {
        for (const auto &each : m_sizes) {
            cudaFree(each.first);
        }
    }

    char *allocate(std::ptrdiff_t size)
    {
        char *block = nullptr;
        if (const auto found = m_idle.find(std::size_t(size)); found != m_idle.end()) {
            block = found->second;
            m_idle.erase(found);
        } else if (cudaMalloc(&block, size) != cudaSuccess) {
            throw std::bad_alloc();
        }
        m_sizes[block] = std::size_t(size);
        return block;
    }

    void deallocate(char *block, std::size_t) { m_idle.emplace(m_sizes.at(block), block); }

private:
    std::multimap<std::size_t, char *> m_idle;
    std::map<char *, std::size_t> m_sizes;
};

} // namespace perf

#endif
