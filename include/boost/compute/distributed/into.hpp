// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_INTO_HPP
#define BOOST_COMPUTE_DISTRIBUTED_INTO_HPP

#include <boost/compute/distributed/detail/algorithm/output.hpp>
#include <boost/compute/distributed/weights.hpp>

namespace boost::compute::distributed {

template<class T>
class vector;

/// An output that replaces the contents and the size of `target`. Each device keeps what it
/// produced, which makes this the fast way to take a result whose size depends on the data.
/// `target` may also be an input. Its iterators become invalid.
template<class T>
detail::replacement<vector<T>> into(vector<T> &target)
{
    return {&target};
}

/// The same for results that are pairs or tuples, such as those of a zip. Each vector takes one
/// part.
template<class A, class B, class... More>
detail::zipped_replacement<vector<A>, vector<B>, vector<More>...> into(vector<A> &a, vector<B> &b,
                                                                       vector<More> &...more)
{
    return {{into(a), into(b), into(more)...}};
}

} // namespace boost::compute::distributed

#endif
