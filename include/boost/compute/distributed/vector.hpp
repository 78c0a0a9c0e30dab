// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_VECTOR_HPP
#define BOOST_COMPUTE_DISTRIBUTED_VECTOR_HPP

#include <boost/compute/distributed/copy.hpp>
#include <boost/compute/distributed/detail/container/vector/vector_changes.hpp>
#include <boost/compute/distributed/detail/container/vector/vector_edits.hpp>
#include <boost/compute/distributed/detail/container/vector/vector_stand_in.hpp>
#include <boost/compute/distributed/detail/container/vector/vector_values.hpp>
#include <boost/compute/distributed/iterator.hpp>
#include <boost/compute/distributed/view.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <ostream>
#include <type_traits>
#include <utility>
#include <vector>

namespace boost::compute::distributed {

/// An array whose parts, in order, are buffers on the devices of a queue.
///
/// There is one part per queue, possibly empty, and more only where a device's share exceeds its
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
    /// \{
    /// The types of a standard container.
    using value_type = T;
    using size_type = std::size_t;
    using difference_type = std::ptrdiff_t;
    using iterator = distributed::iterator<T>;
    using const_iterator = distributed::iterator<const T>;
    using reference = distributed::reference<T>;
    using const_reference = T;
    using reverse_iterator = std::reverse_iterator<iterator>;
    using const_reverse_iterator = std::reverse_iterator<const_iterator>;
    /// \}

    /// An empty vector on no device, with no parts.
    vector() = default;

    /// An empty vector on the devices of a queue.
    explicit vector(const execution_policy &policy, weight_function weights = {})
        : vector(size_type(0), policy, std::move(weights))
    {}

    /// `count` elements whose values are unspecified, as in Boost.Compute.
    vector(size_type count, const execution_policy &policy, weight_function weights = {})
    {
        construct(policy, std::move(weights), [&](detail::call &work, const weight_function &by) {
            return detail::new_elements(work, detail::stored_type_of<T>(), count, by);
        });
    }

    /// Makes `count` copies of `value`.
    vector(size_type count, const T &value, const execution_policy &policy,
           weight_function weights = {})
    {
        construct(policy, std::move(weights), [&](detail::call &work, const weight_function &by) {
            return detail::copied_elements(work, detail::constant(value).slice(0, count), by);
        });
    }

    /// A copy of any range that `copy` can read.
    template<class Iterator, class = if_iterator<Iterator>>
    vector(Iterator first, Iterator last, const execution_policy &policy,
           weight_function weights = {})
    {
        construct(policy, std::move(weights), [&](detail::call &work, const weight_function &by) {
            return detail::copied_elements<T>(work, first, last, by);
        });
    }

    /// A copy of a host vector.
    template<class Allocator>
    vector(const std::vector<T, Allocator> &host, const execution_policy &policy,
           weight_function weights = {})
        : vector(host.begin(), host.end(), policy, std::move(weights))
    {}

    /// The elements of a view.
    template<class U>
    vector(const view<U> &range, const execution_policy &policy, weight_function weights = {})
        : vector(range.begin(), range.end(), policy, std::move(weights))
    {}

    /// A copy of a list.
    vector(std::initializer_list<T> values, const execution_policy &policy,
           weight_function weights = {})
        : vector(values.begin(), values.end(), policy, std::move(weights))
    {}

    /// A copy on the same devices, with the same layout.
    vector(const vector &other)
    {
        const contents old = other.settled();
        if (old.elements) {
            construct(old.elements->data->home->get(), old.weights,
                      [&](detail::call &work, const weight_function &) {
                          return detail::copied_elements(work, *old.elements);
                      });
        }
    }

    /// A copy on the devices of another queue, which need share no context with the original.
    vector(const vector &other, const execution_policy &policy, weight_function weights = {})
    {
        const contents old = other.settled();
        construct(policy, std::move(weights), [&](detail::call &work, const weight_function &by) {
            return detail::copied_elements(
                work, detail::readable(work, detail::stored_type_of<T>(), old), by);
        });
    }

    /// \cond
    // These only report a forgotten queue.
    template<
        class... Arguments, class = detail::if_no_policy<Arguments...>,
        class = std::enable_if_t<sizeof...(Arguments) != 0>,
        class = std::enable_if_t<sizeof...(Arguments) != 1 || ((std::is_integral_v<Arguments> ||
                                                                detail::has_data<Arguments>)&&...)>>
    explicit vector(const Arguments &...)
    {
        detail::forgotten_queue<Arguments...>();
    }

    template<class... Arguments, class = detail::if_no_policy<Arguments...>>
    void resize(const Arguments &...)
    {
        detail::forgotten_queue<Arguments...>();
    }

    template<class... Arguments, class = detail::if_no_policy<Arguments...>>
    void assign(const Arguments &...)
    {
        detail::forgotten_queue<Arguments...>();
    }

    template<class... Arguments, class = detail::if_no_policy<Arguments...>>
    void push_back(const Arguments &...)
    {
        detail::forgotten_queue<Arguments...>();
    }

    template<class... Arguments, class = detail::if_no_policy<Arguments...>>
    void pop_back(const Arguments &...)
    {
        detail::forgotten_queue<Arguments...>();
    }

    template<class... Arguments, class = detail::if_no_policy<Arguments...>>
    void reserve(const Arguments &...)
    {
        detail::forgotten_queue<Arguments...>();
    }

    template<class... Arguments, class = detail::if_no_policy<Arguments...>>
    void shrink_to_fit(const Arguments &...)
    {
        detail::forgotten_queue<Arguments...>();
    }

    template<class... Arguments, class = detail::if_no_policy<Arguments...>>
    iterator insert(const Arguments &...)
    {
        return detail::forgotten_queue<Arguments...>();
    }

    template<class... Arguments, class = detail::if_no_policy<Arguments...>>
    iterator erase(const Arguments &...)
    {
        return detail::forgotten_queue<Arguments...>();
    }
    /// \endcond

    /// Leaves `other` empty, with no parts.
    vector(vector &&other) noexcept { swap(other); }

    /// Takes the elements, layout and devices of `other`.
    vector &operator=(vector other) noexcept
    {
        swap(other);
        if (other.m_state) {
            other.m_state->current().mark_replaced();
        }
        return *this;
    }

    /// The number of elements.
    size_type size() const noexcept { return start().size(); }

    /// Whether there are none.
    bool empty() const noexcept { return size() == 0; }

    /// \{
    /// The ends of the whole vector.
    iterator begin() noexcept { return detail::access::make<iterator>(start()); }
    iterator end() noexcept { return detail::access::make<iterator>(stop()); }
    const_iterator begin() const noexcept { return cbegin(); }
    const_iterator end() const noexcept { return cend(); }

    const_iterator cbegin() const noexcept { return detail::access::make<const_iterator>(start()); }

    const_iterator cend() const noexcept { return detail::access::make<const_iterator>(stop()); }

    reverse_iterator rbegin() noexcept { return reverse_iterator(end()); }
    reverse_iterator rend() noexcept { return reverse_iterator(begin()); }
    const_reverse_iterator rbegin() const noexcept { return crbegin(); }
    const_reverse_iterator rend() const noexcept { return crend(); }
    const_reverse_iterator crbegin() const noexcept { return const_reverse_iterator(cend()); }
    const_reverse_iterator crend() const noexcept { return const_reverse_iterator(cbegin()); }
    /// \}

    /// \{
    /// One element. These all throw `std::out_of_range` if there is no such element.
    reference at(size_type i) { return begin()[checked(i)]; }
    T at(size_type i) const { return begin()[checked(i)]; }
    reference operator[](size_type i) { return at(i); }
    T operator[](size_type i) const { return at(i); }
    reference front() { return at(0); }
    T front() const { return at(0); }
    reference back() { return at(size() - 1); }
    T back() const { return at(size() - 1); }
    /// \}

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

    /// \{
    /// As the member without `_async`, returning at once with a `future`.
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

    /// The size up to which elements can be appended with no new memory.
    size_type capacity() const { return detail::capacity_of(settled()); }

    /// Makes the capacity at least `count`. The weights divide that room, and the elements fill it
    /// from the first device on.
    void reserve(size_type count, const execution_policy &policy)
    {
        if (count > capacity()) {
            set_capacity("vector::reserve", count, policy);
        }
    }

    /// Frees the spare room, and lays the elements out by the weights.
    void shrink_to_fit(const execution_policy &policy)
    {
        set_capacity("vector::shrink_to_fit", size(), policy);
    }

    /// Appends an element, in amortised constant time. That time is a transfer's, so append many at
    /// once with `insert`.
    void push_back(const T &value, const execution_policy &policy)
    {
        insert_range("vector::push_back", cend(), &value, &value + 1, policy);
    }

    /// Removes the last element. Throws `std::out_of_range` if there is none.
    void pop_back(const execution_policy &policy)
    {
        splice("vector::pop_back", cend() - 1, cend(), policy,
               [](detail::call &) { return detail::operand(); });
    }

    /// \{
    /// Inserts before `position`, and returns the first new element. A range may be any that `copy`
    /// can read, part of this vector too. Except at the end, this builds a new vector.
    iterator insert(const_iterator position, const T &value, const execution_policy &policy)
    {
        return insert(position, &value, &value + 1, policy);
    }

    iterator insert(const_iterator position, size_type count, const T &value,
                    const execution_policy &policy)
    {
        return splice("vector::insert", position, position, policy,
                      [&](detail::call &) { return detail::constant(value).slice(0, count); });
    }

    template<class Iterator, class = if_iterator<Iterator>>
    iterator insert(const_iterator position, Iterator first, Iterator last,
                    const execution_policy &policy)
    {
        return insert_range("vector::insert", position, first, last, policy);
    }
    /// \}

    /// \{
    /// Removes elements, and returns the one that follows them. At the end no element moves, and
    /// the capacity stays. Elsewhere this builds a new vector, with no spare room.
    iterator erase(const_iterator position, const execution_policy &policy)
    {
        return erase(position, position + 1, policy);
    }

    iterator erase(const_iterator first, const_iterator last, const execution_policy &policy)
    {
        return splice("vector::erase", first, last, policy,
                      [](detail::call &) { return detail::operand(); });
    }
    /// \}

    /// \{
    /// Compares the elements as `std::vector` does, on the queue of `a`.
    friend bool operator==(const vector &a, const vector &b)
    {
        return a.size() == b.size() &&
               (a.empty() ||
                detail::compare_vectors(a.settled(), b.settled(), detail::are_equal<T>));
    }

    friend bool operator<(const vector &a, const vector &b)
    {
        return !b.empty() &&
               (a.empty() || detail::compare_vectors(a.settled(), b.settled(), detail::is_less<T>));
    }

    friend bool operator!=(const vector &a, const vector &b) { return !(a == b); }
    friend bool operator>(const vector &a, const vector &b) { return b < a; }
    friend bool operator<=(const vector &a, const vector &b) { return !(b < a); }
    friend bool operator>=(const vector &a, const vector &b) { return !(a < b); }
    /// \}

    /// Prints `[1, 2, 3]`. Of more than 20 elements it shows the first and the last ten.
    friend std::ostream &operator<<(std::ostream &out, const vector &values)
    {
        out << '[';
        if (!values.empty()) {
            detail::print_elements<T>(out, *values.start().whole);
        }
        return out << ']';
    }

    /// Frees the elements. One empty part per queue remains.
    void clear()
    {
        const contents old = settled();
        if (old.elements) {
            construct(old.elements->data->home->get(), old.weights,
                      [](detail::call &work, const weight_function &) {
                          return detail::new_elements(work, detail::stored_type_of<T>(), 0,
                                                      equal_weights);
                      });
        }
    }

    /// \{
    /// Exchanges the contents. No element moves.
    void swap(vector &other) noexcept { m_state.swap(other.m_state); }

    friend void swap(vector &a, vector &b) noexcept { a.swap(b); }
    /// \}

    /// The number of parts.
    size_type parts() const noexcept
    {
        const elements all = start().whole;
        return all ? all->data->segments.size() : 0;
    }

    /// The number of elements in part `i`. Like every member that takes a part's index, it throws
    /// `std::out_of_range`.
    size_type part_size(size_type i) const { return part(i).size; }

    /// Whether part `i` is this process's. All are, unless `mpi::join` made the queue.
    bool is_local(size_type i) const { return part(i).is_local(); }

    /// The index of the first element of part `i`.
    size_type part_start(size_type i) const { return part(i).begin; }

    /// \{
    /// The ends of part `i`, for Boost.Compute's own algorithms. They are equal if it is not local.
    compute::buffer_iterator<T> begin(size_type i) const { return {part(i).buffer, 0}; }
    compute::buffer_iterator<T> end(size_type i) const
    {
        return {part(i).buffer, is_local(i) ? part_size(i) : 0};
    }
    /// \}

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
    using elements = detail::shared_elements;
    using resizing = detail::resizing<T>;
    using assigning = detail::assigning<T>;
    using rebalancing = detail::rebalancing<T>;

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
        change_as(Change::name, policy, [&](detail::call &work, const contents &old) {
            return make(work, old, given...);
        });
    }

    template<class Make>
    void change_as(const char *name, const execution_policy &policy, const Make &make)
    {
        const contents old = settled();
        adopt(detail::call::perform(name, policy, [&](detail::call &work) {
            work.forbid_recording("it changes a vector's memory");
            return make(work, old);
        }));
    }

    void set_capacity(const char *name, size_type count, const execution_policy &policy)
    {
        change_as(name, policy, [&](detail::call &work, const contents &old) {
            return contents{detail::with_capacity(work, detail::stored_type_of<T>(), old, count),
                            old.weights};
        });
    }

    /// Puts the operand `added(call)` in the place of some elements.
    template<class Added>
    iterator splice(const char *name, const const_iterator &first, const const_iterator &last,
                    const execution_policy &policy, const Added &added)
    {
        change_as(name, policy, [&](detail::call &work, const contents &old) {
            detail::check_same_sequence(name, first, last);
            const detail::index count = detail::checked_distance(name, first, last);
            const detail::index at =
                detail::edited_position(work, old, detail::access::state(first), count);
            const detail::operand values = added(work);
            const elements result =
                detail::spliced(work, detail::stored_type_of<T>(), old, at, count, values.size);
            if (values.size != 0) {
                detail::map(work, values, result->from(at));
            }
            return contents{result, old.weights};
        });
        return begin() + static_cast<difference_type>(first.get_index());
    }

    template<class Iterator>
    iterator insert_range(const char *name, const const_iterator &position, Iterator first,
                          Iterator last, const execution_policy &policy)
    {
        return splice(name, position, position, policy, [&](detail::call &work) {
            return detail::copy_source<T>(work, detail::make_input<Iterator>(work, first, last));
        });
    }

    template<class Change, class... Arguments>
    future<void> change_async(const Change &make, const execution_policy &policy,
                              const Arguments &...given)
    {
        const auto run = [make, state = detail::ensure_state(m_state).claim()](detail::call &work,
                                                                               auto &...kept) {
            contents next = make(work, state->current(), kept...);
            work.agree();
            state->current().mark_replaced();
            state->replace(std::move(next));
        };
        return detail::defer(Change::name, policy, run, given...);
    }

    contents settled() const { return m_state ? m_state->settled() : contents(); }
    /// Calls that are pending on other queues keep the old state, and so the old contents.
    void adopt(contents next)
    {
        if (m_state) {
            m_state->current().mark_replaced();
        }
        detail::shared_contents state;
        detail::ensure_state(state).replace(std::move(next));
        m_state = std::move(state);
    }

    detail::cursor start() const noexcept
    {
        return {m_state ? m_state->settled(&contents::elements) : nullptr, 0};
    }

    detail::cursor stop() const noexcept
    {
        detail::cursor end = start();
        end.at = end.size();
        return end;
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

template<class T>
struct capturer<vector<T>>
{
    // Naming the type has reported the mistake.
    static std::string add(callable &, const vector<T> &) { return {}; }
};

} // namespace detail

} // namespace boost::compute::distributed

#endif
