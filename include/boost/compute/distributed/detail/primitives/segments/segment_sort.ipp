// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_SORT_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_SORT_IPP

#include <boost/compute/distributed/detail/primitives/segments/segment_sort.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/primitives/segments/segment_sorter.hpp>
#include <boost/compute/distributed/detail/primitives/sort/sort.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// Cuts the segments into pieces that run from a mark to a mark. Those that no piece has whole are
/// added to `crossing`.
inline segment_pieces whole_segments(call &work, const operand &data, const segmentation &segments,
                                     std::vector<piece> &crossing)
{
    const operand inside = data.slice(segments.begin, segments.end - segments.begin);
    const layout values = align(work, {&inside}, whole_pieces(work, inside));
    const layout marks = cut_segments(work, segments, values, 0, {&segments.offsets}).marks;

    layout marked;
    std::vector<index> numbers;
    for (const piece &each : marks) {
        if (each.size != 0) {
            marked.push_back(each);
            numbers.insert(numbers.end(), {each.begin, each.end() - 1});
        }
    }
    const std::vector<index> ends = offsets_at(work, segments, numbers);
    segment_pieces pieces;
    for (std::size_t i = 0; i < marked.size(); ++i) {
        if (i != 0 && ends[2 * i] - ends[2 * i - 1] > 1) {
            crossing.push_back({ends[2 * i - 1], ends[2 * i] - ends[2 * i - 1]});
        }
        if (ends[2 * i + 1] - ends[2 * i] > 1) {
            pieces.values.push_back(
                {ends[2 * i], ends[2 * i + 1] - ends[2 * i], marked[i].queue_index});
            pieces.marks.push_back(marked[i]);
        }
    }
    return pieces;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void sort_segments(call &work, std::vector<operand> columns, const operand &offsets,
                   const callable &compare)
{
    const records given(columns);
    check_columns_apart(work, given.all());
    segmentation segments = checked_segments(work, offsets, given.size());
    if (segments.end - segments.begin < 2) {
        return;
    }
    segments.offsets = apart_from(work, segments.offsets, given.all());

    // Floats must take the order of a whole sort, which has a place for NaN.
    const type &key = *given.keys().element;
    const auto numbers = find_numeric_order(key, compare);
    const bool by_bits = numbers && key.form == type::kind::floating;
    move_as_bits(columns, by_bits);
    operand all = records(std::move(columns)).all();
    // A merge binds each leaf three times.
    join_on_gpu(work, {&all, &segments.offsets}, 3);
    std::vector<piece> long_segments;
    segment_pieces pieces = whole_segments(work, all, segments, long_segments);
    const segment_sorter sorter(work, records(all.inputs), segments.offsets, std::move(pieces),
                                by_bits ? numbers->before : compare, numbers.get_ptr());
    for (const piece &each : sorter.long_segments()) {
        long_segments.push_back(each);
    }

    // Each whole sort builds and allocates in its turn, so all but the last work on copies.
    std::sort(long_segments.begin(), long_segments.end(),
              [](const piece &a, const piece &b) { return a.size < b.size; });
    std::vector<std::pair<operand, operand>> copies;
    for (const piece &each : long_segments) {
        const operand home = given.all().slice(each.begin, each.size);
        if (&each == &long_segments.back()) {
            sort_columns(work, home.inputs, compare);
            break;
        }
        const operand copy = with_room_in(work, ownership(work, {&home}, home.size), home);
        reserve_leaf_transfers(work, copy, home);
        start_leaf_transfers(work, home, copy);
        work.wait();
        sort_columns(work, copy.inputs, compare);
        copies.emplace_back(copy, home);
    }
    work.agree();
    sorter.sort();
    for (const auto &[copy, home] : copies) {
        start_leaf_transfers(work, copy, home);
    }
    work.wait();
}

} // namespace boost::compute::distributed::detail

#endif
