// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_TEST_FAULTS_LAYER_HPP
#define BOOST_COMPUTE_DISTRIBUTED_TEST_FAULTS_LAYER_HPP

#include <string>

/// The controls of an OpenCL layer that makes one call fail, and counts references to objects.
namespace layer {

enum class fault
{
    allocation,
    build,
    /// Creating a queue, a program or a kernel.
    creation,
    argument,
    launch,
    /// A read, a write, a copy, a mapping, or a buffer over the host's memory.
    transfer,
    flush,
    /// A launch or a transfer is accepted but never runs, and nor does what follows it on its
    /// queue. Only waiting for them tells.
    execution
};

/// What a fault did. `device` is empty if it never struck.
struct strike
{
    std::string device;
    int code = 0;
};

/// Whether OpenCL's loader has put the layer in. It has to be in `OPENCL_LAYERS`.
bool is_loaded();

/// Fails call number `nth` of a kind, counted from 1.
void arm(fault kind, long nth);
strike disarm();

/// The references that the program holds to contexts, queues, buffers, programs, kernels and
/// events.
long references();

/// How often the program has dropped the event of a command that was not complete.
long abandoned_commands();

} // namespace layer

#endif
