// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_RANDOM_SHUFFLE_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_RANDOM_SHUFFLE_IPP

#include <boost/compute/distributed/detail/primitives/random/shuffle.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/staging.hpp>
#include <boost/compute/distributed/detail/primitives/map/permute.hpp>
#include <boost/compute/distributed/detail/primitives/random/random.hpp>
#include <boost/compute/distributed/detail/primitives/route/route.hpp>
#include <boost/compute/distributed/detail/primitives/scan/scanner.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <utility>

namespace boost::compute::distributed::detail {

/// A random permutation of the numbers below a size.
class random_places
{
public:
    random_places(index size, std::uint64_t seed) : m_size(size)
    {
        while (size > index(1) << m_bits) {
            ++m_bits;
        }
        std::mt19937_64 engine(seed);
        m_key = {engine(), engine()};
    }

    cl_uint bits() const { return m_bits; }

    /// It repeats every 2^bits positions.
    operand computed() const
    {
        callable place;
        place.expression = walk(place, step(place, place.add_value(rounds())));
        return applied(place_type(), std::move(place), {positions()});
    }

    /// The same in memory. A CPU cannot vectorise a walk, so all places take their first steps
    /// together, until few have further to go.
    operand stored_like(call &work, const layout &parts) const
    {
        operand places = allocated(work, place_type(), parts);
        const auto update = [&](callable function, const operand &from) {
            map(work, applied(place_type(), std::move(function), {from}), places);
        };
        callable first;
        first.expression = step(first, std::to_string(rounds()));
        update(first, positions().slice(0, m_size));

        callable next = first;
        next.expression = "($0 < " + next.add_value(m_size) + " ? $0 : " + first.expression + ")";
        const double outside = 1 - std::ldexp(double(m_size), -int(m_bits));
        for (int steps = 1; std::pow(outside, steps) > 0.07; ++steps) {
            update(next, places);
        }
        if (outside != 0) {
            callable rest;
            rest.expression = walk(rest, "$0");
            update(rest, places);
        }
        return places;
    }

private:
    /// Narrow halves need more rounds to mix.
    cl_uint rounds() const { return m_bits < 20 ? 12 : 4; }

    const type &place_type() const { return m_bits <= 32 ? type_of<cl_uint>() : type_of<index>(); }

    std::string step(callable &target, const std::string &count) const
    {
        std::string text = target.require("dc_random_step", kernels::random_step);
        text += "dc_random_step($0, " + target.add_value(m_bits) + ", " + count + ", ";
        return text + target.add_value(m_key) + ")";
    }

    std::string walk(callable &target, const std::string &from) const
    {
        std::string text = target.require("dc_random_step", kernels::random_step);
        text += target.add_definition("dc_random_walk", kernels::random_walk) + "(" + from;
        return text + add_values(target, m_size, m_bits, rounds(), m_key) + ")";
    }

    index m_size;
    cl_uint m_bits = 6;
    bc::ulong2_ m_key;
};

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
    const random_places order(data.size, seed);
    const layout parts = ownership(work, {&data}, data.size);
    if (!is_worth_recomputing(work, data, parts)) {
        // A short range is not worth the further kernels.
        const bool stores =
            data.size >= 65536 && std::none_of(parts.begin(), parts.end(), [&](const piece &each) {
                return work.wants_gpu_kernels(each.queue_index);
            });
        const operand places =
            stores ? order.stored_like(work, parts) : order.computed().slice(0, data.size);
        gather_elements(work, places, data, out);
        return;
    }
    const operand places = order.computed();
    out.open_like(work, {&data}, data.size);
    const operand owners = applied(type_of<cl_uint>(), stretch_finder(work, parts), {places});
    const operand answers = in_order_of_use(work, data, parts, places, order.bits());
    router(work, parts, nullptr, nullptr, owners, queues_of(parts)).answer(answers, out.data);
}

} // namespace boost::compute::distributed::detail

#endif
