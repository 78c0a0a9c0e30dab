// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RANGE_OVERLAP_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RANGE_OVERLAP_IPP

#include <boost/compute/distributed/detail/range/overlap.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/range/alignment.hpp>

#include <algorithm>
#include <cstdint>

namespace boost::compute::distributed::detail {

/// Bytes of one buffer, or of the host, and the position in an operand at which they begin.
struct extent
{
    const void *memory;
    /// The buffer through which they are reached, if that is only a part of `memory`.
    const void *window;
    index begin;
    index end;
    index position;
    index element_size;

    /// The address at which position 0 would be.
    index origin() const { return begin - position * element_size; }
};

template<class Visitor>
void for_each_extent(const operand &data, index size, const Visitor &visit)
{
    data.for_each_leaf([&](const operand &leaf) {
        const index width = leaf.element->size;
        if (leaf.is_on_host()) {
            const index begin =
                reinterpret_cast<std::uintptr_t>(leaf.data->host) + leaf.offset * width;
            visit(extent{nullptr, nullptr, begin, begin + size * width, 0, width});
        }
        for_each_segment(leaf, size, [&](const segment &each, index begin, index end) {
            const auto &whole = each.part_of;
            const index first =
                each.in_buffer(leaf.offset + begin) * width + (whole ? whole->offset : 0);
            visit(extent{whole ? whole->buffer : each.identity(), whole ? each.identity() : nullptr,
                         first, first + (end - begin) * width, begin, width});
        });
    });
}

/// Whether a function under `input` reads some of the output at other positions.
inline bool indexes_output(const operand &input, const operand &output, index output_size)
{
    return (input.source && find_overlap(*input.source, output, output_size) != overlap::none) ||
           std::any_of(input.inputs.begin(), input.inputs.end(), [&](const operand &each) {
               return indexes_output(each, output, output_size);
           });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
overlap find_overlap(const operand &input, const operand &output, index output_size)
{
    overlap worst = indexes_output(input, output, output_size) ? overlap::shifted : overlap::none;
    for_each_extent(input, input.size, [&](const extent &a) {
        for_each_extent(output, std::min(output_size, output.size), [&](const extent &b) {
            if (a.memory == b.memory && a.begin < b.end && b.begin < a.end) {
                // OpenCL leaves it undefined to write through one buffer what another reads.
                const bool in_step = a.window == b.window && a.element_size == b.element_size &&
                                     a.origin() == b.origin();
                worst = std::max(worst, in_step ? overlap::in_step : overlap::shifted);
            }
        });
    });
    return worst;
}

} // namespace boost::compute::distributed::detail

#endif
