// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_PROGRAM_PROGRAM_CACHE_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_PROGRAM_PROGRAM_CACHE_IPP

#include <boost/compute/distributed/detail/runtime/program/program_cache.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>

#include <algorithm>
#include <memory>
#include <mutex>
#include <string>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
std::shared_ptr<program> program_cache::entry(std::string_view key)
{
    const std::lock_guard<std::mutex> lock(m_mutex);
    auto place = m_slots.find(key);
    if (place == m_slots.end()) {
        place = m_slots.emplace(key, slot{std::make_shared<program>()}).first;
    }
    slot &found = place->second;
    found.last_use = ++m_clock;
    if (m_slots.size() > capacity) {
        m_slots.erase(
            std::min_element(m_slots.begin(), m_slots.end(), [](const auto &a, const auto &b) {
                return a.second.last_use < b.second.last_use;
            }));
    }
    return found.value;
}

} // namespace boost::compute::distributed::detail

#endif
