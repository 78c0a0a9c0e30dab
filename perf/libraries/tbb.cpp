// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "libraries/standard.hpp"
#include "workloads/all.hpp"

#include <execution>

namespace perf {
namespace {

struct standard_on_tbb : standard_library<std::execution::par_unseq>
{
    using standard_library::standard_library;

    static constexpr const char *name = "TBB";
    static constexpr role part = role::rival;
};

const entrant<standard_on_tbb, copy_family, saxpy_family, reduce_family, scan_family,
              copy_if_family, exact_family>
    tbb_entered;

} // namespace
} // namespace perf
