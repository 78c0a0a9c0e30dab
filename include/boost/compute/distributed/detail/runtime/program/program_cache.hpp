// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_PROGRAM_PROGRAM_CACHE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_PROGRAM_PROGRAM_CACHE_HPP

#include <boost/compute/distributed/detail/core/integers.hpp>
#include <boost/compute/distributed/detail/runtime/opencl.hpp>

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

namespace boost::compute::distributed::detail {

/// A program for one device, and its kernels by name.
struct program
{
    /// Held to build, and from a launch's first argument to its enqueue: a kernel object is the
    /// one thing in OpenCL that threads may not share.
    std::mutex mutex;
    bc::program handle;
    /// Equal for programs that the driver takes for one: those of one source on one device.
    std::size_t identity = 0;
    /// For the log: the family of its kernels.
    const char *family = "";
    std::map<std::string, bc::kernel, std::less<>> kernels;
    /// A kernel that asked for a larger work-group than this cannot run.
    index largest_group = 0;
    /// The most that one of the kernels uses, in bytes.
    index local_memory = 0;
};

/// The programs of one context. Past its capacity it forgets the one unused for longest.
class program_cache
{
public:
    static constexpr std::size_t capacity = 1024;

    /// The entry for `key`. A new one is empty, and is built by whoever locks it first.
    std::shared_ptr<program> entry(std::string_view key);

private:
    struct slot
    {
        std::shared_ptr<program> value;
        index last_use = 0;
    };

    std::mutex m_mutex;
    std::map<std::string, slot, std::less<>> m_slots;
    index m_clock = 0;
};

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/runtime/program/program_cache.ipp>
#endif

#endif
