// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_HARNESS_REGISTRY_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_HARNESS_REGISTRY_HPP

#include "harness/contender.hpp"

#include <map>
#include <memory>
#include <string>

namespace perf {

using contender_factory = std::unique_ptr<contender> (*)(const job &);

struct peer
{
    std::string name;
    contender_factory make = nullptr;
};

struct workload
{
    contender_factory make_ours = nullptr;
    std::map<device_kind, peer> peers;
};

/// Every workload linked into the program, by name.
inline std::map<std::string, workload> &workloads()
{
    static std::map<std::string, workload> all;
    return all;
}

template<class Contender>
std::unique_ptr<contender> make_contender(const job &what)
{
    return std::make_unique<Contender>(what);
}

/// A static object of this type makes `Contender` the library's entry for a workload.
template<class Contender>
struct register_ours
{
    explicit register_ours(const char *workload_name) noexcept
    {
        workloads()[workload_name].make_ours = make_contender<Contender>;
    }
};

/// A static object of this type makes `Contender` a workload's peer on its backend's devices.
template<class Contender>
struct register_peer
{
    register_peer(const char *workload_name, const char *peer_name) noexcept
    {
        workloads()[workload_name].peers[Contender::kind] = {peer_name, make_contender<Contender>};
    }
};

} // namespace perf

#endif
