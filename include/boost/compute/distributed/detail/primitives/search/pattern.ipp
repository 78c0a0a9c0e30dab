// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEARCH_PATTERN_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEARCH_PATTERN_IPP

#include <boost/compute/distributed/detail/primitives/search/pattern.hpp>

#include <boost/compute/distributed/detail/codegen/handle.hpp>
#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/replicate.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/find.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/fold.hpp>
#include <boost/compute/distributed/detail/primitives/scan/scan.hpp>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// The terms of a polynomial hash modulo the prime 2^31 - 1.
inline constexpr const char *hash_terms = R"CL(
#define DC_PRIME 0x7fffffffu

// The product is congruent to theirs and below 2^32, as they are.
static ulong dc_times(ulong dc_a, ulong dc_b)
{
    const ulong dc_product = dc_a * dc_b;
    const ulong dc_folded = (dc_product & DC_PRIME) + (dc_product >> 31);
    return (dc_folded & DC_PRIME) + (dc_folded >> 31);
}

// Row r of `dc_powers` has the base to the power of k * 2^(10 * r), for each k below 2^10.
static ulong dc_times_power(ulong dc_factor, ulong dc_exponent, __global const uint *dc_powers)
{
    for (; dc_exponent != 0; dc_exponent >>= 10, dc_powers += 1024)
        dc_factor = dc_times(dc_factor, dc_powers[dc_exponent & 1023]);
    return dc_factor;
}

static ulong dc_stir(ulong dc_bits)
{
    dc_bits = (dc_bits ^ dc_bits >> 31) * 0x9e3779b97f4a7c15ul;
    return dc_bits ^ dc_bits >> 29;
}
)CL";

/// Looks for places where a few of the pattern's elements fit, and then compares the whole. A text
/// that has many such places is hashed instead.
class pattern_search
{
public:
    pattern_search(call &work, const operand &text, const operand &pattern, occurrence wanted)
        : m_work(work), m_element(*text.element), m_text(fit_for_passes(text)),
          m_pattern(fit_for_passes(pattern)), m_wanted(wanted), m_end(text.size - pattern.size + 1)
    {}

    index run()
    {
        std::vector<index> offsets;
        for (index k = 0; k < 4; ++k) {
            offsets.push_back(std::min(k, m_pattern.size - 1));
        }
        for (std::size_t round = 1; round <= 3; ++round) {
            const index at = next_with(offsets);
            if (at == m_text.size || m_pattern.size <= offsets.size()) {
                return at;
            }
            // The element that ruled this place out may rule out others.
            offsets[round] = first_difference(m_text.slice(at, m_pattern.size));
            if (offsets[round] == m_pattern.size) {
                return at;
            }
        }
        // A pattern with NaN is nowhere, though its hash may be everywhere.
        return first_difference(m_pattern) == m_pattern.size ? by_hashes() : m_text.size;
    }

private:
    static constexpr index prime = 0x7fffffff;

    operand fit_for_passes(const operand &data) const
    {
        bool copies = data.has_effects();
        data.for_each_leaf([&](const operand &leaf) { copies = copies || leaf.is_on_host(); });
        return copies ? copy_to_devices(m_work, data) : data;
    }

    index first_difference(const operand &place) const
    {
        return find_first(m_work, {place, m_pattern},
                          negated(from_expression(equal_by_parts(m_element, "$0", "$1"))));
    }

    /// The next place that passes a test of `inputs`, which are indexed by place, else the text's
    /// size. It and those on the way to it are not looked at again.
    index next(std::vector<operand> inputs, const callable &test)
    {
        const index size = m_end - m_begin;
        for (operand &each : inputs) {
            each = each.slice(m_begin, size);
        }
        const bool forwards = m_wanted == occurrence::first;
        const index at = m_begin + (forwards ? find_first : find_last)(m_work, inputs, test);
        if (at == m_end) {
            return m_text.size;
        }
        (forwards ? m_begin : m_end) = forwards ? at + 1 : at;
        return at;
    }

    index next_with(const std::vector<index> &offsets)
    {
        const bytes values = read_elements(m_work, m_pattern, offsets);
        callable test = from_expression("(1");
        std::vector<operand> inputs;
        for (std::size_t k = 0; k < offsets.size(); ++k) {
            const std::string value = add_element(
                m_work, test, m_element, values.substr(k * m_element.size, m_element.size));
            test.expression += " & " + equal_by_parts(m_element, "$" + std::to_string(k), value);
            inputs.push_back(m_text.from(offsets[k]));
        }
        test.expression += ")";
        return next(std::move(inputs), test);
    }

    callable::capture powers_of_base() const
    {
        bytes table;
        index base = 950706376;
        for (int row = 0; row < 5; ++row) {
            index power = 1;
            for (int k = 0; k < 1024; ++k, power = power * base % prime) {
                table += to_bytes(cl_uint(power));
            }
            base = power;
        }
        return replicate(m_work, host_copy(m_work, type_of<cl_uint>(), std::move(table)),
                         lifetime::call);
    }

    operand terms_of(const operand &data, const callable::capture &powers) const
    {
        callable term;
        term.types = {&m_element};
        term.expression = term.add_definition("dc_times_power", hash_terms) + "(";
        term.expression += term.add_definition(
            "dc_hash_element", "static ulong dc_hash_element(" + m_element.alias() +
                                   " x0)\n{\n    ulong h = 0;\n" +
                                   hash_by_parts(&m_element, m_element.name, "x0", "dc_stir") +
                                   "    return dc_stir(h) >> 32;\n}\n");
        term.expression += "($0), $1, " + term.add(powers) + ")";
        return applied(type_of<index>(), std::move(term), {data, positions()});
    }

    index by_hashes()
    {
        const callable::capture powers = powers_of_base();
        scan_job job;
        job.values = terms_of(m_text, powers);
        job.op = erase<index, index>(bc::plus<index>());
        const index whole = *fold<index>(m_work, terms_of(m_pattern, powers), job.op);
        // Element i is the sum of the terms before position i.
        layout shares = ownership(m_work, {&m_text}, m_text.size);
        ++shares.back().size;
        const operand sums = allocated(m_work, type_of<index>(), shares);
        map(m_work, constant(index(0)).slice(0, 1), sums);
        destination after_first(sums.from(1));
        scan(m_work, std::move(job), after_first);

        callable test;
        const std::string times_power = test.add_definition("dc_times_power", hash_terms);
        test.expression =
            "(($1 - $0) % DC_PRIME == " + times_power + "(" + test.add_value(whole % prime);
        test.expression += ", $2, " + test.add(powers) + ") % DC_PRIME)";
        while (true) {
            const index at = next({sums, sums.from(m_pattern.size), positions()}, test);
            if (at == m_text.size ||
                first_difference(m_text.slice(at, m_pattern.size)) == m_pattern.size) {
                return at;
            }
        }
    }

    call &m_work;
    const type &m_element;
    operand m_text;
    operand m_pattern;
    occurrence m_wanted;
    /// The places that are still possible.
    index m_begin = 0;
    index m_end;
};

BOOST_COMPUTE_DISTRIBUTED_DECL
index find_pattern(call &work, const operand &text, const operand &pattern, occurrence wanted)
{
    return pattern.size <= text.size ? pattern_search(work, text, pattern, wanted).run()
                                     : text.size;
}

/// What a stretch amounts to: the first and the last position at which the test fails, and the
/// first at which a long enough run begins between those. Each is UINT_MAX if there is none.
inline constexpr const char *run_join = R"CL(
static uint4 dc_join_runs(uint4 dc_a, uint4 dc_b, uint dc_count)
{
    const bool dc_meets = max(dc_a.y, dc_b.x) != UINT_MAX && dc_b.x - dc_a.y > dc_count;
    return (uint4)(min(dc_a.x, dc_b.x), max((int)dc_a.y, (int)dc_b.y),
                   min(min(dc_a.z, dc_b.z), dc_meets ? dc_a.y + 1 : UINT_MAX), 0);
}
)CL";

/// `find_run` by one fold, in a time that does not depend on the values.
inline index fold_runs(call &work, const operand &values, callable test, index count)
{
    constexpr index longest_window = index(1) << 31;
    test.expression += " ? (uint4)(UINT_MAX) : (uint4)((uint)$1, (uint)$1, UINT_MAX, 0)";
    callable join;
    join.expression = join.add_definition("dc_join_runs", run_join) + "($0, $1, ";
    join.expression += join.add_value(cl_uint(std::min(count, longest_window))) + ")";
    // The run that reaches the window begins at `start`.
    index start = 0;
    for (index done = 0; done < values.size && count <= values.size - start;) {
        const index window =
            std::min({values.size - done, std::max(index(1) << 20, 15 * done), longest_window});
        const operand states =
            applied(type_of<bc::uint4_>(), test, {values.slice(done, window), positions()});
        const bc::uint4_ found = *fold<bc::uint4_>(work, states, join);
        const bool fails = found[0] != cl_uint(-1);
        if (done + (fails ? found[0] : window) - start >= count) {
            return start;
        }
        if (found[2] != cl_uint(-1)) {
            return done + found[2];
        }
        start = fails ? done + found[1] + 1 : start;
        done += window;
    }
    return count <= values.size - start ? start : values.size;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
index find_run(call &work, const operand &values, callable test, index count)
{
    if (count > values.size) {
        return values.size;
    }
    // A CPU cannot vectorise the fold, but it can the search for a short run, before which no long
    // one begins. That reads each element several times, so they must be cheap to read.
    constexpr index short_run = 8;
    const auto on_cpus = [&] {
        const layout pieces = ownership(work, {&values}, values.size);
        return std::all_of(pieces.begin(), pieces.end(), [&](const piece &each) {
            return !work.wants_gpu_kernels(each.queue_index);
        });
    };
    index skipped = 0;
    if (values.is_stored() && !values.is_on_host() && values.element->size <= 8 && on_cpus()) {
        const index places = values.size - count + 1;
        std::vector<operand> inputs;
        callable all = test;
        all.expression = "(1";
        for (index k = 0; k < short_run; ++k) {
            inputs.push_back(values.slice(std::min(k, count - 1), places));
            all.expression += " & " + test.on("$" + std::to_string(k));
        }
        all.expression += ")";
        skipped = find_first(work, inputs, std::move(all));
        if (skipped == places || count <= short_run) {
            return skipped == places ? values.size : skipped;
        }
    }
    return skipped + fold_runs(work, values.from(skipped), std::move(test), count);
}

} // namespace boost::compute::distributed::detail

#endif
