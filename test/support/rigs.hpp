// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_TEST_SUPPORT_RIGS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_TEST_SUPPORT_RIGS_HPP

#include <boost/compute/distributed.hpp>
#include <boost/test/unit_test.hpp>

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace bc = boost::compute;
namespace dc = boost::compute::distributed;
using bc::lambda::_1;
using bc::lambda::_2;

/// One way to spread work: parts, contexts, weights, kernel family and tuning.
struct rig : dc::execution_policy
{
    std::string name;
};

/// The processes that run the tests together.
struct job
{
    int rank = 0;
    int ranks = 1;

    /// Set under mpirun. Then each rig spans all ranks.
    std::function<dc::command_queue(const dc::command_queue &)> join;
};

job &this_job();

/// The device for tests that need one: a GPU if there is one.
bc::device test_device();

/// The CPU, for cases that are `on_cpu_device`.
bc::device cpu_device();

/// Whether the device is Oclgrind, which is slow and must be driven from one thread.
bool simulated();

/// Whether `BOOST_COMPUTE_DISTRIBUTED_TEST_LONG=1` asks for the forms that are too slow for CI.
bool long_form();

bool has_64_bit_atomics();

/// Preconditions for cases that cannot run everywhere.
boost::test_tools::assertion_result on_real_device(boost::unit_test::test_unit_id);
boost::test_tools::assertion_result on_cpu_device(boost::unit_test::test_unit_id);
boost::test_tools::assertion_result with_sub_devices(boost::unit_test::test_unit_id);
boost::test_tools::assertion_result with_64_bit_atomics(boost::unit_test::test_unit_id);
boost::test_tools::assertion_result in_one_process(boost::unit_test::test_unit_id);

/// `parts` queues on one device in one context.
dc::command_queue shared_queue(std::size_t parts);

/// `parts` queues with a context each, on all devices in turn, with equal weights.
dc::command_queue separate_queue(std::size_t parts);

/// The same, with devices that are treated as if each were behind a link. Their transfers pass
/// through pinned blocks of `linked_block` bytes, where a spy can count them.
dc::command_queue linked_queue(std::size_t parts, const std::string &tuning = "");
constexpr std::size_t linked_block = 4096;

/// A rig like one of `on_both_families`, with further settings, no programs and no scratch memory.
rig new_rig(dc::kernel_kind family, const std::string &tuning = "");

/// The same with one part.
rig new_single_rig(dc::kernel_kind family, const std::string &tuning = "");

/// Runs `body` on every rig.
void on_all_rigs(const std::function<void(const rig &)> &body);

/// Runs `body` on one rig of several parts per kernel family, for cases that build many kernels.
void on_both_families(const std::function<void(const rig &)> &body);

/// Runs `body` on one part and on several, with each kernel family.
void on_one_part_and_several(const std::function<void(const rig &)> &body);

/// Runs `body` on every rig with sizes around the ends of runs, tiles and levels of tiles.
void on_all_rigs_and_sizes(const std::function<void(const rig &, std::size_t)> &body);

/// A size that gives several tiles per part on the rigs of `on_both_families`.
std::size_t some_size();

#endif
