// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

// Does not compile. Each line that ends in "says" must give one error, with those words in it.

#include <boost/compute/distributed.hpp>

#include <functional>
#include <vector>

namespace bc = boost::compute;
namespace dc = boost::compute::distributed;
using bc::lambda::_1;

template<int>
struct unadapted
{
    int x;
};

struct unordered
{
    int x;
};
BOOST_COMPUTE_ADAPT_STRUCT(unordered, unordered, (x))

int twice(int x);

void host_functions(dc::vector<int> &v, int k, const dc::command_queue &q)
{
    const auto plain = [](int x) { return 2 * x; };
    const auto generic = [](auto x) { return 2 * x; };
    const auto capturing = [k](auto x) { return x > k; };
    const auto sum = [](int a, int b) { return a + b; };
    const auto order = [](int a, int b) { return a < b; };
    const auto later = [&k](int x) { return x + k; };
    const auto viewed = [](int x) { return -x; };

    dc::transform(v, v, plain, q);                     // says cannot run a C++ function
    dc::transform(v, v, generic, q);                   // says cannot run a C++ function
    dc::transform(v, v, twice, q);                     // says cannot run a C++ function
    dc::count_if(v, capturing, q);                     // says cannot run a C++ function
    dc::reduce(v, 0, sum, q);                          // says cannot run a C++ function
    dc::reduce(v, 0, std::plus<int>(), q);             // says cannot run a C++ function
    dc::sort(v, order, q);                             // says cannot run a C++ function
    dc::sort(v, std::greater<>(), q);                  // says cannot run a C++ function
    dc::transform_async(v, v, later, q).get();         // says cannot run a C++ function
    dc::reduce(dc::views::transform(v, viewed), 0, q); // says cannot run a C++ function
}

void unadapted_structs(const dc::command_queue &q)
{
    dc::vector<unadapted<0>> v(10, q);
    dc::transform(v, v, _1 + _1, q); // says adapt a struct
    dc::vector<unadapted<1>> w(10, q);
    dc::sort(w, q);                                                       // says adapt a struct
    const dc::concurrent::vector<unadapted<2>> c(10, q);                  // says adapt a struct
    BOOST_COMPUTE_FUNCTION(int, x_of, (unadapted<3> u), { return u.x; }); // says adapt a struct
}

int forgotten_queues(dc::vector<int> &v, std::vector<int> &host, bc::command_queue &stock)
{
    dc::sort(v);                                            // says no default queue
    dc::transform(v.begin(), v.end(), v.begin(), _1 * 2);   // says no default queue
    dc::copy(v.begin(), v.end(), host.begin(), stock);      // says no default queue
    dc::fill_async(v, 1.0).get();                           // says no default queue
    const dc::vector<int> sized(10);                        // says no default queue
    const dc::vector<int> copied(host);                     // says no default queue
    const dc::vector<int> ranged(host.begin(), host.end()); // says no default queue
    v.resize(10U);                                          // says no default queue
    v.assign(10, 1);                                        // says no default queue
    return dc::reduce(v, 0);                                // says no default queue
}

void scalars_and_exact_sums(dc::scalar<int> &s, dc::vector<int> &v, const dc::command_queue &q)
{
    s = 1;               // says assign(value, queue)
    dc::exact_sum(v, q); // says take floats or doubles
}

void captures_and_orders(dc::vector<int> &v, dc::vector<unordered> &w, const dc::command_queue &q)
{
    BOOST_COMPUTE_CLOSURE(int, at, (int i), (v), { return v[i]; }); // says a replicated table
    dc::transform(v, v, at, q);
    dc::sort(w, q);  // says pass a comparator
    v.push_back(1L); // says no default queue
}

void shapes(dc::vector<int> &v, dc::vector<float> &w, const dc::command_queue &q)
{
    dc::segmented_sort(v, w, q);                      // says offsets must be integers
    dc::transpose(v, v, q);                           // says takes (grid, result, queue)
    dc::transpose(dc::views::grid(v, 1, 2, 3), v, q); // says a grid of two dimensions
}

int wrong_forms(dc::vector<int> &v, std::vector<int> &host, const dc::command_queue &q)
{
    dc::reduce(v, bc::plus<int>(), q);      // says result, [function,] queue) or (first, last, into
    dc::transform(v, _1 * 2, v, q);         // says takes (first, last, [first2,] result, function
    dc::transform(v, _1 * 2, q);            // says takes (first, last, [first2,] result, function
    dc::copy(v.begin(), v.end(), q);        // says takes (first, last, result, queue)
    dc::copy_async(v, q).get();             // says takes (first, last, result, queue)
    dc::stable_sort(v.begin(), q);          // says takes (first, last, [compare,] queue)
    dc::sort(q);                            // says takes (first, last, [compare,] queue)
    dc::sort_by_key(v, bc::less<int>(), q); // says takes (first, last, values, [compare,]
    dc::fill(v, host, q);                   // says takes (first, last, value, queue)
    dc::count_if(v, 3, q);                  // says takes (first, last, predicate, [into,] queue)
    dc::fill_n(v.begin(), v.end(), 1, q);   // says takes (first, count, value, queue)
    dc::merge(v, v.begin(), host, q);       // says takes (first1, last1, first2, last2, result
    dc::histogram(v, host, 0, q);           // says takes (first, last, counts, [low, high,] queue)
    return dc::reduce(v, q);                // says result, [function,] queue) or (first, last, into
}
