// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_GRID_HISTORY_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_GRID_HISTORY_HPP

#include <boost/compute/distributed/detail/runtime/opencl.hpp>

#include <algorithm>
#include <cstddef>
#include <list>
#include <mutex>

namespace boost::compute::distributed::detail {

/// The recent launches of one context, for `profile::widens_alone`. Like PoCL, it keeps an entry
/// for each launch that was its kernel's widest so far, and forgets those unused for longest.
class grid_history
{
public:
    /// Notes a launch, and returns whether no entry was wide enough for it.
    bool widens(cl_kernel kernel, std::size_t width)
    {
        const std::lock_guard<std::mutex> lock(m_mutex);
        const auto found = std::find_if(m_recent.begin(), m_recent.end(), [&](const entry &each) {
            return each.kernel == kernel && each.width >= width;
        });
        if (found != m_recent.end()) {
            m_recent.splice(m_recent.begin(), m_recent, found);
            return false;
        }
        m_recent.push_front({kernel, width});
        if (m_recent.size() > capacity) {
            m_recent.pop_back();
        }
        return true;
    }

private:
    /// Well below PoCL's own, which all contexts share.
    static constexpr std::size_t capacity = 32;

    struct entry
    {
        cl_kernel kernel;
        std::size_t width;
    };

    std::mutex m_mutex;
    std::list<entry> m_recent;
};

} // namespace boost::compute::distributed::detail

#endif
