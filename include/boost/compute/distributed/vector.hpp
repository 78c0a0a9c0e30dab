// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_VECTOR_HPP
#define BOOST_COMPUTE_DISTRIBUTED_VECTOR_HPP

#include <boost/compute/distributed/copy.hpp>
#include <boost/compute/distributed/iterator.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

namespace boost::compute::distributed {

/// An array whose parts, in order, are buffers on the devices of a queue.
///
/// There is one part a queue, possibly empty, and more only where a device's share exceeds its
/// largest allocation. A vector keeps its contexts and devices alive, but not the queue. Whatever
/// changes its size or layout makes its iterators invalid, and leaves it as it was if it throws.
/// Where `weights` is empty, the queue's are used.
template<class T>
class vector
{
    template<class Iterator>
    using if_iterator = std::enable_if_t<detail::is_iterator<Iterator>>;

public:
    using value_type = T;
    using size_type = std::size_t;
    using difference_type = std::ptrdiff_t;
    using iterator = distributed::iterator<T>;
    using const_iterator = distributed::iterator<const T>;
    using reference = distributed::reference<T>;
    using const_reference = T;

    /// An empty vector.
    explicit vector(const execution_policy &policy, weight_function weights = {})
        : vector(size_type(0), policy, std::move(weights))
    {}

    /// `count` elements whose values are unspecified, as in Boost.Compute.
    vector(size_type count, const execution_policy &policy, weight_function weights = {})
        : m_weights(std::move(weights))
    {
        detail::call work("vector", policy);
        m_state = allocate(work, count, m_weights);
    }

    /// `count` copies of `value`.
    vector(size_type count, const T &value, const execution_policy &policy,
           weight_function weights = {})
        : m_weights(std::move(weights))
    {
        detail::call work("vector", policy);
        m_state = copy_of(work, detail::constant(value).slice(0, count), m_weights);
    }

    /// A copy of any range that `copy` can read.
    template<class Iterator, class = if_iterator<Iterator>>
    vector(Iterator first, Iterator last, const execution_policy &policy,
           weight_function weights = {})
        : m_weights(std::move(weights))
    {
        detail::call work("vector", policy);
        m_state = copy_of(work, first, last, m_weights);
    }

    template<class Allocator>
    vector(const std::vector<T, Allocator> &host, const execution_policy &policy,
           weight_function weights = {})
        : vector(host.begin(), host.end(), policy, std::move(weights))
    {}

    vector(std::initializer_list<T> values, const execution_policy &policy,
           weight_function weights = {})
        : vector(values.begin(), values.end(), policy, std::move(weights))
    {}

    /// A copy on the same devices, with the same layout.
    vector(const vector &other) : m_weights(other.m_weights)
    {
        if (other.m_state) {
            detail::call work("vector", other.memory().home->get());
            const detail::layout same(other.memory().segments.begin(),
                                      other.memory().segments.end());
            m_state = share(
                detail::allocated(work, detail::type_of<T>(), same, detail::lifetime::vector));
            detail::map(work, *other.m_state, *m_state);
        }
    }

    /// A copy on the devices of another queue, which need share no context with the original.
    vector(const vector &other, const execution_policy &policy, weight_function weights = {})
        : m_weights(std::move(weights))
    {
        detail::call work("vector", policy);
        m_state = copy_of(work, other.contents(work), m_weights);
    }

    /// Leaves `other` empty, with no parts.
    vector(vector &&other) noexcept { swap(other); }

    vector &operator=(vector other) noexcept
    {
        swap(other);
        return *this;
    }

    size_type size() const noexcept { return m_state ? m_state->size : 0; }
    bool empty() const noexcept { return size() == 0; }

    iterator begin() noexcept { return detail::access::make<iterator>(detail::cursor{m_state, 0}); }
    iterator end() noexcept { return begin() + static_cast<difference_type>(size()); }
    const_iterator begin() const noexcept { return cbegin(); }
    const_iterator end() const noexcept { return cend(); }

    const_iterator cbegin() const noexcept
    {
        return detail::access::make<const_iterator>(detail::cursor{m_state, 0});
    }

    const_iterator cend() const noexcept { return cbegin() + static_cast<difference_type>(size()); }

    /// One element. These all throw `std::out_of_range` if there is no such element.
    reference at(size_type i) { return begin()[checked(i)]; }
    T at(size_type i) const { return begin()[checked(i)]; }
    reference operator[](size_type i) { return at(i); }
    T operator[](size_type i) const { return at(i); }
    reference front() { return at(0); }
    T front() const { return at(0); }
    reference back() { return at(size() - 1); }
    T back() const { return at(size() - 1); }

    /// Changes the size, and lays the elements out anew. New elements have unspecified values.
    void resize(size_type count, const execution_policy &policy)
    {
        resize_with(count, nullptr, policy);
    }

    /// The same, with `value` in the new elements.
    void resize(size_type count, const T &value, const execution_policy &policy)
    {
        resize_with(count, &value, policy);
    }

    /// Replaces the contents with `count` copies of `value`.
    void assign(size_type count, const T &value, const execution_policy &policy)
    {
        detail::call work("vector::assign", policy);
        m_state = copy_of(work, detail::constant(value).slice(0, count), weights_for(work));
    }

    /// Replaces the contents with a copy of a range, which may be part of this vector.
    template<class Iterator, class = if_iterator<Iterator>>
    void assign(Iterator first, Iterator last, const execution_policy &policy)
    {
        detail::call work("vector::assign", policy);
        m_state = copy_of(work, first, last, weights_for(work));
    }

    /// Frees the elements. One empty part a queue remains.
    void clear()
    {
        if (m_state) {
            detail::call work("vector::clear", memory().home->get());
            m_state = allocate(work, 0, equal_weights);
        }
    }

    void swap(vector &other) noexcept
    {
        m_state.swap(other.m_state);
        m_weights.swap(other.m_weights);
    }

    friend void swap(vector &a, vector &b) noexcept { a.swap(b); }

    /// Lays the elements out anew, on this queue or another.
    void rebalance(const execution_policy &policy, weight_function weights = {})
    {
        detail::call work("vector::rebalance", policy);
        m_state = copy_of(work, contents(work), weights);
        m_weights.swap(weights);
    }

    /// The number of parts.
    size_type parts() const noexcept { return m_state ? memory().segments.size() : 0; }

    /// The number of elements in part `i`. Like all that take a part, throws `std::out_of_range`.
    size_type part_size(size_type i) const { return part(i).size; }

    /// The index of the first element of part `i`.
    size_type part_start(size_type i) const { return part(i).begin; }

    /// The ends of part `i`, for Boost.Compute's own algorithms.
    compute::buffer_iterator<T> begin(size_type i) const { return {part(i).buffer, 0}; }
    compute::buffer_iterator<T> end(size_type i) const { return {part(i).buffer, part_size(i)}; }

    /// The buffer of part `i`. It may be longer than the part, and null if the part is empty.
    const compute::buffer &get_buffer(size_type i) const { return part(i).buffer; }

    /// The buffers of all parts.
    std::vector<compute::buffer> get_buffers() const
    {
        std::vector<compute::buffer> buffers;
        for (size_type i = 0; i < parts(); ++i) {
            buffers.push_back(get_buffer(i));
        }
        return buffers;
    }

private:
    friend detail::access;

    using state = std::shared_ptr<const detail::operand>;

    static state share(detail::operand data)
    {
        return std::make_shared<const detail::operand>(std::move(data));
    }

    static state allocate(detail::call &work, size_type count, const weight_function &weights)
    {
        return share(detail::allocated(work, detail::type_of<T>(),
                                       detail::divide(work, count, weights),
                                       detail::lifetime::vector));
    }

    static state copy_of(detail::call &work, const detail::operand &from,
                         const weight_function &weights)
    {
        state result = allocate(work, from.size, weights);
        detail::map(work, from, *result);
        return result;
    }

    template<class Iterator>
    static state copy_of(detail::call &work, Iterator first, Iterator last,
                         const weight_function &weights)
    {
        const auto range = detail::make_input<Iterator>(work, first, last);
        state result = allocate(work, range.size(), weights);
        auto target = detail::access::make<iterator>(detail::cursor{result, 0});
        detail::copy_algorithm::run(work, range, target);
        return result;
    }

    /// The elements, made readable for a call on any queue.
    detail::operand contents(detail::call &work) const
    {
        if (!empty()) {
            const command_queue home = memory().home->get();
            if (home != work.queue()) {
                work.admit(home);
            }
        }
        return detail::device_iterator<const_iterator>::from(begin());
    }

    /// The weights that this vector was given, unless they were for another number of devices.
    weight_function weights_for(const detail::call &work) const
    {
        return m_state && memory().segments.back().lane + 1 == work.queue().size() ? m_weights
                                                                                   : nullptr;
    }

    void resize_with(size_type count, const T *value, const execution_policy &policy)
    {
        detail::call work("vector::resize", policy);
        const size_type kept = std::min(count, size());
        state result = allocate(work, count, weights_for(work));
        detail::map(work, contents(work).slice(0, kept), *result);
        if (value != nullptr) {
            detail::map(work, detail::constant(*value).slice(0, count - kept), result->from(kept));
        }
        m_state = std::move(result);
    }

    const detail::storage &memory() const { return *m_state->data; }

    const detail::segment &part(size_type i) const
    {
        detail::check_index("vector", i, parts());
        return memory().segments[i];
    }

    difference_type checked(size_type i) const
    {
        detail::check_index("vector", i, size());
        return static_cast<difference_type>(i);
    }

    state m_state;
    weight_function m_weights;
};

} // namespace boost::compute::distributed

#endif
