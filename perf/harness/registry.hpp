// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_HARNESS_REGISTRY_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_HARNESS_REGISTRY_HPP

#include "harness/contender.hpp"

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace perf {

enum class role
{
    ours,
    rival,    ///< The peer that is usually fastest on its kind of device.
    second,   ///< A peer that sometimes beats the rival. It runs the plain workloads only.
    bystander ///< Timed on the plain workloads only, for the plots and the SAXPY table.
};

/// A library's entry for one workload.
struct entry
{
    std::string library;
    role part = role::ours;
    bool (*runs_on)(device_kind) = nullptr;
    std::unique_ptr<contender> (*make)(const job &) = nullptr;
};

struct workload
{
    /// Whether it differs from a plain workload in type, operator, offset or data.
    bool variant = false;
    std::vector<entry> entries;
};

/// Every workload linked into the program, by name.
inline std::map<std::string, workload> &workloads()
{
    static std::map<std::string, workload> all;
    return all;
}

/// Enters `Task` for a workload. Its library gives `name`, `part` and `runs_on`.
template<class Task, std::size_t Offset = 0, std::size_t RunLength = 16, bool Skewed = false>
void enter(const std::string &workload_name)
{
    const auto make = [](const job &what) -> std::unique_ptr<contender> {
        return std::make_unique<Task>(
            job{what.where, what.size, what.parts, Offset, RunLength, Skewed});
    };
    workload &entered = workloads()[workload_name];
    entered.variant = workload_name.find(':') != std::string::npos;
    entered.entries.push_back({Task::name, Task::part, Task::runs_on, make});
}

template<class Task>
void enter_skewed(const std::string &workload_name)
{
    enter<Task, 0, 4096, true>(workload_name + ":skewed");
}

/// The workloads of a task that takes unsigned elements of 1, 4 and 8 bytes, and has a `family`.
template<template<class Library, class T> class Task>
struct unsigned_family
{
    template<class Library>
    static void enter_plain()
    {
        enter<Task<Library, std::uint32_t>>(Task<Library, std::uint32_t>::family);
    }

    template<class Library>
    static void enter_variants()
    {
        const std::string name = Task<Library, std::uint32_t>::family;
        enter<Task<Library, std::uint8_t>>(name + ":byte");
        enter<Task<Library, std::uint64_t>>(name + ":wide");
        enter_skewed<Task<Library, std::uint32_t>>(name);
    }
};

/// A static object of this type enters a library for the workloads of each family.
template<class Library, class... Families>
struct entrant
{
    entrant() noexcept
    {
        (Families::template enter_plain<Library>(), ...);
        if constexpr (Library::part == role::ours || Library::part == role::rival) {
            (Families::template enter_variants<Library>(), ...);
        }
    }
};

} // namespace perf

#endif
