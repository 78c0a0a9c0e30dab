// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_HOST_COLUMNS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_HOST_COLUMNS_HPP
#include <boost/compute/distributed/detail/codegen/kernel_bindings.hpp>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

namespace boost::compute::distributed::detail {

/// One host array under a kernel's operands, however many of them name it.
struct host_column
{
    char *first;
    index width;
    bool read = false;
    bool written = false;

    static host_column of(const operand &leaf)
    {
        return {leaf.data->host + leaf.offset * leaf.element->size, leaf.element->size};
    }

    bool is(const host_column &other) const { return first == other.first && width == other.width; }

    /// A kernel expects an element on a multiple of its alignment, which divides its size.
    bool is_aligned() const
    {
        return reinterpret_cast<std::uintptr_t>(first) %
                   std::min<index>(width & (~width + 1), 128) ==
               0;
    }
};

/// The arrays under the first `size` positions of a kernel's operands. There are none unless all
/// memory is the host's and no two arrays overlap: buffers over them would have undefined contents.
inline std::vector<host_column> host_columns(const kernel_bindings &bindings, index size)
{
    std::vector<host_column> columns;
    bool usable = true;
    const auto add = [&](const host_column &next, bool output) {
        auto same = columns.end();
        for (auto each = columns.begin(); each != columns.end(); ++each) {
            const bool apart = std::less_equal<>()(each->first + size * each->width, next.first) ||
                               std::less_equal<>()(next.first + size * next.width, each->first);
            usable = usable && (apart || each->is(next));
            same = each->is(next) ? each : same;
        }
        host_column &column = same != columns.end() ? *same : columns.emplace_back(next);
        (output ? column.written : column.read) = true;
    };
    for (const kernel_bindings::binding &each : bindings.all()) {
        if (each.data != nullptr) {
            each.data->for_each_leaf([&](const operand &leaf) {
                usable = usable && leaf.is_on_host();
                if (usable) {
                    add(host_column::of(leaf), each.form == kernel_bindings::binding::kind::output);
                }
            });
        }
    }
    return usable ? columns : std::vector<host_column>();
}

/// Whether a device's kernels can use the arrays where they are.
inline bool works_in_place(const device_info &device, const std::vector<host_column> &columns)
{
    return device.host_memory &&
           std::all_of(columns.begin(), columns.end(), std::mem_fn(&host_column::is_aligned));
}

} // namespace boost::compute::distributed::detail

#endif
