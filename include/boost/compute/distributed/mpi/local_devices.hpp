// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_MPI_LOCAL_DEVICES_HPP
#define BOOST_COMPUTE_DISTRIBUTED_MPI_LOCAL_DEVICES_HPP

#include <boost/compute/distributed/all_devices.hpp>
#include <boost/compute/distributed/detail/exchange/mpi_network.hpp>
#include <boost/compute/distributed/detail/runtime/postbox.hpp>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace boost::compute::distributed {

namespace detail {

/// The cores of a CPU that are for one of `count` ranks; all if it cannot be divided.
inline bc::device share_of_cpu(const bc::device &cpu, std::size_t rank, std::size_t count)
{
    const auto ways =
        cpu.get_info<std::vector<cl_device_partition_property>>(CL_DEVICE_PARTITION_PROPERTIES);
    if (count == 1 || cpu.compute_units() == 1 ||
        std::count(ways.begin(), ways.end(), CL_DEVICE_PARTITION_EQUALLY) == 0) {
        return cpu;
    }
    const std::vector<bc::device> shares =
        cpu.partition_equally(std::max<std::size_t>(cpu.compute_units() / count, 1));
    return shares[rank % shares.size()];
}

/// What one of a machine's `count` ranks gets of its devices.
inline std::vector<bc::device> share_of_devices(const std::vector<bc::device> &devices,
                                                std::size_t rank, std::size_t count)
{
    std::vector<bc::device> mine;
    std::size_t dealt = 0;
    for (const bc::device &each : devices) {
        if (is_cpu(each)) {
            mine.push_back(share_of_cpu(each, rank, count));
        } else if (dealt++ % count == rank) {
            mine.push_back(each);
        }
    }
    if (mine.empty()) {
        mine.push_back(devices[rank % devices.size()]);
    }
    return mine;
}

} // namespace detail

namespace mpi {

/// This rank's share of the devices that `all_devices` finds on its machine. The machine's ranks
/// take its GPUs in turn, and equal parts of its CPU. A rank that would get nothing shares a GPU
/// with another. The call is collective, and throws on all ranks if one finds no device.
inline command_queue local_devices(MPI_Comm communicator)
{
    constexpr const char *name = "mpi::local_devices";
    detail::check_communicator(name, communicator);
    detail::mpi_network peers(communicator);
    const auto [rank, count] = peers.place_on_machine();
    detail::postbox mail(name, peers);
    try {
        command_queue result =
            context(detail::share_of_devices(detail::find_devices(), rank, count));
        mail.vote();
        return result;
    } catch (...) {
        mail.abandon(std::current_exception());
    }
}

} // namespace mpi

} // namespace boost::compute::distributed

#endif
