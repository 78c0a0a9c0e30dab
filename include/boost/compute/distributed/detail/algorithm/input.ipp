// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_ALGORITHM_INPUT_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_ALGORITHM_INPUT_IPP

#include <boost/compute/distributed/detail/algorithm/input.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>

#include <stdexcept>
#include <string>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
void check_length(const char *operation, index length, index needed)
{
    if (length < needed) {
        refuse<std::out_of_range>(operation, "an input has " + std::to_string(length) +
                                                 " elements, but needs " + std::to_string(needed));
    }
}

} // namespace boost::compute::distributed::detail

#endif
