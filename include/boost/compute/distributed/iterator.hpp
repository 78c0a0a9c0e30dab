// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_ITERATOR_HPP
#define BOOST_COMPUTE_DISTRIBUTED_ITERATOR_HPP

#include <boost/compute/distributed/detail/algorithm/input.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <cstddef>
#include <iterator>
#include <type_traits>
#include <utility>

namespace boost::compute::distributed {

namespace detail {

/// The queue of the first vector under `data`, or null.
inline const home_queue *home_of(const operand &data)
{
    const home_queue *home = data.data     ? data.data->home.get_ptr()
                             : data.source ? home_of(*data.source)
                                           : nullptr;
    for (const operand &each : data.inputs) {
        home = home != nullptr ? home : home_of(each);
    }
    return home;
}

/// The queue for a call that names none.
inline command_queue queue_of(const char *operation, const operand &data)
{
    const home_queue *const home = home_of(data);
    if (home == nullptr) {
        refuse(operation, "this range belongs to no queue; use the iterator's read(queue)");
    }
    return home->get();
}

} // namespace detail

/// A proxy for one element on a device. Each read or assignment is a transfer that waits for what
/// was enqueued on the vector's queue before it.
template<class T>
class reference
{
public:
    /// Refers to the same element.
    reference(const reference &) = default;

    /// Reads the element.
    operator T() const { return m_state.read(m_state.own_queue()); }

    // NOLINTBEGIN(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)
    /// \{
    /// Writes the element, as for any reference.
    const reference &operator=(const T &value) const
    {
        m_state.write(value, m_state.own_queue());
        return *this;
    }

    const reference &operator=(const reference &other) const { return *this = T(other); }
    /// \}
    // NOLINTEND(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)

    /// \{
    /// Reads the element, computes on the host, and writes it back.
    template<class U>
    const reference &operator+=(const U &operand) const
    {
        T value = *this;
        return *this = value += operand;
    }
    template<class U>
    const reference &operator-=(const U &operand) const
    {
        T value = *this;
        return *this = value -= operand;
    }
    template<class U>
    const reference &operator*=(const U &operand) const
    {
        T value = *this;
        return *this = value *= operand;
    }
    template<class U>
    const reference &operator/=(const U &operand) const
    {
        T value = *this;
        return *this = value /= operand;
    }
    template<class U>
    const reference &operator%=(const U &operand) const
    {
        T value = *this;
        return *this = value %= operand;
    }
    template<class U>
    const reference &operator&=(const U &operand) const
    {
        T value = *this;
        return *this = value &= operand;
    }
    template<class U>
    const reference &operator|=(const U &operand) const
    {
        T value = *this;
        return *this = value |= operand;
    }
    template<class U>
    const reference &operator^=(const U &operand) const
    {
        T value = *this;
        return *this = value ^= operand;
    }
    template<class U>
    const reference &operator<<=(const U &operand) const
    {
        T value = *this;
        return *this = value <<= operand;
    }
    template<class U>
    const reference &operator>>=(const U &operand) const
    {
        T value = *this;
        return *this = value >>= operand;
    }
    const reference &operator++() const { return *this += 1; }
    const reference &operator--() const { return *this -= 1; }
    T operator++(int) const
    {
        const T old = *this;
        *this = T(old + 1);
        return old;
    }
    T operator--(int) const
    {
        const T old = *this;
        *this = T(old - 1);
        return old;
    }
    /// \}

    /// \{
    /// Scalars compare through their conversion; other types get these.
    template<class U = T, class = std::enable_if_t<std::is_class_v<U>>>
    bool operator==(const T &value) const
    {
        return T(*this) == value;
    }

    template<class U = T, class = std::enable_if_t<std::is_class_v<U>>>
    bool operator!=(const T &value) const
    {
        return !(*this == value);
    }
    /// \}

    /// Exchanges the two elements.
    friend void swap(const reference &a, const reference &b)
    {
        const T kept = a;
        a = b;
        b = kept;
    }

private:
    friend iterator<T>;

    explicit reference(iterator<T> at) : m_state(std::move(at)) {}

    iterator<T> m_state;
};

/// A random-access iterator over a whole vector or view. `T` is `const` if it cannot write.
/// It keeps the elements alive, and stays valid when its vector is moved or swapped.
template<class T>
class iterator
{
public:
    /// \{
    /// The types of a standard iterator.
    using iterator_category = std::random_access_iterator_tag;
    using value_type = std::remove_const_t<T>;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference =
        std::conditional_t<std::is_const_v<T>, value_type, distributed::reference<value_type>>;
    /// \}

    iterator() = default;

    /// Makes a read-only iterator of one that can write.
    template<class U, class = std::enable_if_t<std::is_same_v<const U, T> && !std::is_const_v<U>>>
    iterator(const iterator<U> &other) : m_state(detail::access::state(other))
    {}

    /// The position in the vector or view.
    std::size_t get_index() const { return m_state.at; }

    /// Reads the element. Throws `std::out_of_range` if there is none.
    value_type read(const execution_policy &policy) const
    {
        return detail::from_bytes<value_type>(
            detail::call::perform("read", policy, [&](detail::call &work) {
                work.ranks().note({m_state.at});
                return detail::read_elements(
                    work, detail::resolved(work, whole("read").slice(m_state.at, 1)), {0});
            }));
    }

    /// Writes the element. Throws `std::out_of_range` if there is none.
    void write(const value_type &value, const execution_policy &policy) const
    {
        static_assert(!std::is_const_v<T>, "this iterator is read-only");
        detail::call::perform("write", policy, [&](detail::call &work) {
            detail::write_through(
                work, detail::host_copy(work, detail::stored_type_of<T>(), detail::to_bytes(value)),
                whole("write").from(m_state.at));
        });
    }

    /// \{
    /// An element, through the queue of the vector that holds it.
    reference operator*() const
    {
        if constexpr (std::is_const_v<T>) {
            return read(own_queue());
        } else {
            return reference(*this);
        }
    }

    reference operator[](difference_type n) const { return *(*this + n); }
    /// \}

    /// \{
    /// As for any random-access iterator. No device is involved.
    iterator &operator+=(difference_type n)
    {
        m_state.at += static_cast<detail::index>(n);
        return *this;
    }

    iterator &operator-=(difference_type n) { return *this += -n; }
    iterator &operator++() { return *this += 1; }
    iterator &operator--() { return *this -= 1; }
    iterator operator++(int) { return std::exchange(*this, *this + 1); }
    iterator operator--(int) { return std::exchange(*this, *this - 1); }

    friend iterator operator+(iterator a, difference_type n) { return a += n; }
    friend iterator operator+(difference_type n, iterator a) { return a += n; }
    friend iterator operator-(iterator a, difference_type n) { return a -= n; }

    friend difference_type operator-(const iterator &a, const iterator &b)
    {
        return static_cast<difference_type>(a.m_state.at - b.m_state.at);
    }

    friend bool operator==(const iterator &a, const iterator &b)
    {
        return a.m_state.whole == b.m_state.whole && a.m_state.at == b.m_state.at;
    }

    friend bool operator!=(const iterator &a, const iterator &b) { return !(a == b); }
    friend bool operator<(const iterator &a, const iterator &b) { return a - b < 0; }
    friend bool operator>(const iterator &a, const iterator &b) { return b < a; }
    friend bool operator<=(const iterator &a, const iterator &b) { return !(b < a); }
    friend bool operator>=(const iterator &a, const iterator &b) { return !(a < b); }
    /// \}

private:
    friend detail::access;
    friend distributed::reference<value_type>;

    iterator(detail::access, detail::cursor state) : m_state(std::move(state)) {}

    const detail::operand &whole(const char *operation) const
    {
        detail::check_index(operation, m_state.at, m_state.size());
        return *m_state.whole;
    }

    command_queue own_queue() const { return detail::queue_of("iterator", whole("iterator")); }

    detail::cursor m_state;
};

} // namespace boost::compute::distributed

#endif
