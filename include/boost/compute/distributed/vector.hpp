// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_VECTOR_HPP
#define BOOST_COMPUTE_DISTRIBUTED_VECTOR_HPP

#include <boost/compute/distributed/copy.hpp>
#include <boost/compute/distributed/detail/driver/relayout.hpp>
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
///
/// While an asynchronous call that changes the size or layout is pending, the members that look at
/// the vector wait for it. Passing the whole vector to a further asynchronous call does not.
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
    {
        construct(policy, std::move(weights), [&](detail::call &work, const weight_function &by) {
            return allocate(work, count, by);
        });
    }

    /// `count` copies of `value`.
    vector(size_type count, const T &value, const execution_policy &policy,
           weight_function weights = {})
    {
        construct(policy, std::move(weights), [&](detail::call &work, const weight_function &by) {
            return copy_of(work, detail::constant(value).slice(0, count), by);
        });
    }

    /// A copy of any range that `copy` can read.
    template<class Iterator, class = if_iterator<Iterator>>
    vector(Iterator first, Iterator last, const execution_policy &policy,
           weight_function weights = {})
    {
        construct(policy, std::move(weights), [&](detail::call &work, const weight_function &by) {
            return copy_of(work, first, last, by);
        });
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
    vector(const vector &other)
    {
        const contents old = other.settled();
        if (old.elements) {
            const detail::storage &memory = *old.elements->data;
            construct(memory.home->get(), old.weights,
                      [&](detail::call &work, const weight_function &) {
                          const detail::layout same(memory.segments.begin(), memory.segments.end());
                          elements copy = share(detail::allocated(work, detail::type_of<T>(), same,
                                                                  detail::lifetime::vector));
                          detail::map(work, *old.elements, *copy);
                          return copy;
                      });
        }
    }

    /// A copy on the devices of another queue, which need share no context with the original.
    vector(const vector &other, const execution_policy &policy, weight_function weights = {})
    {
        const contents old = other.settled();
        construct(policy, std::move(weights), [&](detail::call &work, const weight_function &by) {
            return copy_of(work, readable(work, old), by);
        });
    }

    /// Leaves `other` empty, with no parts.
    vector(vector &&other) noexcept { swap(other); }

    vector &operator=(vector other) noexcept
    {
        swap(other);
        return *this;
    }

    size_type size() const noexcept { return start().size(); }
    bool empty() const noexcept { return size() == 0; }

    iterator begin() noexcept { return detail::access::make<iterator>(start()); }
    iterator end() noexcept { return begin() + static_cast<difference_type>(size()); }
    const_iterator begin() const noexcept { return cbegin(); }
    const_iterator end() const noexcept { return cend(); }

    const_iterator cbegin() const noexcept { return detail::access::make<const_iterator>(start()); }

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
        change(resizing{count, boost::none}, policy);
    }

    /// The same, with `value` in the new elements.
    void resize(size_type count, const T &value, const execution_policy &policy)
    {
        change(resizing{count, value}, policy);
    }

    /// Replaces the contents with `count` copies of `value`.
    void assign(size_type count, const T &value, const execution_policy &policy)
    {
        change(assigning(), policy, count, value);
    }

    /// Replaces the contents with a copy of a range, which may be part of this vector.
    template<class Iterator, class = if_iterator<Iterator>>
    void assign(Iterator first, Iterator last, const execution_policy &policy)
    {
        change(assigning(), policy, first, last);
    }

    /// Lays the elements out anew, on this queue or another. Only those that change their device
    /// travel, and a part that keeps its first element and over half its size keeps its buffer.
    void rebalance(const execution_policy &policy, weight_function weights = {})
    {
        change(rebalancing{std::move(weights)}, policy);
    }

    /// \name The same, returning at once
    /// \{
    future<void> resize_async(size_type count, const execution_policy &policy)
    {
        return change_async(resizing{count, boost::none}, policy);
    }

    future<void> resize_async(size_type count, const T &value, const execution_policy &policy)
    {
        return change_async(resizing{count, value}, policy);
    }

    future<void> assign_async(size_type count, const T &value, const execution_policy &policy)
    {
        return change_async(assigning(), policy, count, value);
    }

    template<class Iterator, class = if_iterator<Iterator>>
    future<void> assign_async(Iterator first, Iterator last, const execution_policy &policy)
    {
        return change_async(assigning(), policy, first, last);
    }

    future<void> rebalance_async(const execution_policy &policy, weight_function weights = {})
    {
        return change_async(rebalancing{std::move(weights)}, policy);
    }
    /// \}

    /// Frees the elements. One empty part a queue remains.
    void clear()
    {
        const contents old = settled();
        if (old.elements) {
            construct(old.elements->data->home->get(), old.weights,
                      [](detail::call &work, const weight_function &) {
                          return allocate(work, 0, equal_weights);
                      });
        }
    }

    void swap(vector &other) noexcept { m_state.swap(other.m_state); }

    friend void swap(vector &a, vector &b) noexcept { a.swap(b); }

    /// The number of parts.
    size_type parts() const noexcept
    {
        const elements all = start().whole;
        return all ? all->data->segments.size() : 0;
    }

    /// The number of elements in part `i`. Like all that take a part, throws `std::out_of_range`.
    size_type part_size(size_type i) const { return part(i).size; }

    /// Whether part `i` is this process's. All are, unless `mpi::join` made the queue.
    bool is_local(size_type i) const { return part(i).is_local(); }

    /// The index of the first element of part `i`.
    size_type part_start(size_type i) const { return part(i).begin; }

    /// The ends of part `i`, for Boost.Compute's own algorithms. They are equal if it is not local.
    compute::buffer_iterator<T> begin(size_type i) const { return {part(i).buffer, 0}; }
    compute::buffer_iterator<T> end(size_type i) const
    {
        return {part(i).buffer, is_local(i) ? part_size(i) : 0};
    }

    /// The buffer of part `i`. It may be longer than the part, and null if the part is empty or not
    /// local.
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

    using contents = detail::contents;
    using elements = std::shared_ptr<const detail::operand>;

    // Each change makes new contents from the old, so that a failure leaves those.

    struct resizing
    {
        static constexpr const char *name = "vector::resize";

        size_type count;
        boost::optional<T> value;

        contents operator()(detail::call &work, const contents &old) const
        {
            const elements result = allocate(work, count, weights_for(work, old));
            const detail::operand before = readable(work, old);
            const detail::index kept = std::min<detail::index>(count, before.size);
            detail::map(work, before.slice(0, kept), *result);
            if (value) {
                detail::map(work, detail::constant(*value).slice(0, count - kept),
                            result->from(kept));
            }
            return {result, old.weights};
        }
    };

    struct assigning
    {
        static constexpr const char *name = "vector::assign";

        contents operator()(detail::call &work, const contents &old, size_type count,
                            const T &value) const
        {
            return {copy_of(work, detail::constant(value).slice(0, count), weights_for(work, old)),
                    old.weights};
        }

        template<class Iterator, class = if_iterator<Iterator>>
        contents operator()(detail::call &work, const contents &old, Iterator first,
                            Iterator last) const
        {
            return {copy_of(work, first, last, weights_for(work, old)), old.weights};
        }
    };

    struct rebalancing
    {
        static constexpr const char *name = "vector::rebalance";

        weight_function weights;

        contents operator()(detail::call &work, const contents &old) const
        {
            const detail::operand before = readable(work, old);
            return {share(detail::laid_out_anew(
                        work, before, detail::divide(work, before.size, sizeof(T), weights))),
                    weights};
        }
    };

    template<class Make>
    void construct(const execution_policy &policy, weight_function weights, const Make &make)
    {
        elements made = detail::call::perform(
            "vector", policy, [&](detail::call &work) { return make(work, weights); });
        adopt({std::move(made), std::move(weights)});
    }

    template<class Change, class... Arguments>
    void change(const Change &make, const execution_policy &policy, const Arguments &...given)
    {
        const contents old = settled();
        adopt(detail::call::perform(Change::name, policy,
                                    [&](detail::call &work) { return make(work, old, given...); }));
    }

    template<class Change, class... Arguments>
    future<void> change_async(const Change &make, const execution_policy &policy,
                              const Arguments &...given)
    {
        const auto run = [make, state = detail::revived(m_state).claim()](detail::call &work,
                                                                          auto &...kept) {
            contents next = make(work, state->current(), kept...);
            work.agree();
            state->replace(std::move(next));
        };
        return detail::defer(Change::name, policy, run, given...);
    }

    static elements share(detail::operand data)
    {
        return std::make_shared<const detail::operand>(std::move(data));
    }

    static elements allocate(detail::call &work, size_type count, const weight_function &weights)
    {
        return share(detail::allocated(work, detail::type_of<T>(),
                                       detail::divide(work, count, sizeof(T), weights),
                                       detail::lifetime::vector));
    }

    static elements copy_of(detail::call &work, const detail::operand &from,
                            const weight_function &weights)
    {
        elements result = allocate(work, from.size, weights);
        detail::map(work, from, *result);
        return result;
    }

    template<class Iterator>
    static elements copy_of(detail::call &work, Iterator first, Iterator last,
                            const weight_function &weights)
    {
        const auto range = detail::make_input<Iterator>(work, first, last);
        elements result = allocate(work, range.size(), weights);
        auto target = detail::access::make<iterator>(detail::cursor{result, 0});
        detail::copy_algorithm::run(work, range, target);
        return result;
    }

    /// The elements, made readable for a call on any queue.
    static detail::operand readable(detail::call &work, const contents &old)
    {
        const detail::cursor first{old.elements, 0};
        if (first.size() != 0) {
            const command_queue home = old.elements->data->home->get();
            if (home != work.queue()) {
                work.admit(home);
            }
        }
        return detail::device_iterator<iterator>::from(detail::access::make<iterator>(first));
    }

    /// The weights that the vector was given, unless they were for another number of devices.
    static weight_function weights_for(const detail::call &work, const contents &old)
    {
        const bool fit =
            old.elements && old.elements->data->segments.back().lane + 1 == work.queue().size();
        return fit ? old.weights : nullptr;
    }

    contents settled() const { return m_state ? m_state->settled() : contents(); }
    void adopt(contents next) { detail::revived(m_state).replace(std::move(next)); }

    detail::cursor start() const noexcept
    {
        return {m_state ? m_state->settled(&contents::elements) : nullptr, 0};
    }

    const detail::segment &part(size_type i) const
    {
        detail::check_index("vector", i, parts());
        return start().whole->data->segments[i];
    }

    difference_type checked(size_type i) const
    {
        if (const elements all = start().whole; i >= size()) {
            const auto fail = [&](auto &&...) { detail::check_index("vector", i, size()); };
            // Other ranks may have a good index, and be waiting for this one.
            all && all->data->segments[0].group != 0
                ? detail::call::perform("vector", all->data->home->get(), fail)
                : fail();
        }
        return static_cast<difference_type>(i);
    }

    detail::shared_contents m_state;
};

namespace detail {

/// Stands for a vector in an asynchronous call, which sees what the calls before it left there.
/// `T` is `const` if the vector was.
template<class T>
struct vector_stand_in
{
    using value_type = std::remove_const_t<T>;
    using iterator = distributed::iterator<T>;

    iterator begin() const
    {
        return access::make<iterator>(cursor{m_state ? m_state->current().elements : nullptr, 0});
    }

    iterator end() const
    {
        const iterator first = begin();
        return first + static_cast<std::ptrdiff_t>(access::state(first).size());
    }

    shared_contents m_state;
};

template<class T>
inline constexpr bool has_retainer<vector<T>> = true;

template<class T>
struct retainer<vector<T>>
{
    static vector_stand_in<T> keep(vector<T> &given) { return {access::state(given)}; }
    static vector_stand_in<T> keep(vector<T> &&given) { return {access::state(given)}; }
    static vector_stand_in<const T> keep(const vector<T> &given) { return {access::state(given)}; }
};

template<class T>
struct retainer<replacement<vector<T>>>
{
    static replacement<vector_stand_in<T>> keep(const replacement<vector<T>> &given)
    {
        const auto stand_in = std::make_shared<vector_stand_in<T>>(
            vector_stand_in<T>{revived(access::state(*given.target)).claim()});
        return {stand_in.get(), stand_in};
    }
};

} // namespace detail

} // namespace boost::compute::distributed

#endif
