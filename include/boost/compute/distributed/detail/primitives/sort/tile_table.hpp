// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SORT_TILE_TABLE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SORT_TILE_TABLE_HPP

#include <boost/compute/distributed/detail/exchange/staging.hpp>

#include <algorithm>
#include <array>
#include <vector>

namespace boost::compute::distributed::detail {

/// What a sort's kernel needs to know about one tile. It is a `uint4` there.
using table_entry = std::array<cl_uint, 4>;

inline void add_entry(std::vector<table_entry> &table, index x, index y, index z, index w)
{
    // A temporary would be loaded whole just after its words were stored, which stalls a processor.
    table.emplace_back() = {cl_uint(x), cl_uint(y), cl_uint(z), cl_uint(w)};
}

/// Starts to copy a table to a device queue. The `entries` must outlive the copy.
inline operand upload_table(call &work, std::size_t queue_index,
                            const std::vector<table_entry> &entries)
{
    const type &word = type_of<cl_uint>();
    operand table = on_queue(work, queue_index, word, 4 * std::max<std::size_t>(entries.size(), 1));
    start_transfer(work, on_host(word, entries.data(), 4 * entries.size()), table);
    return table;
}

} // namespace boost::compute::distributed::detail

#endif
