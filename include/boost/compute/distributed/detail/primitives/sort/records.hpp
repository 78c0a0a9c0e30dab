// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SORT_RECORDS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SORT_RECORDS_HPP

#include <boost/compute/distributed/detail/codegen/kernel.hpp>
#include <boost/compute/distributed/detail/codegen/order.hpp>
#include <boost/compute/distributed/detail/exchange/staging.hpp>
#include <boost/compute/distributed/detail/range/overlap.hpp>

#include <string>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// Keys, and optionally values that move with them.
class records
{
public:
    /// The keys, or the keys and the values.
    explicit records(std::vector<operand> columns)
    {
        const type &key = *columns[0].element;
        m_all = zipped(key, std::move(columns));
    }

    /// All columns, to be laid out or moved. No kernel reads this as one element.
    const operand &all() const { return m_all; }

    const operand &keys() const { return m_all.inputs[0]; }
    const operand &values() const { return m_all.inputs[1]; }
    bool has_values() const { return m_all.inputs.size() == 2; }
    index size() const { return m_all.size; }

    index key_size() const { return keys().element->size; }
    index value_size() const { return has_values() ? values().element->size : 0; }

    records slice(index begin, index count) const
    {
        return records(m_all.slice(begin, count).inputs);
    }

    records with_room_on(call &work, std::size_t queue_index, staged_leaves which) const
    {
        return records(detail::with_room_on(work, queue_index, m_all, which).inputs);
    }

    /// The bindings of a kernel that moves these to `to`.
    kernel_bindings moved_to(const records &to) const
    {
        kernel_bindings bindings;
        bindings.input("key", keys()).output("keys", to.keys(), *keys().element);
        if (has_values()) {
            bindings.input("value", values()).output("values", to.values(), *values().element);
        }
        return bindings;
    }

    /// The settings that such kernels share. `DC_EACH` unrolls a loop over registers. On a CPU it
    /// does not, since that gains nothing and slows the build.
    std::string settings(const device_info &device) const
    {
        return define("DC_PAYLOAD", has_values()) +
               (device.cpu ? "#define DC_EACH\n" : "#define DC_EACH DC_UNROLL\n");
    }

private:
    operand m_all;
};

/// Throws if two columns share memory, which could not hold both results.
inline void check_columns_apart(const call &work, const operand &all)
{
    std::vector<operand> leaves;
    all.for_each_leaf([&](const operand &leaf) {
        for (const operand &other : leaves) {
            if (find_overlap(leaf, other, all.size) != overlap::none) {
                refuse(work.name(), "two of the ranges to sort overlap");
            }
        }
        leaves.push_back(leaf);
    });
}

/// Has kernels move the values as bits, and the keys too if they are compared by their bits.
inline void move_as_bits(std::vector<operand> &columns, bool keys_too)
{
    for (std::size_t i = keys_too ? 0 : 1; i < columns.size(); ++i) {
        columns[i] = as_bits(columns[i]);
    }
}

} // namespace boost::compute::distributed::detail

#endif
