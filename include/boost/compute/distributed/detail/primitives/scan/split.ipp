// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SCAN_SPLIT_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SCAN_SPLIT_IPP

#include <boost/compute/distributed/detail/primitives/scan/split.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/staging.hpp>
#include <boost/compute/distributed/detail/primitives/map/indirect.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/fold.hpp>
#include <boost/compute/distributed/detail/primitives/scan/compact.hpp>
#include <boost/compute/distributed/detail/primitives/scan/scanner.hpp>

#include <cstddef>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// Writes both sides in one pass of one GPU, if each output has room there for all keys. Returns
/// the number of heads, or else nothing, with nothing written. `heads` may be the keys themselves.
inline boost::optional<index> split_in_one_pass(call &work, scan_job job, operand heads,
                                                operand others)
{
    const index size = job.size();
    if (size == 0 || heads.size < size || others.size < size) {
        return boost::none;
    }
    heads = heads.slice(0, size);
    others = others.slice(0, size);
    join_buffers(work, {job.keys.get_ptr(), &heads, &others});
    const layout pieces = align(work, job.inputs(), size);
    const overlap shared = find_overlap(*job.keys, heads, size);
    if (pieces.size() != 1 || !scanner::expects_single_pass(work, pieces) ||
        staged_element_size(work, {&heads, &others}, pieces[0]) != 0 ||
        find_overlap(*job.keys, others, size) != overlap::none || shared == overlap::shifted ||
        (shared != overlap::none && work.device(pieces[0].queue_index).reports_races)) {
        return boost::none;
    }
    scanner kernels(work, job, pieces, &heads, nullptr, &others);
    if (!kernels.is_single_pass(0)) {
        return boost::none;
    }
    return kernels.run(pieces, scanner::goal::write_and_report)[0].heads;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void compact_both(call &work, scan_job job, destination &heads, destination &others)
{
    const index size = job.size();
    if (heads.begins_like(others, size)) {
        refuse(work.name(), "the two outputs are the same");
    }
    if (size != 0) {
        job.run_effects(work);
    }
    if (heads.form == destination::kind::given && others.form == destination::kind::given) {
        if (const auto count = split_in_one_pass(work, job, heads.data, others.data)) {
            heads.data = heads.data.slice(0, *count);
            others.data = others.data.slice(0, size - *count);
            return;
        }
    }

    // The second pass needs the keys as they were, and must not fail once the first has written.
    if (heads.form != destination::kind::buffered &&
        find_overlap(*job.keys, heads.data,
                     heads.form == destination::kind::given ? size : heads.data.size) !=
            overlap::none) {
        job.keys = materialise(work, *job.keys);
    }
    if (others.form != destination::kind::replaced && others.data.size < size) {
        const operand marks = applied(type_of<index>(), negated(job.test), {*job.keys});
        others.check(work, *fold<index>(work, marks, erase<index, index>(bc::plus<index>())));
    }
    compact(work, job, heads);
    job.test = negated(std::move(job.test));
    compact(work, std::move(job), others);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
index move_heads_first(call &work, scan_job job, destination &out)
{
    const index size = job.size();
    if (size == 0) {
        out.open_like(work, job.inputs(), 0);
        return 0;
    }
    const operand spare = allocated(work, *job.keys->element, ownership(work, job.inputs(), size));
    job.run_effects(work);
    // Once the heads are written, nothing may build or allocate. A copy within a device does not.
    if (out.form == destination::kind::given && out.data.is_stored() &&
        out.data.element == spare.element) {
        out.check(work, size);
        if (const auto count = split_in_one_pass(work, job, out.data, spare)) {
            start_transfer(work, spare.slice(0, size - *count), out.data.from(*count));
            work.wait();
            return *count;
        }
    }

    // Each piece is split where it is, so that all elements then cross their links at once.
    const layout pieces = align(work, {job.keys.get_ptr(), &spare}, size);
    layout rooms = pieces;
    std::vector<operand> parts;
    index all_heads = 0;
    for (const bool heads : {true, false}) {
        const std::vector<scanner::report> reports =
            scanner(work, job, pieces, &spare, nullptr).run(rooms, scanner::goal::write_and_report);
        for (std::size_t i = 0; i < rooms.size(); ++i) {
            piece &room = rooms[i];
            const index count = heads ? reports[i].heads : room.size;
            all_heads += heads ? count : 0;
            parts.push_back(spare.slice(room.begin, count));
            room = {room.begin + count, room.size - count, room.queue_index};
        }
        job.test = negated(std::move(job.test));
    }
    map(work, end_to_end(work, parts), out);
    return all_heads;
}

} // namespace boost::compute::distributed::detail

#endif
