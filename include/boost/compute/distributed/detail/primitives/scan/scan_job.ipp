// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SCAN_SCAN_JOB_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SCAN_SCAN_JOB_IPP

#include <boost/compute/distributed/detail/primitives/scan/scan_job.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>

#include <vector>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
operand_list scan_job::inputs() const
{
    operand_list all;
    for (const auto *each : {&keys, &values}) {
        if (*each) {
            all.push_back(each->get_ptr());
        }
    }
    return all;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void scan_job::run_effects(call &work)
{
    for (auto *each : {&keys, &values}) {
        if (*each) {
            *each = without_effects(work, **each);
        }
    }
    if (keys && test.has_effects()) {
        const type &flag = type_of<bool>();
        const index skip = neighbours ? 1 : 0;
        std::vector<operand> tested(1, keys->from(skip));
        if (neighbours) {
            tested.insert(tested.begin(), keys->slice(0, size() - 1));
        }
        const operand results = allocated(work, flag, ownership(work, inputs(), size()));
        map(work, applied(flag, test, tested), results.from(skip));
        map(work, constant(false).slice(0, skip), results);
        convert.expression = written != nullptr ? convert.on("$0.first") : "$0.first";
        written = written != nullptr ? written : keys->element;
        keys = zipped(*marked_key, {*keys, results});
        test = from_expression(neighbours ? "$1.second" : "$0.second");
    }
}

} // namespace boost::compute::distributed::detail

#endif
