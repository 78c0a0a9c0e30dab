// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_REPLICATED_HPP
#define BOOST_COMPUTE_DISTRIBUTED_REPLICATED_HPP

#include <boost/compute/distributed/copy.hpp>
#include <boost/compute/distributed/detail/exchange/replicate.hpp>

#include <cstddef>
#include <initializer_list>
#include <vector>

namespace boost::compute::distributed {

/// A small table with a copy on every device of a queue. A `BOOST_COMPUTE_CLOSURE` that captures
/// it sees its own device's copy, as a pointer to constant elements. It must fit in one allocation
/// on each device. Copies of a table share their memory until one is assigned to.
template<class T>
class replicated
{
public:
    /// \{
    /// The types of a standard container.
    using value_type = T;
    using size_type = std::size_t;
    /// \}

    /// A copy of any range that `copy` can read.
    template<class Iterator>
    replicated(Iterator first, Iterator last, const execution_policy &policy)
    {
        assign(first, last, policy);
    }

    /// The same from a range.
    template<class Range, class = std::enable_if_t<detail::is_range<const Range>>>
    replicated(const Range &values, const execution_policy &policy)
        : replicated(std::begin(values), std::end(values), policy)
    {}

    /// The same from a list.
    replicated(std::initializer_list<T> values, const execution_policy &policy)
        : replicated(values.begin(), values.end(), policy)
    {}

    /// Replaces the contents. Closures that captured the table see the new ones from their next
    /// use.
    template<class Iterator>
    void assign(Iterator first, Iterator last, const execution_policy &policy)
    {
        const auto old = m_state.owners;
        std::tie(m_state, m_size) =
            detail::call::perform("replicated", policy, [&](detail::call &work) {
                work.forbid_recording("it makes a new table");
                const auto range = detail::make_input<Iterator>(work, first, last);
                detail::check_table(work, detail::type_of<T>(), range.size());
                const detail::operand table =
                    detail::host_temporary(work, detail::type_of<T>(), range.size());
                T *host = reinterpret_cast<T *>(table.data->host);
                detail::copy_algorithm::run(work, range, host);
                return std::pair(detail::replicate(work, table, detail::lifetime::vector),
                                 range.size());
            });
        for (const auto &each : old) {
            each->mark_replaced();
        }
    }

    /// The number of elements.
    size_type size() const noexcept { return m_size; }

    /// Whether there are none.
    bool empty() const noexcept { return m_size == 0; }

    /// The copy for queue `i`, for a kernel of the user's own. Null if the table is empty, or the
    /// queue is another rank's.
    const compute::buffer &get_buffer(size_type i) const
    {
        detail::check_index("replicated", i, m_state.copies.size());
        return m_state.copies[i].buffer;
    }

private:
    friend detail::access;

    detail::callable::capture m_state;
    size_type m_size = 0;
};

namespace detail {

template<class T>
struct capturer<replicated<T>>
{
    static std::string add(callable &target, const replicated<T> &table)
    {
        target.add_type<neighbourhood<T>>();
        return target.add(access::state(table));
    }
};

} // namespace detail

} // namespace boost::compute::distributed

#endif
