// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_OFFSETS_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_OFFSETS_IPP

#include <boost/compute/distributed/detail/primitives/segments/offsets.hpp>

#include <boost/compute/distributed/detail/codegen/order.hpp>
#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/operand/reordered.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/find.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/fold.hpp>
#include <boost/compute/distributed/detail/primitives/search/search.hpp>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <string>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
index count_segments(const call &work, const operand &offsets)
{
    if (offsets.size == 0) {
        refuse(work.name(), "there are no offsets, but m segments need m + 1");
    }
    return offsets.size - 1;
}

/// Throws unless offset `number`, whose value is `offset`, is within `size` elements.
inline void check_offset(const call &work, const operand &offsets, index number, index offset,
                         index size)
{
    if (offset > size) {
        refuse<std::out_of_range>(
            work.name(), "the offset at position " + std::to_string(number) + " is " +
                             (offsets.element->is_signed ? std::to_string(std::int64_t(offset))
                                                         : std::to_string(offset)) +
                             ", which is outside the range of " + std::to_string(size) +
                             " elements");
    }
}

/// An integer of any type, modulo 2^64.
inline index as_index(const type &integer, const bytes &value)
{
    const index bits = integer.size == 1   ? from_bytes<cl_uchar>(value)
                       : integer.size == 2 ? from_bytes<cl_ushort>(value)
                       : integer.size == 4 ? from_bytes<cl_uint>(value)
                                           : from_bytes<cl_ulong>(value);
    const index sign = integer.is_signed ? index(1) << (8 * integer.size - 1) : 0;
    return (bits ^ sign) - sign;
}

inline std::vector<index> read_offsets(call &work, const operand &offsets,
                                       const std::vector<index> &numbers)
{
    const type &integer = *offsets.element;
    const bytes read = numbers.empty() ? bytes() : read_elements(work, offsets, numbers);
    std::vector<index> found(numbers.size());
    for (std::size_t i = 0; i < found.size(); ++i) {
        found[i] = as_index(integer, read.substr(i * integer.size, integer.size));
    }
    return found;
}

/// Each offset but the last, and the one after it.
inline std::vector<operand> neighbouring_offsets(const call &work, const operand &offsets)
{
    std::vector<operand> pairs{offsets.slice(0, offsets.size - 1), offsets.from(1)};
    join_on_gpu(work, {&pairs.front(), &pairs.back()});
    return pairs;
}

/// Whether the second of two offsets is below the first, or outside `size` elements.
inline callable is_wrong_offset(index size)
{
    // Negative offsets become the largest of all.
    callable test;
    test.expression = "((ulong)$1 < (ulong)$0 | (ulong)$1 > " + test.add_value(size) + ")";
    return test;
}

/// Most offsets are right and span the whole range, which the verdict of this one fold shows.
inline pending_fold<cl_uint> plan_verdict(const call &work, const operand &offsets, index size)
{
    callable judge = is_wrong_offset(size);
    const std::string is_last = "$2 == " + judge.add_value(offsets.size - 2);
    judge.expression = "(" + judge.expression + " << 1 | ($2 == 0 & $0 != 0) | (" + is_last +
                       " & (ulong)$1 != " + judge.add_value(size) + "))";
    std::vector<operand> inputs = neighbouring_offsets(work, offsets);
    inputs.push_back(positions());
    return plan_fold<cl_uint>(applied(type_of<cl_uint>(), std::move(judge), std::move(inputs)),
                              erase<cl_uint, cl_uint>(bc::max<cl_uint>()));
}

BOOST_COMPUTE_DISTRIBUTED_DECL
segmentation checked_segments(call &work, const operand &offsets, index size,
                              boost::optional<cl_uint> verdict)
{
    const index count = count_segments(work, offsets);
    segmentation segments{without_effects(work, offsets)};
    if (!verdict) {
        verdict = count != 0 ? plan_verdict(work, segments.offsets, size).to_host(work) : 1;
    }
    if (*verdict == 0) {
        segments.end = size;
        return segments;
    }

    const index wrong =
        *verdict > 1
            ? find_first(work, neighbouring_offsets(work, segments.offsets), is_wrong_offset(size))
            : count;
    const index first = wrong != count ? wrong : 0;
    const index last = wrong != count ? wrong + 1 : count;
    const std::vector<index> ends = read_offsets(work, segments.offsets, {first, last});
    check_offset(work, offsets, first, ends[0], size);
    check_offset(work, offsets, last, ends[1], size);
    if (wrong != count) {
        refuse(work.name(), "the offsets fall at position " + std::to_string(last) + ", from " +
                                std::to_string(ends[0]) + " to " + std::to_string(ends[1]));
    }
    segments.begin = ends[0];
    segments.end = ends[1];
    return segments;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
segmentation even_segments(index count, index length)
{
    return {progression(0, length).slice(0, count + 1), 0, count * length, length};
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::vector<index> offsets_at(call &work, const segmentation &segments,
                              const std::vector<index> &numbers)
{
    // The first and the last are known, and all are if the segments have one length.
    const auto must_read = [&](index number) {
        return segments.length == 0 && number != 0 && number != segments.count();
    };
    std::vector<index> unknown;
    std::copy_if(numbers.begin(), numbers.end(), std::back_inserter(unknown), must_read);
    const std::vector<index> read = read_offsets(work, segments.offsets, unknown);
    auto next = read.begin();
    std::vector<index> found = numbers;
    for (index &each : found) {
        if (must_read(each)) {
            each = *next++;
        } else {
            each =
                each == segments.count() ? segments.end : segments.begin + each * segments.length;
        }
    }
    return found;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::vector<index> offsets_below(call &work, const segmentation &segments,
                                 const std::vector<index> &positions)
{
    std::vector<index> found;
    bytes needles;
    for (const index each : positions) {
        if (segments.length != 0) {
            found.push_back(divide_up(each, segments.length));
        } else {
            needles += to_bytes(each);
        }
    }
    if (needles.empty()) {
        return found;
    }
    const callable before = from_expression("((ulong)$0 < $1)");
    return searcher(work, before, bound::lower)
        .find_few({segments.offsets}, host_copy(work, type_of<index>(), std::move(needles)));
}

BOOST_COMPUTE_DISTRIBUTED_DECL
segment_pieces cut_segments(call &work, const segmentation &segments, const layout &values,
                            index first_mark, const operand_list &beside)
{
    std::vector<index> cuts;
    for (std::size_t i = 1; i < values.size(); ++i) {
        cuts.push_back(segments.begin + values[i].begin);
    }
    cuts = offsets_below(work, segments, cuts);
    cuts.push_back(unbounded);

    // The marks of each piece of the values, and the further cuts among them.
    layout shares;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const index begin = i != 0 ? shares.back().end() : 0;
        const index end = std::min(cuts[i] - first_mark, beside[0]->size);
        shares.push_back({begin, end - begin, values[i].queue_index});
    }
    const layout marks = align(work, beside, shares);

    segment_pieces result;
    std::vector<std::size_t> inner;
    std::vector<index> numbers;
    auto next = marks.begin();
    for (std::size_t i = 0; i < values.size(); ++i) {
        result.values.push_back(values[i]);
        result.marks.push_back(shares[i].size != 0 ? *next++ : shares[i]);
        while (result.marks.back().end() != shares[i].end()) {
            inner.push_back(result.values.size());
            numbers.push_back(first_mark + next->begin);
            result.values.push_back(values[i]);
            result.marks.push_back(*next++);
        }
    }
    const std::vector<index> offsets = offsets_at(work, segments, numbers);
    for (std::size_t k = 0; k < inner.size(); ++k) {
        piece &left = result.values[inner[k] - 1];
        piece &right = result.values[inner[k]];
        const index cut = offsets[k] - segments.begin;
        right = {cut, right.end() - cut, right.queue_index};
        left.size = cut - left.begin;
    }
    return result;
}

} // namespace boost::compute::distributed::detail

#endif
