// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_HARNESS_CONTENDER_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_HARNESS_CONTENDER_HPP

#include <cstddef>
#include <stdexcept>
#include <string>

namespace perf {

enum class device_kind
{
    cpu,
    gpu
};

/// An OpenCL device, described without OpenCL's types so that peers need none of its headers.
struct device
{
    std::size_t index = 0; ///< Position in `boost::compute::system::devices()`.
    device_kind kind = device_kind::cpu;
    std::string label; ///< "cpu", "gpu", then "gpu1" and so on.
    std::string name;
    std::string vendor;
};

/// Where a workload runs, and on how many elements.
struct job
{
    device where;
    std::size_t size = 0;
    std::size_t parts = 1;       ///< The queues among which the library divides the device.
    std::size_t offset = 0;      ///< Elements between an aligned address and each array.
    std::size_t run_length = 16; ///< The mean length of a run of equal keys; 0 for one run.
    bool skewed = false;         ///< Whether nine in ten elements are equal.
};

/// Thrown by the constructor of a peer that cannot run on the job's device.
class peer_absent : public std::runtime_error
{
public:
    using std::runtime_error::runtime_error;
};

/// One implementation of one workload, with its operands resident on the device.
///
/// A contender has three layers: a backend owns the memory, a library derives from it and adds the
/// algorithms, and a task derives from that and defines the input, the call and the right answer.
class contender
{
public:
    contender() = default;
    contender(const contender &) = delete;
    contender(contender &&) = delete;
    contender &operator=(const contender &) = delete;
    contender &operator=(contender &&) = delete;
    virtual ~contender() = default;

    /// Applies a list "name=value,name=value" on top of the default tuning.
    virtual void tune(const std::string & /*tuning*/) {}

    /// Erases the results of earlier runs, so that `check` cannot pass on them.
    virtual void reset() = 0;

    /// Untimed work before every run.
    virtual void prepare() {}

    /// The timed call. Returns when the result is complete.
    virtual void run() = 0;

    /// Throws unless the result of the runs since `reset` is right.
    virtual void check() = 0;

    virtual std::size_t input_bytes() const = 0;

    /// The least that a run can read and write.
    virtual std::size_t moved_bytes() const = 0;

    /// The size of the outputs that `run` allocates itself, which are not scratch memory.
    virtual std::size_t allocated_output_bytes() const { return 0; }
};

/// A backend's array, constructed from the backend and a size. The host reaches its elements
/// through a window of at most `window_bytes`:
///
/// - `T* window(first)` is host memory for the elements from `first` on;
/// - `store(first, count)` makes what was written there the array's contents;
/// - `load(first, count)` makes the array's contents readable there.
template<class Backend, class T>
using array_on = typename Backend::template array<T>;

inline constexpr std::size_t window_bytes = std::size_t{32} << 20U;

} // namespace perf

#endif
