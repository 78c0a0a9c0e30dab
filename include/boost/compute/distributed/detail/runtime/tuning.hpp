// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_TUNING_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_TUNING_HPP

#include <boost/compute/distributed/detail/core/errors.hpp>
#include <boost/compute/distributed/detail/core/integers.hpp>

#include <algorithm>
#include <map>
#include <sstream>
#include <string>

namespace boost::compute::distributed::detail {

/// The numbers that shape kernels and launches. The defaults suit an unknown device.
struct tuning
{
    // GPU kernels: work-items a group, and bytes a work-item.
    index map_group = 256;
    index map_bytes = 16;
    index fold_group = 256;
    index fold_bytes = 256;
    index ordered_fold_bytes = 64;
    index carry_group = 256;
    index carry_bytes = 128;
    /// For the kernels that hold both keys and values.
    index keyed_carry_group = 256;
    index keyed_carry_bytes = 128;

    // CPU kernels: the elements in one core's chunk, and the chunks that a core should get.
    index smallest_chunk = 4096;
    index largest_chunk = 65536;
    index chunks_per_core = 8;

    // Sorting and merging. The groups and bytes are for GPU kernels, as above.
    index radix_group = 256;
    index radix_bytes = 64;
    /// For keys with values.
    index radix_pair_bytes = 64;
    /// The earlier tiles whose counts a tile reads at once.
    index radix_window = 4;
    /// The chunks that a CPU's core gets.
    index radix_chunks = 4;
    /// The size from which numbers get a radix sort, and from which a sort uses several devices.
    index radix_from = 2048;
    index merge_group = 256;
    index merge_bytes = 64;
    /// Bytes of private arrays that a CPU kernel may have. A GPU reserves them for each of its many
    /// work-items.
    index private_memory = 2048;

    /// The widest single load or store, in bytes.
    index word_bytes = 16;
    /// The elements at a time that CPU kernels ask the compiler to vectorise; 0 leaves it to
    /// choose.
    index vector_width = 0;
    /// Bytes that CPU kernels fetch ahead of their loads; 0 where the compiler lacks the hint.
    index prefetch = 0;
    /// Output size in bytes from which CPU kernels store past the cache; 0 for never.
    index stream_from = 0;
    /// 1 where a work-group may wait for one that began earlier, which OpenCL does not promise.
    index single_pass = 0;
    /// 1 where the compiler takes NVIDIA's warp instructions as inline PTX.
    index ptx = 0;

    /// The largest block, in bytes, in which data passes through a device or the host.
    index staging_bytes = index(16) << 20;
    /// 1 where kernels can work on the host's memory, so that nothing has to be copied.
    index host_memory = 0;
    /// Bytes of the pinned blocks through which pageable memory reaches the device; 0 for none.
    index pinned_block = 0;
    /// The threads, each with a queue of its own, that keep the device's link busy with pinned
    /// memory, and with pageable memory. 0 where only the caller's thread may drive the device.
    index pinned_threads = 4;
    index pageable_threads = 12;
    /// The device's limits in bytes. Tests lower them.
    index local_memory = 0;
    index largest_allocation = 0;
};

/// Applies a list such as "map_group=128,ptx=0".
inline void apply_settings(tuning &values, const std::string &settings)
{
    const std::map<std::string, index *> fields = {
        {"map_group", &values.map_group},
        {"map_bytes", &values.map_bytes},
        {"fold_group", &values.fold_group},
        {"fold_bytes", &values.fold_bytes},
        {"ordered_fold_bytes", &values.ordered_fold_bytes},
        {"carry_group", &values.carry_group},
        {"carry_bytes", &values.carry_bytes},
        {"keyed_carry_bytes", &values.keyed_carry_bytes},
        {"smallest_chunk", &values.smallest_chunk},
        {"largest_chunk", &values.largest_chunk},
        {"chunks_per_core", &values.chunks_per_core},
        {"radix_group", &values.radix_group},
        {"radix_bytes", &values.radix_bytes},
        {"radix_pair_bytes", &values.radix_pair_bytes},
        {"radix_window", &values.radix_window},
        {"radix_chunks", &values.radix_chunks},
        {"radix_from", &values.radix_from},
        {"merge_group", &values.merge_group},
        {"merge_bytes", &values.merge_bytes},
        {"private_memory", &values.private_memory},
        {"word_bytes", &values.word_bytes},
        {"vector_width", &values.vector_width},
        {"prefetch", &values.prefetch},
        {"stream_from", &values.stream_from},
        {"single_pass", &values.single_pass},
        {"ptx", &values.ptx},
        {"keyed_carry_group", &values.keyed_carry_group},
        {"staging_bytes", &values.staging_bytes},
        {"host_memory", &values.host_memory},
        {"pinned_block", &values.pinned_block},
        {"pinned_threads", &values.pinned_threads},
        {"pageable_threads", &values.pageable_threads},
        {"local_memory", &values.local_memory},
        {"largest_allocation", &values.largest_allocation},
    };
    std::istringstream list(settings);
    for (std::string setting; std::getline(list, setting, ',');) {
        const std::size_t sign = setting.find('=');
        const auto field = fields.find(setting.substr(0, sign));
        if (field == fields.end() || sign == std::string::npos || sign + 1 == setting.size() ||
            setting.find_first_not_of("0123456789", sign + 1) != std::string::npos) {
            refuse("tuning", "\"" + setting + "\" is not a known name, '=' and a number");
        }
        *field->second = std::stoull(setting.substr(sign + 1));
    }
}

/// What differs from the defaults, by platform and then by kind of device.
inline const char *tuned_settings(const std::string &platform, bool cpu)
{
    // Measured with perf_algorithms --tune on an H100.
    if (platform == "NVIDIA CUDA") {
        return "single_pass=1,ptx=1,keyed_carry_group=128,keyed_carry_bytes=256,"
               "radix_bytes=128,radix_pair_bytes=128";
    }
    // Measured with perf_algorithms --tune on 16 Xeon cores with PoCL 5.0, which hands a thread
    // hundreds of work-groups at a time: small chunks keep the threads level.
    if (platform == "Portable Computing Language" && cpu) {
        return "single_pass=1,largest_chunk=4096,vector_width=16,prefetch=8192,"
               "stream_from=33554432,private_memory=262144";
    }
    // Its compiler can turn a 16-byte word into a 128-bit integer, which it then cannot simulate.
    if (platform == "Oclgrind") {
        return "single_pass=1,private_memory=262144,word_bytes=8,pinned_threads=0,pageable_threads="
               "0";
    }
    return "";
}

} // namespace boost::compute::distributed::detail

#endif
