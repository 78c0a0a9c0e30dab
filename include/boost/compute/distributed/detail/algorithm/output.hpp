// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_ALGORITHM_OUTPUT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_ALGORITHM_OUTPUT_HPP

#include <boost/compute/distributed/detail/algorithm/contents.hpp>
#include <boost/compute/distributed/detail/algorithm/input.hpp>
#include <boost/compute/distributed/detail/range/destination.hpp>

#include <cstring>
#include <iterator>
#include <memory>
#include <set>
#include <tuple>
#include <type_traits>

// Turns whatever a user passes as an output into a destination, and gives the end iterator back.

namespace boost::compute::distributed::detail {

/// What `into` returns.
template<class Vector>
struct replacement
{
    Vector *target;

    /// Owns `target` where that stands in for the vector in an asynchronous call.
    std::shared_ptr<Vector> stand_in = {};
};

/// What `into` returns for several vectors.
template<class... Vectors>
struct zipped_replacement
{
    std::tuple<replacement<Vectors>...> columns;
};

/// `place`, or scratch memory that will be written through to it.
inline destination device_destination(const call &work, operand place)
{
    if (is_direct(work, place)) {
        return place;
    }
    destination scratch(on_host(*place.element, nullptr, place.size), destination::kind::buffered);
    scratch.on_devices = true;
    return scratch;
}

/// `Produced` is the type that the algorithm computes. It is used where the output has no element
/// type, as with `back_inserter`. With `HostConverts`, it is also used for every scalar type on the
/// host.
template<class Operand, class Produced, bool HostConverts = false>
class output
{
    using iterator_type = iterator_t<Operand>;
    using named = value_t<iterator_type>;

    static constexpr bool on_device = device_iterator<iterator_type>::value;
    static constexpr bool discards = std::is_same_v<iterator_type, bc::discard_iterator>;
    static constexpr bool converts =
        HostConverts && !on_device && std::is_arithmetic_v<named> && std::is_arithmetic_v<Produced>;

public:
    using value_type =
        std::conditional_t<std::is_void_v<named> || discards || converts, Produced, named>;

    output(call &work, Operand &given)
        : m_work(work), m_first(detail::first_of(given)), m_target(open(work, given))
    {}

    destination &target() { return m_target; }

    /// Delivers the written elements to the user's output, and returns their end.
    iterator_type finish()
    {
        const index size = m_target.data.size;
        if constexpr (on_device) {
            if (m_target.on_devices) {
                write_through(m_work, m_target.data, device_iterator<iterator_type>::from(m_first));
            }
        }
        if constexpr (on_device || direct) {
            return m_first + static_cast<std::ptrdiff_t>(size);
        } else {
            bytes one(sizeof(value_type), '\0');
            for (index i = 0; i < size; ++i, ++m_first) {
                std::memcpy(one.data(), m_target.data.data->host + i * sizeof(value_type),
                            one.size());
                if constexpr (converts) {
                    *m_first = static_cast<named>(from_bytes<value_type>(one));
                } else {
                    *m_first = from_bytes<value_type>(one);
                }
            }
            return m_first;
        }
    }

private:
    static constexpr bool direct = [] {
        if constexpr (on_device) {
            return false;
        } else {
            return is_contiguous<Operand>() && std::is_same_v<named, value_type>;
        }
    }();

    destination open(const call &work, Operand &given) const
    {
        static_assert(!is_read_only<iterator_type>, "this output is read-only");
        index room = unbounded;
        if constexpr (is_range<Operand>) {
            room = detail::range_length(work.name(), given, m_first);
        }
        if constexpr (on_device) {
            operand rest = device_iterator<iterator_type>::from(m_first);
            if (!rest.is_writable()) {
                refuse(work.name(), "the output is computed, and cannot be written");
            }
            room = std::min(room, rest.size);
            return device_destination(work, std::move(rest).slice(0, room));
        } else if constexpr (direct) {
            // The iterator may be an end, which must not be dereferenced.
            const value_type *first = nullptr;
            if constexpr (std::is_pointer_v<iterator_type>) {
                first = m_first;
            } else if (room != 0) {
                first = m_first.operator->();
            }
            return on_host(stored_type_of<value_type>(), first, first != nullptr ? room : 0);
        } else {
            return {on_host(stored_type_of<value_type>(), nullptr, room),
                    destination::kind::buffered};
        }
    }

    call &m_work;

    iterator_type m_first;
    destination m_target;
};

template<class Vector, class Produced, bool HostConverts>
class output<replacement<Vector>, Produced, HostConverts>
{
public:
    using value_type = typename Vector::value_type;

    output(call &work, const replacement<Vector> &given)
        : m_work(work), m_vector(*given.target),
          m_target(device_iterator<typename Vector::iterator>::from(m_vector.begin()),
                   destination::kind::replaced)
    {
        work.forbid_recording(
            "`into` gives a vector a new size and new memory; write through an iterator");
        m_target.vector = &ensure_state(access::state(m_vector));
    }

    destination &target() { return m_target; }

    typename Vector::iterator finish()
    {
        m_work.agree();
        async_state<contents> &state = ensure_state(access::state(m_vector));
        state.current().mark_replaced();
        state.replace({std::make_shared<const operand>(m_target.data), state.current().weights});
        return m_vector.end();
    }

private:
    call &m_work;
    Vector &m_vector;
    destination m_target;
};

template<class Vector, class Produced, bool HostConverts>
class output<const replacement<Vector>, Produced, HostConverts>
    : public output<replacement<Vector>, Produced, HostConverts>
{
    using output<replacement<Vector>, Produced, HostConverts>::output;
};

template<class... Vectors, class Produced, bool HostConverts>
class output<zipped_replacement<Vectors...>, Produced, HostConverts>
{
public:
    using value_type = boost::tuple<typename Vectors::value_type...>;

    output(call &work, const zipped_replacement<Vectors...> &given)
        : m_columns(std::apply(
              [&](const auto &...each) {
                  return columns(output<replacement<Vectors>, void>(work, each)...);
              },
              given.columns)),
          m_target(zipped(type_of<value_type>(), {}), destination::kind::replaced)
    {
        std::set<const void *> distinct;
        for_each_column([&](auto &column) {
            m_target.data.inputs.push_back(column.target().data);
            m_target.data.size = std::min(m_target.data.size, column.target().data.size);
            distinct.insert(m_target.vector = column.target().vector);
        });
        if (distinct.size() != sizeof...(Vectors)) {
            refuse(work.name(), "two of the vectors of `into` are the same");
        }
    }

    destination &target() { return m_target; }

    /// Returns the end of a zip of the vectors.
    iterator<value_type> finish()
    {
        auto next = m_target.data.inputs.begin();
        for_each_column([&](auto &column) {
            column.target().data = *next++;
            column.finish();
        });
        return access::make<iterator<value_type>>(
            cursor{std::make_shared<const operand>(m_target.data), m_target.data.size});
    }

private:
    using columns = std::tuple<output<replacement<Vectors>, void>...>;

    template<class Visitor>
    void for_each_column(const Visitor &visit)
    {
        std::apply([&](auto &...each) { (visit(each), ...); }, m_columns);
    }

    columns m_columns;
    destination m_target;
};

template<class... Vectors, class Produced, bool HostConverts>
class output<const zipped_replacement<Vectors...>, Produced, HostConverts>
    : public output<zipped_replacement<Vectors...>, Produced, HostConverts>
{
    using output<zipped_replacement<Vectors...>, Produced, HostConverts>::output;
};

/// The type in which an output takes `Produced` values.
template<class Operand, class Produced>
using output_t = typename output<Operand, Produced>::value_type;

/// The element type of an iterator, or `Otherwise` for one that discards and so has none.
template<class Iterator, class Otherwise = char>
using written_t =
    std::conditional_t<std::is_void_v<value_t<Iterator>>, Otherwise, value_t<Iterator>>;

/// An algorithm's first input as an output, for those that work in place.
template<class Iterator>
output<iterator_pair<Iterator>, written_t<Iterator>> as_output(call &work,
                                                               const input<Iterator> &range)
{
    iterator_pair<Iterator> whole{range.first, range.at(range.size())};
    return {work, whole};
}

/// The elements of an input in a form that a primitive may change in place.
inline operand changeable(call &work, const operand &data)
{
    return data.stands_in ? copy_to_devices(work, data) : data;
}

/// Writes such elements back, unless they are the user's own.
template<class Output>
void finish_in_place(Output &out, const operand &changed)
{
    if (out.target().form == destination::kind::buffered) {
        out.target().data = changed;
        out.finish();
    }
}

} // namespace boost::compute::distributed::detail

#endif
