// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_OPENCL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_OPENCL_HPP

// The OpenCL headers choose this version themselves, but print a note in every build.
#if !defined(CL_TARGET_OPENCL_VERSION) && !defined(BOOST_COMPUTE_MAX_CL_VERSION)
#define CL_TARGET_OPENCL_VERSION 300
#endif

// Boost.Compute's headers use these two without including them.
#include <boost/static_assert.hpp>
#include <cstring>

#include <boost/compute/buffer.hpp>
#include <boost/compute/command_queue.hpp>
#include <boost/compute/context.hpp>
#include <boost/compute/device.hpp>
#include <boost/compute/kernel.hpp>
#include <boost/compute/platform.hpp>
#include <boost/compute/program.hpp>
#include <boost/compute/system.hpp>

#include <vector>

namespace boost::compute::distributed::detail {

namespace bc = ::boost::compute;

/// `bc::context::get_devices` and `get_device` release sub-devices that they never retained.
inline std::vector<bc::device> devices_in(const bc::context &context)
{
    std::vector<bc::device> devices;
    for (cl_device_id each : context.get_info<std::vector<cl_device_id>>(CL_CONTEXT_DEVICES)) {
        devices.emplace_back(each);
    }
    return devices;
}

/// Reaches the private state of the public classes, which befriend it.
struct access
{
    template<class Object>
    static auto state(Object &object) -> decltype((object.m_state))
    {
        return object.m_state;
    }

    template<class Object, class... Arguments>
    static Object make(Arguments &&...arguments)
    {
        return Object(access(), std::forward<Arguments>(arguments)...);
    }
};

} // namespace boost::compute::distributed::detail

#endif
