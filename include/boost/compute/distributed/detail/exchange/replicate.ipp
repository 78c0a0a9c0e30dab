// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_REPLICATE_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_REPLICATE_IPP

#include <boost/compute/distributed/detail/exchange/replicate.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/transfer.hpp>

#include <algorithm>
#include <cstddef>
#include <stdexcept>
#include <string>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
void check_table(const call &work, const type &element, index size)
{
    for (std::size_t i = 0; i < work.queue_count(); ++i) {
        if (size > work.device(i).largest_allocation / element.size) {
            refuse<std::length_error>(work.name(),
                                      "a table of " + std::to_string(size) +
                                          " elements exceeds the largest allocation of device \"" +
                                          work.device(i).name + "\"");
        }
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool is_worth_replicating(const call &work, const operand &table, const operand &requests)
{
    index width = 0;
    table.for_each_leaf([&](const operand &leaf) { width += leaf.element->size; });
    for (std::size_t i = 0; i < work.queue_count(); ++i) {
        if (table.size > work.device(i).largest_allocation / table.widest()) {
            return false;
        }
    }
    return table.size * width <= requests.size * requests.element->size / work.queue_count() / 2;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
callable::capture replicate(call &work, const operand &table, lifetime how_long)
{
    check_table(work, *table.element, table.size);
    callable::capture result{table.element, {}, {}, false};
    for (std::size_t i = 0; i < work.queue_count(); ++i) {
        const device_queue &target = work.at(i);
        const auto twin =
            std::find_if(result.copies.begin(), result.copies.end(),
                         [&](const placed_buffer &each) { return each.is_on(target); });
        if (twin != result.copies.end()) {
            result.copies.push_back(*twin);
            continue;
        }
        const operand copy = allocated(work, *table.element, {{0, table.size, i}}, how_long);
        start_transfer(work, table, copy);
        result.copies.push_back(copy.data->segments[0]);
        result.owners.push_back(copy.data);
    }
    work.wait();
    return result;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::string add_element(call &work, callable &target, const type &element, bytes value)
{
    if (element.size <= 64) {
        return target.add({&element, std::move(value), {}, false});
    }
    return "(*" +
           target.add(replicate(work, host_copy(work, element, std::move(value)), lifetime::call)) +
           ")";
}

} // namespace boost::compute::distributed::detail

#endif
