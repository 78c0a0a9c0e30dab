// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_RANDOM_SHUFFLE_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_RANDOM_SHUFFLE_IPP

#include <boost/compute/distributed/detail/primitives/random/shuffle.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/staging.hpp>
#include <boost/compute/distributed/detail/primitives/map/permute.hpp>
#include <boost/compute/distributed/detail/primitives/random/random.cl.hpp>
#include <boost/compute/distributed/detail/primitives/route/route.hpp>
#include <boost/compute/distributed/detail/primitives/scan/scanner.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <utility>

namespace boost::compute::distributed::detail {

/// A random permutation of the numbers below `size`, which repeats every 2^bits positions.
inline operand random_places(index size, cl_uint bits, std::uint64_t seed)
{
    std::mt19937_64 engine(seed);
    const bc::ulong2_ key{engine(), engine()};
    callable place;
    place.expression = place.add_definition("dc_random_place", kernels::random_place) + "($0, ";
    place.expression += place.add_value(size) + ", ";
    place.expression += place.add_value(bits) + ", ";
    place.expression += place.add_value(key) + ")";
    return applied(bits <= 32 ? type_of<cl_uint>() : type_of<index>(), std::move(place),
                   {positions()});
}

/// Every device can work out the whole permutation, and so which of its elements the others need.
/// That is quicker than being sent the indices if the devices are few, have links, and each have
/// one buffer of the elements.
inline bool is_worth_recomputing(const call &work, const operand &data, const layout &parts)
{
    if (!data.is_stored() || data.is_on_host() || data.size > largest_whole_piece * 2 ||
        parts.size() < 2 || parts.size() > 8 ||
        routed_pieces(work, {&data}, data.element->size).size() != parts.size()) {
        return false;
    }
    return std::all_of(parts.begin(), parts.end(), [&](const piece &each) {
        const auto is_sibling = [&](const piece &other) {
            return work.at(each.queue_index).is_sibling_of(work.at(other.queue_index));
        };
        return !work.device(each.queue_index).host_memory &&
               std::count_if(parts.begin(), parts.end(), is_sibling) == 1;
    });
}

/// Each of the `parts` of `data`, on its device, in the order in which `places` names its elements.
inline operand in_order_of_use(call &work, const operand &data, const layout &parts,
                               const operand &places, cl_uint bits)
{
    // Part n goes through repetition n of the places, and keeps those that are its own.
    scan_job job;
    job.keys = places;
    job.test = stretch_finder(work, parts);
    job.test.expression =
        "((" + job.test.expression + ") == $1 >> " + job.test.add_value(bits) + ")";
    layout repetitions;
    callable::capture own_buffer{data.element, {}, {}, false};
    std::string shift = "0";
    for_each_segment(data, data.size, [&](const segment &each, index begin, index) {
        const std::size_t n = repetitions.size();
        repetitions.push_back({index(n) << bits, data.size, parts[n].queue_index});
        own_buffer.copies.push_back(each);
        std::string choice = "($0 >= " + job.convert.add_value(cl_uint(begin)) + " ? ";
        choice += job.convert.add_value(each.in_buffer(data.offset));
        shift = choice.append(" : ").append(shift).append(")");
    });
    job.written = data.element;
    job.convert.expression = job.convert.add(std::move(own_buffer)) + "[$0 + " + shift + "]";
    operand ordered = allocated(work, *data.element, parts);
    scanner(work, job, repetitions, &ordered, nullptr).run(parts, scanner::goal::write);
    return ordered;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void shuffle_elements(call &work, const operand &data, std::uint64_t seed, destination &out)
{
    cl_uint bits = 6;
    while (data.size > index(1) << bits) {
        ++bits;
    }
    const operand places = random_places(data.size, bits, seed);
    const layout parts = ownership(work, {&data}, data.size);
    if (!is_worth_recomputing(work, data, parts)) {
        gather_elements(work, places.slice(0, data.size), data, out);
        return;
    }
    out.open_like(work, {&data}, data.size);
    const operand owners = applied(type_of<cl_uint>(), stretch_finder(work, parts), {places});
    const operand answers = in_order_of_use(work, data, parts, places, bits);
    router(work, parts, nullptr, nullptr, owners, queues_of(parts)).answer(answers, out.data);
}

} // namespace boost::compute::distributed::detail

#endif
