// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CONTAINER_HASH_TABLE_TABLE_FORMAT_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CONTAINER_HASH_TABLE_TABLE_FORMAT_IPP

#include <boost/compute/distributed/detail/codegen/operators.hpp>
#include <boost/compute/distributed/detail/container/hash_table/table_format.hpp>

#include <boost/compute/distributed/detail/container/common/container_state.hpp>
#include <boost/compute/distributed/detail/container/hash_table/table.cl.hpp>
#include <boost/compute/distributed/detail/container/hash_table/table_slots.cl.hpp>
#include <boost/compute/distributed/detail/core/config.hpp>

#include <algorithm>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

namespace boost::compute::distributed::detail {

inline bool all_have_wide_atomics(const call &work)
{
    for (std::size_t i = 0; i < work.queue().size(); ++i) {
        if (!work.device(i).wide_atomics) {
            return false;
        }
    }
    return true;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
table_format::table_format(call &work, const type &key, const type *value,
                           const key_functions &functions)
    : m_key(key), m_value(value != nullptr ? *value : type_of<cl_uchar>()),
      m_functions(header_bytes / 2, {&m_key, &m_value})
{
    const index key_words = divide_up(key.size, 4);
    const index value_words = value != nullptr ? divide_up(value->size, 4) : 0;
    const bool fits =
        key.form == type::kind::integer && key_words == 1 && value_words <= 1 && !functions.equal;
    const bool wide = ((fits && value_words == 1) || (value_words == 2 && m_value.is_scalar())) &&
                      all_have_wide_atomics(work);
    m_packed = fits && (value_words == 0 || wide);
    m_adds = value != nullptr && (value_words == 1 || wide) && !sum_setting(m_value).empty();
    m_words = m_packed ? 1 + value_words
                       : round_up(2 + value_words + key_words, value_words == 2 ? 2 : 1);

    const std::string hash =
        functions.hash ? "    h = " + m_functions.add(work.name(), *functions.hash) + ";\n"
                       : hash_by_parts(&key, key.name, "x0", "dc_shard_mix");
    const std::string equal = functions.equal ? m_functions.add(work.name(), *functions.equal)
                                              : equal_by_parts(key, "x0", "x1");
    if (constants().size() > header_bytes / 2) {
        refuse<std::length_error>(work.name(), "the hash and the equality capture more than " +
                                                   std::to_string(header_bytes / 2) + " bytes");
    }
    m_settings = "#define DC_KEY " + key.alias() + "\n#define DC_VALUE " + m_value.alias() + "\n" +
                 define("DC_MAP", value != nullptr) + define("DC_KEY_WORDS", key_words) +
                 define("DC_VALUE_WORDS", value_words) + define("DC_CELL_WORDS", m_words) +
                 (m_adds ? sum_setting(m_value) : "") + m_functions.source() +
                 "DC_SHARD_FUNCTION ulong dc_table_hash(DC_SELF self, DC_KEY x0)\n{\n"
                 "    ulong h = 0;\n" +
                 hash +
                 "    return h;\n}\n"
                 "DC_SHARD_FUNCTION bool dc_table_equal(DC_SELF self, DC_KEY x0, DC_KEY x1)\n"
                 "{\n    return " +
                 equal + ";\n}\n";
    if (!m_adds && !sum_setting(m_value).empty() && value_words == 2) {
        m_settings += "DC_SHARD_FUNCTION bool concurrent_insert_or_add(DC_SELF, DC_KEY, DC_VALUE)\n"
                      "    __attribute__((unavailable(\"adding 64-bit values needs "
                      "cl_khr_int64_base_atomics, which a device of the map lacks\")));\n";
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::vector<const char *> table_format::texts() const
{
    return {kernels::slot_states, m_packed ? kernels::packed_slots : kernels::linked_slots,
            kernels::table, kernels::table_steps};
}

BOOST_COMPUTE_DISTRIBUTED_DECL
index table_format::most(const call &work, std::size_t queue_index) const
{
    const index fitting = shard::largest(work, queue_index) / (m_words * sizeof(cl_uint));
    const index spare = m_packed ? 5 : in_flight(work.device(queue_index));
    return fitting < spare ? 0 : std::min({(fitting - 5) / 2, fitting - spare, index(1000000000)});
}

} // namespace boost::compute::distributed::detail

#endif
