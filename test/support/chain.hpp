// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_TEST_SUPPORT_CHAIN_HPP
#define BOOST_COMPUTE_DISTRIBUTED_TEST_SUPPORT_CHAIN_HPP

#include "data.hpp"

#include <array>
#include <cstdint>
#include <random>
#include <sstream>
#include <vector>

/// A few sequences of random sizes and layouts, and a copy of each for the standard library. It
/// draws operands from them, which may overlap in any way.
template<class T>
class chain
{
public:
    /// The same positions of a sequence and of its copy.
    struct range
    {
        dc::view<T> ours;
        T *first;
        T *last;

        std::size_t size() const { return last - first; }
        std::ptrdiff_t offset(const dc::iterator<T> &at) const { return at - ours.begin(); }
        std::vector<T> values() const { return {first, last}; }
    };

    chain(const rig &where, std::uint64_t seed, std::size_t longest)
        : q(where), m_engine(seed), m_longest(longest),
          // Sums then neither round nor overflow.
          m_largest(std::clamp<std::size_t>((1 << 22) / longest, 1, 100))
    {
        m_vectors.resize(m_copies.size() - 1, dc::vector<T>(q));
        for (std::size_t i = 0; i < m_copies.size(); ++i) {
            renew(i, draw_size());
        }
    }

    /// A number from 0 to `most`. The standard's distributions differ between libraries.
    std::size_t draw(std::size_t most) { return m_engine() % (most + 1); }

    T draw_value() { return T(int(draw(2 * m_largest)) - int(m_largest)); }

    /// All or some of any sequence.
    range draw_range()
    {
        const std::size_t i = draw(m_vectors.size());
        const std::size_t size = m_copies[i].size();
        return range_of(i, draw(1) == 0 ? size : draw(size));
    }

    /// `size` elements, which an earlier range had, from any sequence that is long enough.
    range draw_range(std::size_t size)
    {
        std::size_t i = draw(m_vectors.size());
        while (m_copies[i].size() < size) {
            i = (i + 1) % m_copies.size();
        }
        return range_of(i, size);
    }

    /// Has `write(view)` put `expected` anywhere, and return its end.
    template<class Write>
    void expect_in_range(const std::vector<T> &expected, const Write &write)
    {
        const range out = draw_range(expected.size());
        BOOST_TEST((write(out.ours) == out.ours.end()));
        std::copy(expected.begin(), expected.end(), out.first);
    }

    /// The same with `write(into(vector))`.
    template<class Write>
    void expect_in_vector(const std::vector<T> &expected, const Write &write)
    {
        const std::size_t i = draw(m_vectors.size() - 1);
        m_story << " into " << i;
        write(dc::into(m_vectors[i]));
        m_copies[i] = expected;
    }

    /// Gives a vector other weights, another size, or both.
    void lay_out_anew()
    {
        const std::size_t i = draw(m_vectors.size() - 1);
        m_story << ' ' << i;
        if (draw(1) == 0) {
            m_vectors[i].rebalance(q, draw_weights());
        } else {
            const T value = draw_value();
            m_copies[i].resize(draw_size(), value);
            m_vectors[i].resize(m_copies[i].size(), value, q);
        }
    }

    void begin_step(const char *name) { m_story << "\n      " << name; }

    /// Compares all sequences with their copies, and replaces those whose values have grown.
    bool end_step()
    {
        for (std::size_t i = 0; i < m_copies.size(); ++i) {
            const auto result = same(is_host(i) ? m_host : to_host(m_vectors[i], q), m_copies[i]);
            if (!result) {
                BOOST_ERROR("sequence " << i << ": " << result.message() << m_story.str());
                return false;
            }
            const auto is_large = [&](T x) { return std::abs(double(x)) > double(m_largest); };
            if (m_copies[i].size() > m_longest ||
                (sizeof(T) > 1 && std::any_of(m_copies[i].begin(), m_copies[i].end(), is_large))) {
                renew(i, draw_size());
            }
        }
        return true;
    }

    const rig &q;

private:
    bool is_host(std::size_t i) const { return i == m_vectors.size(); }

    /// Often small, and often next to a power of two.
    std::size_t draw_size()
    {
        const std::size_t size = draw(3) == 0 ? draw(m_longest >> draw(12)) : draw(m_longest);
        std::size_t power = 1;
        while (2 * power < size) {
            power *= 2;
        }
        return draw(2) == 0 ? power + draw(2) - 1 : size;
    }

    dc::weight_function draw_weights()
    {
        std::vector<double> weights(q.get_queue().size());
        for (double &each : weights) {
            each = draw(3) == 0 ? 0 : double(draw(1000)) / 7;
        }
        weights[draw(weights.size() - 1)] += 1;
        return draw(2) == 0 ? dc::weight_function() : dc::fixed_weights(weights);
    }

    /// Fills a sequence with runs of equal values.
    void renew(std::size_t i, std::size_t size)
    {
        const std::size_t run = (std::size_t(1) << draw(4) * draw(3)) - 1;
        T value = draw_value();
        m_copies[i].resize(size);
        for (T &each : m_copies[i]) {
            each = value = draw(run) == 0 ? draw_value() : value;
        }
        if (is_host(i)) {
            m_host = m_copies[i];
        } else {
            m_vectors[i] = dc::vector<T>(m_copies[i], q, draw_weights());
        }
    }

    range range_of(std::size_t i, std::size_t size)
    {
        const std::size_t begin = draw(2) == 0 ? 0 : draw(m_copies[i].size() - size);
        m_story << ' ' << i << '[' << begin << ", " << begin + size << ')';
        return {is_host(i) ? dc::views::slice(m_host, begin, begin + size)
                           : dc::views::slice(m_vectors[i], begin, begin + size),
                m_copies[i].data() + begin, m_copies[i].data() + begin + size};
    }

    std::mt19937_64 m_engine;
    std::size_t m_longest;
    std::size_t m_largest;
    std::vector<dc::vector<T>> m_vectors;
    /// The last sequence is the host's.
    std::vector<T> m_host;
    std::array<std::vector<T>, 4> m_copies;
    std::ostringstream m_story;
};

#endif
