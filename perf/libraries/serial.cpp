// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "libraries/standard.hpp"
#include "workloads/all.hpp"

namespace perf {
namespace {

struct serial : standard_library<>
{
    using standard_library::standard_library;

    static constexpr const char *name = "serial STL";
    static constexpr role part = role::bystander;
};

const entrant<serial, copy_family, saxpy_family, reduce_family, scan_family, copy_if_family,
              sort_family>
    serial_entered;

} // namespace
} // namespace perf
