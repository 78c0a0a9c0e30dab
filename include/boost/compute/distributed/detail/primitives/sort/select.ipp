// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SORT_SELECT_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SORT_SELECT_IPP

#include <boost/compute/distributed/detail/primitives/sort/select.hpp>

#include <boost/compute/distributed/detail/codegen/order.hpp>
#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/replicate.hpp>
#include <boost/compute/distributed/detail/exchange/transfer.hpp>
#include <boost/compute/distributed/detail/primitives/map/indirect.hpp>
#include <boost/compute/distributed/detail/primitives/scan/compact.hpp>
#include <boost/compute/distributed/detail/primitives/sort/sort.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// Selecting among fewer rows is no quicker than sorting them.
inline constexpr index fewest_to_select = 1024;

/// A copy of `rows` in scratch memory, as sorted columns.
inline std::vector<operand> sorted_columns(call &work, const operand &rows, bool has_values,
                                           const callable &before)
{
    layout shares =
        by_queue(work, ownership(work, {&rows}, rows.size, footprint_of(*rows.element)));
    // A few rows are sorted sooner on one device: the first that has a fair share of them.
    const auto is_fair = [&](const piece &each) {
        return 2 * each.size * shares.size() >= rows.size;
    };
    const std::size_t home = std::find_if(shares.begin(), shares.end(), is_fair)->queue_index;
    if (rows.size != 0 && rows.size * rows.element->size <=
                              std::min(index(32) << 20, work.device(home).largest_allocation)) {
        shares = {{0, rows.size, home}};
    }
    std::vector<operand> columns;
    for (const type *each : has_values ? rows.element->parts : std::vector{rows.element}) {
        columns.push_back(allocated(work, *each, shares));
    }
    map(work, rows, has_values ? zipped(*rows.element, columns) : columns[0]);
    sort_columns(work, columns, before);
    return columns;
}

class selector
{
public:
    /// A key of the sample, and where it was.
    struct pivot
    {
        bytes key;
        index position;
    };

    struct condition
    {
        const pivot *limit;
        bool precedes;
    };

    /// The rows have no effects, and are at least `fewest_to_select`.
    selector(call &work, const operand &rows, bool has_values, const callable &before,
             index samples)
        : m_work(work), m_rows(rows), m_key(has_values ? *rows.element->parts[0] : *rows.element),
          m_key_text(has_values ? "$0.first" : "$0"), m_before(as_sorted(m_key, before)),
          // A step with no small factor does not fall in with the period of patterned data.
          m_step(rows.size / samples / 30 * 30 + 7)
    {
        const index count = rows.size / m_step;
        const operand keys = has_values ? rows.inputs[0] : rows;
        // The last device is the last to pick from its part, and the first to filter it.
        const std::size_t home = align(work, {&keys}, keys.size).back().queue_index;
        m_sample = allocated(work, m_key, {{0, count, home}});
        m_origins = allocated(work, type_of<cl_uint>(), {{0, count, home}});
        map(work,
            zipped(kernel_tuple_of({&m_key, &type_of<index>()}),
                   {resolved(work, strided(keys, 0, std::int64_t(m_step), count)), positions()}),
            zipped(m_key, {m_sample, m_origins}));
        sort_columns(work, {m_sample, m_origins}, before);
    }

    /// The rank in the sample that the row of rank `rank` is unlikely to pass, by `deviations`.
    index sample_rank(index rank, double deviations) const
    {
        const double expected = double(rank) / double(m_step);
        const double variance = expected * (1 - double(rank) / double(m_rows.size));
        return index(std::clamp(expected + deviations * (std::sqrt(variance) + 1), 0.0,
                                double(m_sample.size - 1)));
    }

    index samples() const { return m_sample.size; }

    pivot pivot_at(index rank) const
    {
        const operand both =
            host_temporary(m_work, type_of<cl_uchar>(), m_key.size + sizeof(cl_uint));
        start_transfer(m_work, as_bytes(m_sample.slice(rank, 1)), both);
        start_transfer(m_work, as_bytes(m_origins.slice(rank, 1)), both.from(m_key.size));
        m_work.wait();
        const auto origin =
            from_bytes<cl_uint>(bytes(both.data->host + m_key.size, sizeof(cl_uint)));
        return {bytes(both.data->host, m_key.size), m_step * origin};
    }

    scan_job filter(std::initializer_list<condition> conditions) const
    {
        scan_job job;
        job.keys = m_rows;
        job.test = test_of(conditions);
        return job;
    }

    /// The rows that meet all conditions, in their order and on their devices. About `ranks` of the
    /// sample do.
    operand where(std::initializer_list<condition> conditions, index ranks) const
    {
        // With room for the results, a GPU needs one pass.
        const index expected = (ranks + 4 * index(std::sqrt(double(ranks))) + 8) * m_step;
        layout rooms = ownership(m_work, {&m_rows}, m_rows.size, footprint_of(*m_rows.element));
        for (piece &each : rooms) {
            each.size = std::min(each.size, expected);
        }
        destination out(allocated(m_work, *m_rows.element, by_queue(m_work, rooms)),
                        destination::kind::replaced);
        compact(m_work, filter(conditions), out);
        return out.data;
    }

private:
    /// The comparator by which `sort_columns` really orders, which differs for NaN.
    static callable as_sorted(const type &key, const callable &before)
    {
        const auto numbers = find_numeric_order(key, before);
        if (!numbers || key.form != type::kind::floating) {
            return before;
        }
        const std::string bits = "as_" + unsigned_type(key.size).name;
        callable by_bits = numbers->before;
        by_bits.expression = by_bits.on(bits + "($0)", bits + "($1)");
        return by_bits;
    }

    callable test_of(std::initializer_list<condition> conditions) const
    {
        callable test = m_before;
        test.expression = "(1";
        for (const condition &each : conditions) {
            const std::string key = add_element(m_work, test, m_key, each.limit->key);
            // Before a pivot's position its equivalents precede it, and from there on they do not.
            const std::string position = test.add_value(each.limit->position);
            test.expression += each.precedes ? " & !!" : " & !";
            test.expression += "($1 < " + position + " ? !" + m_before.on(key, m_key_text) + " : " +
                               m_before.on(m_key_text, key) + ")";
        }
        test.expression += ")";
        return test;
    }

    call &m_work;
    const operand &m_rows;
    const type &m_key;
    std::string m_key_text;
    callable m_before;
    index m_step;
    operand m_sample;
    /// Where each of the sorted sample was in it.
    operand m_origins;
};

BOOST_COMPUTE_DISTRIBUTED_DECL
std::vector<operand> select_first(call &work, const operand &rows, bool has_values,
                                  const callable &before, index count)
{
    operand candidates = rows.slice(0, count != 0 ? rows.size : 0);
    if (count != 0 && rows.size >= fewest_to_select && count < rows.size / 2 &&
        !before.has_effects()) {
        if (has_values) {
            candidates.inputs = {without_effects(work, rows.inputs[0]),
                                 without_effects(work, rows.inputs[1])};
        } else {
            candidates = without_effects(work, rows);
        }
        const selector sample(work, candidates, has_values, before, 16384);
        for (index rank = sample.sample_rank(count, 4); rank < sample.samples();
             rank = 4 * rank + 1) {
            const selector::pivot limit = sample.pivot_at(rank);
            if (operand found = sample.where({{&limit, true}}, rank); found.size >= count) {
                candidates = std::move(found);
                break;
            }
        }
    }
    std::vector<operand> columns = sorted_columns(work, candidates, has_values, before);
    for (operand &each : columns) {
        each = each.slice(0, count);
    }
    return columns;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void select_nth(call &work, const operand &keys, const callable &before, index nth,
                destination &out)
{
    // The keys before `open`, and those after it in reverse order of their parts, are in place.
    std::vector<operand> front;
    std::vector<operand> back;
    operand open = without_effects(work, keys);
    // One GPU moves the first of those within the range, once the others are out of the way.
    const auto device = sole_device(work, {&keys});
    const bool has_one_gpu = device && work.wants_gpu_kernels(*device) && keys.is_stored() &&
                             keys.is_writable() && out.form == destination::kind::given;
    boost::optional<scan_job> lowest;
    const index fewest = std::max(fewest_to_select, keys.size / 32);
    for (bool shrinks = !before.has_effects(); shrinks && open.size >= fewest;) {
        const selector sample(work, open, false, before, 65536);
        const index low_rank = sample.sample_rank(nth, -4);
        const index high_rank = sample.sample_rank(nth, 4);
        const selector::pivot low = sample.pivot_at(low_rank);
        const selector::pivot high = sample.pivot_at(high_rank);
        std::vector<operand> classes{
            sample.where({{&low, false}, {&high, true}}, high_rank - low_rank),
            sample.where({{&low, false}, {&high, false}}, sample.samples() - high_rank)};
        const index lows = open.size - classes[0].size - classes[1].size;
        if (has_one_gpu && open.size == keys.size && nth >= lows) {
            lowest = sample.filter({{&low, true}});
            nth -= lows;
        } else {
            classes.insert(classes.begin(), sample.where({{&low, true}}, low_rank));
        }
        auto own = classes.begin();
        for (; nth >= own->size; ++own) {
            nth -= own->size;
            front.push_back(*own);
        }
        back.insert(back.end(), classes.rbegin(), std::make_reverse_iterator(own + 1));
        // A comparator that is no strict weak order might never get further.
        shrinks = own->size < open.size - open.size / 8;
        open = *own;
    }
    front.push_back(sorted_columns(work, open, false, before)[0]);
    front.insert(front.end(), back.rbegin(), back.rend());
    const operand rest = end_to_end(work, front);
    if (!lowest) {
        map(work, rest, out);
        return;
    }
    // Once the range is written, nothing may build or allocate. A copy within a device does not.
    destination whole(keys);
    compact(work, std::move(*lowest), whole);
    start_transfer(work, rest, keys.from(keys.size - rest.size));
    work.wait();
}

} // namespace boost::compute::distributed::detail

#endif
