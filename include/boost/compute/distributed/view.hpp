// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_VIEW_HPP
#define BOOST_COMPUTE_DISTRIBUTED_VIEW_HPP

#include <boost/compute/distributed/iterator.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>

namespace boost::compute::distributed {

/// A range that is computed inside the kernels that use it, and allocates nothing on a device.
/// `T` is `const` if it cannot be written. The functions in `views` make them.
///
/// A view keeps the vectors under it alive, as they were laid out when it was made, and holds the
/// values that its function's constants and captures had then. Host memory under it must outlive
/// it.
template<class T>
class view
{
public:
    /// \{
    /// The types of a standard container.
    using value_type = std::remove_const_t<T>;
    using size_type = std::size_t;
    using difference_type = std::ptrdiff_t;
    using iterator = distributed::iterator<T>;
    /// \}

    /// The number of elements.
    size_type size() const noexcept { return m_state ? m_state->size : 0; }

    /// Whether there are none.
    bool empty() const noexcept { return size() == 0; }

    /// \{
    /// The ends of the view.
    iterator begin() const noexcept
    {
        return detail::access::make<iterator>(detail::cursor{m_state, 0});
    }
    iterator end() const noexcept { return begin() + static_cast<difference_type>(size()); }
    /// \}

    /// One element, through the queue of the first vector under the view.
    typename iterator::reference operator[](size_type i) const
    {
        return begin()[static_cast<difference_type>(i)];
    }

private:
    friend detail::access;

    view(detail::access, detail::operand data)
        : m_state(std::make_shared<const detail::operand>(std::move(data)))
    {
        if (m_state->size > detail::index(PTRDIFF_MAX)) {
            detail::refuse<std::length_error>(
                "views", std::to_string(m_state->size) + " elements are more than iterators count");
        }
    }

    std::shared_ptr<const detail::operand> m_state;
};

} // namespace boost::compute::distributed

#endif
