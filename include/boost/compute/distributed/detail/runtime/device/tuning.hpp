// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_DEVICE_TUNING_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_DEVICE_TUNING_HPP

#include <boost/compute/distributed/detail/core/integers.hpp>
#include <boost/optional.hpp>
#include <vector>

#include <string>

namespace boost::compute::distributed::detail {

/// The settings that shape kernels and launches. They change a call's speed, and what a device can
/// do is in `device_facts`. The defaults suit an unknown device. A tuning file calls the `scan`
/// settings `carry`, as in `keyed_carry_group`, and `nontemporal_from` is `stream_from` there.
struct tuning
{
    // For GPU kernels, `*_group` is work-items per work-group and `*_bytes` is bytes per work-item.
    index map_group = 256;
    index map_bytes = 16;
    index fold_group = 256;
    index fold_bytes = 256;
    index ordered_fold_bytes = 64;
    index scan_group = 256;
    index scan_bytes = 128;

    /// These two are for the scans that hold both keys and values.
    index keyed_scan_group = 256;
    index keyed_scan_bytes = 128;

    /// Narrow elements take many registers, so their groups have further limits. On an H200, 128
    /// takes 5% off a map of bytes, and 13% off a reduction of bytes by key. With 4-byte keys and
    /// values it takes off 4 to 8%, but adds 10% if every key is a run.
    index byte_map_group = 1024;
    index narrow_scan_group = 1024;

    // CPU kernels give each core chunks of so many elements, and aim at so many chunks per core.
    // With elements of 1 or 2 bytes, `largest_chunk` and `vector_width` count words of 4 bytes.
    index smallest_chunk = 4096;
    index largest_chunk = 65536;
    index chunks_per_core = 8;

    index radix_group = 256;
    index radix_bytes = 64;

    /// This replaces `radix_bytes` for keys with values.
    index radix_pair_bytes = 64;

    /// The number of earlier tiles whose counts a tile reads at once.
    index radix_window = 4;

    /// The size of the widest keys that a GPU's radix sort prefetches. With 8-byte keys, that takes
    /// 12% off an H200's time, and adds 4% to an H100's.
    index radix_prefetch_width = 4;

    /// The chunks per core of a CPU's radix sort.
    index radix_chunks = 4;

    /// The size from which numbers get a radix sort, and from which a sort uses several devices.
    index radix_from = 2048;
    index merge_group = 256;
    index merge_bytes = 64;
    index set_group = 256;
    index set_bytes = 64;

    index segment_group = 256;
    index segment_bytes = 64;
    /// The work-groups per compute unit of a GPU's segmented fold, and of its histogram. A
    /// segmented scan has twice as many.
    index segment_groups = 10;
    index histogram_groups = 16;
    /// The length from which a segmented sort gives a segment a whole sort of its own.
    index long_segment = index(1) << 21;
    index exact_group = 128;
    index exact_bytes = 64;
    /// The work-groups per compute unit of a GPU's exact sum.
    index exact_groups = 32;

    /// The vector width that CPU kernels ask the compiler for. With 0, the compiler chooses.
    index vector_width = 0;

    /// How many bytes ahead of their loads CPU kernels prefetch. 0 turns that off.
    index prefetch = 0;

    /// From how many pages in turn a CPU's segmented folds and scans prefetch.
    index prefetch_pages = 1;

    /// How many stretches of a chunk a CPU folds side by side: a power of two up to 16.
    index fold_stretches = 8;

    /// How many bytes ahead of its own tile a GPU's scan, filter, radix sort or copy from several
    /// buffers prefetches into the L2 cache. 0 turns that off. It needs `device_facts::ptx`.
    index scan_prefetch = 0;

    /// The nanoseconds that a waiting work-group sleeps between polls. It needs
    /// `device_facts::ptx`.
    index backoff = 0;

    /// The output size in bytes from which CPU kernels use non-temporal stores. 0 means never.
    index nontemporal_from = 0;

    /// The size in bytes from which a CPU's buffers ask Linux for huge pages. 0 means never.
    index huge_pages_from = 0;

    /// 1 lets tiles take their numbers from their work-groups instead of from an atomic counter.
    /// That needs work-groups to start in order, which no vendor promises, and a scan can hang
    /// otherwise. So it is set only for models on which it was tried.
    index ordered_start = 0;

    /// The microseconds for which the host polls a short command before it sleeps.
    index polling = 0;

    /// The largest block, in bytes, in which data passes through a device or the host.
    index staging_bytes = index(16) << 20;

    /// The size in bytes of the pinned blocks through which pageable memory reaches the device.
    /// With 0, transfers use the pageable memory directly.
    index pinned_block = 0;

    /// The number of threads, each with a queue of its own, that keep the device's link busy with
    /// pinned memory, and with pageable memory.
    index pinned_threads = 4;
    index pageable_threads = 12;
};

/// One item of a list such as "map_group=128,prefetch=0".
struct named_value
{
    /// The item as it was written.
    std::string text;
    std::string name;

    /// It is empty unless the name is followed by '=' and a number.
    boost::optional<index> value;
};

std::vector<named_value> parse_settings(const std::string &list);

/// `users_row` is null, or says where a user wrote the item, which must then be within the
/// setting's range.
void apply_setting(tuning &values, const named_value &item, const char *users_row = nullptr);

void apply_settings(tuning &values, const std::string &list, const char *users_row = nullptr);

/// The settings of a platform's devices that differ from the defaults.
const char *tuned_settings(const std::string &platform, bool cpu);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/runtime/device/tuning.ipp>
#endif

#endif
