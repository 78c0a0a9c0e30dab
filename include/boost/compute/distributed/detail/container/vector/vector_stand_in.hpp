// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CONTAINER_VECTOR_VECTOR_STAND_IN_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CONTAINER_VECTOR_VECTOR_STAND_IN_HPP

// What an asynchronous call keeps of a `vector`.

#include <boost/compute/distributed/detail/algorithm/output.hpp>
#include <boost/compute/distributed/detail/codegen/retain.hpp>
#include <boost/compute/distributed/iterator.hpp>

#include <cstddef>
#include <memory>
#include <type_traits>

namespace boost::compute::distributed {

template<class T>
class vector;

namespace detail {

/// Stands for a vector in an asynchronous call, which sees what the calls before it left there.
/// `T` is `const` if the vector was.
template<class T>
struct vector_stand_in
{
    using value_type = std::remove_const_t<T>;
    using iterator = distributed::iterator<T>;

    iterator begin() const
    {
        return access::make<iterator>(cursor{m_state ? m_state->current().elements : nullptr, 0});
    }

    iterator end() const
    {
        const iterator first = begin();
        return first + static_cast<std::ptrdiff_t>(access::state(first).size());
    }

    shared_contents m_state;
};

template<class T>
inline constexpr bool has_retainer<vector<T>> = true;

template<class T>
struct retainer<vector<T>>
{
    static vector_stand_in<T> keep(vector<T> &given) { return {access::state(given)}; }
    static vector_stand_in<T> keep(vector<T> &&given) { return {access::state(given)}; }
    static vector_stand_in<const T> keep(const vector<T> &given) { return {access::state(given)}; }
};

template<class T>
struct retainer<replacement<vector<T>>>
{
    static replacement<vector_stand_in<T>> keep(const replacement<vector<T>> &given)
    {
        const auto stand_in = std::make_shared<vector_stand_in<T>>(
            vector_stand_in<T>{ensure_state(access::state(*given.target)).claim()});
        return {stand_in.get(), stand_in};
    }
};

template<class... T>
struct retainer<zipped_replacement<vector<T>...>>
{
    static zipped_replacement<vector_stand_in<T>...>
    keep(const zipped_replacement<vector<T>...> &given)
    {
        return {std::apply([](const auto &...each) { return std::tuple(detail::retain(each)...); },
                           given.columns)};
    }
};

} // namespace detail

} // namespace boost::compute::distributed

#endif
