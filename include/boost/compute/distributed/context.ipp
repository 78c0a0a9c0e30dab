// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_CONTEXT_IPP
#define BOOST_COMPUTE_DISTRIBUTED_CONTEXT_IPP

#include <boost/compute/distributed/context.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace boost::compute::distributed {

BOOST_COMPUTE_DISTRIBUTED_DECL
context::context(const device_list &devices, const cl_context_properties *properties)
    : context(one_each(devices), properties)
{}

BOOST_COMPUTE_DISTRIBUTED_DECL
context::context(const device_list &devices, const property_lists &properties)
    : context(one_each(devices), properties)
{}

BOOST_COMPUTE_DISTRIBUTED_DECL
context::context(std::initializer_list<compute::device> devices) : context(device_list(devices)) {}

BOOST_COMPUTE_DISTRIBUTED_DECL
context::context(const std::vector<compute::context> &contexts)
{
    std::vector<member> members;
    for (const compute::context &each : contexts) {
        if (each.get() == nullptr) {
            detail::refuse("context", "got a null context");
        }
        members.push_back({each, detail::devices_in(each)});
    }
    adopt(std::move(members));
}

BOOST_COMPUTE_DISTRIBUTED_DECL
context::context(const compute::context &one) : context(std::vector<compute::context>(1, one)) {}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::vector<std::vector<compute::device>> context::get_devices() const
{
    std::vector<device_list> lists;
    lists.reserve(size());
    for (const member &each : *m_state) {
        lists.push_back(each.devices);
    }
    return lists;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool context::one_context() const
{
    return std::all_of(m_state->begin(), m_state->end(),
                       [this](const member &each) { return each.handle == get(0); });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool context::operator==(const context &other) const
{
    return std::equal(m_state->begin(), m_state->end(), other.m_state->begin(),
                      other.m_state->end(),
                      [](const member &a, const member &b) { return a.handle == b.handle; });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::vector<context::device_list> context::one_each(const device_list &devices)
{
    std::vector<device_list> lists;
    lists.reserve(devices.size());
    for (const compute::device &device : devices) {
        lists.emplace_back(1, device);
    }
    return lists;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void context::create(const std::vector<device_list> &lists,
                     const std::vector<const cl_context_properties *> &properties)
{
    if (properties.size() != lists.size()) {
        detail::refuse("context", "needs one list of properties a context");
    }
    std::vector<member> members;
    for (std::size_t i = 0; i < lists.size(); ++i) {
        const device_list &devices = lists[i];
        if (devices.empty() || std::count(devices.begin(), devices.end(), compute::device()) != 0) {
            detail::refuse("context", "list " + std::to_string(i) + " has no device or a null one");
        }
        for (const compute::device &device : devices) {
            if (device.platform() != devices[0].platform()) {
                detail::refuse("context", "devices \"" + devices[0].name() + "\" and \"" +
                                              device.name() +
                                              "\" are of two platforms and cannot share a context");
            }
        }
        try {
            members.push_back({compute::context(devices, properties[i]), devices});
        } catch (const compute::opencl_error &error) {
            detail::check_status(error.error_code(), "context", devices[0].name(),
                                 "create a context");
            throw;
        }
    }
    adopt(std::move(members));
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void context::adopt(std::vector<member> members)
{
    if (members.empty()) {
        detail::refuse("context", "needs at least one device");
    }
    m_state = std::make_shared<const std::vector<member>>(std::move(members));
}

BOOST_COMPUTE_DISTRIBUTED_DECL
const context::member &context::at(std::size_t i) const
{
    detail::check_index("context", i, size());
    return (*m_state)[i];
}

} // namespace boost::compute::distributed

#endif
