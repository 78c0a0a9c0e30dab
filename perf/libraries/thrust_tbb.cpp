// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "backends/host.hpp"
#include "libraries/thrust.hpp"
#include "workloads/all.hpp"

namespace perf {
namespace {

struct thrust_on_tbb : thrust_library<host_backend>
{
    using thrust_library::thrust_library;

    static constexpr const char *name = "Thrust/TBB";
    static constexpr role part = role::rival;
};

const entrant<thrust_on_tbb, reduce_by_key_family, sort_family, sort_by_key_family>
    thrust_tbb_entered;

} // namespace
} // namespace perf
