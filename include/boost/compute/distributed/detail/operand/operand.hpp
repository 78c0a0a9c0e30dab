// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_OPERAND_OPERAND_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_OPERAND_OPERAND_HPP

#include <boost/compute/distributed/detail/operand/callable.hpp>

#include <memory>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// OpenCL lets one allocation take at least a quarter of a device's memory, so this many buffers
/// hold the largest vector.
inline constexpr std::size_t joined_buffers = 4;

/// A sequence that kernels can read, and perhaps write, with its C++ type erased. It is a tree:
/// the leaves are memory or positions, and the other nodes compute from their inputs.
struct operand
{
    enum class kind
    {
        stored,   ///< Element i is element `offset + i` of `data`.
        position, ///< Element i is `offset + i`.
        applied,  ///< Element i is `function` of element i of each input.
        zipped,   ///< Element i is the tuple of element i of each input.
        // No kernel sees these two; `resolved` replaces them.
        strided, ///< Element i is element `offset + i * step` of `source`, which is stored.
        permuted ///< Element i is the element of `source` whose index is element i of the input.
    };

    kind form = kind::zipped;
    const type *element = nullptr;
    index size = 0;
    index offset = 0;
    std::shared_ptr<const storage> data;
    std::shared_ptr<const callable> function;
    std::vector<operand> inputs;
    /// Set for a leaf in up to `joined_buffers` buffers of one device, which a kernel takes all at
    /// once; see `join_buffers`.
    bool joined = false;
    /// Set if it was `resolved` from memory that writing to it would not reach.
    bool stands_in = false;
    /// It wraps around if it is negative.
    index step = 1;
    /// For an applied node, this is memory that its function reads at other positions.
    std::shared_ptr<const operand> source = {};

    bool is_stored() const { return form == kind::stored; }

    bool is_on_host() const { return is_stored() && data->host != nullptr; }

    bool is_writable() const;

    bool has_effects() const;

    /// Whether it has doubles in memory, or computes with them where floats would not do.
    bool needs_doubles() const;

    /// Calls `visit` on each leaf that is memory, from left to right.
    template<class Visitor>
    void for_each_leaf(const Visitor &visit) const
    {
        if (data) {
            visit(*this);
        }
        for (const operand &each : inputs) {
            each.for_each_leaf(visit);
        }
    }

    /// The size of the largest element in memory; 1 if there is none.
    index widest() const;

    /// The `count` elements from `begin`.
    operand slice(index begin, index count) const &;
    operand slice(index begin, index count) &&;

    /// All elements from `begin`.
    operand from(index begin) const
    {
        return slice(begin, size == unbounded ? size : size - begin);
    }

private:
    void narrow(index begin, index count);
};

inline operand stored(const type &element, std::shared_ptr<const storage> data, index size)
{
    return {operand::kind::stored, &element, size, 0, std::move(data), nullptr, {}};
}

operand positions();

/// `{first, second}`, without the copies that a list in braces makes.
std::vector<operand> two_inputs(operand first, operand second);

operand zipped(const type &tuple, std::vector<operand> inputs);

/// The function's result is converted to `result`.
operand applied(const type &result, callable function, std::vector<operand> inputs);

/// An output that keeps nothing.
operand discarded(const type &element);

operand converted(const type &to, operand input);

operand constant(const type &element, bytes value);

template<class T>
operand constant(const T &value)
{
    return constant(stored_type_of<T>(), to_bytes(value));
}

/// `first`, `first + 1` and so on. Integers wrap around.
template<class T>
operand counting(const T &first)
{
    const type &element = type_of<T>();
    callable function;
    function.expression = function.add_value(first) + " + ";
    function.expression +=
        element.form == type::kind::integer ? "$0" : convert("$0", type_of<index>(), element);
    return applied(element, std::move(function), {positions()});
}

/// The bytes of stored elements that are in one buffer, or on the host.
operand as_bytes(const operand &elements);

/// Host memory, which `owner` keeps alive if the user does not.
operand on_host(const type &element, const void *first, index size,
                std::shared_ptr<const void> owner = nullptr);

/// Host memory of the call's own, with the given elements.
operand host_copy(call &work, const type &element, bytes elements);

operand host_temporary(call &work, const type &element, index size);

/// Scratch memory in one buffer on one device queue. `size` is not zero.
operand on_queue(call &work, std::size_t target, const type &element, index size);

/// The same in a buffer that the call has borrowed.
operand in_scratch(call &work, std::size_t target, const type &element, index size,
                   const std::shared_ptr<const bc::buffer> &loan);

/// Device memory, laid out as `shares`.
operand allocated(call &work, const type &element, const layout &shares,
                  lifetime how_long = lifetime::call);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/operand/operand.ipp>
#endif

#endif
