// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CORE_SHORT_LIST_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CORE_SHORT_LIST_HPP

#include <boost/config.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <initializer_list>
#include <type_traits>
#include <vector>

namespace boost::compute::distributed::detail {

/// A list of plain values that allocates only when it grows beyond `Near`. A short call makes
/// dozens of lists before its kernel can start. Boost's `small_vector` would do, at a cost in build
/// time for every file that includes the library.
template<class T, std::size_t Near>
class short_list
{
    static_assert(std::is_trivially_copyable_v<T>);

public:
    // NOLINTNEXTLINE(modernize-use-equals-default): that would let `{}` zero the unused room.
    short_list() {}

    short_list(std::initializer_list<T> values) { append(values.begin(), values.size()); }

    template<class Iterator>
    short_list(Iterator first, Iterator last)
    {
        std::copy(first, last, extend(static_cast<std::size_t>(last - first)));
    }

    short_list(const short_list &other) { append(other.data(), other.size()); }

    short_list &operator=(const short_list &other)
    {
        if (this != &other) {
            m_size = 0;
            append(other.data(), other.size());
        }
        return *this;
    }

    ~short_list() = default;

    const T *data() const { return m_first; }
    std::size_t size() const { return m_size; }
    const T *begin() const { return m_first; }
    const T *end() const { return m_first + m_size; }
    const T &operator[](std::size_t i) const { return m_first[i]; }

    /// Adds `count` elements, which the caller must then write, and returns the first of them.
    T *extend(std::size_t count)
    {
        if (m_size + count > m_capacity) {
            make_room(2 * (m_size + count));
        }
        m_size += count;
        return m_first + (m_size - count);
    }

    void append(const T *first, std::size_t count) { std::copy_n(first, count, extend(count)); }
    void push_back(T value) { *extend(1) = value; }

private:
    BOOST_NOINLINE void make_room(std::size_t capacity)
    {
        std::vector<T> larger(capacity);
        std::copy(begin(), end(), larger.begin());
        m_far.swap(larger);
        m_first = m_far.data();
        m_capacity = capacity;
    }

    std::array<T, Near> m_near;
    std::vector<T> m_far;
    T *m_first = m_near.data();
    std::size_t m_size = 0;
    std::size_t m_capacity = Near;
};

} // namespace boost::compute::distributed::detail

#endif
