// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SORT_COMBINE_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SORT_COMBINE_IPP

#include <boost/compute/distributed/detail/primitives/sort/combine.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/primitives/scan/compact.hpp>
#include <boost/compute/distributed/detail/primitives/sort/sort.hpp>

#include <utility>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
void combine_by_number(call &work, operand &numbers, operand &values, const callable &op)
{
    callable less = from_expression("($0 < $1)");
    less.order = callable::direction::ascending;
    sort_columns(work, {numbers, values}, less);
    scan_job job;
    job.keys = numbers;
    job.test = from_expression("($0 == $1)");
    job.neighbours = true;
    job.values = values;
    job.op = op;
    destination distinct = destination::unsized(*numbers.element);
    destination folds = destination::unsized(*values.element);
    compact(work, std::move(job), distinct, &folds);
    numbers = distinct.data;
    values = folds.data;
}

} // namespace boost::compute::distributed::detail

#endif
