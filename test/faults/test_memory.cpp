// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "layer.hpp"
#include "support/concurrent.hpp"
#include "sweep.hpp"

#include <malloc.h>

BOOST_AUTO_TEST_SUITE(faults_memory, *boost::unit_test::precondition(faults::with_layer))

long heap_bytes()
{
    const struct mallinfo2 heap = mallinfo2();
    return long(heap.uordblks + heap.hblkhd);
}

BOOST_AUTO_TEST_CASE(stays_flat_over_many_calls)
{
    const rig q = new_rig(dc::kernel_kind::cpu);
    std::vector<int> host = random_values(90);
    dc::vector<int> v(q);
    dc::vector<int> kept(q);
    cc::queue<int> waiting(100, q);
    bool right = true;

    constexpr int calls_a_round = 10;
    const auto run = [&](int calls) {
        for (int i = 0; i < calls / calls_a_round; ++i) {
            v = dc::vector<int>(host, q);
            dc::transform(v, v, _1 * i, q);
            dc::copy_if_async(v, dc::into(kept), _1 < 0, q);
            const int sum = dc::reduce_async(kept, 0, q).get();
            dc::sort(kept, q);
            waiting.push(kept, q);
            waiting.pop(kept.size(), q);
            dc::inclusive_scan(kept, kept, q);
            right = right && (i == 0 || kept.back() == sum);
            dc::transform(host, host, _1 * -1, q);
        }
    };

    run(500);
    const long references = layer::references();
    const long bytes = heap_bytes();
    const int calls = long_form() ? 100000 : 10000;
    run(calls);
    BOOST_TEST(right);
    BOOST_TEST(layer::references() == references);
    // The smallest block of the heap has 32 bytes, so losing one in each round would show.
    BOOST_TEST(heap_bytes() - bytes < 32 * calls / calls_a_round);
    BOOST_TEST_MESSAGE("the heap grew by " << heap_bytes() - bytes << " bytes");
}

BOOST_AUTO_TEST_SUITE_END()
