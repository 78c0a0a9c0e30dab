// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_FOR_EACH_PART_HPP
#define BOOST_COMPUTE_DISTRIBUTED_FOR_EACH_PART_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <cstddef>
#include <utility>

namespace boost::compute::distributed {

/// The elements of a range that are in one buffer, as `for_each_part` hands them out.
template<class T>
class part
{
public:
    /// The queue of the device that holds the elements.
    compute::command_queue &get_queue() const { return *m_queue; }

    /// The buffer, in which the elements start at `begin().get_index()`.
    const compute::buffer &get_buffer() const { return m_buffer; }

    /// \{
    /// The ends of the elements, for Boost.Compute's own algorithms.
    compute::buffer_iterator<T> begin() const { return {m_buffer, m_first}; }
    compute::buffer_iterator<T> end() const { return {m_buffer, m_first + m_size}; }
    /// \}

    /// The number of elements.
    std::size_t size() const { return m_size; }

    /// The index that the first element has in the whole vector.
    std::size_t offset() const { return m_offset; }

private:
    friend detail::access;

    part(detail::access, compute::command_queue &queue, const detail::segment &home,
         std::size_t offset, std::size_t size)
        : m_queue(&queue), m_buffer(home.buffer), m_first(home.in_buffer(offset)), m_size(size),
          m_offset(offset)
    {}

    compute::command_queue *m_queue;
    compute::buffer m_buffer;
    std::size_t m_first;
    std::size_t m_size;
    std::size_t m_offset;
};

namespace detail {

struct for_each_part_algorithm
{
    static constexpr const char *name = "for_each_part";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, function, queue)");

    template<class Iterator, class Function>
    static void run(call &work, const input<Iterator> &range, Function &function)
    {
        const operand &data = range.data;
        if (!data.is_stored() || data.is_on_host() || data.stands_in) {
            refuse(work.name(), "the range must be a vector or a slice of one");
        }
        work.forbid_recording("its function runs on the host");
        check_reachable(work, data, data.size);
        for_each_segment(data, data.size, [&](const segment &home, index begin, index end) {
            if (!home.is_local()) {
                return;
            }
            const std::size_t queue_index = queue_index_of(work, home);
            work.commands().adopt(queue_index, [&] {
                const auto each = access::make<part<value_t<Iterator>>>(
                    work.at(queue_index).queue, home, data.offset + begin, end - begin);
                function(each);
            });
        });
        work.wait();
    }
};

} // namespace detail

/// `for_each_part(first, last, function, queue)` calls the C++ function `function(part)` for each
/// `part` of the range that has elements, in order, on the caller's thread. `function` may enqueue
/// its own kernels on the part's queue. They run concurrently, and are complete when the call
/// returns or throws. Under MPI, each rank is shown its own parts.
inline constexpr detail::front_end<detail::for_each_part_algorithm> for_each_part{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::for_each_part_algorithm> for_each_part_async{};

} // namespace boost::compute::distributed

#endif
