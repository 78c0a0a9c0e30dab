// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/concurrent.hpp"
#include "support/orders.hpp"

#include <future>
#include <numeric>

namespace {

constexpr int thread_count = 8;

/// Runs `body(number)` on eight threads at once. Boost.Test must stay on one, so each returns what
/// went wrong.
void on_eight_threads(const std::function<std::string(int)> &body)
{
    std::vector<std::future<std::string>> threads;
    threads.reserve(thread_count);
    for (int i = 0; i < thread_count; ++i) {
        threads.push_back(std::async(std::launch::async, body, i));
    }
    for (std::future<std::string> &each : threads) {
        BOOST_TEST(each.get() == "");
    }
}

int rounds_a_thread()
{
    return long_form() ? 40 : 4;
}

} // namespace

BOOST_AUTO_TEST_SUITE(test_threads, *boost::unit_test::precondition(on_real_device))

BOOST_AUTO_TEST_CASE(share_a_queue_for_blocking_and_asynchronous_calls)
{
    for (const dc::kernel_kind family : {dc::kernel_kind::cpu, dc::kernel_kind::gpu}) {
        // On a new queue, the threads also race to build and to fill the pools.
        const rig q = new_rig(family);
        const dc::vector<int> ones(5000, 1, q);
        on_eight_threads([&](int thread) {
            std::string wrong;
            for (int round = 0; round < rounds_a_thread(); ++round) {
                std::vector<int> host = random_values(3000 + 100 * thread + round);
                dc::vector<int> v(host, q);
                dc::vector<int> kept(q);
                dc::copy_if_async(v, dc::into(kept), _1 < 0, q);
                const dc::future<int> sum = dc::reduce_async(kept, 0, q);
                wrong += dc::reduce(ones, 0, q) == 5000 ? "" : "reduce ";

                const int expected = std::accumulate(
                    host.begin(), host.end(), 0, [](int a, int b) { return a + std::min(b, 0); });
                wrong += sum.get() == expected ? "" : "reduce_async ";
                dc::inclusive_scan(kept, kept, q);
                wrong += kept.back() == expected ? "" : "scan ";

                dc::transform(host, host, _1 * 2, q.partitions(2));
                dc::transform(v, v, _1 * 2, q);
                v.rebalance(q, dc::equal_weights);
                dc::sort(v, q);
                wrong += to_host(v, q) == sorted(host) ? "" : "sort ";
                if (round % thread_count == thread) {
                    q.get_queue().trim();
                }
            }
            return wrong;
        });
    }
}

BOOST_AUTO_TEST_CASE(share_containers)
{
    on_both_families([](const rig &q) {
        const int total = thread_count * rounds_a_thread() * 50;
        cc::unordered_set<int> set(total, q);
        cc::vector<int> list(total, q);
        cc::bitset bits(total, q);
        on_eight_threads([&](int thread) {
            std::string wrong;
            for (int round = 0; round < rounds_a_thread(); ++round) {
                std::vector<int> mine(50);
                std::iota(mine.begin(), mine.end(), (round * thread_count + thread) * 50);
                const dc::future<void> pushed = list.push_back_async(mine, q);
                wrong += set.insert(mine, q) == mine.size() ? "" : "insert ";
                bits.set(mine[0], q);
                pushed.get();
            }
            return wrong;
        });
        std::vector<int> all(total);
        std::iota(all.begin(), all.end(), 0);
        BOOST_TEST(same(in_order(contents(set, q)), all));
        BOOST_TEST(same(in_order(contents(list, q)), all));
        BOOST_TEST(bits.count(q) == all.size() / 50);
    });
}

BOOST_AUTO_TEST_SUITE_END()
